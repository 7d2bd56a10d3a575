//! The web build in Chromium, as a phone of 390x844 at two pixels to a point. WebGL is software, in another process.

use std::{
    fs,
    io::Write,
    net::Ipv4Addr,
    thread,
    time::{Duration, Instant, SystemTime},
};

use egui::vec2;
use flate2::{Compression, write::GzEncoder};
use rorocube_assets::LiveContent;
use rorocube_testing::{Browser, Project, WebServer};
use rorocube_tools::{
    ship,
    web::{Server, WebPlayer},
};
use serde_json::{Value, json};

use crate::report;

/// Notes when the first screen shows, and when the title changes.
const WATCHING: &str = "new MutationObserver(() => {
    if (!self.shown && document.body?.dataset.screen != 'loading' && document.body?.dataset.screen) self.shown = performance.now();
    if (self.title != document.title) [self.title, self.retitled] = [document.title, Date.now()];
}).observe(document, { subtree: true, attributes: true, childList: true })";

pub fn all() {
    let (project, mut options) = (Project::default(), ship::Options::default());
    options.web = true;
    let site = project.scratch.path().join("site");
    ship::ship_with(&project.content().sources, &site, &options).unwrap();
    let (server, phone) = (WebServer::start(&site), Browser::traced_phone(project.scratch.path()));
    phone.prepare(WATCHING);
    phone.open(&format!("{}/?seed=1", server.origin));
    phone.wait_for("title");
    let early = phone.value("performance.getEntriesByType('resource').filter(file => file.startTime < shown).map(file => new URL(file.name).pathname.slice(1))");
    let paths = early.as_array().unwrap().iter().filter_map(Value::as_str).chain(["index.html"]);
    let gzipped = |path: &str| {
        let (bytes, mut encoder) = (
            fs::read(site.join(path)).unwrap(),
            GzEncoder::new(Vec::new(), Compression::default()),
        );
        encoder.write_all(&bytes).unwrap();
        encoder.finish().unwrap().len().min(bytes.len())
    };
    println!(
        "before the first screen: {:.2} MB gzipped, and {:.0} ms",
        paths.map(gzipped).sum::<usize>() as f64 / 1e6,
        phone.value("shown").as_f64().unwrap()
    );
    phone.until("document.body.dataset.offline");

    trace(&phone, "from the title, through a script, to a duel's start", || {
        ["Start", "Let's play!", "Versus"].iter().for_each(|name| phone.tap(name));
        phone.wait_for("cast-select");
        // The first tap shows who a character is, and the second picks them.
        ["Boy", "Boy"].iter().for_each(|name| phone.tap(name));
        phone.wait_for("script");
        phone.tap("Skip");
        phone.wait_for("map");
        phone.tap("versus-1");
        phone.wait_for("script");
        phone.tap("Skip");
        phone.until("rorocube.inspect().play?.tick > 0");
    });
    trace(&phone, "20 s of that duel, by touch", || {
        let (board, start) = (phone.find("Board"), Instant::now());
        for turn in (0..).take_while(|_| start.elapsed() < Duration::from_secs(20)) {
            phone.touch(&[board.left_bottom()
                + vec2((1 + turn % 5) as f32, -2.0 - (turn % 3) as f32) * board.width() / 6.0]);
            thread::sleep(Duration::from_millis(500));
        }
    });
    edits(&project, &phone);
}

/// Reports the processor time of each frame, and of the longest task of any kind, on the page's own thread.
fn trace(phone: &Browser, what: &str, work: impl FnOnce()) {
    let events = || {
        let log = phone.command("se/log", json!({ "type": "performance" }));
        let messages = log
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| entry["message"].as_str().unwrap().parse::<Value>().unwrap());
        Vec::from_iter(messages.map(|mut message| message["message"]["params"].take()))
    };
    events();
    work();
    // The driver may hand a trace over only when it is asked a second time.
    let events = [events(), events()].concat();
    let frames: Vec<_> =
        events.iter().filter(|event| event["name"] == "FireAnimationFrame").collect();
    let is_on_page =
        |event: &&Value| (&event["pid"], &event["tid"]) == (&frames[0]["pid"], &frames[0]["tid"]);
    let time = |event: &Value| event["tdur"].as_u64().map(Duration::from_micros);
    // Callbacks that draw nothing take a few microseconds, and would flatter the median.
    report(
        &format!("{what}: frames"),
        frames
            .iter()
            .filter_map(|event| time(event))
            .filter(|time| time.as_micros() > 200)
            .collect(),
    );
    report(
        &format!("{what}: tasks"),
        events
            .iter()
            .filter(is_on_page)
            .filter(|event| event["name"] == "RunTask")
            .filter_map(time)
            .collect(),
    );
}

/// From the start of a write to the frame that shows it, as `roro serve` does it.
fn edits(project: &Project, phone: &Browser) {
    let (wake, changes) = std::sync::mpsc::channel();
    let mut live = LiveContent::watch(&project.root, move || wake.send(()).unwrap_or(())).unwrap();
    let server = Server::start(
        (Ipv4Addr::LOCALHOST, 0).into(),
        WebPlayer::find(None).unwrap(),
        live.content().unwrap(),
    )
    .unwrap();
    phone.resize([390, 844], 1.0);
    phone.open(&format!("{}?stage=survival", server.url()));
    phone.tap("Start");
    phone.until("self.rorocube?.inspect().play?.tick > 60");
    let game = project.read("game.ron");
    let times = (0..20).map(|count| {
        let start = SystemTime::now();
        project.write("game.ron", game.replacen("\"ROROCUBE\"", &format!("\"Edit {count}\""), 1));
        while !live.poll() {
            changes.recv().unwrap();
        }
        server.publish(live.content().unwrap());
        thread::sleep(Duration::from_millis(500));
        phone.until(&format!("document.title == 'Edit {count}'"));
        (SystemTime::UNIX_EPOCH + Duration::from_millis(phone.value("retitled").as_u64().unwrap()))
            .duration_since(start)
            .unwrap()
    });
    report("a saved edit to the served page, during play", times.collect());
}
