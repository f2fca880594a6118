//! Verdicts, themes, puzzles and the Adaptive level where a variant's rules change them.

use std::collections::HashSet;

use super::material::{lead, safe_moves};
use super::tests::reviewed;
use super::*;
use crate::engine::Searcher;
use crate::rules::Variant::{Brazilian, English, Giveaway, International, Russian};
use crate::rules::tests::{diagram, played};
use crate::rules::{Color, Game, Variant};

#[test]
fn a_king_that_cannot_fly_is_worth_less_than_two_men() {
    assert!(lead(&diagram(Russian, "W:WKa1:Bb8,d8")) > 0 && lead(&diagram(English, "W:WKa1:Bb8,d8")) < 0);
    assert!(lead(&diagram(English, "W:WKa1:Bb8")) > 0);
}

#[test]
fn dropping_a_man_is_a_fault_and_the_review_is_stored_in_each_notation() {
    for variant in Variant::ALL.iter().copied().filter(|variant| !variant.is_giveaway()) {
        let game = played(variant, "W:Wa1,c1,e1,g1,h2,d4:Bd6,b8,d8,f8,h8,g7", "d4-c5 d6-b4");
        let review = reviewed(&game);
        assert!(review.plies()[0].1.verdict() >= Verdict::Inaccuracy, "{variant}: {review:?}");
        assert_eq!(Review::from_text(&game, &review.to_text()), Some(review), "{variant}");
    }
}

#[test]
fn in_giveaway_losing_the_last_man_wins_and_pieces_taken_are_no_gain() {
    let game = played(Giveaway, "W:Wa3:Bc5", "a3-b4 c5-a3");
    assert_eq!(reviewed(&game).course(Color::White).last(), Some(&1.0));
    let game = played(Giveaway, "W:Wc3:Bf6", "c3-d4");
    assert_eq!(reviewed(&game).course(Color::Black).last(), Some(&1.0));
    let game = played(Giveaway, "W:Wc3:Be5,h8", "c3-b4");
    let review = reviewed(&game);
    assert_eq!(game.start().route(review.plies()[0].1.best.moves[0]).to_string(), "c3-d4");

    let shot = |variant| played(variant, "B:Wb2,f2,c3,e3,h4:Bc5,e5,d6,f6,e7", "c5-d4 e3-c5 d6-d2");
    let is_puzzle = |game: Game| Puzzle::along(&game.start(), game.moves()).is_some();
    assert_eq!([Russian, Giveaway].map(shot).map(is_puzzle), [true, false]);
}

#[test]
fn in_giveaway_a_safe_move_leaves_the_opponent_one() {
    let position = diagram(Giveaway, "W:Wc1,a1,g1:Ba3");
    let unsafe_moves = position.legal_moves().into_iter().filter(|mv| !safe_moves(&position).contains(mv));
    assert_eq!(unsafe_moves.map(|mv| position.route(mv).to_string()).collect::<Vec<_>>(), ["a1-b2"]);
}

#[test]
fn a_man_that_only_passes_the_far_row_is_not_crowned_in_mid_capture() {
    let themes = |variant, moves| {
        let game = played(variant, "W:Wb6:Bc7,e7,h2", moves);
        Motif::of(&game.start(), game.moves(), &Gist::of(&game.start(), game.moves()).unwrap())
    };
    assert!(themes(Russian, "b6-f6").contains(&Motif::CrowningInCapture));
    assert_eq!(themes(Brazilian, "b6-f6"), [Motif::Endgame]);
}

#[test]
fn every_step_below_master_plays_every_variant() {
    let mut searcher = Searcher::standalone();
    for (number, start) in (1..Step::COUNT).zip(Variant::ALL.iter().cycle().map(|variant| variant.start())) {
        let choice = Step::new(number).unwrap().choose(&mut searcher, &start, 0).unwrap();
        assert!(start.legal_moves().contains(&choice.mv));
    }
}

#[test]
fn puzzle_text_names_every_variant_but_russian() {
    let game = played(International, "B:Wb2,f2,c3,e3,h4:Bc5,e5,d6,f6,e7", "c5-d4 e3-c5 d6-d2");
    let puzzle = Puzzle::along(&game.start(), game.moves()).unwrap();
    let text = puzzle.to_text();
    assert!(text.contains("\t27-32 38x27 22x31x42\t") && text.ends_with("\tinternational"), "{text}");
    assert_eq!(Puzzle::from_text(&text), Some(puzzle));
    assert_eq!(Puzzle::from_text(&text.replace("international", "czech")), None);
}

#[test]
fn embedded_puzzles_are_of_their_variant_distinct_and_sorted() {
    assert_eq!(Puzzle::of(Giveaway), []);
    for &variant in &Variant::ALL[1..] {
        let all = Puzzle::of(variant);
        assert!(all.len() >= 500 || variant.is_giveaway(), "{variant}");
        assert!(all.is_sorted_by_key(|puzzle| puzzle.rating));
        assert_eq!(all.iter().map(Puzzle::diagram).collect::<HashSet<_>>().len(), all.len());
        for puzzle in all.iter().step_by(5) {
            assert_eq!(puzzle.position.variant(), variant);
            assert_eq!(Puzzle::along(&puzzle.position, &puzzle.line).as_ref(), Some(puzzle));
        }
    }
}
