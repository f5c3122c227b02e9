//! A tally as a table or as CSV.

use super::words;
use noisymouse::Winner;
use noisymouse::census::{Row, Shard, Tally};

const COLUMNS: [&str; 6] = ["vertices", "winner", "cats", "rounds", "count", "example"];

fn cells(row: &Row, winner: &str, no_rounds: &str) -> [String; 6] {
    let rounds = row.rounds.map_or(no_rounds.to_owned(), |rounds| rounds.to_string());
    [
        row.vertices.to_string(),
        winner.to_owned(),
        row.cats.to_string(),
        rounds,
        row.count.to_string(),
        row.example.clone(),
    ]
}

/// No cell needs quotes. Only the code of a graph of order 1 starts like a formula, and it is that one character.
pub fn csv(tally: &Tally) -> String {
    let rows = tally.rows().map(|row| cells(row, row.winner.name(), "").join(","));
    [COLUMNS.join(",")].into_iter().chain(rows).map(|line| line + "\n").collect()
}

pub fn table(tally: &Tally) -> String {
    let [_, cats, mouse] = words::cast(tally.game());
    let name = |winner| [cats, mouse, "unknown"][Winner::ALL.iter().position(|&known| known == winner).unwrap_or(2)];
    let header = COLUMNS.map(|title| title.replace("cats", cats));
    let rows: Vec<_> = [header].into_iter().chain(tally.rows().map(|row| cells(row, name(row.winner), "-"))).collect();
    let [vertices, winner, team, rounds, count] =
        [0, 1, 2, 3, 4].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let lines = rows.iter().map(|[a, b, c, d, e, example]| {
        format!("{a:>vertices$}  {b:<winner$}  {c:>team$}  {d:>rounds$}  {e:>count$}  {example}\n")
    });

    let total = |winner| tally.rows().filter(|row| row.winner == winner).map(|row| row.count).sum::<u64>();
    let mut summary = words::count(tally.graphs() as usize, "graph", "graphs");
    if tally.shard() != Shard::default() {
        summary += &format!(" in shard {}", tally.shard());
    }
    summary += &format!(": the {cats} win on {}, and the {mouse} on {}.", total(Winner::Cats), total(Winner::Mouse));
    let unknown = total(Winner::Unknown);
    for (count, what) in [(unknown, "winner"), (tally.unfinished() - unknown, "rounds")] {
        if count > 0 {
            summary += &format!(" A limit left the {what} unknown on {count}.");
        }
    }
    format!("{}\n{summary}\n", lines.collect::<String>())
}
