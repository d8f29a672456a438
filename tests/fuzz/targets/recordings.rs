#![no_main]

policygraph_fuzz::target!(recordings);
