//! Finds puzzles in self-play: in the positions of a game, and in those that one other move would have led to.

use std::collections::{HashMap, HashSet};

use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::likeness::{SolverDiagram, SolverLine};
use super::material::{MAN, lead, safe_moves};
use super::solve::Threshold;
use super::{Motif, Puzzle};
use crate::engine::{Budget, Level, Limits, Line, Searcher, Stop};
use crate::rules::{Move, Piece, Position, Variant};

const PLAY_NODES: u64 = 200;
/// For a first look at a draft.
const GLANCE_NODES: u64 = 400;
/// Kings are rare before the endgame, so every third game gives one side a king for two men at this ply or the next.
const ODDS_PLY: usize = 12;
/// A game opens with this many random moves that lose nothing at once, and one later move in eight is such a move.
const RANDOM_PLIES: usize = 6;
/// A game is given up at this score.
const DECIDED: i32 = 200;
/// The search for a shot gives up after this many positions, and gives no more when this far short of its aim.
const SHOT_POSITIONS: u32 = 400;
const MOST_SHORT: i32 = 6 * MAN;
/// More from one game would look alike.
const MOST_A_GAME: usize = 2;

/// The part of the collection that a puzzle belongs to. Without shares the shortest shots would crowd out the rest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Category {
    Theme(Motif),
    Moves(usize),
}

impl Category {
    fn of(puzzle: &Puzzle) -> Category {
        let rare = [Motif::TurkishStrike, Motif::Endgame].into_iter().find(|motif| puzzle.themes.contains(motif));
        rare.map_or(Category::Moves(puzzle.line.len().div_ceil(2).min(6)), Category::Theme)
    }

    /// The most that it holds, in hundredths of the collection. They add up to more, since the rarest stay unfilled.
    fn share(self) -> usize {
        match self {
            Category::Moves(2 | 3) => 23,
            Category::Moves(4) => 20,
            Category::Moves(5) => 14,
            Category::Moves(_) | Category::Theme(_) => 10,
        }
    }
}

/// Collects puzzles of which no two share a position or a solution, even with colours swapped.
pub(crate) struct Miner {
    variant: Variant,
    searcher: Searcher,
    rng: SmallRng,
    threshold: Threshold,
    wanted: usize,
    categories: HashMap<Category, usize>,
    diagrams: HashSet<SolverDiagram>,
    solver_lines: HashSet<SolverLine>,
}

impl Miner {
    /// For a collection of `wanted` puzzles, each step searched for `nodes` nodes.
    pub(crate) fn new(variant: Variant, wanted: usize, nodes: u64, seed: u64) -> Miner {
        Miner {
            variant,
            searcher: Searcher::new(),
            rng: SmallRng::seed_from_u64(seed),
            threshold: Threshold::finding(Limits { nodes: Some(nodes), ..Limits::default() }),
            wanted,
            categories: HashMap::new(),
            diagrams: HashSet::new(),
            solver_lines: HashSet::new(),
        }
    }

    /// Counts a puzzle as part of the collection.
    pub(crate) fn collect(&mut self, puzzle: &Puzzle) {
        *self.categories.entry(Category::of(puzzle)).or_default() += 1;
        self.diagrams.insert(puzzle.diagram());
        self.solver_lines.insert(puzzle.solver_line());
    }

    fn has_room_for(&self, puzzle: &Puzzle) -> bool {
        let category = Category::of(puzzle);
        100 * self.categories.get(&category).unwrap_or(&0) < category.share() * self.wanted
            && !self.solver_lines.contains(&puzzle.solver_line())
    }

    /// Plays one game, and gives the new puzzles that it holds.
    pub(crate) fn dig(&mut self) -> Vec<Puzzle> {
        let mut drafts = self.drafts();
        drafts.sort_by_key(|draft| std::cmp::Reverse(draft.line.len()));
        let mut found = Vec::new();
        for draft in drafts {
            let wanted = found.len() < MOST_A_GAME && self.has_room_for(&draft);
            if wanted && self.diagrams.insert(draft.diagram()) && self.is_promising(&draft) {
                let puzzle = Puzzle::find(&mut self.searcher, &draft.position, draft.line[0], self.threshold);
                if let Some(puzzle) = puzzle.filter(|puzzle| self.has_room_for(puzzle)) {
                    self.collect(&puzzle);
                    found.push(puzzle);
                }
            }
        }
        found
    }

