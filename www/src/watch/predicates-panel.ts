// "Write your own predicates": their editor, the editor of names, and the graph as a file.

import { html, nothing } from "lit";
import { PolicyGraph } from "policygraph";
import { type Discretizer, Kitchen } from "policygraph/overcooked";
import { isNothingLearned } from "../../../js/ui/nothing-learned.js";
import type { Env } from "../../../js/ui/shown-env.js";
import { DefinitionEditor, type OfferedColumn } from "../predicates/definition-editor.js";
import { NameEditor } from "../predicates/name-editor.js";
import type { Definitions } from "../settings/predicates.js";
import { download } from "../storage/download.js";
import type { Panel, PanelHost } from "./lazy-panel.js";
import type { Subject } from "./subject.js";

const EXAMPLES = {
  kitchen: 'blocked = ahead == "Partner"',
  "CartPole-v1": "falling = pole_angle * pole_spin > 0",
  "MountainCar-v0": "speed = abs(velocity)",
  "LunarLander-v3": "speed = abs(vx)",
};

const offered = new WeakMap<Env, OfferedColumn[]>();

export class PredicatesPanel implements Panel {
  readonly #host: PanelHost;
  readonly #definitions: DefinitionEditor;
  readonly #names: NameEditor;

  constructor(host: PanelHost) {
    this.#host = host;
    this.#definitions = new DefinitionEditor(host.refresh);
    this.#names = new NameEditor(host.refresh);
  }

  render(subject: Subject) {
    const { session, choose } = this.#host;
    const { define, names } = session.settings;
    const { graph, unnamed, shown, learned } = subject;
    const { env } = shown;
    if (!offered.has(env)) offered.set(env, columnsOf(env));
    const editor = this.#definitions.render({
      definitions: define,
      columns: offered.get(env) ?? [],
      example: EXAMPLES[env instanceof Kitchen ? "kitchen" : env.id],
      check: (definitions) => tryOut(subject, definitions),
      apply: (define) => choose({ define }),
    });
    const onSave = () => graph && download(`${shown.words.actor} graph`, "json", graph.save());
    return html`<div class="own-predicates">
      ${editor}
      ${unnamed ? this.#names.render(unnamed.vocabulary, names, (names) => choose({ names })) : nothing}
      <p class="quiet">
        ${learned ? usage(subject, define) : "Each joins the graph’s predicates. A number is cut where that best predicts the action."}
        Predicates and names are kept in this page’s link.
        <button type="button" class="link" ?disabled=${!graph || !session.ready} @click=${onSave}>Download the graph</button>
      </p>
    </div>`;
  }

  dispose(): void {}
}

function usage({ graph }: Subject, define: Definitions | null): string {
  const isUsed = (name: string) => graph?.vocabulary.columns?.some((it) => it.name === name);
  const unused = Object.keys(define ?? {}).filter((name) => graph && !isUsed(name));
  const rule = "Found predicates use yours only where they help to predict the action.";
  return unused.length > 0 ? `${rule} This graph does not use ${unused.join(", ")}.` : rule;
}

function columnsOf(env: Env): OfferedColumn[] {
  if (!(env instanceof Kitchen)) {
    return env.features.map(({ name, title }) => ({ name, hint: title }));
  }
  const all = env.predicates("all");
  all.dispose();
  return all.vocabulary.variables.map(({ name, title, values }) => ({
    name,
    hint: `${title}: ${values.map((it) => JSON.stringify(it.name)).join(", ")}`,
  }));
}

/** The smallest fit that reads the definitions. */
async function tryOut({ run, games, player, discretizer }: Subject, define: Definitions) {
  const options = { define, learn: { maxStates: 2, rounds: 0 }, workers: 0 };
  const fit = run
    ? PolicyGraph.fit<unknown, unknown>({ ...run, ...options, episodes: 1 })
    : PolicyGraph.fromGames(games.slice(0, 1), {
        ...options,
        player,
        discretizer: discretizer as Discretizer,
      });
  try {
    (await fit).dispose();
  } catch (error) {
    // One episode may be too little to learn from, which is no fault of the definitions.
    if (!isNothingLearned(error)) throw error;
  }
}
