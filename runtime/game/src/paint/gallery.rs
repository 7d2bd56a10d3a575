//! Decoded pictures and their textures, made when first drawn and dropped when long unused.

use std::{collections::HashMap, sync::Arc};

use egui::{Color32, Context, Rect, TextureHandle, TextureId, TextureOptions, Vec2};
use rorocube_schemas::{SourceFile, Sources};

use super::Picture;

/// Past this, the textures that have gone longest unused are dropped.
const TEXTURE_BYTES: usize = 40 << 20;

#[derive(Default)]
pub(crate) struct Gallery {
    pictures: HashMap<String, Decoded>,
    textures: HashMap<TextureKey, Rendered>,
    frame: u64,
}

struct Decoded {
    /// Of the last bytes tried.
    tried: u64,
    /// The last that decoded, with their hash, so that a half-written file changes nothing on screen.
    good: Option<(u64, Arc<Picture>)>,
}

#[derive(PartialEq, Eq, Hash)]
struct TextureKey {
    file: u64,
    layer: u64,
    pixels: [u32; 2],
    grey: bool,
}

struct Rendered {
    /// An empty layer has none.
    texture: Option<(TextureHandle, Rect)>,
    used: u64,
}

impl Gallery {
    /// A file's picture, and the hash that names its textures.
    pub fn picture(&mut self, file: &SourceFile) -> Option<(u64, Arc<Picture>)> {
        if self.pictures.get(&file.path).is_none_or(|decoded| decoded.tried != file.hash) {
            let old = self.pictures.remove(&file.path).and_then(|decoded| decoded.good);
            // Why a picture does not decode is for the deep checks to say.
            let new = Picture::decode(file).ok().map(|picture| (file.hash, Arc::new(picture)));
            if let Some((replaced, _)) = old.as_ref().filter(|_| new.is_some()) {
                self.textures.retain(|key, _| key.file != *replaced);
            }
            let good = new.or(old);
            self.pictures.insert(file.path.clone(), Decoded { tried: file.hash, good });
        }
        self.pictures.get(&file.path)?.good.clone()
    }

    /// A layer's texture when the whole picture is `pixels` large, and the part of the picture that it covers.
    pub fn texture(
        &mut self,
        ctx: &Context,
        (file, picture): &(u64, Arc<Picture>),
        layer: Option<&str>,
        pixels: Vec2,
        grey: bool,
    ) -> Option<(TextureId, Rect)> {
        let pixels = pixels.round().max(Vec2::splat(1.0));
        let name = layer.map_or(0, |id| SourceFile::hash_of(id.as_bytes()));
        let key = TextureKey {
            file: *file,
            layer: name,
            pixels: [pixels.x as u32, pixels.y as u32],
            grey,
        };
        let rendered = self.textures.entry(key).or_insert_with(|| {
            let max_side = ctx.input(|input| input.max_texture_side);
            let texture = picture.render(layer, pixels / picture.size(), max_side).map(
                |(mut image, covers)| {
                    if grey {
                        image.pixels_mut().iter_mut().for_each(|pixel| *pixel = drained(*pixel));
                    }
                    (ctx.load_texture("sprite", image, TextureOptions::LINEAR), covers)
                },
            );
            Rendered { texture, used: 0 }
        });
        rendered.used = self.frame;
        rendered.texture.as_ref().map(|(texture, covers)| (texture.id(), *covers))
    }

    /// Drops the pictures of files that are gone.
    pub fn forget_all_but(&mut self, sources: &Sources) {
        self.pictures.retain(|path, _| sources.contains_key(path));
    }

    pub fn end_frame(&mut self) {
        let bytes = |rendered: &Rendered| {
            rendered.texture.as_ref().map_or(0, |(texture, _)| texture.byte_size())
        };
        // A blink comes round every few seconds, so what was drawn lately is kept whatever its size.
        const LATELY: u64 = 600;
        self.frame += 1;
        if !self.frame.is_multiple_of(30) {
            return;
        }
        let mut total: usize = self.textures.values().map(bytes).sum();
        let mut ages: Vec<_> =
            self.textures.values().map(|rendered| (rendered.used, bytes(rendered))).collect();
        ages.sort_unstable();
        let mut oldest_kept = 0;
        for (used, size) in ages {
            let is_large = total > 2 * TEXTURE_BYTES && used + 1 < self.frame;
            if is_large || total > TEXTURE_BYTES && used + LATELY < self.frame {
                (total, oldest_kept) = (total - size, used + 1);
            }
        }
        self.textures.retain(|_, rendered| rendered.used >= oldest_kept);
    }
}

fn drained(pixel: Color32) -> Color32 {
    let light =
        ((u32::from(pixel.r()) * 77 + u32::from(pixel.g()) * 150 + u32::from(pixel.b()) * 29) >> 8)
            as u8;
    Color32::from_rgba_premultiplied(light, light, light, pixel.a())
}
