//! Shipping for the web.

use std::{fs, path::Path};

use rorocube_schemas::{Sources, link};

use super::{
    Item, Options, ShipError, Shipped, licences, require_empty, require_sound, shared_saves,
    used_by_players, write, write_zip, zip_beside,
};
use crate::web::{Site, WebPlayer, files_named_in};

const PAGE: &str = "index.html";

pub(super) fn ship(sources: &Sources, out: &Path, options: &Options) -> Result<Shipped, ShipError> {
    let player = WebPlayer::find(options.program.as_deref())?;
    let page = out.join(PAGE);
    let earlier = fs::read_to_string(&page).ok().and_then(|text| files_named_in(&text));
    if earlier.is_none() {
        require_empty(out)?;
    }
    let zip = options.zip.then(|| zip_beside(out)).transpose()?;
    require_sound(sources)?;

    let (used, mut warnings) = used_by_players(sources);
    let report = link(&used);
    let content = report.content.ok_or(ShipError::Content(report.problems))?;
    warnings.extend(shared_saves(&content.game));
    let Site(site) = Site::whole(&content, &player)?;
    let files =
        site.iter().map(|(path, bytes)| (path.clone(), bytes.to_vec())).chain(licences(&used));
    let mut items: Vec<_> =
        files.map(|(path, bytes)| Item { path, bytes, is_program: false }).collect();
    // The page comes last, so that a folder which is being served never names a file that is not there yet.
    items.sort_by_key(|item| item.path == PAGE);
    items.iter().try_for_each(|item| write(&out.join(&item.path), &item.bytes))?;
    for old in
        earlier.into_iter().flatten().filter(|path| is_ours(path) && !site.contains_key(path))
    {
        // What stays behind does no harm, and a folder goes only with its last file.
        let old = out.join(old);
        fs::remove_file(&old).and_then(|()| old.parent().map_or(Ok(()), fs::remove_dir)).ok();
    }
    // itch.io looks for the page at the top of the zip.
    zip.iter().try_for_each(|path| write_zip(path, "", &items))?;
    warnings.extend(super::oversights(out, &items, options.zip));
    Ok(Shipped { program: page, zip, warnings })
}

/// The old page may have been edited, and must not lead to the deleting of anything else.
fn is_ours(path: &str) -> bool {
    let is_plain = |name: &str| {
        !name.starts_with('.')
            && name.chars().all(|it| it.is_ascii_alphanumeric() || "-.".contains(it))
    };
    path.split_once('/').is_some_and(|(folder, name)| {
        (folder == "files" || folder.starts_with("player-")) && is_plain(folder) && is_plain(name)
    })
}
