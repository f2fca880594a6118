//! Commands that only look something up.

use serenity::all::User;

use super::{Context, Done, exchange, respond};
use crate::discord::answer::person;
use crate::service::Answer;
use crate::view::{self, Reply, Words};

async fn page(context: Context<'_>, page: fn(Words) -> Reply) -> Done {
    let reply = page(exchange(context).words());
    respond(context, |_, _| async { Ok(Answer::Private(reply)) }).await
}

#[poise::command(slash_command)]
pub(super) async fn rules(context: Context<'_>) -> Done {
    page(context, view::rules).await
}

#[poise::command(slash_command)]
pub(super) async fn help(context: Context<'_>) -> Done {
    page(context, view::help).await
}

#[poise::command(slash_command)]
pub(super) async fn score(context: Context<'_>, member: Option<User>) -> Done {
    respond(context, |place, input| async move {
        let person = member.map_or_else(|| input.who.clone(), |user| person(&user, None));
        context.data().service.score(place, &input, &person).await
    })
    .await
}
