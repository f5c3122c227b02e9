//! graph6, sparse6 and edge lists.

use crate::random::Random;
use crate::support::{all_graphs, named, nauty, random_graph, read, write};
use noisymouse::formats::{Entry, Format, ReadError, Reader, encode};
use noisymouse::{Graph, Vertex};
use std::io::{self, BufReader, Read};

fn entries(file_name: &str, text: impl AsRef<[u8]>) -> Result<Vec<Entry>, ReadError> {
    Reader::new(text.as_ref()).file_name(file_name).collect()
}

fn names(graph: &Graph) -> String {
    graph.vertices().map(|v| graph.name(v)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_refused(file_name: &str, text: impl AsRef<[u8]>, words: &str) {
    let message = entries(file_name, text).expect_err(words).to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}

/// Small graphs, and random ones whose orders lie where a field changes its width.
fn samples() -> Vec<Graph> {
    let (mut graphs, mut random) = (all_graphs(6), Random::new(1));
    for order in [2, 3, 4, 7, 8, 9, 15, 16, 17, 32, 33, 60, 62, 63, 64, 65, 128, 129, 300] {
        let sizes = (0..12).cycle().take(60).chain([order, 3 * order, order * order]);
        graphs.extend(sizes.map(|edges| random_graph(&mut random, order, edges)));
    }
    graphs
}

#[test]
fn nauty_reads_the_edges_that_we_write() {
    let graphs = &samples()[1..];
    let listing = nauty("listg -e -l0", &write(graphs));
    let mut numbers = listing.split_whitespace().map(|word| word.parse::<Vertex>().unwrap());
    let mut next = || numbers.next().unwrap();
    for graph in graphs {
        let (order, size) = (next(), next());
        let edges: Vec<_> = (0..size).map(|_| (next(), next())).collect();
        assert_eq!(&Graph::from_edges(order as usize, &edges).unwrap(), graph);
    }
}

#[test]
fn we_read_and_write_what_nauty_writes() {
    let graphs = samples();
    let ours = write(&graphs);
    let [dense, sparse] = ["copyg -g", "copyg -s"].map(|command| nauty(command, &ours));
    assert!(read(&dense) == graphs && read(&sparse) == graphs && read(&ours) == graphs);
    for (ours, (dense, sparse)) in ours.lines().zip(dense.lines().zip(sparse.lines())) {
        assert_eq!(ours, if ours.starts_with(':') { sparse } else { dense });
    }
}

#[test]
fn large_orders_match_nauty() {
    for order in [258_047, 258_048] {
        let (path, theirs) = (named(&format!("path:{order}")), nauty(&format!("genspecialg -s -p{order}"), ""));
        assert!(encode(&path) == theirs.trim_end() && read(&theirs) == [path]);
    }
}

#[test]
fn only_large_sparse_graphs_are_written_as_sparse6() {
    let is_sparse6 = |family| encode(&named(family)).starts_with(':');
    assert_eq!(["path:62", "path:63", "complete:63"].map(is_sparse6), [false, true, false]);
}

#[test]
fn a_stream_may_be_untidy() {
    let text = "\u{feff}>>graph6<<A_\r\n\r\n>>sparse6<<\n:Bd \n>>graph6<<?\n@";
    for capacity in [1, 3, 1000] {
        let entries = Reader::new(BufReader::with_capacity(capacity, text.as_bytes())).map(Result::unwrap);
        let seen =
            entries.map(|entry| format!("{} {} {}", entry.line().unwrap(), entry.format().unwrap(), entry.code()));
        assert_eq!(seen.collect::<Vec<_>>(), ["1 graph6 A_", "4 sparse6 :Bd", "5 graph6 ?", "6 graph6 @"]);
    }
    assert!(read("").is_empty() && read(" \n\n").is_empty() && read(">>graph6<<").is_empty());
}

#[test]
fn repeated_edges_in_sparse6_are_one() {
    assert_eq!(entries("", ":Ab").unwrap()[0].code(), "A_");
}

#[test]
fn bad_codes_are_refused_with_line_and_cause() {
    for (code, words) in [
        ("C", "needs a line of length 2, not 1"),
        ("Chh", "needs a line of length 2, not 3"),
        ("A`", "unused bits"),
        ("C\x1b", "character 2 is `\\x1b`"),
        ("a b", "--format edges"),
        ("~?", "within the number of vertices"),
        (":", "within the number of vertices"),
        (":~~~~~~~~", "more than the limit"),
        (":AN", "vertex 0 has a loop"),
        (":An~~", "does not have"),
        (":~?@?_", "within an edge"),
        (";An", "incremental"),
        ("&AO", "digraph6"),
    ] {
        let text = format!("A_\n{code}\nA_\n");
        let items: Vec<_> = Reader::new(text.as_bytes()).collect();
        let [Ok(_), Err(error)] = &items[..] else { panic!("{code:?} gave {items:?}") };
        assert!(error.line() == Some(2) && error.cause().contains(words), "{code:?} gave {error}");
    }
    assert_refused("", "Ih_GK?@\n", "needs a line of length 9");
}

#[test]
fn a_graph_is_yielded_before_anything_more_is_read() {
    struct Stalled;
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("stalled"))
        }
    }
    let mut reader = Reader::new(BufReader::new("A_\nBw\nC".as_bytes().chain(Stalled)));
    for at_hand in [1, 0] {
        assert!(reader.next().unwrap().is_ok());
        assert_eq!(reader.size_hint().0, at_hand);
    }
    assert_eq!(reader.next().unwrap().unwrap_err().to_string(), "stalled");
}

