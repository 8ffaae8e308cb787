//! Grapnel is a game, and offers no Rust API. docs/architecture.md is the map of these modules.

mod ambient;
mod assets;
mod audio;
mod autopilot;
mod city;
mod cli;
mod coach;
mod console;
mod edition;
mod export;
mod files;
mod frame;
#[cfg(any(test, feature = "fuzz"))]
#[doc(hidden)]
pub mod fuzz;
mod game;
mod loading;
mod math;
mod platform;
mod play;
mod records;
mod render;
mod school;
mod settings;
mod sim;
#[cfg(test)]
mod tests;
mod ui;
mod verlet;
mod view;
mod world;

#[doc(hidden)]
pub use cli::run;
