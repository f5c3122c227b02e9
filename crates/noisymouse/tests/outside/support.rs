//! Graphs to test on, and nauty's tools as a second opinion.

use crate::random::Random;
use noisymouse::families::Family;
use noisymouse::formats::{Reader, encode};
use noisymouse::{Answer, Budget, Cats, Goal, Graph, Rules, Sensor, Solver, Vertex, Winner};
use std::io::Write;
use std::process::{Command, Stdio};

/// The output of one of nauty's tools, which Debian installs with a prefix and others without.
pub fn nauty(command: &str, input: &str) -> String {
    let (tool, arguments) = command.split_once(' ').unwrap_or((command, ""));
    let spawn = |name: &str| {
        let mut command = Command::new(name);
        command.arg("-q").args(arguments.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
    };
    let mut child = spawn(&format!("nauty-{tool}")).or_else(|_| spawn(tool)).expect("the tests need nauty's tools");
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()).unwrap());
        child.wait_with_output().unwrap()
    });
    assert!(output.status.success(), "{command} failed");
    String::from_utf8(output.stdout).unwrap()
}

pub fn read(text: &str) -> Vec<Graph> {
    Reader::new(text.as_bytes()).map(|entry| entry.unwrap().into_graph()).collect()
}

pub fn write(graphs: &[Graph]) -> String {
    graphs.iter().map(|graph| encode(graph) + "\n").collect()
}

/// Every graph with at most this many vertices, once, with the null graph.
pub fn all_graphs(largest: usize) -> Vec<Graph> {
    let lines: String = (1..=largest).map(|order| nauty(&format!("geng {order}"), "")).collect();
    read(&format!("?\n{lines}"))
}

pub fn family(text: &str) -> Vec<Graph> {
    text.parse::<Family>().unwrap().graphs().collect()
}

pub fn named(text: &str) -> Graph {
    family(text).remove(0)
}

/// A graph with at most `edges` edges.
pub fn random_graph(random: &mut Random, order: usize, edges: usize) -> Graph {
    let mut end = || random.below(order) as Vertex;
    let pairs = (0..if order < 2 { 0 } else { edges }).map(|_| (end(), end()));
    Graph::from_edges(order, &pairs.filter(|(u, v)| u != v).collect::<Vec<_>>()).unwrap()
}

pub fn threads(count: usize) -> Budget {
    Budget::default().threads(count.try_into().unwrap())
}

/// Five sensors, two goals and four ways to move.
pub fn all_rules() -> Vec<Rules> {
    let mut all = Vec::new();
    for (&sensor, &goal) in Sensor::ALL.iter().flat_map(|sensor| Goal::ALL.iter().map(move |goal| (sensor, goal))) {
        let rules = Rules::NOISY.with_sensor(sensor).with_goal(goal);
        all.extend((0..4).map(|bits| rules.with_mouse_may_stay(bits & 1 != 0).with_mouse_avoids_cats(bits & 2 != 0)));
    }
    assert_eq!(all.len(), 40);
    all
}

pub fn solver(rules: Rules, cats: usize) -> Solver {
    Solver::new(rules).cats(Cats::Exactly(u32::try_from(cats).unwrap().try_into().unwrap()))
}

/// The optimal rounds in a complete answer; `None` if the mouse escapes.
#[track_caller]
pub fn value(answer: &Answer) -> Option<u32> {
    assert_eq!((answer.winner(), answer.limit()), (winner(answer.rounds()), None), "{answer:?}");
    answer.rounds()
}

pub fn winner(rounds: Option<u32>) -> Winner {
    if rounds.is_some() { Winner::Cats } else { Winner::Mouse }
}

/// What a failed assertion needs to say for the game to be solved again.
pub fn case(graph: &Graph, rules: Rules, cats: usize) -> String {
    format!("{} with {cats} cats under {rules:?}", encode(graph))
}

pub fn is_forest(graph: &Graph) -> bool {
    let rows = crate::plain::distances(graph).into_iter().enumerate();
    let components = rows.filter(|(v, row)| row[..*v].iter().all(|&distance| distance == u32::MAX)).count();
    graph.edge_count() + components == graph.order()
}
