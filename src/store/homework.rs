//! Each channel's homework, and members' attempts at it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::keys::Keyed;
use super::row::{Fields, columns, place_in, upsert};
use super::set_aside::unless_damaged;
use super::{OutboxRow, Result, Shards, Store, StoreError, games, outbox};
use crate::homework::{Attempt, End, Homework, Pupil, Stage, Task, Timetable};
use crate::model::{ChannelId, GameId, Person, Time, UserId};
use crate::rules::{DrawRule, Game, Position};

const CLOSE: &str = "UPDATE homework SET stage = 'closed', wakes_at = NULL WHERE id = $1 AND stage <> 'closed'";

#[derive(Serialize, Deserialize)]
struct StoredTask {
    variant: String,
    start: String,
    moves: String,
    asked: usize,
}

impl StoredTask {
    fn of(task: &Task) -> Self {
        let (variant, start) = (task.position().variant().stored().into(), task.position().to_string());
        Self { variant, start, moves: games::moves_text(&task.solution), asked: task.asked }
    }

    fn read(self) -> Result<Task> {
        let start = Position::read_stored(Keyed::from_stored(&self.variant)?, &self.start);
        let start = start.map_err(|error| StoreError::Damaged(error.to_string()))?;
        let solution = games::replay(Game::with_rule(start, DrawRule::None), &self.moves)?;
        Ok(Task { asked: self.asked.min(solution.moves().len()), solution })
    }
}

fn read(row: &AnyRow) -> Result<Homework> {
    let tasks: Vec<StoredTask> = serde_json::from_str(&row.text("tasks")?)?;
    Ok(Homework {
        id: GameId(row.int("id")?),
        place: place_in(row, "channel")?,
        organiser: row.maybe_int("organiser")?.map(UserId),
        title: row.maybe_text("title")?,
        tasks: tasks.into_iter().map(StoredTask::read).collect::<Result<_>>()?,
        language: row.keyed("language")?,
        theme: row.keyed("theme")?,
        timetable: Timetable {
            set_at: Time(row.int("set_at")?),
            remind_at: row.maybe_int("remind_at")?.map(Time),
            due_at: Time(row.int("due_at")?),
        },
        stage: row.keyed("stage")?,
    })
}

/// Moves homework on to the stage that `next` has. Refused if its stored stage is no longer `before`.
async fn change_stage(connection: &mut AnyConnection, before: Stage, next: &Homework) -> Result<()> {
    let query = sqlx::query("UPDATE homework SET stage = $1, wakes_at = $2 WHERE id = $3 AND stage = $4");
    let query =
        query.bind(next.stage.stored()).bind(next.wakes_at().map(|at| at.0)).bind(next.id.0).bind(before.stored());
    if query.execute(connection).await?.rows_affected() == 1 { Ok(()) } else { Err(StoreError::Conflict) }
}

impl Store {
    /// Homework, only if it was set in this channel.
    pub async fn homework(&self, channel: ChannelId, id: GameId) -> Result<Option<Homework>> {
        let query = sqlx::query("SELECT * FROM homework WHERE channel = $1 AND id = $2").bind(channel.0).bind(id.0);
        query.fetch_optional(&self.reader).await?.as_ref().map(read).transpose()
    }

    /// The channel's latest homework, or the one that was set so many times `back` before it.
    pub async fn latest_homework(&self, channel: ChannelId, back: u32) -> Result<Option<Homework>> {
        let query = sqlx::query(
            "SELECT * FROM homework WHERE channel = $1 ORDER BY stage = 'closed', set_at DESC LIMIT 1 OFFSET $2",
        );
        self.read_or_close(query.bind(channel.0).bind(i64::from(back)).fetch_optional(&self.reader).await?).await
    }

    /// Homework that cannot be read is closed and passed over, so that its channel can be given more.
    async fn read_or_close(&self, row: Option<AnyRow>) -> Result<Option<Homework>> {
        let Some(row) = row else { return Ok(None) };
        let homework = read(&row).inspect_err(|error| tracing::error!(%error, "homework is closed as unreadable"));
        if homework.is_err() {
            sqlx::query(CLOSE).bind(row.int("id")?).execute(&self.writer).await?;
        }
        Ok(homework.ok())
    }

