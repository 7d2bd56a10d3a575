//! One stage: its board, its goals, and what happens as it goes on.

use std::{collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Between, BotId, BotProfile, Cell, CharacterId, Color, Condition, CubeId, DialogueId,
    DifficultyId, Drawing, Event, FallRules, Goal, Inheriting, Moment, Overrides, PerMille,
    Percent, Puzzle, Reaction, Rules, RulesetId, Seconds, SkinId, Star, SwapRules, Text, Variation,
    keyed_map, repeated_among, repeated_ids,
};
use crate::{Code, Fault, ron::ValuePath};

/// One stage. It names a ruleset, and says only what differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    /// Shown in menus.
    pub name: Text,
    /// Shown after the word for stage, such as "1-2". Without it, the level is shown.
    #[serde(default)]
    pub number: String,
    /// The ruleset that it plays by, if its cubes are turned.
    pub rules: Option<RulesetId>,
    /// Makes it a game of falling pieces: the ruleset that it extends, and the figures that differ.
    pub fall: Option<Inheriting<FallRules>>,
    /// Makes it a game of swaps: the ruleset that it extends, and the figures that differ.
    pub swap: Option<Inheriting<SwapRules>>,
    /// The look and sound of a game of falling pieces or of swaps.
    pub skin: Option<SkinId>,
    /// Makes it a puzzle.
    pub puzzle: Option<Puzzle>,
    /// The figures that differ from the ruleset's, on this stage alone.
    #[serde(default)]
    pub overrides: Overrides<Rules>,
    /// Plays before the stage.
    pub dialogue: Option<DialogueId>,
    /// Plays after a win, before the results.
    pub after_win: Option<DialogueId>,
    /// Plays after a loss, before the results.
    pub after_loss: Option<DialogueId>,
    /// What is said, or remembered, during play.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub moments: Vec<Moment>,
    /// Optional goals. A win earns a star for each that it meets, and the best win counts.
    #[serde(default)]
    #[schemars(length(max = 3))]
    pub stars: Vec<Star>,
    /// It is closed, or passed over, unless this holds. It then needs no other win.
    pub opens_when: Option<Condition>,
    /// Whose background, fence and tune it uses; without it, the opponent's or the player's.
    pub host: Option<CharacterId>,
    /// Makes it a duel, won when the opponent loses.
    pub opponent: Option<Opponent>,
    /// What the rules need to know.
    #[serde(flatten)]
    pub terms: Arc<Terms>,
    /// How each of these bots is meant to fare. `roro balance` holds the stage to it.
    #[serde(default)]
    #[schemars(schema_with = "keyed_map::<BotId, Band>")]
    pub balance: BTreeMap<BotId, Band>,
    /// What differs at each of the game's difficulties. At any other, the stage is as written here.
    #[serde(default)]
    #[schemars(schema_with = "keyed_map::<DifficultyId, Variation>")]
    pub difficulties: BTreeMap<DifficultyId, Variation>,
    /// The levels that the player may choose to start at, if its cubes are turned. The first is the default.
    #[serde(default)]
    #[schemars(length(max = 20), inner(range(min = 1, max = 1000)))]
    pub starting_levels: Vec<u32>,
}

pub(super) fn band_faults(bands: &BTreeMap<BotId, Band>) -> Vec<Fault> {
    let fault = |(bot, band): (&BotId, &Band)| {
        Some(band.bounds().fault()?.at(ValuePath::from("balance").key(&bot.0)))
    };
    bands.iter().filter_map(fault).collect()
}

impl Stage {
    /// The fields that only a game of falling pieces has no use for.
    pub const NOT_FALLING: [&str; 4] = ["events", "feed_cubes", "lose_when", "marked"];
    /// The fields that a game of falling pieces has no use for. Nor has a game of swaps, except for `events`.
    pub const TURNING_ONLY: [&str; 11] = [
        "rules",
        "puzzle",
        "overrides",
        "host",
        "opponent",
        "colors",
        "frame",
        "feed",
        "speed_steps",
        "hazards",
        "events",
    ];

    /// Whether it has nothing to win, and so is played for points until it is lost.
    pub fn is_endless(&self) -> bool {
        self.terms.goals.is_empty() && self.opponent.is_none()
    }

    /// Whether a bot's share of wins says how hard it is. An endless stage has none, and a puzzle is solved or not.
    pub fn has_win_rate(&self) -> bool {
        !self.is_endless() && self.puzzle.is_none()
    }

    pub(crate) fn faults(&self) -> Vec<Fault> {
        let mut faults = band_faults(&self.balance);
        faults.extend(self.variation_faults());
        faults.extend(self.moment_faults());
        for (index, star) in self.stars.iter().enumerate() {
            let lacked = match star {
                Star::Par if self.puzzle.is_none() => "is no puzzle",
                Star::TimeLeft(_) if self.terms.clock_s.is_none() => "has no clock",
                _ => continue,
            };
            let message = format!("this star cannot be earned, since the stage {lacked}");
            let fault = Fault::new(Code::Contradiction, message, "ask for something else");
            faults.push(fault.at(format!("stars/{index}")));
        }
        faults
    }

