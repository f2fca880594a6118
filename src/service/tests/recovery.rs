//! What is owed or was missed, when a process dies or the database fails at the worst moment.

use sqlx::{AssertSqlSafe, Connection, SqliteConnection};

use super::*;
use crate::service::MissedMessages;
use crate::service::runtime::{Placement, letter};
use crate::store::{Custody, OutboxKind, ProcessId};
use crate::study::StudyBoard;
use crate::table::Signal;

#[tokio::test]
async fn a_missed_move_is_played_though_its_table_meets_a_conflict_or_a_failure_first() {
    // An update that is ignored looks like a table that somebody else has changed.
    for raise in ["IGNORE", "FAIL, 'the disk is full'"] {
        let folder = tempfile::tempdir().unwrap();
        let url = format!("sqlite://{}/games.db", folder.path().display());
        let (store, _lock) = Store::open(&url).await.unwrap();
        let mut club = Club::on(store);
        club.pair(Some("1+0")).await;
        club.wait(seconds(10)).await;
        club.restart_after(seconds(100));
        let moves = vec![(club.input(ALICE).await, ChatMove::read("c3-d4", false).unwrap())];

        let mut database = SqliteConnection::connect(&url).await.unwrap();
        let trigger =
            format!("CREATE TRIGGER fault BEFORE UPDATE OF owed ON channels BEGIN SELECT RAISE({raise}); END");
        sqlx::raw_sql(AssertSqlSafe(trigger)).execute(&mut database).await.unwrap();
        let mend = async {
            tokio::time::sleep(Duration::from_millis(300)).await;
            sqlx::raw_sql("DROP TRIGGER fault").execute(&mut database).await.unwrap();
        };
        tokio::join!(club.service.moves.catch_up(HERE, MissedMessages { moves, ..MissedMessages::default() }), mend);
        assert_has(&club.hear_out().await, "**alice** `c3-d4`");
    }
}

/// Another process on the shard saves what time has brought by `at`, and dies.
async fn lapse_elsewhere(club: &Club, at: Time) {
    let before = club.store.table(HERE).await.unwrap();
    let (mut next, events) = before.observe(&Signal::Wake, at);
    club.store.commit(&before, &mut next, &events, &[], Custody::new(ProcessId::fresh(), at)).await.unwrap();
}

#[tokio::test]
async fn a_flag_that_another_process_let_fall_is_shown_though_that_process_died() {
    let mut club = Club::new().await;
    club.pair(Some("1+0")).await;
    club.open_game().await;
    club.wait(seconds(59)).await;
    lapse_elsewhere(&club, club.service.runtime.clock.now() + seconds(1)).await;
    assert_eq!(club.wait(seconds(5)).await, "");
    assert_has(&club.wait(seconds(6)).await, "**alice** ran out of time");
    assert_eq!(club.wait(seconds(60)).await, "");
}

#[tokio::test]
async fn the_bot_answers_a_vote_that_another_process_closed_before_it_died() {
    let mut club = Club::new().await;
    club.play(ALICE, GameOptions { vote_window: Some(seconds(60)), ..GameOptions::default() }).await;
    club.say(BOB, "c3-d4").await;
    club.wait(seconds(59)).await;
    lapse_elsewhere(&club, club.service.runtime.clock.now() + seconds(1)).await;
    assert_eq!((club.wait(seconds(5)).await.as_str(), club.contest().await.game.moves().len()), ("", 1));
    assert_has(&club.wait(seconds(6)).await, "`c3-d4`");
    assert_eq!(club.contest().await.game.moves().len(), 2);
}

#[tokio::test]
async fn a_board_that_one_process_is_giving_as_its_answer_is_not_posted_by_another() {
    for replaces_game in [false, true] {
        let mut club = Club::new().await;
        club.pair(None).await;
        let (other, resignation) = (Club::serve(&club.store, &club.world), club.input(ALICE).await);
        let answer = club.service.games.command(HERE, resignation.clone(), Command::Resign).await;
        let Ok(Answer::Owed(_, receipt)) = answer else { panic!("{answer:?}") };

        // The other gets the same command, wakes for a deadline, is asked for the board, or seats a tournament's game.
        assert!(other.games.command(HERE, resignation.clone(), Command::Resign).await.is_err());
        other.runtime.channels.signal(HERE, Signal::Wake).await;
        let next = Contest { id: crate::model::GameId(7), ending: None, ..club.contest().await };
        let command = if replaces_game { Command::Host(Box::new(next)) } else { Command::Show };
        other.games.command(HERE, club.input(BOB).await, command).await.unwrap();
        club.world.now.fetch_add(5000, Ordering::SeqCst);
        other.runtime.channels.deliver(HERE).await;
        other.runtime.channels.settled(HERE).await;
        assert_eq!(club.world.posted.lock().unwrap().len(), 0);

        receipt.sign(resignation.id);
        let said = club.hear_out().await;
        assert_eq!((!said.is_empty(), said.contains("resigns")), (replaces_game, false), "{said}");
    }
}

