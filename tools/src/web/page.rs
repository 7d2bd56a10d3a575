//! The site's one page, and the manifest by which a phone installs it.

use maud::{DOCTYPE, PreEscaped, html};
use rorocube_schemas::{
    Content, SourceFile,
    model::{LanguageId, Rgba, Word},
};
use serde::Serialize;
use serde_json::{Value, json};

pub(super) const PATH: &str = "index.html";
const STYLE: &str = include_str!("../../../runtime/web/page/style.css");
/// What the page says by itself, before the game has started or after it has failed.
const WORDS: [Word; 7] = [
    Word::Loading,
    Word::Retry,
    Word::WebNoGraphics,
    Word::WebTooOld,
    Word::WebDownloadFailed,
    Word::WebEditsLost,
    Word::WebStopped,
];
/// What comes before the page's settings.
const SETTINGS: &str = r#"<script id="settings" type="application/json">"#;

/// A file that the progress bar counts.
#[derive(Serialize)]
pub(super) struct Download {
    pub path: String,
    pub bytes: usize,
}

/// The files that the page names.
pub(super) struct Links {
    pub script: String,
    /// The text of the script that is written into the page.
    pub fallback: String,
    pub module: Download,
    pub bundle: Download,
    pub manifest: String,
    pub icon: Option<String>,
    pub files: Vec<String>,
}

fn css(Rgba([red, green, blue, _]): Rgba) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn first_language(content: &Content) -> LanguageId {
    content.game.languages[0].code.0.as_str().into()
}

/// It lies in `files/`, so its paths start from there.
pub(super) fn manifest(content: &Content, icons: &[(u32, String)]) -> String {
    let (name, ink) = (
        content.game.name.get(&first_language(content), &content.game),
        css(content.theme.palette.ink),
    );
    let icons = icons.iter().map(|(side, path)| json!({ "src": format!("../{path}"), "sizes": format!("{side}x{side}"), "type": "image/png" }));
    json!({
        "name": name, "short_name": name, "start_url": "../", "scope": "../", "display": "standalone",
        "background_color": ink, "theme_color": ink, "icons": Vec::from_iter(icons),
    })
    .to_string()
}

pub(super) fn html(content: &Content, links: &Links, is_live: bool) -> String {
    let (game, palette, language) =
        (&content.game, &content.theme.palette, first_language(content));
    let word = |word: Word, language: &LanguageId| {
        content.words.get(word.id()).map_or("", |text| text.get(language, game))
    };
    let words = game.languages.iter().map(|it| {
        (
            &it.code.0,
            Value::from_iter(WORDS.map(|own| (own.id(), word(own, &it.code.0.as_str().into())))),
        )
    });
    let ids = [game.save_id()].into_iter().chain(game.former_ids.iter().map(|id| id.0.as_str()));
    let settings = json!({
        "version": format!("{:016x}", SourceFile::hash_of(links.files.concat().as_bytes())),
        "ids": Vec::from_iter(ids), "module": links.module, "bundle": links.bundle, "files": links.files,
        "words": Vec::from_iter(words), "isLive": is_live,
    });
    // No text of the game's can then end the script, or open a comment in it.
    let settings = settings.to_string().replace('<', "\\u003c");
    let colors = format!(
        ":root {{ --ink: {}; --paper: {}; --accent: {}; }}\n",
        css(palette.ink),
        css(palette.paper),
        css(palette.accent)
    );
    let name = game.name.get(&language, game);
    let page = html! {
        (DOCTYPE)
        html lang=(language) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover";
                meta name="theme-color" content=(css(palette.ink));
                meta name="referrer" content="no-referrer";
                title { (name) }
                link rel="manifest" href=(links.manifest);
                @if let Some(icon) = &links.icon {
                    link rel="icon" href=(icon);
                    link rel="apple-touch-icon" href=(icon);
                }
                style { (PreEscaped(colors + STYLE)) }
                (PreEscaped(SETTINGS)) (PreEscaped(settings)) (PreEscaped("</script>"))
            }
            body data-screen="loading" data-score="0" {
                canvas #game {}
                main #cover {
                    @if let Some(icon) = &links.icon { img src=(icon) alt=""; }
                    h1 { (name) }
                    progress #progress {}
                    p #message role="status" data-failed=(word(Word::WebDownloadFailed, &language)) { (word(Word::Loading, &language)) }
                    noscript { (word(Word::WebTooOld, &language)) }
                    p #detail {}
                    button #retry { (word(Word::Retry, &language)) }
                }
                p #banner role="alert" {}
                div #insets {}
                input #file type="file" hidden;
                script { (PreEscaped(&links.fallback)) }
                script type="module" src=(links.script) {}
            }
        }
    };
    page.into_string()
}

/// The files that a page of ours names. `None`, for any other page.
pub(crate) fn files_named_in(page: &str) -> Option<Vec<String>> {
    let settings: Value = page.split_once(SETTINGS)?.1.split_once("</script>")?.0.parse().ok()?;
    serde_json::from_value(settings["files"].clone()).ok()
}
