//! A plain web server on loopback, as a designer's host would be. It sends no header but a file's type.

use std::{
    fs,
    path::Path,
    sync::{Arc, Mutex},
    thread,
};

use axum::{
    Router,
    http::{StatusCode, Uri, header},
    response::IntoResponse,
};
use tokio::sync::oneshot;

/// It stops when it is dropped.
pub struct WebServer {
    /// Such as `http://127.0.0.1:4000`.
    pub origin: String,
    /// The path and the size of each file that has been sent.
    pub sent: Arc<Mutex<Vec<(String, usize)>>>,
    _stop: oneshot::Sender<()>,
}

impl WebServer {
    /// Serves a folder.
    pub fn start(root: &Path) -> Self {
        let (root, sent) = (root.to_owned(), Arc::<Mutex<Vec<_>>>::default());
        let log = sent.clone();
        let routes = Router::new().fallback(async move |uri: Uri| {
            let path = format!(
                "{}{}",
                &uri.path()[1..],
                if uri.path().ends_with('/') { "index.html" } else { "" }
            );
            let Ok(bytes) = fs::read(root.join(&path)) else {
                return StatusCode::NOT_FOUND.into_response();
            };
            let kind = match path.rsplit('.').next() {
                Some("html") => "text/html",
                Some("js") => "text/javascript",
                _ => "application/octet-stream",
            };
            log.lock().unwrap().push((path, bytes.len()));
            ([(header::CONTENT_TYPE, kind)], bytes).into_response()
        });
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let (origin, (stop, stopped)) =
            (format!("http://{}", listener.local_addr().unwrap()), oneshot::channel());
        runtime.spawn(axum::serve(listener, routes).into_future());
        thread::spawn(move || runtime.block_on(stopped));
        Self { origin, sent, _stop: stop }
    }
}
