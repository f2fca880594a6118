//! A review as a walk on the study board. What a timed search finds differs between machines, so each game's review is
//! stored beforehand.

use super::boards::scene;
use super::*;
use crate::coach::tests::{game, scripted};
use crate::engine::Line;
use crate::render::Meaning;
use crate::store::tests::dump;
use crate::store::{Custody, ReviewKey};
use crate::view::GameRef;

const BEFORE_SHOT: &str = "W:Wb2,d2,f2,c3,h4:Bc5,e5,d6,f6,e7";

/// Alice and Bob play a game from `fen`, and she resigns. Each ply is the line that follows its move with its score for
/// the mover, and the better line with its score if there is one.
async fn reviewed_game(club: &mut Club, fen: &str, plies: &[&[(&str, i32)]]) {
    club.challenge(ALICE, GameOptions { fen: Some(fen.into()), ..GameOptions::default() }, ChallengeOptions::default())
        .await;
    let accept = if club.language == Language::English { "Accept" } else { "Принять" };
    club.press(BOB, accept).await;
    for (lines, who) in plies.iter().zip([ALICE, BOB].into_iter().cycle()) {
        club.say(who, lines[0].0.split(' ').next().unwrap()).await;
    }
    club.order(ALICE, Command::Resign).await;
    let contest = club.contest().await;
    let review = scripted(&contest.game, |ply| {
        [plies[ply][0], plies[ply][plies[ply].len() - 1]].map(|(moves, score)| {
            let moves = game(&contest.game.positions()[ply].to_string(), moves).moves().to_vec();
            Line { moves, score, depth: 12, exact: false }
        })
    });
    let key = ReviewKey { id: contest.id, imported: None };
    club.store.save_review(HERE.server, key, &review, &[], club.service.runtime.clock.now()).await.unwrap();
    club.transcript.clear();
}

/// Alice walks into a shot. Bob misses it, but she allows another, and that decides the game.
async fn two_shots(club: &mut Club) {
    let plies: [&[_]; 3] = [
        &[("d2-e3 c5-d4 e3:c5 d6:b4:d2", -150), ("b2-a3 e5-f4 f2-e3", 0)],
        &[("c5-b4 c3:a5", 0), ("c5-d4 e3:c5 d6:b4:d2", 150)],
        &[("c3:a5", 0)],
    ];
    let last: [&[_]; 2] = [&[("d6-c5", 0)], &[("h4-g5 f6:h4", -120), ("b2-c3", 0)]];
    reviewed_game(club, BEFORE_SHOT, &[&plies[..], &last].concat()).await;
}

async fn review(club: &mut Club, who: i64) -> String {
    let command = async |service: &Arc<Service>, place, input| {
        service.reviews.review_latest(place, &input, None, true, &drop).await
    };
    club.act(who, "/review", command).await
}

#[tokio::test]
async fn a_review_reads_well_in_both_languages() {
    let english = ["Forward", "Why it fails", "Forward", "Next mistake", "Show the answer", "Summary", "Leave"];
    let russian = ["Вперёд", "Чем плох", "Вперёд", "Следующая ошибка", "Показать ответ", "Итоги", "Закончить"];
    for (language, name, labels) in
        [(Language::English, "review_en", english), (Language::Russian, "review_ru", russian)]
    {
        let mut club = Club::new().await;
        club.language = language;
        two_shots(&mut club).await;
        review(&mut club, ALICE).await;
        club.say(ALICE, "d2-e3").await;
        club.press(ALICE, "b2-a3").await;
        for label in labels {
            club.press(ALICE, label).await;
        }
        super::conversations::assert_snapshot(name, &club.transcript);
    }
}

