//! Telling the format from a file's name and its first line.

use super::{Format, codes};
use std::path::Path;

/// What says that the input has its format. The weaker it is, the more a reader must doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    Content,
    Extension,
    Chosen,
}

const EXTENSIONS: &[(&[&str], Format)] = &[
    (&["g6", "graph6"], Format::Graph6),
    (&["s6", "sparse6"], Format::Sparse6),
    (&["edges", "edgelist", "el", "ncol"], Format::Edges),
];

const FOREIGN_EXTENSIONS: &[(&[&str], &str)] = &[
    (&["adjlist", "lst", "lgl"], "an adjacency list"),
    (&["mat", "mtx"], "a matrix"),
    (&["csv"], "CSV"),
    (&["dot", "gv"], "DOT"),
    (&["graphml", "gexf", "xml"], "XML"),
    (&["gml"], "GML"),
    (&["json"], "JSON"),
    (&["col", "clq", "dimacs", "gr"], "DIMACS or PACE"),
    (&["net", "paj"], "Pajek"),
    (&["d6"], "digraph6"),
    (&["map"], "a grid map"),
];

const FOREIGN_STARTS: &[(&[u8], &str)] = &[
    (b"\x1f\x8b", "compressed with gzip"),
    (b"PK\x03\x04", "a zip archive or a spreadsheet"),
    (b"\xff\xfe", "UTF-16 text"),
    (b"\xfe\xff", "UTF-16 text"),
    (b"<?xml", "XML"),
    (b"%%MatrixMarket", "a matrix"),
    (b"type octile", "a grid map"),
];

/// The format of an input whose first line that is not blank is `first`.
pub(super) fn detect(chosen: Option<Format>, file_name: &str, first: &[u8]) -> Result<(Format, Evidence), String> {
    let refuse = |kind| Err(format!("the input is {kind}, which is not read; the formats are {}", Format::all_names()));
    if let Some((_, kind)) = FOREIGN_STARTS.iter().find(|(start, _)| first.starts_with(start)) {
        return refuse(kind);
    }
    if let Some(format) = chosen {
        return Ok((format, Evidence::Chosen));
    }
    let extension = Path::new(file_name).extension().unwrap_or_default();
    let fits = |names: &[&str]| names.iter().any(|name| extension.eq_ignore_ascii_case(name));
    if let Some(&(_, format)) = EXTENSIONS.iter().find(|(names, _)| fits(names)) {
        return Ok((format, Evidence::Extension));
    }
    if codes::is_code(first) {
        return Ok((Format::Graph6, Evidence::Content));
    }
    match FOREIGN_EXTENSIONS.iter().find(|(names, _)| fits(names)) {
        Some((_, kind)) => refuse(kind),
        None => Ok((Format::Edges, Evidence::Content)),
    }
}
