//! A puzzle's verdict, which follows the board as it is painted, and other boards for the same cubes.

use std::sync::Arc;

use egui::{Button, Context, Rect, RichText, Sense, Ui, vec2};
use rorocube_bots::puzzle::{Answer, Maker, Solver, perform, solve};
use rorocube_schemas::{
    Content,
    model::{Cell, Drawing, PuzzleTurn, Setup, TurnSetup},
    ron::Edit,
};
use rorocube_sim::Ticks;
use rorocube_tools::puzzle;
use serde_json::json;

use crate::{
    action::{Action, Request},
    form::{Form, Slot},
    job::Job,
    style,
    widgets::{heading_ui, named},
};

const PROPOSALS: usize = 6;
/// The side of a cube in a proposal.
const PITCH: f32 = 13.0;

#[derive(Default)]
pub(super) struct Workshop {
    search: Option<Search>,
    proposals: Option<Proposals>,
}

struct Search {
    setup: Setup,
    job: Option<Job<Answer>>,
    answer: Option<Answer>,
}

struct Proposals {
    /// The file, and the puzzle less its board.
    asked: (String, TurnSetup, u32),
    found: Vec<(Drawing, Vec<PuzzleTurn>)>,
    more: Option<Job<(Drawing, Vec<PuzzleTurn>)>>,
}

impl Search {
    fn start(ctx: &Context, setup: &Setup) -> Self {
        let own = setup.clone();
        let job = Job::stream(ctx, move |outlet| {
            outlet.send(solve(&own, Solver::BUDGET, || outlet.is_wanted()).0)
        });
        Self { setup: setup.clone(), job: Some(job), answer: None }
    }
}

impl Proposals {
    fn start(ctx: &Context, setup: &Arc<TurnSetup>, asked: (String, TurnSetup, u32)) -> Self {
        let mut maker = Maker::new(setup, asked.2, ctx.cumulative_frame_nr());
        let more = Job::stream(ctx, move |outlet| {
            let tries = std::iter::from_fn(|| outlet.is_wanted().then(|| maker.attempt()));
            tries.flatten().take(PROPOSALS).try_for_each(|found| outlet.send(found))
        });
        Self { asked, found: Vec::new(), more: Some(more) }
    }
}

impl Workshop {
    pub fn ui(&mut self, ui: &mut Ui, form: &mut Form, slot: &Slot) {
        heading_ui(ui, t!("common.puzzle"));
        // In a scope, so that the fields below keep their ids, and so the caret, whatever it shows.
        ui.scope(|ui| self.solver_ui(ui, form));
        form.fields_ui(ui, slot, &[field!(Puzzle::solution)]);
    }

    fn solver_ui(&mut self, ui: &mut Ui, form: &mut Form) {
        let linked = form
            .context
            .content
            .and_then(|content| Some((content, content.stages.get(form.file.id())?)));
        // While any file has an error, the linked stage is the last sound one, and not what the form shows.
        if form.context.problems.has_load_errors() {
            (self.search, self.proposals) = (None, None);
            ui.weak(t!("puzzle.will-be-solved-once"));
        } else if let Some((content, stage)) = linked
            && let Some((setup, about)) = stage.setup(0).turn().zip(stage.stage.puzzle.as_ref())
        {
            self.search.take_if(|search| search.setup != *stage.setup(0));
            let search = self.search.get_or_insert_with(|| Search::start(ui.ctx(), stage.setup(0)));
            search.answer = Job::finish(&mut search.job).or(search.answer.take());
            let is_kept = |turns: &[PuzzleTurn]| {
                puzzle::stored(stage).is_some() && turns.len() as u32 == about.par
            };
            verdict_ui(ui, form, search, is_kept);
            self.proposals_ui(ui, form, content, setup, about.par);
        }
    }

