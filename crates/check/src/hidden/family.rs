//! A family of states from which the mouse survives.

use serde::Deserialize;

use super::Hidden;
use super::cases::require_all_cases;
use super::round::{Rounds, State};
use super::rules::{Goal, Sensor};
use crate::graph::adjacent;
use crate::length::Length;
use crate::lists::{List, Shape, require_set, sorted};
use crate::words::brief;
use crate::{Error, Result, within};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Family {
    twins: Vec<List>,
    symmetries: Vec<List>,
    heights: Option<List>,
    states: Vec<Member>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Member {
    set: List,
    last: Option<List>,
    #[serde(default)]
    rounds: Length,
    image: Option<(u32, u32)>,
    replies: Option<Box<[Option<u32>]>>,
    cases: Option<Box<[(List, u32)]>>,
}

impl Member {
    fn state(&self) -> State<'_> {
        State { set: &self.set, last: self.last.as_deref() }
    }
}

impl Family {
    pub fn check(&self, game: &Hidden, cats: u64, claimed: Length) -> Result {
        require!(cats < game.graph.order() as u64, "the cats can probe every vertex at once");
        let cats = cats as usize;
        self.check_symmetries(game)?;
        self.check_heights(game, cats)?;
        for (index, member) in self.states.iter().enumerate() {
            require!(member.rounds >= Length::ONE, "state {index}: it has 0 rounds");
            within(format_args!("state {index}"), member.state().require_valid(game, cats))?;
        }
        require!(self.states.first().is_some_and(|first| first.last.is_none()), "state 0 is not inside the start");
        require!(self.states[0].rounds >= claimed, "state 0 does not last as long as is claimed");

        let mut rounds = Rounds::new(game, &self.twins)?;
        for (index, member) in self.states.iter().enumerate() {
            let outcome = match (member.image, &member.replies, &member.cases) {
                (Some((source, symmetry)), None, None) => self.check_image(index, source as usize, symmetry as usize),
                (None, Some(replies), None) => self.check_replies(game, cats, &mut rounds, member, replies),
                (None, None, Some(cases)) => self.check_cases(game, cats, &mut rounds, member, cases),
                _ => Err(Error::Rejected("it does not have exactly one reason".into())),
            };
            within(format_args!("state {index}"), outcome)?;
        }
        Ok(())
    }

    fn check_symmetries(&self, Hidden { graph, .. }: &Hidden) -> Result {
        for (index, images) in self.symmetries.iter().enumerate() {
            let permutes = sorted(images.iter().copied()).into_iter().eq(graph.vertices());
            let keeps = |(u, v): (u32, u32)| adjacent(graph, images[u as usize], images[v as usize]);
            require!(permutes && graph.edges().all(keeps), "symmetry {index} is not an automorphism");
        }
        Ok(())
    }

    fn check_heights(&self, game: &Hidden, cats: usize) -> Result {
        let Some(heights) = &self.heights else { return Ok(()) };
        require!(game.rules.goal == Goal::Capture, "heights need the goal capture");
        require!(heights.len() == game.graph.order(), "there is not one height for each vertex");
        for (v, &height) in game.graph.vertices().zip(heights) {
            let holds = height == 0 || game.outruns(cats as u64, v, |to| heights[to as usize] >= height - 1);
            require!(holds, "vertex {v} has too few moves for its height");
        }
        Ok(())
    }

    fn check_image(&self, index: usize, source: usize, symmetry: usize) -> Result {
        require!(source < index, "it is the image of state {source}, which is not earlier");
        require!(symmetry < self.symmetries.len(), "there is no symmetry {symmetry}");
        let (from, to) = (&self.states[source], &self.states[index]);
        require!(from.rounds >= to.rounds, "it lasts longer than state {source}, whose image it is");
        let image = |list: &List| List::from(sorted(list.iter().map(|&v| self.symmetries[symmetry][v as usize])));
        let is_image = image(&from.set) == to.set && from.last.as_ref().map(image) == to.last;
        require!(is_image, "symmetry {symmetry} does not map state {source} to it");
        Ok(())
    }

    /// Walks the probes beside the replies, so that the work is bounded by the evidence.
    fn check_replies(
        &self,
        game: &Hidden,
        cats: usize,
        rounds: &mut Rounds,
        member: &Member,
        replies: &[Option<u32>],
    ) -> Result {
        let shape = if game.rules.has_trend() { Shape::Any } else { Shape::Set };
        let (mut probe, mut unanswered) = (shape.first(cats), true);
        for &reply in replies {
            require!(unanswered, "there are more replies than probes");
            match reply {
                Some(reply) => self.check_reply(rounds, member, &probe, reply)?,
                None => {
                    let successors = rounds.successors(member.state(), &probe);
                    let is_safe = successors.iter().any(|it| self.is_safe(it.state(), cats, member.rounds.less_one()));
                    require!(is_safe, "the probe {} needs a reply", brief(&probe));
                }
            }
            unanswered = shape.advance(&mut probe, game.graph.order());
        }
        require!(!unanswered, "the replies end before the probe {}", brief(&probe));
        Ok(())
    }

    /// Whether the mouse survives `remaining` rounds from this successor: there are none, or it is sheltered.
    fn is_safe(&self, successor: State, cats: usize, remaining: Length) -> bool {
        match (remaining, &self.heights) {
            (Length::ZERO, _) => true,
            (Length::Finite(remaining), Some(heights)) => {
                let high = |least: u32| successor.set.iter().filter(|&&v| heights[v as usize] >= least).count();
                if successor.last.is_some() { high(remaining) > 0 } else { high(remaining - 1) > cats }
            }
            _ => false,
        }
    }

    fn check_reply(&self, rounds: &mut Rounds, member: &Member, probe: &[u32], reply: u32) -> Result {
        require!((reply as usize) < self.states.len(), "there is no state {reply}");
        let next = &self.states[reply as usize];
        require!(next.rounds >= member.rounds.less_one(), "its reply, state {reply}, does not last long enough");
        let follows = rounds.successors(member.state(), probe).iter().any(|it| next.state().is_inside(it.state()));
        require!(follows, "state {reply} is inside no successor of the probe {}", brief(probe));
        Ok(())
    }

    fn check_cases(
        &self,
        game: &Hidden,
        cats: usize,
        rounds: &mut Rounds,
        member: &Member,
        cases: &[(List, u32)],
    ) -> Result {
        require!(game.rules.sensor == Sensor::Blind, "cases need the sensor blind");
        require!(member.set.len() >= cats + game.rules.least_doubt(), "the cats can end the game with one probe");
        for (probe, reply) in cases {
            require_set("a case", probe, game.graph.order())?;
            require!(probe.len() <= cats, "the case {} has more vertices than there are cats", brief(probe));
            self.check_reply(rounds, member, probe, *reply)?;
        }
        if member.rounds == Length::ONE {
            return Ok(());
        }
        require_all_cases(game, cats, &member.set, &cases.iter().map(|(probe, _)| &**probe).collect())
    }
}
