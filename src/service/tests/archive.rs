//! The archive as organisers and members use it.

use std::time::Duration;

use super::conversations::assert_snapshot;
use super::{ALICE, BOB, Club, HERE, assert_has};
use crate::model::{GameResult, Input, Language, Organisers, Place, ServerId};
use crate::rules::{Color, Variant};
use crate::service::{ExploreOptions, SearchOptions, Topic};
use crate::table::Command;

const GAMES: &str = r#"
[White "Блиндер Б."] [Black "Коган М."] [Event "Чемпионат"] [Date "1950.05.17"]
1. c3-d4 b6-a5 2. d4-c5 d6:b4 3. a3:c5 f6-g5 1-0
[White "Блиндер Б."] [Black "Коган И."] [Event "Чемпионат"] [Date "1950."]
1. c3-b4 b6-a5 2. b4-c5 {The same stake.} d6:b4 3. a3:c5 f6-e5 1/2-1/2
[White "Коган М"] [Black "Блиндер Б."] [Event "Матч"] [Date "1947"]
1. c3-d4 d6-c5 2. b2-c3 f6-g5 0-1
[White "Broken"]
1. c3-c4 *"#;

impl Club {
    async fn add_collection(&mut self, who: i64) -> String {
        self.act(who, "/collection add", async |service, place, input| {
            let input = Input { moderates: who == ALICE, ..input };
            service.collections.add(place, &input, "Classics", async { Some(GAMES.into()) }, drop).await
        })
        .await
    }

    async fn find(&mut self, options: SearchOptions) -> String {
        self.act(BOB, "/archive", async |service, place, input| service.archive.find(place, &input, options).await)
            .await
    }

    async fn explore(&mut self, options: ExploreOptions) -> String {
        self.act(BOB, "/explore", async |service, place, input| service.archive.explore(place, &input, options).await)
            .await
    }

    /// Alice beats Bob in one move each, and the archive has time to take the game.
    async fn short_game(&mut self) {
        self.say(ALICE, "g3-h4").await;
        self.say(BOB, "b6-a5").await;
        self.order(BOB, Command::Resign).await;
        self.service.archivist.settled().await;
        self.wait(Duration::from_secs(2)).await;
        self.service.archivist.settled().await;
        self.wait(Duration::from_secs(2)).await;
        self.service.archivist.settled().await;
    }
}

fn player(name: &str) -> SearchOptions {
    SearchOptions { player: Some(name.into()), ..SearchOptions::default() }
}

async fn preparation(language: Language, [games, export]: [&str; 2]) -> String {
    let mut club = Club::new().await;
    club.language = language;
    club.find(SearchOptions::default()).await;
    club.add_collection(BOB).await;
    club.add_collection(ALICE).await;
    club.find(player("коган")).await;
    club.find(SearchOptions { result: Some(GameResult::Win), date: Some("1947-1950".into()), ..player("блинд") }).await;
    club.explore(ExploreOptions {
        player: Some("Блиндер Б".into()), side: Some(Color::White), ..Default::default()
    })
    .await;
    club.press(BOB, "c3-b4").await;
    club.explore(ExploreOptions { opening: Some("kol".into()), ..ExploreOptions::default() }).await;
    club.press(BOB, games).await;
    club.press(BOB, export).await;
    club.act(ALICE, "/collection list", async |service, place, input| {
        service.collections.list(place, &input, 0).await.map(super::Answer::Private)
    })
    .await;
    club.transcript
}

#[tokio::test]
async fn preparing_against_a_player_reads_well_in_both_languages() {
    assert_snapshot("archive_en", &preparation(Language::English, ["Games", "Download all"]).await);
    assert_snapshot("archive_ru", &preparation(Language::Russian, ["Партии", "Скачать все"]).await);
}

#[tokio::test]
async fn a_game_that_was_found_by_a_position_opens_at_it_and_only_in_its_own_server() {
    let mut club = Club::new().await;
    club.add_collection(ALICE).await;
    club.explore(ExploreOptions { moves: Some("1. cd4 dc5".into()), ..ExploreOptions::default() }).await;
    assert_has(&club.press(BOB, "Games").await, "I found 1 game");
    assert_has(&club.press(BOB, "1. Коган").await, "`d6-c5`");
    club.place = Place { server: Some(ServerId(7)), ..HERE };
    assert_has(&club.press(BOB, "1. Коган").await, "no longer in the archive");
    assert_has(&club.explore(ExploreOptions::default()).await, "No game in the archive");
    club.place = Place { server: None, ..HERE };
    assert_has(&club.explore(ExploreOptions::default()).await, "server");
}

#[tokio::test]
async fn members_games_enter_unless_they_were_begun_in_a_private_thread() {
    let mut club = Club::new().await;
    club.act(ALICE, "/challenge", async |service, place, input| {
        let input = Input { in_private_thread: true, ..input };
        service.starts.challenge(place, input, Default::default(), Default::default()).await
    })
    .await;
    club.press(BOB, "Accept").await;
    club.short_game().await;
    assert_has(&club.find(SearchOptions::default()).await, "The archive is empty");

    club.pair(None).await;
    club.short_game().await;
    for name in ["<@2>", "@bob", "ALI"] {
        assert_has(&club.find(player(name)).await, "**alice – bob** · 1-0 · 2026.12.25 · Petrov's Game");
    }
    let (input, topic) = (club.input(BOB).await, Topic::Name(crate::archive::NameKind::Player));
    let suggested = club.service.archive.suggest(HERE, &input, topic, "li").await;
    assert_eq!(suggested.iter().map(|one| (&*one.shown, &*one.value)).collect::<Vec<_>>(), [("@alice", "<@1>")]);
    assert_eq!(club.service.archive.suggest(HERE, &input, Topic::Name(crate::archive::NameKind::Event), "").await, []);
}

