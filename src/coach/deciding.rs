//! Which move decided a game.

use super::{Review, Verdict};
use crate::notation::{Record, StatedResult};
use crate::rules::Color;

/// With these chances a side is no worse than level, as `Outlook` has it.
const HOLDING: f64 = 0.38;
/// With less than these a side should lose, and so its opponent should win.
const BEATEN: f64 = 0.25;
const WINNING: f64 = 1.0 - BEATEN;

impl Review {
    /// The ply at which the loser went wrong for good, or at which a drawn game's win was let slip. A game without a
    /// result goes by how it stands. None if the result did not come from the board, as when a flag falls.
    pub(crate) fn deciding_move(&self, record: &Record) -> Option<usize> {
        let sides = [Color::White, Color::Black].into_iter();
        let end = |side| self.course(side).last().copied();
        let lost = |side, under| end(side).filter(|&end| end < under).and_then(|_| self.fall(side, HOLDING));
        match record.stated_result() {
            // A strong player resigns long before a short search is sure of the loss.
            Some(StatedResult::Win(winner)) => lost(winner.opponent(), HOLDING),
            Some(StatedResult::Draw) => {
                let had_a_win = |&side: &Color| self.course(side).iter().any(|&chances| chances >= WINNING);
                let let_go = |&side: &Color| end(side).is_some_and(|end| end < WINNING);
                sides.filter(had_a_win).filter(let_go).filter_map(|side| self.fall(side, WINNING)).max()
            }
            None => sides.filter_map(|side| lost(side, BEATEN)).next(),
        }
    }

    /// The costliest choice of a side's since it last had the chances `floor`. A short search may see a fall only some
    /// plies after its cause, so the last choice before the fall counts too, even if it passed as good.
    fn fall(&self, side: Color, floor: f64) -> Option<usize> {
        let is_choice = |&ply: &usize| {
            self.judgement(ply).is_some() && {
                let (position, _) = self.judged(ply);
                position.turn() == side && position.legal_moves().len() > 1
            }
        };
        let choices: Vec<_> = (0..self.all().len()).filter(is_choice).collect();
        let last_held = self.course(side).iter().rposition(|&chances| chances >= floor);
        let first = choices.iter().rposition(|&ply| Some(ply) <= last_held).unwrap_or(0);
        let judgement = |ply: usize| &self.judged(ply).1;
        // Of equal losses the earliest is taken.
        let candidates = choices[first..].iter().copied().rev();
        let costliest = candidates.max_by(|&one, &other| judgement(one).loss().total_cmp(&judgement(other).loss()))?;
        (last_held.is_some() || judgement(costliest).verdict() > Verdict::Good).then_some(costliest)
    }
}

#[cfg(test)]
mod tests {
    use crate::coach::tests::{game, scripted};
    use crate::engine::Line;
    use crate::notation::Record;

    /// The deciding ply of six quiet plies, given White's score with the best move and with the played one at each.
    fn deciding(result: &str, scores: [(i32, i32); 6]) -> Option<usize> {
        let game = game("start", "a3-b4 h6-g5 b2-a3 g7-h6 a1-b2 h8-g7");
        let review = scripted(&game, |ply| {
            let (sign, (best, played)) = ([1, -1][ply % 2], scores[ply]);
            [played, best].map(|score| Line {
                moves: vec![game.moves()[ply]],
                score: sign * score,
                depth: 9,
                exact: false,
            })
        });
        review.deciding_move(&Record::new(vec![("Result".into(), result.into())], game))
    }

    #[test]
    fn the_deciding_move_is_the_one_that_lost_for_good_and_not_the_costliest() {
        let scores = [(150, -150), (-150, 0), (0, -60), (-60, -60), (-60, -130), (-130, -130)];
        assert_eq!(["0-1", "0-2", "*"].map(|result| deciding(result, scores)), [Some(2); 3]);
    }

    #[test]
    fn a_fall_that_the_search_saw_late_is_put_down_to_the_last_choice_before_it() {
        assert_eq!(deciding("0-1", [(0, 0), (0, 0), (0, 0), (-200, -200), (-200, -200), (-200, -200)]), Some(2));
    }

    #[test]
    fn a_game_that_was_resigned_while_only_worse_has_a_deciding_move_and_an_unfinished_one_has_none() {
        let worse = (-200..0).find(|&score| crate::coach::chances(score) > 0.3).unwrap();
        let scores = [(0, 0), (0, 0), (0, worse), (worse, worse), (worse, worse), (worse, worse)];
        assert_eq!(["0-1", "*"].map(|result| deciding(result, scores)), [Some(2), None]);
    }

    #[test]
    fn a_draw_is_decided_where_the_last_win_was_let_slip() {
        for draw in ["1/2-1/2", "½-½", "1:1"] {
            assert_eq!(deciding(draw, [(150, 0), (0, 0), (0, -150), (-150, 0), (0, 0), (0, 0)]), Some(3));
        }
        assert_eq!(deciding("1/2-1/2", [(0, -40), (-40, 0), (0, 0), (0, 0), (0, 0), (0, 0)]), None);
    }

    #[test]
    fn no_move_decides_a_game_that_was_lost_on_time_or_from_its_start() {
        assert_eq!(
            deciding("1-0", [(0, -150), (-150, -150), (-150, -150), (-150, -150), (-150, -150), (-150, -150)]),
            None
        );
        assert_eq!(deciding("0-1", [(-300, -300); 6]), None);
    }
}
