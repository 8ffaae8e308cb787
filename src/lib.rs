//! Grapnel is a game, and offers no Rust API. docs/architecture.md is the map of these modules.

mod ambient;
mod app;
mod assets;
mod autopilot;
mod city;
mod cli;
mod edition;
mod export;
mod files;
mod frame;
#[cfg(any(test, feature = "fuzz"))]
#[doc(hidden)]
pub mod fuzz;
mod math;
mod records;
mod render;
mod settings;
mod sim;
mod ui;
mod verlet;
mod view;
mod world;

#[doc(hidden)]
pub use cli::run;
