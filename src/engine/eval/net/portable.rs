//! The net's two wide layers for any processor.

use super::changes::Change;
use super::{Head, InputRows, NARROW, NeuronRow, PAIRS, UNIT, WIDE};

/// Adds the rows of the inputs that came on to the sums, and takes off those that went.
pub(super) fn update(sums: &mut NeuronRow<WIDE>, rows: &InputRows, changes: impl Iterator<Item = Change>) {
    for Change { input, sign } in changes {
        for (sum, weight) in sums.0.iter_mut().zip(&rows[usize::from(input)].0) {
            *sum = sum.wrapping_add(weight.wrapping_mul(sign));
        }
    }
}

/// The narrow units' sums, before their biases.
pub(super) fn narrow_sums(sums: &NeuronRow<WIDE>, head: &Head) -> [i32; NARROW] {
    let clip = |unit: usize| i32::from(sums.0[unit]).clamp(0, UNIT);
    let products: [i16; PAIRS] = std::array::from_fn(|unit| (clip(unit) * clip(unit + PAIRS) / UNIT) as i16);
    let dot = |row: &NeuronRow<PAIRS>| products.iter().zip(&row.0).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum();
    head.weights.each_ref().map(dot)
}
