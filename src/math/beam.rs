//! Beams: boxes at any angle and slope, also known as oriented bounding boxes.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use super::{Aabb, Polygon, Prism};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    pub center: DVec3,
    /// The columns are the unit vectors along the beam's length, its height and its width.
    pub axes: DMat3,
    pub half_size: DVec3,
}

impl Beam {
    /// The beam whose centre line runs from `from` to `to`. Its width is level, and lies along z if
    /// the beam is upright.
    pub fn between(from: DVec3, to: DVec3, width: f64, height: f64) -> Self {
        Self::facing(from, to, (to - from).cross(DVec3::Y), DVec2::new(width, height))
    }

    /// Like [`Self::between`], but with the width as nearly along `across` as it can be. `section`
    /// is the width and the height.
    pub fn facing(from: DVec3, to: DVec3, across: DVec3, section: DVec2) -> Self {
        let length = from.distance(to);
        let along = (to - from) / length;
        let across = across.reject_from_normalized(along).normalize_or(DVec3::Z);
        Self {
            center: from.midpoint(to),
            axes: DMat3::from_cols(along, across.cross(along), across),
            half_size: DVec3::new(length, section.y, section.x) / 2.0,
        }
    }

    /// The beam in its own frame.
    pub fn local_box(&self) -> Aabb {
        Aabb::around(DVec3::ZERO, self.half_size)
    }

    /// Turns a direction of the world into the beam's own frame.
    pub fn to_local(self, direction: DVec3) -> DVec3 {
        self.axes.transpose() * direction
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.center, self.axes.abs() * self.half_size)
    }

    pub fn grown(&self, margin: f64) -> Self {
        Self { half_size: self.half_size + margin, ..*self }
    }

    /// The same solid as a prism, if the beam is level.
    pub fn as_prism(&self) -> Option<Prism> {
        (self.axes.y_axis.xz() == DVec2::ZERO).then(|| Prism {
            footprint: Polygon::rectangle(
                self.center.xz(),
                self.axes.x_axis.xz(),
                2.0 * self.half_size.xz(),
            ),
            bottom: self.center.y - self.half_size.y,
            top: self.center.y + self.half_size.y,
        })
    }
}
