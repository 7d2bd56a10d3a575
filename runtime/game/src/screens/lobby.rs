//! Before a match: each of two players picks a character and a handicap, with their own keys.

use egui::{Align, Rect};
use rorocube_schemas::{
    Content,
    model::{Area, Control, CueId, Pose, TwoPlayers, Word},
};

use super::{
    Bindings, Go, Screen, named,
    rows::{arrows_ui, row_ui},
};
use crate::{
    Whereabouts,
    flow::{Bout, Journey, Then},
    keysets::Keyset,
    paint::{Lettering, rect},
    scene::{Scene, columns},
};

const ROWS: [Word; 4] = [Word::Character, Word::Handicap, Word::Keys, Word::Set];

pub(crate) struct Lobby([Entrant; 2]);

#[derive(Default)]
struct Entrant {
    cursor: usize,
    /// Positions in the content's lists.
    character: usize,
    handicap: usize,
    is_ready: bool,
}

impl Default for Lobby {
    fn default() -> Self {
        Self([Entrant::default(), Entrant { character: 1, ..Entrant::default() }])
    }
}

impl Entrant {
    /// One half of the screen. Tells whether the player wants to change their keys.
    fn ui(&mut self, scene: &mut Scene, side: usize, two: &TwoPlayers) -> bool {
        let (content, theme, gap) = (scene.content, scene.theme, scene.theme.layout.gap);
        let place = |Area(left, top, width, height)| {
            rect(Area(
                if side == 0 { left } else { theme.layout.width - left - width },
                top,
                width,
                height,
            ))
        };
        let panel = place(theme.layout.lobby.panel);
        self.character %= content.game.cast.len();
        let character = &content.characters[&content.game.cast[self.character]];
        let pose = if self.is_ready { Pose::Happy } else { Pose::Idle };
        scene.canvas.sprite(
            &character.poses[pose],
            place(theme.layout.lobby.portrait),
            scene.canvas.look().mirrored(side == 1),
        );
        scene.canvas.panel(&theme.pictures.panel, panel);

        self.is_ready &= !scene.pressed(Control::Ccw);
        let (down, along) =
            (scene.steps(Control::Up, Control::Down), scene.steps(Control::Left, Control::Right));
        scene.step_cursor(&mut self.cursor, if self.is_ready { 0 } else { down }, ROWS.len());
        let mut areas = scene.rows(panel.shrink(gap * 2.5), ROWS.len() + 1, Align::Center);
        keys_ui(scene, side, areas.next().unwrap_or(panel));
        let mut wants_keys = false;
        for (index, (area, word)) in areas.zip(ROWS).enumerate() {
            let label = if word == Word::Set && self.is_ready { Word::Waiting } else { word };
            let (room, clicked) = row_ui(scene, area, scene.word(label), (index, &mut self.cursor));
            let is_confirmed = index == self.cursor && scene.confirmed();
            let (choice, count, name) = match word {
                Word::Character => (&mut self.character, content.game.cast.len(), &character.name),
                Word::Handicap => {
                    let name = &two.handicaps[self.handicap % two.handicaps.len()].name;
                    (&mut self.handicap, two.handicaps.len(), name)
                }
                Word::Keys => {
                    wants_keys = clicked || is_confirmed;
                    continue;
                }
                _ => {
                    // Confirming on a row of choices is as good as on this one.
                    if clicked || scene.confirmed() && ROWS[self.cursor] != Word::Keys {
                        (self.is_ready, self.cursor) = (!self.is_ready, index);
                        scene.play(&theme.sounds.menu_ok);
                    }
                    if self.is_ready {
                        scene.canvas.sprite(
                            &theme.pictures.star,
                            room.with_min_x(room.right() - room.height()),
                            scene.canvas.look(),
                        );
                    }
                    continue;
                }
            };
            let room = room.with_min_x(room.left() - room.width() / 4.0);
            scene.canvas.text(
                scene.line(name),
                room.shrink2(egui::vec2(room.height(), 0.0)),
                Lettering::new(theme.text.small * 1.1, theme.palette.ink),
            );
            let steps = arrows_ui(
                scene,
                room,
                &format!("{} {}", scene.player_name(side), scene.word(word)),
            ) + if index == self.cursor { along } else { 0 };
            scene.step_cursor(choice, if self.is_ready { 0 } else { steps }, count);
        }
        wants_keys
    }
}

/// Whose half it is, and the keys that work it.
fn keys_ui(scene: &mut Scene, side: usize, area: Rect) {
    use Control::*;
    let (name, caps) = area.split_left_right_at_fraction(0.3);
    scene.canvas.text(
        &scene.player_name(side),
        name,
        Lettering::new(scene.theme.text.body, scene.theme.palette.ink),
    );
    let controls = [Left, Up, Down, Right, Ccw, Cw, Build];
    for (cap, control) in columns(
        caps.shrink2(egui::vec2(0.0, caps.height() / 10.0)),
        controls.len(),
        scene.theme.layout.gap / 3.0,
    )
    .zip(controls)
    {
        scene.keycap(&scene.binding_label(control), cap);
    }
}

impl Screen for Lobby {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let (content, theme) = (scene.content, scene.theme);
        let Some(two) = &content.game.two_players else { return Some(Go::Back) };
        scene.canvas.background(&theme.pictures.menu_background);
        scene.heading(scene.word(Word::TwoPlayers));
        let lettering =
            Lettering::new(theme.text.banner, theme.palette.accent).outlined(theme.palette.ink);
        scene.canvas.text(scene.word(Word::CastVersus), rect(theme.layout.cast.alone), lettering);
        let (mut go, on_pad) = (None, std::mem::take(&mut scene.on_pad));
        for (side, entrant) in self.0.iter_mut().enumerate() {
            std::mem::swap(&mut scene.presses, &mut scene.players[side]);
            scene.keyset = Keyset::Player(side);
            go = entrant.ui(scene, side, two).then(|| Go::into(Bindings::of_player(side))).or(go);
            std::mem::swap(&mut scene.presses, &mut scene.players[side]);
        }
        (scene.keyset, scene.on_pad) = (Keyset::Main, on_pad);
        if scene.side_button(rect(theme.layout.page.back), scene.word(Word::Back))
            || scene.either_pressed(Control::Pause)
        {
            scene.play(&theme.sounds.menu_back);
            return Some(Go::Back);
        }
        if !self.0.iter().all(|entrant| entrant.is_ready) {
            return go;
        }
        let [first, second] = self.0.each_mut().map(|entrant| {
            (entrant.is_ready, entrant.cursor) = (false, 0);
            (&content.game.cast[entrant.character], entrant.handicap)
        });
        let bout = Bout { handicaps: [first.1, second.1], wins: [0; 2] };
        let journey = Journey {
            rival: Some(second.0.clone()),
            bout: Some(bout),
            ..Journey::new(None, &two.stage, first.0)
        };
        Some(Go::Into(journey.screen(Then::Play, content)))
    }

    fn whereabouts(&self) -> Whereabouts {
        named("lobby")
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        Some(Some(&content.theme.sounds.select))
    }
}
