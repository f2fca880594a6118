use proptest::prelude::*;

use crate::engine::{Budget, Level, Limits, Searcher, Stop, WIN};
use crate::rules::tests::{diagram, position, scattered_anywhere, seeded};
use crate::rules::{DrawRule, Game, Position, Variant};

fn depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

#[test]
fn ranks_a_move_that_allows_a_combination_far_below_a_sound_one() {
    let start = position("W:Wc1,e1,g1,d2,c3,e3,f4,a5:Bg5,b6,d6,h6,c7,g7,b8,d8");
    let lines = Searcher::new().analyse(&start, depth(6), usize::MAX);
    assert_eq!(lines.len(), start.legal_moves().len());
    assert!(lines.is_sorted_by_key(|line| -line.score));
    let score = |text| lines.iter().find(|line| start.read_move(text) == Ok(line.moves[0])).unwrap().score;
    assert!(score("c1-b2") - score("e3-d4") > 80, "{lines:?}");
}

#[test]
fn analysis_sees_through_a_series_of_sacrifices() {
    let start = position("W:Wc1,g1,f2,a3,c3,e3,g3,d4,e5:Bh4,a5,c5,g5,b6,h6,b8,f8,h8");
    let best = Searcher::new().analyse(&start, depth(11), 1).remove(0);
    assert!(start.read_move("e5-d6") == Ok(best.moves[0]) && best.score > 150, "{best:?}");
}

#[test]
fn counts_the_plies_to_a_win_and_sees_the_draw_that_comes_first() {
    let best = |fen| Searcher::new().analyse(&position(fen), depth(6), 1).remove(0);
    assert_eq!(best("W:WKa7:Bh2:H29").score, WIN - 1);
    assert_eq!(best("W:WKa1,Kc1,Ke1,Kg1:BKb8:H29").score, 0);
}

#[test]
fn analysis_is_the_same_whatever_was_searched_before() {
    let (start, mut searcher) = (Position::start(), Searcher::new());
    let limits = Limits { nodes: Some(1500), ..Limits::default() };
    let first = searcher.analyse(&start, limits, 3);
    searcher.analyse(&start.play(first[1].moves[0]), depth(4), 1);
    assert_eq!(searcher.analyse(&start, limits, 3), first);
    assert!(first.iter().all(|line| line.depth == first[0].depth && !line.exact));
}

#[test]
fn one_searcher_serves_every_variant_as_a_fresh_one_would() {
    let mut searcher = Searcher::new();
    for start in Variant::ALL.iter().map(|variant| variant.start()) {
        assert_eq!(searcher.analyse(&start, depth(4), 1), Searcher::new().analyse(&start, depth(4), 1));
    }
}

#[test]
fn in_giveaway_the_last_man_is_given_up() {
    let start = diagram(Variant::Giveaway, "W:Wc3:Be5,h8");
    let best = Searcher::new().analyse(&start, depth(4), 1).remove(0);
    assert_eq!((start.route(best.moves[0]).to_string().as_str(), best.score), ("c3-d4", WIN - 2));
}

#[test]
fn analysis_keeps_to_the_given_moves() {
    let (start, mut searcher) = (Position::start(), Searcher::new());
    let edge = start.read_move("g3-h4").unwrap();
    let foreign = start.play(edge).legal_moves()[0];
    let lines = searcher.analyse_moves(&start, &[foreign, edge], depth(3), 5);
    assert_eq!(lines.iter().map(|line| line.moves[0]).collect::<Vec<_>>(), [edge]);
    assert_eq!(searcher.analyse(&position("W:Wa3:Bb4,c5"), depth(3), 1), []);
}

#[test]
fn a_search_that_stops_early_still_finds_the_combination() {
    let (start, mut nodes) = (position("B:Wb2,f2,c3,e3,h4:Bc5,e5,d6,f6,e7"), 0);
    let budget = Budget::new(Limits { nodes: Some(20_000), ..Limits::default() }, Stop::default()).stopping_early();
    let line = Searcher::new().think(&start, Level::Master, 0, budget, &mut |_, budget| nodes = budget.nodes).unwrap();
    assert!(start.read_move("c5-d4") == Ok(line.moves[0]) && nodes < 15_000, "{nodes}");
}

#[test]
fn seed_varies_the_opening() {
    let first_move = |seed| {
        let budget = Budget::new(depth(4), Stop::default());
        Searcher::new().think(&Position::start(), Level::Master, seed, budget, &mut |_, _| {}).unwrap().moves[0]
    };
    assert!((1..8).any(|seed| first_move(seed) != first_move(0)));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_line_is_legal_however_small_the_budget(start in scattered_anywhere(2..=16), nodes in 0..600u64, count in 1..3usize) {
        let lines = Searcher::new().analyse(&start, Limits { nodes: Some(nodes), ..Limits::default() }, count);
        prop_assert_eq!(lines.len(), start.legal_moves().len().min(count));
        for line in lines {
            let mut game = Game::with_rule(start, DrawRule::None);
            prop_assert!(line.depth > 0 && line.moves.iter().all(|&mv| game.play(mv).is_ok()));
        }
    }
}
