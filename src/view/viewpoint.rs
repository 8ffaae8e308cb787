//! Finds the standard viewpoints for stills in any city.

use glam::{DVec3, Vec3};

use crate::city::{City, Place};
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
        let (streets, downtown, half_width) =
            (&city.plan.streets, city.plan.downtown, city.plan.half_width);
        let main = streets.streets[streets.main];
        let [start, end] = main.ends.map(|end| streets.crossings[end]);
        let avenue = |fraction: f64| start.lerp(end, fraction);
        let (eye, target, degrees) = match self {
            Self::Street => {
                let eye = avenue(0.52) + DVec3::new(0.0, 2.0, 1.6);
                (eye, eye + DVec3::new(40.0, 9.0, 2.0), 64.0)
            }
            Self::Wall => {
                let spot =
                    |shift: f64| avenue(0.5) + DVec3::new(shift, 10.9, main.section.width / 2.0);
                let is_wall = |point: DVec3| {
                    city.world.nearest_surface(point, 0.1, Layers::MASSIVE).is_some()
                };
                let is_wide = |&point: &DVec3| {
                    [-4.0, -2.0, 0.0, 2.0, 4.0].iter().all(|&x| is_wall(point + DVec3::X * x))
                };
                let wall = [-13.5, -4.5, 4.5, 13.5]
                    .map(spot)
                    .into_iter()
                    .find(is_wide)
                    .unwrap_or(spot(-13.5));
                (wall + DVec3::new(-1.6, 0.0, -2.2), wall + DVec3::new(0.6, 0.1, 0.0), 62.0)
            }
            Self::Roof => {
                let eye = roof_lookout(
                    city,
                    downtown + DVec3::new(-0.2, 0.0, -0.7) * half_width,
                    downtown,
                );
                (eye, downtown.with_y(eye.y + 20.0), 58.0)
            }
            Self::Sun => {
                let ahead = to_sun.as_dvec3().level().normalize_or(DVec3::X);
                let eye = downtown.with_y(150.0) - ahead * (0.62 * half_width + 60.0);
                (eye, eye + trig::raised(ahead, 0.02), 50.0)
            }
            Self::Skyline => {
                let eye = DVec3::new(-0.55 * half_width, 46.0, half_width + 230.0);
                (eye, downtown.with_y(105.0), 44.0)
            }
            Self::Aerial => (
                downtown + DVec3::new(-0.3, 0.0, -0.74) * (half_width + 120.0) + DVec3::Y * 270.0,
                downtown.with_y(150.0),
                50.0,
            ),
        };
        Eye::looking_at(eye.as_vec3(), target.as_vec3(), f32::to_radians(degrees))
    }
}

/// The eye of a camera that a look has saved.
pub fn saved_eye(camera: &crate::assets::look::Camera) -> Eye {
    let degrees = camera.fov.map_or(60.0, |it| it.single());
    Eye::looking_at(camera.eye.into(), camera.target.into(), degrees.to_radians())
}

/// An eye that has the whole of `place` in the picture. Of the points round its best side, it takes
/// the lowest from which little of the place is hidden.
pub fn eye_on_place(place: &Place, city: &City) -> Eye {
    const FIELD_OF_VIEW: f64 = 56.0;
    let (world, own) = (&city.world, &city.plan.pieces[place.pieces.clone()]);
    let (subject, center) = (place.subject, place.subject.center());
    let width = subject.size().dot(place.front.cross(DVec3::Y).abs());
    let depth = subject.size().dot(place.front.abs());
    let distance = (0.62 * width).max(1.08 * subject.size().y) + 0.3 * depth;
    let samples = [[0.0, -0.3], [0.0, 0.0], [0.0, 0.35], [-0.3, -0.2], [0.3, -0.2], [0.0, -0.45]]
        .map(|[x, y]| {
            center + place.front.cross(DVec3::Y) * (x * width) + DVec3::Y * (y * subject.size().y)
        });
    let turns = [0.0, 0.25, -0.25, 0.5, -0.5, 0.9, -0.9, 1.4, -1.4, 2.2, -2.2, 2.8, -2.8];
    let candidates = turns.into_iter().flat_map(|turn: f64| {
        [-0.1, 0.08, 0.25, 0.45, 0.7, 1.0].map(|rise: f64| {
            let eye =
                center + trig::raised(trig::rotated(place.front, DVec3::Y, turn), rise) * distance;
            let hidden = samples.iter().filter(|&&sample| {
                let sight = Ray::between(eye, sample);
                let strike = world.ray(sight, Layers::MASSIVE);
                strike.is_some_and(|it| !own.iter().any(|piece| piece.shape == it.solid.shape))
            });
            let is_buried = eye.y < 6.0 || world.nearest_surface(eye, 6.0, Layers::SOLID).is_some();
            let cost = hidden.count() as f64 + 0.6 * turn.abs() + 2.2 * (rise - 0.08).abs();
            (cost + 99.0 * f64::from(is_buried), eye)
        })
    });
    let (_, eye) = candidates.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are candidates");
    Eye::looking_at(eye.as_vec3(), center.as_vec3(), FIELD_OF_VIEW.to_radians() as f32)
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
