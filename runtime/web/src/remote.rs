//! Downloads, and both ends of rasterising in a worker.

use std::{cell::RefCell, collections::VecDeque, io};

use bevy_tasks::BoxedFuture;
use egui::{ColorImage, Rect, pos2, vec2};
use js_sys::{Array, Float32Array, Promise, Uint8Array};
use rorocube_assets::{Picture, Raster, Remote, Rendered};
use rorocube_schemas::SourceFile;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::page;

/// How many decoded pictures the worker keeps. A character's layers and a sheet's frames come one after another.
const KEPT: usize = 12;

pub struct Browser;

type Later<T> = BoxedFuture<'static, io::Result<T>>;

fn later<T: 'static>(promise: Promise, read: fn(JsValue) -> T) -> Later<T> {
    Box::pin(async move {
        JsFuture::from(promise)
            .await
            .map(read)
            .map_err(|cause| io::Error::other(format!("{cause:?}")))
    })
}

impl Remote for Browser {
    fn fetch(&self, name: &str) -> Later<Vec<u8>> {
        later(page::download_file(name), |bytes| Uint8Array::from(bytes).to_vec())
    }

    fn rasterise(&self, file: &SourceFile, raster: &Raster) -> Later<Rendered> {
        let Raster { layer, area: Rect { min, max }, scale, max_side, grey } = raster;
        let figures = [
            min.x,
            min.y,
            max.x,
            max.y,
            scale.x,
            scale.y,
            *max_side as f32,
            u8::from(*grey).into(),
        ];
        later(page::draw_in_worker(&file.bytes, layer.as_deref(), &figures), |answer| {
            let answer: Array = answer.dyn_into().ok()?;
            let [left, top, right, bottom, width, height] =
                Float32Array::from(answer.get(1)).to_vec()[..]
            else {
                return None;
            };
            let mut image =
                ColorImage::filled([width as usize, height as usize], egui::Color32::TRANSPARENT);
            Uint8Array::from(answer.get(0)).copy_to(image.as_raw_mut());
            Some((image, Rect::from_min_max(pos2(left, top), pos2(right, bottom))))
        })
    }
}

/// The worker's half of [`Browser::rasterise`]: the pixels, and then their area and size.
#[wasm_bindgen]
pub fn rasterise(bytes: Vec<u8>, layer: Option<String>, figures: &[f32]) -> Option<Array> {
    thread_local!(static PICTURES: RefCell<VecDeque<(u64, Picture)>> = RefCell::default());
    let [left, top, right, bottom, x, y, max_side, grey] = *figures else { return None };
    let area = Rect::from_min_max(pos2(left, top), pos2(right, bottom));
    let raster =
        Raster { layer, area, scale: vec2(x, y), max_side: max_side as usize, grey: grey > 0.0 };
    let file = SourceFile::of_kind(None, "picture.svg", bytes.into());
    let (image, Rect { min, max }) = PICTURES.with_borrow_mut(|kept| {
        let known =
            kept.iter().position(|(hash, _)| *hash == file.hash).and_then(|at| kept.remove(at));
        let (hash, picture) = known.or_else(|| Some((file.hash, Picture::open(&file).ok()?)))?;
        let rendered = picture.rasterise(&raster);
        // Bitmaps are large, so only the latest is kept.
        kept.retain(|(_, other)| !picture.is_bitmap() || !other.is_bitmap());
        kept.truncate(KEPT - 1);
        kept.push_front((hash, picture));
        rendered
    })?;
    let figures = [min.x, min.y, max.x, max.y, image.width() as f32, image.height() as f32];
    Some(Array::of2(&Uint8Array::from(image.as_raw()), &Float32Array::from(&figures[..])))
}
