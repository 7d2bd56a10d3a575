//! What the page calls.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use eframe::{WebOptions, WebRunner};
use egui::{Context, Ui};
use rorocube_assets::LiveContent;
use rorocube_game::Notice;
use rorocube_schemas::{Changes, SourceFile, bundle, defaults, model::Word, pack};
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::{
    page,
    remote::Browser,
    session::{Options, Session},
};

/// The game. It outlives its canvas, which a phone may take away at any time.
#[wasm_bindgen]
pub struct Player {
    host: Rc<RefCell<Host>>,
    runner: WebRunner,
}

struct Host {
    live: LiveContent,
    /// What a designer has changed since the bundle was downloaded.
    edits: Changes,
    /// Taken once the content has been linked.
    options: Option<Options>,
    session: Option<Session>,
    window: Option<Context>,
}

struct App(Rc<RefCell<Host>>);

/// The builder looks for this text in the module, to record which content it reads.
#[wasm_bindgen]
pub fn stamp() -> String {
    bundle::STAMP.into()
}

#[wasm_bindgen]
impl Player {
    /// `options` is JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(bundle: &[u8], options: &str) -> Result<Self, JsError> {
        let runner = WebRunner::new();
        let mut files = pack::decode(bundle)?;
        defaults::install(&mut files);
        let live = LiveContent::embedded(files);
        live.store().set_remote(Arc::new(Browser));
        let options = Some(serde_json::from_str(options)?);
        let host = Host { live, edits: Changes::default(), options, session: None, window: None };
        Ok(Self { host: Rc::new(host.into()), runner })
    }

    /// Draws on this canvas from now on. It fails without WebGL.
    pub async fn attach(&self, canvas: HtmlCanvasElement) -> Result<(), JsValue> {
        let app = App(self.host.clone());
        let options = WebOptions { dithering: false, ..WebOptions::default() };
        self.runner.start(canvas, options, Box::new(|_| Ok(Box::new(app)))).await
    }

    /// Pauses, and stops drawing, because the canvas's graphics have been lost.
    pub fn detach(&self) {
        self.pause();
        self.runner.destroy();
    }

    /// The player has tapped or pressed a key, so sound may start.
    #[wasm_bindgen(js_name = allowSound)]
    pub fn allow_sound(&self) {
        self.with(Session::open_speakers);
    }

    /// The player has gone to another window.
    pub fn pause(&self) {
        self.with(|session| session.game.interrupt());
    }

    /// The page is out of sight, and may never be seen again.
    pub fn hide(&self) {
        self.pause();
        self.with(|session| session.store.keep_last(&session.game.save_if_closed()));
    }

    /// The page is being closed.
    pub fn close(&self) {
        self.with(|session| {
            session.game.close();
            session.store.keep_last(session.game.save());
        });
    }

    /// A gamepad has been connected.
    #[wasm_bindgen(js_name = useGamepads)]
    pub fn use_gamepads(&self) {
        self.with(|session| {
            session.gamepads = session.gamepads.take().or_else(|| gilrs::Gilrs::new().ok())
        });
    }

    /// Another tab has saved.
    #[wasm_bindgen(js_name = rereadSave)]
    pub fn reread_save(&self) {
        self.with(|session| {
            if let Some(save) = session.store.refreshed(session.game.save()) {
                session.game.set_save(save);
                session.keep_save();
            }
        });
    }

    /// A replay could not be stored.
    #[wasm_bindgen(js_name = reportStorage)]
    pub fn report_storage(&self) {
        self.with(|session| {
            session.game.notify(Notice { word: Word::NoticeStorage, detail: String::new() })
        });
    }

    /// A save or a replay that the player has picked or dropped.
    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&self, name: &str, bytes: Vec<u8>) {
        self.with(|session| session.game.open_file(name, bytes));
    }

    /// Takes a pack of the files that a designer has changed.
    pub fn update(&self, changed: &[u8]) -> Result<(), JsError> {
        let mut host = self.host.borrow_mut();
        let Host { live, edits, window, .. } = &mut *host;
        for (path, bytes) in pack::decode(changed)? {
            match path.strip_prefix(bundle::REMOVED) {
                Some(gone) => drop(edits.0.insert(gone.to_owned(), None)),
                None => edits.put(SourceFile::new(&path, bytes.into())),
            }
        }
        live.set_unsaved(edits.clone());
        window.iter().for_each(Context::request_repaint);
        Ok(())
    }

    /// For scripts that drive the page: what can be tapped and where, the notices, and the game in play, as JSON.
    pub fn inspect(&self) -> String {
        let host = self.host.borrow();
        let Some(Session { game, .. }) = &host.session else { return json!({}).to_string() };
        let targets = game.targets().iter().map(|it| {
            json!({ "name": it.name, "left": it.area.left(), "top": it.area.top(), "width": it.area.width(), "height": it.area.height() })
        });
        let play = game.play().map(|play| json!({ "tick": play.tick().0, "hash": play.hash(), "isSettled": play.is_settled() }));
        let notices = game.notices().map(|notice| notice.word.id());
        json!({ "targets": Vec::from_iter(targets), "notices": Vec::from_iter(notices), "play": play, "save": game.save() }).to_string()
    }

    /// A browser may send an event in the middle of a frame, which then has to do without it.
    fn with(&self, change: impl FnOnce(&mut Session)) {
        let Ok(mut host) = self.host.try_borrow_mut() else { return };
        host.session.as_mut().map(change);
        host.window.iter().for_each(Context::request_repaint);
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        // A finger may rest on a button, and a busy page may hear late that it was lifted. Both are still taps.
        ui.ctx().options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        let Host { live, options, session, window, .. } = &mut *self.0.borrow_mut();
        *window = Some(ui.ctx().clone());
        if live.poll() {
            let error = live.problems().iter().find(|problem| problem.is_error());
            let content =
                live.content().ok_or_else(|| error.map(ToString::to_string).unwrap_or_default());
            let started = options
                .take()
                .map(|options| Session::start(content.clone()?, live.store(), &options));
            match started {
                Some(Ok(started)) => *session = Some(started),
                Some(Err(cause)) => page::show_failure(Word::WebStopped.id(), &cause),
                None => session
                    .iter_mut()
                    .zip(content)
                    .for_each(|(session, new)| session.game.set_content(new)),
            }
        }
        if live.is_loading() {
            ui.ctx().request_repaint();
        }
        session.iter_mut().for_each(|session| session.ui(ui));
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
