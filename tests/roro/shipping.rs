//! `roro new`, `pack` and `ship`.

use std::fs;

use rorocube_schemas::{folder, link, pack};
use rorocube_testing::{Project, repository};

use crate::{STAGE, roro};

#[test]
fn a_new_project_is_clean_and_has_a_workflow() {
    let scratch = tempfile::tempdir().unwrap();
    assert_eq!(roro(scratch.path(), "new mine").0, 0);
    assert_eq!(roro(scratch.path(), "check --deny-warnings --content mine").0, 0);
    assert_eq!(roro(&scratch.path().join("mine"), "fmt --check").0, 0);
    let workflow =
        fs::read_to_string(scratch.path().join("mine/.github/workflows/content.yml")).unwrap();
    assert!(workflow.contains("roro check --deny-warnings --github"));
    let (status, _, errors) = roro(scratch.path(), "new mine");
    assert!(status == 2 && errors.contains("is not empty"));
    assert!(roro(scratch.path(), "completions fish").1.contains("deny-warnings"));
}

#[test]
fn a_pack_is_checked_and_depends_on_the_content_alone() {
    let (first, second) = (Project::default(), Project::default());
    second.write(".DS_Store", "litter");
    second.write("tests/mine.ron", "Scenario(rules: \"rorocube\")");
    let packed = |project: &Project| {
        (
            roro(&project.root, "pack --content . --out ../a.pack").0,
            fs::read(project.root.join("../a.pack")).ok(),
        )
    };
    assert!(packed(&first) == packed(&second));
    let files = pack::read(&first.root.join("../a.pack")).unwrap();
    assert_eq!(
        link(&folder::from_memory(files)).content.unwrap().sources[STAGE].text.as_deref().unwrap(),
        first.read(STAGE)
    );

    let broken = Project::default();
    broken.write("art/scenes/story.svg", "<svg");
    assert_eq!(packed(&broken), (1, None));
}

#[test]
fn a_pack_in_format_1_opens_and_any_damage_to_it_is_refused() {
    let (sample, scratch) =
        (repository().join("tests/samples/pack-format-1.pack"), tempfile::tempdir().unwrap());
    assert_eq!(
        pack::read(&sample).unwrap(),
        [("bots/a.ron".to_owned(), b"Bot(extends: \"good\")\n".to_vec())]
    );
    let (whole, copy) = (fs::read(sample).unwrap(), scratch.path().join("a.pack"));
    for at in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[at] ^= 1;
        for damaged in [&flipped[..], &whole[..at]] {
            fs::write(&copy, damaged).unwrap();
            assert!(pack::read(&copy).unwrap_err().to_string().contains("damaged"), "at byte {at}");
        }
    }
}

#[test]
fn a_shipped_folder_has_the_game_the_pack_and_the_licences() {
    let project = Project::default();
    project.write("../rorocube", "a letter");
    let ship = |out: &str| {
        roro(&project.root, &format!("ship --content . --game ../rorocube --out {out}")).0
    };
    assert_eq!(ship("../dist"), 2, "that is no program");
    project.write("../rorocube", "\x7fELF and so on");
    assert_eq!(roro(&project.root, "pack --content . --out game.ron").0, 2);
    assert_eq!([ship("../dist"), ship("../dist"), ship(".."), ship("art/dist")], [0, 0, 2, 2]);
    for file in [
        "rorocube",
        "game.pack",
        "licences/rorocube-mit.txt",
        "licences/third-party.txt",
        "licences/fonts-noto-sans-licence.txt",
    ] {
        assert!(project.root.join("../dist").join(file).is_file(), "{file}");
    }
}
