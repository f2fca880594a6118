//! A game made ready for the archive: what is kept of it, and everything that it can be found by.

use std::collections::HashSet;

use super::key::Hasher;
use super::period::Date;
use super::{Key, Label, Name, NameKind, Posting, fold};
use crate::model::{GameId, GameResult, Person, ServerId};
use crate::notation::{Record, StatedResult};
use crate::rules::Color;

const SIDES: [Color; 2] = [Color::White, Color::Black];

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// Has taken in the moves and the tags that tell one game from another.
    identity: Hasher,
    pub source: Source,
    /// The first player, then the second.
    pub players: [Option<Name>; 2],
    pub event: Option<Name>,
    pub postings: Vec<Posting>,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    /// From a collection. `pdn` has the tags and the moves alone, so that a list of games is quick to read, and
    /// `annotated` has the whole game if there is more to it.
    File { pdn: String, annotated: Option<String> },
    /// Played in the server, and kept with its other games.
    Played(GameId),
}

/// How the game went for its first player.
fn result(record: &Record) -> Option<GameResult> {
    Some(match record.stated_result()? {
        StatedResult::Win(Color::White) => GameResult::Win,
        StatedResult::Win(Color::Black) => GameResult::Loss,
        StatedResult::Draw => GameResult::Draw,
    })
}

impl Entry {
    pub fn from_file(record: &Record) -> Self {
        let bare = record.clone().without_notes();
        let source = Source::File { pdn: bare.to_pdn(), annotated: (bare != *record).then(|| record.to_pdn()) };
        Self::new(record, source, SIDES.map(|side| Name::from_tag(NameKind::Player, record.player(side)?)))
    }

    /// `members` lacks a player who has had their data deleted.
    pub fn played(id: GameId, record: &Record, members: [Option<&Person>; 2]) -> Self {
        Self::new(record, Source::Played(id), members.map(|person| person.map(Name::of_member)))
    }

    fn new(record: &Record, source: Source, players: [Option<Name>; 2]) -> Self {
        let (game, result) = (&record.game, Label::result(result(record)));
        let event = record.event().and_then(|tag| Name::from_tag(NameKind::Event, tag));
        let mut postings = vec![
            Posting { key: Key::results(), label: result },
            Posting { key: Key::variant(game.variant()), label: Label::PLAIN },
        ];
        let seated = players.iter().zip(SIDES).filter_map(|(name, side)| Some((name.as_ref()?, side)));
        postings.extend(seated.map(|(name, side)| Posting { key: name.key, label: Label::side(side) }));
        postings.extend(event.iter().map(|event| Posting { key: event.key, label: Label::PLAIN }));
        postings.extend(record.tag("Date").and_then(Date::of_tag).into_iter().flat_map(Date::postings));

        let mut identity = Hasher::of("game").word(result.0.into());
        let tags = ["Event", "Site", "Date", "Round"].map(|name| record.tag(name));
        for tag in SIDES.map(|side| record.player(side)).into_iter().chain(tags) {
            identity = identity.text(&fold(tag.unwrap_or_default()));
        }
        // A game counts once in a position, for the move that was made when it first stood there.
        let mut seen = HashSet::with_capacity(game.positions().len());
        for (ply, position) in game.positions().iter().enumerate() {
            let key = Key::position(position);
            identity = identity.word(key.bits());
            if seen.insert(key) {
                let label = game.moves().get(ply).map_or(Label::NO_MOVE, |&mv| Label::of_move(position, mv));
                postings.push(Posting { key, label });
            }
        }
        Self { identity, source, players, event, postings }
    }

    /// The same for two copies of one game in one server, whatever their comments and notation.
    pub fn fingerprint(&self, server: ServerId) -> i64 {
        self.identity.word(server.0 as u64).number()
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.players.iter().chain([&self.event]).flatten()
    }
}
