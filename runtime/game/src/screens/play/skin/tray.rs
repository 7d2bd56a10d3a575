//! The picture, the sounds and the mouse of a game of swaps.

use egui::{TouchPhase, Vec2};
use rorocube_bots::Runner;
use rorocube_schemas::model::{
    BoardSize, Cell, Control, CueId, FamilyKind, Input, Skin, SwapRules, Token, Word,
};
use rorocube_sim::{
    Outcome, Play,
    kinds::{Fate, KindEvent},
    swap::{Doing, Happening, Snapshot},
};

use super::{
    BoardPresenter, Session, SkinContext,
    effects::{Effects, Kind},
    field::{Field, place},
};
use crate::{
    board::{Figure, kinds::marked_ui},
    context::FrameContext,
    paint::{Canvas, Look, ease},
    pointers::ContactId,
};

#[derive(Default)]
pub(in crate::screens::play) struct SwapPresenter {
    pointer: Pointer,
}

impl BoardPresenter for SwapPresenter {
    fn family(&self) -> FamilyKind {
        FamilyKind::Swap
    }

    fn size(&self, play: &Play) -> Option<BoardSize> {
        Some(play.tray()?.setup().rules.board)
    }

    fn moves<'a>(&self, context: &FrameContext<'a>, _: &Play) -> Vec<(Control, &'a str)> {
        let arrows = [Control::Left, Control::Right, Control::Up, Control::Down]
            .map(|control| (control, context.control_name(control)));
        let others = [
            (Control::Cw, context.word(Word::MovePick)),
            (Control::Ccw, context.word(Word::MoveLetGo)),
        ];
        arrows.into_iter().chain(others).collect()
    }

    fn read_input(&mut self, context: &FrameContext, field: &Field, runner: &mut Runner) {
        self.pointer.read(context, field, runner);
        runner.press(0, context.presses.controls.iter().copied().filter_map(Input::of));
    }

    fn observe<'a>(
        &mut self,
        play: &Play,
        skin: &'a Skin,
        effects: &mut Effects,
    ) -> Vec<&'a CueId> {
        let Some(tray) = play.tray() else { return Vec::new() };
        let happenings = tray.happenings().iter();
        happenings
            .filter_map(|happening| observe(happening, &tray.setup().rules, skin, effects))
            .collect()
    }

    fn kind_events<'a>(&self, play: &'a Play) -> Vec<&'a KindEvent> {
        let event = |happening: &'a Happening| {
            if let Happening::Kind(event) = happening { Some(event) } else { None }
        };
        play.tray().into_iter().flat_map(|tray| tray.happenings()).filter_map(event).collect()
    }

    fn draw(
        &self,
        canvas: &mut Canvas,
        skin_context: SkinContext,
        field: &Field,
        session: &Session,
        now: f32,
    ) {
        if let Some(tray) = session.play().tray() {
            let state = (&tray.snapshot(), &*tray.setup().rules);
            tray_ui(canvas, skin_context, field, state, session, (&self.pointer, now));
        }
    }

    fn reset(&mut self) {
        self.pointer = Pointer::default();
    }
}

/// Turns clicks and drags into picks.
#[derive(Default)]
struct Pointer {
    /// The contact that is on a piece, and has not yet dragged it.
    grip: Option<(ContactId, Cell)>,
    /// Whether the keys were used after the pointer, so that their cursor shows.
    on_keys: bool,
}

impl Pointer {
    pub fn read(&mut self, context: &FrameContext, field: &Field, runner: &mut Runner) {
        self.on_keys |= !context.presses.controls.is_empty();
        for contact in context.contacts() {
            if contact.phase == TouchPhase::Start {
                self.grip = field.cell_at(contact.start).map(|cell| (contact.id, cell));
                self.on_keys &= self.grip.is_none();
            }
            let is_dragged = |cell| {
                field.cell_at(contact.at) != Some(cell)
                    && contact.moved().length() >= context.theme.pointer.swipe * field.cell
            };
            let done = self.grip.take_if(|(id, cell)| {
                *id == contact.id && (contact.is_over() || is_dragged(*cell))
            });
            match done.filter(|_| contact.phase != TouchPhase::Cancel) {
                Some((_, cell)) if is_dragged(cell) => drag(runner, field, cell, contact.moved()),
                Some((_, cell)) => runner.press(0, [Input::Pick(cell)]),
                None => {}
            }
        }
    }
}

fn drag(runner: &mut Runner, field: &Field, cell: Cell, way: Vec2) {
    let (right, up) = if way.x.abs() > way.y.abs() {
        (way.x.signum() as i32, 0)
    } else {
        (0, -way.y.signum() as i32)
    };
    // If another piece is already picked, picking it again lets it go. Otherwise that piece might be swapped
    // instead of the dragged one.
    let picked = runner.play().tray().and_then(|tray| tray.snapshot().picked);
    let first = [picked, Some(cell)].into_iter().flatten().filter(|_| picked != Some(cell));
    let neighbour = field.size.cell(i32::from(cell.0) + right, i32::from(cell.1) + up);
    runner.press(0, first.chain(neighbour).map(Input::Pick));
}

