//! The archive against a plain count of the same games, on each database.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::archive::tests::{random_game, records};
use crate::archive::{Added, Collection, Destination, Entry, Full, Key, NameKind, Period, Results, Search, Walk};
use crate::model::{ChannelId, GameResult, Place, Time, UserId};
use crate::notation::Record;
use crate::rules::{Color, Move, Position, Variant};
use crate::service::tests::{ALICE, BOB, Club, HERE};
use crate::store::Shards;
use crate::store::tests::{club_on, dump, on_each};
use crate::table::Command;

const SERVER: ServerId = HERE.server.unwrap();
const PLAYERS: [&str; 3] = ["Ann", "Boris", "Вера"];

/// Short games in two variants, so that many share positions. No two are the same game.
fn sample(count: usize, seed: u64) -> Vec<Record> {
    let mut rng = SmallRng::seed_from_u64(seed);
    let record = |round: usize| {
        let variant = if round % 5 == 4 { Variant::International } else { Variant::Russian };
        let white = rng.random_range(0..3);
        let tags = [
            ("White", PLAYERS[white].to_owned()),
            ("Black", PLAYERS[(white + rng.random_range(1..3)) % 3].to_owned()),
            ("Event", format!("Cup {}", round % 2)),
            ("Round", format!("{seed}.{round}")),
            ("Date", format!("{}.0{}.??", rng.random_range(1947..1952), rng.random_range(1..4))),
            ("Result", ["1-0", "1/2-1/2", "0-1", "*"][rng.random_range(0..4)].to_owned()),
        ];
        let game = random_game(variant, rng.random_range(0..7), &mut rng);
        Record::new(tags.into_iter().map(|(name, value)| (name.to_owned(), value)).collect(), game)
    };
    (0..count).map(record).collect()
}

async fn add(store: &Store, collection: &str, games: &[Record]) -> Added {
    let to = Destination { server: SERVER, collection: collection.into(), organiser: None };
    store.add_to_archive(&to, games.iter().map(Entry::from_file).collect()).await.unwrap()
}

async fn remove(store: &Store, name: &str) -> usize {
    let all = store.collections(SERVER).await.unwrap();
    let (collection, left) = (Collection::named(&all, name).unwrap(), Cell::new(0));
    let erased = store.remove_collection(SERVER, collection.id, |games| left.set(games)).await.unwrap();
    assert_eq!(left.get(), collection.games);
    erased
}

/// Makes the next games straddle the end of a segment.
async fn skip_numbers(store: &Store) {
    let query = sqlx::query("INSERT INTO archives (server, numbered, games) VALUES ($1, 4090, 0)");
    query.bind(SERVER.0).execute(&store.writer).await.unwrap();
}

async fn key(store: &Store, kind: NameKind, name: &str) -> Option<Key> {
    Some(store.names_equal_to(SERVER, kind, name).await.unwrap()[0].key)
}

async fn found(store: &Store, search: Search) -> usize {
    store.search_archive(SERVER, &search).await.unwrap().count()
}

fn count_moves<'a>(games: impl IntoIterator<Item = &'a Record>, position: Position) -> HashMap<Move, Results> {
    let mut counts = HashMap::<Move, Results>::new();
    for record in games {
        let ply = record.game.positions().iter().position(|&other| other == position);
        let Some(&mv) = ply.and_then(|ply| record.game.moves().get(ply)) else { continue };
        let (results, is) = (counts.entry(mv).or_default(), |result| u64::from(record.tag("Result") == Some(result)));
        results.games += 1;
        results.wins += is("1-0");
        results.draws += is("1/2-1/2");
        results.losses += is("0-1");
    }
    counts
}

