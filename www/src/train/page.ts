import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { LayoutProblem } from "policygraph/overcooked";
import { adoptKitchen, kitchenFacts, kitchenTitle } from "../catalogue.js";
import { allKitchens, choiceNamed, SPEEDS } from "../choices.js";
import { amountField, seedField } from "../parts/fields.js";
import { welcomesMotion } from "../parts/motion.js";
import { notes } from "../parts/notes.js";
import { selectField } from "../parts/select.js";
import { Playback } from "../playback.js";
import { LONGEST_TITLE, type OwnItem, shelf } from "../shelf.js";
import { SitePage } from "../site-page.js";
import { figure, percent } from "../words.js";
import { learningCurve } from "./curve.js";
import { Editor } from "./editor.js";
import { openFile } from "./files.js";
import { graduateCard } from "./graduate-card.js";
import { layoutOf, planOf } from "./plan.js";
import { problemList, problemsOf } from "./problems.js";
import { DEFAULTS, READERS, type TrainSettings } from "./settings.js";
import { shelfCard } from "./shelf-card.js";
import { Training } from "./training.js";

const UNTITLED = "My kitchen";
const STEP_CHOICES = [1e6, 3e6, 1e7, 3e7];

const NOTES = {
  "What happens when I press Train?":
    "A small neural network plays both cooks, at first at random. After every batch of games it is nudged towards the moves that led to soup. The method is called proximal policy optimisation (PPO), and it runs on your own processor.",
  "Why does the curve wobble?":
    "Each point is the average of the last few whole games, and the agent keeps trying new things as it learns. The same kitchen, steps and seed always give the same agent. Another seed may settle on quite another routine.",
  "What makes an interesting kitchen?":
    "Wall the cooks apart, with the onions on one side and the pot on the other, and they must learn to pass things over a counter. Or give them one narrow corridor. Long walks make soup rare, so a large kitchen needs more steps.",
  "Why explain an agent that I trained myself?":
    "Because training gave you thousands of weights, and no account of them. Nobody told the agent who fetches the dishes. Its policy graph shows the routine that it settled on.",
};

/** A kitchen editor, and PPO in the tab. */
export class TrainPage extends SitePage<TrainSettings> {
  readonly #preview = new Playback(this.refresh);
  readonly #editor = new Editor({
    plan: () => this.#plan,
    onDraw: (plan) => this.adjust({ plan: plan === this.#savedPlan ? null : plan }),
    onChange: this.refresh,
  });
  #title = UNTITLED;
  #training: Training | null = null;
  #checked: { layout: string; problems: LayoutProblem[] } | null = null;

  constructor() {
    super(READERS, DEFAULTS);
    this.#preview.stepDuration = choiceNamed(SPEEDS, "real").stepDuration;
  }

  protected override settle(settings: TrainSettings) {
    return { settings, notices: [] };
  }

  protected override start(): void {
    this.#editor.forget();
  }

  protected override stop(): void {
    this.#training?.job.cancel();
    this.#training = null;
    this.#preview.dispose();
  }

