//! Cubes of a project's own kinds, in either family: their pictures, their timers' figures and their sounds.

use egui::{Align, Rect, vec2};
use rorocube_schemas::{
    Content,
    model::{
        AttackKind, Cell, ColorLooks, Cube, CubeId, CubeKind, CueId, Item, Jewel, SpriteId, Token,
    },
};
use rorocube_sim::kinds::{Fate, KindEvent, Wear};

use super::cubes::standard_ui;
use crate::paint::{Canvas, Lettering, Look, color};

/// A single cube or piece, as it is to be drawn.
#[derive(Clone, Copy)]
pub(crate) struct Figure<'a> {
    pub token: Token,
    /// `None` hides its timer.
    pub wear: Option<Wear>,
    pub is_shaking: bool,
    /// The degrees that a turn has carried it through.
    pub spin: f32,
    /// The picture of a plain cube of its colour.
    pub plain: Option<&'a SpriteId>,
}

impl<'a> Figure<'a> {
    /// At rest and unworn. Its plain picture is from a skin's `pieces`, or with none from the theme.
    pub fn still(token: Token, pieces: &'a [SpriteId], content: &'a Content) -> Self {
        let plain = token.color.and_then(|own| match pieces {
            [] => Some(&content.theme.cubes.colors[own.color()?].single.calm),
            _ => pieces.get(usize::from(own.0) % pieces.len()),
        });
        Self { token, wear: None, is_shaking: false, spin: 0.0, plain }
    }

    pub fn ui(self, canvas: &mut Canvas, area: Rect, look: Look) {
        let (content, theme) = (canvas.content, canvas.theme);
        let Some(mark) = self.token.mark else {
            return self.plain.into_iter().for_each(|plain| canvas.sprite(plain, area, look));
        };
        let kind = content.kind_of(self.token);
        let pictures = kind.and_then(|kind| kind.look.as_ref());
        // The theme's blank suits only a plain picture that is the theme's too.
        let colors = self.token.color.and_then(Jewel::color).map(|own| &theme.cubes.colors[own]);
        let is_themed = |own: &&ColorLooks| {
            let faces =
                [&own.single.calm, &own.single.startled, &own.single.shaking, &own.squeezed];
            self.plain.is_some_and(|plain| faces.contains(&plain))
        };
        let blank = colors.filter(is_themed).filter(|_| !pictures.is_some_and(|it| it.covers));
        if let Some(under) = blank.map(|own| &own.blank).or(self.plain) {
            // The theme's cubes fill their cells, whatever their pictures' proportions.
            match colors.filter(is_themed) {
                Some(_) => canvas.stretch(under, area, look),
                None => canvas.sprite(under, area, look),
            }
        }
        let is_bare =
            pictures.is_none() && matches!(Cube::from(self.token).item, Some(Item::Kind(_)));
        if self.token.color.is_none() && (is_bare || kind.is_some_and(|it| it.rules.has_color())) {
            let (tile, fill) = (area.shrink(area.width() / 32.0), color(theme.palette.faint));
            canvas.fill(tile, area.width() / 6.0, fill.gamma_multiply(look.pose.opacity));
        }
        let (points, hits) =
            (mark.facings().count() > 1, self.wear.map_or(0, |wear| wear.hits as usize));
        let turn = if points { 90.0 * f32::from(mark.facing() as u8) + self.spin } else { 0.0 };
        if let Some(pictures) = pictures {
            let worn = pictures.worn[..hits.min(pictures.worn.len())].last();
            let shaking = pictures.shaking.as_ref().filter(|_| self.is_shaking && worn.is_none());
            let trembles = self.is_shaking && shaking.is_none() && !canvas.calm;
            let beat =
                (canvas.time / theme.timing.flash_ms.seconds() * 2.0 * std::f32::consts::TAU).sin();
            let tremble = if trembles { beat * theme.board.tremble } else { 0.0 };
            canvas.stretch(
                shaking.or(worn).unwrap_or(&pictures.picture),
                area,
                look.turned(turn + tremble),
            );
        } else if !standard_ui(canvas, self, area, look) {
            let lettering = Lettering::new(area.height() * 0.6, theme.palette.paper)
                .outlined(theme.palette.ink);
            canvas.text(&mark.sign().to_string(), area, lettering.posed(look.pose));
        }
        if let Some((kind, wear)) = kind.zip(self.wear) {
            counts_ui(canvas, kind, wear, area, look);
        }
    }
}

/// The figures on a cube: its timer's, and its hits left if it has no pictures to show those.
fn counts_ui(canvas: &mut Canvas, kind: &CubeKind, wear: Wear, area: Rect, look: Look) {
    let theme = canvas.theme;
    // The frame's rim overlaps the cubes around it, and would hide a figure at the very edge.
    let inside = area.shrink2(area.size() * vec2(0.08, 0.12));
    let height = area.height() * theme.board.countdown_size.fraction();
    // A timer that runs out at every beat would only ever show 1.
    let counts_down = |left: &u32| *left == 0 || Wear::default().countdown(&kind.rules) > Some(1);
    if let Some(left) = wear.countdown(&kind.rules).filter(counts_down) {
        let ink = if left <= 1 { theme.palette.danger } else { theme.palette.paper };
        canvas.digits(
            &left.to_string(),
            inside.with_min_y(inside.bottom() - height),
            Align::Max,
            look.tinted(color(ink)),
        );
    }
    let shows_wear = kind.look.as_ref().is_some_and(|it| !it.worn.is_empty());
    if let Some(armor) = kind.rules.armor.as_ref().filter(|armor| armor.hits > 1 && !shows_wear) {
        let (left, ink) = (armor.hits.saturating_sub(wear.hits), color(theme.palette.accent));
        canvas.digits(
            &left.to_string(),
            inside.with_max_y(inside.top() + height),
            Align::Min,
            look.tinted(ink),
        );
    }
}

/// A cube that stands for its kind, such as in a goal. It has no colour, since it stands for those of every colour.
pub(crate) fn emblem(content: &Content, kind: CubeId) -> Option<Token> {
    Some(Token { color: None, mark: Some(content.cube_kinds.get(kind)?.upright) })
}

/// An attack's badge: the cube that it brings, or else the theme's.
pub(crate) fn badge_ui(canvas: &mut Canvas, attack: AttackKind, area: Rect, look: Look) {
    match attack.made_kind().and_then(|kind| emblem(canvas.content, kind)) {
        Some(token) => Figure::still(token, &[], canvas.content).ui(canvas, area, look),
        None => canvas.sprite(&canvas.theme.attacks[attack], area, look),
    }
}

/// Marks the cells that the stage still asks for. `area_of` places a cell.
pub(crate) fn marked_ui(canvas: &mut Canvas, cells: &[Cell], area_of: impl Fn(Cell) -> Rect) {
    for cell in cells {
        canvas.stretch(&canvas.theme.board.marked, area_of(*cell), canvas.look());
    }
}

/// The sounds of what has happened to cubes in one tick, each once.
pub(crate) fn cues<'a>(
    content: &Content,
    events: impl Iterator<Item = &'a KindEvent>,
) -> Vec<&CueId> {
    let cue = |event: &KindEvent| {
        let sounds = &content.cubes.get(&event.kind)?.sounds;
        match event.what {
            Fate::Hit => sounds.hit.as_ref(),
            Fate::TimedOut => sounds.timer.as_ref(),
            Fate::Delivered => sounds.delivered.as_ref(),
            _ => sounds.cleared.as_ref(),
        }
    };
    let mut cues: Vec<_> = events.filter_map(cue).collect();
    cues.sort();
    cues.dedup();
    cues
}
