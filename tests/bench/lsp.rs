//! From a keystroke's message to that version's problems.

use std::{thread, time::Duration};

use rorocube_testing::{LspClient, Project, program};
use serde_json::json;

use crate::{MANY, report, timed};

const STAGE: &str = "stages/missions/mission-1-1.ron";
/// It passes through a syntax error, an unknown field and sound text.
const TYPED: &str = "speed_steps: 12, cap_s: 300, hazards: [(gap_s: (10, 30), strength: (1, 2))], ";

pub fn all() {
    for stages in [0, MANY] {
        let project = Project::whole();
        if stages > 0 {
            project.crowd(stages, 10);
        }
        let (mut client, text) =
            (LspClient::start(&program("roro"), &project.root), project.read(STAGE));
        println!(
            "lsp, opening with {stages} more stages: {:.2?}",
            timed(|| drop(client.open(STAGE, &text)))
        );
        // A pause lets the deep checks start, so that they compete with the keystrokes.
        thread::sleep(Duration::from_secs(1));
        let lengths = (1..=TYPED.len()).chain((0..TYPED.len()).rev());
        let keystroke = |length: usize| {
            thread::sleep(Duration::from_millis(80));
            let text = text.replacen("clock_s", &format!("{}clock_s", &TYPED[..length]), 1);
            timed(|| drop(client.change(STAGE, json!({ "text": text }))))
        };
        report("  a keystroke", lengths.map(keystroke).collect());
    }
}
