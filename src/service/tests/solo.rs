//! Games against the bot.

use super::*;
use crate::engine::Level;
use crate::model::Threads;
use crate::rules::Color;
use crate::service::SettingsChange;
use crate::table::{Cause, Proposal};

async fn score(club: &mut Club) -> String {
    club.act(ALICE, "/score", async |service, place, input| service.standings.score(place, &input, &input.who).await)
        .await
}

async fn is_unscored(club: &Club) -> bool {
    club.store.score(club.place.server, Variant::Russian, UserId(ALICE)).await.unwrap().0.is_empty()
}

#[tokio::test]
async fn a_game_counts_at_its_lowest_level_and_in_its_own_server() {
    let mut club = Club::new().await;
    club.play(ALICE, GameOptions { level: Some(Level::Expert.into()), ..GameOptions::default() }).await;
    club.order(ALICE, Command::SetLevel(Level::Hard.into())).await;
    club.order(ALICE, Command::SetLevel(Level::Master.into())).await;
    club.order(ALICE, Command::Resign).await;
    assert_has(&score(&mut club).await, "- Hard: 0 wins, 1 loss\n- Expert: 0 wins, 0 losses");
    club.place = Place { channel: ChannelId(11), server: Some(ServerId(2 << 22)), parent: None };
    assert!(is_unscored(&club).await);
    assert_has(&club.press(ALICE, "Replay").await, "out of date");
}

#[tokio::test]
async fn a_set_position_an_undo_and_an_abort_stay_out_of_the_score() {
    let mut club = Club::new().await;
    club.play_from(ALICE, "W:Wc3:Bd4").await;
    assert_has(&club.say(ALICE, "c3:e5").await, "**alice** wins: red has no pieces left");
    assert_has(&club.play_from(ALICE, "B:Wa1:B").await, "already over");

    club.play(ALICE, GameOptions::default()).await;
    assert_has(&club.order(ALICE, Command::Propose(Proposal::Undo)).await, "no move to take back");
    club.say(ALICE, "c3-d4").await;
    assert_has(&club.order(ALICE, Command::Propose(Proposal::Undo)).await, "taken back");
    assert!(club.contest().await.game.moves().is_empty());
    club.order(ALICE, Command::Resign).await;

    club.press(ALICE, "Rematch").await;
    assert!(club.contest().await.counts);
    club.act(BOB, "/abort", async |service, place, input| {
        service.games.command(place, Input { moderates: true, ..input }, Command::Abort).await
    })
    .await;
    assert!(is_unscored(&club).await);
}

#[tokio::test]
async fn an_onlooker_changes_nothing() {
    let mut club = Club::new().await;
    club.play(ALICE, GameOptions::default()).await;
    let before = club.store.table(HERE).await.unwrap();
    assert_eq!(club.say(BOB, "c3-d4").await, "");
    for command in
        [Command::Resign, Command::Abort, Command::SetLevel(Level::Hard.into()), Command::Propose(Proposal::Undo)]
    {
        assert!(club.order(BOB, command).await.starts_with("(private)"));
    }
    assert!(club.press(BOB, "c3-d4").await.starts_with("(private)"));
    assert_eq!(club.store.table(HERE).await.unwrap(), before);
}

#[tokio::test]
async fn anyone_may_start_over_a_game_after_an_idle_hour() {
    let mut club = Club::new().await;
    let never = SettingsChange { threads: Some(Threads::Never), ..SettingsChange::default() };
    club.act(BOB, "/settings", async |service, place, input| service.settings.change(place, &input, never).await).await;
    club.play(ALICE, GameOptions::default()).await;
    let idle = club.contest().await.id;
    assert_has(&club.play(ALICE, GameOptions::default()).await, "Your own game");
    assert_eq!(club.wait(seconds(3540)).await, "");
    assert_has(&club.play(BOB, GameOptions::default()).await, "taken: **alice** against **Easy bot**");
    club.wait(seconds(60)).await;
    assert_has(&club.play(BOB, GameOptions::default()).await, "**bob** (blue)");
    assert_eq!(club.store.game(HERE.server, idle).await.unwrap().unwrap().ending.unwrap().cause, Cause::Abandoned);
    assert!(is_unscored(&club).await);
}

