//! A fourth family, small enough to read at a glance, on the runner and the play screen as they are.

use std::{cell::RefCell, path::Path, rc::Rc};

use egui::{Color32, Event, Key, Modifiers, Rect, pos2};
use rorocube_bots::Runner;
use rorocube_schemas::{Content, folder, link, model::Input};
use rorocube_sim::{Board, Boards, Family, Outcome, Play, SavedBoard, Standing, Ticks, Verdict};

use super::{FrameContext, Go, Journey, PlayScreen, Presenter, Session};
use crate::{Game, Launch, Save};
use rorocube_headless::HeadlessRenderer;

const GOAL: u64 = 3;
const PICTURE: [u32; 2] = [80, 60];

/// Each press of Up climbs a rung, and the top one wins.
#[derive(Clone, PartialEq)]
struct Ladder {
    rungs: u64,
}

#[derive(Clone)]
struct Climber {
    rung: u64,
    top: u64,
}

impl Family for Ladder {
    fn boards(&self, _: u64) -> Boards {
        Boards::new(Climber { rung: 0, top: self.rungs }, None)
    }

    fn continues_as(&self, next: &Self) -> bool {
        self == next
    }

    fn retune(&self, _: &mut Boards) {}
}

impl Board for Climber {
    fn step(&mut self, input: Option<Input>) {
        self.rung += u64::from(input == Some(Input::Up));
    }

    fn verdict(&self) -> Option<Verdict> {
        (self.rung == self.top).then_some(Verdict::Won)
    }

    fn standing(&self) -> Standing {
        let mut standing = Standing::default();
        standing.tally.score = self.rung;
        standing
    }

    fn is_settled(&self) -> bool {
        true
    }

    fn fingerprint(&self) -> Vec<u64> {
        vec![self.rung]
    }

    fn save(&self) -> SavedBoard {
        SavedBoard::new(self.clone())
    }

    fn restore(&mut self, saved: &SavedBoard) {
        self.clone_from(saved.get().unwrap());
    }
}

/// Draws a white band, a quarter of the window wide, for each rung that has been climbed.
#[derive(Default)]
struct LadderPresenter {
    /// The score after each tick.
    observed: Rc<RefCell<Vec<u64>>>,
}

impl Presenter for LadderPresenter {
    type Family = Ladder;

    fn setup(&self, _: &Journey, _: &Content, _: &crate::mode::Mode) -> Option<Ladder> {
        Some(Ladder { rungs: GOAL })
    }

    fn reset(&mut self, _: &Session<Ladder>, _: &Content) {}

    fn age(&mut self, _: &mut FrameContext, _: &Session<Ladder>, _: f32) {}

    fn read_input(&mut self, context: &mut FrameContext, session: &mut Session<Ladder>) {
        session.runner.press(0, context.presses.controls.iter().copied().filter_map(Input::of));
    }

    fn observe(&mut self, _: &mut FrameContext, session: &Session<Ladder>) {
        self.observed.borrow_mut().push(session.play().score());
    }

    fn draw(&mut self, context: &mut FrameContext, session: &Session<Ladder>) {
        let (all, rung) = (context.canvas.visible(), session.play().boards::<Climber>()[0].rung);
        let right = all.left() + all.width() * rung as f32 / 4.0;
        context.canvas.fill(
            Rect::from_min_max(all.min, pos2(right, all.bottom())),
            0.0,
            Color32::WHITE,
        );
    }

    fn controls_ui(&mut self, _: &mut FrameContext, _: &mut Session<Ladder>) -> Option<Go> {
        None
    }
}

#[test]
fn the_runner_plays_a_fourth_family_and_its_recording() {
    let mut runner = Runner::new(Play::start(Ladder { rungs: GOAL }, 0));
    runner.press(0, [Input::Up, Input::Down, Input::Up, Input::Up]);
    let outcomes =
        Vec::from_iter(std::iter::from_fn(|| runner.step()).map(|events| events.outcome));
    assert_eq!(outcomes, [None, None, None, Some(Outcome::Won)]);

    let again = Runner::new(runner.play().back_to(Ticks::ZERO)).run_recording();
    assert_eq!((again.tick(), again.hash()), (Ticks(4), runner.play().hash()));
}

#[test]
fn the_play_screen_plays_rewinds_draws_and_records_a_fourth_family() {
    let sources = folder::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../content"));
    let content = link(&sources).content.unwrap();
    let stage = content.stages.keys().next().unwrap().clone();
    let presenter = LadderPresenter::default();
    let observed = presenter.observed.clone();
    let mut game = Game::new(content.clone(), Save::default(), Launch::default());
    let journey = Journey::to_stage(&stage, &content).unwrap();
    game.screens.push(Box::new(PlayScreen::new(journey, presenter, None)));

    let mut headless = HeadlessRenderer::new(PICTURE, 1.0);
    let mut bands_after = |game: &mut Game, seconds, presses: usize| {
        let key = |pressed| Event::Key {
            key: Key::ArrowUp,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let events = [true, false].repeat(presses).into_iter().map(key).collect();
        headless.frame(seconds, events, |ui| game.ui(ui, true));
        let picture = headless.picture();
        (0..4).filter(|band| picture[(band * 20 + 10, 30)].0 == [255; 4]).count()
    };
    let tick = 1.0 / Ticks::PER_SECOND as f32;
    assert_eq!(bands_after(&mut game, 0.0, 0), 0);
    assert_eq!(bands_after(&mut game, 3.0 * tick, 2), 2);
    assert_eq!(*observed.borrow(), [1, 2, 2]);

    game.screens.last_mut().unwrap().directed().unwrap().rewind(Ticks(1), &content);
    assert_eq!(bands_after(&mut game, 0.0, 0), 1);
    assert_eq!(bands_after(&mut game, tick, 0), 2, "the recording plays on");
    assert!(!game.save().progress.won.contains(&stage));

    assert_eq!(bands_after(&mut game, tick, 1), 3);
    assert!(game.save().progress.won.contains(&stage));
    assert_eq!(game.save().best(&content, &stage, &Default::default()), GOAL);
}
