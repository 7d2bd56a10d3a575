//! Other programs' files: each is refused with a reason, or leaves every file of the project sound.

use std::{
    fs,
    io::{Cursor, Read, Write},
    sync::LazyLock,
};

use rorocube_schemas::Changes;
use rorocube_tools::{project, sheet};
use serde_json::json;
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{FEW_FILES, SCRATCH};

/// Comes between the parts of a workbook, as the fuzzer has them.
const SEAM: u8 = 0;

/// The name and the bytes of each part of an exported workbook.
static PARTS: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let mut archive = ZipArchive::new(Cursor::new(exported("a.xlsx").remove(0))).unwrap();
    let count = archive.len();
    let part = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().to_string(), bytes)
    };
    (0..count).map(part).collect()
});

pub(super) fn exported(name: &str) -> Vec<Vec<u8>> {
    let mut export = sheet::Export::default();
    export.languages = vec!["zh-Hans".into()];
    let mut few = (*crate::shipped()).clone();
    few.sources = FEW_FILES.clone();
    let mut bytes = export.to_file(&few.into(), name.as_ref()).unwrap();
    // The fuzzer tries more inputs when they are short, and the interface's lines are all alike.
    if !name.ends_with("xlsx") {
        let entries = bytes[..6000].iter().rposition(|byte| *byte == b'\n').unwrap();
        bytes.truncate(entries + 1);
    }
    vec![bytes]
}

fn assert_sound(changes: &Changes) {
    changes.0.values().flatten().for_each(|file| assert_eq!(file.problems, []));
}

fn import(name: &str, bytes: &[u8]) {
    match sheet::import(&FEW_FILES, name, bytes) {
        Ok(imported) => assert_sound(&imported.changes),
        Err(problems) => assert!(
            !problems.is_empty()
                && problems.iter().all(|problem| !problem.render(false).is_empty())
        ),
    }
}

pub(super) fn sheet(bytes: &[u8]) {
    import("a.csv", bytes);
}

pub(super) fn catalogue(bytes: &[u8]) {
    import("a.po", bytes);
}

pub(super) fn workbook_seeds() -> Vec<Vec<u8>> {
    let parts: Vec<_> = PARTS.iter().map(|(_, bytes)| bytes.clone()).collect();
    [exported("a.xlsx"), vec![parts.join(&SEAM)]].concat()
}

/// As it is; and as the parts of a sound archive, since otherwise nothing would get past its checksums.
pub(super) fn workbook(bytes: &[u8]) {
    import("a.xlsx", bytes);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for ((name, _), part) in PARTS.iter().zip(bytes.split(|byte| *byte == SEAM)) {
        archive.start_file(name, stored).unwrap();
        archive.write_all(part).unwrap();
    }
    import("a.xlsx", &archive.finish().unwrap().into_inner());
}

pub(super) fn aseprite_seeds() -> Vec<Vec<u8>> {
    let frame = |x: u32, side: u32| {
        let area = |x| json!({ "x": x, "y": 0, "w": side, "h": side });
        json!({ "frame": area(x), "spriteSourceSize": area(0), "sourceSize": { "w": 8, "h": 8 }, "duration": 90 })
    };
    let tags =
        json!([{ "name": "hop", "from": 0, "to": 1, "direction": "pingpong", "repeat": "2" }]);
    [json!([frame(0, 8), frame(8, 8)]), json!({ "a 0": frame(0, 8), "a 1": frame(9, 5) })]
        .map(|frames| json!({ "frames": frames, "meta": { "frameTags": tags } }).to_string().into())
        .into()
}

pub(super) fn aseprite(bytes: &[u8]) {
    let location = SCRATCH.with(|scratch| scratch.path().join("a.json"));
    if !location.exists() {
        image::RgbaImage::new(16, 8).save(location.with_extension("png")).unwrap();
    }
    fs::write(&location, bytes).unwrap();
    match project::import(&FEW_FILES, &location, None) {
        Ok((changes, _)) => assert_sound(&changes),
        Err(refusal) => assert!(!refusal.to_string().is_empty()),
    }
}
