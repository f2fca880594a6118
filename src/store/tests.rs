//! One suite for both databases. PostgreSQL joins in when `SHASHKI_TEST_POSTGRES` names a server to make databases on.

use std::time::Duration;

use sqlx::{AssertSqlSafe, Column, Connection, Row};

use super::*;
use crate::archive::{Destination, Entry};
use crate::coach::{Puzzle, Review};
use crate::engine::Level;
use crate::model::{ChannelId, GameId, Input, Place, ServerId, Settings, Threads, TournamentId, UserId};
use crate::rating::Tally;
use crate::rules::Variant;
use crate::service::tests::{ALICE, BOB, CAROL, Club, HERE, assert_has, person};
use crate::service::{ChallengeOptions, GameOptions};
use crate::table::{Command, Proposal};
use crate::tournament::tests::plan;
use crate::tournament::{Act, Format};
use crate::view::tournament::TournamentAction;

/// Runs a test on an empty database of each kind.
pub(super) async fn on_each(test: impl AsyncFn(Store)) {
    let folder = tempfile::tempdir().unwrap();
    test(Store::create(&format!("sqlite://{}/new/games.db", folder.path().display())).await.unwrap()).await;
    let Ok(server) = std::env::var("SHASHKI_TEST_POSTGRES") else { return };
    let name = format!("shashki_{}", rand::random::<u32>());
    let mut admin = sqlx::PgConnection::connect(&server).await.unwrap();
    sqlx::query(AssertSqlSafe(format!("CREATE DATABASE {name}"))).execute(&mut admin).await.unwrap();
    test(Store::connect(&format!("{}/{name}", server.rsplit_once('/').unwrap().0)).await.unwrap()).await;
    sqlx::query(AssertSqlSafe(format!("DROP DATABASE {name} WITH (FORCE)"))).execute(&mut admin).await.unwrap();
}

/// Like [`on_each`], with the database brought up to date.
pub(crate) async fn on_each_open(test: impl AsyncFn(Store)) {
    on_each(async |store| {
        store.migrate(i64::MAX).await.unwrap();
        test(store).await;
    })
    .await;
}

pub(super) async fn club_on(store: Store) -> Club {
    store.migrate(i64::MAX).await.unwrap();
    Club::on(store)
}

/// Every row, as sorted lines.
pub(crate) async fn dump(store: &Store) -> String {
    let mut lines = Vec::new();
    for table in copy::tables(i64::MAX).await.unwrap() {
        for row in sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch_all(&store.reader).await.unwrap()
        {
            let field = |column: &<sqlx::Any as sqlx::Database>::Column| {
                let at = column.ordinal();
                let number = row
                    .try_get::<i64, _>(at)
                    .map(|n| n.to_string())
                    .or(row.try_get::<f64, _>(at).map(|n| n.to_string()));
                format!(
                    "{}={}",
                    column.name(),
                    number.or(row.try_get::<String, _>(at)).unwrap_or("NULL".into()).escape_debug()
                )
            };
            lines.push(format!("{table}: {}", row.columns().iter().map(field).collect::<Vec<_>>().join(" ")));
        }
    }
    lines.sort();
    lines.join("\n")
}

