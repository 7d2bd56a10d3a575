//! Plays falling pieces by pointer: a drag moves the piece, a tap turns it, and a flick drops it.

use egui::{TouchPhase, Vec2};
use rorocube_schemas::model::{FallMove, FallRules, Input, Word};
use rorocube_sim::Ticks;

use crate::{board::seconds, context::FrameContext, pointers::ContactId};

#[derive(Default)]
pub(super) struct Dragging {
    drags: Vec<Drag>,
    /// The columns to the right that the piece has yet to go, and the rows down.
    owed: (i32, i32),
    /// A turn or a drop, to be made once those moves have been.
    last: Option<FallMove>,
    /// Seconds until the piece may move again.
    rest: f32,
}

struct Drag {
    id: ContactId,
    /// How far it had gone at its last counted step, in cells.
    counted: Vec2,
    is_tap: bool,
    /// Whether it last went down, and not across.
    is_sinking: bool,
}

/// The gesture that makes a move.
pub(super) fn gesture(does: FallMove) -> Word {
    match does {
        FallMove::Left => Word::GestureLeft,
        FallMove::Right => Word::GestureRight,
        FallMove::Turn => Word::GestureCw,
        FallMove::TurnBack => Word::GestureNone,
        FallMove::Step | FallMove::Hasten => Word::GestureDown,
        FallMove::Drop => Word::GestureDrop,
    }
}

fn input_for(does: FallMove, rules: &FallRules) -> Option<Input> {
    Input::of(rules.keys.iter().find(|key| key.does == does)?.control)
}

impl Dragging {
    /// A gesture may begin anywhere, so that the finger need not hide the piece. `cell` is a cell's side.
    pub fn read(&mut self, context: &FrameContext, cell: f32) {
        let style = &context.theme.pointer;
        for contact in context.contacts() {
            if contact.phase == TouchPhase::Start {
                self.drags.retain(|drag| drag.id != contact.id);
                self.drags.push(Drag {
                    id: contact.id,
                    counted: Vec2::ZERO,
                    is_tap: true,
                    is_sinking: false,
                });
            }
            let Some(drag) = self.drags.iter_mut().find(|drag| drag.id == contact.id) else {
                continue;
            };
            let moved = contact.moved() / cell;
            let fresh = moved - drag.counted;
            drag.is_tap &= moved.length() < style.swipe;
            // Each step forgets the drift along the other axis, so that a slanting drag does one thing.
            if fresh.x.abs() >= fresh.y.abs().max(1.0) {
                self.owed.0 += fresh.x as i32;
                (drag.counted.x, drag.counted.y, drag.is_sinking) =
                    (drag.counted.x + fresh.x.trunc(), moved.y, false);
            } else if fresh.y.abs() >= 1.0 {
                self.owed.1 += (fresh.y as i32).max(0);
                (drag.counted.x, drag.counted.y, drag.is_sinking) =
                    (moved.x, drag.counted.y + fresh.y.trunc(), fresh.y > 0.0);
            }
            if let Some(drag) =
                self.drags.extract_if(.., |drag| drag.id == contact.id && contact.is_over()).last()
                && contact.phase == TouchPhase::End
            {
                let is_flick = drag.is_sinking
                    && moved.y >= style.flick
                    && contact.age <= style.flick_ms.seconds();
                self.last =
                    drag.is_tap.then_some(FallMove::Turn).or(is_flick.then_some(FallMove::Drop));
            }
        }
    }

    /// The press for the next tick. Steps come no faster than a held key would make them.
    pub fn press(&mut self, context: &FrameContext, rules: &FallRules) -> Option<Input> {
        self.rest -= seconds(Ticks(1));
        let input = |does| input_for(does, rules);
        if let Some(last) = self.last.take_if(|_| self.owed.0 == 0).and_then(input) {
            return Some(last);
        }
        let (owed, does) = match self.owed.0 {
            ..0 => (&mut self.owed.0, FallMove::Left),
            1.. => (&mut self.owed.0, FallMove::Right),
            0 => (&mut self.owed.1, FallMove::Step),
        };
        if *owed != 0
            && self.rest <= 0.0
            && let Some(step) = input(does)
        {
            *owed -= owed.signum();
            self.rest = context.step_seconds();
            return Some(step);
        }
        input(FallMove::Hasten).filter(|_| self.drags.iter().any(|drag| drag.is_sinking))
    }
}
