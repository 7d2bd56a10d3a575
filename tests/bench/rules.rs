//! The rules, the bots and the game's frame, with no window.

use rorocube_bots::{
    Bot, play_out,
    puzzle::{Answer, Solver, solve},
};
use rorocube_sim::{Play, Ticks};
use rorocube_testing::{Player, shipped};

use crate::{report, timed};

pub fn all() {
    replays();
    bot_ticks();
    missions();
    puzzles();
    duel_frames();
}

/// Each duel between two bots, for up to five minutes, played back from its start 20 times.
fn replays() {
    let (content, mut ticks, mut seconds, mut slowest) = (shipped(), 0.0, 0.0, f64::MAX);
    for stage in content.campaigns["versus"].stages() {
        let opponent = &content.stages[stage].stage.opponent.as_ref().unwrap().bot;
        let bots = [content.bots["good"].clone(), content.bots[opponent].clone()];
        let replay = play_out(content.stages[stage].setup(0).clone(), 1, &bots, Ticks(18_000))
            .record(&stage.0, None);
        let again = || {
            assert!(
                Play::replaying(&replay, replay.setup.clone()).unwrap().finish().matches(&replay)
            )
        };
        let (own, time) =
            (f64::from(replay.ticks) * 20.0, timed(|| (0..20).for_each(|_| again())).as_secs_f64());
        (ticks, seconds, slowest) = (ticks + own, seconds + time, slowest.min(own / time));
    }
    println!(
        "two-board replays: {:.0} ticks a second, and {slowest:.0} in the slowest duel",
        ticks / seconds
    );
}

/// The expert's look at the board and its answer, on each tick of three duels.
fn bot_ticks() {
    let (content, mut times) = (shipped(), Vec::new());
    for seed in 1..=3 {
        let mut play = Play::new(content.stages["versus-6"].setup(0).clone(), seed);
        let [mut expert, mut rival] = [("expert", 0), ("athlete", 1)]
            .map(|(id, side)| Bot::new(content.bots[id].clone(), seed, side));
        while play.outcome().is_none() && play.tick().0 < 20_000 {
            let mut input = None;
            times.push(timed(|| input = expert.act(&play)));
            play.step(&[input, rival.act(&play)]);
        }
    }
    report("the expert's tick", times);
}

fn missions() {
    let content = shipped();
    let stages = content.campaigns["missions"]
        .stages()
        .flat_map(|stage| (1..=4).map(move |seed| (stage, seed)));
    let run = |(stage, seed)| {
        timed(|| {
            drop(play_out(
                content.stages[stage].setup(0).clone(),
                seed,
                &[content.bots["expert"].clone()],
                Ticks(72_000),
            ))
        })
    };
    report("a mission stage played by the expert", stages.map(run).collect());
}

/// From the start, with no stored solution, and with the real rules confirming each answer.
fn puzzles() {
    let content = shipped();
    let solved = |id| {
        timed(|| {
            assert!(matches!(
                solve(content.stages[id].setup(0), Solver::BUDGET, || true).0,
                Answer::Solved(_)
            ))
        })
    };
    report("a shipped puzzle solved", content.campaigns["puzzles"].stages().map(solved).collect());
}

/// Input, two bots, the rules, layout, any rasterising, and tessellation.
fn duel_frames() {
    let mut player = Player::new(shipped(), [1920, 1080]);
    player.game.open_stage(&"versus-6".into(), false);
    player.game.set_autopilot(Some("expert".into()));
    player.skip(0);
    player.frame(0.0, Vec::new());
    report(
        "a duel's frame at 1920x1080",
        (0..3600).map(|_| timed(|| drop(player.frame(1.0 / 60.0, Vec::new())))).collect(),
    );
}
