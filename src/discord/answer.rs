//! One command or tap, from its arrival to its answer. It is always answered in time, whatever the service takes.

use std::pin::Pin;
use std::time::Duration;

use serenity::all::{CommandInteraction, ComponentInteraction, InteractionType, Member, ModalInteraction, User};
use tokio::sync::{Mutex, watch};
use tokio::time::{sleep, sleep_until, timeout_at};
use tokio_util::sync::CancellationToken;

use super::responder::{Audience, PATIENCE, Responder, Unsent};
use super::venue::Venue;
use super::{Bot, events};
use crate::model::{Input, Language, Person, Place, RoleId, Snowflake, UserId};
use crate::service::{Answer, Receipt, ServiceResult};
use crate::view::{Control, Reply, Words, say};

/// A repeated input may have been played by another process that serves this shard. It gets this long to answer first.
const COURTESY: Duration = Duration::from_secs(1);
/// The time between two reports of a long job's progress.
const REPORT_PACE: Duration = Duration::from_secs(2);

pub(super) struct Exchange<'a> {
    bot: &'a Bot,
    responder: Mutex<Responder<'a>>,
    /// The message whose control was pressed, if the next board may take its place.
    tapped: Option<Snowflake>,
    /// How a long job is getting on, in words.
    progress: watch::Sender<String>,
    pub venue: Venue,
    pub place: Place,
    pub input: Input,
}

pub(super) fn person(user: &User, nick: Option<&str>) -> Person {
    Person { id: UserId(user.id.into()), name: nick.unwrap_or(user.display_name()).to_owned() }
}

/// Commands and controls carry the same fields in unrelated types.
macro_rules! exchange {
    ($bot:expr, $interaction:expr, $kind:expr) => {{
        let (bot, interaction) = ($bot, $interaction);
        let member: Option<&Member> = interaction.member.as_ref().map(std::borrow::Borrow::borrow);
        let venue = Venue::new(&bot.rest.directory, interaction.channel.as_ref(), interaction.app_permissions);
        let responder =
            Responder::new(&bot.rest, interaction.application_id, interaction.id, &interaction.token, $kind);
        Exchange {
            bot,
            responder: Mutex::new(responder),
            tapped: None,
            progress: watch::Sender::default(),
            place: Place { parent: venue.parent, ..events::place(interaction.channel_id, interaction.guild_id) },
            input: Input {
                in_private_thread: venue.is_private_thread(),
                moderates: member.and_then(|m| m.permissions).is_some_and(|p| p.manage_messages() || p.administrator()),
                roles: member.iter().flat_map(|member| &member.roles).map(|&role| RoleId(role.into())).collect(),
                ..Input::new(
                    person(&interaction.user, member.and_then(|member| member.nick.as_deref())),
                    Snowflake(interaction.id.into()),
                    bot.made_at(
                        events::place(interaction.channel_id, interaction.guild_id),
                        Snowflake(interaction.id.into()),
                    ),
                    Language::of_locale(&interaction.locale),
                )
            },
            venue,
        }
    }};
}

impl<'a> Exchange<'a> {
    pub fn of_command(bot: &'a Bot, interaction: &'a CommandInteraction) -> Self {
        exchange!(bot, interaction, InteractionType::Command)
    }

    pub fn of_control(bot: &'a Bot, interaction: &'a ComponentInteraction, control: Option<&Control>) -> Self {
        let tapped = control.is_some_and(Control::may_be_replaced).then(|| Snowflake(interaction.message.id.into()));
        Self { tapped, ..exchange!(bot, interaction, InteractionType::Component) }
    }

    pub fn of_form(bot: &'a Bot, interaction: &'a ModalInteraction) -> Self {
        exchange!(bot, interaction, InteractionType::Modal)
    }

    /// Shown privately once the answer has been deferred.
    pub fn report(&self, progress: String) {
        self.progress.send_replace(progress);
    }

    pub fn words(&self) -> Words {
        self.bot.service.runtime.voice.words_for(&self.input)
    }

    /// A refusal that says why a game could not be played here, if it could not.
    pub async fn obstacle(&self, input: &Input) -> Option<Answer> {
        let words = self.bot.service.runtime.voice.words_for(input);
        Some(Answer::Private(self.venue.obstacle(&self.bot.rest, self.place, words).await?.into()))
    }

    /// Answers with what `work` comes to. If that takes too long, it defers, and anything public goes to the channel.
    pub async fn answer<F: Future<Output = ServiceResult> + Send>(&self, work: impl FnOnce(Input) -> F + Send) {
        let work = async {
            let mut input = self.input.clone();
            let answered = match self.bot.service.settings.complete(self.place, &mut input).await {
                Ok(()) => {
                    self.venue.adapt(&mut input.settings);
                    work(input.clone()).await
                }
                Err(error) => Err(error.into()),
            };
            self.bot.service.runtime.voice.resolve(&input, answered)
        };
        self.deliver(Box::pin(work)).await;
    }

