//! Files as they are met, and what we write back.

use super::*;

const AFTER_TWO: &str = "1. c3-d4 f6-g5 2. b2-c3 *";

/// Each game's moves as we write them, on one line, or its error.
fn rewritten(text: &str) -> Vec<String> {
    let movetext = |record: Record| record.to_pdn().split_once("\n\n").unwrap().1.trim().replace('\n', " ");
    read_pdn(text.as_bytes()).map(|read| read.map_or_else(|error| error.to_string(), movetext)).collect()
}

fn only(text: &str) -> Record {
    let mut games: Vec<_> = read_pdn(text.as_bytes()).collect();
    assert_eq!(games.len(), 1, "{text}");
    games.remove(0).unwrap()
}

#[test]
fn loosely_written_moves_are_read() {
    for text in [
        "1.c3-d4 f6-g5 2.b2-c3",
        "c3d4 f6g5 b2c3 *",
        "cd4 fg5 bc3",
        "1. 22-18 11-16 2. 25-22 1/2-1/2",
        "1. c3-d4 1. ... f6-g5 2. b2-c3 - 3. - - ½–½",
        "1. c3—d4f6— g5, 2 b2 - с3 X 1 : 0",
        "1. c3-d4 - f6-g5; 2. b2-c3=",
        "1. c3-d4 * f6-g5* 2. b2-c3 * 2-0\u{1a}",
        "% exported\n1. c3-d4 f6-g5 % a remark\n2. b2-c3 0-0",
        "Games 1-10 (a title)\n1. Round one\n\n[Event \"\"][GameType \"25\"][FEN \"\"]\n1. c3-d4 f6-g5 2. b2-c3 0-1\nThe end",
        "```pdn\n1. c3-d4 f6-g5 2. b2-c3\n```",
    ] {
        assert_eq!(rewritten(text), [AFTER_TWO], "{text}");
    }
}

#[test]
fn games_are_told_apart_without_results_tags_or_moves() {
    let open = AFTER_TWO.trim_end_matches('*');
    assert_eq!(rewritten(&format!("{open}\n{AFTER_TWO} {open}\n[Round \"3\"] {open}")), [AFTER_TWO; 4]);
    assert_eq!(rewritten(&format!("[Round \"1\"]\n\n[Round \"2\"]\n1. 2-0\n{open}")), ["*", "*", AFTER_TWO]);
    assert!(rewritten("{only a comment}\nand a line of prose").is_empty());
}

#[test]
fn notes_are_kept_and_written_back() {
    let text =
        "{Opening} 1. c3-d4!? {[%clk 1:55:21]\n good} f6-g5 (?) (1... b6-a5 $1 (1... d6-c5) 2. d4-c5 1-0) 2-0 {Flag}";
    let expected =
        "{Opening} 1. c3-d4 $5 {[%clk 1:55:21] good} f6-g5 $2 (1... b6-a5 $1 (1... d6-c5) 2. d4-c5) {Flag} *";
    assert_eq!(rewritten(text), [expected]);
    assert_eq!(only(text).tag("result"), Some("1-0"));
}

#[test]
fn an_illegal_variation_or_the_moves_before_a_setup_become_a_comment() {
    assert_eq!(rewritten("1. c3-d4 (1. c3-c4 is no move) f6-g5"), ["1. c3-d4 {1. c3-c4 is no move} f6-g5 *"]);
    assert_eq!(rewritten("1. c3-d4 /FEN \"B:Wa1:Bh8\"/ 7... h8-g7"), ["{1. c3-d4} 7... h8-g7 *"]);
}

