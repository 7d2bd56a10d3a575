//! Scripts, campaigns, and the explorer that proves things of them.

mod checks;
mod exploring;
mod scenes;

use std::sync::{Arc, LazyLock};

use rorocube_schemas::{Content, Report, SourceFile, Sources, link};
use rorocube_testing::shipped;

/// The shipped cast and look, with no story, stage or test.
static BARE: LazyLock<Sources> = LazyLock::new(|| {
    let is_kept =
        |path: &str| ["art/cast", "art/scenes", "audio/"].iter().any(|it| path.starts_with(it));
    let mut sources =
        Sources::from_iter(shipped().sources.clone().into_iter().filter(|(path, _)| is_kept(path)));
    for id in ["boy", "teacher"] {
        let file = &shipped().sources[&format!("characters/{id}.ron")];
        let text =
            file.text.as_deref().unwrap().split_once("    lines: [").unwrap().0.to_owned() + ")";
        sources.insert(file.path.clone(), file.with_text(&text).into());
    }
    let game = &shipped().sources["game.ron"];
    let rest = game.text.as_deref().unwrap().split_once("    paces: [").unwrap().1;
    let text = format!(
        r#"#![enable(implicit_some, unwrap_newtypes, unwrap_variant_newtypes)]
        Game(format: 1, name: {{"en": "x"}}, credits: {{"en": "x"}}, campaigns: ["main"], cast: ["boy", "teacher"],
        languages: [(code: "en", name: "a"), (code: "zh-Hans", name: "b"), (code: "zh-Hant", name: "c")], paces: [{rest}"#
    );
    sources.insert(game.path.clone(), game.with_text(&text).into());
    sources
});

fn project(files: &[(String, String)]) -> Sources {
    let mut sources = BARE.clone();
    for (path, text) in files {
        let text =
            format!("#![enable(implicit_some, unwrap_newtypes, unwrap_variant_newtypes)]\n{text}");
        sources.insert(path.clone(), SourceFile::new(path, text.as_bytes().into()).into());
    }
    sources
}

fn linked(files: &[(String, String)]) -> Arc<Content> {
    let Report { content, problems, .. } = link(&project(files));
    content.unwrap_or_else(|| {
        panic!("{:#?} in {files:#?}", Vec::from_iter(problems.iter().map(ToString::to_string)))
    })
}

fn say(id: &str) -> String {
    format!(r#"Say(id: "{id}", text: {{"en": "x"}})"#)
}

fn option(id: &str, rest: &str) -> String {
    format!(r#"(id: "{id}", text: {{"en": "x"}}, {rest})"#)
}

fn dialogue(id: &str, beats: &str) -> (String, String) {
    (
        format!("dialogue/{id}.ron"),
        format!(r#"Dialogue(background: "background.boy", script: [{beats}])"#),
    )
}

fn stage(id: &str, fields: &str) -> (String, String) {
    (
        format!("stages/{id}.ron"),
        format!(r#"Stage(name: {{"en": "x"}}, rules: "rorocube", goals: [Score(9)], {fields})"#),
    )
}

fn campaign(fields: &str, chapters: &[String]) -> (String, String) {
    let chapter = |(id, rest)| format!(r#"(id: "c{id}", name: {{"en": "x"}}, {rest})"#);
    let chapters = Vec::from_iter(chapters.iter().enumerate().map(chapter)).join(", ");
    let text = format!(
        r#"Campaign(name: {{"en": "x"}}, about: {{"en": "x"}}, {fields} chapters: [{chapters}])"#
    );
    ("campaigns/main.ron".into(), text)
}

fn variables(entries: &str) -> (String, String) {
    ("story.ron".into(), format!("Story(variables: {{{entries}}})"))
}

/// A game of one stage, which `start` leads into.
fn short_game(
    start: &str,
    more: impl IntoIterator<Item = (String, String)>,
) -> Vec<(String, String)> {
    let files = [
        campaign("", &[r#"stages: ["s"]"#.into()]),
        stage("s", r#"dialogue: "start""#),
        dialogue("start", start),
    ];
    files.into_iter().chain(more).collect()
}
