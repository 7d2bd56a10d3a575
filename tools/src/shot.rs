//! The game's own picture of a stage, drawn without a display.

use std::{io::Cursor, path::Path, sync::Arc};

use image::{DynamicImage, ImageFormat};
use rorocube_game::{Device, Game, Launch, Save};
use rorocube_headless::HeadlessRenderer;
use rorocube_schemas::{
    Content, folder,
    model::{BotId, LanguageId, StageId},
};
use rorocube_sim::Ticks;

/// What to take a picture of.
pub struct Request {
    /// The stage.
    pub stage: StageId,
    /// Its seed.
    pub seed: u64,
    /// How far into play.
    pub tick: Ticks,
    /// Who plays until then, if anyone.
    pub bot: Option<BotId>,
    /// Without it, the game's first.
    pub language: Option<LanguageId>,
    /// Width and height.
    pub pixels: [u32; 2],
}

/// The picture, as a PNG file's bytes.
pub fn png(content: &Arc<Content>, request: &Request) -> image::ImageResult<Vec<u8>> {
    encoded(content, request, ImageFormat::Png)
}

/// The picture, in the format that a file of this name should have: PNG, unless its extension names another.
pub fn for_file(
    content: &Arc<Content>,
    request: &Request,
    location: &Path,
) -> Result<Vec<u8>, String> {
    let extension = folder::extension(&location.to_string_lossy());
    let format = ImageFormat::from_extension(&extension).unwrap_or(ImageFormat::Png);
    if !format.writing_enabled()
        || ["svg", "pdf", "heic", "jxl", "psd"].contains(&extension.as_str())
    {
        return Err(format!(
            "a picture is not written as .{extension}; name a .png, .jpg, .webp or .gif file"
        ));
    }
    encoded(content, request, format).map_err(|error| error.to_string())
}

fn encoded(
    content: &Arc<Content>,
    request: &Request,
    format: ImageFormat,
) -> image::ImageResult<Vec<u8>> {
    let launch = Launch { seed: request.seed, same_seed: true, language: request.language.clone() };
    let mut game = Game::new(content.clone(), Save::default(), launch);
    if request.pixels[0] < request.pixels[1] {
        game.set_device(Device::Touch);
    }
    game.set_autopilot(request.bot.clone());
    game.open_stage(&request.stage, false);
    game.skip(request.tick);
    let mut camera = HeadlessRenderer::new(request.pixels, 1.0);
    // The fonts that the first frame asks for arrive in the second.
    for _ in 0..2 {
        camera.frame(0.0, Vec::new(), |ui| game.ui(ui, false));
    }
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::from(camera.picture()).write_to(&mut bytes, format)?;
    Ok(bytes.into_inner())
}
