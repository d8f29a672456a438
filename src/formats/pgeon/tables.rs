//! pgeon's CSV files: nodes, edges and trajectories.

use super::raw_graph::{RawGraph, Weight};
use crate::table::{Row, Table, at_line, probability, whole_number};
use crate::{Result, fail};

/// A trajectory of a million steps has about 10 MB.
const MAX_TRAJECTORY_BYTES: usize = 32 << 20;
pub const NODE_HEADINGS: [&str; 2] = ["id", "value"];
pub const EDGE_HEADINGS: [&str; 3] = ["from", "to", "action"];

pub fn read(nodes: &str, edges: Option<&str>, trajectories: Option<&str>) -> Result<RawGraph> {
    let with_nodes = || read_nodes(nodes).map_err(|error| error.at("nodes"));
    let walk = |text| read_trajectories(text, with_nodes()?).map_err(|it| it.at("trajectories"));
    let Some(edges) = edges else { return walk(trajectories.unwrap_or_default()) };
    let mut raw = read_edges(edges, with_nodes()?).map_err(|error| error.at("edges"))?;

    // pgeon saves only the last fit's trajectories, so they need not be all that was counted.
    let steps = |it: &RawGraph| -> u128 {
        it.edges.iter().filter_map(|edge| edge.weight.frequency).map(u128::from).sum()
    };
    if let Some(walked) = trajectories.map(walk).transpose()?
        && steps(&walked) == steps(&raw)
    {
        raw.episodes = walked.episodes;
    }
    Ok(raw)
}

fn read_nodes(text: &str) -> Result<RawGraph> {
    let Some(table) = Table::find(text, &NODE_HEADINGS) else {
        fail!(InvalidFile, "expected a header such as id,value,p(s),frequency");
    };
    let (id, state) = (table.require(&["id"], "id")?, table.require(&["value"], "value")?);
    let (weight, mut raw) = (weight_reader(&table)?, RawGraph::default());
    table.read(|row| {
        whole_number("the id", row.cell(id))?;
        if row.cell(state).is_empty() {
            fail!(InvalidFile, "the value is empty; expected a state");
        }
        raw.add_node(row.cell(id), row.cell(state), weight(row)?)
    })?;
    if raw.nodes.is_empty() {
        fail!(InvalidFile, "expected at least one node below the header");
    }
    Ok(raw)
}

fn read_edges(text: &str, mut raw: RawGraph) -> Result<RawGraph> {
    let Some(table) = Table::find(text, &EDGE_HEADINGS) else {
        fail!(InvalidFile, "expected a header such as from,to,action,p(s),frequency");
    };
    let [from, to, action] = EDGE_HEADINGS.map(|name| table.require(&[name], name));
    let (columns, weight) = ([from?, action?, to?], weight_reader(&table)?);
    table.read(|row| raw.add_edge(row.line, columns.map(|it| row.cell(it)), weight(row)?))?;
    if raw.edges.is_empty() {
        fail!(InvalidFile, "expected at least one edge below the header");
    }
    // Our own export lists the actions' names in the heading, which pgeon ignores.
    let heading = table.heading(columns[1]);
    let names = heading.find('[').and_then(|start| serde_json::from_str(&heading[start..]).ok());
    raw.action_names = names.unwrap_or_default();
    raw.edge_file = "edges";
    Ok(raw)
}

fn weight_reader(table: &Table) -> Result<impl Fn(Row) -> Result<Weight> + use<>> {
    let share = table.require(&["ps", "psas", "probability"], "p(s)")?;
    let frequency = table.column("frequency");
    Ok(move |row: Row| {
        let frequency = frequency.map(|column| whole_number("the frequency", row.cell(column)));
        Ok(Weight { probability: probability(row.cell(share))?, frequency: frequency.transpose()? })
    })
}

/// Only what the trajectories hold is counted, whatever frequencies the nodes came with.
fn read_trajectories(text: &str, mut raw: RawGraph) -> Result<RawGraph> {
    raw.nodes.iter_mut().for_each(|node| node.weight.frequency = Some(0));
    for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        if line.len() > MAX_TRAJECTORY_BYTES {
            fail!(Limit, "line {number}: it passes the limit of 32 MiB in a trajectory");
        }
        count_episode(&trajectory_cells(line), number, &mut raw)
            .map_err(|error| at_line(error, number))?;
    }
    if raw.edges.is_empty() {
        fail!(InvalidFile, "expected at least one line of state id, action, state id, …");
    }
    raw.edge_file = "trajectories";
    Ok(raw)
}

/// A spreadsheet pads the shorter lines with empty cells.
pub fn trajectory_cells(line: &str) -> Vec<&str> {
    let delimiter = ['\t', ';', ','].into_iter().find(|&it| line.trim().contains(it));
    let mut cells: Vec<&str> = match delimiter {
        Some(delimiter) => line.split(delimiter).map(|it| it.trim().trim_matches('"')).collect(),
        None => line.split_whitespace().collect(),
    };
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    cells
}

fn count_episode(cells: &[&str], line: u64, raw: &mut RawGraph) -> Result<()> {
    if cells.is_empty() {
        return Ok(());
    }
    let count = |weight: &mut Weight| *weight.frequency.get_or_insert(0) += 1;
    for id in cells.iter().step_by(2) {
        let node = raw.node(id)?;
        count(&mut raw.nodes[node].weight);
    }
    if cells.len().is_multiple_of(2) {
        fail!(InvalidFile, "it ends with an action; expected state id, action, …, state id");
    }
    for step in cells.windows(3).step_by(2) {
        count(&mut raw.edge(line, [step[0], step[1], step[2]])?.weight);
    }
    raw.episodes += 1;
    Ok(())
}
