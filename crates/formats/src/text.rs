//! Turns the bytes of a file into the same text, whichever program saved it.

use crate::error::{Fault, Parsed};
use encoding_rs::WINDOWS_1252;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Bytes that are not UTF-8 count as Windows-1252. Each line ends in a line feed alone, an accented letter has one
/// spelling, and all spaces are plain.
pub(crate) fn decode(bytes: Vec<u8>) -> String {
    let mut text = String::from_utf8(bytes).unwrap_or_else(|error| {
        let mut text = String::new();
        for chunk in error.as_bytes().utf8_chunks() {
            text.push_str(chunk.valid());
            text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
        }
        text
    });
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.is_ascii() {
        let visible = text.chars().filter(|character| !matches!(character, '\u{feff}' | '\u{200b}' | '\u{2060}'));
        text = visible
            .map(|character| if character.is_whitespace() && !character.is_ascii() { ' ' } else { character })
            .collect();
        if !is_nfc(&text) {
            text = text.nfc().collect();
        }
    }
    // DOS marks the end of a file.
    text.truncate(text.trim_end_matches('\x1a').len());
    text
}

pub(crate) fn refuse_binary(text: &str) -> Parsed<()> {
    match text.bytes().position(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) {
        Some(index) => {
            let byte = text.as_bytes()[index].escape_ascii();
            Err(Fault::at(&text[index..], format!("the control character `{byte}` is not text")))
        }
        None => Ok(()),
    }
}

/// The lines that are neither blank nor comments, without the spaces around them.
pub(crate) fn content_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim_ascii).filter(|line| !line.is_empty() && !is_comment(line))
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//")
}

/// The line up to a `#` that stands apart from what precedes and follows it.
pub(crate) fn without_comment(line: &str) -> &str {
    line.split_once(" # ").or_else(|| line.split_once("\t# ")).map_or(line, |(content, _)| content.trim_ascii_end())
}

pub(crate) fn whole_number(word: &str) -> Option<usize> {
    word.parse().ok().filter(|_| !word.starts_with('+'))
}

/// A finite number, with a decimal point or a decimal comma.
pub(crate) fn number(word: &str) -> Option<f64> {
    let parsed = if word.contains(',') { word.replace(',', ".").parse() } else { word.parse::<f64>() };
    parsed.ok().filter(|number| number.is_finite())
}
