//! The one rule that keeps the engine out of games between people. `docs/fair-play.md` states it for players.

use std::sync::Arc;

use super::Contest;
use crate::model::{Seat, Stamp, UserId};
use crate::rules::{CanonicalPosition, Move, Position};

/// Until a game from the usual start has this many plies, it stands in an opening, which belongs to everybody.
const OPENING_PLIES: usize = 8;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The bot's own move in a game.
    Move,
    /// A hint, an analysis or a review.
    Advice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FairPlayRefusal {
    /// The position belongs to a running game between people.
    BetweenPeople,
    /// The member is playing a rated game on a minutes clock.
    OnTheClock,
}

/// What the rule needs to know of one running game between people.
#[derive(Debug)]
pub(crate) struct Duel {
    pub stamp: Stamp,
    players: Vec<UserId>,
    is_rated_on_minutes: bool,
    is_in_opening: bool,
    near: Vec<CanonicalPosition>,
    history: Vec<CanonicalPosition>,
}

impl Duel {
    pub fn new(contest: &Contest) -> Self {
        let game = &contest.game;
        Self {
            stamp: contest.stamp(),
            players: contest.seats.iter().filter_map(Seat::person).map(|person| person.id).collect(),
            is_rated_on_minutes: contest.is_rated() && contest.is_quick(),
            is_in_opening: game.moves().len() < OPENING_PLIES && game.start() == game.variant().start(),
            near: CanonicalPosition::near(&game.position()),
            history: game.positions().iter().map(CanonicalPosition::of).collect(),
        }
    }
}

/// The rule as it stands for one member in one place.
pub(crate) struct FairPlay {
    member: UserId,
    duels: Vec<Arc<Duel>>,
}

impl FairPlay {
    /// `duels` are those of the server that the member is asking in, and the member's own everywhere.
    pub fn new(member: UserId, duels: Vec<Arc<Duel>>) -> Self {
        Self { member, duels }
    }

    /// Whether the member may use the engine at all.
    pub fn check_member(&self) -> Result<(), FairPlayRefusal> {
        let is_on_the_clock =
            self.duels.iter().any(|duel| duel.is_rated_on_minutes && duel.players.contains(&self.member));
        if is_on_the_clock { Err(FairPlayRefusal::OnTheClock) } else { Ok(()) }
    }

    /// Whether a search may start from this position.
    pub fn check(&self, purpose: Purpose, position: &Position) -> Result<(), FairPlayRefusal> {
        self.check_member()?;
        let asked = CanonicalPosition::of(position);
        let bars = |duel: &Arc<Duel>| {
            if purpose == Purpose::Advice && duel.players.contains(&self.member) {
                duel.near.contains(&asked) || duel.history.contains(&asked)
            } else {
                !duel.is_in_opening && duel.near.contains(&asked)
            }
        };
        if self.duels.iter().any(bars) { Err(FairPlayRefusal::BetweenPeople) } else { Ok(()) }
    }

