//! The signs that a table of edges is really something else.

use super::edges::Layout;
use super::{Delimiter, Rows, is_wordy};
use crate::builder::Builder;
use crate::detect::{Evidence, doubt};
use crate::error::{Fault, Parsed};
use crate::nauty;
use crate::text::{number, whole_number};
use noisymouse_model::quote;

const AS_VERTICES: &str = "to read it as it stands, use `--format edges`";

/// Called for each new name.
pub(super) fn about_name<'t>(name: &str, rows: &Rows<'t>, evidence: Evidence, builder: &mut Builder<'t>) -> Parsed<()> {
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
    for (word, line) in &layout.skipped {
        if builder.find(word).is_some()
            && (evidence != Evidence::Chosen || *line != layout.rows.line)
            && whole_number(word).is_none()
        {
            return Err(doubt(line, &format!("{} may be a title or an edge", quote(line)), AS_VERTICES));
        } else if layout.header.is_empty() || *line != layout.rows.line {
            builder.note(format!("{} is taken for a title", quote(line)));
        }
    }
    let Some(first) = layout.rows.peek()?.filter(|_| evidence != Evidence::Chosen) else { return Ok(()) };
    let names = builder.names();
    if builder.edge_count() == 0 && evidence == Evidence::Content && layout.header.is_empty() {
        let fault = nauty::fault_as_graph6(first.line.as_bytes());
        return Err(doubt(
            first.line,
            &format!("{} starts neither graph6 nor a list with any edge ({fault})", quote(first.line)),
            AS_VERTICES,
        ));
    }
    if let Some(name) = names.iter().find(|name| is_list_of_names(name, builder)) {
        let choices = "use `--format adjacency` with blanks between all names, or `--format csv` if it is one";
        return Err(doubt(first.line, &format!("{} may be one vertex or several", quote(name)), choices));
    }
    if !layout.header.is_empty() {
        return Ok(());
    }
    let rest = names.get(first.cells.len().min(2)..).unwrap_or_default();
    let other_reading = counts(&first, builder).or_else(|| is_mixed(&first).then_some("split at the wrong places"));
    let is_matching = names.len() >= 2 * builder.edge_count();
    let is_strange =
        first_stands_apart && !rest.is_empty() && !is_matching && first.cells.iter().take(2).any(|cell| is_wordy(cell));
    let is_title = is_strange
        && match first.cells.len() {
            1 => first.cells[0].contains(' '),
            _ => first.delimiter != Delimiter::Blank || !rest.iter().any(|name| is_wordy(name)),
        };
    if let Some(reading) = other_reading.or(is_title.then_some("a title (remove it, or write `source,target`)")) {
        return Err(doubt(first.line, &format!("{} may be {reading}", quote(first.line)), AS_VERTICES));
    } else if is_strange {
        builder.note(format!("{} is read as part of the graph; remove the line if it is a title", quote(first.line)));
    }
    Ok(())
}

fn is_list_of_names(name: &str, builder: &Builder) -> bool {
    name.contains([' ', ',', ';'])
        && name
            .split([' ', ',', ';'])
            .all(|part| part.is_empty() || builder.find(part).is_some() || whole_number(part).is_some())
}

/// Whether the first row may give the size of what follows.
fn counts(first: &Rows, builder: &Builder) -> Option<&'static str> {
    let numbers = first.cells.iter().map(|cell| whole_number(cell)).collect::<Option<Vec<_>>>()?;
    let edges = builder.edge_count();
    let largest = || {
        builder
            .names()
            .iter()
            .skip(1)
            .filter(|name| first.cells.get(1) != Some(name))
            .try_fold(0, |most, name| Some(whole_number(name)?.max(most)))
    };
    match numbers[..] {
        [count] if edges > 0 && (count == edges || count >= largest().unwrap_or(builder.order() - 1)) => {
            Some("a count (remove it)")
        }
        [order, size]
            if size + 1 == edges && size > 0 && order >= largest().unwrap_or(builder.order().saturating_sub(2)) =>
        {
            Some("the numbers of vertices and edges (use `--format showg`)")
        }
        _ => None,
    }
}

/// Whether blanks seem to separate cells too, as in `a b, b c` or `a b<tab>1.5`.
fn is_mixed(first: &Rows) -> bool {
    let (mut rows, mut count, mut spaced, mut numeric) = (first.clone(), 0, [0; 2], 0);
    loop {
        let [u, v] = &rows.cells[..] else { return false };
        let is_bracketed = |cell: &str| cell.starts_with('(');
        count += 1;
        [u, v]
            .iter()
            .zip(&mut spaced)
            .for_each(|(cell, spaced)| *spaced += usize::from(cell.contains([' ', ',']) && !rows.line.contains('"')));
        numeric += usize::from(v.rsplit(' ').next().and_then(number).is_some());
        if count == 100 || !rows.advance().unwrap_or(false) {
            let is_short = |cell: &std::borrow::Cow<str>| is_bracketed(cell) || !is_wordy(cell);
            return (count == 1 && spaced == [1, 1] && first.cells.iter().all(is_short))
                || (numeric == count && (spaced == [count, 0] || spaced == [0, count]));
        }
    }
}
