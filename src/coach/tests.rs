//! Verdicts, stored texts, themes, the embedded puzzles and the Adaptive level's moves.

use std::collections::HashSet;

use super::judge::judge_within;
use super::material::{lead, safe_moves, settled_after};
use super::solve::{Flaw, Threshold};
use super::*;
use crate::engine::{Limits, Line, Searcher, WIN};
use crate::rules::{Color, DrawRule, Game, Move, Position, Variant};

/// `c5-d4` gives one man and takes two, and nothing else wins.
const SHOT: &str = "B:Wb2,f2,c3,e3,h4:Bc5,e5,d6,f6,e7";

pub(crate) fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::with_rule(fen.parse().unwrap(), DrawRule::None);
    moves.split_whitespace().for_each(|text| game.play(game.position().read_move(text).unwrap()).unwrap());
    game
}

pub(crate) fn reviewed(game: &Game) -> Review {
    let (mut searcher, limits) = (Searcher::standalone(), Limits { depth: Some(4), ..Limits::default() });
    let judged = |(position, &mv): (&Position, &Move)| judge_within(&mut searcher, position, mv, limits);
    Review::new(game, game.positions().iter().zip(game.moves()).map(judged).collect())
}

/// A review with these lines and scores in place of a search's: the move played, and the best one.
pub(crate) fn scripted(game: &Game, mut lines: impl FnMut(usize) -> [Line; 2]) -> Review {
    let judgement = |[played, best]: [Line; 2]| Judgement { best, played, missed: None };
    Review::new(game, (0..game.moves().len()).map(|ply| judgement(lines(ply))).collect())
}

fn along(fen: &str, moves: &str) -> Option<Puzzle> {
    let game = game(fen, moves);
    Puzzle::along(&game.start(), game.moves())
}

#[test]
fn verdict_follows_the_chances_and_not_the_score() {
    let verdict = |best, played| Verdict::of_loss(chances(best) - chances(played));
    assert_eq!(verdict(0, -10), Verdict::Good);
    assert_eq!(verdict(0, -25), Verdict::Inaccuracy);
    assert_eq!(verdict(0, -50), Verdict::Mistake);
    assert_eq!(verdict(0, -100), Verdict::Blunder);
    assert_eq!(verdict(WIN, 200), Verdict::Good);
    assert_eq!(verdict(-200, -WIN), Verdict::Good);
    assert_eq!(verdict(WIN, 0), Verdict::Blunder);
}

#[test]
fn walking_into_a_shot_is_a_blunder_and_the_forced_capture_after_it_is_not() {
    let review = reviewed(&game("W:Wb2,d2,f2,c3,h4:Bc5,e5,d6,f6,e7", "d2-e3 c5-d4 e3:c5 d6:b4:d2"));
    let verdicts: Vec<_> = review.plies().iter().map(|(_, judgement)| judgement.verdict()).collect();
    assert!(verdicts[0] >= Verdict::Mistake && verdicts[1..] == [Verdict::Good; 3], "{verdicts:?}");
    let (position, forced) = &review.plies()[2];
    assert_eq!((position.legal_moves().len(), forced.loss()), (1, 0.0));
    assert_eq!(review.turning_points(None, None, 4), [0]);
    assert_eq!(review.accuracy(Color::Black), Some(100));
    assert!(review.accuracy(Color::White) < Some(50));
    let (white, black) = (review.course(Color::White), review.course(Color::Black));
    assert!(white.len() == 5 && white[4] < 0.2 && (white[4] + black[4] - 1.0).abs() < 1e-9, "{white:?}");
}

#[test]
fn a_missed_combination_becomes_a_puzzle_and_survives_storage() {
    let game = game(SHOT, "c5-b4 c3:a5");
    let review = reviewed(&game);
    assert_eq!(review.missed(&game, Color::Black), [along(SHOT, "c5-d4 e3:c5 d6:b4:d2").unwrap()]);
    assert_eq!(review.missed(&game, Color::White), []);
    assert_eq!(Review::from_text(&game, &review.to_text()), Some(review));
}

