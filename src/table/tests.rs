//! The table alone: commands and time in, events and refusals out.

use std::time::Duration;

use super::*;
use crate::engine::{Choice, Level};
use crate::model::{GameId, Language, MoveRefusal, Person, Seat, Snowflake, Step, Theme, Threads, UserId};
use crate::notation::{MoveError, Typed};
use crate::rules::{Color, DrawRule, Position};

pub(crate) const ALICE: i64 = 1;
pub(crate) const BOB: i64 = 2;
pub(crate) const CAROL: i64 = 3;
const SERVER: ServerId = ServerId(5);
const HOUR: u64 = 3600;

pub(crate) fn person(id: i64) -> Person {
    Person { id: UserId(id), name: format!("member {id}") }
}

pub(crate) fn terms() -> Terms {
    Terms {
        private: false,
        position: Position::start(),
        rule: DrawRule::Standard,
        language: Language::English,
        theme: Theme::Blue,
        counts: true,
        teaches: false,
        time: None,
        first_move: FirstMove::default(),
        idle: Duration::from_secs(HOUR),
        vote_window: None,
        series: [0; 2],
        fixture: None,
    }
}

/// A table with a clock that moves only when told to, and whose boards are delivered at once.
pub(crate) struct Room {
    pub table: Table,
    pub now: Time,
    /// What the last change settled.
    pub settled: Option<Settlement>,
    inputs: i64,
}

impl Room {
    pub fn new() -> Self {
        let place = Place { channel: ChannelId(1), server: Some(SERVER), parent: None };
        Self { table: Table::new(place, Level::Easy.into()), now: Time(1_000_000), settled: None, inputs: 0 }
    }

    /// Alice, as White, against the bot.
    pub fn solo(level: Strength, terms: Terms) -> Self {
        let mut room = Self::new();
        room.play(ALICE, level, terms).unwrap();
        room
    }

    /// Alice, as White, against Bob.
    pub fn pair(terms: Terms) -> Self {
        let mut room = Self::new();
        let id = room.challenge(ALICE, Some(BOB), terms).unwrap();
        room.command(BOB, Command::AnswerChallenge(id, Response::Accept)).unwrap();
        room
    }

    pub fn contest(&self) -> &Contest {
        self.table.contest.as_ref().unwrap()
    }

    pub fn input(&mut self, who: i64) -> Input {
        self.inputs += 1;
        Input::new(person(who), Snowflake(self.inputs), self.now, Language::English)
    }

    pub fn apply(&mut self, input: &Input, command: Command) -> Decision {
        let (next, events) = self.table.apply(input, &command)?;
        self.move_on_to(next);
        Ok(events)
    }

    pub fn command(&mut self, who: i64, command: Command) -> Decision {
        let input = self.input(who);
        self.apply(&input, command)
    }

    pub fn play(&mut self, who: i64, level: Strength, terms: Terms) -> Decision {
        self.command(who, Command::Play(BotGame { id: GameId::fresh(), level: Some(level), side: Color::White, terms }))
    }

    pub fn challenge(&mut self, who: i64, to: Option<i64>, terms: Terms) -> Result<GameId, TableRefusal> {
        let (id, from, to) = (GameId::fresh(), person(who), to.map(person));
        let challenge = Challenge { id, from, to, side: Color::White, terms, made_at: self.now };
        self.command(who, Command::Challenge(Box::new(challenge))).map(|_| id)
    }

    pub fn say(&mut self, who: i64, text: &str) -> Decision {
        self.command(who, Command::Move(Typed::read(text).unwrap()))
    }

    pub fn signal(&mut self, signal: Signal) -> Vec<Event> {
        let (next, events) = self.table.observe(&signal, self.now);
        self.move_on_to(next);
        events
    }

    pub fn wait(&mut self, seconds: u64) -> Vec<Event> {
        self.now = self.now + Duration::from_secs(seconds);
        self.signal(Signal::Wake)
    }

    /// The winner and the cause, once the game has ended.
    pub fn ending(&self) -> Option<(Option<Color>, Cause)> {
        self.contest().ending.map(|ending| (ending.winner, ending.cause))
    }

