//! Who solved what at which try, for the organiser: as a message and as CSV.

use std::cmp::Reverse;

use super::{heading, moment, solutions_file};
use crate::homework::{Attempt, End, Homework, Pupil};
use crate::model::Time;
use crate::view::spreadsheet::{csv, text_cell};
use crate::view::{Reply, Words, say};

/// How much of a message the members' lines may take. The file has them all.
const LINES_LENGTH: usize = 1200;
const COLUMNS: [&str; 8] = ["id", "name", "position", "fen", "status", "try", "finished", "late"];

pub(crate) fn results(words: Words, homework: &Homework, mut pupils: Vec<Pupil>) -> Reply {
    let due = say!(words, "homework-due", due = moment(homework.timetable.due_at));
    let mut lines = vec![heading(words, homework), due];
    if pupils.is_empty() {
        lines.push(say!(words, "homework-no-pupils"));
        return Reply { files: vec![solutions_file(homework)], ..lines.join("\n").into() };
    }
    let wrong_moves = |pupil: &Pupil| pupil.attempts.iter().map(|attempt| attempt.wrong_moves).sum::<u32>();
    pupils.sort_by_cached_key(|pupil| (Reverse(pupil.solved()), wrong_moves(pupil), pupil.person.name.to_lowercase()));
    let mut length = 0;
    let fitting = pupils.iter().map(|pupil| pupil_line(words, homework, pupil)).take_while(|line| {
        length += line.encode_utf16().count() + 1;
        length <= LINES_LENGTH
    });
    let shown: Vec<_> = fitting.collect();
    let more = pupils.len() - shown.len();
    lines.extend(shown);
    lines.extend((more > 0).then(|| say!(words, "homework-more-pupils", n = more)));
    let solvers = |index: usize| pupils.iter().filter(|pupil| pupil.attempts[index].is_solved()).count().to_string();
    let counts = (0..homework.tasks.len()).map(solvers).collect::<Vec<_>>().join(" ");
    lines.push(say!(words, "homework-solvers", counts = counts));
    lines.push(say!(words, "homework-legend"));
    let rows = pupils.iter().flat_map(|pupil| (0..homework.tasks.len()).map(|index| row(homework, pupil, index)));
    let rows = [COLUMNS.map(String::from)].into_iter().chain(rows).map(Vec::from);
    Reply { files: vec![csv("homework.csv", rows), solutions_file(homework)], ..lines.join("\n").into() }
}

fn pupil_line(words: Words, homework: &Homework, pupil: &Pupil) -> String {
    let mark = |attempt: &Attempt| match attempt.end {
        Some(End::Solved(at)) => format!("{}{}", attempt.try_number(), if homework.is_late(at) { "*" } else { "" }),
        Some(End::GaveUp(_)) => "✗".into(),
        None if attempt.changes > 0 => "?".into(),
        None => "–".into(),
    };
    let marks = pupil.attempts.iter().map(mark).collect::<Vec<_>>().join(" ");
    format!("{} {}/{} · `{marks}`", words.bold(&pupil.person.name), pupil.solved(), homework.tasks.len())
}

/// The file is for programs too, so its words are the same in every language.
fn row(homework: &Homework, pupil: &Pupil, index: usize) -> [String; COLUMNS.len()] {
    let attempt = pupil.attempts[index];
    let (status, finished) = match attempt.end {
        Some(End::Solved(at)) => ("solved", Some(at)),
        Some(End::GaveUp(at)) => ("gave up", Some(at)),
        None if attempt.changes > 0 => ("begun", None),
        None => ("not begun", None),
    };
    let in_utc = |at: Time| {
        let minutes = at.0 / 60_000;
        format!("{} {:02}:{:02}", at.date().replace('.', "-"), minutes / 60 % 24, minutes % 60)
    };
    [
        pupil.person.id.to_string(),
        text_cell(&pupil.person.name),
        (index + 1).to_string(),
        homework.tasks[index].position().to_string(),
        status.into(),
        if attempt.changes > 0 { attempt.try_number().to_string() } else { String::new() },
        finished.map(in_utc).unwrap_or_default(),
        finished.map(|at| if homework.is_late(at) { "yes" } else { "no" }).unwrap_or_default().into(),
    ]
}
