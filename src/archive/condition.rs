//! A search's conditions one by one, and the games that are left after each.

use super::{GameNumber, GameSet, Key, Label, Period, Segment};
use crate::model::GameResult;
use crate::openings::Opening;
use crate::rules::Color;

pub(super) const SIDES: [Color; 2] = [Color::White, Color::Black];

/// Whether a game meets a condition may depend on the side that the search's player held in it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Condition {
    Player(Key),
    Opponent(Key),
    /// An event, a position or a variant.
    Listed(Key),
    Opening(&'static Opening),
    /// How the game went for the player. Every search has this one, since a forgotten game is taken off the results.
    Result(Option<GameResult>),
    Period(Period),
}

impl Condition {
    /// What has to be looked up in each segment.
    pub fn keys(self) -> Vec<Key> {
        match self {
            Self::Player(key) | Self::Opponent(key) | Self::Listed(key) => vec![key],
            Self::Opening(opening) => opening.positions().map(|position| Key::position(&position)).collect(),
            Self::Result(_) => vec![Key::results()],
            Self::Period(period) => period.keys().collect(),
        }
    }

    /// The segment's games that meet it, for each side that the player may have held.
    fn games(self, keys: &[Key], segment: &Segment) -> [GameSet; 2] {
        let labelled = |key, wanted| segment.games(key, |label| label == wanted);
        match self {
            Self::Player(key) => SIDES.map(|own| labelled(key, Label::side(own))),
            Self::Opponent(key) => SIDES.map(|own| labelled(key, Label::side(own.opponent()))),
            Self::Result(Some(result)) => {
                let reversed = match result {
                    GameResult::Win => GameResult::Loss,
                    GameResult::Draw => GameResult::Draw,
                    GameResult::Loss => GameResult::Win,
                };
                [result, reversed].map(|first_players| labelled(Key::results(), Label::result(Some(first_players))))
            }
            Self::Listed(_) | Self::Opening(_) | Self::Result(None) => {
                [keys.iter().fold(GameSet::EMPTY, |all, &key| all | segment.games(key, |_| true)); 2]
            }
            Self::Period(period) => [period.games(segment); 2],
        }
    }
}

/// The games that meet the conditions so far: for each segment that has any, those in which the player would have held
/// each side.
#[derive(Debug)]
pub(crate) struct Found(Vec<(i64, [GameSet; 2])>);

impl Found {
    /// Every number of these segments, for a player who held `side` or either.
    pub(super) fn all_of(segments: &[i64], side: Option<Color>) -> Self {
        let sets = SIDES.map(|own| if side.is_none_or(|side| side == own) { GameSet::FULL } else { GameSet::EMPTY });
        Self(segments.iter().map(|&segment| (segment, sets)).collect())
    }

    pub fn segments(&self) -> Vec<i64> {
        self.0.iter().map(|&(segment, _)| segment).collect()
    }

    /// Keeps the games that meet one more condition, whose keys have been looked up in [its segments](Self::segments).
    pub fn narrow(&mut self, condition: Condition, segments: impl Iterator<Item = Segment>) {
        let keys = condition.keys();
        for ((_, sets), segment) in self.0.iter_mut().zip(segments) {
            let meeting = condition.games(&keys, &segment);
            *sets = [sets[0] & meeting[0], sets[1] & meeting[1]];
        }
        self.0.retain(|(_, sets)| *sets != [GameSet::EMPTY; 2]);
    }

    pub fn followed_by(mut self, later: Self) -> Self {
        self.0.extend(later.0);
        self
    }

    /// Each segment with its games.
    pub(super) fn games(&self) -> impl DoubleEndedIterator<Item = (i64, GameSet)> {
        self.0.iter().map(|&(segment, [first, second])| (segment, first | second))
    }

    pub fn count(&self) -> usize {
        self.games().map(|(_, games)| games.count() as usize).sum()
    }

    /// Their numbers, the latest to arrive first, without the first `skipped`.
    pub fn latest(&self, mut skipped: usize) -> impl Iterator<Item = GameNumber> {
        let mut rest = self.games().rev().peekable();
        while let Some((_, games)) = rest.next_if(|(_, games)| games.count() as usize <= skipped) {
            skipped -= games.count() as usize;
        }
        rest.flat_map(|(segment, games)| games.numbers(segment).rev()).skip(skipped)
    }
}
