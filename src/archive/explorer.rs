//! The moves that were played from a position, and how those games ended.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Found, GameSet, Key, Label, Segment};
use crate::model::GameResult;
use crate::rules::{Move, Position};

/// Games by how they went for the first player. One with no known result is only among `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Results {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Results {
    fn add(&mut self, games: GameSet, [wins, draws, losses]: &[GameSet; 3]) {
        self.games += games.count();
        self.wins += (games & *wins).count();
        self.draws += (games & *draws).count();
        self.losses += (games & *losses).count();
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Exploration {
    /// Every game that reached the position, including those that ended there.
    pub total: Results,
    /// The most played first.
    pub moves: Vec<(Move, Results)>,
}

impl Exploration {
    /// What has to be looked up for a position.
    pub fn keys(position: &Position) -> Vec<Key> {
        vec![Key::position(position), Key::results()]
    }

    /// Counts those of the `candidates` that reached the position. Its keys have been looked up in their `segments`.
    pub fn of(position: &Position, candidates: &Found, segments: impl Iterator<Item = Segment>) -> Self {
        let (mut total, mut by_move) = (Results::default(), BTreeMap::<Label, Results>::new());
        let keys = Self::keys(position);
        for ((_, games), segment) in candidates.games().zip(segments) {
            let matching = keys.iter().fold(games, |games, &key| games & segment.games(key, |_| true));
            let endings = [GameResult::Win, GameResult::Draw, GameResult::Loss]
                .map(|result| segment.games(Key::results(), |label| label == Label::result(Some(result))));
            total.add(matching, &endings);
            for &(label, games) in segment.labelled(Key::position(position)) {
                by_move.entry(label).or_default().add(games & matching, &endings);
            }
        }
        let played = by_move.into_iter().filter(|(_, results)| results.games > 0);
        let mut moves: Vec<_> =
            played.filter_map(|(label, results)| Some((label.to_move(position)?, results))).collect();
        moves.sort_by_key(|(_, results)| Reverse(results.games));
        Self { total, moves }
    }
}