    /// Not generic, so that it is compiled once and not for every command.
    async fn deliver(&self, mut work: Pin<Box<dyn Future<Output = Answer> + Send + '_>>) {
        let responder = &mut *self.responder.lock().await;
        let answer = match timeout_at(responder.arrived + PATIENCE, &mut work).await {
            Ok(answer) => answer,
            Err(_) => {
                let finished = CancellationToken::new();
                let work = async {
                    let _done = finished.clone().drop_guard();
                    work.await
                };
                // The reports run to their end beside the work, so that none can land after the answer.
                tokio::join!(self.defer_and_report(responder, &finished), work).1
            }
        };
        let landing = self.send(responder, answer).await;
        if matches!(landing, Landing::Elsewhere) {
            responder.withdraw_note().await;
        }
        // Said privately if the answer itself does not take the place of "thinking" or of a report.
        let last_word = match landing {
            Landing::AsAnswer => return,
            Landing::Elsewhere if !responder.shows_placeholder() => return,
            Landing::Nowhere if !responder.is_deferred() => return,
            Landing::Elsewhere => "done",
            Landing::Nowhere => "fault",
        };
        let _ = responder.send(Audience::Private, say!(self.words(), last_word).into()).await;
    }

    async fn defer_and_report(&self, responder: &mut Responder<'_>, finished: &CancellationToken) {
        if responder.defer(Audience::Private).await.is_err() {
            return;
        }
        let mut progress = self.progress.subscribe();
        progress.mark_changed();
        while finished.run_until_cancelled(progress.changed()).await.is_some() {
            let text = progress.borrow_and_update().clone();
            if !text.is_empty() {
                let _ = responder.send(Audience::Private, text.into()).await;
            }
            finished.run_until_cancelled(sleep(REPORT_PACE)).await;
        }
    }

    async fn send(&self, responder: &mut Responder<'_>, answer: Answer) -> Landing {
        let landing = |sent: Result<Snowflake, Unsent>, success| if sent.is_ok() { success } else { Landing::Nowhere };
        match answer {
            Answer::Private(reply) => landing(responder.send(Audience::Private, reply).await, Landing::AsAnswer),
            Answer::Update(reply) => landing(responder.send(Audience::InPlace, reply).await, Landing::Elsewhere),
            Answer::Public(reply) => self.send_public(responder, reply).await,
            Answer::Owed(reply, receipt) => {
                // A board that others have written below would change unseen, so it is posted anew.
                let is_seen = |tapped| reply.files.is_empty() || self.bot.latest(self.place.channel) == Some(tapped);
                let sent = match self.tapped.filter(|&tapped| reply.in_place && is_seen(tapped)) {
                    Some(tapped) => responder.send(Audience::InPlace, reply).await.map(|_| tapped),
                    None if responder.is_deferred() => return Landing::Elsewhere,
                    None => responder.send(Audience::Public, reply).await,
                };
                settle(receipt, sent);
                if sent.is_ok() { Landing::AsAnswer } else { Landing::Elsewhere }
            }
            Answer::OwedUpdate(reply, receipt) => {
                settle(receipt, responder.send(Audience::InPlace, reply).await);
                Landing::Elsewhere
            }
            Answer::Silence => {
                sleep_until(responder.arrived + COURTESY).await;
                landing(
                    responder.send(Audience::Private, say!(self.words(), "overtaken").into()).await,
                    Landing::AsAnswer,
                )
            }
        }
    }

    async fn send_public(&self, responder: &mut Responder<'_>, reply: Reply) -> Landing {
        // A deferral for slow work is private, and what follows it cannot be made public.
        if !responder.is_deferred() && responder.send(Audience::Public, reply.clone()).await != Err(Unsent::Failed) {
            return Landing::AsAnswer;
        }
        self.bot.service.runtime.channels.answer_late(self.place, &self.input, reply).await;
        Landing::Elsewhere
    }
}

/// The service posts a message whose receipt is not signed.
fn settle(receipt: Receipt, sent: Result<Snowflake, Unsent>) {
    match sent {
        Ok(message) => receipt.sign(message),
        Err(_) => receipt.doubt(),
    }
}

/// Where an answer ended up.
enum Landing {
    /// In the interaction's own answer.
    AsAnswer,
    /// In the channel, or in place of the message whose control was pressed.
    Elsewhere,
    Nowhere,
}
