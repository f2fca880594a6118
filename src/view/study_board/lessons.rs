//! Saved lessons: their list, and what is said when one is saved or deleted.

use crate::model::GameId;
use crate::study::{LessonLabel, Shelf, ShelfRefusal};
use crate::view::buttons::{Button, MenuEntry, pager};
use crate::view::words::without_direction_marks;
use crate::view::{Control, Explain, LessonControl, MENU_LENGTH, Reply, Row, Words, say};

/// How many names a refusal offers.
const NAMES_OFFERED: usize = 8;

/// One page of a server's lessons, counted from 0.
pub(crate) fn list(words: Words, Shelf(labels): &Shelf, page: usize) -> Reply {
    let pages: Vec<_> = labels.chunks(MENU_LENGTH).collect();
    let page = page.min(pages.len().saturating_sub(1));
    let Some(shown) = pages.get(page) else { return say!(words, "shelf-empty").into() };
    let entry = |label: &LessonLabel| {
        let variant = (label.variant != words.variant).then(|| words.in_variant(label.variant).variant_name());
        let author = without_direction_marks(&label.author.name).collect();
        MenuEntry {
            label: label.name.clone(),
            detail: [author, label.saved_at.date()].into_iter().chain(variant).collect::<Vec<_>>().join(" · "),
            control: Control::SavedLesson(LessonControl::Open(label.first_id)),
        }
    };
    let menu = Row::Menu { prompt: say!(words, "shelf-prompt"), entries: shown.iter().map(entry).collect() };
    let pager = pager(words, page, pages.len(), |page| Control::SavedLesson(LessonControl::List(page)));
    Reply { controls: [menu].into_iter().chain(pager).collect(), ..say!(words, "shelf-title", n = labels.len()).into() }
}

fn with_button(words: Words, text: &str, label: &LessonLabel, button: Button) -> Reply {
    let text = say!(words, text, name = words.bold(&label.name), author = words.bold(&label.author.name));
    Reply { controls: vec![Row::Buttons(vec![button])], ..text.into() }
}

pub(crate) fn saved(words: Words, label: &LessonLabel) -> Reply {
    let open = Control::SavedLesson(LessonControl::Open(label.first_id));
    with_button(words, "shelf-saved", label, Button::main(say!(words, "shelf-saved.button"), open))
}

pub(crate) fn confirm_replacement(words: Words, label: &LessonLabel, board: GameId) -> Reply {
    let replace = Control::SavedLesson(LessonControl::Replace(label.id, board));
    with_button(words, "shelf-replace", label, Button::danger(say!(words, "shelf-replace.button"), replace))
}

pub(crate) fn confirm_deletion(words: Words, label: &LessonLabel) -> Reply {
    let delete = Control::SavedLesson(LessonControl::Delete(label.id));
    with_button(words, "shelf-delete", label, Button::danger(say!(words, "shelf-delete.button"), delete))
}

pub(crate) fn deleted(words: Words, label: &LessonLabel) -> Reply {
    say!(words, "shelf-deleted", name = words.bold(&label.name)).into()
}

impl Explain for ShelfRefusal {
    fn explain(&self, words: Words) -> Reply {
        match self {
            Self::BadName { longest } => say!(words, "shelf-bad-name", n = *longest),
            Self::Unknown(text) => say!(words, "shelf-unknown", text = words.escape(text)),
            Self::Ambiguous(names) => {
                let shown = names.iter().take(NAMES_OFFERED).map(|name| words.bold(name));
                let others = (names.len() > NAMES_OFFERED).then(|| say!(words, "list-others"));
                say!(words, "shelf-which", names = words.list("list-or", shown.chain(others)))
            }
            Self::NotAuthor(label) => {
                say!(words, "shelf-not-yours", name = words.bold(&label.name), author = words.bold(&label.author.name))
            }
            Self::ServerFull(most) => say!(words, "shelf-full", n = *most),
            Self::MemberFull(most) => say!(words, "shelf-full-member", n = *most),
        }
        .into()
    }
}
