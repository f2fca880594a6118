//! Commands that teach: hints, reviews, puzzles, lessons and the study board.

use serenity::all::User;

use super::choices::{MotifChoice, VariantChoice};
use super::{Context, Done, begin, exchange, member, respond};
use crate::model::Input;
use crate::service::StudyOptions;

#[poise::command(slash_command)]
pub(super) async fn hint(context: Context<'_>) -> Done {
    respond(context, |place, input| async move { context.data().service.analysis.hint(place, &input, None).await })
        .await
}

#[poise::command(slash_command)]
pub(super) async fn analyze(context: Context<'_>, fen: Option<String>, variant: Option<VariantChoice>) -> Done {
    respond(context, |place, input| async move {
        context.data().service.analysis.analyse(place, &input.asking(variant), fen).await
    })
    .await
}

#[poise::command(slash_command)]
pub(super) async fn review(context: Context<'_>, #[min = 1] game: Option<u32>) -> Done {
    let (exchange, service) = (&exchange(context), &context.data().service);
    let number = game.map(|number| number as usize);
    exchange
        .answer(|input| async move {
            let may_post = exchange.obstacle(&input).await.is_none();
            service.reviews.review_latest(exchange.place, &input, number, may_post, &|text| exchange.report(text)).await
        })
        .await;
    Ok(())
}

#[poise::command(slash_command)]
pub(super) async fn study(
    context: Context<'_>,
    fen: Option<String>,
    moves: Option<String>,
    comment: Option<String>,
    private: Option<bool>,
    owner: Option<User>,
    variant: Option<VariantChoice>,
) -> Done {
    let (service, is_private) = (&context.data().service, private == Some(true) && owner.is_none());
    let work = |place, input: Input| async move {
        if owner.as_ref().is_some_and(|user| user.bot) {
            return Ok(service.runtime.voice.tell(&input, "study-heir-bot"));
        }
        let options = StudyOptions { fen, moves, comment, private, heir: owner.map(|user| member(context, &user)) };
        service.boards.study(place, &input.asking(variant), options).await
    };
    if is_private { respond(context, work).await } else { begin(context, work).await }
}

#[poise::command(slash_command)]
pub(super) async fn puzzle(
    context: Context<'_>,
    missed: Option<bool>,
    theme: Option<MotifChoice>,
    variant: Option<VariantChoice>,
) -> Done {
    let service = &context.data().service;
    begin(context, |place, input| async move {
        let input = input.asking(variant);
        if missed == Some(true) {
            service.studies.missed_puzzle(place, &input).await
        } else {
            service.studies.themed_puzzle(place, &input, theme.map(Into::into), None).await
        }
    })
    .await
}

#[poise::command(slash_command)]
pub(super) async fn daily(context: Context<'_>, on: bool, variant: Option<VariantChoice>) -> Done {
    let work = |place, input: Input| async move {
        context.data().service.daily.subscribe(place, &input.asking(variant), on).await
    };
    if on { begin(context, work).await } else { respond(context, work).await }
}

#[poise::command(slash_command)]
pub(super) async fn learn(context: Context<'_>, variant: Option<VariantChoice>) -> Done {
    respond(context, |place, input| async move {
        context.data().service.studies.course(place, &input.asking(variant)).await
    })
    .await
}