#[test]
fn notes_can_be_added_and_cannot_break_the_file() {
    let mut record = only("1. c3-d4 {Mine} f6-g5");
    let better = record.game.positions()[1].read_move("b6-a5").unwrap();
    record.add_comment(0, "Then 1-0 :) {sic}");
    record.add_nag(0, 2);
    record.add_nag(0, 2);
    record.add_variation(1, &[better]).unwrap();
    assert!(record.add_variation(0, &[better]).is_err());
    assert_eq!(rewritten(&record.to_pdn()), ["1. c3-d4 $2 {Mine} {Then 1–0 :） ｛sic｝} f6-g5 (1... b6-a5) *"]);
}

#[test]
fn a_capture_is_written_by_its_ends_unless_they_are_shared() {
    assert_eq!(rewritten("[FEN \"W:WKa1:Bd4,g7\"] 1. a1:f6:h8"), ["1. a1xh8 *"]);
    assert_eq!(rewritten("[FEN \"W:We1:Bd2,d4,f2,f4,f6\"] 1. e1:c3:g7"), ["1. e1xc3xe5xg7 *"]);
}

#[test]
fn names_stay_text() {
    for name in ["Вера \"Ладья\" **И**", "a\"] [FEN \"x", "back\\slash\\", "{(1-0"] {
        let record = Record::new(vec![("White".into(), name.into())], only(AFTER_TWO).game);
        assert_eq!(only(&record.to_pdn()).tag("White"), Some(name));
    }
    let record = only("[Event \"The \"Spring\" cup\"]\n[Site “Тверь”]\n[Round 3]\n[White \"Ann\n*");
    assert_eq!(
        ["Event", "Site", "Round", "White"].map(|name| record.tag(name).unwrap()),
        ["The \"Spring\" cup", "Тверь", "3", "Ann"]
    );
}

#[test]
fn a_record_is_read_past_our_draw() {
    let shuffle = "c1-d2 h8-g7 d2-c1 g7-h8 ".repeat(10);
    assert_eq!(only(&format!("[FEN \"W:WKc1:BKh8\"] {shuffle}")).game.moves().len(), 40);
}

#[test]
fn one_bad_game_names_its_cause_and_spares_the_next() {
    let shuffle = format!("[FEN \"W:WKc1:BKh8\"] {}", "c1-d2 h8-g7 d2-c1 g7-h8 ".repeat(MOST_PLIES / 4 + 1));
    for (bad, cause) in [
        ("1. c3-d4 f6-e5 2. g3-h4 e5xc3 *", "move 2. g3-h4: capturing is compulsory: play d4:f6"),
        ("[FEN \"W:Wc3:B\"] 1. c3-d4 *", "there is no move left"),
        ("12. c3-d4 oops", "move 12... oops: that is not a move"),
        ("[GameType \"20\"] 1. 32-28 *", "GameType \"20\" is not Russian"),
        ("[FEN \"W:Wc4:Bh8\"] *", "its FEN: c4 is a light square"),
        ("1. c3-d4 {never closed\n1-0", "cannot read \"{never closed"),
        ("1. c3-d4 (1. a3-b4 1-0", "cannot read \"(1. a3-b4"),
        ("1. c3-d4 ) *", "cannot read \")\""),
        (&format!("1. c3-d4 {}", "(".repeat(100_000)), "nested more than 64"),
        (&format!("1. c3-d4 {{{}}} *", "x".repeat(MOST_BYTES)), "longer than"),
        (&shuffle, "longer than 2000 plies"),
    ] {
        let games = rewritten(&format!("[Round \"1\"]\n{bad}\n\n[Round \"2\"]\n{AFTER_TWO}"));
        assert!(games[0].starts_with("game 1: ") && games[0].contains(cause), "{}", games[0]);
        assert_eq!(games[1..], [AFTER_TWO]);
    }
}

#[test]
fn a_file_that_is_not_text_is_refused_once() {
    let bytes: Vec<u8> = (0..=255).cycle().take(100_000).collect();
    let read: Vec<_> = read_pdn(&bytes[..]).collect();
    assert!(matches!(read[..], [Err(PdnError { game: 1, cause: PdnCause::Io(_) })]));
}
