//! Solves together the tethers and contacts that hold the particle in one step.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::Tether;
use super::limit::{self, Limit};

#[derive(Default)]
pub struct Constraints {
    pub tethers: ArrayVec<Tether, 2>,
    pub contacts: ArrayVec<Contact, 4>,
}

/// A plane that the particle must stay in front of.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub point: DVec3,
    pub normal: DVec3,
}

type Limits = ArrayVec<Limit, 6>;

/// A tether counts as solved when it is over its length by less than this (m).
const SOLVED: f64 = 1e-9;
/// A constraint this close to its limit also holds the velocity (m).
const BINDING: f64 = 1e-6;
const NEWTON_ROUNDS: usize = 12;

impl Constraints {
    /// The position stage (SHAKE): the allowed position for a particle that is heading to `target`,
    /// if there is one.
    pub fn constrain(&self, target: DVec3) -> Option<DVec3> {
        let direct = match (&self.tethers[..], &self.contacts[..]) {
            ([], []) => Some(target),
            ([tether], []) if tether.excess(target) <= 0.0 => Some(target),
            ([tether], []) => tether.solve(target),
            _ => self.iterate(target, |limit| limit),
        };
        // A rope that turns too far in a step has no solution along its old direction. The
        // nearest allowed point costs some energy, but it exists.
        direct.or_else(|| self.iterate(target, |limit| Limit { push: limit.normal, ..limit }))
    }

    /// RATTLE's velocity stage: removes from `velocity` whatever would carry the particle through a
    /// constraint that is active at `position`.
    pub(super) fn restrain(&self, position: DVec3, velocity: DVec3) -> DVec3 {
        let taut = self.tethers.iter().filter(|tether| tether.excess(position) > -BINDING);
        let limits: Limits = taut
            .map(|tether| (tether.limit_near(position).normal, -tether.pay_out))
            .chain(self.touching(position).map(|contact| (contact.normal, 0.0)))
            .map(|(normal, least)| Limit { normal, least, push: normal })
            .collect();
        limit::satisfy(velocity, &limits).unwrap_or(DVec3::ZERO)
    }

    pub fn touching(&self, position: DVec3) -> impl Iterator<Item = &Contact> {
        self.contacts.iter().filter(move |it| it.normal.dot(position - it.point) < BINDING)
    }

    /// Newton's method: approximate each tether by a plane, solve exactly, and repeat from there.
    fn iterate(&self, target: DVec3, adapt: impl Fn(Limit) -> Limit) -> Option<DVec3> {
        let mut position = target;
        for _ in 0..NEWTON_ROUNDS {
            let walls = self.contacts.iter().map(|&Contact { point, normal }| Limit {
                normal,
                least: normal.dot(point - position),
                push: normal,
            });
            let ropes = self.tethers.iter().map(|tether| adapt(tether.limit_near(position)));
            let limits: Limits = ropes.chain(walls).collect();
            position += limit::satisfy(target - position, &limits)?;
            if self.tethers.iter().all(|tether| tether.excess(position) < SOLVED) {
                return Some(position);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tethers_from(start: DVec3, pivots: [DVec3; 2], length: f64) -> Constraints {
        let tether =
            |pivot: DVec3| Tether { pivot, length, tug: (pivot - start).normalize(), pay_out: 0.0 };
        Constraints { tethers: pivots.map(tether).into(), ..Constraints::default() }
    }

    #[test]
    fn two_ropes_a_degree_short_of_a_line_are_solved_exactly() {
        let start = DVec3::new(0.0, -0.2, 0.0);
        let pivots = [DVec3::X * 20.0, DVec3::X * -20.0];
        let both = tethers_from(start, pivots, start.distance(pivots[0]));
        let solved = both.constrain(start - DVec3::Y * 0.1).expect("the start is a solution");
        assert!(solved.distance(start) < 1e-6);
    }

    #[test]
    fn two_ropes_too_short_to_meet_have_no_solution() {
        let both = tethers_from(DVec3::ZERO, [DVec3::X * 20.0, DVec3::X * -20.0], 19.0);
        assert_eq!(both.constrain(DVec3::NEG_Y), None);
    }
}
