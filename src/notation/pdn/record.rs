//! A game with what a file says about it.

use crate::rules::Game;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    /// Names and values, in the file's order.
    pub tags: Vec<(String, String)>,
    pub game: Game,
}

impl Record {
    pub(crate) fn new(tags: Vec<(String, String)>, game: Game) -> Self {
        Self { tags, game }
    }

    /// The value of a tag, whatever the case of its name.
    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}
