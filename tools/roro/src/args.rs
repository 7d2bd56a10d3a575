//! The command line. Its names are a contract: add to them, and never rename one.

use std::path::PathBuf;

use clap::{Parser, Subcommand, value_parser};

/// Checks ROROCUBE content, and plays it without a window.
///
/// Exit status: 0 if all is well, 1 if the content or an expectation is at fault, 2 for a wrong call.
#[derive(Parser)]
#[command(name = "roro", version)]
pub struct Args {
    /// The content folder [default: ./content, or else the built-in content]
    #[arg(long, global = true, value_name = "DIR")]
    pub content: Option<PathBuf>,
    /// Print one JSON value, and nothing else, on standard output
    #[arg(long, global = true)]
    pub json: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report every problem in the content
    Check {
        /// Print each as an annotation for GitHub Actions (--json comes first)
        #[arg(long)]
        github: bool,
        /// Fail on warnings too
        #[arg(long)]
        deny_warnings: bool,
    },
    /// Write the JSON Schemas and the content reference, beside the content folder
    Schema {
        /// Write nothing, and fail unless they are current
        #[arg(long)]
        check: bool,
    },
    /// List the ids of one kind of content, such as `stages`
    List { kind: String },
    /// Play one scenario
    Run { scenario: PathBuf },
    /// Play the scenarios and replays under tests/, and the demonstrations, and check what they expect
    Test,
    /// Have bots play a stage
    Sim(Sim),
    /// Play a recorded game under the rules that it carries
    Replay {
        file: PathBuf,
        /// Play it this many times, to measure speed
        #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u32).range(1..))]
        repeat: u32,
    },
    /// Draw a stage as the game shows it
    Shot(Shot),
}

#[derive(clap::Args)]
pub struct Sim {
    pub stage: String,
    /// Who plays
    #[arg(long, default_value = "expert", value_name = "ID")]
    pub bot: String,
    /// Who plays the other side of a duel [default: the stage's opponent]
    #[arg(long, value_name = "ID")]
    pub opponent: Option<String>,
    /// How many games
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub runs: u32,
    /// The first game's seed; each next game's is one more
    #[arg(long, default_value_t = 1, value_name = "N")]
    pub seed: u64,
    /// How many games to play at once [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub jobs: Option<u16>,
    /// Save the first game as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// One of the paces in game.ron, such as `brisk` [default: the first]
    #[arg(long, value_name = "ID")]
    pub pace: Option<String>,
}

#[derive(clap::Args)]
pub struct Shot {
    pub stage: String,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// How many ticks of play to show it after
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = value_parser!(u32).range(..=216_000))]
    pub tick: u32,
    /// The language [default: the first in game.ron]
    #[arg(long, value_name = "CODE")]
    pub lang: Option<String>,
    /// The seed
    #[arg(long, default_value_t = 1, value_name = "N")]
    pub seed: u64,
    /// A bot to play those ticks [default: nobody]
    #[arg(long, value_name = "ID")]
    pub bot: Option<String>,
    /// The picture's width in pixels
    #[arg(long, default_value_t = 800, value_name = "N", value_parser = value_parser!(u32).range(64..=8192))]
    pub width: u32,
    /// The picture's height in pixels
    #[arg(long, default_value_t = 600, value_name = "N", value_parser = value_parser!(u32).range(64..=8192))]
    pub height: u32,
}
