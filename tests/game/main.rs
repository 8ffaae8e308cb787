//! Drives the binary as its users do. It is one test program, so that it is linked once.

mod architecture;
mod assets;
mod assists;
mod checker;
mod corpus;
mod edition_1;
mod editions;
mod errors;
mod fetch;
mod fixtures;
mod import_cycles;
mod mended_rules;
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
mod swing;
mod toml_files;
mod window;
mod xvfb;
