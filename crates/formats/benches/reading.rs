//! Times the reading of random trees with one and ten million edges, from memory.

use noisymouse_formats::Reader;
use std::time::Instant;

type Writer = fn(usize, usize) -> String;

/// A name, the text before the edges, each edge, and the text after them.
const FORMS: [(&str, &str, Writer, &str); 4] = [
    ("numbers", "", |u, v| format!("{u} {v}\n"), ""),
    ("names", "", |u, v| format!("v{u} v{v}\n"), ""),
    ("csv", "source,target,weight\n", |u, v| format!("{u},{v},1.5\n"), ""),
    ("dot", "graph {\n", |u, v| format!("{u} -- {v};\n"), "}"),
];

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, start, write, end) in
        FORMS.into_iter().filter(|(name, ..)| words.is_empty() || words.iter().any(|word| word == name))
    {
        for size in [1_000_000, 10_000_000] {
            let mut random = fastrand::Rng::with_seed(1);
            let edges = (1..=size).map(|v| write(random.usize(..v), v));
            let text: String = [start.to_owned()].into_iter().chain(edges).chain([end.to_owned()]).collect();
            let begun = Instant::now();
            let entry = Reader::new(text.as_bytes()).next().expect("there is a graph").expect("the text is valid");
            assert_eq!(entry.graph().edge_count(), size);
            println!("{name:<10}{size:>10} edges{:>12.2?}", begun.elapsed());
        }
    }
}
