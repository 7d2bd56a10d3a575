//! Pictures as artists export them: what passes the check is what is drawn.

use std::{fs, io::Cursor, sync::Arc};

use egui::{Color32, Rect, pos2};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage, codecs::gif::GifEncoder};
use rorocube_game::SpritePainter;
use rorocube_headless::HeadlessRenderer;
use rorocube_schemas::{Code, Content, link, pack};
use rorocube_testing::{shipped, with_files};
use serde_json::{Value, json};

const SIDE: u32 = 64;
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

fn encoded(
    width: u32,
    height: u32,
    format: ImageFormat,
    pixel: impl Fn(u32, u32) -> [u8; 4],
) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::from(RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y))))
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

fn svg(inside: &str) -> Vec<u8> {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 21000 21000'>\n{inside}</svg>")
        .into()
}

fn embedding(bytes: &[u8]) -> String {
    let escaped: String = bytes.iter().map(|byte| format!("%{byte:02X}")).collect();
    format!("<image width='21000' height='21000' href='data:image/png,{escaped}'/>")
}

/// The shipped content with one more sprite, `probe`, and what the check says of it.
fn with_sprite(name: &str, bytes: &[u8], fields: &str) -> (Arc<Content>, Vec<(Code, String)>) {
    let manifest = format!("Art(sprites: {{\"probe\": (file: \"{name}\", {fields})}})");
    let content =
        with_files(&[("art/probe.ron", manifest.as_bytes()), (&format!("art/{name}"), bytes)])
            .content
            .unwrap();
    let own = content.sources.iter().filter(|(path, _)| path.starts_with("art/probe"));
    let problems =
        rorocube_tools::check::all(&own.map(|(path, file)| (path.clone(), file.clone())).collect());
    let problems = problems
        .into_iter()
        .filter(|problem| problem.file == "art/probe.ron" && problem.code != Code::Unused);
    (
        content,
        problems
            .map(|problem| (problem.code, format!("{} | {}", problem.message, problem.help)))
            .collect(),
    )
}

/// A sprite on white, filling the picture, this many seconds into its animation.
fn drawn(content: &Content, id: &str, time: f32) -> RgbaImage {
    let (mut camera, mut easel) = (HeadlessRenderer::new([SIDE; 2], 1.0), SpritePainter::default());
    camera.frame(0.0, Vec::new(), |ui| {
        let area = Rect::from_min_max(pos2(0.0, 0.0), pos2(SIDE as f32, SIDE as f32));
        ui.painter().rect_filled(area.expand(4.0), 0.0, Color32::WHITE);
        easel.sprite(ui.painter(), content, &id.into(), area, time);
    });
    camera.picture()
}

fn is_all(picture: &RgbaImage, color: [u8; 4]) -> bool {
    picture
        .pixels()
        .all(|pixel| pixel.0.iter().zip(color).all(|(own, other)| own.abs_diff(other) < 6))
}

#[test]
fn each_format_is_drawn_whatever_its_name_says() {
    let blue = |format| encoded(8, 8, format, |_, _| BLUE);
    let square = svg("<rect width='21000' height='21000' fill='blue'/>");
    let utf16 = format!("\u{feff}{}", String::from_utf8_lossy(&square))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut zipped, &square).unwrap();
    let files = [
        ("probe.jpg", blue(ImageFormat::Jpeg)),
        ("probe.png", blue(ImageFormat::Jpeg)),
        ("probe.webp", blue(ImageFormat::WebP)),
        ("probe.GIF", blue(ImageFormat::Gif)),
        ("probe.svg", blue(ImageFormat::Png)),
        ("probe.svg", square),
        ("probe.svg", utf16),
        ("probe.svg", zipped.finish().unwrap()),
        ("probe.svg", svg(&embedding(&blue(ImageFormat::Png)))),
        ("probe.svg", svg(&embedding(&blue(ImageFormat::Jpeg)))),
    ];
    for (index, (name, bytes)) in files.iter().enumerate() {
        let (content, problems) = with_sprite(name, bytes, "");
        assert!(
            problems.is_empty() && is_all(&drawn(&content, "probe", 0.0), BLUE),
            "file {index}: {problems:?}"
        );
    }
}

#[test]
fn a_photograph_is_turned_the_way_that_its_camera_says() {
    let plain = encoded(32, 32, ImageFormat::Jpeg, |x, _| if x < 16 { RED } else { BLUE });
    // One Exif field: orientation 6, which is a quarter turn clockwise.
    let exif =
        b"\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let picture = drawn(
        &with_sprite("probe.jpg", &[&plain[..2], exif, &plain[2..]].concat(), "").0,
        "probe",
        0.0,
    );
    assert!(picture[(56, 8)][0] > 200 && picture[(8, 56)][2] > 200);
}