/// Starts a happening's effects, and gives its sound.
fn observe<'a>(
    happening: &Happening,
    rules: &SwapRules,
    skin: &'a Skin,
    effects: &mut Effects,
) -> Option<&'a CueId> {
    let sounds = &skin.sounds;
    let cue = match happening {
        Happening::Picked => &sounds.step,
        Happening::Swapped => &sounds.turn,
        Happening::Undone | Happening::Refused => &sounds.bump,
        Happening::Cleared(lines, _) => {
            lines
                .iter()
                .flat_map(|line| &line.cells)
                .for_each(|cell| effects.start(Kind::Burst, place(*cell)));
            for cells in lines.iter().map(|line| &line.cells) {
                let middle = (place(cells[0]) + place(cells[cells.len() - 1])) / 2.0;
                effects.start(Kind::Points(rules.points_for(cells.len() as u32)), middle);
            }
            &sounds.clear
        }
        Happening::Took { cells, points } => {
            cells.iter().for_each(|cell| effects.start(Kind::Burst, place(*cell)));
            if let Some(cell) = cells.get(cells.len() / 2) {
                effects.start(Kind::Points(*points), place(*cell));
            }
            return None;
        }
        Happening::Changed(cell)
        | Happening::Kind(KindEvent { cell, what: Fate::Hit | Fate::Delivered, .. }) => {
            effects.start(Kind::Burst, place(*cell));
            return None;
        }
        Happening::Shuffled => {
            effects.start(Kind::Banner(Word::Shuffle), Vec2::ZERO);
            &sounds.shuffle
        }
        _ => return None,
    };
    cue.as_ref()
}

fn tray_ui(
    canvas: &mut Canvas,
    skin_context: SkinContext,
    field: &Field,
    (state, rules): (&Snapshot, &SwapRules),
    session: &Session,
    (pointer, now): (&Pointer, f32),
) {
    let (looks, length) = (&skin_context.skin.board, state.doing.length(rules));
    let progress = state.elapsed.0 as f32 / length.0.max(1) as f32;
    let is_lost = matches!(session.play().outcome(), Some(Outcome::Lost(_)));
    let animation = &canvas.theme.skins.animation;
    let drained = session
        .over
        .filter(|_| is_lost)
        .map_or(0.0, |over| animation.loss_speed * over / skin_context.skin.finish_ms.seconds());
    let beat = if canvas.calm {
        0.0
    } else {
        (now / canvas.theme.timing.flash_ms.seconds() * std::f32::consts::PI).sin()
    };
    let hinted = |cell| state.hint.is_some_and(|hint| hint.0 == cell || hint.1 == cell);
    let content = canvas.content;
    let figure = |token: Token| Figure::still(token, &skin_context.scene.pieces, content);
    // Pieces that stay put are drawn last, since others fall behind them or appear from under them.
    let mut pieces: Vec<_> = state.pieces.filled().collect();
    pieces.sort_by_key(|(_, piece)| {
        content.kind_of(piece.token).is_some_and(|it| it.rules.is_floating())
    });
    for (cell, piece) in pieces {
        let (from, to) = (place(state.origins.get(cell).unwrap_or(cell)), place(cell));
        let at = match state.doing {
            Doing::Nothing | Doing::Clearing(_) => to,
            Doing::Falling(rows) => to.max(from - Vec2::Y * f32::from(rows) * progress),
            _ => from + (to - from) * ease(progress),
        };
        let mut look =
            Look { grey: 1.0 - drained <= to.y / f32::from(field.size.height), ..canvas.look() };
        if state.picked == Some(cell) {
            look = look.scaled(1.0 + animation.picked_pulse.fraction() * beat.abs());
        } else if hinted(cell) {
            look = look.turned(animation.hint_turn * beat);
        }
        Figure { wear: Some(piece.wear), ..figure(piece.token) }.ui(canvas, field.square(at), look);
    }
    if let Doing::Clearing(lines) = &state.doing {
        let gone = progress;
        let look = canvas.look().faded(1.0 - gone * gone).scaled(if canvas.calm {
            1.0
        } else {
            1.0 + gone * 0.8 - gone * gone * 1.6
        });
        for line in lines {
            for cell in line.cells.iter().filter(|cell| state.pieces.get(**cell).is_none()) {
                figure(line.jewel.into()).ui(canvas, field.square(place(*cell)), look);
            }
        }
    }
    marked_ui(canvas, &session.play().progress().counts.marked, |cell| field.square(place(cell)));
    let swing = (1.0 - animation.hint_opacity.fraction()) / 2.0;
    let hint = state
        .hint
        .into_iter()
        .flat_map(<[Cell; 2]>::from)
        .map(|cell| (&looks.selected, cell, 1.0 - swing + swing * beat));
    let cursor = pointer.on_keys.then_some((&looks.cursor, state.cursor, 1.0));
    let marks = hint.chain(cursor).chain(state.picked.map(|cell| (&looks.selected, cell, 1.0)));
    for (picture, cell, opacity) in marks.filter(|_| session.over.is_none()) {
        if let Some(picture) = picture {
            canvas.stretch(picture, field.square(place(cell)), canvas.look().faded(opacity));
        }
    }
}
