//! The archive in words: searches, the explorer and collections.

mod collections;
mod explorer;
mod search;

pub(crate) use collections::{AddedFile, added, collections, confirm_removal, removed};
pub(crate) use explorer::explorer;
pub(crate) use search::{GAMES_A_PAGE, Listing, exported, found};

use super::{Explain, Reply, Words, say};
use crate::archive::{Name, NameKind};
use crate::openings::Opening;

/// How many names a refusal offers.
const NAMES_OFFERED: usize = 8;

pub(crate) fn opening_name(words: Words, opening: &Opening) -> String {
    say!(words, &format!("opening-name-{}", opening.key))
}

/// Why the archive cannot do what it was asked. Each holds the text that was given.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ArchiveRefusal {
    UnknownName(NameKind, String),
    /// The text fits all of these.
    AmbiguousName(String, Vec<Name>),
    /// The member who was mentioned has no game in the archive.
    UnknownMember,
    UnknownOpening(String),
    BadDate(String),
    UnknownCollection(String),
    NotOwnCollection,
    /// An opening and a position were both given to explore from.
    TwoStarts,
    /// An opening was given with a variant that has none.
    OpeningOfAnotherVariant,
    GameGone,
    /// The member is playing a rated game on a minutes clock.
    OnTheClock,
}

impl Explain for ArchiveRefusal {
    fn explain(&self, words: Words) -> Reply {
        let quoting = |id, text: &str| say!(words, id, text = words.escape(text));
        match self {
            Self::UnknownName(NameKind::Player, text) => quoting("archive-no-player", text),
            Self::UnknownName(NameKind::Event, text) => quoting("archive-no-event", text),
            Self::AmbiguousName(text, names) => {
                let shown = names.iter().take(NAMES_OFFERED).map(|name| words.bold(&name.text));
                let others = (names.len() > NAMES_OFFERED).then(|| say!(words, "list-others"));
                let names = words.list("list-or", shown.chain(others));
                say!(words, "archive-which-name", text = words.escape(text), names = names)
            }
            Self::UnknownMember => say!(words, "archive-no-member"),
            Self::OnTheClock => say!(words, "archive-on-the-clock"),
            Self::UnknownOpening(text) => quoting("archive-no-opening", text),
            Self::BadDate(text) => quoting("archive-bad-date", text),
            Self::UnknownCollection(text) => quoting("collection-unknown", text),
            Self::NotOwnCollection => say!(words, "collection-not-yours"),
            Self::TwoStarts => say!(words, "explorer-two-starts"),
            Self::OpeningOfAnotherVariant => say!(words, "explorer-russian-openings"),
            Self::GameGone => say!(words, "archive-game-gone"),
        }
        .into()
    }
}
