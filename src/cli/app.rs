//! The subcommands that run the service or look after it.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use crate::config::{Config, ConfigError};
use crate::discord::{self, BotError, Preflight, Rest};
use crate::engine::Level;
use crate::model::{Language, Theme};
use crate::rules::{Color, Variant};
use crate::service::GameOptions;
use crate::store::{Store, StoreError};
use crate::terminal::{self, Course, TerminalError};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Run the Discord bot
    Bot,
    /// Play a game in the terminal; needs no token and stores nothing
    Play {
        /// The bot's level
        #[arg(long, default_value = "easy")]
        level: Level,
        /// The side that you play. Blue moves first; so does white, except in English and Pool
        #[arg(long, value_enum, ignore_case = true, default_value = "blue")]
        side: Side,
        /// A position to start from
        #[arg(long)]
        fen: Option<String>,
        /// The colours of the pieces
        #[arg(long, value_parser = ["blue", "classic"], default_value = "blue")]
        theme: String,
        /// The kind of draughts: russian, english (checkers), international, brazilian, pool or giveaway
        #[arg(long, default_value = "russian")]
        variant: Variant,
        #[command(flatten)]
        locale: Locale,
    },
    /// Solve puzzles in the terminal
    Puzzle {
        /// Their difficulty, from about 700 to 2300; by default it follows your results
        #[arg(long)]
        rating: Option<u16>,
        /// The kind of draughts
        #[arg(long, default_value = "russian")]
        variant: Variant,
        #[command(flatten)]
        locale: Locale,
    },
    /// Learn the rules by playing short lessons in the terminal
    Learn {
        /// The kind of draughts
        #[arg(long, default_value = "russian")]
        variant: Variant,
        #[command(flatten)]
        locale: Locale,
    },
    /// Add games to a server's archive, and look into it
    #[command(subcommand)]
    Archive(super::archive::Command),
    /// Check the token, the intents, the gateway and the database, and print the invite link
    Doctor,
    /// Write a consistent copy of the database to a new SQLite file; the bot may go on running
    Backup { file: PathBuf },
    /// Copy a whole database into an empty one, such as from SQLite to PostgreSQL; stop the bot first
    Transfer {
        /// Such as sqlite://shashki.db
        from: String,
        /// Such as postgres://user@host/shashki; DATABASE_URL if left out
        to: Option<String>,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Side {
    Blue,
    Red,
    White,
    Black,
}

impl Side {
    fn color(self, variant: Variant) -> Color {
        let moves_first = match self {
            Self::Blue => true,
            Self::Red => false,
            Self::White => !variant.black_opens(),
            Self::Black => variant.black_opens(),
        };
        if moves_first { Color::White } else { Color::Black }
    }
}

#[derive(clap::Args)]
pub(super) struct Locale {
    /// The language; by default the system's
    #[arg(long, value_parser = ["en", "ru"])]
    language: Option<String>,
}

impl Locale {
    fn language(self) -> Language {
        let system = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
        Language::of_locale(
            &self.language.into_iter().chain(system).find(|locale| !locale.is_empty()).unwrap_or_default(),
        )
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::Setup(format!("database: {error}"))
    }
}

impl From<ConfigError> for Failure {
    fn from(error: ConfigError) -> Self {
        Self::Setup(error.to_string())
    }
}

impl From<BotError> for Failure {
    fn from(error: BotError) -> Self {
        Self::Setup(error.to_string())
    }
}

impl From<TerminalError> for Failure {
    fn from(error: TerminalError) -> Self {
        match error {
            TerminalError::Refused(reason) => Self::Refused(reason),
            TerminalError::Store(error) => error.into(),
            TerminalError::Io(error) => error.into(),
        }
    }
}

impl Command {
    /// `dotenv` is how reading `.env` went.
    pub(super) fn run(self, dotenv: Result<(), ConfigError>) -> Result<(), Failure> {
        let config = || dotenv.and_then(|()| Config::from_env());
        // With two threads or more, a task that is slow to yield does not hold up the gateway's heartbeats.
        let threads = std::thread::available_parallelism().map_or(2, usize::from).clamp(2, 8);
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(threads)
            .max_blocking_threads(8)
            .enable_all()
            .build()?;
        let done = runtime.block_on(async {
            match self {
                Self::Bot => Ok(discord::run(&config()?).await?),
                Self::Play { level, side, fen, theme, variant, locale } => {
                    let theme = if theme == "classic" { Theme::Classic } else { Theme::Blue };
                    let options = GameOptions {
                        level: Some(level.into()),
                        side: Some(side.color(variant)),
                        fen,
                        theme: Some(theme),
                        vote_window: None,
                    };
                    Ok(terminal::play(options, variant, locale.language()).await?)
                }
                Self::Puzzle { rating, variant, locale } => {
                    Ok(terminal::study(Course::Puzzles(rating.map(i64::from)), variant, locale.language()).await?)
                }
                Self::Learn { variant, locale } => {
                    Ok(terminal::study(Course::Lessons, variant, locale.language()).await?)
                }
                Self::Backup { file } => {
                    let rows = Store::connect(&config()?.database_url).await?.back_up(&file).await?;
                    Ok(writeln!(io::stdout(), "wrote {rows} rows to {}", file.display())?)
                }
                Self::Transfer { from, to } => transfer(&from, &to.unwrap_or(config()?.database_url)).await,
                Self::Archive(command) => command.run(&config()?.database_url).await,
                Self::Doctor => doctor(&config()?).await,
            }
        });
        // A read of the terminal or a picture being drawn is not waited for.
        runtime.shutdown_background();
        done
    }
}

/// The source is locked first, so that no bot can add to it what the copy would lack.
async fn transfer(from: &str, to: &str) -> Result<(), Failure> {
    let about = |which| move |error| Failure::Setup(format!("the {which} database: {error}"));
    Store::connect(from).await.map_err(about("source"))?.close().await;
    let (source, _lock) = Store::open(from).await.map_err(about("source"))?;
    let (target, _lock) = Store::open(to).await.map_err(about("target"))?;
    let rows = source.copy_to(&target).await?;
    target.close().await;
    Ok(writeln!(io::stdout(), "copied {rows} rows")?)
}

/// Makes every check, even after one has failed.
async fn doctor(config: &Config) -> Result<(), Failure> {
    let mut out = io::stdout();
    let mut problems = Vec::new();
    match async { Store::create(&config.database_url).await?.check().await }.await {
        Ok(()) => writeln!(out, "database  ok")?,
        Err(error) => problems.push(BotError::from(error)),
    }
    match async { discord::preflight(&Rest::new(config)?).await }.await {
        Ok(found) => {
            writeln!(out, "token     ok, signed in as {}", found.name)?;
            writeln!(out, "intents   {}", if found.reads_messages { "ok" } else { Preflight::NO_INTENT })?;
            writeln!(out, "invite    {}", found.invite_link())?;
            match discord::try_gateway(&found).await {
                Ok(()) => writeln!(out, "gateway   ok")?,
                Err(problem) => problems.push(problem),
            }
        }
        Err(problem) => problems.push(problem),
    }
    let problems: Vec<_> = problems.iter().map(BotError::to_string).collect();
    if problems.is_empty() { Ok(()) } else { Err(Failure::Setup(problems.join("\nshashki: "))) }
}