#[test]
fn edge_lists_keep_names_and_lone_vertices() {
    let entry = &entries("", "# rooms\r\nhall\tcafé # a door\n% note\n  C# hall\nhall café\n\nx'\n").unwrap()[0];
    assert_eq!((names(entry.graph()), entry.code()), ("hall café C# x'".into(), "Co".into()));
    assert_eq!((entry.format(), entry.notes()), (Some(Format::Edges), &[][..]));
    assert_eq!(names(&read("1 2\n2 3")[0]), "1 2 3");
    assert_eq!(names(&read("attic\na b")[0]), "attic a b");
}

#[test]
fn weights_are_ignored_with_a_note() {
    for (file_name, text, notes) in
        [("", "a b 5", 1), ("", "0 1 2.5", 1), ("g.edges", "0 1 5", 1), ("", "a b {'w': 1}", 1), ("", "a b {}", 0)]
    {
        let entry = &entries(file_name, text).unwrap()[0];
        assert_eq!((entry.code(), entry.notes().len()), ("A_".into(), notes), "{text}");
    }
}

#[test]
fn what_is_not_clearly_an_edge_list_is_refused() {
    for (text, words) in [
        ("a b\nb b", "line 2: vertex `b` has a loop"),
        ("0 1 2\n1 2", "weight or a neighbour"),
        ("a b c", "`c` follows"),
        ("a b nan", "`nan` follows"),
        ("0.0 1.0 0.0\n1.0 0.0 1.0\n0.0 1.0 0.0", "vertex name"),
        ("a,b\nb,c", "vertex name"),
        ("type octile\nheight 1\nwidth 2\nmap\n.T", "grid map"),
        (".. ..@\n.@. .", "vertex name"),
        ("1: 2\n2: 1", "vertex name"),
        ("graph {\na -- b\n}", "vertex name"),
        ("Source Target\na b", "column titles"),
        ("u v\n0 1\n1 2", "column titles"),
        ("3 2\n0 1\n1 2", "numbers of vertices and edges"),
        ("3\n0 1\n1 2", "a count"),
        ("011\n101\n110", "any edge"),
        ("a b\rb c\r", "carriage return"),
        ("a\x1b[2J b", "`a\\u{1b}[2J` holds a control character"),
        ("a\u{a0}b c", "unusual space"),
    ] {
        assert_refused("", text, words);
    }
    assert_refused("g.ADJLIST", "a b", "adjacency list");
    assert_refused("g.g6", b"\x1f\x8b\x08\0", "gzip");
    assert_refused("", b"caf\xe9 b", "not UTF-8");
    assert!(Reader::new(BufReader::new(io::repeat(0))).next().unwrap().is_err());
}

#[test]
fn a_chosen_format_settles_doubt() {
    for (text, expected) in [("Bw\nx y", "Bw x y"), ("from to", "from to"), ("(0,1) (1,1) 3", "(0,1) (1,1)")] {
        let mut reader = Reader::new(text.as_bytes()).file_name("g.g6").format(Format::Edges);
        assert_eq!(names(reader.next().unwrap().unwrap().graph()), expected);
    }
    assert!(Format::ALL.iter().all(|&format| format.name().parse() == Ok(format)));
    assert!("dot".parse::<Format>().unwrap_err().to_string().contains("graph6, sparse6, edges"));
}

#[test]
fn edge_lists_survive_a_round_trip() {
    for graph in &samples()[1..] {
        let vertices = graph.vertices().map(|v| format!("v{v}\n"));
        let text: String = vertices.chain(graph.edges().map(|(u, v)| format!("v{v} v{u}\n"))).collect();
        assert_eq!(entries("g.edges", text).unwrap()[0].code(), encode(graph));
    }
}

#[test]
fn damaged_input_gives_a_faithful_code_or_a_printable_error() {
    let mut random = Random::new(2);
    for original in ["Ih_GK?@?G", ":I`ESIT`^F", "a b 1.5\nc # d\n0 1"].repeat(10_000) {
        let mut text = original.as_bytes()[..=random.below(original.len())].to_vec();
        let position = random.below(text.len());
        text[position] = random.below(140) as u8;
        match entries("", &text) {
            Ok(entries) => {
                entries.iter().for_each(|entry| assert!(read(&entry.code())[0].edges().eq(entry.graph().edges())))
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{text:?}"),
        }
    }
}
