//! Turns what happened into a [`Reply`]: text, a picture, files and controls. Every sentence is a Fluent message.

pub(crate) mod archive;
mod board;
mod board_buttons;
mod buttons;
pub(crate) mod coaching;
mod commands;
mod control;
mod export;
pub(crate) mod homework;
mod imports;
mod lines;
mod matches;
mod narration;
mod notices;
mod people;
mod picture;
mod privacy;
mod question;
mod refusals;
mod replay;
mod rules;
mod settings;
mod spreadsheet;
mod standings;
mod studies;
pub(crate) mod study_board;
mod suggestions;
mod threads;
mod tips;
pub(crate) mod tournament;
mod welcome;
mod words;

pub(crate) use board::{board, board_named, other_side, text_board};
pub(crate) use board_buttons::{confirm_resignation, next_level};
pub(crate) use buttons::{Look, MENU_LENGTH, Row, more_moves};
#[cfg(test)]
pub(crate) use commands::COMMAND_GROUPS;
pub(crate) use commands::commands;
pub(crate) use control::{
    ArchivedPly, BoardControl, Control, GameRef, HintStep, HistoryPage, HomeworkResponse, HomeworkTask, ImportListPage,
    ImportedGame, ImportedPly, LessonControl, MovesPage, Opponent, PuzzleChoice, SearchPage, StandingsPage, StudyPly,
};
pub(crate) use export::export;
pub(crate) use imports::{assumed_variants, import_list, unplayed_move, unreadable_games};
pub(crate) use lines::number_at;
pub(crate) use narration::legal_routes;
pub(crate) use notices::{acknowledgement, challenge_accepted, notice, offer_accepted};
pub(crate) use people::time_control;
pub(crate) use privacy::confirm_forget;
pub(crate) use question::Question;
pub(crate) use refusals::{Explain, unreadable_move};
pub(crate) use replay::replay;
pub(crate) use rules::rules;
pub(crate) use settings::settings;
pub(crate) use standings::{
    LEADERS_A_PAGE, RUNNING_SHOWN, export_games, history, leaderboard, running, score, statistics,
};
pub(crate) use studies::{daily, study, with_button};
pub(crate) use suggestions::suggestions;
pub(crate) use threads::{NoThread, thread_name, thread_opened, thread_refused};
pub(crate) use welcome::{set_up, welcome};
pub(crate) use words::{Words, say};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::model::{Snowflake, UserId};
use crate::render::{Chart, Crosstable, Scene};

/// Discord's limit on a message, in UTF-16 units.
pub(crate) const TEXT_LENGTH: usize = 2000;

/// Where the words will be read, which decides how a player is told to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Chat,
    /// Discord without the Message Content intent: plain messages are not seen.
    Controls,
    Terminal,
}

/// One message. Replies wait in the outbox as JSON, so the names of its fields and of theirs are part of the format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reply {
    /// Discord's markdown.
    pub text: String,
    /// Titled blocks for what is too long for `text`.
    pub sections: Vec<(String, String)>,
    pub files: Vec<Attachment>,
    pub controls: Vec<Row>,
    /// Whether it may take the place of the message whose control it answers: a board, a challenge or an offer.
    pub in_place: bool,
    /// Nobody else is pinged, whatever the text holds.
    pub pings: Vec<UserId>,
    /// The message that this one answers.
    pub answers: Option<Snowflake>,
    /// The question whose message this one takes the place of, so that its buttons go.
    pub closes: Option<Question>,
    /// Opened in place of the message, whose text says how to do without it where it cannot be.
    #[serde(skip)]
    pub form: Option<Box<Form>>,
}

/// One field of text for a member to fill in. What they write comes back with `control`.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub title: String,
    pub label: String,
    pub kind: FormKind,
    /// What the field holds at first.
    pub text: String,
    /// In characters.
    pub longest: u16,
    pub control: Control,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum FormKind {
    Name,
    /// It may be left empty.
    Paragraph,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Attachment {
    pub name: String,
    pub alt: Option<String>,
    pub content: Content,
}

/// Pictures are drawn only when they are about to be sent.
#[derive(Clone, Debug)]
pub(crate) enum Content {
    Board(Box<Scene>),
    /// A board with its PNG, for a picture that is needed twice. The terminal still draws the scene in its own way.
    DrawnBoard(Box<Scene>, Vec<u8>),
    Chart(Box<Chart>),
    Crosstable(Box<Crosstable>),
    Bytes(Vec<u8>),
}

impl Content {
    /// The same, with a board's PNG made now.
    pub fn drawn(self) -> Self {
        match self {
            Self::Board(scene) => {
                let png = scene.png();
                Self::DrawnBoard(scene, png)
            }
            other => other,
        }
    }

    pub fn bytes(self) -> Vec<u8> {
        match self {
            Self::Board(scene) => scene.png(),
            Self::Chart(chart) => chart.png(),
            Self::Crosstable(table) => table.png(),
            Self::DrawnBoard(_, bytes) | Self::Bytes(bytes) => bytes,
        }
    }
}

/// A picture is drawn in order to be stored, so that nothing stored depends on how pictures are described.
impl Serialize for Content {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(self.clone().bytes()))
    }
}

impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map(Self::Bytes).map_err(serde::de::Error::custom)
    }
}

impl Reply {
    /// Whether a message with this text and these files is this reply. A board is known by its file's name alone, since
    /// its text depends on when it was sent.
    pub fn matches(&self, text: &str, file_names: &[&str]) -> bool {
        let own_names = self.files.iter().map(|file| file.name.as_str());
        let is_board = own_names.clone().any(|name| board_named(name).is_some());
        own_names.eq(file_names.iter().copied()) && (is_board || self.text.trim() == text.trim())
    }
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}
