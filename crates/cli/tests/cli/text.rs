//! The output for people.

use crate::{HARD_GAME, HARD_GRAPH, assert_says, codes, run, succeed};

fn text(arguments: &str) -> String {
    succeed(&format!("solve {arguments}"), "").stdout
}

#[test]
fn a_win_shows_what_was_read_the_verdict_the_rules_and_both_sides() {
    let page = text("t-star");
    assert!(page.starts_with("t-star: 10 vertices, 9 edges\nThe cat wins in 8 rounds.\n\nRules\n"), "{page}");
    assert_says(&page, "└─ ");
    assert!(page.lines().last().is_some_and(|line| line.starts_with("   8. probe ") && line.ends_with("has lost")));
}

#[test]
fn verdicts_are_one_sentence() {
    for (arguments, verdict) in [
        ("path:1", "The cat wins in 1 round."),
        ("t-star --winner-only", "The cat wins."),
        ("t-star --game blind", "The mouse escapes from 1 cat."),
        ("path:9 --game blind --cats 2", "2 cats win in 6 rounds."),
        ("hypercube:3 --game blind --cats min --winner-only", "3 cats, and no fewer, win."),
    ] {
        assert_eq!(text(arguments).lines().nth(1), Some(verdict));
    }
    assert_says(&succeed("solve", "?\n").stdout, "The cat wins in 0 rounds.");
    let stopped = run(&format!("solve {HARD_GRAPH} {HARD_GAME} --time-limit 0.1"), "");
    assert_says(&stopped.stdout, "Unknown for 3 cats; the time limit was reached");
}

#[test]
fn the_users_names_are_used() {
    assert_says(&succeed("solve --game blind", "attic hall\nhall cellar\n").stdout, "  probe hall, hall\n");
    let page = succeed("solve", "tail a\na b\nb c\nc a\n").stdout;
    let cycle = page.split_once("keeps to the cycle ").and_then(|(_, rest)| rest.split_once('.')).expect(&page).0;
    let mut cycle: Vec<_> = cycle.split(", ").collect();
    cycle.sort_unstable();
    assert_eq!(cycle, ["a", "b", "c"]);
}

#[test]
fn a_stream_has_one_line_for_each_graph() {
    let (lines, trees) = (text("trees:7"), codes("trees:7"));
    assert!(lines.lines().map(|line| line.split_once("\tThe cat wins in ").unwrap().0).eq(trees.lines()));
    assert_eq!(text("trees:7 --strategy").matches("A fastest strategy").count(), 11);
}

#[test]
fn a_long_line_is_cut_unless_all_is_asked_for() {
    assert_says(&text("path:60 --game blind"), "... (76 more)");
    let whole = text("path:60 --game blind --strategy");
    assert_eq!(whole.lines().find(|line| line.starts_with("  probe ")).unwrap().split(", ").count(), 116);
    assert_says(&whole, "116. probe ");
}

#[test]
fn a_large_tree_is_cut_and_every_reference_in_it_leads_somewhere() {
    let (summary, whole) = (text("path:24"), text("path:24 --strategy"));
    assert_says(&summary, "--strategy prints all");
    assert!(summary.lines().count() < 100 && !whole.contains("..."));
    let labels: Vec<_> = whole.lines().filter_map(|line| Some(line.split_once("go to ")?.1)).collect();
    assert!(!labels.is_empty());
    for label in labels {
        assert_eq!(whole.matches(&format!("\n  {label} probe ")).count(), 1);
    }
}

#[test]
fn help_completions_and_manual_pages_cover_the_options() {
    assert_says(&succeed("--help", "").stdout, "Examples:");
    assert_says(&text("--help"), "hoffman-singleton");
    for shell in ["bash", "zsh", "fish"] {
        assert_says(&succeed(&format!("completions {shell}"), "").stdout, "mouse-may-stay");
    }
    assert_says(&succeed("man", "").stdout, ".TH noisymouse 1");
    assert_says(&succeed("man solve", "").stdout, r"winner\-only");
}
