//! Logs whose first rows are not like the rest.

use crate::traces::{count, count_stream, sample};
use policygraph::formats::save_graph;
use policygraph::resumable::run_to_end;
use policygraph::rollout::Rng;
use policygraph::traces::{EpisodeRange, Settings, inspect};
use rand::{RngExt, SeedableRng};

/// An agent that acts at random for some rows, and then by `x`. `wind` blows from some row on.
fn log(rows: usize, warm_up: usize, calm: usize) -> String {
    let mut rng = Rng::seed_from_u64(1);
    let row = |row: usize| {
        let x = f64::from(rng.random_range(0..1000)) / 1000.0;
        let wind = if row < calm { 0.0 } else { rng.random::<f64>() };
        let action = if row < warm_up { rng.random() } else { (x >= 0.8) != rng.random_bool(0.05) };
        format!("{},{},{x},{wind},{action}\n", row / 100, row % 100)
    };
    String::from("episode,step,x,wind,action\n") + &(0..rows).map(row).collect::<String>()
}

fn has_note(notes: &[String], start: &str) -> bool {
    notes.iter().any(|note| note.starts_with(start))
}

#[test]
fn a_steady_log_is_judged_by_its_first_rows() {
    let text = log(120_000, 0, 0);
    let report = run_to_end(inspect(&sample(&text), &Settings::default())).unwrap();
    assert_eq!((report.rows, report.spread, report.warnings.len()), (50_000, false, 0));
    let (file, stream) = (
        count(&text, &Settings::default()).unwrap(),
        count_stream(&text, &Settings::default(), true).unwrap(),
    );
    assert_eq!((save_graph(&file.graph), file.notes), (save_graph(&stream.graph), stream.notes));
}

#[test]
fn a_warm_up_does_not_hide_the_rule() {
    for rows in [62_000, 300_000] {
        let text = log(rows, 50_000, 0);
        let counted = count(&text, &Settings::default()).unwrap();
        let cuts = counted.graph.vocabulary().variables[0].cuts.clone().unwrap();
        assert!(cuts.iter().any(|cut| (cut - 0.8).abs() < 0.02), "{cuts:?}");
        assert_eq!(counted.summary.decisions, rows as u64);
        assert!(has_note(&counted.notes, "Early and late episodes behave differently"));
        let report = run_to_end(inspect(&sample(&text), &Settings::default())).unwrap();
        assert_eq!((report.spread, &report.settings["cuts"]["x"]), (true, &cuts.into()));

        let stream = count_stream(&text, &Settings::default(), true).unwrap();
        assert!(has_note(
            &stream.notes,
            "The columns and cuts were chosen from the first 50,000 rows"
        ));
        let late = Settings {
            episodes: Some(EpisodeRange { from: Some(500), to: None }),
            ..Settings::default()
        };
        let stream = count_stream(&text, &late, true).unwrap();
        assert_eq!(stream.graph.vocabulary().variables[0].cuts, Some(vec![0.8]));
        assert!(!has_note(&stream.notes, "Early"));
    }
}

#[test]
fn a_column_that_starts_to_vary_late_is_cut() {
    // The longer log would pass the limit on categories before its end.
    for rows in [56_000, 130_000] {
        let counted = count(&log(rows, 0, 55_000), &Settings::default()).unwrap();
        assert!(counted.summary.nodes <= 16, "{} states", counted.summary.nodes);
    }
    let brief = count(&log(199_000, 0, 198_950), &Settings::default()).unwrap();
    assert!(has_note(&brief.notes, "Counted 51 values of \"wind\""));
    let stream = count_stream(&log(56_000, 0, 55_000), &Settings::default(), true).unwrap();
    assert!(stream.notes.last().unwrap().contains("\"wind\" takes other values there"));
}
