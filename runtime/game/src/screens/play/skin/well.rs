//! The picture, the sounds and the keys of falling pieces.

use egui::{Align2, Rect, Vec2, vec2};
use rorocube_bots::Runner;
use rorocube_schemas::model::{
    Block, BoardSize, Control, CueId, FallMove, FallRules, FallSetup, FamilyKind, Input,
    ItemEffect, Reading, Setup, Skin, Word,
};
use rorocube_sim::{
    Loss, Outcome, Play, Ticks,
    fall::{Happening, Piece, Snapshot},
};

use super::{
    BoardPresenter, Session, SkinContext,
    dragging::{self, Dragging},
    effects::{Effects, Kind},
    field::{Field, place},
    readouts::lines,
};
use crate::{
    context::FrameContext,
    controls::InputMode,
    paint::{Canvas, Lettering, Look, color, ease, rect},
    save::Aids,
    screens::hud,
};

#[derive(Default)]
pub(in crate::screens::play) struct FallPresenter {
    dragging: Dragging,
    aids: Aids,
    has_added_key: bool,
}

fn rules(play: &Play) -> Option<&FallRules> {
    Some(&play.well()?.setup().rules)
}

impl FallPresenter {
    /// The rules, with the second turn key if the player has asked for it and they lack it so far.
    fn with_aids(&self, rules: &FallRules) -> Option<FallRules> {
        self.aids.turn_back.then(|| rules.with_turn_back())?
    }

    /// Whether a key is in use. One that was added as an aid stays in the rules for the replay's sake, and is ignored
    /// once the aid is off.
    fn is_used(&self, does: FallMove) -> bool {
        does != FallMove::TurnBack || self.aids.turn_back || !self.has_added_key
    }
}

impl BoardPresenter for FallPresenter {
    fn set_aids(&mut self, aids: Aids) {
        self.aids = aids;
    }

    fn family(&self) -> FamilyKind {
        FamilyKind::Fall
    }

    fn size(&self, play: &Play) -> Option<BoardSize> {
        Some(rules(play)?.well)
    }

    fn moves<'a>(&self, context: &FrameContext<'a>, play: &Play) -> Vec<(Control, &'a str)> {
        let word = |does| match does {
            FallMove::Left => Word::ControlLeft,
            FallMove::Right => Word::ControlRight,
            FallMove::Turn => Word::MoveTurn,
            FallMove::TurnBack => Word::MoveTurnBack,
            FallMove::Step => Word::MoveStep,
            FallMove::Hasten => Word::MoveHasten,
            FallMove::Drop => Word::MoveDrop,
        };
        let aided = rules(play).and_then(|rules| self.with_aids(rules));
        let keys = aided.as_ref().or(rules(play)).map_or(&[][..], |rules| &rules.keys);
        let firsts =
            keys.iter().filter(|key| keys.iter().find(|first| first.does == key.does) == Some(key));
        firsts
            .filter(|key| self.is_used(key.does))
            .map(|key| (key.control, context.word(word(key.does))))
            .collect()
    }

    fn read_input(&mut self, context: &FrameContext, field: &Field, runner: &mut Runner) {
        self.dragging.read(context, field.cell);
        if let Some(setup) = runner.play().well().map(|well| well.setup())
            && let Some(rules) = self.with_aids(&setup.rules)
        {
            let setup = FallSetup { rules: rules.into(), terms: setup.terms.clone() };
            runner.play_mut().retune(Setup::Fall(setup.into()));
            self.has_added_key = true;
        }
        let Some(rules) = rules(runner.play()) else { return };
        let controls = context.presses.controls.iter().copied();
        let pressed: Vec<_> = controls
            .filter(|control| rules.key(*control).is_some_and(|key| self.is_used(key.does)))
            .collect();
        let held = rules.winner(&context.presses.held).filter(|key| key.does == FallMove::Hasten);
        runner.hold(0, held.and_then(|key| Input::of(key.control)));
        runner.press(0, pressed.into_iter().filter_map(Input::of));
    }

    fn steer(&mut self, context: &FrameContext, play: &Play) -> Option<Input> {
        self.dragging.press(context, rules(play)?)
    }

    fn gestures(&self, play: &Play) -> Vec<(Control, Word)> {
        let keys = rules(play).into_iter().flat_map(|rules| &rules.keys);
        keys.map(|key| (key.control, dragging::gesture(key.does))).collect()
    }

    fn reset(&mut self) {
        self.dragging = Dragging::default();
    }

    fn observe<'a>(
        &mut self,
        play: &Play,
        skin: &'a Skin,
        effects: &mut Effects,
    ) -> Vec<&'a CueId> {
        let Some(well) = play.well() else { return Vec::new() };
        // What is left of a gesture was not meant for the next piece.
        if well.happenings().iter().any(|happening| matches!(happening, Happening::Locked(_))) {
            self.reset();
        }
        let happenings = well.happenings().iter();
        happenings
            .filter_map(|happening| observe(happening, &well.setup().rules, skin, effects))
            .collect()
    }

    fn draw(
        &self,
        canvas: &mut Canvas,
        skin_context: SkinContext,
        field: &Field,
        session: &Session,
        _: f32,
    ) {
        if let Some(well) = session.play().well() {
            let (state, rules) = (well.snapshot(), &*well.setup().rules);
            if let Some(piece) = state.piece.filter(|_| self.aids.ghost && session.over.is_none()) {
                let look =
                    canvas.look().faded(canvas.theme.skins.animation.ghost_opacity.fraction());
                let ghost = Piece { item: None, glided: 0, ..piece.dropped(&state.blocks, rules) };
                blocks_ui(canvas, skin_context, rules, &placed(ghost, rules, field, look));
            }
            well_ui(canvas, skin_context, field, (&state, rules), session);
        }
    }

    fn reading_ui(
        &self,
        context: &mut FrameContext,
        skin_context: SkinContext,
        (play, effects): (&Play, &Effects),
        reading: Reading,
        area: Rect,
    ) {
        let Some(well) = play.well() else { return };
        let (state, rules, skin) = (well.snapshot(), &*well.setup().rules, skin_context.skin);
        if reading == Reading::Items {
            items_ui(context, skin_context, effects, (&state, rules), area);
        } else if let Some(next) = state.next {
            let cell = rect(skin.board.area).width() / f32::from(rules.well.width);
            preview_ui(
                &mut context.canvas,
                skin_context,
                rules,
                next,
                (area.shrink(skin.text / 4.0), cell),
            );
        }
    }

    fn input_mode<'a>(&self, play: &'a Play) -> InputMode<'a> {
        rules(play).map_or(InputMode::Play, InputMode::Ranked)
    }
}

