//! The iterator over the graphs of an input.

use super::detect::{Evidence, detect};
use super::lines::Lines;
use super::{Entry, Format, ReadError, codes, edges};
use crate::Vertex;
use std::io::BufRead;
use std::iter::FusedIterator;

/// Reads the graphs of a file or a pipe, one at a time, and ends after the first error.
///
/// A stream of graph6 or sparse6 takes constant memory, and each graph is yielded as soon as its line is complete.
/// The lower bound of [`size_hint`](Iterator::size_hint) is above 0 only if the next item needs no waiting.
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    file_name: String,
    chosen: Option<Format>,
    detected: Option<(Format, Evidence)>,
    finished: bool,
    scratch: Vec<(Vertex, Vertex)>,
}

impl<R: BufRead> Reader<R> {
    /// Reads `input`, and detects its format.
    pub fn new(input: R) -> Self {
        let (file_name, scratch) = Default::default();
        Self { lines: Lines::new(input), file_name, chosen: None, detected: None, finished: false, scratch }
    }

    /// Lets this name's extension help the detection.
    #[must_use]
    pub fn file_name(self, name: &str) -> Self {
        Self { file_name: name.to_owned(), ..self }
    }

    /// Overrides the detection.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { chosen: Some(format), ..self }
    }

    fn read(&mut self) -> Result<Option<Entry>, ReadError> {
        while self.lines.advance()? {
            let (text, line) = (self.lines.text(), self.lines.number());
            let detected = match self.detected {
                Some(detected) => detected,
                None => *self.detected.insert(detect(self.chosen, &self.file_name, text).map_err(ReadError::whole)?),
            };
            match detected {
                (Format::Edges, evidence) => return edges::read(&mut self.lines, evidence),
                (Format::Graph6 | Format::Sparse6, _) => match codes::without_headers(text) {
                    [] => {}
                    code => {
                        let entry = codes::decode(code, &mut self.scratch).map_err(|why| ReadError::at(line, why))?;
                        return Ok(Some(Entry { line: Some(line), ..entry }));
                    }
                },
            }
        }
        Ok(None)
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = if self.finished { None } else { self.read().transpose() };
        self.finished = !matches!(&item, Some(Ok(entry)) if entry.format != Some(Format::Edges));
        item
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match self.lines.buffered_start() {
            _ if self.finished => (0, Some(0)),
            // Such a line is neither blank nor a bare header, so it gives a graph or an error.
            Some(b':' | b'?'..=b'~') => (1, None),
            _ => (0, None),
        }
    }
}

impl<R: BufRead> FusedIterator for Reader<R> {}
