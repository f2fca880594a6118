//! Master's search: iterative deepening over the root moves, for one line or several.

mod evaluations;
mod exact;
mod history;
mod memory;
mod pruning;
#[cfg(test)]
mod tests;
mod time_management;
mod tree;

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

use self::memory::Memory;
use self::pruning::Selectivity;
use self::time_management::TimeManager;
use self::tree::MasterSearch;
use super::Root;
use super::limits::Budget;
use super::score::{INFINITE, PROVEN, WIN};
use super::transposition::MAX_DEPTH;
use crate::engine::endgame::EndgameTables;
use crate::engine::eval::net::Net;
use crate::rules::{Move, Position, Variant};

/// The points that an opening move may give up for the sake of variety.
const HEAD_START: i32 = 3;

/// A move with the play that is expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// Never empty: the move itself comes first.
    pub(crate) moves: Vec<Move>,
    /// For the side to move. A man is about 100; beyond `PROVEN` either way the result is forced.
    pub(crate) score: i32,
    pub(crate) depth: u32,
    /// Whether the endgame tables hold the position after the move, so that a score of 0 is a certain draw.
    pub(crate) exact: bool,
}

/// What to search.
pub(in crate::engine) struct SearchTask<'a> {
    pub(in crate::engine) root: Root<'a>,
    /// The legal moves to choose from.
    pub(in crate::engine) moves: Vec<Move>,
    pub(in crate::engine) tables: Option<&'a EndgameTables>,
}

/// Master, with what it remembers from one search to the next.
pub(in crate::engine) struct Master(Box<Memory>);

impl Master {
    pub(in crate::engine) fn new(net: Arc<Net>, table_bytes: usize) -> Master {
        Master(Box::new(Memory::new(net, table_bytes)))
    }

    /// The variant of its net, which is the only one that it can search.
    pub(in crate::engine) fn variant(&self) -> Variant {
        self.0.evaluations.variant()
    }

    pub(in crate::engine) fn change_net(&mut self, net: Arc<Net>) {
        self.0.change_net(net);
    }

    pub(in crate::engine) fn forget(&mut self) {
        self.0.forget();
    }

    /// The line to play, with no more thought than the choice needs.
    pub(in crate::engine) fn play(
        &mut self,
        mut task: SearchTask,
        seed: u64,
        budget: &mut Budget,
        report: LineListener,
    ) -> Option<Line> {
        task.moves.shuffle(&mut SmallRng::seed_from_u64(seed));
        let known = exact::lines(&task);
        if let Some(lines) = &known {
            if lines.first()?.score != 0 {
                return lines.first().cloned();
            }
            // The tables call all drawing moves equal. A search without them finds the one that is hardest to meet.
            task.moves = lines.iter().filter(|line| line.score == 0).map(|line| line.moves[0]).collect();
            task.tables = None;
            budget.limits.depth = Some(budget.limits.depth.unwrap_or(MAX_DEPTH).min(12));
        }
        if task.moves.len() == 1 {
            budget.limits.depth = Some(budget.limits.depth.unwrap_or(MAX_DEPTH).min(6));
        }
        // Until the first capture, half the moves get a head start, or the seed would seldom have a tie to break.
        let opening = task.root.position.pieces().count() == 2 * usize::from(self.variant().men_a_side());
        let favoured = &task.moves[..if opening { task.moves.len() / 2 } else { 0 }];
        let line = self.deepen(&task, Selectivity::Play, 1, favoured, budget, report).into_iter().next()?;
        Some(if known.is_some() { Line { score: 0, exact: true, ..line } } else { line })
    }

    /// The best `count` lines, best first.
    pub(in crate::engine) fn analyse(&mut self, task: &SearchTask, count: usize, budget: &mut Budget) -> Vec<Line> {
        let mut lines = exact::lines(task)
            .unwrap_or_else(|| self.deepen(task, Selectivity::Analysis, count, &[], budget, &mut |_, _| {}));
        lines.truncate(count);
        lines
    }

    /// Iterative deepening, for the best `count` lines. The `favoured` moves get a head start.
    fn deepen(
        &mut self,
        task: &SearchTask,
        selectivity: Selectivity,
        count: usize,
        favoured: &[Move],
        budget: &mut Budget,
        report: LineListener,
    ) -> Vec<Line> {
        let (last, count) = (budget.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH), count.min(task.moves.len()));
        if count == 0 {
            return Vec::new();
        }
        let exact = |mv| exact::score_of_move(task.tables, &task.root.position, mv).is_some();
        let mut lines: Vec<Line> =
            task.moves.iter().map(|&mv| Line { moves: vec![mv], score: 0, depth: 0, exact: exact(mv) }).collect();
        let mut search = MasterSearch::new(&mut self.0, task, selectivity, budget);
        let (mut proven_for, mut timing) = (0, TimeManager::default());
        for depth in 1..=last {
            // Several lines are comparable only at one depth; a single one gains from half an iteration.
            let finished = (count > 1).then(|| lines.clone());
            for first in 0..count {
                aspiration_search(&mut search, &task.root.position, &mut lines[first..], favoured, depth);
            }
            if search.budget.spent {
                lines = finished.unwrap_or(lines);
                break;
            }
            lines[..count].sort_by_key(|line| -line.score);
            report(&lines[0], search.budget);
            search.budget.arm();
            if search.budget.stops_early && search.budget.share_spent() >= timing.share_worth_spending(&lines[0]) {
                break;
            }
            let nearest = lines[..count].iter().map(|line| line.score.abs()).min().unwrap_or(0);
            proven_for = if nearest > PROVEN { proven_for + 1 } else { 0 };
            if proven_for > 6 || proven_for > 1 && WIN - nearest <= depth as i32 {
                break;
            }
        }
        lines.truncate(count);
        lines
    }
}

/// Hears of the best line after each iteration.
pub(crate) type LineListener<'a> = &'a mut dyn FnMut(&Line, &Budget);

/// Brings the best of `lines` to the front, searching a window round the last score and widening it on a miss.
fn aspiration_search(
    search: &mut MasterSearch,
    position: &Position,
    lines: &mut [Line],
    favoured: &[Move],
    depth: u32,
) {
    let (guess, mut margin) = (lines[0].score, 6);
    let (mut alpha, mut beta) =
        if depth < 4 || guess.abs() > PROVEN { (-INFINITE, INFINITE) } else { (guess - margin, guess + margin) };
    loop {
        let mut best = -INFINITE;
        for tried in 0..lines.len() {
            let (mv, floor) = (lines[tried].moves[0], alpha.max(best));
            let bonus = if favoured.contains(&mv) { HEAD_START } else { 0 };
            let score = search.root_move(position, mv, tried, depth as i32, floor - bonus, beta - bonus) + bonus;
            if search.budget.spent {
                return;
            }
            best = best.max(score);
            if score > floor {
                let line = &mut lines[tried];
                (line.score, line.depth) = (score, depth);
                line.moves.truncate(1);
                line.moves.extend(search.reply_line());
                lines[..=tried].rotate_right(1);
            }
            if score >= beta {
                break;
            }
        }
        margin = if margin > 200 { 2 * INFINITE } else { 2 * margin };
        if best <= alpha {
            alpha = (best - margin).max(-INFINITE);
        } else if best >= beta {
            beta = (best + margin).min(INFINITE);
        } else {
            return;
        }
    }
}
