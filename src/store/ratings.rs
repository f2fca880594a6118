//! Each server's Glicko-2 ratings. A game changes them in the transaction that ends it, and so exactly once.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};

use super::row::{Fields, columns, upsert};
use super::{Result, Store};
use crate::rules::Color;
use crate::table::{Ending, Person, RatingChange, ServerId, Time, UserId};

/// A rating grows less certain for each week without a game.
const WEEK_SECONDS: u64 = 7 * 86_400;
/// A rating with a greater deviation is shown as provisional.
const SETTLED: f64 = 110.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Standing {
    pub name: String,
    pub rating: i64,
    pub provisional: bool,
    pub games: i64,
}

fn standing(row: &AnyRow) -> Result<Standing> {
    let rating = rating(row)?;
    let provisional = rating.deviation > SETTLED;
    Ok(Standing {
        name: row.text("name")?,
        rating: rating.rating.round() as i64,
        provisional,
        games: row.int("games")?,
    })
}

pub(super) fn rating(row: &AnyRow) -> Result<Glicko2Rating> {
    Ok(Glicko2Rating {
        rating: row.try_get("rating")?,
        deviation: row.try_get("deviation")?,
        volatility: row.try_get("volatility")?,
    })
}

impl Store {
    /// `count` players from rank `skip + 1` on, and how many the server has.
    pub async fn leaders(&self, server: ServerId, skip: usize, count: usize) -> Result<(Vec<Standing>, usize)> {
        let query =
            sqlx::query("SELECT * FROM ratings WHERE server = $1 ORDER BY rating DESC, player LIMIT $2 OFFSET $3");
        let rows = query.bind(server.0).bind(count as i64).bind(skip as i64).fetch_all(&self.reader).await?;
        let total = sqlx::query_scalar::<_, i64>("SELECT COUNT(*) FROM ratings WHERE server = $1").bind(server.0);
        Ok((rows.iter().map(standing).collect::<Result<_>>()?, total.fetch_one(&self.reader).await? as usize))
    }

    /// A player's standing and rank.
    pub(super) async fn standing(&self, server: i64, user: UserId) -> Result<Option<(Standing, i64)>> {
        let query = sqlx::query(
            "SELECT own.*, (SELECT COUNT(*) FROM ratings WHERE server = $1 AND rating > own.rating) AS ahead
             FROM ratings AS own WHERE server = $1 AND player = $2",
        );
        let row = query.bind(server).bind(user.0).fetch_optional(&self.reader).await?;
        row.map(|row| Ok((standing(&row)?, row.int("ahead")? + 1))).transpose()
    }
}

/// Rates a finished game between White and Black.
pub(super) async fn rate(
    connection: &mut AnyConnection,
    server: ServerId,
    players: [&Person; 2],
    ending: Ending,
) -> Result<[RatingChange; 2]> {
    let mut before = [(Glicko2Rating::new(), 0); 2];
    // Writing a row locks it, new or not. Taking both in id order keeps two games of one pair from deadlocking.
    for side in if players[0].id < players[1].id { [0, 1] } else { [1, 0] } {
        let (player, new) = (players[side], Glicko2Rating::new());
        let query = sqlx::query(
            "INSERT INTO ratings (server, player, name, rating, deviation, volatility, games, played_at)
             VALUES ($1, $2, $3, $4, $5, $6, 0, $7)
             ON CONFLICT (server, player) DO UPDATE SET name = excluded.name RETURNING *",
        );
        let query = query.bind(server.0).bind(player.id.0).bind(player.name.clone());
        let query = query.bind(new.rating).bind(new.deviation).bind(new.volatility).bind(ending.at.0);
        let row = query.fetch_one(&mut *connection).await?;
        let idle_weeks = (ending.at - Time(row.int("played_at")?)).as_secs() / WEEK_SECONDS;
        before[side] = ((0..idle_weeks).fold(rating(&row)?, |rating, _| decay_deviation(&rating)), row.int("games")?);
    }
    let outcome = match ending.winner {
        Some(Color::White) => Outcomes::WIN,
        Some(Color::Black) => Outcomes::LOSS,
        None => Outcomes::DRAW,
    };
    let after: [_; 2] = glicko2(&before[0].0, &before[1].0, &outcome, &Glicko2Config::new()).into();
    for side in 0..2 {
        let row = columns![
            "server" => server.0,
            "player" => players[side].id.0,
            "name" => players[side].name.as_str(),
            "rating" => after[side].rating,
            "deviation" => after[side].deviation,
            "volatility" => after[side].volatility,
            "games" => before[side].1 + 1,
            "played_at" => ending.at.0,
        ];
        upsert(connection, "ratings", "server, player", "TRUE", row).await?;
    }
    Ok([0, 1].map(|side| {
        let (before, after) = (before[side].0.rating.round() as i64, after[side].rating.round() as i64);
        RatingChange { after, gain: after - before }
    }))
}
