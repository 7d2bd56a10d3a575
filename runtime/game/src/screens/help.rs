//! Help, and About.

use egui::{Align2, vec2};
use rorocube_schemas::{
    Content,
    model::{Control, HelpId, Word},
};

use super::{Go, Pulse, Screen, bindings::Bindings, named, rows::arrows_ui};
use crate::{
    Whereabouts,
    board::Demo,
    paint::{Lettering, rect},
    scene::Scene,
};

#[derive(Default)]
pub(crate) struct Topics {
    cursor: usize,
}

impl Screen for Topics {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let content = scene.content;
        scene.canvas.background(&scene.theme.pictures.menu_background);
        scene.heading(scene.word(Word::Help));
        let topics: Vec<_> =
            content.game.help.iter().filter_map(|id| content.help.get_key_value(id)).collect();
        let labels: Vec<_> = topics
            .iter()
            .map(|(_, help)| scene.line(&help.title))
            .chain([scene.word(Word::Controls)])
            .collect();
        let chosen = scene.menu(rect(scene.theme.layout.page.menu), &labels, &mut self.cursor);
        if scene.leaves() {
            return Some(Go::Back);
        }
        Some(match topics.get(chosen?) {
            Some((id, _)) => Go::into(Pages::new((*id).clone(), 0)),
            None => Go::into(Bindings::default()),
        })
    }

    fn whereabouts(&self) -> Whereabouts {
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
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let (theme, help) = (scene.theme, scene.content.help.get(&self.topic)?);
        let (inside, row) = (scene.sheet(scene.line(&help.title)), theme.layout.row);
        let page = &help.pages[self.page.min(help.pages.len() - 1)];
        let mut column = inside.shrink(theme.layout.gap);
        if let Some(demo) = &page.demo {
            let (left, right) = inside.split_left_right_at_fraction(0.46);
            self.demo.ui(scene, demo, left);
            column = column.with_min_x(right.left() + theme.layout.gap * 2.0);
        } else {
            self.demo = Demo::default();
        }
        let (title, rest) = column.split_top_bottom_at_y(column.top() + row);
        let (body, foot) = rest.split_top_bottom_at_y(rest.bottom() - row * 0.8);
        let lettering = |size, align| Lettering::new(size, theme.palette.ink).aligned(align);
        scene.canvas.text(
            scene.line(&page.title),
            title,
            lettering(theme.text.heading * 0.8, Align2::LEFT_CENTER),
        );
        let text = scene.with_keys(scene.line(&page.text));
        scene.canvas.text(
            &text,
            body.shrink2(vec2(0.0, theme.layout.gap)),
            lettering(theme.text.body * 0.92, Align2::LEFT_TOP),
        );
        let place = format!("{} / {}", self.page + 1, help.pages.len());
        scene.canvas.text(&place, foot, Lettering::new(theme.text.body, theme.palette.faint));

        let clicked =
            arrows_ui(scene, foot.shrink2(vec2(foot.width() / 5.0, 0.0)), scene.word(Word::Help));
        let steps =
            clicked + scene.steps(Control::Left, Control::Right) + isize::from(scene.confirmed());
        if steps != 0 {
            self.page = (self.page as isize + steps).rem_euclid(help.pages.len() as isize) as usize;
            scene.play(&theme.sounds.page);
        }
        scene.leaves().then_some(Go::Back)
    }

    fn whereabouts(&self) -> Whereabouts {
        named("help-page")
    }

    fn pulse(&self) -> Pulse {
        if self.demo.is_new() { Pulse::Busy } else { Pulse::Looping }
    }

    fn reload(&mut self, content: &Content) -> bool {
        content.help.contains_key(&self.topic)
    }
}

pub(crate) struct About;

impl Screen for About {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let (theme, game) = (scene.theme, &scene.content.game);
        let (logo, rest) = scene.sheet(scene.word(Word::About)).split_top_bottom_at_fraction(0.33);
        let (version, credits) = rest.split_top_bottom_at_y(rest.top() + theme.layout.row);
        scene.canvas.sprite(&theme.pictures.logo, logo, scene.canvas.look());
        let line = format!(
            "{}  ·  {}",
            scene.line(&game.name),
            scene.word(Word::Version).replace("{version}", env!("CARGO_PKG_VERSION"))
        );
        scene.canvas.text(&line, version, Lettering::new(theme.text.body, theme.palette.ink));
        let lettering = Lettering::new(theme.text.small * 1.1, theme.palette.faint);
        scene.canvas.text(
            scene.line(&game.credits),
            credits.shrink2(vec2(theme.layout.row / 2.0, 0.0)),
            lettering,
        );
        (scene.leaves() || scene.confirmed()).then_some(Go::Back)
    }

    fn whereabouts(&self) -> Whereabouts {
        named("about")
    }
}
