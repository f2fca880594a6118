//! A table's game as a PDN record.

use super::Contest;
use crate::model::{Seat, Strength};
use crate::notation::Record;
use crate::rules::Color;

impl Contest {
    /// The result as PDN writes it.
    pub fn result(&self) -> &'static str {
        match self.ending.filter(|ending| ending.is_result()).map(|ending| ending.winner) {
            Some(Some(Color::White)) => "1-0",
            Some(Some(Color::Black)) => "0-1",
            Some(None) => "1/2-1/2",
            None => "*",
        }
    }

    /// A tournament's round, followed by the game's number if the round is a match.
    fn round_tag(&self) -> Option<String> {
        let (fixture, round) = (self.fixture.as_ref()?, self.tournament()?.round);
        Some(if fixture.game.max(fixture.games) > 1 { format!("{round}.{}", fixture.game) } else { round.to_string() })
    }

    pub fn record(&self) -> Record {
        let name = |side| match self.seat(side) {
            Seat::Person(person) => person.name.clone(),
            Seat::Crowd(_) => "Channel vote".to_owned(),
            Seat::Forgotten => "?".to_owned(),
            Seat::Bot(Strength::Fixed(level)) => format!("shashki ({level})"),
            Seat::Bot(Strength::Adaptive(step)) => format!("shashki (Adaptive {})", step.number()),
        };
        let player = |side| (Record::player_tag(self.game.variant(), side), name(side));
        let tags = [
            ("Event", self.tournament().map_or(Record::NO_EVENT, |tournament| &tournament.name).to_owned()),
            ("Date", self.started_at.date()),
            player(Color::White),
            player(Color::Black),
            ("Result", self.result().to_owned()),
        ];
        let round = self.round_tag().map(|round| ("Round", round));
        Record::new(
            tags.into_iter().chain(round).map(|(tag, value)| (tag.to_owned(), value)).collect(),
            self.game.clone(),
        )
        .with_opening()
    }
}
