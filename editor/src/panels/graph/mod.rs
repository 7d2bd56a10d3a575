//! The graph of a campaign's scenes and stages, with what the story's check has found marked on it.

mod layout;

use std::{collections::HashMap, sync::Arc};

use egui::{
    Align2, Color32, FontId, Pos2, Rect, ScrollArea, Sense, Shape, StrokeKind, Ui, Vec2,
    epaint::CubicBezierShape, vec2,
};
use rorocube_schemas::{Code, Content, Kind, Problem, SourceFile, model::CampaignId};
use rorocube_tools::project::ContentRef;

use self::layout::{Layout, Link, Node};
use crate::{
    action::Action,
    context::PanelContext,
    locale::message,
    names::kind_names,
    style,
    widgets::{Choice, named, picker_ui},
    word_count,
};

const BOX: Vec2 = vec2(176.0, 40.0);
const GAP: Vec2 = vec2(34.0, 20.0);
/// Left of the first column, for the links that pass it by.
const MARGIN: f32 = 44.0;

pub(crate) fn graph_ui(ui: &mut Ui, context: &mut PanelContext, open: Option<&SourceFile>) {
    let Some(content) = context.content else { return };
    let id = campaign_ui(ui, context, content);
    let layout =
        context.memo(ui.ctx(), "story graph", (id.clone(), Arc::as_ptr(content).addr()), || {
            content
                .campaigns
                .get(&id)
                .map(|campaign| Layout::of(content, campaign))
                .unwrap_or_default()
        });
    let mut problems = HashMap::<_, Vec<&Problem>>::new();
    let story =
        [Code::Unreachable, Code::Stuck, Code::SilentLoop, Code::OffStage, Code::EmptyChoice];
    for problem in context.problems.all().filter(|problem| story.contains(&problem.code)) {
        let thing = context.sources.get(&problem.file).and_then(|file| ContentRef::of(file));
        problems.entry(thing).or_default().push(problem);
    }
    let of_campaign =
        problems.get(&Some(ContentRef::new(Kind::Campaign, &id.0))).cloned().unwrap_or_default();

    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let origin = ui.cursor().min + vec2(MARGIN, 6.0);
        let area = |node: &Node| {
            Rect::from_min_size(
                origin + (BOX + GAP) * vec2(node.cell.0 as f32, node.cell.1 as f32),
                BOX,
            )
        };
        let all = layout
            .nodes
            .iter()
            .fold(Rect::from_pos(ui.cursor().min), |all, node| all.union(area(node)));
        ui.allocate_rect(
            all.expand2(vec2(0.0, 6.0)).with_max_x(all.right() + GAP.x),
            Sense::hover(),
        );
        for (from, to, link) in &layout.links {
            link_ui(ui, [from, to].map(|index| area(&layout.nodes[*index])), *link);
        }
        for (index, node) in
            layout.nodes.iter().enumerate().filter(|(_, node)| ui.is_rect_visible(area(node)))
        {
            let own = problems.get(&Some(node.thing.clone())).into_iter().flatten();
            let of_ending = of_campaign.iter().filter(|it| {
                node.ending.is_some_and(|at| it.path.is_within(&format!("endings/{at}").into()))
            });
            let is_open = open.and_then(ContentRef::of).as_ref() == Some(&node.thing);
            if node_ui(
                ui,
                (index, node),
                area(node),
                &Vec::from_iter(own.chain(of_ending).copied()),
                is_open,
            ) {
                context.ask(Action::GoTo(node.thing.clone()));
            }
        }
    });
}

/// Picks the campaign, and counts the words of all the scripts.
fn campaign_ui(ui: &mut Ui, context: &PanelContext, content: &Content) -> CampaignId {
    let key = ui.make_persistent_id("graph's campaign");
    let kept = ui
        .data(|data| data.get_temp(key))
        .filter(|id: &CampaignId| content.campaigns.contains_key(id));
    let mut id = kept.unwrap_or(content.game.campaigns[0].clone());
    ui.horizontal_wrapped(|ui| {
        let choices = || content.campaigns.keys().map(|id| Choice::plain(&id.0)).collect();
        if let Some(picked) =
            picker_ui(ui, &t!("graph.campaign-to-show"), id.0.clone(), choices, None)
        {
            id = CampaignId(picked);
        }
        let scripts =
            || word_count::of(Kind::Dialogue.at_home(context.sources).map(|file| &**file));
        let counts = word_count::summary(
            &context.memo(ui.ctx(), "words of all scripts", (), scripts),
            &context.languages,
        );
        ui.weak(t!("graph.in-all-scripts-counts", counts = counts));
    });
    ui.data_mut(|data| data.insert_temp(key, id.clone()));
    id
}