#[tokio::test]
async fn the_bot_opens_when_the_player_takes_red_and_only_a_first_game_teaches() {
    let mut club = Club::new().await;
    assert_has(
        &club.play(ALICE, GameOptions { side: Some(Color::Black), ..GameOptions::default() }).await,
        "Unlike in checkers",
    );
    assert_eq!(club.contest().await.game.moves().len(), 1);
    club.order(ALICE, Command::Resign).await;
    assert!(!club.play(ALICE, GameOptions::default()).await.contains("Unlike in checkers"));
}

#[tokio::test]
async fn the_bot_takes_a_draw_only_after_five_moves_without_an_advantage() {
    for (fen, taken) in [("W:Wa1,c1,e1:Bh8", true), ("W:Wa1:Bh8,f8,h6", false)] {
        let mut club = Club::new().await;
        club.play_from(ALICE, fen).await;
        club.move_anyhow(ALICE).await;
        assert_has(&club.order(ALICE, Command::Propose(Proposal::Draw)).await, "play on");
        // Four more calm moves are set in the store, since the bot's own would differ from run to run.
        let before = club.store.table(HERE).await.unwrap();
        let mut next = before.clone();
        next.contest.iter_mut().for_each(|contest| contest.moves_without_advantage *= 5);
        club.store.commit(&before, &mut next, &[], &[], Default::default()).await.unwrap();
        assert_eq!(club.order(ALICE, Command::Propose(Proposal::Draw)).await.contains("by agreement"), taken);
    }
}

#[tokio::test]
async fn a_reply_that_was_owed_is_made_by_the_next_service() {
    let mut club = Club::new().await;
    club.play(ALICE, GameOptions::default()).await;
    let before = club.store.table(HERE).await.unwrap();
    let typed = crate::notation::Typed::read("c3-d4").unwrap();
    let (mut next, events) = before.apply(&club.input(ALICE).await, &Command::Move(typed)).unwrap();
    club.store.commit(&before, &mut next, &events, &[], Default::default()).await.unwrap();
    club.restart_after(seconds(1));
    assert!(club.store.unfinished(Shards::all(1)).await.unwrap()[0].owed);
    club.service.moves.catch_up(HERE, Default::default()).await;
    assert_has(&club.hear_out().await, "`c3-d4`\n**Easy bot** `");
}

#[tokio::test]
async fn a_flood_of_refused_moves_is_cut_short_and_a_legal_move_is_not() {
    let mut club = Club::new().await;
    club.play(ALICE, GameOptions::default()).await;
    let (mut said, began) = (String::new(), std::time::Instant::now());
    for _ in 0..40 {
        said += &club.say(ALICE, "c3-e5").await;
    }
    // The allowances come back by the real clock.
    let seconds = began.elapsed().as_secs() as usize;
    assert!((10..=11 + seconds / 3).contains(&said.matches("not legal").count()));
    assert!((1..=1 + seconds / 29).contains(&said.matches("too much at once").count()));
    assert_has(&club.say(ALICE, "c3-d4").await, "Your move");
}

#[tokio::test]
async fn one_member_gets_one_heavy_command_at_a_time() {
    let mut club = Club::new().await;
    club.play(ALICE, GameOptions::default()).await;
    let (service, input) = (club.service.clone(), club.input(ALICE).await);
    let _running = service.runtime.scheduler.admit(crate::service::runtime::Claim::new(HERE, input.who.id)).unwrap();
    for (who, answer) in [(ALICE, "too much at once"), (BOB, "An animation")] {
        assert_has(
            &club
                .act(who, "/replay", async |service, place, input| service.replays.replay(place, &input, None).await)
                .await,
            answer,
        );
    }
}