    /// How many moves of an engine's line may be shown: those before the first that is played in a barred position. A
    /// line that runs through a game would otherwise give away what a search from there may not.
    pub fn moves_to_show(&self, start: &Position, line: &[Move]) -> usize {
        let positions = line.iter().scan(*start, |position, &mv| Some(std::mem::replace(position, position.play(mv))));
        positions.take_while(|position| self.check(Purpose::Advice, position).is_ok()).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::tests::diagram;
    use crate::rules::{Piece, Square, Variant};
    use crate::table::tests::{BOB, CAROL, Room, terms};
    use crate::table::{Terms, TimeControl};

    const SET: &str = "W:Wc3,e3,Kg1:Bb6,d6,h8";

    fn after(plies: usize, terms: Terms) -> Room {
        let mut room = Room::pair(terms);
        let contest = room.table.contest.as_mut().unwrap();
        for _ in 0..plies {
            contest.advance(contest.game.position().legal_moves()[0], room.now);
        }
        room
    }

    fn rule(room: &Room, member: i64) -> FairPlay {
        FairPlay::new(UserId(member), vec![Arc::new(Duel::new(room.contest()))])
    }

    /// Whether the bot may move there, and whether advice is given: for a player, and then for a bystander.
    fn allowed(room: &Room, position: Position) -> [[bool; 2]; 2] {
        let ask = |member| {
            [Purpose::Move, Purpose::Advice].map(|purpose| rule(room, member).check(purpose, &position).is_ok())
        };
        [ask(BOB), ask(CAROL)]
    }

    fn next(position: Position) -> Position {
        position.play(position.legal_moves()[0])
    }

    const NOBODY: [[bool; 2]; 2] = [[false; 2]; 2];
    const EVERYBODY: [[bool; 2]; 2] = [[true; 2]; 2];
    const NO_ADVICE_FOR_PLAYERS: [[bool; 2]; 2] = [[true, false], [true; 2]];

    #[test]
    fn from_the_eighth_ply_nobody_searches_the_position_or_the_next() {
        for (plies, expected) in [(0, NO_ADVICE_FOR_PLAYERS), (7, NO_ADVICE_FOR_PLAYERS), (8, NOBODY), (9, NOBODY)] {
            let room = after(plies, terms());
            let now = room.contest().game.position();
            assert_eq!([now, next(now), next(next(now))].map(|at| allowed(&room, at)), [expected, expected, EVERYBODY]);
        }
    }

    #[test]
    fn its_players_get_no_advice_on_where_a_game_has_stood() {
        let room = after(10, terms());
        for &position in &room.contest().game.positions()[..10] {
            assert_eq!(allowed(&room, position), NO_ADVICE_FOR_PLAYERS);
        }
    }

    #[test]
    fn a_set_position_is_barred_at_once_and_so_is_its_mirror_whatever_the_draw_count() {
        let room = after(0, Terms { position: SET.parse().unwrap(), counts: false, ..terms() });
        for (fen, expected) in [
            (SET, NOBODY),
            ("W:Wc3,e3,Kg1:Bb6,d6,h8:H9", NOBODY),
            ("B:Wg3,e3,a1:Bf6,d6,Kb8", NOBODY),
            ("B:Wc3,e3,Kg1:Bb6,d6,h8", EVERYBODY),
            ("W:Wc3,e3,g1:Bb6,d6,h8", EVERYBODY),
        ] {
            assert_eq!(allowed(&room, fen.parse().unwrap()), expected, "{fen}");
        }
    }

    #[test]
    fn an_ending_of_kings_is_barred_however_the_board_is_turned_or_reflected() {
        let room = after(0, Terms { position: "W:WKc1,Ke1:BKh6,Kb8".parse().unwrap(), counts: false, ..terms() });
        for (fen, expected) in [
            ("W:WKa3,Ka5:BKf8,Kh2", NOBODY),
            ("W:WKf8,Kd8:BKa3,Kg1", NOBODY),
            ("W:WKh6,Kh4:BKc1,Ka7", NOBODY),
            ("B:WKh6,Kb8:BKc1,Ke1", NOBODY),
            ("B:WKa3,Kg1:BKf8,Kd8", NOBODY),
            ("B:WKc1,Ke1:BKh6,Kb8", EVERYBODY),
        ] {
            assert_eq!(allowed(&room, fen.parse().unwrap()), expected, "{fen}");
        }
    }

    #[test]
    fn the_rule_holds_in_every_variant_and_across_those_whose_rules_are_near() {
        let near = [Variant::Russian, Variant::Brazilian, Variant::Pool];
        for &variant in Variant::ALL {
            for (plies, expected) in [(7, NO_ADVICE_FOR_PLAYERS), (8, NOBODY)] {
                let room = after(plies, Terms { position: variant.start(), ..terms() });
                let now = room.contest().game.position();
                let turned = |square: Square| {
                    variant.square(variant.size() - 1 - square.file(), variant.size() - 1 - square.rank())
                };
                let swapped = |piece: Piece| {
                    if piece.is_king() {
                        Piece::king(piece.color().opponent())
                    } else {
                        Piece::man(piece.color().opponent())
                    }
                };
                let pieces = now.pieces().map(|(square, piece)| (turned(square).unwrap(), swapped(piece)));
                let mirror = Position::set_up(variant, now.turn().opponent(), pieces, 0).unwrap();
                assert_eq!([allowed(&room, now), allowed(&room, mirror)], [expected; 2], "{variant}");
            }
            let room = after(0, Terms { position: diagram(variant, SET), ..terms() });
            for &other in Variant::ALL {
                let is_barred = other == variant || (near.contains(&variant) && near.contains(&other));
                assert_eq!(
                    allowed(&room, diagram(other, SET)),
                    if is_barred { NOBODY } else { EVERYBODY },
                    "{variant}, {other}"
                );
            }
        }
    }

    #[test]
    fn only_a_rated_game_on_minutes_shuts_its_players_out_altogether() {
        for (clock, counts, player) in [("5+3", true, false), ("5+3", false, true), ("1d", true, true)] {
            let room = after(0, Terms { time: TimeControl::read(clock), counts, ..terms() });
            assert_eq!(allowed(&room, SET.parse().unwrap()), [[player; 2], [true; 2]], "{clock}");
        }
    }

    #[test]
    fn a_line_is_shown_only_as_far_as_the_games_position() {
        let room = after(10, terms());
        let game = &room.contest().game;
        let line = [game.moves()[8], game.moves()[9], game.position().legal_moves()[0]];
        assert_eq!(rule(&room, CAROL).moves_to_show(&game.positions()[8], &line), 2);
    }
}
