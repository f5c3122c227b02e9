//! One round of a hidden game: from a state and a probe to the successors.

use std::collections::HashMap;
use std::rc::Rc;

use super::Hidden;
use super::rules::Sensor;
use super::twins::Twins;
use crate::Result;
use crate::graph::distances;
use crate::lists::{List, has, is_subset, require_below, require_set, set_of, sorted};

const MAX_KEPT_DISTANCES: usize = 1 << 25;

#[derive(Clone, Copy)]
pub struct State<'a> {
    pub set: &'a [u32],
    pub last: Option<&'a [u32]>,
}

impl State<'_> {
    pub fn is_inside(self, other: State) -> bool {
        self.last == other.last && is_subset(self.set, other.set)
    }

    pub fn require_valid(self, game: &Hidden, cats: usize) -> Result {
        if let Some(last) = self.last {
            require!(game.rules.has_trend(), "this sensor has no `last`");
            require!(last.len() == cats && last.is_sorted(), "`last` is not a sorted list of one vertex for each cat");
            require_below("`last`", last, game.graph.order())?;
        }
        require_set("the set", self.set, game.graph.order())
    }
}

pub struct Successor {
    set: Vec<u32>,
    last: Option<Rc<[u32]>>,
}

impl Successor {
    pub fn state(&self) -> State<'_> {
        State { set: &self.set, last: self.last.as_deref() }
    }
}

/// One way for the mouse to reach `to` unharmed. Equal `readings` mean that no cat can tell two arrivals apart.
struct Arrival {
    readings: u64,
    from: u32,
    to: u32,
}

pub struct Rounds<'a> {
    game: &'a Hidden,
    twins: Twins<'a>,
    kept_distances: HashMap<u32, Rc<[u32]>>,
}

impl<'a> Rounds<'a> {
    pub fn new(game: &'a Hidden, twins: &'a [List]) -> Result<Self> {
        Ok(Self { game, twins: Twins::new(&game.graph, twins)?, kept_distances: HashMap::new() })
    }

    /// The packed successor of each group in which the game goes on.
    pub fn successors(&mut self, state: State, probe: &[u32]) -> Vec<Successor> {
        let (game, probed) = (self.game, sorted(probe.iter().copied()));
        let mut arrivals = self.arrivals(state, &probed);
        if game.rules.sensor != Sensor::Blind && !arrivals.is_empty() {
            self.take_readings(&mut arrivals, state.last, probe);
        }
        let last: Option<Rc<[u32]>> = game.rules.has_trend().then(|| self.twins.to_back(&probed).into());
        let is_open = |v: &u32| !(game.rules.mouse_avoids_cats && has(&probed, *v));
        let groups = arrivals.chunk_by(|a, b| a.readings == b.readings).map(|same| set_of(same.iter().map(|a| a.to)));
        let successor = |group: Vec<u32>| {
            let set = match last {
                Some(_) => group,
                None => set_of(group.iter().flat_map(|&v| game.moves(v)).filter(is_open)),
            };
            Successor { set: self.twins.to_front(set), last: last.clone() }
        };
        groups.filter(|group| group.len() >= game.rules.least_doubt()).map(successor).collect()
    }

    fn arrivals(&self, state: State, probed: &[u32]) -> Vec<Arrival> {
        let mut arrivals = Vec::new();
        for &from in state.set {
            let arrival = |to| Arrival { readings: 0, from, to };
            match state.last {
                None => arrivals.push(arrival(from)),
                Some(last) => {
                    let is_open = |to: &u32| !(self.game.rules.mouse_avoids_cats && has(last, *to));
                    arrivals.extend(self.game.moves(from).filter(is_open).map(arrival));
                }
            }
        }
        arrivals.retain(|arrival| !has(probed, arrival.to));
        arrivals
    }

    /// Splits the arrivals by the reading of one cat after another, and leaves them sorted by `readings`.
    fn take_readings(&mut self, arrivals: &mut [Arrival], last: Option<&[u32]>, probe: &[u32]) {
        let sensor = self.game.rules.sensor;
        for (cat, &vertex) in probe.iter().enumerate() {
            let now = self.distances(vertex);
            let before = last.map(|last| self.distances(last[cat]));
            for arrival in arrivals.iter_mut() {
                let distance = now[arrival.to as usize];
                let near = u32::from(distance == 1);
                let farther = u32::from(before.as_ref().is_some_and(|before| distance > before[arrival.from as usize]));
                let reading = match sensor {
                    Sensor::Blind => 0,
                    Sensor::Near => near,
                    Sensor::Trend => farther,
                    Sensor::Noisy => 2 * near + farther,
                    Sensor::Exact => distance,
                };
                arrival.readings = arrival.readings << 32 | u64::from(reading);
            }
            // Numbering the groups afresh makes room for the next reading.
            arrivals.sort_unstable_by_key(|arrival| arrival.readings);
            for (number, group) in (0..).zip(arrivals.chunk_by_mut(|a, b| a.readings == b.readings)) {
                group.iter_mut().for_each(|arrival| arrival.readings = number);
            }
        }
    }

    fn distances(&mut self, source: u32) -> Rc<[u32]> {
        let graph = &self.game.graph;
        if self.kept_distances.len() > MAX_KEPT_DISTANCES / graph.order() {
            self.kept_distances.clear();
        }
        self.kept_distances.entry(source).or_insert_with(|| distances(graph, source).into()).clone()
    }
}
