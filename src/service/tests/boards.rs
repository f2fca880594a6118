//! The study board: every way to it, who sees it, and which commands act on it.

use super::fair_play::import;
use super::*;
use crate::service::StudyOptions;
use crate::store::BoardsOf;
use crate::study::{Action, BoardAction, StudyBoard};
use crate::view::{Content, Look, Row};

pub(super) const ANNOTATED: &str = "[White \"Sokov\"] [Black \"Kogan\"] [Result \"1-0\"] 1. c3-d4 {The centre.} (1. c3-b4 $5) b6-a5 2. d4-c5 d6:b4 3. a3:c5 1-0";

impl Club {
    pub async fn study(&mut self, who: i64, options: StudyOptions) -> String {
        self.act(who, "/study", async |service, place, input| service.boards.study(place, &input, options).await).await
    }

    pub(super) async fn study_line(&mut self, who: i64, moves: &str) -> String {
        self.study(who, StudyOptions { moves: Some(moves.into()), ..StudyOptions::default() }).await
    }

    pub(super) async fn comment(&mut self, who: i64, text: &str) -> String {
        self.study(who, StudyOptions { comment: Some(text.into()), ..StudyOptions::default() }).await
    }

    pub(super) async fn study_board(&self, who: i64) -> StudyBoard {
        self.store.latest_board(self.place.channel, UserId(who), BoardsOf::Own).await.unwrap().unwrap()
    }

    pub(super) async fn tap(&mut self, who: i64, control: Control) -> String {
        self.act(who, "tap", async |service, place, input| service.press(place, input, control, drop).await).await
    }

    /// What `/board` would show this member, unsent.
    pub(super) async fn shown_to(&self, who: i64) -> Reply {
        match self.service.boards.show(self.place, self.input(who).await).await.unwrap() {
            Answer::Private(reply) | Answer::Public(reply) => reply,
            other => panic!("{other:?}"),
        }
    }

    /// The PDN that `/export` gives, on one line and after a word for who sees it.
    pub(super) async fn exported(&self, who: i64) -> String {
        let (audience, mut reply) = match self.service.boards.export(self.place, &self.input(who).await).await.unwrap()
        {
            Answer::Private(reply) => ("private", reply),
            Answer::Public(reply) => ("public", reply),
            other => panic!("{other:?}"),
        };
        format!("{audience} {}", String::from_utf8(reply.files.remove(0).content.bytes()).unwrap().replace('\n', " "))
    }
}

pub(super) fn scene(reply: &Reply) -> &crate::render::Scene {
    let Content::Board(scene) = &reply.files[0].content else { panic!("no board") };
    scene
}

#[tokio::test]
async fn a_coach_branches_comments_promotes_and_hands_the_board_over() {
    let mut club = Club::new().await;
    assert_has(&club.study_line(ALICE, "1. c3-d4 b6-a5").await, "1. `c3-d4` `b6-a5`");
    assert_has(&club.say(ALICE, "2. d4-c5 d6:b4 3. a3:c5").await, "3. `a3:c5`");
    assert_has(&club.say(ALICE, "f6-e5 h2-h3 e5-d4").await, "Move 2 of that line");
    assert_eq!(club.say(BOB, "f6-e5").await, "");
    for label in ["Back", "Back", "Back", "Forward", "Back"] {
        club.press(ALICE, label).await;
    }
    assert_has(&club.say(ALICE, "gh4").await, "In the variation 2. `g3-h4`");
    assert_has(&club.comment(ALICE, "Quieter, @everyone.").await, "💬 Quieter, @\u{200b}everyone.");
    club.restart_after(seconds(5));
    club.press(ALICE, "Promote").await;
    assert_has(&club.exported(BOB).await, "2. g3-h4 {Quieter, @everyone.} (2. d4-c5 d6xb4 3. a3xc5) *");
    assert!(!club.comment(ALICE, "-").await.contains('💬'));

    let handed = club.study(ALICE, StudyOptions { heir: Some(person(BOB)), ..StudyOptions::default() }).await;
    assert_has(&handed, "in the hands of **bob**");
    assert_has(&club.press(ALICE, "Back").await, "belongs to **bob**");
    assert_has(&club.say(BOB, "f6-e5").await, "`g3-h4` `f6-e5`");
    assert!(club.press(ALICE, "Open my own copy").await.starts_with("(private)"));
    assert_eq!(club.study_board(ALICE).await.position(), club.study_board(BOB).await.position());
    club.tap(BOB, Control::CloseStudy(club.study_board(BOB).await.id)).await;
    club.press(BOB, "Close it").await;
    assert_eq!(club.say(BOB, "d4:f6").await, "");
}