#[tokio::test]
async fn each_player_walks_through_their_own_mistakes_and_the_deciding_move() {
    let mut club = Club::new().await;
    two_shots(&mut club).await;
    assert!(review(&mut club, ALICE).await.starts_with("The study board of **alice**"));
    assert_has(&club.press(BOB, "Show the answer").await, "[Review for me]");
    assert_has(&club.press(BOB, "Review for me").await, "**1... c5-b4??**");
    for (who, stops, bottom) in [(ALICE, [0, 4], 0), (BOB, [1, 4], 1)] {
        let board = club.study_board(who).await;
        assert_eq!((board.walk.unwrap().stops(), board.bottom.index()), (stops.into(), bottom));
    }
    club.restart_after(seconds(5));
    assert_has(
        &club.press(BOB, "Next mistake").await,
        "**3. h4-g5??** Blunder: blue's chances fall from 50% to 8%. This move decided",
    );
    assert_eq!(club.study_board(BOB).await.bottom.index(), 1);
}

#[tokio::test]
async fn each_picture_of_a_walk_has_one_idea_in_the_colours_of_its_meanings() {
    use Meaning::*;
    let mut club = Club::new().await;
    two_shots(&mut club).await;
    let asked = review(&mut club, ALICE).await;
    assert!(!asked.contains("`b2-a3`") && !club.exported(ALICE).await.contains("b2-a3"), "{asked}");
    let steps: [(_, &[_]); 6] = [
        ("Show the answer", &[Mistake, Better]),
        ("Forward", &[Answer]),
        ("Why it fails", &[Mistake, Answer]),
        ("Forward", &[Better]),
        ("Forward", &[Answer]),
        ("Next mistake", &[Mistake]),
    ];
    for (label, meanings) in steps {
        club.press(ALICE, label).await;
        let reply = club.shown_to(ALICE).await;
        let scene = scene(&reply);
        assert_eq!(scene.ideas.iter().map(|idea| idea.meaning).collect::<Vec<_>>(), meanings, "after {label}");
        assert!(scene.trail.len() + scene.ideas.len() + scene.line.len() <= 3);
    }
}

#[tokio::test]
async fn a_try_that_the_review_does_not_know_is_judged_by_master() {
    let mut club = Club::new().await;
    // Either step forward drops the man, which a search of any length sees.
    let plies: [&[_]; 2] = [&[("d4-c5 d6:b4", -300), ("a1-b2", 300)], &[("d6:b4", 300)]];
    reviewed_game(&mut club, "W:Wa1,c1,e1,d4:Bd6,b8,f8,h8", &plies).await;
    review(&mut club, ALICE).await;
    assert_has(&club.say(ALICE, "d4-e5").await, "❌ `d4-e5` does not mend it.");
    assert!(club.study_board(ALICE).await.is_asking());
}

#[tokio::test]
async fn a_review_begins_on_the_board_that_asked_for_it_and_keeps_what_was_written_there() {
    let mut club = Club::new().await;
    two_shots(&mut club).await;
    club.press(ALICE, "Study").await;
    club.comment(ALICE, "My first game.").await;
    let id = club.study_board(ALICE).await.id;
    assert_has(&club.press(ALICE, "Review").await, "(in place) **alice – bob** · 0-1");
    club.press(ALICE, "Show the answer").await;
    assert_eq!(club.study_board(ALICE).await.id, id);
    assert_has(&club.exported(ALICE).await, "{My first game.} 1. d2-e3 $4 (1. b2-a3");
}

#[tokio::test]
async fn a_stop_that_a_game_between_people_has_come_to_is_barred_and_passed_over() {
    let mut club = Club::new().await;
    two_shots(&mut club).await;
    club.press(CAROL, "Review").await;
    let (answer, next) = (club.control("Show the answer"), club.control("Next mistake"));
    let options = GameOptions { fen: Some(BEFORE_SHOT.into()), ..GameOptions::default() };
    club.challenge(ALICE, options, ChallengeOptions::default()).await;
    club.press(BOB, "Accept").await;
    assert_has(&club.tap(CAROL, answer).await, "The engine stays out");
    let skipped = club.tap(CAROL, next).await;
    assert!(skipped.contains("Review: 3 of 3") && skipped.contains("I passed over a mistake"), "{skipped}");
}

