//! `roro` beside another version's, in processor time, on that version's content.
//!
//! `ROROCUBE_BASELINE` names a checkout of that version, in which `roro` has a release build.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use rorocube_testing::program;

/// The two take turns this many times, and each one's quickest counts, since a shared machine is often slowed.
const ROUNDS: usize = 3;

pub fn all() {
    let Some(checkout) = env::var_os("ROROCUBE_BASELINE").map(PathBuf::from) else {
        return println!("baseline: skipped, since ROROCUBE_BASELINE names no checkout");
    };
    let (programs, scratch) =
        ([checkout.join("target/release/roro"), program("roro")], tempfile::tempdir().unwrap());
    let call = |words: &str| Vec::from_iter(words.split(' ').map(str::to_owned));
    let compare = |what: &str, calls: &[Vec<String>]| {
        let mut least = [f64::MAX; 2];
        for side in (0..2 * ROUNDS).map(|round| round % 2) {
            let before = children_s_seconds();
            calls.iter().for_each(|call| run(&programs[side], call, &checkout));
            least[side] = least[side].min(children_s_seconds() - before);
        }
        let [then, now] = least;
        println!(
            "{what}: {then:.2} s then and {now:.2} s now, which is {:.2} times as fast",
            then / now
        );
    };
    let replay = |duel: u32| {
        let file = vec![scratch.path().join(format!("{duel}.replay")).display().to_string()];
        run(
            &programs[0],
            &[call(&format!("sim versus-{duel} --bot good --record")), file.clone()].concat(),
            &checkout,
        );
        [call("replay --repeat 10"), file].concat()
    };
    compare("the six duels' replays, 10 times each", &Vec::from_iter((1..=6).map(replay)));
    compare("balance", &[call("balance --runs 100 --stage mission-5-3")]);
    let scenario = scratch.path().join("a.ron");
    fs::write(&scenario, r#"Scenario(rules: "rorocube", steps: [Cw])"#).unwrap();
    let starts = [
        ("check", call("check"), 5),
        ("list", call("list stages"), 30),
        ("run", vec!["run".into(), scenario.display().to_string()], 30),
        ("sim", call("sim mission-1-1"), 30),
    ];
    for (name, call, times) in starts {
        compare(&format!("{name}, {times} times"), &vec![call; times]);
    }
}

/// It must succeed, which for a replay means that it ends as it was recorded.
fn run(roro: &Path, call: &[String], folder: &Path) {
    let status = Command::new(roro).args(call).current_dir(folder).stdout(Stdio::null()).status();
    assert!(status.unwrap().success(), "{call:?}");
}

/// Of all the programs that this one has waited for, in user and kernel mode.
fn children_s_seconds() -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let ticks = stat.rsplit(')').next().unwrap().split_whitespace().skip(13).take(2);
    ticks.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_A_SECOND
}
