//! Edge lists: on each line two names and perhaps a weight, or one name for a vertex that may have no edge.
//!
//! Almost any text could pass for one, so unless the user chose this format, whatever has a second reading is refused.

use super::detect::Evidence;
use super::lines::Lines;
use super::{Entry, Format, ReadError, graph6};
use crate::quote::quote;
use crate::{Graph, GraphError, Vertex};
use std::collections::HashMap;
use std::io::BufRead;

const BLANKS: [char; 2] = [' ', '\t'];
const COLUMN_TITLES: &[[&str; 2]] =
    &[["source", "target"], ["from", "to"], ["src", "dst"], ["node1", "node2"], ["vertex1", "vertex2"]];
/// So many lone names without an edge are not an edge list, and may be the start of an endless stream.
const MOST_LEADING_NAMES: u64 = 1_000_000;
const MAX_NAME_BYTES: usize = 2_000_000_000;

/// Reads from the current line to the end of the input; `None` if there are only comments.
pub(super) fn read(lines: &mut Lines<impl BufRead>, evidence: Evidence) -> Result<Option<Entry>, ReadError> {
    let mut list = EdgeList::default();
    loop {
        let line = lines.number();
        list.add_line(lines.text(), line, evidence).map_err(|cause| ReadError::at(line, cause))?;
        let hopeless = evidence == Evidence::Content && list.edges.is_empty() && line > MOST_LEADING_NAMES;
        if hopeless || !lines.advance()? {
            return list.finish(evidence);
        }
    }
}

#[derive(Default)]
struct EdgeList {
    vertices: HashMap<Box<str>, Vertex>,
    name_bytes: usize,
    edges: Vec<(Vertex, Vertex)>,
    /// The first line with names and those names, which may turn out to be a header.
    first_row: Option<(u64, Vec<String>)>,
    /// The largest name after the first row, while all of those are whole numbers.
    largest_number: Option<u64>,
    has_words: bool,
    has_weights: bool,
}

impl EdgeList {
    fn add_line(&mut self, text: &[u8], line: u64, evidence: Evidence) -> Result<(), String> {
        let text = str::from_utf8(text).map_err(|_| "the text is not UTF-8")?;
        if text.contains('\r') {
            return Err("lines must end in a line feed, not in a carriage return alone".into());
        }
        let Some((first, rest)) = next_word(text).filter(|_| !text.starts_with('%')) else { return Ok(()) };
        let u = self.vertex(first, evidence)?;
        let second = next_word(rest);
        if let Some((second, rest)) = second {
            let v = self.vertex(second, evidence)?;
            self.has_weights |= is_weighted([first, second], rest, evidence)?;
            if u == v {
                return Err(format!("vertex {} has a loop, which would change the game", quote(first)));
            }
            if self.edges.len() == Graph::MAX_EDGES {
                return Err(GraphError::TooManyEdges(Graph::MAX_EDGES + 1).to_string());
            }
            self.edges.push((u, v));
        }
        let names = [first].into_iter().chain(second.map(|(second, _)| second));
        if self.first_row.is_none() {
            self.first_row = Some((line, names.map(String::from).collect()));
        } else {
            for number in names.map(whole_number) {
                self.has_words |= number.is_none();
                self.largest_number = self.largest_number.max(number);
            }
        }
        Ok(())
    }

    fn vertex(&mut self, name: &str, evidence: Evidence) -> Result<Vertex, String> {
        if let Some(&vertex) = self.vertices.get(name) {
            return Ok(vertex);
        }
        check_name(name, evidence)?;
        let vertex = self.vertices.len();
        if vertex == Graph::MAX_ORDER {
            return Err(GraphError::TooManyVertices(vertex + 1).to_string());
        }
        self.name_bytes += name.len();
        if self.name_bytes > MAX_NAME_BYTES {
            return Err("the names take more than the limit of 2 GB".into());
        }
        self.vertices.insert(name.into(), vertex as Vertex);
        Ok(vertex as Vertex)
    }

