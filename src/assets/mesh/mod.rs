//! The meshes, all made in code. Each fills the cube from -0.5 to 0.5, and faces +x.

mod builder;
mod car;
mod fixtures;
mod foliage;
mod player;
mod solids;

pub use builder::{Mesh, Vertex, weld};
pub use car::car;
pub use fixtures::{flag, pigeon, ring, truss};
pub use foliage::foliage;
pub use player::ball;
pub use solids::{cone, cube, cylinder, sphere};
