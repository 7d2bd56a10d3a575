//! Resident memory over an hour of play, and over a thousand reloads of the editor.

use std::process;

use rorocube_game::Destination;
use rorocube_schemas::model::Goal;
use rorocube_testing::{Designer, Player, Project, megabytes, shipped};

const SAMPLES: usize = 10;
/// How far the second half's peak may be above the first half's, in MB.
const SLACK: f64 = 8.0;

pub fn all() {
    playing();
    reloading();
}

fn assert_flat(what: &str, mut tenth: impl FnMut()) {
    let samples = [(); SAMPLES].map(|()| {
        tenth();
        megabytes(process::id(), "VmRSS").unwrap()
    });
    println!("{what}, MB after each tenth: {samples:.0?}");
    let [first, second] = [&samples[..SAMPLES / 2], &samples[SAMPLES / 2..]]
        .map(|half| half.iter().copied().fold(0.0, f64::max));
    assert!(second <= first + SLACK, "memory grows");
}

/// Every frame at 60 Hz, with a bot at the controls, and a minute in each of these stages in turn.
fn playing() {
    const STAGES: [&str; 6] =
        ["versus-6", "survival", "fruit-fall", "mission-5-3", "swap-5", "pocket-fall"];
    let mut player = Player::new(shipped(), [960, 720]);
    player.game.set_autopilot(Some("good".into()));
    assert_flat("an hour of play", || {
        for stage in STAGES {
            player.game.open(&Destination::Title);
            for _ in 0..3600 {
                if player.screen() != "play" {
                    player.game.open(&Destination::Stage(stage.into()));
                }
                player.frame(1.0 / 60.0, Vec::new());
            }
        }
    });
}

/// Saves from outside, of the stage in play and of a picture on screen, each of which is new.
fn reloading() {
    const STAGE: &str = "stages/missions/mission-1-1.ron";
    let project = Project::whole();
    let picture = &shipped().sprites[&shipped().theme.pictures.logo].file.path.clone();
    let (mut designer, stage, drawing) = (
        Designer::in_window(&project, [1440.0, 880.0]),
        project.read(STAGE),
        project.read(picture),
    );
    let mut targets = 100_000..;
    assert_flat("1,000 reloads", || {
        designer.press(egui::Key::F5);
        for target in targets.by_ref().take(100) {
            project.write(picture, format!("{drawing}<!-- {target} -->"));
            project.write(STAGE, stage.replace("Score(1000)", &format!("Score({target})")));
            designer.until("it is reloaded", |designer| {
                designer.play().setup().goals() == [Goal::Score(target)]
            });
        }
    });
}
