//! Messages in and out. lsp-server's own reader sets aside whatever length a header claims, and gives up at the first
//! message that is not JSON.

use std::io::{self, BufRead, Read, Write};

use lsp_server::Message;
use rorocube_schemas::limits;

/// The largest file, with every byte escaped as two.
const MESSAGE_BYTES: u64 = 2 * limits::RON_BYTES + (1 << 20);
const HEADER_BYTES: u64 = 4096;

/// A message, or why it is none.
pub(crate) type Received = Result<Message, serde_json::Error>;

/// Nothing, once the client has gone.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Received>> {
    let (mut headers, mut length) = (input.take(HEADER_BYTES), None);
    loop {
        let mut header = String::new();
        if headers.read_line(&mut header)? == 0 && headers.limit() > 0 {
            return Ok(None);
        }
        let Some((name, value)) = header.split_once(':') else { break };
        length = value
            .trim()
            .parse()
            .ok()
            .filter(|_| name.eq_ignore_ascii_case("content-length"))
            .or(length);
    }
    let refusal = || {
        io::Error::other(format!(
            "a message needs a Content-Length of at most {} MiB",
            MESSAGE_BYTES >> 20
        ))
    };
    let mut body = Vec::new();
    input
        .take(length.filter(|it| *it <= MESSAGE_BYTES).ok_or_else(refusal)?)
        .read_to_end(&mut body)?;
    Ok(Some(serde_json::from_slice(&body)))
}

pub(crate) fn write(mut output: &mut dyn Write, message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut output)?;
    output.flush()
}
