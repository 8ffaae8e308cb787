//! How the chase camera answers the ball's motion: its speed, its acceleration, hits and flings.
//! Every value is eased so that it comes out the same at any frame rate.

use glam::DVec3;

use super::ease;
use crate::math::ramp;
use crate::sim::Event;
use crate::verlet::Particle;

/// The speeds between which the field of view widens (m/s).
const SPEEDS: [f64; 2] = [10.0, 60.0];
/// The sideways acceleration at which the camera rolls by its full angle: one gravity (m/s²).
const FULL_LEAN: f64 = 20.0;
/// The greatest sideways acceleration that drives the lean, in units of `FULL_LEAN`. Without a
/// limit, an impact would roll the camera fully in one frame.
const MAX_SWERVE: f64 = 8.0;
/// The camera falls behind by this much for each m/s that the ball has lately gained (s).
const LAG_TIME: f64 = 0.085;
/// The lag approaches this distance, and never reaches it (m).
const MAX_LAG: f64 = 2.0;
/// The ball has teleported if it moves this many times further than its speed explains, plus one
/// metre. The ratio must exceed the replay viewer's fastest playback speed.
const TELEPORT_RATIO: f64 = 6.0;

#[derive(Clone, Default)]
pub struct Motion {
    /// The ball's eased speed, from 0 to 1 across `SPEEDS`.
    pub speed_fraction: f64,
    /// The ball's eased sideways acceleration, in units of `FULL_LEAN`. It rolls the camera.
    pub lean: f64,
    /// The strength of the shake after an impact. It decays from at most 1 to 0.
    pub shake: f64,
    /// The strength of the kick after a fling, from 0 to 1. It eases towards `kick_target`.
    pub kick: f64,
    /// The ball's velocity, eased quickly.
    pub velocity: DVec3,
    /// The ball's velocity, eased slowly. Its gap from `velocity` measures the acceleration.
    slow_velocity: DVec3,
    kick_target: f64,
    /// The sideways change of velocity that `MAX_SWERVE` has held back for later frames (m/s).
    pending_swerve: f64,
    last_ball: Option<Particle>,
}

impl Motion {
    pub fn react_to(&mut self, event: &Event) {
        match *event {
            Event::Hit { speed, .. } => self.shake = self.shake.max(ramp(speed, 8.0, 38.0)),
            Event::Flung { strength, .. } => {
                self.kick_target = (self.kick_target + strength).min(1.0)
            }
            _ => {}
        }
    }

    /// `right` is the camera's, and `seconds` is the time since the last call.
    pub fn follow(&mut self, ball: Particle, right: DVec3, seconds: f64) {
        let speed_fraction = ramp(ball.velocity.length(), SPEEDS[0], SPEEDS[1]);
        self.speed_fraction += (speed_fraction - self.speed_fraction) * ease(3.0, seconds);
        // The change of velocity that comes with Back, a rewind or a seek is no acceleration.
        let last = self.last_ball.replace(ball).filter(|&it| !has_teleported(it, ball, seconds));
        let velocities = [last.unwrap_or(ball).velocity, ball.velocity];
        for (eased, rate) in [(&mut self.velocity, 12.0), (&mut self.slow_velocity, 2.6)] {
            *eased = last.map_or(ball.velocity, |_| follow_ramp(*eased, velocities, rate, seconds));
        }
        let change =
            last.map(|last| (ball.velocity - last.velocity).dot(right) + self.pending_swerve);
        self.update_lean(change.unwrap_or(0.0), seconds);
        self.shake *= 1.0 - ease(7.0, seconds);
        self.kick += (self.kick_target - self.kick) * ease(16.0, seconds);
        self.kick_target *= 1.0 - ease(2.6, seconds);
    }

    /// Where the camera is, compared with steady flight. It is opposite to the ball's acceleration,
    /// so the camera drops through the foot of an arc and rises in a fall.
    pub fn lag(&self) -> DVec3 {
        let lag = (self.slow_velocity - self.velocity) * LAG_TIME;
        lag / (1.0 + lag.length_squared() / (MAX_LAG * MAX_LAG)).sqrt()
    }

    /// Eases the lean towards the acceleration that a sideways `change` of velocity stands for.
    ///
    /// An impact falls within one frame, so its acceleration grows with the frame rate. The part
    /// over `MAX_SWERVE` is therefore carried forward, which gives the same total at any rate.
    fn update_lean(&mut self, change: f64, seconds: f64) {
        let swerve = change / (FULL_LEAN * seconds.max(1e-6));
        let limited = swerve.clamp(-MAX_SWERVE, MAX_SWERVE);
        self.pending_swerve = (swerve - limited) * FULL_LEAN * seconds;
        self.lean += (limited - self.lean) * ease(2.5, seconds);
    }
}

/// Eases `value` at `rate` towards a target that moves steadily from `from` to `to` in `seconds`.
/// This is the exact solution, so the camera's lag is the same at any frame rate.
fn follow_ramp(value: DVec3, [from, to]: [DVec3; 2], rate: f64, seconds: f64) -> DVec3 {
    let (closed, span) = (ease(rate, seconds), rate * seconds);
    let kept_up = if span > 1e-9 { 1.0 - closed / span } else { 0.0 };
    value.lerp(from, closed) + (to - from) * kept_up
}

fn has_teleported(last: Particle, ball: Particle, seconds: f64) -> bool {
    let speed = ball.velocity.length().max(last.velocity.length());
    ball.position.distance(last.position) > TELEPORT_RATIO * speed * seconds + 1.0
}
