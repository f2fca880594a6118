//! The coach's part of `shashki dev`: mines puzzles, checks them, and times a review.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use cpu_time::ThreadTime;

use super::Failure;
use crate::cli::engine::VariantFlag;
use crate::coach::{Miner, Motif, PLY_TIME, Puzzle, Review, Step, Threshold, judge};
use crate::engine::{Endgames, Searcher};
use crate::notation::read_lines;
use crate::rules::{Game, Position, Variant};

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Workshop {
    /// Mine self-play for puzzles
    Mine {
        /// Where the puzzles go; a run that was stopped goes on from what is there
        file: PathBuf,
        /// Stop when the file holds this many
        #[arg(long, default_value_t = 2800)]
        puzzles: usize,
        /// Stop after this many games
        #[arg(long, default_value_t = 1_000_000)]
        games: u64,
        /// Nodes for the other moves at each step of a solution
        #[arg(long, default_value_t = 10_000)]
        nodes: u64,
        #[arg(long, default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        flag: VariantFlag,
    },
    /// Search every step of every puzzle for a second solution; exit 1 if a puzzle fails
    Verify {
        /// The puzzles [default: the embedded ones]
        file: Option<PathBuf>,
        /// Nodes for the other moves at each step of a solution
        #[arg(long, default_value_t = 400_000)]
        nodes: u64,
        /// Write the sound puzzles to this file, with their themes and ratings computed afresh, in order of rating
        #[arg(long, value_name = "FILE")]
        keep: Option<PathBuf>,
        #[command(flatten)]
        flag: VariantFlag,
    },
    /// Time the review of an 80-ply game
    Review,
}

impl Workshop {
    pub(in crate::cli) fn run(self) -> Result<(), Failure> {
        match self {
            Workshop::Mine { file, puzzles, games, nodes, seed, flag } => {
                mine(flag.variant, &file, puzzles, games, nodes, seed)
            }
            Workshop::Verify { file, nodes, keep, flag } => {
                let puzzles = file.map_or_else(|| Ok(Puzzle::of(flag.variant).to_vec()), |file| read(&file))?;
                verify(puzzles, nodes, keep.as_deref())
            }
            Workshop::Review => time_review(),
        }
    }
}

fn at(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::Setup(format!("{}: {error}", path.display()))
}

fn read(path: &Path) -> Result<Vec<Puzzle>, Failure> {
    let puzzle = |(number, line): (usize, String)| {
        Puzzle::from_text(&line).ok_or_else(|| Failure::Refused(format!("{}:{number}: not a puzzle", path.display())))
    };
    fs::File::open(path).and_then(read_lines).map_err(at(path))?.into_iter().map(puzzle).collect()
}

fn mine(variant: Variant, path: &Path, wanted: usize, games: u64, nodes: u64, seed: u64) -> Result<(), Failure> {
    if variant.is_giveaway() {
        return Err(Failure::Refused(
            "giveaway has no puzzles, since a puzzle is a combination that wins pieces".into(),
        ));
    }
    Endgames::wait(variant);
    let mut file = OpenOptions::new().create(true).append(true).open(path).map_err(at(path))?;
    let mut puzzles = read(path)?;
    let mut miner = Miner::new(variant, wanted, nodes, seed << 32 ^ puzzles.len() as u64);
    puzzles.iter().for_each(|puzzle| miner.collect(puzzle));
    let mut played = 0;
    while puzzles.len() < wanted && played < games {
        for puzzle in miner.dig().into_iter().take(wanted - puzzles.len()) {
            file.write_all((puzzle.to_text() + "\n").as_bytes())?;
            puzzles.push(puzzle);
        }
        played += 1;
        if played % 1000 == 0 {
            writeln!(io::stderr(), "{played} games, {} puzzles", puzzles.len())?;
        }
    }
    writeln!(io::stdout(), "{played} games")?;
    Ok(describe(&puzzles)?)
}

fn verify(puzzles: Vec<Puzzle>, nodes: u64, keep: Option<&Path>) -> Result<(), Failure> {
    let (mut searcher, mut out, count) = (Searcher::new(), io::stdout(), puzzles.len());
    let (mut sound, mut depths) = (Vec::new(), Vec::new());
    for (puzzle, number) in puzzles.into_iter().zip(1..) {
        match puzzle.check(&mut searcher, Threshold::checking(nodes)) {
            Ok(reached) => {
                depths.extend(reached);
                sound.extend(Puzzle::along(&puzzle.position, &puzzle.line));
            }
            Err(flaw) => writeln!(out, "{flaw}: {}", puzzle.to_text())?,
        }
        if number % 200 == 0 {
            writeln!(io::stderr(), "{number} of {count} checked")?;
        }
    }
    describe(&sound)?;
    depths.sort_unstable();
    if let Some(least) = depths.first() {
        writeln!(out, "depth in {} searches: least {least}, median {}", depths.len(), depths[depths.len() / 2])?;
    }
    if let Some(path) = keep {
        sound.sort_by_key(|puzzle| puzzle.rating);
        fs::write(path, sound.iter().map(|puzzle| puzzle.to_text() + "\n").collect::<String>()).map_err(at(path))?;
    }
    match count - sound.len() {
        0 => Ok(()),
        failed => Err(Failure::Refused(format!("unsound puzzles: {failed} of {count}"))),
    }
}

fn describe(puzzles: &[Puzzle]) -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "{} puzzles", puzzles.len())?;
    let moves = |puzzle: &Puzzle| puzzle.line.len().div_ceil(2);
    for length in 2..=puzzles.iter().map(moves).max().unwrap_or(0) {
        writeln!(out, "{:6} of {length} moves", puzzles.iter().filter(|puzzle| moves(puzzle) == length).count())?;
    }
    Motif::ALL.iter().try_for_each(|motif| {
        writeln!(out, "{:6} {}", puzzles.iter().filter(|puzzle| puzzle.themes.contains(motif)).count(), motif.key())
    })
}

/// The game is between two middling steps, whose many second-best moves each cost a second search.
fn time_review() -> Result<(), Failure> {
    const PLIES: usize = 80;
    Endgames::wait(Variant::Russian);
    let (mut searcher, step) = (Searcher::new(), Step::new(6).expect("there are more steps"));
    let play = |seed: u64| {
        let mut game = Game::new(Position::start());
        for ply in 0..PLIES as u64 {
            game.play(step.choose(&mut searcher, &game.position(), seed << 8 | ply)?.mv).ok()?;
        }
        // The endgame tables would answer at once.
        (game.position().pieces().count() > 5).then_some(game)
    };
    let game = (0..).find_map(play).expect("some game is long enough");
    let (wall, processor) = (Instant::now(), ThreadTime::now());
    let plies = game.positions().iter().zip(game.moves());
    let review =
        Review::new(&game, plies.map(|(position, &mv)| judge(&mut searcher, position, mv, PLY_TIME)).collect());
    let (wall, processor) = (wall.elapsed().as_secs_f64(), processor.elapsed().as_secs_f64());
    let mut depths: Vec<_> = review.plies().iter().map(|(_, judgement)| judgement.best.depth).collect();
    depths.sort_unstable();
    let median = depths[PLIES / 2];
    Ok(writeln!(io::stdout(), "{PLIES} plies in {wall:.1} s, {processor:.1} s on a core, median depth {median}")?)
}
