//! Reads a table with an edge in each row, or a single name for a vertex that may have no edge.

use super::{Delimiter, MULTILINE_LIST, Rows, doubts};
use crate::builder::Builder;
use crate::detect::Evidence;
use crate::error::{Fault, Parsed};
use crate::{Entry, Format};
use std::borrow::Cow;

pub(super) struct Layout<'t> {
    /// Just before the first edge.
    pub rows: Rows<'t>,
    pub ends: [usize; 2],
    pub width: usize,
    /// The column that says whether an edge is directed.
    pub kind: Option<usize>,
    /// The known titles, if there are any.
    pub header: Vec<Cow<'t, str>>,
    /// The rows taken for titles, each with a word that must not turn out to be a vertex.
    pub skipped: Vec<(Cow<'t, str>, &'t str)>,
    pub has_attributes: bool,
}

impl<'t> Layout<'t> {
    pub fn new(rows: Rows<'t>, ends: [usize; 2], width: usize) -> Self {
        Self { rows, ends, width, kind: None, header: Vec::new(), skipped: Vec::new(), has_attributes: false }
    }
}

pub(super) fn read<'t>(text: &'t str, layout: Layout<'t>, evidence: Evidence) -> Parsed<Entry> {
    let (mut rows, mut builder) = (layout.rows.clone(), Builder::with_small_numbers(text.len()));
    // How often the first two vertices are named tells whether their row stands apart.
    let mut early_mentions = 0;
    while rows.advance()? {
        let (cells, line) = (&rows.cells, rows.line);
        if *cells == layout.header {
            continue;
        } else if cells.len() > layout.width && !cells[layout.width].starts_with('{') {
            return Err(Fault::at(
                line,
                format!("the row has {} cells, but the header has {}", cells.len(), layout.width),
            ));
        }
        let mut end = |column: usize| {
            let Some(name) = cells.get(column).filter(|name| !name.is_empty()) else { return Ok(None) };
            if let Some(vertex) = builder.find(name) {
                return Ok(Some(vertex));
            } else if name.starts_with('{') && (name == "{}" || name.contains(':')) {
                return Err(Fault::at(line, MULTILINE_LIST));
            }
            doubts::about_name(name, &rows, evidence, &mut builder)?;
            builder.vertex(name.clone(), line).map(Some)
        };
        let Some(u) = end(layout.ends[0])? else { return Err(Fault::at(line, "the edge lacks its first vertex")) };
        let v = end(layout.ends[1])?;
        early_mentions += usize::from(u < 2) + usize::from(v.is_some_and(|v| v < 2));
        if let Some(v) = v {
            let kind = layout.kind.and_then(|column| cells.get(column));
            let directed =
                kind.is_some_and(|kind| ["directed", "true"].iter().any(|word| kind.eq_ignore_ascii_case(word)));
            builder.link(u, v, directed, line)?;
        }
    }
    if layout.has_attributes {
        builder.note_weights();
    }
    doubts::about_table(&layout, early_mentions <= 2, evidence, &mut builder)?;
    builder.finish(if rows.delimiter == Delimiter::Blank { Format::Edges } else { Format::Csv })
}
