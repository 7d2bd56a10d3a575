//! The presenter of games that a skin dresses: cards, dialogs, a menu bar and readouts, around one family's board.

mod board;
mod cards;
mod dialogs;
mod dragging;
mod effects;
mod field;
mod menu_bar;
mod orders;
mod readouts;
mod terms;
mod tray;
mod well;

use egui::{Pos2, Rect, emath::TSTransform, vec2};
use rorocube_schemas::{
    Content,
    model::{Cell, Control, CueId, Order, Setup, Skin, SkinId, SkinScene, Stage, Theme, Word},
};
use rorocube_sim::{Inspection, Outcome, Play};

use self::{
    board::BoardPresenter, dialogs::Dialog, effects::Effects, field::Field, menu_bar::OpenMenu,
};
pub(super) use self::{tray::SwapPresenter, well::FallPresenter};
use super::{Presenter, Session};
use crate::{
    context::FrameContext,
    controls::InputMode,
    journey::Journey,
    keysets::Keyset,
    mode::Mode,
    paint::{color, fitting, rect},
    pointers::Role,
    save::Aids,
    screens::{Go, RepaintPolicy, bindings},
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
    /// The dialog of aids, in a game of falling pieces.
    Aids,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Card {
    Start,
    Pause,
    /// Asks before a game under way is ended: by leaving, or else by starting another.
    Confirm {
        leaves: bool,
    },
    Results,
}

/// The content that a frame is drawn from.
#[derive(Clone, Copy)]
pub(super) struct SkinContext<'a> {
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
    /// The open dialog, which is drawn instead of the card.
    dialog: Option<Dialog>,
    menu: Option<OpenMenu>,
    /// The position of the skin's scene that was last shown.
    scene: usize,
    aids: Aids,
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
            aids: Aids::default(),
            field: None,
            from_theme: TSTransform::IDENTITY,
        }
    }

    fn show(&mut self, card: Option<Card>) {
        (self.card, self.cursor, self.dialog, self.menu) = (card, 0, None, None);
        self.board.reset();
    }

    /// Whether no card or menu lies over the board.
    fn is_uncovered(&self) -> bool {
        self.card.is_none() && self.menu.is_none()
    }

    /// What a finger or the mouse plays with: the board, and the buttons in the background's picture.
    fn pointer_ui(
        &self,
        context: &mut FrameContext,
        SkinContext { skin, .. }: SkinContext,
        play: &Play,
    ) {
        let Some(field) = self.field.filter(|_| self.is_uncovered()) else { return };
        context.add_target(field.inside, context.word(Word::Board), Role::Board);
        let moves = self.board.moves(context, play);
        for button in &skin.drawn_buttons {
            let area = rect(button.area);
            let own = moves.iter().find(|(control, _)| *control == button.control);
            let name = own.map_or(context.control_name(button.control), |(_, name)| name);
            context.add_target(area, name, Role::Key(button.control, None));
            if context.presses.held.contains(&button.control) {
                context.canvas.fill(
                    area,
                    area.height() / 2.0,
                    color(context.theme.hud.gauge_track).gamma_multiply(0.5),
                );
            }
        }
    }

    fn skin_context<'a>(&self, content: &'a Content, journey: &Journey) -> Option<SkinContext<'a>> {
        let (id, skin) = content.skin_of(&journey.stage)?;
        let stage = &content.stages.get(&journey.stage)?.stage;
        Some(SkinContext { id, skin, scene: skin.scenes.get(self.scene)?, stage })
    }

    fn field(&self, context: &FrameContext, session: &Session) -> Option<Field> {
        let skin = self.skin_context(context.content, &session.journey)?.skin;
        Some(Field::new(&context.canvas, skin, self.board.size(session.play())?))
    }
}

fn background_ui(context: &mut FrameContext, SkinContext { skin, scene: chosen, .. }: SkinContext) {
    let Some(surround) = skin.surround else {
        return context.canvas.background(&chosen.background);
    };
    context.canvas.fill(context.canvas.visible(), 0.0, color(surround));
    context
        .canvas
        .panel(&chosen.background, Rect::from_min_size(Pos2::ZERO, vec2(skin.width, skin.height)));
}

