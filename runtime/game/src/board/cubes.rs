//! Cubes, in the state that the rules have them in.

use std::f32::consts::{FRAC_PI_2, PI};

use egui::{Color32, Rect, Vec2, emath::Rot2, vec2};
use rorocube_schemas::model::{ColorLooks, Cube, Faces, Item, SpriteId, Token};
use rorocube_sim::{
    Ticks,
    kinds::Wear,
    turn::{CubeState, Motion, Snapshot, subpixels},
};

use super::{Figure, Showing, Well, corner_of, seconds};
use crate::paint::{Canvas, Look, ease};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Face {
    Calm,
    Squeezed,
    Startled,
    Shaking,
}

/// A colour-blind symbol, and where and how it is to be drawn once nothing can cover it.
pub(super) type Symbol<'a> = (&'a SpriteId, Rect, Look);

/// Draws the cubes, and gives their symbols.
pub(super) fn cubes_ui<'a>(
    canvas: &mut Canvas<'a>,
    well: &Well,
    state: &Snapshot,
    showing: &Showing,
    now: f32,
) -> Vec<Symbol<'a>> {
    let mut symbols = Vec::new();
    let (height, blinded) = (f32::from(state.geometry.height), state.blinded());
    let (style, darkest) =
        (&canvas.theme.board.cubes, f32::from(canvas.theme.board.well.waiting_brightness));
    // Each cube's animation has its own offset, or all the cubes of a colour would blink together.
    let own_time = |cube: &CubeState| now + (cube.serial % 97) as f32 * style.stagger_ms.seconds();

    for cube in &state.waiting {
        let dim =
            Color32::from_gray((darkest + (255.0 - darkest) * well.lift.clamp(0.0, 1.0)) as u8);
        let look =
            Look { grey: showing.drained >= 1.0, ..canvas.look().at(own_time(cube)).tinted(dim) };
        let area = well.around(corner_of(cube.cell) + vec2(0.5, -0.5), Vec2::splat(1.0));
        symbols.extend(cube_ui(canvas, (cube.cube, None), Face::Calm, area, (look, 0.0)));
    }
    let anchors = state.cubes.iter().filter(|cube| cube.cube.is_anchor());
    // Turning cubes are drawn last, because in a diamond frame they pass over the still cubes in
    // its corners.
    let is_turning = |cube: &&CubeState| cube.motion == Motion::Turning;
    for cube in anchors.clone().filter(|cube| !is_turning(cube)).chain(anchors.filter(is_turning)) {
        let size = cube
            .cube
            .bond
            .map_or(Vec2::splat(1.0), |bond| vec2(bond.size.0.into(), bond.size.1.into()));
        let mut center = corner_of(cube.cell) + size / 2.0;
        let mut look = Look {
            grey: center.y > (1.0 - showing.drained) * height,
            ..canvas.look().at(own_time(cube))
        };
        let mut spin = 0.0;
        let face = match (cube.motion, state.turn, &state.shake) {
            (Motion::Turning, Some(turn), _) => {
                let done =
                    ease(seconds(turn.elapsed) / seconds(Ticks::from(showing.rules.frame.turn_ms)));
                let (angle, squeeze) =
                    (done * if turn.clockwise { FRAC_PI_2 } else { -FRAC_PI_2 }, (done * PI).sin());
                let axle =
                    corner_of(turn.frame.corner) + Vec2::splat(f32::from(turn.frame.side) / 2.0);
                // Turning cubes shrink and move towards the frame's centre, so that they stay
                // inside the frame and clear of each other.
                center = axle
                    + Rot2::from_angle(-angle)
                        * (center - axle)
                        * (1.0 - style.turn_pull.fraction() * squeeze);
                (look, spin) =
                    (look.scaled(1.0 - style.turn_shrink.fraction() * squeeze), angle.to_degrees());
                Face::Squeezed
            }
            (Motion::Falling { sunk, .. }, ..) => {
                center.y -= sunk as f32 / subpixels(showing.rules) as f32;
                Face::Calm
            }
            (Motion::Locked, ..) => Face::Startled,
            (Motion::Shaking, _, Some(shake))
                if seconds(shake.elapsed.min(shake.left))
                    < canvas.theme.timing.startled_ms.seconds() =>
            {
                Face::Startled
            }
            (Motion::Shaking, ..) => Face::Shaking,
            _ => Face::Calm,
        };
        if showing.built < 1.0 {
            // Row by row from the bottom, each cube pops into its place.
            let order = (center.y + center.x / f32::from(state.geometry.width))
                / (f32::from(state.stack_height()) + 2.0);
            let pop = style.pop_share.fraction();
            look = look.scaled(ease((showing.built - order * (1.0 - pop)) / pop));
        }

        let area = well.around(center, size);
        let cells = state.geometry.whole(state.geometry.index(cube.cell), cube.cube.bond);
        if !(cells - blinded).is_empty() {
            let wear = Some(state.wear(cube.serial));
            let symbol = cube_ui(canvas, (cube.cube, wear), face, area, (look, spin));
            let is_hidden =
                cube.cell.1 + cube.cube.size().1 <= state.fence_rows || cells.meets(blinded);
            symbols.extend(symbol.filter(|_| !is_hidden));
        }
        for index in cells & blinded {
            let offset = corner_of(state.geometry.cell(index)) - corner_of(cube.cell)
                + (Vec2::splat(1.0) - size) / 2.0;
            let at = center + Rot2::from_angle(-spin.to_radians()) * offset * look.pose.scale_x;
            canvas.stretch(&canvas.theme.cubes.blind, well.around(at, Vec2::splat(1.0)), look);
        }
    }
    symbols
}

