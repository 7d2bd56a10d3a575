//! Plays the turning game by pointer. A gesture only says where and which way; the frame then travels there by
//! ordinary presses, no faster than a held key would take it, so a replay cannot tell the two apart.

use std::collections::VecDeque;

use egui::TouchPhase;
use rorocube_schemas::model::{AttackKind, Cell, Input, PuzzleTurn};
use rorocube_sim::{Ticks, turn::Snapshot};

use crate::{
    Device,
    board::{Well, seconds},
    context::FrameContext,
    pointers::{Contact, ContactId},
};

#[derive(Default)]
pub(super) struct Steering {
    /// What last moved this frame, once anything has.
    device: Option<Device>,
    /// The contacts that are down on the board, each with its turn as it would be if it ended now.
    held: Vec<(ContactId, Aim)>,
    /// Where the frame has yet to go, in order. Only the last may have no turn.
    aims: VecDeque<Aim>,
    /// Seconds until the frame may move again.
    rest: f32,
}

#[derive(Clone, Copy)]
struct Aim {
    corner: Cell,
    /// How often the stack had risen when it was pointed at, since the place rises with its cubes.
    rises: u32,
    turn: Option<Input>,
}

impl Aim {
    /// Reversed keys mirror the way to a place, so a reversed pointer mirrors the place.
    fn at(point: egui::Pos2, well: &Well, state: &Snapshot) -> Self {
        let wanted =
            state.frame.at(well.corner_around(point, state.frame.side), &state.geometry, 0);
        let Cell(x, y) = wanted.corner;
        let last = state.geometry.width - state.frame.side;
        let x = if state.suffers(AttackKind::Reverse) { last - x } else { x };
        Self { corner: Cell(x, y), rises: state.rises, turn: None }
    }

    fn corner(self, state: &Snapshot) -> Cell {
        let risen = u8::try_from(state.rises.saturating_sub(self.rises)).unwrap_or(u8::MAX);
        Cell(self.corner.0, self.corner.1.saturating_add(risen))
    }
}

/// A tap or a swipe right turns clockwise, and a right click or a swipe left the other way. A swipe up or down
/// turns nothing, so that a touch can be taken back.
fn turn_of(contact: &Contact, swipe: f32) -> Option<Input> {
    match contact.moved() {
        _ if contact.id == (ContactId::Mouse { is_secondary: true }) => Some(Input::Ccw),
        moved if moved.length() < swipe => Some(Input::Cw),
        // A thumb's sideways swipe curves, so only a steep one counts as up or down.
        moved if moved.y.abs() > 2.0 * moved.x.abs() => None,
        moved => Some(if moved.x < 0.0 { Input::Ccw } else { Input::Cw }),
    }
}

impl Steering {
    /// The player has moved or turned by a key or a gamepad.
    pub fn yield_to_keys(&mut self) {
        *self = Self { device: Some(Device::Keys), ..Self::default() };
    }

    pub fn is_in_use(&self) -> bool {
        self.device.is_some_and(Device::is_pointer)
    }

    pub fn read(&mut self, context: &FrameContext, well: &Well, state: &Snapshot, is_match: bool) {
        // In a match, the pointer may be the rival's.
        if is_match && self.device == Some(Device::Keys) {
            return;
        }
        let (style, reach) = (&context.theme.pointer, well.inside.expand(context.theme.layout.rim));
        let hover = context.pointers.hover.map(|point| context.canvas.to_screen.inverse() * point);
        // A mouse that is only nudged must not take the frame from someone who is using the keys.
        let follows = self.device.or((!is_match).then_some(context.device)) == Some(Device::Mouse);
        if let Some(point) = hover.filter(|at| follows && !context.watching && reach.contains(*at))
        {
            self.device = Some(Device::Mouse);
            self.head_for(Aim::at(point, well, state));
        }
        for contact in context.contacts() {
            if contact.phase == TouchPhase::Start && reach.contains(contact.start) {
                let aim = Aim::at(contact.start, well, state);
                self.device = Some(contact.id.device());
                self.held.push((contact.id, aim));
                self.head_for(aim);
            }
            let Some(index) = self.held.iter().position(|(id, _)| *id == contact.id) else {
                continue;
            };
            self.held[index].1.turn = turn_of(&contact, style.swipe * well.cell);
            if contact.is_over() {
                let (_, aim) = self.held.remove(index);
                let waiting = self.aims.iter().filter(|aim| aim.turn.is_some()).count();
                if contact.phase == TouchPhase::End && waiting < usize::from(style.turns_ahead) {
                    self.head_for(aim);
                }
            }
        }
    }

    fn head_for(&mut self, aim: Aim) {
        self.aims.pop_back_if(|last| last.turn.is_none());
        self.aims.push_back(aim);
    }

    /// The press for the next tick.
    pub fn press(&mut self, context: &mut FrameContext, state: &Snapshot) -> Option<Input> {
        self.rest -= seconds(Ticks(1));
        let aim = *self.aims.front()?;
        let reachable = |fence| state.frame.at(aim.corner(state), &state.geometry, fence).corner;
        let (Cell(x, y), goal) = (state.frame.corner, reachable(state.fence_rows));
        if state.frame.corner != goal {
            let step = match (goal.0.abs_diff(x) >= goal.1.abs_diff(y), goal.0 < x, goal.1 < y) {
                (true, true, _) => Input::Left,
                (true, false, _) => Input::Right,
                (false, _, true) => Input::Down,
                (false, _, false) => Input::Up,
            };
            let step = if state.suffers(AttackKind::Reverse) { step.reversed() } else { step };
            let is_rested = self.rest <= 0.0;
            self.rest = if is_rested { context.step_seconds() } else { self.rest };
            return is_rested.then_some(step);
        }
        if aim.turn.is_some() && goal != reachable(0) {
            // The place is behind a fence, and the cubes above it are not the ones that were meant.
            context.play(&context.theme.sounds.refuse);
            self.aims.pop_front();
            return None;
        }
        // The rules hold one turn in reserve, and would drop another.
        let is_busy =
            aim.turn.is_some() && state.asked.len() + usize::from(state.turn.is_some()) > 1;
        self.aims.pop_front_if(|_| !is_busy)?.turn
    }

    /// Shows which way each held place will turn; but not under a reversing attack, which that would defeat.
    pub fn ui(&self, context: &mut FrameContext, well: &Well, state: &Snapshot) {
        let opacity = context.theme.pointer.arrow_opacity.fraction();
        for (_, aim) in self.held.iter().filter(|_| !state.suffers(AttackKind::Reverse)) {
            let Cell(x, y) = state.frame.at(aim.corner(state), &state.geometry, 0).corner;
            let turn = match aim.turn {
                Some(Input::Cw) => PuzzleTurn::Cw(x, y),
                Some(_) => PuzzleTurn::Ccw(x, y),
                None => continue,
            };
            well.hint_ui(&mut context.canvas, turn, state.frame.side, opacity);
        }
    }
}
