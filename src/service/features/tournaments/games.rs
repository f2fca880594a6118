//! Between a tournament and the tables: the game that a pairing is owed, and what a game's end means to the pairing.

use crate::model::{Ballot, GameId, Settings, Snowflake, Time};
use crate::rules::{Color, DrawRule};
use crate::table::{Cause, Contest, EarlyEnd, FirstMove, Fixture, NewGame, Terms, TournamentRound};
use crate::tournament::{Conditions, Format, LegResult, Tournament, TournamentSignal};

/// The game that is waiting in this pairing.
pub(super) fn new_game(tournament: &Tournament, number: usize, now: Time) -> Option<Contest> {
    let (conditions, pairing) = (&tournament.conditions, &tournament.pairings[number]);
    let (leg, index) = (pairing.open_leg()?, pairing.legs.len() - 1);
    let is_arena = conditions.format == Format::Arena;
    let round = if is_arena { number + 1 } else { pairing.round };
    let clock = conditions.clock_of(index);
    let terms = Terms {
        position: leg
            .ballot
            .map_or(conditions.variant.start(), |drawn| Ballot::drawn(conditions.variant, drawn).position),
        rule: DrawRule::Tournament,
        language: conditions.language,
        theme: conditions.theme,
        counts: conditions.rated,
        teaches: false,
        // A tournament is refused in a private thread, and the threads that it opens are public.
        private: false,
        time: Some(clock),
        first_move: FirstMove { time: Conditions::first_move(clock), early_end: EarlyEnd::Stands },
        idle: Settings::default().idle,
        vote_window: None,
        series: pairing.score_by_colour().map(i64::from),
        fixture: Some(Fixture {
            game: index + 1,
            games: conditions.games,
            ballots: conditions.ballots,
            tournament: Some(TournamentRound { id: tournament.id, name: conditions.name.clone(), round, is_arena }),
        }),
    };
    let seats = pairing.sides(index)?.map(|entry| tournament.entrant(entry).seat());
    Some(Contest::new(NewGame { id: leg.game, seats, terms, summoned: [true; 2] }, Snowflake::default(), now))
}

/// What to tell the tournament about a game, unless it is still running. `contest` is none if the game is no more.
pub(super) fn report(game: GameId, contest: Option<&Contest>) -> Option<TournamentSignal> {
    let Some(contest) = contest else { return Some(TournamentSignal::Ended { game, result: LegResult::Unplayed }) };
    let ending = contest.ending?;
    let result = match (ending.winner, ending.cause) {
        (_, Cause::ChannelGone) => return Some(TournamentSignal::Interrupted { game }),
        (Some(Color::White), Cause::NoFirstMove) => LegResult::BlackForfeited,
        (Some(Color::Black), Cause::NoFirstMove) => LegResult::WhiteForfeited,
        (Some(Color::White), _) => LegResult::WhiteWon,
        (Some(Color::Black), _) => LegResult::BlackWon,
        (None, _) if ending.is_result() => LegResult::Drawn,
        (None, _) => LegResult::Unplayed,
    };
    Some(TournamentSignal::Ended { game, result })
}
