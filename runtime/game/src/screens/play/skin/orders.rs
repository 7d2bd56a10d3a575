//! What the buttons and menus do, and what they are called.

use rorocube_schemas::{
    Content,
    model::{Order, Word},
};
use rorocube_sim::Outcome;

use super::{Presenter, SkinPresenter, Card, Dress, Overlay, dialogs::Dialog, Session};
use crate::{paint::rect, scene::Scene, screens::Go};

impl SkinPresenter {
    pub(super) fn obey(
        &mut self,
        order: Order,
        scene: &mut Scene,
        dress: Dress,
        session: &mut Session,
    ) -> Option<Go> {
        let is_playing = self.card.is_none() && session.over.is_none();
        let overlay = match order {
            Order::ExitGame => return Some(Go::Leave),
            Order::Pause if is_playing => {
                if let Some(cue) = &dress.skin.sounds.pause {
                    scene.play(cue);
                }
                Overlay::Pause
            }
            Order::Pause if self.card.is_none() => {
                self.show(Some(Card::Results));
                return None;
            }
            Order::Pause | Order::New => {
                if session.over.is_some() || order == Order::New && self.card != Some(Card::Start) {
                    session.abandon(scene.recorder, scene.save, scene.content);
                    let setup = self.setup(&session.journey, scene.content, session.pace)?;
                    *session = Session::begin(setup, &session.journey, session.pace, scene);
                    self.reset(session, scene.content);
                }
                self.show(None);
                return None;
            }
            Order::Grid => {
                scene.save.skins.entry(dress.id.clone()).or_default().hides_grid ^= true;
                return None;
            }
            Order::Sound => {
                scene.save.settings.muted ^= true;
                return None;
            }
            Order::Keys => Overlay::Keys,
            Order::Scene => Overlay::Scenes(self.scene),
            Order::Help => Overlay::Help,
        };
        if self.card.is_none() {
            self.show(Some(if is_playing { Card::Pause } else { Card::Results }));
        }
        self.dialog = Dialog::of(overlay);
        None
    }

    pub(super) fn label(&self, order: Order, scene: &Scene, dress: Dress) -> String {
        let switch = |word, on| format!("{} · {}", scene.word(word), scene.on_off(on));
        let word = match (order, self.card) {
            (Order::Grid, _) => {
                return switch(
                    Word::Grid,
                    scene.save.skins.get(dress.id).is_none_or(|choices| !choices.hides_grid),
                );
            }
            (Order::Sound, _) => return switch(Word::Sound, !scene.save.settings.muted),
            (Order::Pause, None) => Word::ControlPause,
            (Order::Pause, Some(Card::Start)) => Word::Start,
            (Order::Pause, Some(Card::Pause)) => Word::Resume,
            (Order::Pause, Some(Card::Results)) => Word::Retry,
            (Order::New, _) => Word::NewGame,
            (Order::ExitGame, _) => Word::Exit,
            (Order::Keys, _) => Word::Keys,
            (Order::Scene, _) => Word::Scene,
            (Order::Help, _) => Word::Help,
        };
        scene.word(word).to_owned()
    }

    /// The buttons around the board. Gives the order of the one that is clicked.
    pub(super) fn shortcuts_ui(&self, scene: &mut Scene, dress: Dress) -> Option<Order> {
        let mut order = None;
        for shortcut in &dress.skin.shortcuts {
            let (area, label) = (rect(shortcut.area), self.label(shortcut.does, scene, dress));
            let is_clicked = match &shortcut.pictures {
                Some((on, off)) => {
                    let touch = scene.touch(area, &label);
                    let look = scene.canvas.look().scaled(if touch.hovered { 1.1 } else { 1.0 });
                    scene.canvas.sprite(
                        if scene.save.settings.muted { off } else { on },
                        area,
                        look,
                    );
                    touch.clicked
                }
                None => scene.side_button(area, &label),
            };
            order = is_clicked.then_some(shortcut.does).or(order);
        }
        order
    }

    /// What follows the results, if anything does.
    pub(super) fn sequel(&self, session: &Session, content: &Content) -> Option<Go> {
        let leaderboard = session.results().and_then(|results| results.leaderboard(content));
        let won = session.play().outcome() == Some(Outcome::Won);
        leaderboard.or_else(|| won.then(|| session.journey.clone().onward(content))?).map(Go::Instead)
    }
}
