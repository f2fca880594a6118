//! Saved lessons: who opens, replaces and deletes them, and what becomes of them.

use super::boards::ANNOTATED;
use super::fair_play::import;
use super::*;
use crate::store::tests::dump;

const ABROAD: Place = Place { channel: ChannelId(12), server: Some(ServerId(2 << 22)), parent: None };

impl Club {
    pub async fn save_lesson(&mut self, who: i64, name: &str) -> String {
        let command =
            async |service: &Arc<Service>, place, input| service.lessons.save_latest(place, &input, name).await;
        self.act(who, "/lesson save", command).await
    }

    async fn open_lesson(&mut self, who: i64, name: Option<&str>) -> String {
        let command =
            async |service: &Arc<Service>, place, input| service.lessons.open(place, &input, name, true).await;
        self.act(who, "/lesson open", command).await
    }

    async fn delete_lesson(&mut self, who: i64, name: &str, moderates: bool) -> String {
        self.act(who, "/lesson delete", async |service, place, input| {
            service.lessons.offer_deletion(place, &Input { moderates, ..input }, name).await
        })
        .await
    }
}

#[tokio::test]
async fn a_lesson_reads_well_in_both_languages() {
    let english = (Language::English, "lesson_en", ["Forward", "Show to", "Flip", "Open the lesson"]);
    let russian = (Language::Russian, "lesson_ru", ["Вперёд", "Показать в", "Перевернуть", "Открыть урок"]);
    for (language, name, [forward, show, flip, open]) in [english, russian] {
        let mut club = Club::new().await;
        club.language = language;
        club.open_lesson(BOB, None).await;
        import(&mut club, ALICE, ANNOTATED).await;
        for label in [forward, flip, show] {
            club.press(ALICE, label).await;
        }
        club.say(ALICE, "d6-c5 b2-c3").await;
        club.comment(ALICE, "Городская партия.").await;
        club.save_lesson(ALICE, "Кол").await;
        club.press(BOB, open).await;
        club.save_lesson(BOB, "кол").await;
        club.open_lesson(BOB, None).await;
        club.delete_lesson(ALICE, "Кол", false).await;
        super::conversations::assert_snapshot(name, &club.transcript);
    }
}

#[tokio::test]
async fn any_member_opens_a_copy_of_a_lesson_in_any_channel_and_no_other_server_sees_it() {
    let mut club = Club::new().await;
    assert_has(&club.save_lesson(ALICE, "Kol").await, "no study board");
    import(&mut club, ALICE, ANNOTATED).await;
    club.press(ALICE, "Flip").await;
    assert_has(&club.save_lesson(ALICE, " The  Kol ").await, "saved the lesson **The Kol**");
    let saved = club.study_board(ALICE).await;
    club.restart_after(seconds(5));

    club.place = Place { channel: ChannelId(11), ..HERE };
    assert_eq!(club.service.lessons.suggest(club.place, &club.input(BOB).await, "KO").await, ["The Kol"]);
    assert_has(&club.open_lesson(BOB, Some("kol")).await, "(private) 📖 **The Kol**\n**Sokov – Kogan**");
    club.press(BOB, "a3-b4").await;
    club.open_lesson(CAROL, Some("the kol")).await;
    let opened = club.study_board(CAROL).await;
    assert_eq!((opened.tree, opened.bottom), (saved.tree, saved.bottom));

    club.place = ABROAD;
    assert!(club.service.lessons.suggest(ABROAD, &club.input(ALICE).await, "").await.is_empty());
    assert_has(&club.open_lesson(ALICE, Some("The Kol")).await, "no lesson called");
    assert_has(&club.press(ALICE, "Open the lesson").await, "replaced or deleted");
}

