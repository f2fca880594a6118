//! Offers of a draw and of taking a move back. They stand side by side: neither cancels the other.

use super::{Cause, Command, Contest, Decision, Event, Table, TableRefusal};
use crate::model::{Input, Snowflake, Time};
use crate::rules::Color;

/// The bot takes a draw after this many moves in a row on which it saw no advantage.
const MOVES_BEFORE_DRAW: i64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proposal {
    Draw,
    Undo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Offer {
    /// The input that made it.
    pub id: Snowflake,
    pub proposal: Proposal,
    pub by: Color,
    /// A declined offer stays until it lapses, so that it cannot be repeated at once.
    pub open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Response {
    Accept,
    Decline,
}

impl Table {
    pub(super) fn propose(&mut self, input: &Input, proposal: Proposal) -> Decision {
        let contest = self.live_mut()?;
        let by = contest.side_of(input)?;
        if input.id <= contest.inputs[by.index()] && proposal == Proposal::Undo {
            return Err(TableRefusal::Repeated);
        }
        if proposal == Proposal::Undo && contest.tournament().is_some() {
            return Err(TableRefusal::NoUndoInTournament);
        }
        if proposal == Proposal::Undo && contest.last_ply_of(by).is_none() {
            return Err(TableRefusal::NothingToUndo);
        }
        let offer = Offer { id: input.id, proposal, by, open: true };
        if contest.bot_side().is_some() {
            return match proposal {
                Proposal::Draw if contest.moves_without_advantage < MOVES_BEFORE_DRAW => Err(TableRefusal::BotPlaysOn),
                Proposal::Draw => Ok(contest.agree(offer, input.at)),
                Proposal::Undo => {
                    contest.counts = false;
                    Ok(contest.agree(offer, input.at))
                }
            };
        }
        let alike = || contest.offers.iter().copied().filter(|earlier| earlier.proposal == proposal);
        // Both want a draw. Both wanting an undo is two different requests.
        if let Some(theirs) = alike().find(|earlier| earlier.open && earlier.by != by && proposal == Proposal::Draw) {
            return Ok(contest.agree(theirs, input.at));
        }
        if alike().any(|earlier| earlier.by == by) {
            return Err(TableRefusal::AlreadyOffered);
        }
        contest.offers.push(offer);
        Ok(vec![Event::Offered(offer)])
    }

    pub(super) fn answer_offer(&mut self, input: &Input, id: Snowflake, response: Response) -> Decision {
        let contest = self.live_mut().map_err(|_| TableRefusal::OfferGone)?;
        let index =
            contest.offers.iter().position(|offer| offer.open && offer.id == id).ok_or(TableRefusal::OfferGone)?;
        if contest.side_of(input)? == contest.offers[index].by {
            return Err(TableRefusal::OwnOffer);
        }
        contest.offers[index].open = false;
        Ok(match response {
            Response::Accept => contest.agree(contest.offers[index], input.at),
            Response::Decline => vec![Event::OfferDeclined(contest.offers[index])],
        })
    }

    /// What became of each offer that is open here and not in `next`, unless `command` was one of its own buttons.
    pub(super) fn offers_closed_in(&self, next: &Self, command: Option<&Command>) -> Vec<Event> {
        let Some(contest) = self.live() else { return Vec::new() };
        let stands = |offer: &Offer| next.live().is_some_and(|next| next.offers.contains(offer));
        let event = |&offer: &Offer| match command {
            Some(Command::AnswerOffer(id, _)) if *id == offer.id => None,
            Some(Command::Propose(proposal)) if *proposal == offer.proposal => Some(Event::OfferReturned(offer)),
            _ => Some(Event::OfferLapsed(offer, contest.language)),
        };
        contest.offers.iter().filter(|offer| offer.open && !stands(offer)).filter_map(event).collect()
    }
}

impl Contest {
    fn last_ply_of(&self, side: Color) -> Option<usize> {
        self.game.positions()[..self.game.moves().len()].iter().rposition(|before| before.turn() == side)
    }

    /// The other offers were made in a position that the game is leaving, so they lapse.
    fn agree(&mut self, offer: Offer, now: Time) -> Vec<Event> {
        self.offers.clear();
        match (offer.proposal, self.last_ply_of(offer.by)) {
            (Proposal::Undo, Some(ply)) => {
                while self.game.moves().len() > ply {
                    self.game.undo();
                    self.turn_clock_back();
                }
                self.begin_turn(now);
                self.inputs[offer.by.index()] = offer.id;
                (self.moves_without_advantage, self.poll) = Default::default();
                self.changes += 1;
                self.rewound = self.changes;
            }
            (Proposal::Undo, None) => unreachable!("an undo is offered only after a move, and lapses with the next"),
            (Proposal::Draw, _) => self.decide(None, Cause::Agreement, now),
        }
        vec![Event::Board]
    }

    /// Before a move: only the mover's own offer of a draw outlasts it.
    pub(super) fn lapse_offers(&mut self) {
        let mover = self.turn();
        self.offers.retain(|offer| offer.open && offer.proposal == Proposal::Draw && offer.by == mover);
    }
}
