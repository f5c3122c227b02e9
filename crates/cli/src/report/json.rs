//! Answers as JSON lines.

use super::{Detail, Explanation, Report};
use noisymouse::formats::Entry;
use noisymouse::hidden::{Reading, Step};
use noisymouse::{Answer, Game, Graph, Limit, RuleNames};
use serde_json::{Value, json};

/// Renders the answers of one run. Small graphs are solved in about the time that a general serializer would take to
/// write them, so the usual fields are joined as text and the rules are rendered once.
pub struct Lines {
    rules: String,
}

impl Lines {
    pub fn new(game: Game) -> Self {
        Self { rules: serde_json::to_string(&RuleNames::from(game)).expect("the rules are names") }
    }

    /// The fields that all games have, in an object that is still open.
    pub(super) fn open(&self, entry: &Entry, answer: &Answer, limit: Option<Limit>) -> String {
        let (graph, code) = (entry.graph(), entry.code());
        let mut digits = itoa::Buffer::new();
        let mut line = String::with_capacity(code.len() + self.rules.len() + 160);
        line += r#"{"graph":""#;
        // The backslash is the only character of graph6 and sparse6 that JSON reserves.
        if code.contains('\\') {
            line += &code.replace('\\', r"\\")
        } else {
            line += &code
        }
        line += r#"","vertices":"#;
        line += digits.format(graph.order());
        line += r#","edges":"#;
        line += digits.format(graph.edge_count());
        line += r#","rules":"#;
        line += &self.rules;
        line += r#","cats":"#;
        line += digits.format(answer.cats());
        line += r#","winner":""#;
        line += answer.winner().name();
        line += r#"","rounds":"#;
        line += answer.rounds().map_or("null", |rounds| digits.format(rounds));
        line += r#","method":""#;
        line += answer.method().name();
        line += "\"";
        if let Some(limit) = limit {
            let bounds = answer.bounds();
            let least = json!(answer.rounds().or(bounds.map(|bounds| bounds.at_least())));
            let most = json!(answer.rounds().or(bounds.and_then(|bounds| bounds.at_most())));
            line += &format!(r#","limit":"{}","rounds_at_least":{least},"rounds_at_most":{most}"#, limit.name());
        }
        line
    }

    pub fn line(&self, entry: &Entry, report: &Report) -> String {
        let (graph, mut line) = (entry.graph(), self.open(entry, &report.answer, report.limit()));
        if report.detail == Detail::Whole {
            line += r#","strategy":"#;
            line += &match &report.explanation {
                Explanation::Win { strategy, .. } => {
                    format!("[{}]", strategy.iter().map(|each| step(graph, each)).collect::<Vec<_>>().join(","))
                }
                _ => "null".to_owned(),
            };
        }
        line + "}\n"
    }
}

/// Adds a field to an open object. The items are written one at a time, since there may be millions.
pub fn push_list(line: &mut String, field: &str, items: impl Iterator<Item = Value>) {
    *line += &format!(r#","{field}":["#);
    for (index, item) in items.enumerate() {
        *line += if index > 0 { "," } else { "" };
        *line += &item.to_string();
    }
    *line += "]";
}

fn step(graph: &Graph, step: &Step) -> String {
    let probe: Value = step.probe.iter().map(|&vertex| graph.name(vertex)).collect();
    let branch = |(readings, next): &(Vec<Reading>, usize)| json!({"readings": readings.iter().map(reading).collect::<Value>(), "step": next});
    format!(r#"{{"probe":{probe},"next":{}}}"#, step.branches.iter().map(branch).collect::<Value>())
}

/// Only the parts that the sensor gives.
pub fn reading(reading: &Reading) -> Value {
    let parts = [
        reading.near().map(|near| ("near", json!(near))),
        reading.farther().map(|farther| ("farther", json!(farther))),
        reading.distance().map(|distance| ("distance", json!(distance))),
    ];
    parts.into_iter().flatten().collect()
}
