//! Layouts keep vertices apart, and pictures keep names as text.

use crate::random::Random;
use crate::support::{family, named, random_graph};
use noisymouse::board::Board;
use noisymouse::draw::{Layout, Picture};
use noisymouse::hidden::Analysis;
use noisymouse::play::{Play, Role};
use noisymouse::{Graph, Rules, Solver};

fn least_gap(places: &[[f64; 2]]) -> f64 {
    let gaps =
        places.iter().enumerate().flat_map(|(i, a)| places[..i].iter().map(|b| (a[0] - b[0]).hypot(a[1] - b[1])));
    gaps.fold(f64::INFINITY, f64::min)
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap_or("").to_owned())
        .collect()
}

#[test]
fn trees_are_tidy() {
    for tree in [family("trees:1..11"), family("random-tree:300,1"), family("path:100")].concat() {
        let layout = Layout::new(&tree, None).unwrap();
        let places = layout.places();
        assert!(least_gap(places) > 0.999);
        // Edges between the same two levels cross if their ends come in opposite orders.
        let down = |(u, v): (u32, u32)| {
            let [a, b] = [u, v].map(|end| places[end as usize]);
            if a[1] < b[1] { [a, b] } else { [b, a] }
        };
        for (one, other) in tree.edges().map(down).flat_map(|one| tree.edges().map(down).map(move |other| (one, other)))
        {
            let is_alongside = one[0][1] == other[0][1] && one[1][1] == other[1][1];
            assert!(!is_alongside || (one[0][0] - other[0][0]) * (one[1][0] - other[1][0]) >= 0.0);
        }
    }
}

#[test]
fn other_graphs_are_spread_out_the_same_way_each_time() {
    let random = &mut Random::new(1);
    let mut graphs: Vec<_> = (0..24).map(|order| random_graph(random, order, 3 * order / 2)).collect();
    graphs.extend(["petersen", "complete:9", "hypercube:4", "bipartite:2,12"].map(named));
    for graph in graphs {
        let layout = Layout::new(&graph, None).unwrap();
        assert!(least_gap(layout.places()) > 0.7, "{graph:?}");
        assert_eq!(layout, Layout::new(&graph, None).unwrap());
    }
}

#[test]
fn coordinates_are_used_where_they_keep_vertices_apart() {
    let torus = Layout::new(&named("torus:3x4"), None).unwrap();
    assert_eq!((torus.places()[6], torus.bend(0, 1), torus.bend(0, 3).is_some()), ([2.0, 1.0], None, true));
    let edge = named("path:2");
    assert_eq!(Layout::new(&edge, Some(&[[5.0, 70.0], [5.0, 20.0]])).unwrap().places(), [[0.0, 1.0], [0.0, 0.0]]);
    for useless in [[1.0, 1.0], [f64::NAN, 0.0], [1e308, -1e308]] {
        assert_eq!(Layout::new(&edge, Some(&[[1.0, 1.0], useless])), Layout::new(&edge, None));
    }
    assert!(Layout::new(&named("cycle:5000"), None).is_err());
}

#[test]
fn names_stay_text() {
    let names = ["<script>&amp;", r"\input{x}$_^%#~", "tab\t\u{0}"];
    let graph = Graph::from_edges(3, &[(0, 1), (1, 2)]).unwrap().with_names(names).unwrap();
    let (layout, solver) = (Layout::new(&graph, None).unwrap(), Solver::new(Rules::NOISY));
    assert_eq!(texts(&Picture::graph(&graph, &layout).svg()), [names[0], names[1], "tab  "]);
    let mut play = Play::on_graph(graph.clone(), &solver, Role::Cats).unwrap();
    play.play(&[1]).unwrap();
    let steps = Analysis::new(&solver, &graph).unwrap().strategy(10).unwrap();
    for picture in [Picture::frames(&graph, &layout, play.frames()), Picture::strategy(&graph, &steps)] {
        assert!(texts(&picture.svg()).iter().any(|text| text.contains(names[1])));
        assert!(picture.tikz().contains(r"\textbackslash{}input\{x\}\$\_\textasciicircum{}\%\#\textasciitilde{}"));
    }
}

#[test]
fn a_board_shows_its_pieces() {
    let board = Board::standard(6).unwrap();
    assert_eq!(texts(&Picture::board(&board, board.start()).unwrap().svg()).concat(), "a1b2c3d4e5f6HHHF");
}