/// Starts a happening's effects, and gives its sound.
fn observe<'a>(
    happening: &Happening,
    rules: &FallRules,
    skin: &'a Skin,
    effects: &mut Effects,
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
            places.clone().for_each(|at| effects.start(Kind::Burst, at));
            effects.start(
                Kind::Points(*points),
                places.fold(Vec2::ZERO, |sum, at| sum + at) / blocks.len() as f32,
            );
            &sounds.clear
        }
        Happening::Acted(item, cell) => {
            let id = &rules.items[*item].id;
            effects.start(Kind::Item(id.clone()), place(*cell));
            return skin.items.get(id).map(|look| &look.sound);
        }
        Happening::LevelUp => {
            effects.start(Kind::Banner(Word::Level), Vec2::ZERO);
            &sounds.level
        }
        _ => return None,
    };
    cue.as_ref()
}

/// A block, and where and how it is drawn.
type Placed = (Block, Rect, Look);

/// Draws blocks, and then their items, which may be larger than they are.
fn blocks_ui(
    canvas: &mut Canvas,
    SkinContext { skin, scene, .. }: SkinContext,
    rules: &FallRules,
    blocks: &[Placed],
) {
    for &(block, area, look) in blocks {
        let picture = &scene.pieces[block.shape.unwrap_or(0) % scene.pieces.len()];
        canvas.stretch(picture, area, Look { grey: look.grey || block.shape.is_none(), ..look });
    }
    for &(block, mut area, look) in blocks {
        let Some(item) = block.item.map(|item| &rules.items[item]) else { continue };
        if let Some(backing) = &skin.item_backing {
            canvas.stretch(backing, area, look);
        }
        if let Some(marks) = &skin.item_marks {
            let mark = if item.effect.is_helpful() { &marks.good } else { &marks.bad };
            canvas.sprite(mark, area.scale_from_center(marks.size), look);
            area = area.scale_from_center(marks.item_size);
        }
        if let Some(own) = skin.items.get(&item.id) {
            canvas.sprite(&own.picture, area, look.faded(skin.item_opacity.fraction()));
        }
    }
}

/// The blocks of a piece in the well.
fn placed(piece: Piece, rules: &FallRules, field: &Field, look: Look) -> Vec<Placed> {
    let glided = f32::from(piece.glided) / f32::from(rules.glide);
    let block = |(x, y, item)| {
        (
            Block { shape: Some(piece.shape), item },
            field.square(vec2(x as f32, y as f32 - glided)),
            look,
        )
    };
    piece.cells(rules).map(block).collect()
}

