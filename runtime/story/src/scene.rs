//! The interpreter: a script, and the choices made in it, as pages.

use std::{collections::HashSet, ops::ControlFlow, sync::Arc};

use rorocube_schemas::{
    Content,
    model::{
        Actor, Beat, Choice, ChoiceOption, CueId, DialogueId, LocalId, Millis, SpriteId, StageId,
        Text, Wing,
    },
    ron::{Step, ValuePath},
};

use crate::{Facts, Progress, Setting, Variables};

/// A scene that makes this many jumps between two choices is taken to be endless.
const MOST_JUMPS: usize = 10_000;

/// A scene as far as a player has taken it. It is played again from its start whenever it is needed, so it
/// survives an edit to the script.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Reading {
    /// The script that it starts in.
    pub dialogue: DialogueId,
    /// A value in that script to start at, whether or not a player could get there.
    pub from: Option<ValuePath>,
    /// The options taken, in order.
    pub choices: Vec<LocalId>,
    /// Whether the beats before [`Self::from`] are left unread, so that they set no actors, background or music.
    pub is_bare: bool,
}

/// What a [`Reading`] comes to.
#[non_exhaustive]
pub struct Scene<'a> {
    /// In order.
    pub pages: Vec<Page<'a>>,
    /// As the last beat left them.
    pub variables: Variables,
    /// Why there are no more pages.
    pub stop: Stop,
}

/// Why a scene has no more pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It is over.
    Ended,
    /// The last page is a choice, and the next of the reading's choices, if there is one, is not on offer.
    Choosing,
    /// No more were asked for.
    Enough,
    /// It has come round to where it was, with no choice on the way.
    Endless,
}

/// One thing that waits for the player.
#[non_exhaustive]
pub struct Page<'a> {
    /// The script that it is in.
    pub dialogue: &'a DialogueId,
    /// The beat that it comes from.
    pub beat: &'a Beat,
    /// What it shows.
    pub kind: PageKind<'a>,
    /// What is behind that.
    pub staging: Staging<'a>,
    /// What plays as it opens.
    pub sounds: Vec<&'a CueId>,
    /// How long the picture is held before it opens.
    pub wait: Millis,
    /// As they are on this page.
    pub variables: Arc<Variables>,
}

/// What a page shows.
#[non_exhaustive]
pub enum PageKind<'a> {
    /// Speech or narration.
    Line(&'a Text),
    /// The options on offer, and the one that was taken.
    Choice(Vec<&'a ChoiceOption>, Option<&'a ChoiceOption>),
    /// A stage to practise on.
    Practice(&'a StageId),
}

/// The picture and the music of a page.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Staging<'a> {
    /// Behind the actors.
    pub background: &'a SpriteId,
    /// What the script has made of the music, if anything. `Some(None)` is silence.
    pub music: Option<Option<&'a CueId>>,
    /// Who stands in each of [`Wing::ALL`].
    pub actors: [Option<&'a Actor>; Wing::ALL.len()],
}

impl Reading {
    /// From the start of a script, with nothing chosen.
    pub fn new(dialogue: &DialogueId) -> Self {
        Self { dialogue: dialogue.clone(), from: None, choices: Vec::new(), is_bare: false }
    }

    /// Plays it, up to `most_pages` pages.
    pub fn play<'a>(
        &self,
        content: &'a Content,
        progress: &Progress,
        setting: &Setting,
        most_pages: usize,
    ) -> Scene<'a> {
        let Some((id, dialogue)) = content.dialogues.get_key_value(&self.dialogue) else {
            return Scene {
                pages: Vec::new(),
                variables: progress.variables.clone(),
                stop: Stop::Ended,
            };
        };
        let mut run = Run {
            content,
            progress,
            setting,
            choices: &self.choices,
            most_pages,
            is_bare: self.is_bare,
            dialogue: id,
            staging: Staging {
                background: &dialogue.background,
                music: None,
                actors: Default::default(),
            },
            variables: progress.variables.clone().into(),
            sounds: Vec::new(),
            wait: Millis(0),
            pages: Vec::new(),
            jumps: HashSet::new(),
        };
        let from = self.from.as_ref().and_then(|path| path.0.get(1..)).unwrap_or_default();
        let mut flow = run.beats_from(&dialogue.script, from);
        let stop = loop {
            flow = match flow {
                ControlFlow::Continue(()) => break Stop::Ended,
                ControlFlow::Break(Leave::Stop(stop)) => break stop,
                ControlFlow::Break(Leave::Jump(id)) => run.jump(id),
            };
        };
        Scene { pages: run.pages, variables: Arc::unwrap_or_clone(run.variables), stop }
    }
}

