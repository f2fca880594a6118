//! A player's results, derived from their games.

use std::collections::BTreeMap;

use super::row::Fields;
use super::{Result, Store};
use crate::engine::Level;
use crate::table::{ServerId, UserId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub wins: i64,
    pub draws: i64,
    pub losses: i64,
}

impl Store {
    /// The games that count, by level. Direct messages together are one more server.
    pub async fn score(&self, server: Option<ServerId>, user: UserId) -> Result<BTreeMap<Level, Tally>> {
        let rows = sqlx::query(
            "SELECT lowest_level, COUNT(*) AS games,
                    CASE WHEN result = '1/2-1/2' THEN 'draw'
                         WHEN (result = '1-0') = (COALESCE(white_player, 0) = $1) THEN 'win' ELSE 'loss' END AS fate
             FROM games
             WHERE (white_player = $1 OR black_player = $1) AND COALESCE(server, 0) = $2
               AND counts = 1 AND result <> '*' AND lowest_level IS NOT NULL
             GROUP BY 1, 3",
        );
        let mut score = BTreeMap::<Level, Tally>::new();
        for row in rows.bind(user.0).bind(server.unwrap_or_default().0).fetch_all(&self.reader).await? {
            let tally = score.entry(row.keyed("lowest_level")?).or_default();
            *match row.text("fate")?.as_str() {
                "win" => &mut tally.wins,
                "draw" => &mut tally.draws,
                _ => &mut tally.losses,
            } += row.int("games")?;
        }
        Ok(score)
    }

    pub async fn has_played(&self, user: UserId) -> Result<bool> {
        let query = sqlx::query("SELECT id FROM games WHERE white_player = $1 OR black_player = $1 LIMIT 1");
        Ok(query.bind(user.0).fetch_optional(&self.reader).await?.is_some())
    }
}
