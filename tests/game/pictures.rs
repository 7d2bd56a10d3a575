//! Every screen against its stored picture. `UPDATE_PICTURES=1` stores them anew.

use std::{env, io::Cursor};

use image::{Rgba, RgbaImage};
use rorocube_testing::{Player, changed, repository, tour, with_files};

#[test]
fn the_screens_look_as_they_did() {
    let (folder, mut changed) = (repository().join("tests/game/pictures"), Vec::new());
    tour(1, [400, 300], |name, player| {
        let (path, picture) = (folder.join(format!("{name}.png")), player.camera.picture());
        if env::var_os("UPDATE_PICTURES").is_some() {
            picture.save(&path).unwrap();
        }
        // A few pixels may round differently on another processor.
        let differs =
            |(a, b): &(&Rgba<u8>, &Rgba<u8>)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 8);
        if image::open(&path)
            .unwrap()
            .into_rgba8()
            .pixels()
            .zip(picture.pixels())
            .filter(differs)
            .count()
            > 20
        {
            let new = env::temp_dir().join(format!("rorocube-{name}.png"));
            picture.save(&new).unwrap();
            changed.push(new);
        }
    });
    assert!(
        changed.is_empty(),
        "these differ from the pictures in {}: {changed:#?}",
        folder.display()
    );
}

#[test]
fn a_png_sheet_animates_like_any_other_sprite() {
    let (green, magenta) = (Rgba([0, 255, 0, 255]), Rgba([255, 0, 255, 255]));
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_fn(64, 32, |x, _| if x < 32 { green } else { magenta })
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let manifest = r#"Art(sprites: {"blink": (file: "blink.png", sheet: (columns: 2, rows: 1), length_ms: 2000, looping: true)})"#;
    let teacher = changed("characters/teacher.ron", "background.teacher", "blink");
    let files = [
        ("art/blink.png", &png.get_ref()[..]),
        ("art/blink.ron", manifest.as_bytes()),
        ("characters/teacher.ron", teacher.as_bytes()),
    ];
    let mut player = Player::playing(with_files(&files).content.unwrap(), "mission-1-1");
    for color in [green, magenta, green] {
        player.wait(0.5);
        assert_eq!(*player.camera.picture().get_pixel(70, 56), color);
        player.wait(0.5);
    }
}