#[tokio::test]
async fn an_import_opens_with_its_notes_and_is_private_until_it_is_shown() {
    let mut club = Club::new().await;
    let opened = import(&mut club, ALICE, ANNOTATED).await;
    assert_has(&opened, "(private) **Sokov – Kogan** · 1-0\nBlue to move. Next: 1. `c3-d4`. Also: `c3-b4`.");
    assert_has(&club.press(ALICE, "c3-b4").await, "1. `c3-b4`!?");
    club.press(ALICE, "Main line").await;
    assert_has(&club.press(ALICE, "Forward").await, "💬 The centre.");
    assert_eq!(club.say(ALICE, "b6-a5").await, "");
    assert!(club.exported(ALICE).await.starts_with("private"));
    assert!(club.service.boards.export(HERE, &club.input(BOB).await).await.is_err());
    for label in ["Forward", "Export", "Replay", "Review"] {
        assert_has(&club.press(BOB, label).await, "out of date");
    }

    assert!(club.press(ALICE, "Show to the channel").await.starts_with("The study board of **alice**"));
    assert_has(&club.say(ALICE, "b6-a5").await, "`b6-a5`");
    assert!(club.exported(BOB).await.starts_with("public"));
    let public_forward = club.control("Forward");
    assert!(club.press(ALICE, "Make private").await.starts_with("(private)"));
    assert_has(&club.tap(ALICE, public_forward).await, "out of date");
}

#[tokio::test]
async fn opening_a_game_loses_no_board_and_a_board_outlives_its_import() {
    let mut club = Club::new().await;
    club.study_line(ALICE, "c3-b4 f6-e5").await;
    let lesson_in_progress = club.control("Back");
    import(&mut club, ALICE, ANNOTATED).await;
    let first_import = club.control("End");
    import(&mut club, ALICE, "1. g3-h4 *\n\n1. a3-b4 *").await;
    assert_has(&club.tap(ALICE, first_import).await, "3. `a3:c5`");
    let looked_at = club.study_board(ALICE).await.id;
    for _ in 0..20 {
        club.press(ALICE, "2. Blue").await;
    }
    assert_eq!(club.store.board(HERE.channel, looked_at).await.unwrap(), None);
    assert_has(&club.press(ALICE, "All games").await, "I read 2 games");
    assert_has(&club.tap(ALICE, lesson_in_progress).await, "Next: 1... `f6-e5`");
}

#[tokio::test]
async fn board_export_and_replay_mean_the_study_board_unless_a_game_runs_or_has_ended_since() {
    let mut club = Club::new().await;
    let replay = async |club: &mut Club| {
        club.act(BOB, "/replay", async |service, place, input| service.replays.replay(place, &input, None).await).await
    };
    club.study_line(CAROL, "a3-b4").await;
    assert_has(&club.shown_to(BOB).await.text, "The study board of **carol**");
    assert_has(&replay(&mut club).await, "Blue – Red");
    let described = club.act(BOB, "/board", async |service, place, input| service.boards.describe(place, &input).await);
    assert_has(&described.await, "man from a3 to b4");

    club.pair(None).await;
    club.open_game().await;
    club.press(CAROL, "Back").await;
    assert_has(&club.exported(CAROL).await, "1. c3-d4 b6-a5");
    club.wait(seconds(1)).await;
    club.order(BOB, Command::Resign).await;
    assert_has(&club.exported(CAROL).await, "1. c3-d4 b6-a5");
    assert_has(&replay(&mut club).await, "alice – bob");

    club.wait(seconds(1)).await;
    club.press(CAROL, "Forward").await;
    assert_has(&club.exported(ALICE).await, "1. a3-b4 *");
}

