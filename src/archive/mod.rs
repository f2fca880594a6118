//! A server's archive of games: what is recorded of each game, and how searches and the explorer are answered.
//!
//! Games are numbered as they arrive, and each run of 4,096 numbers is a segment with an index of its own. The index
//! says, for each position, player, event, date and result, which of the segment's games have it. A question is
//! answered by intersecting those sets, so no count is stored and none can go wrong. `docs/archive.md` has the format.

mod batch;
mod condition;
mod digits;
mod entry;
mod explorer;
mod game_set;
mod index;
mod key;
mod names;
mod period;
mod search;
#[cfg(test)]
pub(crate) mod tests;
mod walk;

pub(crate) use batch::{Added, BATCH_GAMES, Batch, Full};
pub(crate) use condition::{Condition, Found};
pub(crate) use entry::{Entry, Source};
pub(crate) use explorer::{Exploration, Results};
pub(crate) use game_set::{GameNumber, GameSet};
pub(crate) use index::{IndexPage, PageNumber, Posting, Segment};
pub(crate) use key::{Key, Label};
pub(crate) use names::{Name, NameKind, fold};
pub(crate) use period::Period;
pub(crate) use search::Search;
pub(crate) use walk::Walk;

use crate::model::{GameId, ServerId, UserId};

/// How many games a server's archive may hold unless the operator says otherwise.
pub(crate) const DEFAULT_LIMIT: i64 = 1_000_000;
/// How many collections a server may have.
pub(crate) const MOST_COLLECTIONS: usize = 1000;

/// The collection that games are being added to, and who adds them, unless the operator does.
#[derive(Clone, Debug)]
pub(crate) struct Destination {
    pub server: ServerId,
    pub collection: String,
    pub organiser: Option<UserId>,
}

/// Games that an organiser added under one name. A game that is in two collections is kept, and counted, once.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Collection {
    pub id: GameId,
    pub name: String,
    /// Who began it, unless the operator did.
    pub organiser: Option<UserId>,
    pub games: u64,
}

impl Collection {
    /// The collection of this name, or else one whose name differs only in case and punctuation.
    pub fn named<'a>(all: &'a [Self], name: &str) -> Option<&'a Self> {
        let (name, folded) = (Name::tidy(name), fold(name));
        let exact = all.iter().find(|collection| collection.name == name);
        exact.or_else(|| all.iter().find(|collection| !folded.is_empty() && fold(&collection.name) == folded))
    }
}
