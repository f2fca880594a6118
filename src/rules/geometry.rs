//! How the 32 dark squares lie in a 64-bit set. Every diagonal step is a rotation by one of four constants, and the
//! unused bits 4, 13, 22 and 31 catch the steps that leave the board sideways.
//!
//! ```text
//! 8    32  33  34  35
//! 7  27  28  29  30
//! 6    23  24  25  26
//! 5  18  19  20  21
//! 4    14  15  16  17
//! 3   9  10  11  12
//! 2     5   6   7   8
//! 1   0   1   2   3
//!     a b c d e f g h
//! ```

/// One more than the highest bit that is a square.
pub(crate) const BITS: usize = 36;
/// All 32 squares.
pub(crate) const SQUARES: u64 = ((1 << BITS) - 1) & !(1 << 4 | 1 << 13 | 1 << 22 | 1 << 31);
/// The four diagonal steps, as left rotations: White's two forward steps, then Black's.
pub(crate) const STEPS: [u32; 4] = [4, 5, 60, 59];
/// Where each colour's men are crowned.
pub(crate) const FAR_ROW: [u64; 2] = [rank(7), rank(0)];

/// The bit of a dark square.
pub(crate) const fn bit_of(file: u8, rank: u8) -> u8 {
    (9 * rank + file) / 2
}

pub(crate) const fn rank_of(bit: u8) -> u8 {
    (2 * bit + 1) / 9
}

pub(crate) const fn file_of(bit: u8) -> u8 {
    let rank = rank_of(bit);
    2 * (bit - bit_of(rank % 2, rank)) + rank % 2
}

/// The four squares of a rank, counted from 0.
pub(crate) const fn rank(rank: u8) -> u64 {
    0b1111 << bit_of(rank % 2, rank)
}

/// The same squares as seen from the other side of the table.
#[inline(always)]
pub(crate) const fn turned(set: u64) -> u64 {
    set.reverse_bits() >> (64 - BITS)
}

/// `set` and every square that it reaches by repeating `step` over `empty` squares.
#[inline(always)]
pub(crate) const fn slide(mut set: u64, mut empty: u64, step: u32) -> u64 {
    set |= empty & set.rotate_left(step);
    empty &= empty.rotate_left(step);
    set |= empty & set.rotate_left(2 * step);
    empty &= empty.rotate_left(2 * step);
    set | empty & set.rotate_left(4 * step)
}

/// The bit numbers in a set, lowest first.
#[inline(always)]
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        (set != 0).then(|| {
            let bit = set.trailing_zeros();
            set &= set - 1;
            bit
        })
    })
}

/// Packs a set into 32 bits, a1 lowest, four to a rank.
#[inline(always)]
pub(crate) const fn packed(set: u64) -> u32 {
    (set & 0xf | set >> 1 & 0xff0 | set >> 2 & 0xf_f000 | set >> 3 & 0xff0_0000 | set >> 4 & 0xf000_0000) as u32
}

/// Undoes `packed`.
#[inline(always)]
pub(crate) const fn unpacked(set: u32) -> u64 {
    let set = set as u64;
    set & 0xf | (set & 0xff0) << 1 | (set & 0xf_f000) << 2 | (set & 0xff0_0000) << 3 | (set & 0xf000_0000) << 4
}