#[tokio::test]
async fn a_lesson_is_replaced_or_deleted_by_its_author_or_a_moderator_and_never_unasked() {
    let mut club = Club::new().await;
    club.study_line(ALICE, "c3-d4").await;
    club.save_lesson(ALICE, "Kol").await;
    club.say(ALICE, "b6-a5").await;
    assert_has(&club.save_lesson(ALICE, "Kol").await, "saved the lesson");

    import(&mut club, ALICE, "1. g3-h4 *").await;
    assert_has(&club.save_lesson(ALICE, "KOL").await, "Replace it with your board?");
    assert_has(&club.open_lesson(BOB, Some("Kol")).await, "Next: 1. `c3-d4`");
    assert_has(&club.save_lesson(BOB, "Kol").await, "is by **alice**");
    club.press(ALICE, "Replace it").await;
    assert_has(&club.open_lesson(BOB, Some("Kol")).await, "Next: 1. `g3-h4`");

    assert_has(&club.delete_lesson(BOB, "Kol", false).await, "is by **alice**");
    club.delete_lesson(CAROL, "Kol", true).await;
    assert_has(&club.press(BOB, "Delete it").await, "is by **alice**");
    assert_has(&club.press(ALICE, "Delete it").await, "is deleted");
    assert_has(&club.open_lesson(BOB, None).await, "Nobody has saved");
}

#[tokio::test]
async fn a_board_asks_before_it_replaces_a_lesson_that_has_taken_the_name_of_its_own() {
    let mut club = Club::new().await;
    club.study_line(ALICE, "c3-d4").await;
    club.save_lesson(ALICE, "Kol").await;
    let first = club.control("Back");
    import(&mut club, ALICE, ANNOTATED).await;
    club.save_lesson(ALICE, "Kol").await;
    club.press(ALICE, "Replace it").await;
    club.tap(ALICE, first).await;
    assert_has(&club.save_lesson(ALICE, "Kol").await, "Replace it with your board?");
}

#[tokio::test]
async fn forgetting_deletes_a_members_lessons_and_takes_their_name_off_those_of_others() {
    let mut club = Club::new().await;
    club.pair(None).await;
    club.open_game().await;
    club.order(BOB, Command::Resign).await;
    for (who, name) in [(ALICE, "Mine"), (CAROL, "A pupil's game")] {
        club.press(who, "Study").await;
        club.save_lesson(who, name).await;
    }
    club.tap(ALICE, Control::Forget(UserId(ALICE))).await;
    let left = dump(&club.store).await;
    assert!(!left.contains("alice") && !left.contains("Mine"), "{left}");
    assert_has(&club.press(CAROL, "Forward").await, "**Blue – bob**");
    assert_has(&club.open_lesson(BOB, Some("pupil")).await, "**Blue – bob**");
}

#[tokio::test]
async fn a_player_on_a_rated_minutes_clock_cannot_look_at_a_lesson() {
    let mut club = Club::new().await;
    club.study_line(CAROL, "c3-d4 b6-a5").await;
    club.save_lesson(CAROL, "Kol").await;
    club.open_lesson(BOB, Some("Kol")).await;
    let earlier = ["Forward", "Export", "Replay"].map(|label| club.control(label));
    club.pair(Some("5+3")).await;
    assert_has(&club.open_lesson(BOB, Some("Kol")).await, "on the clock");
    for control in earlier {
        assert_has(&club.tap(BOB, control).await, "on the clock");
    }
    assert_has(&club.open_lesson(CAROL, Some("Kol")).await, "Next: 1. `c3-d4`");
}

#[tokio::test]
async fn the_buttons_that_open_a_lesson_outlive_its_replacement() {
    let (mut club, mut buttons) = (Club::new().await, Vec::new());
    for moves in ["c3-d4", "b6-a5", "d4-c5"] {
        club.study_line(ALICE, moves).await;
        club.save_lesson(ALICE, "Kol").await;
        buttons.push(club.control("Open the lesson"));
    }
    for button in buttons {
        assert_has(&club.tap(BOB, button).await, "**Kol**");
        assert_eq!(club.study_board(BOB).await.line.moves().len(), 3);
    }
}

#[tokio::test]
async fn a_lesson_hides_the_moves_under_a_comment_and_study_leaves_it_alone() {
    let mut club = Club::new().await;
    let own = import(&mut club, ALICE, "{How would you begin?} 1. g3-h4 (1. g3-f4) *").await;
    assert!(!own.contains("||") && own.contains("\n[g3-h4] [g3-f4]"), "{own}");
    club.save_lesson(ALICE, "Kol").await;
    let opened = club.open_lesson(BOB, Some("Kol")).await;
    assert_has(&opened, "||Next: 1. `g3-h4`. Also: `g3-f4`.||");
    assert_has(&opened, "\n[a3-b4]");
    assert!(club.study_line(BOB, "c3-d4").await.starts_with("The study board of **bob**\n▸"));
}
