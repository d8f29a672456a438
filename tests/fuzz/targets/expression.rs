#![no_main]

policygraph_fuzz::target!(expression);
