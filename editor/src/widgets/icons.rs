//! Small pictures on buttons, drawn as shapes so that they depend on no font.

use egui::{
    Color32, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Icon {
    Play,
    Hold,
    Stop,
    StepBack,
    StepOn,
    Restart,
    Add,
    Remove,
    Reset,
    GoTo,
    More,
    Grip,
    Open,
    Closed,
    Accept,
    Pencil,
    Line,
    Fill,
    Eraser,
    Select,
    Frame,
    Mark,
    Copy,
    Paste,
    FlipLeftRight,
    FlipUpDown,
    ZoomIn,
    ZoomOut,
}

impl Icon {
    pub fn paint(self, painter: &Painter, center: Pos2, color: Color32) {
        let at = |points: &[(f32, f32)]| {
            points.iter().map(|(x, y)| center + vec2(*x, *y)).collect::<Vec<_>>()
        };
        let line = |points: &[(f32, f32)]| _ = painter.line(at(points), Stroke::new(1.5, color));
        let solid = |points: &[(f32, f32)]| {
            _ = painter.add(Shape::convex_polygon(at(points), color, Stroke::NONE))
        };
        let bar = |x: f32, width: f32| {
            _ = painter.rect_filled(
                Rect::from_center_size(center + vec2(x, 0.0), vec2(width, 10.0)),
                1.0,
                color,
            )
        };
        let dots = |points: &[(f32, f32)]| {
            at(points).into_iter().for_each(|dot| _ = painter.circle_filled(dot, 1.3, color))
        };
        let strokes: &[&[(f32, f32)]] = match self {
            Self::Add => &[&[(-4.5, 0.0), (4.5, 0.0)], &[(0.0, -4.5), (0.0, 4.5)]],
            Self::Remove => &[&[(-3.5, -3.5), (3.5, 3.5)], &[(-3.5, 3.5), (3.5, -3.5)]],
            Self::GoTo => &[&[(-3.5, 3.5), (3.5, -3.5)], &[(-2.0, -3.5), (3.5, -3.5), (3.5, 2.0)]],
            Self::Accept => &[&[(-4.5, 0.0), (-1.5, 3.5), (4.5, -3.5)]],
            Self::Open => &[&[(-3.5, -1.5), (0.0, 2.0), (3.5, -1.5)]],
            Self::Closed => &[&[(-1.5, -3.5), (2.0, 0.0), (-1.5, 3.5)]],
            Self::Reset => &[
                &[(-4.0, -2.0), (2.0, -2.0), (4.2, -0.4), (4.2, 2.4), (2.0, 4.0), (-1.5, 4.0)],
                &[(-1.5, -4.8), (-4.3, -2.0), (-1.5, 0.8)],
            ],
            Self::Pencil => &[
                &[(-6.0, 6.0), (-5.0, 2.0), (3.0, -6.0), (6.0, -3.0), (-2.0, 5.0), (-6.0, 6.0)],
                &[(1.0, -4.0), (4.0, -1.0)],
            ],
            Self::Line => &[&[(-6.0, 6.0), (6.0, -6.0)]],
            Self::Fill => &[&[(-3.5, -7.0), (4.0, 0.0), (-2.0, 6.0), (-7.0, 1.0), (-1.0, -4.7)]],
            Self::Eraser => &[
                &[(6.0, 6.0), (-3.0, 6.0), (-6.5, 2.5), (2.0, -6.0), (7.0, -1.0), (0.0, 6.0)],
                &[(-2.5, -1.5), (2.5, 3.5)],
            ],
            Self::Select => &[
                &[(-6.0, -2.5), (-6.0, -6.0), (-2.5, -6.0)],
                &[(2.5, -6.0), (6.0, -6.0), (6.0, -2.5)],
                &[(6.0, 2.5), (6.0, 6.0), (2.5, 6.0)],
                &[(-2.5, 6.0), (-6.0, 6.0), (-6.0, 2.5)],
            ],
            Self::Frame => &[&[(-6.0, -6.0), (6.0, -6.0), (6.0, 6.0), (-6.0, 6.0), (-6.0, -6.7)]],
            Self::Mark => &[
                &[(-6.0, -2.0), (-6.0, -6.0), (-2.0, -6.0)],
                &[(2.0, -6.0), (6.0, -6.0), (6.0, -2.0)],
                &[(6.0, 2.0), (6.0, 6.0), (2.0, 6.0)],
                &[(-2.0, 6.0), (-6.0, 6.0), (-6.0, 2.0)],
                &[(-2.8, 0.0), (-0.8, 2.3), (2.8, -2.3)],
            ],
            Self::Copy => &[
                &[(-2.5, -2.5), (5.5, -2.5), (5.5, 5.5), (-2.5, 5.5), (-2.5, -3.2)],
                &[(-5.5, 2.5), (-5.5, -5.5), (2.5, -5.5)],
            ],
            Self::Paste => {
                &[&[(-2.0, -4.5), (-5.0, -4.5), (-5.0, 6.0), (5.0, 6.0), (5.0, -4.5), (2.0, -4.5)]]
            }
            Self::FlipLeftRight => &[&[(0.0, -7.0), (0.0, 7.0)]],
            Self::FlipUpDown => &[&[(-7.0, 0.0), (7.0, 0.0)]],
            Self::ZoomIn => &[
                &[(3.0, 3.0), (7.0, 7.0)],
                &[(-3.5, -1.0), (1.5, -1.0)],
                &[(-1.0, -3.5), (-1.0, 1.5)],
            ],
            Self::ZoomOut => &[&[(3.0, 3.0), (7.0, 7.0)], &[(-3.5, -1.0), (1.5, -1.0)]],
            _ => &[],
        };
        strokes.iter().for_each(|points| line(points));
        match self {
            Self::Play => solid(&[(-4.0, -5.5), (5.5, 0.0), (-4.0, 5.5)]),
            Self::Hold => [-2.8, 2.8].into_iter().for_each(|x| bar(x, 3.0)),
            Self::Stop => bar(0.0, 10.0),
            Self::StepOn => {
                solid(&[(-5.0, -5.0), (2.5, 0.0), (-5.0, 5.0)]);
                bar(4.0, 2.0);
            }
            Self::StepBack => {
                solid(&[(5.0, 5.0), (-2.5, 0.0), (5.0, -5.0)]);
                bar(-4.0, 2.0);
            }
            Self::Restart => {
                [6.0, 0.0].into_iter().for_each(|x| solid(&[(x, 5.0), (x - 6.5, 0.0), (x, -5.0)]))
            }
            Self::More => dots(&[(-4.5, 0.0), (0.0, 0.0), (4.5, 0.0)]),
            Self::Grip => [-4.5, 0.0, 4.5].into_iter().for_each(|y| dots(&[(-2.2, y), (2.2, y)])),
            Self::Fill => {
                solid(&[(-7.0, 1.0), (3.0, 1.0), (-2.0, 6.0)]);
                solid(&[(6.5, 1.5), (8.2, 5.0), (6.5, 6.7), (4.8, 5.0)]);
            }
            Self::Frame => [-2.3, 2.3].into_iter().for_each(|y| dots(&[(-2.3, y), (2.3, y)])),
            Self::Paste => solid(&[(-2.5, -6.5), (2.5, -6.5), (2.5, -2.5), (-2.5, -2.5)]),
            Self::FlipLeftRight => [-1.0, 1.0]
                .into_iter()
                .for_each(|x| solid(&[(x * 7.5, 0.0), (x * 2.5, -4.0 * x), (x * 2.5, 4.0 * x)])),
            Self::FlipUpDown => [-1.0, 1.0]
                .into_iter()
                .for_each(|y| solid(&[(0.0, y * 7.5), (4.0 * y, y * 2.5), (-4.0 * y, y * 2.5)])),
            Self::ZoomIn | Self::ZoomOut => {
                _ = painter.circle_stroke(center - Vec2::splat(1.0), 5.2, (1.3, color))
            }
            _ => {}
        }
    }

    /// A button that has a face only under the pointer. `hint` is also its name.
    pub fn ui(self, ui: &mut Ui, hint: &str) -> Response {
        self.button_ui(ui, hint, false)
    }

    /// A button that always has one.
    pub fn framed_ui(self, ui: &mut Ui, hint: &str) -> Response {
        self.button_ui(ui, hint, true)
    }

    fn button_ui(self, ui: &mut Ui, hint: &str, is_framed: bool) -> Response {
        let size = Vec2::splat(ui.spacing().interact_size.y)
            + vec2(if is_framed { 8.0 } else { -2.0 }, 0.0);
        let (area, response) = ui.allocate_exact_size(
            size,
            if self == Self::Grip { Sense::click_and_drag() } else { Sense::click() },
        );
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), hint));
        let (look, has_face) = (
            ui.style().interact(&response),
            is_framed || response.hovered() || response.has_focus(),
        );
        if has_face {
            ui.painter().rect_filled(area, look.corner_radius, look.weak_bg_fill);
        }
        self.paint(
            ui.painter(),
            area.center(),
            if has_face { look.text_color() } else { ui.visuals().weak_text_color() },
        );
        response.on_hover_text(hint)
    }
}
