//! The bindings of the readers. Each hands back a saved graph or game, for the engine to open.

mod games;
mod pgeon;
mod traces;

// Links the panic report even where no binding names the crate.
use policygraph as _;
