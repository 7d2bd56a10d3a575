//! A language server for content, on the same linker and checks as the editor and `roro check`.

mod completion;
mod cursor;
mod diagnostics;
mod fixes;
mod hover;
mod navigation;
mod outline;
mod positions;
mod project;
mod renaming;
mod server;
mod transport;
mod uri;

use std::{
    io::{self, BufReader, Read, Write},
    sync::mpsc,
    thread,
};

use self::server::{Event, Server};

/// Serves one client on standard input and output, until it leaves.
pub fn serve_stdio() -> io::Result<()> {
    serve(io::stdin(), &mut io::stdout())
}

/// The same, on any pair of streams.
pub fn serve(input: impl Read + Send + 'static, output: &mut dyn Write) -> io::Result<()> {
    let (events, queue) = mpsc::channel();
    let messages = events.clone();
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        loop {
            let message = transport::read(&mut input);
            let is_last = !matches!(message, Ok(Some(_)));
            if messages.send(Event::Message(message)).is_err() || is_last {
                break;
            }
        }
    });
    Server::new(events).run(&queue, output)
}
