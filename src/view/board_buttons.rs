//! The buttons under a game's board: its moves, a row for all else that a player may want, and when it is
//! over a row for looking back at it.

use super::buttons::{Button, move_rows};
use super::{Control, GameRef, HintStep, Reply, Row, Words, say};
use crate::engine::Level;
use crate::model::{GameId, Strength};
use crate::table::Contest;

pub(super) fn controls(words: Words, contest: &Contest) -> Vec<Row> {
    let mut rows = Vec::new();
    if contest.is_live() && contest.owed_move().is_none() {
        rows = move_rows(words, &contest.game.position(), contest.stamp());
    }
    let mut buttons = if contest.is_live() { running(words, contest) } else { finished(words, contest) };
    buttons.push(Button::plain(say!(words, "button-text"), Control::TextBoard(contest.id)));
    if contest.bot_side().is_none() {
        buttons.push(Button::plain(say!(words, "button-flip"), Control::OtherSide(contest.id)));
    }
    rows.push(Row::Buttons(buttons));
    rows.extend((!contest.is_live()).then(|| looking_back(words, contest)));
    rows
}

/// The engine stays out of a game between people, so only one against the bot has a hint.
fn running(words: Words, contest: &Contest) -> Vec<Button> {
    let (stamp, game) = (contest.stamp(), &contest.game);
    let hint = contest.bot_side().map(|_| {
        Button::plain(say!(words, "button-hint"), Control::Hint(HintStep { stamp, step: 0 }))
            .enabled_if(contest.owed_move().is_none())
    });
    let a_person_has_moved =
        game.positions()[..game.moves().len()].iter().any(|before| Some(before.turn()) != contest.bot_side());
    let others = [
        Button::plain(say!(words, "button-undo"), Control::Undo(stamp))
            .enabled_if(a_person_has_moved && contest.tournament().is_none()),
        Button::plain(say!(words, "button-draw"), Control::OfferDraw(contest.id)),
        Button::plain(say!(words, "button-resign"), Control::AskToResign(contest.id)),
    ];
    hint.into_iter().chain(others).collect()
}

fn finished(words: Words, contest: &Contest) -> Vec<Button> {
    let (rematch, again) = (say!(words, "button-rematch"), Control::Rematch(contest.id));
    match next_level(contest) {
        Some(level) => vec![
            Button::main(say!(words, "button-next-level", level = words.level(level)), Control::NextLevel(contest.id)),
            Button::plain(rematch, again),
        ],
        None if contest.tournament().is_some() || contest.has_sequel() => Vec::new(),
        None => vec![Button::main(rematch, again)],
    }
}

fn looking_back(words: Words, contest: &Contest) -> Row {
    let (game, has_moves) = (GameRef::Played(contest.id), !contest.game.moves().is_empty());
    Row::Buttons(vec![
        Button::plain(say!(words, "button-review"), Control::Review(game)).enabled_if(has_moves),
        Button::plain(say!(words, "button-study"), Control::Open(game)),
        Button::plain(say!(words, "button-replay"), Control::Replay(game)),
    ])
}

/// The level above the one that a person has beaten. Adaptive climbs by itself.
pub(crate) fn next_level(contest: &Contest) -> Option<Level> {
    let winner = contest.ending?.winner.filter(|_| contest.is_solo())?;
    let Strength::Fixed(beaten) = contest.seat(winner.opponent()).level()? else { return None };
    Level::ALL.iter().copied().find(|&level| level > beaten)
}

pub(crate) fn confirm_resignation(words: Words, game: GameId) -> Reply {
    let button = Button::danger(say!(words, "button-resign.confirm"), Control::Resign(game));
    Reply { controls: vec![Row::Buttons(vec![button])], ..say!(words, "resign-confirm").into() }
}
