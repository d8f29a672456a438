//! Rows of whole episodes as `Episodes`.

use super::track::TAIL;
use super::{Header, TrackHeader};
use crate::Result;
use crate::episodes::{Episode, Episodes, EvenSample, Schema, Series};

/// Takes the rows of one source a batch at a time, so that only an even sample has to fit in memory.
#[derive(Default)]
pub struct EpisodesBuilder {
    /// By episode. One that has none is called by its number.
    ids: Vec<Option<String>>,
    /// By player. If they have none, several are told apart by their positions.
    agents: Vec<String>,
    schema: Schema,
    sample: EvenSample,
    total: usize,
}

impl EpisodesBuilder {
    pub fn new(ids: Vec<Option<String>>, agents: Vec<String>) -> Self {
        Self { ids, agents, ..Self::default() }
    }

    /// Whether an episode is in the sample so far.
    pub fn wants(&self, episode: u64) -> bool {
        self.sample.wants(episode)
    }

    /// `first` is added to each episode's number.
    pub fn add(&mut self, header: Header, mut rows: &[f64], first: u64) -> Result<()> {
        let Header { vocabulary, parts, tracks } = header;
        self.schema = Schema {
            columns: vocabulary.columns,
            actions: vocabulary.actions,
            action_parts: parts,
            never_causes: Vec::new(),
            outcomes: Vec::new(),
            has_rewards: true,
        };
        let width = self.schema.columns.len() + TAIL + self.schema.action_parts.len();
        self.total += tracks.len();
        if self.agents.is_empty() && tracks.iter().any(|it| it.player != tracks[0].player) {
            let last = tracks.iter().fold(0, |last, it| last.max(it.player));
            self.agents = (0..=last).map(|player| format!("player {player}")).collect();
        }
        for track in tracks {
            let (own, number) = (&rows[..track.rows * width], first + track.episode);
            rows = &rows[own.len()..];
            if self.wants(number) {
                self.sample.add(self.episode(number, track, own, width))?;
            }
        }
        Ok(())
    }

    fn episode(&self, number: u64, track: TrackHeader, rows: &[f64], width: usize) -> Episode {
        let action = self.schema.columns.len();
        let column = |at: usize| rows.chunks(width).map(move |row| row[at]);
        let series = |at, length| Series::new(&Vec::from_iter(column(at).take(length)));
        let steps = column(action).filter(|it| !it.is_nan()).count();
        let progress = (0..).zip(column(action + 2)).filter(|it| it.1 == 1.0);
        let id = self.ids.get(number as usize).cloned().flatten();
        Episode {
            number,
            id: id.unwrap_or_else(|| number.to_string()),
            agent: self.agents.get(track.player).cloned(),
            observations: (0..action).map(|at| series(at, track.rows)).collect(),
            actions: series(action, steps),
            action_parts: (action + TAIL..width).map(|at| series(at, steps)).collect(),
            rewards: series(action + 1, steps),
            progress: progress.map(|it| it.0).collect(),
            outcomes: Vec::new(),
            terminated: track.terminated,
            truncated: track.truncated,
        }
    }

    pub fn finish(self) -> Result<Episodes> {
        self.sample.finish(self.schema, self.total)
    }
}
