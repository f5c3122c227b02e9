//! What graph6 and sparse6 share: headers, the number of vertices, and six bits to a printable byte.

use super::{Entry, Format, graph6, sparse6};
use crate::{Graph, GraphError, Vertex};

/// The byte that stands for six zero bits.
pub(super) const ZERO: u8 = b'?';
const LARGEST_ONE_BYTE_ORDER: usize = 62;
const LARGEST_THREE_BYTE_ORDER: usize = 258_047;

/// The graph as one line without its names: graph6 up to 62 vertices and for dense graphs, else sparse6.
pub fn encode(graph: &Graph) -> String {
    let order = graph.order();
    if order <= LARGEST_ONE_BYTE_ORDER || graph6::bit_count(order) <= sparse6::typical_bit_count(graph) {
        graph6::encode(graph)
    } else {
        sparse6::encode(graph)
    }
}

pub(super) fn without_headers(mut line: &[u8]) -> &[u8] {
    while let Some(rest) = line.strip_prefix(b">>graph6<<").or_else(|| line.strip_prefix(b">>sparse6<<")) {
        line = rest;
    }
    line
}

/// Whether `line` belongs to a stream of nauty's. Graph6 has no mark, so only a flawless line of it counts.
pub(super) fn is_code(line: &[u8]) -> bool {
    match line {
        [b'>', b'>', ..] => true,
        [b':' | b';' | b'&', rest @ ..] => !rest.iter().any(u8::is_ascii_whitespace),
        _ => graph6::check(line).is_ok(),
    }
}

/// The graph of one line without headers. `edges` is scratch space.
pub(super) fn decode(code: &[u8], edges: &mut Vec<(Vertex, Vertex)>) -> Result<Entry, String> {
    edges.clear();
    let (format, order) = match code {
        [b':', ..] => (Format::Sparse6, sparse6::decode(code, edges)),
        [b';', ..] => return Err("incremental sparse6 is not read; convert it with `copyg -s`".into()),
        _ if code.starts_with(b"&") || code.starts_with(b">>digraph6<<") => {
            return Err("digraph6 is not read, since one-way arcs would change the game".into());
        }
        _ => (Format::Graph6, graph6::decode(code, edges)),
    };
    let order = order.map_err(|cause| format!("bad {format}: {cause}"))?;
    let graph = Graph::from_edges(order, edges).map_err(|error| error.to_string())?;
    // With repeated edges the line would stand for a multigraph, which is not what is played on.
    let code = str::from_utf8(code).ok().filter(|_| graph.edge_count() == edges.len()).map(Box::from);
    Ok(Entry { format: Some(format), code, ..graph.into() })
}

/// The number of vertices written at `code[start..]` and the bytes after it, all of which are in range.
pub(super) fn split_order(code: &[u8], start: usize) -> Result<(usize, &[u8]), String> {
    if let Some(index) = (start..code.len()).find(|&index| !(ZERO..=b'~').contains(&code[index])) {
        let (position, byte) = (index + 1, code[index]);
        let hint = if byte == b' ' || byte == b'\t' { "; for an edge list use `--format edges`" } else { "" };
        return Err(format!("character {position} is `{}`, outside the range `?` to `~`{hint}", byte.escape_ascii()));
    }
    let (digits, body) = match &code[start..] {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        rest => rest.split_at_checked(1),
    }
    .ok_or("the line ends within the number of vertices")?;
    let order = digits.iter().fold(0, |order, digit| order << 6 | u64::from(digit - ZERO));
    match usize::try_from(order).unwrap_or(usize::MAX) {
        order if order > Graph::MAX_ORDER => Err(GraphError::TooManyVertices(order).to_string()),
        order => Ok((order, body)),
    }
}

/// Writes bits, high ones first, six to a character.
pub(super) struct BitWriter {
    text: String,
    bits: u64,
    held: u32,
}

impl BitWriter {
    /// A line that starts with `mark` and the number of vertices.
    pub fn new(mark: &str, order: usize) -> Self {
        let (escape, width) = match order {
            0..=LARGEST_ONE_BYTE_ORDER => ("", 6),
            _ if order <= LARGEST_THREE_BYTE_ORDER => ("~", 18),
            _ => ("~~", 36),
        };
        let mut text = String::with_capacity(32);
        text.extend([mark, escape]);
        let mut writer = Self { text, bits: 0, held: 0 };
        writer.push(order as u64, width);
        writer
    }

    /// Appends `value`, which fits `width <= 58` bits.
    pub fn push(&mut self, value: u64, width: u32) {
        self.bits = self.bits << width | value;
        self.held += width;
        while self.held >= 6 {
            self.held -= 6;
            self.text.push(char::from(ZERO + (self.bits >> self.held & 63) as u8));
        }
    }

    /// The number of bits that would fill the last character.
    pub fn missing(&self) -> u32 {
        (6 - self.held) % 6
    }

    pub fn finish(mut self, padding: u64) -> String {
        self.push(padding, self.missing());
        self.text
    }
}
