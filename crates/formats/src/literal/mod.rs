//! Lists and dictionaries as JSON, Python, Sage and Mathematica write them. Nothing is ever run.

mod collection;
mod node_link;
mod parse;
mod program;

pub(crate) use program::read;

use crate::Format;
use crate::scanner::is_word_character;
use crate::table::Delimiter;
use crate::text::content_lines;

/// The language of a text that starts like a list, a dictionary, a call or an assignment.
pub(crate) fn language(text: &str) -> Option<Format> {
    let first = content_lines(text).next()?;
    let after_name = first.trim_start_matches(|character| is_word_character(character) || character == '.');
    let is_program = ["import ", "sage:", ">>> ", "(*", "<|", "Out["].iter().any(|start| first.starts_with(start))
        || (first.starts_with("from ") && first.contains(" import "))
        || (after_name.len() < first.len() && after_name.trim_ascii_start().starts_with('='))
            && !first.starts_with("sep=");
    // `(0, 0) (0, 1)` and `f(x) g(x)` are rows of names.
    let is_row = first.ends_with([')', ']', '}']) && Delimiter::Blank.occurs_in(first)
        || first.ends_with(is_word_character) && after_name.contains([')', ']']);
    let is_call = after_name.starts_with(['(', '['])
        && (after_name.len() == first.len() || first.ends_with(['(', '[', '{', ',', ';', ')', ']']));
    let is_pair_of_calls = after_name.len() < first.len() && Delimiter::Character(b',').occurs_in(first);
    if !(is_program || first.starts_with('{') || (is_call && !is_row && !is_pair_of_calls)) {
        return None;
    }
    let sample = text.as_bytes().get(..4096).unwrap_or(text.as_bytes());
    let has =
        |marks: &[&str]| marks.iter().any(|mark| sample.windows(mark.len()).any(|window| window == mark.as_bytes()));
    Some(if has(&["->", "\\[", "Edge[", "Graph[", "{{", "(*", "\u{f3d4}"]) && !has(&["\":"]) {
        Format::Mathematica
    } else if first.starts_with(['{', '[']) && (has(&["\":"]) || (first.starts_with('[') && !has(&["(", "'"]))) {
        Format::Json
    } else {
        Format::Python
    })
}