    fn move_on_to(&mut self, next: Table) {
        self.settled = next.settlement_since(&self.table);
        self.table = next;
        if let Some(contest) = &self.table.contest {
            let shown = Shown { changes: contest.changes, plies: contest.game.moves().len(), message: Snowflake(0) };
            self.table = self.table.observe(&Signal::Shown { game: contest.id, shown }, self.now).0;
        }
    }
}

/// The engine's answer for the position as it stands.
fn bot_move(contest: &Contest) -> Signal {
    let choice = Choice { mv: contest.game.position().legal_moves()[0], score: 0, depth: 1 };
    Signal::BotMove { stamp: contest.stamp(), choice }
}

#[test]
fn a_move_owes_a_board_and_a_reply_and_a_reply_to_an_earlier_position_is_dropped() {
    let mut room = Room::solo(Level::Hard.into(), terms());
    let input = room.input(ALICE);
    let (moved, events) = room.table.apply(&input, &Command::Move(Typed::read("c3-d4").unwrap())).unwrap();
    let contest = moved.live().unwrap();
    assert_eq!(
        (events, contest.owes_board(), contest.owed_move()),
        (vec![Event::Board], true, Some(Level::Hard.into()))
    );

    room.say(ALICE, "c3-d4").unwrap();
    let late = bot_move(room.contest());
    room.signal(late.clone());
    room.signal(late);
    assert_eq!((room.contest().game.moves().len(), room.table.owes()), (2, false));
}

#[test]
fn only_the_side_to_move_may_move_and_an_input_is_played_once() {
    let mut room = Room::pair(terms());
    let (seats, stamp) = (room.contest().seats.clone(), room.contest().stamp());
    assert_eq!(room.say(BOB, "b6-a5"), Err(TableRefusal::NotYourTurn));
    assert_eq!(room.say(CAROL, "c3-d4"), Err(TableRefusal::NotSeated { seats }));
    let refusal = room.say(ALICE, "d4-e5").unwrap_err();
    assert!(matches!(refusal, TableRefusal::Move(MoveRefusal::NotPlayable { error: MoveError::EmptySquare(_), .. })));
    assert!(matches!(room.say(ALICE, "c3-d4?"), Err(TableRefusal::Move(MoveRefusal::Question { .. }))));

    let (input, tap) = (room.input(ALICE), Command::Tap(stamp, "c3-d4".into()));
    assert_eq!(room.apply(&input, tap.clone()), Ok(vec![Event::Board]));
    assert_eq!(room.apply(&input, tap), Err(TableRefusal::Repeated));
    assert_eq!(room.command(BOB, Command::Tap(stamp, "b6-a5".into())), Err(TableRefusal::Stale));
}

#[test]
fn a_challenge_is_answered_only_by_its_opponent_and_expires() {
    let mut room = Room::new();
    assert_eq!(room.challenge(ALICE, Some(ALICE), terms()), Err(TableRefusal::SelfChallenge));
    let id = room.challenge(ALICE, Some(BOB), terms()).unwrap();
    assert_eq!(room.challenge(ALICE, Some(BOB), terms()), Err(TableRefusal::AlreadyChallenged));
    let accept = Command::AnswerChallenge(id, Response::Accept);
    assert_eq!(room.command(CAROL, accept.clone()), Err(TableRefusal::NotChallenged(Some(person(BOB)))));

    let open = room.table.challenges[0].clone();
    assert_eq!(room.wait(599), []);
    assert_eq!(room.wait(1), [Event::Expired(Box::new(open))]);
    assert_eq!((room.command(BOB, accept), room.table.due), (Err(TableRefusal::ChallengeGone), None));
}

#[test]
fn a_taken_channel_sends_a_game_to_a_thread_or_refuses_it_until_its_player_has_been_idle() {
    let mut room = Room::solo(Level::Easy.into(), terms());
    assert_eq!(room.play(ALICE, Level::Easy.into(), terms()), Err(TableRefusal::OwnGameRunning));
    assert!(matches!(room.play(BOB, Level::Easy.into(), terms()).unwrap()[..], [Event::Overflow(_)]));

    let mut input = room.input(BOB);
    input.settings.threads = Threads::Never;
    let game = BotGame { id: GameId(9), level: None, side: Color::White, terms: terms() };
    let busy = TableRefusal::Busy { seats: room.contest().seats.clone(), free_in: Some(Duration::from_secs(HOUR)) };
    assert_eq!(room.apply(&input, Command::Play(game)), Err(busy));

    room.wait(HOUR);
    assert!(matches!(room.play(BOB, Level::Easy.into(), terms()).unwrap()[..], [Event::Displaced(_), Event::Board]));
    assert_eq!(room.contest().seats[0], Seat::Person(person(BOB)));
}

