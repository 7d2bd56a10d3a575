//! A scene being read, page by page. `rorocube_story` says what the pages are.

mod actors;
mod log;
mod place;
mod text_box;

use std::sync::Arc;

use egui::{Align, Rect, vec2};
use rorocube_schemas::{
    Content,
    model::{Beat, ChoiceOption, Control, CueId, DialogueId, LocalId, Text, Word},
};
use rorocube_story::{
    Page, PageKind, Progress, Reading, Scene, Stop, Variables, may_change_variables,
};

use self::{actors::Actors, log::Log};
use super::{Go, Overlay, Question, RepaintPolicy, Screen, play_screen};
use crate::{
    ScreenInfo,
    board::Demo,
    context::FrameContext,
    flow::{Route, Then},
    journey::{Journey, Unstored},
    paint::rect,
    speech::{Logged, Speech},
};

/// An age, in seconds, at which any page's words are out.
const READ: f32 = 3600.0;

pub(crate) struct Script {
    reading: Reading,
    /// The id of the line that it was opened at, which finds that again when lines are added above it.
    start_line: Option<LocalId>,
    journey: Journey,
    then: Then,
    page: usize,
    /// How many pages are in the log.
    logged: usize,
    /// Seconds since the page opened, which are negative while a `Wait` holds it back. None before its first frame.
    age: Option<f32>,
    /// Seconds since its words were all out.
    rest: f32,
    cursor: usize,
    shown: Option<Shown>,
    /// Whether a host has turned to the page. Its actors are then in place at once, and it never turns by itself.
    is_cut_to: bool,
    is_unsettled: bool,
    actors: Actors,
    demo: Demo,
}

/// The page that was last drawn.
struct Shown {
    dialogue: DialogueId,
    line: Option<LocalId>,
    words: String,
    variables: Arc<Variables>,
    music: Option<Option<CueId>>,
    /// Whether nothing will happen until the player acts.
    is_waiting: bool,
}

impl Script {
    pub fn new(dialogue: DialogueId, journey: Journey, then: Then) -> Self {
        Self {
            reading: Reading::new(&dialogue),
            start_line: None,
            journey,
            then,
            page: 0,
            logged: 0,
            age: None,
            rest: 0.0,
            cursor: 0,
            shown: None,
            is_cut_to: false,
            is_unsettled: false,
            actors: Actors::default(),
            demo: Demo::default(),
        }
    }