async fn assert_holds(store: &Store, games: &[Record]) {
    assert_eq!(store.archive_size(SERVER).await.unwrap(), games.len() as i64);
    let positions: HashSet<_> =
        games.iter().flat_map(|record| record.game.positions().iter().take(4).copied()).collect();
    let ann = key(store, NameKind::Player, "ANN").await;
    for position in positions {
        let club = store.explore(SERVER, &Walk::new(position)).await.unwrap().moves;
        assert!(club.is_sorted_by(|one, next| one.1.games >= next.1.games));
        assert_eq!(HashMap::from_iter(club), count_moves(games, position), "{position}");
        let walk = Walk { player: ann, side: Some(Color::Black), ..Walk::new(position) };
        let hers = games.iter().filter(|record| record.tag("Black") == Some("Ann"));
        assert_eq!(HashMap::from_iter(store.explore(SERVER, &walk).await.unwrap().moves), count_moves(hers, position));
    }
}

#[tokio::test]
async fn counts_stay_right_while_overlapping_collections_come_and_go() {
    on_each(async |store| {
        let (store, games) = (club_on(store).await.store, sample(40, 1));
        skip_numbers(&store).await;
        assert_eq!(add(&store, "one", &games[..25]).await, Added { new: 25, known: 0, ..Added::default() });
        assert_eq!(add(&store, "one", &games[..25]).await, Added { new: 0, known: 25, ..Added::default() });
        assert_eq!(add(&store, "two", &games[15..]).await, Added { new: 15, known: 10, ..Added::default() });
        assert_holds(&store, &games).await;
        assert_eq!(store.collections(SERVER).await.unwrap().iter().map(|one| one.games).collect::<Vec<_>>(), [25, 25]);
        assert_eq!(store.explore(ServerId(7), &Walk::new(Position::start())).await.unwrap().moves, []);

        assert_eq!(remove(&store, "one").await, 15);
        assert_holds(&store, &games[15..]).await;
        assert_eq!(remove(&store, "two").await, 25);
        assert_eq!(dump(&store).await, format!("archives: server={SERVER} numbered=4130 games=0"));
    })
    .await;
}

#[tokio::test]
async fn each_condition_of_a_search_narrows_it_as_a_plain_filter_would() {
    on_each(async |store| {
        let (store, games) = (club_on(store).await.store, sample(120, 2));
        skip_numbers(&store).await;
        add(&store, "all", &games).await;
        type Tags<'a> = &'a dyn Fn(&str) -> String;
        let count = |is_wanted: &dyn Fn(Tags) -> bool| {
            games.iter().filter(|record| is_wanted(&|name| record.tag(name).unwrap().to_owned())).count()
        };
        let (player, opponent) =
            (key(&store, NameKind::Player, "вера").await, key(&store, NameKind::Player, "Ann").await);
        let search = Search { player, opponent, result: Some(GameResult::Loss), ..Search::default() };
        let lost = count(&|tag| {
            [["Вера", "Ann", "0-1"], ["Ann", "Вера", "1-0"]]
                .iter()
                .any(|row| *row == ["White", "Black", "Result"].map(tag))
        });
        assert!(lost > 0);
        assert_eq!(found(&store, search).await, lost);
        let search = Search { opponent, side: Some(Color::White), ..Search::default() };
        assert_eq!(found(&store, search).await, count(&|tag| tag("Black") == "Ann"));
        let event = key(&store, NameKind::Event, "cup 1").await;
        let search = Search { event, result: Some(GameResult::Win), ..Search::default() };
        assert_eq!(found(&store, search).await, count(&|tag| tag("Event") == "Cup 1" && tag("Result") == "1-0"));
        for (text, dates) in [
            ("1948", "1948".."1949"),
            ("1947.02-1950.01", "1947.02".."1950.02"),
            ("1948-1949", "1948".."1950"),
            ("1948-1950", "1948".."1951"),
            ("1948-1950.02", "1948".."1950.03"),
        ] {
            let search = Search { period: Period::read(text), ..Search::default() };
            assert_eq!(found(&store, search).await, count(&|tag| dates.contains(&tag("Date").as_str())), "{text}");
        }
        assert_eq!(found(&store, Search { variant: Some(Variant::International), ..Search::default() }).await, 24);

        let all = store.search_archive(SERVER, &Search::default()).await.unwrap();
        let page: Vec<_> = all.latest(112).take(4).collect();
        let read = store.archived_games(SERVER, &page, GameDetail::Bare).await.unwrap();
        let rounds: Vec<_> =
            read.iter().map(|(_, game)| game.record().unwrap().tag("Round").unwrap().to_owned()).collect();
        assert_eq!(rounds, ["2.7", "2.6", "2.5", "2.4"]);
        assert!(store.archived_games(ServerId(7), &page, GameDetail::Bare).await.unwrap().is_empty());
    })
    .await;
}