    fn glance(&mut self, position: &Position, nodes: u64) -> Option<Line> {
        let budget = Budget::new(Limits { nodes: Some(nodes), ..Limits::default() }, Stop::default());
        self.searcher.think(position, Level::Master, self.rng.random(), budget, &mut |_, _| {})
    }

    /// Whether the draft seems to end in a win, and no simpler one is in sight.
    fn is_promising(&mut self, draft: &Puzzle) -> bool {
        let end = draft.line.iter().fold(draft.position, |position, &mv| position.play(mv));
        self.glance(&end, GLANCE_NODES).is_none_or(|line| -line.score >= self.threshold.winning)
            && self.glance(&draft.position, GLANCE_NODES).is_some_and(|line| {
                let simpler = Puzzle::along(&draft.position, &line.moves).filter(|other| !self.has_room_for(other));
                line.score <= self.threshold.rest || line.moves[0] == draft.line[0] && simpler.is_none()
            })
    }

    /// The position with one of the mover's men crowned and two men removed (only one where kings cannot fly).
    fn at_odds(&mut self, position: &Position) -> Position {
        let (turn, mut pieces) = (position.turn(), position.pieces().collect::<Vec<_>>());
        pieces.shuffle(&mut self.rng);
        let (mut own, enemy): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|(_, piece)| piece.color() == turn);
        if own.len() >= 3 {
            own.truncate(own.len() - if self.variant.kings_fly() { 2 } else { 1 });
            own[0].1 = Piece::king(turn);
        }
        Position::set_up(self.variant, turn, [own, enemy].concat(), 0).expect("no piece has moved or been added")
    }

    /// Lines that look like combinations, before any search has confirmed them.
    fn drafts(&mut self) -> Vec<Puzzle> {
        let (mut position, mut drafts) = (self.variant.start(), Vec::new());
        let odds = self.rng.random_ratio(1, 3).then(|| ODDS_PLY + self.rng.random_range(0..2));
        for ply in 0.. {
            if odds == Some(ply) {
                position = self.at_odds(&position);
            }
            let Some(line) = self.glance(&position, PLAY_NODES) else { break };
            if line.score >= self.threshold.winning {
                drafts.extend(Puzzle::along(&position, &line.moves));
            }
            if line.score.abs() > DECIDED || line.exact || position.quiet_plies() > 6 {
                break;
            }
            let safe = safe_moves(&position);
            for next in safe.iter().map(|&mv| position.play(mv)) {
                drafts.extend(Shot::find(&next).and_then(|line| Puzzle::along(&next, &line)));
            }
            let careless = ply < RANDOM_PLIES || self.rng.random_ratio(1, 8);
            position = position.play(*safe.choose(&mut self.rng).filter(|_| careless).unwrap_or(&line.moves[0]));
        }
        drafts
    }
}

/// A search for a gain by moves that capture or force a capture, which is far cheaper than Master's.
struct Shot {
    /// The lead to reach.
    target: i32,
    /// How many more positions may be tried.
    patience: u32,
}

impl Shot {
    /// A line that leaves the side to move ahead, and richer than it is.
    fn find(position: &Position) -> Option<Vec<Move>> {
        let mut shot = Shot { target: lead(position).max(0) + 1, patience: SHOT_POSITIONS };
        shot.attack(position).map(|backwards| backwards.into_iter().rev().collect())
    }

    fn attack(&mut self, position: &Position) -> Option<Vec<Move>> {
        let (must_capture, short) = (position.must_capture(), self.target - lead(position));
        if !must_capture && short <= 0 {
            return Some(Vec::new());
        }
        self.patience = self.patience.checked_sub(1).filter(|_| must_capture || short <= MOST_SHORT)?;
        position.legal_moves().iter().find_map(|&mv| {
            let mut line = self.defend(&position.play(mv), must_capture)?;
            line.push(mv);
            Some(line)
        })
    }

    /// The longest line if every answer loses.
    fn defend(&mut self, position: &Position, after_capture: bool) -> Option<Vec<Move>> {
        if !position.must_capture() {
            return (after_capture && -lead(position) >= self.target).then(Vec::new);
        }
        position.legal_moves().iter().try_fold(Vec::new(), |longest, &reply| {
            let mut line = self.attack(&position.play(reply))?;
            line.push(reply);
            Some(if line.len() > longest.len() { line } else { longest })
        })
    }
}
