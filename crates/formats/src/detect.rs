//! Telling the format from a file's name and its content.

use crate::error::{Fault, Parsed};
use crate::text::content_lines;
use crate::{Format, adjacency, chains, dimacs, dot, foreign, gml, graphml, literal, map, nauty};

/// What says that the input has its format. The weaker it is, the more a reader must doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    Content,
    Extension,
    Chosen,
}

/// In lower case, and before any `.gz`.
pub(crate) fn extension(file_name: &str) -> String {
    let name = file_name.to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_owned())
}

/// The format of a whole text that is not a stream of nauty's codes. [`Format::Edges`] by content stands for any table.
pub(crate) fn document(text: &str, by_extension: Option<Format>) -> Parsed<(Format, Evidence)> {
    if let Some(refusal) = content_lines(text).next().and_then(|line| foreign::by_start(line.as_bytes())) {
        return Err(Fault::whole(refusal));
    }
    if adjacency::has_networkx_banner(text) && matches!(by_extension, None | Some(Format::Adjacency)) {
        return Ok((Format::Adjacency, Evidence::Content));
    }
    // An extension is often borrowed, so a syntax that cannot be mistaken comes first.
    let marked = [
        (graphml::is_xml as fn(&str) -> bool, Format::GraphMl),
        (dot::is_dot, Format::Dot),
        (gml::is_gml, Format::Gml),
        (dimacs::is_dimacs, Format::Dimacs),
        (map::is_map, Format::Map),
        (nauty::showg::is_showg, Format::Showg),
    ];
    let marked = marked.into_iter().find_map(|(test, format)| test(text).then_some(format));
    Ok(match (marked.or_else(|| literal::language(text)), by_extension) {
        // `graph x {}` is also an edge as networkx writes it.
        (Some(Format::Dot), Some(Format::Edges)) if text.trim_ascii().ends_with(" {}") && !text.contains("--") => {
            (Format::Edges, Evidence::Extension)
        }
        (Some(format), _) => (format, Evidence::Content),
        (_, None | Some(Format::Edges)) if adjacency::has_clear_colons(text) => (Format::Adjacency, Evidence::Content),
        (_, Some(Format::Edges | Format::Csv)) if chains::is_chains_despite_name(text)? => {
            (Format::Chains, Evidence::Content)
        }
        (_, Some(format)) => (format, Evidence::Extension),
        _ if adjacency::has_colons(text) => {
            let choices =
                "use `--format adjacency` if neighbours follow it, or `--format edges` if it is part of a name";
            return Err(doubt(content_lines(text).next().unwrap_or(text), "the colon has two readings", choices));
        }
        _ if chains::is_chains(text)? => (Format::Chains, Evidence::Content),
        _ => (Format::Edges, Evidence::Content),
    })
}

/// The text has two readings; `choices` says which option selects each.
pub(crate) fn doubt(at: &str, what: &str, choices: &str) -> Fault {
    Fault::at(at, format!("the input is ambiguous: {what}; {choices}"))
}
