//! A game from the blank template: starting it, filling it and shipping it.

use std::{fs, path::Path};

use rorocube_schemas::{Kind, defaults, folder, link, pack};
use rorocube_testing::{Project, repository, shipped_file};
use rorocube_tools::project::{ContentRef, StageKind, create, create_stage};

use crate::{json, roro};

const CHECKS: [&str; 5] =
    ["check --deny-warnings", "fmt --check", "test", "prune --check", "balance --runs 4"];

pub fn assert_clean(folder: &Path, checks: &[&str]) {
    for call in checks {
        let (status, out, errors) = roro(folder, call);
        assert_eq!(status, 0, "{call}: {out}{errors}");
    }
}

#[test]
fn a_blank_project_is_small_clean_and_in_the_chosen_languages_only() {
    for (flags, languages) in [("", &["en"][..]), (" --lang zh-hant --lang es", &["zh-Hant", "es"])]
    {
        let scratch = tempfile::tempdir().unwrap();
        assert_eq!(roro(scratch.path(), &format!("new buns --template blank{flags}")).0, 0);
        let root = scratch.path().join("buns");
        assert_clean(&root, &CHECKS);
        let sources = folder::read(&root.join("content"));
        // Beside the content lie a README, a workflow and git's two files.
        assert!(sources.len() + 4 <= 20, "{}", sources.len());
        assert_eq!(Kind::Stage.at_home(&sources).count(), 1);
        let stage = sources["stages/first.ron"].text.as_deref().unwrap();
        for code in ["en", "es", "zh-Hans", "zh-Hant"] {
            assert_eq!(
                stage.contains(&format!("\"{code}\"")),
                languages.contains(&code),
                "{stage}"
            );
        }
    }
}

#[test]
fn two_games_of_one_name_have_different_ids_and_a_bad_name_makes_nothing() {
    let ids = [(); 2].map(|()| Project::blank(&[]).content().game.save_id().to_owned());
    assert!(ids[0] != ids[1] && ids.iter().all(|id| id.starts_with("bun-rush-")), "{ids:?}");
    let scratch = tempfile::tempdir().unwrap();
    for (flags, words) in [
        ("--template blank --name {a}", "no braces"),
        ("--template blank --lang 1/2", "not a language's code"),
        ("--lang es", "not written in `es`"),
    ] {
        let (status, _, errors) = roro(scratch.path(), &format!("new buns {flags}"));
        assert!(status == 2 && errors.contains(words), "{errors}");
        assert!(!scratch.path().join("buns").exists());
    }
}

#[test]
fn every_kind_of_stage_starts_clean_and_winnable() {
    let project = Project::blank(&[]);
    for (index, kind) in StageKind::ALL.iter().enumerate() {
        project.apply(
            &create_stage(&folder::read(&project.root), &format!("s{index}"), *kind).unwrap(),
        );
        let wins = json(&project.root, &format!("sim s{index} --bot expert")).1["wins"].clone();
        assert_eq!(wins, 1, "{kind:?}");
    }
    assert_clean(&project.root, &CHECKS[..4]);
    assert_eq!(project.content().campaigns["main"].stages().count(), 1 + StageKind::ALL.len());
}

#[test]
fn poses_are_imported_by_their_names_and_a_font_with_its_licence() {
    let project = Project::blank(&[]);
    let art = repository().join("docs/tutorial");
    for pose in ["idle", "win"] {
        project.write(
            &format!("../in/Baker_{pose}.svg"),
            fs::read(art.join(format!("baker-{pose}.svg"))).unwrap(),
        );
    }
    project.write("../in/Round.ttf", &shipped_file("fonts/latin.ttf").bytes);
    project.write("../in/OFL.txt", "The licence.");
    project.write("../in/later.png", "not a picture");
    let before = project.everything();
    assert_ne!(roro(&project.root, "import ../in").0, 0);
    assert_eq!(project.changed_since(&before), [""; 0], "one bad file stops them all");

    fs::remove_file(project.root.join("../in/later.png")).unwrap();
    assert_eq!(roro(&project.root, "import ../in").0, 0);
    let (content, baker) = (project.content(), project.read("characters/baker.ron"));
    assert!(
        baker.contains("win: \"baker-win\"") && baker.contains("lose: \"baker-idle\""),
        "{baker}"
    );
    assert_eq!(content.game.cast, ["hero".into(), "baker".into()]);
    assert_eq!(content.game.languages[0].fonts[0].0, "fonts/round.ttf");
    assert_eq!(project.read("fonts/round-licence.txt"), "The licence.");
}

