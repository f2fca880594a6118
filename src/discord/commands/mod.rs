//! The slash commands. Their names and descriptions come from `commands.ftl`, not from doc comments.

mod choices;
mod game;
mod pages;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use poise::FrameworkError;
use serenity::all::{ApplicationId, LightMethod, Route};

use super::Bot;
use super::answer::Exchange;
use super::rest::Call;
use crate::service::Answer;
use crate::store::StoreError;
use crate::table::{Input, Language, Place};
use crate::view::{Medium, Words, say};

type Command = poise::Command<Arc<Bot>, Infallible>;
type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, Infallible>;
/// A fault is answered with an apology where it happens, so no command fails.
type Done = Result<(), Infallible>;

pub(super) fn all() -> Vec<Command> {
    let mut commands = vec![
        game::play(),
        game::level(),
        game::make_move(),
        game::board(),
        game::resign(),
        game::abort(),
        pages::score(),
        pages::rules(),
        pages::help(),
        pages::export(),
    ];
    commands.iter_mut().for_each(describe);
    commands
}

fn describe(command: &mut Command) {
    let english = Words::new(Language::English, Medium::Chat);
    command.description = Some(say!(english, &format!("command-{}.about", command.name)).into());
    for option in &mut command.parameters {
        option.description = Some(say!(english, &format!("option-{}.about", option.name)).into());
        for choice in option.choices.to_mut() {
            choice.name = say!(english, &format!("choice-{}", choice.name.to_lowercase())).into();
        }
    }
}

/// Tells Discord the commands, trying until it listens.
pub(super) async fn register(bot: Arc<Bot>, application_id: ApplicationId) {
    let commands = serde_json::json!(poise::builtins::create_application_commands(&all()));
    for failures in 0.. {
        let call = Call::new(LightMethod::Put, Route::Commands { application_id }).body(commands.clone(), Vec::new());
        let Err(error) = bot.rest.send(call).await else { return };
        tracing::warn!(%error, "the slash commands are not registered yet; trying again");
        tokio::time::sleep(Duration::from_secs(2 << failures.min(8))).await;
    }
}

fn exchange(context: Context<'_>) -> Exchange<'_> {
    Exchange::of_command(context.data(), context.interaction)
}

/// Answers the command with what `work` comes to.
async fn respond<F>(context: Context<'_>, work: impl FnOnce(Place, Input) -> F) -> Done
where
    F: Future<Output = Result<Answer, StoreError>>,
{
    let exchange = exchange(context);
    exchange.answer(work(exchange.place, exchange.input.clone())).await;
    Ok(())
}

/// Like [`respond`], for a command that begins something in the channel: the bot must be able to post there.
async fn begin<F>(context: Context<'_>, work: impl FnOnce(Place, Input) -> F) -> Done
where
    F: Future<Output = Result<Answer, StoreError>>,
{
    match exchange(context).missing_permissions() {
        Some(refusal) => respond(context, |_, _| async { Ok(refusal) }).await,
        None => respond(context, work).await,
    }
}

pub(super) fn is_new(context: poise::Context<'_, Arc<Bot>, Infallible>) -> bool {
    matches!(context, poise::Context::Application(context) if context.data().seen.is_new(context.interaction.id))
}

/// Replaces poise's handler, which would show players the raw error.
pub(super) async fn on_error(error: FrameworkError<'_, Arc<Bot>, Infallible>) {
    if matches!(error, FrameworkError::CommandCheckFailed { .. }) {
        return; // A repeated event.
    }
    tracing::error!(%error, "a command failed");
    if let Some(poise::Context::Application(context)) = error.ctx() {
        let exchange = exchange(context);
        exchange.answer(async { Ok(Answer::Private(say!(exchange.words(), "fault").into())) }).await;
    }
}