impl Presenter for SkinPresenter {
    type Family = Setup;

    fn setup(&self, journey: &Journey, content: &Content, mode: &Mode) -> Option<Setup> {
        journey.setup(content, mode).filter(|setup| setup.family() == self.board.family())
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
        context: &mut FrameContext,
        journey: &Journey,
        frame: impl FnOnce(&mut Self, &mut FrameContext) -> Option<Go>,
    ) -> Option<Go> {
        let (id, skin) = context.content.skin_of(&journey.stage)?;
        let chosen = context.save.skins.get(id).and_then(|choices| choices.scene.as_ref());
        self.scene = skin.scenes.iter().position(|scene| Some(&scene.id) == chosen).unwrap_or(0);
        self.aids = context.save.skins.get(id).map(|choices| choices.aids).unwrap_or_default();
        self.board.set_aids(self.aids);
        let own = fitting(
            vec2(skin.width, skin.height),
            context.canvas.room,
            context.canvas.painter.pixels_per_point(),
        )?;
        let themes = context.canvas.rescale(own);
        (context.buttons, self.from_theme) = (skin.buttons.as_ref(), own.inverse() * themes);
        let least_button = context.least_button;
        context.least_button *= self.from_theme.scaling;
        let go = frame(self, context);
        context.least_button = least_button;
        context.canvas.rescale(themes);
        context.buttons = None;
        go
    }

    fn age(&mut self, context: &mut FrameContext, session: &Session, seconds: f32) {
        if let Some(skin_context) = self.skin_context(context.content, &session.journey) {
            self.effects.age(seconds, context.theme, skin_context.skin);
        }
    }

    fn is_running(&self, _: &Session, _: &Content) -> bool {
        self.is_uncovered()
    }

    fn read_input(&mut self, context: &mut FrameContext, session: &mut Session) {
        if let Some(field) = self.field(context, session) {
            self.board.read_input(context, &field, &mut session.runner);
        }
    }

    fn steer(&mut self, context: &mut FrameContext, session: &mut Session) {
        if !session.runner.has_presses(0) {
            let press = self.board.steer(context, session.play());
            session.runner.press(0, press);
        }
    }

    fn observe(&mut self, context: &mut FrameContext, session: &Session) {
        let Some(SkinContext { skin, .. }) = self.skin_context(context.content, &session.journey)
        else {
            return;
        };
        let is_lost = session.play().outcome().is_some_and(|outcome| outcome != Outcome::Won);
        let cues = self.board.observe(session.play(), skin, &mut self.effects);
        let over = skin.sounds.over.as_ref().filter(|_| is_lost);
        let kinds = crate::board::kinds::cues(
            context.content,
            self.board.kind_events(session.play()).into_iter(),
        );
        cues.into_iter().chain(kinds).chain(over).for_each(|cue| context.play(cue));
    }

    fn draw(&mut self, context: &mut FrameContext, session: &Session) {
        self.field = self.field(context, session);
        let Some((skin_context, field)) =
            self.skin_context(context.content, &session.journey).zip(self.field)
        else {
            return;
        };
        background_ui(context, skin_context);
        context.gestures = self.board.gestures(session.play());
        if let Some(dialog) = &mut self.dialog {
            bindings::listen(context, &mut dialog.listening);
        }
        let is_finished =
            session.over.is_some_and(|over| over >= skin_context.skin.finish_ms.seconds());
        if self.card.is_none() && is_finished && !context.watching {
            self.show(Some(Card::Results));
        }
        // A pause hides the pieces, so that it gives no time to think.
        let is_hidden = !self.shows_play() || self.menu.is_some() && session.over.is_none();
        field.ui(context, skin_context);
        if !is_hidden {
            let now = self.effects.now();
            context.canvas.clipped(field.inside, |canvas| {
                self.board.draw(canvas, skin_context, &field, session, now)
            });
        }
        self.readouts_ui(context, skin_context, session, is_hidden);
        terms::panel_ui(context, skin_context, session.play());
        self.effects.ui(context, skin_context, &field, session.play().standing().level);
    }

