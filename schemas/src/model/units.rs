//! Figures with their units.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::{Code, Fault};

macro_rules! units {
    ($($(#[$doc:meta])* $name:ident $unit:literal $max:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl JsonSchema for $name {
            fn inline_schema() -> bool { true }
            fn schema_name() -> Cow<'static, str> { stringify!($name).into() }
            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "integer", "minimum": 0, "maximum": $max, "x-unit": $unit })
            }
        }
    )*};
}

units! {
    /// Thousandths of a second.
    Millis "ms" 3_600_000;
    /// Whole seconds.
    Seconds "s" 86_400;
    /// Hundredths.
    Percent "%" 100;
    /// Thousandths.
    PerMille "‰" 1000;
    /// Design pixels a second.
    Speed "px/s" 100_000;
}

impl Millis {
    /// For drawing; the rules never use it.
    pub fn seconds(self) -> f32 {
        self.0 as f32 / 1000.0
    }
}

impl Percent {
    /// As a share of 1, for drawing; the rules never use it.
    pub fn fraction(self) -> f32 {
        self.0 as f32 / 100.0
    }
}

impl PerMille {
    /// As a share of 1, for drawing; the rules never use it.
    pub fn fraction(self) -> f32 {
        self.0 as f32 / 1000.0
    }
}

/// A figure that grows with a size n: `base` when n is `at`, and `step` more for every `per` beyond.
/// Fractions round up, and the result is never below 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scale {
    /// The figure when n is `at`.
    #[schemars(range(max = 1_000_000))]
    pub base: u32,
    /// The size that gives `base`.
    #[serde(default)]
    #[schemars(range(max = 1000))]
    pub at: u32,
    /// What each `per` beyond adds.
    #[serde(default)]
    #[schemars(range(max = 1_000_000))]
    pub step: u32,
    /// How much n must grow to add a `step`.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 1000))]
    pub per: u32,
    /// The most that it reaches.
    pub max: Option<u32>,
}

pub(crate) fn one() -> u32 {
    1
}

impl Scale {
    /// The figure for size `n`.
    pub fn of(&self, n: u32) -> u32 {
        let per = i64::from(self.per.max(1));
        let grown = (i64::from(n) - i64::from(self.at)) * i64::from(self.step);
        let value = i64::from(self.base) + (grown + per - 1).div_euclid(per);
        value.clamp(0, self.max.unwrap_or(u32::MAX).into()) as u32
    }
}

/// The least and the most, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Between<T>(pub T, pub T);

impl<T: PartialOrd> Between<T> {
    pub(crate) fn fault(&self) -> Option<Fault> {
        let message = "the first figure is greater than the second";
        (self.0 > self.1).then(|| Fault::new(Code::Contradiction, message, "write the least first"))
    }
}

/// A colour on screen, as `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    /// Reads `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Option<Self> {
        crate::spelling::color(text).map(Self)
    }
}

impl TryFrom<String> for Rgba {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("`{text}` is not a colour"))
    }
}

impl From<Rgba> for String {
    fn from(Rgba([r, g, b, a]): Rgba) -> Self {
        let alpha = if a == 0xFF { String::new() } else { format!("{a:02x}") };
        format!("#{r:02x}{g:02x}{b:02x}{alpha}")
    }
}

impl JsonSchema for Rgba {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Rgba".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": "^#([0-9a-fA-F]{2}){3,4}$", "x-role": "color" })
    }
}
