//! A skin's menu bar, which is worked by the mouse or by each entry's letter key.

use egui::{Align2, Key, Rect, vec2};
use rorocube_schemas::model::{Control, Menu, MenuBar, Order};

use super::{Card, Session, SkinContext, SkinPresenter};
use crate::{
    context::FrameContext,
    controls::Switch,
    paint::{Lettering, color, rect},
    widgets::PointerResponse,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct OpenMenu {
    menu: usize,
    cursor: usize,
}

/// The key for a menu's letter, or `None` if the player has bound that key to a control. Undo and
/// Hint do not count, since these games do not use them.
fn free_key(context: &FrameContext, letter: &str) -> Option<Switch> {
    let bindings = context.save.bindings(&context.keyset, &context.content.game);
    Key::from_name(letter).map(Switch::Key).filter(|switch| {
        !bindings.iter().any(|binding| {
            switch.is_in(binding) && !matches!(binding.control, Control::Undo | Control::Hint)
        })
    })
}

fn is_struck(context: &FrameContext, letter: &str) -> bool {
    free_key(context, letter).is_some_and(|switch| context.presses.switches.contains(&switch))
}

fn entry_ui(
    context: &mut FrameContext,
    SkinContext { skin, .. }: SkinContext,
    area: Rect,
    (name, letter): (&str, &str),
    is_lit: bool,
) -> PointerResponse {
    let label = free_key(context, letter)
        .map_or(name.to_owned(), |_| context.bracketed(name, &context.key_label(letter)));
    let pointer = context.pointer_response(area, &label);
    let is_lit = is_lit || pointer.hovered;
    if is_lit {
        context.canvas.fill(area.shrink(skin.text / 7.0), skin.text / 3.0, color(skin.accent));
    }
    let lettering = Lettering::new(skin.text, if is_lit { skin.outline } else { skin.ink });
    context.canvas.text(
        &label,
        area.shrink2(vec2(skin.text * 0.7, skin.text / 3.0)),
        lettering.aligned(Align2::LEFT_CENTER),
    );
    pointer
}

impl SkinPresenter {
    pub(super) fn menu_bar_ui(
        &mut self,
        context: &mut FrameContext,
        skin_context: SkinContext,
        session: &Session,
    ) -> Option<Order> {
        let Some(bar) = &skin_context.skin.menu_bar else {
            self.menu = None;
            return None;
        };
        let (strip, was_open) = (rect(bar.area), self.menu.is_some());
        // While a menu is open, a click anywhere else closes it.
        let is_dismissed =
            was_open && context.pointer_response(context.canvas.visible(), "").clicked;
        self.menu.take_if(|open| {
            is_dismissed
                || open.menu >= bar.menus.len()
                || context.pressed(Control::Pause)
                || context.pressed(Control::Ccw)
        });
        let visible = context.canvas.visible();
        context.canvas.fill(
            strip.with_min_x(visible.left()).with_max_x(visible.right()),
            0.0,
            color(bar.fill),
        );

        let mut order = None;
        let width = skin_context.skin.text * context.theme.skins.layout.menu_name_width;
        let title = |index: usize| {
            Rect::from_min_size(
                strip.min + vec2(width * index as f32, 0.0),
                vec2(width, strip.height()),
            )
        };
        let steps = context.steps(Control::Left, Control::Right);
        for (index, menu) in bar.menus.iter().enumerate() {
            let is_open = self.menu.is_some_and(|open| open.menu == index);
            let pointer = entry_ui(
                context,
                skin_context,
                title(index),
                (context.line(&menu.name), &menu.key),
                is_open,
            );
            let is_asked = pointer.clicked || is_struck(context, &menu.key);
            match menu.entries[..] {
                [(only, _)] if is_asked => order = Some(only),
                _ if is_asked && is_open => self.menu = None,
                _ if is_asked || pointer.pointed && self.menu.is_some() && !is_open => {
                    self.menu = Some(OpenMenu { menu: index, cursor: 0 })
                }
                _ => {}
            }
        }
        if let Some(mut open) = self.menu {
            open.menu = (open.menu as isize + steps).rem_euclid(bar.menus.len() as isize) as usize;
            order = self
                .list_ui(
                    context,
                    skin_context,
                    (bar, &bar.menus[open.menu]),
                    title(open.menu),
                    &mut open.cursor,
                )
                .or(order);
            self.menu = Some(open);
        }
        // An entry's letter works even while its menu is shut. New and Exit are exceptions during a
        // game, where a stray key would throw that game away.
        let is_at_stake = session.over.is_none() && self.card != Some(Card::Start);
        let entries = bar
            .menus
            .iter()
            .enumerate()
            .flat_map(|(index, menu)| menu.entries.iter().map(move |entry| (index, entry)));
        let mut struck = entries.filter(|(index, (does, letter))| {
            let is_open = self.menu.is_some_and(|open| open.menu == *index);
            is_struck(context, letter)
                && (is_open || !(is_at_stake && matches!(does, Order::New | Order::ExitGame)))
        });
        let order = order.or(struck.next().map(|(_, entry)| entry.0));
        self.menu.take_if(|_| order.is_some());
        order
    }

    fn list_ui(
        &self,
        context: &mut FrameContext,
        skin_context: SkinContext,
        (bar, menu): (&MenuBar, &Menu),
        title: Rect,
        cursor: &mut usize,
    ) -> Option<Order> {
        let (unit, count) = (skin_context.skin.text, menu.entries.len());
        let size = vec2(unit * context.theme.skins.layout.menu_list_width, title.height());
        let list = Rect::from_min_size(title.left_bottom(), size * vec2(1.0, count as f32));
        context.canvas.fill(list.expand(1.0), unit / 3.0, color(skin_context.skin.accent));
        context.canvas.fill(list, unit / 3.0, color(bar.fill).to_opaque());
        context.step_cursor(cursor, context.steps(Control::Up, Control::Down), count);
        let mut order = context.confirmed().then_some(menu.entries[*cursor].0);
        for (index, (does, letter)) in menu.entries.iter().enumerate() {
            let row = Rect::from_min_size(list.min + vec2(0.0, size.y * index as f32), size);
            let pointer = entry_ui(
                context,
                skin_context,
                row,
                (&self.label(*does, context, skin_context), letter),
                index == *cursor,
            );
            if pointer.pointed {
                context.move_cursor(cursor, index);
            }
            order = pointer.clicked.then_some(*does).or(order);
        }
        order
    }
}
