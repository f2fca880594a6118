//! Clocks, idleness, expiry, votes and outages.

use super::*;
use crate::rules::Color;
use crate::service::Probe;
use crate::table::Cause;

const DAY: u64 = 86_400;

#[tokio::test]
async fn a_clock_gains_its_increment_warns_once_and_falls_unprompted() {
    let mut club = Club::new().await;
    assert_has(&club.pair(Some("2+5")).await, "⏱ **alice** 2:00 · **bob** 2:00");
    assert_eq!(club.wait(seconds(89)).await, "");
    assert_has(&club.wait(seconds(1)).await, "<@1>, your time runs out in 30 seconds");
    let board = club.say(ALICE, "c3-d4").await;
    assert_has(&board, "⏱ **alice** 0:35 · **bob** 2:00");
    assert!(!board.contains("pings"));
    club.say(BOB, "b6-a5").await;
    assert_eq!(club.wait(seconds(34)).await, "");
    assert_has(&club.wait(seconds(1)).await, "**bob** wins: **alice** ran out of time");
}

/// Alice has one second left, and the probe that would show her deadline to have passed is out.
async fn probe_at_the_deadline() -> (Club, Probe) {
    let mut club = Club::new().await;
    club.pair(Some("1+0")).await;
    club.wait(seconds(59)).await;
    club.wait(Duration::ZERO).await;
    club.world.now.fetch_add(1000, Ordering::SeqCst);
    let probe = club.service.runtime.liveness.probe(0).unwrap();
    (club, probe)
}

#[tokio::test]
async fn a_move_after_the_proof_of_its_flag_is_too_late_even_before_the_next_tick() {
    let (mut club, probe) = probe_at_the_deadline().await;
    club.service.runtime.liveness.confirm(probe);
    assert_has(&club.say(ALICE, "c3-d4").await, "ran out of time");
    assert!(club.contest().await.game.moves().is_empty());
}

#[tokio::test]
async fn a_move_that_arrives_ahead_of_the_proof_is_played_however_the_tasks_are_ordered() {
    let (mut club, probe) = probe_at_the_deadline().await;
    let liveness = club.service.runtime.liveness.clone();
    let hold = liveness.hold(HERE);
    liveness.confirm(probe);
    club.service.tick().await.unwrap();
    assert_has(&club.say(ALICE, "c3-d4").await, "**alice** `c3-d4`");
    drop(hold);
    assert!(club.contest().await.is_live());
}

#[tokio::test]
async fn a_silent_link_decides_nothing_and_its_time_comes_back() {
    let (mut club, probe) = probe_at_the_deadline().await;
    club.world.now.fetch_add(90_000, Ordering::SeqCst);
    club.service.tick().await.unwrap();
    assert_eq!(club.hear_out().await, "");
    assert!(!club.service.runtime.timekeeper.hears_discord());
    club.service.runtime.liveness.confirm(probe);
    club.service.tick().await.unwrap();
    assert_has(&club.order(BOB, Command::Show).await, "⏱ **alice** 0:01");
    assert_has(&club.wait(seconds(1)).await, "ran out of time");
}

#[tokio::test]
async fn a_server_that_discord_has_lost_is_charged_no_time_while_its_shard_is_live() {
    let (mut club, server) = (Club::new().await, HERE.server.unwrap());
    club.pair(Some("1+0")).await;
    club.wait(seconds(20)).await;
    club.service.runtime.liveness.server_lost(server);
    for _ in 0..3 {
        assert_eq!(club.wait(seconds(50)).await, "");
    }
    assert!(club.service.runtime.liveness.server_back(server));
    assert_has(&club.order(BOB, Command::Show).await, "⏱ **alice** 0:40");
    assert_has(&club.wait(seconds(40)).await, "ran out of time");
}

#[tokio::test]
async fn the_shortest_break_is_given_back() {
    let mut club = Club::new().await;
    club.pair(Some("1+0")).await;
    club.wait(seconds(10)).await;
    club.service.runtime.liveness.interrupt(0);
    club.world.now.fetch_add(400, Ordering::SeqCst);
    club.say(ALICE, "c3-d4").await;
    assert_eq!(club.contest().await.time_left(Color::White, club.service.runtime.clock.now()), Some(seconds(50)));
}

#[tokio::test]
async fn an_outage_does_not_make_a_game_against_the_bot_idle() {
    let mut club = Club::new().await;
    club.play(ALICE, GameOptions::default()).await;
    club.wait(seconds(600)).await;
    club.restart_after(seconds(DAY));
    assert_has(&club.play(BOB, GameOptions::default()).await, "This channel is taken");
}

