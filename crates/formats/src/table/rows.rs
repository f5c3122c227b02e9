//! Splits lines into cells, for CSV and for words between blanks alike.

use crate::error::{Fault, Parsed};
use crate::text::{content_lines, is_comment, number};
use std::borrow::Cow;

/// So many lines decide how cells are separated.
const SAMPLE: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Delimiter {
    Blank,
    Character(u8),
}

impl Delimiter {
    /// The one that most lines have. Blanks lose a tie, unless they are preferred.
    pub fn detect(text: &str, prefer_blanks: bool) -> Self {
        let mut candidates = [b'\t', b';', b',', b'|'].map(Self::Character).to_vec();
        candidates.insert(if prefer_blanks { 0 } else { candidates.len() }, Self::Blank);
        let lines = text.lines().map(str::trim_ascii).filter(|line| !line.is_empty() && !line.starts_with("# "));
        let sample: Vec<_> = match content_lines(text).take(SAMPLE).collect::<Vec<_>>() {
            content if content.is_empty() => lines.take(SAMPLE).collect(),
            content => content,
        };
        let score = |delimiter: &Self| sample.iter().filter(|line| delimiter.occurs_in(line)).count();
        candidates.into_iter().rev().max_by_key(score).filter(|best| score(best) > 0).unwrap_or(Self::Blank)
    }

    /// Whether it stands between two things, outside quotes, brackets and comments.
    pub fn occurs_in(self, line: &str) -> bool {
        let line = crate::text::without_comment(line).trim_end_matches([',', ';', ' ', '\t']).as_bytes();
        let is_padding = |index: usize| {
            [index.wrapping_sub(1), index + 1]
                .iter()
                .any(|&beside| matches!(line.get(beside), Some(b',' | b';' | b'|')))
        };
        let (mut depth, mut quoted) = (0_usize, false);
        line.iter().enumerate().any(|(index, &byte)| {
            match byte {
                b'"' => quoted = !quoted,
                b'(' | b'[' | b'{' if !quoted => depth += 1,
                b')' | b']' | b'}' if !quoted => depth = depth.saturating_sub(1),
                _ => {}
            }
            !quoted && depth == 0 && self.is(byte) && !(byte.is_ascii_whitespace() && is_padding(index))
        })
    }

    /// How many cells a line without quotes has, empty ones included; 0 where blanks separate them.
    pub fn cell_count(self, line: &str) -> usize {
        if self == Self::Blank { 0 } else { line.bytes().filter(|&byte| self.is(byte)).count() + 1 }
    }

    #[inline]
    fn is(self, byte: u8) -> bool {
        match self {
            Self::Blank => byte == b' ' || byte == b'\t',
            Self::Character(delimiter) => byte == delimiter,
        }
    }

    /// Splits the first line of `text`, which a quoted cell of CSV may prolong, and returns the text after it.
    #[inline]
    pub fn split<'t>(self, text: &'t str, cells: &mut Vec<Cow<'t, str>>) -> Parsed<&'t str> {
        cells.clear();
        let (bytes, mut index) = (text.as_bytes(), 0);
        let is_padding = |byte: u8| matches!(byte, b' ' | b'\t') && (self == Self::Blank || !self.is(byte));
        loop {
            index += bytes[index..].iter().take_while(|&&byte| is_padding(byte)).count();
            let rest = &text[index..];
            let quoted = if rest.starts_with(['"', '\'']) { self.quoted(rest)? } else { None };
            match (rest.as_bytes(), quoted) {
                ([] | [b'\n', ..], _) => break,
                ([b'#'] | [b'#', b' ' | b'\t' | b'\n', ..], _) if self == Self::Blank => break,
                (_, Some((cell, length))) => {
                    cells.push(cell);
                    index += length;
                    index += bytes[index..].iter().take_while(|&&byte| is_padding(byte) && self != Self::Blank).count();
                    if bytes.get(index).is_some_and(|&byte| byte != b'\n' && !self.is(byte)) {
                        return Err(Fault::at(&text[index..], "text follows a closing quote"));
                    }
                }
                ([first, ..], None) => {
                    let start = index;
                    if matches!(first, b'(' | b'[' | b'{') {
                        index += bracketed(rest)
                            .ok_or_else(|| Fault::at(rest, "this bracket is never closed; put the name in quotes"))?;
                    }
                    index += bytes[index..].iter().take_while(|&&byte| byte != b'\n' && !self.is(byte)).count();
                    cells.push(plain(&text[start..index]));
                }
            }
            if cells.len() > crate::MAX_VALUES {
                return Err(crate::scanner::too_many_values(text));
            }
            index += usize::from(bytes.get(index).is_some_and(|&byte| self.is(byte)));
        }
        while cells.last().is_some_and(|cell| cell.is_empty()) {
            cells.pop();
        }
        index += bytes[index..].iter().take_while(|&&byte| byte != b'\n').count();
        Ok(&text[(index + 1).min(text.len())..])
    }

