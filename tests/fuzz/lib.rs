//! What the targets share.

pub mod checks;
mod damage;

use libfuzzer_sys::fuzzer_mutate;
use policygraph::rollout::episode_rng;

/// Damages words two times in three, and otherwise leaves the bytes to libFuzzer.
pub fn mutate(input: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let text = str::from_utf8(&input[..size]).ok().filter(|_| !seed.is_multiple_of(3));
    let Some(text) = text else { return fuzzer_mutate(input, size, most) };
    let damaged = damage::damage(text, &mut episode_rng(seed.into(), 0));
    let size = damaged.len().min(most);
    input[..size].copy_from_slice(&damaged.as_bytes()[..size]);
    size
}

#[macro_export]
macro_rules! target {
    ($check:ident) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| {
            $crate::checks::$check(input);
        });
        libfuzzer_sys::fuzz_mutator!(|input: &mut [u8], size: usize, most: usize, seed: u32| {
            $crate::mutate(input, size, most, seed)
        });
    };
}
