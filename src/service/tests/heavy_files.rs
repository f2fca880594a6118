//! Imports whose text is out of all proportion to their moves.

use super::fair_play::import;
use super::*;
use crate::view::GameRef;

/// The annotated PDN that comes with the summary of Alice's board.
async fn reviewed_file(club: &Club) -> String {
    let (input, board) = (club.input(ALICE).await, GameRef::Board(club.study_board(ALICE).await.id));
    let summary = club.service.reviews.summary(HERE, &input, board, &drop).await;
    let Ok(Answer::Private(mut summary)) = summary else { panic!("{summary:?}") };
    String::from_utf8(summary.files.pop().unwrap().content.bytes()).unwrap()
}

#[tokio::test]
async fn a_game_too_long_for_a_board_opens_as_its_outline_and_is_reviewed_with_its_notes() {
    let mut club = Club::new().await;
    let long = format!("[White \"Ivanov\"]\n1. c3-d4 {}b6-a5 *\n\n", "(cb4 {a thought}) ".repeat(4000));
    assert_has(&import(&mut club, ALICE, &long.repeat(2)).await, "[2. Ivanov");
    let (id, _) = club.store.import_of(UserId(ALICE)).await.unwrap().unwrap();
    let page = club.store.import_page(id, UserId(ALICE), 0).await.unwrap().unwrap();
    assert!(page.games.concat().len() < 500, "{page:?}");
    assert_has(&club.press(ALICE, "2. Ivanov").await, "notes are too long for the board");
    assert_has(&club.press(ALICE, "End").await, "b6-a5");

    assert_eq!(reviewed_file(&club).await.matches("thought").count(), 4000);

    import(&mut club, ALICE, "1. c3-d4 *").await;
    assert_eq!(club.store.long_import(id, UserId(ALICE), 0).await.unwrap(), None);
}

#[tokio::test]
async fn a_game_that_is_listed_by_its_outline_opens_with_its_notes_if_a_board_holds_them() {
    let pdn = format!("1. c3-d4 {{{}}} b6-a5 {{At last.}} *", "a thought ".repeat(1000));
    let mut club = Club::new().await;
    assert!(!import(&mut club, ALICE, &pdn).await.contains("too long"));
    assert_has(&club.press(ALICE, "End").await, "💬 At last.");

    club.comment(ALICE, "Mine.").await;
    assert_has(&reviewed_file(&club).await, "{Mine.}");
}

#[tokio::test]
async fn a_game_that_grows_in_the_storing_still_opens() {
    let pdn = format!("[Event \"{}\"]\n1. c3-d4 *", "a\\b".repeat(1300));
    assert_has(&import(&mut Club::new().await, ALICE, &pdn).await, "[End]");
}

#[tokio::test]
async fn a_failed_import_keeps_the_last() {
    let mut club = Club::new().await;
    import(&mut club, ALICE, "1. c3-d4 b6-a5 *").await;
    assert_has(&import(&mut club, ALICE, "1. c3-c5 *").await, "could not read");
    assert_has(&club.press(ALICE, "End").await, "b6-a5");
}