#[tokio::test]
async fn a_game_counts_once_for_its_first_move_in_a_position_and_keeps_the_first_comments_that_it_gets() {
    let store = Store::in_memory().await.unwrap();
    let pdn = "[FEN \"W:WKa3:BKh4\"] 1. a3-b4 {Waiting.} h4-g3 2. b4-a3 g3-h4 3. a3-c5 1/2-1/2";
    let games = records(pdn);
    add(&store, "bare", &[games[0].clone().without_notes()]).await;
    add(&store, "ending", &games).await;
    add(&store, "later", &records(&pdn.replace("Waiting", "Idling"))).await;
    let moves = store.explore(SERVER, &Walk::new(games[0].game.start())).await.unwrap().moves;
    assert_eq!(moves, [(games[0].game.moves()[0], Results { games: 1, draws: 1, ..Results::default() })]);
    for (detail, has_comment) in [(GameDetail::Bare, false), (GameDetail::Whole, true)] {
        let (_, game) = store.archived_games(SERVER, &[GameNumber(0)], detail).await.unwrap().remove(0);
        assert_eq!(game.record().unwrap().to_pdn().contains("Waiting."), has_comment);
    }
}

async fn first_game(store: &Store) -> String {
    store.archived_game(SERVER, GameNumber(0), GameDetail::Whole).await.unwrap().unwrap().record().unwrap().to_pdn()
}

#[tokio::test]
async fn notes_are_replaced_by_the_collection_that_gave_them_and_go_with_it() {
    on_each(async |store| {
        let store = club_on(store).await.store;
        let offer = async |collection, comment| {
            let added = add(&store, collection, &records(&format!("1. c3-d4 {{{comment}}} *"))).await;
            (added.annotated, added.notes_ignored)
        };
        assert_eq!([offer("one", "Frist.").await, offer("two", "Second.").await], [(0, 0), (0, 1)]);
        assert_eq!([offer("one", "First.").await, offer("one", "First.").await], [(1, 0), (0, 0)]);
        assert_eq!(offer("two", "First.").await, (0, 1));
        assert!(first_game(&store).await.contains("{First.}"));
        remove(&store, "one").await;
        assert!(!first_game(&store).await.contains('{'));
        assert_eq!(offer("two", "Second.").await, (1, 0));
    })
    .await;
}

#[tokio::test]
async fn a_played_game_takes_the_notes_of_its_export_but_not_its_names() {
    on_each(async |store| {
        let mut club = club_on(store).await;
        play_and_resign(&mut club).await;
        catch_up(&club).await;
        let (store, mut exported) = (club.store.clone(), club.contest().await.record());
        exported.add_comment(0, "The centre.");
        assert_eq!(add(&store, "export", &records(&exported.to_pdn())).await.annotated, 1);
        assert_eq!(first_game(&store).await, exported.to_pdn());
        store.forget(UserId(ALICE)).await.unwrap();
        assert!(first_game(&store).await.contains("{The centre.}") && !dump(&store).await.contains("alice"));
        remove(&store, "export").await;
        assert!(!dump(&store).await.contains("The centre."));
    })
    .await;
}

#[tokio::test]
async fn members_are_suggested_first_for_an_empty_box_or_an_at_sign() {
    on_each(async |store| {
        let mut club = club_on(store).await;
        play_and_resign(&mut club).await;
        catch_up(&club).await;
        let game = |number| format!("[White \"Aaron {number}\"] 1. c3-d4 *\n\n");
        add(&club.store, "many", &records(&(0..210).map(game).collect::<String>())).await;
        for typed in ["", "@", "@a"] {
            let names = club.store.names_holding(SERVER, NameKind::Player, typed).await.unwrap();
            assert!(names[0].member.is_some(), "{typed}");
        }
    })
    .await;
}

