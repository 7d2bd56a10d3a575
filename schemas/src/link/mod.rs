//! Joins a project's files into content: the load checks, which are quick enough for every keystroke.
//!
//! A [`Linker`] redoes only the references, rules, stages and scenarios that a change touches.
//! The rest is small, and is done afresh.

/// Every sound document of one kind, with its file. The defaults come first.
macro_rules! documents {
    ($sources:expr, $kind:ident) => {
        Kind::$kind.with_defaults($sources).filter_map(|file| match file.document() {
            Some(Document::$kind(document)) => Some((file, document)),
            _ => None,
        })
    };
}

/// The same, keyed by id.
macro_rules! by_id {
    ($sources:expr, $kind:ident) => {
        documents!($sources, $kind)
            .map(|(file, document)| (file.id().into(), document.clone()))
            .collect()
    };
}

mod cubes;
mod entries;
mod inherit;
mod names;
mod playbook;
mod setups;
mod stage_map;
mod stages;
mod story;

use std::{collections::BTreeMap, sync::Arc};

pub(crate) use self::names::Names;
use self::{
    names::References,
    setups::{Rulebooks, Setups},
};
pub use self::{names::has_sound_ids, playbook::Playbook};
use crate::{
    Code, Content, Document, Fault, Kind, Problem, Role, SourceFile, Sources, defaults,
    differences, model::*,
};

/// The outcome of linking.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// Present when no problem is an error.
    pub content: Option<Arc<Content>>,
    /// What linked, even among errors, so that more checks can look at it. Each of its setups is sound,
    /// but a reference may lead nowhere, so it must never be given to the game.
    pub draft: Option<Arc<Content>>,
    /// Every problem, by file and position.
    pub problems: Vec<Problem>,
}

/// Resolves and checks a whole project, going on past each problem to find the rest.
pub fn link(sources: &Sources) -> Report {
    Linker::default().link(sources)
}

/// Links one project again and again. Each report is the one that [`link`] would give.
#[derive(Default)]
pub struct Linker {
    sources: Sources,
    references: References,
    setups: Setups,
    story: story::Misuses,
    homes: Arc<BTreeMap<StageId, CampaignId>>,
}

