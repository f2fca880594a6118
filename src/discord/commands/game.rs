//! Commands that start, play and end the channel's game.

use serenity::all::{AutocompleteChoice, CreateAutocompleteResponse};

use super::choices::{LevelChoice, SideChoice, ThemeChoice, VariantChoice};
use super::{Context, Done, begin, exchange, respond};
use crate::service::GameOptions;
use crate::table::Command;
use crate::view;

/// Discord shows no more suggestions than this.
const MOST_SUGGESTIONS: usize = 25;

pub(super) async fn to_table(context: Context<'_>, command: Command) -> Done {
    respond(context, |place, input| context.data().service.games.command(place, input, command)).await
}

#[poise::command(slash_command)]
pub(super) async fn play(
    context: Context<'_>,
    level: Option<LevelChoice>,
    side: Option<SideChoice>,
    fen: Option<String>,
    theme: Option<ThemeChoice>,
    variant: Option<VariantChoice>,
) -> Done {
    let options = GameOptions {
        level: level.map(Into::into),
        side: side.map(Into::into),
        fen,
        theme: theme.map(Into::into),
        vote_window: None,
    };
    begin(context, |place, input| context.data().service.starts.play(place, input.asking(variant), options)).await
}

#[poise::command(slash_command)]
pub(super) async fn level(context: Context<'_>, level: LevelChoice) -> Done {
    to_table(context, Command::SetLevel(level.into())).await
}

#[poise::command(slash_command, rename = "move")]
pub(super) async fn make_move(
    context: Context<'_>,
    #[rename = "move"]
    #[autocomplete = "suggest"]
    text: String,
) -> Done {
    respond(context, |place, input| context.data().service.moves.make_move(place, input, &text)).await
}

async fn suggest(context: Context<'_>, partial: &str) -> CreateAutocompleteResponse {
    let exchange = exchange(context);
    let moves = context.data().service.moves.legal_moves(exchange.place, &exchange.input).await.unwrap_or_default();
    let found = view::suggestions(&moves, partial).into_iter().take(MOST_SUGGESTIONS);
    let choices = found.map(|route| AutocompleteChoice::from(route.to_string()));
    CreateAutocompleteResponse::new().set_choices(choices.collect())
}

#[poise::command(slash_command)]
pub(super) async fn board(context: Context<'_>, words: Option<bool>) -> Done {
    let boards = &context.data().service.boards;
    respond(context, |place, input| async move {
        if words == Some(true) { boards.describe(place, &input).await } else { boards.show(place, input).await }
    })
    .await
}

#[poise::command(slash_command)]
pub(super) async fn resign(context: Context<'_>) -> Done {
    to_table(context, Command::Resign).await
}

#[poise::command(slash_command)]
pub(super) async fn abort(context: Context<'_>) -> Done {
    to_table(context, Command::Abort).await
}
