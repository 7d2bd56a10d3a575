//! Bots' games, which come in from the background.

use egui::Ui;
use rorocube_tools::{
    balance::{self, Game, Plan},
    simulate::Trial,
};

use crate::job::Job;

/// Each trial has a name of type `T`, and its games so far at the same position.
pub(crate) struct Study<T> {
    pub trials: Vec<(T, Trial)>,
    pub games: Vec<Vec<Game>>,
    playing: Job<(usize, Game)>,
}

impl<T: PartialEq> Study<T> {
    /// The study in `slot`, with the games that have come since. It is begun afresh if it is of other trials.
    pub fn of<'a>(slot: &'a mut Option<Self>, ui: &Ui, trials: Vec<(T, Trial)>) -> &'a Self {
        slot.take_if(|study| study.trials != trials);
        let study = slot.get_or_insert_with(|| Self::start(ui, trials));
        study.playing.news().for_each(|(index, game)| study.games[index].push(game));
        study
    }

    fn start(ui: &Ui, trials: Vec<(T, Trial)>) -> Self {
        let (own, plan) = (Vec::from_iter(trials.iter().map(|it| it.1.clone())), Plan::default());
        // One thread, so that the editor keeps a core; and seed by seed, so that every bot fills in together.
        let playing = Job::stream(ui.ctx(), move |outlet| {
            let mut rounds = (0..plan.runs)
                .flat_map(|run| own.iter().enumerate().map(move |trial| (run, trial)));
            rounds.try_for_each(|(run, (index, trial))| {
                let game = balance::play(trial, plan.seed + u64::from(run), || outlet.is_wanted())?;
                outlet.send((index, game))
            })
        });
        Self { games: vec![Vec::new(); trials.len()], trials, playing }
    }

    /// The games that every trial has had.
    pub fn played(&self) -> usize {
        self.games.iter().map(Vec::len).min().unwrap_or(0)
    }

    pub fn is_done(&self) -> bool {
        self.played() >= Plan::default().runs as usize
    }
}
