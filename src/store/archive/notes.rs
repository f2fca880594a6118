//! The comments and variations of archived games. A game has those of one collection, which alone can replace them, and
//! takes them along when it is removed.

use super::{Locked, among};
use crate::archive::{Added, GameNumber, Label};
use crate::store::Result;
use crate::store::row::Fields;

/// How the tags begin that a game's moves cannot be read without.
const TAGS_OF_THE_MOVES: [&str; 4] = ["[GameType ", "[Variant ", "[FEN ", "[Result "];

impl Locked<'_> {
    /// Offers each of these games a collection's annotated text of it, and counts in `added` what came of that.
    pub(super) async fn annotate(
        &mut self,
        collection: Label,
        games: Vec<(GameNumber, String)>,
        added: &mut Added,
    ) -> Result<()> {
        let annotator = i64::from(collection.0);
        for (number, pdn) in games {
            let query =
                sqlx::query("SELECT game, annotated, annotator FROM archive_games WHERE server = $1 AND number = $2");
            let row = query.bind(self.server.0).bind(number.0).fetch_one(&mut *self.connection).await?;
            let pdn = if row.maybe_int("game")?.is_some() { nameless(&pdn) } else { pdn };
            let owner = row.maybe_int("annotator")?;
            match row.maybe_text("annotated")? {
                // The same notes from another collection count as ignored, since they will leave with their owner.
                Some(kept) if kept == pdn && owner.is_none_or(|owner| owner == annotator) => {}
                Some(_) if owner != Some(annotator) => added.notes_ignored += 1,
                _ => {
                    let query = sqlx::query(
                        "UPDATE archive_games SET annotated = $3, annotator = $4 WHERE server = $1 AND number = $2",
                    );
                    let query = query.bind(self.server.0).bind(number.0).bind(pdn).bind(annotator);
                    query.execute(&mut *self.connection).await?;
                    added.annotated += 1;
                }
            }
        }
        Ok(())
    }

    /// Takes the notes that a collection gave off these games of one segment.
    pub(super) async fn clear_notes(
        &mut self,
        collection: Label,
        games: impl Iterator<Item = GameNumber>,
    ) -> Result<()> {
        let sql = format!(
            "UPDATE archive_games SET annotated = NULL, annotator = NULL WHERE server = $1 AND {} AND annotator = {}",
            among("number", games.map(|number| number.0)),
            collection.0
        );
        self.run(sql).await.map(drop)
    }
}

/// A game as we write it, without the tags that may name a member. Their names stay only where `/forget` finds them.
fn nameless(pdn: &str) -> String {
    let (tags, moves) = pdn.split_once("\n\n").unwrap_or(("", pdn));
    let kept = tags.lines().filter(|line| TAGS_OF_THE_MOVES.iter().any(|tag| line.starts_with(tag)));
    kept.chain(["", moves]).collect::<Vec<_>>().join("\n")
}
