//! The transposition table: what earlier searches found out about a position.

use crate::rules::Variant;
use crate::rules::bits::{Board, Geometry, Rules};

/// Identifies a position for a search of `depth` plies. The running draw count is part of it exactly when that search
/// could reach the draw, so that no score is reused across the limit.
#[inline(always)]
pub(super) fn key(board: &Board<impl Rules>, quiet_plies: u32, depth: u32) -> u64 {
    let can_draw = quiet_plies + depth >= board.draw_limit() && board.kings.any();
    hash(board, if can_draw { quiet_plies + 1 } else { 0 })
}

/// Identifies the pieces and the side to move, which is what a repetition repeats.
#[inline(always)]
pub(super) fn board_key(board: &Board<impl Rules>) -> u64 {
    hash(board, 0)
}

#[inline(always)]
fn hash(board: &Board<impl Rules>, count: u32) -> u64 {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let (bits, kings) = (board.geometry().bits(), board.kings.0);
    let first = board.own.0 | (board.turn.index() as u64) << bits | u64::from(count) << (bits + 1);
    // On the small board the kings fit in the spare bits of the two words. On the large one they are mixed in after.
    let (first, second, third) = match board.geometry() {
        Geometry::Eight => (first | kings << 46, board.enemy.0 | kings >> 18 << bits, 0),
        Geometry::Ten => (first, board.enemy.0, kings),
    };
    fold(fold(first ^ 0x9e37_79b9_7f4a_7c15, second ^ 0xd1b5_4a32_d192_ed03) ^ third, 0x2545_f491_4f6c_dd1d)
}

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    /// The bound that a search of the window from `alpha` to `beta` proved by returning `score`.
    #[inline(always)]
    pub(super) fn of(score: i32, alpha: i32, beta: i32) -> Bound {
        if score >= beta {
            Bound::Lower
        } else if score <= alpha {
            Bound::Upper
        } else {
            Bound::Exact
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct TranspositionEntry {
    /// The low half of the key, which tells this position from the others that share its bucket.
    check: u32,
    score: i16,
    /// The best move's place in the generator's list, or 255, which is past its end, if no move stood out.
    best: u8,
    /// The depth above two bits of bound; 0 in an empty entry.
    depth_and_bound: u8,
}

/// The greatest depth that an entry can hold.
pub(super) const MAX_DEPTH: u32 = 63;

impl TranspositionEntry {
    #[inline(always)]
    pub(super) fn score(self) -> i32 {
        self.score.into()
    }

    #[inline(always)]
    pub(super) fn best(self) -> usize {
        self.best.into()
    }

    #[inline(always)]
    pub(super) fn depth(self) -> u32 {
        u32::from(self.depth_and_bound >> 2)
    }

    #[inline(always)]
    pub(super) fn is(self, bound: Bound) -> bool {
        self.depth_and_bound & bound as u8 == bound as u8
    }

    /// Whether the entry, whose score is `score` from the root, puts the true score outside a window or pins it down.
    #[inline(always)]
    pub(super) fn settles(self, score: i32, alpha: i32, beta: i32) -> bool {
        self.is(Bound::of(score, alpha, beta))
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([TranspositionEntry; 4]);

/// The low bits of an entry's check hold its age.
const AGE: u32 = 0b111;

pub(in crate::engine) struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u32,
    /// The variant that the entries belong to.
    variant: Variant,
}

impl TranspositionTable {
    pub(in crate::engine) fn new(bytes: usize) -> TranspositionTable {
        TranspositionTable {
            buckets: vec![Bucket::default(); (bytes / size_of::<Bucket>()).max(1)],
            age: 0,
            variant: Variant::default(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.buckets.fill(Bucket::default());
        self.age = 0;
    }

    /// Marks the start of a search. Older entries are replaced first, and those of another variant are dropped.
    pub(super) fn begin_search(&mut self, variant: Variant) {
        if std::mem::replace(&mut self.variant, variant) != variant {
            self.clear();
        }
        self.age = (self.age + 1) & AGE;
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<TranspositionEntry> {
        self.buckets[self.index(key)].0.iter().find(|entry| entry.check ^ key as u32 <= AGE).copied()
    }

    #[inline(always)]
    pub(super) fn put(&mut self, key: u64, depth: u32, score: i32, bound: Bound, best: usize) {
        let (index, age) = (self.index(key), self.age);
        let bucket = &mut self.buckets[index].0;
        let worth = |entry: &TranspositionEntry| match entry.check ^ key as u32 <= AGE {
            true => 0,
            false => 64 + entry.depth() - 4 * (age.wrapping_sub(entry.check) & AGE),
        };
        let slot = (0..4).map(|slot| worth(&bucket[slot]) << 2 | slot as u32).min().unwrap_or(0) as usize & 3;
        bucket[slot] = TranspositionEntry {
            check: key as u32 & !AGE | age,
            score: score as i16,
            best: best as u8,
            depth_and_bound: (depth.min(MAX_DEPTH) as u8) << 2 | bound as u8,
        };
    }
}
