//! Watches the autopilot's run of every course through a camera that is held as a player with a mouse
//! would hold it: along the route, and up at each anchor just before the shot.

use std::f64::consts::{PI, TAU};

use egui::{Pos2, Rect, vec2};
use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::*;
use crate::math::trig;
use crate::records::Recorder;
use crate::sim::{DT, Event, Phase};
use crate::ui::Marker;
use crate::world::Layers;

/// The player starts to aim this many ticks before a shot, and turns at this rate (1/s).
const AIMING_TICKS: u32 = 48;
const TURN_RATE: f64 = 12.0;
/// The furthest that the near plane's corners are from the eye, on a 32:9 screen (m).
const NEAR_PLANE_RADIUS: f64 = 0.396;

#[derive(Default)]
struct Tally {
    frames: u32,
    /// The frames in which the next ring's centre is in the picture, and in which it or its arrow is.
    with_ring: u32,
    with_ring_or_marker: u32,
    /// The frames in which the camera is within 2 m of the ball.
    cramped: u32,
    /// The frames in which the camera comes over a metre nearer to the ball.
    jumps: u32,
    shots: u32,
    /// The shots at which the anchor and the next ring's centre are both in the picture.
    shots_with_both: u32,
}

/// The tick and the target of each shot in `run`.
fn shots(run: &Run, course: usize) -> Vec<(u32, DVec3)> {
    let (mut shots, look) = (Vec::new(), |_| DVec2::ZERO);
    Recorder::replay(
        &CITY.numbered(course),
        &Tuning::default(),
        &run.commands,
        look,
        |state, events| {
            for event in events {
                if let Event::Fired { side } = *event
                    && let Phase::Flying { rope, .. } | Phase::Attached(rope) =
                        &state.hooks[side as usize].phase
                {
                    shots.push((state.tick, rope.anchor));
                }
            }
        },
    );
    shots
}

fn watch(course: usize, settings: CameraSettings, tally: &mut Tally) {
    let run = ace(course).run.as_ref().unwrap();
    let (shots, effects) = (shots(run, course), Effects::without(&[Effect::Scenery]));
    let mut session = Session::new(
        CITY.clone(),
        Some(CITY.numbered(course)),
        Tuning::default(),
        settings,
        effects,
    );
    let screen = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
    for &command in &run.commands {
        let (tick, look) = (session.state.tick, session.camera.look());
        let shot = shots.iter().find(|&&(at, _)| (tick..tick + AIMING_TICKS).contains(&(at - 1)));
        let from = session.camera.eye().position.as_dvec3();
        let arm = from - session.state.ball.position;
        let aim = shot.map(|&(_, anchor)| trig::angles(anchor - from));
        let gap = aim.unwrap_or(run.track.at(session.state.seconds()).look) - look;
        let gap = gap.with_x((gap.x + PI).rem_euclid(TAU) - PI);
        session.camera.look_along(look + gap * (TURN_RATE * DT));
        session.tick(command);
        session.update_camera(1.0, DT);

        let (eye, ball, world) =
            (session.camera.eye(), session.state.ball.position, &session.world);
        let is_in_picture = |point: DVec3, aspect: f32| {
            let place = eye.project(point.as_vec3(), aspect);
            place.z > 0.0 && place.truncate().abs().max_element() < 0.9
        };
        let (position, at) = (eye.position.as_dvec3(), (course + 1, session.state.seconds()));
        assert!(is_in_picture(ball, 1.0) && world.obstacle(position, ball).is_none(), "{at:?}");
        assert!(
            world.nearest_surface(position, NEAR_PLANE_RADIUS, Layers::MASSIVE).is_none(),
            "{at:?}"
        );

        let Some(ring) = session.next_ring().map(|ring| world.rings[ring].center) else { continue };
        let marker = Marker::new(screen, &eye, ring, &[]);
        let has_arrow = marker.is_arrow() && screen.contains_rect(marker.rect());
        tally.frames += 1;
        tally.with_ring += u32::from(!marker.is_arrow());
        tally.with_ring_or_marker += u32::from(!marker.is_arrow() || has_arrow);
        tally.jumps += u32::from(arm.length() - position.distance(ball) > 1.0);
        tally.cramped += u32::from(position.distance(ball) < 2.0);
        if let Some(&(_, anchor)) = shot.filter(|&&(at, _)| at == tick + 1) {
            tally.shots += 1;
            tally.shots_with_both +=
                u32::from(!marker.is_arrow() && is_in_picture(anchor, screen.aspect_ratio()));
        }
    }
    assert_eq!(crate::math::hex(session.state.hash()), run.header.hash);
}

#[test]
fn through_every_ace_run_the_ball_and_the_next_ring_are_shown_and_the_lens_is_out_of_solids() {
    (0..24).into_par_iter().for_each(|course| _ = ace(course));
    let usual = CameraSettings::default();
    let centred = CameraSettings { raises_crosshair: false, ..usual };
    let narrow = CameraSettings::at(50.0).steadied();
    let [usual, centred, _] = [usual, centred, narrow].map(|settings| {
        let mut tally = Tally::default();
        (0..24).for_each(|course| watch(course, settings, &mut tally));
        let [ring, marked, cramped] = [tally.with_ring, tally.with_ring_or_marker, tally.cramped]
            .map(|count| f64::from(count) / f64::from(tally.frames));
        let both = f64::from(tally.shots_with_both) / f64::from(tally.shots);
        println!(
            "{settings:?}\n{} frames: ring {ring:.3}, ring or marker {marked:.3}, cramped {cramped:.4}; \
             anchor and ring at {both:.3} of {} shots; {} jumps",
            tally.frames, tally.shots, tally.jumps
        );
        assert!(marked >= 0.99 && cramped < 0.01);
        both
    });
    assert!(usual > centred + 0.1);
}
