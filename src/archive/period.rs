//! Dates as PDN files and people write them, and the spans that a search asks for.

use std::fmt;

use super::{GameSet, Key, Label, Posting, Segment, digits};

/// A date as the number `yyyymmdd`. A month or a day that is not known is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Date(u32);

fn parts(date: &str) -> impl Iterator<Item = &str> {
    date.split(|c: char| !c.is_alphanumeric() && c != '?').filter(|part| !part.is_empty())
}

impl Date {
    /// Reads `1950`, `1950.05`, `1950.05.17` or `17.05.1950`, with any signs between the numbers and `??` for what is
    /// not known.
    pub fn read(text: &str) -> Option<Self> {
        Self::of_parts(parts(text).collect())
    }

    fn of_parts(mut parts: Vec<&str>) -> Option<Self> {
        if parts.len() > 3 {
            return None;
        }
        if parts.last()?.len() == 4 && parts[0].len() <= 2 {
            parts.reverse();
        }
        let year: u32 = parts[0].parse().ok().filter(|year| (1000..=9999).contains(year))?;
        let part = |index: usize, most: u32| match parts.get(index) {
            Some(part) if !part.starts_with('?') => part.parse().ok().filter(|&number| number <= most),
            _ => Some(0),
        };
        let (month, day) = (part(1, 12)?, part(2, 31)?);
        Some(Self(year * 10_000 + month * 100 + if month == 0 { 0 } else { day }))
    }

    /// The date that a tag begins with, whatever follows it; failing that, a year that the tag holds.
    pub fn of_tag(tag: &str) -> Option<Self> {
        Self::of_parts(parts(tag).take(3).collect())
            .or_else(|| tag.split(|c: char| !c.is_ascii_digit()).find_map(Self::read))
    }

    fn year(self) -> u32 {
        self.0 / 10_000
    }

    /// The greatest number that falls within the year, the month or the day that this names.
    fn end(self) -> u32 {
        self.0 + [10_000, 100, 1].into_iter().find(|&unit| self.0.is_multiple_of(unit)).unwrap_or(1) - 1
    }

    pub fn postings(self) -> [Posting; 2] {
        [
            Posting { key: Key::years(), label: Label(self.year()) },
            Posting { key: Key::days_of(self.year()), label: Label(self.0 % 10_000) },
        ]
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.year())?;
        [self.0 / 100 % 100, self.0 % 100]
            .into_iter()
            .filter(|&part| part > 0)
            .try_for_each(|part| write!(f, ".{part:02}"))
    }
}

/// From the start of one year, month or day to the end of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    first: Date,
    last: Date,
}

impl Period {
    const DATE_DIGITS: usize = 5;

    /// Reads one date, or two with a dash, `..` or "to" between them.
    pub fn read(text: &str) -> Option<Self> {
        let mut splits = ["..", "-", "–", "—", " to ", " по "].into_iter().flat_map(|sign| text.match_indices(sign));
        let range = splits.find_map(|(at, sign)| Date::read(&text[..at]).zip(Date::read(&text[at + sign.len()..])));
        let (first, last) = range.or_else(|| Date::read(text).map(|date| (date, date)))?;
        (first.0 <= last.end()).then_some(Self { first, last })
    }

    /// The years that are taken whole from the list of years. That list is long, so a short span does without it.
    fn whole_years(self) -> std::ops::Range<u32> {
        let (first, last, is_year) = (self.first.year(), self.last.year(), |date: Date| date.0.is_multiple_of(10_000));
        if last < first + 2 {
            return 0..0;
        }
        first + u32::from(!is_year(self.first))..last + u32::from(is_year(self.last))
    }

    /// The other years, whose days are looked up.
    fn end_years(self) -> impl Iterator<Item = u32> {
        let (first, last) = (self.first.year(), self.last.year());
        [first]
            .into_iter()
            .chain((last != first).then_some(last))
            .filter(move |year| !self.whole_years().contains(year))
    }

    pub(super) fn keys(self) -> impl Iterator<Item = Key> {
        self.end_years().map(Key::days_of).chain((!self.whole_years().is_empty()).then(Key::years))
    }

    pub(super) fn games(self, segment: &Segment) -> GameSet {
        let within = |year: u32| {
            segment.games(Key::days_of(year), |day| (self.first.0..=self.last.end()).contains(&(year * 10_000 + day.0)))
        };
        let ends = self.end_years().fold(GameSet::EMPTY, |all, year| all | within(year));
        match self.whole_years() {
            years if years.is_empty() => ends,
            years => ends | segment.games(Key::years(), |year| years.contains(&year.0)),
        }
    }

    pub(super) fn to_text(self) -> String {
        [self.first, self.last].map(|date| digits::write(date.0.into(), Self::DATE_DIGITS)).concat()
    }

    pub(super) fn from_text(text: &str) -> Option<Self> {
        let date = |text: &str| Some(Date(digits::read(text.as_bytes()).filter(|&date| date < 100_000_000)? as u32));
        let (first, last) = text.split_at_checked(Self::DATE_DIGITS)?;
        Some(Self { first: date(first)?, last: date(last)? })
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last { self.first.fmt(f) } else { write!(f, "{} – {}", self.first, self.last) }
    }
}
