//! Playing, as members see it.

use serde_json::json;

use crate::fake::{ALICE, BOB, BOT, Discord, GRANTED, Member, until};
use crate::process::{Bot, Player};
use crate::{assert_has, club};

#[tokio::test]
async fn a_whole_game_is_played_in_a_channel_a_thread_and_a_direct_message() {
    let (discord, bot, alice) = club().await;
    let places =
        [(alice.channel, "Hard"), (discord.add_thread(alice.channel), "Hard"), (discord.add_channel(None), "Easy")];
    for (index, (channel, level)) in places.into_iter().enumerate() {
        let mut player = Player::new(&discord, channel, ALICE);
        // The thread takes its parent's level, and the direct message starts at Easy.
        let first = player.begin(if index == 0 { json!({ "level": level }) } else { json!({}) }).await;
        assert_has(first.text(), level);
        assert!(first.files[0].1.starts_with(b"\x89PNG"));
        assert_has(first.body["attachments"][0]["description"].as_str().unwrap(), "Blue: men on a1, c1");
        while player.game.outcome().is_none() {
            player.turn().await;
        }
        let pdn = player.agree().await;
        assert_has(&pdn, &format!("[Result \"{}\"]", player.game.outcome().unwrap()));
    }
    assert!(!bot.log().contains("ERROR") && !bot.log().contains("WARN"), "{}", bot.log());
}

#[tokio::test]
async fn chat_and_onlookers_get_no_answer_and_an_edit_retries_only_a_refused_move() {
    let (discord, _bot, mut alice) = club().await;
    alice.begin(json!({})).await;
    for chat in ["gg", "be4", "2-0", "c3-d4 was my plan", "see you at 10:30"] {
        discord.say(alice.channel, ALICE, chat);
    }
    discord.say(alice.channel, BOB, "c3-d4");
    let refused = discord.say(alice.channel, ALICE, "c3-e5");
    assert_has(alice.next().await.text(), "not legal");
    alice.agree().await;

    discord.edit(&refused, &alice.any_move());
    alice.reply().await;
    let position = alice.game.position();
    discord.edit(&refused, &position.route(position.legal_moves()[0]).to_string());
    alice.agree().await;
}

#[tokio::test]
async fn a_tap_updates_the_latest_board_and_never_an_older_one() {
    let (discord, _bot, mut alice) = club().await;
    let first = alice.begin(json!({})).await;
    let bob = Player::new(&discord, alice.channel, BOB);
    assert!(bob.press(&first, "c3-d4").await.is_private());

    discord.press(&first, ALICE, &alice.any_move());
    let answer = alice.board().await;
    assert!(answer.edited);
    let second = alice.reply_from(answer).await;
    let stale = alice.press(&first, "c3-d4").await;
    assert!(stale.is_private());
    assert_has(stale.text(), "out of date");

    discord.say(alice.channel, BOB, "nice one");
    alice.agree().await;
    discord.press(&second, ALICE, &alice.any_move());
    assert!(!alice.reply().await.edited);
}

#[tokio::test]
async fn without_message_content_menus_commands_and_mentions_play_the_game() {
    let discord = Discord::start().await;
    discord.state().hides_content = true;
    let mut alice = Player::new(&discord, discord.add_channel(Some(1)), ALICE);
    let mut bot = Bot::new(&discord).started(&discord).await;
    assert_eq!(bot.log().matches("Message Content Intent is off").count(), 1);
    let first = alice.begin(json!({ "fen": "W:WKc1,Ke1,Kg1,Kb2,Kh2:Bb8,d8,f8,h8,a7,e7,b6" })).await;
    assert_has(first.text(), "I cannot read plain chat");
    assert!(alice.game.position().legal_moves().len() > 25);

    bot.kill();
    bot.start(&discord).await;
    discord.press(&first, ALICE, &alice.choose(alice.game.position().read_move("h2-g3").unwrap()));
    alice.reply().await;
    discord.command(alice.channel, ALICE, "move", json!({ "move": alice.any_move() }));
    alice.reply().await;
    discord.say(alice.channel, ALICE, &format!("<@{BOT}> {}", alice.any_move()));
    alice.reply().await;
    alice.agree().await;
}

#[tokio::test]
async fn move_suggests_the_legal_moves_that_fit_what_is_typed() {
    let (discord, _bot, mut alice) = club().await;
    alice.begin(json!({})).await;
    discord.autocomplete(alice.channel, ALICE, "move", json!({ "move": "C3" }));
    let choices = until("suggestions", || discord.state().suggestions.pop()).await;
    assert_eq!(
        choices.as_array().unwrap().iter().map(|choice| &choice["value"]).collect::<Vec<_>>(),
        ["c3-b4", "c3-d4"]
    );
}

