//! The standings: a page of the crosstable as a picture, with the same players in words, and at the end the winners.

use super::round::round_title;
use super::{Opens, TournamentAction, announcement, button};
use crate::render::{Cell, Crosstable, CrosstableRow, Tone};
use crate::tournament::{Finish, Format, Obstacle, Pairing, Phase, Status, TableLine, TieBreak, Tournament};
use crate::view::buttons::pager;
use crate::view::{Attachment, Content, Control, Reply, Row, StandingsPage, Words, say};

/// An arena's crosstable shows a player's latest games, up to this many.
const ARENA_CELLS: usize = 16;
/// Of those who share the first three places, this many are named.
const MOST_WINNERS: usize = 8;

/// A page of the table so far. `opens` is where its buttons put the other pages.
pub(crate) fn standings(words: Words, tournament: &Tournament, page: usize, opens: Opens) -> Reply {
    if !tournament.has_begun() {
        return announcement(words, tournament);
    }
    let words = words.about_event(tournament);
    let page = Page::new(words, tournament, page);
    let mut title = format!("{} · {}", words.event_name(tournament), progress(words, tournament));
    if page.count > 1 {
        title = format!("{title} · {}", say!(words, "round-page", page = page.number + 1, pages = page.count));
    }
    let line = |line: &TableLine| {
        let id = match tournament.entrant(line.entry).status {
            Status::Active => "standings-line",
            _ => "standings-line.out",
        };
        say!(words, id, place = line.place, name = words.entrant(tournament, line.entry), n = line.points)
    };
    let lines = [title].into_iter().chain(page.lines.iter().map(line)).collect();
    page.reply(words, tournament, lines, opens)
}

/// The last word: why it ended, who won, and the first page of the crosstable.
pub(crate) fn final_table(words: Words, tournament: &Tournament) -> Reply {
    let (words, name) = (words.about_event(tournament), words.event_name(tournament));
    if !tournament.has_begun() {
        return say!(words, "finish-unstarted", name = name).into();
    }
    let mut lines = vec![say!(words, "finish", name = name)];
    lines.extend(match tournament.phase {
        Phase::Over { finish: Finish::TooFewPlayers, .. } => Some(say!(words, "finish-early")),
        Phase::Over { finish: Finish::NoPairing(obstacle), .. } => {
            let id = match obstacle {
                Obstacle::Rematch => "finish-early.rematch",
                Obstacle::SecondBye => "finish-early.bye",
                Obstacle::Colours => "finish-early.colours",
            };
            Some(say!(words, id, round = tournament.round + 1))
        }
        _ => None,
    });
    let standings = tournament.standings();
    let winners = || standings.iter().filter(|line| line.place <= 3 && line.points > 0);
    for line in winners().take(MOST_WINNERS) {
        let medal = ["🥇", "🥈", "🥉"][line.place - 1];
        // A knockout's points tell only how far a player came.
        let id =
            if tournament.conditions.format == Format::Knockout { "finish-winner.knockout" } else { "finish-winner" };
        lines.push(say!(words, id, medal = medal, name = words.entrant(tournament, line.entry), n = line.points));
    }
    lines.extend((winners().count() > MOST_WINNERS).then(|| "…".to_owned()));
    Page::new(words, tournament, 0).reply(words, tournament, lines, Opens::Privately)
}

fn progress(words: Words, tournament: &Tournament) -> String {
    match tournament.phase {
        Phase::Over { .. } if tournament.has_winners() => say!(words, "standings-final"),
        Phase::Over { .. } => say!(words, "standings-cancelled"),
        _ => round_title(words, tournament, tournament.round),
    }
}

fn tie_break_key(tie_break: TieBreak) -> &'static str {
    match tie_break {
        TieBreak::MedianSolkoff => "solkoff",
        TieBreak::SonnebornBerger => "berger",
        TieBreak::Wins => "wins",
        TieBreak::DirectEncounter => "encounter",
    }
}

struct Page {
    /// Counted from 0.
    number: usize,
    count: usize,
    lines: Vec<TableLine>,
    picture: Crosstable,
}

