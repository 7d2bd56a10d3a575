//! The game in a browser. The scripts in `page` download and start it, and do for it what only a page can.
#![cfg(target_family = "wasm")]

mod archive;
mod page;
mod player;
mod remote;
mod session;
mod store;
