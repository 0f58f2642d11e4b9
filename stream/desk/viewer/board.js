import { CONNECTION_LOST, request } from "./api.js";
import { h, redraw, showConnection } from "./dom.js";
import { session, updateSession } from "./session.js";
import { HOLD, badge, dashed, minute, quietFor } from "./words.js";

const POLL_MS = 1500;
const GROUPS = { held: "Held for an editor", live: "In play", final: "Finished", withdrawn: "Withdrawn" };

export function showBoard(page, signal) {
  let matches = null;
  const list = h("div");
  const search = h("input", { type: "search", placeholder: "Team or competition", "aria-label": "Find a match" });
  page.replaceChildren(h("div.page-title", {}, h("h1", {}, "Matches"), search), list);

  const draw = (search.oninput = () => {
    if (!matches) return;
    const wanted = search.value.trim().toLowerCase();
    const shown = matches
      .filter((match) => `${match.home} ${match.away} ${match.competition ?? ""}`.toLowerCase().includes(wanted))
      .map((match) => ({ ...match, quiet: quietFor(match, session) }));
    redraw(list, [shown, wanted], () => (shown.length ? groups(shown) : nothing(wanted)));
  });

  async function poll() {
    if (signal.aborted) return;
    try {
      if (!document.hidden || !matches) matches = await request("api/matches");
      if (!signal.aborted) showConnection(null);
      draw();
    } catch (error) {
      if (error.status === 401) updateSession();
      else if (!signal.aborted) showConnection(error.status ? error.message : CONNECTION_LOST);
    }
    setTimeout(poll, POLL_MS);
  }
  poll();
}

const nothing = (searching) =>
  searching
    ? h("div.empty", {}, h("p", {}, "No match fits that search."))
    : h(
        "div.empty",
        {},
        h("h2", {}, "No matches yet"),
        h("p", {}, "They appear as their commentary arrives. Send one with ", h("code", {}, "pressbox replay FILE"), "."),
      );

const groups = (matches) =>
  Object.entries(GROUPS).map(([status, title]) => {
    const members = matches.filter((match) => match.status === status);
    const heading = h("h2.label", {}, title, h("span.count", {}, members.length));
    return members.length > 0 && h("section.group", {}, heading, h("ul.cards", {}, members.map(card)));
  });

function card(match) {
  const team = (side, n) => h("div.team", { class: side }, h("span", {}, match[side]), h("b", {}, match.score[n]));
  const trouble = [...new Set(match.holds.map((hold) => HOLD[hold.code] ?? hold.code))];
  if (match.quiet) trouble.push(`Feed quiet for ${match.quiet}`);
  return h(
    "li",
    {},
    h(
      "a.card",
      { class: match.status, href: `#/match/${encodeURIComponent(match.match_id)}`, key: match.match_id },
      h(
        "div.card-state",
        {},
        badge(match.status),
        h("span.clock", {}, match.shootout ? `${dashed(match.shootout)} pens` : minute(match.clock)),
        h("span.muted", {}, match.competition),
      ),
      h("div", {}, team("home", 0), team("away", 1)),
      h(
        "div.card-story",
        {},
        h("p.card-headline", {}, match.headline),
        trouble.length > 0 && h("p.card-trouble", {}, trouble.join(" · ")),
      ),
    ),
  );
}
