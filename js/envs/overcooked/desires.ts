import * as check from "../../base/check.js";
import { PolicyGraphError } from "../../base/errors.js";
import type { State, Vocabulary } from "../../base/vocabulary.js";
import type { Desire, Desires } from "../../core/intentions/types.js";

const INGREDIENTS = ["Onion", "Tomato"];
const EMPTY_HANDED = { held: "Nothing" };

/**
 * The six things that a cook may be about to do, for `graph.intentions`. Those that the predicates
 * of the graph or discretizer cannot tell are left out.
 */
export function kitchenDesires(source: { readonly vocabulary: Vocabulary }): Desires {
  const { vocabulary } = check.object("the argument", source, "a graph or a discretizer");
  const known: readonly { name: string }[] = vocabulary?.columns ?? vocabulary?.variables;
  const names = check
    .list("its vocabulary's variables", known, "those of a graph or a discretizer")
    .map(({ name }) => name);
  if (!names.includes("held")) {
    const message = `a kitchen's desires need the predicate held; found ${names.join(", ")}`;
    throw new PolicyGraphError("mismatch", message);
  }
  // A tree may look at one pot's way and not at another's, and a desire must cover both or go.
  const ofPot = vocabulary.columns ? /(\(Pot\d+\))$/ : /^pot_pos(\(.+\))$/;
  const pots = [...new Set(names.flatMap((name) => ofPot.exec(name)?.[1] ?? []))];
  const facingPot = (pot: string) => ({ [`pot_pos${pot}`]: "Interact" });
  const facingHatch = { service_pos: "Interact" };
  const addingTo = (potState: string) =>
    pots.flatMap((pot) =>
      INGREDIENTS.map((held) => ({ held, ...facingPot(pot), [`pot_state${pot}`]: potState })),
    );

  // An interact can come to nothing, so each desire also names its result.
  const desires: Record<string, Omit<Desire, "action"> & { when: State[]; unless?: State[] }> = {
    start_pot: { phrase: "start a pot", when: addingTo("NotStarted"), leadsTo: EMPTY_HANDED },
    fill_pot: { phrase: "add to a pot", when: addingTo("Preparing"), leadsTo: EMPTY_HANDED },
    fetch_dish: { phrase: "fetch a dish", when: [EMPTY_HANDED], leadsTo: { held: "Dish" } },
    collect_soup: {
      phrase: "collect the soup",
      when: [{ held: "Dish" }, EMPTY_HANDED],
      leadsTo: { held: "Soup" },
    },
    serve: {
      phrase: "serve the soup",
      when: [{ held: "Soup", ...facingHatch }],
      leadsTo: EMPTY_HANDED,
    },
    // No predicate says "facing a counter", but only pots, hatches and counters take things.
    hand_over: {
      phrase: "put something on a counter",
      when: pots.length > 0 ? [...INGREDIENTS, "Dish", "Soup"].map((held) => ({ held })) : [],
      unless: [...pots.map(facingPot), facingHatch],
      leadsTo: EMPTY_HANDED,
    },
  };
  const isKnown = (state: State) => Object.keys(state).every((name) => names.includes(name));
  return Object.fromEntries(
    Object.entries(desires)
      .filter(([, { when, unless = [] }]) => when.length > 0 && [...when, ...unless].every(isKnown))
      .map(([name, desire]) => [name, { ...desire, action: "Interact" }]),
  );
}