impl<'a> Scene<'a> {
    /// The ids of the `Say`s shown, in order.
    pub fn lines(&self) -> impl Iterator<Item = (&'a DialogueId, &'a LocalId)> {
        self.pages.iter().filter_map(|page| match page.beat {
            Beat::Say(say) => Some((page.dialogue, &say.id)),
            _ => None,
        })
    }

    /// The options that are waiting for the player.
    pub fn offered(&self) -> &[&'a ChoiceOption] {
        match self.pages.last().map(|page| &page.kind) {
            Some(PageKind::Choice(offered, None)) => offered,
            _ => &[],
        }
    }

    /// How many of the reading's choices were taken.
    pub fn choices_taken(&self) -> usize {
        self.pages.iter().filter(|page| matches!(page.kind, PageKind::Choice(_, Some(_)))).count()
    }
}

struct Run<'a, 'r> {
    content: &'a Content,
    progress: &'r Progress,
    setting: &'r Setting,
    choices: &'r [LocalId],
    most_pages: usize,
    is_bare: bool,
    dialogue: &'a DialogueId,
    staging: Staging<'a>,
    variables: Arc<Variables>,
    sounds: Vec<&'a CueId>,
    wait: Millis,
    pages: Vec<Page<'a>>,
    /// Each jump since the last choice, with the variables as they were then.
    jumps: HashSet<(&'a DialogueId, Arc<Variables>)>,
}

/// Why a list of beats is left before its end.
enum Leave<'a> {
    Stop(Stop),
    Jump(&'a DialogueId),
}

type Flow<'a> = ControlFlow<Leave<'a>>;

impl<'a> Run<'a, '_> {
    fn facts(&self) -> Facts<'_> {
        Facts {
            variables: &self.variables,
            ..Facts::new(self.content, self.progress, self.setting)
        }
    }

    fn jump(&mut self, id: &'a DialogueId) -> Flow<'a> {
        if !self.jumps.insert((id, self.variables.clone())) || self.jumps.len() > MOST_JUMPS {
            return Flow::Break(Leave::Stop(Stop::Endless));
        }
        let Some(dialogue) = self.content.dialogues.get(id) else { return Flow::Continue(()) };
        (self.dialogue, self.staging.background) = (id, &dialogue.background);
        self.beats(&dialogue.script)
    }

    fn beats(&mut self, beats: &'a [Beat]) -> Flow<'a> {
        beats.iter().try_for_each(|beat| self.beat(beat))
    }

    /// Starts at the beat that `path` leads to. Those before it only set the stage.
    fn beats_from(&mut self, beats: &'a [Beat], path: &[Step]) -> Flow<'a> {
        let [Step::Index(index), inside @ ..] = path else { return self.beats(beats) };
        let (before, rest) = beats.split_at((*index).min(beats.len().saturating_sub(1)));
        if !self.is_bare {
            before.iter().for_each(|beat| self.stage(beat));
        }
        let Some((beat, after)) = rest.split_first() else { return Flow::Continue(()) };
        let mut branches = beat.branches().into_iter();
        match (
            branches.find_map(|(own, beats)| Some((beats, inside.strip_prefix(&own.0[..])?))),
            beat,
        ) {
            (Some((beats, path)), _) => self.beats_from(beats, path)?,
            (None, Beat::Choice(choice)) => self.choose(beat, choice.options.iter().collect())?,
            _ => {
                // Their entrance may lie in a branch, or in a script that jumps to this one.
                let absent = beat.actor().filter(|who| !self.staging.actors.contains(&Some(who)));
                let free = self.staging.actors.iter_mut().find(|actor| actor.is_none());
                free.into_iter().for_each(|place| *place = absent);
                self.beat(beat)?;
            }
        }
        self.beats(after)
    }

    fn stage(&mut self, beat: &'a Beat) {
        let Staging { background, music, actors } = &mut self.staging;
        match beat {
            Beat::Enter(enter) => actors[enter.side as usize] = Some(&enter.who),
            Beat::Exit(exit) => *actors = actors.map(|actor| actor.filter(|it| **it != exit.who)),
            Beat::Background(sprite) => *background = sprite,
            Beat::Music(cue) => *music = Some(Some(cue)),
            Beat::Silence => *music = Some(None),
            _ => {}
        }
    }

    fn beat(&mut self, beat: &'a Beat) -> Flow<'a> {
        let content = self.content;
        match beat {
            _ if !beat.is_for(&self.setting.player) => {}
            Beat::Say(say) => self.show(beat, PageKind::Line(&say.text))?,
            Beat::Quote(quote) => {
                let speaker = content.characters.get(&quote.who.resolve(&self.setting.player));
                let line = speaker.and_then(|it| self.facts().lines(&it.lines, quote.line).next());
                if let Some(line) = line {
                    self.show(beat, PageKind::Line(&line.text))?;
                }
            }
            Beat::Practice(stage) => self.show(beat, PageKind::Practice(stage))?,
            Beat::Choice(Choice { options, .. }) => {
                let offered = options.iter().filter(|option| self.facts().allow(&option.when));
                self.choose(beat, offered.collect())?;
            }
            Beat::If(branch) if self.facts().holds(&branch.when) => self.beats(&branch.then)?,
            Beat::If(branch) => self.beats(&branch.otherwise)?,
            Beat::Set(flag, value) => {
                Arc::make_mut(&mut self.variables).set(content, flag, (*value).into())
            }
            Beat::Add(counter, amount) => {
                Arc::make_mut(&mut self.variables).add(content, counter, *amount)
            }
            Beat::Jump(id) => return Flow::Break(Leave::Jump(id)),
            Beat::End => return Flow::Break(Leave::Stop(Stop::Ended)),
            Beat::Sound(cue) => self.sounds.push(cue),
            Beat::Wait(time) => self.wait.0 = self.wait.0.saturating_add(time.0),
            Beat::Enter(_)
            | Beat::Exit(_)
            | Beat::Background(_)
            | Beat::Music(_)
            | Beat::Silence => self.stage(beat),
        }
        Flow::Continue(())
    }

    fn choose(&mut self, beat: &'a Beat, offered: Vec<&'a ChoiceOption>) -> Flow<'a> {
        if offered.is_empty() {
            return Flow::Continue(());
        }
        let chosen =
            offered.iter().copied().find(|option| Some(&option.id) == self.choices.first());
        self.show(beat, PageKind::Choice(offered, chosen))?;
        let Some(chosen) = chosen else { return Flow::Break(Leave::Stop(Stop::Choosing)) };
        self.choices = &self.choices[1..];
        self.jumps.clear();
        self.beats(&chosen.then)
    }

    fn show(&mut self, beat: &'a Beat, kind: PageKind<'a>) -> Flow<'a> {
        if self.pages.len() == self.most_pages {
            return Flow::Break(Leave::Stop(Stop::Enough));
        }
        self.pages.push(Page {
            dialogue: self.dialogue,
            beat,
            kind,
            staging: self.staging,
            sounds: std::mem::take(&mut self.sounds),
            wait: std::mem::take(&mut self.wait),
            variables: self.variables.clone(),
        });
        Flow::Continue(())
    }
}
