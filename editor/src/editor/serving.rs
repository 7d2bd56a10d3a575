//! Serving the game, with its unsaved edits, to a phone.

use std::net::Ipv4Addr;

use rorocube_tools::web::{Server, WebPlayer, network_address};

use super::Editor;
use crate::{
    action::Reach,
    dialogs::{Dialog, Phone},
    locale::message,
};

impl Editor {
    /// Serves to these devices, and shows the address. One that they already have stays as it is.
    pub(super) fn serve(&mut self, reach: Reach) {
        let server = match self.server.take().filter(|(_, own)| *own == reach) {
            Some((server, _)) => Ok(server),
            None => self.start_server(reach),
        };
        let url = server.as_ref().map(|server| server.url().to_owned()).map_err(String::clone);
        self.server = server.ok().map(|server| (server, reach));
        self.dialog = Some(Dialog::Phone(Phone { reach, url }));
    }

    fn start_server(&self, reach: Reach) -> Result<Server, String> {
        let content =
            self.workspace.live.content().ok_or_else(|| t!("common.mend-errors-in-problems"))?;
        let player = WebPlayer::find(None).map_err(|cause| message(&cause.to_string()))?;
        let host = match reach {
            Reach::ThisMachine => Ipv4Addr::LOCALHOST.into(),
            Reach::Network => network_address().ok_or_else(|| t!("serving.this-computer-on-no"))?,
        };
        Server::start((host, 0).into(), player, content)
            .map_err(|cause| t!("serving.game-cannot-be-served", cause = cause))
    }
}
