//! The solver: a particle held by tethers and contacts, and chains. Knows no city, hook or player.
//!
//! A step of the particle is RATTLE, the constrained form of Verlet's method: [`Particle::drift`],
//! [`Constraints::constrain`], then [`Particle::arrive`]. docs/solver.md says why.

mod chain;
mod constraints;
mod limit;
mod links;
mod particle;
mod tether;

pub use chain::{Chain, LINKS};
pub use constraints::{Constraints, Contact};
pub use limit::slide;
pub use links::{LANES, tighten};
pub use particle::Particle;
pub use tether::Tether;
