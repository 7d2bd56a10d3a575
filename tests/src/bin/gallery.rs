//! Draws every screen, in every language, into the folder that is named: on two desktops and three phones, or at
//! the sizes that follow it, such as `390x844`.

use std::{env, error::Error, fs, path::PathBuf};

use rorocube_game::Device;
use rorocube_testing::{shipped, tour_with};

const SIZES: [&str; 5] = ["800x600", "1920x1080", "390x844", "360x640", "844x390"];
/// A window with a shorter side than this is taken for a phone's.
const PHONE_SIDE: u32 = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name a folder for the pictures")?);
    fs::create_dir_all(&folder)?;
    let (named, mut saved) = (Vec::from_iter(env::args().skip(2)), Vec::new());
    for size in if named.is_empty() { SIZES.map(String::from).into() } else { named } {
        let (width, height) = size.split_once('x').ok_or("a size is written as 390x844")?;
        let pixels: [u32; 2] = [width.parse()?, height.parse()?];
        let device =
            if pixels[0].min(pixels[1]) < PHONE_SIDE { Device::Touch } else { Device::Keys };
        for (position, language) in shipped().game.languages.iter().enumerate() {
            let mut count = 0;
            tour_with(device, position, pixels, |name, player| {
                count += 1;
                saved.push(
                    player.camera.picture().save(
                        folder.join(format!("{size}-{}-{count:02}-{name}.png", language.code)),
                    ),
                );
            });
        }
    }
    Ok(saved.into_iter().collect::<Result<(), _>>()?)
}
