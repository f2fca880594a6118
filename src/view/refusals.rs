//! Why something was refused, and what would work.

use std::any::Any;
use std::fmt::Debug;

use super::buttons::route_buttons;
use super::welcome::no_game;
use super::{Control, Medium, Reply, Words, say};
use crate::model::{BadPosition, MoveRefusal, NotOrganiser, PlaceRefusal, Stale};
use crate::notation::{FenError, MoveError};
use crate::rules::Route;
use crate::study::StudyRefusal;
use crate::table::{FairPlayRefusal, TableRefusal};

/// A refusal that can be put into words. Each module has its own kind, and a command may end in any of them.
pub(crate) trait Explain: Any + Debug + Send + Sync {
    fn explain(&self, words: Words) -> Reply;

    /// Whether the input has been taken already, by this process or another. That one's answer is then the only one.
    fn is_repeat(&self) -> bool {
        false
    }
}

impl Explain for Stale {
    fn explain(&self, words: Words) -> Reply {
        say!(words, "stale").into()
    }
}

impl Explain for FairPlayRefusal {
    fn explain(&self, words: Words) -> Reply {
        say!(words, if *self == Self::BetweenPeople { "help-between-people" } else { "help-on-the-clock" }).into()
    }
}

impl Explain for BadPosition {
    fn explain(&self, words: Words) -> Reply {
        let words = words.in_variant(self.variant);
        say!(words, "fen-refused", cause = fen_cause(words, &self.error)).into()
    }
}

impl Explain for NotOrganiser {
    fn explain(&self, words: Words) -> Reply {
        say!(words, "organisers-only", who = super::settings::organisers(words, self.0)).into()
    }
}

impl Explain for PlaceRefusal {
    fn explain(&self, words: Words) -> Reply {
        match self {
            Self::NeedsServer => say!(words, "needs-server"),
            Self::WrongChannel(channels) => {
                say!(words, "wrong-channel", channels = super::settings::channel_links(channels))
            }
        }
        .into()
    }
}

impl Explain for MoveRefusal {
    fn explain(&self, words: Words) -> Reply {
        let (text, offered, stamp) = match self {
            Self::NotPlayable { error, variant, stamp } => {
                (bad_move(words.in_variant(*variant), error), candidates(error), *stamp)
            }
            Self::Question { route, stamp } => {
                let id = if words.medium == Medium::Terminal { "move-question-typed" } else { "move-question" };
                (say!(words, id, route = route.to_string()), std::slice::from_ref(route), *stamp)
            }
        };
        Reply { controls: route_buttons(offered, |mv| Control::Move(stamp, mv)), ..text.into() }
    }
}

impl Explain for TableRefusal {
    fn explain(&self, words: Words) -> Reply {
        match self {
            Self::Move(refusal) => return refusal.explain(words),
            Self::NoGame => return no_game(words),
            Self::Busy { seats, free_in: Some(span) } => {
                say!(words, "busy-until", players = words.players(seats), span = words.span(*span))
            }
            Self::Busy { seats, free_in: None } => say!(words, "busy", players = words.players(seats)),
            Self::OwnGameRunning => say!(words, "own-game-running"),
            Self::NotSeated { seats } => say!(words, "not-seated", players = words.players(seats)),
            Self::NotYourTurn => say!(words, "not-your-turn"),
            Self::NotModerator => say!(words, "not-moderator"),
            Self::OwnRatedGame => say!(words, "abort-own-rated"),
            Self::AlreadyOver => say!(words, "already-over"),
            Self::Stale => say!(words, "stale"),
            Self::SelfChallenge => say!(words, "challenge-self"),
            Self::AlreadyChallenged => say!(words, "challenge-repeated"),
            Self::TooManyChallenges => say!(words, "challenge-channel-full"),
            Self::TooManyOwnChallenges { most } => say!(words, "challenge-too-many", n = *most),
            Self::TooManyPings => say!(words, "too-fast"),
            Self::NotChallenged(Some(person)) => say!(words, "challenge-for-another", name = words.bold(&person.name)),
            Self::NotChallenged(None) => say!(words, "challenge-for-anyone"),
            Self::ChallengeGone => say!(words, "challenge-gone"),
            Self::OfferGone => say!(words, "offer-gone"),
            Self::OwnOffer => say!(words, "offer-own"),
            Self::AlreadyOffered => say!(words, "offer-repeated"),
            Self::NothingToUndo => say!(words, "undo-nothing"),
            Self::NoUndoInTournament => say!(words, "fixture-no-undo"),
            Self::BotPlaysOn => say!(words, "draw-refused"),
            Self::Repeated => say!(words, "repeated"),
        }
        .into()
    }
}

