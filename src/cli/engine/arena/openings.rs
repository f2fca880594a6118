//! Where the games of a match start.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Failure;
use crate::engine::{Limits, Searcher};
use crate::notation::read_lines;
use crate::rules::{Game, Position, Variant};

/// A random opening is kept if a short search scores it within this of level.
const LEVEL: i32 = 60;

pub(super) enum Openings {
    /// Played in turn, and again from the start when they run out.
    Listed(Vec<Position>),
    Random {
        start: Position,
        rng: SmallRng,
        judge: Box<Searcher>,
        seen: HashSet<Position>,
    },
}

impl Openings {
    pub(super) fn new(variant: Variant, file: Option<&Path>, seed: u64) -> Result<Openings, Failure> {
        let mut rng = SmallRng::seed_from_u64(seed);
        let Some(path) = file else {
            return Ok(Openings::Random {
                start: variant.start(),
                rng,
                judge: Box::new(Searcher::standalone()),
                seen: HashSet::new(),
            });
        };
        let lines = File::open(path).and_then(read_lines);
        let mut positions = Vec::new();
        for (number, line) in lines.map_err(|error| Failure::Setup(format!("{}: {error}", path.display())))? {
            let refuse = |cause: String| Failure::Refused(format!("{}, line {number}: {cause}", path.display()));
            let position = read_opening(variant, &line, refuse)?;
            if Game::new(position).outcome().is_some() {
                return Err(refuse("the game is over".into()));
            }
            // Hub has no way to send a count of quiet plies.
            positions.push(position.with_quiet_plies(0));
        }
        if positions.is_empty() {
            return Err(Failure::Refused(format!("{} holds no position", path.display())));
        }
        positions.shuffle(&mut rng);
        Ok(Openings::Listed(positions))
    }

    pub(super) fn next(&mut self) -> Position {
        match self {
            Openings::Listed(positions) => {
                positions.rotate_left(1);
                positions[0]
            }
            Openings::Random { start, rng, judge, seen } => loop {
                // Longer openings as the short ones get used up.
                let plies = 6 + seen.len().max(1).ilog10() as usize + seen.len() % 2;
                let step = |position: Position, _| {
                    position.legal_moves().choose(rng).map_or(position, |&mv| position.play(mv))
                };
                let position = (0..plies).fold(*start, step);
                let limits = Limits { depth: Some(8), ..Limits::default() };
                if seen.insert(position)
                    && judge.analyse(&position, limits, 1).iter().any(|line| line.score.abs() <= LEVEL)
                {
                    break position;
                }
            },
        }
    }
}

/// A FEN or, as in our own ballots, moves from the start. The first of those is a step, such as `c3-d4`.
fn read_opening(variant: Variant, line: &str, refuse: impl Fn(String) -> Failure) -> Result<Position, Failure> {
    let (start, mut words) = (variant.start(), line.split_whitespace().peekable());
    if words.peek().is_none_or(|first| !first.contains('-') || first.contains(':')) {
        return Position::read_fen(variant, line).map_err(|error| refuse(error.explain(variant)));
    }
    words.try_fold(start, |position, word| {
        let mv = position.read_move(word).map_err(|error| refuse(format!("{word}: {}", error.explain(variant))))?;
        Ok(position.play(mv))
    })
}
