//! The evidence in a certificate for a hidden mouse, as `docs/certificates.md` lays it down, in the user's vertices.

use super::facts::FOR_EVER;
use super::field::Field;
use super::probes::{Probes, State};
use crate::Vertex;
use crate::set::Set;
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Win {
    Strategy { twins: Vec<Vec<Vertex>>, steps: Vec<Step> },
    Forest,
}

#[derive(Serialize)]
pub(super) struct Step {
    #[serde(flatten)]
    pub state: Written,
    pub rounds: u32,
    pub probe: Vec<Vertex>,
    pub next: Vec<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Survival {
    Refuge(Vec<Vertex>),
    Family {
        twins: Vec<Vec<Vertex>>,
        symmetries: Vec<Vec<Vertex>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        heights: Option<Vec<u32>>,
        states: Vec<Member>,
    },
}

#[derive(Serialize)]
pub(super) struct Member {
    #[serde(flatten)]
    pub state: Written,
    #[serde(skip_serializing_if = "is_for_ever")]
    pub rounds: u32,
    #[serde(flatten)]
    pub reason: Reason,
}

fn is_for_ever(rounds: &u32) -> bool {
    *rounds == FOR_EVER
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Reason {
    Image(u32, usize),
    Replies(Vec<Option<u32>>),
    Cases(Vec<(Vec<Vertex>, u32)>),
}

impl Reason {
    /// Roughly what it takes in memory, and again when it is written.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Image(..) => 0,
            Self::Replies(replies) => 16 * replies.len(),
            Self::Cases(cases) => 96 * cases.len(),
        }
    }
}

/// A state as it is written.
#[derive(Serialize)]
pub(super) struct Written {
    pub set: Vec<Vertex>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<Vec<Vertex>>,
}

impl Written {
    pub fn new<S: Set>(field: &Field<S>, probes: Option<&Probes>, state: State<S>) -> Self {
        let last = probes.and_then(|probes| probes.last_probe(state.key));
        Self {
            set: field.sorted_for_user(state.set.members()),
            last: last.map(|last| field.sorted_for_user(last.iter().map(|&cat| cat.into()))),
        }
    }
}

pub(super) fn twins<S: Set>(field: &Field<S>) -> Vec<Vec<Vertex>> {
    field.twins.packed_classes().map(|class| class.map(|vertex| field.vertex_to_user(vertex)).collect()).collect()
}
