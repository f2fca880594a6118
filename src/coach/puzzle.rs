//! A combination to find: its solution, themes and difficulty, its one-line text, and the embedded collection.

use std::sync::OnceLock;

use super::line::{self, Gist, steps};
use super::material::{lead, settled};
use super::motif::Motif;
use crate::rules::{Move, Position, Variant};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Puzzle {
    pub position: Position,
    /// The solver's moves and the replies, beginning and ending with the solver's.
    pub line: Vec<Move>,
    pub rating: i32,
    pub themes: Vec<Motif>,
}

impl Puzzle {
    /// A variant's embedded puzzles, in order of rating. Giveaway can have none.
    pub(crate) fn of(variant: Variant) -> &'static [Puzzle] {
        static PUZZLES: [OnceLock<Vec<Puzzle>>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        let text = match variant {
            Variant::Russian => include_str!("../../assets/puzzles/russian.tsv"),
            Variant::Brazilian => include_str!("../../assets/puzzles/brazilian.tsv"),
            Variant::Pool => include_str!("../../assets/puzzles/pool.tsv"),
            Variant::English => include_str!("../../assets/puzzles/english.tsv"),
            Variant::International => include_str!("../../assets/puzzles/international.tsv"),
            Variant::Giveaway => "",
        };
        let read = |line| Puzzle::from_text(line).expect("the embedded puzzles are tested");
        PUZZLES[variant.index()].get_or_init(|| text.lines().map(read).collect())
    }

    /// A variant's puzzles, of one theme or of any, those nearest to a rating first.
    pub(crate) fn nearest(variant: Variant, theme: Option<Motif>, rating: i64) -> Vec<&'static Puzzle> {
        let fits = |puzzle: &&Puzzle| theme.is_none_or(|theme| puzzle.themes.contains(&theme));
        let mut puzzles: Vec<_> = Puzzle::of(variant).iter().filter(fits).collect();
        puzzles.sort_by_key(|puzzle| rating.abs_diff(puzzle.rating.into()));
        puzzles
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

    /// FEN, solution, rating and themes, and then the variant unless it is Russian, with tabs between them. This is a
    /// stored format.
    pub(crate) fn to_text(&self) -> String {
        let themes: Vec<_> = self.themes.iter().map(|motif| motif.key()).collect();
        let themes = if themes.is_empty() { "-".into() } else { themes.join(" ") };
        let text =
            format!("{}\t{}\t{}\t{themes}", self.position, line::routes(&self.position, &self.line), self.rating);
        match self.position.variant() {
            Variant::Russian => text,
            variant => format!("{text}\t{}", variant.key()),
        }
    }

    pub(crate) fn from_text(text: &str) -> Option<Puzzle> {
        let fields: Vec<&str> = text.trim().split('\t').collect();
        let (&[fen, line, rating, themes], rest) = fields.split_first_chunk()?;
        let variant = match rest {
            [] => Variant::Russian,
            [key] => Variant::from_key(key)?,
            _ => return None,
        };
        let position = Position::read_stored(variant, fen).ok()?;
        let line = line::read(&position, line).filter(|line| line.len() % 2 == 1)?;
        let motif = |key| Motif::ALL.into_iter().find(|motif| motif.key() == key);
        let themes = themes.split(' ').filter(|&key| key != "-").map(motif).collect::<Option<_>>()?;
        Some(Puzzle { position, line, rating: rating.parse().ok()?, themes })
    }
}

/// The replies in a line that capture nothing.
pub(super) fn free_replies(line: &[Move]) -> usize {
    line.iter().skip(1).step_by(2).filter(|reply| !reply.is_capture()).count()
}

/// An estimate on the scale of players' ratings, from what makes a combination hard to see.
fn rating(position: &Position, line: &[Move], gist: &Gist, themes: &[Motif]) -> i32 {
    let choices = |first| steps(position, line).skip(first).step_by(2).filter(|(at, _)| at.legal_moves().len() > 1);
    let forcing = position.legal_moves().into_iter().filter(|&mv| position.play(mv).must_capture());
    let has = |motif| usize::from(themes.contains(&motif));
    let features = [
        (170, choices(0).count()),
        (60, choices(1).count()),
        (50, line.len() / 2),
        (70, gist.given.iter().sum()),
        (200, free_replies(line)),
        (25, forcing.count().min(6)),
        // The large board is no harder for holding more pieces.
        (10, position.pieces().count() * 12 / usize::from(position.variant().men_a_side())),
        (150, has(Motif::TurkishStrike)),
        (80, has(Motif::CrowningInCapture)),
        (100, usize::from(gist.breaks_through)),
    ];
    350 + features.into_iter().map(|(points, count)| points * count as i32).sum::<i32>()
}
