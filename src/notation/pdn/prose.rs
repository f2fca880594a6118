//! Tells the moves that were played from those that a sentence only mentions, as in "Better was 12... b6-a5."
//!
//! Move numbers decide where they can: the game goes on at the number that is due. Failing that, a move in a sentence
//! is played unless the sentence has a word such as "better" or "threatens".

use std::cmp::Ordering;

use super::draft::{Draft, Item};
use super::sentence::{Cue, TokenContext, passes_judgement};
use super::tokens::{Gap, Kind};
use crate::notation::numbering::MoveNumber;

/// How many more tokens are searched for the number that is due, once a likely move has been found without it.
const SEARCH: usize = 400;
/// The most tokens in a line of moves that is the subject of a sentence.
const LONGEST_SUBJECT: usize = 12;

/// Moves that open a sentence, as in "12... b6-a5 is better".
pub(super) struct SentenceSubject {
    /// How many items they take.
    pub length: usize,
    /// Whether the words after them pass judgement on them.
    pub is_judged: bool,
}

/// The moves that open `items`, if a sentence goes on from them.
pub(super) fn subject(draft: &Draft, items: &[Item]) -> Option<SentenceSubject> {
    let is_of_a_line = |kind| matches!(kind, Kind::Number(_) | Kind::Move { .. } | Kind::Sign | Kind::Nag(_));
    let length = items.iter().take(LONGEST_SUBJECT).position(|item| !is_of_a_line(item.kind))?;
    let (line, rest) = items.split_at(length);
    let words = rest.iter().take_while(|item| item.kind == Kind::Word && item.gap < Gap::Line);
    let mut words = words.map(|item| draft.word(item)).peekable();
    let goes_on = words.peek()?.starts_with(char::is_lowercase) && !draft.word(line.last()?).ends_with([',', '.']);
    goes_on.then(|| SentenceSubject { length, is_judged: passes_judgement(words) })
}

/// What has been played before a remark.
#[derive(Clone, Copy)]
pub(super) enum GameSoFar {
    NoMoves,
    /// `due` is the number of the next move, if the game has numbered any.
    Moves {
        due: Option<MoveNumber>,
    },
}

/// How many of `items`, which open with prose, are a remark. The game goes on after them.
pub(super) fn remark_length(items: &[Item], so_far: GameSoFar) -> usize {
    let due = if let GameSoFar::Moves { due } = so_far { due } else { None };
    let mut search = ResumptionSearch {
        due,
        is_unnumbered: matches!(so_far, GameSoFar::Moves { due: None }),
        ..ResumptionSearch::default()
    };
    let mut depth = 0_usize;
    for (at, item) in items.iter().enumerate() {
        if search.likeliest().is_some_and(|likeliest| at > likeliest + SEARCH) {
            break;
        }
        // A title's bracket need not close.
        if due.is_none() && item.gap >= Gap::Line {
            depth = 0;
        }
        let numbers_a_move = items.get(at + 1).is_some_and(|next| next.kind.is_move_like());
        let mut certain = None;
        match item.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            Kind::Setup => certain = search.likeliest().or(Some(at)),
            Kind::Word => search.in_line = false,
            Kind::Number(number) if numbers_a_move => certain = search.see_number(at, number, item.context),
            kind if kind.is_move_like() => certain = search.see_move(at, item.context),
            _ => {}
        }
        if let Some(place) = certain {
            return place;
        }
    }
    // Where nothing else is played, a line that a sentence supposes is the game: "Например: 1. c3-d4".
    let only_line = search.first_cued_number.filter(|_| matches!(so_far, GameSoFar::NoMoves));
    search.likeliest().or(search.misnumbered).or(only_line).unwrap_or(items.len())
}

