//! The presenter of games that a skin dresses: cards, dialogs, a menu bar and readouts, around one family's board.

mod board;
mod cards;
mod dialogs;
mod effects;
mod field;
mod menu_bar;
mod orders;
mod readouts;
mod tray;
mod well;

use egui::{Pos2, Rect, emath::TSTransform, vec2};
use rorocube_schemas::{
    Content,
    model::{Control, CueId, Order, Setup, Skin, SkinId, SkinScene, Stage},
};
use rorocube_sim::{Inspection, Outcome, Play};

pub(super) use self::{tray::SwapPresenter, well::FallPresenter};
use self::{board::BoardPresenter, dialogs::Dialog, effects::Effects, field::Field, menu_bar::OpenMenu};
use super::{Presenter, Session};
use crate::{
    controls::Hearing,
    flow::Journey,
    keysets::Keyset,
    paint::{color, fitting},
    scene::Scene,
    screens::{Go, Pulse, bindings},
};

/// What can lie over a game of falling pieces or of swaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overlay {
    /// The card before play.
    Start,
    /// The card of the pause.
    Pause,
    /// The dialog of keys.
    Keys,
    /// The dialog of scenes, at the one with this position.
    Scenes(usize),
    /// How to play.
    Help,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Card {
    Start,
    Pause,
    Results,
}

/// The content that a frame is drawn from.
#[derive(Clone, Copy)]
pub(super) struct Dress<'a> {
    id: &'a SkinId,
    skin: &'a Skin,
    scene: &'a SkinScene,
    stage: &'a Stage,
}

pub(super) struct SkinPresenter {
    board: Box<dyn BoardPresenter>,
    effects: Effects,
    card: Option<Card>,
    cursor: usize,
    /// It takes the card's place while it is open.
    dialog: Option<Dialog>,
    menu: Option<OpenMenu>,
    /// The position of the skin's scene that was last shown.
    scene: usize,
    /// Where the board was last drawn.
    field: Option<Field>,
    /// From the theme's canvas to the skin's.
    from_theme: TSTransform,
}

impl SkinPresenter {
    pub fn new(board: impl BoardPresenter + 'static, overlay: Overlay) -> Self {
        Self {
            board: Box::new(board),
            effects: Effects::default(),
            card: Some(if overlay == Overlay::Pause { Card::Pause } else { Card::Start }),
            cursor: 0,
            dialog: Dialog::of(overlay),
            menu: None,
            scene: 0,
            field: None,
            from_theme: TSTransform::IDENTITY,
        }
    }

    fn show(&mut self, card: Option<Card>) {
        (self.card, self.cursor, self.dialog, self.menu) = (card, 0, None, None);
    }

    /// Whether no card or menu lies over the board.
    fn is_uncovered(&self) -> bool {
        self.card.is_none() && self.menu.is_none()
    }

    fn dress<'a>(&self, content: &'a Content, journey: &Journey) -> Option<Dress<'a>> {
        let (id, skin) = content.skin_of(&journey.stage)?;
        let stage = &content.stages.get(&journey.stage)?.stage;
        Some(Dress { id, skin, scene: skin.scenes.get(self.scene)?, stage })
    }

    fn field(&self, scene: &Scene, session: &Session) -> Option<Field> {
        let skin = self.dress(scene.content, &session.journey)?.skin;
        Some(Field::new(&scene.canvas, skin, self.board.size(session.play())?))
    }
}

fn background_ui(scene: &mut Scene, Dress { skin, scene: chosen, .. }: Dress) {
    let Some(surround) = skin.surround else { return scene.canvas.background(&chosen.background) };
    scene.canvas.fill(scene.canvas.visible(), 0.0, color(surround));
    scene.canvas.panel(&chosen.background, Rect::from_min_size(Pos2::ZERO, vec2(skin.width, skin.height)));
}

impl Presenter for SkinPresenter {
    type Family = Setup;

    fn setup(&self, journey: &Journey, content: &Content, pace: usize) -> Option<Setup> {
        journey.setup(content, pace).filter(|setup| setup.family() == self.board.family())
    }

    fn reset(&mut self, session: &Session, content: &Content) {
        self.effects = Effects::default();
        self.board.reset();
        self.refresh(session, content);
    }

    fn refresh(&mut self, session: &Session, _: &Content) {
        if self.card == Some(Card::Results) && session.play().outcome().is_none() {
            self.show(None);
        }
    }

    fn on_canvas(
        &mut self,
        scene: &mut Scene,
        journey: &Journey,
        frame: impl FnOnce(&mut Self, &mut Scene) -> Option<Go>,
    ) -> Option<Go> {
        let (id, skin) = scene.content.skin_of(&journey.stage)?;
        let chosen = scene.save.skins.get(id).and_then(|choices| choices.scene.as_ref());
        self.scene = skin.scenes.iter().position(|scene| Some(&scene.id) == chosen).unwrap_or(0);
        let painter = &scene.canvas.painter;
        let own = fitting(vec2(skin.width, skin.height), painter.clip_rect(), painter.pixels_per_point())?;
        let themes = scene.canvas.rescale(own);
        (scene.buttons, self.from_theme) = (skin.buttons.as_ref(), own.inverse() * themes);
        let go = frame(self, scene);
        scene.canvas.rescale(themes);
        scene.buttons = None;
        go
    }

