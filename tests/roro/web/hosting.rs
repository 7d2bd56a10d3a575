//! The page in browsers and on servers that are less than kind.

use std::{fs, thread, time::Duration};

use rorocube_testing::{Browser, Project};
use serde_json::json;

use super::{Site, quick_game, ship, wait_for_play, win_quick_game};
use crate::roro;

fn says(phone: &Browser, words: &str) {
    phone.until(&format!(
        "document.body.dataset.screen == 'error' && document.body.innerText.includes({words:?})"
    ));
}

#[test]
fn play_survives_rotation_hiding_and_lost_graphics() {
    let site = Site::of(quick_game(), "en");
    let phone = &site.phone;
    site.open("?stage=first", "play");
    wait_for_play(phone);
    phone.resize([844, 390], 1.0);
    phone.until(
        "rorocube.inspect().targets.some(target => target.name == 'Board' && target.height < 390)",
    );

    let first = phone.command("window/new", json!({ "type": "tab" }));
    phone.devtools("Target.activateTarget", json!({ "targetId": first["handle"] }));
    phone.devtools("Page.bringToFront", json!({}));
    phone.value("dispatchEvent(new Event('blur'))");
    phone.wait_for("pause");
    phone.tap("Resume");
    phone.wait_for("play");

    phone.value(
        "(self.lost = game).getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()",
    );
    phone.until("game != lost");
    phone.wait_for("pause");
    phone.tap("Resume");
    // A count comes before play goes on.
    phone.wait_for("play");
    phone.until("(self.paused ??= rorocube.inspect().play.tick) < rorocube.inspect().play.tick");
    win_quick_game(phone);
    let colors: std::collections::HashSet<_> = phone.picture().pixels().copied().collect();
    assert!(colors.len() > 500, "the pictures are drawn again");
}

#[test]
fn two_tabs_keep_each_other_s_progress_and_a_save_goes_out_and_comes_in() {
    let site = Site::of(quick_game(), "en");
    let phone = &site.phone;
    site.open("", "title");
    let first = phone.devtools("Target.getTargetInfo", json!({}))["targetInfo"]["targetId"].take();
    let second = phone.command("window/new", json!({ "type": "tab" }));
    phone.command("window", json!({ "handle": second["handle"] }));
    phone.resize([390, 844], 1.0);
    site.open("?stage=first", "play");
    win_quick_game(phone);
    phone.open("about:blank");
    phone.command("window", json!({ "handle": first }));
    ["Settings", "Sound", "Your save", "Download"].iter().for_each(|name| phone.tap(name));
    let file = site.scratch().join("bun-rush-save.json");
    (0..600).take_while(|_| !file.exists()).for_each(|_| thread::sleep(Duration::from_millis(100)));
    let saved: serde_json::Value = fs::read_to_string(&file).unwrap().parse().unwrap();
    assert_eq!((&saved["won"], &saved["settings"]["muted"]), (&json!(["first"]), &json!(true)));
    let key = format!("rorocube/{}/save", site.project.content().game.save_id());
    assert_eq!(phone.value(&format!("JSON.parse(localStorage[{key:?}])")), saved);

    phone.prepare("Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError'); }; localStorage.clear()");
    site.open("", "title");
    assert_eq!(phone.value("rorocube.inspect().notices"), json!(["notice.storage"]));
    phone.choose_file(&file);
    phone.until("rorocube.inspect().save.won.length");
}

#[test]
fn failures_are_told_plainly_in_the_player_s_language_and_a_frame_works() {
    let site = Site::of(quick_game(), "zh-TW");
    let phone = &site.phone;
    let blind = phone.prepare("HTMLCanvasElement.prototype.getContext = () => null");
    phone.open(&site.url);
    says(phone, "需要 WebGL");
    phone.forget(blind);

    let module =
        phone.value("JSON.parse(document.getElementById('settings').textContent).module.path");
    let module = site.scratch().join("games/ours").join(module.as_str().unwrap());
    let whole = fs::read(&module).unwrap();
    fs::write(&module, &whole[..whole.len() / 2]).unwrap();
    phone.open(&site.url);
    says(phone, "下載失敗");
    fs::write(&module, whole).unwrap();
    phone.open(&format!("{}?stage=frist&lang=en", site.url));
    says(phone, "did you mean `first`?");

    fs::write(
        site.scratch().join("shop.html"),
        "<iframe src='games/ours/' width=360 height=640></iframe>",
    )
    .unwrap();
    phone.open(&format!("{}/shop.html", site.server.as_ref().unwrap().origin));
    phone.until("frames[0].document.body?.dataset.screen == 'title'");
    assert_eq!(phone.value("frames[0].document.documentElement.lang"), "zh-Hant");
}

#[test]
fn a_new_version_is_taken_whole_or_not_at_all() {
    let site = Site::of(quick_game(), "en");
    let phone = &site.phone;
    site.open("", "title");
    phone.until("document.body.dataset.offline == 'ready'");
    assert_eq!(phone.devtools("Page.getAppManifest", json!({}))["errors"], json!([]));

    const NAME: &str = "</script><b>Buns & \"co\"";
    site.project.replace("game.ron", "\"Bun Rush\"", &format!("{NAME:?}"));
    ship(&site.project);
    let page = fs::read_to_string(site.scratch().join("games/ours/index.html")).unwrap();
    let bundle = page.split_once(r#""bundle":{"path":""#).unwrap().1.split_once('"').unwrap().0;
    let (bundle, aside) =
        (site.scratch().join("games/ours").join(bundle), site.scratch().join("aside"));
    fs::rename(&bundle, &aside).unwrap();
    phone.open(&site.url);
    phone.until("document.body?.dataset.screen == 'title' /* after an error */");
    assert_eq!(phone.value("document.title"), "Bun Rush");
    fs::rename(&aside, &bundle).unwrap();
    site.open("", "title");
    assert_eq!(phone.value("document.title"), NAME);
}

#[test]
fn the_zip_suits_a_shop_and_a_missing_or_foreign_player_is_explained() {
    let project = Project::blank(&[]);
    ship(&project);
    let files = || fs::read_dir(project.root.join("../games/ours/files")).unwrap().count();
    let before = files();
    project.replace("stages/first.ron", "500", "600");
    ship(&project);
    assert_eq!(files(), before, "the old bundle goes");
    let mut zip =
        zip::ZipArchive::new(fs::File::open(project.root.join("../games/ours.zip")).unwrap())
            .unwrap();
    assert!(zip.by_name("index.html").is_ok());

    let alone = project.scratch.path().join("roro");
    fs::copy(env!("CARGO_BIN_EXE_roro"), &alone).unwrap();
    let output = std::process::Command::new("sh")
        .args(["-c", "PATH= ../roro ship --web --out ../other"])
        .current_dir(&project.root)
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("tools/dev web")
    );
    for name in ["player.bin", "stamp.txt", "service-worker.js", "fallback.js"] {
        project.write(&format!("../old/{name}"), "old");
    }
    assert!(
        roro(&project.root, "ship --web --out ../other --game ../old")
            .2
            .contains("from another version")
    );
    assert!(!project.root.join("../other").exists());
}
