//! Reading and writing rows by column name, in the three column types that both databases share.

use std::time::Duration;

use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, AssertSqlSafe, Row};

use super::Result;
use super::keys::Keyed;
use crate::model::{ChannelId, Place, ServerId};

/// A null keeps its type, because PostgreSQL fixes a statement's parameter types the first time it runs.
pub(super) enum Value {
    Int(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
}

macro_rules! values {
    ($($kind:ty => |$v:ident| $value:expr),*) => {$(
        impl From<$kind> for Value {
            fn from($v: $kind) -> Self {
                $value
            }
        }
    )*};
}

values!(
    i64 => |v| Self::Int(Some(v)),
    Option<i64> => |v| Self::Int(v),
    bool => |v| Self::Int(Some(v.into())),
    Option<Duration> => |v| Self::Int(v.map(|span| span.as_millis() as i64)),
    f64 => |v| Self::Real(Some(v)),
    Option<String> => |v| Self::Text(v),
    String => |v| Self::Text(Some(v)),
    &str => |v| Self::Text(Some(v.to_owned())),
    Option<&str> => |v| Self::Text(v.map(str::to_owned))
);

pub(super) type Columns = Vec<(&'static str, Value)>;

/// `columns!["id" => 1, "name" => "x"]`
macro_rules! columns {
    ($($name:expr => $value:expr),* $(,)?) => { vec![$(($name, $crate::store::row::Value::from($value))),*] };
}
pub(super) use columns;

pub(super) fn bound<'q>(sql: String, values: impl IntoIterator<Item = Value>) -> Query<'q, Any, AnyArguments> {
    values.into_iter().fold(sqlx::query(AssertSqlSafe(sql)), |query, value| match value {
        Value::Int(value) => query.bind(value),
        Value::Real(value) => query.bind(value),
        Value::Text(value) => query.bind(value),
    })
}

/// Inserts a row, or replaces the one with the same `key` if `condition` holds for it. Returns whether it wrote.
pub(super) async fn upsert(
    connection: &mut AnyConnection,
    table: &'static str,
    key: &'static str,
    condition: &'static str,
    columns: Columns,
) -> Result<bool> {
    let (names, values): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let slots: Vec<_> = (1..=names.len()).map(|n| format!("${n}")).collect();
    let updates: Vec<_> = names
        .iter()
        .filter(|name| !key.split(", ").any(|part| part == **name))
        .map(|name| format!("{name} = excluded.{name}"))
        .collect();
    let sql = format!(
        "INSERT INTO {table} ({}) VALUES ({}) ON CONFLICT ({key}) DO UPDATE SET {} WHERE {condition}",
        names.join(", "),
        slots.join(", "),
        updates.join(", ")
    );
    Ok(bound(sql, values).execute(connection).await?.rows_affected() == 1)
}

pub(super) trait Fields {
    fn int(&self, column: &str) -> Result<i64>;
    fn maybe_int(&self, column: &str) -> Result<Option<i64>>;
    fn text(&self, column: &str) -> Result<String>;
    fn maybe_text(&self, column: &str) -> Result<Option<String>>;

    fn flag(&self, column: &str) -> Result<bool> {
        Ok(self.int(column)? != 0)
    }

    fn span(&self, column: &str) -> Result<Option<Duration>> {
        Ok(self.maybe_int(column)?.map(|millis| Duration::from_millis(millis.max(0) as u64)))
    }

    fn keyed<T: Keyed>(&self, column: &str) -> Result<T> {
        T::from_stored(&self.text(column)?)
    }

    fn maybe_keyed<T: Keyed>(&self, column: &str) -> Result<Option<T>> {
        self.maybe_text(column)?.map(|key| T::from_stored(&key)).transpose()
    }
}

impl Fields for AnyRow {
    fn int(&self, column: &str) -> Result<i64> {
        Ok(self.try_get(column)?)
    }

    fn maybe_int(&self, column: &str) -> Result<Option<i64>> {
        Ok(self.try_get(column)?)
    }

    fn text(&self, column: &str) -> Result<String> {
        Ok(self.try_get(column)?)
    }

    fn maybe_text(&self, column: &str) -> Result<Option<String>> {
        Ok(self.try_get(column)?)
    }
}

pub(super) fn place(row: &AnyRow) -> Result<Place> {
    place_in(row, "id")
}

pub(super) fn place_in(row: &AnyRow, channel: &str) -> Result<Place> {
    Ok(Place { channel: ChannelId(row.int(channel)?), server: row.maybe_int("server")?.map(ServerId), parent: None })
}
