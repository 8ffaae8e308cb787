//! The menus, which work with keys, a pad or a mouse alone. This module only reads the game: input
//! becomes a [`MenuCommand`], which `game::menu_actions` carries out.

mod action;
mod navigation;
mod page;
pub mod pages;
mod seed_box;
pub mod setting_rows;
mod stack;

pub use action::MenuAction;
pub use navigation::{Menu, MenuCommand};
pub use page::{Item, Page};
pub use seed_box::SeedBox;
pub use stack::{MenuStack, Screen};
