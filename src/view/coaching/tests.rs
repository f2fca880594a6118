//! What the coach says, in both languages. Lines and scores are given, so that a new net changes no sentence.

use std::collections::HashSet;

use super::comment::{Comment, Story};
use super::*;
use crate::coach::tests::{game, scripted};
use crate::coach::{Puzzle, Review};
use crate::engine::{Line, WIN};
use crate::model::Language;
use crate::notation::MoveNumber;
use crate::notation::{Record, read_pdn};
use crate::rules::{Color, Game, Variant};
use crate::view::{Content, Medium};

const BEFORE_SHOT: &str = "W:Wb2,d2,f2,c3,h4:Bc5,e5,d6,f6,e7";
const SHOT: &str = "B:Wb2,f2,c3,e3,h4:Bc5,e5,d6,f6,e7";

const WHITES_FIRST: MoveNumber = MoveNumber { number: 1, side: Color::White };
const BLACKS_TENTH: MoveNumber = MoveNumber { number: 10, side: Color::Black };

fn both() -> [Words; 2] {
    [Language::English, Language::Russian].map(|language| Words::new(language, Medium::Chat))
}

fn line(fen: &str, moves: &str, score: i32) -> Line {
    Line { moves: game(fen, moves).moves().to_vec(), score, depth: 12, exact: false }
}

/// White walks into a shot, and Black misses it.
fn two_blunders(game: &Game) -> Review {
    scripted(game, |ply| match ply {
        0 => [line(BEFORE_SHOT, "d2-e3 c5-d4 e3:c5 d6:b4:d2", -150), line(BEFORE_SHOT, "b2-a3", 0)],
        _ => [line(SHOT, "e5-f4 e3:g5", -10), line(SHOT, "c5-d4 e3:c5 d6:b4:d2", 150)],
    })
}

#[test]
fn review_tells_what_a_move_allowed_and_what_it_missed() {
    let game = game(BEFORE_SHOT, "d2-e3 e5-f4");
    let record = Record::new(vec![("White".into(), "@everyone *Ann*".into())], game.clone());
    let [english, russian] = both().map(|words| review_text(words, &record, &two_blunders(&game)));
    for sentence in [
        "@\u{200b}everyone \\*Ann\\* – Red",
        "Blue: accuracy **3%** · 1 blunder\n",
        "**1. d2-e3??** Blunder: blue's chances fall from 50% to 5%.",
        "It allows 1... `c5-d4` 2. `e3:c5` `d6:b4:d2`: red gives one man to take two. 1. `b2-a3` would have kept it level.",
        "It misses 1... `c5-d4` 2. `e3:c5` `d6:b4:d2`: red gives one man to take two. Now the position is level.",
    ] {
        assert!(english.contains(sentence), "{sentence} in {english}");
    }
    assert_eq!(english.matches("A forced capture is a tool").count(), 1);
    assert!(russian.contains("красные жертвуют шашку и забирают две. Равенство сохраняло 1. `b2-a3`."), "{russian}");
}

#[test]
fn a_turning_points_picture_has_the_move_the_better_one_and_the_answer_if_that_is_the_point() {
    let game = game(BEFORE_SHOT, "d2-e3 e5-f4");
    let files = review_files(both()[0], &Record::new(vec![], game.clone()), &two_blunders(&game));
    let names: Vec<_> = files.iter().map(|file| file.name.as_str()).collect();
    assert_eq!(names, ["chances.png", "turning-point-1.png", "turning-point-2.png", "review.pdn"]);
    assert!(files[..3].iter().all(|file| file.alt.is_some()));
    let arrows = |ply: usize| {
        let Content::Board(scene) = &files[ply + 1].content else { panic!("no board") };
        assert!(scene.position == game.positions()[ply] && scene.line.is_empty() && scene.trail.is_empty());
        let named = scene.ideas.iter().map(|idea| format!("{:?} {}", idea.meaning, idea.before.route(idea.mv)));
        named.collect::<Vec<_>>()
    };
    assert_eq!(arrows(0), ["Answer c5-d4", "Mistake d2-e3", "Better b2-a3"]);
    assert_eq!(arrows(1), ["Mistake e5-f4", "Better c5-d4"]);
}

#[test]
fn annotated_pdn_keeps_the_source_and_reads_back() {
    let source = format!("[Event \"Club\"]\n[FEN \"{BEFORE_SHOT}\"]\n1. d2-e3 {{hasty}} (1. f2-g3) e5-f4 *");
    let record = read_pdn(source.as_bytes()).next().unwrap().unwrap();
    let pdn = annotated(both()[0], &record, &two_blunders(&record.game)).to_pdn();
    let flat = pdn.replace('\n', " ");
    for part in
        ["[Event \"Club\"]", "d2-e3 $4 {hasty} (1. f2-g3) {Blunder:", "(1. b2-a3)", "(1... c5-d4 2. e3xc5 d6xd2)"]
    {
        assert!(flat.contains(part), "{part} in {pdn}");
    }
    assert_eq!(read_pdn(pdn.as_bytes()).next().unwrap().unwrap().game.moves(), record.game.moves());
}

