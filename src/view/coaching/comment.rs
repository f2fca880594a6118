//! Says what was wrong with a move, from the lines alone, and picks the advice that fits.

use crate::coach::{Gist, HORIZON, Judgement, Outlook, Verdict, steps};
use crate::notation::MoveNumber;
use crate::rules::{Color, Move, Position, Square};
use crate::view::lines::numbered;
use crate::view::rules::advice_ids;
use crate::view::{Words, say};

/// The plies shown of a line that gains nothing.
const QUIET_PLIES: usize = 3;

/// How much of a line is printed.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::view) enum LineLength {
    Whole,
    /// Its first plies, where the rest can be stepped through.
    Brief,
}

/// The start of a line that is worth showing, and what it gains.
pub(super) struct Story<'a> {
    pub start: Position,
    pub moves: &'a [Move],
    pub gist: Option<Gist>,
}

impl<'a> Story<'a> {
    fn new(start: Position, line: &'a [Move], gist: Option<Gist>) -> Self {
        let gist = gist.filter(|gist| gist.plies <= HORIZON);
        Story { start, moves: &line[..gist.map_or(QUIET_PLIES.min(line.len()), |gist| gist.plies)], gist }
    }

    pub fn of(start: &Position, line: &'a [Move]) -> Self {
        Story::new(*start, line, Gist::of(start, line))
    }

    /// Its moves, the first of which has this `number`.
    pub fn line(&self, number: MoveNumber, length: LineLength) -> String {
        let shown = if length == LineLength::Brief { QUIET_PLIES.min(self.moves.len()) } else { self.moves.len() };
        numbered(number, &self.start, &self.moves[..shown]) + if shown < self.moves.len() { " …" } else { "" }
    }

    /// "red gives one man to take three and crown"
    pub fn gain(&self, words: Words) -> Option<String> {
        let gist = self.gist?;
        let ending = match gist {
            Gist { wins: true, .. } => "wins",
            Gist { breaks_through: true, .. } => "runs",
            Gist { crowns: true, .. } => "crowns",
            _ => "none",
        };
        let (side, given) = (words.side(self.start.turn()), pieces(words, gist.given));
        let taken = match (gist.given, gist.taken) {
            ([given, 0], [men, 0]) if given > 0 && men > 0 => say!(words, "gain-count", n = men),
            _ => pieces(words, gist.taken),
        };
        Some(match (given.is_empty(), taken.is_empty()) {
            (true, true) => say!(words, "gain-quiet", side = side, ending = ending),
            (true, false) => say!(words, "gain-takes", side = side, taken = taken, ending = ending),
            (false, true) => say!(words, "gain-gives", side = side, given = given, ending = ending),
            (false, false) => say!(words, "gain-trades", side = side, given = given, taken = taken, ending = ending),
        })
    }
}

/// "two men and a king" as the object of a verb; empty for none.
fn pieces(words: Words, [men, kings]: [usize; 2]) -> String {
    let some = [("gain-men", men), ("gain-kings", kings)].into_iter().filter(|&(_, n)| n > 0);
    words.list("list-and", some.map(|(id, n)| say!(words, id, n = n)))
}

/// "red has the advantage"
pub(super) fn standing(words: Words, side: Color, standing: Outlook) -> String {
    say!(words, &format!("standing-{}", standing.key()), side = words.side_of(side))
}

/// Why a move was not good.
pub(in crate::view) struct Comment<'a> {
    position: &'a Position,
    judgement: &'a Judgement,
    number: MoveNumber,
    better: Story<'a>,
    /// What follows the move.
    pub(super) answer: Story<'a>,
}

impl<'a> Comment<'a> {
    pub fn new(position: &'a Position, judgement: &'a Judgement, number: MoveNumber) -> Self {
        let Judgement { best, played, .. } = judgement;
        // Material that the score does not bear out is won back further on.
        let better = Gist::of(position, &best.moves).filter(|_| Outlook::of(best.score) > Outlook::Level);
        let answer = Gist::against(position, &played.moves).filter(|_| Outlook::of(played.score) < Outlook::Level);
        Comment {
            position,
            judgement,
            number,
            better: Story::new(*position, &best.moves, better),
            answer: Story::new(position.play(played.moves[0]), &played.moves[1..], answer),
        }
    }

    /// Whether the point is a gain that the move missed, rather than what it allowed.
    pub fn is_miss(&self) -> bool {
        self.better.gist.is_some() && self.answer.gist.is_none()
    }