#[tokio::test]
async fn a_busy_channel_sends_the_next_player_to_a_thread_or_says_why_not() {
    let (discord, _bot, mut alice) = club().await;
    alice.begin(json!({})).await;
    let bob = Player::new(&discord, alice.channel, BOB);
    discord.fail("POST /threads", 403, 50_013);
    let refusal = bob.command("play", json!({})).await;
    assert_has(refusal.text(), "**alice**");
    assert_has(refusal.text(), "Create Public Threads");

    let moved = bob.command("play", json!({})).await;
    let thread = moved.text().split(['#', '>']).nth(1).unwrap().parse().unwrap();
    assert_has(discord.next(thread).await.text(), "**bob** (blue)");
    assert!(discord.state().requests.contains(&(format!("PUT channels/{thread}/thread-members/2"), 200)));
    let listed = bob.command("games", json!({})).await;
    assert_has(listed.text().lines().nth(1).unwrap(), &format!("<#{thread}>"));
    alice.agree().await;
}

#[tokio::test]
async fn a_challenge_pings_each_player_alone_and_a_flag_falls_unprompted() {
    let (discord, _bot, alice) = club().await;
    let robot = json!({ "id": "9", "username": "robot", "bot": true });
    assert_has(alice.command("challenge", json!({ "opponent": robot })).await.text(), "Bots cannot");
    let rude = Player::new(&discord, alice.channel, Member { name: "@everyone", ..ALICE });
    let challenge = rude.command("challenge", json!({ "opponent": BOB.user(), "clock": "0.05+0" })).await;
    assert_eq!(challenge.body["allowed_mentions"], json!({ "parse": [], "users": ["2"] }));
    assert!(!challenge.text().contains("@everyone"));
    discord.press(&challenge, BOB, "Accept");
    let first = alice.board().await;
    assert_has(first.text(), "0:03");
    assert_eq!(first.body["allowed_mentions"], json!({ "parse": [], "users": ["1"] }));
    for (who, route) in [(ALICE, "c3-d4"), (BOB, "b6-a5")] {
        discord.say(alice.channel, who, route);
        alice.board().await;
    }
    loop {
        let sent = alice.next().await;
        if sent.is_board() {
            assert_has(sent.text(), "**bob** wins");
            break assert_has(sent.text(), "1662 (+162)");
        }
    }
    let stats = alice.command("stats", json!({ "member": BOB.user() })).await;
    assert_has(stats.text(), "Against people: 1 win, 0 draws, 0 losses");
    assert!(stats.files[0].1.starts_with(b"\x89PNG"));
}

#[tokio::test]
async fn an_attached_file_is_stepped_through_replayed_and_played_on() {
    let (discord, _bot, mut alice) = club().await;
    let text = "[White \"Иванов\"]\n1. c3-d4 b6-a5 2. d4-c5 *\n\n1. c3-e5 *\n\n1. g3-h4 *";
    let file = discord.upload("club.pdn", &encoding_rs::WINDOWS_1251.encode(text).0);
    let list = alice.command("import", json!({ "file": file })).await;
    assert!(list.is_private());
    assert_has(list.text(), "I read 2 games");
    assert_has(list.text(), "Game 2: move 1. c3-e5");
    let start = alice.press(&list, "1. Иванов").await;
    let step = alice.press(&alice.press(&start, "End").await, "Back").await;
    assert_has(step.text(), "1. `c3-d4` `b6-a5`\n");
    discord.press(&step, ALICE, "Replay");
    let replay = std::iter::from_fn(|| Some(alice.next()));
    for sent in replay {
        if let Some((_, bytes)) = sent.await.files.first() {
            assert!(bytes.starts_with(b"GIF89a"));
            break;
        }
    }
    discord.press(&step, ALICE, "Play on");
    assert_has(alice.board().await.text(), "does not enter the score");
    for text in ["c3-d4", "b6-a5"] {
        alice.choose(alice.game.position().read_move(text).unwrap());
    }
    alice.agree().await;
}

#[tokio::test]
async fn a_comment_and_a_lessons_name_are_written_in_modals() {
    let (discord, _bot, alice) = club().await;
    let board = alice.command("study", json!({ "moves": "c3-d4", "comment": "Old." })).await;
    let modal = discord.fill_in(&board, ALICE, "Comment", "The centre.").await;
    let field = &modal["components"][0]["components"][0];
    assert_eq!((&field["label"], &field["value"]), (&json!("1. c3-d4"), &json!("Old.")));
    let board = alice.next().await;
    assert!(board.edited && !board.is_private());
    assert_has(board.text(), "💬 The centre.");

    discord.fill_in(&board, ALICE, "Save as a lesson", "Openings").await;
    assert_has(alice.next().await.text(), "saved the lesson **Openings**");
    let lesson = alice.command("lesson open", json!({ "name": "open" })).await;
    assert!(lesson.is_private());
    assert_has(alice.press(&lesson, "Forward").await.text(), "💬 The centre.");
}

