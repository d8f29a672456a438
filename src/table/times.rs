//! Dates and times in a cell, as numbers that keep their order.

use chrono::{FixedOffset, NaiveDate, NaiveTime, Timelike};
use serde::Serialize;

const YEAR_FIRST: &[&str] = &["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d"];
const DAY_FIRST: &[&str] = &["%d/%m/%Y", "%d-%m-%Y"];
const MONTH_FIRST: &[&str] = &["%m/%d/%Y", "%m-%d-%Y"];
/// No country writes the month first between points.
const UNAMBIGUOUS: &[&str] =
    &["%d.%m.%Y", "%d %B %Y", "%d-%B-%Y", "%B %d, %Y", "%B %d %Y", "%a, %d %B %Y"];
const TIMES: [&str; 4] = ["%I:%M:%S%.f %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"];

/// Which comes first in a date such as `01/02/2024`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// The seconds since 1970 or, for a time without a date, since midnight.
pub fn seconds(text: &str, order: DateOrder) -> Option<f64> {
    let has_year_first = text.bytes().take_while(u8::is_ascii_digit).count() == 4;
    let formats = match order {
        _ if has_year_first => [YEAR_FIRST, &[]],
        DateOrder::DayFirst => [DAY_FIRST, UNAMBIGUOUS],
        DateOrder::MonthFirst => [MONTH_FIRST, UNAMBIGUOUS],
    };
    let mut formats = formats.into_iter().flatten();
    let Some((date, rest)) = formats.find_map(|it| NaiveDate::parse_and_remainder(text, it).ok())
    else {
        return time_of_day(text);
    };
    let midnight = date.and_time(NaiveTime::MIN).and_utc().timestamp() as f64;
    let time = rest.trim_start_matches(['T', ' ', ',', '_']);
    Some(midnight + if time.is_empty() { 0.0 } else { time_of_day(time)? })
}

fn time_of_day(text: &str) -> Option<f64> {
    // Python's `logging` puts a comma before the milliseconds.
    let text = text.replace(',', ".");
    let (time, zone) =
        TIMES.iter().find_map(|it| NaiveTime::parse_and_remainder(&text, it).ok())?;
    let offset = match zone.trim() {
        "" | "Z" | "UTC" | "GMT" => 0,
        // PostgreSQL leaves out the minutes.
        hours if hours.len() == 3 => {
            format!("{hours}00").parse::<FixedOffset>().ok()?.local_minus_utc()
        }
        offset => offset.parse::<FixedOffset>().ok()?.local_minus_utc(),
    };
    let whole = f64::from(time.num_seconds_from_midnight()) - f64::from(offset);
    Some(whole + f64::from(time.nanosecond()) / 1e9)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_moment_in_many_spellings() {
        for text in [
            "2024-05-13T14:30:00Z",
            "2024-05-13 16:30:00.000+02:00",
            "2024-05-13 09:30:00-05",
            "2024/05/13 14:30",
            "2024-05-13 14:30:00,000",
            "13/05/2024 2:30 PM",
            "13.05.2024 14:30:00",
            "13 May 2024 14:30 UTC",
            "May 13, 2024, 2:30:00 pm",
            "Mon, 13 May 2024 14:30:00 GMT",
        ] {
            assert_eq!(seconds(text, DateOrder::DayFirst), Some(1_715_610_600.0), "{text}");
        }
        assert_eq!(seconds("00:01:02.5", DateOrder::DayFirst), Some(62.5));
        for text in ["13/05/2024", "2024-02-30", "2024-05-13 noon", "1.2", "left", ""] {
            assert_eq!(seconds(text, DateOrder::MonthFirst), None, "{text}");
        }
    }
}
