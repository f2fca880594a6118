//! A weights file: a net's weights in their order, as little-endian `i16`, without the rows of the input numbers that
//! stand for nothing.

use super::inputs::{INPUT_NUMBERS, Inputs, PIECE_SETS, SETS};
use super::{SIZE, WIDE};
use crate::rules::Variant;

/// Why some bytes are no net.
#[derive(Debug, thiserror::Error)]
#[error("a net for {variant} has {} bytes, not {found}", 2 * places(*variant, SETS).count())]
pub(crate) struct NetError {
    variant: Variant,
    found: usize,
}

/// Which weights a file holds, if it has rows for this many of the sets of inputs.
fn places(variant: Variant, sets: usize) -> impl Iterator<Item = usize> {
    let inputs = Inputs::all(variant).numbers().take_while(move |&input| input < 64 * sets);
    inputs.flat_map(|input| input * WIDE..(input + 1) * WIDE).chain(INPUT_NUMBERS * WIDE..SIZE)
}

/// All `SIZE` weights. A file may have rows for the pieces alone, and then the other inputs weigh nothing.
pub(in crate::engine) fn read_weights(variant: Variant, bytes: &[u8]) -> Result<Vec<i16>, NetError> {
    let sets = [SETS, PIECE_SETS].into_iter().find(|&sets| 2 * places(variant, sets).count() == bytes.len());
    let (sets, mut weights) = (sets.ok_or(NetError { variant, found: bytes.len() })?, vec![0; SIZE]);
    places(variant, sets).zip(bytes.as_chunks().0).for_each(|(place, &pair)| weights[place] = i16::from_le_bytes(pair));
    Ok(weights)
}

#[cfg(any(test, feature = "dev"))]
pub(in crate::engine) fn write_weights(variant: Variant, weights: &[i16]) -> Vec<u8> {
    places(variant, SETS).flat_map(|place| weights[place].to_le_bytes()).collect()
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
        assert_eq!(read_weights(Variant::Russian, &write_weights(Variant::Russian, &weights)).unwrap(), weights);
        assert!(read_weights(Variant::International, &bytes).is_err());
    }

    /// A square turns on at most two inputs, and there are five facts.
    #[test]
    fn no_board_overflows_the_first_layer_of_an_embedded_net() {
        for &variant in Variant::ALL {
            let weights = read_weights(variant, Net::embedded_file(variant)).unwrap();
            for (unit, sign) in (0..WIDE).flat_map(|unit| [(unit, 1), (unit, -1)]) {
                let weight =
                    |set: usize, bit: usize| (sign * i32::from(weights[(64 * set + bit) * WIDE + unit])).max(0);
                let piece = |bit| (0..PIECE_SETS).map(|set| weight(set, bit)).max().unwrap() + weight(PIECE_SETS, bit);
                let squares: i32 = (0..64).map(|bit| piece(bit).max(weight(5, bit) + weight(6, bit))).sum();
                let facts = 5 * (0..64).map(|bit| weight(SETS - 1, bit)).max().unwrap();
                assert!(squares + facts + weight(SETS, 0) <= i16::MAX.into(), "{variant}, unit {unit}");
            }
        }
    }
}