/// Draws a piece in the middle of `area`, with cells no larger than `largest`.
fn preview_ui(
    canvas: &mut Canvas,
    skin_context: SkinContext,
    rules: &FallRules,
    piece: Piece,
    (area, largest): (Rect, f32),
) {
    let ((left, top), (width, height)) = piece.drawing(rules).bounds();
    let (cells, pixels) = (vec2(width as f32, height as f32), canvas.pixels_per_unit());
    let side = ((area.size() / cells).min_elem().min(largest) * pixels).floor() / pixels;
    let block = |(x, y, item)| {
        let at = vec2((x - piece.left - left) as f32, (piece.top - y - top) as f32) - cells / 2.0;
        let square = Rect::from_min_size(area.center() + at * side, Vec2::splat(side));
        (Block { shape: Some(piece.shape), item }, square, canvas.look())
    };
    let blocks: Vec<_> = piece.cells(rules).map(block).collect();
    blocks_ui(canvas, skin_context, rules, &blocks);
}

fn well_ui(
    canvas: &mut Canvas,
    skin_context: SkinContext,
    field: &Field,
    (state, rules): (&Snapshot, &FallRules),
    session: &Session,
) {
    let (plain, (full, since_full)) = (canvas.look(), &state.full);
    let clearing = since_full.0 as f32 / Ticks::from(rules.clear_ms).0.max(1) as f32;
    let animation = &canvas.theme.skins.animation;
    let middle = (f32::from(field.size.width) - 1.0) / 2.0;
    let mut blocks = Vec::new();
    for (cell, block) in state.blocks.filled() {
        // A full row melts away from its middle outward.
        let gone = ease(clearing * 2.0 - (f32::from(cell.0) - middle).abs() / middle);
        let look = match (full.contains(&cell.1), canvas.calm) {
            (false, _) => plain,
            (true, true) => plain.faded(1.0 - clearing),
            (true, false) => plain.scaled(1.0 - gone).turned(gone * animation.clear_turn),
        };
        blocks.push((block, field.square(place(cell)), look));
    }
    blocks.extend(state.piece.into_iter().flat_map(|piece| placed(piece, rules, field, plain)));
    blocks_ui(canvas, skin_context, rules, &blocks);
    // A lost well is bricked up from the floor.
    if let Some(over) =
        session.over.filter(|_| session.play().outcome() == Some(Outcome::Lost(Loss::ToppedOut)))
    {
        let rows = f32::from(field.size.height) * animation.loss_speed * over
            / skin_context.skin.finish_ms.seconds().max(f32::EPSILON);
        for cell in field.size.cells() {
            let grown = ease((rows - f32::from(cell.1)) / 2.0);
            let look = if canvas.calm { plain.faded(grown) } else { plain.scaled(grown) };
            let brick = (Block::default(), field.square(place(cell)), look);
            blocks_ui(canvas, skin_context, rules, &[brick]);
        }
    }
}

/// Lists the items in force, each with a gauge of how long it has left, and then any others that
/// have just acted.
fn items_ui(
    context: &mut FrameContext,
    SkinContext { skin, .. }: SkinContext,
    effects: &Effects,
    (state, rules): (&Snapshot, &FallRules),
    area: Rect,
) {
    let mut shown: Vec<_> = state
        .spells
        .iter()
        .map(|spell| (&rules.items[spell.item].id, Some(spell.left(rules))))
        .collect();
    for id in effects.items() {
        // One that lasts and is not in force has been replaced by another of its kind.
        let is_replaced = rules.items.iter().any(|item| {
            item.id == *id
                && matches!(
                    item.effect,
                    ItemEffect::Speed(..) | ItemEffect::Reverse(_) | ItemEffect::Stiffen(_)
                )
        });
        if !is_replaced && shown.iter().all(|(other, _)| *other != id) {
            shown.push((id, None));
        }
    }
    let style = &context.theme.skins;
    let row_height = skin.text * style.layout.item_row_height;
    for (row, (id, left)) in lines(area, shown.len(), row_height).zip(shown) {
        let Some(look) = skin.items.get(id) else { continue };
        let (icon, rest) = row.split_left_right_at_x(row.left() + row.height());
        context.canvas.sprite(
            &look.picture,
            icon.shrink(row.height() / 14.0),
            context.canvas.look(),
        );
        let (mut words, track) = rest
            .shrink2(vec2(skin.text / 4.0, row.height() / 12.0))
            .split_top_bottom_at_fraction(0.82);
        match left {
            Some((left, length)) => hud::gauge_ui(
                context,
                track,
                left as f32 / length.max(1) as f32,
                color(skin.accent),
            ),
            None => words = words.union(track),
        }
        context.canvas.text(
            context.line(&look.text),
            words,
            Lettering::new(skin.text * style.text.readout_item, skin.ink)
                .aligned(Align2::LEFT_CENTER),
        );
    }
}
