//! What Master sees in one position: all of it as an analysis, or a little at a time as a hint.

use super::comment::{LineLength, Story, standing};
use crate::coach::{Assessment, Outlook, Verdict, chances, steps};
use crate::engine::Line;
use crate::notation::MoveNumber;
use crate::render::Scene;
use crate::rules::{Color, Position};
use crate::view::lines::numbered;
use crate::view::narration::is_king;
use crate::view::picture::picture;
use crate::view::{Reply, Words, say};

/// With these limits an analysis fits a message, whatever its captures.
const MOST_LINES: usize = 5;
const LINE_PLIES: usize = 8;

/// The best lines, whose first moves have this `number`, with a board that shows how the first begins.
pub(crate) fn analysis(words: Words, position: &Position, number: MoveNumber, lines: &[Line], bottom: Color) -> Reply {
    let words = words.in_variant(position.variant());
    let mut scene = Scene { bottom, skin: words.theme.into(), ..Scene::new(*position) };
    let mut text = Vec::from_iter(words.variant_note());
    if let Some(best) = lines.first() {
        let side = position.turn();
        text.push(say!(words, "analysis-title", turn = words.to_move(side), standing = Outlook::of(best.score).key()));
        for line in lines.iter().take(MOST_LINES) {
            let moves = numbered(number, position, &line.moves[..line.moves.len().min(LINE_PLIES)]);
            text.push(format!("{} · {moves}", score(words, line)));
        }
        let story = Story::of(position, &best.moves);
        let gain = story.gain(words).filter(|_| Outlook::of(best.score) > Outlook::Level);
        text.extend(gain.map(|gain| say!(words, "analysis-gain", gain = gain)));
        if lines.iter().take(MOST_LINES).any(|line| matches!(Assessment::of(line), Assessment::Men(_))) {
            let moves = say!(words, "game-length", n = best.depth.div_ceil(2));
            text.push(say!(words, "analysis-key", side = words.side_of(side), moves = moves));
        }
        scene.line = steps(position, story.moves).collect();
    } else {
        text.push(say!(words, "analysis-over"));
    }
    Reply { files: vec![picture(words, "analysis.png".into(), scene)], ..text.join("\n").into() }
}

fn score(words: Words, line: &Line) -> String {
    match Assessment::of(line) {
        Assessment::Exact(result) => say!(words, "analysis-exact", result = result.key()),
        Assessment::Forced(result) => say!(words, "analysis-forced", result = result.key()),
        Assessment::Men(men) => say!(words, "analysis-score", score = format!("{men:+.2}")),
    }
}

/// Step 0 says whether there is something here, 1 names the piece, and any later one gives the move.
pub(crate) fn hint(words: Words, position: &Position, number: MoveNumber, lines: &[Line], step: usize) -> Reply {
    let Some(best) = lines.first() else { return say!(words, "analysis-over").into() };
    let (mv, story) = (best.moves[0], Story::of(position, &best.moves));
    let gain = story.gain(words).filter(|_| Outlook::of(best.score) > Outlook::Level);
    let mut scene = Scene { bottom: position.turn(), skin: words.theme.into(), ..Scene::new(*position) };
    let text = match step {
        0 => return say!(words, outlook(position, lines, &story)).into(),
        1 => {
            scene.marks = vec![mv.from()];
            say!(
                words,
                if is_king(position, mv) { "hint-king" } else { "hint-man" },
                square = position.variant().label(mv.from())
            )
        }
        _ => {
            scene.line = steps(position, story.moves).collect();
            let (route, line) = (position.route(mv).to_string(), story.line(number, LineLength::Whole));
            let standing = standing(words, position.turn(), Outlook::of(best.score));
            let point = match gain {
                Some(gain) if story.moves.len() == 1 => say!(words, "hint-takes", gain = gain),
                Some(gain) => say!(words, "hint-gain", line = line, gain = gain),
                None if story.moves.len() == 1 => say!(words, "comment-now", standing = standing),
                None => say!(words, "comment-after", line = line, standing = standing),
            };
            format!("{} {point}", say!(words, "hint-move", route = route))
        }
    };
    Reply { files: vec![picture(words, "hint.png".into(), scene)], ..text.into() }
}

/// The message that says what kind of position this is, and gives no move away.
fn outlook(position: &Position, lines: &[Line], story: &Story) -> &'static str {
    let standing = Outlook::of(lines[0].score);
    let gap = lines.get(1).map_or(0.0, |second| chances(lines[0].score) - chances(second.score));
    let matters = Verdict::of_loss(gap) > Verdict::Good;
    match story.gist.filter(|_| standing > Outlook::Level) {
        _ if position.legal_moves().len() == 1 => "hint-forced",
        Some(gist) if gist.sacrifice => "hint-combination",
        Some(gist) if gist.wins => "hint-win",
        Some(_) => "hint-material",
        None if matters && standing > Outlook::Level => "hint-strong",
        None if matters => "hint-only",
        None if standing == Outlook::Winning => "hint-ahead",
        None if standing == Outlook::Lost => "hint-behind",
        None => "hint-quiet",
    }
}