    /// What follows the move, and what was better if anything was, with moves in backticks.
    pub fn text(&self, words: Words, length: LineLength) -> String {
        let [before, after] = [&self.judgement.best, &self.judgement.played].map(|line| Outlook::of(line.score));
        let better = numbered(self.number, self.position, &self.better.moves[..1]);
        let better = match self.better.gain(words) {
            _ if self.better.moves[0] == self.judgement.played.moves[0] => say!(words, "comment-nothing-better"),
            Some(gain) => say!(words, "comment-missed", line = self.better.line(self.number, length), gain = gain),
            None if before <= after => say!(words, "comment-stronger", route = better),
            None => say!(words, "comment-better", route = better, standing = before.key()),
        };
        // The line that made the move pass is not what happened, and would only contradict that it decided the game.
        if self.judgement.verdict() == Verdict::Good {
            return format!("{} {better}", say!(words, "comment-passed"));
        }
        if self.is_miss() {
            return format!("{better} {}", say!(words, "comment-now", standing = self.standing(words)));
        }
        format!("{} {better}", self.consequence(words, length))
    }

    /// What follows the move, which gives no better one away.
    pub fn consequence(&self, words: Words, length: LineLength) -> String {
        let line = self.answer.line(self.number.after(1), length);
        match self.answer.gain(words) {
            Some(gain) => say!(words, "comment-allows", line = line, gain = gain),
            None if self.answer.moves.is_empty() => say!(words, "comment-now", standing = self.standing(words)),
            None => say!(words, "comment-after", line = line, standing = self.standing(words)),
        }
    }

    fn standing(&self, words: Words) -> String {
        standing(words, self.position.turn(), Outlook::of(self.judgement.played.score))
    }

    /// The id of the advice that the move went against, if there is one.
    pub fn advice(&self) -> Option<&'static str> {
        if self.judgement.verdict() == Verdict::Good {
            return None;
        }
        if self.position.variant().is_giveaway() {
            return self.giveaway_advice();
        }
        let (mv, better) = (self.judgement.played.moves[0], self.better.moves[0]);
        let (position, side) = (self.position, self.position.turn());
        let row = |square: Square| square.rank().abs_diff(position.variant().far_rank(side.opponent()));
        let on_diagonal = |mv: Move| mv.to().file() == mv.to().rank();
        let answers = || steps(&self.answer.start, self.answer.moves).step_by(2).map(|(_, answer)| answer);
        let count = |color| position.pieces().filter(|(_, piece)| piece.color() == color).count();
        let punished = |test: fn(Gist) -> bool| self.answer.gist.is_some_and(test);
        let gives = |mv| position.play(mv).must_capture();

        let bad_capture = mv.is_capture() || gives(mv) && answers().next().is_some_and(|it| it.captured().count() > 1);
        let runner_lost =
            row(mv.to()) >= position.variant().size() / 2 && answers().any(|answer| answer.captured().eq([mv.to()]));
        let leaves_home = row(mv.from()) == 0 && row(better.from()) != 0;
        let exchanges = gives(better) && self.better.moves.get(2).is_some_and(|back| back.is_capture());
        let rules = [
            ("advice-back-row", !mv.by_king() && leaves_home && punished(|gist| gist.crowns || gist.breaks_through)),
            ("advice-sacrifice", [&self.answer, &self.better].iter().any(|it| it.gist.is_some_and(|it| it.sacrifice))),
            ("advice-follow", bad_capture && (self.answer.gist.is_some() || self.better.gist.is_some())),
            ("advice-support", !mv.by_king() && runner_lost && self.answer.gist.is_some()),
            ("advice-diagonal", better.by_king() && on_diagonal(better) && !on_diagonal(mv)),
            ("advice-exchange", count(side) > count(side.opponent()) && exchanges && !gives(mv)),
        ];
        let sound = advice_ids(position.variant());
        rules.into_iter().find_map(|(id, fits)| (fits && sound.contains(&id)).then_some(id))
    }

    /// In giveaway no line has a gain to go by, so the advice follows from the offers and the captures alone.
    fn giveaway_advice(&self) -> Option<&'static str> {
        let (played, best) = (&self.judgement.played.moves, &self.judgement.best.moves);
        let offers = |mv| self.position.play(mv).must_capture();
        let takes_back = played.get(2).is_some_and(|mv| mv.is_capture());
        let captures_in_a_row = best.iter().skip(1).step_by(2).take_while(|answer| answer.is_capture());
        let could_give: usize = captures_in_a_row.map(|answer| answer.captured().count()).sum();
        let rules = [
            ("advice-give-king", played[0].crowns() && !best[0].crowns()),
            ("advice-give-count", offers(played[0]) && takes_back),
            ("advice-give-chain", !offers(played[0]) && could_give > 1),
            ("advice-give-late", offers(played[0]) && !offers(best[0])),
        ];
        rules.into_iter().find_map(|(id, fits)| fits.then_some(id))
    }
}
