//! Bends the visible cable that a hook holds, and lets it ring down after the hook lets go. The rules
//! know only the spring at the bite, and this follows that spring.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{Cables, TickChange};
use crate::sim::DT;

/// The angular frequency at which a cable rings (rad/s), and the rate at which that dies (1/s).
const FREQUENCY: f64 = 14.0;
const DECAY: f64 = 2.2;
/// A cable whose ringing is smaller than this is at rest (m).
const AT_REST: f64 = 0.01;

#[derive(Default)]
pub struct Plucks(ArrayVec<Pluck, 6>);

/// A cable that has been drawn aside at one point. It is straight from there to each end.
struct Pluck {
    /// The cable's index in the plan, and how far along it the point is, from 0 to 1.
    cable: usize,
    fraction: f64,
    /// How far the point is drawn aside now, and how far it was one tick ago.
    offset: DVec3,
    previous: DVec3,
}

impl Plucks {
    /// `swaying` are the cables that the wind moves, whose bites are not where they would rest.
    pub fn step(&mut self, change: &TickChange, swaying: Option<&Cables>) {
        for pluck in &mut self.0 {
            // A damped oscillator, by Verlet's method.
            let travel = (pluck.offset - pluck.previous) * (1.0 - 2.0 * DECAY * DT);
            pluck.previous = pluck.offset;
            pluck.offset += travel - pluck.offset * (FREQUENCY * DT) * (FREQUENCY * DT);
        }
        self.0.retain(|it| {
            it.offset.length() + it.offset.distance(it.previous) / (FREQUENCY * DT) > AT_REST
        });

        for (rope, bite) in change.now.ropes().filter_map(|rope| Some((rope, rope.line?))) {
            let rest =
                swaying.and_then(|it| it.point(bite.index, bite.fraction)).unwrap_or(rope.anchor);
            let offset = rope.hook_position(change.now.ball.position) - rest;
            match self
                .0
                .iter_mut()
                .find(|it| (it.cable, it.fraction) == (bite.index, bite.fraction))
            {
                Some(pluck) => pluck.offset = offset,
                None => {
                    if self.0.is_full() {
                        self.0.remove(0);
                    }
                    self.0.push(Pluck {
                        cable: bite.index,
                        fraction: bite.fraction,
                        offset,
                        previous: offset,
                    });
                }
            }
        }
    }

    pub fn moves(&self, cable: usize) -> bool {
        self.0.iter().any(|pluck| pluck.cable == cable)
    }

    /// How far the point at `fraction` of a cable is drawn aside, `blend` of the way through the tick.
    pub fn offset(&self, cable: usize, fraction: f64, blend: f32) -> DVec3 {
        let share = |pluck: &Pluck| {
            let weight = (fraction / pluck.fraction).min((1.0 - fraction) / (1.0 - pluck.fraction));
            pluck.previous.lerp(pluck.offset, blend.into()) * weight
        };
        self.0.iter().filter(|pluck| pluck.cable == cable).map(share).sum()
    }
}
