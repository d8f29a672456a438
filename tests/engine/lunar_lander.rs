//! The lander, against Gymnasium's. `tests/package/envs-reference.test.mjs` flies real agents.

use crate::support::{assert_close, numeric_rows};
use policygraph::discretize::Features;
use policygraph::envs::features::{FeatureEnv, State};
use policygraph::envs::lunar_lander::LunarLander;
use policygraph::rollout::{Environment, Outcome, Rng, environment_rng};
use rand::RngExt;
use serde_json::json;

type Lander = State<LunarLander>;

fn step(state: &mut Lander, action: usize, rng: &mut Rng) -> Outcome {
    FeatureEnv::default().step(state, &[action], rng)
}

fn lander(features: &[f64]) -> Lander {
    Lander::parse(&json!([features, &[0.0, 0.0]].concat()).to_string()).unwrap()
}

/// The last outcome, with the engines off.
fn fall(state: &mut Lander) -> Outcome {
    let mut rng = environment_rng(0, 0);
    let mut outcomes = std::iter::repeat_with(|| step(state, 0, &mut rng));
    outcomes.find(|it| it.terminated || it.truncated).unwrap()
}

#[test]
fn on_average_over_the_engines_scatter_a_step_in_the_air_equals_gymnasiums() {
    const DRAWS: usize = 2000;
    let rows = numeric_rows(include_str!("../fixtures/lunar-lander-flights.csv"));
    let (mut rng, mut checked) = (environment_rng(1, 0), 0);
    for pair in rows.windows(2).filter(|pair| pair[0][0] == pair[1][0]) {
        let (start, action, mut mean) = (lander(&pair[0][3..]), pair[1][1] as usize, [0.0; 7]);
        for _ in 0..DRAWS {
            let mut state = start.clone();
            let reward = step(&mut state, action, &mut rng).reward;
            let found = [reward].into_iter().chain(state.values);
            mean.iter_mut().zip(found).for_each(|(mean, it)| *mean += it / DRAWS as f64);
        }
        let tolerances = [0.25, 1e-4, 1e-4, 2e-3, 2e-3, 1e-3, 4e-3];
        for ((ours, &theirs), tolerance) in mean.into_iter().zip(&pair[1][2..]).zip(tolerances) {
            assert_close(ours, theirs, tolerance);
        }
        checked += 1;
    }
    assert_eq!(checked, 150);
}

#[test]
fn a_soft_touchdown_lands_and_a_hard_or_tilted_one_crashes() {
    let mut soft = lander(&[0.02, 0.02, 0.0, -0.1, 0.0, 0.0]);
    assert_eq!(fall(&mut soft).reward, 100.0);
    // Gymnasium's rests at a height of −0.0003.
    assert_close(soft.values[1], 0.0, 0.002);
    assert_eq!(soft.values[6..], [1.0, 1.0]);
    assert_eq!(fall(&mut lander(&[0.0, 0.02, 0.0, -1.0, 0.0, 0.0])).reward, -100.0);
    assert_eq!(fall(&mut lander(&[0.0, 0.2, 0.0, 0.0, 2.5, 0.0])).reward, -100.0);
    let mut astray = lander(&[0.985, 1.0, 1.0, 0.0, 0.0, 0.0]);
    assert_eq!((fall(&mut astray).reward, astray.timestep), (-100.0, 2));
}

#[test]
fn a_copy_goes_on_exactly_as_the_original_in_the_air_and_on_the_ground() {
    let (mut state, mut rng) = (lander(&[0.05, 0.03, 0.1, -0.2, 0.1, 0.0]), environment_rng(2, 0));
    let (mut copies, mut steps_on_ground) = (Vec::<(Lander, Rng)>::new(), 0);
    for action in [0, 0, 1, 0, 3, 2].into_iter().cycle().take(60) {
        copies.push((state.clone(), rng.clone()));
        let outcome = step(&mut state, action, &mut rng);
        for (copy, rng) in &mut copies {
            assert_eq!((step(copy, action, rng), copy.to_json()), (outcome, state.to_json()));
        }
        steps_on_ground += usize::from(state.values[6..] != [0.0, 0.0]);
    }
    assert!((20..60).contains(&steps_on_ground), "{steps_on_ground}");
}

#[test]
fn no_state_that_is_accepted_leads_to_a_panic_or_to_numbers_that_are_not_finite() {
    let mut rng = environment_rng(3, 0);
    for _ in 0..2000 {
        let mut wild = || rng.random_range(-1.0..1.0) * 10f64.powi(rng.random_range(-3..=6));
        let (x, vx, vy, angle, spin) = (wild(), wild(), wild(), wild(), wild());
        let terrain = [(); 11].map(|()| rng.random_range(0.0..13.3));
        let leg_angles = [(); 2].map(|()| rng.random_range(-3.2..3.2));
        let fields = json!({
            "x": x, "y": (terrain[5] - 3.3) / 6.67, "vx": vx, "vy": vy, "angle": angle, "spin": spin,
            "left_leg": 1, "right_leg": false, "terrain": terrain, "leg_angles": leg_angles,
        });
        let mut state = Lander::parse(&fields.to_string()).unwrap();
        for action in 0..4 {
            let reward = step(&mut state, action, &mut rng).reward;
            assert!(state.values.iter().chain([&reward]).all(|it| it.is_finite()), "{fields}");
        }
    }
}
