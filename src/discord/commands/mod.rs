//! The slash commands. Their names and descriptions come from `commands.ftl`, not from doc comments.

mod archive;
mod choices;
mod coach;
mod files;
mod game;
mod homework;
mod lessons;
mod pages;
mod people;
mod registration;
mod server;
mod tournament;

pub(super) use registration::register;

use std::borrow::Cow;
use std::convert::Infallible;
use std::sync::Arc;

use poise::FrameworkError;
use serenity::all::User;

use super::Bot;
use super::answer::{Exchange, person};
use crate::model::{Input, Language, Person, Place};
use crate::service::{Answer, ServiceResult};
use crate::view::{Medium, Words, say};

type SlashCommand = poise::Command<Arc<Bot>, Infallible>;
type Context<'a> = poise::ApplicationContext<'a, Arc<Bot>, Infallible>;
/// A fault is answered with an apology where it happens, so no command fails.
type Done = Result<(), Infallible>;

pub(super) fn all() -> Vec<SlashCommand> {
    let mut commands = vec![
        game::play(),
        game::level(),
        game::make_move(),
        game::board(),
        game::resign(),
        game::abort(),
        people::challenge(),
        people::draw(),
        people::undo(),
        people::vote(),
        tournament::tournament(),
        coach::hint(),
        coach::analyze(),
        coach::review(),
        coach::study(),
        lessons::lesson(),
        coach::puzzle(),
        coach::daily(),
        coach::learn(),
        server::score(),
        server::stats(),
        server::leaderboard(),
        server::games(),
        server::settings(),
        server::forget(),
        pages::rules(),
        pages::help(),
        files::export(),
        files::import(),
        files::replay(),
        archive::archive(),
        archive::explore(),
        archive::collection(),
        homework::homework(),
    ];
    commands.iter_mut().for_each(describe);
    commands
}

type Text = Cow<'static, str>;

/// A message in English, and its translations as Discord takes them.
fn translated(id: &str) -> (Text, Cow<'static, [(Text, Text)]>) {
    let text = |language| Text::from(say!(Words::new(language, Medium::Chat), id));
    (text(Language::English), vec![("ru".into(), text(Language::Russian))].into())
}

fn describe(command: &mut SlashCommand) {
    let name = command.name.to_string();
    describe_as(command, &format!("command-{name}"), &name);
}

/// A subcommand's message is `command-COMMAND-SUBCOMMAND`. An option's is `option-COMMAND-OPTION` where the command needs
/// words of its own for it, and otherwise `option-OPTION`.
fn describe_as(command: &mut SlashCommand, id: &str, top: &str) {
    for subcommand in &mut command.subcommands {
        describe_as(subcommand, &format!("{id}-{}", subcommand.name), top);
    }
    let (about, translations) = translated(&format!("{id}.about"));
    (command.description, command.description_localizations) = (Some(about), translations);
    command.name_localizations = translated(id).1;
    for option in &mut command.parameters {
        let own = format!("option-{top}-{}", option.name);
        let id = if Words::new(Language::English, Medium::Chat).knows(&own) {
            own
        } else {
            format!("option-{}", option.name)
        };
        let (about, translations) = translated(&format!("{id}.about"));
        (option.description, option.description_localizations) = (Some(about), translations);
        option.name_localizations = translated(&id).1;
        // English and Russian are languages as well as variants.
        let family = if option.name == "variant" { "variant" } else { "choice" };
        for choice in option.choices.to_mut() {
            (choice.name, choice.localizations) = translated(&format!("{family}-{}", choice.name.to_lowercase()));
        }
    }
}

fn exchange(context: Context<'_>) -> Exchange<'_> {
    Exchange::of_command(context.data(), context.interaction)
}

/// A member whom an option names.
fn member(context: Context<'_>, user: &User) -> Person {
    person(user, context.interaction.data.resolved.members.get(&user.id).and_then(|member| member.nick.as_deref()))
}

/// Answers the command with what `work` comes to.
async fn respond<F>(context: Context<'_>, work: impl FnOnce(Place, Input) -> F + Send) -> Done
where
    F: Future<Output = ServiceResult> + Send,
{
    let exchange = exchange(context);
    exchange.answer(|input| work(exchange.place, input)).await;
    Ok(())
}

/// Like [`respond`], for a command that begins something in the channel: the bot must be able to post there.
async fn begin<F>(context: Context<'_>, work: impl FnOnce(Place, Input) -> F + Send) -> Done
where
    F: Future<Output = ServiceResult> + Send,
{
    respond(context, |place, input| async move {
        match exchange(context).obstacle(&input).await {
            Some(refusal) => Ok(refusal),
            None => work(place, input).await,
        }
    })
    .await
}

/// Replaces poise's handler, which would show players the raw error.
pub(super) async fn on_error(error: FrameworkError<'_, Arc<Bot>, Infallible>) {
    tracing::error!(%error, "a command failed");
    let (bot, interaction) = match (&error, error.ctx()) {
        // A client may go on offering a command for a while after its release has been rolled back.
        (FrameworkError::UnknownInteraction { framework, interaction, .. }, _) => (framework.user_data, *interaction),
        (_, Some(poise::Context::Application(context))) => (context.data(), context.interaction),
        _ => return,
    };
    if interaction.data.autocomplete().is_none() {
        let exchange = Exchange::of_command(bot, interaction);
        exchange.answer(|_| async { Ok(Answer::Private(say!(exchange.words(), "fault").into())) }).await;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_list_that_players_see_has_each_registered_command_once() {
        let mut registered: Vec<_> = super::all().into_iter().map(|command| command.name).collect();
        let mut listed: Vec<_> = crate::view::COMMAND_GROUPS.iter().flat_map(|(_, names)| *names).copied().collect();
        registered.sort();
        listed.sort_unstable();
        assert_eq!(registered, listed, "COMMAND_GROUPS is in view/commands.rs");
    }
}
