//! Master's evaluation: material plus a small neural net for each variant, in integers.
//!
//! The `Inputs` feed 256 clipped units. Those are multiplied in pairs, and the 128 products feed 16 clipped units and
//! then the output, with one set of weights for each phase.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod changes;
mod evaluator;
mod file;
mod inputs;
mod portable;

use std::array::from_fn;
use std::sync::{Arc, OnceLock};

pub(in crate::engine) use evaluator::Evaluator;
pub(crate) use file::NetError;
pub(in crate::engine) use inputs::INPUT_NUMBERS;
#[cfg(feature = "dev")]
pub(in crate::engine) use {
    file::{read_weights, write_weights},
    inputs::{Inputs, PIECE_INPUTS},
};

use crate::rules::Variant;
use crate::rules::bits::Geometry;

pub(in crate::engine) const WIDE: usize = 256;
pub(in crate::engine) const PAIRS: usize = WIDE / 2;
pub(in crate::engine) const NARROW: usize = 16;
const PHASES: usize = 4;
/// What 1.0 is for a unit's value, and for a weight or bias of the first layer.
pub(in crate::engine) const UNIT: i32 = 512;
/// What 1.0 is for a weight or bias after the first layer.
pub(in crate::engine) const WEIGHT: i32 = 1024;
/// The narrow units are clipped at this many times 1.0, the wide ones at 1.0.
pub(in crate::engine) const NARROW_CLIP: i32 = 4;
/// The points of score in one unit of output, which is the log-odds of winning, a draw counting half.
pub(in crate::engine) const POINTS: i32 = 50;
/// How many numbers one phase's head holds.
pub(in crate::engine) const HEAD_SIZE: usize = NARROW * (PAIRS + 2) + 1;

/// How many weights the first layer has: a row for each input number, and then the biases.
pub(in crate::engine) const FIRST_LAYER_SIZE: usize = (INPUT_NUMBERS + 1) * WIDE;
/// How many weights a net has, in the order of `Net`'s fields.
pub(in crate::engine) const SIZE: usize = FIRST_LAYER_SIZE + PHASES * HEAD_SIZE;

/// Which head judges a board with these `Inputs::counts`.
#[inline(always)]
pub(in crate::engine) fn phase(variant: Variant, [men, kings, enemy_men, enemy_kings]: [u32; 4]) -> usize {
    let (men, (many, some)) =
        (men + enemy_men, if variant.geometry() == Geometry::Eight { (18, 13) } else { (29, 19) });
    if kings + enemy_kings > 0 { 3 } else { usize::from(men < many) + usize::from(men < some) }
}

/// The part of the score that the net corrects. It keeps lopsided positions, which games seldom reach, in order. In
/// giveaway the count of pieces says too little to help.
#[inline(always)]
pub(in crate::engine) fn material(variant: Variant, [men, kings, enemy_men, enemy_kings]: [u32; 4]) -> i32 {
    let (man, king) = match (variant.is_giveaway(), variant.kings_fly()) {
        (true, _) => (0, 0),
        (false, true) => (70, 150),
        (false, false) => (70, 100),
    };
    man * (men as i32 - enemy_men as i32) + king * (kings as i32 - enemy_kings as i32)
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct NeuronRow<const N: usize>([i16; N]);

/// The first layer's weights for each input number.
type InputRows = [NeuronRow<WIDE>; INPUT_NUMBERS];

/// The layers after the first.
struct Head {
    weights: [NeuronRow<PAIRS>; NARROW],
    biases: [i16; NARROW],
    output: [i16; NARROW],
    output_bias: i16,
}

impl Head {
    /// The output, in points, from the narrow units' sums.
    #[inline(always)]
    fn finish(&self, sums: [i32; NARROW]) -> i32 {
        let mut output = i32::from(self.output_bias) * UNIT;
        for (unit, sum) in sums.into_iter().enumerate() {
            let value = ((sum + i32::from(self.biases[unit]) * UNIT).max(0) / WEIGHT).min(NARROW_CLIP * UNIT);
            output += value * i32::from(self.output[unit]);
        }
        output / (UNIT * WEIGHT / POINTS)
    }
}

pub(crate) struct Net {
    inputs: Box<InputRows>,
    biases: NeuronRow<WIDE>,
    heads: [Head; PHASES],
    variant: Variant,
    /// Whether the other inputs all weigh nothing, so that they need not be worked out.
    sees_only_pieces: bool,
}

impl Net {
    /// The weights file that is built into the program for a variant.
    pub(crate) fn embedded_file(variant: Variant) -> &'static [u8] {
        match variant {
            Variant::Russian => include_bytes!("../../../../assets/engine/russian.net"),
            Variant::Brazilian => include_bytes!("../../../../assets/engine/brazilian.net"),
            Variant::Pool => include_bytes!("../../../../assets/engine/pool.net"),
            Variant::English => include_bytes!("../../../../assets/engine/english.net"),
            Variant::International => include_bytes!("../../../../assets/engine/international.net"),
            Variant::Giveaway => include_bytes!("../../../../assets/engine/giveaway.net"),
        }
    }

    /// The weights file of a net that adds nothing to the material.
    #[cfg(feature = "dev")]
    pub(crate) fn blank_file(variant: Variant) -> Vec<u8> {
        write_weights(variant, &vec![0; SIZE])
    }

    /// A variant's built-in net, which is unpacked when it is first wanted.
    pub(in crate::engine) fn embedded(variant: Variant) -> Arc<Net> {
        static NETS: [OnceLock<Arc<Net>>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        let unpack = || Net::from_bytes(variant, Net::embedded_file(variant)).expect("an embedded net is valid");
        Arc::clone(NETS[variant.index()].get_or_init(unpack))
    }

    /// The net in the bytes of a weights file.
    pub(crate) fn from_bytes(variant: Variant, bytes: &[u8]) -> Result<Arc<Net>, NetError> {
        let weights = file::read_weights(variant, bytes)?;
        if file::may_overflow(&weights) {
            return Err(NetError::Overflow);
        }
        let (sees_only_pieces, mut weights) = (file::sees_only_pieces(&weights), weights.into_iter());
        let mut next = |_| weights.next().unwrap_or(0);
        let rows: Box<[_]> = (0..INPUT_NUMBERS).map(|_| NeuronRow(from_fn(&mut next))).collect();
        Ok(Arc::new(Net {
            sees_only_pieces,
            inputs: rows.try_into().ok().expect("there is a row for each input number"),
            biases: NeuronRow(from_fn(&mut next)),
            heads: from_fn(|_| Head {
                weights: from_fn(|_| NeuronRow(from_fn(&mut next))),
                biases: from_fn(&mut next),
                output: from_fn(&mut next),
                output_bias: next(0),
            }),
            variant,
        }))
    }

    pub(crate) fn variant(&self) -> Variant {
        self.variant
    }
}