    /// What else than vertices the first row could be.
    fn doubt_about(&self, row: &[String], evidence: Evidence) -> Option<String> {
        if self.edges.is_empty() && evidence == Evidence::Content {
            let (name, fault) = (quote(&row[0]), graph6::check(row[0].as_bytes()).err());
            let fault = fault.map_or("graph6 allows no comments".into(), |fault| format!("bad graph6: {fault}"));
            return Some(format!("{name} starts neither graph6 nor a list with any edge ({fault})"));
        }
        let is_title = |titles: &[&str; 2]| row.iter().map(|name| name.to_lowercase()).eq(*titles);
        let largest = self.largest_number.filter(|_| !self.has_words);
        let numbers: Vec<_> = row.iter().map(|name| whole_number(name)).collect();
        let reading = match (&numbers[..], largest) {
            _ if COLUMN_TITLES.iter().any(is_title) => "column titles",
            ([None, None], Some(_)) => "column titles",
            ([None], Some(_)) => "a title",
            (&[Some(count)], Some(largest)) if count >= largest || count == self.edges.len() as u64 => "a count",
            (&[Some(order), Some(size)], Some(largest)) if order >= largest && size == self.edges.len() as u64 - 1 => {
                "the numbers of vertices and edges"
            }
            _ => return None,
        };
        Some(format!("{} may be {reading}, in which case remove the line", quote(&row.join(" "))))
    }

    fn finish(self, evidence: Evidence) -> Result<Option<Entry>, ReadError> {
        let Some((line, row)) = &self.first_row else { return Ok(None) };
        if let Some(doubt) = self.doubt_about(row, evidence).filter(|_| evidence != Evidence::Chosen) {
            return Err(ReadError::at(*line, format!("{doubt}; to read it as vertices use `--format edges`")));
        }
        let mut names = vec![""; self.vertices.len()];
        for (name, &vertex) in &self.vertices {
            names[vertex as usize] = name;
        }
        let graph = Graph::from_edges(names.len(), &self.edges).and_then(|graph| graph.with_names(names));
        let notes = self.has_weights.then(|| "edge weights and attributes are ignored".into()).into_iter().collect();
        Ok(Some(Entry { format: Some(Format::Edges), notes, ..graph.map_err(ReadError::whole)?.into() }))
    }
}

/// The first word and what follows it, unless a comment starts there. Within a word, `#` is just a character.
fn next_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(BLANKS);
    (!text.is_empty() && !text.starts_with('#')).then(|| text.split_once(BLANKS).unwrap_or((text, "")))
}

fn whole_number(word: &str) -> Option<u64> {
    word.parse().ok()
}

fn is_number(word: &str) -> bool {
    // Rust would also take the names `Nan` and `Inf`.
    word.parse::<f64>().is_ok_and(f64::is_finite)
}

fn check_name(name: &str, evidence: Evidence) -> Result<(), String> {
    let is_invisible = |character: char| {
        let steers_text = matches!(character, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}');
        character.is_control() || character.is_whitespace() || steers_text
    };
    if name.contains(is_invisible) {
        return Err(format!("{} holds a control character or an unusual space", quote(name)));
    }
    let is_syntax = name.contains([',', ';', ':', '=', '"', '(', ')', '[', ']', '{', '}', '<', '>'])
        || name.starts_with(['\'', '*'])
        || name.contains("--")
        || name.bytes().all(|byte| byte.is_ascii_punctuation());
    let is_matrix_entry = name.contains('.') && name.parse().is_ok_and(|entry: f64| entry == 0.0);
    if evidence != Evidence::Chosen && (is_syntax || is_matrix_entry) {
        let (name, formats) = (quote(name), Format::all_names());
        return Err(format!(
            "{name} does not look like a vertex name, and the formats read are {formats}; if it is one, use `--format edges`"
        ));
    }
    Ok(())
}

/// Whether `rest`, the text after the two `ends` of an edge, gives a weight or attributes.
fn is_weighted(ends: [&str; 2], rest: &str, evidence: Evidence) -> Result<bool, String> {
    let Some((third, after)) = next_word(rest) else { return Ok(false) };
    if third.starts_with('{') && rest.ends_with('}') {
        return Ok(third != "{}");
    }
    if !is_number(third) || next_word(after).is_some() {
        return Err(format!("an edge list has two names and at most a weight on a line, but {} follows", quote(rest)));
    }
    let could_be_name = whole_number(third).is_some() && ends.iter().any(|end| whole_number(end).is_some());
    if could_be_name && evidence == Evidence::Content {
        return Err(format!(
            "{} may be a weight or a neighbour; if it is a weight, use `--format edges`",
            quote(third)
        ));
    }
    Ok(true)
}
