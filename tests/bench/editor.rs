//! The editor at 1440x880, up to tessellation.

use std::time::{Duration, Instant};

use egui::{Event, Key};
use rorocube_bots::play_out;
use rorocube_sim::Ticks;
use rorocube_testing::{Designer, Player, Project, shipped};

use crate::{MANY, report, timed};

pub fn all() {
    playing_and_balancing();
    typing_and_scrubbing();
    crowded(10);
    crowded(MANY);
}

/// A frame, with its tessellation, which the harness would leave out.
pub fn frame(designer: &mut Designer) -> Duration {
    timed(|| {
        designer.0.step();
        designer.0.ctx.tessellate(designer.0.output().shapes.clone(), 1.0);
    })
}

/// A mission is played beside its form, and then its clock is changed with the bots' results in view.
fn playing_and_balancing() {
    let project = Project::whole();
    let mut designer = Designer::in_window(&project, [1440.0, 880.0]);
    designer.until("the checks end", |designer| designer.shows("No problems."));
    designer.go("mission-5-3");
    designer.press(Key::F5);
    report(
        "a frame, playing a stage beside its form",
        (0..200).map(|_| frame(&mut designer)).collect(),
    );
    designer.press(Key::Escape);
    designer.click("Balance panel");
    let estimated = |seconds: u32| {
        let has_played =
            |designer: &Designer, games| designer.shows(&format!("each bot: {games} of"));
        designer.until("the games end", |designer| has_played(designer, 20));
        timed(|| {
            designer.fill("clock_s", &seconds.to_string());
            designer.until("each bot has played", |it| !has_played(it, 20) && !has_played(it, 0));
        })
    };
    report("an edit, to an estimate for every bot", (101..106).map(estimated).collect());
}

/// With 10,000 more stages, in chapters of this many.
fn crowded(chapter: usize) {
    let project = Project::whole();
    project.crowd(MANY, chapter);
    let start = Instant::now();
    let mut designer = Designer::in_window(&project, [1440.0, 880.0]);
    println!("opening 10,000 more stages in chapters of {chapter}: {:.2?}", start.elapsed());
    designer.until("the checks end", |designer| designer.shows("No problems."));
    let frames = |what: &str, designer: &mut Designer| {
        report(&format!("  a frame, {what}"), (0..200).map(|_| frame(designer)).collect());
    };
    designer.go("extra-5000");
    designer.press(Key::F5);
    frames("playing a stage beside its form", &mut designer);
    designer.retype("name.en", "A");
    let typed = |letter: char| {
        designer.0.input_mut().events.push(Event::Text(letter.into()));
        frame(&mut designer)
    };
    report("  a frame, typing in each", ('a'..='z').cycle().take(200).map(typed).collect());
    designer.press(Key::Escape);
    designer.go("many campaign");
    frames("with their campaign open", &mut designer);
    designer.click("Stage to play");
    frames("with the list of stages open too", &mut designer);
}

/// The editor at 1440x880, up to tessellation, with the whole of the shipped content open.
fn typing_and_scrubbing() {
    let project = Project::whole();
    let mut designer = Designer::in_window(&project, [1440.0, 880.0]);
    designer.go("lesson-1");
    designer.retype("script.1.Say.text.en", "Hello");
    let (mut worst, mut times, mut line) = (0, Vec::new(), "Hello".to_owned());
    for letter in ('a'..='z').cycle().take(200) {
        line.push(letter);
        designer.0.input_mut().events.push(egui::Event::Text(letter.into()));
        let (start, mut frames) = (Instant::now(), 0);
        while designer.game().screen_info().page.unwrap().2 != line {
            designer.0.step();
            frames += 1;
        }
        times.push(start.elapsed());
        worst = worst.max(frames - 1);
    }
    report(&format!("a keystroke to the preview, at worst {worst} frame after its own"), times);

    // Two bots that only just differ keep a duel going for the five minutes.
    let (content, length) = (shipped(), Ticks(18_000));
    let bots = ["expert", "athlete"].map(|id| content.bots[id].clone());
    let lasts = |seed: &u64| {
        play_out(content.stages["versus-6"].setup(0).clone(), *seed, &bots, length).tick() == length
    };
    designer.pick("Stage to play", "versus-6");
    designer.click("Hold");
    designer.pick("Who plays", "expert");
    designer.pick("Speed of play", "8×");
    designer.fill("Seed", &(1..).find(lasts).unwrap().to_string());
    while designer.play().tick() < length {
        designer.0.step();
    }
    designer.click("Hold");
    let strip = designer.find("Timeline").rect().shrink(6.0);
    let scrub = |place: u32| {
        let (before, pos) =
            (designer.play().tick(), strip.lerp_inside([(place * 37 % 200) as f32 / 200.0, 0.5]));
        designer.0.hover_at(pos);
        designer.0.step();

        designer
            .0
            .input_mut()
            .events
            .extend([Player::button(pos, true), Player::button(pos, false)]);
        let time = timed(|| designer.0.step());
        assert_ne!(designer.play().tick(), before);
        time
    };
    report("the frame that scrubs a five-minute duel to any point", (0..200).map(scrub).collect());
}
