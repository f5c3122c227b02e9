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