#[test]
fn annotated_pdn_repeats_no_line_that_the_source_has() {
    let source = format!("[FEN \"{BEFORE_SHOT}\"]\n1. d2-e3 (1. b2-a3 e5-f4) e5-f4 (1... c5-d4 {{Mine.}}) *");
    let record = read_pdn(source.as_bytes()).next().unwrap().unwrap();
    let flat = annotated(both()[0], &record, &two_blunders(&record.game)).to_pdn().replace('\n', " ");
    assert!(flat.contains("(1. b2-a3 e5-f4)") && flat.contains("(1... c5-d4 {Mine.} 2. e3xc5 d6xd2)"), "{flat}");
    assert_eq!(flat.matches('(').count(), 2, "{flat}");
}

#[test]
fn review_of_a_game_without_moves_says_so() {
    let game = game("start", "");
    let reply = summary(both()[0], &Record::new(vec![], game.clone()), &Review::new(&game, vec![]), None);
    assert!(reply.text.ends_with("no moves to review.") && reply.files.len() == 1, "{}", reply.text);
}

#[test]
fn a_game_that_slid_away_is_not_called_faultless() {
    let game = game("start", "c3-d4 f6-g5");
    let text = |last| {
        let lines = |ply: usize| Line { moves: vec![game.moves()[ply]], score: [0, last][ply], depth: 9, exact: false };
        let best_play = scripted(&game, |ply| [lines(ply), lines(ply)]);
        review_text(both()[0], &Record::new(vec![], game.clone()), &best_play)
    };
    assert!(text(10).ends_with("no mistake by either side.") && text(120).ends_with("by small steps."));
    assert!(text(120).contains("**1. c3-d4** The game turned here."), "{}", text(120));
}

#[test]
fn longest_review_fits_a_message() {
    let puzzle = Puzzle::of(Variant::Russian)
        .iter()
        .filter(|puzzle| puzzle.line.len() <= 13)
        .max_by_key(|it| it.to_text().len())
        .unwrap();
    let mut game = Game::new(puzzle.position);
    puzzle.line.iter().for_each(|&mv| game.play(mv).unwrap());
    let rest = |ply: usize, score| Line { moves: puzzle.line[ply..].to_vec(), score, depth: 9, exact: false };
    let blunders = scripted(&game, |ply| [rest(ply, -WIN), rest(ply, WIN)]);
    let record = Record::new(["White", "Black"].map(|tag| (tag.into(), "*".repeat(500))).into(), game);
    for words in both() {
        let text = summary(words, &record, &blunders, None).text;
        assert!(text.encode_utf16().count() <= 2000 && text.contains("??"), "{text}");
        let files = review_files(words, &record, &blunders);
        assert!(files.iter().flat_map(|file| &file.alt).all(|alt| alt.chars().count() <= 1024));
    }
}

#[test]
fn gains_take_the_right_plurals_and_endings() {
    let cases = [
        ("W:Wc3,a1:Bd4,h8", "c3:e5", "blue takes one man", "синие забирают шашку"),
        ("W:Wc3:BKd4", "c3:e5", "blue takes a king and wins the game", "синие забирают дамку и выигрывают"),
        ("W:Wc7:Bh6", "c7-d8", "blue crowns a man", "синие проходят в дамки"),
        ("W:Wa1:Bb2,d4,f6,f4,Kh2,a7,b8", "a1:c3:e5:g7", "blue takes three men", "синие забирают три шашки"),
        (
            "W:Wc1,g1,d2,f2,h2,a3,c3:Bf4,c5,e5,b6,h6,e7,h8",
            "a3-b4 c5:a3 c1-b2 a3:c1:e3 f2:d4:f6:d8:a5",
            "blue gives three men to take three men and a king and crown",
            "синие жертвуют три шашки, забирают три шашки и дамку и проходят в дамки",
        ),
    ];
    for (fen, moves, english, russian) in cases {
        let game = game(fen, moves);
        assert_eq!(both().map(|words| Story::of(&game.start(), game.moves()).gain(words).unwrap()), [english, russian]);
    }
    assert_eq!(say!(both()[1], "gain-men", n = 5), "пять шашек");
}

#[test]
fn advice_fits_the_fault_or_is_left_out() {
    let cases = [
        ("W:Wc1,h2:Ba3,h8", "c1-b2 a3:c1", "h2-g3", Some("advice-back-row")),
        ("W:Wd4,a1,g1:Bd6,e7,h8", "d4-c5 d6:b4", "a1-b2", Some("advice-support")),
        ("W:Wb2,c3,e3,g1:Bb6,c5,a7,h8", "c3-d4 c5-b4", "g1-h2", None),
        ("W:WKc1,h2:Bh4,a7,b8,d8", "c1-d2 a7-b6", "c1-b2", Some("advice-diagonal")),
        ("W:Wb2,a3,c3,g1:Bc5,b8", "g1-h2 b8-c7", "c3-d4 c5:e3", None),
        ("W:Wf2,e3,c3,g1:Bc5,b8", "g1-h2 b8-c7", "e3-d4 c5:e3 f2:d4", Some("advice-exchange")),
    ];
    for (fen, played, best, advice) in cases {
        let game = game(fen, played.split(' ').next().unwrap());
        let review = scripted(&game, |_| [line(fen, played, -150), line(fen, best, 0)]);
        let (position, judgement) = &review.plies()[0];
        assert_eq!(Comment::new(position, judgement, WHITES_FIRST).advice(), advice, "{fen}");
    }
}

