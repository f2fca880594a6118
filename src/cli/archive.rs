//! `shashki archive`: an operator's way into a server's archive. The bot may be running meanwhile.

use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use super::files::GameFile;
use crate::archive::{Added, Batch, Collection, Destination, Full, MOST_COLLECTIONS, NameKind, Walk};
use crate::model::ServerId;
use crate::rules::{Color, Position, Variant};
use crate::store::Store;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Add a PDN file's games to a server's archive; games that it has already are passed over
    Add {
        #[command(flatten)]
        file: GameFile,
        #[command(flatten)]
        server: ServerFlag,
        /// The collection that they join; by default the file's name
        #[arg(long)]
        name: Option<String>,
    },
    /// Print each move played from a position, with its games, the first player's wins, the draws and the losses
    Explore {
        /// A FEN, or the word start
        fen: String,
        #[command(flatten)]
        server: ServerFlag,
        /// The variant of the position
        #[arg(long, default_value = "russian")]
        variant: Variant,
        /// Count only the games of the player with this name
        #[arg(long)]
        player: Option<String>,
        /// Count only the games in which that player had this side
        #[arg(long, value_enum, requires = "player")]
        side: Option<PlayerSide>,
    },
    /// Print each collection's name and the number of its games
    List {
        #[command(flatten)]
        server: ServerFlag,
    },
    /// Remove a collection, and those of its games that nothing else holds
    Remove {
        /// Its name, as `list` prints it
        name: String,
        #[command(flatten)]
        server: ServerFlag,
    },
    /// List every game in the index again, after the log has reported that a part of it cannot be read
    Repair {
        #[command(flatten)]
        server: ServerFlag,
    },
    /// Print or set how many games an archive may hold
    Limit {
        #[arg(value_parser = clap::value_parser!(i64).range(0..))]
        games: Option<i64>,
        /// The id of one Discord server; by default every server that has no limit of its own
        #[arg(long, value_name = "ID", value_parser = clap::value_parser!(i64).range(1..))]
        server: Option<i64>,
    },
}

#[derive(clap::Args)]
pub(super) struct ServerFlag {
    /// The id of the Discord server
    #[arg(long, value_name = "ID", value_parser = clap::value_parser!(i64).range(1..))]
    server: i64,
}

