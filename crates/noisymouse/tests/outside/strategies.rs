//! The engine's advice, played out: its probes against every mouse, and its defence against all probes.

use crate::plain;
use crate::support::{all_graphs, all_rules, case, named, solver, value};
use noisymouse::hidden::{Analysis, Knowledge, QueryError, Reading};
use noisymouse::{Goal, Graph, Rules, Sensor, Vertex};
use std::collections::{BTreeMap, BTreeSet, HashSet};

type Heard = (Option<bool>, Option<bool>, Option<Option<u32>>);

struct Match<'g> {
    graph: &'g Graph,
    rules: Rules,
    cats: usize,
    case: String,
    distances: Vec<Vec<u32>>,
    analysis: Analysis<'g>,
    checked: HashSet<(Knowledge, Option<u32>)>,
}

impl Match<'_> {
    /// What one cat hears, from the true positions `(cat, mouse)` of this round and the one before.
    fn hear(&self, now: (Vertex, Vertex), before: Option<(Vertex, Vertex)>) -> Heard {
        let distance = |(cat, mouse): (Vertex, Vertex)| self.distances[cat as usize][mouse as usize];
        let (sensor, now) = (self.rules.sensor(), distance(now));
        (
            matches!(sensor, Sensor::Near | Sensor::Noisy).then_some(now == 1),
            before.filter(|_| matches!(sensor, Sensor::Trend | Sensor::Noisy)).map(|before| now > distance(before)),
            (sensor == Sensor::Exact).then_some((now != u32::MAX).then_some(now)),
        )
    }

    /// Walks every mouse that fits `known` one step, and groups those still in the game by what the cats hear.
    fn survivors(&self, known: &Knowledge, probe: &[Vertex]) -> BTreeMap<Vec<Heard>, BTreeSet<Vertex>> {
        let (last, mut groups) = (known.last_probe(), BTreeMap::<_, BTreeSet<_>>::new());
        for &from in known.possible() {
            let mut steps = if last.is_empty() { vec![] } else { self.graph.neighbours(from).to_vec() };
            steps.extend((last.is_empty() || self.rules.mouse_may_stay()).then_some(from));
            steps.retain(|to| !(probe.contains(to) || self.rules.mouse_avoids_cats() && last.contains(to)));
            for to in steps {
                let heard = (0..self.cats).map(|cat| self.hear((probe[cat], to), last.get(cat).map(|&at| (at, from))));
                groups.entry(heard.collect()).or_default().insert(to);
            }
        }
        groups.retain(|_, mice| self.rules.goal() == Goal::Capture || mice.len() > 1);
        groups
    }

    /// The engine's states after `probe`, which must be those that real mice bring about.
    fn after(&self, known: &Knowledge, probe: &[Vertex]) -> Vec<Knowledge> {
        let outcomes = self.analysis.outcomes(known, probe).unwrap();
        let heard = |reading: &Reading| (reading.near(), reading.farther(), reading.distance());
        let claimed = outcomes.iter().map(|outcome| {
            assert_eq!(outcome.knowledge().last_probe(), probe);
            (outcome.readings().iter().map(heard).collect(), outcome.knowledge().possible().iter().copied().collect())
        });
        assert_eq!(self.survivors(known, probe), claimed.collect(), "{}", self.case);
        outcomes.iter().map(|outcome| outcome.knowledge().clone()).collect()
    }

    fn cats_win_within(&mut self, known: &Knowledge, rounds: u32) {
        assert!(rounds > 0, "{}: a mouse is left at {known:?}", self.case);
        if self.checked.insert((known.clone(), Some(rounds))) {
            let left = self.analysis.rounds_left(known).unwrap();
            assert!(left.is_some_and(|left| left <= rounds), "{}: {left:?} left at {known:?}", self.case);
            let probe = self.analysis.best_probe(known).unwrap().expect(&self.case);
            self.after(known, &probe).iter().for_each(|next| self.cats_win_within(next, rounds - 1));
        }
    }

    /// No probes beat the defence in fewer than `rounds`, or at all if that is `None`.
    fn mouse_lasts(&mut self, rounds: Option<u32>) {
        let order = self.graph.order() as Vertex;
        let mut open = vec![(self.analysis.start(), rounds)];
        while let Some((known, rounds)) = open.pop() {
            if rounds == Some(1) || !self.checked.insert((known.clone(), rounds)) {
                continue;
            }
            for number in 0..order.pow(self.cats as u32) {
                let probe: Vec<_> = (0..self.cats as u32).map(|cat| number / order.pow(cat) % order).collect();
                let defence = self.analysis.best_defence(&known, &probe).unwrap().expect(&self.case);
                assert!(self.after(&known, &probe).contains(defence.knowledge()), "{}", self.case);
                open.push((defence.knowledge().clone(), rounds.map(|rounds| rounds - 1)));
            }
        }
    }
}

fn for_each_match(play: impl Fn(&mut Match, Option<u32>)) {
    let one_cat = all_graphs(5).into_iter().skip(1).chain(["spider:2,2,2", "t-star"].map(named));
    let two_cats = all_graphs(4).into_iter().skip(1).chain(["cycle:5", "spider:1,2,2"].map(named));
    for (graph, cats) in one_cat.map(|graph| (graph, 1)).chain(two_cats.map(|graph| (graph, 2))) {
        for (rules, search_only) in all_rules().into_iter().flat_map(|rules| [(rules, false), (rules, true)]) {
            let analysis = Analysis::new(&solver(rules, cats).search_only(search_only), &graph).unwrap();
            let (rounds, case, distances) =
                (value(analysis.answer()), case(&graph, rules, cats), plain::distances(&graph));
            play(&mut Match { graph: &graph, rules, cats, case, distances, analysis, checked: HashSet::new() }, rounds);
        }
    }
}

#[test]
fn the_best_probes_beat_every_mouse_within_the_solved_rounds() {
    for_each_match(|game, rounds| {
        let start = game.analysis.start();
        assert_eq!(game.analysis.rounds_left(&start).unwrap(), rounds, "{}", game.case);
        match rounds {
            Some(rounds) => game.cats_win_within(&start, rounds),
            None => assert_eq!(game.analysis.best_probe(&start).unwrap(), None, "{}", game.case),
        }
    });
}

#[test]
fn the_best_defence_lasts_the_solved_rounds_against_all_probes() {
    for_each_match(|game, rounds| game.mouse_lasts(rounds));
}

#[test]
fn bad_questions_get_errors() {
    let (small, large) = (named("path:3"), named("path:9"));
    let [mut analysis, other] = [&small, &large].map(|graph| Analysis::new(&solver(Rules::NOISY, 1), graph).unwrap());
    for probe in [&[][..], &[3], &[0, 1]] {
        assert!(matches!(analysis.outcomes(&analysis.start(), probe), Err(QueryError::BadProbe)));
    }
    assert!(matches!(analysis.rounds_left(&other.start()), Err(QueryError::ForeignKnowledge)));
}
