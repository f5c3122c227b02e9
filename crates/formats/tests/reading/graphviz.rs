//! Random DOT programs mean to us what they mean to Graphviz.

use crate::outcome;
use fastrand::Rng;
use std::collections::BTreeSet;
use std::process::Command;

const NAMES: [&str; 14] = [
    "a",
    "\"a\"",
    "b",
    "c:n",
    "d:p:sw",
    "1",
    "\"1\"",
    "-2.5",
    "é",
    "\"e\" + \"f\"",
    "ef",
    "\"x -- y; }\"",
    "\"q\\\"\"",
    "\"node\"",
];

fn operand(random: &mut Rng, depth: u32) -> String {
    let mut name = || NAMES[random.usize(..NAMES.len())];
    let (first, second) = (name(), name());
    match random.u32(..if depth < 2 { 12 } else { 8 }) {
        0 => format!("{first}, {second}"),
        8 | 9 => format!("{{ {} }}", statements(random, depth + 1)),
        10 | 11 => format!("SubGraph s{} {{ {} }}", random.u32(..2), statements(random, depth + 1)),
        _ => first.to_owned(),
    }
}

fn statements(random: &mut Rng, depth: u32) -> String {
    let statement = |_| {
        let chain: Vec<_> = (0..random.u32(1..4 - depth)).map(|_| operand(random, depth)).collect();
        let extras = [
            " ",
            ";",
            " [color=red, label=\"a -- b]\"][w=<<b>x</b>>];",
            " // b -- z\n",
            " /* z */ k=v ",
            ";edge [k=z]\n",
        ];
        chain.join(" -- ") + extras[random.usize(..extras.len())]
    };
    (0..2 - depth / 2).map(statement).collect()
}

#[test]
fn we_read_what_graphviz_reads() {
    let mut random = Rng::with_seed(1);
    let graphs: Vec<_> = (0..1500).map(|_| format!("graph {{ {} }}\n", statements(&mut random, 0))).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, graphs.concat()).unwrap();
    let program = r#"N [degree == 0] { print(name) } E { print(tail.name, "~", head.name) } END_G { print("==") }"#;
    let listing = Command::new("gvpr").arg(program).arg(file.path()).output().expect("the tests need Graphviz").stdout;
    let (listing, mut simple) = (String::from_utf8(listing).unwrap(), 0);
    assert_eq!(listing.matches("==\n").count(), graphs.len());
    for (graph, theirs) in graphs.iter().zip(listing.split("==\n")) {
        let ends = |line: &str| line.split('~').map(String::from).collect::<BTreeSet<_>>();
        if theirs.lines().any(|line| line.contains('~') && ends(line).len() == 1) {
            assert!(outcome("", graph).contains("has a loop"), "{graph}");
        } else {
            let items: BTreeSet<_> = theirs.lines().map(|line| Vec::from_iter(ends(line)).join("~")).collect();
            assert_eq!(outcome("", graph), Vec::from_iter(items).join(" "), "{graph}");
            simple += 1;
        }
    }
    assert!(simple > 300, "{simple}");
}
