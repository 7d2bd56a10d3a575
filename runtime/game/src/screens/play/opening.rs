//! The ways to open the play screen, each with the presenter of its stage's family.

use rorocube_schemas::{
    Content,
    model::{LocalId, Reaction, Setup, Word},
};
use rorocube_sim::Play;

use super::{
    Overlay, PlayScreen,
    moments::Moments,
    presenter::Presenter,
    skin::{FallPresenter, SkinPresenter, SwapPresenter},
    turn::TurnPresenter,
};
use crate::{Notice, Save, archive, journey::Journey, mode::Mode, screens::Screen};

/// The screen of a stage, with the presenter of its family. A family with a skin opens under `overlay`.
pub(crate) fn play_screen(
    journey: Journey,
    overlay: Overlay,
    content: &Content,
) -> Box<dyn Screen> {
    with_moments(journey, overlay, None, content)
}

/// The game that a campaign has put aside, waiting to go on. An error says why it cannot.
pub(crate) fn resumed_screen(
    journey: Journey,
    save: &Save,
    content: &Content,
) -> Result<Box<dyn Screen>, Notice> {
    let name = journey.stage.0.clone();
    let game = journey.campaign.as_ref().and_then(|id| save.suspended.get(id));
    let replay =
        archive::read(&name, Ok(game.map(|it| it.replay.clone()).unwrap_or_default().into()))?;
    let is_same_family =
        content.stages.get(&journey.stage).is_some_and(|it| it.family() == replay.setup.family());
    let play = Play::replaying(&replay, replay.setup.clone()).ok().filter(|_| is_same_family);
    let play = play.ok_or(Notice { word: Word::ReplayStrange, detail: name })?.finish();
    let mut screen = play_screen(journey, Overlay::Start, content);
    if let Some(stage) = screen.directed() {
        stage.resume(play, Mode::default(), content);
    }
    // It goes on as after a pause, but the player has only just asked for it and needs no pause menu.
    screen.interrupt(content);
    Ok(screen)
}

/// A stage that stands still, and shows one of its barks or prompts.
pub(crate) fn moment_screen(
    journey: Journey,
    reaction: &Reaction,
    content: &Content,
) -> Box<dyn Screen> {
    with_moments(journey, Overlay::Start, Some(Moments::showing(reaction)), content)
}

fn with_moments(
    journey: Journey,
    overlay: Overlay,
    moments: Option<Moments>,
    content: &Content,
) -> Box<dyn Screen> {
    match content.stages.get(&journey.stage).map(|stage| stage.setup(0)) {
        Some(Setup::Turn(_)) | None => boxed(journey, TurnPresenter::default(), moments),
        Some(Setup::Fall(_)) => {
            boxed(journey, SkinPresenter::new(FallPresenter::default(), overlay), moments)
        }
        Some(Setup::Swap(_)) => {
            boxed(journey, SkinPresenter::new(SwapPresenter::default(), overlay), moments)
        }
    }
}

/// A stage of cubes that stands still, while the player's character says one of their lines.
pub(crate) fn shouting_screen(journey: Journey, line: LocalId) -> Box<dyn Screen> {
    Box::new(PlayScreen::new(journey, TurnPresenter::shouting(line), None))
}

fn boxed<P: Presenter>(
    journey: Journey,
    mut presenter: P,
    moments: Option<Moments>,
) -> Box<dyn Screen> {
    if journey.is_practice || moments.is_some() {
        presenter.skip_intro();
    }
    Box::new(PlayScreen::new(journey, presenter, moments))
}
