//! A weights file: a net's weights in their order, as little-endian `i16`, without the rows of the input numbers that
//! stand for nothing.

use super::inputs::{FACTS, INPUT_NUMBERS, Inputs, PIECE_INPUTS, PIECE_SETS, SETS};
use super::{SIZE, WIDE};
use crate::rules::Variant;

/// Why some bytes are no net.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NetError {
    #[error("a net for {variant} has {} or {} bytes, not {found}", length(*variant, SETS), length(*variant, PIECE_SETS))]
    Length { variant: Variant, found: usize },
    #[error("the net's first layer has weights so large that its sums could overflow")]
    Overflow,
}

/// Which weights a file holds, if it has rows for this many of the sets of inputs.
fn places(variant: Variant, sets: usize) -> impl Iterator<Item = usize> {
    let inputs = Inputs::all(variant).numbers().take_while(move |&input| input < 64 * sets);
    inputs.flat_map(|input| input * WIDE..(input + 1) * WIDE).chain(INPUT_NUMBERS * WIDE..SIZE)
}

fn length(variant: Variant, sets: usize) -> usize {
    2 * places(variant, sets).count()
}

/// All `SIZE` weights. A file may have rows for the pieces alone, and then the other inputs weigh nothing.
pub(in crate::engine) fn read_weights(variant: Variant, bytes: &[u8]) -> Result<Vec<i16>, NetError> {
    let sets = [SETS, PIECE_SETS].into_iter().find(|&sets| length(variant, sets) == bytes.len());
    let (sets, mut weights) = (sets.ok_or(NetError::Length { variant, found: bytes.len() })?, vec![0; SIZE]);
    places(variant, sets).zip(bytes.as_chunks().0).for_each(|(place, &pair)| weights[place] = i16::from_le_bytes(pair));
    Ok(weights)
}

/// Whether every input but the pieces weighs nothing.
pub(super) fn sees_only_pieces(weights: &[i16]) -> bool {
    weights[PIECE_INPUTS * WIDE..INPUT_NUMBERS * WIDE].iter().all(|&weight| weight == 0)
}

#[cfg(any(test, feature = "dev"))]
pub(in crate::engine) fn write_weights(variant: Variant, weights: &[i16]) -> Vec<u8> {
    let sets = if sees_only_pieces(weights) { PIECE_SETS } else { SETS };
    places(variant, sets).flat_map(|place| weights[place].to_le_bytes()).collect()
}

/// Whether some board could carry a sum of the first layer beyond an `i16`. A square turns on either a piece and the
/// attack on it, or the two sides' safe steps.
pub(super) fn may_overflow(weights: &[i16]) -> bool {
    (0..WIDE).flat_map(|unit| [(unit, 1), (unit, -1)]).any(|(unit, sign)| {
        let weight = |set: usize, bit: usize| (sign * i32::from(weights[(64 * set + bit) * WIDE + unit])).max(0);
        let piece = |bit| (0..PIECE_SETS).map(|set| weight(set, bit)).fold(0, i32::max) + weight(PIECE_SETS, bit);
        let steps = |bit| weight(PIECE_SETS + 1, bit) + weight(PIECE_SETS + 2, bit);
        let squares: i32 = (0..64).map(|bit| piece(bit).max(steps(bit))).sum();
        let facts = FACTS as i32 * (0..64).map(|bit| weight(SETS - 1, bit)).fold(0, i32::max);
        squares + facts + weight(SETS, 0) > i16::MAX.into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::net::Net;

    #[test]
    fn a_file_of_the_first_release_opens_with_its_weights_on_the_pieces() {
        let bytes: Vec<u8> = (0..82_696 / 2).flat_map(|place| ((place / WIDE + 1) as i16).to_le_bytes()).collect();
        let weights = read_weights(Variant::Russian, &bytes).unwrap();
        // An own man on a1, an enemy king on h8, a threat to a1, and the biases.
        assert_eq!([0, 3 * 64 + 35, 4 * 64, INPUT_NUMBERS].map(|row| weights[row * WIDE]), [1, 128, 0, 129]);
        assert_eq!(write_weights(Variant::Russian, &weights), bytes);
        assert!(read_weights(Variant::International, &bytes).is_err());
    }

    #[test]
    fn a_net_whose_sums_could_overflow_is_refused() {
        let net = |weight| {
            Net::from_bytes(Variant::International, &write_weights(Variant::International, &vec![weight; SIZE]))
        };
        // Two inputs on each of 50 squares, five facts and the bias make 106 terms.
        assert!(net(309).is_ok());
        assert!([310, -310].into_iter().all(|weight| matches!(net(weight), Err(NetError::Overflow))));
    }
}
