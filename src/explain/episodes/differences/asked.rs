//! Tests a difference in actions: both agents are asked about the same real states.

use super::answer::{DifferencesAnswer, Moment};
use crate::explain::episodes::statistics::{SIGNIFICANCE, sign_test};
use crate::explain::words::{counted, percent, share};
use crate::state::Action;

impl DifferencesAnswer {
    /// For each of `acts`, some steps of each set at which its conditions hold.
    pub fn moments(&self) -> Vec<&[Vec<Moment>; 2]> {
        self.acts.iter().filter_map(|it| Some(&it.choices.as_ref()?.moments)).collect()
    }

    /// `chosen` has what each agent chose at those moments, as positions among the `actions`.
    pub fn add_asked(
        &mut self,
        position: usize,
        [first, second]: [&str; 2],
        actions: &[Action],
        chosen: [&[u8]; 2],
    ) {
        let difference = &mut self.acts[position];
        let Some(choices) = &mut difference.choices else { return };
        let pairs = Vec::from_iter(
            chosen[0]
                .iter()
                .zip(chosen[1])
                .map(|(a, b)| [a, b].map(|&it| &actions[usize::from(it)])),
        );
        let count =
            |test: &dyn Fn(&[&Action; 2]) -> bool| pairs.iter().filter(|it| test(it)).count();
        let rate = |count: usize| percent(share(count as u64, pairs.len() as u64));
        let mut is_borne_out = [false; 2];
        let [ours, theirs] = [0, 1].map(|side| {
            let name = &choices.actions[side].action;
            let takers = |pair: &[&Action; 2]| [side, 1 - side].map(|it| pair[it].name == *name);
            let [both, alone, other] = [[true, true], [true, false], [false, true]]
                .map(|pattern| count(&|pair| takers(pair) == pattern));
            is_borne_out[side] = sign_test(alone, other) <= SIGNIFICANCE / 2.0;
            let phrase = actions.iter().find(|it| it.name == *name).map_or(name, |it| &it.phrase);
            format!("{phrase} in {} against {}", rate(both + alone), rate(both + other))
        });
        let conclusion = match is_borne_out {
            [true, true] => "That confirms the difference.",
            [true, false] => "That confirms only its first half.",
            [false, true] => "That confirms only its second half.",
            [false, false] => {
                "That does not bear it out: they may only meet different states there."
            }
        };
        let text = format!(
            "{} Asked about the same {}, {first} chooses to {ours}, and {second} to {theirs}. {conclusion}",
            difference.text,
            counted(pairs.len(), "real state"),
        );
        if position == 0 {
            self.text = self.text.replacen(&difference.text, &text, 1);
        }
        (difference.text, choices.tested) = (text, true);
    }
}
