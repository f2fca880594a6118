//! `/explore`, `/archive` and the suggestions of names in a server with a million games, each from the command to the
//! answer's arrival. The games are added once, by `archive add`, and the database is kept for later runs.

use std::time::Instant;

use serde_json::{Value, json};

use super::games::{self, GAMES_A_FILE};
use super::{Storage, archive_command, bytes_held, games_held, load, processor_time, start_adding};
use crate::fake::{ALICE, Discord, until};
use crate::process::{Bot, Player};

const REPEATS: u32 = 30;

#[derive(clap::Args)]
pub struct Plan {
    /// How many files of 100,000 games the archive holds
    #[arg(long, default_value_t = 10)]
    files: u64,
    #[command(flatten)]
    storage: Storage,
}

/// Adds the files that the archive lacks. One that was cut short is added again, and so completed.
async fn fill(url: &str, Plan { files, storage }: &Plan) {
    let limit = archive_command(url, &["limit", &(files * GAMES_A_FILE).to_string()]).output().unwrap();
    assert!(limit.status.success(), "{}", String::from_utf8_lossy(&limit.stderr));
    for number in games_held(url).await / GAMES_A_FILE..*files {
        let file = games::file(&storage.folder(), number);
        let began = Instant::now();
        assert!(start_adding(url, &file).wait().unwrap().success());
        println!("file {} of {files}: {:.1?}, load {}", number + 1, began.elapsed(), load());
    }
}

fn questions() -> Vec<(&'static str, Value)> {
    let after_two_plies = "W:Wa1,c1,e1,g1,b2,d2,f2,h2,a3,e3,g3,d4:Ba5,d6,f6,h6,a7,c7,e7,g7,b8,d8,f8,h8";
    let everything = json!({
        "player": "Завсегдатаев", "opponent": "стов 77777", "result": "Won", "event": "Турнир 7", "date": "1930-2020",
        "opening": "Отыгрыш", "fen": "start", "variant": "Russian",
    });
    vec![
        ("explore", json!({})),
        ("explore", json!({ "fen": after_two_plies })),
        ("explore", json!({ "player": "Завсегдатаев", "side": "Blue" })),
        ("archive", json!({})),
        ("archive", json!({ "player": "Завсегдатаев" })),
        ("archive", json!({ "player": "Шашистов 77" })),
        ("archive", json!({ "player": "сегдат" })),
        ("archive", json!({ "opponent": "Завсегдатаев", "result": "Won" })),
        ("archive", json!({ "event": "Турнир 7" })),
        ("archive", json!({ "date": "1930-2020" })),
        ("archive", json!({ "result": "Drawn" })),
        ("archive", json!({ "opening": "Отказанная игра Бодянского" })),
        ("archive", json!({ "fen": "start" })),
        ("archive", everything),
        (
            "archive",
            json!({ "player": "Завсегдатаев", "result": "Won", "date": "1930-2020", "opening": "Кол", "fen": "start" }),
        ),
        // Every segment has games that meet all of these, so no condition narrows what has to be read.
        (
            "archive",
            json!({
                "player": "Завсегдатаев", "result": "Won", "date": "1930.06-2020.06", "fen": "start",
                "opening": "Отказанная игра Бодянского", "variant": "Russian",
            }),
        ),
    ]
}

/// Times a question, asked by another member each time, since one member may ask only so often.
async fn measure(bot: &Bot, alice: &mut Player, what: &str, ask: impl AsyncFn(&Player) -> (Instant, String)) {
    let (mut times, mut answer, before) = (Vec::new(), String::new(), processor_time(bot.pid()));
    for _ in 0..REPEATS {
        alice.who.id += 1;
        let (asked, answered) = (Instant::now(), ask(alice).await);
        times.push(answered.0 - asked);
        answer = answered.1;
    }
    let processor = (processor_time(bot.pid()) - before) / REPEATS;
    println!("{what}\n  {}; the bot's processor {processor:.1?}, load {}\n  {answer}", crate::spread(times), load());
}

pub async fn run(plan: Plan) {
    let url = plan.storage.url(&plan.storage.folder().join("shashki.db"));
    fill(&url, &plan).await;
    let games = games_held(&url).await;
    println!("{games} games, {} bytes each", bytes_held(&url).await / games);

    let discord = Discord::start().await;
    let mut alice = Player::new(&discord, discord.add_channel(Some(1)), ALICE);
    let bot = Bot::new(&discord).with("DATABASE_URL", &url).started(&discord).await;
    for (name, options) in questions() {
        let ask = async |alice: &Player| {
            let answer = alice.command(name, options.clone()).await;
            (answer.at, answer.text().lines().take(2).collect::<Vec<_>>().join(" "))
        };
        measure(&bot, &mut alice, &format!("/{name} {options}"), ask).await;
    }
    for typed in ["", "ш", "77777"] {
        let ask = async |alice: &Player| {
            discord.autocomplete(alice.channel, alice.who, "archive", json!({ "player": typed }));
            let offered = until("suggestions", || {
                Some(std::mem::take(&mut discord.state().suggestions)).filter(|all| !all.is_empty())
            })
            .await;
            (Instant::now(), offered[0].to_string())
        };
        measure(&bot, &mut alice, &format!("suggesting players for {typed:?}"), ask).await;
    }
}
