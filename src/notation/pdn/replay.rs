//! Plays one game's tokens under one variant's rules.
//!
//! The main line must be legal. A variation that is not legal costs only itself: it is kept as a comment.

use super::draft::{Draft, Item};
use super::prose::{GameSoFar, SentenceSubject, remark_length, subject};
use super::record::{Annotation, Note, Variation};
use super::scan::nag;
use super::tokens::{Gap, Kind};
use super::{MOST_PLIES, PdnCause, Record};
use crate::notation::dressing::split_marks;
use crate::notation::fen::read_position;
use crate::notation::numbering::MoveNumber;
use crate::notation::{MoveError, Typed, excerpt};
use crate::rules::{Color, DrawRule, Game, Move, Position, Variant};

/// Why a game does not replay, and how far it got.
pub(super) struct Stopped {
    pub cause: PdnCause,
    /// `None` if not even its position could be read.
    pub plies: Option<usize>,
}

/// The draft's moves from `fen` or else from the start, as a record without tags.
pub(super) fn replay(draft: &Draft, fen: Option<&str>, variant: Variant) -> Result<Record, Stopped> {
    let (items, afterword) = draft.items.split_at(draft.result.map_or(draft.items.len(), |(_, place)| place));
    let start = read_position(variant, fen.unwrap_or("start"), first_side(items));
    let start = start.map_err(|error| Stopped { cause: PdnCause::Fen(error), plies: None })?;
    let mut line = MainLine::new(draft, start);
    line.play(items).map_err(|cause| Stopped { cause, plies: Some(line.plies()) })?;
    line.close(afterword);
    Ok(line.record)
}

/// The side that the first move's number gives it to: `1...` is the second player's.
fn first_side(items: &[Item]) -> Color {
    let first_move = items.iter().position(|item| item.kind.is_move_like()).unwrap_or_default();
    match items[..first_move].last().map(|item| item.kind) {
        Some(Kind::Number(number)) => number.side,
        _ => Color::White,
    }
}

struct MainLine<'a> {
    draft: &'a Draft,
    record: Record,
    /// The number of the next move, once the game has numbered one.
    due: Option<MoveNumber>,
    variations: Variations<'a>,
}

impl<'a> MainLine<'a> {
    fn new(draft: &'a Draft, start: Position) -> Self {
        let record = Record::new(Vec::new(), Game::with_rule(start, DrawRule::None));
        Self { draft, record, due: None, variations: Variations { draft, effort_left: 256 + draft.bytes() } }
    }

    fn plies(&self) -> usize {
        self.record.game.moves().len()
    }

    fn so_far(&self) -> GameSoFar {
        if self.plies() == 0 { GameSoFar::NoMoves } else { GameSoFar::Moves { due: self.due } }
    }

    /// "12." or "12...", for the move that is to be played.
    fn next_number(&self) -> String {
        let first = MoveNumber { number: self.record.first_number, side: self.record.game.start().turn() };
        first.after(self.plies()).to_string()
    }

