//! A game with what a file says about it: tags, comments, NAGs and variations.

use std::collections::BTreeMap;

use crate::rules::{DrawRule, Game, IllegalMove, Move};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    /// Names and values, in the file's order.
    pub tags: Vec<(String, String)>,
    pub game: Game,
    pub(super) notes: Notes,
    /// The number that the file gave to the first move.
    pub(super) first_number: u32,
}

/// The notes of one line, by how many of its moves stand before them.
pub(super) type Notes = BTreeMap<usize, Vec<Note>>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Note {
    Comment(String),
    Nag(u8),
    /// An alternative to the move before it.
    Variation(Game, Notes),
}

impl Record {
    pub(crate) fn new(tags: Vec<(String, String)>, game: Game) -> Self {
        Self { tags, game, notes: Notes::new(), first_number: 1 }
    }

    /// The value of a tag, whatever the case of its name.
    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Adds a comment after `game.moves()[ply]`, following the notes that it has.
    pub(crate) fn add_comment(&mut self, ply: usize, text: &str) {
        self.notes_on(ply).push(Note::Comment(text.into()));
    }

    /// Marks `game.moves()[ply]`, once for each number: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`.
    pub(crate) fn add_nag(&mut self, ply: usize, nag: u8) {
        let notes = self.notes_on(ply);
        if !notes.contains(&Note::Nag(nag)) {
            notes.insert(notes.iter().take_while(|note| matches!(note, Note::Nag(_))).count(), Note::Nag(nag));
        }
    }

    /// Adds `moves` as what could have been played instead of `game.moves()[ply]`, which must exist.
    pub(crate) fn add_variation(&mut self, ply: usize, moves: &[Move]) -> Result<(), IllegalMove> {
        let mut line = Game::with_rule(self.game.positions()[ply], DrawRule::None);
        moves.iter().try_for_each(|&mv| line.play(mv))?;
        if !moves.is_empty() {
            self.notes_on(ply).push(Note::Variation(line, Notes::new()));
        }
        Ok(())
    }

    fn notes_on(&mut self, ply: usize) -> &mut Vec<Note> {
        self.notes.entry(ply + 1).or_default()
    }
}
