//! A little board on which the real rules try out the kind of cube that is being edited.

use std::{collections::BTreeMap, sync::Arc};

use egui::{Color32, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, emath::Rot2, pos2, vec2};
use rorocube_schemas::{
    Content, Document, Kind, SourceFile,
    model::{
        Blow, Color, Cube, CubeId, CubeKinds, CubeRules, Delay, Hit, LinkedKind, Matching, Rules,
        Scenario, Setup,
    },
};
use rorocube_sim::{
    Outcome, Ticks,
    scenario::Run,
    turn::{CubeState, Motion, Snapshot, subpixels},
};

use crate::{form::Form, style};

/// The side of a cell.
const PITCH: f32 = 28.0;
/// A timer is cut to this many turns or seconds, so that it is seen to run out.
const LONGEST_WAIT: u32 = 3;

/// A situation to try a cube in.
#[derive(Clone, Copy, PartialEq)]
enum Trial {
    Chain,
    Beside,
    Item,
    Left,
    Turned,
}

impl Trial {
    const ALL: [Self; 5] = [Self::Chain, Self::Beside, Self::Item, Self::Left, Self::Turned];

    fn name(self) -> String {
        match self {
            Self::Chain => t!("cube.in-chain"),
            Self::Beside => t!("cube.on-top-chain"),
            Self::Item => t!("cube.hit-by-arrow"),
            Self::Left => t!("cube.left-alone"),
            Self::Turned => t!("cube.turned"),
        }
    }

    fn scenario(self) -> &'static str {
        match self {
            Self::Chain => include_str!("../../trials/chain.ron"),
            Self::Beside => include_str!("../../trials/beside.ron"),
            Self::Item => include_str!("../../trials/item.ron"),
            Self::Left => include_str!("../../trials/left.ron"),
            Self::Turned => include_str!("../../trials/turned.ron"),
        }
    }

    /// The one that shows most of a kind.
    fn suiting(kind: &CubeRules) -> Self {
        let feels = |hit| kind.blow(hit, 0) != Blow::Ignored;
        match kind.matching() {
            _ if kind.timer.as_ref().is_some_and(|it| matches!(it.after, Delay::Moves(_))) => {
                Self::Turned
            }
            _ if kind.timer.is_some() => Self::Left,
            _ if kind.can_leave() || kind.floats || feels(Hit::Beside) => Self::Beside,
            Matching::OwnColor | Matching::AnyColor => Self::Chain,
            Matching::ByTouch => Self::Beside,
            _ => Self::Item,
        }
    }

    fn staged(self, kind: &LinkedKind, content: &Content) -> Option<(Arc<Scenario>, Setup)> {
        let word = Cube::from(kind.token(Color::Red.into())).to_string();
        let text = self.scenario().replace(" X ", &format!(" {word} "));
        let file = SourceFile::of_kind(Some(Kind::Scenario), "trial.ron", text.as_bytes().into());
        let Document::Scenario(scenario) = file.document()? else { return None };
        let setup = content.scenario_setup(&file, scenario).ok()?;
        let kinds = hastened(setup.objectives()?.kinds, kind.id);
        Some((scenario.clone(), setup.with_kinds(kinds)))
    }
}

/// These kinds, with one's timer cut short. One that counts bursts counts turns instead.
fn hastened(kinds: &CubeKinds, id: CubeId) -> CubeKinds {
    let mut all = BTreeMap::from(kinds.clone());
    if let Some(timer) = all.get_mut(&id).and_then(|rules| Arc::make_mut(rules).timer.as_mut()) {
        timer.after = match timer.after {
            Delay::Seconds(length) => Delay::Seconds(length.min(LONGEST_WAIT)),
            Delay::Moves(count) => Delay::Moves(count.min(LONGEST_WAIT)),
            Delay::Turns(count) | Delay::Bursts(count) => Delay::Turns(count.min(LONGEST_WAIT)),
        };
    }
    all.into()
}

/// The little board. It plays once after each change to what it shows.
#[derive(Default)]
pub(super) struct Bench {
    /// The trial that the designer has picked, and the file that it was picked for.
    picked: Option<(String, Trial)>,
    running: Option<Running>,
}

struct Running {
    staged: (Arc<Scenario>, Setup),
    run: Run,
    /// Seconds not yet turned into ticks.
    owed: f32,
}

