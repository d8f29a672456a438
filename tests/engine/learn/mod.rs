mod agents;
mod files;
mod support;
mod training;