    fn play(&mut self, items: &[Item]) -> Result<(), PdnCause> {
        let (mut superseded, mut rest) = (&items[..0], items);
        while let [item, after @ ..] = rest {
            let word = self.draft.word(item);
            let subject = self.unplayed_subject(items, items.len() - rest.len());
            let taken = match item.kind {
                _ if subject > 0 => self.remark(rest, subject)?,
                Kind::Number(MoveNumber { number, .. }) => {
                    self.due = Some(MoveNumber { number, side: self.record.game.position().turn() });
                    if self.plies() == 0 {
                        self.record.first_number = number.max(1);
                    }
                    1
                }
                kind if kind.is_move_like() => self.play_move(rest)?,
                Kind::Word => self.remark(rest, 0)?,
                Kind::Open if self.plies() == 0 => self.remark(rest, 0)?,
                Kind::Open => {
                    let unclosed = || PdnCause::Syntax(excerpt(self.draft.text(rest)));
                    let inside = &after[..closing(after).ok_or_else(unclosed)?];
                    let before = self.record.game.positions()[self.plies() - 1];
                    let annotation = self.variations.read(before, inside);
                    self.note(annotation);
                    inside.len() + 2
                }
                // A game is one start and its moves, so it starts again here, and what came before becomes a comment.
                Kind::Setup => {
                    let start = Position::read_fen(self.record.game.variant(), word).map_err(PdnCause::Fen)?;
                    (self.record.game, self.record.notes) = (Game::with_rule(start, DrawRule::None), Vec::new());
                    (self.record.first_number, superseded) = (1, &items[..items.len() - rest.len()]);
                    1
                }
                _ => {
                    annotation(item.kind, word).into_iter().for_each(|annotation| self.note(annotation));
                    1
                }
            };
            self.check_diagrams(&rest[..taken]);
            rest = &rest[taken..];
        }
        if !superseded.is_empty() {
            let annotation = Annotation::Comment(self.draft.text(superseded).into());
            self.record.notes.insert(0, Note { after: 0, annotation });
        }
        Ok(())
    }

    /// Plays the move that opens `items`, and tells how many of them it took.
    fn play_move(&mut self, items: &[Item]) -> Result<usize, PdnCause> {
        let (position, ply) = (self.record.game.position(), self.plies());
        if ply == MOST_PLIES {
            return Err(PdnCause::TooLong);
        }
        let word = self.draft.word(&items[0]);
        let read = match position.read_move(word) {
            Err(error @ MoveError::Unfinished(_)) => self.jump_by_jump(items).ok_or(error),
            read => read.map(|mv| (mv, 1)),
        };
        let over = |_| MoveError::Illegal { from: None, options: Vec::new() };
        let played = read.and_then(|(mv, taken)| self.record.game.play(mv).map(|()| taken).map_err(over));
        let taken =
            played.map_err(|error| PdnCause::Move { number: self.next_number(), text: excerpt(word), error })?;
        self.due = self.due.map(|due| due.after(1));
        nag(split_marks(word).1).into_iter().for_each(|nag| self.note(Annotation::Nag(nag)));
        Ok(taken)
    }

    /// A capture whose jumps are written as moves of their own (`c3xe5 e5xc7`), and how many items it takes.
    fn jump_by_jump(&self, items: &[Item]) -> Option<(Move, usize)> {
        let mut route = split_marks(self.draft.word(&items[0])).0.to_owned();
        for (item, taken) in items[1..].iter().zip(2..).filter(|(item, _)| !matches!(item.kind, Kind::Number(_))) {
            let (from, onward) = split_marks(self.draft.word(item)).0.split_once(['x', ':', '-'])?;
            route.rsplit(['x', ':', '-']).next().filter(|&landing| landing == from)?;
            route.extend(["x", onward]);
            match self.record.game.position().read_move(&route) {
                Err(MoveError::Unfinished(_)) => {}
                read => return Some((read.ok()?, taken)),
            }
        }
        None
    }