    fn moment_faults(&self) -> Vec<Fault> {
        let mut faults = repeated_ids("moments", self.moments.iter().map(|it| Some(&it.id)));
        let mut lines = Vec::new();
        for (index, moment) in self.moments.iter().enumerate() {
            for (position, reaction) in moment.then.iter().enumerate() {
                let path = ValuePath::from(format!("moments/{index}/then/{position}"));
                if moment.when.is_result() && matches!(reaction, Reaction::Prompt(_)) {
                    let message = "a prompt cannot hold a game that has ended";
                    let help = "use a `Bark`, or the stage's `after_win` or `after_loss`";
                    faults.push(Fault::new(Code::Contradiction, message, help).at(path.clone()));
                }
                lines.extend(reaction.line().map(|(id, ..)| (id, path)));
            }
        }
        faults.extend(repeated_among(lines));
        faults
    }
}

/// The results that a stage is meant to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Band {
    /// The least and the most of its games that the bot wins.
    Wins(Percent, Percent),
    /// The least and the most that its middle score is, on a stage with nothing to win.
    Score(u32, u32),
    /// The least and the most that its middle game lasts.
    Lasts(Seconds, Seconds),
}

impl Band {
    /// In percent, in points or in seconds.
    pub fn bounds(self) -> Between<u32> {
        match self {
            Self::Wins(least, most) => Between(least.0, most.0),
            Self::Score(least, most) => Between(least, most),
            Self::Lasts(least, most) => Between(least.0, most.0),
        }
    }
}

/// The other side of a duel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Opponent {
    /// Who is seen.
    pub character: CharacterId,
    /// How they play.
    pub bot: BotId,
    /// How fast they think and press, as a percentage of their bot's own pace.
    #[serde(default = "own_pace")]
    #[schemars(range(min = 1, max = 1000))]
    pub speed: u32,
}

fn own_pace() -> u32 {
    100
}

impl Opponent {
    /// A bot's profile, at this opponent's speed.
    pub fn paced(&self, profile: &Arc<BotProfile>) -> Arc<BotProfile> {
        if self.speed == own_pace() { profile.clone() } else { profile.at_speed(self.speed).into() }
    }
}

/// The part of a stage that the rules read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Terms {
    /// The stage is won when all of these hold. With none, it goes on until it is lost.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub goals: Vec<Goal>,
    /// The stage is lost when any of these holds, even if its goals do too.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub lose_when: Vec<Goal>,
    /// The stage is lost when this runs out.
    #[schemars(range(min = 1))]
    pub clock_s: Option<Seconds>,
    /// The colours in use at the start.
    #[serde(default = "every_color")]
    #[schemars(length(min = 3, max = 6))]
    pub colors: Vec<Color>,
    /// The starting board; without it, the ruleset's starting rows are dealt.
    pub board: Option<Drawing>,
    /// The cells that `ClearMarked` asks for, drawn as a board is, with `#` for each. They stay in place as the stack rises.
    pub marked: Option<Drawing>,
    /// The frame's bottom-left cell at the start; without it, the middle of the stack.
    pub frame: Option<Cell>,
    /// Whether the waiting row fills and rises by itself.
    #[serde(default = "yes")]
    pub feed: bool,
    /// The chance that a new cube or piece is of each of these kinds.
    #[serde(default)]
    #[schemars(schema_with = "keyed_map::<CubeId, PerMille>")]
    pub feed_cubes: BTreeMap<CubeId, PerMille>,
    /// Speed steps at the start.
    #[serde(default)]
    #[schemars(range(max = 1000))]
    pub speed_steps: u32,
    /// The level at the start, if its cubes are turned; without it, 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    pub level: Option<u32>,
    /// Scripted attacks.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub hazards: Vec<Hazard>,
    /// Extra time, escalation and gifts.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub events: Vec<Event>,
    /// `roro sim` gives a run up after this long; without it, after 20 minutes.
    #[schemars(range(min = 1))]
    pub cap_s: Option<Seconds>,
}

fn every_color() -> Vec<Color> {
    Color::ALL.to_vec()
}

pub(super) fn yes() -> bool {
    true
}

/// A stream of scripted attacks, each that of a random colour in use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    /// The time from one attack to the next.
    pub gap_s: Between<Seconds>,
    /// How strong each is; the attack table turns that into a size of chain.
    pub strength: Between<u32>,
    /// The level at which they begin.
    #[serde(default = "super::one")]
    #[schemars(range(min = 1))]
    pub from_level: u32,
    /// `QuickenAttacks` brings `gap_s` no lower than this.
    #[serde(default)]
    pub shortest_gap_s: Between<Seconds>,
}