/// Leaves something in every table.
async fn fill(club: &mut Club) {
    let settings =
        Settings { channels: vec![ChannelId(10), ChannelId(11)], threads: Threads::Never, ..Settings::default() };
    club.store.save_settings(HERE.server.unwrap(), &settings).await.unwrap();
    assert_eq!(club.store.settings(HERE.server.unwrap()).await.unwrap(), settings);
    club.play(ALICE, GameOptions::default()).await;
    club.order(ALICE, Command::Resign).await;
    club.pair(None).await;
    club.open_game().await;
    club.order(BOB, Command::Resign).await;
    club.pair(Some("5+3")).await;
    club.wait(Duration::from_secs(7)).await;
    club.open_game().await;
    club.order(BOB, Command::Propose(Proposal::Draw)).await;
    club.challenge(
        CAROL,
        GameOptions::default(),
        ChallengeOptions { opponent: Some(person(ALICE)), ..ChallengeOptions::default() },
    )
    .await;
    club.act(ALICE, "/import", async |service, place, input| {
        service
            .imports
            .import(place, &input, async { Some(format!("1. c3-d4 {} *", "{a note} ".repeat(1000)).into()) })
            .await
    })
    .await;
    club.save_lesson(ALICE, "Notes").await;
    club.act(ALICE, "/puzzle", async |service, place, input| service.studies.puzzle(place, &input, None).await).await;
    club.press(ALICE, "Solution").await;
    let (game, now) = (
        club.store.games_of(HERE.server, Variant::Russian, UserId(ALICE), 0, 1).await.unwrap().remove(0),
        club.service.runtime.clock.now(),
    );
    let no_moves = crate::rules::Game::new(game.game.start());
    let (key, review) = (ReviewKey { id: game.id, imported: None }, Review::new(&no_moves, Vec::new()));
    let missed = Puzzle::of(Variant::Russian)[0].clone();
    club.store.save_review(HERE.server, key, &review, &[(UserId(ALICE), missed.clone())], now).await.unwrap();
    assert_eq!(club.store.review(key, &no_moves).await.unwrap(), Some(review));
    assert_eq!(club.store.missed(UserId(ALICE), Variant::Russian).await.unwrap(), [missed]);
    assert_eq!(club.store.duels(HERE.server, UserId(CAROL)).await.unwrap().len(), 1);
    let subscription = Subscription { place: HERE, language: club.language, variant: Variant::Pool, daily_at: now };
    club.store.subscribe(subscription, UserId(BOB)).await.unwrap();
    for claimed in [Some(subscription), None] {
        assert_eq!(
            club.store.claim_subscription(Shards::all(1), now, now + Duration::from_secs(60)).await.unwrap(),
            claimed
        );
    }
    let (key, about, body) = ("k".into(), vec![UserId(BOB), UserId(ALICE)], r#"{"text":"alice"}"#.into());
    let owed = OutboxRow {
        key,
        kind: OutboxKind::Message,
        place: Place { channel: ChannelId(99), ..HERE },
        about,
        body,
        made_at: now,
        custody_until: None,
    };
    outbox::put(&mut club.store.writer.acquire().await.unwrap(), std::slice::from_ref(&owed)).await.unwrap();
    let (due, retry) = (now + OutboxRow::HEAD_START, now + Duration::from_secs(60));
    for (at, claimed) in [(now, vec![]), (due, vec![owed]), (due, vec![])] {
        assert_eq!(
            club.store.claim_outbox(&[OutboxKind::Message], Shards::all(1), at, retry, 9).await.unwrap(),
            claimed
        );
    }
    let server = HERE.server.unwrap();
    let to = Destination { server, collection: "classics".into(), organiser: Some(UserId(ALICE)) };
    let entry = Entry::from_file(&crate::archive::tests::records("[White \"Sokov\"] 1. c3-d4 {Best.} 1-0")[0]);
    club.store.add_to_archive(&to, vec![entry]).await.unwrap();
    club.store.set_archive_limit(Some(server), 100).await.unwrap();
    club.set_homework(ALICE, Default::default()).await;
    club.press(ALICE, "Solve it").await;
    club.press(ALICE, "Give up").await;
    let (hall, organiser) = (
        Place { channel: ChannelId(98), ..HERE },
        Input { moderates: true, settings: Settings::default(), ..club.input(ALICE).await },
    );
    let tournaments = &club.service.tournaments;
    tournaments.create(hall, &organiser, &plan(Format::Swiss)).await.unwrap();
    for who in [ALICE, BOB] {
        let (input, id) = (club.input(who).await, TournamentId(organiser.id.0));
        tournaments.press(hall, &input, id, TournamentAction::Join).await.unwrap();
    }
    tournaments.organise(hall, &organiser, Act::Start).await.unwrap();
    tournaments.organise(hall, &organiser, Act::Pause).await.unwrap();
    club.service.runtime.channels.settled(hall).await;
    club.store.departed(ServerId(7), club.service.runtime.clock.now()).await.unwrap();
}

#[tokio::test]
async fn a_table_comes_back_as_it_was_committed_and_a_stale_commit_is_refused() {
    on_each(async |store| {
        let mut club = club_on(store).await;
        fill(&mut club).await;
        let before = club.store.table(HERE).await.unwrap();
        assert!(before.live().unwrap().offers.len() == 1 && before.challenges.len() == 1);
        let (mut next, events) = before.apply(&club.input(BOB).await, &Command::Resign).unwrap();
        club.store.commit(&before, &mut next, &events, &[], Custody::default()).await.unwrap();
        assert_eq!(club.store.table(HERE).await.unwrap(), next);

        let kept = dump(&club.store).await;
        assert!(matches!(
            club.store.commit(&before, &mut next, &events, &[], Custody::default()).await,
            Err(StoreError::Conflict)
        ));
        assert_eq!(dump(&club.store).await, kept);
    })
    .await;
}

#[tokio::test]
async fn standings_are_derived_for_each_server_apart() {
    on_each(async |store| {
        let mut club = club_on(store).await;
        fill(&mut club).await;
        club.order(BOB, Command::Resign).await;
        let statistics = club.store.statistics(HERE.server, Variant::Russian, UserId(ALICE)).await.unwrap();
        let score = [
            (None, Tally { wins: 2, ..Tally::default() }),
            (Some(Level::Easy.into()), Tally { losses: 1, ..Tally::default() }),
        ];
        assert_eq!((statistics.tallies.0, statistics.games, statistics.ratings.len()), (score.into(), 3, 2));
        assert_eq!(statistics.standing.map(|(standing, rank)| (standing.rating, rank)), Some((1720, 1)));
        assert_eq!(club.store.games_of(HERE.server, Variant::Russian, UserId(BOB), 1, 5).await.unwrap().len(), 1);
        assert_eq!(club.store.leaders(HERE.server.unwrap(), Variant::Russian, 1, 5).await.unwrap().0[0].name, "bob");

        club.play(ALICE, GameOptions::default()).await;
        assert_eq!(club.store.running(HERE.server.unwrap(), UserId(BOB), 5).await.unwrap().len(), 1);
        assert_eq!(club.store.running(ServerId(7), UserId(ALICE), 5).await.unwrap(), []);
        assert_eq!(club.store.statistics(None, Variant::Russian, UserId(ALICE)).await.unwrap().games, 0);
        assert_eq!(club.store.leaders(ServerId(7), Variant::Russian, 0, 5).await.unwrap(), (vec![], 0));
    })
    .await;
}

#[tokio::test]
async fn standings_are_kept_for_each_variant_apart_and_older_ones_are_russian() {
    on_each(async |store| {
        store.migrate(3).await.unwrap();
        let older = "INSERT INTO ratings VALUES (4194304, 1, 'alice', 1900.0, 60.0, 0.06, 40, 0);
                     INSERT INTO learners VALUES (1, 7, 1234.0, 80.0, 0.06, '5 6');";
        sqlx::raw_sql(older).execute(&store.writer).await.unwrap();
        let mut club = club_on(store).await;
        club.pair_in(Variant::International, GameOptions::default()).await;
        club.move_anyhow(ALICE).await;
        club.move_anyhow(BOB).await;
        club.order(BOB, Command::Resign).await;
        club.play(ALICE, GameOptions { level: Some(crate::model::Strength::ADAPTIVE), ..GameOptions::default() }).await;
        club.order(ALICE, Command::Resign).await;

        let kept = async |variant| {
            let statistics = club.store.statistics(HERE.server, variant, UserId(ALICE)).await.unwrap();
            let learner = club.store.learner(UserId(ALICE), variant).await.unwrap();
            let rated = club.store.leaders(HERE.server.unwrap(), variant, 0, 5).await.unwrap().1;
            let rating = statistics.standing.map(|(standing, _)| standing.rating);
            (rating, rated, statistics.games, learner.step.number(), learner.puzzle_rating())
        };
        assert_eq!(kept(Variant::Russian).await, (Some(1900), 1, 0, 7, 1234));
        assert_eq!(kept(Variant::International).await, (Some(1662), 2, 2, 2, 1000));
        assert_eq!(kept(Variant::English).await, (None, 0, 0, 3, 1000));
    })
    .await;
}

#[tokio::test]
async fn deadlines_and_outages_belong_to_one_shard() {
    on_each(async |store| {
        let mut club = club_on(store).await;
        fill(&mut club).await;
        let ([even, odd], began) = ([0, 1].map(|shard| Shards::all(2).only(shard)), club.contest().await.turn_began);
        let later = began + Duration::from_secs(900);
        assert_eq!(club.store.deadlines(even, later).await.unwrap(), []);
        assert_eq!(club.store.deadlines(odd, later).await.unwrap()[0].place, HERE);
        assert_eq!(club.store.unfinished(odd).await.unwrap().len(), 1);
        for (shards, expected) in [(even, began), (odd, later)] {
            club.store.give_back(shards, later).await.unwrap();
            assert_eq!(club.contest().await.turn_began, expected);
        }
    })
    .await;
}

#[tokio::test]
async fn a_user_and_then_a_server_are_deleted_from_every_table() {
    on_each(async |store| {
        let mut club = club_on(store).await;
        fill(&mut club).await;
        club.act(ALICE, "forget", async |service, place, input| {
            service.press(place, input, crate::view::Control::Forget(UserId(ALICE)), drop).await
        })
        .await;
        let left = dump(&club.store).await;
        assert!(left.contains("bob") && !left.contains("alice") && !left.contains("player=1 "), "{left}");

        assert_eq!(club.store.servers(Shards::all(1)).await.unwrap(), [HERE.server.unwrap()]);
        club.store.departed(HERE.server.unwrap(), club.service.runtime.clock.now()).await.unwrap();
        club.store
            .sweep(Shards::all(1), club.service.runtime.clock.now() + Duration::from_secs(30 * 86_400))
            .await
            .unwrap();
        assert!(dump(&club.store).await.lines().all(|row| row.starts_with("heartbeats")));
    })
    .await;
}

#[tokio::test]
async fn a_copy_is_whole_in_both_directions() {
    let mut club = Club::new().await;
    fill(&mut club).await;
    let whole = dump(&club.store).await;
    for table in copy::tables(i64::MAX).await.unwrap() {
        assert_has(&whole, &format!("{table}: "));
    }
    on_each(async |store| {
        assert_eq!(club.store.copy_to(&store).await.unwrap(), whole.lines().count());
        assert_eq!(dump(&store).await, whole);
        let folder = tempfile::tempdir().unwrap();
        store.back_up(&folder.path().join("copy.db")).await.unwrap();
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(
            dump(&Store::connect(&format!("sqlite://{}/copy.db", folder.path().display())).await.unwrap()).await,
            whole
        );
    })
    .await;
}

#[tokio::test]
async fn a_database_of_format_1_opens_whole() {
    on_each(async |store| {
        store.migrate(1).await.unwrap();
        sqlx::raw_sql(include_str!("../../tests/data/store/format-1.sql")).execute(&store.writer).await.unwrap();
        let mut club = club_on(store).await;
        let score = club.store.score(HERE.server, Variant::Russian, UserId(ALICE)).await.unwrap();
        assert_eq!(score.0, [(Some(Level::Hard.into()), Tally { wins: 1, ..Tally::default() })].into());
        assert_eq!(club.store.import_page(GameId(601), UserId(ALICE), 0).await.unwrap().unwrap().games, ["1. c3-d4 *"]);
        assert_eq!(
            club.store.table(Place { channel: ChannelId(11), parent: Some(HERE.channel), ..HERE }).await.unwrap().level,
            Level::Hard.into()
        );
        club.service.moves.catch_up(HERE, Default::default()).await;
        assert_has(&club.wait(Duration::ZERO).await, "**Бот «Сложный»** `h8-g7`\nВаш ход, **alice** (белые)");
    })
    .await;
}

#[tokio::test]
async fn a_database_that_refuses_writes_costs_an_apology_and_the_game_goes_on_afterwards() {
    on_each(async |store| {
        let mut club = club_on(store).await;
        club.play(ALICE, GameOptions::default()).await;
        let rename = async |club: &Club, sql| sqlx::query(sql).execute(&club.store.writer).await.unwrap();
        let input = club.input(ALICE).await;
        rename(&club, "ALTER TABLE games RENAME TO broken").await;
        let answer = club
            .service
            .runtime
            .voice
            .resolve(&input, club.service.moves.make_move(HERE, input.clone(), "c3-d4").await);
        assert!(matches!(answer, crate::service::Answer::Private(reply) if reply.text.starts_with("Sorry")));
        rename(&club, "ALTER TABLE broken RENAME TO games").await;
        assert_has(&club.say(ALICE, "c3-d4").await, "**alice** `c3-d4`");
        assert_eq!(club.contest().await.game.moves().len(), 2);
    })
    .await;
}

#[tokio::test]
async fn a_game_that_cannot_be_read_is_set_aside_and_all_else_goes_on() {
    for damage in ["moves = 'c3-d5'", "start = 'nonsense'", "white_seat = 'nobody'", "clock = '?'"] {
        on_each(async |store| {
            let mut club = club_on(store).await;
            club.pair(Some("5+3")).await;
            let id = club.contest().await.id;
            sqlx::query(AssertSqlSafe(format!("UPDATE games SET {damage}"))).execute(&club.store.writer).await.unwrap();
            club.restart_after(Duration::from_secs(5));

            assert_eq!(club.store.running(HERE.server.unwrap(), UserId(CAROL), 5).await.unwrap(), []);
            assert_eq!(club.wait(Duration::from_secs(600)).await.matches("set aside").count(), 1);
            assert_has(&club.play(CAROL, GameOptions::default()).await, "Your move, **carol**");
            let kept = sqlx::query_scalar::<_, i64>("SELECT id FROM games WHERE set_aside IS NOT NULL");
            assert_eq!(kept.fetch_all(&club.store.reader).await.unwrap(), [id.0]);
            club.service.privacy.forget(&club.input(ALICE).await).await.unwrap();
            assert!(!dump(&club.store).await.contains("alice"));
        })
        .await;
    }
}

#[tokio::test]
async fn homework_that_cannot_be_read_does_not_keep_its_channel_from_getting_more() {
    on_each(async |store| {
        let mut club = club_on(store).await;
        for _ in 0..3 {
            assert_has(&club.set_homework(ALICE, Default::default()).await, "The homework is set");
            sqlx::query("UPDATE homework SET tasks = '?'").execute(&club.store.writer).await.unwrap();
        }
    })
    .await;
}
