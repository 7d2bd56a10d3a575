//! The command line. Its names are a contract: add to them, and never rename one.

use std::path::PathBuf;

use clap::{Parser, Subcommand, value_parser};
use rorocube_bots::puzzle::Solver;
use rorocube_tools::{
    balance::{Plan, Shard},
    sheet::TextEncoding,
    tune::Request,
};

/// Checks ROROCUBE content, and plays it without a window.
///
/// Exit status: 0 if all is well, 1 if the content or an expectation is at fault, 2 for a wrong call.
#[derive(Parser)]
#[command(name = "roro", version)]
pub struct Args {
    /// The content folder [default: that of the project that this folder is in, or else the built-in content]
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
        /// Also warn of each line that would overflow if a translation were two fifths longer
        #[arg(long)]
        pseudo: bool,
    },
    /// Lay out the RON files, changing only white space and commas
    Fmt {
        /// Write nothing, and fail unless they are laid out already
        #[arg(long)]
        check: bool,
        /// Take any RON text on standard input, and print it laid out
        #[arg(long)]
        stdin: bool,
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
    /// Play the scenarios, replays and playthroughs under tests/, and the demonstrations, and check what they expect
    Test,
    /// Explore every way through the story, or through one dialogue; or play one way through it
    Story {
        dialogue: Option<String>,
        /// Play the dialogue, taking these options in turn
        #[arg(long, value_name = "ID,…", value_delimiter = ',', num_args = 0..=1, requires = "dialogue")]
        choose: Option<Vec<String>>,
    },
    /// Have bots play a stage
    Sim(Sim),
    /// Play a recorded game under the rules that it carries
    Replay {
        file: PathBuf,
        /// Play it this many times, to measure speed
        #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u32).range(1..))]
        repeat: u32,
    },
    /// Find a puzzle's shortest solution
    Solve {
        stage: String,
        /// Give up after trying this many turns
        #[arg(long, default_value_t = Solver::BUDGET, value_name = "N")]
        nodes: u64,
        /// Write the solution into the puzzle's file, and make it the par
        #[arg(long)]
        store: bool,
    },
    /// Find other boards for a puzzle: its own cubes, stacked so that its goals take exactly its par
    Propose {
        stage: String,
        /// How many boards
        #[arg(long, default_value_t = 1, value_name = "N")]
        count: usize,
        /// Give up after trying this many
        #[arg(long, default_value_t = 100_000, value_name = "N")]
        tries: usize,
        /// The seed
        #[arg(long, default_value_t = 1, value_name = "N")]
        seed: u64,
    },
    /// Draw a stage as the game shows it
    Shot(Shot),
    /// Have bots play every stage that declares bands for them, and hold the results to those
    Balance(Balance),
    /// Find the value of a stage's figure at which a bot fares as you ask
    Tune(Tune),
    /// Say what has changed for players since a git revision, or beside another folder
    Diff(Diff),
    /// Run a language server on standard input and output
    Lsp {
        /// It changes nothing, but some editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Translations, as a spreadsheet
    #[command(subcommand)]
    Text(Text),
    /// Rename an id and every use of it
    Rename { kind: String, old: String, new: String },
    /// Delete things of one kind, and take them out of whatever lists them
    Remove {
        kind: String,
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
        /// Also delete what cannot do without them, and what then serves nothing
        #[arg(long)]
        cascade: bool,
    },
    /// Delete the content and the files that nothing uses
    Prune {
        /// Delete nothing, and fail if there is anything to delete
        #[arg(long)]
        check: bool,
    },
    /// Start a project, with a CI workflow
    New(New),
    /// Copy in pictures, sounds, fonts or Aseprite's sheets, and list them. Names such as baker-idle.png are poses
    Import {
        /// Files, or folders of them
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Make one checked file that the game plays
    Pack {
        /// The file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Make a folder to hand to a player: a program with its pack, or a web site
    Ship(Ship),
    /// Serve the content as a web game that follows edits, to play on a phone
    Serve(Serve),
    /// Print a shell's completions for this program
    Completions { shell: clap_complete::Shell },
}

#[derive(clap::Args)]
pub struct Ship {
    /// The folder to fill
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The game's program, or with --web, the web player's folder [default: the `rorocube-player` or the
    /// `web-player` beside this program, or on the PATH]
    #[arg(long, value_name = "FILE")]
    pub game: Option<PathBuf>,
    /// Also write the folder as DIR.zip
    #[arg(long)]
    pub zip: bool,
    /// Make a static web site
    #[arg(long)]
    pub web: bool,
}

#[derive(clap::Args)]
pub struct Serve {
    /// The port [default: any that is free]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub port: u16,
    /// The address to listen at. With 0.0.0.0, other devices on the network can connect
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub host: String,
    /// The web player's folder [default: the `web-player` beside this program, or on the PATH]
    #[arg(long, value_name = "DIR")]
    pub game: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct New {
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// What to start from
    #[arg(long, value_enum, default_value_t = Template::Rorocube)]
    pub template: Template,
    /// The game's name, which also gives it an id and a program's name [default: for a blank game, the folder's]
    #[arg(long)]
    pub name: Option<String>,
    /// A language that it speaks; it may be given more than once [default: en for a blank game, or else all]
    #[arg(long, value_name = "CODE")]
    pub lang: Vec<String>,
    /// The git repository that the workflow builds roro from [default: the one that this roro came from]
    #[arg(long, value_name = "URL")]
    pub source: Option<String>,
    /// A commit, tag or branch in it [default: this roro's own commit, or else HEAD]
    #[arg(long, value_name = "REV")]
    pub rev: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Template {
    /// One playable stage, and nothing of the stock game
    Blank,
    /// Lantern Garden: a small game with cubes of its own, commented to be learnt from
    Sample,
    /// A copy of the whole stock game
    Rorocube,
}

#[derive(Subcommand)]
pub enum Text {
    /// Write the lines to a .csv, .tsv, .xlsx or .po file
    Export(Export),
    /// Take the changed cells of such a file into the content
    Import {
        file: PathBuf,
        /// How a sheet with no byte-order mark is stored, such as windows-1251 [default: detected]
        #[arg(long, value_name = "NAME")]
        encoding: Option<TextEncoding>,
    },
    /// Record translations as up to date with their sources
    Accept {
        /// Lines, or the starts of their ids, such as `dialogue/story` [default: every line]
        ids: Vec<String>,
    },
    /// Resolve merge conflicts in the record of translations, and store it in today's format
    Mend,
}

#[derive(clap::Args)]
pub struct Export {
    pub file: PathBuf,
    /// Only this language, beside the source; it may be given more than once
    #[arg(long, value_name = "CODE")]
    pub lang: Vec<String>,
    /// Only the lines that are missing or stale
    #[arg(long)]
    pub missing: bool,
    /// Write over a sheet even if it has edits that were never imported
    #[arg(long)]
    pub force: bool,
}

#[derive(clap::Args)]
pub struct Diff {
    /// A git revision, or another copy of the project
    #[arg(value_name = "REVISION_OR_DIR")]
    pub before: String,
    /// Print Markdown, as for a pull request (--json comes first)
    #[arg(long)]
    pub markdown: bool,
    /// Also write a page, with boards and art side by side
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Also have bots play the stages that the change touches, before and after, on the same seeds
    #[arg(long)]
    pub balance: bool,
    /// With --balance, games for each stage and bot
    #[arg(long, default_value_t = Plan::default().runs, value_name = "N", requires = "balance", value_parser = value_parser!(u32).range(1..=100_000))]
    pub runs: u32,
}

#[derive(clap::Args)]
pub struct Balance {
    /// Games for each stage and bot
    #[arg(long, default_value_t = Plan::default().runs, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    pub runs: u32,
    /// The first game's seed; each next game's is one more
    #[arg(long, default_value_t = Plan::default().seed, value_name = "N")]
    pub seed: u64,
    /// Only this stage; it may be given more than once
    #[arg(long, value_name = "ID")]
    pub stage: Vec<String>,
    /// Only this bot; it may be given more than once
    #[arg(long, value_name = "ID")]
    pub bot: Vec<String>,
    /// One of the difficulties in game.ron, or `all`; it may be given more than once [default: original]
    #[arg(long, value_name = "ID")]
    pub difficulty: Vec<String>,
    /// Also find the skill at which half of each stage's games are won
    #[arg(long)]
    pub skill: bool,
    /// How many games to play at once [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Play only the Ith of N parts, counted from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Play nothing, and join what each shard printed with --json
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["shard", "stage", "bot", "runs", "seed", "difficulty", "skill"])]
    pub merge: Vec<PathBuf>,
    /// Also write a report
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Print each failed band as an annotation for GitHub Actions
    #[arg(long)]
    pub github: bool,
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
    /// One of the difficulties in game.ron, such as `easy` [default: original]
    #[arg(long, value_name = "ID")]
    pub difficulty: Option<String>,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("aim").required(true))]
pub struct Tune {
    pub stage: String,
    /// Who plays
    #[arg(long, value_name = "ID")]
    pub bot: String,
    /// The share of its games that it should win
    #[arg(long, value_name = "PERCENT", group = "aim", value_parser = percentage)]
    pub wins: Option<f64>,
    /// The median score that it should have
    #[arg(long, value_name = "POINTS", group = "aim")]
    pub score: Option<u32>,
    /// How long its median game should last
    #[arg(long, value_name = "SECONDS", group = "aim")]
    pub lasts: Option<u32>,
    /// The figure to change, such as clock_s or overrides.feed.cube_ms [default: the score to reach, or in a duel,
    /// opponent.speed]
    #[arg(long, value_name = "PATH")]
    pub field: Option<String>,
    /// One of the difficulties in game.ron, such as `easy` [default: original]
    #[arg(long, value_name = "ID")]
    pub difficulty: Option<String>,
    /// Write the value into the stage's file
    #[arg(long)]
    pub write: bool,
    /// The most games for one value, and the games that confirm the last
    #[arg(long, default_value_t = Request::RUNS, value_name = "N", value_parser = value_parser!(u32).range(8..=100_000))]
    pub runs: u32,
    /// The first game's seed
    #[arg(long, default_value_t = 1, value_name = "N")]
    pub seed: u64,
    /// How many games to play at once [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let figure = text.trim_end_matches('%').parse().ok();
    figure.filter(|figure| (0.0..=100.0).contains(figure)).ok_or("write a number from 0 to 100")
}

#[derive(clap::Args)]
pub struct Shot {
    pub stage: String,
    /// The file to write: PNG, or else JPEG, WebP or GIF if its extension says so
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
