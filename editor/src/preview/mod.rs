//! The real game, and the run that it is playing.

mod controls;
mod run;
mod screens;
mod seeking;
mod timeline;

use std::sync::Arc;

use egui::{Frame, Panel, Pos2, Stroke, StrokeKind, Ui};
use rorocube_desktop::Devices;
use rorocube_game::{Destination, Game, Launch, Save, TextFit};
use rorocube_schemas::{
    Content, Kind,
    model::{BotId, CueId, LanguageId, Replay, StageId},
    ron::ValuePath,
    text,
};
use rorocube_sim::{Inspection, Play, Ticks};

use self::run::Run;
use crate::{action::Request, context::PanelContext};

/// How much of a run is played again in each frame, to make its checkpoints.
const PREPARED_A_FRAME: Ticks = Ticks(240);

/// The game here has a save of its own, which is never stored, so that trying things leaves a player's alone.
pub(crate) struct Preview {
    pub game: Game,
    pub inspection: Option<Inspection>,
    /// The cue being listened to, and since when.
    pub listening: Option<(CueId, f64)>,
    run: Option<Run>,
    seed: u64,
    bot: Option<BotId>,
    held: bool,
    /// Whether it stays as it is when another file is opened, or the caret goes to a line.
    pinned: bool,
    /// The device whose shape it has, if any.
    screen: Option<screens::Screen>,
    speed: f32,
    sound: bool,
    /// Whether no text field had the keyboard in the last frame.
    had_keys: bool,
    /// Where the pointer last was over a cube.
    pointed: Option<Pos2>,
    ruler: TextFit,
    seeking: seeking::Seeking,
    /// What waits for the content of the edit that came with it.
    requests: Vec<Request>,
}

