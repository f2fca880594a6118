//! Buttons and menus, laid out within Discord's limits.

use serde::{Deserialize, Serialize};

use super::narration::{legal_routes, spoken};
use super::{Control, MovesPage, Reply, Words, say};
use crate::model::Stamp;
use crate::rules::{Position, Route};

/// Discord's limits.
pub(super) const ROW_WIDTH: usize = 5;
pub(crate) const MENU_LENGTH: usize = 25;
/// A message has five rows, and one is kept for other buttons.
const MOVE_ROWS: usize = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Row {
    Buttons(Vec<Button>),
    Menu { prompt: String, entries: Vec<MenuEntry> },
}

impl Row {
    pub fn labelled(&self) -> Vec<(&str, &Control)> {
        match self {
            Self::Buttons(buttons) => buttons.iter().map(|button| (button.label.as_str(), &button.control)).collect(),
            Self::Menu { entries, .. } => entries.iter().map(|entry| (entry.label.as_str(), &entry.control)).collect(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Button {
    pub label: String,
    pub control: Control,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Look {
    Main,
    Plain,
    Danger,
    Disabled,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MenuEntry {
    pub label: String,
    pub detail: String,
    pub control: Control,
}

impl Button {
    pub(super) fn main(label: String, control: Control) -> Self {
        Self { label, control, look: Look::Main }
    }

    pub(super) fn plain(label: String, control: Control) -> Self {
        Self { label, control, look: Look::Plain }
    }

    pub(super) fn danger(label: String, control: Control) -> Self {
        Self { label, control, look: Look::Danger }
    }

    pub(super) fn enabled_if(self, enabled: bool) -> Self {
        Self { look: if enabled { self.look } else { Look::Disabled }, ..self }
    }
}

/// Back and forward through `pages` pages, if there is more than one.
pub(super) fn pager(words: Words, page: usize, pages: usize, to: impl Fn(usize) -> Control) -> Option<Row> {
    let previous = Button::plain(say!(words, "button-previous"), to(page.saturating_sub(1))).enabled_if(page > 0);
    let next = Button::plain(say!(words, "button-next"), to(page.saturating_add(1))).enabled_if(page + 1 < pages);
    (pages > 1).then(|| Row::Buttons(vec![previous, next]))
}

pub(super) fn route_buttons(routes: &[impl ToString], control: impl Fn(String) -> Control) -> Vec<Row> {
    let button = |route: String| Button::main(route.clone(), control(route));
    let row = |row: &[_]| Row::Buttons(row.iter().map(ToString::to_string).map(&button).collect());
    routes.chunks(ROW_WIDTH).take(MOVE_ROWS).map(row).collect()
}

/// Every legal move of the board with this stamp: buttons while they stay few enough for a phone, and menus beyond.
pub(super) fn move_rows(words: Words, position: &Position, stamp: Stamp) -> Vec<Row> {
    match legal_routes(position) {
        routes if routes.len() <= 3 * ROW_WIDTH => route_buttons(&routes, |route| Control::Move(stamp, route)),
        routes => move_menus(words, position, &routes, MovesPage { stamp, first: 0 }),
    }
}

/// The moves that did not fit under a board, as a message of their own.
pub(crate) fn more_moves(words: Words, position: &Position, page: MovesPage) -> Reply {
    let routes = legal_routes(position);
    let text = say!(words, "more-moves", n = routes.len(), shown = page.first);
    Reply { controls: move_menus(words, position, &routes, page), ..text.into() }
}

pub(super) fn move_entries(
    words: Words,
    position: &Position,
    routes: &[Route],
    control: impl Fn(&Route) -> Control,
) -> Vec<MenuEntry> {
    let entry = |route: &Route| MenuEntry {
        label: route.to_string(),
        detail: spoken(words, position, route.mv()),
        control: control(route),
    };
    routes.iter().map(entry).collect()
}

/// A menu of up to 25 moves, which names its first and its last since there may be others beside it.
pub(super) fn move_menu(
    words: Words,
    position: &Position,
    routes: &[Route],
    control: impl Fn(&Route) -> Control,
) -> Row {
    let prompt = say!(words, "menu-moves", first = routes[0].to_string(), last = routes[routes.len() - 1].to_string());
    Row::Menu { prompt, entries: move_entries(words, position, routes, control) }
}

/// If the moves need more menus than there are rows, the last row is a button that brings the rest.
fn move_menus(words: Words, position: &Position, routes: &[Route], MovesPage { stamp, first }: MovesPage) -> Vec<Row> {
    let menu = |part| move_menu(words, position, part, |route| Control::Move(stamp, route.to_string()));
    let menus = routes.get(first..).unwrap_or_default().chunks(MENU_LENGTH);
    if menus.len() <= MOVE_ROWS {
        return menus.map(menu).collect();
    }
    let rest = Control::MoreMoves(MovesPage { stamp, first: first + (MOVE_ROWS - 1) * MENU_LENGTH });
    let more = Row::Buttons(vec![Button::plain(say!(words, "button-more-moves"), rest)]);
    menus.take(MOVE_ROWS - 1).map(menu).chain([more]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{GameId, Language};
    use crate::view::Medium;

    const STAMP: Stamp = Stamp { game: GameId(i64::MAX), changes: 9999 };

    #[test]
    fn a_position_with_more_than_25_moves_offers_them_all() {
        let position: Position = "W:WKc1,Ke1,Kg1,Kd4,Kh4:Bb8".parse().unwrap();
        let rows = move_rows(Words::new(Language::English, Medium::Chat), &position, STAMP);
        let sizes = rows.iter().map(|row| if let Row::Menu { entries, .. } = row { entries.len() } else { 0 });
        assert!(position.legal_moves().len() > 25);
        assert_eq!(sizes.collect::<Vec<_>>(), [25, position.legal_moves().len() - 25]);
    }
}
