//! Readers for the values of flags that several subcommands take.

use std::time::Duration;

/// Why a flag's value is refused.
#[derive(Debug, thiserror::Error)]
pub(super) enum BadValue {
    #[error("give seconds, from 0.001 to {most}")]
    Seconds { most: u32 },
    #[error("each opening is played twice, so give an even number from 2 up")]
    Games,
    #[error("give two Elo differences, the lower first, such as 0,10")]
    EloBounds,
    #[cfg(feature = "dev")]
    #[error("give a number from 0 to 1")]
    Fraction,
}

/// A time from a millisecond to `MOST` seconds.
pub(super) fn seconds<const MOST: u32>(text: &str) -> Result<Duration, BadValue> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=f64::from(MOST)).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(BadValue::Seconds { most: MOST })
}

/// The number of games in a match.
pub(super) fn even(text: &str) -> Result<u32, BadValue> {
    text.parse().ok().filter(|games| *games > 0 && games % 2 == 0).ok_or(BadValue::Games)
}

#[cfg(feature = "dev")]
pub(super) fn fraction(text: &str) -> Result<f32, BadValue> {
    text.parse().ok().filter(|fraction| (0.0..=1.0).contains(fraction)).ok_or(BadValue::Fraction)
}