    fn age(&mut self, scene: &mut Scene, session: &Session, seconds: f32) {
        if let Some(dress) = self.dress(scene.content, &session.journey) {
            self.effects.age(seconds, scene.theme, dress.skin);
        }
    }

    fn is_running(&self, _: &Session, _: &Content) -> bool {
        self.is_uncovered()
    }

    fn read_input(&mut self, scene: &mut Scene, session: &mut Session) {
        if let Some(field) = self.field(scene, session) {
            self.board.read_input(scene, &field, &mut session.runner);
        }
    }

    fn observe(&mut self, scene: &mut Scene, session: &Session) {
        let Some(Dress { skin, .. }) = self.dress(scene.content, &session.journey) else { return };
        let is_lost = session.play().outcome().is_some_and(|outcome| outcome != Outcome::Won);
        let cues = self.board.observe(session.play(), skin, &mut self.effects);
        let over = skin.sounds.over.as_ref().filter(|_| is_lost);
        cues.into_iter().chain(over).for_each(|cue| scene.play(cue));
    }

    fn draw(&mut self, scene: &mut Scene, session: &Session) {
        self.field = self.field(scene, session);
        let Some((dress, field)) = self.dress(scene.content, &session.journey).zip(self.field) else { return };
        background_ui(scene, dress);
        if let Some(dialog) = &mut self.dialog {
            bindings::listen(scene, &mut dialog.listening);
        }
        let is_finished = session.over.is_some_and(|over| over >= dress.skin.finish_ms.seconds());
        if self.card.is_none() && is_finished && !scene.watching {
            self.show(Some(Card::Results));
        }
        // A pause hides the pieces, so that it gives no time to think.
        let is_hidden = !self.shows_play() || self.menu.is_some() && session.over.is_none();
        field.ui(scene, dress);
        if !is_hidden {
            let now = self.effects.now();
            scene.canvas.clipped(field.inside, |canvas| self.board.draw(canvas, dress, &field, session, now));
        }
        self.readouts_ui(scene, dress, session, is_hidden);
        self.effects.ui(scene, dress, &field, session.play().standing().level);
    }

    fn controls_ui(&mut self, scene: &mut Scene, session: &mut Session) -> Option<Go> {
        let dress = self.dress(scene.content, &session.journey)?;
        // An open menu is drawn last, and has the keys to itself.
        let menu_presses = match self.menu {
            Some(_) => std::mem::take(&mut scene.presses.controls),
            None => Vec::new(),
        };
        let pauses = self.is_uncovered() && scene.pressed(Control::Pause);
        let mut order = self.shortcuts_ui(scene, dress).or(pauses.then_some(Order::Pause));
        if self.dialog.is_some() {
            order = self.dialog_ui(scene, dress, session.play()).or(order);
        } else if let Some(card) = self.card {
            match self.card_ui(scene, dress, session, card) {
                Some(cards::Choice::Order(chosen)) => order = Some(chosen),
                Some(cards::Choice::Watch) => return session.results()?.watch(scene),
                Some(cards::Choice::Onward) => return self.sequel(session, scene.content),
                None => {}
            }
        }
        scene.presses.controls = menu_presses;
        let order = self.menu_bar_ui(scene, dress, session).or(order)?;
        self.obey(order, scene, dress, session)
    }

    fn shows_play(&self) -> bool {
        matches!(self.card, None | Some(Card::Results))
    }

    fn skip_intro(&mut self) {
        if self.card != Some(Card::Results) {
            self.show(None);
        }
    }

    fn resume(&mut self) {
        self.show(None);
    }

    fn interrupt(&mut self, _: &Journey) -> Option<Go> {
        if self.card.is_none() {
            self.show(Some(Card::Pause));
        }
        None
    }

    fn inspect(&self, play: &Play, point: Pos2) -> Option<Inspection> {
        play.inspect(self.field.filter(|_| self.shows_play())?.cell_at(self.from_theme * point)?)
    }

    fn tune<'a>(&self, session: Option<&Session>, journey: &Journey, content: &'a Content) -> Option<&'a CueId> {
        match session.and_then(|session| session.play().outcome()) {
            Some(outcome) => (outcome == Outcome::Won).then_some(&content.theme.sounds.victory),
            None if self.card == Some(Card::Pause) => None,
            None => Some(&self.dress(content, journey)?.scene.tune),
        }
    }

    fn name(&self) -> &'static str {
        match (&self.dialog, self.card) {
            (Some(dialog), _) => dialog.name(),
            (None, Some(Card::Start)) => "ready",
            (None, Some(Card::Pause)) => "pause",
            (None, Some(Card::Results)) => "results",
            (None, None) => "play",
        }
    }

    fn keyset(&self, journey: &Journey, content: &Content) -> Keyset {
        content.skin_of(&journey.stage).map_or(Keyset::Main, |(id, _)| Keyset::Game(id.clone()))
    }

    fn hearing<'a>(&self, play: &'a Play) -> Hearing<'a> {
        if self.is_uncovered() { self.board.hearing(play) } else { Hearing::Menu }
    }

    fn pulse(&self, _: Option<&Session>) -> Pulse {
        match self.card {
            None if self.menu.is_none() => Pulse::Busy,
            None | Some(Card::Pause) => Pulse::Paused,
            Some(_) => Pulse::Looping,
        }
    }
}