    /// Saves new homework with the letter that announces it, after closing the `overdue` one with the letter that tells
    /// of that. It is a conflict if the channel has other homework that is open.
    pub async fn set_homework(
        &self,
        homework: &Homework,
        letter: OutboxRow,
        overdue: Option<(GameId, OutboxRow)>,
    ) -> Result<()> {
        let (place, Timetable { set_at, remind_at, due_at }) = (homework.place, homework.timetable);
        let mut transaction = self.write().await?;
        if let Some((id, closing)) = overdue
            && sqlx::query(CLOSE).bind(id.0).execute(&mut *transaction).await?.rows_affected() == 1
        {
            outbox::put(&mut transaction, &[closing]).await?;
        }
        let row = columns![
            "id" => homework.id.0,
            "server" => place.server.map(|server| server.0),
            "channel" => place.channel.0,
            "organiser" => homework.organiser.map(|user| user.0),
            "title" => homework.title.as_deref(),
            "tasks" => serde_json::to_string(&homework.tasks.iter().map(StoredTask::of).collect::<Vec<_>>())?,
            "language" => homework.language.stored(),
            "theme" => homework.theme.stored(),
            "set_at" => set_at.0,
            "remind_at" => remind_at.map(|at| at.0),
            "due_at" => due_at.0,
            "stage" => homework.stage.stored(),
            "wakes_at" => homework.wakes_at().map(|at| at.0),
        ];
        match upsert(&mut transaction, "homework", "id", "FALSE", row).await {
            Err(StoreError::Database(sqlx::Error::Database(error))) if error.is_unique_violation() => {
                return Err(StoreError::Conflict);
            }
            written => written?,
        };
        outbox::put(&mut transaction, &[letter]).await?;
        Ok(transaction.commit().await?)
    }

    /// Saves the stage of `next` with the letter that tells of it, if the stored stage is still `before`.
    pub async fn advance_homework(&self, before: Stage, next: &Homework, letter: OutboxRow) -> Result<()> {
        let mut transaction = self.write().await?;
        change_stage(&mut transaction, before, next).await?;
        outbox::put(&mut transaction, &[letter]).await?;
        Ok(transaction.commit().await?)
    }

    /// One piece of homework on these shards whose reminder or due date has come.
    pub async fn waking_homework(&self, shards: Shards, now: Time) -> Result<Option<Homework>> {
        let sql =
            format!("SELECT * FROM homework WHERE wakes_at <= $1 AND {} ORDER BY wakes_at LIMIT 1", shards.condition());
        self.read_or_close(sqlx::query(AssertSqlSafe(sql)).bind(now.0).fetch_optional(&self.reader).await?).await
    }

    /// Everybody who has responded to any of its positions.
    pub async fn pupils(&self, homework: &Homework) -> Result<Vec<Pupil>> {
        let query =
            sqlx::query("SELECT * FROM homework_attempts WHERE homework = $1 AND changes > 0").bind(homework.id.0);
        gather(homework, &query.fetch_all(&self.reader).await?)
    }

    /// What one member has done, which may be nothing yet.
    pub async fn pupil(&self, homework: &Homework, person: &Person) -> Result<Pupil> {
        let query = sqlx::query("SELECT * FROM homework_attempts WHERE homework = $1 AND player = $2");
        let rows = query.bind(homework.id.0).bind(person.id.0).fetch_all(&self.reader).await?;
        let attempts = gather(homework, &rows)?.pop().map(|pupil| pupil.attempts);
        Ok(Pupil { person: person.clone(), attempts: attempts.unwrap_or_else(|| untouched(homework)) })
    }

