//! What the page's scripts do for the game.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./downloads.js")]
extern "C" {
    #[wasm_bindgen(js_name = downloadFile)]
    pub fn download_file(name: &str) -> Promise;
}

#[wasm_bindgen(raw_module = "./drawing.js")]
extern "C" {
    #[wasm_bindgen(js_name = drawInWorker)]
    pub fn draw_in_worker(bytes: &[u8], layer: Option<&str>, figures: &[f32]) -> Promise;
}

#[wasm_bindgen(raw_module = "./replays.js")]
extern "C" {
    #[wasm_bindgen(js_name = keepReplay)]
    pub fn keep_replay(stage: &str, text: &str) -> String;
    #[wasm_bindgen(js_name = deleteReplay)]
    pub fn delete_replay(name: &str);
    pub fn today() -> String;
    #[wasm_bindgen(js_name = replayNames)]
    pub fn replay_names() -> Vec<String>;
    #[wasm_bindgen(js_name = replayDate)]
    pub fn replay_date(name: &str) -> String;
    #[wasm_bindgen(js_name = replayText)]
    pub fn replay_text(name: &str) -> Option<String>;
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = offerFile)]
    pub fn offer_file(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file();
}

#[wasm_bindgen(raw_module = "./view.js")]
extern "C" {
    #[wasm_bindgen(js_name = showGame)]
    pub fn show_game(screen: &str, score: &str, title: &str, language: &str);
    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(word: &str, detail: &str);
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(is_full: bool);
    pub fn insets() -> Vec<f32>;
}

#[wasm_bindgen(raw_module = "./words.js")]
extern "C" {
    #[wasm_bindgen(js_name = wordStarts)]
    pub fn word_starts(text: &str) -> Vec<usize>;
}
