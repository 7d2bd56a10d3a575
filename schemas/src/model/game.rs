//! The project as a whole.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AssetPath, CampaignId, CharacterId, Difficulties, Difficulty, DifficultyId, HelpId, LanguageId,
    LocalId, Millis, NewLanguageId, Percent, PracticeBoard, Renaming, RulesetId, Showcase, StageId,
    Text, TwoPlayers, keyed_map, repeated_ids,
};
use crate::{Code, Fault};

/// The project as a whole. It is kept in `game.ron`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// The version of the content format that this folder is written in.
    #[schemars(range(min = 1))]
    pub format: u32,
    /// The window's title, and the words under the logo.
    pub name: Text,
    /// Names the folder of its players' saves. Without one, it shares ROROCUBE's.
    pub id: Option<LocalId>,
    /// Such as "1.0". The About screen shows it.
    pub version: Option<String>,
    /// What its program is called when it is shipped; without it, its id.
    pub program: Option<LocalId>,
    /// The About screen.
    pub credits: Text,
    /// The first is the one that text is written in.
    #[schemars(length(min = 1))]
    pub languages: Vec<Language>,
    /// Has the check warn where the interface's default text lacks one of the languages, or does not fit.
    #[serde(default)]
    pub translate_interface: bool,
    /// The Start menu, in order.
    #[schemars(length(min = 1))]
    pub campaigns: Vec<CampaignId>,
    /// The "More games" menu, in order.
    #[serde(default)]
    pub more_games: Vec<CampaignId>,
    /// Puts a match between two people in the Start menu.
    pub two_players: Option<TwoPlayers>,
    /// Puts a duel against any of these stages' opponents in the Start menu. It counts for nothing.
    #[serde(default)]
    pub free_duels: Vec<StageId>,
    /// Puts a board to practise on in the Start menu.
    pub practice: Option<PracticeBoard>,
    /// What the title does when it is left alone.
    pub showcase: Option<Showcase>,
    /// The character select, in order.
    #[schemars(length(min = 1))]
    pub cast: Vec<CharacterId>,
    /// The Help menu, in order.
    #[serde(default)]
    pub help: Vec<HelpId>,
    /// The rulesets that a player can choose between; the first is the default.
    #[schemars(length(min = 1))]
    pub paces: Vec<Pace>,
    /// The difficulties that a player can choose between; without it, there is only one.
    pub difficulties: Option<Difficulties>,
    /// How many results a leaderboard keeps.
    #[schemars(range(min = 1, max = 100))]
    pub leaderboard_rows: u32,
    /// How many millions of turns the check may try on a puzzle that has no stored solution. Without it, one.
    #[schemars(range(min = 1, max = 1000))]
    pub puzzle_budget: Option<u32>,
    /// The settings of a new player.
    pub defaults: Defaults,
    /// The ids that it has been shipped under, the latest last; "rorocube" stands for none. A player with no
    /// save gets a copy of the one from there.
    #[serde(default)]
    pub former_ids: Vec<LocalId>,
    /// Each rename, in order, so that players' progress follows it. The tools write this.
    #[serde(default)]
    pub renamed: Vec<Renaming>,
}

/// A language that the game speaks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Language {
    /// As text and `--lang` name it.
    pub code: NewLanguageId,
    /// In itself.
    pub name: String,
    /// Each character comes from the first of these that has it, or else from the default fonts.
    #[serde(default)]
    pub fonts: Vec<AssetPath>,
    /// Shown where this one has no line.
    pub fallback: Option<LanguageId>,
}

/// A choice of rulesets in the settings, with its own records.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    /// Names its records in the save.
    pub id: LocalId,
    /// Shown in the settings.
    pub name: Text,
    /// A stage that names the first ruleset plays by the second.
    #[serde(default)]
    #[schemars(schema_with = "keyed_map::<RulesetId, RulesetId>")]
    pub replace: BTreeMap<RulesetId, RulesetId>,
}

/// The settings of a new player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Defaults {
    /// The music's volume.
    pub music: Percent,
    /// The other sounds' volume.
    pub effects: Percent,
    /// How long a direction is held before it repeats.
    #[schemars(range(min = Defaults::REPEAT_DELAY_MS.0, max = Defaults::REPEAT_DELAY_MS.1))]
    pub repeat_delay_ms: Millis,
    /// Between repeats.
    #[schemars(range(min = Defaults::REPEAT_EVERY_MS.0, max = Defaults::REPEAT_EVERY_MS.1))]
    pub repeat_every_ms: Millis,
    /// What each key and button does.
    pub bindings: Vec<Binding>,
}

impl Defaults {
    /// The least and the most that content or a player can choose.
    pub const REPEAT_DELAY_MS: (u32, u32) = (50, 1000);
    /// Likewise.
    pub const REPEAT_EVERY_MS: (u32, u32) = (10, 500);
}

