//! `solve --game cops`

use crate::{assert_says, run, succeed};
use serde_json::json;

const PATH: &str = "a b\nb c\nc d\nd e\n";

#[test]
fn a_page_shows_the_placement_and_a_line_of_play() {
    let page = succeed("solve --game cops", PATH).stdout;
    for words in ["The cop wins in 2 rounds.", "A best placement: c", "2. cop on a; robber caught on a"] {
        assert_says(&page, words);
    }
    assert_says(&succeed("solve petersen --game cops --cats 2", "").stdout, "The robber escapes from 2 cops.");
    assert_eq!(succeed("solve trees:4 --game cops", "").stdout.matches("\tThe cop wins in").count(), 2);
}

#[test]
fn json_has_the_placement_and_the_line() {
    let answer = &succeed("solve --game cops --json --strategy", PATH).json()[0];
    assert_eq!((&answer["rules"], &answer["placement"]), (&json!({"game": "cops"}), &json!(["c"])));
    assert_eq!((&answer["rounds"], &answer["line"][2]), (&json!(2), &json!({"cats": ["a"], "mouse": "a"})));
    let answer = &succeed("solve cycle:4 --game cops --json --strategy", "").json()[0];
    assert_eq!(
        [&answer["winner"], &answer["placement"], &answer["line"]],
        [&json!("mouse"), &json!(null), &json!(null)]
    );
}

#[test]
fn rules_of_hidden_games_are_refused() {
    for switch in ["--sensor near", "--goal locate", "--mouse-may-stay", "--mouse-avoids-cats"] {
        let run = run(&format!("solve petersen --game cops {switch}"), "");
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""));
        assert_says(&run.stderr, switch.split(' ').next().unwrap());
    }
}

#[test]
fn a_table_that_cannot_fit_is_a_limit() {
    let run = run("solve torus:12x12 --game cops --cats 3 --memory-limit 1M --json", "");
    assert_eq!((run.status, &run.json()[0]["limit"]), (Some(3), &json!("memory")));
}