    /// Notes which position a member's board shows.
    pub async fn note_shown(&self, homework: &Homework, person: &Person, task: usize, now: Time) -> Result<()> {
        let mut transaction = self.write().await?;
        let clear = sqlx::query("UPDATE homework_attempts SET shown_at = NULL WHERE homework = $1 AND player = $2");
        clear.bind(homework.id.0).bind(person.id.0).execute(&mut *transaction).await?;
        let note = sqlx::query(
            "INSERT INTO homework_attempts (homework, player, task, server, name, ply, wrong_moves, changes, shown_at)
             VALUES ($1, $2, $3, $4, $5, 0, 0, 0, $6)
             ON CONFLICT (homework, player, task) DO UPDATE SET shown_at = excluded.shown_at",
        );
        let note = note.bind(homework.id.0).bind(person.id.0).bind(task as i64);
        let note = note.bind(homework.place.server.map(|server| server.0)).bind(person.name.clone()).bind(now.0);
        note.execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// The channel's open homework, the unfinished position of it that a member was last shown, and when that was.
    pub async fn shown_task(&self, channel: ChannelId, user: UserId) -> Result<Option<(Homework, usize, Time)>> {
        let query = sqlx::query(
            "SELECT homework.*, task, shown_at FROM homework JOIN homework_attempts ON homework_attempts.homework = id
             WHERE channel = $1 AND stage <> 'closed' AND player = $2
                 AND shown_at IS NOT NULL AND solved_at IS NULL AND gave_up_at IS NULL",
        );
        let row = query.bind(channel.0).bind(user.0).fetch_optional(&self.reader).await?;
        let shown = |row: AnyRow| Ok((read(&row)?, row.int("task")? as usize, Time(row.int("shown_at")?)));
        Ok(unless_damaged("homework", row.map(shown).transpose())?.flatten())
    }

    /// Saves a member's attempt at one position, if it follows the stored one.
    pub async fn save_attempt(&self, homework: &Homework, pupil: &Pupil, task: usize) -> Result<()> {
        let attempt = pupil.attempts[task];
        let (solved_at, gave_up_at) = match attempt.end {
            Some(End::Solved(at)) => (Some(at.0), None),
            Some(End::GaveUp(at)) => (None, Some(at.0)),
            None => (None, None),
        };
        let row = columns![
            "homework" => homework.id.0,
            "player" => pupil.person.id.0,
            "task" => task as i64,
            "server" => homework.place.server.map(|server| server.0),
            "name" => pupil.person.name.as_str(),
            "ply" => attempt.ply as i64,
            "wrong_moves" => i64::from(attempt.wrong_moves),
            "changes" => attempt.changes,
            "solved_at" => solved_at,
            "gave_up_at" => gave_up_at,
        ];
        let (key, follows) = ("homework, player, task", "homework_attempts.changes + 1 = excluded.changes");
        let written = upsert(&mut *self.writer.acquire().await?, "homework_attempts", key, follows, row).await?;
        if written { Ok(()) } else { Err(StoreError::Conflict) }
    }
}

fn untouched(homework: &Homework) -> Vec<Attempt> {
    vec![Attempt::default(); homework.tasks.len()]
}

fn gather(homework: &Homework, rows: &[AnyRow]) -> Result<Vec<Pupil>> {
    let mut pupils = BTreeMap::new();
    for row in rows {
        let person = Person { id: UserId(row.int("player")?), name: row.text("name")? };
        let pupil = pupils.entry(person.id).or_insert_with(|| Pupil { person, attempts: untouched(homework) });
        let solved = row.maybe_int("solved_at")?.map(|at| End::Solved(Time(at)));
        let end = solved.or(row.maybe_int("gave_up_at")?.map(|at| End::GaveUp(Time(at))));
        let index = row.int("task")? as usize;
        if let Some((attempt, task)) = pupil.attempts.get_mut(index).zip(homework.tasks.get(index)) {
            let (ply, wrong_moves) = (task.asked.min(row.int("ply")? as usize), row.int("wrong_moves")? as u32);
            *attempt = Attempt { ply, wrong_moves, changes: row.int("changes")?, end };
        }
    }
    Ok(pupils.into_values().collect())
}
