//! The engine for blind cats. With no readings a strategy is one line of probes, and the quickest is a shortest path
//! among the sets of possible vertices, found breadth first.
//!
//! A set that contains one already reached is dropped, since the earlier set is no harder and was reached no later.
//! If nothing new can be reached, the sets kept are a closed family, and the mouse escapes.

use super::clearing::Clearing;
use super::engine::Engine;
use super::field::Field;
use super::knowledge::Knowledge;
use super::probes::State;
use super::symmetry::Symmetry;
use super::table::Subsets;
use crate::meter::Meter;
use crate::set::Set;
use crate::simd::with_simd;
use crate::{Goal, Limit, Vertex, walk};
use fearless_simd::Simd;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::ControlFlow;

/// The steps between two looks at the clock.
const CHECK_EVERY: u64 = 1 << 12;
/// A layer is expanded in parts of this many sets for each thread, which bounds the memory for successors.
const PART: usize = 256;

pub(super) struct BlindEngine<S> {
    field: Field<S>,
    /// The rounds from each packed set on a shortest path found so far, and from each start that escapes.
    values: FxHashMap<S, Option<u32>>,
}

/// A set that was reached, and the number of the one before it.
#[derive(Clone, Copy)]
struct Step<S> {
    set: S,
    parent: usize,
}

struct Frontier<'a, S: Set> {
    field: &'a Field<S>,
    meter: &'a Meter<'a>,
    steps: Vec<Step<S>>,
    reached: Subsets<S>,
    symmetry: Symmetry<S>,
    work: u64,
}

impl<'a, S: Set> Frontier<'a, S> {
    fn new(field: &'a Field<S>, start: S, meter: &'a Meter<'a>) -> Self {
        let mut reached = Subsets::default();
        reached.push(start, 1);
        Self { field, meter, steps: vec![Step { set: start, parent: 0 }], reached, symmetry: Symmetry::new(), work: 0 }
    }

    /// The successors of the numbered steps that contain no set reached so far, and the work done.
    fn successors(&self, parents: &[usize]) -> Result<(Vec<Step<S>>, u64), Limit> {
        let (mut found, mut seen, mut work) = (Vec::new(), FxHashSet::default(), 0);
        let (mut clearing, mut shortlist) = (Clearing::new(), Subsets::default());
        for &parent in parents {
            let set = self.steps[parent].set;
            // Only the sets within the mouse's reach can lie inside a successor.
            shortlist.clear();
            let reach = self.field.twins.pack(self.field.spread(set));
            with_simd!(self.field.techniques.simd, S, simd => {
                self.reached.each_match(simd, reach, 0, |inner, tag| shortlist.push(inner, tag));
            });
            let stopped = clearing.each_probe(self.field, set, &mut |probe| {
                work += 1;
                if let Some((_, set)) = probe
                    && !with_simd!(self.field.techniques.simd, S, simd => shortlist.any(simd, &[set], 0))
                    && seen.insert(set)
                {
                    found.push(Step { set, parent });
                }
                match work % CHECK_EVERY {
                    0 => self.check(found.len()).err().map_or(ControlFlow::Continue(()), ControlFlow::Break),
                    _ => ControlFlow::Continue(()),
                }
            });
            if let ControlFlow::Break(limit) = stopped {
                return Err(limit);
            }
        }
        Ok((found, work))
    }

    fn check(&self, pending: usize) -> Result<(), Limit> {
        let steps = self.steps.capacity() + 4 * pending * self.meter.threads();
        self.meter.afford(self.field.bytes() + self.reached.bytes() + steps * size_of::<Step<S>>())?;
        self.meter.check(0)
    }

    /// All successors of the numbered steps that are new, with the smallest first. They do not depend on the threads.
    fn expand(&mut self, parents: &[usize]) -> Result<Vec<Step<S>>, Limit> {
        let together = self.work >= self.field.techniques.team_after / 16;
        let threads = if together { self.meter.threads() } else { 1 };
        let mut found = Vec::new();
        for parents in parents.chunks(PART * threads) {
            let parts: Vec<_> = parents.chunks(parents.len().div_ceil(threads)).collect();
            for result in crate::fork::map(parts, |part| self.successors(part)) {
                let (steps, work) = result?;
                found.extend(steps);
                self.work += work;
            }
            self.meter.check(parents.len() as u64)?;
            self.check(found.len())?;
        }
        found.sort_by_cached_key(|step| step.set.len());
        Ok(found)
    }

