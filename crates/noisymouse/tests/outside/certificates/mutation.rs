//! Whatever is changed in a certificate, the checker accepts it only if the plain solvers agree with its claim.

use super::prove;
use crate::cops::plain::Plain;
use crate::random::Random;
use crate::support::{all_rules, random_graph};
use noisymouse::board::{self, Board, Side};
use noisymouse::{Budget, Cats, Game, Goal, Graph, Rules, Sensor, Solver};
use serde_json::{Value, json};

const SWAPS: [&[&str]; 5] = [
    &["blind", "near", "trend", "noisy", "exact"],
    &["capture", "locate"],
    &["cats", "mouse"],
    &["fox", "hounds", "draw"],
    &["forest", "cornerless"],
];

/// Changes one thing below `value`. Descending at random gives the claim and the rules as much weight as the evidence.
fn mutate(value: &mut Value, random: &mut Random) {
    match value {
        Value::Null => *value = json!(random.below(4)),
        Value::Bool(truth) => *truth = !*truth,
        Value::Number(number) => {
            let number = number.as_u64().unwrap();
            *value = [json!(number + 1), json!(number.saturating_sub(1)), json!(random.below(6)), json!(null)]
                [random.below(4)]
            .clone();
        }
        Value::String(word) => {
            if let Some(words) = SWAPS.iter().find(|words| words.contains(&word.as_str())) {
                *word = words[random.below(words.len())].to_owned();
            }
        }
        Value::Array(items) if items.is_empty() => items.push(json!([random.below(4), random.below(4)])),
        Value::Array(items) => {
            let index = random.below(items.len());
            match random.below(8) {
                0 | 1 => drop(items.remove(index)),
                2 => items.push(items[index].clone()),
                _ => mutate(&mut items[index], random),
            }
        }
        Value::Object(fields) => {
            let Some(key) = fields.keys().nth(random.below(fields.len().max(1))).cloned() else { return };
            if random.below(12) == 0 { drop(fields.remove(&key)) } else { mutate(&mut fields[&key], random) }
        }
    }
}

/// The changed proofs that the checker accepts, and the number of those that it rejects.
fn survivors(certificate: &[u8], random: &mut Random, tries: usize) -> (Vec<Value>, usize) {
    let original: Value = serde_json::from_slice(certificate).unwrap();
    let kind = original["proof"].as_object().unwrap().keys().next().unwrap();
    let (mut accepted, mut rejected) = (Vec::new(), 0);
    for _ in 0..tries {
        let mut changed = original.clone();
        (0..=random.below(3)).for_each(|_| mutate(&mut changed["proof"][kind], random));
        match noisymouse_check::check(changed.to_string().as_bytes()) {
            Ok(_) if changed != original => accepted.push(changed["proof"][kind].take()),
            Err(noisymouse_check::Error::Rejected(_)) => rejected += 1,
            _ => {}
        }
    }
    (accepted, rejected)
}

fn parse<T: serde::de::DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

fn assert_claim_is_true(proof: &Value) {
    let edges: Vec<(u32, u32)> = parse(&proof["graph"]["edges"]);
    let graph = Graph::from_edges(parse(&proof["graph"]["vertices"]), &edges).unwrap();
    let (rules, claim) = (&proof["rules"], &proof["claim"]);
    let rounds = |cats: usize| {
        if rules.is_null() {
            return if cats >= graph.order() { Some(0) } else { Plain::new(&graph, cats).rounds() };
        }
        let rules = Rules::NOISY
            .with_sensor(*Sensor::ALL.iter().find(|sensor| rules["sensor"] == sensor.name()).unwrap())
            .with_goal(*Goal::ALL.iter().find(|goal| rules["goal"] == goal.name()).unwrap())
            .with_mouse_may_stay(parse(&rules["mouse_may_stay"]))
            .with_mouse_avoids_cats(parse(&rules["mouse_avoids_cats"]));
        crate::plain::rounds(&graph, rules, cats)
    };
    let cats = parse(&claim["cats"]);
    let truth = rounds(cats);
    assert_eq!(claim["winner"] == "cats", truth.is_some(), "{proof}");
    assert!(claim["rounds"].is_null() || claim["rounds"] == json!(truth), "{proof}");
    assert!(claim["fewest"] == false || cats == 1 || rounds(cats - 1).is_none(), "{proof}");
}

#[test]
fn no_change_gets_a_false_claim_about_a_graph_accepted() {
    let (mut random, rules, mut accepted, mut rejected) = (Random::new(11), all_rules(), 0, 0);
    for _ in 0..600 {
        let order = 2 + random.below(4);
        let edges = order + random.below(order);
        let graph = random_graph(&mut random, order, edges);
        let game = if random.below(3) == 0 { Game::Cops } else { rules[random.below(rules.len())].into() };
        let solver = Solver::new(game).search_only(random.below(2) == 0).winner_only(random.below(3) == 0);
        let solver = if random.below(3) == 0 { solver.cats(Cats::Fewest) } else { solver };
        let (proofs, count) = survivors(prove(&solver, &graph).as_bytes(), &mut random, 100);
        // The plain solvers are too slow for many cats.
        let judged = proofs.iter().filter(|proof| proof["claim"]["cats"].as_u64() <= Some(3));
        (accepted, rejected) = (accepted + judged.map(assert_claim_is_true).count(), rejected + count);
    }
    assert!(accepted > 1000 && rejected > 10_000, "{accepted} accepted, {rejected} rejected");
}

#[test]
fn no_change_gets_a_false_claim_about_a_board_accepted() {
    let (mut random, mut accepted, mut rejected) = (Random::new(12), 0, 0);
    for (size, winner_only) in [(4, false), (4, true), (6, false), (6, true)] {
        let board = Board::standard(size).unwrap();
        let certificate = board::Analysis::new(&board, Budget::default()).certificate(board.start(), winner_only);
        let (proofs, count) = survivors(certificate.unwrap().as_bytes(), &mut random, 1500);
        (accepted, rejected) = (accepted + proofs.len(), rejected + count);
        for proof in proofs {
            let (board, position) = (Board::standard(parse(&proof["board"]["standard"])).unwrap(), &proof["position"]);
            let square = |number: usize| board.squares().nth(number).unwrap();
            let hounds: Vec<_> = parse::<Vec<usize>>(&position["hounds"]).into_iter().map(square).collect();
            let side = *Side::ALL.iter().find(|side| position["to_move"] == side.name()).unwrap();
            let position = board.position(square(parse(&position["fox"])), &hounds, side).unwrap();
            let value = board::Analysis::new(&board, Budget::default()).value(&position).unwrap();
            assert_eq!(proof["claim"]["winner"], value.winner().unwrap().name(), "{proof}");
            assert!(proof["claim"]["plies"].is_null() || proof["claim"]["plies"] == json!(value.plies()), "{proof}");
        }
    }
    assert!(accepted > 20 && rejected > 1000, "{accepted} accepted, {rejected} rejected");
}
