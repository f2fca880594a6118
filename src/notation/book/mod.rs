//! Positions as books print them, in Russian or English: `белые: c3, дамка e5; чёрные: h8; ход чёрных`.
//!
//! Titles, authors and tasks around the lists of pieces are passed over. Within a list, a word that we do not know is
//! refused, since it may be a mistyped square or say what kind of piece stands there.

mod find;
#[cfg(test)]
mod tests;
mod words;

pub(super) use find::{PositionSearch, search};
use words::{Word, WordMeaning, words};

use super::diagram::{Diagram, PieceEntry, PieceList, as_called};
use super::{FenError, excerpt};
use crate::rules::{Color, Position, Variant};

/// Whether a text names a side in words, or both by their letters. One letter alone may be a FEN's side to move.
pub(super) fn is_printed(text: &str) -> bool {
    let sides: Vec<&str> = words(text).filter(|word| word.meaning.is_side()).map(|word| word.text).collect();
    sides.iter().any(|side| side.len() > 1) || sides.contains(&"W") && sides.contains(&"B")
}

/// Whether a text opens with a side's initial and a colon.
pub(super) fn opens_with_initial(text: &str) -> bool {
    ["W:", "B:", "Б:"].iter().any(|initial| text.starts_with(initial))
}

/// `unstated_turn` is to move unless the text names a side.
pub(super) fn read(variant: Variant, text: &str, unstated_turn: Color) -> Result<Position, FenError> {
    let words: Vec<Word> = words(text).collect();
    let has_blue = words.iter().any(|word| word.meaning == WordMeaning::Blue);
    let has_names = words.iter().any(|word| word.meaning == WordMeaning::Name);
    // Our boards are blue against red with blue first, but in checkers Red is another name for Black, who is first.
    let first = if has_names { Color::White } else { as_called(variant, Color::White) };
    let colour = |meaning| match meaning {
        WordMeaning::White => Some(Color::White),
        WordMeaning::Blue => Some(first),
        WordMeaning::Red if has_blue => Some(first.opponent()),
        WordMeaning::Black | WordMeaning::Red => Some(Color::Black),
        _ => None,
    };
    let mut reader = BookReader::default();
    for word in &words {
        reader.take(word, colour(word.meaning))?;
    }
    reader.finish(variant, unstated_turn)
}

/// Whether a word that follows a list's squares can be about something else. A short one is more likely a mistyped
/// square, and one that clings to the last square may describe its piece.
fn may_open_a_remark(word: &Word) -> bool {
    let clings = word.follows_closely && word.text.starts_with(char::is_lowercase);
    word.in_brackets || word.is_initial || word.text.chars().count() > 2 && !clings
}

/// What follows one mention of a side.
struct Mention<'a> {
    list: PieceList<'a>,
    /// The side was named as the one to move.
    moves: bool,
    /// Words that we do not know came before any square, so it is a sentence about the side: "White: Ann Smith".
    is_prose: bool,
}

/// Which of the coming squares hold kings.
#[derive(Clone, Copy, Default, PartialEq)]
enum Kings {
    #[default]
    None,
    Next,
    All,
}

#[derive(Default)]
struct BookReader<'a> {
    mentions: Vec<Mention<'a>>,
    kings: Kings,
    /// The word "king", until its square comes.
    king_word: Option<&'a str>,
    /// Where in the list the kings began, after an abbreviation that may be singular or plural.
    abbreviated_from: Option<usize>,
    /// The list has said "men" already, so an abbreviated "king" heads all that follow.
    men_were_named: bool,
    /// A word such as "ход" that waits for its side.
    turn_word: Option<&'a str>,
    /// Such a word, if what followed it is no side that we know.
    unclear_turn: Option<&'a str>,
    /// The first word since the last side was named that we do not know.
    unknown: Option<&'a str>,
    /// The list has had a square since the last full stop or line end.
    in_list: bool,
}

