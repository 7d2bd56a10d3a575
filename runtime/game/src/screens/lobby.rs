//! Before a match: each of two players picks a character and a handicap, with their own keys.

use egui::{Align, Rect};
use rorocube_schemas::{
    Content,
    model::{Area, Control, CueId, Pose, Theme, TwoPlayers, Word},
};

use super::{
    Bindings, Go, Screen, named,
    rows::{arrows_ui, between_arrows, roomy_row_ui, row_ui},
};
use crate::{
    ScreenInfo,
    context::FrameContext,
    flow::Then,
    journey::{Bout, Journey},
    keysets::Keyset,
    paint::{Lettering, mirrored, rect},
    widgets::columns,
};

const ROWS: [Word; 4] = [Word::Character, Word::Handicap, Word::Keys, Word::Set];

pub(crate) struct Lobby([Entrant; 2]);

#[derive(Default)]
struct Entrant {
    cursor: usize,
    /// The chosen character's position in the cast. `handicap` is likewise a position in the list
    /// of handicaps.
    character: usize,
    handicap: usize,
    is_ready: bool,
}

impl Default for Lobby {
    fn default() -> Self {
        Self([Entrant::default(), Entrant { character: 1, ..Entrant::default() }])
    }
}

/// A player's portrait and panel.
fn places(theme: &Theme, side: usize) -> (Rect, Rect) {
    let mirrored = |area: Area| mirrored(area, &theme.layout);
    let first = &theme.layout.lobby;
    match (side, &theme.screens.lobby_second) {
        (0, _) => (rect(first.portrait), rect(first.panel)),
        (_, Some(second)) => (rect(second.portrait), rect(second.panel)),
        (_, None) => (mirrored(first.portrait), mirrored(first.panel)),
    }
}

impl Entrant {
    /// Draws this player's half of the screen and takes their presses. Tells whether they want to
    /// change their keys.
    fn ui(&mut self, context: &mut FrameContext, side: usize, two: &TwoPlayers) -> bool {
        let (content, theme, gap) = (context.content, context.theme, context.theme.layout.gap);
        let (portrait, panel) = places(theme, side);
        self.character %= content.game.cast.len();
        let character = &content.characters[&content.game.cast[self.character]];
        let pose = if self.is_ready { Pose::Happy } else { Pose::Idle };
        context.canvas.sprite(
            &character.poses[pose],
            portrait,
            context.canvas.look().mirrored(character.is_mirrored(side == 1)),
        );
        context.canvas.panel(&theme.pictures.panel, panel);

        self.is_ready &= !context.pressed(Control::Ccw);
        let (down, along) = (
            context.steps(Control::Up, Control::Down),
            context.steps(Control::Left, Control::Right),
        );
        context.step_cursor(&mut self.cursor, if self.is_ready { 0 } else { down }, ROWS.len());
        let mut areas = context.rows(panel.shrink(gap * 2.5), ROWS.len() + 1, Align::Center);
        keys_ui(context, side, areas.next().unwrap_or(panel));
        let mut wants_keys = false;
        for (index, (area, word)) in areas.zip(ROWS).enumerate() {
            let label = if word == Word::Set && self.is_ready { Word::Waiting } else { word };
            let draw = if word == Word::Set { row_ui } else { roomy_row_ui };
            let (room, clicked) =
                draw(context, area, context.word(label), (index, &mut self.cursor));
            let is_confirmed = index == self.cursor && context.confirmed();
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
                    // Confirming on the character's or the handicap's row also toggles readiness,
                    // so that the player need not move down to this row.
                    if clicked || context.confirmed() && ROWS[self.cursor] != Word::Keys {
                        (self.is_ready, self.cursor) = (!self.is_ready, index);
                        context.play(&theme.sounds.menu_ok);
                    }
                    if self.is_ready {
                        context.canvas.sprite(
                            &theme.pictures.star,
                            room.with_min_x(room.right() - room.height()),
                            context.canvas.look(),
                        );
                    }
                    continue;
                }
            };
            context.canvas.text(
                context.line(name),
                between_arrows(room),
                Lettering::new(theme.text.small * theme.text_scales.remark, theme.palette.ink),
            );
            let steps = arrows_ui(
                context,
                room,
                &format!("{} {}", context.player_name(side), context.word(word)),
            ) + if index == self.cursor { along } else { 0 };
            context.step_cursor(choice, if self.is_ready { 0 } else { steps }, count);
        }
        wants_keys
    }
}

/// Draws the top row of a player's panel: their name, and the keys that they play with.
fn keys_ui(context: &mut FrameContext, side: usize, area: Rect) {
    use Control::*;
    let (name, caps) =
        area.split_left_right_at_fraction(context.theme.screens.lobby_name_share.fraction());
    context.canvas.text(
        &context.player_name(side),
        name,
        Lettering::new(context.theme.text.body, context.theme.palette.ink),
    );
    let controls = [Left, Up, Down, Right, Ccw, Cw, Build];
    for (cap, control) in columns(
        caps.shrink2(egui::vec2(0.0, caps.height() / 10.0)),
        controls.len(),
        context.theme.layout.gap / 3.0,
    )
    .zip(controls)
    {
        context.keycap(&context.binding_label(control), cap);
    }
}

impl Screen for Lobby {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme) = (context.content, context.theme);
        let Some(two) = &content.game.two_players else { return Some(Go::Back) };
        context.canvas.background(&theme.pictures.menu_background);
        context.heading(context.word(Word::TwoPlayers));
        let lettering =
            Lettering::new(theme.text.banner, theme.palette.accent).outlined(theme.palette.ink);
        context.canvas.text(
            context.word(Word::CastVersus),
            places(theme, 0).0.union(places(theme, 1).0),
            lettering,
        );
        let (mut go, device) = (None, std::mem::take(&mut context.device));
        for (side, entrant) in self.0.iter_mut().enumerate() {
            std::mem::swap(&mut context.presses, &mut context.players[side]);
            context.keyset = Keyset::Player(side);
            go = entrant.ui(context, side, two).then(|| Go::into(Bindings::of_player(side))).or(go);
            std::mem::swap(&mut context.presses, &mut context.players[side]);
        }
        (context.keyset, context.device) = (Keyset::Main, device);
        if context.side_button(rect(theme.layout.page.back), context.word(Word::Back))
            || context.either_pressed(Control::Pause)
        {
            context.play(&theme.sounds.menu_back);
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

    fn screen_info(&self) -> ScreenInfo {
        named("lobby")
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        Some(Some(&content.theme.sounds.select))
    }
}
