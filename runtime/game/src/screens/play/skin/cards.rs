//! The cards over the board: the start, the pause and the results.

use egui::{Align2, Rect, vec2};
use rorocube_schemas::model::{Control, Goal, Order, Word};
use rorocube_sim::{Loss, Outcome, Ticks};

use super::{Card, Session, SkinContext, SkinPresenter};
use crate::{
    board::confetti_ui,
    context::FrameContext,
    paint::{Lettering, rect},
    screens::{Results, goals, hud, stars},
    words::minutes,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choice {
    Order(Order),
    Watch,
    /// To whatever follows the results.
    Onward,
    /// The same stage again, at an easier difficulty.
    Easier,
    /// To the question of the card that confirms.
    Answer(Word),
}

impl SkinPresenter {
    pub(super) fn card_ui(
        &mut self,
        context: &mut FrameContext,
        skin_context: SkinContext,
        session: &Session,
        card: Card,
    ) -> Option<Choice> {
        let (skin, unit, play) = (skin_context.skin, skin_context.skin.text, session.play());
        let (heading, figures) = self.wording(context, skin_context, session, card);
        let is_record = card == Card::Results && session.results().is_some_and(|it| it.is_record);
        let choices = self.choices(context, skin_context, session, card);
        if card == Card::Results && play.outcome() == Some(Outcome::Won) {
            let pictures: Vec<_> = skin
                .burst
                .iter()
                .map(|burst| &burst.sprite)
                .chain(&skin_context.scene.pieces)
                .cloned()
                .collect();
            let area = context.canvas.visible();
            confetti_ui(&mut context.canvas, area, &pictures, session.over.unwrap_or(0.0));
        }

        let (scales, layout) = (&context.theme.skins.text, &context.theme.skins.layout);
        let pitch = layout.card_line_height;
        /// The lines that a question has room for.
        const QUESTION_LINES: usize = 4;
        let question =
            matches!(card, Card::Confirm { .. }).then(|| self.question(session, context).0);
        let lines =
            question.map_or(figures.len() + usize::from(is_record), |_| QUESTION_LINES) as f32;
        let offered = if matches!(card, Card::Start | Card::Results) {
            &skin_context.stage.stars
        } else {
            &[][..]
        };
        let (room, above) =
            (rect(skin.card), unit * (4.6 + (lines + offered.len() as f32) * pitch));
        let button =
            (unit * layout.card_button_height).max(context.least_button + context.theme.layout.gap);
        let height = (above + button * choices.len() as f32 + unit).min(room.height());
        let panel = Rect::from_center_size(room.center(), vec2(room.width(), height));
        context.canvas.panel(&skin.panel, panel);
        let inside = panel.shrink2(vec2(unit * 1.2, unit));
        let line = |top: f32, height: f32| {
            Rect::from_min_size(
                inside.min + vec2(0.0, top * unit),
                vec2(inside.width(), height * unit),
            )
        };
        context.canvas.text(
            heading,
            line(0.0, 3.0),
            Lettering::new(unit * scales.heading, skin.accent),
        );
        for (row, (label, figure)) in figures.iter().enumerate() {
            let area = line(3.0 + row as f32 * pitch, pitch).shrink2(vec2(unit / 2.0, 0.0));
            context.canvas.text(
                label,
                area,
                Lettering::new(unit * scales.card_label, skin.ink).aligned(Align2::LEFT_CENTER),
            );
            context.canvas.text(
                figure,
                area,
                Lettering::new(unit * scales.card_figure, skin.accent)
                    .aligned(Align2::RIGHT_CENTER),
            );
        }
        if let Some(question) = question {
            let lettering = Lettering::new(unit * scales.card_label, skin.ink);
            context.canvas.text(context.word(question), line(2.8, lines * pitch), lettering);
        }
        if is_record {
            let area = line(3.0 + (lines - 1.0) * pitch, pitch);
            context.canvas.text(
                context.word(Word::Record),
                area,
                Lettering::new(unit * scales.praise, skin.accent),
            );
        }

        let lit =
            session.results().filter(|_| card == Card::Results).map_or(&[][..], |it| &it.stars);
        stars::list_ui(
            context,
            line(3.0 + lines * pitch, offered.len() as f32 * pitch),
            offered,
            lit,
            skin.ink,
        );

        let label = |choice: &Choice| match choice {
            Choice::Order(order) => self.label(*order, context, skin_context),
            Choice::Watch => context.word(Word::Watch).to_owned(),
            Choice::Answer(word) => context.word(*word).to_owned(),
            Choice::Easier => session
                .results()
                .and_then(|it| it.easier_try(context))
                .map(|it| it.0)
                .unwrap_or_default(),
            Choice::Onward => context.word(Word::Continue).to_owned(),
        };
        let labels: Vec<_> = choices.iter().map(label).collect();
        let labels: Vec<_> = labels.iter().map(String::as_str).collect();
        // The key that was dropping pieces a moment ago must not skip the results.
        context
            .presses
            .controls
            .retain(|control| card != Card::Results || *control != Control::Build);
        let chosen =
            context.menu(inside.with_min_y(panel.top() + above), &labels, &mut self.cursor);
        let back = match card {
            Card::Pause => Choice::Order(Order::Pause),
            Card::Confirm { .. } => Choice::Answer(Word::Back),
            Card::Start | Card::Results => Choice::Order(Order::ExitGame),
        };
        chosen.map(|index| choices[index]).or(context.pressed(Control::Pause).then_some(back))
    }

    /// The heading, and each figure with its label.
    fn wording<'a>(
        &self,
        context: &FrameContext<'a>,
        skin_context: SkinContext<'a>,
        session: &Session,
        card: Card,
    ) -> (&'a str, Vec<(String, String)>) {
        let play = session.play();
        let best = session.best(context).max(play.score());
        let figure = |word, figure: String| (context.word(word).to_owned(), figure);
        let (wanted, standing) = (play.setup().goals(), play.progress());
        let unmet = wanted.iter().find(|goal| !standing.reaches(std::slice::from_ref(goal)));
        let aim = hud::aim(
            context,
            unmet.or(wanted.iter().rfind(|it| !matches!(it, Goal::WithinTurns(_)))),
            &standing,
            best,
        );
        let aim = (aim.label, aim.figure.map(|it| it.to_string()).unwrap_or_default());
        let last =
            session.journey.campaign(context.content).and_then(|campaign| campaign.stages().last());
        let is_last = last == Some(&session.journey.stage);
        let is_one_of_many = session
            .journey
            .campaign(context.content)
            .is_some_and(|campaign| campaign.stages().nth(1).is_some());
        let word = match (card, play.outcome()) {
            (Card::Start, _) => {
                let number =
                    Some(skin_context.stage.number.clone()).filter(|number| !number.is_empty());
                let terms = goals::briefing(context, play.setup(), &standing).into_iter();
                let figures = (number.map(|number| figure(Word::Level, number)).into_iter())
                    .chain(wanted.is_empty().then_some(aim))
                    .chain(terms.map(|sentence| (sentence, String::new())));
                return (context.line(&skin_context.stage.name), figures.collect());
            }
            (Card::Pause | Card::Confirm { .. }, _) => {
                return (context.word(Word::Paused), Vec::new());
            }
            (_, Some(Outcome::Won)) if is_last && is_one_of_many => Word::AllWon,
            (_, Some(Outcome::Won)) => Word::Cleared,
            (_, Some(Outcome::Lost(Loss::TimeUp))) => Word::TimeUp,
            (_, Some(Outcome::Lost(Loss::OutOfTurns))) => Word::OutOfTurns,
            _ => Word::GameOver,
        };
        let mut figures = vec![figure(Word::Score, play.score().to_string()), aim];
        figures.push(figure(Word::Time, minutes(standing.played.0 / Ticks::PER_SECOND)));
        let records = context.save.records(context.content, &session.mode);
        let best_time = records.and_then(|records| records.best_time(&session.journey.stage));
        figures.extend(best_time.map(|time| figure(Word::BestTime, minutes(time))));
        if play.well().is_none() {
            figures.push(figure(Word::LongestCombo, standing.tally.deepest_combo.to_string()));
        }
        (context.word(word), figures)
    }

    /// The buttons of a card. They repeat what a menu bar offers, because a gamepad cannot reach
    /// the menu bar.
    fn choices(
        &self,
        context: &FrameContext,
        skin_context: SkinContext,
        session: &Session,
        card: Card,
    ) -> Vec<Choice> {
        if let Card::Confirm { .. } = card {
            return self.question(session, context).1.iter().copied().map(Choice::Answer).collect();
        }
        let (is_paused, has_aids) = (card == Card::Pause, session.play().well().is_some());
        let orders = [
            (Order::Pause, true),
            (Order::New, is_paused),
            (Order::Scene, skin_context.skin.scenes.len() > 1),
            (Order::Aids, has_aids && card != Card::Results),
            (Order::Grid, is_paused && !has_aids && skin_context.skin.board.grid.is_some()),
            (Order::Keys, card != Card::Results),
            (Order::Sound, is_paused),
            (Order::Help, card != Card::Results),
            (Order::ExitGame, true),
        ];
        let onward = self.sequel(session, context).map(|_| Choice::Onward);
        let mut choices: Vec<_> = onward
            .into_iter()
            .chain(orders.into_iter().filter(|order| order.1).map(|order| Choice::Order(order.0)))
            .collect();
        if session.results().is_some_and(|it| it.easier_try(context).is_some()) {
            choices.insert(1, Choice::Easier);
        }
        if session.results().is_some_and(Results::has_replay) {
            choices.insert(choices.len() - 1, Choice::Watch);
        }
        choices
    }
}