impl<'a> BookReader<'a> {
    fn take(&mut self, word: &Word<'a>, side: Option<Color>) -> Result<(), FenError> {
        if word.opens_clause {
            (self.kings, self.abbreviated_from) = (Kings::None, None);
        }
        if word.opens_sentence {
            (self.in_list, self.turn_word) = (false, None);
        }
        if let Some(called) = side {
            return self.open(called);
        }
        let last = self.mentions.last_mut();
        match word.meaning {
            WordMeaning::Name | WordMeaning::Number | WordMeaning::Garbled => return self.place(word),
            WordMeaning::King if word.in_brackets && self.in_list => {
                last.and_then(|last| last.list.entries.last_mut()).into_iter().for_each(|entry| entry.king = true);
            }
            WordMeaning::King if self.unknown.is_none() => {
                (self.kings, self.king_word) = (Kings::Next, Some(word.text))
            }
            WordMeaning::KingOrKings if self.men_were_named => self.kings = Kings::All,
            WordMeaning::KingOrKings => {
                (self.kings, self.abbreviated_from) = (Kings::Next, last.map(|last| last.list.entries.len()));
            }
            WordMeaning::Kings => {
                // Right after a square, the word must head squares of its own.
                let after_a_man = last.and_then(|last| last.list.entries.last()).is_some_and(|entry| !entry.king);
                if after_a_man && self.in_list && (word.follows_closely || word.in_brackets) {
                    self.king_word = Some(word.text);
                }
                self.kings = Kings::All;
            }
            WordMeaning::Men => {
                if let (Some(last), Some(from)) = (last, self.abbreviated_from.take()) {
                    last.list.entries[from..].iter_mut().for_each(|entry| entry.king = true);
                }
                (self.kings, self.men_were_named) = (Kings::None, true);
            }
            WordMeaning::Turn => match last {
                Some(last) if last.list.entries.is_empty() && (last.moves || !word.opens_sentence) => last.moves = true,
                _ => self.turn_word = Some(word.text),
            },
            WordMeaning::Unknown if self.in_list && self.unknown.is_none() && !may_open_a_remark(word) => {
                return Err(FenError::Square(excerpt(word.text)));
            }
            WordMeaning::Unknown => {
                self.unclear_turn = self.unclear_turn.or(self.turn_word);
                self.unknown.get_or_insert(word.text);
                last.into_iter().for_each(|last| last.is_prose = last.list.entries.is_empty());
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, called: Color) -> Result<(), FenError> {
        self.check_kings_are_placed()?;
        let list = PieceList { called, entries: Vec::new() };
        let mut mentions = std::mem::take(&mut self.mentions);
        mentions.push(Mention { list, moves: self.turn_word.is_some(), is_prose: false });
        *self = Self { mentions, ..Self::default() };
        Ok(())
    }

    fn place(&mut self, word: &Word<'a>) -> Result<(), FenError> {
        // Books number their diagrams and count each side's pieces, as in "Этюд 12" and "(5)".
        let is_label = self.mentions.is_empty() || self.unknown.is_some() && !self.in_list;
        if word.meaning == WordMeaning::Number && (word.in_brackets || is_label) {
            return Ok(());
        }
        let Some(last) = self.mentions.last_mut() else { return Err(FenError::Field(excerpt(word.text))) };
        if let Some(unknown) = self.unknown {
            return Err(FenError::Square(excerpt(unknown)));
        }
        last.list
            .entries
            .push(PieceEntry { squares: word.squares, king: word.is_crowned() || self.kings != Kings::None });
        (self.in_list, self.king_word) = (true, None);
        if self.kings == Kings::Next {
            self.kings = Kings::None;
        }
        Ok(())
    }

    /// In "e5 king; Black: h8" the word has no square after it, and passing over it would leave a man on e5.
    fn check_kings_are_placed(&self) -> Result<(), FenError> {
        let has_squares = self.mentions.last().is_some_and(|last| !last.list.entries.is_empty());
        match self.king_word {
            Some(word) if has_squares && self.unknown.is_none() => Err(FenError::Square(excerpt(word))),
            _ => Ok(()),
        }
    }

    fn finish(self, variant: Variant, unstated_turn: Color) -> Result<Position, FenError> {
        self.check_kings_are_placed()?;
        let turn = self.mentions.iter().find(|mention| mention.moves).map(|mention| mention.list.called);
        if let (Some(word), None) = (self.unclear_turn, turn) {
            return Err(FenError::Turn(excerpt(word)));
        }
        let mut has_pieces = [false; 2];
        for list in self.mentions.iter().map(|mention| &mention.list) {
            has_pieces[list.called.index()] |= !list.entries.is_empty();
        }
        // A side that is named with no squares has no pieces, unless it is named for another reason.
        let is_list = |Mention { list, moves, is_prose }: &Mention| {
            let named_again = has_pieces[list.called.index()] && (turn.is_some() || list.called == Color::White);
            !list.entries.is_empty() || !(*moves || *is_prose || named_again)
        };
        let mut lists: Vec<PieceList> = Vec::new();
        for Mention { list, .. } in self.mentions.into_iter().filter(is_list) {
            // A side may be named once for its men and once for its kings.
            let is_other_kind = |earlier: &&mut PieceList| {
                let differs = |entry: &PieceEntry| earlier.entries.iter().all(|other| other.king != entry.king);
                earlier.called == list.called && !list.entries.is_empty() && list.entries.iter().all(differs)
            };
            match lists.iter_mut().find(is_other_kind) {
                Some(earlier) => earlier.entries.extend(list.entries),
                None => lists.push(list),
            }
        }
        let diagram = Diagram::new(variant, lists);
        diagram.position(turn.map_or(unstated_turn, |called| diagram.side_called(called)))
    }
}