#[test]
fn stored_review_keeps_its_layout_and_fits_only_its_own_game() {
    let text = "review 1\n-90 12 c5-b4 c3:a5\t180 12 c5-d4 e3:c5\tc5-d4 e3:c5 d6:b4:d2\n24010 1= c3:a5\n";
    let played = game(SHOT, "c5-b4 c3:a5");
    let review = Review::from_text(&played, text).unwrap();
    assert_eq!(review.to_text(), text);
    assert!(review.plies()[1].1.best.exact);
    for other in [game(SHOT, "c5-b4"), game(SHOT, "c5-d4 e3:c5"), game("start", "c3-d4 f6-g5")] {
        assert_eq!(Review::from_text(&other, text), None);
    }
    for (good, bad) in [("review 1", "review 2"), ("-90", "-2147483648"), ("1= c3:a5", "1= "), ("d6:b4:d2", "d6-e5")] {
        assert_eq!(Review::from_text(&played, &text.replace(good, bad)), None, "{bad}");
    }
}

#[test]
fn a_game_without_moves_has_an_empty_review() {
    let game = game("start", "");
    let review = reviewed(&game);
    assert_eq!((review.accuracy(Color::White), review.course(Color::White)), (None, vec![]));
    assert_eq!(Review::from_text(&game, &review.to_text()), Some(review));
}

#[test]
fn gist_counts_what_is_given_and_taken_and_ignores_an_exchange() {
    let shot = game("B:We1,b2,d2,f2,e3,f4:Ba5,b6,d6,f6,h6", "d6-e5 f4:d6 b6-c5 d6:b4 a5:c3:a1 e3-d4");
    let gist = Gist { plies: 5, given: [2, 0], taken: [2, 0], sacrifice: true, crowns: true, ..Gist::default() };
    assert_eq!(Gist::of(&shot.start(), shot.moves()), Some(gist));
    let exchange = game("start", "c3-d4 f6-e5 d4:f6 g7:e5 a3-b4");
    for ply in 0..4 {
        assert_eq!(Gist::against(&exchange.positions()[ply], &exchange.moves()[ply..]), None, "ply {ply}");
    }
    assert_eq!(along("start", "c3-d4 f6-e5 d4:f6 g7:e5 a3-b4"), None);
}

#[test]
fn themes_come_from_the_moves() {
    let themes = |fen, moves| along(fen, moves).unwrap().themes;
    assert_eq!(themes(SHOT, "c5-d4 e3:c5 d6:b4:d2"), [Motif::Sacrifice]);
    assert_eq!(themes("B:Wc1,e5,g5:Bc5,g7,f8", "g7-f6 g5:e7 f8:d6:f4"), [Motif::Sacrifice, Motif::Endgame]);
    assert_eq!(
        themes("B:Wg1,h2,e3,d4,d6:Ba3,b4,h6,b8", "b4-c3 d4:b2 a3:c1:f4:c7"),
        [Motif::Sacrifice, Motif::CrowningInCapture, Motif::Breakthrough]
    );
    // The new king on b8 could only turn back over c7, which is no Turkish strike.
    assert_eq!(
        themes("W:Wc1,h2,f4,a5,e5:Ba3,g3,c5,c7,e7", "e5-d6 g3:e5 d6:b8"),
        [Motif::Sacrifice, Motif::Breakthrough]
    );
}

#[test]
fn check_refuses_a_second_solution_and_a_solution_that_does_not_win() {
    let check =
        |puzzle: Option<Puzzle>| puzzle.unwrap().check(&mut Searcher::standalone(), Threshold::checking(1500)).err();
    let line = "c5-d4 e3:c5 d6:b4:d2";
    assert_eq!(check(along(SHOT, line)), None);
    assert_eq!(check(along("B:Wb2,f2,c3,e3,h4:Bc5,e5,d6,f6,e7,b8,d8,f8,h8", line)), Some(Flaw::SecondSolution));
    assert_eq!(check(along("B:Wa1,g1,b2,f2,h2,c3,e3,h4:Bc5,e5,d6,f6,e7", line)), Some(Flaw::NoWin));
}