#[test]
fn what_cannot_be_used_or_is_not_drawn_is_named_with_its_fix() {
    let noisy = |format| {
        encoded(64, 64, format, |x, y| [(x * y) as u8, (x * 37) as u8, (y * 91) as u8, 255])
    };
    let cut = |bytes: Vec<u8>| bytes[..bytes.len() * 2 / 3].to_vec();
    let mut animated = Vec::new();
    GifEncoder::new(&mut animated)
        .encode_frames(
            [RED, BLUE].map(|color| image::Frame::new(RgbaImage::from_pixel(4, 4, Rgba(color)))),
        )
        .unwrap();
    let cases = [
        (
            cut(noisy(ImageFormat::Png)),
            Code::BadAsset,
            "its PNG data is cut short or damaged | copy or export it again",
        ),
        (cut(noisy(ImageFormat::Jpeg)), Code::BadAsset, "its JPEG data is cut short or damaged"),
        (cut(noisy(ImageFormat::WebP)), Code::BadAsset, "its WEBP data is cut short or damaged"),
        (cut(noisy(ImageFormat::Gif)), Code::BadAsset, "its GIF data is cut short or damaged"),
        (cut(svg("<rect width='9' height='9'/>")), Code::BadAsset, "its XML is cut short"),
        (svg("<g></h>"), Code::BadAsset, "its XML is broken at line 2, column 4"),
        (
            b"8BPS\0\x01\0\0\0\0\0\0".to_vec(),
            Code::BadAsset,
            "its format is PSD | export it as SVG, PNG",
        ),
        (b"<!DOCTYPE html><html><br></html>".to_vec(), Code::BadAsset, "it is a web page"),
        (
            b"version https://git-lfs.github.com/spec/v1\n".to_vec(),
            Code::BadAsset,
            "Git LFS pointer",
        ),
        (
            encoded(8193, 1, ImageFormat::Png, |_, _| RED),
            Code::BadAsset,
            "longer than the limit of 8192 px",
        ),
        (
            svg("<text>Exit</text>"),
            Code::NotDrawn,
            "drawn without its text, on line 2 | turn the text into paths",
        ),
        (
            svg("<rect><animate attributeName='x'/></rect>"),
            Code::NotDrawn,
            "drawn without its animation",
        ),
        (
            svg("<image width='9' height='9' href='photo.png'/>"),
            Code::NotDrawn,
            "links to, `photo.png`, on line 2 | embed",
        ),
        (
            svg(&embedding(&cut(noisy(ImageFormat::Png)))),
            Code::NotDrawn,
            "a picture inside it, since its PNG data is cut short",
        ),
        (svg("<use href='other.svg#a'/>"), Code::NotDrawn, "links to, `other.svg#a`"),
        (svg("<image href='data:image/png;base64,!'/>"), Code::NotDrawn, "its base64 is damaged"),
        (svg("<style>@keyframes a {}</style>"), Code::NotDrawn, "drawn without its animation"),
        (svg("<foreignObject><div/></foreignObject>"), Code::NotDrawn, "drawn without its HTML"),
        (svg("<rect fill='var(--ink)'/>"), Code::NotDrawn, "its CSS variables"),
        (
            svg(&embedding(&svg("<text>Exit</text>"))),
            Code::NotDrawn,
            "its text, on line 2 of a picture inside it",
        ),
        (animated, Code::NotDrawn, "any frame but its first"),
    ];
    for (bytes, code, words) in cases {
        let problems = with_sprite("probe.png", &bytes, "").1;
        assert!(
            matches!(&problems[..], [(own, said)] if *own == code && said.contains(words)),
            "{words}: {problems:?}"
        );
    }
    assert_eq!(
        with_sprite(
            "probe.svg",
            &svg("<g style='display: none'><text>Note</text></g><text> </text><style>.a, .b { display: none; }</style><text class='b'>Note</text>"),
            ""
        )
        .1,
        []
    );
}

#[test]
fn clear_pixels_leave_no_rim_when_a_picture_is_shrunk() {
    let disc = encoded(500, 500, ImageFormat::Png, |x, y| {
        if (x as f32 - 250.0).hypot(y as f32 - 250.0) < 200.0 { WHITE } else { [0; 4] }
    });
    assert!(is_all(&drawn(&with_sprite("probe.png", &disc, "").0, "probe", 0.0), WHITE));
}

#[test]
fn pixel_art_stays_sharp_only_when_asked() {
    let checks = encoded(4, 4, ImageFormat::Png, |x, y| if (x + y) % 2 == 0 { RED } else { BLUE });
    let is_sharp = |fields| {
        drawn(&with_sprite("probe.png", &checks, fields).0, "probe", 0.0)
            .pixels()
            .all(|pixel| [RED, BLUE].contains(&pixel.0))
    };
    assert!(is_sharp("smooth: false") && !is_sharp(""));
}

/// Red, blue and white frames of 4 px, in a green margin of 1 px with gaps of 2.
fn spaced_sheet() -> Vec<u8> {
    encoded(18, 6, ImageFormat::Png, |x, y| match (x.wrapping_sub(1), y) {
        (0..4, 1..5) => RED,
        (6..10, 1..5) => BLUE,
        (12..16, 1..5) => WHITE,
        _ => GREEN,
    })
}

