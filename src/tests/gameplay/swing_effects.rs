//! Tests what answers a swing in the picture: the rope, the ball's face and shape, debris, the signs
//! of speed, and how fast lights flash.

use glam::{DVec2, DVec3, Vec3};

use super::*;
use crate::ambient::{Expression, FragmentKind};
use crate::frame::{Frame, Instance, Model};
use crate::sim::{Button, Buttons, Command, DT, Event, State};

/// Plays the autopilot's run of a course, and calls `look` after each tick.
fn watch(course: usize, settings: CameraSettings, mut look: impl FnMut(&Session)) {
    let run = ace(course).run.clone().unwrap();
    let mut session =
        Session::new(CITY.clone(), None, Tuning::default(), settings, Effects::default());
    let mut viewer = crate::play::Viewer::unverified(run.into(), &mut session);
    while !viewer.is_at_end() {
        viewer.seek_with(viewer.seconds + DT, &mut session, DT, &mut look);
    }
}

fn has_fresh(session: &Session, kind: FragmentKind) -> bool {
    let fragments = &session.ambient.scenery.as_ref().unwrap().debris.fragments;
    fragments.iter().any(|fragment| fragment.kind == kind && fragment.age == 0.0)
}

#[test]
fn every_ace_run_knocks_a_line_about_or_scatters_a_flock_in_view() {
    let is_lively = |&course: &usize| {
        let mut seen = 0;
        watch(course, CameraSettings::default(), |session| {
            let (scenery, eye) = (session.ambient.scenery.as_ref().unwrap(), session.frame().eye);
            let knocked = scenery.cables.lines.iter().filter(|line| line.is_knocked());
            let birds =
                scenery.flock.birds.iter().filter(|bird| bird.flying).map(|bird| bird.position);
            let mut places = knocked
                .map(|line| line.ends[0].midpoint(line.ends[1]))
                .chain(birds)
                .map(|it| eye.project(it.as_vec3(), 16.0 / 9.0));
            seen +=
                u32::from(places.any(|it| {
                    (1.0..60.0).contains(&it.z) && it.truncate().abs().max_element() < 1.0
                }));
        });
        seen >= crate::sim::TICKS_PER_SECOND / 10
    };
    assert_eq!((0..24).filter(|it| !is_lively(it)).collect::<Vec<_>>(), [0_usize; 0]);
}

#[test]
fn a_rope_spirals_out_is_straight_while_it_hauls_and_never_kinks() {
    let (mut pulls, mut sharpest) = (0, 0.0_f64);
    // Chimney is flown with the pull.
    for course in [0, 21] {
        watch(course, CameraSettings::default(), |Session { state, ambient, events, .. }| {
            for (index, (hook, drawn)) in state.hooks.iter().zip(&ambient.ropes).enumerate() {
                let Some((rope, points)) = hook.rope().zip(drawn.free_span(1.0)) else { continue };
                let bend = |&[a, b, c]: &[DVec3; 3]| crate::math::trig::angle_between(b - a, c - b);
                let bend = points.array_windows().map(bend).fold(0.0, f64::max).to_degrees();
                if state.is_pulling() || rope.is_taut(state.ball.position) {
                    assert!(bend < 0.01 && drawn.tension > 0.0, "{bend}° at {}", state.seconds());
                }
                let has_bitten = |event: &Event| matches!(*event, Event::Bit { side, .. } if side as usize == index);
                assert!(drawn.coil > 0.8 || !events.iter().any(has_bitten) || rope.length < 6.0);
                sharpest = sharpest.max(bend);
            }
            pulls += u32::from(state.is_pulling());
        });
    }
    println!("the sharpest bend in a slack rope is {sharpest:.1}°");
    assert!(pulls > 100 && sharpest < 25.0);
}

#[test]
fn bites_rings_skips_and_pigeons_each_throw_their_own_debris() {
    let mut feathers = 0;
    watch(0, CameraSettings::default(), |session| {
        for event in &session.events {
            match event {
                Event::Bit { .. } => assert!(has_fresh(session, FragmentKind::Spark)),
                Event::Ring { .. } => assert!(has_fresh(session, FragmentKind::Shard)),
                _ => {}
            }
        }
        let has_bitten_a_wall = |event: &Event| {
            session.state.ropes().any(|rope| {
                matches!(*event, Event::Bit { anchor, .. } if anchor == rope.anchor)
                    && rope.normal != DVec3::ZERO
            })
        };
        let has_chips = has_fresh(session, FragmentKind::Chip);
        assert_eq!(has_chips, session.events.iter().any(has_bitten_a_wall));
        feathers += u32::from(has_fresh(session, FragmentKind::Feather));
    });
    assert!(feathers > 10);

    let mut session = session(&[]);
    let at_sea = DVec3::new(session.city.plan.half_width + 40.0, 0.0, 0.0);
    session.jump_to(State::new(at_sea, DVec3::new(0.0, -6.0, 35.0), &session.world));
    let skips = |session: &mut Session| {
        session.tick_unrecorded(Command::default());
        session.events.iter().any(|event| matches!(event, Event::Skipped { .. }))
    };
    assert!((0..120).any(|_| skips(&mut session)) && has_fresh(&session, FragmentKind::Droplet));
}

