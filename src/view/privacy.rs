//! The question that `/forget` asks before it deletes anything.

use super::buttons::Button;
use super::{Control, Reply, Row, Words, say};
use crate::model::UserId;

pub(crate) fn confirm_forget(words: Words, user: UserId) -> Reply {
    let button = Button::danger(say!(words, "button-forget"), Control::Forget(user));
    Reply { controls: vec![Row::Buttons(vec![button])], ..say!(words, "forget-confirm").into() }
}