    fn controls_ui(&mut self, context: &mut FrameContext, session: &mut Session) -> Option<Go> {
        let skin_context = self.skin_context(context.content, &session.journey)?;
        // While a menu of the bar is open, the presses are held back from the card and the dialog,
        // and handed to the menu bar, which is drawn last.
        let menu_presses = match self.menu {
            Some(_) => std::mem::take(&mut context.presses.controls),
            None => Vec::new(),
        };
        let pauses = self.is_uncovered() && context.pressed(Control::Pause);
        self.pointer_ui(context, skin_context, session.play());
        let mut order = self.shortcuts_ui(context, skin_context).or(pauses.then_some(Order::Pause));
        if self.dialog.is_some() {
            order = self.dialog_ui(context, skin_context, session.play()).or(order);
        } else if let Some(card) = self.card {
            match self.card_ui(context, skin_context, session, card) {
                Some(cards::Choice::Order(chosen)) => order = Some(chosen),
                Some(cards::Choice::Watch) => return session.results()?.watch(context),
                Some(cards::Choice::Onward) => return self.sequel(session, context),
                Some(cards::Choice::Easier) => {
                    return session.results()?.easier_try(context).map(|it| it.1);
                }
                Some(cards::Choice::Answer(word)) => return self.answer(word, context, session),
                None => {}
            }
        }
        context.presses.controls = menu_presses;
        let order = self.menu_bar_ui(context, skin_context, session).or(order)?;
        self.obey(order, context, skin_context, session)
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

    fn interrupt(&mut self, _: &mut Session, _: &Content) -> Option<Go> {
        if self.card.is_none() {
            self.show(Some(Card::Pause));
        }
        None
    }

    fn is_finished(&self, _: &Session, _: &Theme) -> bool {
        self.card == Some(Card::Results)
    }

    fn board_area(&self) -> Option<Rect> {
        Some(self.field?.inside)
    }

    fn cell_area(&self, cell: Cell) -> Option<Rect> {
        Some(self.from_theme.inverse() * self.field?.square(field::place(cell)))
    }

    fn inspect(&self, play: &Play, point: Pos2) -> Option<Inspection> {
        play.inspect(self.field.filter(|_| self.shows_play())?.cell_at(self.from_theme * point)?)
    }

    fn tune<'a>(
        &self,
        session: Option<&Session>,
        journey: &Journey,
        content: &'a Content,
    ) -> Option<&'a CueId> {
        match session.and_then(|session| session.play().outcome()) {
            Some(outcome) => (outcome == Outcome::Won).then_some(&content.theme.sounds.victory),
            None if matches!(self.card, Some(Card::Pause | Card::Confirm { .. })) => None,
            None => Some(&self.skin_context(content, journey)?.scene.tune),
        }
    }

    fn name(&self) -> &'static str {
        match (&self.dialog, self.card) {
            (Some(dialog), _) => dialog.name(),
            (None, Some(Card::Start)) => "ready",
            (None, Some(Card::Pause)) => "pause",
            (None, Some(Card::Confirm { .. })) => "question",
            (None, Some(Card::Results)) => "results",
            (None, None) => "play",
        }
    }

    fn keyset(&self, journey: &Journey, content: &Content) -> Keyset {
        content.skin_of(&journey.stage).map_or(Keyset::Main, |(id, _)| Keyset::Game(id.clone()))
    }

    fn input_mode<'a>(&self, play: &'a Play) -> InputMode<'a> {
        if self.is_uncovered() { self.board.input_mode(play) } else { InputMode::Menu }
    }

    fn repaint_policy(&self, _: Option<&Session>) -> RepaintPolicy {
        match self.card {
            None if self.menu.is_none() => RepaintPolicy::Busy,
            None | Some(Card::Pause | Card::Confirm { .. }) => RepaintPolicy::Paused,
            Some(_) => RepaintPolicy::Looping,
        }
    }
}
