//! The signs that a table of edges is really something else.

use super::edges::Layout;
use super::{Delimiter, Rows, is_wordy};
use crate::builder::Builder;
use crate::detect::{Evidence, doubt};
use crate::error::{Fault, Parsed};
use crate::nauty;
use crate::text::{number, whole_number};
use noisymouse_model::quote;
use std::borrow::Cow;

const AS_VERTICES: &str = "to read it as it stands, use `--format edges`";

/// Called for each new name.
pub(super) fn about_name<'t>(
    name: &str,
    rows: &Rows<'t>,
    has_header: bool,
    evidence: Evidence,
    builder: &mut Builder<'t>,
) -> Parsed<()> {
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) || evidence == Evidence::Chosen {
        return Ok(());
    }
    if name.contains(['\u{202a}', '\u{202b}', '\u{202c}', '\u{202d}', '\u{202e}', '\n']) {
        return Err(Fault::at(rows.line, format!("{} holds a line break or a control character", quote(name))));
    }
    let is_quoted = rows.line.contains(['"', '\''])
        && [format!("\"{}\"", name.replace('"', "\"\"")), format!("'{name}'")]
            .iter()
            .any(|form| rows.line.contains(form));
    let is_bracketed = name.starts_with(['(', '[']) && name.ends_with([')', ']']);
    let is_syntax = match rows.delimiter {
        Delimiter::Blank => {
            name.contains([',', ';', '=', '"', '{', '}']) || name.starts_with(['*', '#']) || name.ends_with(':')
        }
        // A spreadsheet quotes only its own separator, which the header has shown.
        Delimiter::Character(b';' | b'\t') if has_header && rows.cells.len() > 1 => name.starts_with('{'),
        Delimiter::Character(_) => name.contains([',', ';', '\t']) || name.starts_with('{'),
    };
    let is_link = ["--", "->"].iter().any(|link| name.contains(link));
    if !is_quoted && !is_bracketed && (is_syntax || is_link || name.bytes().all(|byte| byte.is_ascii_punctuation())) {
        let what = format!("{} does not look like a vertex name, and no other format fits", quote(name));
        return Err(doubt(rows.line, &what, AS_VERTICES));
    }
    if rows.line.starts_with('#') && name.starts_with('#') {
        builder.note("a row that starts with `#` and a letter or digit is read as an edge, not as a comment");
    }
    Ok(())
}

/// `first_stands_apart` says that no other row names a vertex of the first.
pub(super) fn about_table<'t>(
    layout: &Layout<'t>,
    first_stands_apart: bool,
    evidence: Evidence,
    builder: &mut Builder<'t>,
) -> Parsed<()> {
    about_skipped_rows(layout, evidence, builder)?;
    let Some(first) = layout.rows.peek()?.filter(|_| evidence != Evidence::Chosen) else { return Ok(()) };
    let has_header = !layout.header.is_empty();
    if builder.edge_count() == 0 && evidence == Evidence::Content && !has_header {
        let fault = nauty::fault_as_graph6(first.line.as_bytes());
        let what = format!("{} starts neither graph6 nor a list with any edge ({fault})", quote(first.line));
        return Err(doubt(first.line, &what, AS_VERTICES));
    }
    if let Some(name) = builder.names().iter().find(|name| is_list_of_names(name, builder)) {
        let choices = "use `--format adjacency` with blanks between all names, or `--format csv` if it is one";
        return Err(doubt(first.line, &format!("{} may be one vertex or several", quote(name)), choices));
    }
    if has_header { Ok(()) } else { about_first_row(&first, first_stands_apart, evidence, builder) }
}

/// A vertex without edges has no weight, but a spreadsheet's sum does.
pub(super) fn about_missing_end<'t>(rows: &Rows<'t>, ends: [usize; 2], evidence: Evidence) -> Parsed<()> {
    let mut later = rows.cells.iter().skip(ends[0].max(ends[1]) + 1);
    if evidence != Evidence::Chosen && later.any(|cell| number(cell).is_some_and(|weight| weight != 0.0)) {
        let choices = "remove it, or use `--format csv` if it is a vertex without edges";
        return Err(doubt(rows.line, &format!("{} may be a total, or lack an end", quote(rows.line)), choices));
    }
    Ok(())
}

/// A remark below a table looks like a vertex without edges, but is the only name of several words.
pub(super) fn about_lone_row<'t>(name: &str, line: &'t str, evidence: Evidence, builder: &Builder<'t>) -> Parsed<()> {
    let is_phrase = |name: &str| name.contains(' ') && is_wordy(name);
    let phrases = || builder.names().iter().filter(|name| is_phrase(name)).count();
    if evidence != Evidence::Chosen && is_phrase(name) && !line.starts_with(['"', '\'']) && phrases() == 1 {
        let choices = "remove it, or put it in quotes if it is a vertex";
        return Err(doubt(line, &format!("{} may be a title, a remark or a vertex", quote(name)), choices));
    }
    Ok(())
}

fn about_skipped_rows<'t>(layout: &Layout<'t>, evidence: Evidence, builder: &mut Builder<'t>) -> Parsed<()> {
    for (word, line) in &layout.skipped {
        let is_last = line.as_ptr() == layout.rows.line.as_ptr();
        let is_vertex = builder.find(word).is_some() && whole_number(word).is_none();
        if is_vertex && !(is_last && evidence == Evidence::Chosen) {
            let choices = "use `--format csv` for a header, or `--format edges` for an edge";
            let choices = if is_last { choices } else { AS_VERTICES };
            return Err(doubt(line, &format!("{} may be a title or an edge", quote(line)), choices));
        } else if layout.header.is_empty() || !is_last {
            builder.note(format!("{} is taken for a title", quote(line)));
        }
    }
    Ok(())
}