impl Explain for StudyRefusal {
    fn explain(&self, words: Words) -> Reply {
        match self {
            Self::Move(refusal) => return refusal.explain(words),
            Self::NotOwner(owner) => say!(words, "study-not-yours", name = words.bold(&owner.name)),
            Self::BadLine { number, error, variant } => {
                say!(words, "study-bad-line", number = *number, cause = bad_move(words.in_variant(*variant), error))
            }
            Self::LineTooLong { most_moves } => say!(words, "study-too-long", n = *most_moves),
            Self::AlreadyOver => say!(words, "already-over"),
            Self::Stale => say!(words, "stale"),
            Self::Repeated => say!(words, "repeated"),
        }
        .into()
    }

    fn is_repeat(&self) -> bool {
        *self == Self::Repeated
    }
}

/// The answer to text that was given as a move and reads as none.
pub(crate) fn unreadable_move(words: Words) -> Reply {
    bad_move(words, &MoveError::Unreadable).into()
}

/// The moves that a refused one may have meant.
fn candidates(error: &MoveError) -> &[Route] {
    match error {
        MoveError::MustCapture(routes) | MoveError::Unfinished(routes) | MoveError::Ambiguous(routes) => routes,
        MoveError::MustTakeMost(routes) | MoveError::CrowningEndsMove(routes) => routes,
        _ => &[],
    }
}

/// What is wrong with a player's move, and what they could play instead.
pub(super) fn bad_move(words: Words, error: &MoveError) -> String {
    let fault = move_fault(words, error);
    let advice = match error {
        MoveError::Unreadable => say!(words, "move-unreadable.advice"),
        MoveError::LightSquare(_) => say!(words, "move-light-square.advice"),
        MoveError::EmptySquare(_) | MoveError::OpponentsPiece(_) => say!(words, "move-empty-square.advice"),
        MoveError::MustCapture(routes)
        | MoveError::Unfinished(routes)
        | MoveError::MustTakeMost(routes)
        | MoveError::CrowningEndsMove(routes) => {
            say!(words, "move-must-capture.advice", routes = words.routes(routes))
        }
        MoveError::Ambiguous(_) => say!(words, "move-ambiguous.advice"),
        MoveError::Backwards { options, .. }
        | MoveError::CaptureBackwards { options, .. }
        | MoveError::ShortKing { options, .. }
        | MoveError::Illegal { options, .. }
            if !options.is_empty() =>
        {
            say!(words, "move-try", routes = words.routes(options))
        }
        MoveError::Illegal { from: Some(_), .. } => say!(words, "move-stuck.advice"),
        _ => return fault,
    };
    format!("{fault} {advice}")
}

/// What is wrong with a move and no more, for the reader of a file, who cannot play another.
pub(super) fn move_fault(words: Words, error: &MoveError) -> String {
    match error {
        MoveError::Unreadable => say!(words, "move-unreadable"),
        MoveError::LightSquare(square) => say!(words, "move-light-square", square = words.escape(square)),
        MoveError::EmptySquare(square) => say!(words, "move-empty-square", square = words.square(*square)),
        MoveError::OpponentsPiece(square) => say!(words, "move-opponents-piece", square = words.square(*square)),
        MoveError::MustCapture(_) => say!(words, "move-must-capture"),
        MoveError::Unfinished(_) => say!(words, "move-unfinished"),
        MoveError::Ambiguous(routes) => say!(words, "move-ambiguous", routes = words.routes(routes)),
        MoveError::Backwards { .. } => say!(words, "move-backwards"),
        MoveError::Illegal { from: Some(from), options } if options.is_empty() => {
            say!(words, "move-stuck", square = words.square(*from))
        }
        MoveError::Illegal { .. } => say!(words, "move-illegal"),
        MoveError::MustTakeMost(_) => say!(words, "move-take-most"),
        MoveError::CrowningEndsMove(_) => say!(words, "move-crowning-ends"),
        MoveError::CaptureBackwards { .. } => say!(words, "move-capture-backwards"),
        MoveError::ShortKing { .. } => say!(words, "move-short-king"),
    }
}

pub(super) fn fen_cause(words: Words, error: &FenError) -> String {
    let quoting = |id, text: &String| say!(words, id, text = words.escape(text));
    match error {
        FenError::Empty => say!(words, "fen-empty"),
        FenError::Turn(text) => quoting("fen-turn", text),
        FenError::Field(text) => quoting("fen-field", text),
        FenError::Square(text) => quoting("fen-square", text),
        FenError::LightSquare(text) => quoting("fen-light-square", text),
        FenError::Counter(text) => quoting("fen-counter", text),
        FenError::MissingSide(side) => say!(words, "fen-missing-side", side = words.side_of(*side)),
        FenError::RepeatedSide(side) => say!(words, "fen-repeated-side", side = words.side_of(*side)),
        FenError::TooManyPieces(side) => {
            say!(words, "fen-too-many", side = words.side_of(*side), n = words.variant.men_a_side())
        }
        FenError::MixedSquares => say!(words, "fen-mixed"),
        FenError::Occupied(square) => say!(words, "fen-occupied", square = words.square(*square)),
        FenError::UncrownedMan(square) => say!(words, "fen-uncrowned", square = words.square(*square)),
        FenError::NoPieces => say!(words, "fen-no-pieces"),
    }
}
