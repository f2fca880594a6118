//! How much time a game gives each player.

use std::fmt;
use std::time::Duration;

const HOUR: u64 = 3600;
const DAY: u64 = 24 * HOUR;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimeControl {
    Minutes {
        base: Duration,
        increment: Duration,
    },
    /// Whole days, or whole hours in a knockout's decider.
    PerMove(Duration),
}

impl TimeControl {
    pub const fn days_a_move(days: u64) -> Self {
        Self::PerMove(Duration::from_secs(days * DAY))
    }

    /// Reads exactly what `Display` writes for the database: `5+3`, `3d` or `36h`. It shares nothing with
    /// [`read`](Self::read), so a change in what people may type cannot change a stored clock.
    pub fn read_stored(text: &str) -> Option<Self> {
        let span = |number: &str, unit: u64| Some(Duration::from_secs(u64::from(number.parse::<u16>().ok()?) * unit));
        let control = if let Some((minutes, seconds)) = text.split_once('+') {
            let base = (minutes.parse::<f64>().ok()? * 60.0).round() as u16;
            Self::Minutes { base: Duration::from_secs(base.into()), increment: span(seconds, 1)? }
        } else if let Some(days) = text.strip_suffix('d') {
            Self::PerMove(span(days, DAY)?)
        } else {
            Self::PerMove(span(text.strip_suffix('h')?, HOUR)?)
        };
        (!control.allowance().is_zero() && control.to_string() == text).then_some(control)
    }

    /// Reads `5+3` (minutes, and seconds a move), `10`, or `3d`; with the words that people add, in either language.
    /// People may not give hours a move, which they would take for hours a game.
    pub fn read(text: &str) -> Option<Self> {
        let amount = |text: &str| {
            let text = text.trim().replace(',', ".");
            let (number, unit) =
                text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
            Some((number.parse::<f64>().ok()?, unit.trim().chars().next()))
        };
        let text = text.to_lowercase();
        let (first, second) =
            text.split_once(['+', '|']).map_or((&*text, None), |(first, second)| (first, Some(second)));
        let (base, unit) = amount(first)?;
        if matches!(unit, Some('d' | 'д')) {
            return (second.is_none() && base.fract() == 0.0 && (1.0..=14.0).contains(&base))
                .then_some(Self::days_a_move(base as u64));
        }
        let (increment, second_unit) = second.map_or(Some((0.0, None)), amount)?;
        let fits = matches!(unit, None | Some('m' | 'м')) && matches!(second_unit, None | Some('s' | 'с'));
        (fits && (0.05..=180.0).contains(&base) && increment <= 180.0).then(|| Self::Minutes {
            base: Duration::from_secs((base * 60.0).round() as u64),
            increment: Duration::from_secs(increment.round() as u64),
        })
    }

    pub fn allowance(self) -> Duration {
        match self {
            Self::Minutes { base, .. } => base,
            Self::PerMove(span) => span,
        }
    }

    pub fn increment(self) -> Duration {
        if let Self::Minutes { increment, .. } = self { increment } else { Duration::ZERO }
    }

    /// What is left when the warning comes.
    pub fn low(self) -> Duration {
        match self {
            Self::Minutes { base, .. } => (base / 4).min(Duration::from_secs(60)),
            Self::PerMove(_) => self.allowance() / 4,
        }
    }
}

/// The form that the database keeps.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Minutes { base, increment } => {
                write!(f, "{}+{}", (base.as_secs_f64() / 0.6).round() / 100.0, increment.as_secs())
            }
            Self::PerMove(span) if span.as_secs().is_multiple_of(DAY) => write!(f, "{}d", span.as_secs() / DAY),
            Self::PerMove(span) => write!(f, "{}h", span.as_secs() / HOUR),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_as_people_write_them() {
        let read = |text| TimeControl::read(text).map(|control| control.to_string());
        for (text, control) in [
            ("5+3", "5+3"),
            ("10", "10+0"),
            ("3 min + 2 sec", "3+2"),
            ("0,5+1", "0.5+1"),
            ("15 мин", "15+0"),
            ("3d", "3d"),
            ("2 дня", "2d"),
            ("1 day a move", "1d"),
        ] {
            assert_eq!(read(text).as_deref(), Some(control), "{text}");
        }
        for text in ["", "0", "0+5", "-5", "5+", "5+999", "1e9", "15d", "1.5d", "1d+3", "2 hours", "30s", "blitz"] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn hours_a_move_are_stored_but_cannot_be_asked_for() {
        let control = TimeControl::PerMove(Duration::from_secs(36 * HOUR));
        assert_eq!((&*control.to_string(), TimeControl::read_stored("36h")), ("36h", Some(control)));
        assert_eq!(TimeControl::read("36h"), None);
    }

    #[test]
    fn every_clock_survives_being_stored() {
        let minutes = (3..=10_800).map(|seconds| TimeControl::Minutes {
            base: Duration::from_secs(seconds),
            increment: Duration::from_secs(seconds % 181),
        });
        let per_move = (1..=14 * 24).map(|hours| TimeControl::PerMove(Duration::from_secs(hours * HOUR)));
        for control in minutes.chain(per_move) {
            assert_eq!(TimeControl::read_stored(&control.to_string()), Some(control));
        }
    }

    #[test]
    fn the_clocks_that_the_release_stored_keep_their_meaning() {
        for (text, allowance, increment) in [
            ("0.05+0", 3, 0),
            ("0.33+1", 20, 1),
            ("5+3", 300, 3),
            ("180+180", 10_800, 180),
            ("1d", DAY, 0),
            ("14d", 14 * DAY, 0),
        ] {
            let control = TimeControl::read_stored(text).unwrap();
            assert_eq!(
                (control.allowance().as_secs(), control.increment().as_secs()),
                (allowance, increment),
                "{text}"
            );
        }
    }

    #[test]
    fn what_only_people_write_is_no_stored_clock() {
        for text in ["", "10", "5|3", "5 + 3", "0,5+1", "5.0+3", "5+03", "3D", "2 дня", "24h", "0d", "0+5", "inf+0"]
        {
            assert_eq!(TimeControl::read_stored(text), None, "{text}");
        }
    }

    #[test]
    fn every_base_time_can_be_typed_as_it_is_suggested() {
        for seconds in 3..=10_800 {
            let control = TimeControl::Minutes { base: Duration::from_secs(seconds), increment: Duration::ZERO };
            assert_eq!(TimeControl::read(&control.to_string()), Some(control));
        }
    }
}
