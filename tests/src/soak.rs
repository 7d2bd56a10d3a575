//! Every stage in turn, and random ones, under random presses and bots, while its content is changed under it.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::Arc,
};

use rorocube_bots::Bot;
use rorocube_schemas::{
    Content, Kind, Linker, SourceFile, defaults,
    model::{FamilyKind, StageId},
};
use rorocube_sim::{Play, Random, Stream, Ticks};

use crate::{INVENTED, Liberty, assert_sound, invented, mash, mutated, shipped};

/// A board that should change and has not for this long has stalled. No time in content is this long.
const STALL: Ticks = Ticks(5 * 60 * Ticks::PER_SECOND);
/// A game that has lasted this long ends at its next change.
const LONGEST: Ticks = Ticks(3 * 60 * Ticks::PER_SECOND);
/// The ticks between tries at changing the content, on average.
const BETWEEN_CHANGES: u32 = 400;

/// One game in this many is of a random stage, with random kinds of cube.
const INVENTED_EVERY: u64 = 4;

/// What a soak has been through.
#[derive(Clone, Copy, Debug, Default)]
pub struct Soaked {
    /// Ticks played, each of one board or two.
    pub ticks: u64,
    /// Games begun.
    pub games: u64,
    /// Sound changes of content that were swapped in.
    pub swaps: u64,
    /// Those that changed the rules or the stage in play.
    pub retunes: u64,
}

/// Plays games with these seeds, until `is_enough`. A seed decides all of its game, and names it in a panic.
pub fn soak(seeds: impl Iterator<Item = u64>, is_enough: impl Fn(&Soaked) -> bool) -> Soaked {
    let (shipped, mut linker, mut soaked) = (shipped(), Linker::default(), Soaked::default());
    let stages: Vec<_> = shipped.stages.keys().cloned().collect();
    for seed in seeds {
        if is_enough(&soaked) {
            break;
        }
        let (stage, content) = match seed % INVENTED_EVERY {
            0 if seed % (2 * INVENTED_EVERY) == 0 => {
                (INVENTED.into(), invented(seed, FamilyKind::Turn, Liberty::Full, ((6, 5), "")))
            }
            0 => (INVENTED.into(), invented(seed, FamilyKind::Swap, Liberty::Full, ((7, 7), ""))),
            _ => (
                stages[(seed - seed / INVENTED_EVERY - 1) as usize % stages.len()].clone(),
                shipped.clone(),
            ),
        };
        let mut game = Game {
            stage,
            content: content.clone(),
            random: Random::new(seed, Stream::Items),
            linker: &mut linker,
            soaked: &mut soaked,
        };
        if panic::catch_unwind(AssertUnwindSafe(|| game.play(seed))).is_err() {
            let changes = rorocube_schemas::differences(&content.sources, &game.content.sources);
            let lines = changes.filter_map(|change| {
                let [old, new] =
                    [change.old?, change.new?].map(|file| file.text.as_deref().unwrap_or_default());
                Some((
                    change.path,
                    new.lines().filter(|line| !old.contains(line)).collect::<Vec<_>>(),
                ))
            });
            panic!(
                "seed {seed} failed on {}, with these lines changed: {:#?}",
                game.stage,
                Vec::from_iter(lines)
            );
        }
    }
    soaked
}

struct Game<'a> {
    stage: StageId,
    content: Arc<Content>,
    random: Random,
    linker: &'a mut Linker,
    soaked: &'a mut Soaked,
}

impl Game<'_> {
    fn play(&mut self, seed: u64) {
        let pace = self.random.below(self.content.game.paces.len() as u32) as usize;
        let difficulty = self.random.pick(self.content.game.difficulty_ids().into_iter()).unwrap();
        let setup = |game: &Self| {
            game.content.stages[&game.stage].at_difficulty(&difficulty).setup(pace).clone()
        };
        let mut play = Play::new(setup(self), seed);
        let ids = [(); 2].map(|()| self.random.pick(self.content.bots.keys()).unwrap().clone());
        let mut bots =
            [0, 1].map(|side| Bot::new(self.content.bots[&ids[side]].clone(), seed, side));
        // In how many ticks of a hundred each side presses at random, in place of its bot.
        let strays = [(); 2].map(|()| self.random.pick([0, 0, 5, 100].into_iter()).unwrap());
        let (mut progress, mut played) = ([(None, Ticks::ZERO); 2], Ticks::ZERO);
        self.soaked.games += 1;
        while play.outcome().is_none() {
            if self.random.below(BETWEEN_CHANGES) == 0 && self.change_content(&ids[0].0) {
                let setup = setup(self);
                self.soaked.retunes += u64::from(setup != *play.setup());
                let has_restarted = play.retune(setup);
                for (side, (bot, id)) in bots.iter_mut().zip(&ids).enumerate() {
                    let profile = self.content.bots[id].clone();
                    if has_restarted {
                        *bot = Bot::new(profile, seed, side)
                    } else {
                        bot.retune(profile)
                    }
                }
            }
            let inputs = [0, 1].map(|side| match self.random.below(100) < strays[side] {
                _ if side >= play.board_count() => None,
                true => mash(&mut self.random),
                false => bots[side].act(&play),
            });
            play.step(&inputs);
            self.soaked.ticks += 1;
            for ((before, still), now) in progress.iter_mut().zip(assert_sound(&play)) {
                let is_same = std::mem::replace(before, now) == now && now.is_some();
                *still = if is_same { *still + Ticks(1) } else { Ticks::ZERO };
                assert!(*still < STALL, "it has stalled at tick {}", play.tick().0);
            }
            // A board that has been still for a while is watched until it moves, or is found stalled.
            if played.advance_to(LONGEST)
                && progress.iter().all(|(_, still)| still.0 < Ticks::PER_SECOND)
            {
                break;
            }
        }
        if self.random.below(8) == 0 {
            let replay = play.record(&self.stage.0, None);
            assert!(
                Play::replaying(&replay, replay.setup.clone()).unwrap().finish().matches(&replay)
            );
        }
    }

    /// Changes one thing that this game may depend on, and tells whether the result is sound.
    fn change_content(&mut self, bot: &str) -> bool {
        let (stage, sources) = (&self.content.stages[&self.stage], &self.content.sources);
        let kinds: &[_] = match (&stage.stage.fall, &stage.stage.swap) {
            (Some(_), _) => &[Kind::FallRules],
            (_, Some(_)) => &[Kind::SwapRules],
            _ => &[Kind::Ruleset, Kind::Attacks],
        };
        let rules = kinds.iter().flat_map(|kind| kind.with_defaults(sources));
        let own =
            Kind::Bot.with_defaults(sources).filter(|file| file.id() == bot).chain([&stage.file]);
        let cubes = Kind::Cube.at_home(sources);
        let files: Vec<&Arc<SourceFile>> = rules.chain(own).chain(cubes).collect();
        let file = self.random.pick(files.into_iter()).unwrap();
        let file = mutated(&file.moved(defaults::own_path(&file.path)), &mut self.random);
        let changed = self.linker.link(&sources.update(file.path.clone(), file.into())).content;
        self.soaked.swaps += u64::from(changed.is_some());
        changed.map(|content| self.content = content).is_some()
    }
}
