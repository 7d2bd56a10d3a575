//! Choosing between the wide and the tall layouts, and keeping clear of notches.

use std::sync::Arc;

use egui::{Vec2, epaint::MarginF32};
use rorocube_schemas::{Content, model::Layout};

use super::Game;

/// One of the two layouts that every screen has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// The theme's `layout`.
    Wide,
    /// Its `tall` one.
    Tall,
}

impl Form {
    /// The one whose canvas is nearer to the shape of `room`. A theme whose own canvas is tall needs no other.
    pub(crate) fn suiting(room: Vec2, content: &Content) -> Self {
        let shape = |layout: &Layout| layout.width / layout.height;
        let (wide, tall) = (shape(&content.theme.layout), shape(&content.theme.tall.layout));
        if wide >= 1.0 && room.x / room.y < (wide * tall).sqrt() { Self::Tall } else { Self::Wide }
    }
}

impl Game {
    /// Keeps to one form whatever the window's shape; or with `None`, lets the window choose.
    pub fn set_form(&mut self, form: Option<Form>) {
        self.form = form;
    }

    /// Keeps all but the backgrounds out of these edges of the window, where a phone has its notch and its bars.
    pub fn set_insets(&mut self, insets: MarginF32) {
        self.insets = insets;
    }

    /// The content as it is laid out in this much room.
    pub(super) fn content_for(&mut self, room: Vec2) -> Arc<Content> {
        match self.form.unwrap_or_else(|| Form::suiting(room, &self.content)) {
            Form::Wide => self.content.clone(),
            Form::Tall => self.tall.get_or_insert_with(|| self.content.made_tall().into()).clone(),
        }
    }
}
