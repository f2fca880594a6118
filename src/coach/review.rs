//! A game's judgements together: accuracy, turning points, missed combinations, and the text that stores them.

use super::judge::{Judgement, Verdict};
use super::{Puzzle, chances, line};
use crate::engine::{Line, WIN};
use crate::rules::{Color, Game, Move, Position};

/// Opens the stored text. A new layout needs a new number.
const HEADER: &str = "review 1";
/// With chances below this a side has nothing left to lose, so its moves say nothing of its accuracy.
const HOPELESS: f64 = 0.05;
/// How fast accuracy falls with the mean loss: a loss of 1% a move is an accuracy of 92%.
const SEVERITY: f64 = 8.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review {
    /// Each judgement with the position before its move.
    plies: Vec<(Position, Judgement)>,
}

impl Review {
    /// From one judgement for each of the game's moves, in their order.
    pub(crate) fn new(game: &Game, judgements: Vec<Judgement>) -> Review {
        debug_assert!(judgements.iter().map(|judgement| &judgement.played.moves[0]).eq(game.moves()));
        Review { plies: game.positions().iter().copied().zip(judgements).collect() }
    }

    /// Each judgement with the position before its move.
    pub(crate) fn plies(&self) -> &[(Position, Judgement)] {
        &self.plies
    }

    fn moves_of(&self, side: Color) -> impl Iterator<Item = &(Position, Judgement)> {
        self.plies.iter().filter(move |(position, _)| position.turn() == side)
    }

    /// From 0 to 100, over the moves where `side` had a choice and something to lose; `None` if there were none.
    pub(crate) fn accuracy(&self, side: Color) -> Option<u32> {
        let counts = |(position, judgement): &&(Position, Judgement)| {
            position.legal_moves().len() > 1 && chances(judgement.best.score) >= HOPELESS
        };
        let losses: Vec<f64> = self.moves_of(side).filter(counts).map(|(_, judgement)| judgement.loss()).collect();
        let mean = (!losses.is_empty()).then(|| losses.iter().sum::<f64>() / losses.len() as f64)?;
        Some((100.0 * (-SEVERITY * mean).exp()).round() as u32)
    }

    /// How many of a side's moves got this verdict.
    pub(crate) fn count(&self, side: Color, verdict: Verdict) -> usize {
        self.moves_of(side).filter(|(_, judgement)| judgement.verdict() == verdict).count()
    }

    /// A side's chances at the start and after each move; empty for a game without moves.
    pub(crate) fn course(&self, side: Color) -> Vec<f64> {
        let own =
            |position: &Position, line: &Line| chances(if position.turn() == side { line.score } else { -line.score });
        let start = self.plies.first().map(|(position, judgement)| own(position, &judgement.best));
        start
            .into_iter()
            .chain(self.plies.iter().map(|(position, judgement)| own(position, &judgement.played)))
            .collect()
    }

    /// The plies of the `most` costliest moves that were not good, in the order of play.
    pub(crate) fn turning_points(&self, most: usize) -> Vec<usize> {
        let judgement = |ply: usize| &self.plies[ply].1;
        let mut plies: Vec<_> = (0..self.plies.len()).filter(|&ply| judgement(ply).verdict() > Verdict::Good).collect();
        plies.sort_by(|&one, &other| judgement(other).loss().total_cmp(&judgement(one).loss()));
        plies.truncate(most);
        plies.sort_unstable();
        plies
    }

    /// The combinations that `side` missed in `game`, in the order of play. One that stayed on the board comes once.
    pub(crate) fn missed(&self, game: &Game, side: Color) -> Vec<Puzzle> {
        let own = game.positions().iter().zip(&self.plies).filter(|(position, _)| position.turn() == side);
        let puzzles = own.filter_map(|(position, (_, judgement))| Puzzle::along(position, judgement.missed.as_ref()?));
        let mut puzzles: Vec<_> = puzzles.collect();
        puzzles.dedup_by(|later, earlier| later.line == earlier.line);
        puzzles
    }

    /// The stored form: a header, then for each ply the played line, the best line if it is another, and the missed
    /// combination if there is one, with tabs between them. A line is its score, its depth (with `=` if
    /// the endgame tables hold it) and its routes.
    pub(crate) fn to_text(&self) -> String {
        let mut text = format!("{HEADER}\n");
        for (position, Judgement { best, played, missed }) in &self.plies {
            let mut fields = vec![write_line(position, played)];
            fields.extend((best != played).then(|| write_line(position, best)));
            fields.extend(missed.as_ref().map(|moves| line::routes(position, moves)));
            text += &(fields.join("\t") + "\n");
        }
        text
    }

    /// `None` unless `text` is a review of this very game.
    pub(crate) fn from_text(game: &Game, text: &str) -> Option<Review> {
        let rows: Vec<_> = text.lines().collect();
        let (_, rows) =
            rows.split_first().filter(|(first, rows)| **first == HEADER && rows.len() == game.moves().len())?;
        let judgement = |((position, &mv), row): ((&Position, &Move), &&str)| {
            let mut fields = row.splitn(3, '\t');
            let played = read_line(position, fields.next()?).filter(|line| line.moves[0] == mv)?;
            let best = fields.next().map_or(Some(played.clone()), |field| read_line(position, field))?;
            let missed = fields.next().map_or(Some(None), |field| line::read(position, field).map(Some))?;
            Some(Judgement { best, played, missed })
        };
        let judgements = game.positions().iter().zip(game.moves()).zip(rows).map(judgement).collect::<Option<_>>()?;
        Some(Review::new(game, judgements))
    }
}

fn write_line(position: &Position, Line { moves, score, depth, exact }: &Line) -> String {
    format!("{score} {depth}{} {}", if *exact { "=" } else { "" }, line::routes(position, moves))
}

fn read_line(position: &Position, text: &str) -> Option<Line> {
    let [score, depth, moves] = text.splitn(3, ' ').collect::<Vec<_>>()[..] else { return None };
    Some(Line {
        moves: line::read(position, moves)?,
        score: score.parse().ok().filter(|score| (-WIN..=WIN).contains(score))?,
        depth: depth.strip_suffix('=').unwrap_or(depth).parse().ok()?,
        exact: depth.ends_with('='),
    })
}
