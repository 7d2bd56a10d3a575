//! `serve`.

use std::{net::ToSocketAddrs, sync::mpsc};

use anyhow::{Context, anyhow};
use rorocube_assets::LiveContent;
use rorocube_schemas::Problem;
use rorocube_tools::web::{Server, WebPlayer};
use serde_json::json;

use super::Project;
use crate::{
    args::Serve,
    output::{Failure, Output},
};

/// Runs until it is interrupted.
pub fn run(
    project: &Project,
    Serve { port, host, game }: &Serve,
    output: &Output,
) -> Result<(), Failure> {
    let address = (host.as_str(), *port).to_socket_addrs().ok().and_then(|mut found| found.next());
    let address = address
        .ok_or_else(|| anyhow!("`{host}` is not an address, such as 127.0.0.1 or 0.0.0.0"))?;
    let player = WebPlayer::find(game.as_deref())?;
    let (wake, changes) = mpsc::sync_channel(1);
    // The built-in content never changes, and is served for as long as this sender lives.
    let waker = wake.clone();
    let mut live = match &project.folder {
        // One wake in hand is enough.
        Some(folder) => LiveContent::watch(folder, move || waker.try_send(()).unwrap_or(()))?,
        None => LiveContent::embedded(
            project
                .sources()
                .values()
                .map(|file| (file.path.clone(), file.bytes.to_vec()))
                .collect(),
        ),
    };
    let errors = |live: &LiveContent| {
        Vec::from_iter(live.problems().iter().filter(|it| Problem::is_error(it)).cloned())
    };
    let content = live.content().ok_or_else(|| Failure::Content(errors(&live)))?;
    let server = Server::start(address, player, content)
        .with_context(|| format!("cannot listen at {address}"))?;
    output.result(json!({ "url": server.url() }), || server.url().to_owned());
    output.note(match address.ip().is_loopback() {
        true => "Only this machine can open it; for a phone, pass --host 0.0.0.0. Ctrl+C stops it.",
        false => "Anyone on the network who has this address can play. Ctrl+C stops it.",
    });
    while changes.recv().is_ok() {
        while live.poll() {
            live.content().into_iter().for_each(|content| server.publish(content));
            output.problems(&errors(&live));
        }
    }
    Ok(())
}
