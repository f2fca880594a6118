//! Where games of self-play begin. A net knows only what its games showed it, so the starts range wider than real games do.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::rules::{Color, Piece, Position, Square, Variant};

/// Of ten games, one starts from an ending, five from men that were moved at will, and four from a random opening.
pub(super) fn start(variant: Variant, rng: &mut SmallRng) -> Position {
    let men = variant.men_a_side();
    match rng.random_range(0..10) {
        0 => scattered(variant, 6..=usize::from(men) - 1, rng),
        1..=5 => after_random_plies(flying_men(variant, rng), 0..=men / 3, rng),
        _ => after_random_plies(variant.start(), 3..=men + 2, rng),
    }
}

fn after_random_plies(start: Position, plies: RangeInclusive<u8>, rng: &mut SmallRng) -> Position {
    (0..rng.random_range(plies))
        .fold(start, |position, _| position.legal_moves().choose(rng).map_or(position, |&mv| position.play(mv)))
}

/// The start position after each side has lifted up to three men to any free squares off the enemy's rows, as in the
/// ballots that tournaments call "flying men". Such structures seldom come from random moves.
fn flying_men(variant: Variant, rng: &mut SmallRng) -> Position {
    let start = variant.start();
    let mut pieces: Vec<(Square, Piece)> = start.pieces().collect();
    for color in [Color::White, Color::Black].repeat(rng.random_range(1..=3)) {
        let is_free = |square: &Square| {
            pieces.iter().all(|(taken, _)| taken != square)
                && start.piece_at(*square).is_none_or(|piece| piece.color() == color)
        };
        let free: Vec<Square> = variant.squares().filter(is_free).collect();
        pieces.shuffle(rng);
        let (square, _) = pieces.iter_mut().find(|(_, piece)| piece.color() == color).expect("each side has men");
        *square = *free.choose(rng).expect("the middle rows have room");
    }
    Position::set_up(variant, either_side(rng), pieces, 0).expect("the squares differ and no man is on its far row")
}

/// Pieces on random squares, about half of them each side's and a fifth of them kings.
pub(super) fn scattered(variant: Variant, pieces: RangeInclusive<usize>, rng: &mut SmallRng) -> Position {
    let mut squares: Vec<Square> = variant.squares().collect();
    squares.shuffle(rng);
    let count = rng.random_range(pieces);
    let (turn, white) = (either_side(rng), count / 2 + rng.random_range(0..=1));
    let pieces = squares[..count].iter().enumerate().map(|(index, &square)| {
        let color = if index < white { Color::White } else { Color::Black };
        let is_king = square.rank() == variant.far_rank(color) || rng.random_ratio(1, 10);
        (square, if is_king { Piece::king(color) } else { Piece::man(color) })
    });
    Position::set_up(variant, turn, pieces, 0).expect("the squares differ and the far rows hold kings")
}

fn either_side(rng: &mut SmallRng) -> Color {
    if rng.random() { Color::White } else { Color::Black }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn flying_men_keep_their_number_and_stay_off_the_enemys_rows() {
        let mut rng = SmallRng::seed_from_u64(1);
        for &variant in Variant::ALL.iter().cycle().take(120) {
            let (start, flown) = (variant.start(), flying_men(variant, &mut rng));
            let moved = flown.pieces().filter(|&(square, piece)| start.piece_at(square) != Some(piece));
            let moved: Vec<Square> = moved.map(|(square, _)| square).collect();
            assert_eq!(flown.pieces().count(), start.pieces().count());
            assert!(moved.len() <= 6 && moved.iter().all(|&square| start.piece_at(square).is_none()), "{flown}");
        }
    }
}
