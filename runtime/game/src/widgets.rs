//! The pieces that menus are made of.

use egui::{Align, Align2, Rect, Sense, WidgetInfo, vec2};
use rorocube_schemas::model::{Character, Control, Word};

use crate::{
    Device, Target,
    context::FrameContext,
    paint::{Lettering, color, rect},
    pointers::Role,
};

/// What the mouse did to an area of the canvas in this frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct PointerResponse {
    /// The mouse moved while over the area. Menus follow this rather than `hovered`, so that a
    /// mouse at rest does not pull the cursor back from where the keys have put it.
    pub pointed: bool,
    pub clicked: bool,
    pub hovered: bool,
}

impl FrameContext<'_> {
    /// Makes an area answer to the mouse, under a name that screen readers and tests can find.
    pub fn pointer_response(&mut self, area: Rect, name: &str) -> PointerResponse {
        self.add_target(area, name, Role::Button);
        // Not focusable: egui's own keyboard navigation would act on the same keys twice.
        let id = self.ui.scope_id().with((name, area.min.x as i32, area.min.y as i32));
        let response = self.ui.interact(self.canvas.to_screen * area, id, Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
        let moved = self.ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        PointerResponse {
            pointed: response.hovered() && moved,
            clicked: response.clicked(),
            hovered: response.hovered(),
        }
    }

    /// Decides what becomes of the contacts that begin in an area, until the next frame.
    pub fn add_target(&mut self, area: Rect, name: &str, role: Role) {
        let area = self.canvas.to_screen * area;
        self.pointers.targets.push(Target { name: name.to_owned(), area, role });
    }

    /// Draws a button that works like a key; in a match, like one of this player's.
    pub fn key_button(&mut self, area: Rect, control: Control, player: Option<usize>) {
        let presses = player.map_or(&self.presses, |side| &self.players[side]);
        self.button(area, self.control_name(control), presses.held.contains(&control));
        if let Some(target) = self.pointers.targets.last_mut() {
            target.role = Role::Key(control, player);
        }
    }

    /// `height`, or more if a finger needs it.
    pub fn tappable(&self, height: f32) -> f32 {
        height.max(self.least_button)
    }

    /// Moves a menu's cursor by `steps` among `count` entries, wrapping round at both ends.
    pub fn step_cursor(&mut self, cursor: &mut usize, steps: isize, count: usize) {
        *cursor = (*cursor).min(count.saturating_sub(1));
        self.move_cursor(
            cursor,
            (*cursor as isize + steps).rem_euclid(count.max(1) as isize) as usize,
        );
    }

    pub fn move_cursor(&mut self, cursor: &mut usize, to: usize) {
        if std::mem::replace(cursor, to) != to {
            self.play(&self.theme.sounds.menu_move);
        }
    }

    /// Draws a button's face.
    pub fn face(&mut self, area: Rect, focused: bool) {
        let pictures = &self.theme.pictures;
        let faces = self.buttons.map_or([&pictures.button, &pictures.focused_button], |own| {
            [&own.face, &own.focused_face]
        });
        self.canvas.panel(faces[usize::from(focused)], area);
    }

    pub fn button(&mut self, area: Rect, label: &str, focused: bool) -> PointerResponse {
        let pointer = self.pointer_response(area, label);
        self.face(area, focused);
        let size = self.theme.text.body.min(area.height() * 0.48);
        // The face has a lip at the bottom, so its middle is a little high.
        let inside = area
            .shrink2(vec2((area.height() / 4.0).min(area.width() / 10.0), area.height() / 6.0))
            .translate(vec2(0.0, -area.height() / 20.0));
        let ink = self
            .buttons
            .map_or(self.theme.palette.ink, |own| if focused { own.focused_ink } else { own.ink });
        self.canvas.text(label, inside, Lettering::new(size, ink));
        pointer
    }

    /// Draws a button for the mouse only, and tells whether it was clicked. The menu's cursor skips
    /// it, since a key does the same job.
    pub fn side_button(&mut self, area: Rect, label: &str) -> bool {
        let hovered = self.ui.rect_contains_pointer(self.canvas.to_screen * area);
        self.button(area, label, hovered).clicked
    }

    /// Rows of equal height down `area`, squeezed if need be, with a gap between them.
    pub fn rows(
        &self,
        area: Rect,
        count: usize,
        align: Align,
    ) -> impl Iterator<Item = Rect> + use<> {
        let layout = &self.theme.layout;
        let usual = self.tappable(layout.row) + layout.gap;
        let pitch = usual.min((area.height() + layout.gap / 2.0) / count.max(1) as f32);
        let gap = (layout.gap * (pitch / usual).powi(2)).min((pitch - self.least_button).max(1.0));
        let block = Align2([Align::Center, align])
            .align_size_within_rect(vec2(area.width(), pitch * count as f32 - gap), area);
        (0..count).map(move |row| {
            Rect::from_min_size(
                block.min + vec2(0.0, pitch * row as f32),
                vec2(area.width(), pitch - gap),
            )
        })
    }

    /// Draws a column of buttons and moves the cursor among them. Gives the index of the one that
    /// is chosen in this frame.
    pub fn menu(&mut self, area: Rect, labels: &[&str], cursor: &mut usize) -> Option<usize> {
        self.step_cursor(cursor, self.steps(Control::Up, Control::Down), labels.len());
        let mut chosen = self.confirmed().then_some(*cursor).filter(|_| !labels.is_empty());
        for (index, (row, label)) in
            self.rows(area, labels.len(), Align::Min).zip(labels).enumerate()
        {
            let pointer = self.button(row, label, index == *cursor);
            if index == *cursor && self.buttons.is_none() {
                let arrow = Rect::from_center_size(
                    row.left_center(),
                    egui::Vec2::splat(row.height() * 0.8),
                );
                self.canvas.sprite(&self.theme.pictures.pointer, arrow, self.canvas.look());
            }
            if pointer.pointed || pointer.clicked {
                self.move_cursor(cursor, index);
            }
            chosen = pointer.clicked.then_some(index).or(chosen);
        }
        chosen.inspect(|_| self.play(&self.theme.sounds.menu_ok))
    }

    /// Lays out choices in a grid with `across` columns, and calls `draw` with each one's index,
    /// box and whether the cursor is on it. Gives the index of the one that is chosen in this
    /// frame.
    pub fn grid(
        &mut self,
        area: Rect,
        names: &[&str],
        across: usize,
        cursor: &mut usize,
        mut draw: impl FnMut(&mut Self, usize, Rect, bool),
    ) -> Option<usize> {
        let steps = self.steps(Control::Left, Control::Right)
            + self.steps(Control::Up, Control::Down) * across as isize;
        self.step_cursor(cursor, steps, names.len());
        let mut chosen = self.confirmed().then_some(*cursor).filter(|_| !names.is_empty());
        let gap = self.theme.layout.gap;
        let pitch = (area.size() + egui::Vec2::splat(gap))
            / vec2(across as f32, names.len().div_ceil(across).max(1) as f32);
        for (index, name) in names.iter().enumerate() {
            let corner = area.min + pitch * vec2((index % across) as f32, (index / across) as f32);
            let place = Rect::from_min_size(corner, pitch - egui::Vec2::splat(gap));
            let pointer = self.pointer_response(place, name);
            if pointer.pointed || pointer.clicked {
                self.move_cursor(cursor, index);
            }
            chosen = pointer.clicked.then_some(index).or(chosen);
            draw(self, index, place, index == *cursor);
        }
        chosen.inspect(|_| self.play(&self.theme.sounds.menu_ok))
    }

    /// Large outlined text, which reads on any background.
    pub fn shout(&self, size: f32) -> Lettering {
        Lettering::new(size, self.theme.palette.paper).outlined(self.theme.palette.ink)
    }

    pub fn heading(&mut self, text: &str) {
        self.canvas.text(
            text,
            rect(self.theme.layout.page.heading),
            self.shout(self.theme.text.heading),
        );
    }

    /// Draws the Back button and the reminder of the menu's keys, and tells whether the player
    /// wants to go back.
    pub fn leaves(&mut self) -> bool {
        let page = &self.theme.layout.page;
        if self.device != Device::Touch {
            let size = self.theme.text.small * self.theme.text_scales.footnote;
            self.note(&self.menu_hint(), rect(page.hint), size);
        }
        let leaves = self.side_button(rect(page.back), self.word(Word::Back))
            || self.pressed(Control::Ccw)
            || self.pressed(Control::Pause);
        if leaves {
            self.play(&self.theme.sounds.menu_back);
        }
        leaves
    }

    /// The menus' background, a heading and a panel. Gives the room inside the panel.
    pub fn sheet(&mut self, heading: &str) -> Rect {
        self.canvas.background(&self.theme.pictures.menu_background);
        self.heading(heading);
        let area = rect(self.theme.layout.page.sheet);
        self.canvas.panel(&self.theme.pictures.panel, area);
        area.shrink(self.theme.layout.gap * 3.0)
    }

    /// Text on a dark panel.
    pub fn note(&mut self, text: &str, area: Rect, size: f32) {
        self.canvas.panel(&self.theme.pictures.dark_panel, area);
        let gap = self.theme.layout.gap;
        self.canvas.text(
            text,
            area.shrink2(vec2(gap * 2.0, gap)),
            Lettering::new(size, self.theme.palette.paper),
        );
    }

    /// Text in a speech bubble.
    pub fn bubble(&mut self, text: &str, area: Rect, size: f32) {
        self.canvas.panel(&self.theme.pictures.bubble, area);
        let gap = self.theme.layout.gap;
        self.canvas.text(
            text,
            area.shrink2(vec2(gap * 1.5, gap)),
            Lettering::new(size, self.theme.palette.ink),
        );
    }

    pub fn name_plate(&mut self, character: &Character, area: Rect) {
        self.canvas.stretch(
            &self.theme.pictures.tag,
            area,
            self.canvas.look().tinted(color(character.color)),
        );
        let lettering = Lettering::new(
            self.theme.text.body.min(area.height() * 0.55),
            self.theme.palette.paper,
        );
        self.canvas.text(self.line(&character.name), area.shrink(area.height() / 5.0), lettering);
    }

    pub fn keycap(&mut self, label: &str, area: Rect) {
        self.canvas.panel(&self.theme.pictures.key, area);
        let inside = area.shrink(area.height() / 7.0).translate(vec2(0.0, -area.height() / 16.0));
        self.canvas.text(
            label,
            inside,
            Lettering::new(self.theme.text.small, self.theme.palette.ink),
        );
    }
}

/// `area` cut into `count` columns with `gap` between them.
pub(crate) fn columns(area: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let pitch = (area.width() + gap) / count.max(1) as f32;
    (0..count).map(move |column| {
        Rect::from_min_size(
            area.min + vec2(pitch * column as f32, 0.0),
            vec2(pitch - gap, area.height()),
        )
    })
}

/// `area` cut into `count` boxes in this many rows, with `gap` between them. A shorter last row has wider boxes.
pub(crate) fn cells(area: Rect, count: usize, rows: u8, gap: f32) -> impl Iterator<Item = Rect> {
    let across = count.div_ceil(rows.max(1).into()).max(1);
    let rows = count.div_ceil(across);
    let pitch = (area.height() + gap) / rows.max(1) as f32;
    (0..rows).flat_map(move |row| {
        let line = Rect::from_min_size(
            area.min + vec2(0.0, pitch * row as f32),
            vec2(area.width(), pitch - gap),
        );
        columns(line, across.min(count - row * across), gap)
    })
}
