//! Finds a printed position in running text, such as the lines above a game's moves.

use super::opens_with_initial;
use super::words::{Word, WordMeaning, words};
use crate::notation::Typed;
use crate::notation::alphabet::is_dash;
use crate::notation::dressing::split_number;

/// The most bytes that a printed position may take, with its title and its task.
const LONGEST: usize = 2048;
/// The most times that it may name a side. Stopping there keeps text that is full of them from being searched over and over.
const MOST_SIDES: usize = 8;

pub(in crate::notation) enum PositionSearch {
    /// The text opens with a position of this length.
    Found(usize),
    /// No position begins before this offset.
    NoneBefore(usize),
}

/// Looks for a position at the start of `text`: each side's list, and any sentences that say who is to move.
pub(in crate::notation) fn search(text: &str) -> PositionSearch {
    let opening = text.trim_start_matches(['*', '_', '"', '«']);
    let first = opening.starts_with(char::is_alphabetic).then(|| words(opening).next()).flatten();
    if !first.is_some_and(|word| word.meaning.is_side() || word.meaning == WordMeaning::Turn) {
        return PositionSearch::NoneBefore(0);
    }
    let text = within_brackets(&text[..text.floor_char_boundary(LONGEST)]);
    let text = &text[..end_of_prose(text)];
    let words: Vec<Word> = words(text).collect();
    let mut lists: Vec<List> = (0..words.len()).filter_map(|at| List::at(text, &words, at)).collect();
    // A side's men and its kings may be listed apart.
    lists.dedup_by(|later, earlier| {
        words[later.head].meaning == words[earlier.head].meaning
            && later.has_kings != earlier.has_kings
            && later.names_kind
    });
    // One side's kings may also follow both sides' men.
    if lists.len() == 3 && lists[2].names_kind {
        lists.truncate(2);
    }
    // "B:D4" alone is a capture, and "W:" alone opens a FEN.
    let has_letter = |letter| words.iter().any(|word| word.text == letter && word.meaning.is_side());
    if words.first().is_some_and(|first| first.text.len() == 1) && !(has_letter("W") && has_letter("B")) {
        return PositionSearch::NoneBefore(0);
    }
    let Some(first_list) = lists.first() else {
        return PositionSearch::NoneBefore(if text.len() > LONGEST / 2 { text.len() / 2 } else { text.len() });
    };
    // Prose such as "White on d4 holds the centre" lists no pieces.
    let lists_pieces = |lists: &[List]| {
        lists.iter().take(2).any(|list| list.has_colon && (list.is_named || lists.len() > 1))
            || lists.len() > 1 && lists.iter().take(2).all(|list| !list.runs_into_prose)
    };
    let prose = (0..lists.len()).take_while(|&at| !lists_pieces(&lists[at..])).last();
    if let Some(last) = prose {
        // The last list may lack its fellow only because the text was cut there.
        let last = if last > 0 && last + 1 == lists.len() { last - 1 } else { last };
        return PositionSearch::NoneBefore(words[lists[last].head].end);
    }
    if first_list.head > 0 && !says_who_moves(&words) {
        // The position begins with a later sentence that says who moves, or else with its first list.
        let begins = (1..first_list.head).find(|&at| says_who_moves(&words[at..])).unwrap_or(first_list.head);
        return PositionSearch::NoneBefore(words[begins - 1].end);
    }
    // A third list is the next position's, and so is all that follows the last blank line before it.
    PositionSearch::Found(match lists.get(2) {
        Some(third) => {
            let (from, to) = (words[lists[1].head].end, words[third.head - 1].end);
            let to = words[third.head].end.saturating_sub(words[third.head].text.len()).max(to);
            text[from..to].find("\n\n").map_or(to, |blank| from + blank)
        }
        None => end_of_task(text, &words),
    })
}

/// Where a position ends with its last sentence about pieces or the move. Prose after that belongs to the moves.
fn end_of_task(text: &str, words: &[Word]) -> usize {
    let last = words.iter().rposition(|word| !matches!(word.meaning, WordMeaning::Unknown | WordMeaning::Filler));
    let prose = words[last.unwrap_or_default() + 1..].iter().find(|word| word.opens_sentence && !word.in_brackets);
    text[..prose.map_or(text.len(), |word| word.end - word.text.len())].trim_end().len()
}

/// Whether the words open with a sentence such as "Black to move" or "Очередь хода за чёрными".
fn says_who_moves(words: &[Word]) -> bool {
    let rest = words[1..].iter().take_while(|word| !word.opens_sentence).take(8);
    let meanings: Vec<WordMeaning> = words[..1].iter().chain(rest).map(|word| word.meaning).collect();
    let known = meanings.split(|&meaning| meaning == WordMeaning::Unknown).next().unwrap_or_default();
    known.first().is_some_and(|&first| first.is_side() || first == WordMeaning::Turn)
        && known.contains(&WordMeaning::Turn)
        && known.iter().any(|meaning| meaning.is_side())
}

