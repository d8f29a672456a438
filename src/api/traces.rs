//! The options of the calls that read logs.

use super::learning::{DEFAULT_MAX_STATES, definitions, learn_option, max_states};
use super::{Field, Given, Nested};
use crate::Result;
use crate::traces::{
    Autoreset, Builder, DateOrder, Decimal, Dialect, Discretizer, EpisodeRange, LogReader,
    Observed, Origin, Role, Settings, composed,
};

/// Pairs of an action's name and what follows "I will".
pub type Phrases = Vec<(String, String)>;

/// In the order in which a message lists them.
const ROLES: [(&str, Role); 10] = [
    ("run", Role::Run),
    ("episode", Role::Episode),
    ("step", Role::Step),
    ("agent", Role::Agent),
    ("action", Role::Action),
    ("reward", Role::Reward),
    ("terminated", Role::Terminated),
    ("truncated", Role::Truncated),
    ("start", Role::Start),
    ("count", Role::Count),
];
const OBSERVED: [(&str, Observed); 2] = [("before", Observed::Before), ("after", Observed::After)];
const AUTORESET: [(&str, Autoreset); 3] = [
    ("disabled", Autoreset::Disabled),
    ("next-step", Autoreset::NextStep),
    ("same-step", Autoreset::SameStep),
];
const DATES: [(&str, DateOrder); 2] =
    [("day-first", DateOrder::DayFirst), ("month-first", DateOrder::MonthFirst)];
const DECIMAL: [(&str, Decimal); 2] = [(".", Decimal::Point), (",", Decimal::Comma)];

/// All the options of a call.
pub struct Reading {
    pub settings: Settings,
    pub dialect: Dialect,
    pub phrases: Phrases,
    in_order: bool,
}

impl Reading {
    /// The binding makes the `discretizer` from the graph in the option of that name.
    pub fn new(options: &Field<impl Nested>, discretizer: Option<Discretizer>) -> Result<Self> {
        let (settings, dialect) = (settings(options, discretizer)?, dialect(options)?);
        let phrase = |it: &Field<_>| it.text("what follows \"I will\"");
        let mut phrases =
            options.field("actions").pairs("an object such as { 0: \"push left\" }", phrase)?;
        phrases.iter_mut().for_each(|(name, _)| *name = composed(name).into());
        let in_order = options.field("inOrder");
        let in_order = match in_order.given() {
            Given::Missing => true,
            Given::Flag(flag) => flag,
            _ => return Err(in_order.invalid("one of: true, false")),
        };
        Ok(Self { settings, dialect, phrases, in_order })
    }

    pub fn reader<B: Builder>(self, origin: Origin) -> (LogReader<B>, Phrases) {
        (LogReader::new(self.dialect, self.settings, origin, self.in_order), self.phrases)
    }
}

pub fn dialect(options: &Field<impl Nested>) -> Result<Dialect> {
    let byte = |delimiter: Field<_>| {
        let expected = "one ASCII character, and not a quote";
        match delimiter.text(expected)?.as_bytes() {
            &[byte @ (b'\t' | b' ' | b'!' | b'#'..=b'~')] => Ok(byte),
            _ => Err(delimiter.invalid(expected)),
        }
    };
    Ok(Dialect {
        delimiter: options.field("delimiter").present().map(byte).transpose()?,
        decimal: options.field("decimal").present().map(|it| it.choice(&DECIMAL)).transpose()?,
    })
}

pub fn settings<V: Nested>(
    options: &Field<V>,
    discretizer: Option<Discretizer>,
) -> Result<Settings> {
    let (columns, given) = (options.field("columns"), |name| options.field(name).non_null());
    let keys = [&ROLES.map(|it| it.0)[..], &["state", "next", "ignore"]].concat();
    columns.check_keys("an object", &keys)?;
    let listed = |key| columns.field(key).present().map(|it| names(&it)).transpose();
    let next = columns.field("next");
    let cuts = |at: &Field<V>| {
        (!at.is_null()).then(|| at.numbers("an array of numbers, or null")).transpose()
    };
    let learn = learn_option(options, &["maxStates"])?.map(|it| max_states(&it)).transpose()?;
    Ok(Settings {
        roles: roles(&columns)?,
        state: listed("state")?,
        ignore: listed("ignore")?.unwrap_or_default(),
        ignore_next: next.is_null(),
        next: if next.is_null() { Vec::new() } else { next.pairs("an object", name)? },
        cuts: options.field("cuts").pairs("an object", cuts)?,
        agent: given("agent").map(agent).transpose()?,
        observed: given("observed").map(|it| it.choice(&OBSERVED)).transpose()?,
        autoreset: given("autoreset").map(|it| it.choice(&AUTORESET)).transpose()?,
        dates: given("dates").map(|it| it.choice(&DATES)).transpose()?,
        episodes: given("episodes").map(range).transpose()?,
        define: definitions(options)?,
        learn: learn.map(|states| states.unwrap_or(DEFAULT_MAX_STATES)),
        discretizer,
        keeps_episodes: false,
    })
}

fn roles(columns: &Field<impl Nested>) -> Result<Vec<(Role, Option<String>)>> {
    let mut roles = Vec::new();
    for (key, role) in ROLES {
        let Some(given) = columns.field(key).present() else { continue };
        let is_joint =
            role == Role::Action && given.list("", |_| Ok(())).is_ok_and(|it| !it.is_empty());
        let column = || if is_joint { Ok(names(&given)?.join(",")) } else { name(&given) };
        roles.push((role, (!given.is_null()).then(column).transpose()?));
    }
    Ok(roles)
}

/// A column's name, or its place.
fn name(column: &Field<impl Nested>) -> Result<String> {
    match column.given() {
        Given::Number(place) if place.fract() == 0.0 => Ok((place + 0.0).to_string()),
        _ => column.text("a column's name"),
    }
}

fn names(columns: &Field<impl Nested>) -> Result<Vec<String>> {
    columns.list("an array of columns' names", name)
}

fn agent(agent: Field<impl Nested>) -> Result<String> {
    match agent.given() {
        Given::Number(number) if number.is_finite() => Ok((number + 0.0).to_string()),
        _ => agent.text("an agent's name or number"),
    }
}

fn range(episodes: Field<impl Nested>) -> Result<EpisodeRange> {
    episodes.check_keys("an object such as { from: 100, to: 199 }", &["from", "to"])?;
    let bound = |key, min| episodes.field(key).present().map(|it| it.integer(min)).transpose();
    let from = bound("from", 0)?;
    Ok(EpisodeRange { from, to: bound("to", from.unwrap_or(0))? })
}
