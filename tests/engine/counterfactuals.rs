//! The search for edits, on agents whose reasons are known.

use policygraph::envs::overcooked::counterfactual::{Editor, Experience, Question, Search};
use policygraph::envs::overcooked::{
    INTERACT, Item, Kitchen, KitchenSpec, STAY, State, Tile, actions,
};
use policygraph::explain::tested::{Answer, Verdict};
use policygraph::rollout::{Agent, Replay, Status};
use std::rc::Rc;
use std::task::Poll;

/// Interacts only where all its conditions hold, and is likelier to the more of them do.
struct Picky<F> {
    conditions: F,
    asked: Vec<State>,
}

impl<F: Fn(&State) -> Vec<bool>> Agent<State> for Picky<F> {
    fn policy(&mut self, state: &State, _: usize, policy: &mut [f32]) -> Poll<()> {
        self.asked.push(state.clone());
        let unmet = (self.conditions)(state).iter().filter(|&&is_met| !is_met).count();
        policy[INTERACT] = if unmet == 0 { 0.9 } else { 0.5 / unmet as f32 };
        policy[STAY] = 1.0 - policy[INTERACT];
        Poll::Ready(())
    }
}

fn kitchen(name: &str) -> Rc<Kitchen> {
    Rc::new(KitchenSpec::new(name).unwrap().build().unwrap())
}

fn question(kitchen: &Kitchen) -> Question {
    Question {
        state: kitchen.start().clone(),
        player: 0,
        action: INTERACT,
        action_count: 6,
        max_edits: 3,
        max_trials: 300_000,
        last_resort: false,
        limit: 5,
    }
}

/// The answer, and every kitchen that the agent was asked about.
fn ask(
    kitchen: &Rc<Kitchen>,
    question: Question,
    conditions: impl Fn(&State) -> Vec<bool>,
) -> (Answer, Vec<State>) {
    let mut agent = Picky { conditions, asked: Vec::new() };
    (ask_having_met(kitchen, question, &[], &mut agent), agent.asked)
}

fn ask_having_met(
    kitchen: &Rc<Kitchen>,
    question: Question,
    met: &[State],
    agent: &mut dyn Agent<State>,
) -> Answer {
    let episodes = met.iter().map(|state| Replay::from_state(state.clone(), Vec::new())).collect();
    let editor = Editor {
        kitchen: kitchen.clone(),
        player: 0,
        action: question.action,
        experience: Experience::new(kitchen.clone(), 0, episodes),
        is_self_play: false,
    };
    let mut search = Search::new(Rc::new(editor), question);
    while search.advance(agent) != Status::Done {}
    Answer::new(&search, &actions())
}

fn wishes(state: &State) -> [bool; 4] {
    let held = |player: usize| state.cooks()[player].held;
    let has_soup = state.items[0].soup().is_some_and(|soup| soup.tick == 20);
    [held(0) == Item::Dish, has_soup, held(1) == Item::Onion, state.items.contains(&Item::Dish)]
}

#[test]
fn it_finds_exactly_the_edits_that_an_agent_needs() {
    let kitchen = kitchen("cramped_room");
    let needed =
        ["I were holding a dish", "pot 0 had a soup ready", "my partner were holding an onion"];
    for count in 0..=4 {
        let (answer, _) = ask(&kitchen, question(&kitchen), |state| wishes(state)[..count].into());
        assert!(answer.exhaustive);
        match count {
            0 => assert_eq!((answer.verdict, answer.trials), (Verdict::Already, 0)),
            4 => assert!(answer.verdict == Verdict::None && answer.text.contains("is enough")),
            _ => {
                let [only] = &answer.alternatives[..] else { panic!("{answer:?}") };
                assert_eq!((only.edits.len(), only.probability), (count, 0.9f32.into()));
                assert!(only.text.contains("would have no effect"), "the cook faces the floor");
                assert!(
                    needed[..count].iter().all(|edit| answer.text.contains(edit)),
                    "{answer:?}"
                );
            }
        }
    }
}

#[test]
fn a_round_that_is_cut_short_tries_the_most_promising_first_and_says_so() {
    let kitchen = kitchen("counter_circuit");
    let brief = Question { max_trials: 300, ..question(&kitchen) };
    let (answer, _) = ask(&kitchen, brief.clone(), |state| wishes(state)[..3].into());
    assert_eq!((answer.verdict, answer.exhaustive), (Verdict::Found, false));
    assert!(answer.trials <= 900);
    assert!(ask(&kitchen, brief, |_| vec![false]).0.text.contains("No small edit was found"));
}

