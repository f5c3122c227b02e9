//! Cops and Robbers straight from the rules: ordered cops who all move at once, on the whole graph.

use noisymouse::{Graph, Vertex};
use std::collections::HashMap;

/// The capture time of each position that the cops, to move, can win.
pub struct Plain<'g> {
    graph: &'g Graph,
    pub placements: Vec<Vec<Vertex>>,
    times: HashMap<Vec<Vertex>, Vec<Option<u32>>>,
}

pub fn steps(graph: &Graph, from: Vertex) -> Vec<Vertex> {
    [graph.neighbours(from), &[from]].concat()
}

fn product(choices: impl Iterator<Item = Vec<Vertex>>) -> Vec<Vec<Vertex>> {
    choices.fold(vec![vec![]], |tuples, choice| {
        tuples.iter().flat_map(|tuple| choice.iter().map(move |&last| [&tuple[..], &[last]].concat())).collect()
    })
}

/// The slowest of some times, where `None` is for ever.
pub fn slowest(mut times: impl Iterator<Item = Option<u32>>) -> Option<u32> {
    times.try_fold(0, |most, time| Some(time?.max(most)))
}

impl<'g> Plain<'g> {
    pub fn new(graph: &'g Graph, cops: usize) -> Self {
        let placements = product((0..cops).map(|_| graph.vertices().collect()));
        let caught = |cops: &Vec<Vertex>| graph.vertices().map(|robber| cops.contains(&robber).then_some(0)).collect();
        let times = placements.iter().map(|cops| (cops.clone(), caught(cops))).collect();
        let mut plain = Self { graph, placements, times };
        loop {
            let replies = |cops: &Vec<Vertex>| graph.vertices().map(|r| plain.robber_to_move(cops, r)).collect();
            let replies: HashMap<_, Vec<_>> = plain.placements.iter().map(|cops| (cops, replies(cops))).collect();
            let mut changed = false;
            for (cops, times) in &mut plain.times {
                let moves = product(cops.iter().map(|&cop| steps(graph, cop)));
                let moves: Vec<_> = moves.iter().map(|moved| &replies[moved]).collect();
                for (robber, time) in times.iter_mut().enumerate().filter(|(_, time)| time.is_none()) {
                    *time = moves.iter().filter_map(|replies| replies[robber]).min().map(|rest| rest + 1);
                    changed |= time.is_some();
                }
            }
            if !changed {
                return plain;
            }
        }
    }

    pub fn cops_to_move(&self, cops: &[Vertex], robber: Vertex) -> Option<u32> {
        self.times[cops][robber as usize]
    }

    pub fn robber_to_move(&self, cops: &[Vertex], robber: Vertex) -> Option<u32> {
        if cops.contains(&robber) {
            return Some(0);
        }
        slowest(steps(self.graph, robber).into_iter().map(|to| self.cops_to_move(cops, to)))
    }

    pub fn placed(&self, cops: &[Vertex]) -> Option<u32> {
        slowest(self.times[cops].iter().copied())
    }

    pub fn rounds(&self) -> Option<u32> {
        self.placements.iter().filter_map(|cops| self.placed(cops)).min()
    }
}
