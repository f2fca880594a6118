//! What organisers are told about collections.

use crate::archive::{Added, Collection, Full, MOST_COLLECTIONS};
use crate::notation::PdnError;
use crate::view::buttons::{Button, pager};
use crate::view::{Control, Look, Reply, Row, Words, say, unreadable_games};

const COLLECTIONS_A_PAGE: usize = 12;

/// What came of adding a whole file.
#[derive(Debug, Default)]
pub(crate) struct AddedFile {
    pub added: Added,
    pub unreadable: usize,
    /// Why the first few of those could not be read.
    pub errors: Vec<PdnError>,
    pub assumed: usize,
}

pub(crate) fn added(words: Words, collection: &str, file: &AddedFile) -> Reply {
    let Added { new, known, annotated, notes_ignored, full } = file.added;
    let lines = [
        (new + known > 0).then(|| say!(words, "collection-added", name = words.bold(collection), n = new)),
        (known > 0).then(|| say!(words, "collection-known", n = known)),
        (annotated > 0).then(|| say!(words, "collection-annotated", n = annotated)),
        (notes_ignored > 0).then(|| say!(words, "collection-notes-ignored", n = notes_ignored)),
        (file.assumed > 0).then(|| say!(words, "collection-assumed", n = file.assumed)),
        full.map(|full| match full {
            Full::OfGames { limit } => say!(words, "archive-full", limit = limit),
            Full::OfCollections => say!(words, "collection-too-many", limit = MOST_COLLECTIONS),
        }),
        (file.unreadable > 0).then(|| unreadable_games(words, &file.errors, file.unreadable)),
    ];
    let lines: Vec<_> = lines.into_iter().flatten().collect();
    if lines.is_empty() { say!(words, "import-empty") } else { lines.join("\n") }.into()
}

/// A page of the collections of an archive that holds `games` games of the `limit` allowed.
pub(crate) fn collections(words: Words, all: &[Collection], page: usize, games: i64, limit: i64) -> Reply {
    let pages = all.len().div_ceil(COLLECTIONS_A_PAGE);
    let page = page.min(pages.saturating_sub(1));
    let line = |collection: &Collection| {
        say!(words, "collection-line", name = words.bold(&collection.name), n = collection.games)
    };
    let mut lines = vec![say!(words, "archive-size", n = games, limit = limit)];
    lines.extend(all.is_empty().then(|| say!(words, "collection-none")));
    lines.extend(all.iter().skip(page * COLLECTIONS_A_PAGE).take(COLLECTIONS_A_PAGE).map(line));
    Reply { controls: pager(words, page, pages, Control::Collections).into_iter().collect(), ..lines.join("\n").into() }
}

pub(crate) fn confirm_removal(words: Words, collection: &Collection) -> Reply {
    let control = Control::RemoveCollection(collection.id);
    let button = Button { label: say!(words, "button-remove-collection"), control, look: Look::Danger };
    let text = say!(words, "collection-confirm", name = words.bold(&collection.name), n = collection.games);
    Reply { controls: vec![Row::Buttons(vec![button])], ..text.into() }
}

/// `erased` of the collection's games went with it.
pub(crate) fn removed(words: Words, collection: &Collection, erased: usize) -> Reply {
    say!(words, "collection-removed", name = words.bold(&collection.name), n = erased).into()
}
