//! A member's private board, on which they solve one position at a time.

use super::heading;
use crate::archive::{Label, Walk};
use crate::homework::{Attempt, End, Feedback, Homework, Pupil, Task};
use crate::render::{Idea, Meaning, Scene};
use crate::rules::{Move, Position, Route};
use crate::view::buttons::{Button, ROW_WIDTH, move_menu};
use crate::view::picture::{picture, trail};
use crate::view::studies::line;
use crate::view::{
    Attachment, Control, HomeworkResponse, HomeworkTask, MENU_LENGTH, Reply, Row, Words, legal_routes, say,
};

/// The position after some plies of the solution, from the solver's side, with the last move drawn. For a member who has
/// given up, so is the move that they did not find.
pub(super) fn board(words: Words, task: &Task, Attempt { ply, end, .. }: Attempt) -> Attachment {
    let position = task.solution.positions()[ply];
    let missed = task.solution.moves().get(ply).filter(|_| matches!(end, Some(End::GaveUp(_))));
    let scene = Scene {
        ideas: Vec::from_iter(missed.map(|&mv| Idea { meaning: Meaning::Better, before: position, mv })),
        bottom: task.position().turn(),
        skin: words.theme.into(),
        trail: trail(&task.solution, ply, 1),
        ..Scene::new(position)
    };
    picture(words.in_variant(task.position().variant()), "homework.png".into(), scene)
}

/// The position at `index` as one member has it.
pub(crate) struct TaskBoard<'a> {
    pub homework: &'a Homework,
    pub pupil: &'a Pupil,
    pub index: usize,
    /// What their last move came to.
    pub feedback: Option<Feedback>,
    /// Whether their `/move` comes here, and not to the channel's game.
    pub takes_command: bool,
}

pub(crate) fn task(
    words: Words,
    TaskBoard { homework, pupil, index, feedback, takes_command }: TaskBoard<'_>,
) -> Reply {
    let (task, attempt, count) = (&homework.tasks[index], pupil.attempts[index], homework.tasks.len());
    let words = Words { theme: homework.theme, ..words }.in_variant(task.position().variant());
    let place = say!(words, "homework-position", number = index + 1, count = count);
    let mut lines = vec![format!("{} · {place}", heading(words, homework))];
    let told = if attempt.end.is_some() { task.solution.moves().len() } else { attempt.ply };
    lines.extend((told > 0).then(|| line(&task.solution, 0..told)));
    lines.push(match (attempt.end, feedback) {
        (Some(End::Solved(_)), _) => say!(words, "homework-solved", number = attempt.try_number()),
        (Some(End::GaveUp(_)), _) => say!(words, "puzzle-revealed"),
        (None, Some(Feedback::Wrong)) => say!(words, "puzzle-wrong"),
        (None, Some(Feedback::Right)) => say!(words, "puzzle-right"),
        (None, None) => say!(words, "homework-task", side = words.side_title(task.position().turn())),
    });
    lines.extend((takes_command && attempt.changes == 0).then(|| say!(words, "homework-how")));
    let next = pupil.open_task(index + 1).filter(|&next| next != index);
    if attempt.end.is_some() && next.is_none() {
        lines.push(say!(words, "homework-finished", solved = pupil.solved(), count = count));
    }

    let go_to =
        |id, task| Button::plain(say!(words, id), Control::HomeworkTask(HomeworkTask { homework: homework.id, task }));
    let respond = |mv| {
        Control::HomeworkResponse(HomeworkResponse { homework: homework.id, task: index, changes: attempt.changes, mv })
    };
    let position = task.solution.positions()[attempt.ply];
    let (mut controls, mut buttons) = (Vec::new(), Vec::new());
    if attempt.end.is_none() {
        // A label is short, however long the route.
        controls = move_rows(words, &position, |mv| respond(Some(Label::of_move(&position, mv).0)));
        buttons.push(Button::plain(say!(words, "button-give-up"), respond(None)));
    } else {
        let solution = Walk { line: task.solution.clone(), ..Walk::new(task.position()) };
        buttons.push(Button::plain(say!(words, "button-study-solution"), Control::OpenLine(solution)));
    }
    // With nothing left open, the button goes round the finished positions.
    let onward = next.or((count > 1 && attempt.end.is_some()).then_some((index + 1) % count));
    buttons.extend(onward.map(|task| go_to("button-next-position", task)));
    controls.push(Row::Buttons(buttons));
    Reply { files: vec![board(words, task, attempt)], controls, ..lines.join("\n").into() }
}

/// Every legal move. A task has no more than fit in four menus.
fn move_rows(words: Words, position: &Position, control: impl Fn(Move) -> Control) -> Vec<Row> {
    let routes = legal_routes(position);
    if routes.len() > 3 * ROW_WIDTH {
        return routes
            .chunks(MENU_LENGTH)
            .map(|part| move_menu(words, position, part, |route| control(route.mv())))
            .collect();
    }
    let button = |route: &Route| Button::main(route.to_string(), control(route.mv()));
    routes.chunks(ROW_WIDTH).map(|row| Row::Buttons(row.iter().map(button).collect())).collect()
}
