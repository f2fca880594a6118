//! The explorer: a position, the moves that were played from it, and a control for each.

use super::opening_name;
use crate::archive::{Exploration, Name, Results, Walk};
use crate::openings::Opening;
use crate::render::Scene;
use crate::rules::{Color, Move};
use crate::view::buttons::{Button, MenuEntry, ROW_WIDTH};
use crate::view::lines::{number_at, numbered};
use crate::view::picture::{picture, trail};
use crate::view::{Control, MENU_LENGTH, Reply, Row, SearchPage, Words, say};

/// Three rows of buttons. Rarer moves go in a menu, and the fifth row leads elsewhere.
const MOVE_BUTTONS: usize = 3 * ROW_WIDTH;
/// How much of the way to the position is printed.
const PLIES_SHOWN: usize = 12;

/// `player` is the name of the one whose games the walk counts.
pub(crate) fn explorer(words: Words, walk: &Walk, player: Option<&Name>, exploration: &Exploration) -> Reply {
    let position = walk.position();
    let words = words.in_variant(position.variant());
    let moves = &exploration.moves[..exploration.moves.len().min(MOVE_BUTTONS + MENU_LENGTH)];
    let mut lines = vec![title(words, walk, player)];
    lines.extend(Opening::of(&walk.line).map(|opening| words.bold(&opening_name(words, opening))));
    lines.extend(way_here(walk));
    if exploration.total.games == 0 {
        lines.push(say!(words, "explorer-none"));
    } else {
        lines.push(say!(words, "explorer-total", n = exploration.total.games, side = words.side_of(position.turn())));
        lines.extend(moves.iter().map(|(mv, results)| format!("`{}` {}", position.route(*mv), figures(results))));
        let [first, second] = [Color::White, Color::Black].map(|side| words.side_of(side));
        lines.extend((!moves.is_empty()).then(|| say!(words, "explorer-legend", first = first, second = second)));
    }
    lines.push(format!("-# `{position}`"));

    let mut controls = move_controls(words, walk, moves);
    controls.push(Row::Buttons(other_buttons(words, walk, exploration.total.games)));
    let scene = Scene {
        bottom: walk.side.unwrap_or(Color::White),
        skin: words.theme.into(),
        trail: trail(&walk.line, walk.line.moves().len(), 1),
        ..Scene::new(position)
    };
    Reply { files: vec![picture(words, "explorer.png".into(), scene)], controls, ..lines.join("\n").into() }
}

fn title(words: Words, walk: &Walk, player: Option<&Name>) -> String {
    let name = || player.map_or_else(|| say!(words, "seat-forgotten"), |player| words.bold(&player.text));
    match (walk.player, walk.side) {
        (None, _) => say!(words, "explorer-club"),
        (Some(_), None) => say!(words, "explorer-player", name = name()),
        (Some(_), Some(side)) => say!(words, "explorer-player-side", name = name(), side = words.side_of(side)),
    }
}

/// The last moves of the line, led by a sign that keeps Discord from making a list of them.
fn way_here(Walk { line, first_number, .. }: &Walk) -> Option<String> {
    let first = line.moves().len().saturating_sub(PLIES_SHOWN);
    let moves = numbered(number_at(line, *first_number, first), &line.positions()[first], &line.moves()[first..]);
    (!moves.is_empty()).then(|| format!("▸ {moves}"))
}

fn figures(&Results { games, wins, draws, losses }: &Results) -> String {
    format!("**{games}** · +{wins} ={draws} −{losses}")
}

fn move_controls(words: Words, walk: &Walk, moves: &[(Move, Results)]) -> Vec<Row> {
    let (common, rare) = moves.split_at(moves.len().min(MOVE_BUTTONS));
    let route = |mv| walk.position().route(mv).to_string();
    let button = |&(mv, _): &(Move, Results)| Button::main(route(mv), Control::Explore(walk.then(mv)));
    let entry = |&(mv, results): &(Move, Results)| MenuEntry {
        label: route(mv),
        detail: figures(&results).replace('*', ""),
        control: Control::Explore(walk.then(mv)),
    };
    let menu = || Row::Menu { prompt: say!(words, "explorer-rarer"), entries: rare.iter().map(entry).collect() };
    let rows = common.chunks(ROW_WIDTH).map(|row| Row::Buttons(row.iter().map(button).collect()));
    rows.chain((!rare.is_empty()).then(menu)).collect()
}

fn other_buttons(words: Words, walk: &Walk, games: u64) -> Vec<Button> {
    let plies = walk.line.moves().len();
    let back = |id, to| Button::plain(say!(words, id), Control::Explore(walk.back_to(to))).enabled_if(plies > 0);
    let list = Control::Search(SearchPage { search: walk.search(), page: None });
    vec![
        back("button-start", 0),
        back("button-back", plies.saturating_sub(1)),
        Button::plain(say!(words, "button-history", n = games), list).enabled_if(games > 0),
        Button::plain(say!(words, "explorer-to-board"), Control::ToBoard(walk.clone())),
    ]
}
