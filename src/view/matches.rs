//! What a board and a challenge say about the match or the tournament that a game belongs to.

use super::{Words, say};
use crate::model::Ballot;
use crate::table::{Contest, Terms};

/// "**Club cup** · round 2 · game 1 of 2", and the moves of a drawn opening.
pub(super) fn heading(words: Words, terms: &Terms) -> Vec<String> {
    let Some(fixture) = &terms.fixture else { return Vec::new() };
    let mut parts = Vec::new();
    if let Some(tournament) = &fixture.tournament {
        let id = if tournament.is_arena { "fixture-round.arena" } else { "fixture-round" };
        parts.extend([words.bold(&tournament.name), say!(words, id, round = tournament.round)]);
    }
    if fixture.game > fixture.games {
        parts.push(say!(words, "fixture-game.decider", game = fixture.game - fixture.games));
    } else if fixture.games > 1 {
        parts.push(say!(words, "fixture-game", game = fixture.game, games = fixture.games));
    }
    (!parts.is_empty()).then(|| parts.join(" · ")).into_iter().chain(ballot(words, terms)).collect()
}

/// What a challenge adds to its terms.
pub(super) fn proposal(words: Words, terms: &Terms) -> Vec<String> {
    let games = terms.fixture.as_ref().map(|fixture| fixture.games).filter(|&games| games > 1);
    games.map(|n| say!(words, "fixture-match", n = n)).into_iter().chain(ballot(words, terms)).collect()
}

fn ballot(words: Words, terms: &Terms) -> Option<String> {
    terms.fixture.as_ref().filter(|fixture| fixture.ballots)?;
    Some(say!(words, "ballot", moves = Ballot::leading_to(terms.position)?.line()))
}

/// Who has won the match that this game ends. A tournament tells that in its own channel.
pub(super) fn verdict(words: Words, contest: &Contest) -> Option<String> {
    contest.fixture.as_ref().filter(|fixture| fixture.tournament.is_none() && fixture.games > 1)?;
    contest.ending.filter(|ending| ending.is_result() && !contest.has_sequel())?;
    let [white, black] = contest.series_after();
    Some(match white == black {
        true => say!(words, "fixture-match.drawn"),
        false => say!(words, "fixture-match.won", name = words.name(&contest.seats[usize::from(black > white)])),
    })
}
