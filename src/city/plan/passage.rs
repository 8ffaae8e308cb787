//! Passages: the ways through a place that a course can take.

use glam::DVec3;

use crate::math::trig;

/// What a course may do at a point of its route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The route only passes through the point.
    Via,
    /// The point has a ring if the course needs one about here.
    Spare,
    /// The point has a ring.
    Ring,
    /// The point has a ring, and a picture of the course shows that one.
    Highlight,
}

/// Where in a course a passage can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Anywhere,
    /// The passage begins somewhere that the ball cannot fly to, so it must come first.
    Start,
    /// The passage has no way out, so it must come last.
    Finish,
}

#[derive(Clone, Debug)]
pub struct Passage {
    pub waypoints: Vec<(Mark, DVec3)>,
    pub position: Position,
    /// Whether the place itself gives all the anchors, so that no balloon is added along it.
    pub has_anchors: bool,
}

impl Passage {
    pub fn new<P: Into<DVec3>>(waypoints: impl IntoIterator<Item = (Mark, P)>) -> Self {
        let waypoints = waypoints.into_iter().map(|(mark, point)| (mark, point.into())).collect();
        Self { waypoints, position: Position::Anywhere, has_anchors: false }
    }

    /// A spiral round the y axis from one height to another. It has a waypoint every 30°, and
    /// `rings` rings that are evenly spread, the last at its end.
    pub fn spiral(radius: f64, [from, to]: [f64; 2], steps: u32, rings: u32) -> Self {
        let waypoint = |step: u32| {
            let ring = step * rings / steps;
            let mark = match step > 0 && ring > (step - 1) * rings / steps {
                false => Mark::Via,
                true if ring == rings - 1 => Mark::Highlight,
                true => Mark::Ring,
            };
            let angle = (30.0 * f64::from(step)).to_radians();
            let height = from + (to - from) * f64::from(step) / f64::from(steps);
            (mark, (trig::heading(angle) * radius).with_y(height))
        };
        Self::new((0..=steps).map(waypoint))
    }

    pub fn at(self, position: Position) -> Self {
        Self { position, ..self }
    }

    pub fn with_own_anchors(self) -> Self {
        Self { has_anchors: true, ..self }
    }

    pub fn reversed(&self) -> Self {
        Self { waypoints: self.waypoints.iter().rev().copied().collect(), ..*self }
    }

    /// The passage with `transform` applied to each of its points.
    pub fn mapped(&self, transform: impl Fn(DVec3) -> DVec3) -> Self {
        let waypoints = self.waypoints.iter().map(|&(mark, point)| (mark, transform(point)));
        Self { waypoints: waypoints.collect(), ..*self }
    }

    /// The passage and its mirror images in x, in z and in both.
    pub fn mirror_images(&self) -> [Self; 4] {
        [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]]
            .map(|[x, z]| self.mapped(|point| point * DVec3::new(x, 1.0, z)))
    }
}
