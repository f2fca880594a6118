//! Hints, analyses, reviews and the Adaptive level.

use super::*;
use crate::coach::Puzzle;
use crate::model::Strength;
use crate::store::ReviewKey;
use crate::view::GameRef;

const ELSEWHERE: Place = Place { channel: ChannelId(11), ..HERE };

pub(super) async fn hint(club: &mut Club, who: i64) -> String {
    club.act(who, "/hint", async |service, place, input| service.analysis.hint(place, &input, None).await).await
}

pub(super) async fn analyse(club: &mut Club, who: i64, fen: Option<&str>) -> String {
    club.act(who, "/analyze", async |service, place, input| {
        service.analysis.analyse(place, &input, fen.map(Into::into)).await
    })
    .await
}

#[tokio::test]
async fn a_hint_comes_in_private_steps_and_takes_the_game_out_of_the_score() {
    let mut club = Club::new().await;
    club.play(ALICE, GameOptions::default()).await;
    assert_has(&hint(&mut club, BOB).await, "Only the players");
    assert_has(&analyse(&mut club, BOB, None).await, "Only the players");
    assert!(club.contest().await.counts);
    let first = hint(&mut club, ALICE).await;
    assert!(
        first.starts_with("(private)") && first.contains("no longer enters the score") && !first.contains('`'),
        "{first}"
    );
    assert!(!club.contest().await.counts);
    assert_has(&club.press(ALICE, "Tell me more").await, "[Tell me more]");
    let last = hint(&mut club, ALICE).await;
    assert!(last.contains('`') && !last.contains("Tell me more"), "{last}");
}

#[tokio::test]
async fn an_analysis_from_another_channel_unscores_only_the_game_that_it_is_about() {
    let mut club = Club::new().await;
    club.play(ALICE, GameOptions::default()).await;
    club.place = ELSEWHERE;
    assert!(!analyse(&mut club, ALICE, Some("W:Wc3:Bd4")).await.contains("no longer"));
    assert_has(&analyse(&mut club, ALICE, Some("start")).await, "no longer enters the score");
    assert!(!club.store.table(HERE).await.unwrap().contest.unwrap().counts);
}

#[tokio::test]
async fn a_review_reports_progress_and_is_kept_and_a_missed_combination_waits_until_it_is_solved() {
    let mut club = Club::new().await;
    // White can give one man and take two.
    let options = GameOptions { fen: Some("W:Wa1,g1,b2,f2,h2,c3:Bc5,e5,h6,b8,f8,h8".into()), ..GameOptions::default() };
    club.challenge(ALICE, options, ChallengeOptions::default()).await;
    club.press(BOB, "Accept").await;
    club.say(ALICE, "b2-a3").await;
    let (source, reports) = (GameRef::Played(club.contest().await.id), AtomicI64::new(0));
    let review = async |club: &mut Club| {
        let count = |_| {
            reports.fetch_add(1, Ordering::SeqCst);
        };
        club.act(CAROL, "review", async |service, place, input| {
            service.reviews.summary(place, &input, source, &count).await
        })
        .await
    };
    assert_has(&review(&mut club).await, "still running");
    club.order(BOB, Command::Resign).await;
    let made = review(&mut club).await;
    assert_eq!((review(&mut club).await, reports.load(Ordering::SeqCst)), (made, 1));

    // What a timed search finds differs between machines, so the combination is stored by hand.
    let contest = club.contest().await;
    let key = ReviewKey { id: contest.id, imported: None };
    let kept = club.store.review(key, &contest.game).await.unwrap().unwrap();
    let puzzle = Puzzle::from_text(&format!("{}\tc3-d4 c5:e3 f2:d4:f6\t900\tsacrifice", contest.game.start())).unwrap();
    club.store
        .save_review(
            HERE.server,
            key,
            &kept,
            &[(UserId(BOB), puzzle.clone()), (UserId(CAROL), puzzle)],
            club.service.runtime.clock.now(),
        )
        .await
        .unwrap();
    let retry = async |service: &Arc<Service>, place, input| service.studies.missed_puzzle(place, &input).await;
    assert_has(&club.act(CAROL, "/puzzle missed", retry).await, "no combination");
    assert_has(&club.act(BOB, "/puzzle missed", retry).await, "that **bob** missed");
    club.say(BOB, "c3-d4").await;
    assert_has(&club.say(BOB, "f2:d4:f6").await, "Solved");
    assert_eq!(club.store.missed(UserId(BOB), Variant::Russian).await.unwrap(), []);
}

#[tokio::test]
async fn adaptive_follows_each_players_results_and_stays_out_of_the_score() {
    let mut club = Club::new().await;
    assert_has(
        &club.play(ALICE, GameOptions { level: Some(Strength::ADAPTIVE), ..GameOptions::default() }).await,
        "Adaptive bot 3/10",
    );
    club.say(ALICE, "c3-d4").await;
    assert_has(&club.order(ALICE, Command::Resign).await, "step 2 of 10");
    assert_has(&club.press(ALICE, "Rematch").await, "Adaptive bot 2/10");
    club.order(ALICE, Command::Resign).await;
    let score = club
        .act(ALICE, "/score", async |service, place, input| service.standings.score(place, &input, &input.who).await)
        .await;
    assert_eq!(score.matches("0 wins, 0 losses").count(), 4);
    assert_has(&club.play(BOB, GameOptions::default()).await, "Adaptive bot 3/10");
}

#[tokio::test]
async fn a_position_past_our_draw_is_still_analysed() {
    assert!(!analyse(&mut Club::new().await, ALICE, Some("W:WKc1,Kh4,Ke1,Ka1:BKb8:H40")).await.contains("level"));
}
