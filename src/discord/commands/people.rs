//! Commands for games with other people.

use std::time::Duration;

use serenity::all::{AutocompleteChoice, CreateAutocompleteResponse, User};

use super::choices::{LevelChoice, SideChoice, ThemeChoice, VariantChoice};
use super::game::to_table;
use super::{Context, Done, begin, exchange, member};
use crate::service::{ChallengeOptions, GameOptions};
use crate::table::{Command, Proposal, TimeControl};
use crate::view;

#[poise::command(slash_command)]
#[expect(clippy::too_many_arguments, reason = "poise takes each option as an argument")]
pub(super) async fn challenge(
    context: Context<'_>,
    opponent: Option<User>,
    #[autocomplete = "suggest_clock"] clock: Option<String>,
    side: Option<SideChoice>,
    rated: Option<bool>,
    fen: Option<String>,
    opening: Option<bool>,
    tournament: Option<bool>,
    theme: Option<ThemeChoice>,
    variant: Option<VariantChoice>,
    #[min = 1]
    #[max = 10]
    games: Option<u32>,
    ballots: Option<bool>,
) -> Done {
    let service = &context.data().service;
    let options =
        GameOptions { side: side.map(Into::into), fen, theme: theme.map(Into::into), ..GameOptions::default() };
    begin(context, |place, input| async move {
        if opponent.as_ref().is_some_and(|user| user.bot) {
            return Ok(service.runtime.voice.tell(&input, "challenge-bot"));
        }
        let opponent = opponent.map(|user| member(context, &user));
        let (random_opening, tournament) = (opening == Some(true), tournament == Some(true));
        let (games, ballots) = (games.map(|games| games as usize), ballots == Some(true));
        service
            .starts
            .challenge(
                place,
                input.asking(variant),
                options,
                ChallengeOptions { opponent, clock, rated, random_opening, tournament, games, ballots },
            )
            .await
    })
    .await
}

/// What has been typed, if it is a time control, and then the usual ones.
pub(super) fn likely_clocks(partial: &str) -> impl Iterator<Item = TimeControl> {
    let typed = TimeControl::read(partial);
    let usual = ["3+2", "5+3", "10+5", "15+10", "1d", "3d"].into_iter().filter_map(TimeControl::read);
    typed.into_iter().chain(usual.filter(move |&usual| Some(usual) != typed))
}

async fn suggest_clock(context: Context<'_>, partial: &str) -> CreateAutocompleteResponse {
    let words = exchange(context).words();
    let choice = |control: Option<TimeControl>| {
        AutocompleteChoice::new(view::time_control(words, control), control.map_or("none".into(), |c| c.to_string()))
    };
    CreateAutocompleteResponse::new().set_choices(likely_clocks(partial).map(Some).chain([None]).map(choice).collect())
}

#[poise::command(slash_command)]
pub(super) async fn draw(context: Context<'_>) -> Done {
    to_table(context, Command::Propose(Proposal::Draw)).await
}

#[poise::command(slash_command)]
pub(super) async fn undo(context: Context<'_>) -> Done {
    to_table(context, Command::Propose(Proposal::Undo)).await
}

#[poise::command(slash_command)]
pub(super) async fn vote(
    context: Context<'_>,
    level: Option<LevelChoice>,
    #[min = 1]
    #[max = 3600]
    seconds: Option<u16>,
    variant: Option<VariantChoice>,
) -> Done {
    let vote_window = Duration::from_secs(seconds.unwrap_or(60).into());
    let options =
        GameOptions { level: level.map(Into::into), vote_window: Some(vote_window), ..GameOptions::default() };
    begin(context, |place, input| context.data().service.starts.play(place, input.asking(variant), options)).await
}
