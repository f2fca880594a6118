//! When homework is due, and when the channel is reminded of it.

use std::time::Duration;

use time::{Date, Month, OffsetDateTime};

use super::HomeworkRefusal;
use crate::model::{Time, read_moment, read_span};

const DAY: Duration = Duration::from_secs(86_400);
const USUAL_SPAN: Duration = Duration::from_secs(7 * 86_400);
const SHORTEST_SPAN: Duration = Duration::from_secs(60);
const LONGEST_SPAN: Duration = Duration::from_secs(366 * 86_400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timetable {
    pub set_at: Time,
    pub remind_at: Option<Time>,
    pub due_at: Time,
}

impl Timetable {
    /// `due` is a delay, a date or a Discord timestamp; a week if left out. `reminder` is how long before that the
    /// channel is reminded, or 0 for never; a day if left out, or half of a shorter time than two.
    pub fn read(due: Option<&str>, reminder: Option<&str>, now: Time) -> Result<Self, HomeworkRefusal> {
        // A bare number would be minutes, where an organiser may well mean days.
        let is_clear = |text: &str| !matches!(text.trim().parse::<u16>(), Ok(1..));
        let read_due = |text: &str| {
            let moment = read_moment(text, now).filter(|_| is_clear(text) && !may_mean_months(text));
            end_of_day(text)
                .or_else(|| end_of_coming_day(text, now))
                .or(moment)
                .ok_or_else(|| HomeworkRefusal::BadDue(text.to_owned()))
        };
        let due_at = due.map_or(Ok(now + USUAL_SPAN), read_due)?;
        let span = Some(due_at - now).filter(|span| (SHORTEST_SPAN..=LONGEST_SPAN).contains(span));
        let span = span.ok_or(HomeworkRefusal::DueOutOfRange)?;
        let read_notice = |text: &str| {
            let notice = read_span(text).filter(|&notice| notice < span && is_clear(text));
            notice.ok_or_else(|| HomeworkRefusal::BadReminder(text.to_owned()))
        };
        let notice = reminder.map_or(Ok(DAY.min(span / 2)), read_notice)?;
        Ok(Self { set_at: now, remind_at: (!notice.is_zero()).then(|| now + (span - notice)), due_at })
    }
}

/// Whether a delay has only the unit `m`, which would be minutes.
fn may_mean_months(text: &str) -> bool {
    let from_number = text.trim_start_matches(|c: char| !c.is_ascii_digit());
    ["m", "м"].contains(&from_number.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase().as_str())
}

/// The last minute in UTC of a day that is written as `2026-12-31` or `31.12.2026`.
fn end_of_day(text: &str) -> Option<Time> {
    let numbers: Vec<u16> = text.trim().split(['-', '.']).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [first, month, last] = numbers[..] else { return None };
    let (year, day) = if first >= 1000 { (first, last) } else { (last, first) };
    let month = Month::try_from(u8::try_from(month).ok()?).ok()?;
    let date = Date::from_calendar_date(year.into(), month, day.try_into().ok()?).ok().filter(|_| year >= 1000)?;
    Some(Time(date.with_hms(23, 59, 0).ok()?.assume_utc().unix_timestamp() * 1000))
}

/// The same for the next day that `31.12` can mean. The month has two digits, since `1.5` is more likely a number.
fn end_of_coming_day(text: &str, now: Time) -> Option<Time> {
    text.trim().split_once('.').filter(|(_, month)| month.len() == 2)?;
    let year = OffsetDateTime::from_unix_timestamp(now.0 / 1000).ok()?.year();
    [year, year + 1]
        .into_iter()
        .filter_map(|year| end_of_day(&format!("{}.{year}", text.trim())))
        .find(|&end| end > now)
}
