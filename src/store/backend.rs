//! Opening a database, and everything that differs between the kinds of database.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::migrate::Migrator;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Any, AnyPool, Transaction};

use super::{Result, Store, StoreError};

static SQLITE: Migrator = sqlx::migrate!("assets/migrations/sqlite");

/// How long a command waits for a database that is down before the player gets an apology.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(super) enum Backend {
    Sqlite,
}

impl Store {
    /// Opens the database, creating it if need be, and brings it up to date.
    pub async fn open(url: &str) -> Result<Self> {
        sqlx::any::install_default_drivers();
        if !url.starts_with("sqlite:") {
            return Err(StoreError::Setup("DATABASE_URL must begin with sqlite://".into()));
        }
        let options = SqliteConnectOptions::from_str(url)?;
        let path = options.get_filename();
        create_file(path).map_err(|error| StoreError::Setup(format!("cannot write {}: {error}", path.display())))?;
        // SQLite has one writer at a time; queueing for one connection is quicker than its sleeping busy handler.
        let writer = sqlite_pool(1).connect(url).await?;
        SQLITE.run(&writer).await?;
        sqlx::query("PRAGMA journal_mode = WAL").execute(&writer).await?;
        Ok(Self { backend: Backend::Sqlite, reader: sqlite_pool(3).connect_lazy(url)?, writer })
    }

    /// A database that lasts as long as the value.
    pub async fn in_memory() -> Result<Self> {
        sqlx::any::install_default_drivers();
        let pool: AnyPool = sqlite_pool(1).connect("sqlite::memory:").await?;
        SQLITE.run(&pool).await?;
        Ok(Self { backend: Backend::Sqlite, reader: pool.clone(), writer: pool })
    }

    pub async fn close(&self) {
        self.reader.close().await;
        self.writer.close().await;
    }

    pub(super) async fn write(&self) -> Result<Transaction<'static, Any>> {
        Ok(match self.backend {
            Backend::Sqlite => self.writer.begin_with("BEGIN IMMEDIATE").await?,
        })
    }
}

fn sqlite_pool(connections: u32) -> AnyPoolOptions {
    AnyPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(PATIENCE)
        .test_before_acquire(false)
        // What /forget deletes is overwritten, not left in free pages.
        .after_connect(|connection, _| {
            Box::pin(async { sqlx::query("PRAGMA secure_delete = ON").execute(connection).await.map(drop) })
        })
        .idle_timeout(None)
        .max_lifetime(None)
}

fn create_file(path: &Path) -> std::io::Result<()> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    // Closing any handle on a file drops the process's SQLite locks on it, so an existing one is left alone.
    if path.exists() { Ok(()) } else { std::fs::File::options().append(true).create(true).open(path).map(drop) }
}
