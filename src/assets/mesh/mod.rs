//! The meshes, all made in code. Each fills the cube from -0.5 to 0.5, and faces +x.

mod builder;
mod car;
mod foliage;
mod player;
mod props;
mod solids;

pub use builder::{Mesh, Vertex};
pub use car::car;
pub use foliage::foliage;
pub use player::ball;
pub use props::{flag, pigeon, ring, truss};
pub use solids::{cone, cube, cylinder, sphere};
