//! Bytes to text, for every file that a person hands us.

use encoding_rs::{UTF_8, WINDOWS_1252};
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

/// Text in which every line ends in `\n`, however it was saved.
pub struct Decoded {
    pub text: String,
    /// Whether it was neither UTF-8 nor marked as UTF-16, and so was taken for Windows-1252,
    /// which is how Excel saves a plain CSV file in the Americas and western Europe.
    pub is_guess: bool,
}

pub fn decode(bytes: &[u8]) -> Result<Decoded, TextError> {
    let unmarked = str::from_utf8(bytes).map_or(WINDOWS_1252, |_| UTF_8);
    // A byte-order mark overrules `unmarked`.
    let (text, encoding, is_malformed) = unmarked.decode(bytes);
    let is_guess = encoding == WINDOWS_1252;
    if is_malformed || text.contains('\0') || (is_guess && text.contains(|letter| letter < '\t')) {
        return Err(TextError::NotText);
    }
    let text = unify_line_ends(&text);
    Ok(Decoded { text, is_guess })
}

/// Reads at most `limit` bytes of text, and never guesses: a wrong guess at a program
/// would change what it prints.
pub fn read(source: impl Read, limit: usize) -> Result<String, TextError> {
    // UTF-16 takes up to twice the room, and a byte-order mark up to three bytes.
    let most_bytes = 2 * limit + 3;
    let mut bytes = Vec::new();
    source.take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > most_bytes {
        return Err(TextError::TooLarge(limit));
    }
    match decode(&bytes)? {
        Decoded { is_guess: true, .. } => Err(TextError::NotText),
        Decoded { text, .. } if text.len() > limit => Err(TextError::TooLarge(limit)),
        Decoded { text, .. } => Ok(text),
    }
}

/// Turns Windows and old Mac line ends into `\n`.
pub fn unify_line_ends(text: &str) -> String {
    match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n"),
        false => text.into(),
    }
}
