//! Bytes to text, for every file that a person hands us.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};

/// Why a file could not be read as text.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is larger than the limit of {} KB", .0 / 1024)]
    TooLarge(usize),
    #[error("it is not text in UTF-8 or UTF-16; save it as UTF-8")]
    NotText,
}

/// Reads at most `limit` bytes of UTF-8, or of UTF-16 with a byte-order mark.
/// Every line of the result ends in `\n`, however it was saved.
pub fn read(source: impl Read, limit: usize) -> Result<String, TextError> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    let decoded = decoder.utf8_passthru(true).strip_bom(true).build(source);
    let mut bytes = Vec::new();
    decoded.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(TextError::TooLarge(limit));
    }
    match String::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => Ok(unify_line_ends(&text)),
        _ => Err(TextError::NotText),
    }
}

/// Turns Windows and old Mac line ends into `\n`.
pub fn unify_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
