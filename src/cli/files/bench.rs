//! Benchmarks of pictures and game files, on seeded random games.

use std::io::{self, Write};
use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::Failure;
use crate::rules::{Game, Position};

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Workshop {
    /// Time drawing and encoding every board of some random games
    #[cfg(feature = "app")]
    BenchRender {
        #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u64).range(1..))]
        games: u64,
    },
}

impl Workshop {
    pub(in crate::cli) fn run(self) -> Result<(), Failure> {
        match self {
            #[cfg(feature = "app")]
            Self::BenchRender { games } => render(games),
        }
    }
}

fn random_game(seed: u64) -> Game {
    let mut random = StdRng::seed_from_u64(seed);
    let mut game = Game::new(Position::start());
    while let Some(&mv) = game.position().legal_moves().choose(&mut random)
        && game.play(mv).is_ok()
    {}
    game
}

#[cfg(feature = "app")]
fn render(games: u64) -> Result<(), Failure> {
    let (mut times, mut sizes) = (Vec::new(), Vec::new());
    for seed in 0..games {
        let mut game = random_game(seed);
        while !game.moves().is_empty() {
            let mut scene = super::picture::Look::default().scene(&game);
            scene.names = Some(["Вера Иванова".into(), "Expert".into()]);
            let began = Instant::now();
            let png = scene.png();
            times.push(began.elapsed().as_secs_f64() * 1e3);
            sizes.push(png.len() as f64 / 1e3);
            game.undo();
        }
    }
    let mut out = io::stdout().lock();
    writeln!(out, "{} boards; the first took {:.2} ms", times.len(), times[0])?;
    for (what, mut values) in [("ms", times), ("kB", sizes)] {
        values.sort_by(f64::total_cmp);
        let [median, high, most] = [50, 99, 100].map(|percent| values[(values.len() - 1) * percent / 100]);
        writeln!(out, "{what}: median {median:.2}, 99th percentile {high:.2}, most {most:.2}")?;
    }
    Ok(())
}
