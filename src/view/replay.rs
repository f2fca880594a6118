//! A game as an animation.

use super::imports::title;
use super::lines::{number_at, numbered};
use super::{Attachment, Content, Reply, Words, say};
use crate::notation::Record;

/// `branch` is the ply at which the record's moves leave the game for a variation.
pub(crate) fn replay(words: Words, record: &Record, branch: Option<usize>, gif: Vec<u8>) -> Reply {
    let game = &record.game;
    let variation = branch.map(|ply| {
        let turn =
            numbered(number_at(game, record.first_number, ply), &game.positions()[ply], &game.moves()[ply..=ply]);
        format!("\n{}", say!(words, "replay-variation", turn = turn))
    });
    let length = say!(words, "game-length", n = record.game.moves().len().div_ceil(2));
    let alt = say!(words, "replay-alt", title = title(words, record), length = &length);
    Reply {
        files: vec![Attachment { name: "replay.gif".into(), alt: Some(alt), content: Content::Bytes(gif) }],
        ..format!("{} · {length}{}", words.bold(&title(words, record)), variation.unwrap_or_default()).into()
    }
}
