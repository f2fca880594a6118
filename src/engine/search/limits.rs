//! When a search must stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// The most that a search may spend; it stops at the first limit that it meets. Every search finishes its first
/// iteration, so that it has a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    /// Time on the wall clock.
    pub(crate) time: Option<Duration>,
}

/// Ends a search from another thread.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop(Arc<AtomicBool>);

impl Stop {
    pub(crate) fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The running account of one search.
pub(crate) struct Budget {
    pub(crate) nodes: u64,
    /// Once set, every score that the search returns is void.
    pub(in crate::engine) spent: bool,
    pub(crate) limits: Limits,
    /// Whether Master may stop well short of the limits when its move looks obvious.
    pub(in crate::engine) stops_early: bool,
    next_check: u64,
    started: Instant,
    ceiling: Option<(ThreadTime, Duration)>,
    stop: Stop,
}

/// Nodes between two looks at the clock.
const CHECK_EVERY: u64 = 1024;

impl Budget {
    /// A budget that cannot run out until it is armed.
    pub(crate) fn new(limits: Limits, stop: Stop) -> Budget {
        Budget {
            nodes: 0,
            spent: false,
            limits,
            stops_early: false,
            next_check: u64::MAX,
            started: Instant::now(),
            ceiling: None,
            stop,
        }
    }

    /// Lets Master stop well short of the limits when its move looks obvious.
    pub(crate) fn stopping_early(self) -> Budget {
        Budget { stops_early: true, ..self }
    }

    /// Also limits the time that this thread spends on a processor, which a busy machine does not use up.
    pub(in crate::engine) fn with_ceiling(self, ceiling: Duration) -> Budget {
        Budget { ceiling: ThreadTime::try_now().ok().map(|started| (started, ceiling)), ..self }
    }

    /// Starts to enforce the limits.
    pub(in crate::engine) fn arm(&mut self) {
        self.next_check = self.nodes;
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The share of the time or of the nodes that has gone, whichever is more.
    pub(in crate::engine) fn share_spent(&self) -> f64 {
        let time = self.limits.time.map_or(0.0, |time| self.elapsed().div_duration_f64(time));
        time.max(self.limits.nodes.map_or(0.0, |nodes| self.nodes as f64 / nodes as f64))
    }

    /// Counts a node, and says whether the search must stop.
    #[inline(always)]
    pub(in crate::engine) fn tick(&mut self) -> bool {
        self.nodes += 1;
        self.nodes >= self.next_check && self.check()
    }

    #[cold]
    fn check(&mut self) -> bool {
        let (elapsed, nodes) = (self.elapsed(), self.limits.nodes.unwrap_or(u64::MAX));
        // Reading the thread's time is a system call, and it cannot be ahead of the wall clock.
        let over_ceiling =
            |(started, ceiling): (ThreadTime, Duration)| elapsed >= ceiling && started.elapsed() >= ceiling;
        self.spent = self.spent
            || self.nodes >= nodes
            || self.stop.is_raised()
            || self.limits.time.is_some_and(|time| elapsed >= time)
            || self.ceiling.is_some_and(over_ceiling);
        self.next_check = if self.spent { 0 } else { nodes.min(self.nodes + CHECK_EVERY) };
        self.spent
    }
}