/// Tells whether it was clicked.
fn node_ui(
    ui: &Ui,
    (index, node): (usize, &Node),
    area: Rect,
    problems: &[&Problem],
    is_open: bool,
) -> bool {
    let (visuals, painter) = (ui.visuals(), ui.painter_at(area.expand(2.0)));
    let is_whole = |it: &&&Problem| {
        it.code == Code::Unreachable
            && (it.path.0.is_empty() || it.path.is_within(&"endings".into()))
    };
    let is_unreachable = problems.iter().any(|it| is_whole(&it));
    let worst = problems.iter().min_by_key(|problem| problem.severity);
    let note = match worst {
        _ if is_unreachable => t!("graph.no-player-can-get"),
        Some(_) => t!("graph.problems-count", count = problems.len()),
        None => node.condition.clone().unwrap_or(kind_names(node.thing.kind).0),
    };
    let response = named(
        ui.interact(area, ui.scope_id().with(index), Sense::click()),
        format!("{}: {note}", node.thing.id),
    );
    let tone = worst.map(|problem| style::tone(visuals, problem));
    let edge = tone.unwrap_or(if is_open || response.hovered() {
        style::ACCENT
    } else {
        visuals.widgets.inactive.bg_fill
    });
    let (fill, rounding) = if node.thing.kind == Kind::Stage {
        (visuals.selection.bg_fill, 4.0)
    } else {
        (style::CARD, 12.0)
    };
    painter.rect(
        area,
        rounding,
        if is_unreachable { style::GUTTER } else { fill },
        (1.5, edge),
        StrokeKind::Inside,
    );
    let (painter, left) =
        (ui.painter_at(area.shrink2(vec2(8.0, 0.0))), area.left_center() + vec2(10.0, 0.0));
    let ink = if is_unreachable { visuals.weak_text_color() } else { visuals.strong_text_color() };
    painter.text(left, Align2::LEFT_BOTTOM, &node.thing.id, FontId::proportional(13.5), ink);
    let lesser = tone.unwrap_or(if node.condition.is_some() {
        style::GOOD
    } else {
        visuals.weak_text_color()
    });
    painter.text(
        left + vec2(0.0, 1.0),
        Align2::LEFT_TOP,
        &note,
        FontId::proportional(11.5),
        lesser,
    );
    let details = node
        .condition
        .iter()
        .cloned()
        .chain(problems.iter().take(8).map(|it| message(&it.message)));
    let details = Vec::from_iter(details).join("\n");
    if details.is_empty() { response } else { response.on_hover_text(details) }.clicked()
}

fn link_ui(ui: &Ui, [from, to]: [Rect; 2], link: Link) {
    let is_next_row = (to.top() - from.bottom() - GAP.y).abs() < 1.0;
    let ((start, out), (end, back)): ((Pos2, Vec2), (Pos2, Vec2)) = match link {
        Link::Next if is_next_row || to.left() > from.left() => {
            ((from.center_bottom(), vec2(0.0, GAP.y)), (to.center_top(), vec2(0.0, -GAP.y)))
        }
        Link::Next => {
            ((from.left_center(), vec2(-MARGIN, 0.0)), (to.left_center(), vec2(-MARGIN, 0.0)))
        }
        _ if to.left() > from.left() => {
            ((from.right_center(), vec2(GAP.x, 0.0)), (to.left_center(), vec2(-GAP.x, 0.0)))
        }
        _ => (
            (from.right_center() + vec2(0.0, 8.0), vec2(GAP.x, 0.0)),
            (to.right_center() - vec2(0.0, 8.0), vec2(GAP.x, 0.0)),
        ),
    };
    let ink = match link {
        Link::Next => ui.visuals().weak_text_color(),
        Link::Loss => ui.visuals().error_fg_color.gamma_multiply(0.7),
        Link::Jump => style::ACCENT,
    };
    if ui.is_rect_visible(from.union(to)) {
        let (points, way) = ([start, start + out, end + back, end], back.normalized() * 6.0);
        ui.painter().add(CubicBezierShape::from_points_stroke(
            points,
            false,
            Color32::TRANSPARENT,
            (1.5, ink),
        ));
        ui.painter().add(Shape::convex_polygon(
            vec![end, end + way + way.rot90() * 0.7, end + way - way.rot90() * 0.7],
            ink,
            egui::Stroke::NONE,
        ));
    }
}
