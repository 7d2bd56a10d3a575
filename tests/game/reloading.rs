//! Files are changed on disk, in every way that editors and tools do, and the running game follows.

use std::{
    fs,
    io::Write,
    path::Path,
    sync::Arc,
    thread::sleep,
    time::{Duration, Instant},
};

use egui::Key;
use rorocube_assets::LiveContent;
use rorocube_schemas::{Code, atomic, model::Goal};
use rorocube_testing::{Player, Project, changed};

const STAGE: &str = "stages/missions/mission-1-1.ron";

struct Watching {
    project: Project,
    live: LiveContent,
    player: Player,
    /// How many times new content has been swapped in.
    swaps: usize,
}

impl Watching {
    fn new() -> Self {
        let project = Project::default();
        Self::through(&project.root.clone(), project)
    }

    /// Some way into mission 1-1. Its frames take no time, so the board changes only if a reload changes it.
    fn through(path: &Path, project: Project) -> Self {
        let live = LiveContent::watch(path, || ()).unwrap();
        let mut player = Player::playing(live.content().unwrap().clone(), "mission-1-1");
        player.tap(&[Key::X]);
        player.skip(100);
        Self { project, live, player, swaps: 0 }
    }

    fn frame(&mut self) {
        self.live.poll();
        let content = self.live.content().unwrap();
        self.swaps += usize::from(!Arc::ptr_eq(content, self.player.game.content()));
        self.player.game.set_content(content);
        self.player.frame(0.0, Vec::new());
        sleep(Duration::from_millis(2));
    }

    fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "gave up waiting until {what}: {:#?}",
                self.live.problems()
            );
            self.frame();
        }
    }

    fn run_for(&mut self, milliseconds: u64) {
        let start = Instant::now();
        while start.elapsed() < Duration::from_millis(milliseconds) {
            self.frame();
        }
    }

    fn goals(&self) -> &[Goal] {
        self.player.game.play().expect("the stage was left").setup().goals()
    }

    fn until_target(&mut self, points: u32) {
        self.until(&format!("the target is {points}"), |watching| {
            watching.goals() == [Goal::Score(points)]
        });
    }
}

fn with_target(points: u32) -> String {
    changed(STAGE, "Score(1000)", &format!("Score({points})"))
}

#[test]
fn every_way_of_saving_reloads_and_keeps_the_board() {
    let mut watching = Watching::new();
    let (board, file) = (watching.player.board(), watching.project.root.join(STAGE));
    fs::write(&file, with_target(2000)).unwrap();
    watching.until_target(2000);

    let temporary = file.with_extension("ron.tmp");
    fs::write(&temporary, with_target(3000)).unwrap();
    watching.run_for(450);
    fs::rename(&temporary, &file).unwrap();
    watching.until_target(3000);

    fs::rename(&file, file.with_extension("ron~")).unwrap();
    watching.run_for(900);
    fs::write(&file, with_target(4000)).unwrap();
    watching.until_target(4000);
    watching.run_for(1000);
    assert_eq!(
        (watching.player.board(), watching.swaps, watching.live.problems()),
        (board, 3, &[][..])
    );
}

#[test]
fn a_half_written_file_leaves_the_last_good_content_playing() {
    let mut watching = Watching::new();
    let (text, file) = (with_target(2000), watching.project.root.join(STAGE));
    let (first, rest) = text.split_at(text.find("clock_s").unwrap());
    fs::write(&file, first).unwrap();
    watching.until("the problem shows", |watching| {
        watching.live.problems().iter().any(|problem| problem.code == Code::Syntax)
    });
    assert_eq!((watching.goals(), watching.swaps), (&[Goal::Score(1000)][..], 0));
    fs::OpenOptions::new().append(true).open(&file).unwrap().write_all(rest.as_bytes()).unwrap();
    watching.until_target(2000);
    assert_eq!(watching.live.problems(), []);
}

#[test]
fn a_file_that_is_broken_at_the_start_is_taken_when_mended() {
    let project = Project::default();
    project.write(STAGE, "Stage(");
    let (wake, woken) = std::sync::mpsc::channel();
    let mut live = LiveContent::watch(&project.root, move || wake.send(()).unwrap()).unwrap();
    assert!(live.content().is_none() && live.problems()[0].file == STAGE);
    project.write(STAGE, with_target(2000));
    woken.recv_timeout(Duration::from_secs(60)).unwrap();
    assert!(live.poll());
    assert_eq!(
        live.content().unwrap().stages["mission-1-1"].stage.terms.goals,
        [Goal::Score(2000)]
    );
}

#[test]
fn the_stage_follows_its_ruleset_and_its_pictures() {
    let mut watching = Watching::new();
    watching.project.replace("rules/rorocube.ron", "turn_ms: 500", "turn_ms: 100");
    watching.until("the rules change", |watching| watching.swaps == 1);
    watching.player.tap(&[Key::X]);
    watching.player.skip(5);
    assert_eq!(watching.player.board().turn, None, "a turn now takes 6 ticks");

    let background = watching.player.game.content().sprites["background.teacher"].file.path.clone();
    let svg = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 9"><rect width="16" height="9" fill="#0f0"/></svg>"##;
    for (swaps, text) in [(2, svg), (3, &svg[..60])] {
        watching.project.write(&background, text);
        watching.until("the picture changes", |watching| watching.swaps == swaps);
        assert_eq!(
            watching.player.camera.picture().get_pixel(3, 3).0,
            [0, 255, 0, 255],
            "half a picture leaves the last whole one"
        );
    }
}