#[tokio::test]
async fn the_answer_to_a_last_move_that_was_resigned_after_is_marked_as_unplayed() {
    let mut club = Club::new().await;
    two_shots(&mut club).await;
    review(&mut club, ALICE).await;
    for label in ["Next mistake", "Show the answer", "Why it fails"] {
        club.press(ALICE, label).await;
    }
    assert_has(&club.press(ALICE, "Replay").await, "From 3... `f6:h4` on, this is a variation.");
    assert_has(&club.press(ALICE, "Leave").await, "The game ended here. Red to move. It might have gone on: `f6:h4`.");
    assert_has(&club.press(ALICE, "Replay").await, "· 3 moves\n<");
    club.save_lesson(ALICE, "Shots").await;
    club.press(BOB, "Open the lesson").await;
    assert_has(&club.press(BOB, "Next note").await, "Next: 3. `h4-g5`. Also: `b2-c3`.");
    assert_has(&club.press(BOB, "Next note").await, "The game ended here.");
    assert_has(&club.exported(BOB).await, "3. h4-g5 $4 (3. b2-c3) (3. h4-g5 f6xh4) *");
}

#[tokio::test]
async fn a_deciding_move_that_passed_as_good_is_shown_without_a_question() {
    let mut club = Club::new().await;
    let plies: [&[_]; 3] = [&[("d2-e3 c5-d4", 0)], &[("c5-d4 e3:c5 d6:b4:d2", 200)], &[("e3:c5 d6:b4:d2", -200)]];
    reviewed_game(&mut club, BEFORE_SHOT, &plies).await;
    let shown = review(&mut club, ALICE).await;
    assert_has(&shown, "**1. d2-e3** The game turned here.\nThe move is no plain mistake, but things went wrong");
    assert!(
        ["Find a better one", "level", "green", "Why it fails"].iter().all(|part| !shown.contains(part)),
        "{shown}"
    );
    assert_has(&club.press(ALICE, "End").await, "▸ 1. `d2-e3` `c5-d4` 2. `e3:c5`\n");
}

/// A club whose last game has one ply left to judge, so that its next review reports its progress once.
async fn club_with_a_ply_unjudged() -> Club {
    let mut club = Club::new().await;
    two_shots(&mut club).await;
    let contest = club.contest().await;
    let key = ReviewKey { id: contest.id, imported: None };
    let review = club.store.review(key, &contest.game).await.unwrap().unwrap().only(&[0, 1, 3, 4]);
    club.store.save_review(HERE.server, key, &review, &[], club.service.runtime.clock.now()).await.unwrap();
    club
}

