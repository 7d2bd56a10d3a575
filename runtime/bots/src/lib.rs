//! Computer players. A [`Bot`] is given what a person would see, and answers with a press.
//!
//! It copies the view into a [`Forecast`], a compact board that can be turned and cleared in
//! nanoseconds; searches those for a plan, a little on each tick; and then plays the plan at its
//! profile's pace, for as long as the real board keeps to the forecast.

mod bot;
mod compact;
mod forecast;
mod growth;
mod priorities;
mod search;
mod sight;
mod taste;

use std::sync::Arc;

pub use bot::Bot;
pub use forecast::Forecast;
use rorocube_schemas::model::{BotProfile, Setup};
use rorocube_sim::{Play, Ticks};

/// Plays one game with a bot on each side, to its end or to `cap`.
pub fn play_out(setup: Arc<Setup>, seed: u64, profiles: &[Arc<BotProfile>], cap: Ticks) -> Play {
    play_while(setup, seed, profiles, |play| play.tick() < cap)
}

/// The same, for as long as `goes_on` says. It is asked before each tick.
pub fn play_while(
    setup: Arc<Setup>,
    seed: u64,
    profiles: &[Arc<BotProfile>],
    mut goes_on: impl FnMut(&Play) -> bool,
) -> Play {
    let mut play = Play::new(setup, seed);
    let mut bots: Vec<_> = (0..play.sides().len())
        .zip(profiles)
        .map(|(side, profile)| Bot::new(profile.clone(), seed, side))
        .collect();
    while play.outcome().is_none() && goes_on(&play) {
        let mut inputs = [None; 2];
        for ((input, bot), side) in inputs.iter_mut().zip(&mut bots).zip(play.sides()) {
            *input = bot.act(&side.view(), play.setup());
        }
        play.step(&inputs);
    }
    play
}
