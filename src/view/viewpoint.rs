//! Finds the standard viewpoints for stills in any city.

use glam::{DVec3, Vec3};

use crate::city::City;
use crate::city::grid::{PITCH, STREET};
use crate::frame::Eye;
use crate::math::{Aabb, Ray, Vector, trig};
use crate::world::Layers;

/// A standard place to look from. `grapnel shot --help` describes each one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewpoint {
    Street,
    Roof,
    Skyline,
    Sun,
    Wall,
    Aerial,
}

impl Viewpoint {
    pub fn eye(self, city: &City, to_sun: Vec3) -> Eye {
        let grid = city.zoning.grid;
        let downtown = grid.crossing(city.zoning.avenues);
        let avenue = |blocks: f64| {
            downtown.with_x(grid.street(0) + blocks.min(f64::from(grid.blocks) - 0.6) * PITCH)
        };
        let (eye, target, degrees) = match self {
            Self::Street => {
                let eye = avenue(0.52) + DVec3::new(0.0, 2.0, 1.6);
                (eye, eye + DVec3::new(40.0, 9.0, 2.0), 64.0)
            }
            Self::Wall => {
                let wall = avenue(0.5) + DVec3::new(-13.5, 10.9, STREET / 2.0);
                (wall + DVec3::new(-1.6, 0.0, -2.2), wall + DVec3::new(0.6, 0.1, 0.0), 62.0)
            }
            Self::Roof => {
                let eye = roof_lookout(
                    city,
                    downtown + DVec3::new(-0.2, 0.0, -0.7) * grid.shore(),
                    downtown,
                );
                (eye, downtown.with_y(eye.y + 20.0), 58.0)
            }
            Self::Sun => {
                let ahead = to_sun.as_dvec3().level().normalize_or(DVec3::X);
                let eye = downtown.with_y(150.0) - ahead * (0.62 * grid.shore() + 60.0);
                (eye, eye + trig::raised(ahead, 0.02), 50.0)
            }
            Self::Skyline => {
                let eye = DVec3::new(-0.55 * grid.shore(), 46.0, grid.shore() + 230.0);
                (eye, downtown.with_y(105.0), 44.0)
            }
            Self::Aerial => (
                downtown + DVec3::new(-0.3, 0.0, -0.74) * (grid.shore() + 120.0) + DVec3::Y * 270.0,
                downtown.with_y(150.0),
                50.0,
            ),
        };
        Eye::looking_at(eye.as_vec3(), target.as_vec3(), f32::to_radians(degrees))
    }
}

/// A point above the far side of a roof near `place`, with as clear a view of `sight` as possible.
fn roof_lookout(city: &City, place: DVec3, sight: DVec3) -> DVec3 {
    let above_roof = |roof: &Aabb| {
        let away = (roof.center() - sight).level().normalize_or(DVec3::X);
        (roof.center() + away * 40.0).clamp(roof.min, roof.max) + away * 9.0 + DVec3::Y * 13.0
    };
    let cost = |eye: &DVec3| {
        let way = (sight - *eye).level().normalize_or(DVec3::X);
        let hidden = [-0.5, -0.25, 0.0, 0.25, 0.5].map(|turn| {
            let ray =
                Ray { origin: *eye, direction: trig::rotated(way, DVec3::Y, turn), length: 130.0 };
            city.world.ray(ray, Layers::MASSIVE).map_or(0.0, |strike| ray.length - strike.distance)
        });
        (*eye - place).level().length() + 3.0 * hidden.iter().sum::<f64>()
    };
    city.plan
        .roofs
        .iter()
        .map(above_roof)
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
        .unwrap_or(place.with_y(80.0))
}