/// A side's name with squares after it.
struct List {
    /// The place of the side's name among the words.
    head: usize,
    /// Whether the first square goes by name.
    is_named: bool,
    /// Whether the name is set off as a heading, by a colon, a dash or an abbreviation's dot.
    has_colon: bool,
    /// Whether the sentence goes on after the squares, as in "у белых c3, e3 слабы".
    runs_into_prose: bool,
    /// Whether "men" or "kings" comes straight after the side's name, and which.
    names_kind: bool,
    has_kings: bool,
}

impl List {
    fn at(text: &str, words: &[Word], head: usize) -> Option<Self> {
        let side = words.get(head).filter(|word| word.meaning.is_side())?;
        let own = words[head + 1..].iter().take_while(|word| !word.meaning.is_side());
        let own: Vec<&Word> = own.filter(|word| !(word.in_brackets && word.meaning == WordMeaning::Number)).collect();
        let known = own.iter().take_while(|word| word.meaning != WordMeaning::Unknown);
        let mut squares: Vec<&&Word> = known.filter(|word| word.meaning.is_square()).collect();
        let has_colon =
            text[side.end..].trim_start_matches([' ', '*']).starts_with(|c| c == ':' || c == '.' || is_dash(c));
        // In "White: queen e5" the list is there though we cannot read it, and in "White: 12 minutes" it is not.
        if squares.is_empty() && has_colon {
            squares.extend(own.iter().take(3).find(|word| word.meaning == WordMeaning::Name));
        }
        let is_named = squares.first()?.meaning != WordMeaning::Number;
        let after = own.iter().find(|word| word.meaning == WordMeaning::Unknown);
        let runs_into_prose = after.is_some_and(|word| word.follows_closely);
        let is_quantity = !is_named && squares.len() == 1 && runs_into_prose;
        let has_kings = matches!(own[0].meaning, WordMeaning::King | WordMeaning::Kings);
        let names_kind = !has_colon && (has_kings || own[0].meaning == WordMeaning::Men);
        (!is_quantity).then_some(Self { head, is_named, has_colon, runs_into_prose, names_kind, has_kings })
    }
}

/// The text up to a bracket that closes what it stands in.
fn within_brackets(text: &str) -> &str {
    let mut depth = 0;
    let closing = text.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth < 0
    });
    &text[..closing.unwrap_or(text.len())]
}

/// Where a move, a move's number, a result, a comment, a tag or a FEN interrupts the text.
fn end_of_prose(text: &str) -> usize {
    let (mut before, mut rest, mut sides) = ("", text, 0);
    while let Some(start) = rest.find(|c: char| !c.is_whitespace()) {
        let opens_line = rest[..start].contains('\n');
        let from_word = &rest[start..];
        let word = from_word.split(char::is_whitespace).next().unwrap_or_default();
        // A range of squares looks like a move, but only a move opens a line or a sentence.
        let may_be_range = before.ends_with([',', ':']) || !opens_line && !before.ends_with('.');
        let is_move = |word: &str| {
            word.contains(|c: char| c.is_ascii_digit())
                && !word.starts_with(['Д', 'д'])
                && !(opens_with_initial(word) && (word.starts_with('Б') || opens_with_initial(text)))
                && Typed::read(word).is_some()
        };
        let (number, after_number) = split_number(from_word);
        let next = after_number.split_whitespace().next().unwrap_or_default();
        let ends = match number {
            // "Black: 4, 12. 1. 32-28" has a square and then a number.
            Some(_) => !before.ends_with([',', ':']) && split_number(next).0.is_none() && is_move(next),
            None if word.starts_with(|c: char| c.is_ascii_digit()) => !may_be_range && is_move(word),
            None => {
                is_move(word) || word.starts_with(['Д', 'д']) && Typed::read(word).is_some_and(|typed| typed.is_plain())
            }
        };
        let is_tag = word.starts_with('[') && from_word[word.len()..].trim_start().starts_with('"');
        let is_fen = word.contains(":W") && word.contains(":B");
        sides += words(word).filter(|word| word.meaning.is_side()).count();
        if ends
            || sides > MOST_SIDES && !before.is_empty()
            || is_tag
            || is_fen
            || word.starts_with('{')
            || ["*", "1-0", "0-1", "2-0", "0-2", "1-1"].contains(&word)
        {
            return text.len() - from_word.len();
        }
        (before, rest) = (word, &from_word[word.len()..]);
    }
    text.len()
}
