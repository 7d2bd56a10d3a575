//! Someone at a phone, which is real Chromium, worked through ChromeDriver.

use std::{
    io::{self, BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use egui::{Pos2, Rect, pos2, vec2};
use serde_json::{Value, json};

/// Long enough for a loaded machine. Nothing is asserted about how long anything takes.
const PATIENCE: Duration = Duration::from_secs(180);
/// ChromeDriver asks for a free port on IPv6, and ends if another program holds that number on IPv4.
const DRIVER_TRIES: usize = 10;
const FLAGS: [&str; 8] = [
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// The driver and its browser. Both are ended when this is dropped.
pub struct Browser {
    driver: Child,
    session: String,
}

/// The status and the body of a GET.
pub fn fetch(url: &str) -> (u16, Vec<u8>) {
    let mut response = agent().get(url).call().unwrap();
    (response.status().as_u16(), response.body_mut().read_to_vec().unwrap())
}

fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().into()
}

fn post(url: &str, body: Value) -> Value {
    let mut response =
        agent().post(url).content_type("application/json").send(body.to_string()).unwrap();
    // A trace is longer than `read_to_string` allows.
    let reader = BufReader::new(response.body_mut().as_reader());
    let mut answer: Value = serde_json::from_reader(reader).unwrap();
    assert!(response.status().is_success(), "{url}: {answer}");
    answer["value"].take()
}

/// A ChromeDriver and its port, unless it ended before it listened.
fn start_driver() -> Option<(Child, String)> {
    let driver = Command::new("chromedriver")
        // Chromium has no WebGL if this names a display that has gone.
        .env_remove("DISPLAY")
        .arg("--port=0")
        .stdout(Stdio::piped())
        .spawn();
    let mut driver = driver.expect("ChromeDriver is needed: `tools/dev test` installs it");
    let mut output = BufReader::new(driver.stdout.take().unwrap());
    let port = (&mut output).lines().map_while(Result::ok).find_map(|line| {
        Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned())
    });
    let Some(port) = port else {
        driver.wait().unwrap();
        return None;
    };
    thread::spawn(move || io::copy(&mut output, &mut io::sink()));
    Some((driver, port))
}

impl Browser {
    /// A new profile on a touch screen of 390x844, which speaks this language and downloads to this folder.
    pub fn phone(language: &str, downloads: &Path) -> Self {
        Self::start(language, downloads, false)
    }

    /// The same in English, with two pixels to a point. Its `performance` log has a trace of each task.
    pub fn traced_phone(downloads: &Path) -> Self {
        Self::start("en", downloads, true)
    }

    fn start(language: &str, downloads: &Path, is_traced: bool) -> Self {
        let (driver, port) = (0..DRIVER_TRIES)
            .find_map(|_| start_driver())
            .expect("ChromeDriver ended before it listened, each time that it was started");
        // Chromium refuses to run as root with its sandbox.
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        let own = [format!("--accept-lang={language}")]
            .into_iter()
            .chain(is_root.then(|| "--no-sandbox".into()));
        let options = json!({
            "args": Vec::from_iter(FLAGS.map(str::to_owned).into_iter().chain(own)),
            "prefs": { "download.default_directory": downloads },
        });
        let root = format!("http://127.0.0.1:{port}/session");
        let mut wanted =
            json!({ "goog:chromeOptions": options, "goog:loggingPrefs": { "browser": "ALL" } });
        if is_traced {
            let categories = "devtools.timeline,disabled-by-default-devtools.timeline";
            wanted["goog:chromeOptions"]["perfLoggingPrefs"] = json!({ "enableNetwork": false, "enablePage": false, "traceCategories": categories });
            wanted["goog:loggingPrefs"]["performance"] = json!("ALL");
        }
        let made = post(&root, json!({ "capabilities": { "alwaysMatch": wanted } }));
        let browser =
            Self { driver, session: format!("{root}/{}", made["sessionId"].as_str().unwrap()) };
        browser.resize([390, 844], if is_traced { 2.0 } else { 1.0 });
        browser
    }

    /// A command of WebDriver's.
    pub fn command(&self, name: &str, body: Value) -> Value {
        post(&format!("{}/{name}", self.session), body)
    }

    /// A command of the DevTools protocol's, for the tab in hand.
    pub fn devtools(&self, name: &str, params: Value) -> Value {
        self.command("goog/cdp/execute", json!({ "cmd": name, "params": params }))
    }

    /// Gives the tab in hand a touch screen of this size.
    pub fn resize(&self, [width, height]: [u32; 2], pixel_ratio: f32) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": pixel_ratio, "mobile": true });
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
        self.devtools(
            "Emulation.setTouchEmulationEnabled",
            json!({ "enabled": true, "maxTouchPoints": 5 }),
        );
    }

    /// Has a script run in each page from now on, before the page's own. It gives what [`Self::forget`] takes.
    pub fn prepare(&self, source: &str) -> Value {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }))
    }

    /// Undoes [`Self::prepare`].
    pub fn forget(&self, prepared: Value) {
        self.devtools("Page.removeScriptToEvaluateOnNewDocument", prepared);
    }

    /// Goes to an address.
    pub fn open(&self, url: &str) {
        self.command("url", json!({ "url": url }));
    }

    /// The value of an expression in the page, once it has one.
    pub fn value(&self, expression: &str) -> Value {
        self.command(
            "execute/sync",
            json!({ "script": format!("return {expression}"), "args": [] }),
        )
    }

    /// Waits until an expression is true.
    pub fn until(&self, expression: &str) {
        let start = Instant::now();
        while self.value(&format!("Boolean({expression})")) != true {
            let is_dead = !expression.contains("error")
                && self.value("document.body?.dataset.screen") == "error";
            if is_dead || start.elapsed() > PATIENCE {
                let page = self.value("[document.body.dataset.screen, document.body.innerText]");
                panic!(
                    "gave up waiting until {expression}: {page}\n{:#}",
                    self.command("se/log", json!({ "type": "browser" }))
                );
            }
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Waits for a screen.
    pub fn wait_for(&self, screen: &str) {
        self.until(&format!("document.body?.dataset.screen == {screen:?}"));
    }

    /// Waits for something that can be tapped, and gives its place.
    pub fn find(&self, name: &str) -> Rect {
        let target = format!(
            "self.rorocube?.inspect().targets?.findLast(target => target.name == {name:?})"
        );
        self.until(&target);
        let found = self.value(&target);
        let [left, top, width, height] =
            ["left", "top", "width", "height"].map(|side| found[side].as_f64().unwrap() as f32);
        Rect::from_min_size(pos2(left, top), vec2(width, height))
    }

    /// Taps it.
    pub fn tap(&self, name: &str) {
        self.touch(&[self.find(name).center()]);
    }

    /// Puts a finger on the first point, draws it through the others, and lifts it.
    pub fn touch(&self, path: &[Pos2]) {
        let send = |kind, points: Value| {
            self.devtools(
                "Input.dispatchTouchEvent",
                json!({ "type": kind, "touchPoints": points }),
            )
        };
        for (index, Pos2 { x, y }) in path.iter().enumerate() {
            send(if index == 0 { "touchStart" } else { "touchMove" }, json!([{ "x": x, "y": y }]));
        }
        send("touchEnd", json!([]));
        self.value("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
    }

    /// Answers the page's file chooser.
    pub fn choose_file(&self, path: &Path) {
        let input = self.command("element", json!({ "using": "css selector", "value": "#file" }));
        let id = input.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.command(&format!("element/{id}/value"), json!({ "text": path }));
    }

    /// What is on the screen.
    pub fn picture(&self) -> image::RgbaImage {
        let data = self.devtools("Page.captureScreenshot", json!({}))["data"].take();
        let url = format!("data:image/png;base64,{}", data.as_str().unwrap());
        let (png, _) = data_url::DataUrl::process(&url).unwrap().decode_to_vec().unwrap();
        image::load_from_memory(&png).unwrap().into_rgba8()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Either may have ended already.
        let _ = (agent().delete(&self.session).call(), self.driver.kill(), self.driver.wait());
    }
}
