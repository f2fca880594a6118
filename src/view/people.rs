//! Challenges, clocks and ratings in words.

use std::time::Duration;

use super::buttons::Button;
use super::picture::picture;
use super::{Control, Reply, Row, Words, say};
use crate::model::{Person, Time};
use crate::render::Scene;
use crate::rules::{Color, DrawRule};
use crate::table::{Cause, Challenge, Contest, Ending, Response, Terms, TimeControl};

pub(super) fn mention(person: &Person) -> String {
    format!("<@{}>", person.id)
}

pub(super) fn accept_or_decline(words: Words, control: impl Fn(Response) -> Control) -> Vec<Row> {
    let accept = Button::main(say!(words, "button-accept"), control(Response::Accept));
    vec![Row::Buttons(vec![accept, Button::plain(say!(words, "button-decline"), control(Response::Decline))])]
}

pub(crate) fn time_control(words: Words, control: Option<TimeControl>) -> String {
    match control {
        None => say!(words, "clock-none"),
        Some(TimeControl::PerMove(span)) => match span.as_secs() / 3600 {
            hours if hours.is_multiple_of(24) => say!(words, "clock-days", n = hours / 24),
            hours => say!(words, "clock-hours", n = hours),
        },
        Some(control) => say!(words, "clock-minutes", control = control.to_string()),
    }
}

/// "Rated · 5+3 · tournament draw rules"
pub(super) fn terms(words: Words, terms: &Terms) -> String {
    let mut parts =
        vec![say!(words, if terms.counts { "terms-rated" } else { "terms-casual" }), time_control(words, terms.time)];
    parts.extend((terms.rule == DrawRule::Tournament).then(|| say!(words, "terms-tournament")));
    parts.extend(
        (terms.counts && terms.time.is_none()).then(|| say!(words, "terms-idle", span = words.span(terms.idle))),
    );
    parts.join(" · ")
}

/// The match so far, if this is not its first game. Draughts counts 2 points for a win and 1 for a draw.
pub(super) fn series(words: Words, names: [String; 2], points: [i64; 2]) -> Option<String> {
    let [white, black] = names;
    let score = format!("{}–{}", points[0], points[1]);
    (points != [0, 0]).then(|| say!(words, "match-score", white = white, black = black, score = score))
}

pub(super) fn challenge(words: Words, challenge: &Challenge) -> Reply {
    let words = Words {
        language: challenge.terms.language,
        theme: challenge.terms.theme,
        variant: challenge.terms.position.variant(),
        ..words
    };
    let (from, side) = (words.bold(&challenge.from.name), words.side(challenge.side));
    let mut lines = vec![match &challenge.to {
        Some(to) => say!(words, "challenge-to", from = &from, side = side, to = mention(to)),
        None => say!(words, "challenge-open", from = &from, side = side),
    }];
    lines.push(terms(words, &challenge.terms));
    lines.extend(super::matches::proposal(words, &challenge.terms));
    if let Some(to) = &challenge.to {
        let mut names = [words.bold(&to.name), words.bold(&to.name)];
        names[challenge.side.index()] = from;
        lines.extend(series(words, names, challenge.terms.series));
    }
    lines.push(say!(words, "challenge-expires", span = words.span(challenge.life())));
    let scene =
        Scene { skin: words.theme.into(), bottom: challenge.side.opponent(), ..Scene::new(challenge.terms.position) };
    Reply {
        files: (scene.position != words.variant.start())
            .then(|| picture(words, "position.png".into(), scene))
            .into_iter()
            .collect(),
        controls: accept_or_decline(words, |response| Control::Challenge(challenge.id, response)),
        pings: challenge.to.iter().map(|to| to.id).collect(),
        ..lines.join("\n").into()
    }
}

/// The players whom a game's first board calls to it, White first.
pub(super) fn summoned(contest: &Contest) -> Vec<&Person> {
    let is_first_board = contest.shown.changes == 0 && contest.is_live();
    let seats = contest.seats.iter().zip(contest.summoned).filter(|&(_, summoned)| summoned && is_first_board);
    seats.filter_map(|(seat, _)| seat.person()).collect()
}

pub(super) fn summons(words: Words, players: &[&Person]) -> Option<String> {
    let names: Vec<_> = players.iter().copied().map(mention).collect();
    (!names.is_empty()).then(|| say!(words, "game-begun", names = names.join(", ")))
}

/// How long the side to move has for a first move during which its clock stands still.
pub(super) fn first_move(words: Words, contest: &Contest) -> Option<String> {
    let limit = contest.first_move_limit().filter(|_| contest.is_live())?;
    Some(say!(words, "clock-first-move", span = words.span(limit)))
}

/// How a game ended that not both players had moved in, or that fair play stopped.
pub(super) fn early_end(words: Words, contest: &Contest, ending: Ending) -> Option<String> {
    let absent = || words.name(contest.seat(contest.turn()));
    match (ending.cause, ending.winner) {
        (Cause::SharedPosition, _) => Some(say!(words, "end-shared-position")),
        (Cause::PlayerOnTheClock, _) => Some(say!(words, "end-on-the-clock")),
        (Cause::Void, _) => Some(say!(words, "end-void")),
        (Cause::NoFirstMove, None) => Some(say!(words, "end-no-first-move", name = absent())),
        (Cause::NoFirstMove, Some(side)) => {
            Some(say!(words, "end-forfeit", winner = words.name(contest.seat(side)), loser = absent()))
        }
        _ => None,
    }
}

fn reading(words: Words, left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000) as u64;
    match seconds {
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        3600..86_400 => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
        _ => say!(words, "clock-reading", days = seconds / 86_400, hours = seconds / 3600 % 24),
    }
}

/// Printed, because Discord's own countdowns are reported to freeze on phones.
pub(super) fn clocks(words: Words, contest: &Contest, now: Time) -> Option<String> {
    let clock =
        |side| Some(format!("{} {}", words.name(contest.seat(side)), reading(words, contest.time_left(side, now)?)));
    Some(format!("⏱ {} · {}", clock(Color::White)?, clock(Color::Black)?))
}

pub(super) fn ratings(words: Words, contest: &Contest) -> Option<String> {
    let Some(changes) = contest.ratings else {
        let id = if contest.both_have_moved() { "ratings-quick-repeat" } else { "ratings-too-early" };
        return (contest.is_rated() && contest.ending?.is_result()).then(|| say!(words, id));
    };
    let [white, black] = [0, 1]
        .map(|side| format!("{} {} ({:+})", words.name(&contest.seats[side]), changes[side].after, changes[side].gain));
    Some(say!(words, "ratings-after", white = white, black = black))
}
