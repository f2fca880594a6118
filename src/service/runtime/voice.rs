//! How the bot speaks: in which language and for which medium, and what it says when a command fails.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Allowance, Answer, ServiceError, ServiceResult};
use crate::model::{Input, Language};
use crate::view::{Explain, Medium, Reply, Words, say};

#[derive(Clone)]
pub(crate) struct Voice {
    /// It changes if Discord turns out to withhold chat messages from the bot.
    medium: Arc<Mutex<Medium>>,
    /// Refusals in chat spend the bot's shared requests, so each member gets only so many.
    chat_refusals: Allowance,
    flood_warnings: Allowance,
}

impl Voice {
    pub(super) fn new(medium: Medium) -> Self {
        Self {
            medium: Arc::new(Mutex::new(medium)),
            chat_refusals: Allowance::new(10, Duration::from_secs(3)),
            flood_warnings: Allowance::new(1, Duration::from_secs(30)),
        }
    }

    pub fn set_medium(&self, medium: Medium) {
        *self.medium.lock().expect("never poisoned") = medium;
    }

    pub fn words(&self, language: Language) -> Words {
        Words::new(language, *self.medium.lock().expect("never poisoned"))
    }

    /// For a private answer: in this person's language and variant, naming the sides as their server's boards do.
    pub fn words_for(&self, input: &Input) -> Words {
        Words { theme: input.settings.theme, variant: input.variant(), ..self.words(input.language) }
    }

    /// One private sentence that needs no values.
    pub fn tell(&self, input: &Input, message: &str) -> Answer {
        Answer::Private(say!(self.words_for(input), message).into())
    }

    /// The answer; or a refusal's reason, unless the input was a repeat; or an apology for a fault, which is logged
    /// here and nowhere else.
    pub fn resolve(&self, input: &Input, result: ServiceResult) -> Answer {
        result.unwrap_or_else(|error| match error {
            ServiceError::Refused(refusal) if refusal.is_repeat() => Answer::Silence,
            error => Answer::Private(explain(self.words_for(input), &error)),
        })
    }

    /// What to say in chat about a message that was not played, unless this member has had too many such answers.
    pub fn explain_in_chat(&self, words: Words, input: &Input, error: &ServiceError) -> Option<Reply> {
        let reply = match self.chat_refusals.spend(input.who.id) {
            Ok(()) => explain(words, error),
            Err(throttled) => self.flood_warnings.spend(input.who.id).ok().map(|()| throttled.explain(words))?,
        };
        Some(Reply { answers: Some(input.id), ..reply })
    }
}

fn explain(words: Words, error: &ServiceError) -> Reply {
    match error {
        ServiceError::Refused(refusal) => return refusal.explain(words),
        ServiceError::Store(error) => tracing::error!(%error, "the database failed"),
        ServiceError::Panicked => tracing::error!("a command was dropped unanswered"),
    }
    metrics::counter!("shashki_faults_total").increment(1);
    say!(words, "fault").into()
}
