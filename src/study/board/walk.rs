//! A review as a walk through a game's mistakes: at each the owner looks for a better move, and then sees the lines.

use crate::coach::{Judgement, Review, Verdict};
use crate::notation::Record;
use crate::rules::{Color, Game, Move, Position};

/// As many as one sitting will bear.
const MOST_STOPS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReviewWalk {
    /// The game as it was reviewed, whatever has been done to the board's tree since.
    pub game: Game,
    /// It judges only the moves at which the walk stops, and at least one.
    pub review: Review,
    /// The ply of the move that decided the game.
    pub deciding: Option<usize>,
    /// The present stop, counted from 0.
    pub stop: usize,
    /// Whether the better move is still to be found there.
    pub is_asking: bool,
}

/// One of the two lines that a stop can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopLine {
    Better,
    /// The move that was played, and its refutation.
    Played,
}

impl ReviewWalk {
    /// Through the costliest mistakes of `side`, or of both sides, and the deciding move whoever made it. None if there
    /// is nothing to stop at.
    pub fn new(record: &Record, review: &Review, side: Option<Color>) -> Option<Self> {
        let deciding = review.deciding_move(record);
        let stops = review.turning_points(side, deciding, MOST_STOPS);
        let (game, review) = (record.game.clone(), review.only(&stops));
        (!stops.is_empty()).then_some(Self { game, review, deciding, stop: 0, is_asking: false })
    }

    /// The plies at which it stops.
    pub fn stops(&self) -> Vec<usize> {
        self.review.all().enumerate().filter_map(|(ply, judged)| judged.map(|_| ply)).collect()
    }

    pub fn ply(&self) -> usize {
        self.stops()[self.stop]
    }

    /// The position before the present stop's move, and what Master makes of that move.
    pub fn judged(&self) -> &(Position, Judgement) {
        &self.review.plies()[self.stop]
    }

    /// Arrives at a stop. A game that slipped away has a deciding move that is no mistake, and nothing is asked there.
    pub(super) fn arrive(&mut self, stop: usize) {
        self.stop = stop.min(self.review.plies().len() - 1);
        self.is_asking = self.judged().1.verdict() > Verdict::Good;
    }

    /// The way from the game's start to the present stop, and then `moves`.
    pub(super) fn path(&self, moves: &[Move]) -> Vec<Move> {
        [&self.game.moves()[..self.ply()], moves].concat()
    }

    /// One of the present stop's lines, as far as it makes its point.
    pub fn line(&self, which: StopLine) -> &[Move] {
        self.line_at(self.stop, which)
    }

    fn line_at(&self, stop: usize, which: StopLine) -> &[Move] {
        let (position, judgement) = &self.review.plies()[stop];
        match which {
            StopLine::Better => judgement.best_line(position),
            StopLine::Played => judgement.played_line(position),
        }
    }

    /// The first stop from `first` on whose lines may both be shown.
    pub fn open_stop(&self, first: usize, may_show: impl Fn(&Position, &[Move]) -> bool) -> Option<usize> {
        let stops = self.review.plies();
        (first..stops.len()).find(|&stop| {
            [StopLine::Better, StopLine::Played]
                .into_iter()
                .all(|which| may_show(&stops[stop].0, self.line_at(stop, which)))
        })
    }
}
