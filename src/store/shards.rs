//! Which shards a process serves, and so which rows are its business.

use std::ops::RangeInclusive;

use crate::model::ServerId;

/// The shards `first..=last` of `total`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shards {
    pub first: u32,
    pub last: u32,
    pub total: u32,
}

impl Shards {
    pub fn all(total: u32) -> Self {
        Self { first: 0, last: total - 1, total }
    }

    /// Reads `2-3/8` or `2/8`.
    pub fn read(text: &str) -> Option<Self> {
        let (range, total) = text.split_once('/')?;
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let [first, last, total] = [first, last, total].map(|number| number.trim().parse().ok());
        Some(Self { first: first?, last: last?, total: total? })
            .filter(|own| own.first <= own.last && own.last < own.total)
    }

    pub fn only(self, shard: u32) -> Self {
        Self { first: shard, last: shard, ..self }
    }

    pub fn each(self) -> RangeInclusive<u32> {
        self.first..=self.last
    }

    /// The shard that serves a server, or direct messages. It need not be one of these.
    pub fn of(self, server: Option<ServerId>) -> u32 {
        ((server.unwrap_or_default().0 as u64 >> 22) % u64::from(self.total)) as u32
    }

    /// A condition on a `server` column. Direct messages belong to shard 0.
    pub(super) fn condition(self) -> String {
        format!("((COALESCE(server, 0) >> 22) % {}) BETWEEN {} AND {}", self.total, self.first, self.last)
    }
}
