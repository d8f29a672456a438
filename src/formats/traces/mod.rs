//! Logs with one step on each row.
