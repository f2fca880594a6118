//! The words of a printed position, each with its meaning and what the punctuation before it says.

use crate::notation::alphabet::{folded, is_dash};
use crate::notation::spot::Spot;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WordMeaning {
    White,
    Black,
    Blue,
    Red,
    /// Makes the next square a king's.
    King,
    /// Makes the rest of the clause kings.
    Kings,
    /// An abbreviation such as "д.", which heads one king or several.
    KingOrKings,
    Men,
    /// Says that the side named beside it is to move.
    Turn,
    Filler,
    /// A square's name.
    Name,
    /// A number of one or two digits, or a range of them.
    Number,
    /// Letters and digits that make no square, such as `c9`.
    Garbled,
    Unknown,
}

impl WordMeaning {
    pub fn is_side(self) -> bool {
        matches!(self, Self::White | Self::Black | Self::Blue | Self::Red)
    }

    pub fn is_square(self) -> bool {
        matches!(self, Self::Name | Self::Number | Self::Garbled)
    }
}

#[rustfmt::skip]
fn known(word: &str) -> Option<WordMeaning> {
    // No word below is longer than this many bytes, and most text that we are asked about is not among them.
    const LONGEST: usize = 22;
    if word.len() > LONGEST {
        return None;
    }
    Some(match folded(word).as_str() {
        "white" | "whites" | "белые" | "белых" | "белым" | "белыми" | "белая" | "белой" | "белую" | "бел" | "б" => WordMeaning::White,
        "black" | "blacks" | "черные" | "черных" | "черным" | "черными" | "черная" | "черной" | "черную" | "черн"
        | "чер" | "ч" => WordMeaning::Black,
        "blue" | "синие" | "синих" | "синим" | "синими" => WordMeaning::Blue,
        "red" | "красные" | "красных" | "красным" | "красными" => WordMeaning::Red,
        "king" | "k" | "дамка" | "дамку" | "дамкой" | "к" => WordMeaning::King,
        "kings" | "дамки" | "дд" => WordMeaning::Kings,
        "дам" | "д" => WordMeaning::KingOrKings,
        "man" | "men" | "простая" | "простые" | "прост" | "пр" | "п" | "пп" | "шашка" | "шашки" | "шашку"
        | "простую" | "ш" | "checker" | "checkers" => WordMeaning::Men,
        "move" | "moves" | "play" | "plays" | "turn" | "starts" | "begins" | "ход" | "хода" | "ходе" | "ходу" | "ходом"
        | "ходят" | "ходить" | "начинают" | "начинать" | "очередь" | "играют" | "идут" | "начинает" | "ходит" | "goes" => WordMeaning::Turn,
        "and" | "on" | "at" | "to" | "a" | "s" | "is" | "it" | "has" | "first" | "piece" | "pieces" | "none"
        | "win" | "wins" | "draw" | "draws" | "и" | "на" | "у" | "за" | "при" | "нет" | "первыми" | "первый"
        | "выигрывают" | "выигрыш" | "делают" | "ничью" | "ничья" | "а" | "стоит" | "стоят" | "находится" | "находятся"
        | "расположена" | "расположены" | "занимает" | "занимают" | "имеют" | "есть" | "поле" | "поля" | "полях"
        | "клетке" | "клетках" | "против" | "the" | "are" | "have" | "stand" | "stands" | "placed" | "occupy"
        | "occupies" | "square" | "squares" | "against" | "vs" | "while" | "located" | "тоже" | "одна" | "одну" | "две"
        | "три" | "четыре" | "пять" | "шесть" | "семь" | "восемь" | "one" | "two" | "three" | "four" | "five" | "six"
        | "seven" | "eight" => WordMeaning::Filler,
        _ => return None,
    })
}

pub(super) struct Word<'a> {
    pub text: &'a str,
    /// The text without the letter that marks a king, as in `Kc3` or `Дc3`.
    pub squares: &'a str,
    pub meaning: WordMeaning,
    /// Where it ends in the whole text.
    pub end: usize,
    /// A semicolon or a line end comes before it.
    pub opens_clause: bool,
    /// That, or a full stop.
    pub opens_sentence: bool,
    /// Nothing but a space comes before it.
    pub follows_closely: bool,
    pub in_brackets: bool,
    /// It is one capital letter with a dot, as in "А. Иванов".
    pub is_initial: bool,
}

