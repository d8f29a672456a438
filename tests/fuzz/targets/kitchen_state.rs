#![no_main]

policygraph_fuzz::target!(kitchen_state);
