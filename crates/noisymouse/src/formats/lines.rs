//! Numbered lines of bounded length, read without ever waiting for more than one.

use super::ReadError;
use std::io::{BufRead, ErrorKind};

/// Room for the sparse6 line of the largest graph allowed.
const MAX_LINE_BYTES: usize = 1 << 30;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Debug)]
pub(super) struct Lines<R> {
    input: R,
    line: Vec<u8>,
    number: u64,
    ended: bool,
    buffered_start: Option<u8>,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, line: Vec::new(), number: 0, ended: false, buffered_start: None }
    }

    /// The current line, without the white space around it.
    pub fn text(&self) -> &[u8] {
        self.line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.line).trim_ascii()
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// The first byte of the following line, if all of that line can be had without waiting.
    pub fn buffered_start(&self) -> Option<u8> {
        self.buffered_start
    }

    /// Moves to the next line that is not blank; `false` at the end of the input.
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        while !self.ended {
            self.read_line()?;
            if !self.text().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_line(&mut self) -> Result<(), ReadError> {
        self.line.clear();
        self.number += 1;
        self.buffered_start = None;
        loop {
            let chunk = match self.input.fill_buf() {
                Ok(chunk) => chunk,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(ReadError::whole(error)),
            };
            // A zero byte ends the line too: no format has one, and a binary file may never have a line break.
            let end = chunk.iter().position(|&byte| byte == b'\n' || byte == 0);
            let (taken, rest) = chunk.split_at(end.map_or(chunk.len(), |end| end + 1));
            if self.line.len() + taken.len() > MAX_LINE_BYTES {
                return Err(ReadError::at(self.number, "the line is longer than the limit of 1 GiB"));
            }
            self.line.extend_from_slice(taken);
            self.ended = chunk.is_empty();
            self.buffered_start = rest.contains(&b'\n').then(|| rest[0]);
            let length = taken.len();
            self.input.consume(length);
            if self.ended || end.is_some() {
                return Ok(());
            }
        }
    }
}