#[tokio::test]
async fn a_name_that_begins_with_the_text_comes_before_hundreds_that_only_hold_it() {
    on_each(async |store| {
        let store = club_on(store).await.store;
        let game = |number| format!("[White \"Аксёнов {number}\"] [Black \"Коган\"] 1. c3-d4 *\n\n");
        add(&store, "many", &records(&(0..210).map(game).collect::<String>())).await;
        let names = store.names_holding(SERVER, NameKind::Player, "к").await.unwrap();
        assert_eq!([&names[0].text, &names[1].text], ["Коган", "Аксёнов 0"]);
    })
    .await;
}

#[tokio::test]
async fn the_limit_stops_a_file_and_raising_it_lets_the_rest_in() {
    on_each(async |store| {
        let (store, games) = (club_on(store).await.store, sample(10, 3));
        store.set_archive_limit(None, 0).await.unwrap();
        assert_eq!(add(&store, "one", &games).await.full, Some(Full::OfGames { limit: 0 }));
        assert_eq!(store.collections(SERVER).await.unwrap(), []);
        store.set_archive_limit(Some(SERVER), 4).await.unwrap();
        assert_eq!(
            add(&store, "one", &games).await,
            Added { new: 4, full: Some(Full::OfGames { limit: 4 }), ..Added::default() }
        );
        store.set_archive_limit(Some(SERVER), 10).await.unwrap();
        assert_eq!(add(&store, "one", &games).await, Added { new: 6, known: 4, ..Added::default() });
    })
    .await;
}

async fn play_and_resign(club: &mut Club) {
    club.pair(None).await;
    club.say(ALICE, "c3-d4").await;
    club.say(BOB, "b6-a5").await;
    club.order(BOB, Command::Resign).await;
}

async fn catch_up(club: &Club) {
    while club.service.archivist.step().await.unwrap() {}
}

async fn execute(store: &Store, sql: String) {
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&store.writer).await.unwrap();
}

#[tokio::test]
async fn a_damaged_index_stops_nothing_and_is_repaired_from_the_games() {
    on_each(async |store| {
        let (mut club, games) = (club_on(store).await, sample(12, 5));
        let store = club.store.clone();
        skip_numbers(&store).await;
        add(&store, "one", &games).await;
        play_and_resign(&mut club).await;
        catch_up(&club).await;
        let index =
            async || dump(&store).await.lines().filter(|row| row.starts_with("archive_pages")).collect::<String>();
        let whole = index().await;
        let spoil = || execute(&store, "UPDATE archive_pages SET body = body || '!'".into());

        spoil().await;
        assert!(found(&store, Search::default()).await < 13);
        assert_eq!(store.repair_archive(SERVER, drop).await.unwrap(), 13);
        add(&store, "one", &games).await;
        assert_eq!(index().await, whole);

        spoil().await;
        play_and_resign(&mut club).await;
        catch_up(&club).await;
        assert_eq!(store.archive_size(SERVER).await.unwrap(), 14);
        store.forget(UserId(ALICE)).await.unwrap();
    })
    .await;
}

#[tokio::test]
async fn a_server_whose_games_cannot_be_archived_holds_up_no_other() {
    let mut club = Club::new().await;
    play_and_resign(&mut club).await;
    let other = ServerId(2 << 22);
    club.place = Place { channel: ChannelId(11), server: Some(other), parent: None };
    play_and_resign(&mut club).await;
    execute(&club.store, format!("INSERT INTO archives VALUES ({SERVER}, 'spoilt', 0)")).await;
    assert!(club.service.archivist.step().await.is_err());
    catch_up(&club).await;
    let sizes =
        async |store: &Store| [store.archive_size(SERVER).await.unwrap(), store.archive_size(other).await.unwrap()];
    assert_eq!(sizes(&club.store).await, [0, 1]);

    execute(&club.store, format!("UPDATE archives SET numbered = 0 WHERE server = {SERVER}")).await;
    club.wait(Duration::from_secs(60)).await;
    club.service.archivist.settled().await;
    catch_up(&club).await;
    assert_eq!(sizes(&club.store).await, [1, 1]);
}

