//! Drives the binary as its users do. It is one test program, so that it is linked once.

mod architecture;
mod assists;
mod checker;
mod corpus;
mod errors;
mod fixtures;
mod motion;
mod program;
mod rules;
mod runs;
mod stills;
mod toml_files;
mod window;
mod xvfb;