/// The keys and buttons of one control.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Binding {
    /// What they do.
    pub control: Control,
    /// By their place on a US keyboard, such as "X", "Space" or "Left". The first is the one that help shows.
    #[serde(default)]
    pub keys: Vec<String>,
    /// On a gamepad.
    #[serde(default)]
    pub buttons: Vec<PadButton>,
}

/// Something that a player can ask for during play.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub enum Control {
    /// Moves the frame left.
    Left,
    /// Moves the frame right.
    Right,
    /// Moves the frame up.
    Up,
    /// Moves the frame down.
    Down,
    /// Turns clockwise, and confirms in menus.
    Cw,
    /// Turns anticlockwise, and goes back in menus.
    Ccw,
    /// Raises the next row at once.
    Build,
    /// Pauses, and goes back in menus.
    Pause,
    /// Takes back a puzzle's last turn.
    Undo,
    /// Shows a puzzle's next turn.
    Hint,
}

impl Control {
    /// Every control, with the name of its `{key.…}` placeholder.
    pub const ALL: [(Self, &str); 10] = [
        (Self::Left, "left"),
        (Self::Right, "right"),
        (Self::Up, "up"),
        (Self::Down, "down"),
        (Self::Cw, "cw"),
        (Self::Ccw, "ccw"),
        (Self::Build, "build"),
        (Self::Pause, "pause"),
        (Self::Undo, "undo"),
        (Self::Hint, "hint"),
    ];
}

/// A gamepad's button, by its place.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub enum PadButton {
    /// The d-pad or stick, to the left.
    Left,
    /// The d-pad or stick, to the right.
    Right,
    /// The d-pad or stick, upward.
    Up,
    /// The d-pad or stick, downward.
    Down,
    /// The lowest face button.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// Under the left forefinger.
    LeftShoulder,
    /// Under the right forefinger.
    RightShoulder,
    /// The left of the middle pair.
    Select,
    /// The right of the middle pair.
    Start,
}

impl Game {
    /// The campaigns of both menus, in order.
    pub fn all_campaigns(&self) -> impl Iterator<Item = &CampaignId> {
        self.campaigns.iter().chain(&self.more_games)
    }

    /// The language with this code.
    pub fn language(&self, code: &LanguageId) -> Option<&Language> {
        self.languages.iter().find(|language| language.code.0 == code.0)
    }

    /// The difficulties that a player can choose between, the easiest first.
    pub fn listed_difficulties(&self) -> &[Difficulty] {
        self.difficulties.as_ref().map_or(&[], |it| &it.levels)
    }

    /// The id of each of those, and the original one, which every game has.
    pub fn difficulty_ids(&self) -> Vec<DifficultyId> {
        let listed = self.listed_difficulties().iter();
        let mut ids: Vec<_> = listed.map(|it| DifficultyId(it.id.0.clone())).collect();
        if !ids.iter().any(DifficultyId::is_original) {
            ids.push(DifficultyId::original());
        }
        ids
    }

    pub(crate) fn faults(&self) -> Vec<Fault> {
        let handicaps = self.two_players.iter().flat_map(|two| &two.handicaps);
        let mut faults = repeated_ids("paces", self.paces.iter().map(|pace| Some(&pace.id)));
        faults.extend(repeated_ids(
            "two_players/handicaps",
            handicaps.map(|handicap| Some(&handicap.id)),
        ));
        faults.extend(self.identity_faults());
        faults.extend(self.difficulties.as_ref().and_then(|it| it.faults(&self.paces)));
        if let Some(PracticeBoard { attacks, gaps_s, .. }) = &self.practice {
            faults.extend(repeated_ids("practice/attacks", attacks.iter().map(|it| Some(&it.id))));
            faults.extend(gaps_s.iter().position(|gap| gap.0 == 0).map(|index| {
                Fault::new(Code::OutOfRange, "0 is out of range", "use 1 s or more")
                    .at(format!("practice/gaps_s/{index}"))
            }));
        }
        faults
    }

    /// Faults for the stages that it needs two boards of, and that have one.
    pub(crate) fn misplaced_stages(&self, is_solo: impl Fn(&StageId) -> bool) -> Vec<Fault> {
        let shown = self.showcase.iter().flat_map(|showcase| showcase.stages.iter().enumerate());
        let named = shown.map(|(index, id)| (format!("showcase/stages/{index}"), id));
        let free = self.free_duels.iter().enumerate();
        let named = named
            .chain(free.map(|(index, id)| (format!("free_duels/{index}"), id)))
            .chain(self.two_players.iter().map(|two| ("two_players/stage".into(), &two.stage)));
        let fault = |(place, id): (String, _)| {
            Fault::new(
                Code::Contradiction,
                format!("`{id}` is not a duel"),
                "name a stage that has an opponent",
            )
            .at(place)
        };
        named.filter(|(_, id)| is_solo(id)).map(fault).collect()
    }
}
