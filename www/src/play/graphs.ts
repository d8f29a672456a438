import { PolicyGraph, type State } from "policygraph";
import type { Discretizer, Game, Kitchen, KitchenState } from "policygraph/overcooked";
import { LongCall } from "../../../js/ui/long-call.js";
import { openKitchen, openTeam, playerIn } from "../kitchens/registry.js";
import type { PlaySettings } from "./settings.js";

type Speaker = PlaySettings["graph"];

/** The partner's graph and the visitor's, through one set of predicates. */
export class Graphs {
  readonly kitchen: Kitchen;
  readonly discretizer: Discretizer;
  readonly players: Readonly<Record<Speaker, number>>;
  /** The visitor has none until a step has been played. */
  readonly fits: Record<Speaker, LongCall<PolicyGraph> | null> = { partner: null, you: null };
  readonly #settings: PlaySettings;
  readonly #onChange: () => void;
  #games: readonly Game[] = [];

  constructor(settings: PlaySettings, onChange: () => void) {
    this.kitchen = openKitchen(settings.kitchen);
    this.discretizer = this.kitchen.predicates(settings.predicates);
    const you = playerIn(settings.seat);
    this.players = { you, partner: (you + 1) % this.kitchen.players };
    this.#settings = settings;
    this.#onChange = onChange;
    this.watchPartner();
  }

  /** Watches it cook beside a copy of itself. */
  watchPartner(): void {
    const { kitchen: env, discretizer } = this;
    const { partner, seat, seed, episodes } = this.#settings;
    this.fits.partner?.dispose();
    this.fits.partner = new LongCall(async (controls, use) => {
      const agents = await openTeam({ agent: partner, partner, seat }, env, use);
      const run = { env, agents, discretizer, player: this.players.partner, episodes, seed };
      return use(await PolicyGraph.fit({ ...run, ...controls }));
    }, this.#onChange);
  }

  /** Does nothing if these very games are counted, or being counted. */
  countOwn(games: readonly Game[]): void {
    const phase = this.fits.you?.status.phase;
    const isSame =
      games.length === this.#games.length && games.every((it, at) => it === this.#games[at]);
    if (isSame && phase !== "cancelled" && phase !== "failed") return;
    this.#games = games;
    const options = { discretizer: this.discretizer, player: this.players.you };
    this.fits.you?.dispose();
    this.fits.you =
      games.length === 0
        ? null
        : new LongCall(
            async (controls, use) =>
              use(await PolicyGraph.fromGames(games, { ...options, ...controls })),
            this.#onChange,
          );
    this.#onChange();
  }

  /** A kitchen in which the state really occurred. */
  example(speaker: Speaker, state: State): KitchenState | null {
    const example = this.fits[speaker]?.result?.example(state);
    return example ? this.kitchen.reset({ state: example.observation }) : null;
  }

  async dispose(): Promise<void> {
    await Promise.all(Object.values(this.fits).map((fit) => fit?.dispose()));
    this.discretizer.dispose();
    this.kitchen.dispose();
  }
}
