//! The net in floating point, forwards and backwards. The weights lie in the order of `Net`'s fields.

use std::ops::Range;

use super::sample::sigmoid;
use crate::engine::eval::net::{
    FIRST_LAYER_SIZE, HEAD_SIZE, INPUT_NUMBERS, Inputs, NARROW, NARROW_CLIP, PAIRS, POINTS, WIDE, material, phase,
};
use crate::engine::perspective::Perspective;
use crate::rules::Variant;

/// A position with the share of the points that the net should predict for it.
pub(super) type Example = (Perspective, f32);

/// What a net is shown of its examples, and how much one of them can teach.
#[derive(Clone, Copy)]
pub(super) struct Objective {
    pub(super) variant: Variant,
    /// The net sees the input numbers below this.
    pub(super) input_limit: usize,
    /// A larger error teaches no more than this one.
    pub(super) error_cap: f32,
}

/// The first layer is worked on in blocks of this many units, which fit in the processor's registers.
const BLOCK: usize = 64;

/// Where the `number`th row of `N` weights after `start` lies.
#[inline(always)]
fn row<const N: usize>(start: usize, number: usize) -> Range<usize> {
    start + number * N..start + (number + 1) * N
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32], values: &[f32], factor: f32) {
    for (sum, value) in sums[..N].iter_mut().zip(&values[..N]) {
        *sum += value * factor;
    }
}

#[inline(always)]
fn dot(left: &[f32; PAIRS], right: &[f32]) -> f32 {
    // Eight sums apart, which the compiler keeps in one vector as long as it cannot see how they are added up.
    let mut sums = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right[..PAIRS].as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    std::hint::black_box(sums).iter().sum()
}

accelerated! {
    // Adds the batch's gradient to `slopes`, and returns the sum of its squared errors.
    pub(super) fn add_gradient(objective: Objective, weights: &[f32], batch: &[Example], slopes: &mut [f32]) -> f32 {
        let Objective { variant, input_limit, error_cap } = objective;
        let mut loss = 0.0;
        for &(seen, target) in batch {
            let seen = Inputs::of(&seen.board(variant));
            // The bias is the row after the inputs'.
            let mut active = arrayvec::ArrayVec::<usize, 128>::new();
            active.push(INPUT_NUMBERS);
            seen.numbers().take_while(|&input| input < input_limit).for_each(|input| active.push(input));
            let mut wide = [0.0; WIDE];
            for (block, sums) in wide.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
                let mut held = [0.0; BLOCK];
                for &input in &active {
                    add::<BLOCK>(&mut held, &weights[row::<BLOCK>(input * WIDE, block)], 1.0);
                }
                *sums = held;
            }
            for value in &mut wide {
                *value = value.clamp(0.0, 1.0);
            }
            let mut products = [0.0; PAIRS];
            for (unit, product) in products.iter_mut().enumerate() {
                *product = wide[unit] * wide[unit + PAIRS];
            }
            let head = FIRST_LAYER_SIZE + phase(variant, seen.counts()) * HEAD_SIZE;
            let (biases, outputs) = (head + NARROW * PAIRS, head + NARROW * (PAIRS + 1));
            let mut narrow = [0.0; NARROW];
            let mut output = weights[outputs + NARROW] + material(variant, seen.counts()) as f32 / POINTS as f32;
            for (unit, value) in narrow.iter_mut().enumerate() {
                *value = (weights[biases + unit] + dot(&products, &weights[row::<PAIRS>(head, unit)])).clamp(0.0, NARROW_CLIP as f32);
                output += *value * weights[outputs + unit];
            }

            let error = sigmoid(output) - target;
            loss += error * error;
            let error = error.clamp(-error_cap, error_cap);
            slopes[outputs + NARROW] += error;
            let mut shared = [0.0; PAIRS];
            for (unit, &value) in narrow.iter().enumerate() {
                slopes[outputs + unit] += error * value;
                if value > 0.0 && value < NARROW_CLIP as f32 {
                    let error = error * weights[outputs + unit];
                    slopes[biases + unit] += error;
                    add::<PAIRS>(&mut slopes[row::<PAIRS>(head, unit)], &products, error);
                    add::<PAIRS>(&mut shared, &weights[row::<PAIRS>(head, unit)], error);
                }
            }
            let mut blame = [0.0; WIDE];
            for (unit, shared) in shared.iter().enumerate() {
                let (left, right) = (wide[unit], wide[unit + PAIRS]);
                blame[unit] = if (left > 0.0) & (left < 1.0) { shared * right } else { 0.0 };
                blame[unit + PAIRS] = if (right > 0.0) & (right < 1.0) { shared * left } else { 0.0 };
            }
            for (block, &held) in blame.as_chunks::<BLOCK>().0.iter().enumerate() {
                for &input in &active {
                    add::<BLOCK>(&mut slopes[row::<BLOCK>(input * WIDE, block)], &held, 1.0);
                }
            }
        }
        loss
    }
}
