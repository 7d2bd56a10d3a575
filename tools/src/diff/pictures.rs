//! Boards and art, before and after.

use base64::{Engine, prelude::BASE64_STANDARD};
use rayon::prelude::*;
use rorocube_schemas::folder;
use rorocube_sim::Ticks;

use super::{Diff, FILE, document};
use crate::shot;

/// The most pairs of each kind, so that the page stays small enough to open.
const MOST: usize = 60;
const BOARD_PIXELS: [u32; 2] = [560, 420];

/// What it is of, and the `data:` URL of each version that there is.
pub(super) type Pair = (String, [Option<String>; 2]);

fn url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:image/{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

pub(super) fn of(diff: &Diff) -> Vec<Pair> {
    let boards = document::boards(diff).into_par_iter().take(MOST).map(|(id, _)| {
        let picture = |content: &Option<_>| {
            let content: &std::sync::Arc<rorocube_schemas::Content> = content.as_ref()?;
            content.stages.get(id)?;
            let request = shot::Request {
                stage: id.into(),
                seed: 1,
                tick: Ticks::ZERO,
                bot: None,
                language: None,
                pixels: BOARD_PIXELS,
            };
            Some(url("png", &shot::png(content, &request).ok()?))
        };
        (format!("stage {id}"), diff.contents.each_ref().map(picture))
    });
    let art = diff.changes.iter().filter(|it| it.kind == FILE).filter_map(|change| {
        // In an `img`, an SVG runs no script and loads nothing.
        let media_type = match folder::extension(&change.id).as_str() {
            "svg" => "svg+xml".to_owned(),
            "jpg" => "jpeg".to_owned(),
            known @ ("png" | "jpeg" | "gif" | "webp") => known.to_owned(),
            _ => return None,
        };
        Some((
            change.id.clone(),
            diff.file(&change.id).map(|file| Some(url(&media_type, &file?.bytes))),
        ))
    });
    boards.collect::<Vec<_>>().into_iter().chain(art.take(MOST)).collect()
}
