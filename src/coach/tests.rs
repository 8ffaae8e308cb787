//! Plants one known mistake in the autopilot's run, has the autopilot fly on from there, and checks
//! that the coach's first tip names that mistake at that place. `tools/check-coach` plants more.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::*;
use crate::autopilot::{self, CourseTask, Moves, PilotStyle};
use crate::city::Course;
use crate::math::{Random, Ray, Vector, trig};
use crate::records::Recorder;
use crate::sim::{self, Button, Buttons, Command, Event, State, Tuning};
use crate::tests::gameplay::{CITY, FIRST_RUN, ace};

const PLANTED: [Mistake; 4] =
    [Mistake::LetGoEarly, Mistake::RopeTooShort, Mistake::ScrapedAWall, Mistake::WideLine];
/// The courses that mistakes are planted in, from 0: those along streets, and for a wide line those
/// with room beside the route.
const STREET_COURSES: [usize; 10] = [0, 1, 2, 3, 4, 5, 10, 11, 12, 17];
const OPEN_COURSES: [usize; 10] = [5, 6, 7, 8, 9, 13, 14, 16, 18, 19];
/// A planted mistake that the autopilot makes up for, to within this time, is no mistake (s).
const MIN_COST: f64 = 0.5;
/// A tip names the place if it is within this distance of where the mistake was made (m).
const SAME_PLACE: f64 = 45.0;
/// Two planted mistakes of one kind are at least this far apart (m).
const NEW_PLACE: f64 = 20.0;

/// A run that is being put together.
struct Flight {
    course: Arc<Course>,
    state: State,
    commands: Vec<Command>,
    events: Vec<Event>,
    /// The points through which the autopilot flies on.
    via: Vec<Vec<DVec3>>,
}

impl Flight {
    fn step(&mut self, command: Command) {
        sim::step(
            &mut self.state,
            command,
            &self.course.world,
            &Tuning::default(),
            &mut self.events,
        );
        self.commands.push(command);
    }

    fn hold(&mut self, buttons: &[Button], aim: DVec3, way: DVec3) {
        let way = way.level().normalize_or_zero();
        let buttons: Buttons = buttons.iter().copied().collect();
        self.step(Command::new(buttons, aim, DVec2::new(way.x, way.z)));
    }

    fn coast(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.hold(&[], DVec3::Y, self.state.ball.velocity));
    }

    fn has_hit(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Hit { .. }))
    }

    /// Makes the mistake, and returns the places where it was made. `None` if it cannot be made here.
    fn make(
        &mut self,
        mistake: Mistake,
        rest: &[Command],
        random: &mut Random,
    ) -> Option<Vec<DVec3>> {
        let mut rest = rest.iter().copied();
        if mistake == Mistake::LetGoEarly {
            // The rope is dropped on the way down, part of the way through a swing.
            let level = random.between(0.5, 0.8);
            while self.state.ropes().next().is_none_or(|it| (it.charge() - level).abs() > 0.01) {
                self.step(rest.next()?);
            }
            self.state.ropes().all(|rope| rope.climb(self.state.ball) < 0.0).then_some(())?;
            let place = self.state.ball.position;
            self.coast(48);
            return Some(vec![place]);
        }
        if mistake == Mistake::ScrapedAWall {
            // The buttons stay as they were, but the stick is pushed to one side.
            let sign = random.sign();
            for command in rest.take(100) {
                let velocity = self.state.ball.velocity;
                let side = (velocity.cross(DVec3::Y) * sign).normalize();
                self.step(Command::new(command.buttons, command.aim(), DVec2::new(side.x, side.z)));
                if self.has_hit() {
                    let slowed = velocity.length() - self.state.ball.velocity.length();
                    return (!self.state.grounded && slowed > 3.0)
                        .then(|| vec![self.state.ball.position]);
                }
            }
            return None;
        }
        // The other mistakes are made in place of the swing that follows a fling.
        while !self.events.iter().any(|event| matches!(event, Event::Flung { strength: 0.4.., .. }))
        {
            self.step(rest.next()?);
        }
        (!self.state.is_hooked()).then_some(())?;
        self.coast(random.integer(14, 40));
        let (ball, travel) =
            (self.state.ball.position, self.state.ball.velocity.level().normalize());
        let side = travel.cross(DVec3::Y) * random.sign();
        match mistake {
            Mistake::RopeTooShort => {
                let mut aims = (0..12).map(|_| {
                    let way = travel * random.between(0.8, 2.0) + side * random.sign();
                    trig::raised(way.normalize(), random.between(0.3, 0.7))
                });
                let aim = aims.find(|&direction| {
                    let wall =
                        self.course.world.hold_along(Ray { origin: ball, direction, length: 22.0 });
                    wall.is_some_and(|wall| wall.distance > 12.0)
                })?;
                for _ in 0..random.integer(50, 80) {
                    self.hold(&[Button::Left], aim, travel);
                    // An aim assist may have drawn the hook to something further off.
                    let is_short = self.state.ropes().all(|rope| rope.anchor.distance(ball) < 23.0);
                    (is_short && !self.has_hit()).then_some(())?;
                }
                self.coast(1);
                Some(vec![ball])
            }
            _ => {
                let next = self.state.race.first_left;
                let ring = self.course.data.rings.get(next)?.center;
                let bend = ball.midpoint(ring) + side * random.between(45.0, 75.0);
                let is_clear = |to: DVec3| self.course.world.obstacle(bend, to).is_none();
                (ball.distance(ring) > 80.0 && is_clear(ball) && is_clear(ring)).then_some(())?;
                self.via[next] = vec![ball, bend];
                Some(vec![ball, ball.midpoint(bend), bend])
            }
        }
    }
}

