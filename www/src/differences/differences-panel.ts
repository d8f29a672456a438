import "../../styles/differences.css";
import { html, nothing } from "lit";
import { callStatus } from "../../../js/ui/call-status.js";
import type { Use } from "../../../js/ui/disposable-stack.js";
import { type CallControls, LongCall, partOf } from "../../../js/ui/long-call.js";
import { clipFrom, clipOf } from "../episodes/clip.js";
import { EpisodeStepper } from "../episodes/episode-stepper.js";
import { type Finding, findingLists, findingsOf } from "./findings.js";
import { overview, type Report } from "./overview.js";
import { episodeCount, type Pair, type Pairing, type Side, sideLabel } from "./sides.js";

export interface DifferencesHost {
  readonly refresh: () => void;
  readonly adjust: (changes: { finding: string | null }) => void;
}

interface Compared extends Report {
  readonly sides: Pair<Side>;
}

/** "How do you two differ?": the work of answering, the answer, and an example of one finding. */
export class DifferencesPanel {
  readonly #host: DifferencesHost;
  readonly #stepper: EpisodeStepper;
  #work: { readonly inputs: Pairing["inputs"]; readonly call: LongCall<Compared> } | null = null;
  /** The latest answer. It stays on show, dimmed, while the next is worked out. */
  #report: Report | null = null;
  /** The finding whose example the stepper has. */
  #stepped: Finding["difference"] | null = null;

  constructor(host: DifferencesHost) {
    this.#host = host;
    this.#stepper = new EpisodeStepper(host.refresh);
  }

  /** Starts the work if the pairing is new. `finding` is the setting of that name. */
  render(pairing: Pairing, finding: string | null) {
    const call = this.#callFor(pairing);
    const { result, status } = call;
    this.#report = result ?? (status.phase === "running" ? this.#report : null);
    const isComparing = status.phase === "running" && status.share >= 0.5;
    const running = isComparing ? "Looking for differences…" : pairing.running;
    return this.#body(callStatus(call, { running, again: "Try again" }), result, finding);
  }

  /** In place of `render`, while the page has nothing to compare yet. */
  renderWaiting(status: unknown) {
    this.stop();
    return this.#body(status, null, null);
  }

  /** Cancels the work and frees the episodes. The answer is kept. */
  stop(): void {
    this.#stepper.dispose();
    this.#work?.call.dispose();
    [this.#work, this.#stepped] = [null, null];
  }

  dispose(): void {
    this.stop();
    this.#report = null;
  }

  #callFor(pairing: Pairing): LongCall<Compared> {
    const [work, { inputs }] = [this.#work, pairing];
    const isSame = (it: unknown, at: number) => it === work?.inputs[at];
    if (work?.inputs.length === inputs.length && inputs.every(isSame)) return work.call;
    this.stop();
    const call = new LongCall((...given) => compare(pairing, ...given), this.#host.refresh);
    this.#work = { inputs, call };
    return call;
  }

  #body(status: unknown, current: Compared | null, wanted: string | null) {
    const report = this.#report;
    const findings = report ? findingsOf(report) : [];
    const chosen = findings.find(({ name }) => name === wanted) ?? findings[0];
    const example = current && chosen ? this.#example(current, chosen) : nothing;
    const isReplaced = current && chosen && wanted && chosen.name !== wanted;
    const onChoose = (finding: string) => this.#host.adjust({ finding });
    return html`<div class="differ">
      ${current ? nothing : html`<div class="differ-status">${status}</div>`}
      ${
        report
          ? html`<div class=${current ? "current" : "stale"} ?inert=${!current}>
              ${overview(report)}
              ${isReplaced ? html`<p class="quiet">The finding that was chosen is not among these, so the first is shown.</p>` : nothing}
              ${chosen ? findingLists(report, chosen.name, example, onChoose) : nothing}
            </div>`
          : nothing
      }
    </div>`;
  }

  #example({ sides, names, actions, noun }: Compared, { kind, difference }: Finding) {
    const { examples, variables } = difference;
    if (this.#stepped !== difference) {
      this.#stepped = difference;
      const clips = ([0, 1] as const).map((side) => {
        const [{ episodes, ids }, { index, step }] = [sides[side], examples[side]];
        const title = html`${sideLabel(names, side)} <small>${noun} ${ids?.[index] ?? episodes.list()[index]?.id}</small>`;
        return { ...clipFrom(clipOf(episodes, index, sides[side]), step), actions, title };
      });
      this.#stepper.show(clips);
    }
    const caption =
      kind === "acts"
        ? "A real step of each, as alike as could be found."
        : "A typical step of the one that is there more, and one of the other, elsewhere.";
    return html`<div class="differ-example">
      <p class="quiet">${caption} Play them to see what follows.</p>
      ${this.#stepper.render({ label: "An example of each", highlighted: variables })}
    </div>`;
  }
}

async function compare(pairing: Pairing, controls: CallControls, use: Use): Promise<Compared> {
  const sides = await pairing.gather(partOf(controls, 0, 2), use);
  const [first, second] = sides;
  const names: Pair<string> =
    first.name === second.name
      ? [`${first.name} 1`, `${second.name} 2`]
      : [first.name, second.name];
  const answer = await first.episodes.differences(second.episodes, {
    names,
    ...partOf(controls, 1, 2),
  });
  const counts = [episodeCount(first), episodeCount(second)] as const;
  const actions = sides.flatMap(({ episodes }) => episodes.actions);
  return { sides, names, counts, actions, answer, noun: pairing.noun };
}