#[tokio::test]
async fn a_played_game_opens_in_one_tap_from_its_players_side_and_keeps_its_orientation() {
    let mut club = Club::new().await;
    club.pair(None).await;
    club.open_game().await;
    club.order(BOB, Command::Resign).await;
    assert_has(&club.press(BOB, "Study").await, "(private) **alice – bob** · 1-0");
    for (label, bottom) in [("Forward", 1), ("End", 1), ("Flip", 0), ("Back", 0)] {
        club.press(BOB, label).await;
        assert_eq!(scene(&club.shown_to(BOB).await).bottom.index(), bottom, "after {label}");
    }
    let engine = club.service.press(HERE, club.input(BOB).await, club.control("Ask the engine"), drop).await;
    let Ok(Answer::Private(engine)) = engine else { panic!("{engine:?}") };
    assert_eq!(scene(&engine).bottom.index(), 0);
    assert_has(&engine.text, " · 1... `");

    club.place = Place { channel: ChannelId(11), ..HERE };
    let stats =
        async |service: &Arc<Service>, place, input| service.standings.statistics(place, &input, &person(BOB)).await;
    club.act(CAROL, "/stats", stats).await;
    club.press(CAROL, "Games").await;
    assert_has(&club.press(CAROL, "alice").await, "Next: 1. `c3-d4`");
    club.place = Place { channel: ChannelId(12), server: Some(ServerId(2 << 22)), parent: None };
    assert_has(&club.press(CAROL, "alice").await, "out of date");
}

#[tokio::test]
async fn a_button_of_an_earlier_position_only_brings_its_message_up_to_date() {
    let mut club = Club::new().await;
    club.study_line(ALICE, "c3-d4").await;
    let old = ["Delete", "f6-e5", "Play on"].map(|label| club.control(label));
    club.say(ALICE, "b6-a5").await;
    let board = club.study_board(ALICE).await;
    for control in old {
        assert_has(&club.tap(ALICE, control).await, "This is the board as it stands.");
    }
    assert_eq!(club.study_board(ALICE).await, board);
    club.press(ALICE, "Play on").await;
    assert_eq!(club.contest().await.game.start(), board.position());
}

#[tokio::test]
async fn a_comment_for_a_position_that_the_board_has_left_is_given_back() {
    let mut club = Club::new().await;
    club.study_line(ALICE, "c3-d4").await;
    let form = club.control("Comment");
    club.press(ALICE, "Back").await;
    let submit = async |service: &Arc<Service>, place, input| service.submit(place, input, form, "Bold.".into()).await;
    assert_has(&club.act(ALICE, "form", submit).await, "<comment.txt>");
    assert!(!club.exported(ALICE).await.contains("Bold"));
}

