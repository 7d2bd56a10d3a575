//! Pages of help.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{DemoId, LocalId, Text};

/// One topic of the Help menu.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Help {
    /// Shown in the menu.
    pub title: Text,
    /// In order.
    #[schemars(length(min = 1))]
    pub pages: Vec<HelpPage>,
}

/// One page of help.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HelpPage {
    /// Stays the same when the page is reworded or moved.
    pub id: LocalId,
    /// A board that plays beside the text.
    pub demo: Option<DemoId>,
    /// Above the text.
    pub title: Text,
    /// The words. {key.cw} and the like are the player's keys.
    pub text: Text,
}
