//! A channel's game as a FEN and a PDN file.

use super::{Attachment, Content, Reply, Words, say};
use crate::table::Contest;

pub(crate) fn export(words: Words, contest: &Contest) -> Reply {
    let name = format!("shashki-{}.pdn", contest.started_at.date().replace('.', "-"));
    Reply {
        text: say!(words, "export", fen = contest.game.position().to_string()),
        files: vec![Attachment { name, alt: None, content: Content::Bytes(contest.record().to_pdn().into_bytes()) }],
        ..Reply::default()
    }
}