#[tokio::test]
async fn a_played_game_loses_each_forgotten_member_and_goes_with_the_last() {
    on_each(async |store| {
        let mut club = club_on(store).await;
        play_and_resign(&mut club).await;
        play_and_resign(&mut club).await;
        let (store, exported) = (club.store.clone(), club.contest().await.record());
        catch_up(&club).await;
        assert_eq!(
            add(&store, "export", &records(&exported.to_pdn())).await,
            Added { new: 0, known: 1, ..Added::default() }
        );
        assert_eq!(remove(&store, "export").await, 0);
        let of = |member| Search { player: Some(Key::member(UserId(member))), ..Search::default() };
        assert_eq!(found(&store, of(ALICE)).await, 2);

        store.forget(UserId(ALICE)).await.unwrap();
        assert_eq!([found(&store, of(ALICE)).await, found(&store, of(BOB)).await], [0, 2]);
        let total = store.explore(SERVER, &Walk::new(Position::start())).await.unwrap().total;
        assert_eq!(total, Results { games: 2, wins: 2, ..Results::default() });

        // Until they are erased they are only hidden, so that /forget rewrites no whole segment.
        store.forget(UserId(BOB)).await.unwrap();
        assert_eq!(found(&store, Search::default()).await, 0);
        assert_eq!(store.explore(SERVER, &Walk::new(Position::start())).await.unwrap().moves, []);
        assert!(!dump(&store).await.contains("bob") && store.archive_size(SERVER).await.unwrap() == 2);
        catch_up(&club).await;
        let left = dump(&store).await;
        assert!(!left.contains("archive_") && left.contains("numbered=2 games=0"), "{left}");
    })
    .await;
}

#[tokio::test]
async fn a_large_archive_is_thinned_before_its_server_is_deleted() {
    let (store, shards) = (Store::in_memory().await.unwrap(), Shards::all(1));
    add(&store, "large", &sample(1100, 4)).await;
    assert_eq!(store.servers(shards).await.unwrap(), [SERVER]);
    store.departed(SERVER, Time(0)).await.unwrap();
    assert!(!store.thin_expired_archive(shards, Time(1)).await.unwrap());
    let later = Time(0) + Duration::from_secs(30 * 86_400);
    store.sweep(shards, later).await.unwrap();
    assert_eq!(found(&store, Search::default()).await, 1100);
    while store.thin_expired_archive(shards, later).await.unwrap() {}
    assert_eq!(found(&store, Search::default()).await, 76);
    store.sweep(shards, later).await.unwrap();
    assert_eq!(dump(&store).await, "");
}

#[tokio::test]
async fn an_archive_is_not_thinned_before_its_server_can_have_been_heard_of() {
    let mut club = Club::new().await;
    add(&club.store, "large", &sample(10, 4)).await;
    execute(&club.store, "UPDATE archives SET games = 1005".into()).await;
    club.service.privacy.departed(SERVER).await.unwrap();
    club.restart_after(Duration::from_secs(31 * 86_400));
    for (seconds, left) in [(1, 10), (600, 0)] {
        club.wait(Duration::from_secs(seconds)).await;
        club.service.archivist.settled().await;
        catch_up(&club).await;
        assert_eq!(found(&club.store, Search::default()).await, left);
    }
}

#[tokio::test]
async fn looking_for_ended_games_reads_only_their_index() {
    let store = Store::in_memory().await.unwrap();
    let sql = format!("EXPLAIN QUERY PLAN SELECT id, server FROM games WHERE {} ORDER BY ended_at", played::WAITING);
    let plan = sqlx::query(AssertSqlSafe(sql)).fetch_one(&store.reader).await.unwrap().text("detail").unwrap();
    assert!(plan.contains("games_to_archive"), "{plan}");
}
