//! A whole project, checked and ready to play.

use std::{collections::BTreeMap, sync::Arc};

use imbl::OrdMap;

use crate::{LinkedStage, SourceFile, Sources, defaults, link::Names, model::*};

/// Checked content. Every reference in it resolves, and it never changes: an edit makes a new one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Content {
    /// Languages, menus and controls.
    pub game: Arc<Game>,
    /// Look and sound.
    pub theme: Arc<Theme>,
    /// Each stage, with its rules resolved.
    pub stages: OrdMap<StageId, LinkedStage>,
    /// Each campaign.
    pub campaigns: BTreeMap<CampaignId, Arc<Campaign>>,
    /// Each script.
    pub dialogues: BTreeMap<DialogueId, Arc<Dialogue>>,
    /// The flags and counters. It is empty in a project with no `story.ron`.
    pub story: Arc<Story>,
    /// Each character.
    pub characters: BTreeMap<CharacterId, Arc<Character>>,
    /// Each ruleset, with what it inherits.
    pub rulesets: BTreeMap<RulesetId, Arc<Rules>>,
    /// Each ruleset of falling pieces, with what it inherits.
    pub fall_rules: BTreeMap<String, Arc<FallRules>>,
    /// Each ruleset of swaps, with what it inherits.
    pub swap_rules: BTreeMap<String, Arc<SwapRules>>,
    /// Each skin.
    pub skins: BTreeMap<SkinId, Arc<Skin>>,
    /// Each kind of cube.
    pub cubes: BTreeMap<CubeId, Arc<CubeKind>>,
    /// The same, as the rules read them.
    pub cube_kinds: CubeKinds,
    /// Each attack table, with what it inherits.
    pub attack_tables: BTreeMap<AttackTableId, Arc<AttackTable>>,
    /// Each bot profile, with what it inherits.
    pub bots: BTreeMap<BotId, Arc<BotProfile>>,
    /// Each help topic.
    pub help: BTreeMap<HelpId, Arc<Help>>,
    /// Each demonstration, and the rules that it plays by.
    pub demos: BTreeMap<DemoId, (Arc<Scenario>, Setup)>,
    /// Each piece of interface text.
    pub words: BTreeMap<NewWordId, Text>,
    /// Each sprite of every manifest.
    pub sprites: BTreeMap<SpriteId, Listed<Arc<Sprite>>>,
    /// Each cue of every manifest.
    pub cues: BTreeMap<CueId, Listed<Cue>>,
    /// The project's own files. With the defaults, they are what all this came from.
    pub sources: Sources,
    pub(crate) names: Arc<Names>,
    /// The first campaign that has each stage.
    pub(crate) homes: Arc<BTreeMap<StageId, CampaignId>>,
}

/// A manifest's entry, with the files that it names.
#[derive(Clone, Debug)]
pub struct Listed<T> {
    /// As written.
    pub entry: T,

    /// The picture or sound.
    pub file: Arc<SourceFile>,
    /// The instruments, for a MIDI cue.
    pub soundfont: Option<Arc<SourceFile>>,
}

impl Content {
    /// The same content, with every stage as it is at a difficulty, and with only that difficulty's bands and
    /// steepest steps. These then count as the original's.
    pub fn at_difficulty(&self, difficulty: &DifficultyId) -> Self {
        let mut varied = self.clone();
        for (id, linked) in self.stages.iter().filter(|_| !difficulty.is_original()) {
            let mut own = linked.at_difficulty(difficulty).clone();
            if !linked.stage.difficulties.contains_key(difficulty) {
                if linked.stage.balance.is_empty() {
                    continue;
                }
                Arc::make_mut(&mut own.stage).balance.clear();
            }
            varied.stages.insert(id.clone(), own);
        }
        for campaign in varied.campaigns.values_mut().filter(|it| !it.steepest_steps.is_empty()) {
            Arc::make_mut(campaign).steepest_steps.retain_mut(|step| {
                let is_kept = step.is_for(difficulty);
                step.difficulty = None;
                is_kept
            });
        }
        varied
    }

    /// How a stage's opponent plays, if it has one.
    pub fn opponent_of(&self, stage: &Stage) -> Option<Arc<BotProfile>> {
        let opponent = stage.opponent.as_ref()?;
        Some(opponent.paced(self.bots.get(&opponent.bot)?))
    }

    /// The same content, with the tall forms of its theme and its skins in place of the wide ones.
    pub fn made_tall(&self) -> Self {
        let mut tall = self.clone();
        tall.theme = self.theme.made_tall().map_or(tall.theme, Arc::new);
        for skin in tall.skins.values_mut() {
            *skin = skin.made_tall().map_or(skin.clone(), Arc::new);
        }
        tall
    }

    /// The position of a pace in the game's list; an unknown one is the first.
    pub fn pace(&self, id: Option<&str>) -> usize {
        self.game.paces.iter().position(|pace| Some(pace.id.0.as_str()) == id).unwrap_or(0)
    }

    /// The first campaign that has a stage.
    pub fn campaign_of(&self, stage: &StageId) -> Option<(&CampaignId, &Campaign)> {
        let (id, campaign) = self.campaigns.get_key_value(self.homes.get(stage)?)?;
        Some((id, campaign))
    }

    /// The skin of a stage, if it is a game of falling pieces or of swaps.
    pub fn skin_of(&self, stage: &StageId) -> Option<(&SkinId, &Skin)> {
        let (id, skin) = self.skins.get_key_value(self.stages.get(stage)?.stage.skin.as_ref()?)?;
        Some((id, skin))
    }

    /// The file of a cube's kind, unless it is plain.
    pub fn kind_of(&self, token: Token) -> Option<&CubeKind> {
        self.cubes.get(&self.cube_kinds.of(token)?.id).map(|kind| &**kind)
    }

    /// The file that `game.ron` names by `path`.
    pub fn font(&self, path: &AssetPath) -> Option<&Arc<SourceFile>> {
        defaults::find(&self.sources, &crate::folder::resolve(crate::Kind::Game.home(), &path.0)?)
    }

    /// A language's fonts, in the order that they are tried: its own, and then the default ones.
    pub fn fonts<'a>(&'a self, language: &'a Language) -> Vec<&'a Arc<SourceFile>> {
        let known = defaults::languages();
        let standard = known.iter().find(|known| known.code == language.code).or(known.first());
        let paths =
            language.fonts.iter().chain(standard.into_iter().flat_map(|known| &known.fonts));
        let mut fonts: Vec<&Arc<SourceFile>> = Vec::new();
        for font in paths.filter_map(|path| self.font(path)) {
            if fonts.iter().all(|earlier| earlier.hash != font.hash) {
                fonts.push(font);
            }
        }
        fonts
    }
}
