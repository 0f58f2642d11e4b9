// Each thing that an editor can do: its form, and the action that it posts.
import { matchPath, request } from "./api.js";
import { ask, field, input, row, select, textarea } from "./dialog.js";
import { toast } from "./dom.js";
import { askToSignIn, session } from "./session.js";
import { GOAL_KINDS, dashed } from "./words.js";

const EDIT_TIMEOUT_MS = 60_000;

const newId = () => crypto.getRandomValues(new BigUint64Array(2)).join("");
const goals = (name, value, required = true) => input(name, value, { type: "number", min: 0, max: 200, required });

export class Editor {
  /** `view` has the match's `article`, and `receive` takes a newer one. */
  constructor(view) {
    this.view = view;
    this.unanswered = new Map();
  }

  get article() {
    return this.view.article;
  }

  headline = () =>
    this.#reword("Change the headline", { do: "set_headline" }, () => this.article.headline);

  rewrite = ({ id }) =>
    this.#reword("Rewrite the sentence", { do: "rewrite_sentence", sentence: id }, () =>
      this.article.sentences.find((sentence) => sentence.id === id)?.text,
    );

  drop = ({ id, text }) => this.#now({ do: "drop_sentence", sentence: id, was: text });
  approve = () => this.#now({ do: "approve", was: `${this.article.headline}\n\n${this.article.body}` });
  undo = ({ id }) => this.#now({ do: "undo", edit: id });
  keep = ({ id }) => this.#now({ do: "keep", edit: id });
  removeGoal = (goal) => this.#now({ do: "remove_goal", goal: goal.sources[0] });
  removeCard = (card) => this.#now({ do: "remove_red_card", card: card.sources[0] });

  add = ({ id, text }) =>
    this.#form("Add a sentence", `After: ${text}`, [field("Text", textarea("text", "", this.article.language))], {
      key: `${this.article.match_id} add ${id}`,
      action: (values) => ({ do: "add_sentence", after: id, ...values }),
    });

  respell = () =>
    this.#form(
      "Correct a spelling",
      "It is replaced wherever it stands, and in whatever is written later.",
      [row(field("Wrong", input("wrong")), field("Right", input("right")))],
      { action: (values) => ({ do: "respell", ...values }) },
    );

  result = () => {
    const { home, away, score, shootout } = this.article;
    const kicks = [`${home} penalties`, `${away} penalties`].map((label, n) =>
      field(label, goals(`kicks${n}`, shootout?.[n], false)),
    );
    const intro = "This says that the match is finished, and outranks the feed. Leave the penalties empty if there was no shoot-out.";
    const scores = [home, away].map((label, n) => field(label, goals(`goals${n}`, score[n])));
    this.#form("State the result", intro, [row(scores), row(kicks)], {
      action: ({ goals0, goals1, kicks0, kicks1 }) => {
        if (!kicks0 !== !kicks1) throw new Error("Give both sides' penalties, or neither.");
        return { do: "state_result", score: [+goals0, +goals1], shootout: kicks0 ? [+kicks0, +kicks1] : null };
      },
    });
  };

  /** With a goal, it corrects that one. */
  goal = (goal) => {
    let was = this.article.score;
    const fields = [
      field("Scorer", input("player", goal?.player, { placeholder: "A surname will do for a listed player" })),
      row(field("Counts for", this.#side(goal)), field("Kind", select("kind", goal?.kind ?? "goal", GOAL_KINDS))),
      this.#minute(goal),
      !goal &&
        this.article.goals.some(({ clock }) => !clock) &&
        field("Which goal of the match it was (1 for the first)", input("number", "", { type: "number", min: 1 })),
    ];
    this.#form(goal ? "Correct the goal" : "Add a goal", goal ? null : `The goals so far make it ${dashed(was)}.`, fields, {
      action: ({ clock, ...values }) => ({
        ...(goal ? { do: "correct_goal", goal: goal.sources[0] } : { do: "add_goal", was }),
        ...values,
        clock: clock || null,
      }),
      onConflict: () => void (was = this.article.score),
    });
  };

  card = (card) => {
    const player = field("Player", input("player", card?.player));
    this.#form(card ? "Correct the red card" : "Add a red card", null, [player, row(field("Team", this.#side(card)), this.#minute(card))], {
      action: ({ clock, ...values }) => ({
        ...(card ? { do: "correct_red_card", card: card.sources[0] } : { do: "add_red_card" }),
        ...values,
        clock: clock || null,
      }),
    });
  };

  teams = () => {
    const names = new Intl.DisplayNames("en", { type: "language" });
    const languages = Object.fromEntries(session.languages.map((code) => [code, names.of(code)]));
    const fields = [
      row(field("Home", input("home")), field("Away", input("away"))),
      field("Language", select("language", "en", languages)),
    ];
    this.#form("Name the teams", "Spell them as the commentary does.", fields, {
      action: (values) => ({ do: "name_teams", ...values }),
    });
  };

  withdraw = () =>
    this.#form("Withdraw the article", "It comes down wherever it was published. You can restore it later.", [], {
      confirm: "Withdraw",
      danger: true,
      action: () => ({ do: "withdraw" }),
    });

  restore = () => this.undo(this.article.edits.findLast((edit) => edit.do === "withdraw" && edit.state === "applied"));

  #side = (fact) => select("side", fact?.side, { home: this.article.home, away: this.article.away });
  #minute = (fact) => field("Minute", input("clock", fact?.clock, { required: !fact, placeholder: "67 or 45+2" }));

  #reword(title, action, current) {
    let was = current();
    this.#form(title, null, [field("Text", textarea("text", was, this.article.language))], {
      key: `${this.article.match_id} ${action.sentence}`,
      action: (values) => ({ ...action, ...values, was }),
      onConflict: () => {
        if (current() === undefined) return "Your text is still here to copy.";
        was = current();
        return `It now reads: “${was}” Save again to replace that with your text.`;
      },
    });
  }

  #form(title, intro, fields, { action, onConflict, ...options }) {
    const submit = async (values) => {
      try {
        await this.#post(action(values));
      } catch (error) {
        if (error.status === 409) error.message += ` ${onConflict?.() ?? ""}`;
        throw error;
      }
    };
    ask({ title, intro, fields, submit, ...options });
  }

  #now = (action) => this.#post(action).catch((error) => toast(error.message));

  async #post(action) {
    const path = matchPath(this.article.match_id);
    // A retry after a lost answer carries the same id, so the edit is not made twice.
    const wish = JSON.stringify(action);
    const id = this.unanswered.get(wish) ?? newId();
    this.unanswered.set(wish, id);
    try {
      const { article } = await request(`${path}/edits`, { method: "POST", body: { id, action }, timeout: EDIT_TIMEOUT_MS });
      this.unanswered.delete(wish);
      if (article) this.view.receive(article);
      toast(article ? "Saved." : "Sent, but no worker has applied it yet. It shows here as soon as one does.");
    } catch (error) {
      if (error.status >= 400 && error.status < 500) this.unanswered.delete(wish);
      if (error.status === 401) askToSignIn();
      if (error.status === 409) this.view.receive(await request(path));
      throw error;
    }
  }
}
