//! What the coach says, in both languages.
