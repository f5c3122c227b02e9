//! GraphML. No entity is defined and nothing outside the file is read.

use crate::builder::{Builder, Total};
use crate::error::{Fault, Parsed};
use crate::scanner::too_deep;
use crate::text::number;
use crate::{Entry, Format, MAX_DEPTH, foreign};
use foldhash::HashMap;
use noisymouse_model::{Vertex, quote};
use quick_xml::events::{BytesStart, Event};

pub(crate) fn is_xml(text: &str) -> bool {
    let starts = ["<?xml", "<!--", "<!DOCTYPE", "<!doctype", "<graphml", "<graph ", "<graph>"];
    starts.iter().any(|start| text.trim_ascii_start().starts_with(start))
}

#[derive(Default)]
struct Document<'t> {
    /// What each key stands for.
    keys: HashMap<String, String>,
    graph: Option<Draft<'t>>,
    /// The names of the open elements; a `data` element has that of its key.
    open: Vec<String>,
}

#[derive(Default)]
struct Draft<'t> {
    builder: Builder<'t>,
    directed: bool,
    /// An edge may come before its nodes.
    edges: Vec<(String, String, bool, &'t str)>,
    node: Option<(Vertex, [Option<f64>; 2])>,
}

pub(crate) fn read(text: &str, found: &mut Vec<Entry>) -> Parsed<()> {
    let (mut reader, mut document) = (quick_xml::Reader::from_str(text), Document::default());
    let mut total = Total::default();
    reader.config_mut().expand_empty_elements = true;
    loop {
        let at = text.get(reader.buffer_position() as usize..).unwrap_or(text);
        match reader.read_event().map_err(|error| bad_xml(at, error))? {
            Event::Start(element) => document.start(&element, at)?,
            Event::End(_) => found.extend(document.end()?.map(|entry| total.admit(entry, at)).transpose()?),
            Event::Text(content) => document.content(content.unescape().map_err(|error| bad_xml(at, error))?.trim()),
            Event::CData(content) => document.content(&String::from_utf8_lossy(&content)),
            Event::Eof if !document.open.is_empty() => return Err(Fault::at(at, "the XML is cut short")),
            Event::Eof if found.is_empty() => return Err(Fault::whole("the XML has no `graph` element")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn bad_xml(at: &str, error: impl ToString) -> Fault {
    Fault::at(at, format!("bad XML: {}", error.to_string().chars().take(200).collect::<String>().escape_debug()))
}

fn attribute(element: &BytesStart, name: &str, at: &str) -> Parsed<Option<String>> {
    let attribute = element.try_get_attribute(name).map_err(|error| bad_xml(at, error))?;
    attribute.map(|found| found.unescape_value().map(String::from).map_err(|error| bad_xml(at, error))).transpose()
}

impl<'t> Document<'t> {
    fn start(&mut self, element: &BytesStart, at: &'t str) -> Parsed<()> {
        let mut name = String::from_utf8_lossy(element.local_name().as_ref()).into_owned();
        let optional = |key| attribute(element, key, at);
        let needed = |key| optional(key)?.ok_or_else(|| Fault::at(at, format!("this element has no `{key}`")));
        let direction =
            |key, [undirected, directed]: [[&str; 2]; 2]| match optional(key)?.map(|value| value.to_lowercase()) {
                Some(value) if undirected.contains(&&*value) => Ok(Some(false)),
                Some(value) if directed.contains(&&*value) => Ok(Some(true)),
                Some(value) => Err(Fault::at(at, format!("`{key}` cannot be {}", quote(&value)))),
                None => Ok(None),
            };
        match (self.open.last().map(String::as_str), name.as_str(), &mut self.graph) {
            _ if self.open.len() == MAX_DEPTH => return Err(too_deep(at)),
            (None | Some("graphml"), "graph", None) => {
                let directed = direction("edgedefault", [["undirected"; 2], ["directed"; 2]])?.unwrap_or(false);
                self.graph = Some(Draft { directed, ..Draft::default() });
            }
            (None, "graphml", _) => {}
            (None, other, _) => {
                let refusal = foreign::by_start(format!("<{other}").as_bytes());
                return Err(Fault::whole(refusal.unwrap_or(format!("the XML is {}, not GraphML", quote(other)))));
            }
            (Some("graphml"), "key", _) => {
                // Each use copies the meaning, and those that matter are short.
                let meaning = optional("attr.name")?.filter(|meaning| meaning.len() < 16);
                self.keys.insert(needed("id")?, meaning.unwrap_or_default());
            }
            (Some("graph"), "node", Some(graph)) => {
                graph.node = Some((graph.builder.declare(needed("id")?, at)?, [None; 2]))
            }
            (Some("graph"), "edge", Some(graph)) => {
                let directed = direction("directed", [["false", "0"], ["true", "1"]])?.unwrap_or(graph.directed);
                graph.edges.push((needed("source")?, needed("target")?, directed, at));
            }
            (Some(parent), "data", Some(graph)) => {
                let key = needed("key")?;
                name = format!("{parent} {}", self.keys.get(&key).unwrap_or(&key).to_lowercase());
                if name == "edge weight" {
                    graph.builder.note_weights();
                }
            }
            (Some("graphml" | "graph" | "node" | "edge"), "graph" | "node" | "edge" | "hyperedge" | "locator", _) => {
                return Err(Fault::at(at, format!("a nested or misplaced `{name}` is not part of a plain graph")));
            }
            (_, "Geometry", Some(Draft { node: Some((_, position)), .. })) => {
                *position = [optional("x")?, optional("y")?].map(|value| number(&value?));
            }
            (_, "graph" | "graphml", _) => name.clear(),
            _ => {}
        }
        self.open.push(name);
        Ok(())
    }

    fn content(&mut self, content: &str) {
        let Some(Draft { builder, node: Some((vertex, position)), .. }) = &mut self.graph else { return };
        match self.open.last().map(String::as_str) {
            Some("node name" | "node label" | "NodeLabel") if !content.is_empty() => {
                builder.label(*vertex, content.to_owned().into())
            }
            Some("node x") => position[0] = number(content),
            Some("node y") => position[1] = number(content),
            _ => {}
        }
    }

    fn end(&mut self) -> Parsed<Option<Entry>> {
        match (self.open.pop().as_deref(), &mut self.graph) {
            (Some("node"), Some(graph)) => {
                if let Some((vertex, [Some(x), Some(y)])) = graph.node.take() {
                    graph.builder.place(vertex, [x, y]);
                }
            }
            (Some("graph"), graph) => {
                let Draft { mut builder, edges, .. } = graph.take().unwrap_or_default();
                for (source, target, directed, at) in edges {
                    builder.link(builder.known(&source, at)?, builder.known(&target, at)?, directed, at)?;
                }
                return builder.finish(Format::GraphMl).map(Some);
            }
            _ => {}
        }
        Ok(None)
    }
}
