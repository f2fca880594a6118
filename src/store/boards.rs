//! Study boards. Each game that a member opens has a board of its own, so that opening one loses no other.

use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::keys::Keyed;
use super::row::{Columns, Fields, columns, upsert};
use super::set_aside::unless_damaged;
use super::{OutboxRow, Result, Store, StoreError, games, outbox};
use crate::coach::Review;
use crate::model::{ChannelId, GameId, Person, Place, Snowflake, Time, UserId};
use crate::rules::{DrawRule, Game};
use crate::study::{EDITED_BOARDS_KEPT, Origin, ReviewWalk, StoredTree, StudyBoard, VIEWED_BOARDS_KEPT};

/// Which of a channel's boards are meant.
#[derive(Clone, Copy)]
pub(crate) enum BoardsOf {
    Own,
    OwnPublic,
    /// The user's own, and those that others show to the channel.
    Visible,
}

/// The names of these fields are part of the format.
#[derive(Serialize, Deserialize)]
struct StoredWalk {
    moves: String,
    review: String,
    deciding: Option<usize>,
    stop: usize,
    asking: bool,
}

impl Store {
    pub async fn board(&self, channel: ChannelId, id: GameId) -> Result<Option<StudyBoard>> {
        self.find_board("id = $2", channel, id.0).await
    }

    /// The board that was used last.
    pub async fn latest_board(&self, channel: ChannelId, user: UserId, among: BoardsOf) -> Result<Option<StudyBoard>> {
        let condition = match among {
            BoardsOf::Own => "player = $2",
            BoardsOf::OwnPublic => "player = $2 AND private = 0",
            BoardsOf::Visible => "(player = $2 OR private = 0)",
        };
        self.find_board(condition, channel, user.0).await
    }

    /// The private board on which the user last worked at the game from this origin.
    pub async fn worked_board(&self, channel: ChannelId, user: UserId, origin: Origin) -> Result<Option<StudyBoard>> {
        let query = sqlx::query(
            "SELECT * FROM boards WHERE channel = $1 AND player = $2 AND origin = $3 AND edited = 1 AND private = 1
             ORDER BY input DESC LIMIT 1",
        );
        let query = query.bind(channel.0).bind(user.0).bind(serde_json::to_string(&origin)?);
        readable(query.fetch_optional(&self.reader).await?)
    }

    async fn find_board(&self, condition: &str, channel: ChannelId, key: i64) -> Result<Option<StudyBoard>> {
        let sql = format!("SELECT * FROM boards WHERE channel = $1 AND {condition} ORDER BY input DESC LIMIT 1");
        readable(sqlx::query(AssertSqlSafe(sql)).bind(channel.0).bind(key).fetch_optional(&self.reader).await?)
    }

