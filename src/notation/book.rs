//! Positions as books print them, in Russian or English: `белые: c3, дамка e5; чёрные: h8; ход чёрных`.
//!
//! White is to move unless the text says otherwise. A word that we do not know is refused, not skipped.

use super::alphabet::is_dash;
use super::fen::Setup;
use super::{FenError, excerpt};
use crate::rules::{Color, Piece, Position};

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Side(Color),
    /// Makes the next square a king's.
    King,
    /// Makes the rest of the clause kings.
    Kings,
    Men,
    /// Says that the side named beside it is to move.
    Turn,
    Filler,
}

fn known(word: &str) -> Option<Word> {
    Some(match word.to_lowercase().replace('ё', "е").as_str() {
        "white" | "blue" | "белые" | "белых" | "бел" | "б" | "синие" | "синих" => {
            Word::Side(Color::White)
        }
        "black" | "red" | "черные" | "черных" | "черн" | "ч" | "красные" | "красных" => {
            Word::Side(Color::Black)
        }
        "king" | "k" | "дамка" | "дам" | "д" | "к" => Word::King,
        "kings" | "дамки" => Word::Kings,
        "man" | "men" | "простая" | "простые" | "пр" | "шашка" | "шашки" => Word::Men,
        "move" | "moves" | "play" | "plays" | "turn" | "ход" | "ходят" | "начинают" => Word::Turn,
        "and" | "on" | "at" | "to" | "a" | "s" | "pieces" | "none" | "win" | "wins" | "draw" | "draws" => Word::Filler,
        "и" | "на" | "у" | "нет" | "выигрывают" | "выигрыш" | "делают" | "ничью" | "ничья" => {
            Word::Filler
        }
        _ => return None,
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !is_dash(c));
    words.map(|word| word.trim_matches(is_dash)).filter(|word| !word.is_empty())
}

pub(super) fn names_a_side(text: &str) -> bool {
    words(text).any(|word| matches!(known(word), Some(Word::Side(_))))
}

pub(super) fn read(text: &str) -> Result<Position, FenError> {
    let mut reader = Reader::default();
    for clause in text.split([';', '\n']) {
        for (index, part) in clause.split(['(', ')']).enumerate() {
            let aside = if index % 2 == 1 { part.trim() } else { "" };
            match (known(aside), reader.lists.last_mut().and_then(|list| list.squares.last_mut())) {
                (Some(Word::King), Some((_, king))) => *king = true,
                // Books count each side's pieces: "(5)".
                _ if aside.parse::<u8>().is_ok() => {}
                _ => words(part).try_for_each(|word| reader.take(word))?,
            }
        }
        reader.rank = None;
    }
    reader.finish()
}

/// What follows one mention of a side.
struct List<'a> {
    color: Color,
    /// Each with whether it holds a king.
    squares: Vec<(&'a str, bool)>,
    /// The side was named as the one to move.
    moves: bool,
}

#[derive(Default)]
struct Reader<'a> {
    lists: Vec<List<'a>>,
    /// `King` or `Kings`, while it applies.
    rank: Option<Word>,
    /// A word such as "ход" that waits for its side.
    turn_word: Option<&'a str>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, word: &'a str) -> Result<(), FenError> {
        match (known(word), self.lists.last_mut()) {
            (Some(Word::Side(color)), _) => {
                self.lists.push(List { color, squares: Vec::new(), moves: self.turn_word.take().is_some() });
                self.rank = None;
            }
            (Some(rank @ (Word::King | Word::Kings)), _) => self.rank = Some(rank),
            (Some(Word::Men), _) => self.rank = None,
            (Some(Word::Turn), Some(list)) if list.squares.is_empty() => list.moves = true,
            (Some(Word::Turn), _) => self.turn_word = Some(word),
            (Some(Word::Filler), _) => {}
            (None, Some(list)) => {
                let crowned = word.strip_prefix(['K', 'k', 'К', 'к', 'Д', 'д']);
                list.squares.push((crowned.unwrap_or(word), crowned.is_some() || self.rank.is_some()));
                self.rank.take_if(|rank| *rank == Word::King);
            }
            (None, None) => return Err(FenError::Field(excerpt(word))),
        }
        Ok(())
    }

    fn finish(self) -> Result<Position, FenError> {
        if let Some(word) = self.turn_word {
            return Err(FenError::Turn(excerpt(word)));
        }
        let mut setup = Setup::default();
        for list in self.lists.iter().filter(|list| !list.moves || !list.squares.is_empty()) {
            setup.open(list.color)?;
            for &(square, king) in &list.squares {
                setup.place(if king { Piece::king(list.color) } else { Piece::man(list.color) }, square)?;
            }
        }
        setup.finish(self.lists.iter().find(|list| list.moves).map_or(Color::White, |list| list.color), 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fen(text: &str) -> Result<String, FenError> {
        text.parse::<Position>().map(|position| position.to_string())
    }

    #[test]
    fn a_printed_position_is_read_in_either_language() {
        for text in [
            "белые: c3, дамка e5; чёрные: h8",
            "Белые: дамка е5, с3 (2). Черные: h8 (1). Белые начинают и выигрывают.",
            "Б.: Дe5, c3\nЧ.: h8",
            "белые — дамки e5, простые c3; чёрные — h8",
            "White: c3, king on e5; Black: h8",
            "Black: h8. White: c3, e5 (king). White to move",
            "white 22 K15 black 4",
        ] {
            assert_eq!(fen(text).as_deref(), Ok("W:Wc3,Ke5:Bh8"), "{text}");
        }
    }

    #[test]
    fn the_side_to_move_may_be_named_anywhere() {
        for text in [
            "Ход чёрных. Белые: дамки c3, e5; чёрные: h8",
            "белые: дамки c3 и e5; чёрные: h8 (ход чёрных)",
            "Black to move. White: kings c3, e5; Black: h8",
            "White: Kc3, Ke5. Black to play: h8",
            "White: Kc3, Ke5; Black: h8; Black's turn",
        ] {
            assert_eq!(fen(text).as_deref(), Ok("B:WKc3,Ke5:Bh8"), "{text}");
        }
    }

    #[test]
    fn what_is_not_understood_is_refused() {
        assert_eq!(fen("white: c3, queen e5; black: h8"), Err(FenError::Square("queen".into())));
        assert_eq!(fen("белые: c3"), Err(FenError::MissingSide(Color::Black)));
        assert_eq!(fen("white: c4; black: h8"), Err(FenError::LightSquare("c4".into())));
    }
}
