import { PolicyGraph } from "policygraph";
import type { Discretizer, Game, Kitchen } from "policygraph/overcooked";
import { LongCall } from "../../../js/ui/long-call.js";
import { ShownKitchen } from "../../../js/ui/shown-kitchen.js";
import { openKitchen, openTeam, playerIn } from "../kitchens/registry.js";
import type { PlaySettings } from "./settings.js";

type Speaker = PlaySettings["graph"];

/** The partner's graph and the visitor's, through one set of predicates. */
export class Graphs {
  readonly kitchen: Kitchen;
  readonly shown: ShownKitchen;
  readonly discretizer: Discretizer;
  readonly players: Readonly<Record<Speaker, number>>;
  /** The visitor has no graph until a step has been played. */
  readonly fits: { readonly partner: LongCall<PolicyGraph>; you: LongCall<PolicyGraph> | null };
  readonly #onChange: () => void;
  #games: readonly Game[] = [];

  constructor(settings: PlaySettings, onChange: () => void) {
    this.kitchen = openKitchen(settings.kitchen);
    this.shown = new ShownKitchen(this.kitchen);
    this.discretizer = this.kitchen.predicates(settings.predicates);
    const you = playerIn(settings.seat);
    this.players = { you, partner: (you + 1) % this.kitchen.players };
    this.#onChange = onChange;
    const { kitchen: env, discretizer } = this;
    const { partner, seat, seed, episodes } = settings;
    // The partner is watched beside a copy of itself.
    const fit = new LongCall(async (controls, use) => {
      const agents = await openTeam({ agent: partner, partner, seat }, this.shown, use);
      const run = { env, agents, discretizer, player: this.players.partner, episodes, seed };
      return use(await PolicyGraph.fit({ ...run, ...controls }));
    }, onChange);
    this.fits = { partner: fit, you: null };
  }

  /** Fits the visitor's graph, unless it is fitted or being fitted to these very games. */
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

  async dispose(): Promise<void> {
    await Promise.all(Object.values(this.fits).map((fit) => fit?.dispose()));
    this.discretizer.dispose();
    this.kitchen.dispose();
  }
}