impl ServerFlag {
    fn id(&self) -> ServerId {
        ServerId(self.server)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum PlayerSide {
    First,
    Second,
}

impl Command {
    pub(super) async fn run(self, database_url: &str) -> Result<(), Failure> {
        let store = Store::open_beside_bot(database_url).await?;
        let done = self.run_on(&store).await;
        store.close().await;
        done
    }

    async fn run_on(self, store: &Store) -> Result<(), Failure> {
        match self {
            Self::Add { file, server, name } => {
                let name = name.filter(|name| !name.trim().is_empty());
                let name = name.unwrap_or_else(|| file.path().file_stem().unwrap_or_default().to_string_lossy().into());
                let all = store.collections(server.id()).await?;
                let collection = Collection::named(&all, &name).map_or(name, |collection| collection.name.clone());
                add(store, &file, &Destination { server: server.id(), collection, organiser: None }).await
            }
            Self::Explore { fen, server, variant, player, side } => {
                let position =
                    Position::read_fen(variant, &fen).map_err(|error| Failure::Refused(error.explain(variant)))?;
                let mut walk = Walk::new(position);
                walk.side =
                    side.map(|side| if matches!(side, PlayerSide::First) { Color::White } else { Color::Black });
                if let Some(name) = player {
                    let found = store.names_equal_to(server.id(), NameKind::Player, &name).await?;
                    let unknown = || Failure::Refused(format!("the archive has no player named \"{name}\""));
                    walk.player = Some(found.first().ok_or_else(unknown)?.key);
                }
                for (mv, results) in store.explore(server.id(), &walk).await?.moves {
                    let figures = [results.games, results.wins, results.draws, results.losses].map(|n| n.to_string());
                    writeln!(io::stdout(), "{}\t{}", position.route(mv), figures.join("\t"))?;
                }
                Ok(())
            }
            Self::List { server } => {
                for collection in store.collections(server.id()).await? {
                    writeln!(io::stdout(), "{}\t{}", collection.name, collection.games)?;
                }
                Ok(())
            }
            Self::Remove { name, server } => {
                let all = store.collections(server.id()).await?;
                let unknown = || Failure::Refused(format!("the archive has no collection named \"{name}\""));
                let collection = Collection::named(&all, &name).ok_or_else(unknown)?;
                let bar = ProgressBar::new(collection.games);
                let erased = store.remove_collection(server.id(), collection.id, |left| bar.set_position(left)).await?;
                bar.finish_and_clear();
                Ok(writeln!(io::stdout(), "games removed: {erased}")?)
            }
            Self::Repair { server } => {
                let bar = ProgressBar::new(store.archive_size(server.id()).await? as u64);
                let listed = store.repair_archive(server.id(), |games| bar.inc(games as u64)).await?;
                bar.finish_and_clear();
                Ok(writeln!(io::stdout(), "games indexed: {listed}")?)
            }
            Self::Limit { games, server } => {
                let server = server.map(ServerId);
                if let Some(games) = games {
                    store.set_archive_limit(server, games).await?;
                }
                Ok(writeln!(io::stdout(), "{}", store.archive_limit(server).await?)?)
            }
        }
    }
}

/// Reading a batch takes longer than storing it, which leaves the database to a running bot for most of the time.
async fn add(store: &Store, file: &GameFile, to: &Destination) -> Result<(), Failure> {
    let bar = progress_bar(file.path());
    let mut games = file.games_with_progress(&bar)?;
    let (mut added, mut unreadable, mut assumed) = (Added::default(), 0, 0);
    while added.full.is_none()
        && let Some(batch) = Batch::read(&mut games)
    {
        bar.suspend(|| batch.unreadable.iter().try_for_each(|error| writeln!(io::stderr(), "{error}")))?;
        (unreadable, assumed) = (unreadable + batch.unreadable.len(), assumed + batch.assumed);
        added += store.add_to_archive(to, batch.entries).await?;
        bar.set_message(format!("{} games", added.new + added.known));
    }
    bar.finish_and_clear();
    let total = added.new + added.known + unreadable;
    if total == 0 && added.full.is_none() {
        return Err(Failure::Refused(format!("{} holds no game", file.path().display())));
    }
    if assumed > 0 {
        writeln!(io::stderr(), "games that name no variant and were told by their notation: {assumed}")?;
    }
    if added.annotated > 0 {
        writeln!(io::stderr(), "games already there that took this file's notes: {}", added.annotated)?;
    }
    if added.notes_ignored > 0 {
        writeln!(io::stderr(), "games already there that kept another collection's notes: {}", added.notes_ignored)?;
    }
    writeln!(io::stdout(), "games added: {}, already there: {}", added.new, added.known)?;
    let refusal = match added.full {
        Some(Full::OfGames { limit }) => format!(
            "the archive has reached its limit of {limit} games, so the rest of the file was not added. \
             Raise it with `shashki archive limit GAMES --server {}`, and add the file again",
            to.server
        ),
        Some(Full::OfCollections) => format!(
            "the archive has its limit of {MOST_COLLECTIONS} collections. Remove one, or add to one with --name"
        ),
        None if unreadable > 0 => format!("games not read: {unreadable} of {total}"),
        None => return Ok(()),
    };
    Err(Failure::Refused(refusal))
}

/// It follows the bytes read, and is drawn only on a terminal.
fn progress_bar(file: &Path) -> ProgressBar {
    let (bar, template) = match file.metadata().ok().filter(|about| about.is_file()) {
        Some(about) => (ProgressBar::new(about.len()), "{bar:30} {percent}% {msg}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {msg}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("a valid template"))
}