#[test]
fn puzzle_text_keeps_its_layout_and_refuses_what_is_no_puzzle() {
    let text = format!("{SHOT}\tc5-d4 e3:c5 d6:b4:d2\t865\tsacrifice endgame");
    for text in [text.clone(), text.replace("sacrifice endgame", "-")] {
        assert_eq!(Puzzle::from_text(&text).unwrap().to_text(), text);
    }
    for (good, bad) in [(" d6:b4:d2", ""), ("e3:c5", "e3-f4"), ("865", "hard"), ("endgame", "fork"), ("B:W", "X:W")] {
        assert_eq!(Puzzle::from_text(&text.replace(good, bad)), None, "{good}");
    }
}

#[test]
fn embedded_puzzles_are_many_distinct_sorted_and_labelled_by_their_moves() {
    let all = Puzzle::of(Variant::Russian);
    assert!(all.len() >= 2000 && all.is_sorted_by_key(|puzzle| puzzle.rating));
    assert_eq!(all.iter().map(Puzzle::diagram).collect::<HashSet<_>>().len(), all.len());
    assert_eq!(all.iter().map(Puzzle::solver_line).collect::<HashSet<_>>().len(), all.len());
    assert!(Motif::ALL.iter().all(|motif| all.iter().any(|puzzle| puzzle.themes.contains(motif))));
    for puzzle in all.iter().step_by(5) {
        assert_eq!(Puzzle::along(&puzzle.position, &puzzle.line).as_ref(), Some(puzzle));
    }
}

#[test]
fn swapping_colours_makes_no_new_puzzle() {
    let black = along(SHOT, "c5-d4 e3:c5 d6:b4:d2").unwrap();
    let white = along("W:Wf4,d4,e3,c3,d2:Bg7,c7,f6,d6,a5", "f4-e5 d6:f4 e3:g5:e7").unwrap();
    assert_eq!(
        (black.diagram(), black.solver_line(), black.rating),
        (white.diagram(), white.solver_line(), white.rating)
    );
}

#[test]
fn lowest_steps_never_drop_a_man_to_a_plain_capture() {
    let (mut searcher, mut game, mut chances_to_drop) = (Searcher::standalone(), Game::new(Position::start()), 0);
    while game.outcome().is_none() && game.moves().len() < 30 {
        let (position, ply) = (game.position(), game.moves().len());
        let mv = Step::new(1 + ply as u8 % 2).unwrap().choose(&mut searcher, &position, ply as u64).unwrap().mv;
        let kept = |mv| settled_after(&position, mv);
        let best = position.legal_moves().into_iter().map(kept).max().unwrap();
        assert!(kept(mv) >= best.min(lead(&position)), "{mv:?} in {position}");
        chances_to_drop += usize::from(safe_moves(&position).len() < position.legal_moves().len());
        game.play(mv).unwrap();
    }
    assert!(chances_to_drop >= 5, "{chances_to_drop}");
}

#[test]
fn a_middle_step_sometimes_overlooks_a_combination_that_a_high_one_finds() {
    let (mut searcher, position) =
        (Searcher::standalone(), "W:Wc1,e1,g1,b2,f2,c3,e3,f4:Bb6,f6,h6,c7,e7,g7,d8,f8".parse::<Position>().unwrap());
    let shot = position.read_move("f4-e5").unwrap();
    let mut found = |step, tries| {
        (0..tries)
            .filter(|&seed| Step::new(step).unwrap().choose(&mut searcher, &position, seed).unwrap().mv == shot)
            .count()
    };
    assert!((1..12).contains(&found(5, 12)));
    assert_eq!(found(8, 2), 2);
    let over: Position = "W:Wa1:Bb2,c3".parse().unwrap();
    assert!((1..=Step::COUNT).all(|step| Step::new(step).unwrap().choose(&mut searcher, &over, 0).is_none()));
}
