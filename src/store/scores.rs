//! A player's results in a server, derived from their games. Direct messages together are one more server.

use std::collections::BTreeMap;

use sqlx::any::AnyRow;

use super::row::Fields;
use super::{Result, Standing, Store, games};
use crate::coach::Step;
use crate::table::{ChannelId, Contest, Seat, ServerId, Strength, Time, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Win,
    Draw,
    Loss,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub wins: i64,
    pub draws: i64,
    pub losses: i64,
}

/// By the level that games count at, with all Adaptive steps as one, and under `None` those against people.
pub(crate) type Score = BTreeMap<Option<Strength>, Tally>;

#[derive(Debug, PartialEq)]
pub(crate) struct Statistics {
    pub score: Score,
    /// With the rank.
    pub standing: Option<(Standing, i64)>,
    /// The latest run of equal results among the games of `score`.
    pub streak: Option<(Fate, usize)>,
    /// The rating after each of the latest rated games, oldest first.
    pub ratings: Vec<(Time, i64)>,
    /// Every finished game, scored or not.
    pub games: usize,
}

/// A game that is running now.
#[derive(Debug, PartialEq)]
pub(crate) struct Running {
    pub channel: ChannelId,
    pub seats: [Seat; 2],
}

macro_rules! results {
    ($columns:literal, $rest:literal) => {
        concat!("SELECT ", $columns, " FROM results WHERE player = $1 AND server = $2 ", $rest)
    };
}

impl Store {
    async fn results(&self, sql: &'static str, server: Option<ServerId>, user: UserId) -> Result<Vec<AnyRow>> {
        Ok(sqlx::query(sql).bind(user.0).bind(server.unwrap_or_default().0).fetch_all(&self.reader).await?)
    }

    pub async fn score(&self, server: Option<ServerId>, user: UserId) -> Result<Score> {
        let sql =
            results!("lowest_level, fate, COUNT(*) AS games", "AND (counts = 1 OR lowest_level IS NULL) GROUP BY 1, 2");
        let mut score = Score::new();
        for row in self.results(sql, server, user).await? {
            let tally = score
                .entry(row.maybe_keyed("lowest_level")?.map(|level: Strength| level.at(Step::FIRST_GAME)))
                .or_default();
            *match row.keyed("fate")? {
                Fate::Win => &mut tally.wins,
                Fate::Draw => &mut tally.draws,
                Fate::Loss => &mut tally.losses,
            } += row.int("games")?;
        }
        Ok(score)
    }

    pub async fn statistics(&self, server: Option<ServerId>, user: UserId) -> Result<Statistics> {
        let fates = results!("fate", "AND (counts = 1 OR lowest_level IS NULL) ORDER BY ended_at DESC LIMIT 500");
        let ratings = results!("ended_at, rating", "AND rating IS NOT NULL ORDER BY ended_at DESC LIMIT 200");
        let (score, fates, ratings, games, standing) = tokio::try_join!(
            self.score(server, user),
            self.results(fates, server, user),
            self.results(ratings, server, user),
            self.results(results!("COUNT(*) AS games", ""), server, user),
            self.standing(server.unwrap_or_default().0, user),
        )?;
        let fates = fates.iter().map(|row| row.keyed("fate")).collect::<Result<Vec<Fate>>>()?;
        Ok(Statistics {
            score,
            standing,
            streak: fates.first().map(|&last| (last, fates.iter().take_while(|&&fate| fate == last).count())),
            ratings: ratings
                .iter()
                .rev()
                .map(|row| Ok((Time(row.int("ended_at")?), row.int("rating")?)))
                .collect::<Result<_>>()?,
            games: games[0].int("games")? as usize,
        })
    }

    /// A player's finished games, newest first.
    pub async fn games_of(
        &self,
        server: Option<ServerId>,
        user: UserId,
        skip: usize,
        count: usize,
    ) -> Result<Vec<Contest>> {
        let query = sqlx::query(concat!(
            "SELECT * FROM games WHERE id IN (",
            results!("id", "ORDER BY ended_at DESC, id LIMIT $3 OFFSET $4"),
            ") ORDER BY ended_at DESC, id"
        ));
        let query = query.bind(user.0).bind(server.unwrap_or_default().0).bind(count as i64).bind(skip as i64);
        query.fetch_all(&self.reader).await?.iter().map(games::read).collect()
    }

    /// Up to `count` of a server's running games: the user's first, then the most recently active.
    pub async fn running(&self, server: ServerId, user: UserId, count: usize) -> Result<Vec<Running>> {
        let query = sqlx::query(
            "SELECT * FROM games WHERE server = $1 AND ended_at IS NULL
             ORDER BY CASE WHEN white_player = $2 OR black_player = $2 THEN 0 ELSE 1 END, turn_began DESC LIMIT $3",
        );
        let rows = query.bind(server.0).bind(user.0).bind(count as i64).fetch_all(&self.reader).await?;
        rows.iter()
            .map(|row| Ok(Running { channel: ChannelId(row.int("channel")?), seats: games::seats(row)? }))
            .collect()
    }

    pub async fn has_played(&self, user: UserId) -> Result<bool> {
        let query = sqlx::query("SELECT id FROM games WHERE white_player = $1 OR black_player = $1 LIMIT 1");
        Ok(query.bind(user.0).fetch_optional(&self.reader).await?.is_some())
    }
}
