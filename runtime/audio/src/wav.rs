//! What the decoder does not take from a WAV file's chunks: lengths left open, and loop points.

use std::{borrow::Cow, ops::Range};

use rorocube_schemas::Unusable;

/// A program that writes to a pipe cannot go back to fill in the length, and leaves 0 or one this large.
const UNKNOWN_LENGTH: usize = 0x7FFF_0000;
const CHUNK_HEAD: usize = 8;

pub(crate) fn is_wav(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE")
}

/// Whether it is a WAV file of the 64-bit or the big-endian kind.
pub(crate) fn is_variant(bytes: &[u8]) -> bool {
    !is_wav(bytes) && bytes.get(8..12) == Some(b"WAVE")
}

fn number(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// Where the first chunk of this name says that its bytes are.
fn chunk(bytes: &[u8], name: &[u8; 4]) -> Option<Range<usize>> {
    let mut at = 12_usize;
    loop {
        let start = at.checked_add(CHUNK_HEAD)?;
        let end = start.saturating_add(number(bytes, at + 4)? as usize);
        if bytes[at..].starts_with(name) {
            return Some(start..end);
        }
        at = end.checked_next_multiple_of(2)?;
    }
}

/// The file with its true lengths in its header.
pub(crate) fn with_lengths(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Unusable> {
    let data = chunk(bytes, b"data").ok_or_else(|| Unusable::damaged("WAV"))?;
    let (present, whole) = (bytes.len() - data.start, bytes.len() - CHUNK_HEAD);
    let is_whole = number(bytes, 4) == Some(whole as u32);
    let is_open = data.len() >= UNKNOWN_LENGTH || data.is_empty() && !is_whole;
    if !is_open && data.len() > present {
        let cause = format!(
            "it is cut short, with {}% of its sound",
            present as u64 * 100 / data.len() as u64
        );
        return Err(Unusable::new(cause, "copy or export it again"));
    }
    if is_whole && !is_open {
        return Ok(bytes.into());
    }
    let mut mended = bytes.to_vec();
    let length = if is_open { present } else { data.len() };
    mended[4..8].copy_from_slice(&(whole as u32).to_le_bytes());
    mended[data.start - 4..data.start].copy_from_slice(&(length as u32).to_le_bytes());
    Ok(mended.into())
}

/// The frames of the first loop in the sampler chunk.
pub(crate) fn sampler_loop(bytes: &[u8]) -> Option<Range<u64>> {
    const COUNT: usize = 28;
    const FIRST_FRAME: usize = 44;
    const LAST_FRAME: usize = 48;
    let sampler = bytes.get(chunk(bytes, b"smpl")?)?;
    number(sampler, COUNT).filter(|count| *count > 0)?;
    // Samplers write a last frame of 0 for a loop that was never set.
    let last = number(sampler, LAST_FRAME).filter(|last| *last > 0)?;
    Some(number(sampler, FIRST_FRAME)?.into()..u64::from(last) + 1)
}
