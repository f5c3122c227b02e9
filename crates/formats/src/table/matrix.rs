//! Adjacency matrices: bare or labelled, with or without blanks between the digits, one or several.

use super::{Rows, is_wordy};
use crate::builder::{Builder, Total};
use crate::detect::doubt;
use crate::error::{Fault, Parsed};
use crate::text::{number, whole_number};
use crate::{Entry, Format};
use noisymouse_model::{Vertex, quote};
use std::borrow::Cow;

/// So many lines of text may stand above a matrix.
const MOST_TITLES: usize = 5;

#[derive(Clone)]
pub(super) struct Layout<'t> {
    /// Just before the first row of numbers.
    rows: Rows<'t>,
    column_labels: Option<Vec<Cow<'t, str>>>,
    has_row_labels: bool,
}

fn value(cell: &str) -> Option<f64> {
    match cell {
        "0" | "" | "FALSE" | "False" | "false" => Some(0.0),
        "1" | "TRUE" | "True" | "true" => Some(1.0),
        _ => number(cell),
    }
}

fn is_bits(cell: &str) -> bool {
    cell.bytes().all(|byte| byte == b'0' || byte == b'1')
}

fn are_numbers(cells: &[Cow<str>]) -> bool {
    cells.iter().all(|cell| value(cell).is_some())
}

fn are_distinct(cells: &[Cow<str>]) -> bool {
    cells.iter().collect::<foldhash::HashSet<_>>().len() == cells.len()
}

/// Whether an empty corner has the same word among the cells to its right and just below it, as only a matrix does.
pub(super) fn has_named_corner(header: &Rows, first: &Rows) -> bool {
    let labels = &header.cells[1..];
    header.cells[0].is_empty() && labels.contains(&first.cells[0]) && !are_numbers(labels)
}

impl<'t> Layout<'t> {
    /// If the user asked for a matrix, any rows of numbers `must` be one.
    pub fn find(start: &Rows<'t>, must: bool) -> Parsed<Option<Self>> {
        let mut before = start.clone();
        for _ in 0..=MOST_TITLES {
            let Some(first) = before.peek()? else { break };
            if let Some(layout) = Self::labelled(&first)? {
                return Ok(Some(layout));
            } else if let Some(layout) = Self::bare(&before, &first, must)? {
                return Ok(Some(layout));
            } else if !first.cells.iter().any(|cell| is_wordy(cell)) {
                break;
            }
            before = first;
        }
        Ok(None)
    }

    /// A header of names, and below it rows that start with those names or are as many as they.
    fn labelled(header: &Rows<'t>) -> Parsed<Option<Self>> {
        let Some(first) = header.peek()? else { return Ok(None) };
        let layout = |labels: &[Cow<'t, str>], has_row_labels| Self {
            rows: header.clone(),
            column_labels: Some(labels.to_vec()),
            has_row_labels,
        };
        let (all, after_corner) = (&header.cells[..], &header.cells[1..]);
        if has_named_corner(header, &first) {
            return Ok(Some(layout(after_corner, true)));
        } else if !are_numbers(&first.cells[1..]) {
            return Ok(None);
        }
        let has_corner = all[0].is_empty();
        if has_corner
            && after_corner.len() > 2
            && after_corner.contains(&first.cells[0])
            && are_distinct(after_corner)
            && layout(after_corner, true).survey()?.is_bits
        {
            return Ok(Some(layout(after_corner, true)));
        }
        for (labels, has_row_labels) in [(after_corner, true), (all, true), (all, false)] {
            // One or two numbers are likelier an edge than labels.
            let is_edge = labels.len() < 3 && !has_corner && are_numbers(labels);
            if labels.is_empty() || is_edge || !are_distinct(labels) {
                continue;
            }
            let layout = layout(labels, has_row_labels);
            if layout.survey()?.is_square(labels.len()) && layout.is_readable() {
                return Ok(Some(layout));
            }
        }
        Ok(None)
    }

    /// Rows without a header.
    fn bare(before: &Rows<'t>, first: &Rows<'t>, must: bool) -> Parsed<Option<Self>> {
        let has_row_labels = value(&first.cells[0]).is_none();
        let layout = Self { rows: before.clone(), column_labels: None, has_row_labels };
        let survey = layout.survey()?;
        let is_square = survey.is_square(survey.width);
        let fits = match survey.width {
            0 => false,
            _ if must => true,
            1 | 2 => survey.is_bits && !has_row_labels && layout.is_readable(),
            // No list of edges or neighbours has only zeros and ones, unless it is a single edge with a weight.
            _ if survey.is_bits && !has_row_labels => survey.rows > 1,
            _ if survey.is_bits => is_square,
            // Weights, then. A matrix of one-way arcs is still a matrix, and is refused as one.
            _ if !is_square || survey.diagonal_zeros < survey.width => false,
            3 if !has_row_labels && !first.cells[1..].iter().any(|cell| cell == "0") => {
                let choices = "use `--format matrix`, `--format edges` or `--format adjacency`";
                return Err(doubt(first.line, "these rows may be a matrix, weighted edges or lists", choices));
            }
            _ => true,
        };
        Ok(fits.then_some(layout))
    }

