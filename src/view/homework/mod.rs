//! Homework in words: what the channel is told, what a member sees while solving, and the organiser's results.

mod notices;
mod results;
mod solving;

pub(crate) use notices::{confirmation, notice};
pub(crate) use results::results;
pub(crate) use solving::{TaskBoard, task};

use super::refusals::bad_move;
use super::{Attachment, Content, Explain, Reply, Words, say, unreadable_games};
use crate::homework::{Homework, HomeworkRefusal, MOST_TASKS};
use crate::model::Time;
use crate::notation::Record;

/// "Homework", with its title if it has one.
fn heading(words: Words, homework: &Homework) -> String {
    match &homework.title {
        Some(title) => say!(words, "homework-titled", title = words.bold(title)),
        None => say!(words, "homework-untitled"),
    }
}

fn solutions_file(homework: &Homework) -> Attachment {
    let pdn: String =
        homework.tasks.iter().map(|task| Record::new(Vec::new(), task.solution.clone()).to_pdn() + "\n").collect();
    Attachment { name: "solutions.pdn".into(), alt: None, content: Content::Bytes(pdn.into_bytes()) }
}

/// Discord shows it in each reader's own time zone, and then how far off it is.
fn moment(at: Time) -> String {
    format!("<t:{0}:f> (<t:{0}:R>)", at.0 / 1000)
}

impl Explain for HomeworkRefusal {
    fn explain(&self, words: Words) -> Reply {
        match self {
            Self::AlreadySet => say!(words, "homework-already-set"),
            Self::OverdueNotOwn => say!(words, "homework-overdue-not-yours"),
            Self::NoHomework => say!(words, "homework-none"),
            Self::NotOwn => say!(words, "homework-not-yours"),
            Self::Closed => say!(words, "homework-is-closed"),
            Self::BadDue(text) => say!(words, "homework-bad-due", text = words.escape(text)),
            Self::DueOutOfRange => say!(words, "homework-due-range"),
            Self::BadReminder(text) => say!(words, "homework-bad-reminder", text = words.escape(text)),
            Self::TwoSources => say!(words, "homework-two-sources"),
            Self::NoPositions => say!(words, "homework-no-positions"),
            Self::TooManyPositions => say!(words, "homework-too-many", n = MOST_TASKS),
            Self::NoPuzzles => say!(words, "homework-no-puzzles"),
            Self::Unreadable(error) => {
                let cause = unreadable_games(words, std::slice::from_ref(error), 1);
                let cause = cause.lines().skip(1).collect::<Vec<_>>().join("\n");
                format!("{}\n{cause}", say!(words, "homework-unreadable", number = error.game))
            }
            Self::SolutionTooLong { number } => say!(words, "homework-too-long", number = *number),
            Self::NoMove { number } => say!(words, "homework-no-move", number = *number),
            Self::TooManyMoves { number } => say!(words, "homework-too-many-moves", number = *number),
            Self::NoSingleSolution { number } => say!(words, "homework-no-solution", number = *number),
            Self::BadMove { error, variant } => bad_move(words.in_variant(*variant), error),
        }
        .into()
    }
}