#[tokio::test]
async fn permissions_are_checked_and_named() {
    let (discord, _bot, mut alice) = club().await;
    let muted = Player::new(&discord, alice.channel, Member { bot_permissions: GRANTED & !(1 << 15), ..ALICE });
    assert_has(muted.command("play", json!({})).await.text(), "**Attach Files**");
    alice.begin(json!({})).await;
    assert_has(alice.command("abort", json!({})).await.text(), "Manage Messages");
    assert_has(alice.command("settings", json!({ "language": "Russian" })).await.text(), "Manage Server");

    let admin = Player::new(&discord, alice.channel, Member { permissions: 1 << 5 | 1 << 13, ..BOB });
    assert_has(admin.command("abort", json!({})).await.text(), "aborted");
    let elsewhere = discord.add_channel(Some(1)).to_string();
    admin.command("settings", json!({ "language": "Russian", "allow": { "id": elsewhere, "type": 0 } })).await;
    assert_eq!(alice.command("play", json!({})).await.text(), format!("На этом сервере играют здесь: <#{elsewhere}>."));
}

#[tokio::test]
async fn commands_fit_discords_limits_in_both_languages_and_pages_are_private() {
    let (discord, _bot, alice) = club().await;
    let commands = discord.state().commands.clone();
    let russian = |item: &serde_json::Value, field: &str| item[field]["ru"].as_str().unwrap().to_owned();
    for siblings in commands.iter().filter_map(|command| command["options"].as_array()).chain([&commands]) {
        let names: std::collections::HashSet<_> =
            siblings.iter().map(|item| russian(item, "name_localizations")).collect();
        assert_eq!(names.len(), siblings.len(), "{names:?}");
        assert!(
            names.iter().all(|name| name.chars().count() <= 32 && name.chars().all(char::is_lowercase)),
            "{names:?}"
        );
        for item in siblings {
            for about in [item["description"].as_str().unwrap(), &russian(item, "description_localizations")] {
                assert!(about.chars().count() <= 100, "{about}");
            }
        }
    }
    let boris = Player::new(&discord, alice.channel, Member { locale: "ru", ..BOB });
    for (player, title) in [(&alice, "Rules of Russian draughts"), (&boris, "Русские шашки: правила")]
    {
        let (rules, help) = (player.command("rules", json!({})).await, player.command("help", json!({})).await);
        assert!(rules.is_private() && help.is_private());
        assert_eq!(rules.body["embeds"][0]["title"], title);
        let list = player.press(&help, if player.who.locale == "ru" { "Все команды" } else { "All commands" }).await;
        for command in &commands {
            let name = if player.who.locale == "ru" {
                russian(command, "name_localizations")
            } else {
                command["name"].as_str().unwrap().into()
            };
            assert_has(&list.body["embeds"].to_string(), &format!("**/{name}**"));
        }
    }
}

#[tokio::test]
async fn a_review_that_outlasts_the_three_seconds_still_arrives() {
    let (discord, _bot, alice) = club().await;
    let mut game = shashki::Game::new(shashki::Position::start());
    let mut text = String::new();
    while game.moves().len() < 40 && game.outcome().is_none() {
        let mv = shashki::Level::Easy.choose(&game.position(), 1).unwrap();
        text += &format!("{} ", game.position().route(mv));
        game.play(mv).unwrap();
    }
    let imported = alice.command("import", json!({ "text": text })).await;
    discord.press(&imported, ALICE, "Review");
    let mut sent = alice.next().await;
    let was_reported = sent.files.is_empty();
    while sent.files.is_empty() {
        assert_has(sent.text(), "Reviewing the game");
        sent = alice.next().await;
    }
    assert!(sent.is_private());
    assert_has(sent.text(), "Blue: accuracy");
    // A walk takes the place of the board, and so leaves the report of its progress to be deleted.
    if was_reported && sent.message["id"] == imported.message["id"] {
        let is_deletion = |(route, status): &(String, u16)| route.starts_with("DELETE webhooks") && *status == 200;
        until("deletion", || discord.state().requests.iter().any(is_deletion).then_some(())).await;
    }
}

#[tokio::test]
async fn a_move_tapped_on_a_private_answer_is_shown_to_the_channel() {
    let (discord, _bot, mut alice) = club().await;
    alice.begin(json!({})).await;
    let route = alice.any_move();
    let question = alice.command("move", json!({ "move": format!("{route}?") })).await;
    discord.press(&question, ALICE, &route);
    assert!(question.is_private() && !alice.reply().await.is_private());
}
