//! A server's results and games: the leaderboard, a member's score, statistics and games, and the running games.

use super::buttons::{Button, MenuEntry, pager};
use super::{Attachment, Content, Control, GameRef, HistoryPage, MENU_LENGTH, Reply, Row, Words, say};
use crate::engine::Level;
use crate::model::{GameResult, Person, RunningGame, UserId};
use crate::rating::{FIRST_RATING, Standing, Statistics, Streak, Tallies, Tally};
use crate::render::Chart;
use crate::table::Contest;

pub(crate) const LEADERS_A_PAGE: usize = 10;
/// As many as always fit in a message.
pub(crate) const RUNNING_SHOWN: usize = 15;

/// Results are kept for each variant apart, so a page of them begins by saying whose they are.
fn under_variant(words: Words, text: String) -> String {
    format!("-# {}\n{text}", words.variant_name())
}

fn rating(standing: &Standing) -> String {
    format!("{}{}", standing.rating, if standing.provisional { "?" } else { "" })
}

pub(crate) fn score(words: Words, person: &Person, tallies: &Tallies) -> Reply {
    let mut lines = vec![say!(words, "score-title", name = words.bold(&person.name))];
    for &level in Level::ALL {
        let tally = tallies.0.get(&Some(level.into())).copied().unwrap_or_default();
        lines.push(say!(words, "score-line", level = words.level(level), wins = tally.wins, losses = tally.losses));
    }
    lines.push(say!(words, "score-note"));
    under_variant(words, lines.join("\n")).into()
}

pub(crate) fn leaderboard(words: Words, page: usize, leaders: &[Standing], total: usize) -> Reply {
    if total == 0 {
        return under_variant(words, say!(words, "leaders-none")).into();
    }
    let pages = total.div_ceil(LEADERS_A_PAGE);
    let mut lines = vec![under_variant(words, say!(words, "leaders-title", page = page + 1, pages = pages))];
    for (standing, rank) in leaders.iter().zip(page * LEADERS_A_PAGE + 1..) {
        let name = words.bold(&standing.name);
        lines.push(say!(
            words,
            "leaders-line",
            rank = rank,
            name = name,
            rating = rating(standing),
            n = standing.games
        ));
    }
    lines.extend(leaders.iter().any(|standing| standing.provisional).then(|| say!(words, "leaders-provisional")));
    let pager = pager(words, page, pages, |page| Control::Leaders(page).in_variant(words.variant));
    Reply { controls: pager.into_iter().collect(), ..lines.join("\n").into() }
}

pub(crate) fn statistics(words: Words, person: &Person, statistics: &Statistics) -> Reply {
    let puzzles = statistics.puzzle_rating.map(|rating| say!(words, "stats-puzzles", rating = rating));
    let name = words.bold(&person.name);
    let others = (!statistics.other_variants.is_empty())
        .then(|| say!(words, "stats-others", variants = words.variant_list(statistics.other_variants.iter().copied())));
    if statistics.games == 0 {
        let lines = std::iter::once(say!(words, "stats-none", name = name)).chain(puzzles).chain(others);
        return under_variant(words, lines.collect::<Vec<_>>().join("\n")).into();
    }
    let mut lines = vec![match &statistics.standing {
        Some((standing, rank)) => say!(words, "stats-rated", name = name, rating = rating(standing), rank = *rank),
        None => say!(words, "stats-unrated", name = name),
    }];
    for (level, &Tally { wins, draws, losses }) in &statistics.tallies.0 {
        let against = level
            .map_or_else(|| say!(words, "stats-people"), |level| say!(words, "stats-bot", level = words.level(level)));
        lines.push(say!(words, "stats-line", against = against, wins = wins, draws = draws, losses = losses));
    }
    lines.extend(statistics.streak.filter(|streak| streak.length > 1).map(|Streak { result, length }| {
        let id = match result {
            GameResult::Win => "streak-wins",
            GameResult::Draw => "streak-draws",
            GameResult::Loss => "streak-losses",
        };
        say!(words, id, n = length)
    }));
    lines.extend(puzzles);
    lines.extend(others);
    let buttons = vec![
        Button::plain(
            say!(words, "button-history", n = statistics.games),
            Control::History(HistoryPage { member: person.id, page: None }).in_variant(words.variant),
        ),
        Button::plain(say!(words, "button-archive"), Control::ExportGames(person.id).in_variant(words.variant)),
    ];
    let files = rating_chart(words, person, statistics).into_iter().collect();
    Reply { files, controls: vec![Row::Buttons(buttons)], ..under_variant(words, lines.join("\n")).into() }
}

fn rating_chart(words: Words, person: &Person, statistics: &Statistics) -> Option<Attachment> {
    let (first, last) = (statistics.ratings.first()?, statistics.ratings.last()?);
    let from_the_start = statistics.standing.as_ref()?.0.games as usize <= statistics.ratings.len();
    let ratings = statistics.ratings.iter().map(|&(_, rating)| rating as f64);
    let values: Vec<_> = from_the_start.then_some(FIRST_RATING as f64).into_iter().chain(ratings).collect();
    let alt = say!(words, "stats-chart.alt", first = values[0] as i64, last = last.1);
    let chart = Chart {
        values,
        range: None,
        baseline: Some(FIRST_RATING as f64),
        marks: Vec::new(),
        title: say!(words, "stats-chart", name = &person.name),
        ends: [first.0.date(), last.0.date()],
    };
    Some(Attachment { name: "rating.png".into(), alt: Some(alt), content: Content::Chart(Box::new(chart)) })
}

/// A page of a member's games, each of which opens on a study board.
pub(crate) fn history(words: Words, user: UserId, page: usize, games: &[Contest]) -> Reply {
    if games.is_empty() {
        return say!(words, "history-none").into();
    }
    let entry = |contest: &Contest| MenuEntry {
        label: super::thread_name(words, &contest.seats),
        detail: format!(
            "{} · {} · {}",
            contest.result(),
            contest.started_at.date(),
            say!(words, "game-length", n = contest.game.moves().len().div_ceil(2))
        ),
        control: Control::Open(GameRef::Played(contest.id)),
    };
    // One game more than a page holds shows that there is a next page.
    let (shown, pages) = (&games[..games.len().min(MENU_LENGTH)], page + 1 + usize::from(games.len() > MENU_LENGTH));
    let prompt = say!(words, "menu-games", first = page * MENU_LENGTH + 1, last = page * MENU_LENGTH + shown.len());
    let mut controls = vec![Row::Menu { prompt, entries: shown.iter().map(entry).collect() }];
    controls.extend(pager(words, page, pages, |page| {
        Control::History(HistoryPage { member: user, page: Some(page) }).in_variant(words.variant)
    }));
    Reply { controls, ..say!(words, "history-title").into() }
}

pub(crate) fn export_games(words: Words, games: usize, pdn: String) -> Reply {
    let file = Attachment { name: "games.pdn".into(), alt: None, content: Content::Bytes(pdn.into_bytes()) };
    Reply { files: vec![file], ..say!(words, "history-archive", n = games).into() }
}

pub(crate) fn running(words: Words, games: &[RunningGame]) -> Reply {
    let line = |game: &RunningGame| format!("- <#{}> {}", game.channel, words.players(&game.seats));
    let mut lines = vec![say!(words, if games.is_empty() { "running-none" } else { "running-title" })];
    lines.extend(games.iter().take(RUNNING_SHOWN).map(line));
    lines.extend((games.len() > RUNNING_SHOWN).then(|| say!(words, "running-more")));
    lines.join("\n").into()
}
