//! Text editors, set up as the manual says.

use std::{
    env,
    ffi::OsString,
    fs,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use rorocube_testing::{Project, program, repository};

use crate::output;

const STAGE: &str = "stages/missions/mission-1-1.ron";

/// The manual's block of code in this language.
fn set_up(language: &str) -> String {
    let manual = fs::read_to_string(repository().join("docs/text-editors.md")).unwrap();
    manual
        .split(&format!("```{language}\n"))
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap()
        .to_owned()
}

fn path_with_roro() -> OsString {
    let usual = env::var_os("PATH").unwrap_or_default();
    env::join_paths(
        [program("roro").parent().unwrap().to_owned()].into_iter().chain(env::split_paths(&usual)),
    )
    .unwrap()
}

struct Neovim {
    process: Child,
    socket: String,
}

impl Neovim {
    fn ask(&self, lua: &str) -> Option<String> {
        let expression = format!("luaeval('vim.inspect({lua})')");
        let answer = Command::new("nvim")
            .args(["--headless", "--server", &self.socket, "--remote-expr", &expression])
            .output()
            .ok()?;
        answer.status.success().then(|| String::from_utf8_lossy(&answer.stdout).into_owned())
    }

    /// Waits until a Lua expression's value has these words in it.
    fn expect(&self, what: &str, lua: &str, words: &str) {
        let holds = (0..100).any(|_| {
            thread::sleep(Duration::from_millis(200));
            self.ask(lua).is_some_and(|value| value.contains(words))
        });
        assert!(holds, "{what}: {:?}", self.ask(lua));
        println!("neovim: {what}");
    }

    fn press(&self, keys: &str) {
        output(Command::new("nvim").args([
            "--headless",
            "--server",
            &self.socket,
            "--remote-send",
            keys,
        ]));
    }
}

impl Drop for Neovim {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

pub fn neovim() {
    let (project, line) = (Project::default(), "vim.api.nvim_get_current_line()");
    let [init, socket] =
        ["init.lua", "socket"].map(|name| project.scratch.path().join(name).display().to_string());
    fs::write(&init, set_up("lua")).unwrap();
    let mut command = Command::new("nvim");
    command
        .args(["--headless", "-n", "-i", "NONE", "-u", &init, "--listen", &socket, STAGE])
        .current_dir(&project.root);
    let neovim = Neovim {
        process: command
            .env("PATH", path_with_roro())
            .stdin(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
        socket,
    };
    neovim.expect("it attaches", "#vim.lsp.get_clients({bufnr = 0})", "1");

    neovim.press("/clock_s<CR>cw/* 😀消除 */ clok_s<Esc>");
    // Four spaces, and then 17 bytes of comment and space.
    neovim.expect(
        "a problem lies at its byte, after Chinese and an emoji",
        "vim.diagnostic.get(0)[1].col",
        "21",
    );
    neovim.press(":lua vim.lsp.buf.code_action({apply = true, filter = function(it) return it.title:find('Change') end})<CR>");
    neovim.expect("a quick fix mends it", line, "消除 */ clock_s: 60");
    neovim.press("K");
    neovim.expect(
        "hover shows help",
        "vim.api.nvim_buf_get_lines(vim.fn.winbufnr(vim.b.lsp_floating_preview), 0, -1, false)",
        "a whole number",
    );
    neovim.press("oafter_win: \"duel-3-w<C-x><C-o>");
    neovim.expect(
        "an id is completed in text that does not parse",
        line,
        "after_win: \"duel-3-won\"",
    );
    neovim.press(",<Esc>:left<CR>:lua vim.lsp.buf.format()<CR>");
    neovim.expect("formatting indents it", "vim.fn.search([[^    after_win]], [[n]]) > 0", "true");
    neovim.press("gO");
    neovim.expect("the outline lists its fields", "vim.fn.getloclist(0)", "after_win");
    neovim.press(":lclose<CR>/lesson-1<CR>:lua vim.lsp.buf.rename('first')<CR>");
    neovim.expect("a rename changes the reference", line, "first");
    neovim.press("<C-]>");
    neovim.expect(
        "the definition is in the renamed file",
        "vim.fn.bufname()",
        "dialogue/first.ron",
    );
    neovim.press(":wall<CR>");
    neovim.expect("all is saved", "#vim.fn.getbufinfo({bufmodified = 1})", "0");
    assert!(
        project.content().dialogues.contains_key("first")
            && project.read("translations/dialogue/first.ron").contains("first/script")
    );
}

pub fn helix() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("helix")).unwrap();
    fs::write(home.path().join("helix/languages.toml"), set_up("toml")).unwrap();
    let health = output(
        Command::new("hx")
            .args(["--health", "ron"])
            .env("XDG_CONFIG_HOME", home.path())
            .env("PATH", path_with_roro()),
    );
    assert!(health.contains(program("roro").to_str().unwrap()), "{health}");
    println!("helix: it reads the set-up, and finds the server");
}