    /// The cell within the quotes that `text` starts with, and its length with them. A lone apostrophe is a letter.
    #[cold]
    fn quoted(self, text: &str) -> Parsed<Option<(Cow<'_, str>, usize)>> {
        let (mark, inside) = text.split_at(1);
        let mut end = 0;
        while let Some(offset) = inside[end..].find([mark.as_bytes()[0] as char, '\n']) {
            end += offset + 1;
            if inside[..end].ends_with('\n') {
                if mark == "'" || self == Self::Blank {
                    break;
                }
            } else if inside[end..].starts_with(mark) && mark == "\"" {
                end += 1;
            } else {
                let cell = &inside[..end - 1];
                let cell = if cell.contains("\"\"") {
                    cell.replace("\"\"", "\"").trim().to_owned().into()
                } else {
                    plain(cell)
                };
                return Ok(Some((cell, end + 1)));
            }
        }
        if mark == "'" { Ok(None) } else { Err(Fault::at(text, "this quote is never closed")) }
    }
}

/// The length of the brackets that `text` starts with, if they close on that line.
fn bracketed(text: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0_usize, None);
    for (index, byte) in text.bytes().enumerate().take_while(|&(_, byte)| byte != b'\n') {
        match byte {
            _ if quote.is_some() => quote = quote.filter(|&quote| quote != byte),
            b'"' | b'\'' if text.starts_with('{') => quote = Some(byte),
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' if depth == 1 => return Some(index + 1),
            b')' | b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// numpy and pandas write the vertex 3 as `3.000e+00` or `3.0`, at times in one column only.
#[inline]
fn plain(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim_ascii();
    if !cell.as_bytes().contains(&b'.') {
        return cell.into();
    }
    let is_float = cell.contains("e+") || cell.trim_end_matches('0').ends_with('.');
    match number(cell).filter(|number| is_float && number.fract() == 0.0 && number.abs() < 1e15) {
        Some(number) => (number as i64).to_string().into(),
        None => cell.into(),
    }
}

/// A cursor over the rows that have a cell.
#[derive(Clone)]
pub(crate) struct Rows<'t> {
    pub delimiter: Delimiter,
    /// Without empty ones at the end.
    pub cells: Vec<Cow<'t, str>>,
    pub line: &'t str,
    rest: &'t str,
}

impl<'t> Rows<'t> {
    pub fn new(text: &'t str, delimiter: Delimiter) -> Self {
        Self { delimiter, cells: Vec::new(), line: text, rest: text }
    }

    /// Goes to the next row; `false` at the end.
    #[inline]
    pub fn advance(&mut self) -> Parsed<bool> {
        self.cells.clear();
        while self.cells.is_empty() && !self.rest.is_empty() {
            let start = self.rest;
            self.rest = match self.comment() {
                Some(length) => &start[length..],
                None => self.delimiter.split(start, &mut self.cells)?,
            };
            self.line = start[..start.len() - self.rest.len()].trim_end_matches('\n');
        }
        Ok(!self.cells.is_empty())
    }

    /// The length of the comment line that comes next. CSV has no rule for comments, so there `#1,#2` is a row.
    #[inline]
    fn comment(&self) -> Option<usize> {
        let start = self.rest.trim_start_matches([' ', '\t']);
        let line = is_comment(start).then(|| start.split_inclusive('\n').next())??;
        let is_row = matches!(self.delimiter, Delimiter::Character(b',' | b';' | b'|'))
            && line[1..].starts_with(char::is_alphanumeric)
            && self.delimiter.occurs_in(line);
        (!is_row).then_some(self.rest.len() - start.len() + line.len())
    }

    /// The text after this row.
    pub fn rest(&self) -> &'t str {
        self.rest
    }

    /// The next row, as a cursor of its own.
    pub fn peek(&self) -> Parsed<Option<Self>> {
        let mut next = Self { cells: Vec::new(), ..*self };
        Ok(next.advance()?.then_some(next))
    }
}
