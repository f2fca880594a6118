//! A database that release 0.1.0 wrote opens whole, on SQLite and on PostgreSQL.

use std::time::Duration;

use sqlx::AssertSqlSafe;

use super::backend::Backend;
use super::tests::on_each;
use super::{BoardsOf, ReviewKey, Shards, Store};
use crate::coach::{Puzzle, Verdict};
use crate::engine::Level;
use crate::model::{
    ChannelId, GameId, Input, Language, Person, Place, Seat, ServerId, Snowflake, Step, Strength, Theme, Threads, Time,
    UserId,
};
use crate::rules::{Color, DrawRule, Variant};
use crate::service::tests::Club;
use crate::study::{PuzzleSource, StudyKind};
use crate::table::{Cause, Contest, Proposal, TimeControl};
use crate::view::Control;

const ROWS: &str = include_str!("../../tests/data/store/release-0.1.0.sql");
const FORMAT: i64 = 3;
/// When the bot last noted that it was running.
const KILLED_AT: Time = Time(1_798_206_110_564);

/// The fixture's servers and channels have ids that differ only in their last two digits.
const FIRST_ID: i64 = 1_586_015_830_166_994_900;
const CLUB: ServerId = ServerId(FIRST_ID + 44);
const RUSSIAN_CLUB: ServerId = ServerId(FIRST_ID + 59);
const ALICE: UserId = UserId(101);
const BOB: UserId = UserId(102);
const CAROL: UserId = UserId(103);
const DAVE: UserId = UserId(104);

fn channel(digits: i64) -> ChannelId {
    ChannelId(FIRST_ID + digits)
}

/// Runs a test on the release's database, brought up to date. That fails if a released migration has been edited, since
/// the rows include their checksums.
async fn on_release(test: impl AsyncFn(&Store)) {
    on_each(async |store| {
        store.migrate(FORMAT).await.unwrap();
        let rows = if matches!(store.backend, Backend::Postgres) { ROWS.replace(" X'", r" '\x") } else { ROWS.into() };
        sqlx::raw_sql(AssertSqlSafe(format!("DELETE FROM _sqlx_migrations;\n{rows}")))
            .execute(&store.writer)
            .await
            .unwrap();
        store.migrate(i64::MAX).await.unwrap();
        test(&store).await;
    })
    .await;
}

/// The running or last game of one of the fixture's channels.
async fn game_in(store: &Store, digits: i64) -> Contest {
    store.table(Place { channel: channel(digits), ..Place::default() }).await.unwrap().contest.unwrap()
}

fn routes(contest: &Contest) -> String {
    let routes = contest.game.positions().iter().zip(contest.game.moves()).map(|(position, &mv)| position.route(mv));
    routes.map(|route| route.to_string()).collect::<Vec<_>>().join(" ")
}

#[tokio::test]
async fn every_game_is_read_with_its_moves_and_its_ending() {
    on_release(async |store| {
        let rows: Vec<(i64, Option<i64>)> = sqlx::query_as("SELECT id, server FROM games ORDER BY started_at").fetch_all(&store.reader).await.unwrap();
        let mut games = Vec::new();
        for (id, server) in rows {
            let contest = store.game(server.map(ServerId), GameId(id)).await.unwrap().unwrap();
            games.push((contest.game.moves().len(), contest.ending.map(|ending| (ending.cause, ending.winner))));
        }
        let (white, black) = (Some(Color::White), Some(Color::Black));
        let resigned = |winner| Some((Cause::Resignation, winner));
        #[rustfmt::skip]
        assert_eq!(games, [
            (2, Some((Cause::Idle, black))), (0, Some((Cause::Abandoned, None))), (2, None), (1, Some((Cause::Board, white))),
            (2, resigned(black)), (2, resigned(black)), (2, resigned(black)), (4, None), (2, None),
            (4, Some((Cause::Agreement, None))), (2, None), (0, Some((Cause::Flag, black))), (0, None),
            (0, Some((Cause::Aborted, None))), (2, resigned(black)), (0, Some((Cause::ChannelGone, None))),
            (2, resigned(white)), (2, resigned(white)), (0, None), (12, resigned(white)), (3, None), (2, None),
        ]);
        let forgotten = game_in(store, 51).await;
        assert_eq!(forgotten.seats, [Seat::Forgotten, Seat::Person(Person { id: BOB, name: "bob".into() })]);
        assert_eq!(forgotten.ratings.unwrap().map(|change| (change.after, change.gain)), [(1385, -115), (1751, 83)]);
        let agreed = store.games_of(Some(CLUB), Variant::Russian, DAVE, 0, 5).await.unwrap();
        assert_eq!(agreed.iter().map(|contest| contest.game.rule()).collect::<Vec<_>>(), [DrawRule::Tournament]);
    })
    .await;
}