    /// Saves `next` in the place of `before` if that is still the stored state, or as a new board if it has none. The
    /// `letter` that shows it is saved with it.
    pub async fn save_board(
        &self,
        place: Place,
        before: Option<&StudyBoard>,
        next: &StudyBoard,
        letter: Option<OutboxRow>,
    ) -> Result<()> {
        let mut transaction = self.write().await?;
        if let Some(before) = before {
            let query = sqlx::query("DELETE FROM boards WHERE id = $1 AND input = $2");
            if query.bind(before.id.0).bind(before.input.0).execute(&mut *transaction).await?.rows_affected() != 1 {
                return Err(StoreError::Conflict);
            }
        }
        if !upsert(&mut transaction, "boards", "id", "FALSE", row(place, next)?).await? {
            return Err(StoreError::Conflict);
        }
        if before.is_none() {
            drop_oldest(&mut transaction, next.owner.id).await?;
        }
        outbox::put(&mut transaction, letter.as_slice()).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn close_board(&self, id: GameId) -> Result<()> {
        Ok(sqlx::query("DELETE FROM boards WHERE id = $1").bind(id.0).execute(&self.writer).await.map(drop)?)
    }
}

async fn drop_oldest(connection: &mut AnyConnection, user: UserId) -> Result<()> {
    for (is_edited, kept) in [(false, VIEWED_BOARDS_KEPT), (true, EDITED_BOARDS_KEPT)] {
        let query = sqlx::query(
            "DELETE FROM boards WHERE player = $1 AND edited = $2
             AND id NOT IN (SELECT id FROM boards WHERE player = $1 AND edited = $2 ORDER BY input DESC LIMIT $3)",
        );
        query.bind(user.0).bind(i64::from(is_edited)).bind(kept).execute(&mut *connection).await?;
    }
    Ok(())
}

/// Takes the user's name off the boards and lessons that others have made of their games. Raising a board's input keeps
/// an action that is under way from writing the name back.
pub(super) fn forgetting() -> impl Iterator<Item = String> {
    ["white", "black"].into_iter().flat_map(|side| {
        let nameless = format!("{side}_player = NULL, {side}_name = NULL WHERE {side}_player = $1");
        [format!("UPDATE boards SET input = input + 1, {nameless}"), format!("UPDATE lessons SET {nameless}")]
    })
}

/// The columns that boards and lessons share.
pub(super) fn tree_columns(StoredTree { pdn, members: [white, black] }: &StoredTree) -> Columns {
    columns![
        "pdn" => pdn.as_str(),
        "white_player" => white.as_ref().map(|member| member.id.0),
        "white_name" => white.as_ref().map(|member| member.name.as_str()),
        "black_player" => black.as_ref().map(|member| member.id.0),
        "black_name" => black.as_ref().map(|member| member.name.as_str()),
    ]
}

pub(super) fn stored_tree(row: &AnyRow) -> Result<StoredTree> {
    let member = |id, name| -> Result<_> {
        Ok(row.maybe_int(id)?.zip(row.maybe_text(name)?).map(|(id, name)| Person { id: UserId(id), name }))
    };
    let members = [member("white_player", "white_name")?, member("black_player", "black_name")?];
    Ok(StoredTree { pdn: row.text("pdn")?, members })
}

fn row(place: Place, board: &StudyBoard) -> Result<Columns> {
    let walk = board.walk.as_ref().map(|walk| StoredWalk {
        moves: games::moves_text(&walk.game),
        review: walk.review.to_text(),
        deciding: walk.deciding,
        stop: walk.stop,
        asking: walk.is_asking,
    });
    let mut row = columns![
        "id" => board.id.0,
        "channel" => place.channel.0,
        "server" => place.server.map(|server| server.0),
        "player" => board.owner.id.0,
        "name" => board.owner.name.as_str(),
        "origin" => serde_json::to_string(&board.origin)?,
        "lesson" => board.lesson.as_deref(),
        "lesson_id" => board.lesson_id.map(|id| id.0),
        "variant" => board.line.variant().stored(),
        "start" => board.line.start().to_string(),
        "moves" => games::moves_text(&board.line),
        "ply" => board.ply as i64,
        "bottom" => board.bottom.stored(),
        "private" => board.is_private,
        "edited" => board.is_edited,
        "walk" => walk.as_ref().map(serde_json::to_string).transpose()?,
        "language" => board.language.stored(),
        "theme" => board.theme.stored(),
        "changes" => board.changes,
        "input" => board.input.0,
        "used_at" => board.used_at.0,
    ];
    row.extend(tree_columns(&board.tree));
    Ok(row)
}

fn readable(row: Option<AnyRow>) -> Result<Option<StudyBoard>> {
    row.map_or(Ok(None), |row| unless_damaged("a study board", read(&row)))
}

fn read(row: &AnyRow) -> Result<StudyBoard> {
    let start = Game::with_rule(games::start(row)?, DrawRule::None);
    let line = games::replay(start.clone(), &row.text("moves")?)?;
    Ok(StudyBoard {
        id: GameId(row.int("id")?),
        owner: Person { id: UserId(row.int("player")?), name: row.text("name")? },
        origin: serde_json::from_str(&row.text("origin")?)?,
        lesson: row.maybe_text("lesson")?,
        lesson_id: row.maybe_int("lesson_id")?.map(GameId),
        tree: stored_tree(row)?,
        ply: (row.int("ply")? as usize).min(line.moves().len()),
        line,
        bottom: row.keyed("bottom")?,
        is_private: row.flag("private")?,
        is_edited: row.flag("edited")?,
        walk: row.maybe_text("walk")?.map(|text| read_walk(start, &text)).transpose()?,
        language: row.keyed("language")?,
        theme: row.keyed("theme")?,
        changes: row.int("changes")?,
        input: Snowflake(row.int("input")?),
        used_at: Time(row.int("used_at")?),
    })
}

fn read_walk(start: Game, text: &str) -> Result<ReviewWalk> {
    let StoredWalk { moves, review, deciding, stop, asking } = serde_json::from_str(text)?;
    let game = games::replay(start, &moves)?;
    let review = Review::from_text(&game, &review).filter(|review| stop < review.plies().len());
    let review = review.ok_or_else(|| StoreError::Damaged("a board's review does not fit its game".into()))?;
    Ok(ReviewWalk { game, review, deciding, stop, is_asking: asking })
}
