//! Draws every screen, in every language and at two sizes, into the folder that is named.

use std::{env, error::Error, fs, path::PathBuf};

use rorocube_testing::{shipped, tour};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name a folder for the pictures")?);
    fs::create_dir_all(&folder)?;
    let mut saved = Vec::new();
    for pixels in [[800, 600], [1920, 1080]] {
        for (position, language) in shipped().game.languages.iter().enumerate() {
            let mut count = 0;
            tour(position, pixels, |name, player| {
                count += 1;
                saved.push(player.camera.picture().save(
                    folder.join(format!("{}-{}-{count:02}-{name}.png", pixels[0], language.code)),
                ));
            });
        }
    }
    Ok(saved.into_iter().collect::<Result<(), _>>()?)
}
