//! What a table says apart from its boards.

use super::{Reply, Words, say};
use crate::table::{Event, Table};

/// The message for an event, if it needs one of its own. `table` is the state after it.
pub(crate) fn notice(words: Words, table: &Table, event: &Event) -> Option<Reply> {
    let text = match event {
        Event::Board => return None,
        Event::LevelSet(level) => match table.live().filter(|contest| contest.counts).and_then(|c| c.lowest_level) {
            Some(lowest) if lowest < *level => {
                say!(words, "level-set-counts", level = words.level(*level), lowest = words.level(lowest))
            }
            _ => say!(words, "level-set", level = words.level(*level)),
        },
        Event::Displaced(contest) => say!(words, "game-displaced", players = words.players(&contest.seats)),
    };
    Some(text.into())
}
