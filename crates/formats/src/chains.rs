//! Edges as they are typed in a hurry: `a-b-c, b-d`.

use crate::builder::Builder;
use crate::detect::doubt;
use crate::error::{Fault, Parsed};
use crate::scanner::{Comments, Scanner, is_word_character};
use crate::text::content_lines;
use crate::{Entry, Format};
use noisymouse_model::quote;

const COMMENTS: Comments = &[("#", "\n"), ("%", "\n"), ("//", "\n")];
/// Longer ones first, and whether each is directed.
const LINKS: [(&str, bool); 8] =
    [("<->", false), ("->", true), ("--", false), ("-", false), ("–", false), ("—", false), ("↔", false), ("→", true)];

/// So many lines decide whether a text is chains.
const SAMPLE: usize = 50;

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty())
}

fn dash_in_doubt(line: &str) -> Fault {
    let choices = "use `--format chains` if each dash is an edge, or `--format edges` if it is part of a name";
    doubt(line, &format!("{} may be one edge or more", quote(line)), choices)
}

/// For a file whose extension promises a table.
pub(crate) fn is_chains_despite_name(text: &str) -> Parsed<bool> {
    let lines: Vec<_> = content_lines(text).take(SAMPLE).collect();
    match (is_chains(text).unwrap_or(false), &lines[..]) {
        (true, _) if !lines.iter().any(|line| line.contains([',', ';', '\t'])) => Ok(true),
        (true, [line]) => Err(dash_in_doubt(line)),
        _ => Ok(false),
    }
}

/// A dash may also be part of a name in a table, and then the rows have two names each.
pub(crate) fn is_chains(text: &str) -> Parsed<bool> {
    let lines: Vec<_> = content_lines(text).take(SAMPLE).collect();
    let has_link = |item: &str| LINKS.iter().any(|(link, _)| item.trim_start_matches('-').contains(link));
    let is_unmistakable = |line: &&str| [" - ", "--", "->", "↔", "→"].iter().any(|link| line.contains(link));
    let items = |line: &str| -> Vec<bool> { words(line).take(SAMPLE).map(has_link).collect() };
    let Some(&first) = lines.iter().find(|line| has_link(line)) else { return Ok(false) };
    let ambiguous = || Err(dash_in_doubt(first));
    let rows: Vec<_> = lines.iter().map(|line| items(line)).collect();
    if lines.iter().any(is_unmistakable) {
        Ok(lines.iter().all(|line| has_link(line) || !line.contains([',', ';', '\t'])))
    } else if let [row] = &rows[..] {
        match row[..] {
            [true, true] if first.contains([',', ';']) => Ok(true),
            [_, _] => ambiguous(),
            _ => Ok(row.len() == 1 || row.iter().filter(|&&is_linked| is_linked).count() > 1 || first.contains(',')),
        }
    } else if rows.iter().any(|row| row.len() > 1 && row.contains(&false)) {
        Ok(false)
    } else if rows.iter().all(|row| row.len() <= 2) && rows.iter().any(|row| row.len() == 2) {
        let is_list = lines.iter().any(|line| line.ends_with([',', ';']));
        // As names, the words of `a-b b-c` and `c-d d-a` would make edges that never meet.
        let mut seen = foldhash::HashSet::default();
        let is_matching =
            lines.len() < SAMPLE && lines.iter().flat_map(|line| words(line)).all(|word| seen.insert(word));
        let has_spaced_comma = lines.iter().any(|line| line.contains(", "));
        if !is_list && (is_matching || has_spaced_comma) { ambiguous() } else { Ok(is_list) }
    } else {
        Ok(true)
    }
}

pub(crate) fn read(text: &str, found: &mut Vec<Entry>) -> Parsed<()> {
    let (mut scanner, mut builder) = (Scanner::new(text, COMMENTS), Builder::default());
    while !scanner.rest.is_empty() {
        let at = scanner.rest;
        let (mut from, mut is_linked) = (builder.vertex(name(&mut scanner)?, at)?, false);
        while let Some(&(_, directed)) = LINKS.iter().find(|(link, _)| scanner.eat(link)) {
            let to = builder.vertex(name(&mut scanner)?, at)?;
            builder.link(from, to, directed, at)?;
            (from, is_linked) = (to, true);
        }
        // A blank alone separates only chains, so that `New York - Boston` is never three vertices.
        let is_separated = scanner.eat(",") || scanner.eat(";") || scanner.starts_line || scanner.rest.is_empty();
        let mut ahead = scanner.clone();
        if !(is_separated || (is_linked && name(&mut ahead).is_ok() && LINKS.iter().any(|(link, _)| ahead.eat(link)))) {
            return Err(scanner.expected("a dash or a comma (put a name with spaces in quotes)"));
        }
    }
    found.push(builder.finish(Format::Chains)?);
    Ok(())
}

fn name<'t>(scanner: &mut Scanner<'t>) -> Parsed<&'t str> {
    match scanner.rest.chars().next() {
        Some(mark @ ('"' | '\'')) => scanner.quoted(mark, false),
        Some('“') => scanner.quoted('”', false),
        Some(first) if is_word_character(first) => {
            Ok(scanner.take_while(|next| is_word_character(next) || "#'*+".contains(next)))
        }
        _ => Err(scanner.expected("the name of a vertex")),
    }
}
