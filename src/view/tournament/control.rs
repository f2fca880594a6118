//! What a tournament's buttons do. Like every control, these stay on old messages: add kinds, and never change one.

use serde::{Deserialize, Serialize};

use crate::view::StandingsPage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum TournamentAction {
    Join,
    Leave,
    #[serde(rename = "mine")]
    MyGame,
    /// Pages are counted from 0.
    Round {
        round: usize,
        page: usize,
        opens: Opens,
    },
    Standings(StandingsPage),
}

/// Where a page appears. A message that the whole event reads is not turned for one reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Opens {
    Here,
    Privately,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::TournamentId;
    use crate::view::Control;

    #[test]
    fn the_ids_keep_their_form() {
        let round = TournamentAction::Round { round: 2, page: 3, opens: Opens::Privately };
        for (form, action) in [
            (r#""join""#, TournamentAction::Join),
            (r#""leave""#, TournamentAction::Leave),
            (r#""mine""#, TournamentAction::MyGame),
            (r#"{"round":{"round":2,"page":3,"opens":"privately"}}"#, round),
            (r#"{"standings":[1,"here"]}"#, TournamentAction::Standings(StandingsPage { page: 1, opens: Opens::Here })),
        ] {
            let id = Control::Tournament(TournamentId(i64::MAX), action).id(9);
            assert_eq!(id, format!(r#"9|{{"event":[9223372036854775807,{form}]}}"#));
            assert!(id.len() <= 95);
        }
    }
}
