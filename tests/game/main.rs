//! Drives the binary as its users do. It is one test program, so that it is linked once.

mod architecture;
mod assets;
mod assists;
mod checker;
mod corpus;
mod edition_1;
mod errors;
mod fetch;
mod fixtures;
mod motion;
mod overrides;
mod profiling;
mod program;
mod reload;
mod rules;
mod runs;
mod samples;
mod server;
mod stills;
mod toml_files;
mod window;
mod xvfb;
