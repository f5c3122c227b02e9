//! One game solved, and one certificate checked.

use crate::errors::{CertificateError, bad_graph, bad_option, from_play};
use crate::graph::{Graph, write};
use crate::options::Options;
use crate::worker;
use noisymouse::draw::Picture;
use noisymouse::formats::encode;
use noisymouse::hidden::{self, Reading};
use noisymouse::play::PlayError;
use noisymouse::{Answer, Certificate, Limit, Solver, cops};
use pyo3::prelude::*;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::Arc;

/// The fields of `Answer` in Python, from `vertices` to `rounds_at_most`, without `rules`.
pub type Fields =
    (usize, usize, u32, &'static str, Option<u32>, &'static str, Option<&'static str>, Option<u32>, Option<u32>);

/// `limit` is one that was reached after the answer.
pub fn fields(graph: &noisymouse::Graph, answer: &Answer, limit: Option<Limit>) -> Fields {
    let (limit, bounds, rounds) = (answer.limit().or(limit), answer.bounds(), answer.rounds());
    let least = limit.and(rounds.or(bounds.map(|bounds| bounds.at_least())));
    let most = limit.and(rounds.or(bounds.and_then(|bounds| bounds.at_most())));
    let (winner, method) = (answer.winner().name(), answer.method().name());
    (graph.order(), graph.edge_count(), answer.cats(), winner, rounds, method, limit.map(Limit::name), least, most)
}

/// Near, farther and the distance, which is -1 between components.
pub fn reading(reading: &Reading) -> (Option<bool>, Option<bool>, Option<i64>) {
    (reading.near(), reading.farther(), reading.distance().map(|distance| distance.map_or(-1, i64::from)))
}

struct Solved {
    answer: Answer,
    placement: Value,
    /// The strategy, or a line of play of the cops.
    detail: Result<Value, PlayError>,
    proof: Option<Result<Certificate, Limit>>,
}

fn analyse(solver: &Solver, graph: &noisymouse::Graph, wants_detail: bool, wants_proof: bool) -> Solved {
    let is_detailed = |answer: &Answer| wants_detail && answer.rounds().is_some() && graph.order() > 0;
    if let Some(mut analysis) = hidden::Analysis::new(solver, graph) {
        let step = |step: hidden::Step| {
            let branches =
                step.branches.iter().map(|(heard, next)| (heard.iter().map(reading).collect::<Vec<_>>(), next));
            json!([step.probe, branches.collect::<Vec<_>>()])
        };
        let steps = is_detailed(analysis.answer()).then(|| analysis.strategy(usize::MAX)).transpose();
        let detail = steps.map(|steps| json!(steps.map(|steps| steps.into_iter().map(step).collect::<Value>())));
        let proof = wants_proof.then(|| analysis.certificate());
        return Solved {
            answer: analysis.answer().clone(),
            placement: Value::Null,
            detail: detail.map_err(Into::into),
            proof,
        };
    }
    let mut analysis = cops::Analysis::new(solver, graph).expect("a game is hidden or cops");
    let line = is_detailed(analysis.answer()).then(|| analysis.line()).transpose();
    let (proof, detail) =
        (wants_proof.then(|| analysis.certificate()), line.map(|line| json!(line)).map_err(Into::into));
    Solved { answer: analysis.answer().clone(), placement: json!(analysis.placement()), detail, proof }
}

/// The fields, and as JSON the placement and the detail.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    graph: &Graph,
    options: &Options,
    detail: bool,
    certificate: Option<PathBuf>,
) -> PyResult<(Fields, String)> {
    let (entry, options) = (Arc::clone(&graph.0), options.clone());
    worker::run(py, move |cancel| {
        let solved = analyse(&options.solver(cancel), entry.graph(), detail, certificate.is_some());
        let unproved = save(solved.proof, certificate)?;
        let cut = if let Err(PlayError::Limit(limit)) = solved.detail { Some(limit) } else { None };
        let details = json!([solved.placement, solved.detail.unwrap_or_default()]);
        Ok((fields(entry.graph(), &solved.answer, cut.or(unproved)), details.to_string()))
    })
}

/// Writes the proof, or returns the limit that prevented it.
pub fn save(proof: Option<Result<Certificate, Limit>>, path: Option<PathBuf>) -> PyResult<Option<Limit>> {
    match proof.zip(path) {
        Some((Ok(proof), path)) => {
            let fault = |error| CertificateError::new_err(format!("cannot write {}: {error}", path.display()));
            proof.save(&path).map(|()| None).map_err(fault)
        }
        other => Ok(other.and_then(|(proof, _)| proof.err())),
    }
}

#[pyfunction]
pub fn draw_strategy(py: Python<'_>, graph: &Graph, options: &Options, tikz: bool) -> PyResult<String> {
    const MOST_BRANCHES: usize = 200;
    let (entry, options) = (Arc::clone(&graph.0), options.clone());
    worker::run(py, move |cancel| {
        let analysis = hidden::Analysis::new(&options.solver(cancel), entry.graph());
        let mut analysis = analysis.ok_or_else(|| bad_option("only a strategy against a hidden mouse is a tree"))?;
        let steps = analysis.strategy(MOST_BRANCHES).map_err(|error| from_play(error.into()))?;
        if steps[0].probe.is_empty() {
            return Err(bad_graph("the cats have no winning strategy to draw"));
        }
        Ok(write(&Picture::strategy(entry.graph(), &steps), tikz))
    })
}

/// The command line's JSON.
#[pyfunction]
pub fn check(py: Python<'_>, certificate: &[u8]) -> PyResult<String> {
    let certificate = certificate.to_vec();
    worker::run(py, move |_| match noisymouse_check::check(&certificate[..]) {
        Ok(proved) => {
            Ok(json!({"valid": true, "statement": proved.to_string().trim_end(), "graph": proved.graph().map(encode)}))
        }
        Err(noisymouse_check::Error::Rejected(reason)) => Ok(json!({"valid": false, "reason": reason})),
        Err(error) => Err(CertificateError::new_err(error.to_string())),
    })
    .map(|verdict| verdict.to_string())
}
