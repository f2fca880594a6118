//! A game with what a file says about it: tags, and a tree of comments, NAGs and variations.

use crate::notation::diagram::as_called;
use crate::rules::{Color, DrawRule, Game, IllegalMove, Move, Variant};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    /// Names and values, in the file's order.
    pub tags: Vec<(String, String)>,
    pub game: Game,
    /// In the order of the moves that they follow.
    pub notes: Vec<Note>,
    /// The number that the file gave to the first move.
    pub first_number: u32,
    /// Nothing named the variant, and it was told from the numbers of the squares.
    pub assumed: bool,
    /// The first move that stood in a remark and so was not played, or what may have been meant as the start.
    pub unplayed: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    /// How many moves of its line stand before it.
    pub after: usize,
    pub annotation: Annotation,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Annotation {
    Comment(Box<str>),
    /// A numeric annotation glyph: PDN's number for a mark such as `?!`.
    Nag(u8),
    /// An alternative to the move before it.
    Variation(Variation),
}

/// At least one move. It holds no positions, since a file may have a hundred thousand variations in one game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Variation {
    pub moves: Box<[Move]>,
    pub notes: Box<[Note]>,
}

/// How a record says that its game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StatedResult {
    Win(Color),
    Draw,
}

impl Record {
    /// The Event tag of a game that the bot held outside any tournament.
    pub(crate) const NO_EVENT: &str = "shashki";

    pub(crate) fn new(tags: Vec<(String, String)>, game: Game) -> Self {
        Self { tags, game, notes: Vec::new(), first_number: 1, assumed: false, unplayed: None }
    }

    /// The value of a tag, whatever the case of its name.
    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        tag(&self.tags, name)
    }

    /// What the Result tag says, in any of the ways that people write it. Draughts writes a win as `2-0` too.
    pub(crate) fn stated_result(&self) -> Option<StatedResult> {
        match self.tag("Result")?.trim().replace(' ', "").replace(['–', '—', ':'], "-").as_str() {
            "1-0" | "2-0" => Some(StatedResult::Win(Color::White)),
            "0-1" | "0-2" => Some(StatedResult::Win(Color::Black)),
            "1/2-1/2" | "1-1" | "½-½" | "1/2" | "0.5-0.5" => Some(StatedResult::Draw),
            _ => None,
        }
    }

    /// The name of the tag that holds a side's player: in English and Pool the first player is Black.
    pub(crate) fn player_tag(variant: Variant, color: Color) -> &'static str {
        match as_called(variant, color) {
            Color::White => "White",
            Color::Black => "Black",
        }
    }

    /// Who played a side, if the record says.
    pub(crate) fn player(&self, color: Color) -> Option<&str> {
        let usual = Self::player_tag(self.game.variant(), color);
        // Checkers files may call Black Red, and PlayStrategy numbers the players.
        let names = [usual, if usual == "Black" { "Red" } else { usual }, ["P1", "P2"][color.index()]];
        names.into_iter().find_map(|name| given(&self.tags, name))
    }

    pub(crate) fn event(&self) -> Option<&str> {
        given(&self.tags, "Event").filter(|&event| event != Self::NO_EVENT)
    }

    /// The record with its tags and its main line alone, which takes little memory however large it was.
    pub(crate) fn without_notes(self) -> Self {
        Self { notes: Vec::new(), ..self }
    }

    /// Adds a comment after `game.moves()[ply]`, following the notes that it has.
    pub(crate) fn add_comment(&mut self, ply: usize, text: &str) {
        self.add(ply, Annotation::Comment(text.into()));
    }

    /// Marks `game.moves()[ply]`, once for each number: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`.
    pub(crate) fn add_nag(&mut self, ply: usize, nag: u8) {
        let new = Note { after: ply + 1, annotation: Annotation::Nag(nag) };
        if !self.notes.contains(&new) {
            let is_earlier = |note: &&Note| {
                note.after <= ply || note.after == new.after && matches!(note.annotation, Annotation::Nag(_))
            };
            self.notes.insert(self.notes.iter().take_while(is_earlier).count(), new);
        }
    }

    /// Adds `moves` as what could have been played instead of `game.moves()[ply]`, which must exist. No line is
    /// given twice: one that is there is left alone, or lengthened if it is the beginning of this.
    pub(crate) fn add_variation(&mut self, ply: usize, moves: &[Move]) -> Result<(), IllegalMove> {
        let mut line = Game::with_rule(self.game.positions()[ply], DrawRule::None);
        moves.iter().try_for_each(|&mv| line.play(mv))?;
        let agrees = |known: &Variation| known.moves.iter().zip(moves).all(|(known, new)| known == new);
        let known = self.notes.iter_mut().find_map(|note| match &mut note.annotation {
            Annotation::Variation(known) if note.after == ply + 1 && agrees(known) => Some(known),
            _ => None,
        });
        match known {
            Some(known) if known.moves.len() < moves.len() => known.moves = moves.into(),
            None if !moves.is_empty() => {
                self.add(ply, Annotation::Variation(Variation { moves: moves.into(), notes: Box::default() }));
            }
            _ => {}
        }
        Ok(())
    }

    fn add(&mut self, ply: usize, annotation: Annotation) {
        let place = self.notes.partition_point(|note| note.after <= ply + 1);
        self.notes.insert(place, Note { after: ply + 1, annotation });
    }
}

pub(super) fn tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

/// A tag's value, unless it is empty or a question mark, which is how PDN says "unknown".
pub(super) fn given<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tag(tags, name).map(str::trim).filter(|value| !["", "?"].contains(value))
}

/// The GameType of a variant. Giveaway has none of its own, and is told from Russian by a Variant tag.
pub(super) fn game_type(variant: Variant) -> &'static str {
    match variant {
        Variant::International => "20",
        Variant::English => "21",
        Variant::Pool => "23",
        Variant::Russian | Variant::Giveaway => "25",
        Variant::Brazilian => "26",
    }
}