    fn is_readable(&self) -> bool {
        self.clone().read(&mut Vec::new()).is_ok()
    }

    /// The entries of the row at the cursor. A lone word of zeros and ones has an entry for each digit.
    fn entries<'r>(&self, rows: &'r Rows) -> Box<dyn ExactSizeIterator<Item = &'r str> + 'r> {
        match &rows.cells[usize::from(self.has_row_labels)..] {
            [word] if is_bits(word) => Box::new((0..word.len()).map(|index| &word[index..=index])),
            cells => Box::new(cells.iter().map(|cell| &**cell)),
        }
    }

    /// Whether the row at the cursor only gives the order of the matrix below it.
    fn is_order(&self, rows: &Rows) -> Parsed<bool> {
        let [word] = &rows.cells[..] else { return Ok(false) };
        let width = rows.peek()?.map(|next| self.entries(&next).len());
        Ok(width.is_some() && whole_number(word) == width && !word.starts_with('0'))
    }

    /// Gives up, with width 0, at the first entry that is no number, and where there are too many rows for a matrix.
    fn survey(&self) -> Parsed<Survey> {
        let (mut rows, mut survey) = (self.rows.clone(), Survey { is_bits: true, ..Survey::default() });
        while rows.advance()? {
            if self.is_order(&rows)? {
                continue;
            }
            survey.rows += 1;
            survey.width = survey.width.max(self.entries(&rows).len());
            // Several matrices may follow each other only if they have no weights.
            let most_rows = survey.width.max(self.column_labels.as_ref().map_or(0, Vec::len));
            // An empty cell at the end of a row is a zero too.
            let mut diagonal = (rows.delimiter.cell_count(rows.line) >= survey.rows).then_some(0.0);
            for (entry, column) in self.entries(&rows).zip(1..) {
                let value = value(entry);
                survey.is_bits &= value == Some(0.0) || value == Some(1.0);
                if value.is_none() || (!survey.is_bits && survey.rows > most_rows) {
                    return Ok(Survey::default());
                } else if column == survey.rows {
                    diagonal = value;
                }
            }
            if diagonal == Some(0.0) {
                survey.diagonal_zeros += 1;
            }
        }
        Ok(survey)
    }

    pub fn read(mut self, found: &mut Vec<Entry>) -> Parsed<()> {
        // Empty cells may end the first row, so a lone matrix takes its order from its widest one.
        let (survey, mut total) = (self.survey()?, Total::default());
        let lone_order = survey.is_square(survey.width).then_some(survey.width);
        while let Some(first) = self.rows.peek()? {
            if self.is_order(&first)? {
                self.rows = first;
                continue;
            }
            let order = self.column_labels.as_ref().map(Vec::len).or(lone_order).unwrap_or(self.entries(&first).len());
            found.push(total.admit(self.read_one(order, first.line)?, first.line)?);
        }
        Ok(())
    }

    fn read_one(&mut self, order: usize, start: &'t str) -> Parsed<Entry> {
        let too_few =
            |count| Fault::at(start, format!("the matrix that starts here has {order} columns, but {count} rows"));
        let is_named = self.has_row_labels || self.column_labels.is_some();
        let mut builder = if is_named { Builder::default() } else { Builder::numbered(0, order, start)? };
        let mut ahead = self.rows.clone();
        for index in (0..order).filter(|_| is_named) {
            let label = match &self.column_labels {
                Some(labels) => labels[index].clone(),
                None if ahead.advance()? => ahead.cells[0].clone(),
                None => return Err(too_few(index)),
            };
            builder.declare(label, start)?;
        }
        let mut is_read = vec![false; order];
        for index in 0..order {
            if !self.rows.advance()? {
                return Err(too_few(index));
            }
            let (rows, line) = (&self.rows, self.rows.line);
            let row = if self.has_row_labels { builder.known(&rows.cells[0], line)? } else { index as Vertex };
            if std::mem::replace(&mut is_read[row as usize], true) {
                return Err(Fault::at(line, "this vertex has a row already"));
            }
            // A spreadsheet may leave the zeros out, but then the delimiters are there.
            let cells = self
                .entries(rows)
                .len()
                .max(rows.delimiter.cell_count(line).saturating_sub(usize::from(self.has_row_labels)).min(order));
            if cells != order {
                return Err(Fault::at(line, format!("the row has {cells} entries, not {order}")));
            }
            for (entry, column) in self.entries(rows).zip(0..) {
                let weight =
                    value(entry).ok_or_else(|| Fault::at(line, format!("{} is not a number", quote(entry))))?;
                if weight != 0.0 {
                    builder.link(row, column, true, line)?;
                }
                if weight != 0.0 && weight != 1.0 {
                    builder.note("the weights are ignored: every entry other than 0 is an edge");
                }
            }
        }
        builder.finish(Format::Matrix)
    }
}

#[derive(Default)]
struct Survey {
    rows: usize,
    diagonal_zeros: usize,
    width: usize,
    is_bits: bool,
}

impl Survey {
    fn is_square(&self, order: usize) -> bool {
        self.rows == order && self.width == order
    }
}
