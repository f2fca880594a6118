//! A study board alone: actions in, a tree and a place in it out.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::coach::tests::{game, scripted};
use crate::coach::{Judgement, Review};
use crate::engine::Line;
use crate::notation::{Record, Typed, read_pdn};
use crate::rules::Variant;
use crate::table::tests::{ALICE, BOB, person};

fn input(who: i64, id: i64) -> Input {
    Input::new(person(who), Snowflake(id), Time(0), Language::English)
}

fn record(pdn: &str) -> Record {
    read_pdn(pdn.as_bytes()).next().unwrap().unwrap()
}

fn holding(record: &Record) -> StudyBoard {
    StudyBoard::new(&input(ALICE, 1), &Tree::new(record, [None, None]), Origin::Own)
}

fn typed(text: &str) -> BoardAction {
    BoardAction::Typed { one: Typed::read(text), line: text.split(' ').filter_map(Typed::read).collect() }
}

/// Each action as an input of its own, with the tree stored and read between them.
fn after(board: &StudyBoard, actions: &[BoardAction]) -> Result<(StudyBoard, BoardEvent), BoardRefusal> {
    actions.iter().try_fold((board.clone(), BoardEvent::Shown), |(board, _), action| {
        let input = input(board.owner.id.0, board.input.0 + 1);
        board.apply(&mut board.tree.read().unwrap(), &input, std::slice::from_ref(action))
    })
}

