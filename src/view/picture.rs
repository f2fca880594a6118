//! A board as an attachment, with its latest moves and its position in words as the alt text.

use super::narration::{position_in_words, spoken};
use super::{Attachment, Content, Words, say};
use crate::model::Theme;
use crate::render::{Scene, Skin};
use crate::rules::{Game, Move, Position};

/// Discord's limit on alt text.
pub(super) const ALT_LENGTH: usize = 1024;

/// The last `count` moves before `ply`, each with the position that it was made in.
pub(super) fn trail(game: &Game, ply: usize, count: usize) -> Vec<(Position, Move)> {
    (ply.saturating_sub(count)..ply).map(|ply| (game.positions()[ply], game.moves()[ply])).collect()
}

impl From<Theme> for Skin {
    fn from(theme: Theme) -> Self {
        match theme {
            Theme::Blue => Self::Blue,
            Theme::Classic => Self::Classic,
        }
    }
}

pub(super) fn picture(words: Words, name: String, scene: Scene) -> Attachment {
    let words = words.in_variant(scene.position.variant());
    let mut sentences = Vec::new();
    if scene.trail.last().is_some_and(|(before, mv)| before.play(*mv) == scene.position) {
        sentences.extend(scene.trail.iter().map(|(before, mv)| {
            say!(words, "spoken-by", side = words.side_title(before.turn()), spoken = spoken(words, before, *mv))
        }));
    }
    sentences.extend(position_in_words(words, &scene.position));
    let alt = sentences.join(" ").chars().take(ALT_LENGTH).collect();
    Attachment { name, alt: Some(alt), content: Content::Board(Box::new(scene)) }
}
