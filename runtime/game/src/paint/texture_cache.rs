//! Decoded pictures and their textures, made when first drawn and dropped when long unused.

use std::{collections::HashMap, sync::Arc};

use egui::{Color32, Context, Pos2, Rect, TextureHandle, TextureId, TextureOptions, Vec2};
use rorocube_schemas::{SourceFile, Sources};

use super::{Picture, picture::Part};

/// Past this, the textures that have gone longest unused are dropped.
const TEXTURE_BYTES: usize = 40 << 20;
/// Past this, the bitmaps that have gone longest unused are dropped, to be decoded again if need be.
const BITMAP_BYTES: usize = 128 << 20;

#[derive(Default)]
pub(crate) struct TextureCache {
    files: HashMap<String, Tried>,
    /// By their files' hashes, each with the frame in which it was last used.
    pictures: HashMap<u64, (Picture, u64)>,
    textures: HashMap<TextureKey, Rendered>,
    frame: u64,
}

struct Tried {
    /// Of the last bytes tried.
    hash: u64,
    /// The last that decoded, with its size, so that a half-written file changes nothing on screen.
    good: Option<(Arc<SourceFile>, Vec2)>,
}

/// Which pixels of a picture are wanted.
#[derive(Clone, Copy)]
pub(crate) struct TextureRequest<'a> {
    pub part: Part<'a>,
    /// How large an area is drawn; or, for a layer, the whole picture.
    pub pixels: Vec2,
    pub grey: bool,
    pub smooth: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TextureKey {
    file: u64,
    layer: u64,
    area: [u32; 4],
    pixels: [u32; 2],
    grey: bool,
    smooth: bool,
}

struct Rendered {
    /// An empty layer has none.
    texture: Option<(TextureHandle, Rect)>,
    used: u64,
}

impl TextureCache {
    /// The size of a file's picture, which is decoded if it is new.
    pub fn size(&mut self, file: &Arc<SourceFile>) -> Option<Vec2> {
        if self.files.get(&file.path).is_none_or(|tried| tried.hash != file.hash) {
            let old = self.files.remove(&file.path).and_then(|tried| tried.good);
            let new = self.picture(file).map(|picture| (file.clone(), picture.size()));
            if let Some((replaced, _)) =
                old.as_ref().filter(|(old, _)| new.is_some() && old.hash != file.hash)
            {
                self.textures.retain(|key, _| key.file != replaced.hash);
                self.pictures.remove(&replaced.hash);
            }
            self.files.insert(file.path.clone(), Tried { hash: file.hash, good: new.or(old) });
        }
        Some(self.files.get(&file.path)?.good.as_ref()?.1)
    }

    fn picture(&mut self, file: &SourceFile) -> Option<&Picture> {
        if !self.pictures.contains_key(&file.hash) {
            let mut bitmaps: Vec<_> = self
                .pictures
                .iter()
                .map(|(hash, (picture, used))| (*used, *hash, picture.bytes()))
                .filter(|(.., bytes)| *bytes > 0)
                .collect();
            bitmaps.sort_unstable();
            let mut total = 0;
            for (_, hash, bytes) in bitmaps.into_iter().rev() {
                total += bytes;
                if total > BITMAP_BYTES {
                    self.pictures.remove(&hash);
                }
            }
            // Why a picture does not decode is for the deep checks to say.
            self.pictures.insert(file.hash, (Picture::open(file).ok()?, self.frame));
        }
        let (picture, used) = self.pictures.get_mut(&file.hash)?;
        *used = self.frame;
        Some(picture)
    }

    /// A texture from a file whose [`Self::size`] has been asked for, and the area of the picture that it covers.
    pub fn texture(
        &mut self,
        ctx: &Context,
        file: &SourceFile,
        request: TextureRequest,
    ) -> Option<(TextureId, Rect)> {
        let (file, size) = self.files.get(&file.path)?.good.clone()?;
        let TextureRequest { part, grey, smooth, .. } = request;
        let pixels = request.pixels.round().max(Vec2::splat(1.0));
        let (layer, area) = match part {
            Part::Area(area) => (0, area),
            Part::Layer(id) => {
                (SourceFile::hash_of(id.as_bytes()), Rect::from_min_size(Pos2::ZERO, size))
            }
        };
        let key = TextureKey {
            file: file.hash,
            layer,
            area: [area.min.x, area.min.y, area.max.x, area.max.y].map(f32::to_bits),
            pixels: [pixels.x as u32, pixels.y as u32],
            grey,
            smooth,
        };
        if !self.textures.contains_key(&key) {
            let max_side = ctx.input(|input| input.max_texture_side);
            let rendered = self.picture(&file)?.render(part, pixels / area.size(), max_side);
            let texture = rendered.map(|(mut image, covers)| {
                if grey {
                    image.pixels_mut().iter_mut().for_each(|pixel| *pixel = drained(*pixel));
                }
                let options = if smooth { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
                (ctx.load_texture("sprite", image, options), covers)
            });
            self.textures.insert(key, Rendered { texture, used: 0 });
        }
        let rendered = self.textures.get_mut(&key)?;
        rendered.used = self.frame;
        rendered.texture.as_ref().map(|(texture, covers)| (texture.id(), *covers))
    }

    /// Drops the pictures of files that are gone.
    pub fn forget_all_but(&mut self, sources: &Sources) {
        for (_, tried) in self.files.extract_if(|path, _| !sources.contains_key(path)) {
            tried.good.and_then(|(file, _)| self.pictures.remove(&file.hash));
        }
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
