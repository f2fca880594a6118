//! Reviews that have been made, and the combinations that they found missed.

use super::keys::Keyed;
use super::row::{columns, upsert};
use super::{Result, Store};
use crate::coach::{Puzzle, Review};
use crate::model::{GameId, ServerId, Time, UserId};
use crate::rules::{Game, Variant};

/// Names a reviewed game: its id, or an import's id with the importer and the game's index. A study board's
/// own game is named like the only game of an import.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ReviewKey {
    pub id: GameId,
    pub imported: Option<(UserId, usize)>,
}

impl ReviewKey {
    fn number(self) -> i64 {
        self.imported.map_or(0, |(_, index)| index as i64)
    }
}

impl Store {
    pub async fn review(&self, key: ReviewKey, game: &Game) -> Result<Option<Review>> {
        let query = sqlx::query_scalar::<_, String>("SELECT body FROM reviews WHERE game = $1 AND number = $2");
        let text = query.bind(key.id.0).bind(key.number()).fetch_optional(&self.reader).await?;
        Ok(text.and_then(|text| Review::from_text(game, &text)))
    }

    pub async fn save_review(
        &self,
        server: Option<ServerId>,
        key: ReviewKey,
        review: &Review,
        missed: &[(UserId, Puzzle)],
        now: Time,
    ) -> Result<()> {
        let (mut transaction, server) = (self.write().await?, server.map(|server| server.0));
        // A review takes seconds, in which its game or a player may have been forgotten.
        let query = sqlx::query_as::<_, (Option<i64>, Option<i64>)>(
            "SELECT white_player, black_player FROM games WHERE id = $1
             UNION ALL SELECT player, player FROM imports WHERE player = $2 AND page = 0 AND id = $1
             UNION ALL SELECT player, player FROM boards WHERE id = $1
             UNION ALL SELECT NULL, NULL FROM archive_games WHERE fingerprint = $1",
        );
        let importer = key.imported.map(|(user, _)| user.0);
        let Some(players) = query.bind(key.id.0).bind(importer).fetch_optional(&mut *transaction).await? else {
            return Ok(());
        };
        let row = columns![
            "game" => key.id.0,
            "number" => key.number(),
            "server" => server,
            "player" => importer,
            "made_at" => now.0,
            "body" => review.to_text(),
        ];
        upsert(&mut transaction, "reviews", "game, number", "TRUE", row).await?;
        for (user, puzzle) in missed.iter().filter(|(user, _)| [players.0, players.1].contains(&Some(user.0))) {
            let row = columns!["player" => user.0, "puzzle" => puzzle.to_text(), "variant" => puzzle.position.variant().stored(), "server" => server, "made_at" => now.0];
            upsert(&mut transaction, "missed", "player, puzzle", "TRUE", row).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The latest combinations that the user missed and has not solved since.
    pub async fn missed(&self, user: UserId, variant: Variant) -> Result<Vec<Puzzle>> {
        let query = sqlx::query_scalar::<_, String>(
            "SELECT puzzle FROM missed WHERE player = $1 AND variant = $2 ORDER BY made_at DESC LIMIT 20",
        );
        Ok(query
            .bind(user.0)
            .bind(variant.stored())
            .fetch_all(&self.reader)
            .await?
            .iter()
            .filter_map(|text| Puzzle::from_text(text))
            .collect())
    }
}
