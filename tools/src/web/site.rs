//! The files of a game's web site.

use std::{collections::BTreeMap, io::Write, sync::Arc};

use flate2::{Compression, write::GzEncoder};
use rorocube_schemas::{
    Content, SourceFile, bundle, defaults, folder,
    pack::{self, PackError},
};

use super::{
    WebPlayer,
    page::{self, Download, Links},
    player::{FALLBACK, MODULE, SERVICE_WORKER},
};
use crate::ship::icon;

/// The sides of the icons that phones ask for.
const ICON_SIDES: [u32; 2] = [192, 512];

/// Each file's bytes, by its path.
pub(crate) struct Site(pub BTreeMap<String, Arc<[u8]>>);

pub(super) fn gzipped(bytes: &[u8], level: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    // Writing to memory cannot fail.
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default()
}

/// What a pack would hold, but for licences, which the game never reads.
pub(super) fn played_files(content: &Content) -> impl Iterator<Item = &Arc<SourceFile>> {
    let all = pack::for_players(&content.sources).chain(defaults::files().values());
    all.filter(|file| folder::extension(&file.path) != "txt")
}

/// A pack of these files with stand-ins for the large ones, and of these other paths and bytes.
pub(super) fn bundled<'a>(
    files: impl Iterator<Item = &'a Arc<SourceFile>>,
    others: &[(&str, &[u8])],
) -> Result<Vec<u8>, PackError> {
    let files: Vec<_> = files
        .map(|file| (file, bundle::download_name(file).map(|name| bundle::stand_in(&name))))
        .collect();
    let files = files
        .iter()
        .map(|(file, stand_in)| (&file.path[..], stand_in.as_deref().unwrap_or(&file.bytes)));
    pack::encode(&Vec::from_iter(files.chain(others.iter().copied())))
}

pub(super) fn whole_bundle(content: &Content) -> Result<Vec<u8>, PackError> {
    let (path, languages) = defaults::language_list();
    bundled(played_files(content), &[(&path, languages.as_bytes())])
}

/// The default fonts of languages that a game does not speak are large, and are never asked for.
fn is_spare_font(file: &SourceFile, content: &Content) -> bool {
    let mut used = content.game.languages.iter().flat_map(|language| content.fonts(language));
    folder::FONTS.contains(&folder::extension(&file.path).as_str())
        && !used.any(|font| font.hash == file.hash)
}

impl Site {
    /// A site that any server can serve as it is.
    pub fn whole(content: &Content, player: &WebPlayer) -> Result<Self, PackError> {
        let mut site = Self::of_player(player);
        for file in played_files(content).filter(|file| !is_spare_font(file, content)) {
            if let Some(name) = bundle::download_name(file) {
                site.0.insert(
                    format!("files/{name}.bin"),
                    gzipped(&file.bytes, Compression::default()).into(),
                );
            }
        }
        let bundle = gzipped(&whole_bundle(content)?, Compression::best());
        let bundle = Download { bytes: bundle.len(), path: site.add(bundle, "bin") };
        site.add_page(content, player, bundle, false);
        site.0.insert(SERVICE_WORKER.into(), player.0[SERVICE_WORKER].clone());
        Ok(site)
    }

    pub(super) fn of_player(player: &WebPlayer) -> Self {
        let folder = player.folder();
        let files = player
            .0
            .iter()
            .filter(|(name, _)| ![SERVICE_WORKER, FALLBACK].contains(&name.as_str()));
        Self(files.map(|(name, bytes)| (format!("{folder}/{name}"), bytes.clone())).collect())
    }

    /// Adds the page, with its icons and its manifest. The page lists every file that is here by then.
    pub(super) fn add_page(
        &mut self,
        content: &Content,
        player: &WebPlayer,
        bundle: Download,
        is_live: bool,
    ) {
        let icons = ICON_SIDES
            .iter()
            .filter_map(|&side| Some((side, self.add(icon(content, side)?, "png"))));
        let (icons, folder) = (Vec::from_iter(icons), player.folder());
        let manifest = self.add(page::manifest(content, &icons).into(), "webmanifest");
        let links = Links {
            script: format!("{folder}/main.js"),
            fallback: String::from_utf8_lossy(&player.0[FALLBACK]).into(),
            module: Download { path: format!("{folder}/{MODULE}"), bytes: player.0[MODULE].len() },
            bundle,
            manifest,
            icon: icons.into_iter().next().map(|(_, path)| path),
            files: self.0.keys().cloned().collect(),
        };
        self.0.insert(page::PATH.into(), page::html(content, &links, is_live).into_bytes().into());
    }

    /// Adds a file under a name that changes with its bytes, and gives its path.
    fn add(&mut self, bytes: Vec<u8>, extension: &str) -> String {
        let path = format!("files/{:016x}.{extension}", SourceFile::hash_of(&bytes));
        self.0.insert(path.clone(), bytes.into());
        path
    }
}