/// The places where the game may go on after a remark, likeliest first.
#[derive(Default)]
struct ResumptionSearch {
    due: Option<MoveNumber>,
    /// The game has moves and no numbers, so a number in a remark says nothing.
    is_unnumbered: bool,
    /// A move has come since the last word, so further moves only continue its line.
    in_line: bool,
    /// That line began with a number, and so may reach the one that is due by itself.
    line_is_numbered: bool,
    /// A number that is no greater than this one begins another line.
    last_number: Option<MoveNumber>,
    /// Whether that line is part of a sentence.
    line_in_sentence: bool,
    /// The number that is due, in a sentence: "White answered 12. g3-f4".
    numbered: Option<usize>,
    /// The same in a sentence that discusses moves: "A good plan 12. g3-f4".
    discussed: Option<usize>,
    /// A move with no number that opens a sentence or a line.
    opening: Option<usize>,
    /// A move with no number that the next number follows at once.
    leading_on: Option<usize>,
    /// A move in a sentence that has no cue.
    uncued: Option<usize>,
    /// The last line in a sentence that has a cue. It was played only if later numbers need it.
    cued: Option<usize>,
    /// The first move number in such a sentence, if it is a game's first.
    first_cued_number: Option<usize>,
    /// A number that has passed but opens a sentence. Unless the game goes on later, it is a slip in the numbering.
    misnumbered: Option<usize>,
}

impl ResumptionSearch {
    fn likeliest(&self) -> Option<usize> {
        self.numbered.or(self.discussed).or(self.opening).or(self.leading_on).or(self.uncued)
    }

    /// Notes that a line goes on or begins, and tells whether it begins.
    fn begins_line(&mut self, context: TokenContext, is_numbered: bool) -> bool {
        let begins = !self.in_line || context.after_stop || self.line_in_sentence && !context.in_sentence;
        if begins {
            (self.in_line, self.line_is_numbered, self.line_in_sentence) = (true, is_numbered, context.in_sentence);
        }
        begins
    }

    /// Returns the place where the game goes on, if this number settles it.
    fn see_number(&mut self, at: usize, number: MoveNumber, context: TokenContext) -> Option<usize> {
        self.in_line &= self.last_number.replace(number).is_none_or(|last| last.compare(number).is_lt());
        let begins = self.begins_line(context, true);
        let is_fresh = begins || !self.line_is_numbered;
        match self.due.map_or(Ordering::Equal, |due| number.compare(due)) {
            Ordering::Equal if !context.in_sentence && is_fresh => return Some(at),
            Ordering::Greater if !context.in_sentence && is_fresh => {
                return self.likeliest().or(self.cued).or(Some(at));
            }
            Ordering::Less if !context.in_sentence && begins => self.misnumbered = self.misnumbered.or(Some(at)),
            _ if !is_fresh => {}
            Ordering::Equal if context.cue == Cue::Supposed || context.cue > Cue::None && self.is_unnumbered => {
                self.cued = Some(at);
                self.first_cued_number = self.first_cued_number.or((number.number == 1).then_some(at));
            }
            Ordering::Equal if context.cue == Cue::Discussed => self.discussed = self.discussed.or(Some(at)),
            Ordering::Equal => self.numbered = self.numbered.or(Some(at)),
            Ordering::Greater if self.cued.map(|cued| cued + 1) == Some(at) => {
                self.leading_on = self.leading_on.or(self.cued)
            }
            Ordering::Greater if context.cue == Cue::None => self.uncued = self.uncued.or(Some(at)),
            _ => {}
        }
        self.line_is_numbered = true;
        None
    }

    /// Returns the place where the game goes on, if this move settles it.
    fn see_move(&mut self, at: usize, context: TokenContext) -> Option<usize> {
        if self.begins_line(context, false) {
            match context {
                TokenContext { in_sentence: false, .. } if self.due.is_none() => return self.likeliest().or(Some(at)),
                TokenContext { in_sentence: false, .. } => self.opening = self.opening.or(Some(at)),
                TokenContext { cue: Cue::None, .. } => self.uncued = self.uncued.or(Some(at)),
                _ => self.cued = Some(at),
            }
        }
        None
    }
}
