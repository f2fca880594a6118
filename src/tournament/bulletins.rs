//! A bulletin is a public message that is edited as the event goes on: the announcement, or a round's pairings.

use std::collections::BTreeSet;

use super::{Pairing, Tournament};

/// The rounds whose message tells something that has changed. Round 0 is the announcement.
pub(crate) fn stale_bulletins(before: &Tournament, next: &Tournament) -> BTreeSet<usize> {
    let shown = |pairing: &Pairing| (pairing.award, pairing.score(), pairing.thread.map(|thread| thread.id));
    let changed = next
        .pairings
        .iter()
        .enumerate()
        .filter(|(number, pairing)| before.pairings.get(*number).map(shown) != Some(shown(pairing)));
    let mut rounds: BTreeSet<_> = changed.map(|(_, pairing)| pairing.round).collect();
    let course = |event: &Tournament| {
        (event.is_over(), event.takes_entries(), event.paused_since, event.has_begun(), event.announced_time())
    };
    if course(before) != course(next) {
        rounds.extend([0, next.round]);
    }
    rounds.extend((before.round != next.round).then_some(before.round));
    rounds.extend((before.entrants != next.entrants).then_some(0));
    rounds
}
