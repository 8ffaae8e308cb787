//! Loads skies, scans and props from files, or generates them, as pixels and meshes on the CPU.
//! Knows no GPU, city or game.
//!
//! A scan is a tileable set of PBR texture maps, and a prop is a glTF model. [`Inventory`] lists
//! what a folder holds, and [`Library`] bakes it and keeps it up to date.

mod baker;
mod builtin;
mod cache;
pub mod color;
#[cfg(test)]
mod corpus;
mod credit;
mod decode;
mod encode;
pub mod fetch;
mod folder;
mod image;
mod install;
mod inventory;
pub mod lettering;
mod library;
mod listing;
pub mod look;
mod look_check;
pub mod mesh;
mod naming;
mod overrides;
mod pack;
mod painter;
mod panoramas;
mod problem;
pub mod prop;
mod report;
mod role;
mod scan;
pub mod sign_board;
pub mod sky;
mod staging;
mod surfaces;
mod unreadable;
mod window_style;

pub use baker::Baker;
pub use decode::read_picture;
pub use encode::{encode_picture, normal_map, save_exr, save_picture};
pub use folder::AssetFolder;
pub use image::Image;
pub use install::DroppedAsset;
pub use inventory::Inventory;
pub use library::{ChangedAssets, Library, Selection};
pub use listing::Verdict;
pub use look::{Look, LookParams};
pub use pack::{DroppedLook, UsedAssets};
pub use painter::{FacadeGrid, Glazing};
pub use problem::{Problem, Severity};
pub use prop::Prop;
pub use report::{PropReport, Report, ScanReport};
pub use role::Role;
pub use scan::{FacadeKind, ScanFiles};
pub use sky::Sky;
pub use surfaces::{BakeSettings, Catalogue, LayerEntry, MaterialSlice, Surfaces, WindowSlice};
pub use window_style::WindowStyle;
