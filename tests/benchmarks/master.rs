//! Master in every variant at once, from an empty cache, so that all the endgame tables are built while games go on.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::json;
use shashki::{Level, Variant, VariantGame};
use tokio::task::JoinSet;

use crate::fake::{ALICE, Discord, Member};
use crate::load::memory;
use crate::process::{Bot, Player};

#[derive(Clone, Copy, clap::Args)]
pub struct Plan {
    /// The games of each variant, each in a server of its own
    #[arg(long, default_value_t = 3)]
    games: usize,
    /// Moves are counted for this long, after as long again for building the tables
    #[arg(long, default_value_t = 30)]
    seconds: u64,
}

/// Reads messages until a board names one of `moves`, or until the first board if there are none.
async fn board_with(player: &Player, moves: &[String]) -> Option<String> {
    loop {
        let sent = player.next().await;
        let named = sent.text().split('`').find(|&text| moves.iter().any(|mv| mv == text)).map(str::to_owned);
        if sent.is_board() && (moves.is_empty() || named.is_some()) {
            return named;
        }
    }
}

/// Plays Easy's moves in one game after another, each as soon as the last is answered, and counts Master's.
async fn keep_playing(player: Player, variant: Variant, replies: Arc<AtomicUsize>) {
    let (discord, channel, who) = (&player.discord, player.channel, player.who);
    loop {
        let mut game = VariantGame::new(variant);
        discord.command(channel, who, "play", json!({ "level": "Master", "variant": variant.to_string() }));
        board_with(&player, &[]).await;
        while let Some(mv) = game.choose(Level::Easy, channel) {
            game.play(&mv).unwrap();
            discord.say(channel, who, &mv);
            let answers = if game.outcome().is_none() { game.legal_moves() } else { Vec::new() };
            if let Some(reply) = board_with(&player, &answers).await {
                game.play(&reply).unwrap();
                replies.fetch_add(usize::from(answers.len() > 1), Ordering::Relaxed);
            }
        }
    }
}

pub async fn run(plan: Plan) {
    let discord = Discord::start().await;
    discord.state().forgetful = true;
    let variants = Variant::ALL.repeat(plan.games);
    let player =
        |number| Player::new(&discord, discord.add_channel(Some(number)), Member { id: 100 + number, ..ALICE });
    let players: Vec<_> = (1..=variants.len() as u64).map(player).collect();
    // More than the tables can take, which is as good as the default of no limit.
    let bot = Bot::new(&discord).with("SHASHKI_TABLE_MEMORY", "4096").started(&discord).await;

    let (replies, mut games) = (Arc::new(AtomicUsize::new(0)), JoinSet::new());
    for (player, variant) in players.into_iter().zip(variants) {
        games.spawn(keep_playing(player, variant, replies.clone()));
    }
    tokio::time::sleep(Duration::from_secs(plan.seconds)).await;
    let built = std::fs::read_dir(bot.path("cache")).unwrap().count();
    replies.store(0, Ordering::Relaxed);
    tokio::time::sleep(Duration::from_secs(plan.seconds)).await;
    assert!(games.try_join_next().is_none(), "a game stopped");
    let rate = replies.load(Ordering::Relaxed) as f64 / plan.seconds as f64;
    println!("{built} files of tables; {rate:.1} moves with a choice a second, peak memory {}", memory(&bot, "VmHWM"));
}
