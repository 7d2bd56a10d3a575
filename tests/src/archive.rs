//! Replays kept in memory, all on one day, so that pictures of them never change.

use std::io;

use rorocube_game::{Archive, Filed};
use rorocube_schemas::model::StageId;

/// Each replay's text, the oldest first. Its position is its name.
#[derive(Default)]
pub(crate) struct Shelf(Vec<String>);

impl Archive for Shelf {
    fn keep(&mut self, _: &StageId, text: &str) -> io::Result<String> {
        self.0.push(text.to_owned());
        Ok((self.0.len() - 1).to_string())
    }

    fn list(&self) -> Vec<Filed> {
        (0..self.0.len())
            .rev()
            .map(|name| Filed { name: name.to_string(), date: "2026-12-25 09:30".into() })
            .collect()
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        Ok(self.0[name.parse::<usize>().unwrap()].clone().into())
    }

    fn today(&self) -> Option<String> {
        Some("2026-12-25".into())
    }

    fn place(&self) -> String {
        "rorocube/replays".into()
    }
}
