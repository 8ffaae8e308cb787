//! Builds the `Frame` that shows a session. Every mode, still and benchmark draws through here.

use std::ops::Range;

use glam::{DVec3, Quat};

use super::Session;
use crate::city::{Course, CourseData};
use crate::frame::{Eye, Frame};
use crate::math::Shape;
use crate::records::{Medal, Pose};
use crate::settings::Outfit;
use crate::sim::{DT, Side};
use crate::view::{self, Beacon};
use crate::world::Ring;

/// The shaders' clock wraps round after this long, so that an f32 holds it precisely (s).
const CLOCK_PERIOD: f64 = 3600.0;
/// How far the camera turns beside a menu, as a fraction of its vertical field of view.
const MENU_TURN: f32 = 0.27;

/// What a mode chooses about its picture. The default is the chase camera, with nothing added.
#[derive(Default)]
pub struct FrameOptions {
    /// A camera to use in place of the chase camera.
    pub eye: Option<Eye>,
    /// Turns the camera left, so that the ball is in the middle of the room that a menu leaves.
    pub is_beside_menu: bool,
    pub outfit: Outfit,
    /// Each ghost, with the medal that it stands for.
    pub ghosts: Vec<(Pose, Option<Medal>)>,
    pub beacons: Vec<(DVec3, Beacon)>,
    /// A course to show whole, in place of the race.
    pub overview: Option<Overview>,
}

/// A course with all its rings, as the editor and the fly-over show it.
pub struct Overview {
    pub course: CourseData,
    pub pad: Option<Shape>,
    /// The rings that are drawn in the colour of a race's next ring.
    pub lit_rings: Range<usize>,
    /// A ring that is not part of the course yet, which is drawn as a thin line.
    pub outline: Option<Ring>,
}

impl FrameOptions {
    /// The picture `seconds` into the fly-over of `course`.
    pub fn flyover(course: &Course, seconds: f64) -> Self {
        let lit_rings = 0..course.data.rings.len();
        let overview =
            Overview { course: course.data.clone(), pad: course.pad, lit_rings, outline: None };
        Self {
            eye: Some(view::flyover_eye(course, seconds)),
            overview: Some(overview),
            ..Self::default()
        }
    }
}

impl Session {
    /// The picture from the chase camera.
    pub fn frame(&self) -> Frame {
        self.frame_with(&FrameOptions::default())
    }

    /// A still from `eye`, to which the traffic is brought first.
    pub fn frame_from(&mut self, eye: Eye) -> Frame {
        /// The traffic gathers this far ahead of the eye (m).
        const AHEAD: f32 = 60.0;
        self.gather_traffic((eye.position + eye.axes(1.0)[0] * AHEAD).as_dvec3());
        self.frame_with(&FrameOptions { eye: Some(eye), ..FrameOptions::default() })
    }

    /// The city with its cables and its life, and with nothing of the ball or the course.
    pub fn clean_frame(&self, eye: Eye) -> Frame {
        let (mut frame, plucks, blend) =
            (self.empty_frame(eye), &self.ambient.plucks, self.blend as f32);
        view::add_steel_cables(&mut frame, &self.city.plan.cables, plucks, blend);
        if let Some(scenery) = &self.ambient.scenery {
            view::add_cables_and_pigeons(&mut frame, scenery, plucks, blend);
            view::add_city_life(&mut frame, &self.city.plan, scenery, self.time(), self.blend);
        }
        frame
    }

    /// The time from the start of the session to the moment that the picture shows (s).
    fn time(&self) -> f64 {
        self.seconds + self.blend * DT
    }

    fn empty_frame(&self, eye: Eye) -> Frame {
        Frame { eye, seconds: (self.time() % CLOCK_PERIOD) as f32, ..Frame::default() }
    }

    pub fn frame_with(&self, options: &FrameOptions) -> Frame {
        let mut frame = self.empty_frame(options.eye.unwrap_or_else(|| self.camera.eye()));
        if options.is_beside_menu {
            frame.eye.rotation *= Quat::from_rotation_y(MENU_TURN * frame.eye.field_of_view);
        }
        let (ball, blend) = (self.ball(), self.blend as f32);
        let swing = self.state.swing_charge(&self.tuning).unwrap_or_default();
        let glow = self.stored_boost().max(swing.level as f32);
        let (center, spin) = (ball.position.as_vec3(), self.ambient.spin.rotation(blend));
        let muzzles =
            view::add_ball(&mut frame, center, spin, &self.ambient.character, glow, options.outfit);
        let plucks = &self.ambient.plucks;
        // In the collision world, a course's lines come after the city's cables.
        let pluck =
            |line, fraction| plucks.offset(self.city.plan.cables.len() + line, fraction, blend);
        if let Some(Overview { course, pad, lit_rings, outline }) = &options.overview {
            view::add_all_rings(&mut frame, &course.rings, course.any_order, |it| {
                lit_rings.contains(&it)
            });
            outline.iter().for_each(|ring| view::add_ring_outline(&mut frame, ring));
            view::add_fixtures(&mut frame, course, *pad, pluck);
        } else if let Some(course) = &self.course {
            view::add_race_rings(&mut frame, course, &self.state.race);
            view::add_fixtures(&mut frame, &course.data, course.pad, pluck);
        }
        view::add_steel_cables(&mut frame, &self.city.plan.cables, plucks, blend);
        if let Some(scenery) = &self.ambient.scenery {
            view::add_scenery(&mut frame, scenery, plucks, ball, options.outfit.trail, blend);
            view::add_city_life(&mut frame, &self.city.plan, scenery, self.time(), self.blend);
        }
        if let Some(velocity) = self.camera.shown_velocity().filter(|_| options.eye.is_none()) {
            view::add_motion_blur(&mut frame, velocity.as_vec3());
            if self.ambient.scenery.is_some() {
                view::add_wind_streaks(&mut frame, velocity.as_vec3());
                view::add_loose_paper(&mut frame, center);
            }
        }
        for ((rope, side), muzzle) in self.ambient.ropes.iter().zip(Side::BOTH).zip(muzzles) {
            view::add_rope(&mut frame, rope, side, options.outfit.rope, muzzle, blend);
        }
        for (pose, medal) in &options.ghosts {
            view::add_ghost(&mut frame, pose, view::ghost_color(*medal));
        }
        options.beacons.iter().for_each(|&(place, kind)| view::add_beacon(&mut frame, place, kind));
        frame
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::city::City;
    use crate::frame::{Effects, Model};
    use crate::settings::CameraSettings;
    use crate::sim::Tuning;

    #[test]
    fn people_and_boats_do_not_jump_when_the_clock_of_the_shaders_wraps() {
        let (city, camera) = (City::newest(1, 8).into(), CameraSettings::default());
        let mut session = Session::new(city, None, Tuning::default(), camera, Effects::default());
        let rotation = Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2);
        let eye = Eye { position: Vec3::Y * 60.0, rotation, field_of_view: 1.0 };
        for model in [Model::Person, Model::Boat] {
            let [before, after] = [-0.05, 0.05].map(|offset| {
                session.seconds = CLOCK_PERIOD + offset;
                let movers = session.clean_frame(eye).movers.into_iter();
                Vec::from_iter(movers.filter(|it| it.model == model).map(|it| it.instance.center))
            });
            // A few may leave the range in which they are drawn.
            let stayed = before.iter().filter(|it| after.iter().any(|to| to.distance(**it) < 1.0));
            assert!(stayed.count() > before.len() * 9 / 10, "{model:?}");
        }
    }
}
