//! The games that a search found: as a list and as a file.

use super::opening_name;
use crate::archive::{GameNumber, Key, Name, Search};
use crate::model::GameResult;
use crate::notation::Record;
use crate::openings::Opening;
use crate::view::buttons::{Button, MenuEntry, pager};
use crate::view::imports::title;
use crate::view::{ArchivedPly, Attachment, Content, Control, Reply, Row, SearchPage, TEXT_LENGTH, Words, say};

/// Few enough to read on a phone.
pub(crate) const GAMES_A_PAGE: usize = 10;
/// How much of a game's description the list shows. The menu has more of it.
const DETAIL_LENGTH: usize = 70;

/// One page of a search's games.
pub(crate) struct Listing<'a> {
    pub search: &'a Search,
    /// The players and the event that it names.
    pub names: &'a [Name],
    pub total: usize,
    pub page: usize,
    pub games: &'a [(GameNumber, Record)],
}

pub(crate) fn found(words: Words, Listing { search, names, total, page, games }: Listing<'_>) -> Reply {
    let conditions = conditions(words, search, names);
    let heading = match total {
        0 if conditions.is_empty() => return say!(words, "archive-empty").into(),
        0 => say!(words, "archive-none-found"),
        _ => say!(words, "archive-found", n = total),
    };
    let mut lines = vec![heading];
    lines.extend((!conditions.is_empty()).then(|| format!("-# {}", conditions.join(" · "))));
    if games.is_empty() {
        return lines.join("\n").into();
    }
    let (first, mut entries, mut listed) = (page * GAMES_A_PAGE + 1, Vec::new(), Vec::new());
    for ((number, record), place) in games.iter().zip(first..) {
        let (title, detail) = (title(words, record), detail(words, record));
        let mut short: String = detail.chars().take(DETAIL_LENGTH).collect();
        short.extend((short != detail).then_some('…'));
        listed.push([format!("{place}\\. {}", words.bold(&title)), words.escape(&short)]);
        let control = Control::OpenArchived(ArchivedPly { number: *number, ply: search.ply_in(&record.game) });
        entries.push(MenuEntry { label: format!("{place}. {title}"), detail, control });
    }
    let text = |parts: usize| {
        let listed = listed.iter().map(|line| line[..parts].join(" · "));
        lines.iter().cloned().chain(listed).collect::<Vec<_>>().join("\n")
    };
    // Long names may leave no room for the descriptions.
    let text = Some(text(2)).filter(|text| text.encode_utf16().count() <= TEXT_LENGTH).unwrap_or_else(|| text(1));
    let turn = |page| Control::Search(SearchPage { search: search.clone(), page: Some(page) });
    let mut buttons = match pager(words, page, total.div_ceil(GAMES_A_PAGE), turn) {
        Some(Row::Buttons(buttons)) => buttons,
        _ => Vec::new(),
    };
    buttons.push(Button::plain(say!(words, "button-archive"), Control::ExportFound(search.clone())));
    let menu = Row::Menu { prompt: say!(words, "archive-open"), entries };
    Reply { controls: vec![menu, Row::Buttons(buttons)], ..text.into() }
}

/// What was asked for, a phrase for each condition.
fn conditions(words: Words, search: &Search, names: &[Name]) -> Vec<String> {
    let named = |id, key: Option<Key>| {
        let name = names.iter().find(|name| Some(name.key) == key);
        key.map(|_| say!(words, id, name = name.map_or_else(|| "?".into(), |name| words.escape(&name.text))))
    };
    let result = |result| match result {
        GameResult::Win => say!(words, "archive-condition-won"),
        GameResult::Draw => say!(words, "archive-condition-drawn"),
        GameResult::Loss => say!(words, "archive-condition-lost"),
    };
    let conditions = [
        named("archive-condition-player", search.player),
        named("archive-condition-opponent", search.opponent),
        search.meant_side().map(|side| say!(words, "archive-condition-side", side = words.side_of(side))),
        search.result.map(result),
        named("archive-condition-event", search.event),
        search.period.map(|period| period.to_string()),
        search.opening.map(|opening| opening_name(words, opening)),
        search.position.map(|_| say!(words, "archive-condition-position")),
        search.variant.map(|variant| words.in_variant(variant).variant_name()),
    ];
    conditions.into_iter().flatten().collect()
}

/// The result, the date, the opening and the event, as plain text.
fn detail(words: Words, record: &Record) -> String {
    let tag =
        |name| record.tag(name).map(|value| value.trim_matches(['.', '?', ' '])).filter(|value| !value.is_empty());
    let variant = Some(record.game.variant()).filter(|&variant| variant != words.variant);
    let parts = [
        Some(tag("Result").unwrap_or("*").to_owned()),
        tag("Date").map(str::to_owned),
        variant.map(|variant| words.in_variant(variant).variant_name()),
        Opening::of(&record.game).map(|opening| opening_name(words, opening)),
        record.event().map(str::to_owned),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// A file of the latest `games` of the `total` that were found.
pub(crate) fn exported(words: Words, games: usize, total: usize, pdn: String) -> Reply {
    let file = Attachment { name: "archive.pdn".into(), alt: None, content: Content::Bytes(pdn.into_bytes()) };
    let mut text = say!(words, "archive-exported", n = games);
    text.extend((games < total).then(|| format!(" {}", say!(words, "archive-exported-part", total = total))));
    Reply { files: vec![file], ..text.into() }
}
