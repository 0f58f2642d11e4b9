// Two revisions that went out, word against word, with who changed what between them.
import { field, row } from "./dialog.js";
import { h } from "./dom.js";
import { editEntry } from "./records.js";
import { STATUS, when } from "./words.js";

const wording = (article) => [article.headline, article.body, ...article.corrections.map((note) => note.text)].join("\n\n");

/** `pair` has the revision numbers that the reader picked; without them, the last two that were final. */
export function revisions(all, pair, pick) {
  if (all.length < 2) return h("p.muted", {}, all.length ? "One revision has gone out, so there is none to compare." : "No revision has gone out yet.");
  const finals = all.filter((article) => article.status === "final");
  const latest = (finals.length > 1 ? finals : all).slice(-2);
  const [old, next] = latest.map((fallback, n) => all.find(({ revision }) => revision === pair[n]) ?? fallback);
  const choice = (label, chosen, n) => {
    const onchange = ({ target }) => pick([old.revision, next.revision].with(n, +target.value));
    const options = all.map(({ revision, status, updated_at }) =>
      h("option", { value: revision, selected: revision === chosen.revision }, `${revision} · ${STATUS[status]} · ${when(updated_at)}`),
    );
    return field(label, h("select", { key: label, onchange }, options));
  };
  const [fewer, more] = [old.edits, next.edits].sort((a, b) => a.length - b.length);
  const between = more.slice(fewer.length);
  const cause = old === next ? "These are the same revision." : "No editor changed it between these: any difference came from the feed.";
  return [
    row(choice("From revision", old, 0), choice("To revision", next, 1)),
    between.length ? h("ul.entries", {}, between.map((edit) => editEntry(edit))) : h("p.muted", {}, cause),
    h("div.diff", { lang: next.language }, diff(wording(old), wording(next), next.language)),
  ];
}

/** By the longest common subsequence of words. A space goes with the word before it, so changes stay in one piece. */
function diff(before, after, language) {
  const segmenter = new Intl.Segmenter(language, { granularity: "word" });
  const [old, next] = [before, after].map((text) => {
    const words = [];
    for (const { segment } of segmenter.segment(text)) words.push(segment === " " ? `${words.pop() ?? ""} ` : segment);
    return words;
  });
  const common = Array.from({ length: old.length + 1 }, () => new Uint16Array(next.length + 1));
  for (let i = old.length - 1; i >= 0; i--)
    for (let j = next.length - 1; j >= 0; j--)
      common[i][j] = old[i] === next[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);

  const runs = [];
  const add = (tag, word) => (runs.at(-1)?.tag === tag ? (runs.at(-1).text += word) : runs.push({ tag, text: word }));
  for (let i = 0, j = 0; i < old.length || j < next.length; ) {
    if (old[i] === next[j]) {
      add("span", next[j++]);
      i++;
    } else if (i < old.length && (j === next.length || common[i + 1][j] >= common[i][j + 1])) add("del", old[i++]);
    else add("ins", next[j++]);
  }
  return runs.map(({ tag, text }) => h(tag, {}, text));
}