#[tokio::test]
async fn games_between_members_wait_for_the_archive_until_their_channels_are_known_to_be_public() {
    on_release(async |store| {
        let waiting = async || store.waiting_games(Shards::all(1), &[]).await.unwrap().remove(&CLUB).unwrap();
        let before = waiting().await;
        assert!(before.len() > 1 && before.iter().all(|game| game.unchecked.is_some()), "{before:?}");
        store.note_public(before[0].unchecked.unwrap()).await.unwrap();
        assert_eq!(waiting().await[0].unchecked, None);
    })
    .await;
}

#[tokio::test]
async fn running_games_keep_their_clocks_offers_votes_and_levels() {
    on_release(async |store| {
        let blitz = game_in(store, 46).await;
        let (clock, offer) = (blitz.clock.unwrap(), blitz.offers[0]);
        assert_eq!((routes(&blitz).as_str(), blitz.series, blitz.counts), ("c3-d4 f6-g5 g3-f4", [0, 2], true));
        assert_eq!(
            (Some(clock.control), clock.left),
            (TimeControl::read("5+3"), [298_992, 302_998].map(Duration::from_millis))
        );
        assert_eq!((offer.proposal, offer.by, offer.open), (Proposal::Draw, Color::White, true));

        let slow = game_in(store, 47).await;
        assert_eq!((slow.clock.unwrap().control, slow.rewound, slow.counts), (TimeControl::days_a_move(3), 5, false));
        assert_eq!((slow.offers.len(), slow.offers[0].proposal, slow.offers[0].by), (1, Proposal::Undo, Color::Black));

        let voted = game_in(store, 49).await;
        assert_eq!(voted.poll.votes.iter().map(|vote| vote.voter).collect::<Vec<_>>(), [ALICE, BOB, CAROL]);
        assert_eq!(
            (voted.vote_window, &voted.seats[1]),
            (Some(Duration::from_secs(3600)), &Seat::Bot(Level::Hard.into()))
        );

        let adaptive = game_in(store, 45).await;
        assert_eq!(routes(&adaptive), "e3-d4 f6-e5 d4:f6 g7:e5");
        assert_eq!(adaptive.seats[1], Seat::Bot(Strength::Adaptive(Step::new(2).unwrap())));

        let russian = game_in(store, 62).await;
        assert_eq!(russian.seats[0].person().unwrap().name, "Борис О'Нил");
        assert_eq!((russian.language, russian.theme, russian.teaches), (Language::Russian, Theme::Classic, true));

        let unfinished = store.unfinished(Shards::all(1)).await.unwrap();
        let owed = unfinished.iter().filter(|game| game.owed).map(|game| game.place.channel);
        assert_eq!((unfinished.len(), owed.collect::<Vec<_>>()), (8, vec![channel(56)]));
        assert!(game_in(store, 56).await.owes_board());
    })
    .await;
}

