//! Reads a table with an edge in each row, or a single name for a vertex that may have no edge.

use super::{Delimiter, MULTILINE_LIST, Rows, doubts};
use crate::builder::Builder;
use crate::detect::Evidence;
use crate::error::{Fault, Parsed};
use crate::{Entry, Format};
use noisymouse_model::Vertex;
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
    // How often the vertices of the first row are named tells whether it stands apart.
    let (mut early_mentions, mut last_lone) = (0, None);
    let first_row_names = layout.rows.peek()?.map_or(2, |first| first.cells.len().min(2)) as Vertex;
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
        let known = builder.order();
        let mut end = |column: usize| {
            let Some(name) = cells.get(column).filter(|name| !name.is_empty()) else { return Ok(None) };
            if let Some(vertex) = builder.find(name) {
                return Ok(Some(vertex));
            } else if name.starts_with('{') && (name == "{}" || name.contains(':')) {
                return Err(Fault::at(line, MULTILINE_LIST));
            }
            doubts::about_name(name, &rows, !layout.header.is_empty(), evidence, &mut builder)?;
            builder.vertex(name.clone(), line).map(Some)
        };
        let Some(u) = end(layout.ends[0])? else { return Err(Fault::at(line, "the edge lacks its first vertex")) };
        let v = end(layout.ends[1])?;
        early_mentions +=
            u64::from(Vertex::from(u < first_row_names) + Vertex::from(v.is_some_and(|v| v < first_row_names)));
        if let Some(v) = v {
            let kind = layout.kind.and_then(|column| cells.get(column));
            let directed =
                kind.is_some_and(|kind| ["directed", "true"].iter().any(|word| kind.eq_ignore_ascii_case(word)));
            builder.link(u, v, directed, line)?;
            last_lone = last_lone.filter(|&(lone, _)| lone != u && lone != v);
        } else if u as usize == known {
            doubts::about_missing_end(&rows, layout.ends, evidence)?;
            last_lone = Some((u, line));
        }
    }
    if let Some((vertex, line)) = last_lone {
        doubts::about_lone_row(&builder.names()[vertex as usize], line, evidence, &builder)?;
    }
    if layout.has_attributes {
        builder.note_weights();
    }
    doubts::about_table(&layout, early_mentions <= first_row_names.into(), evidence, &mut builder)?;
    builder.finish(if rows.delimiter == Delimiter::Blank { Format::Edges } else { Format::Csv })
}
