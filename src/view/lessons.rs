//! The rules that checkers players take for bugs, explained when a first game first shows them.

use super::narration::is_king;
use crate::rules::{Color, Game, Move, Position};

type Shows = fn(&Position, Move) -> bool;

const LESSONS: [(&str, Shows); 3] =
    [("lesson-backward", captures_backwards), ("lesson-long-king", flies), ("lesson-crowned-midway", crowned_midway)];

/// The messages for the rules that the move at `ply` is the first of the game to show.
pub(super) fn first_shown(game: &Game, ply: usize) -> impl Iterator<Item = &'static str> {
    let first = move |shows: Shows| game.positions().iter().zip(game.moves()).position(|(at, &mv)| shows(at, mv));
    LESSONS.into_iter().filter(move |&(_, shows)| first(shows) == Some(ply)).map(|(id, _)| id)
}

/// How many ranks each leg of the route goes forward, and whether a king makes it.
fn legs(before: &Position, mv: Move) -> Vec<(i8, bool)> {
    let (forward, far_rank) = if before.turn() == Color::White { (1, 7) } else { (-1, 0) };
    let mut king = is_king(before, mv);
    let leg = |ends: &[crate::rules::Square]| {
        king |= ends[0].rank() == far_rank;
        ((ends[1].rank() as i8 - ends[0].rank() as i8) * forward, king)
    };
    before.route(mv).squares().windows(2).map(leg).collect()
}

fn captures_backwards(before: &Position, mv: Move) -> bool {
    legs(before, mv).iter().any(|&(ranks, king)| ranks < 0 && !king)
}

fn flies(before: &Position, mv: Move) -> bool {
    let short = if mv.is_capture() { 2 } else { 1 };
    legs(before, mv).iter().any(|&(ranks, _)| ranks.abs() > short)
}

fn crowned_midway(before: &Position, mv: Move) -> bool {
    mv.crowns() && legs(before, mv).iter().any(|&(_, king)| king)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lessons(fen: &str, moves: &[&str]) -> Vec<Vec<&'static str>> {
        let mut game = Game::new(fen.parse().unwrap());
        for text in moves {
            game.play(game.position().read_move(text).unwrap()).unwrap();
        }
        (0..moves.len()).map(|ply| first_shown(&game, ply).collect()).collect()
    }

    #[test]
    fn a_backward_capture_is_explained_for_either_side() {
        assert_eq!(lessons("W:Wd4,h2:Bc3,h8", &["d4:b2"]), [["lesson-backward"]]);
        assert_eq!(lessons("B:We5,a1:Bd4", &["d4:f6"]), [["lesson-backward"]]);
        assert!(lessons("W:Wc3:Bd4,h8", &["c3:e5"])[0].is_empty());
    }

    #[test]
    fn a_long_king_move_is_explained_once() {
        let seen = lessons("W:WKc1:BKb8", &["c1-d2", "b8-a7", "d2-h6", "a7-g1"]);
        assert_eq!(seen, [vec![], vec![], vec!["lesson-long-king"], vec![]]);
    }

    #[test]
    fn a_new_king_going_back_is_no_backward_capture_by_a_man() {
        assert_eq!(lessons("W:Wb6:Bc7,e7,h8", &["b6:d8:f6"]), [["lesson-crowned-midway"]]);
        assert!(lessons("W:Wb6:Bc7,h8", &["b6:d8"])[0].is_empty());
    }
}
