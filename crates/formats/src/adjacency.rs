//! Adjacency lists: on each line a vertex, perhaps a colon, and its neighbours.

use crate::builder::{Builder, Total};
use crate::error::{Fault, Parsed};
use crate::table::{Delimiter, Rows};
use crate::text::{content_lines, is_comment, without_comment};
use crate::{Entry, Format};
use noisymouse_model::quote;
use std::borrow::Cow;

/// A vertex and then its neighbours, and the line.
type List<'t> = (Vec<Cow<'t, str>>, &'t str);

/// A colon within a word, as in `host:80 host:81`, is part of a name.
fn split_colon(line: &str) -> Option<(&str, &str)> {
    let line = without_comment(line);
    let (head, rest) = line.split_once(':')?;
    let stands_apart = is_spaced(head, rest) || !(rest.contains(':') || head.contains(' '));
    (stands_apart && !head.contains(['{', ';', '\t']) && (head.ends_with(')') || !head.contains(',')))
        .then_some((head, rest))
}

pub(crate) fn has_colons(text: &str) -> bool {
    let lines: Vec<_> = content_lines(text).take(50).map(split_colon).collect();
    let lists = lines.iter().flatten().count();
    lists > 0 && lines.iter().skip(usize::from(lists > 1)).all(Option::is_some)
}

fn is_spaced(head: &str, rest: &str) -> bool {
    rest.is_empty() || rest.starts_with([' ', '\t', '[']) || head.ends_with(' ')
}

/// Whether the colons cannot be part of names, as they may be in `db:5432 web`.
pub(crate) fn has_clear_colons(text: &str) -> bool {
    let lists: Vec<_> = content_lines(text).take(1000).filter_map(split_colon).collect();
    let heads: foldhash::HashSet<_> = lists.iter().map(|&(head, _)| head).collect();
    let names_a_head = |rest: &str| rest.split([' ', '\t', ',']).next().is_some_and(|first| heads.contains(first));
    has_colons(text) && lists.iter().any(|&(head, rest)| is_spaced(head, rest) || names_a_head(rest))
}

/// networkx writes the command and the time above its adjacency lists, and above no other format.
pub(crate) fn has_networkx_banner(text: &str) -> bool {
    text.starts_with('#') && text.lines().nth(1).is_some_and(|line| line.starts_with("# GMT "))
}

pub(crate) fn read(text: &str, found: &mut Vec<Entry>) -> Parsed<()> {
    let is_from_networkx = has_networkx_banner(text);
    let lists = if has_colons(text) && !is_from_networkx { with_colons(text, found)? } else { without_colons(text)? };
    // Its plain lists give every vertex a row, so these zeros are counts of neighbours.
    if let Some((_, line)) = lists.first()
        && is_from_networkx
        && lists.iter().all(|(names, _)| names[1..] == ["0"])
    {
        return Err(Fault::at(line, crate::table::MULTILINE_LIST));
    }
    if !lists.is_empty() {
        found.push(build(&lists)?);
    }
    Ok(())
}

/// Returns the lists of the last graph. House of Graphs puts a blank line between graphs, and numbers each afresh.
fn with_colons<'t>(text: &'t str, found: &mut Vec<Entry>) -> Parsed<Vec<List<'t>>> {
    let (mut lists, mut follows_blank, mut total) = (Vec::<List>::new(), false, Total::default());
    for line in text.lines().map(str::trim_ascii).filter(|line| !is_comment(line)) {
        if std::mem::replace(&mut follows_blank, line.is_empty()) && !lists.is_empty() {
            let restarts = |(head, _): (&str, _)| head.trim_ascii() == lists[0].0[0] && matches!(head, "0" | "1");
            if split_colon(line).is_some_and(restarts) {
                found.push(total.admit(build(&std::mem::take(&mut lists))?, line)?);
            }
        }
        let (head, rest) = match split_colon(line) {
            Some(halves) => halves,
            None if line.is_empty() || (lists.is_empty() && found.is_empty() && is_title(line, text)) => continue,
            None => return Err(Fault::at(line, format!("expected a vertex and a colon, but found {}", quote(line)))),
        };
        let rest = rest.trim_ascii().trim_end_matches(';');
        let rest = rest.strip_prefix(['[', '{']).and_then(|inside| inside.strip_suffix([']', '}'])).unwrap_or(rest);
        let (mut names, mut more) = (Vec::new(), Vec::new());
        Delimiter::Character(b':').split(head, &mut names)?;
        // With a name of several words, `b: New York` is one neighbour.
        let by_commas = Delimiter::Character(b',').occurs_in(rest);
        if by_commas { Delimiter::Character(b',') } else { Delimiter::Blank }.split(rest, &mut more)?;
        if names.len() != 1 || more.iter().any(|name| name.ends_with(':')) {
            return Err(Fault::at(line, "expected one vertex and one colon on the line"));
        }
        names.extend(more);
        lists.push((names, line));
    }
    join_words(&mut lists);
    Ok(lists)
}

/// Several words are a title, unless they are a list that lacks its colon.
fn is_title(line: &str, text: &str) -> bool {
    let Some((first, _)) = line.split_once(' ') else { return false };
    let is_named = |(_, rest): (&str, &str)| rest.split([' ', '\t', ',', ';']).any(|name| name == first);
    let is_first_line = content_lines(text).next().is_some_and(|top| top.as_ptr() == line.as_ptr());
    is_first_line && !content_lines(text).filter_map(split_colon).any(is_named)
}

/// Words that together are the head of some list are one name.
fn join_words(lists: &mut [List]) {
    let heads: foldhash::HashSet<_> =
        lists.iter().map(|(names, _)| names[0].clone()).filter(|head| head.contains(' ')).collect();
    for (names, _) in lists.iter_mut().filter(|_| !heads.is_empty()) {
        if let Some(head) = heads.get(names[1..].join(" ").as_str()) {
            names.truncate(1);
            names.push(head.clone());
        }
    }
}

fn without_colons(text: &str) -> Parsed<Vec<List<'_>>> {
    let (mut rows, mut lists) = (Rows::new(text, Delimiter::detect(text, false)), Vec::new());
    while rows.advance()? {
        if rows.cells.iter().any(|cell| cell.ends_with(':')) {
            return Err(Fault::at(rows.line, "this line has a colon, but others have none"));
        }
        lists.push((rows.cells.clone(), rows.line));
    }
    Ok(lists)
}

fn build(lists: &[List]) -> Parsed<Entry> {
    let mut builder = Builder::default();
    let heads = lists.iter().map(|(names, line)| match &*names[0] {
        "" => Err(Fault::at(line, "the line does not start with a vertex")),
        head => builder.vertex(head, line),
    });
    let heads = heads.collect::<Parsed<Vec<_>>>()?;
    for ((names, line), head) in lists.iter().zip(heads) {
        for name in names[1..].iter().filter(|name| !name.is_empty()) {
            if name.starts_with('{') {
                return Err(Fault::at(line, crate::table::MULTILINE_LIST));
            }
            let neighbour = builder.vertex(&**name, line)?;
            builder.edge(head, neighbour, line)?;
        }
    }
    builder.finish(Format::Adjacency)
}
