//! The net's two wide layers in AVX2. They give exactly what `portable` gives.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::changes::Change;
use super::{Head, InputRows, NARROW, NeuronRow, PAIRS, UNIT, WIDE};

const LANES: usize = 16;

/// `portable::update` and then `portable::narrow_sums`, as one function so that the sums stay in registers.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn updated_narrow_sums(
    sums: &mut NeuronRow<WIDE>,
    rows: &InputRows,
    lists: impl IntoIterator<Item: Iterator<Item = Change>>,
    head: &Head,
) -> [i32; NARROW] {
    let mut vectors: [__m256i; WIDE / LANES] = cast(sums.0);
    for changes in lists {
        for Change { input, sign } in changes {
            let (row, sign) = (rows[usize::from(input) % rows.len()].0.as_chunks::<LANES>().0, _mm256_set1_epi16(sign));
            for (sum, &weights) in vectors.iter_mut().zip(row) {
                *sum = _mm256_add_epi16(*sum, _mm256_sign_epi16(cast(weights), sign));
            }
        }
    }
    sums.0 = cast(vectors);

    let zero = _mm256_setzero_si256();
    let clip = |at: usize| _mm256_min_epi16(_mm256_max_epi16(vectors[at], zero), _mm256_set1_epi16(UNIT as i16));
    let mut products = [zero; PAIRS / LANES];
    for (at, product) in products.iter_mut().enumerate() {
        // The shifts and the high half together divide by `UNIT`.
        *product =
            _mm256_mulhi_epi16(_mm256_slli_epi16::<4>(clip(at)), _mm256_slli_epi16::<3>(clip(at + PAIRS / LANES)));
    }
    let mut totals = [_mm_setzero_si128(); NARROW / 4];
    for (total, rows) in totals.iter_mut().zip(head.weights.as_chunks::<4>().0) {
        let mut dots = [zero; 4];
        for (dot, row) in dots.iter_mut().zip(rows) {
            for (&product, &weights) in products.iter().zip(row.0.as_chunks::<LANES>().0) {
                *dot = _mm256_add_epi32(*dot, _mm256_madd_epi16(product, cast(weights)));
            }
        }
        let four = _mm256_hadd_epi32(_mm256_hadd_epi32(dots[0], dots[1]), _mm256_hadd_epi32(dots[2], dots[3]));
        *total = _mm_add_epi32(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
    }
    cast(totals)
}