#[test]
fn giveaway_has_advice_of_its_own() {
    let cases = [
        ("W:Wc7,a3:Bh6", "c7-d8", "a3-b4", Some("advice-give-king")),
        ("W:Wf2,e3,c3,g1:Bc5,b8", "e3-d4 c5-e3 f2-d4", "g1-h2", Some("advice-give-count")),
        ("W:Wc3,f2,a1:Bc5,h8", "a1-b2", "c3-d4 c5-g1", Some("advice-give-chain")),
        ("W:Wa3,h2:Bc5,h8", "a3-b4 c5-a3", "h2-g3", Some("advice-give-late")),
        ("W:Wa3,h2:Bc5,h8", "h2-g3", "a3-b4 c5-a3", None),
    ];
    for (fen, played, best, advice) in cases {
        let game = |moves: &str| crate::rules::tests::played(Variant::Giveaway, fen, moves);
        let line = |moves, score| Line { moves: game(moves).moves().to_vec(), score, depth: 12, exact: false };
        let review = scripted(&game(played.split(' ').next().unwrap()), |_| [line(played, -150), line(best, 0)]);
        let (position, judgement) = &review.plies()[0];
        assert_eq!(Comment::new(position, judgement, WHITES_FIRST).advice(), advice, "{played} in {fen}");
    }
}

#[test]
fn hint_gives_the_move_away_a_step_at_a_time() {
    let lines = [line(SHOT, "c5-d4 e3:c5 d6:b4:d2 f2-g3", 150), line(SHOT, "e5-f4", -10)];
    let [first, second, third] =
        [0, 1, 2].map(|step| hint(both()[0], &SHOT.parse().unwrap(), BLACKS_TENTH, &lines, step));
    assert!(first.text.contains("combination") && first.files.is_empty());
    assert_eq!(second.text, "Look at your man on **c5**.");
    assert_eq!(third.text, "Play `c5-d4`. With 10... `c5-d4` 11. `e3:c5` `d6:b4:d2` red gives one man to take two.");
    let drawn = [second, third].map(|reply| match &reply.files[0].content {
        Content::Board(scene) => (scene.marks.len(), scene.line.len()),
        _ => panic!("no board"),
    });
    assert_eq!(drawn, [(1, 0), (0, 3)]);
}

#[test]
fn first_hint_promises_no_more_than_there_is() {
    let first = |fen: &str, lines: &[Line]| hint(both()[0], &fen.parse().unwrap(), WHITES_FIRST, lines, 0).text;
    let scored = |best, second| first("start", &[line("start", "c3-d4", best), line("start", "a3-b4", second)]);
    assert!(scored(5, 0).contains("nothing special"));
    assert!(scored(0, -80).contains("Take care"));
    assert!(scored(90, 0).contains("clearly the strongest"));
    assert!(scored(300, 280).contains("You are winning"));
    assert!(scored(-300, -320).contains("no trick"));
    assert!(first("W:Wc3,a1:Bd4,h8", &[line("W:Wc3,a1:Bd4,h8", "c3:e5", 200)]).contains("only one legal move"));
    assert!(first("W:Wa1:Bb2,c3", &[]).contains("over"));
}

#[test]
fn analysis_tells_exact_results_from_searched_ones() {
    let exact = |line| Line { exact: true, ..line };
    let lines = [
        line(SHOT, "c5-d4 e3:c5 d6:b4:d2", WIN - 20),
        line(SHOT, "e5-f4", 7),
        exact(line(SHOT, "c5-b4", 0)),
        exact(line(SHOT, "f6-g5", -24_000)),
    ];
    let [english, russian] =
        both().map(|words| analysis(words, &SHOT.parse().unwrap(), BLACKS_TENTH, &lines, Color::White).text);
    assert_eq!(
        english,
        "Red to move. The position is won.\n\
         **Forced win** · 10... `c5-d4` 11. `e3:c5` `d6:b4:d2`\n\
         **+0.07** · 10... `e5-f4`\n\
         **Draw** (certain, with best play) · 10... `c5-b4`\n\
         **Loss** (certain, with best play) · 10... `f6-g5`\n\
         In the best line red gives one man to take two.\n\
         -# +1.00 means that red is about one man ahead. I looked 6 moves ahead."
    );
    assert!(russian.starts_with("Ход красных. У них выигранная позиция.\n**Форсированный выигрыш**"), "{russian}");
}

#[test]
fn every_theme_has_a_name_in_both_languages() {
    let names: HashSet<_> = both().into_iter().flat_map(|words| Motif::ALL.map(|theme| motif(words, theme))).collect();
    assert_eq!(names.len(), 2 * Motif::ALL.len());
}
