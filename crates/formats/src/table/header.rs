//! Finds the columns of an edge's ends by their titles.

use super::edges::Layout;
use super::{Delimiter, Rows, is_wordy, matrix};
use crate::error::{Fault, Parsed};

/// So many rows are searched for the header; those above it are a title.
const ROWS_SEARCHED: usize = 12;

const END_TITLES: &[[&str; 2]] = &[
    ["source", "target"],
    ["source", "destination"],
    ["origin", "destination"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
];

/// A title without its case and punctuation, and without words that add nothing, as in `From Node Id`.
pub(super) fn essence(cell: &str) -> String {
    let title: String =
        cell.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let fillers = ["id", "name", "node", "vertex"];
    fillers
        .iter()
        .fold(&*title, |title, filler| title.strip_suffix(filler).filter(|rest| !rest.is_empty()).unwrap_or(title))
        .to_owned()
}

pub(super) fn find<'t>(start: &Rows<'t>) -> Parsed<Option<Layout<'t>>> {
    let (mut rows, mut skipped) = (start.clone(), Vec::new());
    for _ in 0..ROWS_SEARCHED {
        if !rows.advance()? {
            break;
        }
        let titles: Vec<_> = rows.cells.iter().take(1000).map(|cell| essence(cell)).collect();
        let column = |wanted: &str| titles.iter().position(|title| title == wanted);
        if let [first, second] | [first, second, _] = &titles[..]
            && skipped.is_empty()
            && (first == "id" && matches!(&**second, "label" | "name"))
        {
            return Err(Fault::at(rows.line, "this is a table of vertices; give the table of edges"));
        }
        let ends = END_TITLES.iter().find_map(|[source, target]| column(source).zip(column(target)));
        // `A map from here to there` is a sentence.
        let is_sentence =
            |&(source, target): &(usize, usize)| rows.delimiter == Delimiter::Blank && source.abs_diff(target) > 1;
        let Some((source, target)) = ends.filter(|ends| !is_sentence(ends)) else {
            let possible_ends = if rows.cells.len() == 2 { 2 } else { 1 };
            skipped.extend(rows.cells[..possible_ends].iter().map(|cell| (cell.clone(), rows.line)));
            continue;
        };
        if rows.peek()?.is_some_and(|next| matrix::has_named_corner(&rows, &next)) {
            return Ok(None);
        }
        // Only a row that starts with two names could be an edge instead.
        if source + target == 1 && (titles.len() == 2 || !is_wordy(&rows.cells[2]) || rows.cells[2].starts_with('{')) {
            skipped.extend([source, target].map(|column| (rows.cells[column].clone(), rows.line)));
        }
        // R and pandas leave out the title of the row numbers.
        let is_shifted = rows
            .peek()?
            .is_some_and(|next| next.cells.len() == titles.len() + 1 && matches!(&*next.cells[0], "0" | "1"));
        let shift = usize::from(is_shifted);
        if is_shifted && !is_counted(&rows)? {
            return Err(Fault::at(rows.line, "the rows have more cells than the header has titles"));
        }
        let kind = column("type").or(column("directed")).or(column("direction")).map(|column| column + shift);
        let (ends, width, header) = ([source + shift, target + shift], titles.len() + shift, rows.cells.clone());
        let has_attributes =
            titles.iter().filter(|title| !matches!(title.as_str(), "" | "id" | "index" | "unnamed0" | "type")).count()
                > 2;
        return Ok(Some(Layout { kind, header, skipped, has_attributes, ..Layout::new(rows, ends, width) }));
    }
    Ok(None)
}

/// Whether the first cells of the following rows count up from 0 or 1.
pub(super) fn is_counted(rows: &Rows) -> Parsed<bool> {
    let (mut rows, mut expected) = (rows.clone(), None);
    while rows.advance()? {
        match crate::text::whole_number(&rows.cells[0]) {
            Some(number) if expected.map_or(number <= 1, |expected| number == expected) => expected = Some(number + 1),
            _ => return Ok(false),
        }
    }
    Ok(true)
}