    fn scene<'a>(&self, content: &'a Content, progress: &Progress, most_pages: usize) -> Scene<'a> {
        self.reading.play(
            content,
            &self.journey.progress(progress),
            &self.journey.setting(),
            most_pages,
        )
    }

    fn speech(&self, context: &FrameContext, page: &Page, text: &Text) -> Speech {
        context.speech_with(text, &self.journey.setting(), self.journey.score, &page.variables)
    }

    /// Gives the screen that follows, if there is no such page.
    fn open_page(&mut self, context: &mut FrameContext, page: usize) -> Option<Go> {
        (self.page, self.age, self.rest, self.cursor, self.is_cut_to) = (page, None, 0.0, 0, false);
        context.said.voice = Some(None);
        let scene = self.scene(context.content, &context.save.progress, page.saturating_add(1));
        self.log(context, &scene.pages[..page.min(scene.pages.len())]);
        match scene.pages.get(page).map(|page| &page.kind) {
            Some(PageKind::Practice(stage)) => {
                self.page += 1;
                let journey =
                    Journey { stage: (*stage).clone(), is_practice: true, ..self.journey.clone() };
                Some(Go::Into(play_screen(journey, Overlay::Start, context.content)))
            }
            Some(_) => None,
            None => Some(self.finish(context, scene.variables)),
        }
    }

    fn finish(&self, context: &mut FrameContext, variables: Variables) -> Go {
        let (content, mut journey) = (context.content, self.journey.clone());
        match self.then {
            _ if self.leads_into_a_stage() => {
                let opens = matches!(self.then, Then::FirstStage)
                    && may_change_variables(content, &self.reading.dialogue);
                let restarts = opens || journey.unstored.is_some_and(|it| it.restarts);
                journey.unstored = Some(Unstored { variables, restarts });
            }
            Then::Results { won } | Then::Campaign { won, .. } => {
                context.save.end_scene(&journey, variables, Some(won))
            }
            _ => context.save.end_scene(&journey, variables, None),
        }
        let route = journey.clone().follow(self.then.clone(), content, &context.save);
        if let Some(Route::Closed) = route {
            context.save.begin_stage(&mut journey);
        }
        Go::onward(route, content)
    }

    /// Only such a scene can be left for the menu. One after a game would take its changes, or an ending, with it.
    fn leads_into_a_stage(&self) -> bool {
        matches!(self.then, Then::FirstStage | Then::Scene(_))
    }

    /// Adds to the log those of a scene's first pages that are not in it yet.
    fn log(&mut self, context: &mut FrameContext, pages: &[Page]) {
        for page in pages.iter().skip(self.logged) {
            let (text, is_choice) = match page.kind {
                PageKind::Line(text) => (text, false),
                PageKind::Choice(_, Some(chosen)) => (&chosen.text, true),
                _ => continue,
            };
            let speaker = page.beat.actor().map(|who| who.resolve(&self.journey.player));
            let words = self.speech(context, page, text).words;
            context.said.add_to_log(Logged { speaker, words, is_choice });
        }
        self.logged = self.logged.max(pages.len());
    }

    /// Lets a frame pass, starts the page's sounds as it opens, and gives its age.
    fn age(&mut self, context: &mut FrameContext, page: &Page) -> f32 {
        let before = self.age.unwrap_or(-page.wait.seconds());
        let age = *self.age.insert(before + context.seconds.max(f32::EPSILON));
        if before <= 0.0 && age > 0.0 {
            page.sounds.iter().for_each(|cue| context.play(cue));
            if let Beat::Say(say) = page.beat {
                let fallback = context
                    .content
                    .game
                    .language(&context.language)
                    .and_then(|it| it.fallback.as_ref());
                context.said.voice = Some(
                    say.voice.get(&context.language).or_else(|| say.voice.get(fallback?)).cloned(),
                );
            }
        }
        age
    }

    /// The seconds that a page stays for once its words are out, if it turns by itself.
    fn stay(&self, context: &FrameContext, page: &Page, speech: &Speech) -> Option<f32> {
        let style = &context.theme.screens.story;
        let reading = style.auto_ms.seconds()
            + speech.words.chars().count() as f32 * style.auto_letter_ms.seconds();
        let own = if let Beat::Say(say) = page.beat {
            say.auto_ms.map(|time| time.seconds())
        } else {
            None
        };
        own.or(context.save.settings.auto_advance.then_some(reading)).filter(|_| !self.is_cut_to)
    }

    fn choice_ui(
        &mut self,
        context: &mut FrameContext,
        page: &Page,
        offered: &[&ChoiceOption],
    ) -> Option<LocalId> {
        let words = Vec::from_iter(
            offered.iter().map(|option| self.speech(context, page, &option.text).words),
        );
        let room = rect(context.theme.screens.story.choices);
        let top = context.rows(room, words.len(), Align::Max).next()?.top()
            - context.theme.layout.gap / 2.0;
        let labels = Vec::from_iter(words.iter().map(String::as_str));
        let chosen =
            context.menu(room.with_min_y(top.max(room.top())), &labels, &mut self.cursor)?;
        // A press that was meant for the page before must not answer the question.
        (self.age >= Some(context.theme.timing.fade_ms.seconds()))
            .then(|| offered[chosen].id.clone())
    }

    /// The buttons along the top. Each also has a key.
    fn buttons_ui(
        &mut self,
        context: &mut FrameContext,
        pages: &[Page],
        is_choosing: bool,
    ) -> Option<Go> {
        let skip = rect(context.theme.layout.dialogue.skip);
        let inward = (context.canvas.center().x - skip.center().x).signum()
            * (skip.width() + context.theme.layout.gap);
        let pressed = |context: &mut FrameContext, place: f32, word, control, is_on: bool| {
            let area: Rect = skip.translate(vec2(inward * place, 0.0));
            let is_lit = is_on
                || context.ui.rect_contains_pointer(context.canvas.to_screen * area)
                    && word != Word::Auto;
            context.button(area, &context.name_with_key(word, control), is_lit).clicked
                || context.pressed(control)
        };
        let is_auto = context.save.settings.auto_advance;
        let opens_log = pressed(context, 2.0, Word::Log, Control::Left, false);
        if pressed(context, 1.0, Word::Auto, Control::Right, is_auto) {
            (context.save.settings_mut().auto_advance, self.is_cut_to) = (!is_auto, false);
        }
        let skips = (!is_choosing || self.leads_into_a_stage())
            && pressed(
                context,
                0.0,
                if is_choosing { Word::Menu } else { Word::Skip },
                Control::Pause,
                false,
            );
        if opens_log {
            self.log(context, &pages[..pages.len() - usize::from(is_choosing)]);
            return Some(Go::into(Log::default()));
        }
        skips.then(|| context.play(&context.theme.sounds.page))?;
        if is_choosing {
            return Some(Go::into(Question::Leave(super::Stakes::Dropped).into_screen()));
        }
        let all = self.scene(context.content, &context.save.progress, usize::MAX);
        self.open_page(context, all.pages.len() - usize::from(all.stop == Stop::Choosing))
    }
}

