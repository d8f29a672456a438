//! The fuzzers' checks, on their seeds and on seeded damage to those.

#[path = "../fuzz/checks/mod.rs"]
pub mod checks;
#[path = "../fuzz/damage.rs"]
mod damage;

use damage::damage;
use policygraph::rollout::Rng;
use rand::SeedableRng;
use std::fs;

const ROUNDS: usize = 300;

/// A seed must be accepted, unless its name says that it is refused.
fn run(target: &str, check: fn(&[u8]) -> Option<()>) {
    let folder = format!("{}/tests/fuzz/seeds/{target}", env!("CARGO_MANIFEST_DIR"));
    let (mut accepted, mut refused) = (0, 0);
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let (seed, mut rng) = (fs::read_to_string(&path).unwrap(), Rng::seed_from_u64(1));
        let is_refused = path.file_name().unwrap().to_string_lossy().starts_with("refused");
        assert_eq!(check(seed.as_bytes()).is_none(), is_refused, "{}", path.display());
        for input in (0..ROUNDS).map(|_| damage(&seed, &mut rng)) {
            match std::panic::catch_unwind(|| check(input.as_bytes())) {
                Ok(Some(())) => accepted += 1,
                Ok(None) => refused += 1,
                Err(_) => panic!("{target} failed on {input:?}"),
            }
        }
    }
    assert!(accepted >= 10 && refused >= 10, "{accepted} accepted, {refused} refused");
}

macro_rules! targets {
    ($($target:ident),*) => {$(
        #[test]
        fn $target() {
            run(stringify!($target), checks::$target);
        }
    )*};
}

targets!(
    agent,
    expression,
    game,
    graph,
    identify,
    kitchen_state,
    layout,
    pgeon,
    recordings,
    state,
    traces
);
