//! A game's review as a whole: its summary, its text, its pictures and its annotated PDN.

use super::comment::{Comment, LineLength};
use crate::coach::{Judgement, Review, Verdict, chances};
use crate::notation::{MoveNumber, Record};
use crate::openings::Opening;
use crate::render::{Chart, Idea, Meaning, Scene};
use crate::rules::{Color, Position};
use crate::view::archive::opening_name;
use crate::view::imports::title;
use crate::view::lines::{nag_sign, number_at};
use crate::view::picture::{ALT_LENGTH, picture};
use crate::view::{Attachment, Content, Reply, Words, say};

/// How many turning points get a picture, and how many a summary lists.
const PICTURED: usize = 4;
const LISTED: usize = 8;

/// Accuracy, a list of both sides' turning points that gives no better move away, the chart and the annotated PDN.
/// `asker` is the side that the reader played, if any.
pub(crate) fn summary(words: Words, record: &Record, review: &Review, asker: Option<Color>) -> Reply {
    let (words, deciding) = (words.in_variant(record.game.variant()), review.deciding_move(record));
    let plies = review.turning_points(None, deciding, LISTED);
    let mut lines = vec![opening_lines(words, record, review), String::new()];
    lines.extend(plies.iter().map(|&ply| heading_at(words, record, review, ply, deciding)));
    let is_faultless = |side| asker.is_some() && review.turning_points(side, None, 1).is_empty();
    lines.extend(faultless(words, review).or_else(|| is_faultless(asker).then(|| say!(words, "review-none-own"))));
    let chart = chart(words, record, review, &plies, asker.unwrap_or(Color::White));
    Reply {
        files: chart.into_iter().chain([annotated_file(words, record, review)]).collect(),
        ..lines.join("\n").into()
    }
}

/// The chart, a board for each of the main turning points, and the annotated PDN.
pub(crate) fn review_files(words: Words, record: &Record, review: &Review) -> Vec<Attachment> {
    let words = words.in_variant(record.game.variant());
    let plies = review.turning_points(None, review.deciding_move(record), PICTURED);
    let boards = plies.iter().zip(1..).map(|(&ply, place)| board(words, record, review, ply, place));
    let chart = chart(words, record, review, &plies, Color::White);
    chart.into_iter().chain(boards).chain([annotated_file(words, record, review)]).collect()
}

/// Each side's accuracy, and a paragraph on every turning point. No advice is given twice.
pub(crate) fn review_text(words: Words, record: &Record, review: &Review) -> String {
    let (words, deciding) = (words.in_variant(record.game.variant()), review.deciding_move(record));
    let (mut paragraphs, mut advised) = (vec![opening_lines(words, record, review)], Vec::new());
    for ply in review.turning_points(None, deciding, usize::MAX) {
        let comment = comment_at(record, review, ply);
        let mut lines = vec![heading_at(words, record, review, ply, deciding), comment.text(words, LineLength::Whole)];
        if let Some(advice) = comment.advice().filter(|advice| !advised.contains(advice)) {
            lines.push(format!("> {}", say!(words, advice)));
            advised.push(advice);
        }
        paragraphs.push(lines.join("\n"));
    }
    paragraphs.extend(faultless(words, review));
    paragraphs.join("\n\n")
}

/// What there is to say of a game in which every move was good.
fn faultless(words: Words, review: &Review) -> Option<String> {
    let id = match review.course(Color::White)[..] {
        [first, .., last] if Verdict::of_loss((last - first).abs()) == Verdict::Blunder => "review-drift",
        [] => "review-empty",
        _ => "review-clean",
    };
    review.turning_points(None, None, 1).is_empty().then(|| say!(words, id))
}

fn opening_lines(words: Words, record: &Record, review: &Review) -> String {
    let first = say!(words, "review-title", title = words.bold(&title(words, record)));
    format!("{first}\n{}", accuracy(words, record, review)).trim_end().to_owned()
}

/// The opening, each side's accuracy with its faults, and how many moves were passed over.
pub(crate) fn accuracy(words: Words, record: &Record, review: &Review) -> String {
    let words = words.in_variant(record.game.variant());
    let side = |side| {
        let accuracy = review.accuracy(side)?;
        let counted = |verdict: Verdict| {
            let n = review.count(side, verdict);
            (n > 0).then(|| say!(words, &format!("verdict-{}.count", verdict.key()), n = n))
        };
        let mut parts = vec![say!(words, "review-accuracy", side = words.side_title(side), accuracy = accuracy)];
        parts.extend([Verdict::Blunder, Verdict::Mistake, Verdict::Inaccuracy].into_iter().filter_map(counted));
        Some(parts.join(" · "))
    };
    let gaps = (review.gaps() > 0).then(|| say!(words, "review-passed-over", n = review.gaps()));
    let opening =
        Opening::of(&record.game).map(|opening| say!(words, "review-opening", name = opening_name(words, opening)));
    [opening, side(Color::White), side(Color::Black), gaps].into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn percent(share: f64) -> u32 {
    (100.0 * share).round() as u32
}

/// "Blunder: Red's chances fall from 52% to 9%."
fn fall(words: Words, side: Color, judgement: &Judgement) -> String {
    let verdict = say!(words, &format!("verdict-{}", judgement.verdict().key()));
    let [from, to] = [&judgement.best, &judgement.played].map(|line| percent(chances(line.score)));
    say!(words, "review-fall", verdict = verdict, side = words.side_of(side), from = from, to = to)
}

fn number(record: &Record, ply: usize) -> MoveNumber {
    number_at(&record.game, record.first_number, ply)
}

fn comment_at<'a>(record: &Record, review: &'a Review, ply: usize) -> Comment<'a> {
    let (position, judgement) = review.judged(ply);
    Comment::new(position, judgement, number(record, ply))
}

