//! The study board as a message: its text, its picture and its controls.

mod controls;
pub(crate) mod forms;
pub(crate) mod lessons;
mod refusals;
mod walk;

pub(crate) use refusals::{NotYourBoard, OnTheClock};

use super::buttons::Button;
use super::imports::title;
use super::lines::{nag_sign, number_at, numbered, numbered_moves};
use super::narration::{legal_routes, position_in_words, spoken, told};
use super::picture::{picture, trail};
use super::{Attachment, Content, Control, Medium, Reply, Row, StudyPly, TEXT_LENGTH, Words, say};
use crate::homework::as_typed;
use crate::notation::MoveNumber;
use crate::render::Scene;
use crate::rules::Color;
use crate::study::{BoardEvent, StudyBoard, Tree};

/// How much of the way to the position is printed, and how many of the variations that begin there.
const PLIES_SHOWN: usize = 8;
const VARIATIONS_SHOWN: usize = 5;

/// What one message says beside the board itself.
#[derive(Default)]
pub(crate) struct Captions {
    /// Under the title.
    pub summary: Option<String>,
    /// At the end.
    pub notes: Vec<String>,
    /// A question that takes the place of the board's controls.
    pub loss: Option<Loss>,
}

/// What the owner is asked to confirm, since it cannot be undone.
#[derive(Clone, Copy)]
pub(crate) enum Loss {
    /// The last move, with all that follows it.
    Moves,
    Board,
}

impl Loss {
    fn question(self) -> &'static str {
        match self {
            Self::Moves => "board-confirm-delete",
            Self::Board => "board-confirm-close",
        }
    }
}

/// A board with its tree, and the words that speak of them.
#[derive(Clone, Copy)]
struct BoardView<'a> {
    words: Words,
    board: &'a StudyBoard,
    tree: &'a Tree,
}

/// The board after `event`.
pub(crate) fn board(words: Words, board: &StudyBoard, tree: &Tree, event: &BoardEvent, captions: Captions) -> Reply {
    let view = BoardView::new(words, board, tree);
    let mut scene = Scene {
        bottom: board.bottom,
        skin: board.theme.into(),
        trail: trail(&board.line, board.ply, 1),
        ..Scene::new(board.position())
    };
    let mut above = view.heading(event);
    above.extend(captions.summary.map(|summary| summary + "\n"));
    above.extend(walk::stop(view, event, &mut scene));
    let mut below = Vec::new();
    if !board.is_asking() {
        above.extend(view.way_here());
        below.extend([view.way_on(), format!("-# `{}`", board.position())]);
    }
    below.extend(view.how_to_move());
    below.extend(captions.notes);
    below.extend(captions.loss.map(|loss| say!(words, loss.question())));
    let used: usize = above.iter().chain(&below).map(|line| line.encode_utf16().count() + 1).sum();
    // A comment on the position before a mistake may well name the better move.
    let comment = view.comment(TEXT_LENGTH.saturating_sub(used)).filter(|_| !board.is_asking());
    Reply {
        files: vec![picture(view.words, "study.png".into(), scene)],
        controls: captions.loss.map_or_else(|| controls::rows(view), |loss| vec![controls::confirmation(view, loss)]),
        ..[above, Vec::from_iter(comment), below].concat().join("\n").into()
    }
}

/// Tells its owner of a private board that `/study` did not take, with a button that brings it back.
pub(crate) fn passed_over(words: Words, board: &StudyBoard) -> Reply {
    let control = Control::GoTo(StudyPly { stamp: board.stamp(), ply: board.ply });
    let button = Button::main(say!(words, "study-passed-over.button"), control);
    Reply { controls: vec![Row::Buttons(vec![button])], ..say!(words, "study-passed-over").into() }
}

/// The board for a screen reader: the last move, every piece and every legal move, in words.
pub(crate) fn in_words(words: Words, board: &StudyBoard) -> Reply {
    let (words, position) = (words.in_variant(board.line.variant()), board.position());
    let words = Words { theme: board.theme, ..words };
    let last = trail(&board.line, board.ply, 1).into_iter().map(|(before, mv)| {
        format!("{} `{}` · {}", words.side_title(before.turn()), before.route(mv), spoken(words, &before, mv))
    });
    let routes: Vec<_> = legal_routes(&position).iter().map(ToString::to_string).collect();
    let legal = board.is_open().then(|| say!(words, "legal-moves", routes = routes.join(", ")));
    last.chain(position_in_words(words, &position)).chain(legal).collect::<Vec<_>>().join("\n").into()
}

/// The position on the board, and the whole tree as a file.
pub(crate) fn export(words: Words, board: &StudyBoard, tree: &Tree) -> Reply {
    let pdn = tree.record().with_opening().to_pdn().into_bytes();
    let name = format!("shashki-study-{}.pdn", board.used_at.date().replace('.', "-"));
    Reply {
        files: vec![Attachment { name, alt: None, content: Content::Bytes(pdn) }],
        ..say!(words, "export", fen = board.position().to_string()).into()
    }
}

/// The position with its solution, for `/homework set`. Nothing else is said, since a phone copies only whole messages.
pub(crate) fn for_homework(board: &StudyBoard, tree: &Tree) -> Reply {
    format!("`{}`", as_typed(&tree.sound_line(&board.line, board.ply), board.ply)).into()
}