impl Page {
    fn new(words: Words, tournament: &Tournament, number: usize) -> Self {
        let (format, all) = (tournament.conditions.format, tournament.standings());
        let columns = match format {
            Format::RoundRobin => all.len(),
            Format::Arena => all.iter().map(|line| line.pairings.len()).max().unwrap_or(0).min(ARENA_CELLS),
            Format::Swiss | Format::Knockout => tournament.round,
        };
        let tie_breaks = format
            .tie_breaks()
            .iter()
            .map(|&tie_break| say!(words, &format!("tie-{}.short", tie_break_key(tie_break))));
        let mut picture = Crosstable {
            title: tournament.conditions.name.clone(),
            figure_headings: [say!(words, "standings-points")].into_iter().chain(tie_breaks).collect(),
            cell_headings: (1..=columns).map(|column| column.to_string()).collect(),
            label_length: if format == Format::RoundRobin { 1 } else { all.len().to_string().len() + 1 },
            rows: Vec::new(),
        };
        let (length, count) = (picture.rows_a_page(), all.len().div_ceil(picture.rows_a_page()));
        let number = number.min(count - 1);
        let rows = all.iter().zip(1..).skip(number * length).take(length);
        picture.rows = (rows.clone())
            .map(|(line, number)| CrosstableRow {
                number,
                name: words.plain_name(&tournament.entrant(line.entry).seat()),
                figures: [line.points].into_iter().chain(line.tie_breaks.iter().copied()).collect(),
                cells: cells(tournament, line, &all, columns),
            })
            .collect();
        Self { number, count, lines: rows.map(|(line, _)| line.clone()).collect(), picture }
    }

    fn reply(self, words: Words, tournament: &Tournament, mut lines: Vec<String>, opens: Opens) -> Reply {
        let format = tournament.conditions.format;
        let named = |&tie_break| say!(words, &format!("tie-{}", tie_break_key(tie_break)));
        let tie_breaks: Vec<_> = format.tie_breaks().iter().map(named).collect();
        lines.extend((!tie_breaks.is_empty()).then(|| say!(words, "standings-ties", list = tie_breaks.join("; "))));
        lines.push(say!(words, if format == Format::RoundRobin { "standings-key.all" } else { "standings-key" }));
        let row = |row: &CrosstableRow| {
            let figures: Vec<_> = row.figures.iter().map(ToString::to_string).collect();
            format!("{}. {} {}.", row.number, row.name, figures.join(", "))
        };
        let rows: Vec<_> = self.picture.rows.iter().map(row).collect();
        let alt =
            say!(words, "standings-alt", columns = self.picture.figure_headings.join(", "), rows = rows.join(" "));
        let content = Content::Crosstable(Box::new(self.picture));
        let round = TournamentAction::Round { round: tournament.round, page: 0, opens: Opens::Privately };
        let buttons = vec![
            button(words, tournament, "button-my-game", TournamentAction::MyGame),
            button(words, tournament, "button-pairings", round),
        ];
        let turn_to =
            |page| Control::Tournament(tournament.id, TournamentAction::Standings(StandingsPage { page, opens }));
        let live = (!tournament.is_over()).then_some(Row::Buttons(buttons));
        Reply {
            files: vec![Attachment { name: "crosstable.png".into(), alt: Some(alt), content }],
            controls: live.into_iter().chain(pager(words, self.number, self.count, turn_to)).collect(),
            ..lines.join("\n").into()
        }
    }
}

/// A round robin has a cell for each opponent, with the points. The other formats have one for each round or game, with
/// the result as a sign and the opponent's row.
fn cells(tournament: &Tournament, line: &TableLine, all: &[TableLine], columns: usize) -> Vec<Option<Cell>> {
    let own: Vec<&Pairing> = line.pairings.iter().map(|&number| &tournament.pairings[number]).collect();
    let tone = |pairing: &Pairing| match pairing.points_of(line.entry) {
        None => Tone::Undecided,
        Some(0) => Tone::Lost,
        Some(1) => Tone::Drawn,
        Some(_) => Tone::Won,
    };
    let with_points = |pairing: &&Pairing| {
        let label = pairing.points_of(line.entry).map_or_else(|| "·".to_owned(), |points| points.to_string());
        Cell { label, tone: tone(pairing) }
    };
    let with_opponent = |pairing: &&Pairing| {
        let sign = match tone(pairing) {
            Tone::Won => "+",
            Tone::Drawn => "=",
            Tone::Lost => "−",
            Tone::Undecided => "",
        };
        let row = all.iter().position(|other| Some(other.entry) == pairing.opponent_of(line.entry));
        Cell { label: row.map_or_else(|| sign.to_owned(), |row| format!("{sign}{}", row + 1)), tone: tone(pairing) }
    };
    match tournament.conditions.format {
        Format::RoundRobin => {
            // The diagonal is free, so a bye stands there.
            let against = |other: &TableLine| {
                own.iter().find(|pairing| pairing.opponent_of(line.entry).unwrap_or(line.entry) == other.entry)
            };
            all.iter().map(|other| against(other).map(with_points)).collect()
        }
        Format::Arena => own[own.len().saturating_sub(columns)..].iter().map(with_opponent).map(Some).collect(),
        Format::Swiss | Format::Knockout => {
            (1..=columns).map(|round| own.iter().find(|pairing| pairing.round == round).map(with_opponent)).collect()
        }
    }
}