impl Preview {
    /// Opens at the first stage of the first campaign.
    pub fn new(content: &Arc<Content>) -> Self {
        let launch = Launch { seed: 1, same_seed: true, language: None };
        let mut game = Game::new(content.clone(), Save::default(), launch.clone());
        game.let_doze();
        let first =
            content.game.campaigns.iter().find_map(|id| content.campaigns.get(id)?.stages().next());
        if let Some(stage) = first {
            game.open_stage(stage, true);
        }
        Self {
            game,
            inspection: None,
            listening: None,
            run: None,
            seed: launch.seed,
            bot: None,
            held: false,
            pinned: false,
            screen: None,
            speed: 1.0,
            sound: true,
            had_keys: true,
            pointed: None,
            ruler: TextFit::new(content),
            seeking: seeking::Seeking::default(),
            requests: Vec::new(),
        }
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// How many requests are waiting.
    pub fn pending(&self) -> usize {
        self.requests.len()
    }

    /// Takes the content, and then does what was asked in the last frame.
    pub fn begin_frame(&mut self, content: &Arc<Content>, devices: &mut Devices, now: f64) {
        self.game.set_content(content);
        self.run.take_if(|run| !content.stages.contains_key(&run.stage));
        self.bot.take_if(|bot| !content.bots.contains_key(bot));
        if let Some(run) = &mut self.run {
            run.retune(
                content.stages[&run.stage]
                    .at_difficulty(&self.game.difficulty())
                    .setup(self.game.pace()),
            );
        }
        for request in std::mem::take(&mut self.requests) {
            match request {
                Request::Open(place) => self.open(&place),
                Request::PlayTo(script, line) => self.seeking.ask(script, line),
                Request::Show(_) | Request::Follow { .. } if self.pinned => {}
                Request::ShowBoard(stage)
                    if self.pinned && self.stage().as_ref() != Some(&stage) => {}
                Request::Show(file) => _ = self.show(&file),
                Request::Follow { file, line, language } => _ = self.follow(&file, &line, language),
                Request::ShowBoard(stage) => {
                    self.go_to_one_of(&[stage]);
                    self.held = true;
                }
                Request::Fire { stages, color, cells } => {
                    self.go_to_one_of(&stages);
                    self.game.fire(color, cells);
                    self.held = false;
                }
                Request::HandTo(bot) => {
                    let stages: Vec<_> =
                        self.stage().into_iter().chain(content.stages.keys().cloned()).collect();
                    self.go_to_one_of(&stages);
                    self.hand_to(Some(bot));
                    self.held = false;
                }
                Request::Difficulty(id) => {
                    self.game.set_difficulty(id);
                    if let Some(stage) = self.stage().filter(|_| self.game.play().is_some()) {
                        self.open(&Destination::Stage(stage));
                        self.held = true;
                    }
                }
                Request::Watch(stage, play) => {
                    (self.run, self.seed, self.held) = (None, play.seed(), false);
                    self.game.resume(&stage, *play);
                }
                Request::Listen(cue) => {
                    devices.audition(cue.clone(), content);
                    self.listening = cue.map(|cue| (cue, now));
                }
            }
        }
    }

    /// Call it whether or not the panel has been drawn.
    pub fn end_frame(&mut self, ui: &Ui, devices: &mut Devices, is_shown: bool) {
        self.seeking.poll(ui.ctx(), &mut self.game);
        devices.sound(&mut self.game, !self.sound || !is_shown);
        if self.run.as_mut().is_some_and(|run| run.timeline.prepare(PREPARED_A_FRAME)) {
            ui.ctx().request_repaint();
        }
    }

    /// The stage on screen, or else the last that was played.
    fn stage(&self) -> Option<StageId> {
        self.game.screen_info().stage.or(self.run.as_ref().map(|run| run.stage.clone()))
    }

    fn open(&mut self, place: &Destination) {
        self.game.set_seed(self.seed);
        if self.game.open(place) {
            self.held = false;
            self.run.take_if(|_| matches!(place, Destination::Stage(_)));
        }
    }

    /// Starts the first of these stages, unless one of them is in play.
    fn go_to_one_of(&mut self, stages: &[StageId]) {
        let is_playing = self.game.play().is_some_and(|play| play.outcome().is_none());
        let current = self.stage().filter(|stage| stages.contains(stage));
        if let Some(stage) =
            current.as_ref().or(stages.first()).filter(|_| !is_playing || current.is_none())
            && let Some(linked) = self.game.content().stages.get(stage)
        {
            self.game.resume(
                stage,
                Play::new(
                    linked.at_difficulty(&self.game.difficulty()).setup(self.game.pace()).clone(),
                    self.seed,
                ),
            );
        }
    }

    /// A stage is held at its start. Figures are tuned while a stage plays, so opening them changes nothing.
    fn show(&mut self, path: &str) -> Option<()> {
        let content = self.game.content().clone();
        let file = content.sources.get(path)?;
        let on_show = self.game.screen_info().stage;
        match file.kind? {
            Kind::Stage
                if on_show.is_some_and(|stage| stage.0 == file.id())
                    && self.game.play().is_some() => {}
            Kind::Stage => {
                self.go_to_one_of(&[file.id().into()]);
                self.held = true;
            }
            Kind::Game => self.open(&Destination::Title),
            Kind::Dialogue
            | Kind::Character
            | Kind::Campaign
            | Kind::Help
            | Kind::Skin
            | Kind::Cube => {
                self.open(Destination::showing(file, &ValuePath::default(), &content).first()?)
            }
            _ => {}
        }
        Some(())
    }

    fn follow(&mut self, path: &str, line: &ValuePath, language: LanguageId) -> Option<()> {
        let content = self.game.content().clone();
        let file = rorocube_schemas::defaults::find(&content.sources, path)?;
        self.game.set_language(language.clone());
        let place = match &Destination::showing(file, line, &content)[..] {
            // A stage's name is not worth leaving the stage for.
            [Destination::Results(..)] => return None,
            [Destination::Beat(script, path)] if self.game.turn_to(script, path) => return Some(()),
            [place] => place.clone(),
            _ => {
                self.ruler.set_content(&content);
                self.ruler
                    .measure(
                        text::lines(file).iter().find(|found| found.path == *line)?,
                        &language,
                    )?
                    .0
            }
        };
        self.game.open(&place).then_some(())
    }

    fn hand_to(&mut self, bot: Option<BotId>) {
        self.bot = bot;
        self.game.take_over();
    }

    fn seek(&mut self, tick: Ticks) {
        if let Some(run) = &mut self.run {
            let play = run.timeline.seek(tick);
            run.position = play.tick();
            self.game.resume(&run.stage, play);
            self.held = true;
        }
    }

    pub fn toggle_hold(&mut self) {
        self.held = !self.held;
    }

    pub fn replay_with_edits(&mut self) {
        if let Some(run) = &mut self.run
            && let Some(play) = run.replay()
        {
            self.game.resume(&run.stage, play);
            self.held = true;
        }
    }

    /// The run up to where it stands, played again under the content as it is, and its score.
    pub fn record(&mut self) -> Option<(Replay, u64)> {
        let (run, pace) = (self.run.as_mut()?, self.game.pace());
        let play = run.timeline.seek(run.position);
        let pace = self
            .game
            .content()
            .game
            .paces
            .get(pace)
            .filter(|_| pace > 0)
            .map(|pace| pace.id.0.as_str());
        let difficulty = Some(self.game.difficulty()).filter(|it| !it.is_original()).map(|it| it.0);
        Some((Replay { difficulty, ..play.record(&run.stage.0, pace) }, play.score()))
    }

    /// `outdated` is whether the files have errors, so that this is the last good content.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext,
        devices: &mut Devices,
        outdated: bool,
        is_covered: bool,
    ) {
        self.choices_ui(ui, context, devices.has_sound());
        let has_keys = ui.memory(|memory| memory.focused().is_none())
            && !is_covered
            && !egui::Popup::is_any_open(ui.ctx());
        // The key that leaves a text field must not reach the game as well.
        let listening = std::mem::replace(&mut self.had_keys, has_keys) && has_keys;
        let below = Panel::bottom("transport")
            .resizable(false)
            .show_separator_line(false)
            .frame(Frame::NONE);
        below.show(ui, |ui| {
            ui.add_space(4.0);
            self.timeline_ui(ui);
            self.transport_ui(ui, context);
            self.status_ui(ui, outdated, listening);
        });

        let area = ui.available_rect_before_wrap();
        let pointer = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(area));
        if pointer.is_some() && ui.input(|input| input.pointer.any_pressed()) {
            ui.memory_mut(|memory| memory.stop_text_input());
            self.held = false;
        }
        self.game.hold(self.held);
        self.game.set_speed(self.speed);
        self.game.set_autopilot(self.bot.clone());
        devices.feed(&mut self.game);
        screens::game_ui(ui, self.screen, &mut self.game, listening);
        if self.game.take_quit() {
            self.game.open(&Destination::Title);
        }
        if let Some((play, stage)) = self.game.play().zip(self.game.screen_info().stage) {
            self.run.take_if(|run| run.stage != stage);
            self.run.get_or_insert_with(|| Run::new(stage, play)).follow(play);
        }
        self.pointed =
            pointer.filter(|pointer| self.game.inspect(*pointer).is_some()).or(self.pointed);
        self.inspection = self.pointed.and_then(|point| self.game.inspect(point));
        if outdated {
            ui.painter().rect_stroke(
                area,
                0.0,
                Stroke::new(2.0, ui.visuals().error_fg_color),
                StrokeKind::Inside,
            );
        }
    }
}
