//! Simulates the benchmark's cables in Rapier, with its default iterations and no colliders.
//!
//! Rapier gets one wind force for all cables, added to gravity at no cost. The game samples the
//! wind at each cable.

use std::time::Instant;

use rapier3d::prelude::*;

use crate::DT;

const STEPS_PER_ROUND: u32 = 40;

#[derive(Clone, Copy)]
pub enum Kind {
    Joints,
    SoftBodies,
}

pub struct Cables {
    world: PhysicsWorld,
    /// The bodies of each cable, if it is made of joints.
    chains: Vec<Vec<RigidBodyHandle>>,
    /// The rest length of every cable (m).
    length: f32,
    seconds: f32,
}

impl Cables {
    pub fn new(kind: Kind, cables: &[Vec<[f32; 3]>]) -> Self {
        let (mut world, mut chains) = (PhysicsWorld::new(), Vec::new());
        world.integration_parameters.dt = DT;
        for cable in cables {
            let points: Vec<Vector> = cable.iter().map(|&point| point.into()).collect();
            match kind {
                Kind::Joints => chains.push(jointed(&mut world, &points)),
                Kind::SoftBodies => _ = world.insert_soft_body(soft(points)),
            }
        }
        Self {
            world,
            chains,
            length: length(cables[0].iter().map(|&point| point.into())),
            seconds: 0.0,
        }
    }

    /// Runs one round of steps, and returns the median time of a step.
    pub fn step_ms(&mut self) -> f64 {
        crate::median((0..STEPS_PER_ROUND).map(|_| {
            self.seconds += DT;
            self.world.gravity = Vector::new(0.7 + self.seconds.sin(), -9.8, 0.4);
            let began = Instant::now();
            self.world.step();
            began.elapsed().as_secs_f64() * 1e3
        }))
    }

    pub fn stretch_percent(&self) -> f64 {
        let jointed = self
            .chains
            .iter()
            .map(|chain| length(chain.iter().map(|&body| self.world.bodies[body].translation())));
        let soft = self.world.soft_bodies().map(|(_, body)| length(body.particle_positions()));
        f64::from(jointed.chain(soft).fold(0.0, f32::max) / self.length - 1.0) * 100.0
    }
}

fn jointed(world: &mut PhysicsWorld, points: &[Vector]) -> Vec<RigidBodyHandle> {
    let body = |(index, &point): (usize, &Vector)| {
        let kind = if index % (points.len() - 1) == 0 {
            RigidBodyBuilder::fixed()
        } else {
            RigidBodyBuilder::dynamic()
        };
        world.insert_body(
            kind.translation(point).additional_mass(1.0).linear_damping(0.9).can_sleep(false),
        )
    };
    let bodies: Vec<RigidBodyHandle> = points.iter().enumerate().map(body).collect();
    for (pair, ends) in bodies.windows(2).zip(points.windows(2)) {
        world.insert_impulse_joint(
            pair[0],
            pair[1],
            RopeJointBuilder::new(ends[0].distance(ends[1])),
        );
    }
    bodies
}

/// A cable as a soft body. Its links are stiffer than Rapier's default, which costs no time, so
/// that its stretch is comparable with the game's.
fn soft(points: Vec<Vector>) -> SoftBodyBuilder {
    let last = points.len() as u32 - 1;
    SoftBodyBuilder::new(points)
        .edges((0..last).map(|link| [link, link + 1]).collect())
        .softness(SpringCoefficients::new(240.0, 1.0))
        .pinned_particles([0, last])
        .tension_only()
        .no_surface_collider()
        .linear_damping(0.9)
        .can_sleep(false)
}

fn length(points: impl Iterator<Item = Vector>) -> f32 {
    points.collect::<Vec<_>>().windows(2).map(|link| link[0].distance(link[1])).sum()
}
