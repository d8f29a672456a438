use super::graphs::use_graph;
use super::{parts, text};
use policygraph::Result;
use policygraph::formats::save_graph;
use policygraph::graph::PolicyGraph;
use policygraph::resumable::run_to_end;
use policygraph::traces::{
    Autoreset, DateOrder, Decimal, Dialect, End, EpisodeRange, Observed, Origin, Role,
    SampleReader, Settings, TraceGraph, TraceReader, advise, inspect,
};

/// The file, then perhaps a setting on each line: a letter, and the words that it takes.
pub fn traces(input: &[u8]) -> Option<()> {
    let (file, options) = parts(text(input)?);
    let (dialect, settings, in_order) = read_options(options);
    let count = |length: usize| -> Result<PolicyGraph> {
        let reader = TraceReader::new(dialect, settings.clone(), Origin::default(), in_order);
        Ok(read_all(reader, file, length)?.graph)
    };
    let (whole, in_pieces) = (count(usize::MAX), count(1 + file.len() % 7));
    assert_eq!(whole.as_ref().ok().map(save_graph), in_pieces.as_ref().ok().map(save_graph));

    let mut reader = SampleReader::new(dialect, settings.clone(), Origin::default());
    let report = reader.push(file).and_then(|_| reader.finish(End::Whole)).and_then(|sample| {
        run_to_end(advise(&sample, &settings))?;
        run_to_end(inspect(&sample, &settings))
    });
    if in_order && report.as_ref().map_or(true, |it| it.complete) {
        assert_eq!(report.is_ok_and(|it| it.problem.is_none()), whole.is_ok());
    }
    use_graph(&whole.ok()?);
    Some(())
}

/// Pushes the text in pieces of this length, as often as the reader asks for it.
pub fn read_all(mut reader: TraceReader, text: &str, length: usize) -> Result<TraceGraph> {
    for _ in 0..3 {
        let mut rest = text;
        while !rest.is_empty() {
            let piece;
            (piece, rest) =
                (length..rest.len()).find_map(|at| rest.split_at_checked(at)).unwrap_or((rest, ""));
            run_to_end(reader.push(piece))?;
        }
        if let Some(counted) = run_to_end(reader.finish(End::Whole))? {
            return Ok(counted);
        }
    }
    panic!("it asked for the text a fourth time")
}

fn read_options(options: &str) -> (Dialect, Settings, bool) {
    let (mut dialect, mut settings, mut in_order) = (Dialect::default(), Settings::default(), true);
    for line in options.lines() {
        let mut words = line.split(' ').map(String::from);
        let (letter, first) = (words.next().unwrap_or_default(), words.next());
        match (letter.as_bytes(), first) {
            (&[digit @ b'0'..=b'9'], column) => {
                let role = Role::ALL[usize::from(digit - b'0')];
                settings.roles.retain(|&(given, _)| given != role);
                settings.roles.push((role, column));
            }
            (b"s", first) => settings.state = Some(first.into_iter().chain(words).collect()),
            (b"i", column) => settings.ignore.extend(column),
            (b"n", Some(now)) => settings.next.extend(words.next().map(|next| (now, next))),
            (b"n", None) => settings.ignore_next = true,
            (b"c", Some(column)) => {
                settings.cuts.push((column, words.map(|cut| cut.parse().ok()).collect()));
            }
            (b"a", agent) => settings.agent = agent,
            (b"A", _) => settings.observed = Some(Observed::After),
            (b"N", _) => settings.autoreset = Some(Autoreset::NextStep),
            (b"S", _) => settings.autoreset = Some(Autoreset::SameStep),
            (b"M", _) => settings.dates = Some(DateOrder::MonthFirst),
            (b"e", from) => {
                let [from, to] = [from, words.next()].map(|it| it?.parse().ok());
                settings.episodes = Some(EpisodeRange { from, to });
            }
            (b"D", Some(name)) => settings.define.push((name, Vec::from_iter(words).join(" "))),
            (b"L", _) => settings.learn = Some(8),
            (b"o", _) => in_order = false,
            (b".", _) => dialect.decimal = Some(Decimal::Point),
            (b",", _) => dialect.decimal = Some(Decimal::Comma),
            (&[b'd', delimiter @ (b'\t' | b'#'..=b'~')], _) => dialect.delimiter = Some(delimiter),
            _ => {}
        }
    }
    (dialect, settings, in_order)
}
