//! Rows of cells, which may be edges, adjacency lists or a matrix.
//!
//! Almost any text could pass for one of these, so unless the user chose the format, whatever has a second reading
//! is refused.

mod doubts;
mod edges;
mod header;
mod matrix;
mod rows;
mod shape;

pub(crate) use rows::{Delimiter, Rows};

use crate::detect::Evidence;
use crate::error::{Fault, Parsed};
use crate::{Entry, Format, adjacency};
use shape::Shape;

pub(crate) const MULTILINE_LIST: &str = "this looks like a multiline adjacency list, which is not read; convert it with \
     networkx: `nx.write_graphml(nx.read_multiline_adjlist(FILE), 'out.graphml')`";

pub(crate) fn read(text: &str, format: Format, evidence: Evidence, found: &mut Vec<Entry>) -> Parsed<()> {
    let is_edge_list = format == Format::Edges && evidence != Evidence::Content;
    let rows = match excel_delimiter(text) {
        Some((delimiter, rest)) => Rows::new(rest, delimiter),
        None => Rows::new(
            text,
            Delimiter::detect(text, is_edge_list && evidence == Evidence::Chosen && !text.contains('\t')),
        ),
    };
    if rows.peek()?.is_none() {
        return Ok(());
    }
    let is_verbatim = is_edge_list && evidence == Evidence::Chosen;
    let header = if is_verbatim { None } else { header::find(&rows)? };
    if header.is_none()
        && !is_verbatim
        && let Some(layout) = matrix::Layout::find(&rows, false)?
    {
        return layout.read(found);
    }
    let layout = match header {
        Some(layout) => layout,
        None => match shape::find(&rows, evidence, is_edge_list)? {
            Shape::Lists(text) => return adjacency::read(text, found),
            Shape::Edges(layout) => layout,
        },
    };
    found.push(edges::read(text, layout, evidence)?);
    Ok(())
}

pub(crate) fn read_matrices(text: &str, found: &mut Vec<Entry>) -> Parsed<()> {
    let rows = Rows::new(text, Delimiter::detect(text, false));
    match matrix::Layout::find(&rows, true)? {
        Some(layout) => layout.read(found),
        None => rows.peek()?.map_or(Ok(()), |first| Err(Fault::at(first.line, "expected a square matrix of numbers"))),
    }
}

/// Excel may name the delimiter in a first line such as `sep=;`.
fn excel_delimiter(text: &str) -> Option<(Delimiter, &str)> {
    let (line, rest) = text.split_once('\n')?;
    match line.trim_matches('"').as_bytes() {
        [b's', b'e', b'p', b'=', delimiter @ (b',' | b';' | b'\t' | b'|')] => {
            Some((Delimiter::Character(*delimiter), rest))
        }
        _ => None,
    }
}

/// Whether a cell has three letters in a row, as a title does and a name like `v1` does not.
fn is_wordy(cell: &str) -> bool {
    cell.split(|character: char| !character.is_alphabetic()).any(|word| word.chars().nth(2).is_some())
}