/// "12... b6-c5??"
fn label(number: MoveNumber, position: &Position, judgement: &Judgement) -> String {
    let sign = judgement.verdict().nag().and_then(nag_sign).unwrap_or_default();
    format!("{number} {}{sign}", position.route(judgement.played.moves[0]))
}

/// A turning point's move and what it cost. Only the deciding one can have passed as good.
pub(in crate::view) fn heading(
    words: Words,
    number: MoveNumber,
    position: &Position,
    judgement: &Judgement,
    is_deciding: bool,
) -> String {
    let cost = match judgement.verdict() {
        Verdict::Good => say!(words, "review-turned"),
        _ if is_deciding => format!("{} {}", fall(words, position.turn(), judgement), say!(words, "review-deciding")),
        _ => fall(words, position.turn(), judgement),
    };
    format!("**{}** {cost}", label(number, position, judgement))
}

fn heading_at(words: Words, record: &Record, review: &Review, ply: usize, deciding: Option<usize>) -> String {
    let (position, judgement) = review.judged(ply);
    heading(words, number(record, ply), position, judgement, deciding == Some(ply))
}

fn chart(words: Words, record: &Record, review: &Review, plies: &[usize], side: Color) -> Option<Attachment> {
    let (course, last) = (review.course(side), review.all().len().checked_sub(1)?);
    let number = |ply| number(record, ply).number.to_string();
    let title = say!(words, "review-chart", side = words.side_of(side));
    let stops = plies.iter().copied().filter(|&ply| ply != last).chain([last]);
    let stops = stops.map(|ply| say!(words, "review-chart.stop", n = number(ply), share = percent(course[ply + 1])));
    let stops = stops.collect::<Vec<_>>().join(", ");
    let alt = say!(words, "review-chart.alt", side = words.side_of(side), share = percent(course[0]), stops = stops);
    let chart = Chart {
        values: course.iter().map(|share| 100.0 * share).collect(),
        range: Some((0.0, 100.0)),
        baseline: Some(50.0),
        marks: plies.iter().map(|ply| ply + 1).collect(),
        title,
        ends: [0, last].map(|ply| say!(words, "review-chart.end", n = number(ply))),
    };
    Some(Attachment { name: "chances.png".into(), alt: Some(alt), content: Content::Chart(Box::new(chart)) })
}

/// The position before a turning point, with the move, the better one and, unless the point is a missed gain, the answer
/// to the move. The strips that would hold the players' names say which is which, so that nothing rests on colour.
fn board(words: Words, record: &Record, review: &Review, ply: usize, place: usize) -> Attachment {
    let ((position, judgement), comment) = (review.judged(ply), comment_at(record, review, ply));
    let (side, label) = (position.turn(), label(number(record, ply), position, judgement));
    let idea = |meaning, before, mv| Idea { meaning, before, mv };
    let played = idea(Meaning::Mistake, *position, judgement.played.moves[0]);
    let better =
        Some(idea(Meaning::Better, *position, judgement.best.moves[0])).filter(|better| better.mv != played.mv);
    let answer = comment.answer.moves.first().filter(|_| !comment.is_miss());
    let answer = answer.map(|&mv| idea(Meaning::Answer, comment.answer.start, mv));
    let route = |idea: Idea| idea.before.route(idea.mv).to_string();
    let mut names = [String::new(), String::new()];
    names[side.index()] =
        better.map_or(label.clone(), |better| say!(words, "review-strip", played = &label, better = route(better)));
    names[side.opponent().index()] = match answer {
        Some(answer) => say!(words, "review-strip.answer", route = route(answer)),
        None => words.side_title(side.opponent()),
    };
    let ideas = [answer, Some(played), better].into_iter().flatten().collect();
    let scene = Scene { skin: words.theme.into(), ideas, names: Some(names), ..Scene::new(*position) };
    let board = picture(words, format!("turning-point-{place}.png"), scene);
    let text = comment.text(words, LineLength::Whole).replace('`', "");
    let alt = format!("{label} {text} {}", board.alt.unwrap_or_default());
    Attachment { alt: Some(alt.chars().take(ALT_LENGTH).collect()), ..board }
}

fn annotated_file(words: Words, record: &Record, review: &Review) -> Attachment {
    let pdn = annotated(words, record, review).to_pdn().into_bytes();
    Attachment { name: "review.pdn".into(), alt: None, content: Content::Bytes(pdn) }
}

/// The record with a mark, a comment and the better line at each move that was not good, after the notes it had.
pub(crate) fn annotated(words: Words, record: &Record, review: &Review) -> Record {
    let (words, mut record) = (words.in_variant(record.game.variant()), record.clone().with_opening());
    for (ply, judged) in review.all().enumerate() {
        let Some((position, judgement)) = judged else { continue };
        let Some(nag) = judgement.verdict().nag() else { continue };
        record.add_nag(ply, nag);
        let text = comment_at(&record, review, ply).text(words, LineLength::Whole).replace('`', "");
        record.add_comment(ply, &format!("{} {text}", fall(words, position.turn(), judgement)));
        record.add_variation(ply, judgement.best_line(position)).expect("a review's lines are legal");
    }
    if record.tag("Annotator").is_none() {
        record.tags.push(("Annotator".into(), "shashki".into()));
    }
    record
}
