use crate::support::{table, vocabulary};
use policygraph::discretize::Discretizer;
use policygraph::envs::overcooked::{Kitchen, PredicateSpec, Predicates, State};
use policygraph::explain::advice::{Sample, advise};
use policygraph::resumable::run_to_end;
use policygraph::rollout::Rng;
use policygraph::state::conditions_of;
use policygraph::surrogate::{Fallback, Rules, Strategy, SurrogatePolicy};
use rand::{RngExt, SeedableRng};
use std::rc::Rc;

/// Random states of seven variables. The action follows `v0` and `v3`, but for some slips.
fn sample(seed: u64, steps: usize, slips: f64) -> Sample {
    let sizes = [3, 4, 2, 3, 2, 12, 1];
    let (mut rng, mut sample) = (Rng::seed_from_u64(seed), Sample::new(vocabulary(&sizes, 3)));
    for step in 0..steps {
        let state = sizes.map(|size| rng.random_range(0..size as u32));
        let meant = (state[0] + state[3]) as usize % 3;
        let action = if rng.random_bool(slips) { rng.random_range(0..3) } else { meant };
        sample.add(&state, action, step / 20 % 5 == 4, 1);
    }
    sample
}

#[test]
fn a_withheld_variable_is_proposed_first_and_noise_never() {
    for seed in 0..60 {
        let (steps, slips) = ([1500, 6000][seed as usize % 2], [0.0, 0.1, 0.4][seed as usize % 3]);
        let sample = sample(seed, steps, slips);
        let advice = run_to_end(advise(&sample, &[0, 2])).unwrap();
        let proposed: Vec<_> = advice.proposals.iter().map(|it| it.addition.predicate).collect();
        assert_eq!(proposed, ["v3"], "seed {seed}");
        assert_eq!(advice.together.len(), 1, "seed {seed}");
        let [likely, unlikely] = &advice.proposals[0].situation.cases;
        assert!(likely.probability > unlikely.probability + 0.3, "seed {seed}");

        let complete = run_to_end(advise(&sample, &[0, 3])).unwrap();
        assert!(complete.proposals.is_empty() && complete.spare.is_empty(), "seed {seed}");
    }
}

#[test]
fn the_gain_is_the_information_that_was_withheld() {
    let sample = sample(1, 20_000, 0.0);
    let advice = run_to_end(advise(&sample, &[0])).unwrap();
    assert!((advice.proposals[0].addition.gain - 3f64.log2()).abs() < 0.02, "{advice:?}");
    assert_eq!((advice.states, advice.proposals[0].addition.states), (3, 9));
}

#[test]
fn predicates_that_tell_nothing_can_go() {
    let sample = sample(2, 6000, 0.1);
    let advice = run_to_end(advise(&sample, &[0, 1, 3, 4, 6])).unwrap();
    let mut spare: Vec<_> = advice.spare.iter().map(|it| it.predicate).collect();
    spare.sort_unstable();
    assert_eq!(spare, ["v1", "v4", "v6"]);
}

#[test]
fn advice_needs_held_out_decisions() {
    assert!(
        run_to_end(advise(&sample(3, 50, 0.0), &[0])).unwrap_err().message.contains("at least 5")
    );
}

#[test]
fn a_thin_state_backs_off_by_leaving_out_what_tells_least() {
    // `v1` decides, and `v0` is noise.
    let rows: [(&[u32], &[u64]); 5] = [
        (&[0, 0], &[40, 0]),
        (&[0, 1], &[0, 40]),
        (&[1, 0], &[30, 1]),
        (&[1, 1], &[1, 0]),
        (&[2, 0], &[9, 0]),
    ];
    let graph = table(vocabulary(&[3, 2], 2), &rows);
    let counts = |fallback, state: [u32; 2]| {
        let rules = Rules { strategy: Strategy::Greedy, fallback };
        let mut policy = SurrogatePolicy::new(graph.clone().into(), rules).unwrap();
        let (is_seen, counts) = policy.counts(&conditions_of(state), &[true; 2]);
        (is_seen, counts.0)
    };
    assert_eq!(counts(Fallback::Nearest, [1, 1]), (true, vec![1, 0]));
    assert_eq!(counts(Fallback::Coarser, [1, 1]), (true, vec![1, 40]));
    assert_eq!(counts(Fallback::Coarser, [2, 1]), (false, vec![1, 40]));
    assert_eq!(counts(Fallback::Coarser, [1, 0]), (true, vec![30, 1]));
}

fn described(predicates: &Predicates, state: &State, player: usize) -> Vec<String> {
    let vocabulary = predicates.vocabulary();
    let mut values = vec![0; vocabulary.variables.len()];
    predicates.describe(state, player, &mut values);
    let named = vocabulary.named(&conditions_of(values)).0;
    named.into_iter().map(|(variable, value)| format!("{variable}={value}")).collect()
}

#[test]
fn the_extra_predicates_describe_a_known_kitchen() {
    let kitchen = Rc::new(Kitchen::load("cramped_room").unwrap());
    let mut state =
        kitchen.read_state("1,1,up,dish 3,2,down | 2,0,soup:ooo:14 1,0,onion 0,2,onion").unwrap();
    kitchen.apply(&mut state, &[0, 3]);
    let every = Predicates::every(kitchen.clone(), false).unwrap();
    let paper = Predicates::new(kitchen.clone(), &PredicateSpec::new(&["D14"])).unwrap();
    let all = described(&every, &state, 0);
    assert_eq!(all[..10], described(&paper, &state, 0));
    let expected = "time_left(Pot0)=3To5 pot_contents(Pot0)=3Onions facing=Top position=X1Y1 \
        ahead=OnionOnCounter onion_distance=1 tomato_distance=OutOfReach soup_distance=OutOfReach \
        dish_distance=2 service_distance=4To5 pot_distance(Pot0)=3 counter_onions=2OrMore \
        counter_tomatoes=0 counter_soups=0 counter_dishes=0 previous_action=Top \
        partner_facing=Left partner_position=X2Y2 partner_distance=2";
    assert_eq!(all[10..].join(" "), expected);
    assert!(described(&every, kitchen.start(), 1).contains(&"previous_action=Stay".into()));
}
