//! Computer players, and the [`Runner`] that seats them and people at a game.
//!
//! A [`Bot`] looks at what a person would see, and answers with a press.

mod fall;
mod pursuit;
mod runner;
mod swap;
mod turn;

use std::sync::Arc;

use rorocube_schemas::model::{BotProfile, Input, Setup};
use rorocube_sim::{Family, Play, PlayerView, Random, Stream, Ticks};
pub use runner::{Runner, TickEvents};
pub use turn::{Forecast, puzzle};

/// A computer player for one side of one game, of any family.
pub struct Bot {
    profile: Arc<BotProfile>,
    side: usize,
    turner: turn::Turner,
    puzzler: puzzle::Puzzler,
    stacker: fall::Stacker,
    swapper: swap::Swapper,
}

impl Bot {
    /// A bot for side 0 or 1 of a game with this seed.
    pub fn new(profile: Arc<BotProfile>, seed: u64, side: usize) -> Self {
        let random = || Random::new(seed, Stream::Bot(side));
        Self {
            turner: turn::Turner::new(profile.clone(), random()),
            puzzler: puzzle::Puzzler::default(),
            stacker: fall::Stacker::new(random()),
            swapper: swap::Swapper::new(random()),
            profile,
            side,
        }
    }

    /// Takes a changed profile, from its next plan on.
    pub fn retune(&mut self, profile: Arc<BotProfile>) {
        self.turner.retune(profile.clone());
        self.profile = profile;
    }

    /// Whether the bot has found no way to win its puzzle, and will press nothing more.
    pub fn has_given_up(&self) -> bool {
        self.puzzler.has_given_up()
    }

    /// The bot's press for this tick, if any. Like a person, it knows the rules and only what is in sight.
    pub fn act(&mut self, play: &Play) -> Option<Input> {
        self.look_and_act(play)
    }

    fn look_and_act<F: Family>(&mut self, play: &Play<F>) -> Option<Input> {
        match play.board(self.side)?.player_view()? {
            PlayerView::Turn(side) if side.setup().turn_limit.is_some() => {
                self.puzzler.act(side, &self.profile)
            }
            PlayerView::Turn(side) => self.turner.act(side),
            PlayerView::Fall(well) => self.stacker.act(well, &well.setup().rules, &self.profile),
            PlayerView::Swap(tray) => self.swapper.act(tray, &self.profile),
            // A family that no bot has been taught.
            _ => None,
        }
    }
}

/// Plays one game with a bot on each side, to its end or to `cap`.
pub fn play_out(setup: Setup, seed: u64, profiles: &[Arc<BotProfile>], cap: Ticks) -> Play {
    play_while(setup, seed, profiles, |play| play.tick() < cap)
}

/// Plays one game with a bot on each side, to its end or until `goes_on`, asked before each tick, is false.
pub fn play_while(
    setup: Setup,
    seed: u64,
    profiles: &[Arc<BotProfile>],
    goes_on: impl FnMut(&Play) -> bool,
) -> Play {
    let mut runner = Runner::new(Play::new(setup, seed));
    profiles.iter().enumerate().for_each(|(side, profile)| runner.set_bot(side, Some(profile)));
    runner.run_while(goes_on)
}