#[tokio::test]
async fn a_saved_answer_reaches_the_channel_once_whatever_becomes_of_its_interaction() {
    for (fate, posts) in [("signed", 0), ("dropped", 1), ("killed", 1)] {
        let mut club = Club::new().await;
        let (input, reply) = (club.input(ALICE).await, Reply::from("Right!".to_owned()));
        club.store
            .put_outbox(&[club
                .service
                .runtime
                .channels
                .answer_letter(HERE, &input, reply.clone(), Placement::Below)
                .await])
            .await
            .unwrap();
        let placement = if fate == "signed" { Placement::InPlace } else { Placement::Below };
        match (club.service.runtime.channels.answer(HERE, &input, reply, placement).await, fate) {
            (Answer::OwedUpdate(_, receipt), "signed") => receipt.sign(input.id),
            (Answer::Owed(_, receipt), "dropped") => drop(receipt),
            (answer, _) => {
                std::mem::forget(answer);
                club.restart_after(seconds(1));
            }
        }
        let said = club.hear_out().await + &club.wait(seconds(15)).await + &club.wait(seconds(60)).await;
        assert_eq!(said.matches("Right!").count(), posts, "{fate}");
    }
}

#[tokio::test]
async fn a_late_public_answer_is_saved_before_it_is_posted() {
    let mut club = Club::new().await;
    let input = club.input(ALICE).await;
    club.service.runtime.channels.answer_late(HERE, &input, "A review".to_owned().into()).await;
    assert_eq!(club.store.owed_messages(HERE.channel).await.unwrap().len(), 1);
    assert_eq!(club.hear_out().await + &club.wait(seconds(60)).await, "A review\n");
}

#[tokio::test]
async fn a_channel_is_told_of_an_accepted_challenge_only_if_it_never_reached_its_thread() {
    for dies in [false, true] {
        let mut club = Club::new().await;
        club.play(CAROL, GameOptions::default()).await;
        club.challenge(ALICE, GameOptions::default(), ChallengeOptions::default()).await;
        if dies {
            let Control::Challenge(id, response) = club.control("Accept") else { panic!() };
            let accept = Command::AnswerChallenge(id, response);
            club.service.runtime.channels.command(HERE, club.input(BOB).await, accept).await.unwrap();
            club.restart_after(seconds(1));
        } else {
            club.press(BOB, "Accept").await;
            let (ever, kinds) = (Time(i64::MAX), [OutboxKind::Apology]);
            assert_eq!(club.store.claim_outbox(&kinds, Shards::all(1), ever, ever, 9).await.unwrap(), []);
        }
        assert_eq!(club.wait(seconds(30)).await, "");
        let said = club.wait(seconds(31)).await + &club.wait(seconds(60)).await;
        assert_eq!(said.matches("that game never began").count(), usize::from(dies));
    }
}

#[tokio::test]
async fn a_reply_that_is_saved_with_a_study_board_outlives_the_process() {
    let mut club = Club::new().await;
    club.study(ALICE, Default::default()).await;
    // The reply is saved, and its channel's task is never told.
    let (board, input) = (club.study_board(ALICE).await, club.input(ALICE).await);
    let reply = letter("s1".into(), HERE, Vec::new(), "1. `c3-d4`".to_owned().into(), input.at).await;
    let next = StudyBoard { input: input.id, ..board.clone() };
    club.store.save_board(HERE, Some(&board), &next, Some(reply)).await.unwrap();
    club.restart_after(seconds(5));
    assert_eq!(club.wait(seconds(1)).await.matches("1. `c3-d4`").count(), 1);
    assert_eq!(club.wait(seconds(60)).await, "");
}

#[tokio::test]
async fn the_answer_to_a_tap_on_a_puzzle_or_a_study_board_outlives_the_process() {
    for is_puzzle in [true, false] {
        let mut club = Club::new().await;
        let control = if is_puzzle {
            club.act(ALICE, "/puzzle", async |service, place, input| service.studies.puzzle(place, &input, None).await)
                .await;
            club.control("Hint")
        } else {
            club.study_line(ALICE, "c3-d4").await;
            club.control("Flip")
        };
        let input = club.input(ALICE).await;
        std::mem::forget(club.service.press(HERE, input, control, drop).await.unwrap());
        assert_eq!(club.store.owed_messages(HERE.channel).await.unwrap().len(), 1, "{is_puzzle}");
        club.restart_after(seconds(1));
        assert_ne!(club.wait(seconds(15)).await, "");
        assert_eq!(club.wait(seconds(60)).await, "");
    }
}

#[tokio::test]
async fn an_answer_whose_process_died_is_not_repeated_after_a_later_letter_overtook_it() {
    let club = Club::new().await;
    let mut rows = Vec::new();
    for text in ["A challenge", "A warning", "A warning", "A result"] {
        rows.push(
            club.service
                .runtime
                .channels
                .answer_letter(HERE, &club.input(ALICE).await, text.to_owned().into(), Placement::Below)
                .await,
        );
    }
    club.store.put_outbox(&rows).await.unwrap();
    club.store.finish_message(&rows[2].key, Snowflake(7)).await.unwrap();
    for (row, follows) in [(0, 0), (1, 7), (3, 7)] {
        assert_eq!(club.store.message_before(&rows[row].key).await.unwrap(), Some(Snowflake(follows)), "{row}");
    }
}
