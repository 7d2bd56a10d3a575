//! Serves a game that follows its designer's edits.
//!
//! It never reads the disk. All that it can answer with is the web player and the last content that it was given,
//! and only under a path that holds its token.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
    sync::{Arc, Mutex, PoisonError},
    thread,
    time::Duration,
};

use axum::{
    Router,
    extract::{Path, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use flate2::Compression;
use rorocube_schemas::{Content, bundle, differences, folder};
use tokio::sync::{oneshot, watch};

use super::{
    WebPlayer,
    page::{self, Download},
    site::{self, Site},
};

const BUNDLE: &str = "bundle.bin";
/// Says which edit a bundle or an update goes up to.
const VERSION: &str = "rorocube-version";
/// How long a request for changes is held, which is less than any browser or router would wait.
const HELD: Duration = Duration::from_secs(20);

/// It stops when it is dropped.
pub struct Server {
    url: String,
    editions: watch::Sender<Edition>,
    _stop: oneshot::Sender<()>,
}

/// The content as of one edit.
#[derive(Clone)]
struct Edition {
    version: u64,
    content: Arc<Content>,
    /// The version in which each path last changed, for those that have.
    changed: Arc<BTreeMap<String, u64>>,
}

struct Shared {
    player: WebPlayer,
    /// The player's files, and those of the page as it was last asked for.
    site: Mutex<Site>,
    editions: watch::Receiver<Edition>,
}

/// This machine's address on its local network, if it has one.
pub fn network_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let addresses = interfaces.iter().filter(|it| it.is_oper_up()).filter_map(|it| match it.ip() {
        IpAddr::V4(address) if address.is_private() => Some(address),
        _ => None,
    });
    // Containers and VPNs mostly take the ranges 172.16 and 10, and a home's router 192.168.
    addresses
        .max_by_key(|address| (address.octets()[0] == 192, address.octets()[0] == 10))
        .map(IpAddr::V4)
}

impl Server {
    /// Listens at an address. Port 0 is any that is free.
    pub fn start(
        address: SocketAddr,
        player: WebPlayer,
        content: &Arc<Content>,
    ) -> io::Result<Self> {
        let mut token = [0; 16];
        getrandom::fill(&mut token).map_err(io::Error::other)?;
        let token = format!("{:032x}", u128::from_le_bytes(token));
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let mut reached = listener.local_addr()?;
        if reached.ip().is_unspecified() {
            reached.set_ip(network_address().unwrap_or(Ipv4Addr::LOCALHOST.into()));
        }

        let (editions, receiver) = watch::channel(Edition {
            version: 0,
            content: content.clone(),
            changed: Arc::default(),
        });
        let shared = Shared { site: Site::of_player(&player).into(), player, editions: receiver };
        let routes = Router::new()
            .route(&format!("/{token}/"), get(|shared| file(shared, Path(page::PATH.into()))))
            .route(&format!("/{token}/changes/{{since}}"), get(changes))
            .route(&format!("/{token}/{{*path}}"), get(file))
            .with_state(Arc::new(shared));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let (stop, stopped) = oneshot::channel();
        runtime.spawn(axum::serve(listener, routes).into_future());
        thread::Builder::new().name("serving".into()).spawn(move || runtime.block_on(stopped))?;
        Ok(Self { url: format!("http://{reached}/{token}/"), editions, _stop: stop })
    }

    /// The address to open.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Sends what has changed to every page that is open. It costs nothing if that is the content that they have.
    pub fn publish(&self, content: &Arc<Content>) {
        self.editions.send_if_modified(|edition| {
            if Arc::ptr_eq(&edition.content, content) {
                return false;
            }
            edition.version += 1;
            let paths = differences(&edition.content.sources, &content.sources)
                .map(|change| change.path.to_owned());
            // A master that a manifest has just come to name is itself unchanged, but is new to a page.
            let spare = content.sources.keys().filter(|path| folder::may_be_spare(path)).cloned();
            Arc::make_mut(&mut edition.changed)
                .extend(paths.chain(spare).map(|path| (path, edition.version)));
            edition.content = content.clone();
            true
        });
    }
}

fn answer(path: &str, bytes: Option<Vec<u8>>, version: u64) -> Response {
    let kind = match folder::extension(path).as_str() {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript",
        "png" => "image/png",
        "webmanifest" => "application/manifest+json",
        _ => "application/octet-stream",
    };
    // A name with a hash in it always has the same bytes.
    let keeping =
        if path.contains('/') { "private, max-age=31536000, immutable" } else { "no-store" };
    let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, keeping)];
    bytes.map_or(StatusCode::NOT_FOUND.into_response(), |bytes| {
        (headers, [(VERSION, version)], bytes).into_response()
    })
}

async fn file(State(shared): State<Arc<Shared>>, Path(path): Path<String>) -> Response {
    let Edition { version, content, .. } = shared.editions.borrow().clone();
    let whole = || {
        site::whole_bundle(&content).ok().map(|bytes| site::gzipped(&bytes, Compression::fast()))
    };
    let mut site = shared.site.lock().unwrap_or_else(PoisonError::into_inner);
    if path == page::PATH {
        *site = Site::of_player(&shared.player);
        let bundle =
            Download { path: BUNDLE.into(), bytes: whole().map_or(0, |bytes| bytes.len()) };
        site.add_page(&content, &shared.player, bundle, true);
    }
    let download = || {
        let name = path.strip_prefix("files/")?.strip_suffix(".bin");
        let file = site::played_files(&content)
            .find(|file| name.is_some() && bundle::download_name(file).as_deref() == name)?;
        Some(site::gzipped(&file.bytes, Compression::fast()))
    };
    let bytes = match site.0.get(&path) {
        Some(bytes) => Some(bytes.to_vec()),
        None if path == BUNDLE => whole(),
        None => download(),
    };
    answer(&path, bytes, version)
}

async fn changes(State(shared): State<Arc<Shared>>, Path(since): Path<u64>) -> Response {
    let mut editions = shared.editions.clone();
    // If nothing changes in time, the answer is an empty update.
    drop(tokio::time::timeout(HELD, editions.wait_for(|edition| edition.version > since)).await);
    let Edition { version, content, changed } = editions.borrow().clone();
    let mut paths: BTreeSet<_> =
        changed.iter().filter(|(_, at)| **at > since).map(|(path, _)| path).collect();
    let files: Vec<_> =
        site::played_files(&content).filter(|file| paths.remove(&file.path)).collect();
    // A file that is there, but is not for players, is not even named.
    let gone = paths.into_iter().filter(|path| !content.sources.contains_key(*path));
    let gone: Vec<_> = gone.map(|path| format!("{}{path}", bundle::REMOVED)).collect();
    let gone: Vec<_> = gone.iter().map(|path| (path.as_str(), &[][..])).collect();
    answer("changes", site::bundled(files.into_iter(), &gone).ok(), version)
}
