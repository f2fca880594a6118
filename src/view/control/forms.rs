//! How an id writes the values that have no form of their own, or too long a one.

/// An id holds a level by its name. Adaptive's step is the player's own, and is left out.
pub(super) mod level_name {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::model::Strength;

    pub fn serialize<S: Serializer>(level: &Strength, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(level.key())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Strength, D::Error> {
        let name = String::deserialize(deserializer)?;
        Strength::choices().find(|level| level.key() == name).ok_or_else(|| serde::de::Error::custom("no such level"))
    }
}

/// A variant as its key.
pub(super) mod variant_key {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::rules::Variant;

    pub fn serialize<S: Serializer>(variant: &Variant, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(variant.key())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Variant, D::Error> {
        Variant::from_key(&String::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("no such variant"))
    }
}

/// A route as it is written, unless it is longer than any on the small board. Such a capture on the large one would
/// not fit an id, so it is held as `#` and two digits for each square.
pub(super) mod packed_route {
    use serde::{Deserialize, Deserializer, Serializer};

    const LONGEST_PLAIN: usize = 38;

    pub fn serialize<S: Serializer>(route: &str, serializer: S) -> Result<S::Ok, S::Error> {
        if route.len() <= LONGEST_PLAIN {
            return serializer.serialize_str(route);
        }
        let digits: String = route.split('x').map(|number| format!("{number:0>2}")).collect();
        serializer.serialize_str(&format!("#{digits}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
        let text = String::deserialize(deserializer)?;
        let Some(digits) = text.strip_prefix('#') else { return Ok(text) };
        let number = |pair| String::from_utf8_lossy(pair).trim_start_matches('0').to_owned();
        Ok(digits.as_bytes().chunks(2).map(number).collect::<Vec<_>>().join("x"))
    }
}
