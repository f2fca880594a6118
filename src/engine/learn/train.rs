//! Fits a net to samples by Adam on the cross-entropy.

use std::fs;
use std::path::{Path, PathBuf};

use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::gradient::{Example, Objective, add_gradient};
use super::sample::targets;
use super::{LearnError, at, read_samples};
use crate::engine::eval::net::{
    FIRST_LAYER_SIZE, HEAD_SIZE, INPUT_NUMBERS, NARROW, Net, PAIRS, PIECE_INPUTS, SIZE, UNIT, WEIGHT, WIDE,
    read_weights, write_weights,
};
use crate::rules::Variant;

pub(crate) struct Training {
    pub(crate) variant: Variant,
    /// Files of samples, the newest last.
    pub(crate) files: Vec<PathBuf>,
    /// The weights file to start from. Without one, or if it is blank, the weights start at random.
    pub(crate) start: Option<Vec<u8>>,
    pub(crate) epochs: u32,
    /// The first learning rate, which falls to 0 in a straight line.
    pub(crate) rate: f32,
    /// How far targets look ahead: 0 is the search's score, 1 the game's result.
    pub(crate) lambda: f32,
    /// Whether the net sees nothing but the pieces, which makes it quicker.
    pub(crate) pieces_only: bool,
    /// A larger error teaches no more than this one. Most large errors come from combinations, which only a search sees.
    pub(crate) error_cap: f32,
}

/// How one pass over the samples went, in mean squared errors.
pub(crate) struct Epoch {
    pub(crate) number: u32,
    pub(crate) error: f32,
    /// On the fiftieth of the last file that training never sees.
    pub(crate) held_out_error: f32,
}

const BATCH: usize = 2048;
/// The largest weight of a head. It keeps the integer sums from overflowing.
const HEAD_BOUND: f32 = 8.0;
/// The largest weight of the first layer. It keeps a unit's sum well within the 64 that its integer holds unless
/// most of its weights are large, and a net with such a unit is refused when it is loaded.
const FIRST_LAYER_BOUND: f32 = 1.5;
const DECAY: f32 = 0.02;

impl Training {
    /// Writes the net to `out`. A run that was stopped goes on from its last whole epoch.
    pub(crate) fn run(&self, out: &Path, mut report: impl FnMut(Epoch)) -> Result<(), LearnError> {
        let (variant, [mut examples, held_out]) = (self.variant, self.examples()?);
        let checkpoint = |epoch: u32| out.with_extension(format!("epoch{epoch}"));
        let done = (1..self.epochs).rev().find(|&epoch| checkpoint(epoch).exists());
        let resumed = done.map(checkpoint).map(|path| fs::read(&path).map_err(at(&path))).transpose()?;
        let mut weights = match resumed.as_ref().or(self.start.as_ref()) {
            Some(bytes) if bytes.iter().any(|&byte| byte != 0) => from_bytes(variant, bytes)?,
            _ => random(),
        };
        let input_limit = if self.pieces_only { PIECE_INPUTS } else { INPUT_NUMBERS };
        weights[input_limit * WIDE..INPUT_NUMBERS * WIDE].fill(0.0);
        let objective = Objective { variant, input_limit, error_cap: self.error_cap };
        let zeros = || vec![0.0; SIZE];
        let mut adam = Adam { mean: zeros(), square: zeros(), steps: 0 };
        let mut slopes = zeros();
        for epoch in done.unwrap_or(0)..self.epochs {
            examples.shuffle(&mut SmallRng::seed_from_u64(epoch.into()));
            let mut error = 0.0;
            for (index, batch) in examples.chunks(BATCH).enumerate() {
                let progress = (epoch as f32 + (index * BATCH) as f32 / examples.len() as f32) / self.epochs as f32;
                error += f64::from(add_gradient(objective, &weights, batch, &mut slopes));
                step(&mut adam, &mut weights, &mut slopes, self.rate * (1.0 - progress));
            }
            let (draft, number, bytes) = (out.with_extension("part"), epoch + 1, to_bytes(variant, &weights));
            Net::from_bytes(variant, &bytes).map_err(LearnError::Diverged)?;
            fs::write(&draft, bytes)
                .and_then(|()| {
                    fs::rename(&draft, if number == self.epochs { out.to_owned() } else { checkpoint(number) })
                })
                .and_then(|()| if epoch > 0 { fs::remove_file(checkpoint(epoch)) } else { Ok(()) })
                .map_err(at(out))?;
            let held_out_error =
                add_gradient(objective, &weights, &held_out, &mut zeros()) / held_out.len().max(1) as f32;
            report(Epoch { number, error: (error / examples.len() as f64) as f32, held_out_error });
        }
        Ok(())
    }

