//! The terminal front end: a game through the same service as Discord's, in a database that lives in memory.

mod screen;

use std::io::{self, Write};
use std::sync::Arc;

use tokio::sync::mpsc;

use crate::cli::Failure;
use crate::service::{Answer, Outlet, Sending, Service, Wish, system_time};
use crate::store::{Store, StoreError};
use crate::table::{ChannelId, Command, Input, Language, Person, Place, Snowflake, UserId};
use crate::view::{self, Medium, Reply, say};

/// Hands the service's messages to the loop that prints.
struct Printer(mpsc::Sender<Reply>);

impl Outlet for Printer {
    fn post(&self, _: ChannelId, reply: Reply, _: String) -> Sending<'_, Snowflake> {
        Box::pin(async move {
            let _ = self.0.send(reply).await;
            Ok(Snowflake::default())
        })
    }
}

struct Terminal {
    service: Arc<Service>,
    posted: mpsc::Receiver<Reply>,
    language: Language,
    inputs: i64,
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::Setup(format!("database: {error}"))
    }
}

/// Plays one game, to its end or to the end of the input.
pub(crate) async fn play(wish: Wish) -> Result<(), Failure> {
    let mut terminal = Terminal::new().await?;
    let (service, place) = (terminal.service.clone(), Place::default());
    match service.play(place, terminal.input(), wish).await? {
        Answer::Private(refusal) => return Err(Failure::Refused(refusal.text)),
        answer => terminal.show(answer).await?,
    }
    while service.is_playing(place).await?
        && let Some(line) = read_line().await?
    {
        let (input, words) = (terminal.input(), service.words(terminal.language));
        let lower = line.trim().trim_start_matches('/').to_lowercase();
        let answer = match lower.split_whitespace().collect::<Vec<_>>()[..] {
            [] => continue,
            ["quit" | "exit" | "q"] => break,
            ["help" | "?"] => Answer::Private(view::help(words)),
            ["rules"] => Answer::Private(view::rules(words)),
            ["moves"] => Answer::Private(service.legal_moves(place, &input).await?.join(" ").into()),
            ["export"] => service.export(place, &input).await?,
            ["board"] => service.ask(place, input, Command::Show).await,
            ["resign"] => service.ask(place, input, Command::Resign).await,
            ["level", ref name @ ..] => match name.concat().parse() {
                Ok(level) => service.ask(place, input, Command::SetLevel(level)).await,
                Err(error) => Answer::Private(format!("{error}").into()),
            },
            _ => service.make_move(place, input, &line).await?,
        };
        terminal.show(answer).await?;
    }
    Ok(())
}

impl Terminal {
    async fn new() -> Result<Self, Failure> {
        let (printer, posted) = mpsc::channel(16);
        let service =
            Service::new(Store::in_memory().await?, Arc::new(Printer(printer)), Medium::Terminal, system_time);
        Ok(Self { service, posted, language: Language::English, inputs: 0 })
    }

    fn input(&mut self) -> Input {
        self.inputs += 1;
        Input {
            who: Person { id: UserId(1), name: say!(self.service.words(self.language), "terminal-player") },
            id: Snowflake(self.inputs),
            at: self.service.now(),
            language: self.language,
            moderates: false,
        }
    }

    /// Prints the answer, and whatever follows it until the player is to move again.
    async fn show(&mut self, answer: Answer) -> io::Result<()> {
        match answer {
            Answer::Private(reply) | Answer::Public(reply) => screen::print(&reply)?,
            Answer::Board(reply, receipt) => {
                screen::print(&reply)?;
                receipt.sign(Snowflake::default());
            }
            Answer::Silence => {}
        }
        self.service.settled(Place::default()).await;
        while let Ok(reply) = self.posted.try_recv() {
            screen::print(&reply)?;
        }
        Ok(())
    }
}

/// None at the end of the input. Bytes that are not UTF-8 make an unreadable move, not an error.
async fn read_line() -> io::Result<Option<String>> {
    let read = || {
        write!(io::stdout(), "> ")?;
        io::stdout().flush()?;
        let mut line = Vec::new();
        let length = io::BufRead::read_until(&mut io::stdin().lock(), b'\n', &mut line)?;
        Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
    };
    tokio::task::spawn_blocking(read).await?
}
