//! Measures text by laying out the real screen that shows it, with no pictures and no window.

use std::{collections::HashMap, sync::Arc};

use egui::{Context, Pos2, RawInput, Rect, Vec2, vec2};
use rorocube_schemas::{
    Content, Kind, defaults,
    model::{DialogueId, LanguageId},
    text::{Line, Piece, pieces},
};

use crate::{
    Destination, Device, Form, Game, Launch, Save,
    journey::Journey,
    paint::{Drawn, Proof},
    screens::Script,
};

/// Finds where a line is shown, and whether it fits there.
pub struct TextFit {
    game: Game,
    ctx: Context,
    form: Form,
    proof: Proof,
    /// The language that `proof` is of.
    language: Option<LanguageId>,
    /// The screen that is open. Opening one may start a game, which takes longer than laying it out.
    place: Option<Destination>,
    /// The text on each screen that has been laid out under this content, and that many lines may be on.
    seen: HashMap<(Destination, LanguageId, Form), Vec<Drawn>>,
    /// Where interface text may be, which is the same for every line of it.
    tour: Option<Vec<Destination>>,
    /// Where the script that was last measured is played. Finding that means looking through the stages.
    script: Option<(DialogueId, Journey)>,
}

impl TextFit {
    /// For this content.
    pub fn new(content: &Arc<Content>) -> Self {
        Self {
            game: Game::new(content.clone(), Save::default(), Launch::default()),
            ctx: Context::default(),
            form: Form::Wide,
            proof: Proof::default(),
            language: None,
            place: None,
            seen: HashMap::new(),
            tour: None,
            script: None,
        }
    }

    /// Measures in this form from now on, and not in the wide one. The tall one names gestures, as on a phone.
    pub fn set_form(&mut self, form: Form) {
        self.form = form;
        self.game.set_device(if form == Form::Tall { Device::Touch } else { Device::Keys });
    }

    /// Takes other content, keeping the fonts if they are the same.
    pub fn set_content(&mut self, content: &Arc<Content>) {
        if !Arc::ptr_eq(self.game.content(), content) {
            self.game.open(&Destination::Title);
            self.game.set_content(content);
            self.seen.clear();
            (self.language, self.place, self.tour, self.script) = (None, None, None, None);
        }
    }

    /// The screen on which a line fits worst, and the share of its size that it must shrink to
    /// there, in percent. Nothing, if no screen shows it at rest.
    pub fn measure(&mut self, line: &Line, language: &LanguageId) -> Option<(Destination, u32)> {
        let sightings = self.sightings(line, language).into_iter();
        sightings.map(|(place, share, _)| (place, share)).min_by_key(|(_, share)| *share)
    }

    /// Each screen that shows a line at rest, with its box there, in heights of its letters.
    pub fn boxes(&mut self, line: &Line, language: &LanguageId) -> Vec<(Destination, [f32; 2])> {
        self.sightings(line, language)
            .into_iter()
            .map(|(place, _, room)| (place, room.into()))
            .collect()
    }

    fn sightings(&mut self, line: &Line, language: &LanguageId) -> Vec<(Destination, u32, Vec2)> {
        let content = self.game.content().clone();
        let written = Template::of(line.text.get(language, &content.game));
        let Some(file) = defaults::find(&content.sources, &line.file) else { return Vec::new() };
        let showing = || Destination::showing(file, &line.path, &content);
        let places = match file.kind {
            Some(Kind::Text) => self.tour.get_or_insert_with(showing).clone(),
            _ => showing(),
        };
        let is_shared = places.len() > 1;
        let sightings = places.into_iter().filter_map(|place| {
            let key = (place.clone(), language.clone(), self.form);
            let drawn = self.seen.remove(&key).unwrap_or_else(|| self.lay_out(&place, language));
            let own = drawn.iter().filter(|drawn| written.gives(&drawn.text));
            let worst =
                own.min_by_key(|drawn| drawn.percent).map(|it| (place, it.percent, it.room));
            self.seen.extend(is_shared.then_some((key, drawn)));
            worst
        });
        sightings.collect()
    }

    fn open(&mut self, place: &Destination, content: &Content) -> Option<()> {
        let Destination::Beat(id, path) = place else { return self.game.open(place).then_some(()) };
        let known = self.script.take().filter(|(known, _)| known == id);
        self.script = known.or_else(|| Some((id.clone(), Journey::to_script(id, content)?)));
        let script = Script::to_proof(id, path, self.script.as_ref()?.1.clone(), content)?;
        self.game.cut_to(vec![Box::new(script)]);
        Some(())
    }

    fn lay_out(&mut self, place: &Destination, language: &LanguageId) -> Vec<Drawn> {
        let (content, mut drawn) = (self.game.content().clone(), Vec::new());
        let is_new_language = self.language.replace(language.clone()).as_ref() != Some(language);
        if is_new_language {
            self.game.set_language(language.clone());
        }
        // New fonts arrive a frame after they are asked for.
        let frames = 1 + usize::from(self.game.install_fonts(&self.ctx, &content));
        for _ in 0..frames {
            if is_new_language || frames > 1 {
                (self.proof, self.place) = (Proof::default(), None);
            }
            if self.place.as_ref() != Some(place) && self.open(place, &content).is_none() {
                break;
            }
            self.place = Some(place.clone());
            let layout = if self.form == Form::Tall {
                &content.theme.tall.layout
            } else {
                &content.theme.layout
            };
            let size = vec2(layout.width, layout.height);
            let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
            let input = RawInput { screen_rect, time: Some(0.0), ..RawInput::default() };
            let mut output =
                self.ctx.run_ui(input, |ui| drawn = self.game.proof(ui, &mut self.proof));
            output.textures_delta.clear();
        }
        drawn
    }
}

/// A line's words between one placeholder and the next. Directions leave no mark in what is drawn.
struct Template(Vec<String>);

impl Template {
    fn of(written: &str) -> Self {
        let mut runs = Vec::from_iter((!written.is_empty()).then(String::new));
        for piece in pieces(written).filter(|piece| !piece.is_direction()) {
            match (piece, runs.last_mut()) {
                (Piece::Words(words), Some(run)) => run.push_str(words),
                _ => runs.push(String::new()),
            }
        }
        Self(runs)
    }

    /// Whether `drawn` is the line with its placeholders filled in. A stage's number may follow it.
    fn gives(&self, drawn: &str) -> bool {
        let Some((first, later)) = self.0.split_first() else { return false };
        let rest = drawn.strip_prefix(first).and_then(|rest| {
            let mut later = later.iter().filter(|run| !run.is_empty());
            later.try_fold(rest, |rest, run| Some(rest.split_once(run.as_str())?.1))
        });
        let is_open_ended = later.last().is_some_and(String::is_empty);
        rest.is_some_and(|rest| is_open_ended || !rest.contains(char::is_alphabetic))
    }
}
