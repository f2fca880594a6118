//! The steps that bring a database up to date. One set serves both databases, so they cannot drift apart.
//!
//! They are listed here by hand because `sqlx::migrate!` would have sqlx, rustls and tokio compiled a second time.

use sqlx::SqlSafeStr;
use sqlx::migrate::{Migration, MigrationType, Migrator};

/// Each step's name and SQL; its place in the list is its format number. A database remembers the checksum of every
/// step that it has taken, so a released one is never edited.
const STEPS: &[(&str, &str)] = &[
    ("games", include_str!("../../assets/migrations/0001_games.sql")),
    ("people", include_str!("../../assets/migrations/0002_people.sql")),
    ("coach", include_str!("../../assets/migrations/0003_coach.sql")),
    ("outbox", include_str!("../../assets/migrations/0004_outbox.sql")),
    ("fair play", include_str!("../../assets/migrations/0005_fair_play.sql")),
    ("variants", include_str!("../../assets/migrations/0006_variants.sql")),
    ("archive", include_str!("../../assets/migrations/0007_archive.sql")),
    ("homework", include_str!("../../assets/migrations/0008_homework.sql")),
    ("tournaments", include_str!("../../assets/migrations/0009_tournaments.sql")),
    ("boards", include_str!("../../assets/migrations/0010_boards.sql")),
    ("lessons and notes", include_str!("../../assets/migrations/0011_lessons_and_notes.sql")),
];

/// The format that this release writes.
pub(super) const LATEST_FORMAT: i64 = STEPS.len() as i64;

pub(super) fn migrator() -> Migrator {
    let migration = |(format, &(name, sql)): (i64, &(&'static str, &'static str))| {
        Migration::new(format, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    };
    Migrator::with_migrations((1..).zip(STEPS).map(migration).collect())
}
