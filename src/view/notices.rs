//! What a table says apart from its boards.

use super::people::{self, accept_or_decline, mention};
use super::{Control, Question, Reply, Words, say};
use crate::model::{Person, Seat};
use crate::table::{Challenge, Contest, Event, Offer, Proposal, Table};

/// The public message for an event, if it needs one of its own. `table` is the state after it.
pub(crate) fn notice(words: Words, table: &Table, event: &Event) -> Option<Reply> {
    let text = match event {
        Event::Board | Event::Overflow(_) | Event::Voted(_) => return None,
        Event::LevelSet(level) => {
            let set = say!(words, "level-set", level = words.level(*level));
            match table.live().and_then(|contest| Some((contest.counts, contest.lowest_level?))) {
                Some((false, _)) => format!("{set} {}", say!(words, "game-unscored")),
                Some((true, lowest)) if lowest < *level && lowest.step().is_none() => {
                    format!("{set} {}", say!(words, "level-counts-as", lowest = words.level(lowest)))
                }
                _ => set,
            }
        }
        Event::Restored => say!(words, "recovery-restored"),
        Event::Displaced(contest) => say!(words, "game-displaced", players = words.players(&contest.seats)),
        Event::Challenged(challenge) => return Some(people::challenge(words, challenge)),
        Event::Declined(challenge, by) => {
            let (words, from) =
                (Words { language: challenge.terms.language, ..words }, words.bold(&challenge.from.name));
            match challenge.to.as_ref().filter(|to| to.id == *by) {
                Some(to) => say!(words, "challenge-declined", from = from, to = words.bold(&to.name)),
                None if challenge.from.id == *by => say!(words, "challenge-withdrawn", from = from),
                None => say!(words, "challenge-removed", from = from),
            }
        }
        Event::Expired(challenge) => {
            say!(
                Words { language: challenge.terms.language, ..words },
                "challenge-expired",
                from = words.bold(&challenge.from.name)
            )
        }
        Event::ChallengesCleared(count) => say!(words, "challenge-cleared", n = *count),
        Event::ChallengeClosed(challenge) => {
            say!(Words { language: challenge.terms.language, ..words }, "challenge-gone")
        }
        Event::Offered(offer) => {
            let contest = table.live()?;
            let (id, opponent) = (offer_id(offer.proposal), contest.seat(offer.by.opponent()));
            let pinged = opponent.person().filter(|_| contest.is_slow());
            let to = pinged.map_or_else(|| words.name(opponent), mention);
            return Some(Reply {
                controls: accept_or_decline(words, |response| Control::Offer(offer.id, response)),
                pings: pinged.iter().map(|person| person.id).collect(),
                ..say!(words, id, from = words.name(contest.seat(offer.by)), to = to).into()
            });
        }
        Event::OfferDeclined(offer) => {
            let name = words.name(table.live()?.seat(offer.by.opponent()));
            say!(words, &format!("{}.declined", offer_id(offer.proposal)), name = name)
        }
        Event::OfferReturned(offer) => {
            let contest = table.contest.as_ref()?;
            offer_accepted(Words { language: contest.language, ..words }, contest, offer).text
        }
        Event::OfferLapsed(offer, language) => {
            say!(Words { language: *language, ..words }, &format!("{}.lapsed", offer_id(offer.proposal)))
        }
        Event::Warning { left } => return Some(warning(words, table.live()?, words.span(*left))),
        Event::PollOpened(route, window) => {
            say!(words, "vote-opened", route = route.to_string(), span = words.span(*window))
        }
    };
    let in_place = matches!(event, Event::Declined(..) | Event::OfferDeclined(_));
    let closes = match event {
        Event::Expired(challenge) => Some(Question::of(challenge, true)),
        Event::ChallengeClosed(challenge) => Some(Question::of(challenge, false)),
        Event::OfferReturned(offer) | Event::OfferLapsed(offer, _) => Some(Question::Offer(offer.id)),
        _ => None,
    };
    Some(Reply { in_place, closes, ..text.into() })
}

/// What a challenge's message becomes once it is accepted.
pub(crate) fn challenge_accepted(words: Words, challenge: &Challenge, by: &Person) -> Reply {
    say!(words, "challenge-accepted", from = words.bold(&challenge.from.name), to = words.bold(&by.name)).into()
}

/// What an offer's message becomes once it is accepted.
pub(crate) fn offer_accepted(words: Words, contest: &Contest, offer: &Offer) -> Reply {
    let name = words.name(contest.seat(offer.by.opponent()));
    say!(words, &format!("{}.accepted", offer_id(offer.proposal)), name = name).into()
}

/// The private answer to an event, if it has one.
pub(crate) fn acknowledgement(words: Words, event: &Event) -> Option<Reply> {
    let Event::Voted(route) = event else { return None };
    Some(say!(words, "vote-counted", route = route.to_string()).into())
}

fn offer_id(proposal: Proposal) -> &'static str {
    match proposal {
        Proposal::Draw => "offer-draw",
        Proposal::Undo => "offer-undo",
    }
}

fn warning(words: Words, contest: &Contest, span: String) -> Reply {
    let id = match contest.clock {
        _ if contest.first_move_limit().is_some() => "warning-first-move",
        Some(_) => "warning-clock",
        None if contest.is_binding() => "warning-loss",
        None => "warning-idle",
    };
    match contest.seat(contest.turn()) {
        Seat::Person(person) => {
            Reply { pings: vec![person.id], ..say!(words, id, name = mention(person), span = span).into() }
        }
        seat => say!(words, id, name = words.name(seat), span = span).into(),
    }
}
