//! Puzzles, the daily puzzle and the lessons on the rules.

use super::*;
use crate::coach::Motif;
use crate::service::StudyOptions;
use crate::study::{LESSONS, PuzzleSource, Study, StudyKind};

async fn study(club: &Club, who: i64) -> Study {
    club.store.study_of(HERE.channel, UserId(who)).await.unwrap().unwrap()
}

/// The route of the solution's next move, or of another.
async fn attempt(club: &Club, who: i64, right: bool) -> String {
    let study = study(club, who).await;
    let StudyKind::Puzzle { puzzle, .. } = &study.kind else { panic!("no puzzle") };
    let mv = study.position().legal_moves().into_iter().find(|&mv| (mv == puzzle.line[study.ply()]) == right).unwrap();
    study.position().route(mv).to_string()
}

async fn puzzle(club: &mut Club, who: i64) -> String {
    club.act(who, "/puzzle", async |service, place, input| service.studies.puzzle(place, &input, None).await).await
}

#[tokio::test]
async fn a_puzzle_is_solved_by_typing_and_tapping_beside_the_channels_game() {
    let mut club = Club::new().await;
    club.play(ALICE, GameOptions::default()).await;
    let game = club.contest().await;
    assert_has(&puzzle(&mut club, BOB).await, "to move and win");
    let first = attempt(&club, BOB, true).await;
    assert_has(&club.press(CAROL, &first).await, "belongs to **bob**");
    let mut said = club.say(BOB, &first).await;
    club.restart_after(seconds(5));
    while !study(&club, BOB).await.is_over() {
        said = club.press(BOB, &attempt(&club, BOB, true).await).await;
    }
    assert_has(&said, "Solved!");
    assert!(club.store.learner(UserId(BOB), Variant::Russian).await.unwrap().puzzle_rating() > 1000);
    assert_eq!(club.contest().await, game);

    let solved = study(&club, BOB).await.game.start();
    club.press(BOB, "Next puzzle").await;
    assert_ne!(study(&club, BOB).await.game.start(), solved);
}

#[tokio::test]
async fn a_wrong_move_costs_rating_once_and_leaves_the_position() {
    let mut club = Club::new().await;
    puzzle(&mut club, ALICE).await;
    let wrong = attempt(&club, ALICE, false).await;
    assert_has(&club.say(ALICE, &wrong).await, "not it. Try another move.\nPuzzle rating");
    let rating = club.store.learner(UserId(ALICE), Variant::Russian).await.unwrap().puzzle_rating();
    assert!(rating < 1000 && study(&club, ALICE).await.ply() == 0);
    club.say(ALICE, &wrong).await;
    assert_has(&club.press(ALICE, "Solution").await, "That is the solution");
    assert_eq!(club.store.learner(UserId(ALICE), Variant::Russian).await.unwrap().puzzle_rating(), rating);
}

#[tokio::test]
async fn a_seated_players_typed_move_goes_to_the_game_and_not_the_puzzle() {
    let mut club = Club::new().await;
    club.play(ALICE, GameOptions::default()).await;
    assert_has(&puzzle(&mut club, ALICE).await, "typed moves go to your game");
    assert_has(&club.say(ALICE, "c3-d4").await, "**Easy bot**");
    assert_eq!(study(&club, ALICE).await.changes, 0);
}

#[tokio::test]
async fn the_daily_puzzle_comes_once_a_day_and_is_solved_privately() {
    let mut club = Club::new().await;
    let subscribe = async |club: &mut Club, moderates, on| {
        club.act(ALICE, "/daily", async |service, place, input| {
            service.daily.subscribe(place, &Input { moderates, ..input }, on).await
        })
        .await
    };
    let posts = async |club: &mut Club, span| {
        let mut said = club.wait(seconds(span)).await;
        // The post runs beside the scheduler.
        while club
            .store
            .claim_subscription(Shards::all(1), club.service.runtime.clock.now() + seconds(60), Time(0))
            .await
            .unwrap()
            .is_some()
        {
            said += &club.hear_out().await;
        }
        (said + &club.hear_out().await).matches("The daily puzzle").count()
    };
    assert_has(&subscribe(&mut club, false, true).await, "Manage Messages");
    subscribe(&mut club, true, true).await;
    assert_eq!([posts(&mut club, 0).await, posts(&mut club, 80_000).await, posts(&mut club, 6400).await], [1, 0, 1]);

    assert!(club.press(BOB, "Solve it").await.starts_with("(private)"));
    club.press(CAROL, "Solve it").await;
    assert_eq!(study(&club, BOB).await.game, study(&club, CAROL).await.game);
    let first = attempt(&club, BOB, true).await;
    assert_eq!(club.say(BOB, &first).await, "");
    assert!(
        club.act(BOB, "/move", async |service, place, input| service.moves.make_move(place, input, &first).await)
            .await
            .starts_with("(private)")
    );
    assert_eq!((study(&club, BOB).await.ply(), study(&club, CAROL).await.ply()), (2, 0));

    subscribe(&mut club, true, false).await;
    assert_eq!(posts(&mut club, 86_400).await, 0);
}

