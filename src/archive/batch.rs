//! A file goes into the archive a batch at a time, so that memory stays small and live games wait only briefly.

use std::ops::AddAssign;

use super::{Entry, Source};
use crate::notation::{PdnError, Record};

/// The most games that one transaction adds or removes.
pub(crate) const BATCH_GAMES: usize = 1024;
/// Long games and long comments end a batch sooner.
const BATCH_BYTES: usize = 4 << 20;

#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub entries: Vec<Entry>,
    pub unreadable: Vec<PdnError>,
    /// How many games named no variant and were told by their notation.
    pub assumed: usize,
}

impl Batch {
    /// The next games of a file, or none at its end.
    pub fn read(games: &mut impl Iterator<Item = Result<Record, PdnError>>) -> Option<Self> {
        let (mut batch, mut bytes) = (Self::default(), 0);
        for game in games.take(BATCH_GAMES) {
            match game {
                Ok(record) => {
                    let entry = Entry::from_file(&record);
                    if let Source::File { pdn, annotated } = &entry.source {
                        bytes += pdn.len() + annotated.as_ref().map_or(0, String::len);
                    }
                    batch.assumed += usize::from(record.assumed);
                    batch.entries.push(entry);
                }
                Err(error) => batch.unreadable.push(error),
            }
            if bytes >= BATCH_BYTES {
                break;
            }
        }
        (batch.entries.len() + batch.unreadable.len() > 0).then_some(batch)
    }
}

/// What came of offering games to an archive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Added {
    pub new: usize,
    /// Games that were there already.
    pub known: usize,
    /// Those of them that took this copy's notes.
    pub annotated: usize,
    /// Those that kept the different notes of another collection.
    pub notes_ignored: usize,
    /// Why some games were not taken, if so.
    pub full: Option<Full>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Full {
    /// The archive holds as many games as its operator allows.
    OfGames {
        limit: i64,
    },
    OfCollections,
}

impl AddAssign for Added {
    fn add_assign(&mut self, more: Self) {
        *self = Self {
            new: self.new + more.new,
            known: self.known + more.known,
            annotated: self.annotated + more.annotated,
            notes_ignored: self.notes_ignored + more.notes_ignored,
            full: more.full,
        };
    }
}
