//! The lessons that a server's members have saved.

use sqlx::any::AnyRow;

use super::boards::{stored_tree, tree_columns};
use super::keys::Keyed;
use super::row::{Fields, columns, upsert};
use super::set_aside::unless_damaged;
use super::{Result, Store, StoreError};
use crate::model::{GameId, Person, ServerId, Time, UserId};
use crate::study::{LessonLabel, SavedLesson, Shelf, folded};

const DELETE: &str = "DELETE FROM lessons WHERE server = $1 AND id = $2";

impl Store {
    /// The latest first.
    pub async fn shelf(&self, server: ServerId) -> Result<Shelf> {
        let query = sqlx::query(
            "SELECT id, first_id, name, player, author, variant, saved_at FROM lessons WHERE server = $1 ORDER BY id DESC",
        );
        let mut labels = Vec::new();
        for row in query.bind(server.0).fetch_all(&self.reader).await? {
            labels.extend(unless_damaged("a lesson", read_label(&row))?);
        }
        Ok(Shelf(labels))
    }

    pub async fn lesson(&self, server: ServerId, id: GameId) -> Result<Option<SavedLesson>> {
        let query = sqlx::query("SELECT * FROM lessons WHERE server = $1 AND id = $2").bind(server.0).bind(id.0);
        let Some(row) = query.fetch_optional(&self.reader).await? else { return Ok(None) };
        Ok(Some(SavedLesson { label: read_label(&row)?, tree: stored_tree(&row)?, bottom: row.keyed("bottom")? }))
    }

    /// Also gives the lesson's name and id to the board that it is made from. It is a conflict if another lesson than
    /// `replaced` has the name by now.
    pub async fn save_lesson(
        &self,
        server: ServerId,
        lesson: &SavedLesson,
        board: GameId,
        replaced: Option<GameId>,
    ) -> Result<()> {
        let (mut transaction, label) = (self.write().await?, &lesson.label);
        if let Some(replaced) = replaced {
            sqlx::query(DELETE).bind(server.0).bind(replaced.0).execute(&mut *transaction).await?;
        }
        let mut row = columns![
            "server" => server.0,
            "folded" => folded(&label.name),
            "id" => label.id.0,
            "first_id" => label.first_id.0,
            "name" => label.name.as_str(),
            "player" => label.author.id.0,
            "author" => label.author.name.as_str(),
            "variant" => label.variant.stored(),
            "bottom" => lesson.bottom.stored(),
            "saved_at" => label.saved_at.0,
        ];
        row.extend(tree_columns(&lesson.tree));
        if !upsert(&mut transaction, "lessons", "server, folded", "FALSE", row).await? {
            return Err(StoreError::Conflict);
        }
        let naming = sqlx::query("UPDATE boards SET lesson = $1, lesson_id = $2 WHERE id = $3");
        naming.bind(label.name.clone()).bind(label.id.0).bind(board.0).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn delete_lesson(&self, server: ServerId, id: GameId) -> Result<()> {
        Ok(sqlx::query(DELETE).bind(server.0).bind(id.0).execute(&self.writer).await.map(drop)?)
    }
}

fn read_label(row: &AnyRow) -> Result<LessonLabel> {
    Ok(LessonLabel {
        id: GameId(row.int("id")?),
        first_id: GameId(row.int("first_id")?),
        name: row.text("name")?,
        author: Person { id: UserId(row.int("player")?), name: row.text("author")? },
        variant: row.keyed("variant")?,
        saved_at: Time(row.int("saved_at")?),
    })
}
