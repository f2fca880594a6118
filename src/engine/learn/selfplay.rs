//! Master plays itself from random starts, and every position without a capture becomes a sample.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::sample::Sample;
use super::starts::{scattered, start};
use super::{LearnError, at, read_samples};
use crate::engine::perspective::Perspective;
use crate::engine::search::master::{Master, SearchTask};
use crate::engine::{Budget, EndgameTables, Endgames, Limits, Net, PROVEN, Stop, TableResult, WIN};
use crate::rules::{Color, Game, Outcome, Position};

pub(crate) struct SelfPlay {
    /// The net that plays, in its own variant.
    pub(crate) net: Arc<Net>,
    /// Play stops when the file holds this many.
    pub(crate) samples: u64,
    /// The most for one move.
    pub(crate) nodes: u64,
    pub(crate) seed: u64,
}

/// A game is called drawn after this many quiet king plies with a level score.
const SHUFFLING: u32 = 10;
/// Most starts that score beyond this are dropped, as already decided.
const LOPSIDED: i32 = 90;

impl SelfPlay {
    /// Adds to the samples in `path`, and reports their number after each game.
    pub(crate) fn run(&self, path: &Path, mut progress: impl FnMut(u64)) -> Result<(), LearnError> {
        let (variant, bytes) = (self.net.variant(), Sample::bytes(self.net.variant()) as u64);
        let mut file = OpenOptions::new().create(true).append(true).open(path).map_err(at(path))?;
        let mut count = read_samples(variant, path)?.len() as u64;
        file.set_len(count * bytes).map_err(at(path))?;
        let mut rng = SmallRng::seed_from_u64(self.seed << 40 ^ count);
        let (mut master, tables) = (Master::new(Arc::clone(&self.net), 256 << 10), Endgames::wait(variant));
        while count < self.samples {
            let mut samples = self.game(&mut master, tables.as_deref(), &mut rng);
            // Games end where the tables begin, so the net meets those positions only here.
            let small = scattered(variant, 3..=5, &mut rng);
            if let Some(result) = table_result(tables.as_deref(), &small).filter(|_| !small.must_capture()) {
                samples.push(Sample { result: Some(result), last: true, ..sample(&small, i32::from(result) * WIN) });
            }
            let record: Vec<u8> = samples.iter().flat_map(|sample| sample.to_bytes(variant)).collect();
            file.write_all(&record).map_err(at(path))?;
            count += samples.len() as u64;
            progress(count);
        }
        Ok(())
    }

    fn game(&self, master: &mut Master, tables: Option<&EndgameTables>, rng: &mut SmallRng) -> Vec<Sample> {
        let variant = self.net.variant();
        let mut game = Game::new(start(variant, rng));
        let lopsided = if rng.random_ratio(1, 8) { WIN } else { LOPSIDED };
        // Endings with kings are long and much alike, so most games stop short of them.
        let plays_the_ending = rng.random_ratio(1, 3) || both_have_kings(&game.position());
        let mut samples: Vec<Sample> = Vec::new();
        // For the side to move in the last position.
        let result = loop {
            let (position, moves) = (game.position(), game.position().legal_moves());
            let mv = match (game.outcome(), table_result(tables, &position), &moves[..]) {
                (Some(Outcome::Win(winner)), ..) => break Some(if winner == position.turn() { 1 } else { -1 }),
                (Some(Outcome::Draw(_)), ..) => break Some(0),
                (None, Some(result), _) => break Some(result),
                (None, None, &[only]) => only,
                (None, None, _) => {
                    let limits = Limits { nodes: Some(self.nodes), ..Limits::default() };
                    let task = SearchTask { root: (&game).into(), moves, tables };
                    // Half an iteration seldom changes a label, so a search is better stopped between two.
                    let budget = &mut Budget::new(limits, Stop::default()).stopping_early();
                    let line = master.play(task, rng.random(), budget, &mut |_, _| {}).expect("the game goes on");
                    if samples.is_empty() && line.score.abs() > lopsided {
                        return samples;
                    }
                    if !line.moves[0].is_capture() {
                        samples.push(sample(&position, line.score));
                    }
                    if line.score.abs() > PROVEN {
                        break Some(line.score.signum() as i8);
                    } else if position.quiet_plies() >= SHUFFLING && line.score.abs() < 25 {
                        break Some(0);
                    } else if !plays_the_ending && !line.moves[0].is_capture() && both_have_kings(&position) {
                        break None;
                    }
                    line.moves[0]
                }
            };
            game.play(mv).expect("the move is legal");
        };
        let count = samples.len();
        for (index, sample) in samples.iter_mut().enumerate() {
            let same_side = sample.white == (game.position().turn() == Color::White);
            sample.result = result.map(|result| if same_side { result } else { -result });
            sample.last = index + 1 == count;
        }
        samples
    }
}

fn both_have_kings(position: &Position) -> bool {
    let board = position.board();
    (board.own & board.kings).any() && (board.enemy & board.kings).any()
}

fn sample(position: &Position, score: i32) -> Sample {
    let white = position.turn() == Color::White;
    Sample { seen: Perspective::of(&position.board()), score: score as i16, result: None, white, last: false }
}

/// 1, 0 or -1 for the side to move, if the tables hold the position.
fn table_result(tables: Option<&EndgameTables>, position: &Position) -> Option<i8> {
    Some(match tables?.result(position)? {
        TableResult::Win(_) => 1,
        TableResult::Draw => 0,
        TableResult::Loss(_) => -1,
    })
}
