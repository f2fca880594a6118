//! The message that carries a game's board: the moves not yet announced, then what happens next.

use super::board_buttons::controls;
use super::narration::{legal_routes, position_in_words, spoken, told};
use super::picture::{picture, trail};
use super::{Medium, Reply, Words, matches, people, say, tips};
use crate::model::{GameId, Person, Seat, Stamp, Step, Time};
use crate::render::Scene;
use crate::rules::{Color, DrawReason, Move, Outcome, Position, Variant};
use crate::table::{Cause, Contest, Ending};

/// A draw's count is shown from this many plies before its limit.
const DRAW_IS_NEAR: u32 = 10;
/// After a long outage only the latest moves are named.
const MOST_PLIES: usize = 4;

pub(crate) fn board(words: Words, contest: &Contest, now: Time) -> Reply {
    let words = words.about(contest);
    let plies = contest.game.moves().len();
    let summoned = people::summoned(contest);
    let mut lines = Vec::from_iter(people::summons(words, &summoned));
    if contest.shown.changes == 0 || !contest.owes_board() {
        lines.extend(heading(words, contest));
    }
    let new_plies = if !contest.owes_board() {
        1
    } else if contest.rewound > contest.shown.changes {
        lines.push(say!(words, "undo-done"));
        lines.extend(unscored(words, contest));
        (contest.changes - contest.rewound) as usize
    } else {
        plies.saturating_sub(contest.shown.plies)
    };
    for ply in plies.saturating_sub(new_plies.min(MOST_PLIES))..plies {
        lines.push(move_line(words, contest, ply));
        if contest.teaches {
            lines.extend(tips::first_shown(&contest.game, ply).map(|id| format!("> {}", say!(words, id))));
        }
    }
    lines.extend(people::clocks(words, contest, now));
    lines.extend(people::first_move(words, contest));
    let pinged = contest
        .seat(contest.turn())
        .person()
        .filter(|_| contest.is_slow() && contest.is_live() && contest.owes_board());
    match contest.ending {
        Some(ending) => {
            lines.push(result(words, contest, ending));
            lines.extend(people::ratings(words, contest));
            lines.extend(
                contest.next_step().map(|step| say!(words, "adaptive-next", step = step.number(), steps = Step::COUNT)),
            );
            lines.extend(series(words, contest));
            lines.extend(matches::verdict(words, contest));
        }
        None => lines.extend(prompt(words, contest, pinged)),
    }
    let name = format!("board-{}-{}-{plies}.png", contest.id, contest.changes);
    Reply {
        files: vec![picture(words, name, scene(words, contest))],
        controls: controls(words, contest),
        in_place: contest.is_solo(),
        pings: summoned
            .iter()
            .copied()
            .chain(pinged.filter(|person| !summoned.contains(person)))
            .map(|person| person.id)
            .collect(),
        ..lines.join("\n").into()
    }
}

/// The stamp and the number of plies in the file name that [`board`] gave a picture.
pub(crate) fn board_named(name: &str) -> Option<(Stamp, usize)> {
    let mut numbers = name.strip_prefix("board-")?.strip_suffix(".png")?.split('-').map(|number| number.parse().ok());
    let stamp = Stamp { game: GameId(numbers.next()??), changes: numbers.next()?? };
    Some((stamp, numbers.next()?? as usize))
}

/// The board as the side that is waiting sees it.
pub(crate) fn other_side(words: Words, contest: &Contest) -> Reply {
    let words = words.about(contest);
    let scene = scene(words, contest);
    let files = vec![picture(words, "position.png".into(), Scene { bottom: scene.bottom.opponent(), ..scene })];
    Reply { files, ..words.players(&contest.seats).into() }
}

/// The board for a screen reader: the last moves, every piece and every legal move, in words.
pub(crate) fn text_board(words: Words, contest: &Contest) -> Reply {
    let words = words.about(contest);
    let (position, plies) = (contest.game.position(), contest.game.moves().len());
    let in_full = |(before, mv): (Position, Move)| {
        format!("{} `{}` · {}", words.name(contest.seat(before.turn())), before.route(mv), spoken(words, &before, mv))
    };
    let mut lines: Vec<_> = trail(&contest.game, plies, 2).into_iter().map(in_full).collect();
    lines.extend(position_in_words(words, &position));
    lines.push(match contest.ending {
        Some(ending) => result(words, contest, ending),
        None => {
            let routes: Vec<_> = legal_routes(&position).iter().map(ToString::to_string).collect();
            say!(words, "legal-moves", routes = routes.join(", "))
        }
    });
    lines.join("\n").into()
}

pub(super) fn scene(words: Words, contest: &Contest) -> Scene {
    let game = &contest.game;
    // The bot's reply is drawn together with the move that it answers.
    let drawn = if contest.bot_side() == Some(contest.turn().opponent()) { 2 } else { 1 };
    Scene {
        bottom: contest.bot_side().map_or(contest.turn(), Color::opponent),
        skin: contest.theme.into(),
        names: contest.bot_side().is_none().then(|| contest.seats.each_ref().map(|seat| words.plain_name(seat))),
        trail: trail(game, game.moves().len(), drawn),
        ..Scene::new(game.position())
    }
}

