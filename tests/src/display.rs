//! A virtual X display of its own, with a real program on it.

use std::{
    ffi::OsStr,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

/// Long enough for a loaded machine. Nothing is asserted about how long anything takes.
const PATIENCE: Duration = Duration::from_secs(120);

/// Xvfb and one program. Both are ended when this is dropped.
pub struct Display {
    name: String,
    server: Child,
    command: Command,
    /// When the program was started.
    pub started: Instant,
    /// The program.
    pub program: Child,
}

impl Display {
    /// Starts `program` with its saves under `home`, and gives its window the keyboard.
    pub fn start(
        program: impl AsRef<OsStr>,
        arguments: &[&OsStr],
        home: &Path,
        screen: &str,
    ) -> Self {
        let server = Command::new("Xvfb")
            .args(["-noreset", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", screen])
            .stdout(Stdio::piped())
            .spawn();
        let mut server = server.expect("Xvfb is needed: `tools/dev test` installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let name = format!(":{}", number.trim());
        let mut command = Command::new(program);
        command
            .args(arguments)
            .env("DISPLAY", &name)
            .env_remove("WAYLAND_DISPLAY")
            .env("ROROCUBE_HOME", home);
        let (started, program) = (Instant::now(), command.spawn().unwrap());
        let mut display = Self { name, server, command, started, program };
        display.focus();
        display
    }

    /// Kills the program, and starts it again as it was started.
    pub fn restart(&mut self) {
        // It may have ended already.
        let _ = (self.program.kill(), self.program.wait());
        (self.started, self.program) = (Instant::now(), self.command.spawn().unwrap());
        self.focus();
    }

    fn focus(&mut self) {
        self.until("the window opens", |display| {
            let found = display.xdotool(&["search", "--onlyvisible", "--name", "."]);
            found
                .lines()
                .next()
                .inspect(|window| drop(display.xdotool(&["windowfocus", "--sync", window])))
                .is_some()
        });
    }

    /// Runs `xdotool` on this display, and gives what it printed.
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output =
            Command::new("xdotool").args(arguments).env("DISPLAY", &self.name).output().unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Presses real keys, by their X names, separated by spaces.
    pub fn keys(&self, keys: &str) {
        self.start_pressing(keys).wait().unwrap();
    }

    /// The same, without waiting for them.
    pub fn start_pressing(&self, keys: &str) -> Child {
        let mut command = Command::new("xdotool");
        command
            .args(["key", "--delay", "150"])
            .args(keys.split(' '))
            .env("DISPLAY", &self.name)
            .spawn()
            .unwrap()
    }

    /// What is on the screen.
    pub fn picture(&self) -> image::RgbaImage {
        self.capture(&[])
    }

    /// One pixel of it, which is far quicker.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.capture(&["-crop", &format!("1x1+{x}+{y}")]).get_pixel(0, 0).0
    }

    fn capture(&self, options: &[&str]) -> image::RgbaImage {
        let mut import = Command::new("import");
        import
            .args(["-silent", "-window", "root"])
            .args(options)
            .arg("png:-")
            .env("DISPLAY", &self.name);
        image::load_from_memory(&import.output().unwrap().stdout).unwrap().into_rgba8()
    }

    /// Tries `attempt` until it succeeds, so long as the program runs.
    pub fn until(&mut self, what: &str, mut attempt: impl FnMut(&Self) -> bool) {
        let start = Instant::now();
        while !attempt(self) {
            assert_eq!(self.program.try_wait().unwrap(), None, "the program ended before {what}");
            assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
            thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Either may have ended already.
        let _ = (self.program.kill(), self.program.wait());
        // Asked to end, rather than killed, so that it takes its lock file with it.
        let _ =
            (Command::new("kill").arg(self.server.id().to_string()).status(), self.server.wait());
    }
}
