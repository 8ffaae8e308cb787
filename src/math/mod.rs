//! Geometry, hashing, noise and portable trigonometry. Knows nothing of the game.
//!
//! Lengths are in metres, and the axes are right-handed with y up. Every f64 function here gives
//! the same bits on every platform.

mod aabb;
mod beam;
mod digest;
mod edge;
pub mod noise;
mod polygon;
mod prism;
mod random;
mod range;
mod ray;
mod shape;
mod statistics;
pub mod trig;
mod vector;

pub use aabb::Aabb;
pub use beam::Beam;
pub use digest::{Digest, hex};
pub use edge::Edge;
pub use polygon::{Polygon, Side, at_height, mitre};
pub use prism::Prism;
pub use random::Random;
pub use range::{Within, ramp, within};
pub use ray::{Hit, Ray};
pub use shape::Shape;
pub use statistics::{Percentiles, median, quantile_interval};
pub use vector::{Vector, closest_on_segments, length_through, point_along, polyline_length};
