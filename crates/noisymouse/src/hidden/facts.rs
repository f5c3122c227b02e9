//! What the search has proved, kept so that one fact answers for many states.
//!
//! Fewer possibilities never hurt the cats: every outcome of a subset lies inside the like outcome of the set. So a
//! win holds for all subsets of its state, and the mouse's survival for all supersets.

use super::probes::{Probes, State};
use super::symmetry::Symmetry;
use super::table::{Subsets, Supersets};
use crate::set::Set;
use fearless_simd::Simd;

/// The rounds that a mouse survives when it escapes.
pub(super) const FOR_EVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) enum Fact {
    /// The cats win within this many rounds.
    Wins(u32),
    /// The mouse survives this many rounds, at least one.
    Survives(u32),
}

#[derive(Clone)]
pub(super) struct Facts<S: Set> {
    /// For each key; tagged with the complement of the rounds, so that a quicker win has a higher tag.
    wins: Vec<Supersets<S>>,
    /// For each key; tagged with the rounds survived.
    pub survivals: Vec<Subsets<S>>,
    pub symmetry: Symmetry<S>,
    pub bytes: usize,
}

impl<S: Set> Facts<S> {
    pub fn new(keys: usize) -> Self {
        Self {
            wins: vec![Supersets::default(); keys],
            survivals: vec![Subsets::default(); keys],
            symmetry: Symmetry::new(),
            bytes: 2 * keys * size_of::<Subsets<S>>(),
        }
    }

    /// The quickest known win, if it takes at most `rounds`.
    #[inline(always)]
    pub fn win_within<V: Simd>(&self, simd: V, state: State<S>, rounds: u32) -> Option<u32> {
        let tag = self.wins[state.key as usize].best(simd, state.set, (!rounds).saturating_sub(1));
        (tag != 0).then_some(!tag)
    }

    #[inline(always)]
    pub fn knows<V: Simd>(&self, simd: V, state: State<S>, fact: Fact) -> bool {
        match fact {
            Fact::Wins(rounds) => self.wins[state.key as usize].any(simd, &[state.set], !rounds - 1),
            Fact::Survives(rounds) => self.survivals[state.key as usize].any(simd, &[state.set], rounds - 1),
        }
    }

    /// Stores a fact for a state and its images.
    pub fn learn<V: Simd>(&mut self, simd: V, probes: &Probes, state: State<S>, fact: Fact) {
        if self.store_if_new(simd, state, fact) && self.symmetry.has_generators() {
            let mut symmetry = std::mem::replace(&mut self.symmetry, Symmetry::new());
            symmetry.spread(Some(probes), state, |image| self.store_if_new(simd, image, fact));
            self.symmetry = symmetry;
        }
    }

    #[inline(never)]
    fn store_if_new<V: Simd>(&mut self, simd: V, state: State<S>, fact: Fact) -> bool {
        simd.vectorize(
            #[inline(always)]
            || {
                let new = !self.knows(simd, state, fact);
                if new {
                    self.store(simd, state, fact);
                }
                new
            },
        )
    }

    #[inline(always)]
    fn store<V: Simd>(&mut self, simd: V, state: State<S>, fact: Fact) {
        let (wins, survivals) = (&mut self.wins[state.key as usize], &mut self.survivals[state.key as usize]);
        let before = wins.bytes() + survivals.bytes();
        match fact {
            Fact::Wins(rounds) => wins.insert(simd, state.set, !rounds),
            Fact::Survives(rounds) => survivals.insert(simd, state.set, rounds),
        }
        self.bytes += wins.bytes() + survivals.bytes() - before;
    }
}
