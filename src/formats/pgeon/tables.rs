//! pgeon's CSV files: nodes, edges and trajectories.

use super::listing::{Figures, Listing};
use crate::table::{Row, Table, at_line, probability, whole_number};
use crate::{Result, fail};

/// A trajectory of a million steps has about 10 MB.
const MAX_TRAJECTORY_BYTES: usize = 32 << 20;
pub const NODE_HEADINGS: [&str; 2] = ["id", "value"];
pub const EDGE_HEADINGS: [&str; 3] = ["from", "to", "action"];

pub fn read(nodes: &str, edges: Option<&str>, trajectories: Option<&str>) -> Result<Listing> {
    let with_nodes = || read_nodes(nodes).map_err(|error| error.at("nodes"));
    let walk = |text| read_trajectories(text, with_nodes()?).map_err(|it| it.at("trajectories"));
    let Some(edges) = edges else { return walk(trajectories.unwrap_or_default()) };
    let mut listing = read_edges(edges, with_nodes()?).map_err(|error| error.at("edges"))?;

    // pgeon saves only the last fit's trajectories, so they need not be all that was counted.
    let steps = |it: &Listing| -> u128 {
        it.edges.iter().filter_map(|edge| edge.figures.frequency).map(u128::from).sum()
    };
    if let Some(walked) = trajectories.map(walk).transpose()?
        && steps(&walked) == steps(&listing)
    {
        listing.episodes = walked.episodes;
    }
    Ok(listing)
}

fn read_nodes(text: &str) -> Result<Listing> {
    let Some(table) = Table::find(text, &NODE_HEADINGS) else {
        fail!(InvalidFile, "expected a header such as id,value,p(s),frequency");
    };
    let (id, state) = (table.require(&["id"], "id")?, table.require(&["value"], "value")?);
    let (figures, mut listing) = (figure_reader(&table)?, Listing::default());
    table.read(|row| {
        whole_number("the id", row.cell(id))?;
        if row.cell(state).is_empty() {
            fail!(InvalidFile, "the value is empty; expected a state");
        }
        listing.add_node(row.cell(id), row.cell(state), figures(row)?)
    })?;
    if listing.nodes.is_empty() {
        fail!(InvalidFile, "expected at least one node below the header");
    }
    Ok(listing)
}

fn read_edges(text: &str, mut listing: Listing) -> Result<Listing> {
    let Some(table) = Table::find(text, &EDGE_HEADINGS) else {
        fail!(InvalidFile, "expected a header such as from,to,action,p(s),frequency");
    };
    let [from, to, action] = EDGE_HEADINGS.map(|name| table.require(&[name], name));
    let (columns, figures) = ([from?, action?, to?], figure_reader(&table)?);
    table.read(|row| listing.add_edge(row.line, columns.map(|it| row.cell(it)), figures(row)?))?;
    if listing.edges.is_empty() {
        fail!(InvalidFile, "expected at least one edge below the header");
    }
    // Our own export lists the actions' names in the heading, which pgeon ignores.
    let heading = table.heading(columns[1]);
    let names = heading.find('[').and_then(|start| serde_json::from_str(&heading[start..]).ok());
    listing.action_names = names.unwrap_or_default();
    listing.edge_file = "edges";
    Ok(listing)
}

fn figure_reader(table: &Table) -> Result<impl Fn(Row) -> Result<Figures> + use<>> {
    let share = table.require(&["ps", "psas", "probability"], "p(s)")?;
    let frequency = table.column("frequency");
    Ok(move |row: Row| {
        let frequency = frequency.map(|column| whole_number("the frequency", row.cell(column)));
        Ok(Figures {
            probability: probability(row.cell(share))?,
            frequency: frequency.transpose()?,
        })
    })
}

/// Only what the trajectories hold is counted, whatever frequencies the nodes came with.
fn read_trajectories(text: &str, mut listing: Listing) -> Result<Listing> {
    listing.nodes.iter_mut().for_each(|node| node.figures.frequency = Some(0));
    for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        if line.len() > MAX_TRAJECTORY_BYTES {
            fail!(Limit, "line {number}: it passes the limit of 32 MiB in a trajectory");
        }
        count_episode(&trajectory_cells(line), number, &mut listing)
            .map_err(|error| at_line(error, number))?;
    }
    if listing.edges.is_empty() {
        fail!(InvalidFile, "expected at least one line of state id, action, state id, …");
    }
    listing.edge_file = "trajectories";
    Ok(listing)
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

fn count_episode(cells: &[&str], line: u64, listing: &mut Listing) -> Result<()> {
    if cells.is_empty() {
        return Ok(());
    }
    let count = |figures: &mut Figures| *figures.frequency.get_or_insert(0) += 1;
    for id in cells.iter().step_by(2) {
        let node = listing.node(id)?;
        count(&mut listing.nodes[node].figures);
    }
    if cells.len().is_multiple_of(2) {
        fail!(InvalidFile, "it ends with an action; expected state id, action, …, state id");
    }
    for step in cells.windows(3).step_by(2) {
        count(&mut listing.edge(line, [step[0], step[1], step[2]])?.figures);
    }
    listing.episodes += 1;
    Ok(())
}
