//! The index as it is stored. A segment's index is up to 4,096 pages of text, and a key's first twelve bits say which
//! page it is on. So a batch of new games rewrites only pages of the last segment, which lie together, however large
//! the archive is; and looking a key up reads one short page from each segment.
//!
//! A page is lines with a space between them. A line is the rest of a key in six digits, a label in three, and then its
//! games: two digits for each, or, where that is shorter, `*` and a bit for every slot. This format is frozen.
//!
//! A line that cannot be read is passed over, so damage costs what that line said and stops nothing else.

use std::collections::HashMap;

use super::game_set::SLOTS;
use super::{GameNumber, GameSet, Key, Label, digits};

/// How many pages a segment has.
const PAGES: i64 = 1 << 12;
const KEY_DIGITS: usize = 6;
const LABEL_DIGITS: usize = 3;
const HEAD_DIGITS: usize = KEY_DIGITS + LABEL_DIGITS;
const SLOT_DIGITS: usize = 2;
const BITMAP_DIGITS: usize = SLOTS.div_ceil(6);
const BITMAP_SIGN: char = '*';
/// How many of a bitmap's digits are read at once. A search of a large archive reads millions.
const RUN_DIGITS: usize = 10;

/// A page's place in its server's index: each segment's pages follow the last one's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PageNumber(pub i64);

impl PageNumber {
    pub fn of(key: Key, segment: i64) -> Self {
        Self(segment * PAGES + (key.bits() >> (6 * KEY_DIGITS)) as i64)
    }

    pub fn all_of(segment: i64) -> Vec<Self> {
        (segment * PAGES..(segment + 1) * PAGES).map(Self).collect()
    }
}

/// One fact about a game that it can be found by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Posting {
    pub key: Key,
    pub label: Label,
}

impl Posting {
    /// What its line begins with, as a number.
    fn head(self) -> u64 {
        (self.key.bits() % (1 << (6 * KEY_DIGITS))) << (6 * LABEL_DIGITS) | u64::from(self.label.0)
    }
}

/// A line's head, and the text of its games.
fn split_line(line: &str) -> Option<(u64, &[u8])> {
    let (head, games) = line.as_bytes().split_at_checked(HEAD_DIGITS)?;
    Some((digits::read(head)?, games))
}

/// Calls `found` with each run of up to sixty slots that a line lists, in order: its first slot, and a bit for each that
/// is listed. None if the text is damaged.
fn read_games(games: &[u8], mut found: impl FnMut(u16, u64)) -> Option<()> {
    let Some(bitmap) = games.strip_prefix(&[BITMAP_SIGN as u8]) else {
        let (pairs, []) = games.as_chunks::<SLOT_DIGITS>() else { return None };
        return pairs.iter().try_for_each(|pair| digits::read(pair).map(|slot| found(slot as u16, 1)));
    };
    for (first, run) in (0..).step_by(6 * RUN_DIGITS).zip(bitmap.chunks(RUN_DIGITS)) {
        let bits = digits::read_backwards(run)?;
        if let Some(last) = bits.checked_ilog2() {
            (first + (last as usize) < SLOTS).then(|| found(first as u16, bits))?;
        }
    }
    Some(())
}

/// A page that is being changed.
#[derive(Debug, Default)]
pub(crate) struct IndexPage {
    /// A line's head for each of its slots. They are put in order only when the page is written.
    listed: Vec<(u64, u16)>,
    /// Whether its text had a line that could not be read.
    pub is_damaged: bool,
}

impl IndexPage {
    pub fn read(text: &str) -> Self {
        let mut page = Self::default();
        for line in text.split_ascii_whitespace() {
            let before = page.listed.len();
            let read = split_line(line).and_then(|(head, games)| {
                read_games(games, |first, mut bits| {
                    while bits != 0 {
                        page.listed.push((head, first + bits.trailing_zeros() as u16));
                        bits &= bits - 1;
                    }
                })
            });
            if read.is_none() {
                page.listed.truncate(before);
                page.is_damaged = true;
            }
        }
        page
    }

    /// Empty if the page has no line left.
    pub fn into_text(mut self) -> String {
        self.listed.sort();
        self.listed.dedup();
        let mut text = String::with_capacity(self.listed.len() * (HEAD_DIGITS + SLOT_DIGITS + 1));
        for line in self.listed.chunk_by(|one, next| one.0 == next.0) {
            digits::push(&mut text, line[0].0, HEAD_DIGITS);
            if line.len() * SLOT_DIGITS <= BITMAP_DIGITS {
                line.iter().for_each(|&(_, slot)| digits::push(&mut text, slot.into(), SLOT_DIGITS));
            } else {
                let mut bitmap = [0; BITMAP_DIGITS];
                line.iter().for_each(|&(_, slot)| bitmap[usize::from(slot) / 6] |= 1 << (slot % 6));
                text.push(BITMAP_SIGN);
                bitmap.into_iter().for_each(|bits| digits::push(&mut text, bits, 1));
            }
            text.push(' ');
        }
        text.pop();
        text
    }

    pub fn add(&mut self, posting: Posting, game: GameNumber) {
        self.listed.push((posting.head(), game.slot()));
    }

    /// Takes these games off one line.
    pub fn remove(&mut self, posting: Posting, games: &GameSet) {
        self.listed.retain(|&(head, slot)| head != posting.head() || !games.contains(slot));
    }

    /// Takes these games off every line.
    pub fn erase(&mut self, games: &GameSet) {
        self.listed.retain(|&(_, slot)| !games.contains(slot));
    }

    /// Drops every line of a key.
    pub fn drop_key(&mut self, key: Key) {
        let of_key = Posting { key, label: Label::PLAIN }.head() >> (6 * LABEL_DIGITS);
        self.listed.retain(|(head, _)| head >> (6 * LABEL_DIGITS) != of_key);
    }
}

/// What one segment's index says about some keys.
#[derive(Debug)]
pub(crate) struct Segment {
    pub number: i64,
    lines: HashMap<Key, Vec<(Label, GameSet)>>,
    /// Whether one of those keys had a line that could not be read.
    pub is_damaged: bool,
}

impl Segment {
    /// Looks `keys` up in the texts of their pages. A page that was never written is missing from `pages`.
    pub fn read(number: i64, keys: &[Key], pages: &HashMap<PageNumber, String>) -> Self {
        let mut segment = Self { number, lines: HashMap::new(), is_damaged: false };
        for &key in keys {
            let page = pages.get(&PageNumber::of(key, number)).map_or("", String::as_str);
            let (rest_of_key, mut labelled) = (digits::write(key.bits(), KEY_DIGITS), Vec::new());
            for line in page.split(' ').filter(|line| line.starts_with(&rest_of_key)) {
                let mut games = GameSet::EMPTY;
                let read = |(head, text)| read_games(text, |first, bits| games.insert_run(first, bits)).map(|()| head);
                match split_line(line).and_then(read) {
                    Some(head) => labelled.push((Label((head % (1 << (6 * LABEL_DIGITS))) as u32), games)),
                    None => segment.is_damaged = true,
                }
            }
            segment.lines.insert(key, labelled);
        }
        segment
    }

    /// The games under a key that was looked up, by label.
    pub fn labelled(&self, key: Key) -> &[(Label, GameSet)] {
        &self.lines[&key]
    }

    /// The games under a key that was looked up, whose label is wanted.
    pub fn games(&self, key: Key, is_wanted: impl Fn(Label) -> bool) -> GameSet {
        let wanted = self.labelled(key).iter().filter(|(label, _)| is_wanted(*label));
        wanted.fold(GameSet::EMPTY, |all, (_, games)| all | *games)
    }
}