    /// How many items from `at` on are moves that open a remark and were not played, as in "b6-a5 is better".
    ///
    /// The words alone do not show it, since they may judge a move that was. Two of three things must hold: they pass
    /// judgement, the first move is an alternative to an earlier one, and the number that is due comes after the remark.
    fn unplayed_subject(&self, all: &[Item], at: usize) -> usize {
        let (items, game) = (&all[at..], &self.record.game);
        let (number, first) = match items {
            [Item { kind: Kind::Number(number), .. }, first, ..] => (Some(*number), first),
            _ => (None, &items[0]),
        };
        let may_be_one = matches!(first.kind, Kind::Move { .. }) && self.plies() > 0;
        let Some(SentenceSubject { length, is_judged }) = may_be_one.then(|| subject(self.draft, items)).flatten()
        else {
            return 0;
        };
        let is_legal_in = |ply: usize| game.positions()[ply].read_move(self.draft.word(first)).is_ok();
        let has_passed = number.zip(self.due).is_some_and(|(number, due)| number.number < due.number);
        let is_alternative = has_passed || !is_legal_in(self.plies()) && is_legal_in(self.plies() - 1);
        let resumed = || items.get(length + remark_length(&items[length..], self.so_far()));
        let is_due = |item: &Item| Some(item.kind) == self.due.map(Kind::Number);
        let before = &all[at - 1];
        let is_set_off =
            before.kind == Kind::Sign || before.kind.is_move_like() && self.draft.word(before).ends_with([',', '.']);
        let is_unplayed = match (is_alternative, is_judged) {
            (true, _) => is_judged || resumed().is_some_and(is_due),
            // It could be played here, so the signs must be plain.
            (false, true) => is_set_off && resumed().is_some_and(|item| is_due(item) && !item.context.in_sentence),
            (false, false) => false,
        };
        if is_unplayed { length } else { 0 }
    }

    /// A diagram among the moves is only a comment. One that does not show the game's position is reported, since play
    /// may have been meant to go on from it.
    fn check_diagrams(&mut self, items: &[Item]) {
        for item in items.iter().filter(|item| item.kind == Kind::Diagram) {
            let (text, position) = (self.draft.word(item), self.record.game.position());
            if !Position::read_fen(position.variant(), text).is_ok_and(|shown| shown.pieces().eq(position.pieces())) {
                self.record.unplayed.get_or_insert_with(|| excerpt(text));
            }
        }
    }

    /// Keeps the remark that opens `items` as a comment, and tells how many of them it took. Its words begin after
    /// `subject` items.
    fn remark(&mut self, items: &[Item], subject: usize) -> Result<usize, PdnCause> {
        let remark = &items[..subject + remark_length(&items[subject..], self.so_far()).max(1)];
        // Whether or not it was played, a numbered move that is mistyped is no prose.
        for pair in remark.windows(2) {
            if let (Kind::Number(number), Kind::Garbled) = (pair[0].kind, pair[1].kind) {
                let text = excerpt(self.draft.word(&pair[1]));
                return Err(PdnCause::Move { number: number.to_string(), text, error: MoveError::Unreadable });
            }
        }
        // Nor, once the game has begun, is a word such as "b2-c9".
        let is_mistyped = |item: &&Item| {
            let word = split_marks(self.draft.word(item)).0;
            item.kind == Kind::Garbled && word.starts_with(char::is_alphabetic) && word.contains(['-', ':', 'x'])
        };
        if let Some(item) = remark.iter().find(is_mistyped).filter(|_| self.plies() > 0) {
            let (number, text) = (self.next_number(), excerpt(self.draft.word(item)));
            return Err(PdnCause::Move { number, text, error: MoveError::Unreadable });
        }
        if self.note_mention(remark) || self.plies() > 0 {
            self.note(Annotation::Comment(self.draft.text(remark).into()));
        } else {
            self.keep_comments(remark);
        }
        Ok(remark.len())
    }

    /// Keeps what follows the result on its line, and any later prose that holds a move. The rest is titles.
    fn close(&mut self, afterword: &[Item]) {
        let (on_its_line, _) = afterword.split_at(afterword.iter().take_while(|item| item.gap < Gap::Line).count());
        if self.note_mention(afterword) {
            self.note(Annotation::Comment(self.draft.text(afterword).into()));
        } else if on_its_line.iter().any(|item| item.kind == Kind::Word) {
            self.note(Annotation::Comment(self.draft.text(on_its_line).into()));
        } else {
            self.keep_comments(afterword);
        }
    }

    fn keep_comments(&mut self, items: &[Item]) {
        for item in items.iter().filter(|item| item.kind == Kind::Comment) {
            self.note(Annotation::Comment(self.draft.word(item).into()));
        }
    }