impl<'a> BoardView<'a> {
    fn new(words: Words, board: &'a StudyBoard, tree: &'a Tree) -> Self {
        Self { words: Words { theme: board.theme, variant: board.line.variant(), ..words }, board, tree }
    }

    fn number(self, ply: usize) -> MoveNumber {
        number_at(&self.board.line, self.tree.first_number(), ply)
    }

    /// The variant, the lesson, the game, and whose board it is unless that goes without saying.
    fn heading(self, event: &BoardEvent) -> Vec<String> {
        let Self { words, board, tree } = self;
        let record = tree.outline();
        let is_named = [Color::White, Color::Black].into_iter().any(|side| record.player(side).is_some());
        let result = record.tag("Result").filter(|&result| result != "*").map(|result| words.escape(result));
        let game = is_named.then(|| [words.bold(&title(words, &record))].into_iter().chain(result).collect::<Vec<_>>());
        let lesson = board.lesson.as_ref().map(|name| say!(words, "board-lesson", name = words.bold(name)));
        let subject: Vec<_> = lesson.into_iter().chain(game.map(|parts| parts.join(" · "))).collect();
        let id = if *event == BoardEvent::Handed { "study-handed" } else { "study-title" };
        let owner =
            (subject.is_empty() || !board.is_private).then(|| say!(words, id, name = words.bold(&board.owner.name)));
        words.variant_note().into_iter().chain(owner).chain(subject).collect()
    }

    /// The last moves with their marks, and what the very last did if there is more to say of it.
    fn way_here(self) -> Vec<String> {
        let Self { words, board, tree } = self;
        let Some((before, mv)) = trail(&board.line, board.ply, 1).pop() else { return Vec::new() };
        let (first, path) = (board.ply.saturating_sub(PLIES_SHOWN), board.path());
        let signs = |ply: usize| tree.nags(&path[..=ply]).iter().find_map(|&nag| nag_sign(nag)).unwrap_or_default();
        let moves = numbered_moves(self.number(first), &board.line.positions()[first], &path[first..]);
        let moves: Vec<_> = moves.zip(first..).map(|(named, ply)| named + signs(ply)).collect();
        // The leading sign keeps Discord from making a list of the line.
        let mut lines = vec![format!("▸ {}", moves.join(" "))];
        if let Some(ply) = tree.turns(path).pop() {
            let turn = numbered(self.number(ply), &board.line.positions()[ply], &path[ply..=ply]);
            lines.push(say!(words, "board-variation", turn = turn));
        }
        let has_effect = mv.is_capture() || mv.crowns();
        lines.extend(has_effect.then(|| format!("{} {}", words.side_title(before.turn()), told(words, &before, mv))));
        lines
    }

    /// Whether pupils may be reading a comment here, which may well ask them for the next move.
    fn keeps_next_move_secret(self) -> bool {
        let Self { board, tree, .. } = self;
        (board.lesson.is_some() || !board.is_private) && !tree.comment(board.path()).is_empty()
    }

    /// Whose move it is, and how the tree goes on.
    fn way_on(self) -> String {
        let Self { words, board, tree } = self;
        let position = board.position();
        if !board.is_open() {
            return say!(words, "study-no-move", side = words.side_title(position.turn()));
        }
        let end = tree.ends_at(board.path()).then(|| say!(words, "board-end"));
        let mut sentences: Vec<_> = end.into_iter().chain([words.to_move(position.turn())]).collect();
        let next = board.line.moves().get(board.ply..=board.ply);
        let mut onward = Vec::from_iter(
            next.map(|next| say!(words, "board-next", next = numbered(self.number(board.ply), &position, next))),
        );
        let others = tree.continuations(board.path()).into_iter().filter(|&mv| next != Some(&[mv]));
        let others: Vec<_> = others.take(VARIATIONS_SHOWN).map(|mv| format!("`{}`", position.route(mv))).collect();
        let id = if next.is_some() { "board-others" } else { "board-sequels" };
        onward.extend((!others.is_empty()).then(|| say!(words, id, moves = others.join(", "))));
        let spoiler = if self.keeps_next_move_secret() { "||" } else { "" };
        sentences.extend((!onward.is_empty()).then(|| format!("{spoiler}{}{spoiler}", onward.join(" "))));
        sentences.join(" ")
    }

    /// Said once, on a board where moves are what comes next.
    fn how_to_move(self) -> Option<String> {
        let Self { words, board, .. } = self;
        let id = match words.medium {
            _ if board.is_private => "board-how-private",
            Medium::Chat => "study-how",
            _ => "how-controls",
        };
        (board.changes <= 1 && board.line.moves().is_empty()).then(|| say!(words, id))
    }

    /// The comment on the last move, cut at a word to fit in `room`.
    fn comment(self, room: usize) -> Option<String> {
        let comment = self.tree.comment(self.board.path());
        let (mut text, mut length) = ("💬".to_owned(), "💬 …".encode_utf16().count());
        for word in comment.split_whitespace().map(|word| self.words.escape_all(word)) {
            length += word.encode_utf16().count() + 1;
            if length > room {
                return Some(text + " …");
            }
            text.extend([" ", &word]);
        }
        (!comment.is_empty()).then_some(text)
    }
}