fn heading(words: Words, contest: &Contest) -> Vec<String> {
    let seat = |side| format!("{} ({})", words.name(contest.seat(side)), words.side(side));
    let mut lines = vec![say!(words, "players", white = seat(Color::White), black = seat(Color::Black))];
    if words.variant != Variant::Russian {
        lines.push(say!(words, "first-mover", side = words.side(contest.game.start().turn())));
    }
    if contest.bot_side().is_none() && contest.is_live() {
        lines.push(people::terms(words, &contest.terms()));
        lines.extend(matches::heading(words, &contest.terms()));
        lines.extend(series(words, contest));
    }
    if contest.shown.changes == 0 {
        lines.extend(unscored(words, contest));
        // Nobody reads the rules while their clock runs.
        if contest.teaches && (contest.clock.is_none() || contest.is_slow()) {
            lines.extend(tips::opening(words).lines().map(|line| format!("> {line}")));
        }
    }
    lines
}

fn unscored(words: Words, contest: &Contest) -> Option<String> {
    (contest.bot_side().is_some() && !contest.counts).then(|| say!(words, "game-unscored"))
}

/// The match score, from the second game on.
fn series(words: Words, contest: &Contest) -> Option<String> {
    let names = contest.seats.each_ref().map(|seat| words.name(seat));
    people::series(words, names, contest.series_after()).filter(|_| contest.series != [0, 0])
}

fn move_line(words: Words, contest: &Contest, ply: usize) -> String {
    let (before, mv) = (contest.game.positions()[ply], contest.game.moves()[ply]);
    let seat = contest.seat(before.turn());
    let line = format!("{} {}", words.name(seat), told(words, &before, mv));
    match contest.poll.last.filter(|_| matches!(seat, Seat::Crowd(_)) && ply + 2 >= contest.game.moves().len()) {
        Some(count) => format!("{line} ({})", say!(words, "vote-tally", votes = count.in_favour, cast = count.cast)),
        None => line,
    }
}

fn prompt(words: Words, contest: &Contest, pinged: Option<&Person>) -> Vec<String> {
    if contest.owed_move().is_some() {
        return vec![say!(words, "prompt-thinking")];
    }
    let (turn, routes) = (contest.turn(), legal_routes(&contest.game.position()));
    let name = pinged.map_or_else(|| words.name(contest.seat(turn)), people::mention);
    let mut line = match contest.vote_window {
        Some(vote_window) => say!(words, "vote-prompt", side = words.side(turn), span = words.span(vote_window)),
        None => say!(words, "prompt-move", name = name, side = words.side(turn)),
    };
    if routes[0].mv().is_capture() {
        line = format!("{line} {}", say!(words, "prompt-capture", routes = words.routes(&routes)));
    }
    let mut lines = vec![line];
    let example = routes[routes.len() / 2].to_string();
    match words.medium {
        Medium::Controls => lines.push(say!(words, "how-controls")),
        _ if contest.game.moves().len() >= 2 => {}
        Medium::Chat => lines.push(say!(words, "how-chat", example = example)),
        Medium::Terminal => lines.push(say!(words, "how-terminal", example = example)),
    }
    if let Some(count) = contest.game.draw_count().filter(|count| count.plies + DRAW_IS_NEAR >= count.limit) {
        let moves = say!(words, "game-length", n = count.limit.saturating_sub(count.plies).div_ceil(2));
        lines.push(say!(words, &format!("{}.near", draw_id(count.reason)), moves = moves));
    }
    lines
}

fn draw_id(reason: DrawReason) -> &'static str {
    match reason {
        DrawReason::KingMoves => "draw-king-moves",
        DrawReason::Repetition => "draw-repetition",
        DrawReason::ThreeKings => "draw-three-kings",
        DrawReason::Material => "draw-material",
        DrawReason::LoneKing | DrawReason::ThreePieces => "draw-lone-king",
    }
}

fn result(words: Words, contest: &Contest, ending: Ending) -> String {
    if let Some(early) = people::early_end(words, contest, ending) {
        return early;
    }
    if let Some(side) = ending.winner {
        // The side that ran out of moves has lost, except in giveaway.
        let is_giveaway = contest.game.variant().is_giveaway();
        let stuck = if is_giveaway { side } else { side.opponent() };
        let has_pieces = contest.game.position().pieces().any(|(_, piece)| piece.color() == stuck);
        let id = match ending.cause {
            Cause::Resignation => "end-resigned",
            Cause::Flag => "end-flag",
            Cause::Idle => "end-idle",
            _ if is_giveaway && has_pieces => "end-stuck",
            _ if is_giveaway => "end-given",
            _ if has_pieces => "end-blocked",
            _ => "end-taken",
        };
        let (winner, loser) = (words.name(contest.seat(side)), words.name(contest.seat(side.opponent())));
        return say!(words, id, winner = winner, loser = loser, side = words.side_of(stuck));
    }
    match (contest.game.outcome(), ending.cause) {
        (Some(Outcome::Draw(reason)), _) => {
            say!(words, draw_id(reason), n = contest.game.draw_count().map_or(0, |count| count.limit / 2))
        }
        (_, Cause::Agreement) => say!(words, "end-agreed"),
        (_, Cause::CalledOff) => say!(words, "end-called-off"),
        (_, Cause::Aborted) => say!(words, "end-aborted"),
        _ => say!(words, "end-closed"),
    }
}
