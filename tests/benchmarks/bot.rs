//! Benchmarks of the release binary against the loopback fake: `cargo bench --bench bot -- --help`. They need Linux,
//! and an otherwise idle machine.

mod archive;
#[path = "../discord/event.rs"]
mod event;
#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../discord/fake/mod.rs"]
mod fake;
mod load;
mod master;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../discord/process.rs"]
mod process;
mod shares;
mod standings;
mod tournament;

use std::time::Duration;

use clap::Parser;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    benchmark: Option<Benchmark>,
    /// Cargo passes this.
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(clap::Subcommand)]
enum Benchmark {
    /// `archive add` of 100,000 games beside live games
    ArchiveAdd(archive::Storage),
    /// /explore and /archive with a million games, which the first run adds
    ArchiveSearch(archive::searching::Plan),
    /// Expert turns in many live games under Discord's global limit, then a restart
    Load(load::Plan),
    /// Master's moves a second, and the memory, with every variant in play
    Master(master::Plan),
    /// The waits of a quiet server while another plays many Master games and reviews long ones
    Shares(shares::Plan),
    /// Pairing a Swiss and beginning its games under Discord's global limit
    Tournament {
        #[arg(long, default_value_t = 256)]
        players: u64,
        #[arg(long, default_value_t = 9)]
        rounds: u32,
    },
    /// /stats and /leaderboard with many games stored
    Standings {
        #[arg(long, default_value_t = 1_000_000)]
        games: i64,
    },
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    match Arguments::parse().benchmark {
        Some(Benchmark::ArchiveAdd(storage)) => archive::adding::run(storage).await,
        Some(Benchmark::ArchiveSearch(plan)) => archive::searching::run(plan).await,
        Some(Benchmark::Load(plan)) => load::run(plan).await,
        Some(Benchmark::Master(plan)) => master::run(plan).await,
        Some(Benchmark::Shares(plan)) => shares::run(plan).await,
        Some(Benchmark::Standings { games }) => standings::run(games).await,
        Some(Benchmark::Tournament { players, rounds }) => tournament::run(players, rounds).await,
        None => {
            eprintln!("name a benchmark: archive-add, archive-search, load, master, shares, standings or tournament")
        }
    }
}

/// The median, the 99th percentile and the longest.
fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    format!("median {:.1} ms, 99% within {:.1} ms, longest {:.1} ms", at(50), at(99), at(100))
}