pub(crate) fn still_cube_ui(canvas: &mut Canvas, cube: Cube, area: Rect) {
    cube_ui(canvas, (cube, None), Face::Calm, area, (canvas.look(), 0.0));
}

/// Draws one cube, pair or rock, with its item, and gives its colour-blind symbol. `spin` is the degrees
/// that a turn has carried it through, which rotate only a pair's picture and an arrow.
fn cube_ui<'a>(
    canvas: &mut Canvas<'a>,
    (cube, wear): (Cube, Option<Wear>),
    face: Face,
    area: Rect,
    (look, spin): (Look, f32),
) -> Option<Symbol<'a>> {
    let looks = &canvas.theme.cubes;
    let (width, height) = cube.size();
    let (token, plain) =
        (Token::from(cube), cube.color.map(|color| body(&looks.colors[color], cube, face)));
    if token.mark.is_some() {
        let is_shaking = matches!(face, Face::Startled | Face::Shaking);
        match canvas
            .content
            .kind_of(token)
            .filter(|kind| kind.look.is_none() && cube == Cube::default())
        {
            // Only here does a grey have a face for being startled.
            Some(_) if face == Face::Startled => canvas.stretch(&looks.grey.startled, area, look),
            _ => Figure { token, wear, is_shaking, spin, plain }.ui(canvas, area, look),
        }
    } else if let Some(plain) = plain {
        canvas.stretch(plain, area, if width == height { look } else { look.turned(spin) });
    }
    let corner = Rect::from_min_size(area.min, Vec2::splat(area.width() / f32::from(width)));
    Some((&looks.colors[cube.color?].symbol, corner, look))
}

/// Draws an arrow, a cross, a sun or a grey with the theme's pictures, and tells whether the figure is one of those.
pub(super) fn standard_ui(canvas: &mut Canvas, figure: Figure, area: Rect, look: Look) -> bool {
    let looks = &canvas.theme.cubes;
    let (calm, shaking, turn) = match Cube::from(figure.token).item {
        Some(Item::Arrow(direction)) => (
            &looks.arrow.calm,
            &looks.arrow.shaking,
            90.0 * f32::from(direction as u8) + figure.spin,
        ),
        Some(Item::Cross) => (&looks.cross.calm, &looks.cross.shaking, 0.0),
        Some(Item::Sun) => (&looks.sun.calm, &looks.sun.shaking, 0.0),
        None => (&looks.grey.calm, &looks.grey.shaking, 0.0),
        Some(Item::Kind(_)) => return false,
    };
    canvas.stretch(if figure.is_shaking { shaking } else { calm }, area, look.turned(turn));
    true
}

fn body(color: &ColorLooks, cube: Cube, face: Face) -> &SpriteId {
    let faces: &Faces = match cube.bond.map(|bond| bond.size) {
        None if face == Face::Squeezed => return &color.squeezed,
        None => &color.single,
        Some((_, 1)) => &color.wide,
        Some((1, _)) => &color.tall,
        Some(_) => &color.rock,
    };
    match face {
        Face::Calm | Face::Squeezed => &faces.calm,
        Face::Startled => &faces.startled,
        Face::Shaking => &faces.shaking,
    }
}