    /// The examples to train on, and those that are held out.
    fn examples(&self) -> Result<[Vec<Example>; 2], LearnError> {
        let (mut examples, mut newest) = (Vec::new(), 0);
        for file in &self.files {
            let samples = read_samples(self.variant, file)?;
            newest = samples.len();
            examples.extend(targets(samples.into_iter(), self.lambda));
        }
        let held_out = examples.split_off(examples.len() - newest / 50);
        if examples.is_empty() { Err(LearnError::NoSamples) } else { Ok([examples, held_out]) }
    }
}

/// What 1.0 is among the integer weights, at this place.
fn scale(index: usize) -> f32 {
    (if index < FIRST_LAYER_SIZE { UNIT } else { WEIGHT }) as f32
}

fn to_bytes(variant: Variant, weights: &[f32]) -> Vec<u8> {
    let integers = weights.iter().enumerate().map(|(index, weight)| (weight * scale(index)).round() as i16);
    write_weights(variant, &integers.collect::<Vec<_>>())
}

fn from_bytes(variant: Variant, bytes: &[u8]) -> Result<Vec<f32>, LearnError> {
    let integers = read_weights(variant, bytes)?.into_iter().enumerate();
    Ok(integers.map(|(index, weight)| f32::from(weight) / scale(index)).collect())
}

/// Small random weights, with biases that leave every unit between its two clips.
fn random() -> Vec<f32> {
    let (mut rng, first) = (SmallRng::seed_from_u64(0), FIRST_LAYER_SIZE);
    let draw = |index: usize| match index.checked_sub(first).map(|index| index % HEAD_SIZE / NARROW) {
        None if index >= first - WIDE => 0.25,
        None => rng.random_range(-0.1..0.1),
        Some(..PAIRS) => rng.random_range(-0.2..0.2),
        Some(PAIRS) => 0.3,
        Some(_) => rng.random_range(-0.4..0.4),
    };
    (0..SIZE).map(draw).collect()
}

struct Adam {
    mean: Vec<f32>,
    square: Vec<f32>,
    steps: u32,
}

accelerated! {
    // Moves the weights against `slopes`, which it clears.
    fn step(adam: &mut Adam, weights: &mut [f32], slopes: &mut [f32], rate: f32) {
        adam.steps += 1;
        // The warm-up covers the steps in which the averages are still too small.
        let rate = rate * (adam.steps as f32 / 500.0).min(1.0);
        let averages = adam.mean.iter_mut().zip(&mut adam.square);
        for (index, ((weight, slope), (mean, square))) in weights.iter_mut().zip(slopes).zip(averages).enumerate() {
            // The tiny terms keep unused weights out of the denormal numbers, which are slow.
            *mean = 0.9 * *mean + 0.1 * *slope + 1e-20;
            *square = 0.998 * *square + 0.002 * *slope * *slope + 1e-12;
            let bound = if index < FIRST_LAYER_SIZE { FIRST_LAYER_BOUND } else { HEAD_BOUND };
            *weight = (*weight - rate * (*mean / square.sqrt() + DECAY * *weight)).max(-bound).min(bound);
            *slope = 0.0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::net::{Evaluator, POINTS};
    use crate::engine::learn::sample::sigmoid;
    use crate::engine::perspective::Perspective;

    #[test]
    fn training_reaches_a_target_that_the_integer_net_reproduces() {
        for variant in [Variant::Russian, Variant::International] {
            let board = variant.start().play(variant.start().legal_moves()[0]).board();
            let (mut weights, mut slopes) = (random(), vec![0.0; SIZE]);
            let objective = Objective { variant, input_limit: INPUT_NUMBERS, error_cap: 0.1 };
            for _ in 0..40 {
                add_gradient(objective, &weights, &[(Perspective::of(&board), sigmoid(1.0))], &mut slopes);
                weights.iter_mut().zip(&mut slopes).for_each(|(weight, slope)| *weight -= 0.1 * std::mem::take(slope));
            }
            let score =
                Evaluator::new(Net::from_bytes(variant, &to_bytes(variant, &weights)).unwrap()).evaluate(&board);
            assert!((score - POINTS).abs() <= 2, "{variant}: {score}");
        }
    }
}
