//! What the channel is told at each stage of its homework, and the organiser when they have set it.

use super::solving::board;
use super::{heading, moment, solutions_file};
use crate::homework::{Attempt, Homework, Pupil, Stage};
use crate::view::buttons::Button;
use crate::view::studies::line;
use crate::view::{Control, Reply, Row, Words, say};

/// Few enough that their mentions fit in a message.
const MOST_PINGED: usize = 50;
/// How much of a message its solutions may take. Longer ones are left to the file.
const SOLUTIONS_LENGTH: usize = 1500;

/// The message that the stage which it has just reached calls for. No member's results are told to the channel.
pub(crate) fn notice(words: Words, homework: &Homework, pupils: &[Pupil]) -> Reply {
    let words = Words { theme: homework.theme, ..words };
    let (heading, due) = (heading(words, homework), moment(homework.timetable.due_at));
    let complete = pupils.iter().filter(|pupil| pupil.solved() == homework.tasks.len()).count();
    let turnout = say!(words, "homework-turnout", began = pupils.len(), complete = complete);
    let mut reply: Reply = match homework.stage {
        Stage::Set => Reply {
            files: vec![board(words, &homework.tasks[0], Attempt::default())],
            ..format!("{heading}\n{}", say!(words, "homework-set", n = homework.tasks.len(), due = due)).into()
        },
        Stage::Reminded => {
            let unfinished = pupils.iter().filter(|pupil| pupil.open_task(0).is_some());
            let pings: Vec<_> = unfinished.map(|pupil| pupil.person.id).take(MOST_PINGED).collect();
            let members = pings.iter().map(|user| format!("<@{user}>")).collect::<Vec<_>>().join(" ");
            let mut text = format!("{heading}\n{}", say!(words, "homework-reminder", due = due));
            text.extend(
                (!pings.is_empty()).then(|| format!("\n{}", say!(words, "homework-unfinished", members = members))),
            );
            Reply { pings, ..text.into() }
        }
        Stage::Overdue => format!("{heading}\n{} {turnout}", say!(words, "homework-overdue")).into(),
        Stage::Closed => {
            return with_solutions(words, homework, format!("{heading}\n{} {turnout}", say!(words, "homework-closed")));
        }
    };
    reply.controls.push(Row::Buttons(vec![Button::main(say!(words, "button-solve"), Control::Homework(homework.id))]));
    reply
}

/// For the organiser alone, so that they can check the solutions. `wanted` is how many puzzles they asked for.
pub(crate) fn confirmation(words: Words, homework: &Homework, wanted: Option<usize>) -> Reply {
    let reminder = homework.timetable.remind_at.map(|at| say!(words, "homework-will-remind", when = moment(at)));
    let count = homework.tasks.len();
    let fewer = wanted.filter(|&wanted| count < wanted).map(|_| say!(words, "homework-fewer", n = count));
    let sentences: Vec<_> = [Some(say!(words, "homework-confirmed")), fewer, reminder].into_iter().flatten().collect();
    with_solutions(words, homework, sentences.join(" "))
}

fn with_solutions(words: Words, homework: &Homework, text: String) -> Reply {
    let solutions = homework.tasks.iter().zip(1..).map(|(task, number): (_, usize)| {
        format!("**{number})** {}", line(&task.solution, 0..task.solution.moves().len()))
    });
    let solutions = solutions.collect::<Vec<_>>().join("\n");
    let text = match solutions.len() {
        ..=SOLUTIONS_LENGTH => format!("{text}\n{}\n{solutions}", say!(words, "homework-solutions")),
        _ => format!("{text}\n{}", say!(words, "homework-solutions-file")),
    };
    Reply { files: vec![solutions_file(homework)], ..text.into() }
}
