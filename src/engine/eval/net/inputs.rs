//! What a net sees of a board. Besides the pieces, it is told a few things that are quick to work out on bitboards and
//! that it would need very many games to learn for itself.

use crate::rules::bits::{Bitboard, Board, Geometry, Rules};
use crate::rules::{Color, Variant};

/// The sets of squares that hold pieces: own men, own kings, enemy men and enemy kings.
pub(super) const PIECE_SETS: usize = 4;
/// After those come the own pieces that are under attack, and the squares that each side can safely step to.
const SQUARE_SETS: usize = PIECE_SETS + 3;
/// The last set holds no squares, but `facts`.
pub(super) const SETS: usize = SQUARE_SETS + 1;
/// Input number `64 * set + bit` is that bit of that set. Some numbers stand for nothing.
pub(in crate::engine) const INPUT_NUMBERS: usize = 64 * SETS;
/// The input numbers below this are the pieces.
pub(in crate::engine) const PIECE_INPUTS: usize = 64 * PIECE_SETS;

pub(super) const FACTS: usize = 5;
/// A runaway further from the far row than this counts as none.
const FURTHEST_RUNAWAY: u32 = 5;
/// How many values each of the `facts` has.
const FACT_SIZES: [u32; FACTS] = [16, 7, FURTHEST_RUNAWAY + 1, FURTHEST_RUNAWAY + 1, 16];

/// The inputs that are on, for a board that is turned so that the side to move plays up it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::engine) struct Inputs(pub(super) [u64; SETS]);

impl Inputs {
    #[inline(always)]
    pub(in crate::engine) fn of(board: &Board<impl Rules>) -> Inputs {
        let geometry = board.geometry();
        let seen = |set| if board.turn == Color::White { set } else { geometry.turned(set) };
        let kings = if board.kings.any() { seen(board.kings) } else { Bitboard::EMPTY };
        let ours = Board { own: seen(board.own), enemy: seen(board.enemy), kings, turn: Color::White, ..*board };
        let (theirs, own, enemy) = (ours.passed(), ours.own, ours.enemy);
        let (our_reach, their_reach) = (reach(&ours), reach(&theirs));
        Inputs([
            (own & !kings).0,
            (own & kings).0,
            (enemy & !kings).0,
            (enemy & kings).0,
            under_attack(&ours, their_reach).0,
            safe_steps(&ours, their_reach).0,
            safe_steps(&theirs, our_reach).0,
            facts(&ours),
        ])
    }

    /// How many pieces each of the `PIECE_SETS` holds.
    #[cfg(any(test, feature = "dev"))]
    #[inline(always)]
    pub(in crate::engine) fn counts(&self) -> [u32; PIECE_SETS] {
        let [men, kings, enemy_men, enemy_kings, ..] = self.0;
        [men.count_ones(), kings.count_ones(), enemy_men.count_ones(), enemy_kings.count_ones()]
    }

    /// Every input that a variant has.
    pub(in crate::engine) fn all(variant: Variant) -> Inputs {
        let mut sets = [variant.geometry().squares().0; SETS];
        sets[SQUARE_SETS] = (1 << FACT_SIZES.iter().sum::<u32>()) - 1;
        Inputs(sets)
    }

    #[inline(always)]
    pub(in crate::engine) fn numbers(self) -> impl Iterator<Item = usize> {
        (0..SETS).flat_map(move |set| Bitboard(self.0[set]).into_iter().map(move |bit| 64 * set + bit as usize))
    }
}

/// Whether the step at this place in `Geometry::steps` leads forward for the side to move.
#[inline(always)]
fn is_forward(board: &Board<impl Rules>, way: usize) -> bool {
    way / 2 == board.turn.index()
}

/// For each of `Geometry::steps`, where the side to move could jump a piece that way if the square behind were free.
#[inline(always)]
fn reach(board: &Board<impl Rules>) -> [Bitboard; 4] {
    let (variant, kings, mut reach) = (board.variant(), board.own & board.kings, [Bitboard::EMPTY; 4]);
    for (way, step) in board.geometry().steps().into_iter().enumerate() {
        let mut jumpers = if variant.men_capture_backwards() || is_forward(board, way) { board.own } else { kings };
        if variant.kings_fly() && kings.any() {
            jumpers |= board.geometry().slide(kings, board.empty(), step);
        }
        reach[way] = jumpers.step(step);
    }
    reach
}

/// The pieces of the side to move that an opponent with this `reach` threatens to jump.
#[inline(always)]
fn under_attack(board: &Board<impl Rules>, reach: [Bitboard; 4]) -> Bitboard {
    let mut squares = Bitboard::EMPTY;
    for (way, step) in board.geometry().steps().into_iter().enumerate() {
        squares |= reach[way] & board.empty().step_back(step);
    }
    squares & board.own
}

