//! Letters: the messages that wait in the outbox. One is saved with the change that owes it, and its channel's task
//! sends it. If that process dies first, the postman of another finds it.

use crate::model::{Input, Place, Time, UserId};
use crate::store::{OutboxKind, OutboxRow};
use crate::view::{Attachment, Reply};

/// A reply as a row of the outbox. `key` is its nonce, and so has at most 25 characters. `about` are the users whom it
/// names.
pub(crate) async fn letter(key: String, place: Place, about: Vec<UserId>, reply: Reply, now: Time) -> OutboxRow {
    let has_pictures = !reply.files.is_empty();
    let freeze = move || serde_json::to_string(&reply).expect("plain data");
    let body = if has_pictures {
        tokio::task::spawn_blocking(freeze).await.expect("drawing does not panic")
    } else {
        freeze()
    };
    OutboxRow { key, kind: OutboxKind::Message, place, about, body, made_at: now, custody_until: None }
}

/// Draws the boards of a reply that is both saved and given as an answer, so that this is done once.
pub(crate) async fn drawn(files: Vec<Attachment>) -> Vec<Attachment> {
    let draw = |file: Attachment| Attachment { content: file.content.drawn(), ..file };
    tokio::task::spawn_blocking(move || files.into_iter().map(draw).collect()).await.expect("drawing does not panic")
}

/// The key of the letter that answers an input. It is the same in every process that gets this input.
pub(super) fn answer_key(input: &Input) -> String {
    format!("a{:x}", input.id.0)
}