impl Linker {
    /// Resolves and checks the project as it is now.
    pub fn link(&mut self, sources: &Sources) -> Report {
        let before = std::mem::replace(&mut self.sources, sources.clone());
        let changes: Vec<_> = differences(&before, sources).collect();
        // While two files share an id, which of them counts depends on all the rest.
        let was_ambiguous = self.references.is_ambiguous();
        self.references.follow(sources, &changes);
        let is_ambiguous = was_ambiguous || self.references.is_ambiguous();
        let mut problems: Vec<_> = self.references.problems().cloned().collect();

        let game = documents!(sources, Game).next();
        let paces = game.map_or(&[][..], |(_, game)| &game.paces);
        let touches = |kinds: &[Kind]| {
            changes
                .iter()
                .filter_map(|change| Kind::of_path(change.path))
                .any(|kind| kinds.contains(&kind))
        };
        let books = touches(&Rulebooks::KINDS).then(|| Rulebooks::resolve(sources, paces));
        self.setups.follow(sources, books, Some(&changes[..]).filter(|_| !is_ambiguous));
        problems.extend(self.setups.problems().cloned());
        let Setups { books, stages, demos, .. } = &self.setups;
        let stages = stages.current();
        if let Some((file, game)) = game {
            let is_solo =
                |id: &StageId| stages.get(id).is_some_and(|stage| !stage.setup(0).is_duel());
            problems
                .extend(game.misplaced_stages(is_solo).into_iter().map(|fault| file.locate(fault)));
            let practised = game.practice.as_ref().and_then(|it| stages.get(&it.stage));
            if practised
                .is_some_and(|it| it.setup(0).turn().is_none_or(|it| it.turn_limit.is_some()))
            {
                let (message, help) = (
                    "this stage cannot be attacked",
                    "name one whose cubes are turned, and that is no puzzle",
                );
                let fault = Fault::new(Code::Contradiction, message, help);
                problems.push(file.locate(fault.at("practice/stage")));
            }
        }
        let campaigns = by_id!(sources, Campaign);
        if touches(&[Kind::Campaign]) {
            self.homes = homes(&campaigns).into();
        }
        let bots = inherit::resolve(documents!(sources, Bot), |_| Vec::new(), &mut problems);
        let (sprites, cues) = (entries::sprites(sources), entries::cues(sources));
        let words = entries::words(sources);
        let story = documents!(sources, Story).next().map(|(_, it)| it.clone()).unwrap_or_default();
        let (dialogues, characters) = (by_id!(sources, Dialogue), by_id!(sources, Character));
        problems.extend(self.story.follow(sources, &story, &changes));
        problems.extend(story::staging(sources, &characters));

        problems.retain(|problem| !is_of_spare_default(problem, sources));
        problems.sort_by(|a, b| (&a.file, a.span.start).cmp(&(&b.file, b.span.start)));
        problems.dedup();
        let sound = !problems.iter().any(Problem::is_error);
        let draft = game.zip(documents!(sources, Theme).last()).map(|((_, game), (_, theme))| {
            Arc::new(Content {
                game: game.clone(),
                theme: theme.clone(),
                stages: stages.clone(),
                campaigns,
                dialogues,
                story,
                characters,
                rulesets: books.rulesets.clone(),
                fall_rules: books.fall_rules.clone(),
                swap_rules: books.swap_rules.clone(),
                skins: books.skins.clone(),
                cubes: books.cubes.clone(),
                cube_kinds: books.cube_kinds.clone(),
                attack_tables: books.attack_tables.clone(),
                bots,
                help: by_id!(sources, Help),
                demos: demos.clone(),
                words,
                sprites,
                cues,
                sources: sources.clone(),
                names: self.references.names.clone(),
                homes: self.homes.clone(),
            })
        });
        Report { content: draft.clone().filter(|_| sound), draft, problems }
    }
}

/// A default that extends one of the project's files may not suit it. That matters only if it is used.
fn is_of_spare_default(problem: &Problem, sources: &Sources) -> bool {
    let Some((file, kind)) = defaults::find(sources, &problem.file)
        .filter(|file| defaults::is_default(&file.path))
        .and_then(|file| Some((file, file.kind?)))
    else {
        return false;
    };
    let mut mentions = sources.values().flat_map(|file| file.mentions());
    !mentions.any(|mention| mention.role == Role::Refers(kind) && mention.text == file.id())
}

fn homes(campaigns: &BTreeMap<CampaignId, Arc<Campaign>>) -> BTreeMap<StageId, CampaignId> {
    // The last entry for a stage is the one that stays.
    let listed = campaigns
        .iter()
        .rev()
        .flat_map(|(id, campaign)| campaign.stages().map(move |stage| (stage, id)));
    listed.map(|(stage, id)| (stage.clone(), id.clone())).collect()
}

impl Content {
    /// The rules that a scenario plays by. Its file may lie outside the project.
    pub fn scenario_setup(
        &self,
        file: &SourceFile,
        scenario: &Scenario,
    ) -> Result<Setup, Vec<Problem>> {
        let problems: Vec<_> = self.names.dangling(file, &self.sources).collect();
        if !problems.is_empty() {
            return Err(problems);
        }
        let book = stages::Rulebook {
            rulesets: &self.rulesets,
            attack_tables: &self.attack_tables,
            fall_rules: &self.fall_rules,
            swap_rules: &self.swap_rules,
            skins: &self.skins,
            cube_kinds: &self.cube_kinds,
            stages: &self.stages,
        };
        book.scenario(file, scenario)
    }
}
