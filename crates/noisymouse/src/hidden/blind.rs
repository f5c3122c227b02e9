//! The engine for blind cats. With no readings a strategy is one line of probes, and the quickest is a shortest path
//! among the sets of possible vertices.

use super::clearing::Clearing;
use super::engine::Engine;
use super::field::Field;
use super::frontier::Frontier;
use super::isoperimetry::SizeBound;
use super::knowledge::Knowledge;
use crate::meter::Meter;
use crate::set::Set;
use crate::{Goal, Limit, Vertex, walk};
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;

/// The sets kept in each layer when guessing a good line.
const BEAM: usize = 16;

pub(super) struct BlindEngine<S> {
    field: Field<S>,
    /// The rounds from each packed set on a shortest path found so far, and from each start that escapes.
    values: FxHashMap<S, Option<u32>>,
}

impl<S: Set> BlindEngine<S> {
    pub fn new(field: Field<S>) -> Self {
        Self { field, values: FxHashMap::default() }
    }

    fn value(&mut self, set: S, meter: &Meter) -> Result<Option<u32>, Limit> {
        if !self.values.contains_key(&set) {
            let line = self.shortest_line(set, meter)?;
            self.values.insert(set, None);
            self.values.extend(line.into_iter().flatten().zip((1..).map(Some)));
        }
        Ok(self.values[&set])
    }

    fn shortest_line(&self, set: S, meter: &Meter) -> Result<Option<Vec<S>>, Limit> {
        let frontier = || Frontier::new(&self.field, set, meter);
        let Some(bound) = SizeBound::new(&self.field, meter)? else {
            return frontier().shortest_line(|round, _| meter.proved_at_least(round + 1));
        };
        let Some(at_least) = bound.rounds(set) else { return Ok(None) };
        meter.proved_at_least(at_least);
        let guess = self.guess_line(set, &bound, meter)?;
        let to_beat = guess.as_ref().map_or(u32::MAX, |line| line.len() as u32);
        meter.proved_at_most(to_beat);
        if to_beat == at_least {
            return Ok(guess);
        }
        let better = frontier().shortest_line(|round, found| {
            meter.proved_at_least(round + 1);
            found.retain(|step| bound.rounds(step.set).is_some_and(|rounds| round + rounds < to_beat));
        })?;
        Ok(better.or(guess))
    }

    /// Some line that wins, found by following only the sets that look best.
    fn guess_line(&self, set: S, bound: &SizeBound<S>, meter: &Meter) -> Result<Option<Vec<S>>, Limit> {
        Frontier::new(&self.field, set, meter).shortest_line(|_, found| {
            found.sort_by_cached_key(|step| (bound.rounds(step.set).unwrap_or(u32::MAX), step.set.len()));
            found.truncate(if S::NARROW { BEAM } else { BEAM / 4 });
        })
    }

    /// A part of the start that decides the winner. A mouse that must move in a bipartite graph changes colour in
    /// every round. Cats that can capture one that starts on one colour can then, after a round's wait if need be, do
    /// the same to one that started on the other.
    fn deciding_part(&self, known: &Knowledge) -> S {
        let (field, rules) = (&self.field, self.field.rules);
        let applies = field.techniques.one_colour && rules.goal() == Goal::Capture && !rules.mouse_may_stay();
        let class = (applies && known.last_probe.is_empty()).then(|| walk::colour_class(&field.graph)).flatten();
        class.map_or_else(|| field.arrivals(known), |class| S::of(class.into_iter().map(|vertex| vertex as usize)))
    }
}

impl<S: Set> Engine for BlindEngine<S> {
    fn cats_win(&mut self, known: &Knowledge, meter: &Meter) -> Result<bool, Limit> {
        let set = self.field.twins.pack(self.field.arrivals(known));
        if let Some(value) = self.values.get(&set) {
            return Ok(value.is_some());
        }
        let part = self.field.twins.pack(self.deciding_part(known));
        let bound = if S::NARROW { None } else { SizeBound::new(&self.field, meter)? };
        let guess = bound.map(|bound| self.guess_line(part, &bound, meter)).transpose()?.flatten();
        let wins = guess.is_some() || Frontier::new(&self.field, part, meter).reaches_win()?;
        if !wins {
            self.values.insert(set, None);
        }
        Ok(wins)
    }

    fn rounds(&mut self, known: &Knowledge, meter: &Meter) -> Result<Option<u32>, Limit> {
        self.value(self.field.twins.pack(self.field.arrivals(known)), meter)
    }

    fn probe_within(&mut self, known: &Knowledge, rounds: u32, meter: &Meter) -> Result<Option<Vec<Vertex>>, Limit> {
        let Some(best) = self.rounds(known, meter)?.filter(|&best| best <= rounds) else { return Ok(None) };
        let set = self.field.arrivals(known);
        let mut probed = set;
        if best > 1 {
            let found = Clearing::new().each_probe(&self.field, set, &mut |probe| match probe {
                Some((probed, next)) if self.values.get(&next) == Some(&Some(best - 1)) => ControlFlow::Break(probed),
                _ => ControlFlow::Continue(()),
            });
            probed = found.break_value().expect("the next set of a shortest line is stored with it");
        }
        // Cats with nothing to do go where the mouse may be, which can only help.
        let idle = (set & !probed).members().chain((self.field.everywhere & !set & !probed).members());
        let cats = probed.members().chain(idle).take(self.field.cats);
        let mut probe: Vec<Vertex> = cats.map(|vertex| self.field.vertex_to_user(vertex)).collect();
        probe.sort_unstable();
        Ok(Some(probe))
    }
}
