//! A content folder as git has it at a revision.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
    process::{Command, Stdio},
};

use rorocube_schemas::{Sources, folder};

fn git(root: &Path) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(root);
    command
}

fn output(command: &mut Command) -> io::Result<Vec<u8>> {
    let output = command
        .output()
        .map_err(|cause| io::Error::other(format!("git cannot be run: {cause}")))?;
    let complaint = || {
        io::Error::other(
            String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ").to_owned(),
        )
    };
    if output.status.success() { Ok(output.stdout) } else { Err(complaint()) }
}

/// The files that `root` held at `revision`, which are none if it was not there yet. The working tree is not touched.
pub fn at_revision(root: &Path, revision: &str) -> io::Result<Sources> {
    let commit = output(git(root).args([
        "rev-parse",
        "--verify",
        "--end-of-options",
        &format!("{revision}^{{commit}}"),
    ]))?;
    let prefix = output(git(root).args(["rev-parse", "--show-prefix"]))?;
    let prefix = String::from_utf8_lossy(&prefix).trim_end_matches('\n').to_owned();
    let commit = String::from_utf8_lossy(&commit).trim().to_owned();
    let listing = output(git(root).args(["ls-tree", "-r", "-z", &commit]))?;
    let listing = String::from_utf8_lossy(&listing);
    let entries = listing.split('\0').filter_map(|entry| {
        let (about, path) = entry.split_once('\t').filter(|it| folder::is_content(it.1))?;
        // git follows a link only when it is asked for by its path.
        let is_link = about.starts_with("120") && !path.contains('\n');
        Some((
            if is_link {
                format!("{commit}:{prefix}{path}")
            } else {
                about.rsplit(' ').next()?.to_owned()
            },
            path,
        ))
    });
    let mut child = git(root)
        .args(["cat-file", "--batch", "--follow-symlinks"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let (mut asks, answers) =
        child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
    let (mut answers, mut files) = (BufReader::new(answers), Vec::new());
    for (object, path) in entries {
        writeln!(asks, "{object}")?;
        let mut header = String::new();
        answers.read_line(&mut header)?;
        let size = header.trim().rsplit(' ').next().and_then(|size| size.parse::<u64>().ok());
        let size = size.ok_or_else(|| io::Error::other(format!("git does not have `{path}`")))?;
        let bytes = folder::read_up_to(answers.by_ref().take(size), folder::size_limit(path))?;
        // A line end follows each object, and so does whatever was past the limit.
        io::copy(&mut answers.by_ref().take(size + 1 - bytes.len() as u64), &mut io::sink())?;
        // A link that leads out of the repository has no earlier version.
        let bytes = if header.contains(" blob ") {
            Ok(bytes)
        } else {
            folder::read_bytes(path, &root.join(path))
        };
        files.extend(bytes.map(|bytes| (path.to_owned(), bytes)));
    }
    drop(asks);
    child.wait()?;
    Ok(folder::from_memory(files))
}