/// A run with a mistake in it, and the good run that it was made from.
struct Planted {
    run: Run,
    good: Run,
    /// The course ends two rings after the mistake. Further on, the autopilot's new plan would differ
    /// from its old one by as much as a mistake costs, and the run would have more than one.
    course: Course,
    places: Vec<DVec3>,
}

fn cut_short(course: &Course, rings: usize) -> Course {
    let (mut data, mut world, via) =
        (course.data.clone(), course.world.clone(), course.via.clone());
    data.rings.truncate(rings);
    world.rings.truncate(rings);
    Course { data, world, via, ..*course }
}

/// `None` if the mistake cannot be made with this seed, or only near one of the places `used` before.
fn plant(mistake: Mistake, seed: u64, courses: usize, used: &[DVec3]) -> Option<Planted> {
    let (mut random, tuning) = (Random::new(seed, "mistakes", mistake as u64), Tuning::default());
    let choice = if mistake == Mistake::WideLine { OPEN_COURSES } else { STREET_COURSES };
    let index = random.pick(&choice[..courses]);
    let (course, good) = (CITY.numbered(index), ace(index).run.as_ref().unwrap());
    let start = State::resting_on(course.start, &course.world);
    let mut flight = Flight {
        state: start.clone(),
        commands: Vec::new(),
        events: Vec::new(),
        via: course.via.clone(),
        course: course.clone(),
    };
    let (first, rest) =
        good.commands.split_at((good.commands.len() as f64 * random.between(0.08, 0.85)) as usize);
    first.iter().for_each(|&command| flight.step(command));
    let places = flight.make(mistake, rest, &mut random)?;
    let is_new = used.iter().all(|place| place.distance(places[places.len() - 1]) > NEW_PLACE);
    (is_new && !flight.state.race.finished).then_some(())?;

    let course = cut_short(&course, flight.state.race.rings + 2);
    let task = CourseTask::new(
        &course.world,
        &tuning,
        PilotStyle::of(CITY.id.edition),
        start,
        &flight.via,
    );
    flight.commands.extend(autopilot::fly(&task.resumed_from(flight.state), Moves::ALL));
    let record = |commands: &[Command]| {
        Recorder::replay(&course, &tuning, commands, |_| DVec2::ZERO, |_, _| {})
            .run("", &course, &tuning)
    };
    let (run, good) = (record(&flight.commands)?, record(&good.commands)?);
    // The autopilot may cut a planted bend short, and has then made no mistake.
    let last_place = places[places.len() - 1];
    let passes =
        |tick| run.track.at(f64::from(tick) * sim::DT).ball.position.distance(last_place) < 25.0;
    (0..run.commands.len() as u32).any(passes).then_some(())?;
    (run.header.seconds() > good.header.seconds() + MIN_COST).then_some(Planted {
        run,
        good,
        course,
        places,
    })
}

#[test]
fn the_first_tip_names_a_planted_mistake_and_its_place() {
    let variable = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let (runs, first_seed) = (variable("GRAPNEL_MISTAKES", 1), variable("GRAPNEL_FIRST_SEED", 0));
    let courses = if runs == 1 { 1 } else { STREET_COURSES.len() };
    let named = PLANTED.par_iter().map(|&mistake| {
        let mut used = Vec::new();
        let planted = (first_seed as u64..first_seed as u64 + 100_000).filter_map(|seed| {
            let planted = plant(mistake, seed, courses, &used)?;
            used.extend(planted.places.last());
            Some((seed, planted))
        });
        let is_named = |(seed, Planted { run, good, course, places }): &(u64, Planted)| {
            let tip = Report::on_course(run, good, course).unwrap().tips.into_iter().next();
            let is_there =
                |tip: &Tip| places.iter().any(|place| place.distance(tip.position) < SAME_PLACE);
            let is_named = tip.as_ref().is_some_and(|tip| tip.cause == mistake && is_there(tip));
            if !is_named {
                println!("{mistake:?}, seed {seed}, at {}: {tip:?}", places[0]);
                let (own, end) =
                    (Telemetry::of(run, course).unwrap(), tip.map_or(0.0, |it| it.seconds));
                own.incidents_within([end - 3.0, end + 1.0])
                    .for_each(|it| println!("    {it:.2?}"));
            }
            is_named
        };
        let named = planted.take(runs).filter(is_named).count();
        println!("{mistake:?}: named in {named} of {runs}");
        named
    });
    let named: Vec<usize> = named.collect();
    assert!(named.iter().all(|named| 10 * named >= 9 * runs), "{named:?}");
}

#[test]
fn a_run_loses_nothing_against_itself_and_cannot_be_compared_across_courses() {
    let report = Report::new(&FIRST_RUN, &FIRST_RUN, &CITY).unwrap();
    assert!(report.behind == 0.0 && report.tips.is_empty() && report.segments.len() == 8);
    let mut other = Run::clone(&FIRST_RUN);
    other.header.course = 2;
    assert!(Report::new(&FIRST_RUN, &other, &CITY).is_err());
}
