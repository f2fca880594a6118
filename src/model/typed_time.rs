//! Spans and moments as organisers type them, in either language.

use std::time::Duration;

use super::Time;

/// No delay is this many minutes, and every Unix time since 2001 is more.
const LEAST_UNIX_TIME: i64 = 1_000_000_000;

fn seconds_in(unit: &str) -> Option<f64> {
    Some(match unit {
        "s" | "sec" | "secs" | "second" | "seconds" | "с" | "сек" | "секунда" | "секунду" | "секунды" | "секунд" => {
            1.0
        }
        "" | "m" | "min" | "mins" | "minute" | "minutes" | "м" | "мин" | "минута" | "минуту" | "минуты" | "минут" => {
            60.0
        }
        "h" | "hr" | "hrs" | "hour" | "hours" | "ч" | "час" | "часа" | "часов" => 3600.0,
        "d" | "day" | "days" | "д" | "дн" | "день" | "дня" | "дней" => 86_400.0,
        "w" | "week" | "weeks" | "нед" | "неделя" | "неделю" | "недели" | "недель" => {
            604_800.0
        }
        _ => return None,
    })
}

/// Reads `90s`, `1h 30m`, `1,5 часа` or `in 2 days`. A whole number with no unit is minutes.
pub(crate) fn read_span(text: &str) -> Option<Duration> {
    let text = text.trim().to_lowercase().replace(',', ".");
    let mut rest = ["in ", "через "].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(&text).trim_start();
    let mut seconds = 0.0;
    loop {
        let (number, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len()));
        let (unit, after) = after.split_at(after.find(|c: char| c.is_ascii_digit()).unwrap_or(after.len()));
        // Two bare numbers, as in "19 30" or "19.30", are a time of day, and we do not know the organiser's time zone.
        let may_be_bare = after.is_empty() && !number.contains('.');
        let unit = Some(unit.trim().trim_end_matches('.')).filter(|unit| !unit.is_empty() || may_be_bare)?;
        seconds += number.parse::<f64>().ok()? * seconds_in(unit)?;
        if after.is_empty() {
            return Duration::try_from_secs_f64(seconds.round()).ok();
        }
        rest = after;
    }
}

/// Reads a Discord timestamp such as `<t:1798200000:F>`, its bare number, or a delay from `now`.
pub(crate) fn read_moment(text: &str, now: Time) -> Option<Time> {
    let text = text.trim().trim_matches('`');
    let stamped = text.strip_prefix("<t:").and_then(|rest| rest.strip_suffix('>')?.split(':').next());
    let unix = match stamped {
        Some(seconds) => Some(seconds.parse::<i64>().ok()?),
        None => text.parse().ok().filter(|&seconds| seconds >= LEAST_UNIX_TIME),
    };
    match unix {
        Some(seconds) => seconds.checked_mul(1000).map(Time),
        None => now.0.checked_add(read_span(text)?.as_millis().try_into().ok()?).map(Time),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_are_read_as_people_write_them() {
        for (text, seconds) in [
            ("90s", 90),
            ("45", 2700),
            ("1h30", 5400),
            ("1h 30m", 5400),
            ("In 2 days", 172_800),
            ("через 1,5 часа", 5400),
            ("10 мин.", 600),
            ("0", 0),
        ] {
            assert_eq!(read_span(text), Some(Duration::from_secs(seconds)), "{text}");
        }
        for text in
            ["", "soon", "19:30", "19 30", "19.30", "1,5", "-5", "3 months", "h", "1e9", "25.12.2026", &"9".repeat(400)]
        {
            assert_eq!(read_span(text), None, "{text}");
        }
    }

    #[test]
    fn a_start_is_a_timestamp_or_a_delay() {
        let read = |text| read_moment(text, Time(5000));
        for text in ["<t:1798200000>", "<t:1798200000:R>", "`<t:1798200000:F>`", "1798200000"] {
            assert_eq!(read(text), Some(Time(1_798_200_000_000)), "{text}");
        }
        assert_eq!(read("2m"), Some(Time(125_000)));
        assert_eq!([read("<t:>"), read("<t:9223372036854775807>"), read("99999999999999w")], [None; 3]);
    }
}
