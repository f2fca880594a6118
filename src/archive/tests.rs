//! The frozen formats, and the texts that controls carry.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use super::*;
use crate::model::{GameId, GameResult};
use crate::notation::{MoveNumber, Record, read_pdn};
use crate::openings::Opening;
use crate::rules::{Color, DrawRule, Game, Position, Variant};
use crate::view::{Control, SearchPage};

pub(crate) fn records(pdn: &str) -> Vec<Record> {
    read_pdn(pdn.as_bytes()).map(Result::unwrap).collect()
}

pub(crate) fn random_game(variant: Variant, plies: usize, rng: &mut SmallRng) -> Game {
    let mut game = Game::with_rule(variant.start(), DrawRule::None);
    while game.moves().len() < plies
        && let Some(&mv) = game.position().legal_moves().choose(rng)
    {
        game.play(mv).unwrap();
    }
    game
}

/// The values were computed apart from this code, from the description in `docs/archive.md`.
#[test]
fn keys_keep_their_values() {
    let position = |variant, fen| Key::position(&Position::read_fen(variant, fen).unwrap());
    let name = |kind, tag| Name::from_tag(kind, tag).unwrap().key;
    let keys = [
        position(Variant::Russian, "start"),
        position(Variant::Brazilian, "start"),
        position(Variant::International, "start"),
        position(Variant::Russian, "B:WKa1,c3:Bh8,Kg5:H7"),
        name(NameKind::Player, " Потапов,  Лёва. "),
        name(NameKind::Event, "X чемпионат"),
        Key::member(UserId(1)),
        Key::results(),
        Key::collections(),
        Key::years(),
        Key::days_of(1950),
        Key::variant(Variant::Pool),
    ];
    let pinned =
        "ZovdKP9h o4kpXpby Hpy2r4bA Cd-qxP56 ZGUOUSxX Crog5lq_ vJGztCDZ 1pv0q45K fyf_-0jU DsYZUdJ5 kIt71YXZ -LP8VWxO";
    assert_eq!(keys.map(Key::to_text).join(" "), pinned);
}

#[test]
fn a_page_keeps_its_form() {
    let (key, start) = (Key::position(&Position::start()), Position::start());
    let posting = Posting { key, label: Label::of_move(&start, start.read_move("c3-d4").unwrap()) };
    let mut page = IndexPage::default();
    [65, 0, 4095 + 4096].into_iter().for_each(|number| page.add(posting, GameNumber(number)));
    let text = page.into_text();
    assert_eq!(text, format!("{}BG00011__", &key.to_text()[2..]));
    let mut page = IndexPage::read(&text);
    (0..400).for_each(|number| page.add(posting, GameNumber(number)));
    assert_eq!(page.into_text()[9..], format!("*{}F{}8", "_".repeat(66), "0".repeat(615)));
}

#[test]
fn a_variant_is_looked_up_unless_the_position_or_the_opening_implies_it() {
    let (position, opening) = (Some(Key::position(&Position::start())), Opening::all().first());
    for (variant, position, opening, is_looked_up) in [
        (Variant::Russian, None, None, true),
        (Variant::Russian, position, None, false),
        (Variant::Russian, None, opening, false),
        (Variant::Pool, None, opening, true),
    ] {
        let conditions = Search { variant: Some(variant), position, opening, ..Search::default() }.conditions();
        assert_eq!(conditions.iter().any(|one| one.keys() == [Key::variant(variant)]), is_looked_up, "{conditions:?}");
    }
}

#[test]
fn a_damaged_line_is_passed_over_and_the_others_are_kept() {
    let too_long = format!("000000000*{}", "_".repeat(700));
    for text in ["short", "000000000a", "000000000!!", "00000000я00", "000000000*00000000000!1", &too_long] {
        let page = IndexPage::read(&format!("00000000101 {text} 00000000202"));
        assert!(page.is_damaged, "{text}");
        assert_eq!(page.into_text(), "00000000101 00000000202");
    }
}

#[test]
fn captures_with_the_same_ends_have_labels_of_their_own() {
    let position: Position = "W:We1:Bd2,f2,d4,f4,b4,b6,d6".parse().unwrap();
    let moves = position.legal_moves();
    assert!(moves.iter().map(|mv| (mv.from(), mv.to())).collect::<HashSet<_>>().len() < moves.len());
    assert!(moves.iter().all(|&mv| Label::of_move(&position, mv).to_move(&position) == Some(mv)));
}

