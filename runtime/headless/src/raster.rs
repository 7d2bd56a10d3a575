//! Draws egui's meshes on the CPU, as its GPU backends do: filtered, premultiplied, in gamma space.

use std::{collections::HashMap, sync::Arc};

use egui::{
    ClippedPrimitive, ColorImage, ImageData, Pos2, Rect, TextureFilter, TextureId, TexturesDelta,
    epaint::{Primitive, Vertex},
};
use image::{Rgba, RgbaImage};

struct Texture {
    image: Arc<ColorImage>,
    filter: TextureFilter,
}

#[derive(Default)]
pub(crate) struct Textures {
    images: HashMap<TextureId, Texture>,
    /// Freed by the last frame, which may still have drawn with them.
    doomed: Vec<TextureId>,
}

impl Textures {
    pub fn update(&mut self, changes: &mut TexturesDelta) {
        for id in std::mem::replace(&mut self.doomed, changes.free.drain().collect()) {
            self.images.remove(&id);
        }
        for (id, delta) in changes
            .set
            .drain()
            .flat_map(|(id, deltas)| deltas.into_iter().map(move |delta| (id, delta)))
        {
            let ImageData::Color(patch) = delta.image;
            match (delta.pos, self.images.get_mut(&id)) {
                (Some([left, top]), Some(Texture { image, .. })) => {
                    let (width, pixels) = (image.width(), Arc::make_mut(image).pixels_mut());
                    for (y, row) in patch.pixels().chunks_exact(patch.width().max(1)).enumerate() {
                        pixels[(top + y) * width + left..][..row.len()].copy_from_slice(row);
                    }
                }
                _ => drop(
                    self.images
                        .insert(id, Texture { image: patch, filter: delta.options.magnification }),
                ),
            }
        }
    }

    pub fn draw(
        &self,
        primitives: &[ClippedPrimitive],
        [width, height]: [u32; 2],
        pixels_per_point: f32,
    ) -> RgbaImage {
        let mut target = RgbaImage::from_pixel(width, height, Rgba([0, 0, 0, 255]));
        let screen = Rect::from_min_max(Pos2::ZERO, Pos2::new(width as f32, height as f32));
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = self.images.get(&mesh.texture_id) else { continue };
            let clip = (*clip_rect * pixels_per_point).intersect(screen);
            for corners in mesh.indices.chunks_exact(3) {
                let corner = |at: usize| mesh.vertices[corners[at] as usize];
                let corners = [0, 1, 2]
                    .map(corner)
                    .map(|vertex| Vertex { pos: vertex.pos * pixels_per_point, ..vertex });
                triangle(&mut target, clip, corners, texture);
            }
        }
        target
    }
}

fn triangle(target: &mut RgbaImage, clip: Rect, mut corners: [Vertex; 3], texture: &Texture) {
    // In 256ths of a pixel, so that two triangles agree exactly on the edge that they share.
    let fixed =
        |pos: Pos2| [pos.x, pos.y].map(|along| (along.clamp(-1e6, 1e6) * 256.0).round() as i64);
    let edge = |a: [i64; 2], b: [i64; 2], p: [i64; 2]| {
        (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
    };
    let area = edge(fixed(corners[0].pos), fixed(corners[1].pos), fixed(corners[2].pos));
    if area < 0 {
        corners.swap(1, 2);
    }
    let [a, b, c] = corners.map(|vertex| fixed(vertex.pos));
    let sides = [(b, c), (c, a), (a, b)];
    // A pixel exactly on an edge belongs to one of its two triangles only.
    let least = sides.map(|(from, to)| i64::from((to[1], to[0]) < (from[1], from[0])));
    let colors =
        corners.map(|vertex| vertex.color.to_array().map(|channel| f32::from(channel) / 255.0));
    let bounds = Rect::from_points(&corners.map(|vertex| vertex.pos)).expand(1.0).intersect(clip);
    if area == 0 || !bounds.is_positive() {
        return;
    }
    let share = 1.0 / area.abs() as f32;
    for y in bounds.top().round() as u32..bounds.bottom().round() as u32 {
        for x in bounds.left().round() as u32..bounds.right().round() as u32 {
            let center = [i64::from(x) * 256 + 128, i64::from(y) * 256 + 128];
            let weights = [edge(b, c, center), edge(c, a, center), edge(a, b, center)];
            if weights[0] < least[0] || weights[1] < least[1] || weights[2] < least[2] {
                continue;
            }
            let [wa, wb, wc] =
                [weights[0] as f32 * share, weights[1] as f32 * share, weights[2] as f32 * share];
            let u = corners[0].uv.x * wa + corners[1].uv.x * wb + corners[2].uv.x * wc;
            let v = corners[0].uv.y * wa + corners[1].uv.y * wb + corners[2].uv.y * wc;
            let texel = sample(texture, u, v);
            let source = |at: usize| {
                texel[at] * (colors[0][at] * wa + colors[1][at] * wb + colors[2][at] * wc)
            };
            let (pixel, clear) = (target.get_pixel_mut(x, y), 1.0 - source(3) / 255.0);
            for at in 0..3 {
                pixel.0[at] = (source(at) + f32::from(pixel.0[at]) * clear + 0.5) as u8;
            }
        }
    }
}

fn sample(Texture { image: texture, filter }: &Texture, u: f32, v: f32) -> [f32; 4] {
    let [width, height] = texture.resolution();
    let around = |along: f32, length: usize| {
        let at = (along * length as f32 - 0.5).clamp(0.0, (length - 1) as f32);
        let at = if *filter == TextureFilter::Nearest { at.round() } else { at };
        (at as usize, (at as usize + 1).min(length - 1), at - (at as usize) as f32)
    };
    let ((left, right, across), (top, bottom, down)) = (around(u, width), around(v, height));
    let texel = |x: usize, y: usize| texture.pixels()[y * width + x].to_array();
    let (a, b, c, d) =
        (texel(left, top), texel(right, top), texel(left, bottom), texel(right, bottom));
    let mix = |from: f32, to: f32, t: f32| from + (to - from) * t;
    std::array::from_fn(|at| {
        mix(mix(a[at].into(), b[at].into(), across), mix(c[at].into(), d[at].into(), across), down)
    })
}
