//! The small part of a project that playing with no screens needs, which is quick to read by itself.

use std::{collections::BTreeMap, sync::Arc};

use imbl::OrdMap;

use super::{
    has_sound_ids, inherit,
    setups::{Rulebooks, Setups},
};
use crate::{Document, Kind, LinkedStage, Problem, Role, SourceFile, Sources, folder, model::*};

/// Rules, bots and some stages. It reports no problems: where it gives nothing, [`link`](super::link) says why.
#[non_exhaustive]
pub struct Playbook {
    /// The paces and the difficulties.
    pub game: Arc<Game>,
    /// The stages that were read.
    pub stages: OrdMap<StageId, LinkedStage>,
    /// Each bot profile, with what it inherits.
    pub bots: BTreeMap<BotId, Arc<BotProfile>>,
    books: Rulebooks,
    sources: Sources,
}

impl Playbook {
    /// The kinds of which it needs every file.
    const SHARED: [Kind; 7] = [
        Kind::Game,
        Kind::Ruleset,
        Kind::Attacks,
        Kind::FallRules,
        Kind::SwapRules,
        Kind::Cube,
        Kind::Bot,
    ];

    /// Reads what it takes to play `stage`, or a scenario that names none. `read` gives the project's files whose
    /// paths pass a test.
    pub fn read(
        stage: Option<&str>,
        read: impl Fn(&dyn Fn(&str) -> bool) -> Sources,
    ) -> Option<Self> {
        let is =
            |path: &str, kind, id| Kind::of_path(path) == Some(kind) && folder::stem(path) == id;
        let mut sources = read(&|path| {
            Kind::of_path(path).is_some_and(|kind| Self::SHARED.contains(&kind))
                || stage.is_some_and(|id| is(path, Kind::Stage, id))
        });
        let skin = documents!(&sources, Stage).find_map(|(_, stage)| stage.skin.clone());
        if let Some(skin) = &skin {
            sources.extend(read(&|path| is(path, Kind::Skin, &skin.0)));
        }
        let is_sound = |file: &Arc<SourceFile>| {
            !file.problems.iter().any(Problem::is_error) && resolves(file, &sources)
        };
        (has_sound_ids(&sources) && sources.values().all(is_sound)).then(|| Self::link(sources))?
    }

    /// Of files whose ids and references are known to be sound.
    pub fn link(sources: Sources) -> Option<Self> {
        let game = documents!(&sources, Game).next()?.1.clone();
        let (mut setups, mut problems) = (Setups::default(), Vec::new());
        setups.follow(&sources, Some(Rulebooks::resolve(&sources, &game.paces)), None);
        let bots = inherit::resolve(documents!(&sources, Bot), |_| Vec::new(), &mut problems);
        let is_own = |problem: &&Problem| !super::is_of_spare_default(problem, &sources);
        if setups.problems().chain(&problems).filter(is_own).any(Problem::is_error) {
            return None;
        }
        Some(Self {
            game,
            stages: setups.stages.current().clone(),
            bots,
            books: setups.books,
            sources,
        })
    }

    /// The rules that a scenario plays by, unless anything is wrong with it.
    pub fn scenario_setup(&self, file: &SourceFile, scenario: &Scenario) -> Option<Setup> {
        let book = self.books.with(&self.stages);
        resolves(file, &self.sources).then(|| book.scenario(file, scenario).ok())?
    }
}

/// Whether all that a file names is there, of the kinds that bear on play.
fn resolves(file: &SourceFile, sources: &Sources) -> bool {
    file.mentions().iter().all(|mention| match mention.role {
        Role::Refers(kind) if Playbook::SHARED.contains(&kind) || kind == Kind::Difficulty => {
            kind.with_defaults(sources).any(|own| own.defines(kind, &mention.text))
        }
        _ => true,
    })
}