#[test]
fn a_clock_earns_its_increment_warns_once_and_then_flags() {
    let mut room = Room::pair(Terms { time: TimeControl::read("1+5"), ..terms() });
    room.say(ALICE, "c3-d4").unwrap();
    room.say(BOB, "b6-a5").unwrap();
    assert_eq!(room.contest().time_left(Color::White, room.now), Some(Duration::from_secs(65)));
    assert_eq!(room.wait(50), [Event::Warning { left: Duration::from_secs(15) }]);
    assert_eq!((room.wait(14), room.ending()), (vec![], None));
    room.wait(1);
    assert_eq!(room.ending(), Some((Some(Color::Black), Cause::Flag)));
}

#[test]
fn a_draw_needs_the_opponent_and_a_declined_offer_cannot_be_repeated_at_once() {
    let mut room = Room::pair(terms());
    room.say(ALICE, "c3-d4").unwrap();
    room.say(BOB, "b6-a5").unwrap();
    let [Event::Offered(offer)] = room.command(ALICE, Command::Propose(Proposal::Draw)).unwrap()[..] else { panic!() };
    assert_eq!(room.command(ALICE, Command::AnswerOffer(offer.id, Response::Accept)), Err(TableRefusal::OwnOffer));
    let declined = room.command(BOB, Command::AnswerOffer(offer.id, Response::Decline));
    assert_eq!(declined, Ok(vec![Event::OfferDeclined(Offer { open: false, ..offer })]));
    assert_eq!(room.command(ALICE, Command::Propose(Proposal::Draw)), Err(TableRefusal::AlreadyOffered));

    room.say(ALICE, "g3-h4").unwrap();
    room.command(BOB, Command::Propose(Proposal::Draw)).unwrap();
    let returned = room.command(ALICE, Command::Propose(Proposal::Draw)).unwrap();
    assert!(matches!(returned[..], [Event::Board, Event::OfferReturned(Offer { by: Color::Black, .. })]));
    assert_eq!(room.ending(), Some((None, Cause::Agreement)));
}

#[test]
fn a_result_is_settled_once_as_ratings_between_people_and_as_a_step_against_adaptive() {
    let mut room = Room::pair(terms());
    room.say(ALICE, "c3-d4").unwrap();
    room.say(BOB, "b6-a5").unwrap();
    room.command(BOB, Command::Resign).unwrap();
    let ending = Ending { winner: Some(Color::White), cause: Cause::Resignation, at: room.now };
    assert_eq!(room.settled, Some(Settlement::Ratings { server: SERVER, players: [ALICE, BOB].map(person), ending }));
    room.command(ALICE, Command::Show).unwrap();
    assert_eq!(room.settled, None);

    for (counts, step) in [(true, Step::new(2)), (false, None)] {
        let mut room = Room::solo(Strength::ADAPTIVE, Terms { counts, ..terms() });
        room.command(ALICE, Command::Resign).unwrap();
        assert_eq!(room.settled, step.map(|step| Settlement::Step { player: UserId(ALICE), step }));
    }
}

#[test]
fn a_vote_plays_the_move_with_most_support_and_a_later_vote_replaces_an_earlier() {
    let mut room = Room::solo(Level::Easy.into(), Terms { vote_window: Some(Duration::from_secs(60)), ..terms() });
    assert!(matches!(room.say(ALICE, "a3-b4").unwrap()[..], [Event::Voted(_), Event::PollOpened(..)]));
    for (who, text) in [(BOB, "a3-b4"), (CAROL, "g3-h4"), (BOB, "g3-h4")] {
        assert!(matches!(room.say(who, text).unwrap()[..], [Event::Voted(_)]));
    }
    room.wait(60);
    assert_eq!(room.contest().game.moves(), [Position::start().read_move("g3-h4").unwrap()]);
    assert_eq!(room.contest().poll.last, Some(poll::VoteCount { in_favour: 2, cast: 3 }));
}