impl Bench {
    pub fn ui(&mut self, ui: &mut Ui, form: &mut Form) {
        let (id, path) = (CubeId::from(form.file.id()), &form.file.path);
        if let Some((content, kind)) =
            form.context.content.and_then(|it| Some((it, it.cube_kinds.get(id)?)))
        {
            self.picked.take_if(|(file, _)| file != path);
            let trial = self.picked.as_ref().map_or(Trial::suiting(kind), |(_, trial)| *trial);
            let key = (path.clone(), trial, content.cube_kinds.clone());
            let staged = form.context.memo(ui.ctx(), "trial", key, || trial.staged(kind, content));
            self.running
                .take_if(|it| Some(&it.staged.1) != Option::as_ref(&staged).map(|it| &it.1));
            ui.horizontal_top(|ui| {
                if let Some(staged) = Option::as_ref(&staged) {
                    let start = || Running {
                        run: Run::new(&staged.0, staged.1.clone()),
                        staged: staged.clone(),
                        owed: 0.0,
                    };
                    self.running.get_or_insert_with(start).ui(ui, form, content);
                }
                ui.vertical(|ui| self.choices_ui(ui, path, trial, kind));
            });
            ui.separator();
        }
    }

    fn choices_ui(&mut self, ui: &mut Ui, path: &str, current: Trial, kind: &CubeRules) {
        for trial in Trial::ALL {
            if ui.selectable_label(trial == current, trial.name()).clicked() {
                (self.picked, self.running) = (Some((path.to_owned(), trial)), None);
            }
        }
        ui.label(RichText::new(t!("cube.click-one-to-play")).small().weak());
        if kind.timer.is_some() {
            ui.label(RichText::new(t!("cube.timer-cut-short-here")).small().weak());
        }
        if let Some(play) = self.running.as_ref().map(|it| it.run.play()) {
            ui.label(t!("cube.points-points", points = play.score()));
            if matches!(play.outcome(), Some(Outcome::Lost(_))) {
                ui.colored_label(ui.visuals().error_fg_color, t!("cube.stage-lost"));
            }
        }
    }
}

impl Running {
    fn ui(&mut self, ui: &mut Ui, form: &mut Form, content: &Content) {
        let (tick, mut is_playing) = (1.0 / Ticks::PER_SECOND as f32, true);
        self.owed += ui.input(|input| input.stable_dt).min(0.25);
        while is_playing && self.owed >= tick {
            (self.owed, is_playing) = (self.owed - tick, self.run.step());
        }
        if is_playing {
            ui.ctx().request_repaint();
        }
        let Some(side) = self.run.play().sides().first() else { return };
        let (state, sprites) = (side.snapshot(), &mut *form.context.sprite_painter);
        let cells = vec2(state.geometry.width.into(), state.geometry.height.into());
        let (area, response) = ui.allocate_exact_size(cells * PITCH, Sense::hover());
        response
            .widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, t!("cube.cube-at-work")));
        let painter = ui.painter_at(area);
        painter.rect_filled(area, 4.0, style::GUTTER);
        let around = |center: Vec2, size: Vec2| {
            Rect::from_center_size(
                pos2(area.left() + center.x * PITCH, area.bottom() - center.y * PITCH),
                size * PITCH,
            )
        };
        for cube in state.cubes.iter().filter(|cube| cube.cube.is_anchor()) {
            let size = vec2(cube.cube.size().0.into(), cube.cube.size().1.into());
            let place = around(
                center_of(cube, &state, &side.setup().rules) + (size - Vec2::splat(1.0)) / 2.0,
                size,
            );
            match cube.cube.bond {
                Some(_) => sprites.cube(&painter, content, cube.cube, place),
                None => sprites.token(
                    &painter,
                    content,
                    (cube.cube.into(), Some(state.wear(cube.serial))),
                    &[],
                    place,
                ),
            }
            if matches!(cube.motion, Motion::Shaking | Motion::Locked) {
                painter.rect_filled(place, 5.0, Color32::from_white_alpha(70));
            }
        }
        let side = Vec2::splat(state.frame.side.into());
        let frame = around(
            vec2(state.frame.corner.0.into(), state.frame.corner.1.into()) + side / 2.0,
            side,
        );
        sprites.stretch(&painter, content, &content.theme.pictures.frame, frame.expand(2.0));
    }
}

/// Where the middle of a cube's cell has got to, in cells from the board's bottom left.
fn center_of(cube: &CubeState, state: &Snapshot, rules: &Rules) -> Vec2 {
    let center = vec2(cube.cell.0.into(), cube.cell.1.into()) + Vec2::splat(0.5);
    match (cube.motion, state.turn) {
        (Motion::Falling { sunk, .. }, _) => {
            center - Vec2::Y * sunk as f32 / subpixels(rules) as f32
        }
        (Motion::Shaking, _) => center + Vec2::X * (state.played.0 as f32).sin() * 0.04,
        (Motion::Turning, Some(turn)) => {
            let done = turn.elapsed.0 as f32 / Ticks::from(rules.frame.turn_ms).0 as f32;
            let axle = vec2(turn.frame.corner.0.into(), turn.frame.corner.1.into())
                + Vec2::splat(f32::from(turn.frame.side) / 2.0);
            let quarters = if turn.clockwise { -done } else { done };
            axle + Rot2::from_angle(quarters * std::f32::consts::FRAC_PI_2) * (center - axle)
        }
        _ => center,
    }
}
