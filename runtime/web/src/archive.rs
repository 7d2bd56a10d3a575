//! Replays, which the page keeps in IndexedDB. They would soon fill the storage that the save is in.

use std::io;

use rorocube_game::{Archive, Filed};
use rorocube_schemas::model::StageId;

use crate::page;

pub struct Replays;

impl Archive for Replays {
    fn keep(&mut self, stage: &StageId, text: &str) -> io::Result<String> {
        Ok(page::keep_replay(&stage.0, text))
    }

    fn list(&self) -> Vec<Filed> {
        page::replay_names()
            .into_iter()
            .map(|name| Filed { date: page::replay_date(&name), name })
            .collect()
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        page::replay_text(name).map(String::into_bytes).ok_or(io::ErrorKind::NotFound.into())
    }

    fn delete(&mut self, name: &str) -> io::Result<()> {
        page::delete_replay(name);
        Ok(())
    }

    fn today(&self) -> Option<String> {
        Some(page::today())
    }

    fn place(&self) -> String {
        String::new()
    }
}
