//! What is said about a game of Cops and Robbers.

use super::text::section;
use super::{Detail, json, words};
use noisymouse::cops::{Analysis, QueryError};
use noisymouse::formats::Entry;
use noisymouse::{Answer, Cats, Certificate, Game, Graph, Limit, Method, Solver, Vertex, Winner};
use serde_json::{Value, json};

const SUMMARY_ROUNDS: usize = 40;

pub struct Report {
    answer: Answer,
    detail: Detail,
    placement: Option<Vec<Vertex>>,
    /// The cops and the robber at the start and after each round, if they were asked for and the cops win.
    play: Result<Vec<(Vec<Vertex>, Vertex)>, QueryError>,
    pub proof: Option<Result<Certificate, Limit>>,
}

impl Report {
    pub fn new(solver: &Solver, graph: &Graph, detail: Detail, prove: bool, winner_only: bool) -> Self {
        let Some(mut analysis) = (prove || !winner_only).then(|| Analysis::new(solver, graph)).flatten() else {
            return Self { answer: solver.solve(graph), detail, placement: None, play: Ok(Vec::new()), proof: None };
        };
        let play = if detail == Detail::Value { Ok(Vec::new()) } else { analysis.line() };
        let proof = prove.then(|| analysis.certificate());
        Self {
            answer: analysis.answer().clone(),
            detail,
            placement: analysis.placement().map(<[_]>::to_vec),
            play,
            proof,
        }
    }

    /// The limit that cut this report short, if one did.
    pub fn limit(&self) -> Option<Limit> {
        match self.play {
            Err(QueryError::Limit(limit)) => Some(limit),
            _ => self.answer.limit(),
        }
    }

    pub fn json(&self, lines: &json::Lines, entry: &Entry) -> String {
        let name = |vertex: Vertex| json!(entry.graph().name(vertex));
        let names = |cops: &[Vertex]| cops.iter().map(|&cop| name(cop)).collect::<Value>();
        let mut line = lines.open(entry, &self.answer, self.limit());
        match &self.placement {
            Some(cops) => line += &format!(r#","placement":{}"#, names(cops)),
            None => line += r#","placement":null"#,
        }
        if self.detail == Detail::Whole {
            let play = self.play.as_ref().ok().filter(|_| self.placement.is_some());
            let position =
                |(cops, robber): &(Vec<Vertex>, Vertex)| json!({"cats": names(cops), "mouse": name(*robber)});
            line += &format!(r#","line":{}"#, json!(play.map(|play| play.iter().map(position).collect::<Value>())));
        }
        line + "}\n"
    }

    /// One graph of a stream.
    pub fn line(&self, entry: &Entry, cats: Cats) -> String {
        format!("{}\t{}\n", entry.code(), words::verdict_in(Game::Cops, &self.answer, cats))
    }

    /// What was read, the verdict, the rules, and a line of play or the reason.
    pub fn page(&self, source: &str, entry: &Entry, cats: Cats) -> String {
        let verdict = words::verdict_in(Game::Cops, &self.answer, cats);
        let (graph, mut page) = (entry.graph(), format!("{}\n{verdict}\n", words::source(source, entry)));
        if let Some(cops) = self.placement.as_ref().filter(|cops| !cops.is_empty()) {
            page += &format!("A best placement: {}\n", words::vertices(graph, cops, self.detail.most(SUMMARY_ROUNDS)));
        }
        page += &section("Rules", words::rules_of(Game::Cops, self.answer.cats()));
        match &self.play {
            Ok(play) if !play.is_empty() => page + &self.play_text(graph, play),
            Err(error) => page + &format!("\nThe line of play is left out: {error}.\n"),
            Ok(_) => page + &reason(&self.answer).map_or(String::new(), |why| section("Why", [why.to_owned()])),
        }
    }

    fn play_text(&self, graph: &Graph, play: &[(Vec<Vertex>, Vertex)]) -> String {
        let most = self.detail.most(SUMMARY_ROUNDS);
        let rounds = play.iter().enumerate().take(most).map(|(round, (cops, robber))| {
            let label = if round == 0 { "start:".to_owned() } else { format!("{round:>5}.") };
            let (side, caught) = (if cops.len() == 1 { "cop" } else { "cops" }, cops.contains(robber));
            let (cops, robber) = (words::vertices(graph, cops, most), words::vertex(graph, *robber));
            format!("{label} {side} on {cops}; robber {}on {robber}", if caught { "caught " } else { "" })
        });
        let more = if play.len() > most { "  ...\n\nThis is cut short; --strategy prints all of it.\n" } else { "" };
        section("A line of best play", rounds) + more
    }
}

fn reason(answer: &Answer) -> Option<&'static str> {
    Some(match (answer.winner(), answer.method()) {
        (Winner::Mouse, Method::Search) => "Wherever the cops start, the robber has a vertex that is safe for ever.",
        (Winner::Mouse, Method::Components) => "There are more components than cops, so the robber has one to himself.",
        (Winner::Mouse, Method::Dismantling) => "One cop wins only where removing corners leaves a single vertex.",
        (Winner::Mouse, Method::Girth) => {
            "Away from cycles of length 3 and 4 a cop guards only one exit, and the robber always has more."
        }
        (Winner::Cats, Method::Dismantling) => "Removing corners leaves a single vertex of each component.",
        (Winner::Cats, Method::Domination) => "With corners removed, the cops can stand on or next to every vertex.",
        (Winner::Cats, Method::GirthAndDomination) => {
            "With corners removed they dominate the graph; fewer cannot guard all exits where no cycle is short."
        }
        _ => return None,
    })
}
