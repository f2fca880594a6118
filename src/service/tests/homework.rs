//! Homework from its setting to its results.

use std::future::Ready;
use std::sync::Arc;
use std::time::Duration;

use super::conversations::assert_snapshot;
use super::{ALICE, BOB, CAROL, Club, HERE, assert_has, person};
use crate::coach::{Motif, Puzzle};
use crate::model::{Input, Language};
use crate::rules::Variant;
use crate::service::{Answer, GameOptions, HomeworkOptions, Service, StudyOptions};
use crate::view::Content;

const POSITIONS: &str = "W:Wc1,b2,h6:Bf2,b4,h4 b2-c3 b4:d2 c1:g1; B:Wf2,e3,e7:Bb2,h6,g7 g7-f6 e7:g5";
const HOUR: Duration = Duration::from_secs(3600);

fn own(positions: &str) -> HomeworkOptions {
    HomeworkOptions { positions: Some(positions.into()), due: Some("2d".into()), ..HomeworkOptions::default() }
}

impl Club {
    /// Alice moderates, and nobody else does.
    pub async fn set_homework(&mut self, who: i64, options: HomeworkOptions) -> String {
        self.act(who, "/homework set", async |service, place, input| {
            service.homework.set(place, &Input { moderates: who == ALICE, ..input }, options, None::<Ready<_>>).await
        })
        .await
    }

    async fn bob_commands_move(&mut self, text: &str) -> String {
        self.act(BOB, "/move", async |service, place, input| service.moves.make_move(place, input, text).await).await
    }

    async fn homework_results(&mut self, who: i64) -> String {
        self.act(who, "/homework results", async |service, place, input| {
            service.homework.results(place, &input, 0).await
        })
        .await
    }
}

async fn week(language: Language, [solve, next, give_up]: [&str; 3]) -> Club {
    let mut club = Club::new().await;
    club.language = language;
    club.set_homework(ALICE, HomeworkOptions { title: Some("Week *1*".into()), ..own(POSITIONS) }).await;
    for label in [solve, "h6-g7", "b2-c3", "c1:e3:g1", next] {
        club.press(BOB, label).await;
    }
    club.restart_after(HOUR);
    club.wait(24 * HOUR).await;
    club.wait(24 * HOUR).await;
    for label in [solve, give_up, next, "g7-f6"] {
        club.press(CAROL, label).await;
    }
    club.homework_results(BOB).await;
    club.act(ALICE, "/homework close", async |service, place, input| service.homework.close(place, &input).await).await;
    club.press(BOB, solve).await;
    club
}

#[tokio::test]
async fn homework_reads_well_in_both_languages_and_its_results_come_as_csv() {
    let russian = week(Language::Russian, ["Решать", "Следующая позиция", "Сдаюсь"]).await;
    assert_snapshot("homework_ru", &russian.transcript);
    let club = week(Language::English, ["Solve it", "Next position", "Give up"]).await;
    assert_snapshot("homework_en", &club.transcript);
    let Ok(Answer::Private(mut reply)) = club.service.homework.results(HERE, &club.input(ALICE).await, 0).await else {
        panic!("no results")
    };
    assert_eq!(
        String::from_utf8(reply.files.remove(0).content.bytes()).unwrap().lines().skip(1).collect::<Vec<_>>(),
        [
            "3,carol,1,\"W:Wc1,b2,h6:Bf2,b4,h4\",gave up,1,2026-12-27 01:00,yes",
            "3,carol,2,\"B:Wf2,e3,e7:Bb2,h6,g7\",solved,1,2026-12-27 01:00,yes",
            "2,bob,1,\"W:Wc1,b2,h6:Bf2,b4,h4\",solved,2,2026-12-25 00:00,no",
            "2,bob,2,\"B:Wf2,e3,e7:Bb2,h6,g7\",not begun,,,",
        ]
    );
}

#[tokio::test]
async fn a_solution_is_drawn_and_opens_on_a_board_once_its_position_is_finished() {
    let mut club = Club::new().await;
    club.set_homework(ALICE, own(POSITIONS)).await;
    assert!(!club.press(BOB, "Solve it").await.contains("Step through it"));
    let given_up = club.service.press(HERE, club.input(BOB).await, club.control("Give up"), drop).await;
    let Ok(Answer::Update(reply)) = given_up else { panic!("{given_up:?}") };
    let Content::Board(scene) = &reply.files[0].content else { panic!("{reply:?}") };
    assert_eq!(scene.ideas.iter().map(|idea| idea.before.route(idea.mv).to_string()).collect::<Vec<_>>(), ["b2-c3"]);
    club.press(BOB, "Give up").await;
    assert_has(&club.press(BOB, "Step through it").await, "Next: 1. `b2-c3`");
    assert_has(&club.press(BOB, "End").await, "2. `c1:e3:g1`");
}