#[test]
fn each_frame_of_a_sheet_has_clean_edges_and_its_own_time() {
    let fields = "length_ms: 1000, sheet: (columns: 3, rows: 1, margin: 1, spacing: 2, frames: [1, 0], holds: [1, 3])";
    let (content, problems) = with_sprite("probe.png", &spaced_sheet(), fields);
    assert_eq!(problems, []);
    for (time, color) in [(0.0, BLUE), (0.24, BLUE), (0.26, RED), (5.0, RED)] {
        assert!(is_all(&drawn(&content, "probe", time), color), "at {time}");
    }
    let problem = |sheet: &str| {
        with_sprite("probe.png", &spaced_sheet(), &format!("sheet: ({sheet})")).1.remove(0).0
    };
    assert_eq!(
        ["columns: 4, rows: 1", "columns: 3, rows: 1, margin: 3"].map(problem),
        [Code::UnevenSheet, Code::BadAsset]
    );
}

/// The content after importing an export of [`spaced_sheet`], whose frames are at these places.
fn imported(frames: Value, tags: Value) -> Result<Arc<Content>, String> {
    let (folder, sources) = (tempfile::tempdir().unwrap(), &shipped().sources);
    let export = json!({ "frames": frames, "meta": { "image": "C:\\art\\Hero Sheet.png", "frameTags": tags } });
    fs::write(folder.path().join("Hero Sheet.png"), spaced_sheet()).unwrap();
    fs::write(folder.path().join("hero.json"), export.to_string()).unwrap();
    let (changes, _) =
        rorocube_tools::project::import(sources, &folder.path().join("hero.json"), None)
            .map_err(|refusal| refusal.to_string())?;
    Ok(link(&changes.over(sources)).content.unwrap())
}

fn frame(x: u32, canvas: u32, duration: u32) -> Value {
    json!({ "frame": {"x": x, "y": 1, "w": 4, "h": 4}, "rotated": false, "duration": duration,
        "spriteSourceSize": {"x": canvas - 4, "y": 0, "w": 4, "h": 4}, "sourceSize": {"w": canvas, "h": canvas} })
}

#[test]
fn aseprite_s_tags_become_animations() {
    let frames = json!({ "hero 0": frame(1, 4, 100), "hero 1": frame(7, 4, 300), "hero 2": frame(13, 4, 100) });
    let tags = json!([
        { "name": "Walk Left", "from": 0, "to": 1, "direction": "forward" },
        { "name": "bob", "from": 0, "to": 2, "direction": "pingpong" },
        { "name": "fall", "from": 1, "to": 2, "direction": "reverse", "repeat": "1" },
    ]);
    let content = imported(frames, tags).unwrap();
    let moments = [
        ("walk-left", [(0.05, RED), (0.35, BLUE), (0.45, RED)]),
        ("bob", [(0.45, WHITE), (0.55, BLUE), (0.85, RED)]),
        ("fall", [(0.05, WHITE), (0.15, BLUE), (0.45, BLUE)]),
    ];
    for (tag, moments) in moments {
        for (time, color) in moments {
            assert!(
                is_all(&drawn(&content, &format!("hero-sheet.{tag}"), time), color),
                "{tag} at {time}"
            );
        }
    }
    assert_eq!(
        *content.sprites["hero-sheet.bob"].file.bytes,
        spaced_sheet(),
        "a later export can replace it"
    );
}

#[test]
fn trimmed_and_packed_frames_are_put_back_on_their_canvas() {
    let content = imported(json!([frame(7, 8, 100), frame(1, 8, 100)]), json!([])).unwrap();
    for (time, color) in [(0.05, BLUE), (0.15, RED)] {
        let picture = drawn(&content, "hero-sheet", time);
        assert_eq!(
            [(33, 0), (63, 31), (31, 0), (63, 32)].map(|at| picture[at].0),
            [color, color, WHITE, WHITE]
        );
    }
    assert!(
        imported(json!([frame(16, 8, 100)]), json!([]))
            .unwrap_err()
            .contains("frame 0 lies outside the picture")
    );
    let layers = json!({ "hero (body) 0": frame(1, 4, 100), "hero (hat) 0": frame(7, 4, 100) });
    assert!(imported(layers, json!([])).unwrap_err().contains("Split Layers off"));
    assert!(
        imported(json!(7), json!([]))
            .unwrap_err()
            .contains("not the JSON of an Aseprite sprite sheet")
    );
}

#[test]
fn a_sketch_that_no_manifest_names_is_neither_reported_nor_packed() {
    let sources = &with_files(&[("art/sketch.jpg", b"anything")]).content.unwrap().sources.clone();
    assert_eq!(rorocube_tools::check::all(sources), []);
    assert!(pack::write(sources).unwrap() == pack::write(&shipped().sources).unwrap());
}
