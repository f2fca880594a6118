//! One thread's engine, with the memory that it reuses from move to move.

use std::sync::Arc;

use super::Level;
use super::endgame::{EndgameTables, Endgames};
use super::eval::net::Net;
use super::search::limits::{Budget, Limits, Stop};
use super::search::master::{Line, LineListener, Master, SearchTask};
use super::search::transposition::TranspositionTable;
use super::search::{Root, classic};
use crate::rules::{Move, Variant};

/// A level's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) mv: Move,
    /// For the side to move; a man is 100.
    pub(crate) score: i32,
    /// The last depth that the search finished. A forced move gets a short search.
    pub(crate) depth: u32,
}

impl From<Line> for Choice {
    fn from(line: Line) -> Choice {
        Choice { mv: line.moves[0], score: line.score, depth: line.depth }
    }
}

impl From<Choice> for Line {
    fn from(Choice { mv, score, depth }: Choice) -> Line {
        Line { moves: vec![mv], score, depth, exact: false }
    }
}

/// The transposition tables of Easy, Hard and Expert, which are apart because their scores differ.
const CLASSIC_TABLE_BYTES: [usize; 3] = [0, 128 << 10, 2 << 20];
const MASTER_TABLE_BYTES: usize = 8 << 20;

/// Searches for any level in any variant. A level's transposition table is allocated when that level first plays.
#[derive(Default)]
pub(crate) struct Searcher {
    classic_tables: [Option<TranspositionTable>; 3],
    master: Option<Master>,
    /// Takes the place of its variant's embedded net.
    net: Option<Arc<Net>>,
    /// Whether Master does without the endgame tables.
    standalone: bool,
}

impl Searcher {
    pub(crate) fn new() -> Searcher {
        Searcher::default()
    }

    /// A searcher that uses no endgame tables.
    pub(crate) fn standalone() -> Searcher {
        Searcher { standalone: true, ..Searcher::default() }
    }

    /// A searcher whose Master has another net than the embedded one, in that net's variant.
    #[cfg(feature = "dev")]
    pub(crate) fn with_net(net: Arc<Net>) -> Searcher {
        Searcher { net: Some(net), ..Searcher::default() }
    }

    /// Drops what Master remembers of earlier searches.
    pub(crate) fn forget(&mut self) {
        self.master.iter_mut().for_each(Master::forget);
    }

    /// The level's move, or `None` if there is no legal one. Master stops early when its move looks obvious.
    pub(crate) fn choose<'a>(&mut self, root: impl Into<Root<'a>>, level: Level, seed: u64) -> Option<Choice> {
        let budget = Budget::new(level.limits(), Stop::default()).stopping_early();
        self.think(root, level, seed, budget, &mut |_, _| {}).map(Choice::from)
    }

    /// The level's line within `budget`, which can shorten the searches of Easy, Hard and Expert but not deepen them.
    pub(crate) fn think<'a>(
        &mut self,
        root: impl Into<Root<'a>>,
        level: Level,
        seed: u64,
        mut budget: Budget,
        report: LineListener,
    ) -> Option<Line> {
        let root = root.into();
        let line = if let Some((mut profile, ceiling)) = level.profile() {
            profile.depth = budget.limits.depth.unwrap_or(profile.depth).clamp(1, profile.depth);
            budget = budget.with_ceiling(ceiling);
            let new_table = || TranspositionTable::new(CLASSIC_TABLE_BYTES[level as usize]);
            let table = self.classic_tables[level as usize].get_or_insert_with(new_table);
            classic::choose(root, profile, seed, table, &mut budget)?.into()
        } else {
            let variant = root.position.variant();
            let tables = self.endgames(variant, Endgames::ready);
            let task = SearchTask { root, moves: root.position.legal_moves(), tables: tables.as_deref() };
            self.master(variant).play(task, seed, &mut budget, report)?
        };
        report(&line, &budget);
        Some(line)
    }

    /// Master's best `lines` lines, best first; none if there is no legal move. Without a time limit the answer is
    /// always the same: the search starts afresh, and waits for the endgame tables.
    pub(crate) fn analyse<'a>(&mut self, root: impl Into<Root<'a>>, limits: Limits, lines: usize) -> Vec<Line> {
        let root = root.into();
        self.analyse_moves(root, &root.position.legal_moves(), limits, lines)
    }

    /// As `analyse`, among those of `moves` that are legal.
    pub(crate) fn analyse_moves<'a>(
        &mut self,
        root: impl Into<Root<'a>>,
        moves: &[Move],
        limits: Limits,
        lines: usize,
    ) -> Vec<Line> {
        let root = root.into();
        let variant = root.position.variant();
        let tables = self.endgames(variant, if limits.time.is_some() { Endgames::ready } else { Endgames::wait });
        let moves = root.position.legal_moves().into_iter().filter(|mv| moves.contains(mv)).collect();
        let limits = if limits == Limits::default() { Level::Master.limits() } else { limits };
        self.forget();
        let task = SearchTask { root, moves, tables: tables.as_deref() };
        self.master(variant).analyse(&task, lines, &mut Budget::new(limits, Stop::default()))
    }

    fn endgames(
        &self,
        variant: Variant,
        source: fn(Variant) -> Option<Arc<EndgameTables>>,
    ) -> Option<Arc<EndgameTables>> {
        if self.standalone { None } else { source(variant) }
    }

    /// Master, with the net of this variant.
    fn master(&mut self, variant: Variant) -> &mut Master {
        let net = || self.net.clone().filter(|net| net.variant() == variant).unwrap_or_else(|| Net::embedded(variant));
        let master = self.master.get_or_insert_with(|| Master::new(net(), MASTER_TABLE_BYTES));
        if master.variant() != variant {
            master.change_net(net());
        }
        master
    }
}
