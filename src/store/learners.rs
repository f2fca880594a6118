//! A user's progress: their Adaptive step and their puzzle rating.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use sqlx::AnyConnection;
use sqlx::any::AnyRow;

use super::row::{Fields, columns, upsert};
use super::{Result, Store, ratings};
use crate::coach::{Puzzle, Step};
use crate::table::{RatingChange, UserId};

const FIRST_RATING: f64 = 1000.0;
/// A puzzle's rating is an estimate, and this is how far it is trusted.
const PUZZLE_DEVIATION: f64 = 100.0;
const PUZZLES_REMEMBERED: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Learner {
    pub step: Step,
    rating: Glicko2Rating,
    seen: Vec<u32>,
}

impl Default for Learner {
    fn default() -> Self {
        Self {
            step: Step::FIRST_GAME,
            rating: Glicko2Rating { rating: FIRST_RATING, ..Glicko2Rating::new() },
            seen: Vec::new(),
        }
    }
}

/// By position, so that it holds when the collection changes.
fn checksum(puzzle: &Puzzle) -> u32 {
    crc32fast::hash(puzzle.position.to_string().as_bytes())
}

impl Learner {
    pub fn rating(&self) -> i64 {
        self.rating.rating.round() as i64
    }

    pub fn has_seen(&self, puzzle: &Puzzle) -> bool {
        self.seen.contains(&checksum(puzzle))
    }

    pub(super) fn attempt(&mut self, puzzle: &Puzzle, solved: bool) -> RatingChange {
        let before = self.rating();
        let opponent =
            Glicko2Rating { rating: puzzle.rating.into(), deviation: PUZZLE_DEVIATION, ..Glicko2Rating::new() };
        let outcome = if solved { Outcomes::WIN } else { Outcomes::LOSS };
        self.rating = glicko2(&self.rating, &opponent, &outcome, &Glicko2Config::new()).0;
        self.seen.insert(0, checksum(puzzle));
        self.seen.truncate(PUZZLES_REMEMBERED);
        RatingChange { after: self.rating(), gain: self.rating() - before }
    }
}

fn read(row: Option<AnyRow>) -> Result<Learner> {
    let Some(row) = row else { return Ok(Learner::default()) };
    Ok(Learner {
        step: Step::new(row.int("step")? as u8).unwrap_or(Step::FIRST_GAME),
        rating: ratings::rating(&row)?,
        seen: row.text("seen")?.split(' ').filter_map(|sum| sum.parse().ok()).collect(),
    })
}

impl Store {
    pub async fn learner(&self, user: UserId) -> Result<Learner> {
        read(sqlx::query("SELECT * FROM learners WHERE player = $1").bind(user.0).fetch_optional(&self.reader).await?)
    }
}

/// Changes a user's progress inside a transaction. The idle update locks the row.
pub(super) async fn change<T>(
    connection: &mut AnyConnection,
    user: UserId,
    change: impl FnOnce(&mut Learner) -> T,
) -> Result<T> {
    let query = sqlx::query("UPDATE learners SET step = step WHERE player = $1 RETURNING *").bind(user.0);
    let mut learner = read(query.fetch_optional(&mut *connection).await?)?;
    let changed = change(&mut learner);
    let row = columns![
        "player" => user.0,
        "step" => i64::from(learner.step.number()),
        "rating" => learner.rating.rating,
        "deviation" => learner.rating.deviation,
        "volatility" => learner.rating.volatility,
        "seen" => learner.seen.iter().map(u32::to_string).collect::<Vec<_>>().join(" "),
    ];
    upsert(connection, "learners", "player", "TRUE", row).await?;
    Ok(changed)
}
