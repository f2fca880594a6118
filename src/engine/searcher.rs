//! One thread's engine: the tables that it reuses from move to move.

use super::limits::{Budget, Limits, Stop};
use super::table::Table;
use super::{Level, classic};
use crate::rules::{Move, Position};

/// A level's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) mv: Move,
    /// For the side to move; a man is 100.
    pub(crate) score: i32,
    /// The last depth that the search finished. A forced move gets a short search.
    pub(crate) depth: u32,
}

/// Searches for any level. A level's table is allocated when that level first plays.
#[derive(Default)]
pub(crate) struct Searcher {
    /// One for each level, since their scores differ.
    tables: [Option<Table>; 3],
}

const TABLE_BYTES: [usize; 3] = [0, 128 << 10, 2 << 20];

impl Searcher {
    pub(crate) fn new() -> Searcher {
        Searcher::default()
    }

    /// The level's move, or `None` if there is no legal one.
    pub(crate) fn choose(&mut self, position: &Position, level: Level, seed: u64) -> Option<Choice> {
        let (style, ceiling) = level.style();
        let table = self.tables[level as usize].get_or_insert_with(|| Table::new(TABLE_BYTES[level as usize]));
        let mut budget = Budget::new(Limits::default(), Stop::default()).with_ceiling(ceiling);
        classic::choose(position, style, seed, table, &mut budget)
    }
}
