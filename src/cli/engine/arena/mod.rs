//! `shashki match`: two engines play each opening with both colours, one game at a time.

mod openings;
mod player;
mod process;
mod results;
#[cfg(feature = "dev")]
mod trial;

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use self::openings::Openings;
use self::player::MatchPlayer;
use self::results::{MatchResults, Sprt};
use super::{Failure, VariantFlag, progress_bar};
use crate::cli::values::{even, seconds};
use crate::engine::{Budget, Endgames, Limits, MOST_PIECES, Stop, TableResult};
use crate::notation::Record;
use crate::rules::{Color, Game, Outcome, Position};

#[derive(clap::Args)]
pub(in crate::cli) struct Match {
    /// A level, adaptive-1 to adaptive-10, or the command of a Hub engine in quotes. Results are this side's
    first: String,
    /// Its opponent, in the same way
    second: String,
    /// The most games to play, an even number
    #[arg(long, default_value_t = 100, value_parser = even)]
    games: u32,
    /// Seconds for each move [default: 0.1, unless --nodes is given]
    #[arg(long, value_name = "SECONDS", value_parser = seconds::<86_400>)]
    move_time: Option<Duration>,
    /// Nodes for each move
    #[arg(long)]
    nodes: Option<u64>,
    /// Let the first side, if it is Master, stop early on obvious moves
    #[arg(long)]
    stop_early: bool,
    /// A file with a FEN, or moves from the start, on each line [default: level positions after a few random moves]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Decides the openings and their order
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Stop once it is 95% sure whether the first side is ELO0 or ELO1 stronger
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// End a game by the endgame tables once it is down to this many pieces
    #[arg(long, value_name = "PIECES", value_parser = clap::value_parser!(u32).range(2..=i64::from(MOST_PIECES)))]
    adjudicate: Option<u32>,
    /// Write the games to this file
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    #[command(flatten)]
    flag: VariantFlag,
}

impl Match {
    /// Prints the results of the finished pairs even when an engine fails.
    pub(super) fn run(&self) -> Result<(), Failure> {
        let variant = self.flag.variant;
        let is_missing = |&pieces: &u32| Endgames::wait(variant).is_none_or(|tables| tables.pieces() < pieces);
        if let Some(pieces) = self.adjudicate.filter(is_missing) {
            let advice = format!("run `shashki tables --variant {}` first", variant.key());
            return Err(Failure::Setup(format!("there are no tables of {pieces} pieces: {advice}")));
        }
        let mut rng = SmallRng::seed_from_u64(self.seed);
        let openings = Openings::new(variant, self.openings.as_deref(), rng.random())?;
        let mut players = [MatchPlayer::start(&self.first, variant)?, MatchPlayer::start(&self.second, variant)?];
        let mut results = MatchResults::default();
        let played = self.play_pairs(openings, &mut players, &mut results, &mut rng);
        let mut out = io::stdout();
        if results.games() > 0 {
            writeln!(out, "{} against {}\n{results}", players[0].name(), players[1].name())?;
            let [first, second] = players.each_ref().map(|player| player.mean_time().as_secs_f64() * 1e3);
            writeln!(out, "mean time of a move with a choice: {first:.1} ms and {second:.1} ms")?;
            if let Some(sprt) = self.sprt {
                writeln!(out, "{}", sprt.summary(&results))?;
            }
        }
        played
    }

    /// Plays opening after opening with both colours, until the match is over or decided.
    fn play_pairs(
        &self,
        mut openings: Openings,
        players: &mut [MatchPlayer; 2],
        results: &mut MatchResults,
        rng: &mut SmallRng,
    ) -> Result<(), Failure> {
        let create =
            |path: &PathBuf| File::create(path).map_err(|error| Failure::Setup(format!("{}: {error}", path.display())));
        let (mut pdn, bar) = (self.pdn.as_ref().map(create).transpose()?, progress_bar(self.games.into()));
        while results.games() < self.games && self.sprt.is_none_or(|sprt| sprt.decision(results).is_none()) {
            let (opening, mut pair) = (openings.next(), [0; 2]);
            for (white, points) in pair.iter_mut().enumerate() {
                let (game, winner) = self.play(opening, players, white, rng)?;
                *points = winner.map_or(1, |winner| if winner.index() == white { 2 } else { 0 });
                if let Some(file) = &mut pdn {
                    let names = [white, 1 - white].map(|side| players[side].name());
                    writeln!(file, "{}", record(game, names, results.games() as usize + white + 1, winner).to_pdn())?;
                }
                bar.inc(1);
            }
            results.add(pair);
            bar.set_message(results.to_string());
            if bar.is_hidden() && results.games().is_multiple_of(20) && results.games() < self.games {
                writeln!(io::stderr(), "{results}")?;
            }
        }
        Ok(())
    }

    /// One game, with `players[white]` as White, and its winner.
    fn play(
        &self,
        opening: Position,
        players: &mut [MatchPlayer; 2],
        white: usize,
        rng: &mut SmallRng,
    ) -> Result<(Game, Option<Color>), Failure> {
        let time = self.move_time.or(self.nodes.is_none().then_some(Duration::from_millis(100)));
        let (limits, mut game) = (Limits { depth: None, nodes: self.nodes, time }, Game::new(opening));
        players.iter_mut().try_for_each(MatchPlayer::new_game)?;
        loop {
            let (position, turn) = (game.position(), game.position().turn());
            let winner = match (game.outcome(), self.adjudication(&position)) {
                (Some(Outcome::Win(color)), _) => Some(color),
                (Some(Outcome::Draw(_)), _) | (None, Some(TableResult::Draw)) => None,
                (None, Some(TableResult::Win(_))) => Some(turn),
                (None, Some(TableResult::Loss(_))) => Some(turn.opponent()),
                (None, None) => {
                    let (player, budget) = (white ^ turn.index(), Budget::new(limits, Stop::default()));
                    let budget = if self.stop_early && player == 0 { budget.stopping_early() } else { budget };
                    let mv = players[player].choose(&game, budget, rng.random())?;
                    game.play(mv).expect("players give legal moves");
                    continue;
                }
            };
            return Ok((game, winner));
        }
    }

    /// The result by the endgame tables, if the match ends its games by them.
    fn adjudication(&self, position: &Position) -> Option<TableResult> {
        self.adjudicate.filter(|&pieces| position.pieces().count() <= pieces as usize)?;
        Endgames::wait(position.variant())?.result(position)
    }
}

fn record(game: Game, [white, black]: [&str; 2], round: usize, winner: Option<Color>) -> Record {
    let result = winner.map_or("1/2-1/2".to_owned(), |color| Outcome::Win(color).to_string());
    let round = round.to_string();
    let [white_tag, black_tag] = [Color::White, Color::Black].map(|side| Record::player_tag(game.variant(), side));
    let mut tags = vec![
        ("Event", "shashki match"),
        ("Round", &round),
        (white_tag, white),
        (black_tag, black),
        ("Result", &result),
    ];
    if game.outcome().is_none() {
        tags.push(("Termination", "adjudication"));
    }
    Record::new(tags.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(), game)
}
