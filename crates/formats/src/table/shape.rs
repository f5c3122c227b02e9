//! What the rows mean where no known header says so.

use super::edges::Layout;
use super::header::{essence, is_counted};
use super::{Delimiter, Rows, is_wordy};
use crate::detect::{Evidence, doubt};
use crate::error::Parsed;
use crate::text::number;
use foldhash::HashSet;
use noisymouse_model::quote;

/// These could be vertices too, so they count as titles only if no other row has them.
const LIKELY_TITLES: &[[&str; 2]] = &[
    ["node1", "node2"],
    ["vertex1", "vertex2"],
    ["nodea", "nodeb"],
    ["id1", "id2"],
    ["start", "end"],
    ["head", "tail"],
    ["tail", "head"],
    ["parent", "child"],
];

pub(super) enum Shape<'t> {
    Edges(Layout<'t>),
    /// Adjacency lists fill this text.
    Lists(&'t str),
}

pub(super) fn find<'t>(start: &Rows<'t>, evidence: Evidence, is_edge_list: bool) -> Parsed<Shape<'t>> {
    let (mut rows, mut skipped, mut ends) = (start.clone(), Vec::new(), [0, 1]);
    if !(is_edge_list && evidence == Evidence::Chosen) {
        while skipped.len() < 5
            && let Some(title) = rows.peek()?
            && is_title(&title)?
        {
            skipped.push((title.cells[0].clone(), title.line));
            if title.cells.len() > 2
                && matches!(essence(&title.cells[0]).as_str(), "" | "id" | "index" | "edge" | "unnamed0")
                && rows.delimiter != Delimiter::Blank
            {
                ends = [1, 2];
            }
            rows = title;
        }
    }
    let columns = Columns::survey(&rows)?;
    let layout = |ends: [usize; 2]| {
        let (skipped, has_attributes) = (skipped.clone(), columns.has_attributes && ends[0] == 0 || columns.widest > 3);
        Ok(Shape::Edges(Layout { skipped, has_attributes, ..Layout::new(rows.clone(), ends, usize::MAX) }))
    };
    let Some(wide) = columns.wide.as_ref().filter(|_| ends[0] == 0 && !(is_edge_list && evidence == Evidence::Chosen))
    else {
        return layout(ends);
    };
    let (is_csv, is_even) = (rows.delimiter != Delimiter::Blank, columns.narrowest == columns.widest);
    let third = quote(&wide.cells[2]);
    if is_even && !is_edge_list && is_counted(&rows)? && rows.peek()?.is_some_and(|first| first.cells.len() == 3) {
        if !columns.numeric[1] && !columns.numeric[2] {
            return layout([1, 2]);
        } else if columns.numeric[2] && columns.is_whole && !columns.is_path && is_csv {
            let choices = "add a header such as `source,target,weight` or `id,source,target`";
            return Err(doubt(
                wide.line,
                "the first column may number the rows, or the third may be a weight",
                choices,
            ));
        }
    }
    let is_named_edges = is_edge_list || (evidence != Evidence::Content && is_even && columns.widest == 3);
    let has_titles = !skipped.is_empty() && is_even && rows.cells.len() == columns.widest;
    let is_weight =
        columns.numeric[2] && (is_named_edges || !columns.is_whole || !(columns.numeric[0] || columns.has_numeric_end));
    if is_weight || (has_titles && !are_lists(&rows, &columns)?) || (evidence == Evidence::Chosen && is_even) {
        layout(ends)
    } else if !is_edge_list && are_lists(&rows, &columns)? {
        Ok(Shape::Lists(rows.rest()))
    } else {
        let what = format!("{third} may be {} or a neighbour", if columns.numeric[2] { "a weight" } else { "a label" });
        Err(doubt(wide.line, &what, "use `--format edges` to ignore it, or `--format adjacency` for a neighbour"))
    }
}

