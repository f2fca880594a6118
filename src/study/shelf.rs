//! A server's saved lessons: their names, how many there may be, and who may replace or delete one.

use super::StoredTree;
use crate::model::{GameId, Input, Person, Time};
use crate::rules::{Color, Variant};

/// In characters.
pub(crate) const LONGEST_NAME: usize = 60;
const MOST_OF_A_SERVER: usize = 300;
/// So that no member fills the shelf for everybody. Whoever oversees the server has no limit of their own.
const MOST_OF_A_MEMBER: usize = 25;

/// What a list says of a lesson.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LessonLabel {
    /// It is new whenever the lesson is saved, so that nobody replaces or deletes a version that they have not seen.
    pub id: GameId,
    /// The id of the first lesson in the row of those that this one has replaced, or else its own.
    pub first_id: GameId,
    pub name: String,
    pub author: Person,
    pub variant: Variant,
    pub saved_at: Time,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedLesson {
    pub label: LessonLabel,
    pub tree: StoredTree,
    pub bottom: Color,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ShelfRefusal {
    BadName {
        longest: usize,
    },
    Unknown(String),
    /// The text fits each of these names.
    Ambiguous(Vec<String>),
    /// The lesson is somebody else's.
    NotAuthor(LessonLabel),
    ServerFull(usize),
    MemberFull(usize),
}

/// All the lessons of one server.
pub(crate) struct Shelf(pub Vec<LessonLabel>);

/// A name as it is compared: neither case, nor spacing, nor the dots of ё tell two apart.
pub(crate) fn folded(name: &str) -> String {
    tidy(name).to_lowercase().replace('ё', "е")
}

fn tidy(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

impl LessonLabel {
    /// Its author may replace or delete it, and so may whoever oversees the server.
    pub fn check_may_change(&self, input: &Input) -> Result<(), ShelfRefusal> {
        let may = self.author.id == input.who.id || input.oversees();
        if may { Ok(()) } else { Err(ShelfRefusal::NotAuthor(self.clone())) }
    }
}

impl Shelf {
    /// The lessons whose names hold the text.
    pub fn matching(&self, text: &str) -> Vec<&LessonLabel> {
        let text = folded(text);
        self.0.iter().filter(|label| folded(&label.name).contains(&text)).collect()
    }

    fn named(&self, name: &str) -> Option<&LessonLabel> {
        let name = folded(name);
        self.0.iter().find(|label| folded(&label.name) == name)
    }

    /// The lesson of that name, or else the only one whose name holds the text.
    pub fn find(&self, text: &str) -> Result<&LessonLabel, ShelfRefusal> {
        match (self.named(text), &self.matching(text)[..]) {
            (Some(label), _) | (None, &[label]) => Ok(label),
            (None, []) => Err(ShelfRefusal::Unknown(text.to_owned())),
            (None, several) => Err(ShelfRefusal::Ambiguous(several.iter().map(|label| label.name.clone()).collect())),
        }
    }

    /// The name under which the member may save a lesson, and the lesson that it would replace.
    pub fn place_for(&self, input: &Input, name: &str) -> Result<(String, Option<&LessonLabel>), ShelfRefusal> {
        let name = tidy(name);
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
            return Err(ShelfRefusal::BadName { longest: LONGEST_NAME });
        }
        let (replaced, own) = (self.named(&name), self.0.iter().filter(|label| label.author.id == input.who.id));
        match replaced {
            Some(label) => label.check_may_change(input)?,
            None if self.0.len() >= MOST_OF_A_SERVER => return Err(ShelfRefusal::ServerFull(MOST_OF_A_SERVER)),
            None if own.count() >= MOST_OF_A_MEMBER && !input.oversees() => {
                return Err(ShelfRefusal::MemberFull(MOST_OF_A_MEMBER));
            }
            None => {}
        }
        Ok((name, replaced))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Language, Snowflake};
    use crate::table::tests::{ALICE, BOB, person};

    fn input(who: i64) -> Input {
        Input::new(person(who), Snowflake(1), Time(0), Language::English)
    }

    fn shelf(author: i64, names: impl IntoIterator<Item = impl ToString>) -> Shelf {
        let label = |name| LessonLabel {
            id: GameId(1),
            first_id: GameId(1),
            name,
            author: person(author),
            variant: Variant::Russian,
            saved_at: Time(0),
        };
        Shelf(names.into_iter().map(|name| label(name.to_string())).collect())
    }

    #[test]
    fn a_lesson_is_found_by_its_name_however_typed_or_by_a_part_that_only_it_has() {
        let shelf = shelf(ALICE, ["Кол", "Обратный кол", "Ёлочка в эндшпиле"]);
        let found = |text| shelf.find(text).map(|label| label.name.as_str());
        assert_eq!([found(" КОЛ "), found("обрат")], [Ok("Кол"), Ok("Обратный кол")]);
        assert_eq!(found("елочка  в"), Ok("Ёлочка в эндшпиле"));
        assert_eq!(found("ко"), Err(ShelfRefusal::Ambiguous(vec!["Кол".into(), "Обратный кол".into()])));
        assert_eq!(found("косяк"), Err(ShelfRefusal::Unknown("косяк".into())));
    }

    #[test]
    fn only_its_author_or_an_overseer_replaces_a_lesson() {
        let shelf = shelf(ALICE, ["Kol"]);
        let replaces = |input: &Input| shelf.place_for(input, "kol").map(|(_, replaced)| replaced.is_some());
        assert_eq!(replaces(&input(ALICE)), Ok(true));
        assert_eq!(replaces(&input(BOB)), Err(ShelfRefusal::NotAuthor(shelf.0[0].clone())));
        assert_eq!(replaces(&Input { moderates: true, ..input(BOB) }), Ok(true));
    }

    #[test]
    fn a_full_shelf_takes_no_new_name_but_lets_a_lesson_be_replaced() {
        let moderator = Input { moderates: true, ..input(ALICE) };
        let (own, all) = (shelf(ALICE, 0..MOST_OF_A_MEMBER), shelf(BOB, 0..MOST_OF_A_SERVER));
        assert_eq!(own.place_for(&input(ALICE), "new"), Err(ShelfRefusal::MemberFull(MOST_OF_A_MEMBER)));
        assert!(own.place_for(&input(BOB), "new").is_ok() && own.place_for(&moderator, "new").is_ok());
        assert_eq!(all.place_for(&moderator, "new"), Err(ShelfRefusal::ServerFull(MOST_OF_A_SERVER)));
        assert!(all.place_for(&input(BOB), "7").is_ok());
        for name in [" \n".to_owned(), "я".repeat(LONGEST_NAME + 1)] {
            assert_eq!(own.place_for(&input(BOB), &name), Err(ShelfRefusal::BadName { longest: LONGEST_NAME }));
        }
    }
}
