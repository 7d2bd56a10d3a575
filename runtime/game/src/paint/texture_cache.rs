//! Textures, rasterised when first drawn and dropped when long unused.

use std::{collections::HashMap, sync::Arc, task::Poll};

use egui::{ColorImage, Context, Pos2, Rect, TextureHandle, TextureId, TextureOptions, Vec2};
use rorocube_assets::{Job, MediaLoader, Part, Raster};
use rorocube_schemas::{SourceFile, Sources};

use super::pictures::Pictures;

/// Past this, the textures that have gone longest unused are dropped.
const TEXTURE_BYTES: usize = 40 << 20;
/// The most pixels of one texture in a browser. A phone's background would have several times as many, and
/// handing those to the GPU would hold up a frame.
const REMOTE_PIXELS: f32 = 1_500_000.0;

#[derive(Default)]
pub(crate) struct TextureCache {
    pub loader: MediaLoader,
    pictures: Pictures,
    textures: HashMap<TextureKey, Rendered>,
    /// The textures that are being rasterised. An empty layer comes to `None`.
    jobs: HashMap<TextureKey, Job<Option<(ColorImage, Rect)>>>,
    frame: u64,
    /// Whether this frame has gone without a picture, or made do with another version, as it was not ready.
    is_incomplete: bool,
    /// Whether some file has changed since the textures of its old version were last dropped.
    has_outdated: bool,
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
    path: u64,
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
    /// Starts to decode a file that will soon be drawn.
    pub fn preload(&mut self, file: &Arc<SourceFile>) {
        self.pictures.preload(file, &mut self.loader);
    }

    /// Whether a file's decoding has ended, well or badly.
    pub fn is_settled(&self, file: &SourceFile) -> bool {
        self.pictures.is_settled(file)
    }

    /// Drops every texture, because the context that had them is gone.
    pub fn forget_textures(&mut self) {
        self.textures.clear();
    }

    /// Decodes a file, and tells whether that has ended, well or badly.
    pub fn settle(&mut self, file: &Arc<SourceFile>) -> bool {
        self.size(file);
        self.pictures.is_settled(file)
    }

    /// The size of a file's picture, which is decoded if it is new.
    pub fn size(&mut self, file: &Arc<SourceFile>) -> Option<Vec2> {
        let was_settled = self.pictures.is_settled(file);
        let size = self.pictures.current(file, &mut self.loader).map(|(_, size)| *size);
        self.has_outdated |= !was_settled;
        self.is_incomplete |= !was_settled && !self.pictures.is_settled(file);
        size
    }

    /// Starts to rasterise a texture that will soon be drawn, and gives its key.
    fn begin(
        &mut self,
        ctx: &Context,
        file: &Arc<SourceFile>,
        request: TextureRequest,
    ) -> Option<TextureKey> {
        let (file, size) = self.pictures.current(file, &mut self.loader)?.clone();
        let TextureRequest { part, grey, smooth, .. } = request;
        let most = if self.loader.is_remote() { REMOTE_PIXELS } else { f32::INFINITY };
        let shrink = (most / (request.pixels.x * request.pixels.y)).sqrt().min(1.0);
        let pixels = (request.pixels * shrink).round().max(Vec2::splat(1.0));
        let (layer, area) = match part {
            Part::Area(area) => (None, area),
            Part::Layer(id) => (Some(id), Rect::from_min_size(Pos2::ZERO, size)),
        };
        let key = TextureKey {
            path: SourceFile::hash_of(file.path.as_bytes()),
            file: file.hash,
            layer: layer.map_or(0, |id| SourceFile::hash_of(id.as_bytes())),
            area: [area.min.x, area.min.y, area.max.x, area.max.y].map(f32::to_bits),
            pixels: [pixels.x as u32, pixels.y as u32],
            grey,
            smooth,
        };
        if let Some(rendered) = self.textures.get_mut(&key) {
            rendered.used = self.frame;
        } else if !self.jobs.contains_key(&key)
            && let Poll::Ready(picture) = self.pictures.get(&file, &mut self.loader)
        {
            let max_side = ctx.input(|input| input.max_texture_side);
            let raster = Raster {
                layer: layer.map(str::to_owned),
                area,
                scale: pixels / area.size(),
                max_side,
                grey,
            };
            let job = self.loader.rasterise(file, picture?, raster);
            self.jobs.insert(key, job);
        }
        Some(key)
    }

    /// Has a texture made before it is needed, if making it then might leave a frame without it.
    pub fn prefetch(&mut self, ctx: &Context, file: &Arc<SourceFile>, request: TextureRequest) {
        if self.loader.is_in_background() {
            self.begin(ctx, file, request);
        }
    }

    /// A texture, and the area of the picture that it covers. Until it is ready, another size or version of it
    /// stands in.
    pub fn texture(
        &mut self,
        ctx: &Context,
        file: &Arc<SourceFile>,
        request: TextureRequest,
    ) -> Option<(TextureId, Rect)> {
        let mut key = self.begin(ctx, file, request)?;
        if let Some(image) = self.jobs.get_mut(&key).and_then(|job| self.loader.finish(job)) {
            self.upload(ctx, key, image);
        }
        if !self.textures.contains_key(&key) {
            self.is_incomplete = true;
            key = self.stand_in(key)?;
        }
        let rendered = self.textures.get_mut(&key)?;
        rendered.used = self.frame;
        rendered.texture.as_ref().map(|(texture, covers)| (texture.id(), *covers))
    }

    fn stand_in(&self, wanted: TextureKey) -> Option<TextureKey> {
        let alike = self.textures.iter().filter(|(key, _)| {
            (key.path, key.layer, key.grey) == (wanted.path, wanted.layer, wanted.grey)
        });
        let best = alike.max_by_key(|(key, rendered)| (key.area == wanted.area, rendered.used));
        best.map(|(key, _)| *key)
    }

    fn upload(&mut self, ctx: &Context, key: TextureKey, image: Option<(ColorImage, Rect)>) {
        let options = if key.smooth { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
        let texture =
            image.map(|(image, covers)| (ctx.load_texture("sprite", image, options), covers));
        self.jobs.remove(&key);
        self.textures.insert(key, Rendered { texture, used: self.frame });
    }

    /// Whether this frame has had to do without something, so far.
    pub fn is_incomplete(&self) -> bool {
        self.is_incomplete
    }

    /// Drops the pictures of files that are gone.
    pub fn forget_all_but(&mut self, sources: &Sources) {
        self.pictures.forget_all_but(sources);
    }

    /// Takes in the finished textures, and asks for another frame while any that is wanted is not ready.
    pub fn collect(&mut self, ctx: &Context) {
        let finished = self.jobs.iter_mut().filter_map(|(key, job)| Some((*key, job.poll()?)));
        for (key, image) in finished.collect::<Vec<_>>() {
            self.upload(ctx, key, image);
        }
        if self.is_incomplete {
            ctx.request_repaint();
        }
    }

    pub fn end_frame(&mut self) {
        self.loader.begin_frame();
        if !std::mem::take(&mut self.is_incomplete) && std::mem::take(&mut self.has_outdated) {
            let current = self.pictures.current_hashes();
            self.textures.retain(|key, _| current.contains(&key.file));
        }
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
