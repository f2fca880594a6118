//! Why a study board does not do what it was asked.

use crate::model::{GameId, Person};
use crate::study::{BOARD_BYTES, BoardRefusal, MOST_COMMENT, StudyBoard};
use crate::view::buttons::Button;
use crate::view::{Attachment, Content, Control, Explain, GameRef, Reply, Row, Words, say};

impl Explain for BoardRefusal {
    fn explain(&self, words: Words) -> Reply {
        let giving_back = |comment: &str, text: String| {
            let file = Attachment { name: "comment.txt".into(), alt: None, content: Content::Bytes(comment.into()) };
            Reply { files: vec![file], ..text.into() }
        };
        match self {
            Self::Study(refusal) => refusal.explain(words),
            Self::Full => say!(words, "board-full", n = BOARD_BYTES >> 10).into(),
            Self::FullForComment(text) => {
                let full = say!(words, "board-full", n = BOARD_BYTES >> 10);
                giving_back(text, format!("{full} {}", say!(words, "board-full.comment")))
            }
            Self::CommentTooLong(text) => {
                giving_back(text, say!(words, "board-long-comment", length = text.chars().count(), n = MOST_COMMENT))
            }
            Self::CommentOvertaken(text) => giving_back(text, say!(words, "board-late-comment")),
        }
    }
}

/// Somebody tapped a board that another member shows to the channel. They are offered one of their own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NotYourBoard {
    id: GameId,
    owner: Person,
    is_review: bool,
}

impl NotYourBoard {
    pub fn of(board: &StudyBoard) -> Self {
        Self { id: board.id, owner: board.owner.clone(), is_review: board.walk.is_some() }
    }
}

impl Explain for NotYourBoard {
    fn explain(&self, words: Words) -> Reply {
        let board = GameRef::Board(self.id);
        let mut buttons = vec![Button::main(say!(words, "board-copy"), Control::Open(board))];
        buttons.extend(self.is_review.then(|| Button::main(say!(words, "board-own-review"), Control::Review(board))));
        let text = say!(words, "board-not-yours", name = words.bold(&self.owner.name));
        Reply { controls: vec![Row::Buttons(buttons)], ..text.into() }
    }
}

/// The board holds advice, and the member is playing a rated game on a minutes clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OnTheClock;

impl Explain for OnTheClock {
    fn explain(&self, words: Words) -> Reply {
        say!(words, "board-on-the-clock").into()
    }
}
