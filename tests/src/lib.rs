//! What the tests and the other programs here share. Anything that goes wrong here is a failed test.
#![allow(clippy::unwrap_used)]

mod archive;
mod browser;
mod designer;
mod display;
mod fuzz;
mod invariants;
mod invention;
mod limits;
mod lsp_client;
mod mutation;
mod player;
mod process;
mod project;
mod soak;
mod tour;
mod web_server;

pub use self::{
    browser::{Browser, fetch},
    designer::Designer,
    display::Display,
    fuzz::{TARGETS, Target},
    invariants::{assert_sound, mash},
    invention::{INVENTED, Liberty, invented},
    limits::past_each_limit,
    lsp_client::LspClient,
    mutation::mutated,
    player::Player,
    process::{cpu_time, megabytes, program, run_named, statuses_with_output_lost},
    project::{
        Project, all_own, changed, first_release, repository, shipped, shipped_file, turning,
        with_files,
    },
    soak::{Soaked, soak},
    tour::{tour, tour_with},
    web_server::WebServer,
};
