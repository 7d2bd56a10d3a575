//! Help, and About.

use egui::{Align2, vec2};
use rorocube_schemas::{
    Content,
    model::{Control, HelpId, Word},
};

use super::{Go, RepaintPolicy, Screen, bindings::Bindings, named, rows::arrows_ui};
use crate::{
    ScreenInfo,
    board::Demo,
    context::FrameContext,
    paint::{Lettering, rect},
};

#[derive(Default)]
pub(crate) struct Topics {
    cursor: usize,
}

impl Screen for Topics {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let content = context.content;
        context.canvas.background(&context.theme.pictures.menu_background);
        context.heading(context.word(Word::Help));
        let topics: Vec<_> =
            content.game.help.iter().filter_map(|id| content.help.get_key_value(id)).collect();
        let labels: Vec<_> = topics
            .iter()
            .map(|(_, help)| context.line(&help.title))
            .chain([context.word(Word::Controls)])
            .collect();
        let chosen = context.menu(rect(context.theme.layout.page.menu), &labels, &mut self.cursor);
        if context.leaves() {
            return Some(Go::Back);
        }
        Some(match topics.get(chosen?) {
            Some((id, _)) => Go::into(Pages::new((*id).clone(), 0)),
            None => Go::into(Bindings::default()),
        })
    }

    fn screen_info(&self) -> ScreenInfo {
        named("help")
    }
}

pub(crate) struct Pages {
    topic: HelpId,
    page: usize,
    demo: Demo,
}

impl Pages {
    pub fn new(topic: HelpId, page: usize) -> Self {
        Self { topic, page, demo: Demo::default() }
    }
}

impl Screen for Pages {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (theme, help) = (context.theme, context.content.help.get(&self.topic)?);
        let (inside, row) = (context.sheet(context.line(&help.title)), theme.layout.row);
        let page = &help.pages[self.page.min(help.pages.len() - 1)];
        let mut column = inside.shrink(theme.layout.gap);
        if let Some(demo) = &page.demo {
            let (share, gap) = (theme.screens.help_demo_share.fraction(), theme.layout.gap);
            let stage;
            (stage, column) = if inside.width() > inside.height() {
                let (left, right) = inside.split_left_right_at_fraction(share);
                (left, column.with_min_x(right.left() + gap * 2.0))
            } else {
                let (above, below) = inside.split_top_bottom_at_fraction(share);
                (above, column.with_min_y(below.top()))
            };
            self.demo.ui(context, demo, stage);
        } else {
            self.demo = Demo::default();
        }
        let (title, rest) = column.split_top_bottom_at_y(column.top() + row);
        let (body, foot) = rest.split_top_bottom_at_y(rest.bottom() - context.tappable(row * 0.8));
        let lettering = |size, align| Lettering::new(size, theme.palette.ink).aligned(align);
        context.canvas.text(
            context.line(&page.title),
            title,
            lettering(theme.text.heading * theme.text_scales.help_title, Align2::LEFT_CENTER),
        );
        let text = context.with_keys(context.line(&page.text));
        context.canvas.text(
            &text,
            body.shrink2(vec2(0.0, theme.layout.gap)),
            lettering(theme.text.body * theme.text_scales.help_text, Align2::LEFT_TOP),
        );
        let place = format!("{} / {}", self.page + 1, help.pages.len());
        context.canvas.text(&place, foot, Lettering::new(theme.text.body, theme.palette.faint));

        let clicked = arrows_ui(
            context,
            foot.shrink2(vec2(foot.width() / 5.0, 0.0)),
            context.word(Word::Help),
        );
        let steps = clicked
            + context.steps(Control::Left, Control::Right)
            + isize::from(context.confirmed());
        if steps != 0 {
            self.page = (self.page as isize + steps).rem_euclid(help.pages.len() as isize) as usize;
            context.play(&theme.sounds.page);
        }
        context.leaves().then_some(Go::Back)
    }

    fn screen_info(&self) -> ScreenInfo {
        named("help-page")
    }

    fn repaint_policy(&self) -> RepaintPolicy {
        if self.demo.is_new() { RepaintPolicy::Busy } else { RepaintPolicy::Looping }
    }

    fn reload(&mut self, content: &Content) -> bool {
        content.help.contains_key(&self.topic)
    }
}

pub(crate) struct About;

impl Screen for About {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (theme, game) = (context.theme, &context.content.game);
        let (logo, rest) = context
            .sheet(context.word(Word::About))
            .split_top_bottom_at_fraction(theme.screens.about_logo_share.fraction());
        let (version, credits) = rest.split_top_bottom_at_y(rest.top() + theme.layout.row);
        context.canvas.sprite(context.logo(), logo, context.canvas.look());
        let number = game.version.as_deref().unwrap_or(env!("CARGO_PKG_VERSION"));
        let line = format!(
            "{}  ·  {}",
            context.line(&game.name),
            context.filled(Word::Version, &[("version", number)])
        );
        context.canvas.text(&line, version, Lettering::new(theme.text.body, theme.palette.ink));
        let lettering =
            Lettering::new(theme.text.small * theme.text_scales.remark, theme.palette.faint);
        context.canvas.text(
            context.line(&game.credits),
            credits.shrink2(vec2(theme.layout.row / 2.0, 0.0)),
            lettering,
        );
        (context.leaves() || context.confirmed()).then_some(Go::Back)
    }

    fn screen_info(&self) -> ScreenInfo {
        named("about")
    }
}
