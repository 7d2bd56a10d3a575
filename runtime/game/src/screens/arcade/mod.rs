//! A game of falling pieces or of swaps, from its start to its results, on its skin's own canvas.

mod cards;
mod dialogs;
mod effects;
mod field;
mod menu_bar;
mod orders;
mod readouts;
mod round;
mod tray;
mod well;

use egui::{Pos2, Rect, emath::TSTransform, vec2};
use rorocube_schemas::{
    Content,
    model::{Control, CueId, Order, Setup, Skin, SkinId, SkinScene, Stage},
};
use rorocube_sim::{Inspection, Outcome, Play, Ticks};

use self::{dialogs::Dialog, field::Field, menu_bar::OpenMenu, round::Round};
use super::{Directed, Go, Pulse, Screen, bindings};
use crate::{
    Whereabouts,
    controls::Hearing,
    flow::Journey,
    keysets::Keyset,
    paint::{color, fitting},
    scene::Scene,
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
struct Dress<'a> {
    id: &'a SkinId,
    skin: &'a Skin,
    scene: &'a SkinScene,
    stage: &'a Stage,
}

pub(crate) struct Arcade {
    journey: Journey,
    /// Begun on the first frame, which knows the seed.
    round: Option<Round>,
    card: Option<Card>,
    cursor: usize,
    /// It takes the card's place while it is open.
    dialog: Option<Dialog>,
    menu: Option<OpenMenu>,
    /// The position of the scene that was last shown.
    scene: usize,
    /// Ticks to run at once.
    skipping: Option<Ticks>,
    /// Where the board was last drawn, and the way there from the theme's canvas.
    field: Option<(Field, TSTransform)>,
}

impl Arcade {
    pub fn new(journey: Journey) -> Self {
        Self::under(Overlay::Start, journey)
    }

    pub fn under(overlay: Overlay, journey: Journey) -> Self {
        let card = Some(if overlay == Overlay::Pause { Card::Pause } else { Card::Start });
        let dialog = Dialog::of(overlay);
        Self {
            journey,
            round: None,
            card,
            cursor: 0,
            dialog,
            menu: None,
            scene: 0,
            skipping: None,
            field: None,
        }
    }

    fn show(&mut self, card: Option<Card>) {
        (self.card, self.cursor, self.dialog, self.menu) = (card, 0, None, None);
    }

    fn is_running(&self) -> bool {
        self.card.is_none() && self.menu.is_none()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.round.as_ref()?.driver.play.outcome()
    }

    fn game_ui(&mut self, scene: &mut Scene, dress: Dress, round: &mut Round) -> Option<Go> {
        let skin = dress.skin;
        match skin.surround {
            Some(surround) => {
                scene.canvas.fill(scene.canvas.visible(), 0.0, color(surround));
                scene.canvas.panel(
                    &dress.scene.background,
                    Rect::from_min_size(Pos2::ZERO, vec2(skin.width, skin.height)),
                );
            }
            None => scene.canvas.background(&dress.scene.background),
        }
        if let Some(dialog) = &mut self.dialog {
            bindings::listen(scene, &mut dialog.listening);
        }
        // An open menu is drawn last, and has the keys to itself.
        let menu_presses = if self.menu.is_some() {
            std::mem::take(&mut scene.presses.controls)
        } else {
            Vec::new()
        };
        let field = Field::new(&scene.canvas, skin, round.driver.play.setup())?;
        if let Some(ticks) = self.skipping.take() {
            round.run(ticks, scene, dress, &self.journey);
        }
        round.age(scene.seconds, scene.theme, skin);
        if self.is_running() && scene.seconds > 0.0 {
            round.advance(scene, dress, &field, &self.journey);
        }
        let is_finished = round.over.is_some_and(|over| over >= skin.finish_ms.seconds());
        if self.card.is_none() && is_finished && !scene.watching {
            self.show(Some(Card::Results));
        }
        // A pause hides the pieces, so that it gives no time to think.
        let is_hidden = matches!(self.card, Some(Card::Start | Card::Pause))
            || self.menu.is_some() && round.over.is_none();
        field.ui(scene, dress, round, is_hidden);
        readouts::ui(scene, dress, round, &self.journey, is_hidden);
        round.effects.ui(scene, dress, &field, (round.now, round.driver.play.standing().level));
        self.field = Some((field, TSTransform::IDENTITY));

        if scene.watching {
            return None;
        }

        let pauses = self.is_running() && scene.pressed(Control::Pause);
        let mut order = self.shortcuts_ui(scene, dress).or(pauses.then_some(Order::Pause));
        if self.dialog.is_some() {
            order = self.dialog_ui(scene, dress, round.driver.play.setup()).or(order);
        } else if let Some(card) = self.card {
            match self.card_ui(scene, dress, round, card) {
                Some(cards::Choice::Order(chosen)) => order = Some(chosen),
                Some(cards::Choice::Watch) => return round.results.as_ref()?.watch(scene),
                Some(cards::Choice::Onward) => return self.sequel(round, scene.content),
                None => {}
            }
        }
        scene.presses.controls = menu_presses;
        let order = self.menu_bar_ui(scene, dress, round).or(order)?;
        self.obey(order, scene, dress, round)
    }
}

