//! What a board says and draws at a review's stop.

use super::BoardView;
use crate::coach::Judgement;
use crate::render::{Idea, Meaning, Scene};
use crate::rules::Move;
use crate::study::{BoardEvent, ReviewWalk, StopLine};
use crate::view::coaching::{Comment, LineLength, heading};
use crate::view::{Words, say};

/// The lines of text for the review's present stop, whose arrows go into `scene`. There are none once the owner has gone
/// back before it, or on past its lines.
pub(super) fn stop(view: BoardView<'_>, event: &BoardEvent, scene: &mut Scene) -> Vec<String> {
    let BoardView { words, board, .. } = view;
    let Some(walk) = &board.walk else { return Vec::new() };
    let Some(since) = board.path().strip_prefix(&walk.game.moves()[..walk.ply()]) else { return Vec::new() };
    let which = [StopLine::Better, StopLine::Played].into_iter().find(|&which| walk.line(which).starts_with(since));
    if which.is_none() && *event != BoardEvent::FoundGood {
        return Vec::new();
    }
    let ((position, judgement), number) = (walk.judged(), view.number(walk.ply()));
    let mut lines = vec![
        say!(words, "walk-title", number = walk.stop + 1, count = walk.stops().len()),
        heading(words, number, position, judgement, walk.deciding == Some(walk.ply())),
    ];
    let route = |judgement: &Judgement| position.route(judgement.played.moves[0]).to_string();
    let comment = Comment::new(position, judgement, number);
    if walk.is_asking {
        let mut shown = judgement;
        lines.push(match event {
            BoardEvent::TriedPlayed => say!(words, "walk-same"),
            BoardEvent::TriedWorse(tried) => {
                shown = tried;
                let why = Comment::new(position, tried, number).consequence(words, LineLength::Brief);
                say!(words, "walk-worse", route = route(tried), why = why)
            }
            _ => say!(words, "walk-task", turn = words.to_move(position.turn())),
        });
        let (mv, answer) = (shown.played.moves[0], shown.played.moves.get(1).filter(|_| shown != judgement));
        scene.trail.clear();
        scene.ideas = vec![Idea { meaning: Meaning::Mistake, before: *position, mv }];
        scene.ideas.extend(answer.map(|&answer| Idea {
            meaning: Meaning::Answer,
            before: position.play(mv),
            mv: answer,
        }));
        return lines;
    }
    if since.len() <= 1 {
        lines.push(comment.text(words, LineLength::Brief));
        lines.extend(comment.advice().map(|advice| format!("> {}", say!(words, advice))));
    }
    lines.extend(match event {
        BoardEvent::FoundBest => Some(say!(words, "walk-found")),
        BoardEvent::FoundGood => Some(say!(words, "walk-good")),
        _ => None,
    });
    draw_line(view, walk, since, scene);
    if since.len() <= 1 {
        lines.extend(legend(words, &scene.ideas));
        lines.extend((board.ply < board.line.moves().len()).then(|| say!(words, "walk-forward")));
    }
    lines
}

/// Names the colours of the arrows that are drawn, and no others.
fn legend(words: Words, ideas: &[Idea]) -> Option<String> {
    let colour = |idea: &Idea| match idea.meaning {
        Meaning::Mistake => say!(words, "walk-legend.played"),
        Meaning::Better => say!(words, "walk-legend.better"),
        Meaning::Answer => say!(words, "walk-legend.answer"),
    };
    let colours: Vec<_> = ideas.iter().map(colour).collect();
    (!colours.is_empty()).then(|| say!(words, "walk-legend", colours = colours.join(", ")))
}

/// At the stop, the move that was played and the better one. Along a line, the last move and the next.
fn draw_line(view: BoardView<'_>, walk: &ReviewWalk, since: &[Move], scene: &mut Scene) {
    let (board, (position, judgement)) = (view.board, walk.judged());
    let (played, best) = (judgement.played.moves[0], judgement.best.moves[0]);
    if since.is_empty() || since == [played] {
        scene.trail.retain(|_| !since.is_empty() && played.is_capture());
        scene.ideas.push(Idea { meaning: Meaning::Mistake, before: *position, mv: played });
    }
    let next = match since {
        [] => Some(best).filter(|&best| best != played),
        _ => board.line.moves().get(board.ply).copied().filter(|&next| {
            let onward = [since, &[next]].concat();
            since[0] != played && since[0] != best
                || [StopLine::Better, StopLine::Played].into_iter().any(|which| walk.line(which).starts_with(&onward))
        }),
    };
    let meaning = if board.position().turn() == position.turn() { Meaning::Better } else { Meaning::Answer };
    scene.ideas.extend(next.map(|mv| Idea { meaning, before: board.position(), mv }));
}