fn about_first_row<'t>(
    first: &Rows<'t>,
    stands_apart: bool,
    evidence: Evidence,
    builder: &mut Builder<'t>,
) -> Parsed<()> {
    let may_be =
        |reading: &str| Err(doubt(first.line, &format!("{} may be {reading}", quote(first.line)), AS_VERTICES));
    if let Some(reading) = counts(first, evidence, builder) {
        return may_be(reading);
    } else if is_mixed(first) {
        return may_be("split at the wrong places");
    }
    let ends = &first.cells[..first.cells.len().min(2)];
    let other_names = builder.names().get(ends.len()..).unwrap_or_default();
    let (has_words, is_short_header) = (ends.iter().any(|end| is_wordy(end)), is_short_header(ends, builder));
    if !stands_apart || other_names.is_empty() || !(has_words || is_short_header) {
        return Ok(());
    }
    // Where no two edges meet, it says nothing that the first stands apart.
    let is_matching = ends.len() == 2 && builder.order() >= 2 * builder.edge_count();
    let (is_csv, are_words_rare) =
        (first.delimiter != Delimiter::Blank, !other_names.iter().any(|name| is_wordy(name)));
    let is_title = match ends {
        [lone] => lone.contains(' ') || (is_csv && are_words_rare),
        _ if is_short_header => !is_matching && (is_csv || ends[0].eq_ignore_ascii_case("u")),
        _ => !is_matching && (is_csv || are_words_rare),
    };
    if is_title {
        return may_be("a title (remove it, or write `source,target`)");
    }
    builder.note(format!("{} is read as part of the graph; remove the line if it is a title", quote(first.line)));
    Ok(())
}

/// Titles that are common names of vertices too, and surely vertices if the next name of the series is one.
fn is_short_header(ends: &[Cow<str>], builder: &Builder) -> bool {
    let headers = [["u", "v"], ["i", "j"], ["s", "t"], ["x", "y"], ["v1", "v2"], ["x1", "x2"], ["n1", "n2"]];
    let goes_on = || ends[0].strip_suffix('1').is_some_and(|stem| builder.find(&format!("{stem}3")).is_some());
    headers.iter().any(|header| ends.iter().map(|end| end.to_lowercase()).eq(*header)) && !goes_on()
}

fn is_list_of_names(name: &str, builder: &Builder) -> bool {
    name.contains([' ', ',', ';'])
        && name
            .split([' ', ',', ';'])
            .all(|part| part.is_empty() || builder.find(part).is_some() || whole_number(part).is_some())
}

/// Whether the first row may give the size of what follows.
fn counts(first: &Rows, evidence: Evidence, builder: &Builder) -> Option<&'static str> {
    const ORDER_AND_SIZE: &str = "the numbers of vertices and edges (use `--format showg`)";
    let numbers = first.cells.iter().map(|cell| whole_number(cell)).collect::<Option<Vec<_>>>()?;
    let edges = builder.edge_count();
    // The fewest vertices that the other rows need, whether they are numbered or named.
    let least_order = || {
        let mut others = builder.names().iter().skip(numbers.len());
        let largest = others.try_fold(0, |largest, name| Some(whole_number(name)?.max(largest)));
        largest.unwrap_or(builder.order().saturating_sub(numbers.len()))
    };
    match numbers[..] {
        [count] if edges > 0 && (count == edges || count >= least_order()) => Some("a count (remove it)"),
        // showg prints an empty line for the edges of a graph that has none.
        [_, 0] if evidence == Evidence::Content && first.rest().starts_with('\n') => {
            nauty::showg::read(first.rest(), &mut Vec::new()).is_ok().then_some(ORDER_AND_SIZE)
        }
        [order, size] if size > 0 && size == edges - 1 && order >= least_order().max(2) => Some(ORDER_AND_SIZE),
        _ => None,
    }
}

/// Whether blanks seem to separate cells too, as in `a b, b c` or `a b<tab>1.5`.
fn is_mixed(first: &Rows) -> bool {
    const SAMPLE: usize = 100;
    if first.delimiter == Delimiter::Blank {
        return false;
    }
    let sample: Vec<_> = std::iter::successors(Some(first.clone()), |row| row.peek().ok()?).take(SAMPLE).collect();
    if sample.iter().any(|row| row.cells.len() != 2) {
        return false;
    }
    let is_spaced = |row: &Rows, column: usize| row.cells[column].contains([' ', ',']) && !row.line.contains('"');
    let spaced = [0, 1].map(|column| sample.iter().filter(|row| is_spaced(row, column)).count());
    let ends_in_number = |row: &Rows| row.cells[1].rsplit(' ').next().and_then(number).is_some();
    let is_short = |cell: &Cow<str>| cell.starts_with('(') || !is_wordy(cell);
    let is_list_of_pairs = sample.len() == 1 && spaced == [1, 1] && first.cells.iter().all(is_short);
    let has_weights = sample.iter().all(ends_in_number) && (spaced == [sample.len(), 0] || spaced == [0, sample.len()]);
    is_list_of_pairs || has_weights
}