#[test]
fn a_copy_has_the_same_fingerprint_and_another_round_does_not() {
    let entries: Vec<_> = records(
        "[White \"Коган М\"] [Round \"1\"] 1. c3-d4 f6-e5 2. d4:f6 1-0
         [White \"коган м.\"] [Round \"1\"] [Result \"2-0\"] 1. cd4 {Usual.} fe5 2. d4xf6 *
         [White \"Коган М\"] [Round \"2\"] 1. c3-d4 f6-e5 2. d4:f6 1-0",
    )
    .iter()
    .map(Entry::from_file)
    .collect();
    let fingerprint = |game: usize, server| entries[game].fingerprint(ServerId(server));
    assert_eq!([fingerprint(0, 1), fingerprint(1, 1)], [9_065_502_673_837_278_298; 2]);
    assert!(fingerprint(2, 1) != fingerprint(0, 1) && fingerprint(0, 2) != fingerprint(0, 1));
}

#[test]
fn periods_are_read_as_people_write_them() {
    for (text, read) in [
        ("1950.", Some("1950")),
        ("1950.??.??", Some("1950")),
        ("05.1950", Some("1950.05")),
        ("1950-05-17", Some("1950.05.17")),
        ("17.5.1950", Some("1950.05.17")),
        ("1947-1950", Some("1947 – 1950")),
        ("1950-05-17 - 1951-01-02", Some("1950.05.17 – 1951.01.02")),
        ("01.05.1950..06.1950", Some("1950.05.01 – 1950.06")),
        ("17.05.1950 по 20.05.1950", Some("1950.05.17 – 1950.05.20")),
        ("1950.05.17-20", None),
        ("1950.05.17 until 1951.01.02", None),
        ("1950-1947", None),
        ("1950.13", None),
        ("May", None),
        ("", None),
    ] {
        assert_eq!(Period::read(text).map(|period| period.to_string()).as_deref(), read, "{text}");
    }
}

#[test]
fn the_longest_search_fits_in_an_id() {
    let key = Some(Key::results());
    let search = Search {
        player: key,
        opponent: key,
        side: Some(Color::Black),
        result: Some(GameResult::Loss),
        event: key,
        period: Period::read("1947.01.02-9999"),
        opening: Opening::all().last(),
        position: key,
        variant: Some(Variant::Giveaway),
    };
    for search in [search, Search::default()] {
        let control = Control::Search(SearchPage { search, page: Some(9_999_999) });
        assert!(control.id(99).len() <= 100);
        assert_eq!(Control::from_id(&control.id(99)), Some(control));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_walk_of_any_length_fits_in_an_id_and_keeps_its_last_moves(seed: u64, variant in 0..6usize, plies in 0..120usize) {
        let line = random_game(Variant::ALL[variant], plies, &mut SmallRng::seed_from_u64(seed));
        let (player, board) = if seed.is_multiple_of(2) { (Some(Key::results()), None) } else { (None, Some(GameId(seed as i64))) };
        let walk = Walk { line, first_number: 1 + (seed % 3) as u32, player, side: Some(Color::Black), board };
        let id = Control::OpenExplorer(walk.clone()).id(99);
        prop_assert!(id.len() <= 100, "{id}");
        let Some(Control::OpenExplorer(read)) = Control::from_id(&id) else { panic!("{id}") };
        prop_assert_eq!((read.search(), read.board), (walk.search(), board));
        let next = |walk: &Walk| MoveNumber { number: walk.first_number, side: walk.line.start().turn() }.after(walk.line.moves().len());
        prop_assert_eq!(next(&read), next(&walk));
        prop_assert!(walk.line.moves().ends_with(read.line.moves()));
        prop_assert!(read.line.moves().len() >= walk.line.moves().len().min(35));
    }

    #[test]
    fn a_page_gives_back_the_games_that_it_was_given(slots in prop::collection::btree_set(0..4096i64, 1..900)) {
        let (posting, mut page) = (Posting { key: Key::years(), label: Label(1950) }, IndexPage::default());
        let numbers: Vec<_> = slots.iter().map(|slot| GameNumber(3 * 4096 + slot)).collect();
        numbers.iter().rev().for_each(|&number| page.add(posting, number));
        let text = page.into_text();
        prop_assert_eq!(&IndexPage::read(&text).into_text(), &text);
        let pages = HashMap::from([(PageNumber::of(posting.key, 3), text)]);
        let segment = Segment::read(3, &[posting.key], &pages);
        prop_assert_eq!(segment.games(posting.key, |label| label == posting.label).numbers(3).collect::<Vec<_>>(), numbers);
    }
}
