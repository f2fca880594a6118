//! An imported file: its list of games, and what could not be read.

use std::collections::BTreeMap;

use super::buttons::{MenuEntry, pager};
use super::refusals::{fen_cause, move_fault};
use super::{Control, ImportListPage, ImportedPly, MENU_LENGTH, Reply, Row, Words, say};
use crate::model::GameId;
use crate::notation::{PdnCause, PdnError, Record};
use crate::rules::{Color, Variant};

/// The two players as the record names them, as plain text.
pub(super) fn title(words: Words, record: &Record) -> String {
    let words = words.in_variant(record.game.variant());
    let name = |side| match record.player(side) {
        Some(name) => super::words::without_direction_marks(name).take(40).collect(),
        None => words.side_title(side),
    };
    format!("{} – {}", name(Color::White), name(Color::Black))
}

/// One page of a file's `games` games.
pub(crate) fn import_list(words: Words, import: GameId, page: usize, records: &[Record], games: usize) -> Reply {
    let first = page * MENU_LENGTH;
    let entry = |(record, index): (&Record, usize)| {
        let tags = ["Result", "Event", "Date"].into_iter().filter_map(|tag| record.tag(tag).map(str::to_owned));
        let length = say!(words, "game-length", n = record.game.moves().len().div_ceil(2));
        MenuEntry {
            label: format!("{}. {}", index + 1, title(words, record)),
            detail: std::iter::once(length).chain(tags).collect::<Vec<_>>().join(" · "),
            control: Control::ImportStep(ImportedPly { import, index, ply: 0 }),
        }
    };
    let prompt = say!(words, "menu-games", first = first + 1, last = first + records.len());
    let mut controls = vec![Row::Menu { prompt, entries: records.iter().zip(first..).map(entry).collect() }];
    controls.extend(pager(words, page, games.div_ceil(MENU_LENGTH), |page| {
        Control::ImportPage(ImportListPage { import, page })
    }));
    Reply { controls, ..say!(words, "import-list", n = games).into() }
}

/// The first few of `count` unreadable games, each with its number, its move and the cause.
pub(crate) fn unreadable_games(words: Words, errors: &[PdnError], count: usize) -> String {
    let line = |error: &PdnError| {
        let words = words.in_variant(error.variant);
        let cause = match &error.cause {
            PdnCause::Move { number, text, error } => {
                say!(words, "pdn-move", number = number, text = words.escape(text), cause = move_fault(words, error))
            }
            PdnCause::Fen(error) => say!(words, "pdn-fen", cause = fen_cause(words, error)),
            PdnCause::GameType(text) => say!(words, "pdn-game-type", text = words.escape(text)),
            PdnCause::Syntax(text) => say!(words, "pdn-syntax", text = words.escape(text)),
            PdnCause::TooLong => say!(words, "pdn-too-long"),
            PdnCause::TooDeep => say!(words, "pdn-too-deep"),
            PdnCause::Io(_) => say!(words, "pdn-io"),
        };
        let mut sentences = vec![say!(words, "pdn-game", number = error.game, cause = cause)];
        let depends_on_variant = matches!(error.cause, PdnCause::Move { .. } | PdnCause::Fen(_));
        if depends_on_variant && (error.variant != Variant::Russian || error.replays_as.is_some()) {
            sentences.push(say!(words, "pdn-read-as"));
        }
        sentences.extend(error.replays_as.map(|other| say!(words.in_variant(other), "pdn-replays-as")));
        sentences.join(" ")
    };
    std::iter::once(say!(words, "import-unreadable", n = count))
        .chain(errors.iter().map(line))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Which variants were assumed, for how many of an import's games each.
pub(crate) fn assumed_variants(words: Words, assumed: &BTreeMap<Variant, usize>) -> Option<String> {
    let (&first, _) = assumed.first_key_value()?;
    Some(match assumed.values().sum::<usize>() {
        1 => say!(words.in_variant(first), "import-assumed"),
        n => say!(words, "import-assumed-games", n = n, variants = words.variant_list(assumed.keys().copied())),
    })
}

/// Says that a move in a game of an import was taken for part of a remark.
pub(crate) fn unplayed_move(words: Words, game: usize, text: &str) -> String {
    say!(words, "import-unplayed", number = game, text = words.escape(text))
}