#[tokio::test]
async fn a_collection_is_removed_only_by_an_organiser_who_confirms() {
    let mut club = Club::new().await;
    club.add_collection(ALICE).await;
    club.act(ALICE, "/collection remove", async |service, place, input| {
        service.collections.offer_removal(place, &Input { moderates: true, ..input }, "classics").await
    })
    .await;
    club.press(BOB, "Remove").await;
    assert_has(&club.find(SearchOptions::default()).await, "I found 3 games");
    let control = club.control("Remove");
    let removed = club.act(ALICE, "[Remove]", async |service, place, input| {
        service.press(place, Input { moderates: true, ..input }, control, drop).await
    });
    assert_has(&removed.await, "and 3 games with it");
    assert_has(&club.find(player("Блиндер Б.")).await, "no player named");
}

#[tokio::test]
async fn the_archive_is_closed_to_a_player_whose_rated_game_is_on_the_clock() {
    let mut club = Club::new().await;
    club.add_collection(ALICE).await;
    club.find(SearchOptions::default()).await;
    let earlier = ["1. Коган", "Download all"].map(|label| club.control(label));
    club.pair(Some("5+3")).await;
    assert_has(&club.explore(ExploreOptions::default()).await, "on the clock");
    assert_has(&club.find(SearchOptions::default()).await, "on the clock");
    for control in earlier {
        let pressed =
            club.act(BOB, "[Old]", async |service, place, input| service.press(place, input, control, drop).await);
        assert_has(&pressed.await, "on the clock");
    }
    club.order(BOB, Command::Resign).await;
    assert_has(&club.find(SearchOptions::default()).await, "I found 3 games");
}

#[tokio::test]
async fn a_member_with_no_games_is_not_taken_for_a_deleted_one() {
    let mut club = Club::new().await;
    let options = ExploreOptions { player: Some("<@3>".into()), ..ExploreOptions::default() };
    assert_has(&club.explore(options).await, "That member has no game");
}

#[tokio::test]
async fn where_everyone_may_organise_a_collection_is_added_to_by_whoever_began_it() {
    let mut club = Club::new().await;
    club.add_collection(ALICE).await;
    for (who, answer) in [(BOB, "Only the member who began"), (ALICE, "in the collection **Classics**")] {
        let added = club.act(who, "/collection add", async |service, place, mut input| {
            input.settings.organisers = Organisers::Everyone;
            service.collections.add(place, &input, "classics", async { Some("1. g3-h4 *".into()) }, drop).await
        });
        assert_has(&added.await, answer);
    }
}

#[tokio::test]
async fn an_option_that_cannot_count_is_refused_or_is_not_named() {
    let mut club = Club::new().await;
    club.add_collection(ALICE).await;
    assert!(!club.find(SearchOptions { side: Some(Color::Black), ..SearchOptions::default() }).await.contains("side"));
    let explored = club.act(BOB, "/explore", async |service, place, input| {
        let options = ExploreOptions { opening: Some("kol".into()), ..ExploreOptions::default() };
        service.archive.explore(place, &input.asking(Some(Variant::Pool)), options).await
    });
    assert_has(&explored.await, "those of Russian draughts");
}

#[tokio::test]
async fn a_page_of_games_with_long_names_fits_a_message() {
    let mut club = Club::new().await;
    let name = "a_".repeat(40);
    let game =
        |round| format!("[White \"{name}\"] [Black \"{name}\"] [Event \"{name}\"] [Round \"{round}\"] 1. cd4 *\n\n");
    club.act(ALICE, "/collection add", async |service, place, input| {
        let file = async { Some((0..10).map(game).collect::<String>().into()) };
        service.collections.add(place, &Input { moderates: true, ..input }, "Long", file, drop).await
    })
    .await;
    let list = club.service.archive.list(HERE, &club.input(BOB).await, &Default::default(), 0).await.unwrap();
    assert!(list.text.encode_utf16().count() <= 2000 && list.text.contains("10\\. "), "{}", list.text);
}

#[tokio::test]
async fn the_explorer_and_a_board_made_from_it_number_the_moves_as_the_game_does() {
    let mut club = Club::new().await;
    super::fair_play::import(&mut club, ALICE, "[FEN \"W:Wc3,g1:Bb8,h8\"] 24. c3-d4 *").await;
    club.press(ALICE, "End").await;
    assert_has(&club.press(ALICE, "Explorer").await, "▸ 24. `c3-d4`");
    assert_has(&club.press(BOB, "To the board").await, "▸ 24. `c3-d4`");
}

#[tokio::test]
async fn the_explorer_leads_back_to_its_board_with_the_moves_that_were_made_in_it() {
    let mut club = Club::new().await;
    club.add_collection(ALICE).await;
    club.study_line(BOB, "c3-d4 f6-e5").await;
    for label in ["Back", "Explorer", "d6-c5"] {
        club.press(BOB, label).await;
    }
    let (id, to_board) = (club.study_board(BOB).await.id, club.control("To the board"));
    assert_has(&club.tap(BOB, to_board.clone()).await, "The study board of **bob**\n▸ 1. `c3-d4` `d6-c5`");
    assert_eq!(club.study_board(BOB).await.id, id);
    assert_has(&club.exported(BOB).await, "1. c3-d4 f6-e5 (1... d6-c5) *");

    // Somebody whose board it is not gets a new one.
    assert_has(&club.tap(ALICE, to_board).await, "(private) The study board of **alice**\n▸ 1. `c3-d4` `d6-c5`");
    assert_has(&club.study_line(ALICE, "b2-c3").await, "(private) The study board of **alice**");
}