impl Word<'_> {
    pub fn is_crowned(&self) -> bool {
        self.squares.len() < self.text.len()
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let (mut at, mut depth, mut after_comma, mut after_number) = (0, 0, false, false);
    std::iter::from_fn(move || {
        let start = at + text[at..].find(char::is_alphanumeric)?;
        let gap = &text[at..start];
        depth = (depth + gap.matches(['(', '[']).count()).saturating_sub(gap.matches([')', ']']).count());
        at = start + length(&text[start..]);
        let (word, rest) = (&text[start..at], &text[at..]);
        let is_initial = word.chars().count() == 1 && word.starts_with(char::is_uppercase) && rest.starts_with('.');
        let (squares, meaning) = meaning(word);
        let meaning = if is_initial && heads_a_surname(rest) { WordMeaning::Unknown } else { meaning };
        let meaning = side_by_letter(&text[..start], word, rest).unwrap_or(meaning);
        let goes_on_a_list = after_number && !gap.contains(['.', ';', '\n']);
        let is_count = || {
            !after_comma
                && !word.contains(is_dash)
                && counts_pieces(rest)
                && (!goes_on_a_list || squares_follow(word, rest))
        };
        let is_no_square = meaning == WordMeaning::Number && (gap.contains(['№', '#']) || is_count());
        let meaning = if is_no_square { WordMeaning::Filler } else { meaning };
        after_number = meaning == WordMeaning::Number || after_number && matches!(word, "and" | "и");
        // A list that is wrapped after a comma goes on.
        let opens_clause = gap.contains(';') || gap.contains('\n') && !after_comma;
        after_comma = rest.starts_with(',');
        let opens_sentence = opens_clause || gap.contains(['.', '!', '?']);
        Some(Word {
            text: word,
            squares,
            meaning,
            end: at,
            opens_clause,
            opens_sentence,
            follows_closely: gap == " ",
            in_brackets: depth > 0,
            is_initial,
        })
    })
}

/// Whether as many squares follow in this side's list as `count` says.
fn squares_follow(count: &str, rest: &str) -> bool {
    let parts = rest.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).take(48);
    let own = parts.map(|part| meaning(part).1).take_while(|meaning| !meaning.is_side());
    count.parse::<usize>().is_ok_and(|count| own.filter(|meaning| meaning.is_square()).count() >= count)
}

/// `W` or `B` for a side, as in `W: c3, e3 / B: b6`, or "B to move". In a FEN a colon comes before it, or the letter
/// of a list after it.
fn side_by_letter(before: &str, word: &str, rest: &str) -> Option<WordMeaning> {
    let side =
        [("W", WordMeaning::White), ("B", WordMeaning::Black)].into_iter().find(|(letter, _)| *letter == word)?.1;
    let next = rest.trim_start_matches(|c| " :=.*".contains(c) || is_dash(c));
    let next = &next[..length(next)];
    let heads_a_list = matches!(
        meaning(next).1,
        WordMeaning::Name
            | WordMeaning::Number
            | WordMeaning::King
            | WordMeaning::Kings
            | WordMeaning::Men
            | WordMeaning::Turn
    );
    ((heads_a_list || next == "to") && !before.trim_end().ends_with(':')).then_some(side)
}

/// Whether the number that `rest` follows is a count, as in "2 men on" or "2 шашки:".
fn counts_pieces(rest: &str) -> bool {
    let Some(rest) = rest.strip_prefix(' ') else { return false };
    let (word, after) = rest.split_at(length(rest));
    let goes_on = [":", ",", " (", " on ", " at ", " на "].iter().any(|link| after.starts_with(link));
    goes_on && matches!(known(word), Some(WordMeaning::Men | WordMeaning::Kings))
}

/// The length of the word that opens `text`. A dash belongs to it only between digits, where it makes a range.
fn length(text: &str) -> usize {
    let run = |text: &str| text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len());
    let first = run(text);
    match text[first..].strip_prefix(is_dash) {
        Some(rest) if text[..first].ends_with(is_digit) && rest.starts_with(is_digit) => {
            text.len() - rest.len() + run(rest)
        }
        _ => first,
    }
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// Whether an initial, which `rest` follows, is an author's: "Б. Блиндер" is not about White, nor "Д. Калинский" a king.
fn heads_a_surname(rest: &str) -> bool {
    let mut next =
        rest.split(['.', ' ']).filter(|part| !part.is_empty()).take(3).skip_while(|part| part.chars().count() == 1);
    let word = next.next().and_then(|part| part.split(|c: char| !c.is_alphanumeric()).next()).unwrap_or_default();
    word.starts_with(char::is_uppercase) && meaning(word).1 == WordMeaning::Unknown
}

/// What a word means, and for squares the part of it that names them.
fn meaning(word: &str) -> (&str, WordMeaning) {
    let is_number =
        |text: &str| text.split(is_dash).all(|part| (1..=2).contains(&part.len()) && part.chars().all(is_digit));
    let square =
        |text: &str| Spot::named(text).map(|_| WordMeaning::Name).or(is_number(text).then_some(WordMeaning::Number));
    let uncrowned = word.strip_prefix(['K', 'k', 'К', 'к', 'Д', 'д']).unwrap_or(word);
    if let Some(meaning) = known(word).or_else(|| square(word)) {
        (word, meaning)
    } else if let Some(meaning) = square(uncrowned) {
        (uncrowned, meaning)
    } else if word.starts_with(char::is_alphabetic) && word.contains(is_digit) && word.chars().count() <= 5 {
        (word, WordMeaning::Garbled)
    } else {
        (word, WordMeaning::Unknown)
    }
}