#[tokio::test]
async fn the_buttons_of_the_released_import_viewer_open_the_board() {
    let mut club = Club::new().await;
    import(&mut club, ALICE, &format!("1. g3-h4 *\n\n{ANNOTATED}")).await;
    let (id, _) = club.store.import_of(UserId(ALICE)).await.unwrap().unwrap();
    for (control, answer) in [
        (format!(r#"{{"step":[{id},1,3]}}"#), "(in place) **Sokov – Kogan** · 1-0\n▸ 1. `c3-d4` `b6-a5` 2. `d4-c5`"),
        (format!(r#"{{"list":[{id},0]}}"#), "I read 2 games"),
        (format!(r#"{{"gif":{{"i":[{id},1]}}}}"#), "An animation of the game Sokov – Kogan"),
        (format!(r#"{{"review":{{"i":[{id},0]}}}}"#), "accuracy"),
        (format!(r#"{{"on":[{id},1,2]}}"#), "does not enter the score"),
    ] {
        assert_has(&club.tap(ALICE, Control::from_id(&format!("0|{control}")).unwrap()).await, answer);
    }
}

#[tokio::test]
async fn a_board_of_any_variant_fits_a_message_whatever_it_holds() {
    let crowded = "[FEN \"W:WKc1,Ke1,Kg1,Kd4,Kh4:Bb8\"]";
    let wordy = format!(
        "[White \"{0}\"] [Black \"{0}\"] {crowded} {{{1}}} 1. c1-b2 (1. c1-a3) *",
        "*".repeat(200),
        "**😀** ".repeat(900)
    );
    let mut texts: Vec<_> = Variant::ALL
        .iter()
        .map(|&variant| crate::notation::Record::new(Vec::new(), crate::rules::Game::new(variant.start())))
        .map(|mut record| {
            (0..6).for_each(|_| record.game.play(record.game.position().legal_moves()[0]).unwrap());
            record.to_pdn()
        })
        .collect();
    texts.extend([wordy.clone(), wordy]);
    for (language, text) in [Language::English, Language::Russian].into_iter().cycle().zip(texts) {
        let mut club = Club::new().await;
        club.language = language;
        import(&mut club, ALICE, &text).await;
        let reply = club.shown_to(ALICE).await;
        assert!(reply.text.encode_utf16().count() <= 2000 && reply.text.ends_with('`'), "{}", reply.text);
        assert!(reply.controls.len() <= 5);
        for row in &reply.controls {
            assert!(row.labelled().len() <= if matches!(row, Row::Menu { .. }) { 25 } else { 5 });
            assert!(row.labelled().iter().all(|(_, control)| control.id(99).len() <= 100));
        }
        let Row::Buttons(steps) = &reply.controls[0] else { panic!("no steps") };
        assert_eq!((steps[1].look, steps[2].look), (Look::Disabled, Look::Main));
    }
}

#[tokio::test]
async fn the_answer_to_a_tap_on_a_public_board_or_a_puzzle_outlives_the_process() {
    let mut club = Club::new().await;
    club.study_line(ALICE, "c3-d4").await;
    let on_board = club.control("b6-a5");
    club.act(ALICE, "/puzzle", async |service, place, input| service.studies.puzzle(place, &input, None).await).await;
    for (control, answer) in [(club.control("Solution"), "That is the solution"), (on_board, "1. `c3-d4` `b6-a5`")] {
        std::mem::forget(club.service.press(HERE, club.input(ALICE).await, control, drop).await.unwrap());
        club.restart_after(seconds(15));
        assert_eq!(club.wait(seconds(1)).await.matches(answer).count(), 1);
        assert_eq!(club.wait(seconds(60)).await, "");
    }
}

#[tokio::test]
async fn a_command_that_arrives_twice_opens_one_board() {
    let club = Club::new().await;
    let (input, options) =
        (club.input(ALICE).await, || StudyOptions { fen: Some("start".into()), ..StudyOptions::default() });
    assert!(matches!(club.service.boards.study(HERE, &input, options()).await, Ok(Answer::Owed(..))));
    assert!(matches!(club.service.boards.study(HERE, &input, options()).await, Ok(Answer::Silence)));
}

#[tokio::test]
async fn a_tap_that_is_repeated_or_overtaken_is_left_to_whoever_took_it() {
    let mut club = Club::new().await;
    club.study_line(ALICE, "c3-d4").await;
    let (on_board, form) = (club.control("Flip"), club.control("Comment"));
    club.act(ALICE, "/puzzle", async |service, place, input| service.studies.puzzle(place, &input, None).await).await;
    let (service, board) = (&club.service, club.study_board(ALICE).await);
    let puzzle = club.store.study_of(HERE.channel, UserId(ALICE)).await.unwrap().unwrap();
    let input = club.input(ALICE).await;
    let is_silent = |answered| matches!(service.runtime.voice.resolve(&input, answered), Answer::Silence);
    for control in [on_board, club.control("Hint")] {
        assert!(!is_silent(service.press(HERE, input.clone(), control.clone(), drop).await));
        assert!(is_silent(service.press(HERE, input.clone(), control, drop).await));
    }
    assert!(is_silent(service.submit(HERE, input.clone(), form, "Again.".into()).await));

    // These read the board and the puzzle before the taps above were saved.
    let later = club.input(ALICE).await;
    assert!(is_silent(service.boards.tap(HERE, &later, board.clone(), board.stamp(), BoardAction::Flip).await));
    assert!(is_silent(service.studies.tap(HERE, &later, &puzzle, puzzle.stamp(), Action::Solution).await));
    assert_eq!(club.study_board(ALICE).await.bottom, board.bottom.opponent());
}

#[tokio::test]
async fn a_public_picture_is_drawn_once_for_both_its_letter_and_its_answer() {
    let club = Club::new().await;
    let board = club.service.boards.study(HERE, &club.input(ALICE).await, StudyOptions::default()).await;
    let puzzle = club.service.studies.puzzle(HERE, &club.input(BOB).await, None).await;
    for answer in [board, puzzle] {
        let Ok(Answer::Owed(reply, _)) = answer else { panic!("{answer:?}") };
        assert!(matches!(&reply.files[0].content, Content::DrawnBoard(_, png) if png.starts_with(b"\x89PNG")));
    }
}

#[tokio::test]
async fn a_game_that_was_worked_on_opens_on_that_board_again() {
    let mut club = Club::new().await;
    import(&mut club, ALICE, &format!("1. g3-h4 *\n\n{ANNOTATED}")).await;
    club.press(ALICE, "2. Sokov").await;
    club.comment(ALICE, "For Monday.").await;
    for label in ["All games", "1. Blue", "All games"] {
        club.press(ALICE, label).await;
    }
    assert_has(&club.press(ALICE, "2. Sokov").await, "💬 For Monday.");
    club.press(ALICE, "Close").await;
    club.press(ALICE, "Close it").await;
    assert!(!club.press(ALICE, "2. Sokov").await.contains('💬'));
}

#[tokio::test]
async fn work_is_deleted_only_after_a_question() {
    let mut club = Club::new().await;
    club.study_line(ALICE, "c3-d4 b6-a5 d4-c5 d6:b4").await;
    for label in ["Delete the last", "Back", "Close", "Keep it"] {
        club.press(ALICE, label).await;
    }
    assert_has(&club.press(ALICE, "Delete the last").await, "[Delete them] [Keep them]");
    assert_has(&club.press(ALICE, "Keep them").await, "Next: 2. `d4-c5`");
    club.press(ALICE, "Delete the last").await;
    club.press(ALICE, "Delete them").await;
    assert_has(&club.exported(ALICE).await, "1. c3-d4 *");
}

#[tokio::test]
async fn study_shows_or_hands_over_no_private_board_by_accident() {
    let hand_over = || StudyOptions { heir: Some(person(BOB)), ..StudyOptions::default() };
    let mut club = Club::new().await;
    import(&mut club, ALICE, ANNOTATED).await;
    assert_has(&club.study(ALICE, hand_over()).await, "First choose **Show to the channel**");
    club.wait(seconds(3600)).await;
    let shown = club.study(ALICE, StudyOptions { private: Some(false), ..StudyOptions::default() }).await;
    assert!(shown.starts_with("The study board") && !shown.contains("Sokov"), "{shown}");

    import(&mut club, ALICE, ANNOTATED).await;
    assert!(club.study_line(ALICE, "g3-h4").await.starts_with("The study board of **alice**\n▸ 1. `g3-h4`"));
    import(&mut club, ALICE, ANNOTATED).await;
    assert_has(&club.study(ALICE, hand_over()).await, "in the hands of **bob**.\n▸ 1. `g3-h4`");
}

#[tokio::test]
async fn a_long_word_of_a_comment_is_shown_whole() {
    let (mut club, word) = (Club::new().await, "31,".repeat(50));
    assert_has(&club.comment(ALICE, &word).await, &word);
}

#[tokio::test]
async fn close_asks_about_work_that_is_newer_than_its_message() {
    let mut club = Club::new().await;
    import(&mut club, ALICE, ANNOTATED).await;
    let close = club.control("Close");
    club.comment(ALICE, "For Monday.").await;
    assert_has(&club.tap(ALICE, close.clone()).await, "[Close it] [Keep it]");
    club.comment(ALICE, "For Tuesday.").await;
    assert_has(&club.press(ALICE, "Close it").await, "This is the board as it stands.");
    club.tap(ALICE, close).await;
    assert_eq!(club.press(ALICE, "Close it").await, "(in place) The study board is closed.\n");
}

#[tokio::test]
async fn a_board_that_was_prepared_in_private_stays_within_reach() {
    let private = || StudyOptions { private: Some(true), ..StudyOptions::default() };
    let mut club = Club::new().await;
    club.study(ALICE, StudyOptions { moves: Some("c3-d4".into()), ..private() }).await;
    club.wait(seconds(86_400)).await;
    let told = club.study(ALICE, StudyOptions::default()).await;
    assert!(told.starts_with("(private) The channel gets") && told.contains("\nThe study board of"), "{told}");
    assert_has(&club.study(ALICE, private()).await, "▸ 1. `c3-d4`");
    club.wait(seconds(86_400)).await;
    assert_has(&club.study(ALICE, StudyOptions { private: Some(false), ..private() }).await, "The channel gets");
    assert_has(&club.study(ALICE, private()).await, "▸ 1. `c3-d4`");
    import(&mut club, ALICE, "1. g3-h4 *").await;
    assert_has(&club.study(ALICE, private()).await, "▸ 1. `c3-d4`");
    assert_has(&club.press(ALICE, "Back to my private board").await, "▸ 1. `c3-d4`");
}