#[tokio::test]
async fn a_turn_runs_from_the_delivery_of_its_board() {
    let mut club = Club::new().await;
    club.pair(Some("1+0")).await;
    club.wait(seconds(1)).await;
    let input = club.input(ALICE).await;
    let Ok(Answer::Owed(_, receipt)) = club.service.moves.make_move(HERE, input.clone(), "c3-d4").await else {
        panic!()
    };
    club.world.now.fetch_add(2000, Ordering::SeqCst);
    receipt.sign(input.id);
    club.wait(Duration::ZERO).await;
    assert_eq!(club.contest().await.time_left(Color::Black, club.service.runtime.clock.now()), Some(seconds(60)));
}

#[tokio::test]
async fn an_outage_costs_no_time_on_a_clock_or_a_challenge() {
    let mut club = Club::new().await;
    club.pair(Some("1+0")).await;
    club.challenge(CAROL, GameOptions::default(), ChallengeOptions::default()).await;
    club.wait(seconds(20)).await;
    club.restart_after(seconds(3600));
    assert_has(&club.order(BOB, Command::Show).await, "⏱ **alice** 0:40");
    assert_eq!(club.wait(seconds(10)).await, "");
    // Not a restart this time: the gateway was away, so nothing ticked.
    club.world.now.fetch_add(600_000, Ordering::SeqCst);
    assert_has(&club.say(ALICE, "c3-d4").await, "⏱ **alice** 0:30");
    assert_has(&club.press(CAROL, "Decline").await, "withdrew");
}

#[tokio::test]
async fn a_slow_game_pings_each_turn_and_cannot_be_started_over() {
    let mut club = Club::new().await;
    assert_has(&club.pair(Some("2d")).await, "(pings 1)");
    club.wait(seconds(DAY)).await;
    club.play(CAROL, GameOptions::default()).await;
    let board = club.say(ALICE, "c3-d4").await;
    assert_has(&board, "⏱ **alice** 2 d 0 h · **bob** 2 d 0 h");
    assert_has(&board, "(pings 2)");
}

#[tokio::test]
async fn an_idle_game_is_warned_once_and_lost_only_if_rated_and_begun() {
    for (plies, cause) in [(1, Cause::Abandoned), (2, Cause::Idle)] {
        let mut club = Club::new().await;
        club.pair(None).await;
        for who in [ALICE, BOB].into_iter().take(plies) {
            club.move_anyhow(who).await;
        }
        assert_has(&club.wait(seconds(2700)).await, "in 15 minutes");
        assert_eq!(club.wait(seconds(899)).await, "");
        club.wait(seconds(1)).await;
        let ending = club.contest().await.ending.unwrap();
        assert_eq!((ending.cause, ending.winner), (cause, (plies == 2).then_some(Color::Black)));
    }
}

#[tokio::test]
async fn a_challenge_expires_unanswered() {
    let mut club = Club::new().await;
    club.challenge(ALICE, GameOptions::default(), ChallengeOptions::default()).await;
    assert_eq!(club.wait(seconds(599)).await, "");
    assert_has(&club.wait(seconds(1)).await, "expired unanswered");
    assert_has(&club.press(BOB, "Accept").await, "no longer open");
}

#[tokio::test]
async fn the_most_wanted_move_is_played_a_minute_after_the_first_vote_and_a_tie_goes_to_the_earliest() {
    for (votes, played) in [
        (&[(BOB, "c3-d4"), (CAROL, "g3-h4"), (ALICE, "gh4")][..], "`g3-h4` (2 of 3 votes)"),
        (&[(BOB, "g3-f4"), (CAROL, "a3-b4"), (CAROL, "a3-b4")], "`g3-f4` (1 of 2 votes)"),
    ] {
        let mut club = Club::new().await;
        club.play(ALICE, GameOptions { vote_window: Some(seconds(60)), ..GameOptions::default() }).await;
        club.wait(seconds(300)).await;
        assert_has(&club.say(votes[0].0, votes[0].1).await, "Voting closes in 60 seconds");
        club.wait(seconds(30)).await;
        club.restart_after(seconds(500));
        assert_eq!(club.say(votes[1].0, votes[1].1).await, "");
        club.say(votes[2].0, votes[2].1).await;
        assert_eq!(club.wait(seconds(29)).await, "");
        assert_has(&club.wait(seconds(1)).await, played);
        assert!(!club.contest().await.counts);
    }
}

#[tokio::test]
async fn a_servers_data_goes_thirty_days_after_it_removed_the_bot_unless_it_returns() {
    let mut club = Club::new().await;
    club.play(ALICE, GameOptions::default()).await;
    club.service.privacy.departed(HERE.server.unwrap()).await.unwrap();
    club.service.privacy.returned(HERE.server.unwrap()).await.unwrap();
    club.wait(seconds(40 * DAY)).await;
    club.service.privacy.note_departures(0, &[]).await.unwrap();
    club.wait(seconds(29 * DAY)).await;
    assert!(club.store.has_played(UserId(ALICE), Variant::Russian).await.unwrap());
    club.wait(seconds(DAY)).await;
    assert!(crate::store::tests::dump(&club.store).await.lines().all(|row| row.starts_with("heartbeats")));
}