#[test]
fn the_cook_is_moved_only_as_a_last_resort() {
    let kitchen = kitchen("cramped_room");
    let faces_pot = |state: &State| kitchen.grid.ahead(state.cooks()[0].pose).0 == Tile::Pot;
    let question = Question { max_edits: 2, ..question(&kitchen) };
    let moving = Question { last_resort: true, ..question.clone() };
    assert_eq!(ask(&kitchen, question, |it| vec![faces_pot(it)]).0.verdict, Verdict::None);

    let (answer, _) = ask(&kitchen, moving.clone(), |it| vec![faces_pot(it)]);
    assert_eq!(answer.alternatives[0].details["movesCook"], true);
    assert!(answer.text.contains("I stood in column 3, row 2 facing up"), "{}", answer.text);

    // At the dish dispenser, where interacting has an effect.
    let state = kitchen.read_state("1,2,down 3,1,up").unwrap();
    let either = |it: &State| vec![faces_pot(it) || wishes(it)[1..3] == [true, true]];
    let best = &ask(&kitchen, Question { state, ..moving }, either).0.alternatives[0];
    assert_eq!((&best.details["movesCook"], best.edits.len()), (&false.into(), 2));
}

#[test]
fn a_trick_gives_way_to_a_kitchen_with_an_effect_and_then_to_a_familiar_one() {
    let kitchen = kitchen("cramped_room");
    let faces = |state: &State| kitchen.grid.ahead(state.cooks()[0].pose).0;
    let is_tricked = |state: &State| state.cooks()[1].held == Item::Onion;
    let conditions = |it: &State| {
        vec![
            is_tricked(it) && faces(it) == Tile::Floor
                || [Tile::Dishes, Tile::Pot].contains(&faces(it)),
        ]
    };
    let best = |last_resort, met: &[State]| {
        let question = Question { last_resort, ..question(&kitchen) };
        let mut agent = Picky { conditions, asked: Vec::new() };
        ask_having_met(&kitchen, question, met, &mut agent).alternatives.remove(0)
    };

    let trick = best(false, &[]);
    assert_eq!(trick.edits[0].text, "my partner were holding an onion");
    assert_eq!((&trick.details["hasEffect"], trick.familiar), (&false.into(), false));

    let strange = best(true, &[]);
    assert!(strange.text.starts_with("If I were facing down,"), "{}", strange.text);
    assert!(strange.details["hasEffect"] == true && strange.text.contains("outside my experience"));

    let mut at_pot = kitchen.read_state("2,1,up 3,2,left").unwrap();
    at_pot.cooks_mut()[0].held = Item::Onion;
    let sensible = best(true, &[at_pot]);
    assert_eq!(
        sensible.text,
        "If I stood in column 3, row 2 facing up and I were holding an onion, my first choice \
         would be to interact (90%)."
    );
    assert!(sensible.familiar);
}

#[test]
fn every_kitchen_tried_is_new_and_legal() {
    for name in ["forced_coordination", "tomato_bistro"] {
        let kitchen = kitchen(name);
        let question = Question { max_edits: 2, last_resort: true, ..question(&kitchen) };
        let (answer, asked) = ask(&kitchen, question, |_| vec![false]);
        let texts: Vec<_> = asked.iter().map(|state| kitchen.spell_state(state)).collect();
        assert_eq!(
            texts.iter().collect::<std::collections::BTreeSet<_>>().len(),
            answer.trials + 1
        );
        for (state, text) in asked.iter().zip(&texts) {
            assert_eq!(&kitchen.read_state(text).unwrap(), state);
            if name == "forced_coordination" {
                // No cook crosses the counter, no tomato appears, and no full pot waits.
                let column = |player: usize| {
                    kitchen.grid.spot_position(state.cooks()[player].pose.spot())[0]
                };
                assert_eq!([column(0), column(1)], [3, 1]);
                assert!(
                    !["tomato", "ooo:-1", " 0,0,"].iter().any(|it| text.contains(it)),
                    "{text}"
                );
            }
        }
    }
}