impl Screen for Arcade {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let content = scene.content;
        let Some((id, skin)) = content.skin_of(&self.journey.stage) else {
            return Some(super::recast(&self.journey, content));
        };
        let chosen = scene.save.skins.get(id).and_then(|choices| choices.scene.as_ref());
        self.scene = skin.scenes.iter().position(|scene| Some(&scene.id) == chosen).unwrap_or(0);
        let stage = &content.stages.get(&self.journey.stage)?.stage;
        let dress = Dress { id, skin, scene: &skin.scenes[self.scene], stage };

        let painter = &scene.canvas.painter;
        let own = fitting(
            vec2(skin.width, skin.height),
            painter.clip_rect(),
            painter.pixels_per_point(),
        )?;
        let mut round = self.round.take().or_else(|| Round::begin(scene, &self.journey))?;
        round.driver.employ(0, scene.autopilot, content);
        let themes = scene.canvas.rescale(own);
        scene.buttons = skin.buttons.as_ref();
        let go = self.game_ui(scene, dress, &mut round);
        scene.canvas.rescale(themes);
        scene.buttons = None;
        if let Some((_, way)) = &mut self.field {
            *way = own.inverse() * themes;
        }
        self.round = Some(round);
        go
    }

    fn pulse(&self) -> Pulse {
        match self.card {
            None if self.menu.is_none() => Pulse::Busy,
            None | Some(Card::Pause) => Pulse::Paused,
            Some(_) => Pulse::Looping,
        }
    }

    fn whereabouts(&self) -> Whereabouts {
        let screen = match (&self.dialog, self.card) {
            (Some(dialog), _) => dialog.name(),
            (None, Some(Card::Start)) => "ready",
            (None, Some(Card::Pause)) => "pause",
            (None, Some(Card::Results)) => "results",
            (None, None) => "play",
        };
        Whereabouts { screen, stage: Some(self.journey.stage.clone()), page: None }
    }

    fn reload(&mut self, content: &Content) -> bool {
        if !self.journey.exists_in(content) {
            return false;
        }
        let stage =
            content.stages.get(&self.journey.stage).filter(|stage| stage.stage.skin.is_some());
        self.round =
            self.round.take().zip(stage).map(|(round, stage)| round.retuned(stage.setup(0)));
        if self.card == Some(Card::Results) && self.outcome().is_none() {
            self.show(None);
        }
        true
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        Some(match self.outcome() {
            Some(outcome) => (outcome == Outcome::Won).then_some(&content.theme.sounds.victory),
            None if self.card == Some(Card::Pause) => None,
            None => content
                .skin_of(&self.journey.stage)
                .and_then(|(_, skin)| Some(&skin.scenes.get(self.scene)?.tune)),
        })
    }

    fn play(&self) -> Option<&Play> {
        let is_shown = matches!(self.card, None | Some(Card::Results));
        self.round.as_ref().filter(|_| is_shown).map(|round| &round.driver.play)
    }

    fn directed(&mut self) -> Option<&mut dyn Directed> {
        Some(self)
    }

    fn unfinished(&self) -> Option<(&Journey, &Play, usize)> {
        self.round
            .as_ref()
            .filter(|round| round.over.is_none())
            .map(|round| (&self.journey, &round.driver.play, 0))
    }

    fn keyset(&self, content: &Content) -> Keyset {
        content
            .skin_of(&self.journey.stage)
            .map_or(Keyset::Main, |(id, _)| Keyset::Game(id.clone()))
    }

    fn hearing(&self) -> Hearing<'_> {
        match self.play().filter(|_| self.is_running()).map(Play::setup) {
            Some(Setup::Fall(setup)) => Hearing::Ranked(&setup.rules),
            Some(_) => Hearing::Play,
            None => Hearing::Menu,
        }
    }

    fn interrupt(&mut self) -> Option<Go> {
        if self.card.is_none() && self.outcome().is_none() {
            self.show(Some(Card::Pause));
        }
        None
    }
}

impl Directed for Arcade {
    fn skip(&mut self, ticks: Ticks) {
        self.skipping = Some(self.skipping.unwrap_or_default() + ticks);
        if self.card != Some(Card::Results) {
            self.show(None);
        }
    }

    fn resume(&mut self, play: Play, _: usize, _: &Content) {
        self.round = Some(Round::new(play, 0));
        self.show(None);
    }

    fn meddle(&mut self, _: &Content, change: &mut dyn FnMut(&mut Play)) {
        if let Some(round) = &mut self.round {
            change(&mut round.driver.play);
        }
    }

    fn inspect(&self, point: Pos2) -> Option<Inspection> {
        let (field, way) = self.field.as_ref()?;
        self.play()?.inspect(field.cell_at(*way * point)?)
    }
}