    /// Keeps the steps that contain no set reached before them, and returns their numbers.
    #[inline(always)]
    fn admit<V: Simd>(&mut self, simd: V, found: Vec<Step<S>>) -> Result<std::ops::Range<usize>, Limit> {
        self.symmetry.awaken(self.field, 16 * self.work);
        let first = self.steps.len();
        // Each step is known to contain no older set, so it is compared with the new ones alone.
        let mut fresh = Subsets::default();
        for (index, step) in found.into_iter().enumerate() {
            if fresh.any(simd, &[step.set], 0) {
                continue;
            }
            fresh.push(step.set, 1);
            self.steps.push(step);
            self.symmetry.spread(
                None,
                State { key: 0, set: step.set },
                #[inline(always)]
                |image| {
                    let news = !fresh.any(simd, &[image.set], 0);
                    if news {
                        fresh.push(image.set, 1);
                    }
                    news
                },
            );
            if index % 64 == 0 {
                self.check(fresh.len())?;
            }
        }
        while let Some((set, tag)) = fresh.pop() {
            self.reached.insert(simd, set, tag);
            if fresh.len() % 1024 == 1023 {
                self.check(fresh.len())?;
            }
        }
        Ok(first..self.steps.len())
    }

    fn advance(&mut self, parents: &[usize]) -> Result<std::ops::Range<usize>, Limit> {
        let found = self.expand(parents)?;
        with_simd!(self.field.techniques.simd, S, simd => self.admit(simd, found))
    }

    fn is_last(&self, step: usize) -> bool {
        self.steps[step].set.len() <= self.field.cats + self.field.won_at()
    }

    /// The sets on a shortest way to a win, from the last to the first.
    fn shortest_line(mut self) -> Result<Option<Vec<S>>, Limit> {
        let mut layer = 0..1;
        for rounds in 1.. {
            self.meter.proved_at_least(rounds);
            match layer.clone().find(|&step| self.is_last(step)) {
                Some(last) => {
                    let back = std::iter::successors(Some(last), |&step| (step > 0).then(|| self.steps[step].parent));
                    return Ok(Some(back.map(|step| self.steps[step].set).collect()));
                }
                None if layer.is_empty() => break,
                None => layer = self.advance(&layer.collect::<Vec<_>>())?,
            }
        }
        Ok(None)
    }

    /// Whether a win can be reached at all. The order is then free, so the smallest sets go first.
    fn reaches_win(mut self) -> Result<bool, Limit> {
        let mut waiting = std::collections::BinaryHeap::from([(std::cmp::Reverse(0), 0)]);
        let mut batch = Vec::new();
        while !waiting.is_empty() {
            batch.clear();
            // The batches grow, so that a long search for an escape can share them among threads.
            let size = 1 + self.steps.len() / 64;
            batch.extend(std::iter::from_fn(|| waiting.pop()).take(size.min(PART)).map(|(_, step)| step));
            if batch.iter().any(|&step| self.is_last(step)) {
                return Ok(true);
            }
            waiting.extend(self.advance(&batch)?.map(|step| (std::cmp::Reverse(self.steps[step].set.len()), step)));
        }
        Ok(false)
    }
}

impl<S: Set> BlindEngine<S> {
    pub fn new(field: Field<S>) -> Self {
        Self { field, values: FxHashMap::default() }
    }

    fn value(&mut self, set: S, meter: &Meter) -> Result<Option<u32>, Limit> {
        if !self.values.contains_key(&set) {
            let line = Frontier::new(&self.field, set, meter).shortest_line()?;
            self.values.insert(set, None);
            self.values.extend(line.into_iter().flatten().zip((1..).map(Some)));
        }
        Ok(self.values[&set])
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
        let wins = Frontier::new(&self.field, part, meter).reaches_win()?;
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