    fn proposals_ui(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        content: &Content,
        setup: &Arc<TurnSetup>,
        par: u32,
    ) {
        let mut asked = (form.file.path.clone(), TurnSetup::clone(setup), par);
        asked.1.terms_mut().board = None;
        self.proposals.take_if(|proposals| proposals.asked != asked);
        ui.horizontal(|ui| {
            let hint = t!("puzzle.stacks-boards-cubes-in");
            if ui.button(t!("puzzle.propose-boards")).on_hover_text(hint).clicked() {
                self.proposals = Some(Proposals::start(ui.ctx(), setup, asked));
            }
            if let Some(proposals) = &mut self.proposals
                && let Some(more) = &proposals.more
            {
                proposals.found.extend(more.news());
                ui.spinner();
                if ui.button(t!("common.stop")).clicked() || proposals.found.len() == PROPOSALS {
                    proposals.more = None;
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            for (number, (board, turns)) in
                (1..).zip(self.proposals.iter().flat_map(|proposals| &proposals.found))
            {
                if named(
                    thumbnail_ui(ui, form, content, setup, board),
                    t!("puzzle.take-board-number", number = number),
                )
                .clicked()
                {
                    let mut taken = TurnSetup::clone(setup);
                    taken.terms_mut().board = Some(board.clone());
                    form.edits.push(Edit::Set("board".into(), json!(board)));
                    form.edits.extend(puzzle::storing(&taken, turns));
                    form.context.ask(Action::Preview(Request::ShowBoard(form.file.id().into())));
                }
            }
        });
    }
}

fn verdict_ui(
    ui: &mut Ui,
    form: &mut Form,
    search: &Search,
    is_kept: impl Fn(&[PuzzleTurn]) -> bool,
) {
    let (error, warning) = (ui.visuals().error_fg_color, ui.visuals().warn_fg_color);
    let turns = match &search.answer {
        None => return drop(ui.weak(t!("puzzle.solving"))),
        Some(Answer::Unsolvable) => {
            return drop(ui.colored_label(error, t!("puzzle.cannot-be-solved-within")));
        }
        Some(Answer::GaveUp) => {
            return drop(ui.colored_label(warning, t!("puzzle.solver-gave-up-try")));
        }
        Some(Answer::Solved(turns)) if turns.is_empty() => {
            return drop(ui.colored_label(error, t!("puzzle.won-before-any-turn")));
        }
        Some(Answer::Solved(turns)) => turns,
    };
    ui.horizontal_wrapped(|ui| {
        ui.colored_label(
            if is_kept(turns) { style::GOOD } else { warning },
            t!("puzzle.fewest-turns-count", count = turns.len()),
        );
        if ui.button(t!("puzzle.watch-solution")).clicked() {
            let play = perform(&search.setup, turns).back_to(Ticks::ZERO);
            form.context.ask(Action::Preview(Request::Watch(form.file.id().into(), play.into())));
        }
        if ui.add_enabled(!is_kept(turns), Button::new(t!("puzzle.keep-as-par"))).clicked() {
            form.edits.extend(
                search.setup.turn().into_iter().flat_map(|setup| puzzle::storing(setup, turns)),
            );
        }
    });
    let step = |turn: &PuzzleTurn| match (turn.corner(), turn.is_clockwise()) {
        (Cell(x, y), true) => t!("puzzle.clockwise-at-x-y", x = x, y = y),
        (Cell(x, y), false) => t!("puzzle.anticlockwise-at-x-y", x = x, y = y),
    };
    ui.label(RichText::new(turns.iter().map(step).collect::<Vec<_>>().join("  →  ")).weak());
}

fn thumbnail_ui(
    ui: &mut Ui,
    form: &mut Form,
    content: &Content,
    setup: &TurnSetup,
    board: &Drawing,
) -> egui::Response {
    let size = &setup.rules.board;
    let (area, response) =
        ui.allocate_exact_size(vec2(size.width.into(), size.height.into()) * PITCH, Sense::click());
    ui.painter().rect_filled(
        area,
        3.0,
        if response.hovered() { style::ACCENT.gamma_multiply(0.3) } else { style::GUTTER },
    );
    for (Cell(x, y), cube) in
        board.cubes(size).unwrap_or_default().into_iter().filter(|(_, cube)| cube.is_anchor())
    {
        let (width, height) = cube.size();
        let corner = area.left_bottom() + vec2(x.into(), -f32::from(y + height)) * PITCH;
        form.context.sprite_painter.cube(
            ui.painter(),
            content,
            cube,
            Rect::from_min_size(corner, vec2(width.into(), height.into()) * PITCH),
        );
    }
    response
}