/// The tree's PDN without its tags, on one line.
fn moves(board: &StudyBoard) -> String {
    board.tree.pdn.split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

#[test]
fn another_move_begins_a_variation_and_erases_nothing() {
    let board = holding(&record("1. c3-d4 b6-a5 2. d4-c5 *"));
    let (branched, _) = after(&board, &[BoardAction::GoTo(1), typed("f6-g5 g3-f4")]).unwrap();
    assert_eq!(moves(&branched), "1. c3-d4 b6-a5 (1... f6-g5 2. g3-f4) 2. d4-c5 *");
    assert_eq!((branched.ply, branched.is_edited), (3, true));

    let (inside, _) = after(&branched, &[BoardAction::GoTo(2)]).unwrap();
    assert_eq!(inside.line, branched.line);
    for way_out in [BoardAction::GoTo(1), BoardAction::MainLine] {
        let (back, _) = after(&branched, &[way_out]).unwrap();
        assert_eq!((back.ply, &back.line), (1, &board.line));
    }
    let (along, _) = after(&board, &[typed("c3-d4"), BoardAction::GoTo(99)]).unwrap();
    assert_eq!((along.ply, along.is_edited, &along.tree), (3, false, &board.tree));
}

#[test]
fn promoting_lifts_one_level_at_a_time_and_deleting_takes_all_that_follows() {
    let board = holding(&record("1. c3-d4 b6-a5 (1... f6-g5 2. g3-f4 (2. g3-h4 {Quiet.})) 2. d4-c5 *"));
    let (once, _) = after(&board, &[typed("c3-d4 f6-g5 g3-h4"), BoardAction::Promote]).unwrap();
    assert_eq!(moves(&once), "1. c3-d4 b6-a5 (1... f6-g5 2. g3-h4 {Quiet.} (2. g3-f4)) 2. d4-c5 *");
    let (twice, _) = after(&once, &[BoardAction::Promote, BoardAction::Promote]).unwrap();
    assert_eq!(moves(&twice), "1. c3-d4 f6-g5 (1... b6-a5 2. d4-c5) 2. g3-h4 {Quiet.} (2. g3-f4) *");
    let (cut, _) = after(&twice, &[BoardAction::GoTo(2), BoardAction::Delete]).unwrap();
    assert_eq!((moves(&cut).as_str(), cut.ply, &cut.line), ("1. c3-d4 b6-a5 2. d4-c5 *", 1, &board.line));
}

#[test]
fn a_files_notes_survive_the_tree_and_variations_that_begin_alike_are_merged() {
    let kept = "{Before.} 12. c3-d4 $1 {Best.} ({Or} 12. c3-b4 $6 b6-a5) b6-a5 *";
    assert_eq!(moves(&holding(&record(kept))), kept);
    let doubled = holding(&record("1. c3-d4 (1. c3-b4 {One.} b6-a5) (1. c3-b4 {Two.} f6-g5) (1. c3-d4 f6-e5) b6-a5 *"));
    assert_eq!(moves(&doubled), "1. c3-d4 (1. c3-b4 {One. Two.} b6-a5 (1... f6-g5)) b6-a5 (1... f6-e5) *");
}

#[test]
fn a_move_after_a_finished_game_is_a_variation_until_it_is_promoted() {
    let game = holding(&record("[Result \"1-0\"] [Opening \"Кол\"] 1. c3-d4 b6-a5 1-0"));
    let sequels = [BoardAction::GoTo(2), typed("d4-c5 d6:b4"), BoardAction::GoTo(2), typed("g3-h4")];
    let (board, _) = after(&game, &sequels).unwrap();
    assert_eq!(moves(&board), "1. c3-d4 b6-a5 (1... b6-a5 2. d4-c5 (2. g3-h4) d6xb4) *");
    assert_eq!(after(&board, &[BoardAction::MainLine]).unwrap().0.line, game.line);
    assert!(board.tree.pdn.contains("1-0") && board.tree.pdn.contains("Кол"));
    assert_eq!(holding(&record(&board.tree.pdn)).tree, board.tree);

    let (promoted, _) = after(&board, &[BoardAction::Promote, typed("f6-e5")]).unwrap();
    assert_eq!(moves(&promoted), "1. c3-d4 b6-a5 2. g3-h4 (2. d4-c5 d6xb4) f6-e5 *");
    let (cut, _) = after(&game, &[BoardAction::GoTo(2), BoardAction::Delete]).unwrap();
    for pdn in [promoted.tree.pdn, cut.tree.pdn] {
        assert!(pdn.contains("[Result \"*\"]") && !pdn.contains("Opening"), "{pdn}");
    }
}

#[test]
fn a_comment_before_a_variation_stays_with_its_move_when_that_joins_the_main_line() {
    let board = holding(&record("1. c3-d4 b6-a5 ({Better is} 1... f6-g5) *"));
    let (deleted, _) = after(&board, &[BoardAction::GoTo(2), BoardAction::Delete]).unwrap();
    assert_eq!(moves(&deleted), "1. c3-d4 f6-g5 {Better is} *");
    let (promoted, _) = after(&board, &[typed("c3-d4 f6-g5"), BoardAction::Promote]).unwrap();
    assert_eq!(moves(&promoted), "1. c3-d4 f6-g5 {Better is} (1... b6-a5) *");
}

#[test]
fn a_files_long_comment_can_be_corrected() {
    let board = holding(&record(&format!("{{{}}} 1. c3-d4 *", "я".repeat(MOST_COMMENT + 9))));
    let taken = |length| after(&board, &[BoardAction::Comment("ю".repeat(length))]).is_ok();
    assert_eq!([taken(MOST_COMMENT + 9), taken(MOST_COMMENT + 10)], [true, false]);
}

#[test]
fn a_comment_is_set_replaced_and_removed_and_one_that_is_too_long_is_given_back() {
    let comment = |text: &str| BoardAction::Comment(text.into());
    let board = holding(&record("1. c3-d4 {Old.} *"));
    let (noted, _) = after(&board, &[comment("Start."), BoardAction::GoTo(1), comment("A {centre} move.")]).unwrap();
    assert_eq!(moves(&noted), "{Start.} 1. c3-d4 {A ｛centre｝ move.} *");
    assert_eq!(moves(&after(&noted, &[comment(" ")]).unwrap().0), "{Start.} 1. c3-d4 *");
    let long = "я".repeat(MOST_COMMENT + 1);
    assert_eq!(after(&noted, &[comment(&long)]), Err(BoardRefusal::CommentTooLong(long)));
}

#[test]
fn a_full_board_takes_nothing_more_but_can_be_walked_and_trimmed() {
    let full = holding(&record(&format!("1. c3-d4 {{{}}} *", "word ".repeat(BOARD_BYTES / 5))));
    assert_eq!(after(&full, &[typed("a3-b4")]), Err(BoardRefusal::Full));
    assert_eq!(
        after(&full, &[BoardAction::Comment("More.".into())]),
        Err(BoardRefusal::FullForComment("More.".into()))
    );
    assert!(after(&full, &[typed("c3-d4"), BoardAction::Comment(String::new()), typed("b6-a5")]).is_ok());
}

#[test]
fn a_line_is_taken_whole_or_the_move_that_fails_is_named() {
    let refused = after(&holding(&record("1. c3-d4 *")), &[typed("c3-d4 b6-a5 a5-b4")]);
    assert!(matches!(refused, Err(BoardRefusal::Study(StudyRefusal::BadLine { number: 3, .. }))), "{refused:?}");
}

#[test]
fn a_board_takes_only_its_owners_new_inputs_and_gets_a_new_id_with_a_new_audience() {
    let (board, _) = after(&holding(&record("1. c3-d4 *")), &[BoardAction::Flip, BoardAction::GoTo(1)]).unwrap();
    assert_eq!(board.admits(&input(BOB, 9)), Err(StudyRefusal::NotOwner(person(ALICE))));
    assert_eq!(board.admits(&input(ALICE, board.input.0)), Err(StudyRefusal::Repeated));
    let (handed, event) = after(&board, &[BoardAction::HandTo(person(BOB))]).unwrap();
    assert_eq!((&handed.owner, handed.is_private, event), (&person(BOB), false, BoardEvent::Handed));
    assert!(handed.id != board.id && handed.bottom == Color::Black);
}

#[test]
fn members_names_stay_out_of_the_stored_text() {
    let alice = Person { name: "alice".into(), ..person(ALICE) };
    let tree = Tree::new(&record("[White \"alice\"] [Black \"Sokov\"] 1. c3-d4 *"), [Some(alice), None]);
    let stored = tree.stored();
    assert!(!stored.pdn.contains("alice") && stored.pdn.contains("Sokov"));
    assert_eq!(stored.read().unwrap().record().player(Color::White), Some("alice"));
    assert_eq!(StoredTree { members: [None, None], ..stored }.read().unwrap().record().player(Color::White), None);
}

const BEFORE_SHOT: &str = "W:Wb2,d2,f2,c3,h4:Bc5,e5,d6,f6,e7";

fn line(from: Position, moves: &str, score: i32) -> Line {
    Line { moves: game(&from.to_string(), moves).moves().to_vec(), score, depth: 12, exact: false }
}

/// White walks into a shot, and Black misses it and then loses a man and the game.
fn reviewed() -> (Record, Review) {
    let game = game(BEFORE_SHOT, "d2-e3 e5-f4 e3:g5");
    let at = |ply: usize, moves, score| line(game.positions()[ply], moves, score);
    let review = scripted(&game, |ply| match ply {
        0 => [at(0, "d2-e3 c5-d4 e3:c5 d6:b4:d2", -150), at(0, "b2-a3 e5-f4", 0)],
        1 => [at(1, "e5-f4 e3:g5", -120), at(1, "c5-d4 e3:c5 d6:b4:d2", 150)],
        _ => [at(2, "e3:g5", 120), at(2, "e3:g5", 120)],
    });
    (Record::new(vec![("Result".into(), "1-0".into())], game), review)
}

fn at_first_stop() -> StudyBoard {
    let (record, review) = reviewed();
    let walk = ReviewWalk::new(&record, &review, Some(Color::White)).unwrap();
    after(&holding(&record), &[BoardAction::BeginReview(Box::new(walk))]).unwrap().0
}

/// What Master might make of another first move.
fn tried(route: &str, score: i32) -> BoardAction {
    let game = game(BEFORE_SHOT, route);
    let review = scripted(&game, |_| [line(game.start(), route, score), line(game.start(), "b2-a3", 5)]);
    BoardAction::Tried(Box::new(Judgement::clone(review.judgement(0).unwrap())))
}

#[test]
fn a_walk_stops_at_ones_own_mistakes_and_at_the_deciding_move_whoever_made_it() {
    let (record, review) = reviewed();
    let stops = |side| ReviewWalk::new(&record, &review, side).map(|walk| (walk.stops(), walk.deciding));
    assert_eq!(stops(Some(Color::White)), Some((vec![0, 1], Some(1))));
    assert_eq!(stops(Some(Color::Black)), Some((vec![1], Some(1))));
    assert_eq!(ReviewWalk::new(&record, &review.only(&[2]), None), None);
}

#[test]
fn the_better_line_is_not_in_the_tree_until_it_is_found_or_asked_for() {
    let asking = at_first_stop();
    assert_eq!((asking.is_asking(), asking.ply, moves(&asking).as_str()), (true, 0, "1. d2-e3 e5-f4 2. e3xg5 *"));
    let (same, event) = after(&asking, &[BoardAction::GoTo(2), typed("d2-e3")]).unwrap();
    assert_eq!((event, same.ply, &same.tree), (BoardEvent::TriedPlayed, 0, &asking.tree));

    let shown = "1. d2-e3 $4 (1. b2-a3 e5-f4) e5-f4 (1... c5-d4 2. e3xc5 d6xd2) 2. e3xg5 *";
    let (found, event) = after(&asking, &[typed("b2-a3")]).unwrap();
    assert_eq!((event, found.ply, found.is_asking(), moves(&found).as_str()), (BoardEvent::FoundBest, 1, false, shown));
    let (refuted, _) = after(&asking, &[BoardAction::ShowLine(StopLine::Played)]).unwrap();
    assert_eq!((refuted.ply, refuted.line.moves().len(), moves(&refuted).as_str()), (1, 4, shown));

    let (next, _) = after(&found, &[BoardAction::Stop(1)]).unwrap();
    assert_eq!((next.is_asking(), next.path()), (true, &asking.line.moves()[..1]));
}

#[test]
fn stepping_back_to_a_stop_keeps_the_line_that_is_shown_and_leaving_the_review_drops_it() {
    let (found, _) = after(&at_first_stop(), &[typed("b2-a3")]).unwrap();
    let (back, _) = after(&found, &[BoardAction::GoTo(0)]).unwrap();
    assert_eq!((back.ply, &back.line), (0, &found.line));
    assert_eq!(after(&back, &[BoardAction::EndReview]).unwrap().0.line.moves(), reviewed().0.game.moves());
}

#[test]
fn a_refutation_of_the_last_move_does_not_lengthen_a_game_that_has_no_result() {
    let (game, reviewed) = (game(BEFORE_SHOT, "d2-e3"), reviewed().1);
    let review = Review::new(&game, vec![reviewed.judgement(0).unwrap().clone()]);
    let record = Record::new(Vec::new(), game);
    let walk = BoardAction::BeginReview(Box::new(ReviewWalk::new(&record, &review, None).unwrap()));
    let (board, _) =
        after(&holding(&record), &[walk, BoardAction::ShowLine(StopLine::Played), BoardAction::Flip]).unwrap();
    assert_eq!(moves(&board), "1. d2-e3 $4 (1. b2-a3 e5-f4) (1. d2-e3 c5-d4 2. e3xc5 d6xd2) *");
}

#[test]
fn another_move_passes_if_master_finds_it_about_as_good() {
    let asking = at_first_stop();
    let other = asking.position().read_move("f2-g3").unwrap();
    assert_eq!([typed("f2-g3"), typed("b2-a3")].map(|action| asking.move_to_judge(&action)), [Some(other), None]);
    let (good, event) = after(&asking, &[tried("f2-g3", -10)]).unwrap();
    assert_eq!((event, good.path()), (BoardEvent::FoundGood, &[other][..]));
    let (worse, event) = after(&asking, &[tried("f2-g3", -60)]).unwrap();
    assert!(matches!(event, BoardEvent::TriedWorse(_)) && worse.is_asking() && worse.tree == asking.tree);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn after_any_actions_the_board_stands_in_its_tree_and_its_export_reads_back(
        variant in 0..Variant::ALL.len(),
        is_finished: bool,
        choices in prop::collection::vec((0..10u8, 0..50usize), 0..30),
    ) {
        let mut start = Game::with_rule(Variant::ALL[variant].start(), DrawRule::None);
        start.play(start.position().legal_moves()[0]).unwrap();
        let mut board = holding(&Record::new(Vec::from_iter(is_finished.then(|| ("Result".into(), "1-0".into()))), start));
        for (kind, pick) in choices {
            let (position, legal) = (board.position(), board.position().legal_moves());
            let action = match kind {
                0 | 1 => BoardAction::GoTo(pick % (board.line.moves().len() + 1)),
                2 => BoardAction::Promote,
                3 if pick < 20 => BoardAction::Delete,
                3 => BoardAction::Comment(format!("note {pick}")),
                _ => BoardAction::Tap(position.route(legal[pick % legal.len()]).to_string()),
            };
            board = after(&board, &[action]).unwrap().0;
            prop_assert_eq!(&board.tree.read().unwrap().line_through(board.line.moves()), &board.line);
            prop_assert!(board.tree.read().unwrap().contains(board.line.moves()));
        }
        if board.tree.pdn.contains("1.") {
            prop_assert_eq!(moves(&holding(&record(&board.tree.pdn))), moves(&board));
        }
    }
}