/// Takes a review's report of its progress as the moment at which Bob is forgotten and half a minute goes by.
fn forgetting_bob(club: &Club) -> impl Fn(String) + Sync {
    let (store, world) = (&club.store, &club.world);
    move |_| {
        let forget = || tokio::runtime::Handle::current().block_on(store.forget(UserId(BOB)));
        tokio::task::block_in_place(forget).unwrap();
        world.now.fetch_add(30_000, Ordering::SeqCst);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_slow_review_keeps_custody_of_its_answer_and_names_nobody_who_was_forgotten_meanwhile() {
    let club = club_with_a_ply_unjudged().await;
    let (input, meanwhile) = (club.input(ALICE).await, forgetting_bob(&club));
    let answer = club.service.reviews.review_latest(HERE, &input, None, true, &meanwhile).await;
    let Ok(Answer::Owed(reply, _receipt)) = answer else { panic!("{answer:?}") };
    assert!(!reply.text.contains("bob") && !dump(&club.store).await.contains("bob"), "{}", reply.text);
    let custody = club.store.owed_messages(HERE.channel).await.unwrap()[0].custody_until;
    assert_eq!(custody, Some(club.service.runtime.clock.now() + Custody::SPAN));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_slow_summary_names_nobody_who_was_forgotten_meanwhile() {
    let club = club_with_a_ply_unjudged().await;
    let (input, game) = (club.input(ALICE).await, GameRef::Played(club.contest().await.id));
    let answer = club.service.reviews.summary(HERE, &input, game, &forgetting_bob(&club)).await;
    let Ok(Answer::Private(mut reply)) = answer else { panic!("{answer:?}") };
    let told = String::from_utf8(reply.files.pop().unwrap().content.bytes()).unwrap() + &reply.text;
    assert!(told.contains("alice") && !told.contains("bob"), "{told}");
}

#[tokio::test]
async fn a_player_on_the_clock_cannot_leave_a_review_to_see_its_lines() {
    let mut club = Club::new().await;
    two_shots(&mut club).await;
    club.press(ALICE, "Review").await;
    club.press(ALICE, "Show the answer").await;
    let leave = club.control("Leave the review");
    club.pair(Some("5+3")).await;
    assert_has(&club.tap(ALICE, leave).await, "on the clock");
    assert!(club.study_board(ALICE).await.walk.is_some());
}

#[tokio::test]
async fn the_summary_of_a_walk_is_of_its_game_whatever_has_been_promoted() {
    let mut club = Club::new().await;
    two_shots(&mut club).await;
    review(&mut club, ALICE).await;
    for label in ["b2-a3", "Promote"] {
        club.press(ALICE, label).await;
    }
    assert_has(&club.press(ALICE, "Summary").await, "**3. h4-g5??** Blunder: blue's chances fall from 50% to 8%.");
    club.comment(ALICE, "Mine.").await;
    let file = summary_file(&club, club.control("Summary")).await;
    assert!(file.contains("[Result \"0-1\"]") && file.contains("{Mine.}"), "{file}");
}

async fn summary_file(club: &Club, control: Control) -> String {
    let answer = club.service.press(HERE, club.input(ALICE).await, control, drop).await;
    let Ok(Answer::Private(mut reply)) = answer else { panic!("{answer:?}") };
    String::from_utf8(reply.files.pop().unwrap().content.bytes()).unwrap()
}

#[tokio::test]
async fn the_summary_keeps_the_notes_that_were_too_long_for_an_edited_board() {
    let mut club = Club::new().await;
    let game = format!("[FEN \"B:Wa1,c3:Bb4,h8\"] 1... b4:d2 {{{}}} *", "word ".repeat(20_000));
    assert_has(&super::fair_play::import(&mut club, ALICE, &game).await, "too long for the board");
    club.comment(ALICE, "Mine.").await;
    let summary = Control::ReviewSummary(GameRef::Board(club.study_board(ALICE).await.id));
    assert!(summary_file(&club, summary).await.contains("word word"));
}

#[tokio::test]
async fn a_private_review_goes_to_the_board_on_which_the_game_was_annotated() {
    let mut club = Club::new().await;
    two_shots(&mut club).await;
    let under_the_game = club.control("Review");
    club.press(ALICE, "Study").await;
    club.comment(ALICE, "My first game.").await;
    assert_has(&club.tap(ALICE, under_the_game).await, "Review: 1 of 2");
    assert_has(&club.exported(ALICE).await, "{My first game.}");
    review(&mut club, ALICE).await;
    assert!(!club.exported(BOB).await.contains("My first game."));
}

#[tokio::test]
async fn a_review_is_private_where_the_bot_may_not_post_and_study_does_not_take_it_up() {
    let mut club = Club::new().await;
    two_shots(&mut club).await;
    let muted = async |service: &Arc<Service>, place, input| {
        service.reviews.review_latest(place, &input, None, false, &drop).await
    };
    assert!(club.act(ALICE, "/review", muted).await.starts_with("(private)"));
    review(&mut club, ALICE).await;
    assert_has(&club.study_line(ALICE, "c3-d4 b6-a5").await, "▸ 1. `c3-d4` `b6-a5`");
}

#[tokio::test]
async fn where_no_game_was_played_the_one_that_is_being_looked_at_is_reviewed_from_the_askers_side() {
    let mut club = Club::new().await;
    // The capture is forced, so no search finds fault with it.
    let forced = "[White \"Sokov\"] [Black \"Alice\"] [FEN \"B:Wa1,c3:Bb4,h8\"] 1... b4:d2 *";
    super::fair_play::import(&mut club, ALICE, &format!("1. g3-h4 *\n\n{forced}")).await;
    club.press(ALICE, "2. Sokov").await;
    let summary = review(&mut club, ALICE).await;
    assert!(summary.contains("Review of **Sokov – Alice**") && summary.contains("A chart of red's"), "{summary}");
}
