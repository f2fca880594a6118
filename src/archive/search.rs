//! What a search asks for, and its text in the id of a control.

use serde::{Deserialize, Serialize};

use super::condition::SIDES;
use super::key::Hasher;
use super::{Condition, Found, Key, Period};
use crate::model::GameResult;
use crate::openings::Opening;
use crate::rules::{Color, Game, Variant};

const RESULTS: [GameResult; 3] = [GameResult::Win, GameResult::Draw, GameResult::Loss];

/// A game must meet every condition that is given. The id of a control holds a whole search, as a short text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "SearchText")]
pub(crate) struct Search {
    pub player: Option<Key>,
    pub opponent: Option<Key>,
    /// The side that `player` held, and that `opponent` faced.
    pub side: Option<Color>,
    /// How the game went for `player`, or against `opponent`; with neither, for `side` or else the first player.
    pub result: Option<GameResult>,
    pub event: Option<Key>,
    pub period: Option<Period>,
    /// The game passed through one of this opening's positions.
    pub opening: Option<&'static Opening>,
    pub position: Option<Key>,
    pub variant: Option<Variant>,
}

impl Search {
    /// The players and the event that it names.
    pub fn names(&self) -> Vec<Key> {
        [self.player, self.opponent, self.event].into_iter().flatten().collect()
    }

    /// Those that have short lines in the index and leave few games come first.
    pub fn conditions(&self) -> Vec<Condition> {
        // A position's key holds its variant, and every opening is Russian.
        let is_implied = |variant| self.position.is_some() || (self.opening.is_some() && variant == Variant::Russian);
        let conditions = [
            self.event.map(Condition::Listed),
            self.opponent.map(Condition::Opponent),
            self.player.map(Condition::Player),
            self.opening.map(Condition::Opening),
            self.position.map(Condition::Listed),
            self.variant.filter(|&variant| !is_implied(variant)).map(Key::variant).map(Condition::Listed),
            Some(Condition::Result(self.result)),
            self.period.map(Condition::Period),
        ];
        conditions.into_iter().flatten().collect()
    }

    /// The side that it speaks of, unless that may be either or makes no difference.
    pub fn meant_side(&self) -> Option<Color> {
        match (self.player, self.opponent) {
            (None, None) => self.result.map(|_| self.side.unwrap_or(Color::White)),
            _ => self.side,
        }
    }

    /// What it begins with in these segments, before any condition.
    pub fn candidates(&self, segments: &[i64]) -> Found {
        Found::all_of(segments, self.meant_side())
    }

    /// The ply at which a game that was found is best opened: where it first had the position that was asked for.
    pub fn ply_in(&self, game: &Game) -> usize {
        let is_wanted = |position| Some(Key::position(position)) == self.position;
        game.positions().iter().position(is_wanted).unwrap_or(0)
    }
}

fn opening_text(opening: &Opening) -> String {
    Hasher::of("opening").text(opening.key).key().to_text()
}

/// One of a few values as its place among them.
fn choice_text<T: PartialEq>(all: &[T], choice: Option<T>) -> Option<String> {
    all.iter().position(|other| Some(other) == choice.as_ref()).map(|place| place.to_string())
}

fn choice<T: Copy>(all: &[T], text: &str) -> Option<T> {
    all.get(text.parse::<usize>().ok()?).copied()
}

/// The conditions in the order of their fields, with dots between them.
#[derive(Deserialize)]
struct SearchText(String);

impl From<Search> for String {
    fn from(search: Search) -> Self {
        let parts = [
            search.player.map(Key::to_text),
            search.opponent.map(Key::to_text),
            choice_text(&SIDES, search.side),
            choice_text(&RESULTS, search.result),
            search.event.map(Key::to_text),
            search.period.map(Period::to_text),
            search.opening.map(opening_text),
            search.position.map(Key::to_text),
            choice_text(Variant::ALL, search.variant),
        ];
        parts.map(Option::unwrap_or_default).join(".").trim_end_matches('.').to_owned()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("not the text of a search")]
struct NoSearch;

impl TryFrom<SearchText> for Search {
    type Error = NoSearch;

    fn try_from(SearchText(text): SearchText) -> Result<Self, NoSearch> {
        fn part<T>(text: Option<&str>, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, NoSearch> {
            text.filter(|text| !text.is_empty()).map(|text| read(text).ok_or(NoSearch)).transpose()
        }
        let mut parts = text.split('.');
        Ok(Self {
            player: part(parts.next(), Key::from_text)?,
            opponent: part(parts.next(), Key::from_text)?,
            side: part(parts.next(), |text| choice(&SIDES, text))?,
            result: part(parts.next(), |text| choice(&RESULTS, text))?,
            event: part(parts.next(), Key::from_text)?,
            period: part(parts.next(), Period::from_text)?,
            opening: part(parts.next(), |text| Opening::all().iter().find(|opening| opening_text(opening) == text))?,
            position: part(parts.next(), Key::from_text)?,
            variant: part(parts.next(), |text| choice(Variant::ALL, text))?,
        })
    }
}