#[tokio::test]
async fn positions_are_copied_from_a_board_with_their_combination_or_their_next_move() {
    let mut club = Club::new().await;
    let game = "[FEN \"W:Wb2,d2,f2,c3,h4:Bc5,e5,d6,f6,e7\"] 1. d2-e3 c5-d4 2. e3:c5 d6:b4:d2 3. b2-a3 e7-d6 *";
    super::fair_play::import(&mut club, ALICE, game).await;
    let mut pasted = String::new();
    for _ in 0..2 {
        pasted += club.press(ALICE, "Copy for homework").await.trim_start_matches("(private) ");
        club.press(ALICE, "Forward").await;
    }
    assert_has(&club.set_homework(ALICE, own(&pasted)).await, "The homework is set");
    let tasks = club.store.latest_homework(HERE.channel, 0).await.unwrap().unwrap().tasks;
    assert_eq!(tasks.iter().map(|task| task.solution.moves().len()).collect::<Vec<_>>(), [1, 3]);
    assert_eq!(tasks[1].position().to_string(), "B:Wb2,f2,c3,e3,h4:Bc5,e5,d6,f6,e7");
}

#[tokio::test]
async fn a_move_that_is_marked_as_a_fault_is_not_copied_as_the_solution() {
    for (game, solution) in [("1. c3-d4?? (1. a3-b4?!) (1. g3-h4!) *", " g3-h4"), ("1. c3-d4? b6-a5 *", "")] {
        let mut club = Club::new().await;
        super::fair_play::import(&mut club, ALICE, game).await;
        let start = Variant::Russian.start();
        assert_has(&club.press(ALICE, "Copy for homework").await, &format!("`{start}{solution}`"));
    }
}

#[tokio::test]
async fn study_neither_takes_up_nor_shows_a_solution() {
    for options in [
        StudyOptions { moves: Some("c3-d4".into()), ..StudyOptions::default() },
        StudyOptions { private: Some(false), ..StudyOptions::default() },
    ] {
        let mut club = Club::new().await;
        club.set_homework(ALICE, own(POSITIONS)).await;
        for label in ["Solve it", "Give up", "Step through it"] {
            club.press(BOB, label).await;
        }
        let hand_over = StudyOptions { heir: Some(person(ALICE)), ..StudyOptions::default() };
        assert_has(&club.study(BOB, hand_over).await, "Only you see your board");
        assert!(club.study(BOB, options).await.starts_with("The study board of **bob**"));
        assert_eq!(club.study_board(BOB).await.line.start(), Variant::Russian.start());
    }
}

#[tokio::test]
async fn work_on_a_solution_comes_back_after_another_board() {
    let mut club = Club::new().await;
    club.set_homework(ALICE, own(POSITIONS)).await;
    for label in ["Solve it", "Give up", "Step through it"] {
        club.press(BOB, label).await;
    }
    club.comment(BOB, "Remember this.").await;
    club.study(BOB, StudyOptions { fen: Some("start".into()), ..StudyOptions::default() }).await;
    assert_has(
        &club.study(BOB, StudyOptions { private: Some(true), ..StudyOptions::default() }).await,
        "Remember this.",
    );
}

#[tokio::test]
async fn new_homework_closes_the_overdue_with_its_solutions_if_its_setter_may() {
    let mut club = Club::new().await;
    club.set_homework(ALICE, own(POSITIONS)).await;
    club.restart_after(49 * HOUR);
    let bob_sets = async |service: &Arc<Service>, place, mut input: Input| {
        input.settings.organisers = crate::model::Organisers::Everyone;
        service.homework.set(place, &input, own(POSITIONS), None::<Ready<_>>).await
    };
    assert_has(&club.act(BOB, "/homework set", bob_sets).await, "somebody else's homework");
    let told = club.set_homework(ALICE, own("W:Wc3:Bh8 c3-d4")).await;
    let (_, closing) = told.split_once("It is closed.").unwrap();
    assert!(closing.contains("`b2-c3`") && closing.contains("[Solve it]"), "{told}");
    let earlier = async |service: &Arc<Service>, place, input| service.homework.results(place, &input, 1).await;
    assert_has(&club.act(ALICE, "/homework results", earlier).await, "<solutions.pdn>");
}

#[tokio::test]
async fn a_button_that_is_pressed_twice_costs_one_try() {
    let mut club = Club::new().await;
    club.set_homework(ALICE, own(POSITIONS)).await;
    club.press(BOB, "Solve it").await;
    let wrong = club.control("h6-g7");
    for _ in 0..2 {
        let press = async |service: &Arc<Service>, place, input| service.press(place, input, wrong.clone(), drop).await;
        assert_has(&club.act(BOB, "[h6-g7]", press).await, "(in place)");
    }
    club.press(BOB, "b2-c3").await;
    assert_has(&club.press(BOB, "c1:e3:g1").await, "Solved at try 2");
}

