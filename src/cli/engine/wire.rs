//! The text of the Hub protocol: lines of `name=value` pairs, positions and moves.

use crate::rules::{Color, Move, Piece, Position, Square};

/// One line: a command and its arguments. An argument without `=` has an empty value.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Message<'a> {
    pub(super) command: &'a str,
    pub(super) arguments: Vec<(&'a str, &'a str)>,
}

impl<'a> Message<'a> {
    pub(super) fn read(line: &'a str) -> Result<Message<'a>, String> {
        let word = |text: &'a str| text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        let (command, mut rest) = word(line.trim());
        let mut arguments = Vec::new();
        while !rest.is_empty() {
            let start = rest.trim_start();
            let (name, after) =
                start.split_at(start.find(|c: char| c == '=' || c.is_whitespace()).unwrap_or(start.len()));
            let value;
            (value, rest) = match after.strip_prefix('=') {
                None => ("", after),
                Some(text) => match text.strip_prefix('"') {
                    Some(quoted) => {
                        quoted.split_once('"').ok_or_else(|| format!("the quote after {name}= is not closed"))?
                    }
                    None => word(text),
                },
            };
            arguments.push((name, value));
        }
        Ok(Message { command, arguments })
    }

    pub(super) fn get(&self, name: &str) -> Option<&'a str> {
        self.arguments.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
    }

    pub(super) fn require(&self, name: &str) -> Result<&'a str, String> {
        self.get(name).ok_or_else(|| format!("{} needs {name}=", self.command))
    }
}

/// The side to move, then a letter for each square from b8 to g1.
pub(super) fn position_text(position: &Position) -> String {
    let letter = |square| match position.piece_at(square).map(|piece| (piece.color(), piece.is_king())) {
        None => 'e',
        Some((Color::White, false)) => 'w',
        Some((Color::White, true)) => 'W',
        Some((Color::Black, false)) => 'b',
        Some((Color::Black, true)) => 'B',
    };
    let turn = if position.turn() == Color::White { 'W' } else { 'B' };
    std::iter::once(turn).chain((1..=32).filter_map(Square::from_number).map(letter)).collect()
}

pub(super) fn read_position(text: &str) -> Result<Position, String> {
    let shape = || "a position is W or B and then 32 letters of wbWBe".to_owned();
    let (turn, letters) = match text.as_bytes() {
        [b'W', letters @ ..] if letters.len() == 32 => (Color::White, letters),
        [b'B', letters @ ..] if letters.len() == 32 => (Color::Black, letters),
        _ => return Err(shape()),
    };
    let mut pieces = Vec::new();
    for (square, letter) in (1..=32).filter_map(Square::from_number).zip(letters) {
        match letter {
            b'w' => pieces.push((square, Piece::man(Color::White))),
            b'W' => pieces.push((square, Piece::king(Color::White))),
            b'b' => pieces.push((square, Piece::man(Color::Black))),
            b'B' => pieces.push((square, Piece::king(Color::Black))),
            b'e' => {}
            _ => return Err(shape()),
        }
    }
    Position::from_pieces(turn, pieces, 0).map_err(|error| error.to_string())
}

/// Moves number the squares the other way up from positions: a1 is 1 and h8 is 32.
fn number(square: Square) -> u8 {
    4 * square.rank() + square.file() / 2 + 1
}

/// Origin, destination, then the captured squares.
fn numbers(mv: Move) -> Vec<u8> {
    [mv.from(), mv.to()].into_iter().chain(mv.captured()).map(number).collect()
}

pub(super) fn move_text(mv: Move) -> String {
    numbers(mv).iter().map(u8::to_string).collect::<Vec<_>>().join(if mv.is_capture() { "x" } else { "-" })
}

pub(super) fn moves_text(moves: &[Move]) -> String {
    moves.iter().map(|&mv| move_text(mv)).collect::<Vec<_>>().join(" ")
}

/// Takes the captured squares in any order, and a capture's two ends alone where no other move shares them.
pub(super) fn read_move(position: &Position, text: &str) -> Result<Move, String> {
    let given: Option<Vec<u8>> = text.split(['-', 'x']).map(|number| number.parse().ok()).collect();
    let mut given =
        given.filter(|given| given.len() >= 2).ok_or_else(|| format!("{text} is not a move like 11-14 or 14x21x18"))?;
    given[2..].sort_unstable();
    let mut moves = position.legal_moves();
    moves.retain(|&mv| numbers(mv) == given || numbers(mv)[..2] == given);
    match moves[..] {
        [] => Err(format!("{text} is not legal in {}", position_text(position))),
        // Two captures can differ only in that one passes the far row, which Hub cannot say. Crowning is the likelier.
        [one, other] if numbers(one) == numbers(other) => Ok(if one.crowns() { one } else { other }),
        [mv] => Ok(mv),
        _ => Err(format!("{text} needs its captured squares: {}", moves_text(&moves))),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::tests::{position, scattered, seeded};

    #[test]
    fn line_splits_into_pairs_with_quotes_and_bare_names() {
        let message = Message::read(" pos  pos=W moves=\"1-2 3-4\" infinite\r\n").unwrap();
        assert_eq!(
            message,
            Message { command: "pos", arguments: vec![("pos", "W"), ("moves", "1-2 3-4"), ("infinite", "")] }
        );
        assert!(Message::read("pos moves=\"1-2").unwrap_err().contains("not closed"));
    }

    #[test]
    fn positions_and_moves_number_the_board_from_opposite_ends() {
        let start = Position::start();
        assert_eq!(position_text(&start), "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww");
        assert_eq!(move_text(start.read_move("e3-d4").unwrap()), "11-14");
        assert_eq!(moves_text(&position("W:Wd4:Bc5").legal_moves()), "14x21x18");
    }

    #[test]
    fn captured_squares_come_in_any_order_and_settle_shared_ends() {
        let fork = position("W:We1:Bd2,d4,f2,f4,f6");
        assert_eq!(read_move(&fork, "3x28x23x6x14"), Ok(fork.read_move("e1:c3:e5:g7").unwrap()));
        assert!(read_move(&fork, "3x28").unwrap_err().contains("needs its captured squares"));
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn text_round_trips(position in scattered(2..=18)) {
            prop_assert_eq!(read_position(&position_text(&position)), Ok(position));
            for mv in position.legal_moves() {
                prop_assert_eq!(read_move(&position, &move_text(mv)).map(move_text), Ok(move_text(mv)));
            }
        }
    }
}