  get #savedPlan(): string {
    return planOf(kitchenFacts(this.settings.kitchen));
  }

  get #plan(): string {
    return this.settings.plan ?? this.#savedPlan;
  }

  get #problems(): LayoutProblem[] {
    const { plan, kitchen } = this.settings;
    const layout = plan ? layoutOf(plan) : kitchenFacts(kitchen).layout;
    if (this.#checked?.layout !== layout) {
      this.#checked = { layout, problems: problemsOf(this.#plan, layout) };
    }
    return this.#checked.problems;
  }

  #edit(kitchen: string): void {
    this.#editor.forget();
    this.adjust({ kitchen, plan: null });
  }

  /** Makes the drawing a kitchen on the shelf. */
  async #save(): Promise<void> {
    const { plan } = this.settings;
    if (!plan) return;
    const kitchen = await adoptKitchen(this.#title.trim() || UNTITLED, layoutOf(plan));
    this.adjust({ kitchen, plan: this.settings.plan === plan ? null : this.settings.plan });
  }

  async #train(): Promise<void> {
    await this.#save();
    if (!this.isConnected) return;
    this.stop();
    const training = new Training(this.settings, this.refresh);
    this.#training = training;
    this.requestUpdate();
    await training.job.settled;
    const frames = training.job.result?.frames;
    if (!frames || this.#training !== training) return;
    this.#preview.load(frames.length - 1, 0);
    if (welcomesMotion()) this.#preview.play();
  }

  #delete({ name }: OwnItem): void {
    const training = this.#training;
    if ([training?.settings.kitchen, training?.job.result?.agent.name].includes(name)) this.stop();
    if (this.settings.kitchen === name) this.#edit(DEFAULTS.kitchen);
    shelf.remove(name).then(this.refresh);
    this.querySelector<HTMLElement>(".shelf input")?.focus();
    this.requestUpdate();
  }

  protected override render() {
    const problems = this.#problems;
    const usable = !problems.some(({ fatal }) => fatal);
    return html`
      ${this.noticeBar()}
      <div class="workshop">
        ${this.#drawingCard(problems, usable)} ${this.#trainingCard(usable)}
        ${graduateCard(this.#training?.job.result ?? null, this.#preview)}
      </div>
      ${shelfCard({
        open: async (file) => {
          const kitchen = await openFile(file, this.settings.kitchen);
          // An unsaved drawing stays on the board.
          if (!this.settings.plan) this.#edit(kitchen);
          this.notices = [];
          this.requestUpdate();
        },
        onFault: (text) => this.notify(text),
        onEdit: (kitchen) => {
          this.#edit(kitchen);
          this.querySelector(".drawing")?.scrollIntoView({ block: "nearest" });
        },
        onDelete: (item) => this.#delete(item),
      })}
      ${notes("How does it learn?", NOTES)}
    `;
  }

  #drawingCard(problems: readonly LayoutProblem[], usable: boolean) {
    const { kitchen, plan } = this.settings;
    const savable = usable && plan !== null;
    const onTitle = ({ target }: Event) => {
      this.#title = (target as HTMLInputElement).value;
    };
    return html`<section class="card drawing">
      <header><h2><i>1</i> Draw a kitchen</h2></header>
      <div class="controls">
        ${selectField("Start from", allKitchens(), kitchen, (name) => this.#edit(name))}
        <label class="field">
          <span>Name for your drawing</span>
          <input type="text" maxlength=${LONGEST_TITLE} .value=${live(this.#title)} @input=${onTitle} />
        </label>
        <button type="button" class="button" aria-disabled=${!savable} @click=${() => savable && this.#save()}>Save</button>
      </div>
      ${this.#editor.render(problems)} ${problemList(problems)}
    </section>`;
  }

  #trainingCard(usable: boolean) {
    const { settings, adjust } = this;
    const training = this.#training;
    const status = training?.job.status;
    const running = status?.phase === "running";
    const onClick = () => (running ? training?.job.cancel() : usable && this.#train());
    const score = training?.curve.at(-1)?.y;
    return html`<section class="card training">
      <header>
        <h2><i>2</i> Let an agent practise</h2>
        <p class="clock">
          ${running ? html`<b>${percent(status.share)}</b> done` : nothing}
          ${running && score !== undefined ? html`· score <b>${figure(score)}</b>` : nothing}
        </p>
      </header>
      <div class="controls">
        ${amountField("Steps of practice", STEP_CHOICES, settings.steps, (steps) => adjust({ steps }))}
        ${seedField(settings.seed, adjust)}
        <button type="button" class="button primary" aria-disabled=${!running && !usable} @click=${onClick}>
          ${running ? "Cancel" : "Train"}
        </button>
      </div>
      ${learningCurve(training, settings.steps)}
      <progress aria-label="Training" ?hidden=${!running} value=${running ? status.share : 0}></progress>
      <p class="size" role="status">${this.#trainingNote(usable)}</p>
    </section>`;
  }

  #trainingNote(usable: boolean): string {
    const training = this.#training;
    const status = training?.job.status;
    if (training && status?.phase === "running")
      return `Practising in ${kitchenTitle(training.settings.kitchen)}…`;
    if (!usable) return "No soup can be made in this kitchen yet, so there is nothing to learn.";
    if (status?.phase === "done") return `Saved as “${status.result.agent.title}”.`;
    if (status?.phase === "failed") return `The training failed: ${status.message}`;
    if (status?.phase === "cancelled") return "Cancelled. No agent was saved.";
    return "It starts knowing nothing. Press Train, and watch its score climb.";
  }
}
