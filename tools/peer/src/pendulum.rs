//! Measures energy drift in both engines. A 30 m pendulum is let go at 80 degrees and swings for a
//! minute; the result is its worst drift, as a fraction of the swing's energy.

use rapier3d::prelude::*;
use serde::Deserialize;

use crate::{DT, Outcome};

/// These constants match tests/scenarios/pendulum.toml.
const GRAVITY: f64 = 20.0;
const ANCHOR: [f32; 3] = [0.0, 100.0, 0.0];
const START: [f32; 3] = [29.544_233, 94.790_55, 0.0];
const LENGTH: f32 = 30.0;

#[derive(Deserialize)]
struct Ball {
    position: [f64; 3],
    velocity: [f64; 3],
}

/// The game's drift, from the `lines` that `grapnel sim` prints.
pub fn ours(lines: &str) -> Outcome<f64> {
    Ok(drift(&lines.lines().map(serde_json::from_str).collect::<Result<Vec<Ball>, _>>()?))
}

pub fn rapiers() -> f64 {
    let mut world = PhysicsWorld::new();
    (world.integration_parameters.dt, world.gravity) = (DT, Vector::NEG_Y * GRAVITY as f32);
    let anchor = world.insert_body(RigidBodyBuilder::fixed().translation(ANCHOR.into()));
    let ball = world.insert_body(
        RigidBodyBuilder::dynamic().translation(START.into()).additional_mass(1.0).can_sleep(false),
    );
    world.insert_impulse_joint(anchor, ball, RopeJointBuilder::new(LENGTH));
    let tick = |_| {
        let [position, velocity] = [world.bodies[ball].translation(), world.bodies[ball].linvel()]
            .map(|it| it.to_array().map(f64::from));
        world.step();
        Ball { position, velocity }
    };
    drift(&(0..=7200).map(tick).collect::<Vec<_>>())
}

fn drift(flight: &[Ball]) -> f64 {
    let foot = f64::from(ANCHOR[1] - LENGTH);
    let energy = |ball: &Ball| {
        GRAVITY * (ball.position[1] - foot)
            + ball.velocity.iter().map(|part| part * part).sum::<f64>() / 2.0
    };
    flight.iter().map(|ball| (energy(ball) / energy(&flight[0]) - 1.0).abs()).fold(0.0, f64::max)
}
