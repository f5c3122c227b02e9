//! Adjacency matrices: bare or labelled, with or without blanks between the digits, one or several.

use super::{Rows, is_wordy};
use crate::builder::Builder;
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

impl<'t> Layout<'t> {
    /// If the user asked for a matrix, any rows of numbers `must` be one.
    pub fn find(start: &Rows<'t>, must: bool) -> Parsed<Option<Self>> {
        let mut before = start.clone();
        for _ in 0..=MOST_TITLES {
            let Some(first) = before.peek()? else { break };
            if let Some(layout) =
                Self::labelled(&first)?.map_or_else(|| Self::bare(&before, &first, must), |layout| Ok(Some(layout)))?
            {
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
        let is_numbers = |cells: &[Cow<str>]| cells.iter().all(|cell| value(cell).is_some());
        for skip in [1, 0] {
            let labels = &header.cells[skip..];
            let is_distinct = || labels.iter().collect::<foldhash::HashSet<_>>().len() == labels.len();
            if labels.is_empty() || !is_numbers(&first.cells[1..]) || !is_distinct() {
                continue;
            }
            let layout =
                |has_row_labels| Self { rows: header.clone(), column_labels: Some(labels.to_vec()), has_row_labels };
            let has_corner = skip == 1 && header.cells[0].is_empty();
            if has_corner
                && labels.contains(&first.cells[0])
                && (!is_numbers(labels) || labels.len() > 2)
                && layout(true).survey()?.is_bits
            {
                return Ok(Some(layout(true)));
            }
            for has_row_labels in [true, false].into_iter().filter(|&has| has || skip == 0) {
                let (layout, is_small) = (layout(has_row_labels), labels.len() < 3 && !has_corner);
                // `u v` above the rows `0 1` and `1 0` is K2 either way, but other short headers are likelier edges.
                if !(is_small && is_numbers(labels))
                    && layout.survey()?.is_square(labels.len())
                    && layout.clone().read(&mut Vec::new()).is_ok()
                {
                    return Ok(Some(layout));
                }
            }
        }
        Ok(None)
    }

    fn bare(before: &Rows<'t>, first: &Rows<'t>, must: bool) -> Parsed<Option<Self>> {
        let layout =
            Self { rows: before.clone(), column_labels: None, has_row_labels: value(&first.cells[0]).is_none() };
        let survey = layout.survey()?;
        let is_readable = || layout.clone().read(&mut Vec::new()).is_ok();
        let fits = match survey.width {
            0 => false,
            _ if must => true,
            // No list of edges or neighbours has only zeros and ones, unless it is a single edge with a weight.
            3.. if survey.is_bits && !layout.has_row_labels => survey.rows > 1,
            3.. if survey.is_bits => survey.is_square(survey.width),
            3 if !layout.has_row_labels
                && survey.is_square(3)
                && is_readable()
                && !first.cells[1..].iter().any(|cell| cell == "0") =>
            {
                let choices = "use `--format matrix`, `--format edges` or `--format adjacency`";
                return Err(doubt(first.line, "these rows may be a matrix, weighted edges or lists", choices));
            }
            3.. => survey.is_square(survey.width) && is_readable(),
            _ => survey.is_bits && !layout.has_row_labels && is_readable(),
        };
        Ok(fits.then_some(layout))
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
        let (mut rows, mut survey) = (self.rows.clone(), Survey { rows: 0, width: 0, is_bits: true });
        while rows.advance()? {
            if self.is_order(&rows)? {
                continue;
            }
            survey.rows += 1;
            survey.width = survey.width.max(self.entries(&rows).len());
            for entry in self.entries(&rows) {
                let value = value(entry);
                survey.is_bits &= value == Some(0.0) || value == Some(1.0);
                if value.is_none()
                    || (!survey.is_bits
                        && survey.rows > survey.width.max(self.column_labels.as_ref().map_or(0, Vec::len)))
                {
                    return Ok(Survey { rows: 0, width: 0, is_bits: false });
                }
            }
        }
        Ok(survey)
    }

    pub fn read(mut self, found: &mut Vec<Entry>) -> Parsed<()> {
        while let Some(first) = self.rows.peek()? {
            if self.is_order(&first)? {
                self.rows = first;
                continue;
            }
            let order = self.column_labels.as_ref().map_or(self.entries(&first).len(), Vec::len);
            found.push(self.read_one(order, first.line)?);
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

struct Survey {
    rows: usize,
    width: usize,
    is_bits: bool,
}

impl Survey {
    fn is_square(&self, order: usize) -> bool {
        self.rows == order && self.width == order
    }
}
