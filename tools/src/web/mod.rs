//! The game as a web site: shipped as a folder, or served while it is edited.

mod page;
mod player;
mod server;
mod site;

pub(crate) use self::{page::files_named_in, site::Site};
pub use self::{
    player::WebPlayer,
    server::{Server, network_address},
};
