//! A combination to find: its solution, themes and difficulty, its one-line text, and the embedded collection.

use std::sync::LazyLock;

use super::line::{self, Gist, steps};
use super::material::{lead, settled};
use super::motif::Motif;
use crate::rules::{Move, Position};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Puzzle {
    pub position: Position,
    /// The solver's moves and the replies, beginning and ending with the solver's.
    pub line: Vec<Move>,
    pub rating: i32,
    pub themes: Vec<Motif>,
}

impl Puzzle {
    /// The embedded puzzles, in order of rating.
    pub(crate) fn all() -> &'static [Puzzle] {
        static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
            let lines = include_str!("../../assets/puzzles/puzzles.tsv").lines();
            lines.map(|line| Puzzle::from_text(line).expect("the embedded puzzles are tested")).collect()
        });
        &ALL
    }

    /// The combination that `line` begins with, if it does. Whether its moves are the only ones is not asked here.
    ///
    /// A combination opens with a choice and takes two moves or more. The opponent has to capture at every reply,
    /// or at all but one if the solver sacrifices.
    pub(crate) fn along(position: &Position, line: &[Move]) -> Option<Puzzle> {
        let gist = Gist::of(position, line)?;
        let line = &line[..gist.plies];
        let on_a_plate = settled(position) > lead(position) && !gist.sacrifice;
        if line.len() < 3
            || on_a_plate
            || position.legal_moves().len() < 2
            || free_replies(line) > usize::from(gist.sacrifice)
        {
            return None;
        }
        let themes = Motif::of(position, line, &gist);
        Some(Puzzle {
            position: *position,
            line: line.to_vec(),
            rating: rating(position, line, &gist, &themes),
            themes,
        })
    }

    /// FEN, solution, rating and themes, with tabs between them. This is a stored format.
    pub(crate) fn to_text(&self) -> String {
        let themes: Vec<_> = self.themes.iter().map(|motif| motif.key()).collect();
        let themes = if themes.is_empty() { "-".into() } else { themes.join(" ") };
        format!("{}\t{}\t{}\t{themes}", self.position, line::routes(&self.position, &self.line), self.rating)
    }

    pub(crate) fn from_text(text: &str) -> Option<Puzzle> {
        let [fen, line, rating, themes] = text.trim().split('\t').collect::<Vec<_>>()[..] else { return None };
        let position = fen.parse().ok()?;
        let line = line::read(&position, line).filter(|line| line.len() % 2 == 1)?;
        let motif = |key| Motif::ALL.into_iter().find(|motif| motif.key() == key);
        let themes = themes.split(' ').filter(|&key| key != "-").map(motif).collect::<Option<_>>()?;
        Some(Puzzle { position, line, rating: rating.parse().ok()?, themes })
    }

    /// The solver's pieces, the opponent's and the kings, as the solver sees them: the same with colours swapped.
    #[cfg(any(test, feature = "dev"))]
    pub(super) fn diagram(&self) -> [u64; 3] {
        let board = self.position.board();
        [board.own, board.enemy, board.kings].map(|set| self.as_seen(set))
    }

    /// The solution as the solver sees it.
    #[cfg(any(test, feature = "dev"))]
    pub(super) fn idea(&self) -> Vec<[u64; 2]> {
        self.line.iter().map(|mv| [mv.from(), mv.to()].map(|square| self.as_seen(square.set()))).collect()
    }

    #[cfg(any(test, feature = "dev"))]
    fn as_seen(&self, set: u64) -> u64 {
        if self.position.turn().index() == 0 { set } else { crate::rules::geometry::turned(set) }
    }
}

/// The replies in a line that capture nothing.
pub(super) fn free_replies(line: &[Move]) -> usize {
    line.iter().skip(1).step_by(2).filter(|reply| !reply.is_capture()).count()
}

/// An estimate on the scale of players' ratings, from what makes a combination hard to see.
fn rating(position: &Position, line: &[Move], gist: &Gist, themes: &[Motif]) -> i32 {
    let choices = |first| steps(position, line).skip(first).step_by(2).filter(|(at, _)| at.legal_moves().len() > 1);
    let forcing = position.legal_moves().into_iter().filter(|&mv| position.play(mv).board().must_capture());
    let has = |motif| usize::from(themes.contains(&motif));
    let features = [
        (170, choices(0).count()),
        (60, choices(1).count()),
        (50, line.len() / 2),
        (70, gist.given.iter().sum()),
        (200, free_replies(line)),
        (25, forcing.count().min(6)),
        (10, position.pieces().count()),
        (150, has(Motif::TurkishStrike)),
        (80, has(Motif::CrowningInCapture)),
        (100, usize::from(gist.breaks_through)),
    ];
    350 + features.into_iter().map(|(points, count)| points * count as i32).sum::<i32>()
}