#[test]
fn a_game_is_shipped_under_its_own_name_with_only_what_it_uses() {
    let project = Project::blank(&[]);
    project.write("../player", "\x7fELF and so on");
    project.write("art/spare.svg", &shipped_file("art/cubes/red.svg").bytes);
    project.write("stages/draft.ron", project.read("stages/first.ron"));
    let ship = || json(&project.root, "ship --game ../player --out ../dist --zip");
    let ((status, result), dist) = (ship(), project.root.join("../dist"));
    assert!(status == 0 && result["warnings"][0].as_str().unwrap().contains("`draft`"), "{result}");
    let packed: Vec<_> =
        pack::read(&dist.join("game.pack")).unwrap().into_iter().map(|file| file.0).collect();
    for (path, is_used) in
        [("stages/first.ron", true), ("stages/draft.ron", false), ("art/spare.svg", false)]
    {
        assert_eq!(packed.contains(&path.to_owned()), is_used, "{path}");
    }
    assert_eq!(image::open(dist.join("icon.png")).unwrap().width(), 256);
    let mut zip =
        zip::ZipArchive::new(fs::File::open(dist.with_extension("zip")).unwrap()).unwrap();
    assert_eq!(zip.by_name("bun-rush/bun-rush").unwrap().unix_mode().unwrap() & 0o777, 0o755);
    assert!(zip.by_name("bun-rush/game.pack").is_ok());

    project.replace("game.ron", "program: \"bun-rush\"", "program: \"buns\"");
    assert_eq!(ship().0, 0);
    assert_eq!(["buns", "bun-rush"].map(|name| dist.join(name).exists()), [true, false]);
    project.write("../dist.zip", "someone's holiday");
    assert_eq!((ship().0, project.read("../dist.zip").as_str()), (2, "someone's holiday"));
}

#[test]
fn shipping_warns_of_a_game_that_has_another_name_and_no_id() {
    let project = Project::blank(&[]);
    project.write("../player", "\x7fELF and so on");
    let id = project.content().game.save_id().to_owned();
    project.replace("game.ron", &format!("    id: \"{id}\",\n"), "");
    let (status, _, errors) = roro(&project.root, "ship --game ../player --out ../dist");
    assert!(status == 0 && errors.contains("`Bun Rush` has no id of its own"), "{errors}");
}

#[test]
fn a_name_alone_makes_no_character_and_a_redrawn_pose_replaces_the_old() {
    let project = Project::blank(&[]);
    for name in ["you-win", "you-lose", "player-idle", "player-win", "hero-idle"] {
        project.write(&format!("../in/{name}.svg"), &shipped_file("art/cubes/red.svg").bytes);
    }
    assert_eq!(roro(&project.root, "import ../in").0, 0);
    let content = project.content();
    assert_eq!(content.game.cast, ["hero".into()]);
    let idle = &content.sprites[&content.characters["hero"].poses.idle];
    assert_eq!(idle.file.bytes, shipped_file("art/cubes/red.svg").bytes);
}

#[test]
fn a_blank_project_s_first_rules_and_skin_are_sound() {
    for kind in [Kind::FallRules, Kind::SwapRules, Kind::Skin] {
        let sources = Project::blank(&[]).content().sources.clone();
        let changes = create(&sources, &ContentRef::new(kind, "fresh")).unwrap();
        assert!(link(&changes.over(&sources)).content.is_some(), "{kind}");
    }
}

#[test]
fn a_change_that_would_lose_something_unseen_is_refused() {
    let project = Project::blank(&[]);
    project.write("../player", "\x7fELF and so on");
    project
        .write("rules/rorocube.ron", &defaults::defining(Kind::Ruleset, "rorocube").unwrap().bytes);
    assert_eq!(roro(&project.root, "pack --out ../game.pack").0, 0);
    let before = project.everything();
    for (call, cause) in [
        ("rename ruleset rorocube mine", "asks for `rorocube`"),
        ("remove language en --cascade", "needs a language"),
        ("ship --game ../player --out ..", "is not empty"),
    ] {
        let (status, out, errors) = roro(&project.root, call);
        assert!(status != 0 && format!("{out}{errors}").contains(cause), "{call}: {out}{errors}");
    }
    assert_eq!(project.changed_since(&before), [""; 0]);

    project.write("stages/second.ron", project.read("stages/first.ron"));
    project.write("campaigns/main.ron", "Campaign(");
    assert_ne!(roro(&project.root, "remove stage second").0, 0);
    assert!(project.root.join("stages/second.ron").exists());
}

#[test]
fn a_renamed_language_takes_its_new_name() {
    let project = Project::blank(&[]);
    assert_eq!(roro(&project.root, "rename language en es").0, 0);
    assert_eq!(project.content().game.languages[0].name, "Español");
}
