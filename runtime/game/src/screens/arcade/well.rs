//! The picture and the sounds of falling pieces.

use egui::{Rect, Vec2, vec2};
use rorocube_schemas::model::{Block, CueId, FallRules, Skin, Word};
use rorocube_sim::{
    Loss, Outcome, Ticks,
    fall::{Happening, Piece, Snapshot},
};

use super::{
    Dress,
    effects::Kind,
    field::{Field, place},
    round::Round,
};
use crate::paint::{Canvas, Look, ease};

/// Starts a happening's effects, and gives its sound.
pub(super) fn observe<'a>(
    happening: &Happening,
    rules: &FallRules,
    skin: &'a Skin,
    add: &mut impl FnMut(Kind, Vec2),
) -> Option<&'a CueId> {
    let sounds = &skin.sounds;
    let cue = match happening {
        Happening::Stepped => &sounds.step,
        Happening::Turned => &sounds.turn,
        Happening::Bumped => &sounds.bump,
        Happening::Dropped => &sounds.drop,
        Happening::Locked(_) => &sounds.land,
        Happening::Cleared { blocks, points } => {
            let places = blocks.iter().map(|(cell, _)| place(*cell));
            places.clone().for_each(|at| add(Kind::Burst, at));
            add(
                Kind::Points(*points),
                places.fold(Vec2::ZERO, |sum, at| sum + at) / blocks.len() as f32,
            );
            &sounds.clear
        }
        Happening::Acted(item, cell) => {
            let id = &rules.items[*item].id;
            add(Kind::Item(id.clone()), place(*cell));
            return skin.items.get(id).map(|look| &look.sound);
        }
        Happening::LevelUp => {
            add(Kind::Banner(Word::Level), Vec2::ZERO);
            &sounds.level
        }
        _ => return None,
    };
    cue.as_ref()
}

fn block_ui(
    canvas: &mut Canvas,
    dress: Dress,
    rules: &FallRules,
    block: Block,
    (area, look): (Rect, Look),
) {
    let pieces = &dress.scene.pieces;
    let picture = &pieces[block.shape.unwrap_or(0) % pieces.len()];
    canvas.stretch(picture, area, Look { grey: look.grey || block.shape.is_none(), ..look });
    if let Some(item) = block.item.and_then(|item| dress.skin.items.get(&rules.items[item].id)) {
        if let Some(backing) = &dress.skin.item_backing {
            canvas.stretch(backing, area, look);
        }
        canvas.sprite(&item.picture, area, look.faded(dress.skin.item_opacity.0 as f32 / 100.0));
    }
}

/// Draws a piece in the middle of `area`, with cells no larger than `largest`.
pub(super) fn preview_ui(
    canvas: &mut Canvas,
    dress: Dress,
    rules: &FallRules,
    piece: Piece,
    (area, largest): (Rect, f32),
) {
    let ((left, top), (width, height)) = piece.drawing(rules).bounds();
    let (cells, pixels) = (vec2(width as f32, height as f32), canvas.pixels_per_unit());
    let side = ((area.size() / cells).min_elem().min(largest) * pixels).floor() / pixels;
    for (x, y, item) in piece.cells(rules) {
        let at = vec2((x - piece.left - left) as f32, (piece.top - y - top) as f32) - cells / 2.0;
        let square = Rect::from_min_size(area.center() + at * side, Vec2::splat(side));
        block_ui(
            canvas,
            dress,
            rules,
            Block { shape: Some(piece.shape), item },
            (square, canvas.look()),
        );
    }
}

pub(super) fn ui(
    canvas: &mut Canvas,
    dress: Dress,
    field: &Field,
    (state, rules): (&Snapshot, &FallRules),
    round: &Round,
) {
    let (plain, (full, since_full)) = (canvas.look(), &state.full);
    let clearing = since_full.0 as f32 / Ticks::from(rules.clear_ms).0.max(1) as f32;
    let middle = (f32::from(field.size.width) - 1.0) / 2.0;
    for (cell, block) in state.blocks.filled() {
        // A full row melts away from its middle outward.
        let gone = ease(clearing * 2.0 - (f32::from(cell.0) - middle).abs() / middle);
        let look = match (full.contains(&cell.1), canvas.calm) {
            (false, _) => plain,
            (true, true) => plain.faded(1.0 - clearing),
            (true, false) => plain.scaled(1.0 - gone).turned(gone * 90.0),
        };
        block_ui(canvas, dress, rules, block, (field.square(place(cell)), look));
    }
    if let Some(piece) = state.piece {
        let glided = f32::from(piece.glided) / f32::from(rules.glide);
        for (x, y, item) in piece.cells(rules) {
            let square = field.square(vec2(x as f32, y as f32 - glided));
            block_ui(
                canvas,
                dress,
                rules,
                Block { shape: Some(piece.shape), item },
                (square, plain),
            );
        }
    }
    // A lost well is bricked up from the floor.
    if let Some(over) =
        round.over.filter(|_| round.driver.play.outcome() == Some(Outcome::Lost(Loss::ToppedOut)))
    {
        let rows = f32::from(field.size.height) * 1.3 * over
            / dress.skin.finish_ms.seconds().max(f32::EPSILON);
        for cell in field.size.cells() {
            let grown = ease((rows - f32::from(cell.1)) / 2.0);
            let look = if canvas.calm { plain.faded(grown) } else { plain.scaled(grown) };
            block_ui(canvas, dress, rules, Block::default(), (field.square(place(cell)), look));
        }
    }
}
