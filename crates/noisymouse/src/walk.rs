//! Breadth-first walks, shared by the solvers.

use crate::{Graph, Vertex};

/// The distance between components.
pub(crate) const UNREACHABLE: u32 = u32::MAX;

/// The distance from `source` to every vertex.
pub(crate) fn distances_from(graph: &Graph, source: Vertex) -> Vec<u32> {
    let mut distances = vec![UNREACHABLE; graph.order()];
    let mut queue = Vec::with_capacity(graph.order());
    distances[source as usize] = 0;
    queue.push(source);
    let mut next = 0;
    while let Some(&from) = queue.get(next) {
        next += 1;
        for &to in graph.neighbours(from) {
            if distances[to as usize] == UNREACHABLE {
                distances[to as usize] = distances[from as usize] + 1;
                queue.push(to);
            }
        }
    }
    distances
}

/// One side of a two-colouring, if the graph is bipartite.
pub(crate) fn colour_class(graph: &Graph) -> Option<Vec<Vertex>> {
    let mut colours = vec![None; graph.order()];
    let mut stack = Vec::new();
    for root in graph.vertices() {
        if colours[root as usize].is_none() {
            colours[root as usize] = Some(true);
            stack.push((root, true));
        }
        while let Some((from, colour)) = stack.pop() {
            for &to in graph.neighbours(from) {
                match colours[to as usize].replace(!colour) {
                    None => stack.push((to, !colour)),
                    Some(other) if other == colour => return None,
                    Some(_) => {}
                }
            }
        }
    }
    Some(graph.vertices().filter(|&vertex| colours[vertex as usize] == Some(true)).collect())
}

/// The `degree`-core: the largest set in which every vertex has at least `degree` neighbours, in rising order.
pub(crate) fn core(graph: &Graph, degree: usize) -> Vec<Vertex> {
    let mut degrees: Vec<u32> = graph.vertices().map(|vertex| graph.neighbours(vertex).len() as u32).collect();
    let mut dropped: Vec<Vertex> = graph.vertices().filter(|&v| (degrees[v as usize] as usize) < degree).collect();
    while let Some(vertex) = dropped.pop() {
        for &neighbour in graph.neighbours(vertex) {
            if degrees[neighbour as usize] as usize == degree {
                dropped.push(neighbour);
            }
            degrees[neighbour as usize] -= 1;
        }
    }
    graph.vertices().filter(|&vertex| degrees[vertex as usize] as usize >= degree).collect()
}

/// The vertices of some cycle, in order around it.
pub(crate) fn cycle(graph: &Graph) -> Option<Vec<Vertex>> {
    let core = core(graph, 2);
    // A walk in the 2-core never has to turn back, so it closes a cycle when it first repeats a vertex.
    let (mut walk, mut seen) = (vec![*core.first()?], vec![false; graph.order()]);
    loop {
        let here = walk[walk.len() - 1];
        seen[here as usize] = true;
        let behind = walk.iter().rev().nth(1);
        let &next = graph.neighbours(here).iter().find(|&to| Some(to) != behind && core.binary_search(to).is_ok())?;
        if seen[next as usize] {
            return Some(walk.split_off(walk.iter().position(|&vertex| vertex == next)?));
        }
        walk.push(next);
    }
}