/// Where a piece of the side to move can step without being jumped at once. Flying kings always have room, and are left
/// out.
#[inline(always)]
fn safe_steps(board: &Board<impl Rules>, reach: [Bitboard; 4]) -> Bitboard {
    let (steps, empty, mut safe) = (board.geometry().steps(), board.empty(), Bitboard::EMPTY);
    let (men, kings) = (board.own & !board.kings, board.own & board.kings);
    let short_kings = if board.variant().kings_fly() { Bitboard::EMPTY } else { kings };
    for way in 0..4 {
        let movers = if is_forward(board, way) { men | short_kings } else { short_kings };
        // A jump against the step lands on the square that was just left. One across it needs a free square.
        let (against, left, right) = (way ^ 2, way ^ 1, way ^ 3);
        let across = reach[left] & empty.step_back(steps[left]) | reach[right] & empty.step_back(steps[right]);
        safe |= movers.step(steps[way]) & !(reach[against] | across);
    }
    safe & empty
}

/// How many steps from the far row the best runaway of the side to move is: a man with no enemy piece in the triangle
/// before it. With none it is 0.
#[inline(always)]
fn runaway_distance(board: &Board<impl Rules>) -> u32 {
    let (geometry, mut guarded) = (board.geometry(), board.enemy);
    let (steps, back) = (geometry.steps(), 2 * board.turn.opponent().index());
    for _ in 0..FURTHEST_RUNAWAY {
        guarded |= (guarded.step(steps[back]) | guarded.step(steps[back + 1])) & geometry.squares();
    }
    let (men, last) = (board.own & !board.kings & !guarded, geometry.size() - 1);
    let distance = match board.turn {
        _ if men.is_empty() => return 0,
        Color::White => last - geometry.rank_of(men.0.ilog2()),
        Color::Black => geometry.rank_of(men.first()),
    };
    if distance <= FURTHEST_RUNAWAY { distance } else { 0 }
}

/// The ranks 1, 3, 5 and so on. With equal sides, the parity of the pieces on them says who has the opposition.
const fn alternate_ranks(geometry: Geometry) -> Bitboard {
    let (mut squares, mut rank) = (0, 0);
    while rank < geometry.size() {
        squares |= geometry.rank(rank).0;
        rank += 2;
    }
    Bitboard(squares)
}

/// One bit for each of five facts: the kings of both sides, the lead in pieces, each side's best runaway, and the
/// opposition together with the size of two equal sides.
#[inline(always)]
fn facts(board: &Board<impl Rules>) -> u64 {
    let (own, enemy) = (board.own.count(), board.enemy.count());
    let kings = |side: Bitboard| (side & board.kings).count().min(3);
    let ranks = match board.geometry() {
        Geometry::Eight => const { alternate_ranks(Geometry::Eight) },
        Geometry::Ten => const { alternate_ranks(Geometry::Ten) },
    };
    let opposition = if own == enemy && own < 8 { 2 * own + (board.occupied() & ranks).count() % 2 } else { 0 };
    let values = [
        4 * kings(board.own) + kings(board.enemy),
        (own + 3).saturating_sub(enemy).min(6),
        runaway_distance(board),
        runaway_distance(&board.passed()),
        opposition,
    ];
    let (mut bits, mut first) = (0, 0);
    for (value, size) in values.into_iter().zip(FACT_SIZES) {
        bits |= 1 << (first + value);
        first += size;
    }
    bits
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::tests::{diagram, scattered_anywhere, seeded};

    fn squares(variant: Variant, fen: &str, set: usize) -> String {
        let inputs = Inputs::of(&diagram(variant, fen).board());
        variant.geometry().each(Bitboard(inputs.0[set])).map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn attacks_follow_the_variants_rules() {
        let fen = "W:Wd4,f6:Bc3,Kh8";
        assert_eq!(squares(Variant::Russian, fen, PIECE_SETS), "d4 f6");
        assert_eq!(squares(Variant::English, fen, PIECE_SETS), "");
    }

    #[test]
    fn a_step_next_to_an_enemy_is_safe_only_with_no_room_behind() {
        assert_eq!(squares(Variant::Russian, "W:Wc3:Be5", PIECE_SETS + 1), "b4");
        assert_eq!(squares(Variant::Russian, "W:Wc3:Bc5", PIECE_SETS + 1), "");
        assert_eq!(squares(Variant::Russian, "W:Wa3,c3:Bc5", PIECE_SETS + 1), "b4");
        assert_eq!(squares(Variant::Russian, "W:Wc3:Be5", PIECE_SETS + 2), "f4");
    }

    #[test]
    fn a_runaway_has_no_enemy_before_it() {
        let distance = |fen| runaway_distance(&diagram(Variant::Russian, fen).board());
        assert_eq!([distance("W:Wb6,e1:Bf8"), distance("W:Wb6:Bd8"), distance("B:Wa1:Bh4")], [2, 0, 3]);
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn both_colours_see_a_board_alike_and_only_through_inputs_that_exist(position in scattered_anywhere(2..=18)) {
            let board = position.board();
            let [own, enemy, kings] = [board.own, board.enemy, board.kings].map(|set| board.geometry().turned(set));
            let inputs = Inputs::of(&board);
            prop_assert_eq!(Inputs::of(&Board { own, enemy, kings, turn: board.turn.opponent(), ..board }), inputs);
            prop_assert!(inputs.0.iter().zip(Inputs::all(board.variant()).0).all(|(on, all)| on & !all == 0));
            prop_assert_eq!(inputs.0[SQUARE_SETS].count_ones() as usize, FACTS);
        }
    }
}
