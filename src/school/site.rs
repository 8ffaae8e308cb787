//! Where in the school's city each drill is held, and what it adds there.

use std::sync::Arc;

use glam::DVec3;

use super::Drill;
use crate::city::{City, Course, CourseData, Obstacle};
use crate::sim::{State, Tuning};
use crate::world::{Line, Ring};

/// A point on the middle of a stretch that runs straight and clear, and the direction of the stretch.
type Stretch = (DVec3, DVec3);

const AVENUE: Stretch = (DVec3::new(-510.0, 0.0, 142.5), DVec3::X);
const RIVER: Stretch = (DVec3::new(-190.0, 0.0, -225.0), DVec3::X);

pub struct Site {
    pub drill: Drill,
    pub course: Arc<Course>,
    pub start: State,
    /// A good first anchor, or the point on a wall to head for.
    pub target: DVec3,
}

impl Site {
    /// `city` must be the school's.
    pub fn of(drill: Drill, city: &City, tuning: &Tuning) -> Self {
        use Drill::*;
        let is_over_river = matches!(drill, Steer | TwoHooks | Wrap | Dive | Line | Skip);
        let (origin, along) = if is_over_river { RIVER } else { AVENUE };
        // A point is given by its distances along the stretch, above the street, and to the right (m).
        let at = |[ahead, up, right]: [f64; 3]| {
            origin + along * ahead + DVec3::Y * up + along.cross(DVec3::Y) * right
        };
        let [start, target] = match drill {
            Swing | Fling | Chain | Boost | Reel => [[0.0, 42.0, 0.0], [50.0, 66.0, -12.0]],
            Street => [[0.0, 0.0, 4.0], [52.0, 52.0, -12.0]],
            Pull => [[30.0, 0.0, 4.0], [52.0, 60.0, -12.0]],
            WallKick => [[28.0, 60.0, 10.5], [44.0, 60.0, 14.5]],
            Steer | Line => [[0.0, 40.0, 0.0], [44.0, 62.0, 0.0]],
            TwoHooks => [[0.0, 40.0, 0.0], [42.0, 62.0, -15.0]],
            Wrap => [[0.0, 45.0, 0.0], [42.0, 68.0, -12.0]],
            Dive => [[0.0, 150.0, 0.0], [85.0, 95.0, 0.0]],
            Skip => [[0.0, 18.0, 0.0], [44.0, 46.0, 0.0]],
        }
        .map(at);

        let heading = if drill == WallKick { (target - start).normalize() } else { along };
        let mut data = CourseData::empty(city.id, start, heading);
        data.name = drill.text().name.into();
        match drill {
            Steer | Dive | Skip => data.grapple_points.push(target),
            TwoHooks => data.grapple_points.extend([target, at([42.0, 62.0, 15.0])]),
            Line => data.lines.push(line_through(target, along)),
            Wrap => {
                let ends = [[44.0, 40.0, -26.0], [44.0, 40.0, -7.0]].map(at);
                data.obstacles.push(Obstacle::Beam { ends, width: 4.0, height: 104.0 })
            }
            _ => {}
        }
        if drill == Steer {
            let center = at([100.0, 36.0, 26.0]);
            let normal = (center - target).with_y(0.0).normalize();
            data.rings.push(Ring { center, normal, radius: 12.0 });
            data.via.push(Vec::new());
        }

        let hovers = !matches!(drill, Street | Pull | WallKick);
        let course = Course::unrouted(data, city, !hovers);
        let start = match hovers {
            true => State::resuming(start, heading, 0, &course.world, tuning),
            false => State::resting_on(course.start, &course.world),
        };
        Self { drill, course: course.into(), start, target }
    }
}

/// A line across the direction `along`, whose lowest point is `middle`.
fn line_through(middle: DVec3, along: DVec3) -> Line {
    const SAG: f64 = 1.5;
    let ends = [-30.0, 30.0].map(|right| middle + along.cross(DVec3::Y) * right + DVec3::Y * SAG);
    Line { ends, sag: SAG }
}
