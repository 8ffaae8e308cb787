//! The built-in meshes, all generated in code. Knows no GPU or city.
//!
//! Unless its function says otherwise, a mesh fills the cube from -0.5 to 0.5, and faces +x.

mod ball;
mod builder;
mod car;
mod foliage;
mod ironwork;
mod person;
mod scenery;
mod solids;
mod vehicles;

pub use ball::ball;
pub use builder::{Mesh, Vertex, weld};
pub use car::car;
pub use foliage::foliage;
pub use ironwork::{balcony, railing};
pub use person::person;
pub use scenery::{flag, pigeon, ring, ring_casing, truss};
pub use solids::{cone, cube, cylinder, panel, sphere};
pub use vehicles::{boat, bus, carriage, distant_car, van};
