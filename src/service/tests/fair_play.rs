//! Every route to the engine, tried on a running game between Alice and Bob.

use super::coach::{analyse, hint};
use super::*;
use crate::model::{Step, Strength};
use crate::rules::Color;
use crate::table::Cause;

const NEARBY: Place = Place { channel: ChannelId(11), ..HERE };
const ABROAD: Place = Place { channel: ChannelId(12), server: Some(ServerId(2 << 22)), parent: None };
const DIRECT: Place = Place { channel: ChannelId(13), server: None, parent: None };
const SET: &str = "W:Wc3,e3,g3:Bb8,d8,f8";
const BARRED: &str = "running game between people";

async fn club_with_game_from(fen: Option<&str>, clock: &str) -> Club {
    let mut club = Club::new().await;
    let options = GameOptions { fen: fen.map(Into::into), ..GameOptions::default() };
    let terms = ChallengeOptions { clock: Some(clock.into()), rated: Some(true), ..ChallengeOptions::default() };
    club.challenge(ALICE, options, terms).await;
    club.press(BOB, "Accept").await;
    club
}

pub(super) async fn import(club: &mut Club, who: i64, pdn: &str) -> String {
    club.act(who, "/import", async |service, place, input| {
        service.imports.import(place, &input, async { Some(pdn.into()) }).await
    })
    .await
}

#[tokio::test]
async fn the_rule_holds_for_everybody_in_the_server_and_for_the_players_anywhere() {
    let mut club = club_with_game_from(Some(SET), "1d").await;
    assert_has(&hint(&mut club, ALICE).await, BARRED);
    assert_has(&analyse(&mut club, CAROL, None).await, BARRED);
    for (place, who, is_barred) in
        [(NEARBY, CAROL, true), (ABROAD, BOB, true), (DIRECT, BOB, true), (ABROAD, CAROL, false)]
    {
        club.place = place;
        assert_eq!(analyse(&mut club, who, Some(SET)).await.contains(BARRED), is_barred);
        assert_eq!(club.play_from(who, SET).await.contains(BARRED), is_barred);
    }
    club.place = HERE;
    club.order(BOB, Command::Resign).await;
    assert_has(&analyse(&mut club, BOB, None).await, "** · ");
}

#[tokio::test]
async fn an_opening_is_free_to_all_but_its_players() {
    let mut club = club_with_game_from(None, "1d").await;
    club.say(ALICE, "c3-d4").await;
    assert_has(&analyse(&mut club, CAROL, None).await, "** · ");
    assert_has(&analyse(&mut club, BOB, None).await, BARRED);
    club.place = DIRECT;
    club.play(BOB, GameOptions::default()).await;
    assert_has(&hint(&mut club, BOB).await, BARRED);
    assert!(club.contest().await.counts);
    assert_has(&club.say(BOB, "c3-d4").await, "**Easy bot** `");
}

#[tokio::test]
async fn a_bot_game_that_runs_into_the_rule_says_why_and_costs_nothing() {
    let mut club =
        club_with_game_from(Some("B:Wa1,c1,e1,g1,b2,d2,f2,h2,a3,d4,e3,g3:Bb8,d8,f8,h8,a7,c7,e7,g7,b6,d6,f6,h6"), "1d")
            .await;
    club.place = NEARBY;
    club.play(CAROL, GameOptions { level: Some(Strength::ADAPTIVE), ..GameOptions::default() }).await;
    assert_has(&club.say(CAROL, "c3-d4").await, BARRED);
    let contest = club.contest().await;
    assert_eq!(
        (contest.ending.unwrap().cause, contest.result(), contest.game.moves().len()),
        (Cause::SharedPosition, "*", 1)
    );
    assert_eq!(club.input(CAROL).await.step(Variant::Russian), Step::FIRST_GAME);
}

#[tokio::test]
async fn a_player_on_a_rated_minutes_clock_gets_no_engine_at_all() {
    let mut club = Club::new().await;
    club.place = DIRECT;
    club.play(ALICE, GameOptions::default()).await;
    assert_has(&hint(&mut club, ALICE).await, "[Tell me more]");
    import(&mut club, BOB, &format!("[FEN \"{SET}\"] 1. c3-d4 *")).await;
    club.place = HERE;
    club.pair(Some("5+3")).await;

    club.place = DIRECT;
    assert_has(&club.press(ALICE, "Tell me more").await, "on the clock");
    assert_has(&club.say(ALICE, "c3-d4").await, "on the clock");
    club.place = ABROAD;
    assert_has(
        &club.play(BOB, GameOptions { side: Some(Color::Black), ..GameOptions::default() }).await,
        "on the clock",
    );
    assert_has(&analyse(&mut club, BOB, Some(SET)).await, "on the clock");
    let review = async |service: &Arc<Service>, place, input| {
        service.reviews.review_latest(place, &input, Some(1), true, &drop).await
    };
    assert_has(&club.act(BOB, "/review", review).await, "on the clock");
}

#[tokio::test]
async fn a_review_passes_over_barred_plies_even_if_it_was_made_earlier_and_fills_them_in_later() {
    let pdn = format!("[FEN \"{SET}\"] 1. c3-d4 b8-a7 2. g3-h4 f8-g7 *");
    let mut club = club_with_game_from(Some(SET), "1d").await;
    import(&mut club, CAROL, &pdn).await;
    let control = club.control("Review");
    let review = async |service: &Arc<Service>, place, input| service.press(place, input, control.clone(), drop).await;
    assert_has(&club.act(CAROL, "Review", review).await, "between people: 2.");
    club.order(BOB, Command::Resign).await;
    assert!(!club.act(CAROL, "Review", review).await.contains("passed over"));

    club.challenge(ALICE, GameOptions { fen: Some(SET.into()), ..GameOptions::default() }, ChallengeOptions::default())
        .await;
    club.press(BOB, "Accept").await;
    assert_has(&club.act(CAROL, "Review", review).await, "between people: 2.");
    import(&mut club, CAROL, &format!("[FEN \"{SET}\"] 1. c3-d4 *")).await;
    assert_has(&club.press(CAROL, "Review").await, "The engine stays out");
}