/// A row is a title if no other has its words, and they are of another kind than the names below.
fn is_title(row: &Rows) -> Parsed<bool> {
    let Some(next) = row.peek()? else { return Ok(false) };
    let ends: Vec<_> = row.cells.iter().filter(|cell| !cell.is_empty()).take(2).collect();
    let is_numeric = |cell: &str| number(cell).is_some();
    let is_likely = LIKELY_TITLES.iter().any(|titles| ends.iter().map(|end| essence(end)).eq(*titles));
    let is_index = row.cells[0].is_empty() && is_counted(row)?;
    // pandas numbers the columns of a table without titles.
    let is_numbering =
        row.cells.len() > 1 && row.cells.iter().zip(0..).all(|(cell, column)| *cell == column.to_string());
    let names_weights = row.cells.len() > 2
        && row.cells.len() == next.cells.len()
        && is_wordy(&row.cells[row.cells.len() - 1])
        && is_numeric(&next.cells[row.cells.len() - 1]);
    if is_index || (ends.iter().any(|end| is_numeric(end)) && !is_numbering && row.cells.len() < 3) {
        return Ok(is_index);
    }
    let (mut rows, mut all_numeric, mut none_numeric) = (row.clone(), true, true);
    // A second line of titles does not spoil the first.
    if row.cells.len() != next.cells.len() && !next.cells.iter().any(|cell| is_numeric(cell)) && next.peek()?.is_some()
    {
        rows.advance()?;
        if rows.cells.iter().any(|cell| ends.contains(&cell)) {
            return Ok(false);
        }
    }
    while rows.advance()? {
        for cell in rows.cells.iter().take(2) {
            all_numeric &= is_numeric(cell);
            none_numeric &= !is_numeric(cell);
        }
        let is_hopeless = !(is_likely || names_weights || all_numeric || (is_numbering && none_numeric));
        if is_hopeless || rows.cells.iter().any(|cell| ends.contains(&cell) && !is_numbering) {
            return Ok(false);
        }
    }
    Ok(if is_numbering { none_numeric } else { is_likely || names_weights || (all_numeric && !is_numeric(ends[0])) })
}

/// What the columns hold, apart from a final `{...}` of attributes.
struct Columns<'t> {
    narrowest: usize,
    widest: usize,
    /// The first row with three cells or more.
    wide: Option<Rows<'t>>,
    /// For the first, the second, and all further columns of the wide rows.
    numeric: [bool; 3],
    has_numeric_end: bool,
    /// The further columns hold only numbers that could be vertices.
    is_whole: bool,
    /// Each wide row joins a number to the next.
    is_path: bool,
    has_attributes: bool,
}

impl<'t> Columns<'t> {
    fn survey(start: &Rows<'t>) -> Parsed<Self> {
        let mut rows = start.clone();
        let mut columns = Self {
            narrowest: usize::MAX,
            widest: 0,
            wide: None,
            numeric: [true; 3],
            has_numeric_end: false,
            is_whole: true,
            is_path: true,
            has_attributes: false,
        };
        while rows.advance()? {
            let mut cells = &rows.cells[..];
            if let [rest @ .., last] = cells
                && rest.len() >= 2
            {
                columns.has_attributes |= last != "{}";
                cells = if last.starts_with('{') { rest } else { cells };
            }
            (columns.narrowest, columns.widest) = (columns.narrowest.min(cells.len()), columns.widest.max(cells.len()));
            if let [u, v, further @ ..] = cells
                && !further.is_empty()
            {
                let (u, v) = (number(u), number(v));
                columns.numeric[0] &= u.is_some();
                columns.numeric[1] &= v.is_some();
                columns.numeric[2] &= further.iter().all(|cell| cell.is_empty() || number(cell).is_some());
                columns.has_numeric_end |= u.or(v).is_some();
                columns.is_whole &= further.iter().all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()));
                columns.is_path &= u.map(|u| u + 1.0) == v;
                columns.wide.get_or_insert_with(|| rows.clone());
            }
        }
        Ok(columns)
    }
}

/// Lists give a vertex one row, and their later cells are vertices too. A third number alone never proves that.
fn are_lists(start: &Rows, columns: &Columns) -> Parsed<bool> {
    let (mut rows, mut heads) = (start.clone(), HashSet::default());
    while rows.advance()? {
        if !heads.insert(rows.cells[0].clone()) {
            return Ok(false);
        }
    }
    let (mut rows, mut all_are_heads, mut a_later_one_is) = (start.clone(), true, false);
    while rows.advance()? {
        all_are_heads &= rows.cells.iter().all(|cell| cell.is_empty() || heads.contains(cell));
        a_later_one_is |= rows.cells.iter().skip(2).any(|cell| heads.contains(cell));
    }
    let is_ragged = columns.narrowest != columns.widest;
    Ok(match columns.numeric[2] {
        true => {
            (all_are_heads && (columns.narrowest == 1 || columns.widest > 3))
                || (a_later_one_is && is_ragged && columns.widest > 3)
        }
        false => all_are_heads || (a_later_one_is && is_ragged),
    })
}
