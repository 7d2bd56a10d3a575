//! What earlier releases made public, under the names that they gave it.

/// What came of a scenario.
#[deprecated(note = "renamed to `ScenarioResult`")]
pub type Outturn = crate::scenario::ScenarioResult;