#[tokio::test]
async fn the_time_of_the_upgrade_is_given_back_to_clocks_and_challenges() {
    on_release(async |store| {
        let (upgrade, before) =
            (Duration::from_secs(7200), game_in(store, 46).await.time_left(Color::Black, KILLED_AT));
        store.give_back(Shards::all(1), KILLED_AT + upgrade).await.unwrap();
        assert_eq!(before, Some(Duration::from_millis(301_882)));
        assert_eq!(game_in(store, 46).await.time_left(Color::Black, KILLED_AT + upgrade), before);

        let table = store.table(Place { channel: channel(50), ..Place::default() }).await.unwrap();
        let [open, directed] = &table.challenges[..] else { panic!("{:?}", table.challenges) };
        assert_eq!((open.from.id, &open.to, open.terms.time), (CAROL, &None, Some(TimeControl::days_a_move(1))));
        assert_eq!((open.terms.position.to_string().as_str(), open.terms.theme), ("W:WKc1,e3:Bb8,Kh8", Theme::Classic));
        assert_eq!((directed.to.as_ref().unwrap().id, directed.terms.rule), (ALICE, DrawRule::Tournament));
        assert_eq!(directed.made_at, Time(1_798_206_046_934) + upgrade);
    })
    .await;
}

#[tokio::test]
async fn servers_keep_their_settings_subscriptions_and_departures() {
    on_release(async |store| {
        let settings = store.settings(RUSSIAN_CLUB).await.unwrap();
        assert_eq!(
            (settings.language, settings.threads, settings.theme),
            (Some(Language::Russian), Threads::Never, Theme::Classic)
        );
        assert_eq!((settings.channels, settings.idle), (vec![channel(62), channel(61)], Duration::from_secs(36_000)));

        let tomorrow = KILLED_AT + Duration::from_secs(86_400);
        for expected in [Some((channel(62), Language::Russian)), Some((channel(65), Language::English)), None] {
            let due = store.claim_subscription(Shards::all(1), tomorrow, Time(i64::MAX)).await.unwrap();
            assert_eq!(due.map(|due| (due.place.channel, due.language)), expected);
        }

        let mut present = store.servers(Shards::all(1)).await.unwrap();
        present.sort();
        assert_eq!(present, [CLUB, RUSSIAN_CLUB]);
        store.returned(ServerId(FIRST_ID + 63)).await.unwrap();
        assert_eq!(store.servers(Shards::all(1)).await.unwrap().len(), 3);
    })
    .await;
}

#[tokio::test]
async fn members_keep_their_ratings_and_scores() {
    on_release(async |store| {
        let (leaders, _) = store.leaders(CLUB, Variant::Russian, 0, 10).await.unwrap();
        let leaders: Vec<_> =
            leaders.iter().map(|leader| (leader.name.as_str(), leader.rating, leader.games)).collect();
        assert_eq!(leaders, [("alice", 1786, 1), ("bob", 1603, 3), ("dave", 1500, 1), ("carol", 1376, 2)]);

        let score = store.score(Some(CLUB), Variant::Russian, ALICE).await.unwrap().0;
        let against = |level: Option<Strength>| (score[&level].wins, score[&level].draws, score[&level].losses);
        let levels = [Level::Easy.into(), Level::Master.into(), Strength::ADAPTIVE];
        assert_eq!(levels.map(|level| against(Some(level))), [(0, 0, 1); 3]);

        let (alice, bob) = (
            store.learner(ALICE, Variant::Russian).await.unwrap(),
            store.learner(BOB, Variant::Russian).await.unwrap(),
        );
        assert_eq!(
            (alice.step.number(), bob.step.number(), bob.puzzle_rating(), bob.seen),
            (2, 3, 825, vec![4_069_910_833])
        );
    })
    .await;
}