    /// Whether a remark holds a move. The first such move is reported, since it may have been meant to be played.
    fn note_mention(&mut self, remark: &[Item]) -> bool {
        let is_numeric = self.plies() > 0 && self.record.game.variant().is_numeric();
        let is_move = |item: &&Item| matches!(item.kind, Kind::Move { named } if named || is_numeric);
        // Elsewhere two numbers are a move only beside a move's number or another move.
        let in_line =
            |pair: &&[Item]| matches!(pair[0].kind, Kind::Number(_) | Kind::Move { .. }) && pair[1].kind.is_move_like();
        let mention = remark.iter().find(is_move).or_else(|| remark.windows(2).find(in_line).map(|pair| &pair[1]));
        if let Some(item) = mention.filter(|_| self.record.unplayed.is_none()) {
            self.record.unplayed = Some(excerpt(split_marks(self.draft.word(item)).0));
        }
        mention.is_some()
    }

    fn note(&mut self, annotation: Annotation) {
        self.record.notes.push(Note { after: self.plies(), annotation });
    }
}

/// Reads one game's variations.
struct Variations<'a> {
    draft: &'a Draft,
    /// A set-up position can offer thousands of captures, and each variation from it would list them again. So the
    /// pieces that they take are counted against the size of the text, and further variations stay comments.
    effort_left: usize,
}

impl Variations<'_> {
    /// What `items` are as an alternative to the move that was played in `position`.
    fn read(&mut self, position: Position, items: &[Item]) -> Annotation {
        match self.play(position, items) {
            Some(variation) => Annotation::Variation(variation),
            None => Annotation::Comment(self.draft.text(items).into()),
        }
    }

    fn play(&mut self, mut position: Position, mut items: &[Item]) -> Option<Variation> {
        let (mut moves, mut notes, mut before) = (Vec::new(), Vec::new(), None);
        while let [item, after @ ..] = items {
            let word = self.draft.word(item);
            items = after;
            let annotation = match item.kind {
                Kind::Move { .. } if moves.len() < MOST_PLIES => {
                    let mv = self.only_move(&position, word)?;
                    (before, position) = (Some(position), position.play(mv));
                    moves.push(mv);
                    nag(split_marks(word).1).map(Annotation::Nag)
                }
                Kind::Open => {
                    let (inside, rest) = after.split_at(closing(after)?);
                    items = &rest[1..];
                    Some(match before {
                        Some(before) => self.read(before, inside),
                        None => Annotation::Comment(self.draft.text(inside).into()),
                    })
                }
                Kind::Number(_) | Kind::Sign | Kind::Nag(_) | Kind::Comment => annotation(item.kind, word),
                _ => return None,
            };
            notes.extend(annotation.map(|annotation| Note { after: moves.len(), annotation }));
        }
        (!moves.is_empty()).then(|| Variation { moves: moves.into(), notes: notes.into() })
    }

    fn only_move(&mut self, position: &Position, word: &str) -> Option<Move> {
        let legal = (self.effort_left > 0).then(|| position.legal_moves())?;
        self.effort_left = self.effort_left.saturating_sub(legal.iter().map(|mv| mv.captured().count()).sum());
        match Typed::read(word)?.moves(position, &legal)[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}

fn annotation(kind: Kind, text: &str) -> Option<Annotation> {
    match kind {
        Kind::Nag(nag) => Some(Annotation::Nag(nag)),
        Kind::Comment | Kind::Diagram => Some(Annotation::Comment(text.into())),
        _ => None,
    }
}

/// The place of the bracket that closes a variation which is already open.
fn closing(items: &[Item]) -> Option<usize> {
    let mut depth = 1;
    items.iter().position(|item| {
        depth += i32::from(item.kind == Kind::Open) - i32::from(item.kind == Kind::Close);
        depth == 0
    })
}
