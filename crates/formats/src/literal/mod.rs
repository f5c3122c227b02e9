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

/// So many bytes tell the languages apart.
const SAMPLE: usize = 4096;

/// The language of a text that starts like a list, a dictionary, a call or an assignment.
pub(crate) fn language(text: &str) -> Option<Format> {
    let first = content_lines(text).next()?;
    if !(is_statement(first) || first.starts_with('{') || is_list_or_call(first)) {
        return None;
    }
    let sample = text.as_bytes().get(..SAMPLE).unwrap_or(text.as_bytes());
    let has = |mark: &str| sample.windows(mark.len()).any(|window| window == mark.as_bytes());
    let has_json_key = has("\":");
    let has_mathematica_mark = ["->", "\\[", "Edge[", "Graph[", "{{", "(*", "\u{f3d4}"].into_iter().any(has);
    let is_json_list = first.starts_with('[') && !has("(") && !has("'");
    Some(if has_mathematica_mark && !has_json_key {
        Format::Mathematica
    } else if is_json_list || (has_json_key && first.starts_with(['{', '['])) {
        Format::Json
    } else {
        Format::Python
    })
}

/// A name such as `nx.Graph`, which may be empty, and what follows it.
fn split_name(line: &str) -> (&str, &str) {
    let rest = line.trim_start_matches(|character| is_word_character(character) || character == '.');
    line.split_at(line.len() - rest.len())
}

/// Whether the line is an import, a prompt or an assignment.
fn is_statement(line: &str) -> bool {
    let (name, rest) = split_name(line);
    let is_assignment = !name.is_empty() && rest.trim_ascii_start().starts_with('=') && !line.starts_with("sep=");
    is_assignment
        || ["import ", "sage:", ">>> ", "(*", "<|", "Out["].iter().any(|start| line.starts_with(start))
        || (line.starts_with("from ") && line.contains(" import "))
}

/// `(0, 0) (0, 1)`, `(a) b` and `f(x),g(x)` start in the same way, but are rows of names.
fn is_list_or_call(line: &str) -> bool {
    let (name, rest) = split_name(line);
    let is_row = (line.ends_with([')', ']', '}']) && Delimiter::Blank.occurs_in(line))
        || (line.ends_with(is_word_character) && rest.contains([')', ']']));
    let is_call = || line.ends_with(['(', '[', '{', ',', ';', ')', ']']) && !Delimiter::Character(b',').occurs_in(line);
    rest.starts_with(['(', '[']) && !is_row && (name.is_empty() || is_call())
}
