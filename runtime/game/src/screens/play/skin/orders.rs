//! What the buttons and menus do, and what they are called.

use rorocube_schemas::model::{Order, Word};
use rorocube_sim::Outcome;

use super::{Card, Overlay, Presenter, Session, SkinContext, SkinPresenter, dialogs::Dialog};
use crate::{
    context::FrameContext,
    paint::rect,
    screens::{Go, Results},
};

impl SkinPresenter {
    pub(super) fn obey(
        &mut self,
        order: Order,
        context: &mut FrameContext,
        skin_context: SkinContext,
        session: &mut Session,
    ) -> Option<Go> {
        let is_playing = self.card.is_none() && session.over.is_none();
        let overlay = match order {
            Order::ExitGame | Order::New if session.is_under_way() => {
                self.show(Some(Card::Confirm { leaves: order == Order::ExitGame }));
                self.cursor = self.question(session, context).1.len() - 1;
                return None;
            }
            Order::ExitGame => return Some(Go::Leave),
            Order::Pause if is_playing => {
                if let Some(cue) = &skin_context.skin.sounds.pause {
                    context.play(cue);
                }
                Overlay::Pause
            }
            Order::Pause if self.card.is_none() => {
                self.show(Some(Card::Results));
                return None;
            }
            Order::Pause | Order::New => {
                if session.over.is_some() || order == Order::New && self.card != Some(Card::Start) {
                    self.restart(context, session)?;
                }
                session.start_count(context.content);
                self.show(None);
                return None;
            }
            Order::Grid => {
                context.save.toggle_grid(skin_context.id);
                return None;
            }
            Order::Sound => {
                context.save.settings_mut().muted ^= true;
                return None;
            }
            Order::Keys => Overlay::Keys,
            Order::Scene => Overlay::Scenes(self.scene),
            Order::Help => Overlay::Help,
            Order::Aids => Overlay::Aids,
        };
        if self.card.is_none() {
            self.show(Some(if is_playing { Card::Pause } else { Card::Results }));
        }
        self.dialog = Dialog::of(overlay);
        None
    }

    fn restart(&mut self, context: &mut FrameContext, session: &mut Session) -> Option<()> {
        session.abandon(context.recorder, &mut context.save, context.content);
        let setup = self.setup(&session.journey, context.content, &session.mode)?;
        *session = Session::begin(setup, &session.journey, session.mode.clone(), context);
        self.reset(session, context.content);
        Some(())
    }

    /// What the card that confirms asks, and its answers.
    pub(super) fn question(
        &self,
        session: &Session,
        context: &FrameContext,
    ) -> (Word, &'static [Word]) {
        match (self.card, session.stakes(context.content)) {
            (Some(Card::Confirm { leaves: true }), stakes) => stakes.leaving(),
            (_, stakes) => stakes.restarting(),
        }
    }

    pub(super) fn answer(
        &mut self,
        answer: Word,
        context: &mut FrameContext,
        session: &mut Session,
    ) -> Option<Go> {
        match (answer, self.card?) {
            (Word::Suspend, _) => return Some(Go::Suspend),
            (Word::Yes | Word::EndGame, Card::Confirm { leaves: true }) => return Some(Go::Leave),
            (Word::Yes, _) => {
                self.restart(context, session)?;
                self.show(None);
            }
            _ => self.show(Some(Card::Pause)),
        }
        None
    }

    pub(super) fn label(
        &self,
        order: Order,
        context: &FrameContext,
        skin_context: SkinContext,
    ) -> String {
        let switch = |word, on| format!("{} · {}", context.word(word), context.on_off(on));
        let word = match (order, self.card) {
            (Order::Grid, _) => {
                return switch(
                    Word::Grid,
                    context
                        .save
                        .skins
                        .get(skin_context.id)
                        .is_none_or(|choices| !choices.hides_grid),
                );
            }
            (Order::Sound, _) => return switch(Word::Sound, !context.save.settings.muted),
            (Order::Pause, None) => Word::ControlPause,
            (Order::Pause, Some(Card::Start)) => Word::Start,
            (Order::Pause, Some(Card::Pause | Card::Confirm { .. })) => Word::Resume,
            (Order::Pause, Some(Card::Results)) => Word::Retry,
            (Order::New, _) => Word::NewGame,
            (Order::ExitGame, _) => Word::Exit,
            (Order::Keys, _) => Word::Keys,
            (Order::Scene, _) => Word::Scene,
            (Order::Help, _) => Word::Help,
            (Order::Aids, _) => Word::Aids,
        };
        context.word(word).to_owned()
    }

    /// The buttons around the board. Gives the order of the one that is clicked.
    pub(super) fn shortcuts_ui(
        &self,
        context: &mut FrameContext,
        skin_context: SkinContext,
    ) -> Option<Order> {
        let mut order = None;
        for shortcut in &skin_context.skin.shortcuts {
            let (area, label) =
                (rect(shortcut.area), self.label(shortcut.does, context, skin_context));
            let is_clicked = match &shortcut.pictures {
                Some((on, off)) => {
                    let pointer = context.pointer_response(area, &label);
                    let hover_scale = context.theme.skins.animation.hover_scale;
                    let look = context.canvas.look().scaled(if pointer.hovered {
                        hover_scale
                    } else {
                        1.0
                    });
                    context.canvas.sprite(
                        if context.save.settings.muted { off } else { on },
                        area,
                        look,
                    );
                    pointer.clicked
                }
                None => context.side_button(area, &label),
            };
            order = is_clicked.then_some(shortcut.does).or(order);
        }
        order
    }

    /// What follows the results, if anything does.
    pub(super) fn sequel(&self, session: &Session, context: &FrameContext) -> Option<Go> {
        let (content, journey) =
            (context.content, session.results().map_or(&session.journey, Results::journey));
        let leaderboard = session.results().and_then(|results| results.leaderboard(content));
        let won = session.play().outcome() == Some(Outcome::Won);
        leaderboard
            .or_else(|| {
                Some(journey.clone().onward(content, &context.save).filter(|_| won)?.open(content))
            })
            .map(Go::Instead)
    }
}
