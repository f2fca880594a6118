//! Finds puzzles in self-play: in the positions of a game, and in those that one other move would have led to.

use std::collections::{HashMap, HashSet};

use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::material::{lead, safe_moves};
use super::solve::Bar;
use super::{Motif, Puzzle};
use crate::engine::{Budget, Level, Limits, Searcher, Stop};
use crate::rules::{Move, Position};

const PLAY_NODES: u64 = 400;
/// A game opens with this many random moves that lose nothing at once, and one later move in eight is such a move.
const RANDOM_PLIES: usize = 6;
/// A game is given up at this score.
const DECIDED: i32 = 200;
/// The most moves of the solver's that the search for a shot tries.
const SHOT_MOVES: u32 = 8;
/// More from one game would look alike.
const MOST_A_GAME: usize = 2;

/// The part of the collection that a puzzle belongs to. Without shares the shortest shots would crowd out the rest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shelf {
    Theme(Motif),
    Moves(usize),
}

impl Shelf {
    fn of(puzzle: &Puzzle) -> Shelf {
        let rare = [Motif::TurkishStrike, Motif::Endgame].into_iter().find(|motif| puzzle.themes.contains(motif));
        rare.map_or(Shelf::Moves(puzzle.line.len().div_ceil(2).min(6)), Shelf::Theme)
    }

    /// The most that it holds, in hundredths of the collection. They add up to more, since the rarest stay unfilled.
    fn share(self) -> usize {
        match self {
            Shelf::Moves(2 | 3) => 23,
            Shelf::Moves(4) => 20,
            Shelf::Moves(5) => 14,
            Shelf::Moves(_) | Shelf::Theme(_) => 10,
        }
    }
}

/// Collects puzzles of which no two share a position or a solution, even with colours swapped.
pub(crate) struct Miner {
    searcher: Searcher,
    rng: SmallRng,
    bar: Bar,
    wanted: usize,
    shelves: HashMap<Shelf, usize>,
    diagrams: HashSet<[u64; 3]>,
    ideas: HashSet<Vec<[u64; 2]>>,
}

impl Miner {
    /// For a collection of `wanted` puzzles, each step searched for `nodes` nodes.
    pub(crate) fn new(searcher: Searcher, wanted: usize, nodes: u64, seed: u64) -> Miner {
        Miner {
            searcher,
            rng: SmallRng::seed_from_u64(seed),
            bar: Bar::finding(Limits { nodes: Some(nodes), ..Limits::default() }),
            wanted,
            shelves: HashMap::new(),
            diagrams: HashSet::new(),
            ideas: HashSet::new(),
        }
    }

    /// Counts a puzzle as part of the collection.
    pub(crate) fn shelve(&mut self, puzzle: &Puzzle) {
        *self.shelves.entry(Shelf::of(puzzle)).or_default() += 1;
        self.diagrams.insert(puzzle.diagram());
        self.ideas.insert(puzzle.idea());
    }

    fn has_room_for(&self, puzzle: &Puzzle) -> bool {
        let shelf = Shelf::of(puzzle);
        100 * self.shelves.get(&shelf).unwrap_or(&0) < shelf.share() * self.wanted
            && !self.ideas.contains(&puzzle.idea())
    }

    /// Plays one game, and gives the new puzzles that it holds.
    pub(crate) fn dig(&mut self) -> Vec<Puzzle> {
        let mut drafts = self.drafts();
        drafts.shuffle(&mut self.rng);
        let mut found = Vec::new();
        for draft in drafts {
            if found.len() < MOST_A_GAME && self.has_room_for(&draft) && self.diagrams.insert(draft.diagram()) {
                let puzzle = Puzzle::find(&mut self.searcher, &draft.position, draft.line[0], self.bar);
                if let Some(puzzle) = puzzle.filter(|puzzle| self.has_room_for(puzzle)) {
                    self.shelve(&puzzle);
                    found.push(puzzle);
                }
            }
        }
        found
    }

    /// Lines that look like combinations, before any search has confirmed them.
    fn drafts(&mut self) -> Vec<Puzzle> {
        let (mut position, mut drafts) = (Position::start(), Vec::new());
        for ply in 0.. {
            let budget = Budget::new(Limits { nodes: Some(PLAY_NODES), ..Limits::default() }, Stop::default());
            let line = self.searcher.think(&position, Level::Master, self.rng.random(), budget, &mut |_, _| {});
            let Some(line) = line else { break };
            if line.score >= self.bar.winning {
                drafts.extend(Puzzle::along(&position, &line.moves));
            }
            if line.score.abs() > DECIDED || line.exact || position.quiet_plies() > 6 {
                break;
            }
            let safe = safe_moves(&position);
            for next in safe.iter().map(|&mv| position.play(mv)) {
                let (gained, mut line) = shot(&next, SHOT_MOVES);
                if gained > lead(&next).max(0) {
                    line.reverse();
                    drafts.extend(Puzzle::along(&next, &line));
                }
            }
            let careless = ply < RANDOM_PLIES || self.rng.random_ratio(1, 8);
            position = position.play(*safe.choose(&mut self.rng).filter(|_| careless).unwrap_or(&line.moves[0]));
        }
        drafts
    }
}

/// The greatest lead that the side to move gets by moves that capture or force a capture, and its line backwards.
fn shot(position: &Position, moves_left: u32) -> (i32, Vec<Move>) {
    let must_capture = position.board().must_capture();
    let mut best = (if must_capture { i32::MIN } else { lead(position) }, Vec::new());
    if moves_left == 0 && !must_capture {
        return best;
    }
    for mv in position.legal_moves() {
        let after = position.play(mv);
        let (gained, mut line) = if after.board().must_capture() {
            let answered = |reply| {
                let (gained, mut line) = shot(&after.play(reply), moves_left.saturating_sub(1));
                line.push(reply);
                (gained, line)
            };
            let replies = after.legal_moves().into_iter().map(answered);
            replies.min_by_key(|&(gained, _)| gained).expect("there is a capture")
        } else if must_capture {
            (-lead(&after), Vec::new())
        } else {
            continue;
        };
        if gained > best.0 {
            line.push(mv);
            best = (gained, line);
        }
    }
    best
}