#[test]
fn the_ball_looks_at_its_anchor_and_a_hard_landing_makes_it_wince_squash_and_spark() {
    let mut session = session(&[]);
    let aim = session.aim();
    for _ in 0..60 {
        session.tick(Command::new(Buttons::default(), aim, DVec2::ZERO));
    }
    let gaze = session.ambient.character.gaze.as_dvec3();
    while !session.state.is_hooked() {
        session.tick(Command::new(Buttons::default().with(Button::Left), aim, DVec2::ZERO));
    }
    assert!(
        gaze.dot(session.state.ropes().next().unwrap().tug(session.state.ball.position)) > 0.95
    );

    let above = session.start.start + DVec3::Y * 2.0;
    session.jump_to(State::new(above, DVec3::NEG_Y * 30.0, &session.world));
    while !session.events.iter().any(Event::is_hard_hit) {
        session.tick_unrecorded(Command::default());
    }
    let stretch = session.frame().ball_stretch;
    assert!(stretch.y.abs() > 0.99 && stretch.w < -0.3 && has_fresh(&session, FragmentKind::Spark));
    assert_eq!(session.ambient.character.expression, Expression::Wincing);
    (0..600).for_each(|_| session.tick_unrecorded(Command::default()));
    let character = &session.ambient.character;
    assert!(character.expression == Expression::Alert && character.stretch.abs() < 0.01);
}

/// The picture after two seconds of level flight, high above the city.
fn flying_at(speed: f64, settings: CameraSettings) -> Frame {
    let mut session = session(&[]);
    session.camera = crate::view::ChaseCamera::new(settings, DVec3::X);
    session.jump_to(State::new(DVec3::Y * 900.0, DVec3::X * speed, &session.world));
    session.update_camera(1.0, 2.0);
    session.frame()
}

#[test]
fn the_lens_the_streaks_and_the_blur_all_grow_with_speed_and_comfort_turns_them_off() {
    let signs = |frame: Frame| {
        let streaks = frame.wires.iter().filter(|wire| wire.start.y > 800.0).count();
        Vec3::new(frame.eye.field_of_view, streaks as f32, frame.eye_travel.length())
    };
    let speeds = [20.0, 40.0, 60.0];
    let [slow, middle, fast] = speeds.map(|it| signs(flying_at(it, CameraSettings::default())));
    assert!(middle.cmpgt(slow * 1.1).all() && fast.cmpgt(middle * 1.1).all());
    let steady = speeds.map(|it| signs(flying_at(it, CameraSettings::default().steadied())));
    assert_eq!(steady, [Vec3::X * steady[0].x; 3]);
}

#[test]
fn no_lamp_of_a_ring_and_no_turn_sign_flashes_over_three_times_a_second() {
    const SECONDS: usize = 4;
    let (course, mut history) = (CITY.numbered(0), Vec::<Vec<f32>>::new());
    let corner = course.via.iter().position(|via| !via.is_empty()).unwrap();
    let state = State::resuming(course.start, DVec3::X, corner, &course.world, &Tuning::default());
    for step in 0..60 * SECONDS {
        let mut frame = Frame { seconds: step as f32 / 60.0, ..Frame::default() };
        crate::view::add_race_rings(&mut frame, &course, &state.race);
        let is_light = |item: &&crate::frame::Item| {
            item.model == Model::Ring || item.instance.flags & Instance::EMISSIVE != 0
        };
        let lamps = frame.movers.iter().filter(is_light).map(|it| f32::from(it.instance.tint[3]));
        history.push(lamps.chain(frame.wires.iter().map(|wire| wire.glow)).collect());
    }
    let flashes = |light: usize| {
        let mut levels: Vec<f32> = history.iter().map(|lights| lights[light]).collect();
        levels.dedup();
        levels.array_windows().filter(|[before, now, after]| now > before && now > after).count()
    };
    assert!((1..=3 * SECONDS).contains(&(0..history[0].len()).map(flashes).max().unwrap()));
}