#[tokio::test]
async fn the_move_command_answers_the_position_that_was_shown_last_and_the_chat_does_not() {
    let mut club = Club::new().await;
    club.set_homework(ALICE, own(POSITIONS)).await;
    assert_has(&club.press(BOB, "Solve it").await, "/move");
    assert_has(&club.homework_results(ALICE).await, "Nobody has begun");
    club.press(BOB, "Next position").await;
    let suggested = club.service.moves.legal_moves(HERE, &club.input(BOB).await).await.unwrap();
    assert!(suggested.iter().any(|route| route.to_string() == "g7-f6"));

    club.say(BOB, "h6-g5").await;
    assert_has(&club.bob_commands_move("g7-g6").await, "(private)");
    assert_has(&club.bob_commands_move("hg5").await, "position 2 of 2");
    club.restart_after(HOUR / 2);
    let solved = club.bob_commands_move("gf6").await;
    assert!(solved.starts_with("(private)") && solved.contains("Solved at try 2"), "{solved}");
}

#[tokio::test]
async fn the_move_command_leaves_homework_after_an_hour_or_for_a_game() {
    let mut club = Club::new().await;
    club.set_homework(ALICE, own(POSITIONS)).await;
    club.press(BOB, "Solve it").await;
    club.wait(HOUR).await;
    assert!(!club.bob_commands_move("b2-c3").await.contains("Homework"));

    club.pair(None).await;
    club.say(ALICE, "c3-d4").await;
    assert!(!club.press(BOB, "Solve it").await.contains("/move"));
    club.bob_commands_move("b6-a5").await;
    assert_eq!(club.contest().await.game.moves().len(), 2);
}

#[tokio::test]
async fn bad_homework_is_refused_with_its_cause_and_nothing_is_set() {
    let mut club = Club::new().await;
    assert!(!club.set_homework(BOB, own(POSITIONS)).await.contains("Homework"));
    for (options, cause) in [
        (own("W:Wc3:Bh8 c3-d4; W:Wc3:Bh8 c3-c4"), "could not read position 2"),
        (own("tomorrow's lesson"), "I found no position"),
        (own(&"W:Wc3:Bh8 c3-d4 ".repeat(21)), "up to 20 positions"),
        (HomeworkOptions { count: Some(3), ..own(POSITIONS) }, "Choose one"),
        (HomeworkOptions { due: Some("Friday".into()), ..own(POSITIONS) }, "\"Friday\""),
    ] {
        assert_has(&club.set_homework(ALICE, options).await, cause);
    }
    assert_has(&club.homework_results(ALICE).await, "no such homework");
    club.set_homework(ALICE, own(POSITIONS)).await;
    assert_has(&club.set_homework(ALICE, own(POSITIONS)).await, "not yet due");
    club.restart_after(49 * HOUR);
    assert_has(&club.set_homework(ALICE, own(POSITIONS)).await, "The homework is set");
}

#[tokio::test]
async fn puzzles_are_chosen_by_theme_and_rating() {
    let mut club = Club::new().await;
    let (theme, rating, count) = (Some(Motif::Breakthrough), Some(1500), Some(4));
    club.set_homework(ALICE, HomeworkOptions { theme, rating, count, ..HomeworkOptions::default() }).await;
    let tasks = club.store.latest_homework(HERE.channel, 0).await.unwrap().unwrap().tasks;
    assert_eq!(tasks.len(), 4);
    for task in tasks {
        let puzzle = Puzzle::of(Variant::Russian).iter().find(|puzzle| puzzle.position == task.position()).unwrap();
        assert!(puzzle.themes.contains(&Motif::Breakthrough) && puzzle.rating.abs_diff(1500) < 200, "{puzzle:?}");
    }
}

#[tokio::test]
async fn a_solution_of_the_engines_ends_where_it_runs_into_a_game_between_people() {
    for (running, is_told) in [("W:Wc3,e3,g3:Bb8,d8,f8", true), ("W:Wc1,h6:Bd2,f2,h4", false)] {
        let mut club = Club::new().await;
        let options = GameOptions { fen: Some(running.into()), ..GameOptions::default() };
        club.challenge(ALICE, options, Default::default()).await;
        club.press(BOB, "Accept").await;
        let confirmation = club.set_homework(ALICE, own("B:Wc1,c3,h6:Bf2,b4,h4")).await;
        assert_has(&confirmation, "b4:d2");
        assert_eq!(confirmation.contains(":g1"), is_told, "{confirmation}");
    }
}

#[tokio::test]
async fn the_organiser_is_told_if_there_are_fewer_puzzles_than_they_asked_for() {
    let mut club = Club::new().await;
    assert!(!club.set_homework(ALICE, HomeworkOptions::default()).await.contains("shorter"));
    let homework = club.store.latest_homework(HERE.channel, 0).await.unwrap().unwrap();
    let told = crate::view::homework::confirmation(club.service.runtime.voice.words(club.language), &homework, Some(6));
    assert_has(&told.text, "of such puzzles I have only 5.");
}