#[test]
fn new_colours_restart_the_stage_with_the_same_seed() {
    let mut watching = Watching::new();
    watching.project.replace(STAGE, "Purple]", "Green]");
    watching.until("it restarts", |watching| watching.swaps == 1);
    let fresh = Player::playing(watching.player.game.content().clone(), "mission-1-1");
    assert_eq!(watching.player.board(), fresh.board());
}

#[test]
fn the_page_of_dialogue_is_kept_when_lines_are_changed_or_added_above_it() {
    let mut watching = Watching::new();
    watching.player.game.open(&rorocube_game::Destination::Script("lesson-1".into(), 3));
    watching.frame();
    let (_, id, _) = watching.player.game.screen_info().page.unwrap();
    let mut text = watching.project.read("dialogue/lesson-1.ron").replacen(
        "script: [",
        r#"script: [Say(id: "new", text: {"en": "First!"}),"#,
        1,
    );
    let line = text.find(&format!("id: \"{}\"", id.as_ref().unwrap())).unwrap();
    text.insert_str(line + text[line..].find("\"en\": \"").unwrap() + 7, "Ahem. ");
    watching.project.write("dialogue/lesson-1.ron", text);
    watching.until("the line changes", |watching| watching.swaps == 1);
    let (_, now, words) = watching.player.game.screen_info().page.unwrap();
    assert!(now == id && words.starts_with("Ahem. "), "{words}");
}

#[test]
fn added_and_deleted_folders_are_followed_and_a_deleted_stage_returns_to_the_menu() {
    let mut watching = Watching::new();
    watching.project.write("stages/new/deeper/extra.ron", with_target(7));
    watching.until("the stage appears", |watching| {
        watching.player.game.content().stages.contains_key("extra")
    });
    watching.player.game.open_stage(&"extra".into(), false);
    watching.frame();
    watching.project.write("stages/new/deeper/extra.ron", with_target(8));
    watching.until_target(8);
    fs::remove_dir_all(watching.project.root.join("stages/new")).unwrap();
    watching.until("the stage is left", |watching| watching.player.screen() == "title");
    assert!(!watching.player.game.content().stages.contains_key("extra"));
}

#[test]
fn a_checkout_of_fifty_files_is_taken_whole() {
    let mut watching = Watching::new();
    // The campaign names the new stages, so no mixture of the two versions is sound.
    let ids: Vec<_> = (0..48).map(|number| format!("added-{number}")).collect();
    watching.project.replace(
        "campaigns/missions.ron",
        "\"mission-1-2\"",
        &format!("\"{}\"", ids.join("\", \"")),
    );
    fs::remove_file(watching.project.root.join("stages/missions/mission-1-2.ron")).unwrap();
    watching.project.write(STAGE, with_target(2000));
    ids.iter().for_each(|id| {
        watching.project.write(&format!("stages/missions/{id}.ron"), with_target(5))
    });
    watching.until_target(2000);
    let stages = &watching.player.game.content().stages;
    assert!(ids.iter().all(|id| stages.contains_key(id.as_str())) && watching.swaps == 1);
    watching.until("the deleted stage goes", |watching| {
        !watching.player.game.content().stages.contains_key("mission-1-2")
    });
}

#[test]
fn a_folder_that_is_replaced_whole_is_still_watched() {
    let mut watching = Watching::new();
    let other = Project::default();
    other.write(STAGE, with_target(2000));
    fs::rename(&watching.project.root, watching.project.scratch.path().join("old")).unwrap();
    fs::rename(&other.root, &watching.project.root).unwrap();
    watching.until_target(2000);
    watching.project.write(STAGE, with_target(3000));
    watching.until_target(3000);
}

#[test]
fn reading_or_saving_the_same_bytes_reloads_nothing() {
    let mut watching = Watching::new();
    atomic::write(&watching.project.root.join(STAGE), watching.project.read(STAGE).as_bytes())
        .unwrap();
    rorocube_schemas::folder::read(&watching.project.root);
    watching.run_for(300);
    watching.project.write(STAGE, with_target(2000));
    watching.until_target(2000);
    watching.run_for(300);
    assert_eq!(watching.swaps, 1);
}

#[cfg(unix)]
#[test]
fn links_to_the_folder_and_inside_it_are_watched() {
    let project = Project::default();
    let [link, outside] = ["link", "outside"].map(|name| project.scratch.path().join(name));
    fs::rename(project.root.join("stages/missions"), &outside).unwrap();
    std::os::unix::fs::symlink(&outside, project.root.join("stages/missions")).unwrap();
    std::os::unix::fs::symlink(&project.root, &link).unwrap();
    let mut watching = Watching::through(&link, project);
    fs::write(outside.join("mission-1-1.ron"), with_target(2000)).unwrap();
    watching.until_target(2000);
}