#[tokio::test]
async fn every_lesson_can_be_passed_in_either_language() {
    for (language, next, last) in [
        (Language::English, "Next lesson", "[Play the Easy bot]"),
        (Language::Russian, "Следующий урок", "[Сыграть с лёгким ботом]"),
    ] {
        let mut club = Club::new().await;
        club.language = language;
        club.act(ALICE, "/learn", async |service, place, input| service.studies.lesson(place, &input, 0).await).await;
        for (number, taken) in [1, 1, 2, 0, 2, 4].into_iter().enumerate() {
            let position = study(&club, ALICE).await.position();
            let moves = position.legal_moves();
            assert!(
                moves.iter().all(|mv| mv.is_capture() && (taken == 0 || mv.captured().count() == taken)),
                "lesson {number}"
            );
            for wrong in LESSONS[number].wrong {
                assert_has(&club.press(ALICE, wrong.route).await, &format!("❌ `{}`", wrong.route));
            }
            let said = club.say(ALICE, &position.route(moves[0]).to_string()).await;
            if number + 1 == LESSONS.len() { assert_has(&said, last) } else { drop(club.press(ALICE, next).await) }
        }
        assert_has(&club.press(ALICE, last.trim_matches(['[', ']'])).await, "[c3-d4]");
    }
}

#[tokio::test]
async fn the_next_puzzle_keeps_the_theme_and_stats_shows_the_puzzle_rating() {
    let mut club = Club::new().await;
    let stats = async |club: &mut Club| {
        club.act(BOB, "/stats", async |service, place, input| {
            service.standings.statistics(place, &input, &person(ALICE)).await
        })
        .await
    };
    assert!(!stats(&mut club).await.contains("Puzzle rating"));
    club.act(ALICE, "/puzzle", async |service, place, input| {
        service.studies.themed_puzzle(place, &input, Some(Motif::TurkishStrike), None).await
    })
    .await;
    for _ in 0..3 {
        assert_has(&club.press(ALICE, "Solution").await, "Turkish strike");
        club.restart_after(seconds(1));
        club.press(ALICE, "Next puzzle").await;
        let StudyKind::Puzzle { source, .. } = study(&club, ALICE).await.kind else { panic!("no puzzle") };
        assert_eq!(source, PuzzleSource::Themed(Motif::TurkishStrike));
    }
    let rating = club.store.learner(UserId(ALICE), Variant::Russian).await.unwrap().puzzle_rating();
    assert!(rating < 1000);
    assert_has(&stats(&mut club).await, &format!("Puzzle rating: {rating}"));
}

#[tokio::test]
async fn a_solution_opens_on_a_study_board_and_an_old_button_brings_its_message_up_to_date() {
    let mut club = Club::new().await;
    puzzle(&mut club, ALICE).await;
    let (hint, open) = (club.control("Hint"), Control::OpenSolution(study(&club, ALICE).await.id));
    assert_has(&club.tap(ALICE, open).await, "out of date");
    club.press(ALICE, "Solution").await;
    assert_has(&club.tap(ALICE, hint).await, "[Next puzzle]");
    club.press(BOB, "Step through it").await;
    assert_eq!(club.study_board(BOB).await.line, study(&club, ALICE).await.game);
}

#[tokio::test]
async fn a_hint_leaves_the_public_controls_working_and_a_hand_over_spares_an_open_puzzle() {
    let mut club = Club::new().await;
    puzzle(&mut club, BOB).await;
    let control = club.control(&attempt(&club, BOB, true).await);
    club.act(BOB, "/hint", async |service, place, input| service.analysis.hint(place, &input, None).await).await;
    let hand_over = StudyOptions { heir: Some(person(BOB)), ..StudyOptions::default() };
    assert_has(&club.study(ALICE, hand_over).await, "of their own open");
    assert_has(
        &club.act(BOB, "tap", async |service, place, input| service.press(place, input, control, drop).await).await,
        "Right!",
    );
}

#[tokio::test]
async fn an_abandoned_lesson_does_not_swallow_a_vote_and_forgetting_withdraws_it() {
    let mut club = Club::new().await;
    club.play(ALICE, GameOptions { vote_window: Some(seconds(60)), ..GameOptions::default() }).await;
    club.wait(seconds(1)).await;
    club.act(BOB, "/learn", async |service, place, input| service.studies.lesson(place, &input, 0).await).await;
    assert_has(&club.say(BOB, "e3-d4").await, "The first vote");
    club.act(BOB, "forget", async |service, place, input| {
        service.press(place, input, Control::Forget(UserId(BOB)), drop).await
    })
    .await;
    assert_eq!(club.contest().await.poll.votes, []);
}

#[tokio::test]
async fn forgetting_leaves_nothing_of_a_direct_message() {
    let mut club = Club::new().await;
    club.place.server = None;
    club.play(ALICE, GameOptions::default()).await;
    club.act(ALICE, "/daily", async |service, place, input| service.daily.subscribe(place, &input, true).await).await;
    club.act(ALICE, "forget", async |service, place, input| {
        service.press(place, input, Control::Forget(UserId(ALICE)), drop).await
    })
    .await;
    assert!(crate::store::tests::dump(&club.store).await.lines().all(|row| row.starts_with("heartbeats")));
}
