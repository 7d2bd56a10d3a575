//! Joins a project's files into content: the load checks, which are quick enough for every keystroke.

mod inherit;
mod names;
mod stages;

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    Code, Content, Document, Fault, Kind, Listed, Problem, SourceFile, Sources, folder, model::*,
};

/// The outcome of linking.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// Present when no problem is an error.
    pub content: Option<Arc<Content>>,
    /// What linked, even among errors, so that more checks can look at it. It must never be run.
    pub draft: Option<Arc<Content>>,
    /// Every problem, by file and position.
    pub problems: Vec<Problem>,
}

/// Every sound document of one kind, with its file.
macro_rules! documents {
    ($sources:expr, $kind:ident) => {
        $sources.values().filter_map(|file| match file.document() {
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

/// Resolves and checks a whole project, going on past each problem to find the rest.
pub fn link(sources: &Sources) -> Report {
    let mut problems: Vec<_> =
        sources.values().flat_map(|file| file.problems.iter().cloned()).collect();
    names::check(sources, &mut problems);

    let rulesets = inherit::resolve(documents!(sources, Ruleset), Rules::faults, &mut problems);
    let attack_tables =
        inherit::resolve(documents!(sources, Attacks), AttackTable::faults, &mut problems);
    let fall_rules =
        inherit::resolve(documents!(sources, FallRules), FallRules::faults, &mut problems);
    let swap_rules =
        inherit::resolve(documents!(sources, SwapRules), |_| Vec::new(), &mut problems);
    let skins = by_id!(sources, Skin);
    let bots = inherit::resolve(documents!(sources, Bot), |_| Vec::new(), &mut problems);
    let game = documents!(sources, Game).next().map(|(_, game)| game.clone());
    let theme = documents!(sources, Theme).next().map(|(_, theme)| theme.clone());

    let mut book = stages::Rulebook {
        rulesets: &rulesets,
        attack_tables: &attack_tables,
        fall_rules: &fall_rules,
        swap_rules: &swap_rules,
        skins: &skins,
        stages: &BTreeMap::new(),
    };
    let paces = game.as_ref().map_or(&[][..], |game| &game.paces);
    let stages = documents!(sources, Stage)
        .filter_map(|(file, stage)| {
            Some((file.id().into(), noted(book.stage(file, stage, paces), &mut problems)?))
        })
        .collect();
    book.stages = &stages;
    for (file, game) in documents!(sources, Game) {
        let is_solo =
            |id: &StageId| book.stages.get(id).is_some_and(|stage| !stage.setup(0).is_duel());
        problems.extend(game.misplaced_stages(is_solo).into_iter().map(|fault| file.locate(fault)));
    }
    let mut demos = BTreeMap::new();
    for (file, scenario) in documents!(sources, Demo).chain(documents!(sources, Scenario)) {
        let setup = noted(book.scenario(file, scenario), &mut problems)
            .filter(|_| file.kind == Some(Kind::Demo));
        demos.extend(setup.map(|setup| (file.id().into(), (scenario.clone(), setup))));
    }
    let (sprites, cues) = (sprites(sources), cues(sources, &mut problems));
    let words = words(sources, &mut problems);

    problems.sort_by(|a, b| (&a.file, a.span.start).cmp(&(&b.file, b.span.start)));
    problems.dedup();
    let sound = !problems.iter().any(Problem::is_error);
    let draft = game.zip(theme).map(|(game, theme)| {
        Arc::new(Content {
            game,
            theme,
            stages,
            campaigns: by_id!(sources, Campaign),
            dialogues: by_id!(sources, Dialogue),
            characters: by_id!(sources, Character),
            rulesets,
            fall_rules,
            swap_rules,
            skins,
            attack_tables,
            bots,
            help: by_id!(sources, Help),
            demos,
            words,
            sprites,
            cues,
            sources: sources.clone(),
        })
    });
    Report { content: draft.clone().filter(|_| sound), draft, problems }
}

impl Content {
    /// The rules that a scenario plays by. Its file may lie outside the project.
    pub fn scenario_setup(
        &self,
        file: &SourceFile,
        scenario: &Scenario,
    ) -> Result<Setup, Vec<Problem>> {
        let mut problems = Vec::new();
        names::check_against(file, &self.sources, &mut problems);
        if !problems.is_empty() {
            return Err(problems);
        }
        let book = stages::Rulebook {
            rulesets: &self.rulesets,
            attack_tables: &self.attack_tables,
            fall_rules: &self.fall_rules,
            swap_rules: &self.swap_rules,
            skins: &self.skins,
            stages: &self.stages,
        };
        book.scenario(file, scenario)
    }
}

fn noted<T>(result: Result<T, Vec<Problem>>, problems: &mut Vec<Problem>) -> Option<T> {
    result.map_err(|found| problems.extend(found)).ok()
}

fn named_file(
    sources: &Sources,
    manifest: &SourceFile,
    path: &AssetPath,
) -> Option<Arc<SourceFile>> {
    sources.get(&folder::resolve(&manifest.path, &path.0)?).cloned()
}

fn sprites(sources: &Sources) -> BTreeMap<SpriteId, Listed<Arc<Sprite>>> {
    let entries = documents!(sources, Art)
        .flat_map(|(manifest, art)| art.sprites.iter().map(move |entry| (manifest, entry)));
    entries
        .filter_map(|(manifest, (id, sprite))| {
            let file = named_file(sources, manifest, &sprite.file)?;
            let listed =
                Listed { entry: sprite.clone(), manifest: manifest.clone(), file, soundfont: None };
            Some((id.0.as_str().into(), listed))
        })
        .collect()
}

fn cues(sources: &Sources, problems: &mut Vec<Problem>) -> BTreeMap<CueId, Listed<Cue>> {
    let mut cues = BTreeMap::new();
    for (manifest, audio) in documents!(sources, Audio) {
        let instruments =
            audio.soundfont.as_ref().and_then(|path| named_file(sources, manifest, path));
        for (id, cue) in &audio.cues {
            let Some(file) = named_file(sources, manifest, &cue.file) else { continue };
            let is_midi = folder::extension(&file.path) == "mid";
            if is_midi && audio.soundfont.is_none() {
                let message = "this manifest has MIDI files, and no instruments to play them";
                problems.push(manifest.locate(Fault::new(
                    Code::MissingField,
                    message,
                    "add `soundfont:` with an .sf2 file",
                )));
            }
            let soundfont = instruments.clone().filter(|_| is_midi);
            cues.insert(
                id.0.as_str().into(),
                Listed { entry: cue.clone(), manifest: manifest.clone(), file, soundfont },
            );
        }
    }
    cues
}

fn words(sources: &Sources, problems: &mut Vec<Problem>) -> BTreeMap<NewWordId, Text> {
    let words: BTreeMap<_, _> =
        documents!(sources, Text).flat_map(|(_, words)| words.lines.clone()).collect();
    let mut files = sources.values().filter(|file| file.kind == Some(Kind::Text));
    let home = files.clone().next().or(sources.get(Kind::Game.home()));
    if let Some(home) = home.filter(|_| files.all(|file| file.document().is_some())) {
        for word in Word::ALL.iter().filter(|word| !words.contains_key(word.id())) {
            let message = format!("the interface needs the text `{}`", word.id());
            problems.push(home.locate(Fault::new(
                Code::MissingText,
                message,
                "add it to a file in `text`",
            )));
        }
    }
    words
}