#[tokio::test]
async fn a_study_board_is_kept_and_the_buttons_of_its_last_message_work() {
    on_release(async |store| {
        // Fair play would bar the board's position, which a running game of Carol's is near.
        sqlx::raw_sql("DELETE FROM games; DELETE FROM channels").execute(&store.writer).await.unwrap();
        let mut club = Club::on(store.clone());
        club.place = Place { channel: channel(54), server: Some(CLUB), parent: None };
        let board = store.latest_board(channel(54), CAROL, BoardsOf::OwnPublic).await.unwrap().unwrap();
        assert_eq!(
            (board.ply, board.bottom, store.study_of(channel(54), CAROL).await.unwrap()),
            (3, Color::White, None)
        );
        let ids = [
            (r#"{"m":[[6190659646102609540,1],"g7-f6"]}"#, "▸ 1. `c3-d4` `f6-g5` 2. `g3-f4` `g7-f6`"),
            (r#"{"engine":6190659646102609540}"#, "** · 3. `"),
            (r#"{"ply":[[6190659646102609540,1],2]}"#, "Next: 2. `g3-f4`"),
            (r#"{"close":6190659646102609540}"#, "[Close it]"),
            (r#"{"board":[[6190659646102609540,3],"close"]}"#, "The study board is closed."),
        ];
        for ((id, answer), later) in ids.into_iter().zip(1..) {
            let control = Control::from_id(&format!("0|{id}")).unwrap();
            let carol = Input::new(board.owner.clone(), Snowflake(board.input.0 + later), KILLED_AT, Language::English);
            let said =
                club.act(1, id, async |service, place, _| service.press(place, carol, control, drop).await).await;
            assert!(said.contains(answer), "{said}");
        }
    })
    .await;
}

#[tokio::test]
async fn members_keep_their_imports_reviews_and_studies() {
    on_release(async |store| {
        let (import, count) = store.import_of(BOB).await.unwrap().unwrap();
        let page = store.import_page(import, BOB, 0).await.unwrap().unwrap();
        assert!(
            count == 2 && page.games[0].starts_with("[White \"Иванов\"]") && page.games[1].ends_with("1. g3-h4 *\n")
        );

        let reviewed = game_in(store, 53).await;
        let review =
            store.review(ReviewKey { id: reviewed.id, imported: None }, &reviewed.game).await.unwrap().unwrap();
        assert_eq!(review.count(Color::White, Verdict::Blunder), 1);
        let missed = store.missed(ALICE, Variant::Russian).await.unwrap();
        let lines: Vec<_> = missed.iter().map(|puzzle| (puzzle.rating, puzzle.line.len())).collect();
        assert!(lines.len() == 2 && lines.contains(&(995, 3)) && lines.contains(&(1030, 3)), "{lines:?}");
        assert!(missed.iter().any(|puzzle| puzzle.line == review.missed(&reviewed.game, Color::White)[0].line));

        let study = async |digits, user| store.study_of(channel(digits), user).await.unwrap().unwrap();
        assert_eq!(study(54, DAVE).await.kind, StudyKind::Lesson(0));
        let mut game = crate::rules::Game::new(crate::rules::Position::start());
        for route in ["c3-d4", "b6-a5", "d4-c5", "d6:b4", "a3:c5"] {
            game.play(game.position().read_move(route).unwrap()).unwrap();
        }
        let review = store.review(ReviewKey { id: import, imported: Some((BOB, 0)) }, &game).await.unwrap();
        assert_eq!(review.unwrap().plies().len(), 5);
        for (digits, user, expected) in [
            (54, BOB, (1000, PuzzleSource::Rated, true)),
            (54, ALICE, (995, PuzzleSource::Rated, false)),
            (55, ALICE, (995, PuzzleSource::Missed, false)),
            (65, ALICE, (1395, PuzzleSource::Daily, false)),
        ] {
            let StudyKind::Puzzle { puzzle: Puzzle { rating, .. }, source, failed } = study(digits, user).await.kind
            else {
                panic!("no puzzle")
            };
            assert_eq!((rating, source, failed), expected);
        }
    })
    .await;
}
