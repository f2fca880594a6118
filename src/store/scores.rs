//! A player's results in a server and a variant, derived from their games. Direct messages together are one more server.

use std::collections::BTreeMap;

use sqlx::any::AnyRow;

use super::keys::Keyed;
use super::row::Fields;
use super::{Result, Store};
use crate::model::{ServerId, Time, UserId};
use crate::rating::{Played, Statistics, Streak, Tallies};
use crate::rules::Variant;
use crate::table::Contest;

macro_rules! results {
    ($columns:literal, $rest:literal) => {
        concat!("SELECT ", $columns, " FROM results WHERE player = $1 AND server = $2 AND variant = $3 ", $rest)
    };
}

/// How many of a player's games are read at first for their streak. More are read only while it goes on.
const STREAK_GAMES: usize = 8;

fn played(row: &AnyRow) -> Result<Played> {
    Ok(Played { level: row.maybe_keyed("lowest_level")?, counts: row.flag("counts")?, result: row.keyed("fate")? })
}

impl Store {
    async fn results(
        &self,
        sql: &'static str,
        server: Option<ServerId>,
        variant: Variant,
        user: UserId,
    ) -> Result<Vec<AnyRow>> {
        let query = sqlx::query(sql).bind(user.0).bind(server.unwrap_or_default().0).bind(variant.stored());
        Ok(query.fetch_all(&self.reader).await?)
    }

    /// How many games the player has finished in each variant.
    async fn game_counts(&self, server: Option<ServerId>, user: UserId) -> Result<BTreeMap<Variant, usize>> {
        let query =
            sqlx::query("SELECT variant, COUNT(*) AS games FROM results WHERE player = $1 AND server = $2 GROUP BY 1");
        let rows = query.bind(user.0).bind(server.unwrap_or_default().0).fetch_all(&self.reader).await?;
        rows.iter().map(|row| Ok((row.keyed("variant")?, row.int("games")? as usize))).collect()
    }

    pub async fn score(&self, server: Option<ServerId>, variant: Variant, user: UserId) -> Result<Tallies> {
        let sql = results!("lowest_level, counts, fate, COUNT(*) AS games", "GROUP BY 1, 2, 3");
        let mut tallies = Tallies::default();
        for row in self.results(sql, server, variant, user).await? {
            tallies.add(played(&row)?, row.int("games")?);
        }
        Ok(tallies)
    }

    async fn streak(&self, server: Option<ServerId>, variant: Variant, user: UserId) -> Result<Option<Streak>> {
        let mut count = STREAK_GAMES;
        loop {
            let query = sqlx::query(results!("lowest_level, counts, fate", "ORDER BY ended_at DESC LIMIT $4"));
            let query = query.bind(user.0).bind(server.unwrap_or_default().0).bind(variant.stored());
            let rows = query.bind(count as i64).fetch_all(&self.reader).await?;
            let latest = rows.iter().map(played).collect::<Result<Vec<_>>>()?;
            if latest.len() < count || Streak::begins_within(&latest) {
                return Ok(Streak::latest(&latest));
            }
            count *= 8;
        }
    }

    pub async fn statistics(&self, server: Option<ServerId>, variant: Variant, user: UserId) -> Result<Statistics> {
        let ratings = results!("ended_at, rating", "AND rating IS NOT NULL ORDER BY ended_at DESC LIMIT 200");
        let (tallies, streak, ratings, mut games, standing) = tokio::try_join!(
            self.score(server, variant, user),
            self.streak(server, variant, user),
            self.results(ratings, server, variant, user),
            self.game_counts(server, user),
            self.standing(server.unwrap_or_default().0, variant, user),
        )?;
        let learner = self.learner(user, variant).await?;
        Ok(Statistics {
            tallies,
            puzzle_rating: (!learner.seen.is_empty()).then(|| learner.puzzle_rating()),
            standing,
            streak,
            ratings: ratings
                .iter()
                .rev()
                .map(|row| Ok((Time(row.int("ended_at")?), row.int("rating")?)))
                .collect::<Result<_>>()?,
            games: games.remove(&variant).unwrap_or(0),
            other_variants: games.into_keys().collect(),
        })
    }

    /// A player's finished games, newest first.
    pub async fn games_of(
        &self,
        server: Option<ServerId>,
        variant: Variant,
        user: UserId,
        skip: usize,
        count: usize,
    ) -> Result<Vec<Contest>> {
        let query = sqlx::query(concat!(
            "SELECT * FROM games WHERE id IN (",
            results!("id", "ORDER BY ended_at DESC, id LIMIT $4 OFFSET $5"),
            ") ORDER BY ended_at DESC, id"
        ));
        let query = query.bind(user.0).bind(server.unwrap_or_default().0).bind(variant.stored());
        let query = query.bind(count as i64).bind(skip as i64);
        self.read_games(&query.fetch_all(&self.reader).await?).await
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::model::GameResult;
    use crate::service::tests::{ALICE, BOB, HERE};
    use crate::service::{ChallengeOptions, GameOptions};
    use crate::store::tests::{club_on, on_each};
    use crate::table::Command;

    #[tokio::test]
    async fn a_streak_that_outlasts_the_first_reading_is_counted_whole() {
        on_each(async |store| {
            let (mut club, length) = (club_on(store).await, STREAK_GAMES + 1);
            for loser in std::iter::once(ALICE).chain(std::iter::repeat_n(BOB, length)) {
                club.restart_after(Duration::from_secs(60));
                club.challenge(ALICE, GameOptions::default(), ChallengeOptions::default()).await;
                club.press(BOB, "Accept").await;
                club.say(ALICE, "c3-d4").await;
                club.say(BOB, "b6-a5").await;
                club.order(loser, Command::Resign).await;
            }
            let statistics = club.store.statistics(HERE.server, Variant::Russian, UserId(ALICE)).await.unwrap();
            assert_eq!(statistics.streak, Some(Streak { result: GameResult::Win, length }));
            // The loss and three of the quick wins were rated.
            assert_eq!(statistics.ratings.len(), 4);
        })
        .await;
    }
}