impl Screen for Script {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme, player) =
            (context.content, context.theme, self.journey.player.clone());
        if std::mem::take(&mut self.is_unsettled) {
            self.settle(content, &context.save.progress);
        }
        let pages = self.scene(content, &context.save.progress, self.page + 1).pages;
        let page = pages.get(self.page);
        let Some(page) = page.filter(|it| !matches!(it.kind, PageKind::Practice(_))) else {
            return self.open_page(context, self.page);
        };
        let age = self.age(context, page);
        // The question stays in the box while its answers are offered.
        let offered =
            if let PageKind::Choice(offered, _) = &page.kind { Some(offered) } else { None };
        let line =
            pages[self.page.saturating_sub(offered.is_some().into())..].iter().find_map(|page| {
                match page.kind {
                    PageKind::Line(text) if age > 0.0 => {
                        Some((page, self.speech(context, page, text)))
                    }
                    _ => None,
                }
            });

        context.canvas.background(page.staging.background);
        self.actors.ui(context, (page, line.as_ref().map(|line| line.0)), &player, self.is_cut_to);
        match page.beat {
            Beat::Say(say) if let Some(demo) = &say.demo => {
                self.demo.ui(context, demo, rect(theme.layout.dialogue.demo))
            }
            _ => self.demo = Demo::default(),
        }
        let speech = line.map_or_else(Speech::default, |(line, speech)| {
            text_box::ui(context, line, &player, &speech, offered.is_none().then_some(age));
            speech
        });
        let is_written = age >= text_box::writing_time(context, &speech);
        let stay = self.stay(context, page, &speech).filter(|_| offered.is_none());
        self.rest += if is_written && !context.said.is_speaking { context.seconds } else { 0.0 };
        self.shown = Some(Shown {
            dialogue: page.dialogue.clone(),
            line: page.beat.id().cloned(),
            words: speech.words.clone(),
            variables: page.variables.clone(),
            music: page.staging.music.map(Option::<&CueId>::cloned),
            is_waiting: is_written && stay.is_none(),
        });

        let (mut chosen, mut is_pressed) = (None, false);
        match offered.filter(|_| age > 0.0) {
            Some(offered) => chosen = self.choice_ui(context, page, offered),
            None => {
                is_pressed =
                    context.pointer_response(context.canvas.visible(), &speech.words).clicked
                        || context.confirmed()
            }
        }
        let before = self.page;
        let go = self.buttons_ui(context, &pages, offered.is_some());
        if go.is_some() || self.page != before {
            return go;
        }
        let next = if let Some(id) = chosen {
            self.reading.choices.truncate(
                pages[..before].iter().filter(|it| matches!(it.beat, Beat::Choice(_))).count(),
            );
            self.reading.choices.push(id);
            before + 1
        } else if is_pressed && !is_written {
            self.age = Some(if age > 0.0 { READ } else { 0.0 });
            return None;
        } else if is_pressed || stay.is_some_and(|stay| is_written && self.rest >= stay) {
            before + 1
        } else {
            // Going back stops at a choice, so that an answer stands.
            let earlier =
                before.checked_sub(1).filter(|it| matches!(pages[*it].kind, PageKind::Line(_)));
            earlier.filter(|_| context.pressed(Control::Ccw))?
        };
        context.play(&theme.sounds.page);
        self.open_page(context, next)
    }

    fn repaint_policy(&self) -> RepaintPolicy {
        let is_waiting =
            self.age.is_some() && self.shown.as_ref().is_some_and(|shown| shown.is_waiting);
        if is_waiting && !self.demo.is_new() { RepaintPolicy::Looping } else { RepaintPolicy::Busy }
    }

    fn screen_info(&self) -> ScreenInfo {
        let shown = self.shown.as_ref().filter(|_| self.age.is_some());
        let page = shown.map(|it| (it.dialogue.clone(), it.line.clone(), it.words.clone()));
        ScreenInfo { screen: "script", stage: Some(self.journey.stage.clone()), page }
    }

    fn script(&mut self) -> Option<&mut Self> {
        Some(self)
    }

    fn reload(&mut self, content: &Content) -> bool {
        self.follow_start_line(content);
        self.is_unsettled = self.age.is_some();
        content.dialogues.contains_key(&self.reading.dialogue) && self.journey.exists_in(content)
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        if let Some(music) = self.shown.as_ref().and_then(|shown| shown.music.as_ref()) {
            return Some(music.as_ref().and_then(|id| Some(content.cues.get_key_value(id)?.0)));
        }
        let is_opening = self
            .journey
            .campaign(content)
            .is_some_and(|it| it.opening.as_ref() == Some(&self.reading.dialogue));
        match self.then {
            Then::Results { .. } => None,
            Then::Congratulations(_) => {
                Some(content.characters.get(&self.journey.player).map(|it| &it.ending_tune))
            }
            _ if is_opening => None,
            _ => Some(self.journey.host(content).map(|host| &host.tune)),
        }
    }
}
