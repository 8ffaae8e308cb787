//! Tests the default city's courses by flying them with the autopilot and the simulated human
//! pilots. tools/check-courses runs their long form, and tools/prove-courses flies other cities.

use std::ops::Range;

use rayon::prelude::*;

use super::{CITY, FIRST_RUN, ace, medals};
use crate::autopilot::{self, CourseTask, Habit, HumanPilot, Moves, PilotStyle, Trick};
use crate::city::{City, CityId, Course, Cup, cups};
use crate::edition::Edition;
use crate::play::RunStats;
use crate::play::autopilot_run::{self, AutopilotRun};
use crate::records::{self, Run, Verdict};
use crate::sim::{Command, State, Tuning};

const COURSES: Range<usize> = 0..24;
/// The attempts that test a medal. They use other seeds than the ones that set it.
const ATTEMPTS: Range<u64> = 10..15;

/// Every `step`th of `courses`, or all of them when tools/check-courses runs the tests.
fn sample(courses: Range<usize>, step: usize) -> Vec<usize> {
    courses
        .step_by(if std::env::var_os("GRAPNEL_ALL_COURSES").is_some() { 1 } else { step })
        .collect()
}

fn fly(course: usize, moves: Moves) -> AutopilotRun {
    autopilot_run::fly(&CITY.numbered(course), &Tuning::default(), moves)
}

/// A human pilot's times, the best first. An attempt that does not finish takes for ever.
fn times(pilot: HumanPilot, course: &Course, attempts: Range<u64>) -> Vec<f64> {
    let tuning = Tuning::of(course.data.city.edition);
    let fly = |attempt| {
        pilot.fly(&autopilot_run::task(course, &tuning), attempt).unwrap_or(f64::INFINITY)
    };
    let mut times: Vec<f64> = attempts.into_par_iter().map(fly).collect();
    times.sort_by(f64::total_cmp);
    times
}

/// The flight's time, or infinity if it did not finish.
fn seconds(flight: &AutopilotRun) -> f64 {
    flight.run.as_ref().map_or(f64::INFINITY, |run| run.header.seconds())
}

#[test]
fn the_autopilot_wins_the_default_courses_with_long_swings() {
    let flights: Vec<&AutopilotRun> = COURSES.into_par_iter().map(ace).collect();
    for (course, flight @ AutopilotRun { run, stats, .. }) in flights.iter().enumerate() {
        println!(
            "{:2}: {:.3} s at {:.1} m/s, and {:.1} at most",
            course + 1,
            seconds(flight),
            stats.mean_speed,
            stats.top_speed
        );
        assert!((20.0..=90.0).contains(&seconds(flight)));
        assert!(stats.airborne_share >= 0.9 && stats.mean_speed >= 25.0 && stats.hard_hits <= 1);
        let run = run.as_ref().unwrap();
        assert!(run.commands.chunks(24).all(|held| held.iter().all(|&it| it == held[0])));
        assert_eq!(records::verify(run, &CITY), Verdict::Holds);
    }
    let sum = |measure: fn(&RunStats, f64) -> f64| {
        flights.iter().map(|flight| measure(&flight.stats, seconds(flight))).sum::<f64>()
    };
    let time = sum(|_, seconds| seconds);
    let long_swing_fraction =
        sum(|it, _| it.long_swing_share * it.rope_seconds) / sum(|it, _| it.rope_seconds);
    let hooks = sum(|it, _| it.hooks_fired as f64) / time;
    let speed = sum(|it, seconds| it.mean_speed * seconds) / time;
    let paired = sum(|it, seconds| it.two_hook_share * seconds) / time;
    println!(
        "long swings {long_swing_fraction:.2}, {hooks:.2} hooks a second, {speed:.1} m/s, two hooks {paired:.2}"
    );
    assert!(
        long_swing_fraction >= 0.6
            && hooks <= 1.2
            && (35.0..=50.0).contains(&speed)
            && paired > 0.02
    );
    assert!(flights[14].stats.top_speed > 60.0, "The Dive");
}

#[test]
fn the_autopilot_is_a_fifth_slower_with_no_long_holds() {
    sample(COURSES, 3).into_par_iter().for_each(|course| {
        let best = ace(course);
        let tapping = seconds(&fly(course, Moves { longest_hold: 0.6, ..Moves::ALL }));
        println!("{:2}: {:.2} times as long", course + 1, tapping / seconds(best));
        assert!(tapping >= 1.2 * seconds(best));
    });
}

/// This is a control: the tests above mean something only if the autopilot stops swinging when the
/// rules make something else faster.
#[test]
fn under_the_rules_of_edition_1_the_same_autopilot_spams_its_hooks() {
    let (course, tuning) = (
        City::generate(CityId { edition: Edition::First, ..CITY.id }).numbered(0),
        Tuning::of(Edition::First),
    );
    let start = State::resting_on(course.start, &course.world);
    let task = CourseTask::new(
        &course.world,
        &tuning,
        PilotStyle::of(Edition::NEWEST),
        start.clone(),
        &course.via,
    );
    let (mut states, mut events) = (vec![start], Vec::new());
    let commands = autopilot::fly(&task, Moves::ALL);
    records::Recorder::replay(
        &course,
        &tuning,
        &commands,
        |_| glam::DVec2::ZERO,
        |state, happened| {
            states.push(state.clone());
            events.extend_from_slice(happened);
        },
    );
    let (stats, race) = (RunStats::of(&states, &events, &tuning), &states[states.len() - 1].race);
    let (long_swing_fraction, hooks) =
        (stats.long_swing_share, stats.hooks_fired as f64 / race.seconds);
    assert!(race.finished);
    println!("long swings {long_swing_fraction:.2}, {hooks:.2} hooks a second");
    // Single flights range from 0.25 to 0.5, so the bound is the target that edition 2 has to meet.
    assert!(long_swing_fraction < 0.6 && hooks > 1.5);
}

#[test]
fn a_pilot_that_only_pulls_or_that_flutters_boost_misses_silver() {
    for (course, habit) in
        (0..3).flat_map(|course| [(course, Habit::Pull), (course, Habit::Flutter)])
    {
        let time = seconds(&fly(course, Moves { habit: Some(habit), ..Moves::ALL }));
        let [_, silver, _] = medals(course);
        println!("{}: {habit:?} takes {time:.1} s, and silver is {silver:.1} s", course + 1);
        assert!(time > silver);
    }
}

#[test]
fn a_clumsy_pilot_earns_bronze_through_the_first_cup() {
    for course in sample(cups(Edition::NEWEST)[0].courses.clone(), 2) {
        let (medals, times) =
            (medals(course), times(HumanPilot::CLUMSY, &CITY.numbered(course), ATTEMPTS));
        println!("{}: medals {medals:?}, clumsy {times:.1?}", course + 1);
        assert!(seconds(ace(course)) < medals[0] && medals.is_sorted());
        assert!(times[2] <= medals[2], "most attempts should earn it");
    }
}

#[test]
fn a_practised_pilot_earns_silver_through_the_last_cup() {
    let missed =
        sample(cups(Edition::NEWEST)[3].courses.clone(), 4).into_iter().filter(|&course| {
            let (medals, times) =
                (medals(course), times(HumanPilot::PRACTISED, &CITY.numbered(course), ATTEMPTS));
            println!(
                "{}: ace {:.1}, medals {medals:?}, practised {times:.1?}",
                course + 1,
                seconds(ace(course))
            );
            times[0] > medals[1]
        });
    assert_eq!(missed.collect::<Vec<_>>(), [0; 0], "one attempt of five should earn it");
}

#[test]
fn the_clumsy_pilot_is_slower_in_the_later_cups() {
    // An attempt that is given up counts as the speed at which the pilot gives up.
    let speed = |course: usize| {
        let course = CITY.numbered(course);
        let times = times(HumanPilot::CLUMSY, &course, 20..24);
        times.iter().map(|seconds| (course.length() / seconds).max(13.0)).sum::<f64>()
            / times.len() as f64
    };
    let mean_speed = |cup: &Cup| {
        let courses = sample(cup.courses.clone(), 3);
        courses.iter().copied().map(speed).sum::<f64>() / courses.len() as f64
    };
    let speeds: Vec<f64> = cups(Edition::NEWEST).iter().map(mean_speed).collect();
    println!("mean speeds by cup: {speeds:.1?}");
    assert!(speeds[..3].iter().all(|&earlier| earlier > speeds[3]));
}

#[test]
fn each_course_that_names_a_trick_is_a_tenth_faster_with_it() {
    let words: [(&str, &[Trick]); 6] = [
        ("boost", &[Trick::Boost]),
        ("pull", &[Trick::Pull]),
        ("reel", &[Trick::Reel]),
        ("wrap", &[Trick::Wrap]),
        ("line", &[Trick::Line]),
        ("skip", &[Trick::Skip]),
    ];
    let mut named = Vec::new();
    for course in COURSES.map(|course| CITY.numbered(course)) {
        let description = course.data.description.to_lowercase();
        for (word, tricks) in words.into_iter().filter(|(word, _)| description.contains(word)) {
            let [with, without] = [HumanPilot::PRACTISED, HumanPilot::PRACTISED.without(tricks)]
                .map(|pilot| times(pilot, &course, 0..5));
            println!("{}: {with:.1?} with {word}, and {without:.1?} without", course.data.name);
            named.push((word, with[2] < 0.9 * without[2]));
        }
    }
    assert_eq!(named, [("line", true), ("skip", true), ("pull", true)]);
}

#[test]
fn no_pilot_is_lost_in_a_city_of_one_block() {
    let city = City::newest(35, 1);
    for course in [0, 7, 17] {
        let run =
            autopilot_run::fly(&city.numbered(course), &Tuning::default(), Moves::ALL).run.unwrap();
        let splits = [&[0], &run.header.splits[..]].concat();
        let gaps: Vec<u32> = splits.array_windows().map(|[from, to]| to - from).collect();
        assert!(gaps.iter().all(|&gap| gap < 20_000 && (gap >= 500 || course == 17)), "{gaps:?}");
    }
}

#[test]
fn the_later_courses_of_edition_1_reward_the_trick_that_they_are_about() {
    let city = City::generate(CityId { edition: Edition::First, ..CITY.id });
    let cases: [(usize, &[Trick]); 4] =
        [(5, &[Trick::Wrap]), (7, &[Trick::Pull]), (8, &[Trick::Boost]), (10, &[Trick::Pull])];
    for (course, tricks) in cases {
        let [with, without] = [HumanPilot::PRACTISED, HumanPilot::PRACTISED.without(tricks)]
            .map(|pilot| times(pilot, &city.numbered(course - 1), 0..7)[3]);
        println!("{course}: {with:.1} s with {tricks:?}, and {without:.1} s without");
        assert!(with < 0.9 * without);
    }
}

#[test]
fn a_run_that_has_been_tampered_with_fails_to_verify() {
    let verdict = |change: fn(&mut Run)| {
        let mut run = Run::clone(&FIRST_RUN);
        change(&mut run);
        records::verify(&run, &CITY)
    };
    let changes: [fn(&mut Run); 5] = [
        |run| run.header.splits[7] -= 1,
        |run| run.header.hash = "0".into(),
        |run| run.commands[100] = Command::default(),
        |run| run.commands.push(Command::default()),
        |run| *run.header.tuning.get_mut("gravity").unwrap() += 0.5,
    ];
    assert!(changes.into_iter().all(|change| matches!(verdict(change), Verdict::Fails(_))));
    assert_eq!(
        [verdict(|_| {}), verdict(|run| run.header.rules += 1)],
        [Verdict::Holds, Verdict::Unknown]
    );
}

#[test]
fn verifying_names_the_ring_at_which_a_run_diverges() {
    let diverges_at = |change: &dyn Fn(&mut Run)| {
        let mut run = Run::clone(&FIRST_RUN);
        change(&mut run);
        let Verdict::Fails(failure) = records::verify(&run, &CITY) else { panic!("it holds") };
        (failure.diverges_at, failure.to_string())
    };
    // One unit less of one tick's steering is far too little to move a split.
    let tick = FIRST_RUN.header.splits[4] as usize * 120 / 1000 - 6;
    let (ring, words) = diverges_at(&|run| {
        let mut parts = run.commands[tick].to_parts();
        parts[4..].iter_mut().for_each(|part| *part -= 1);
        run.commands[tick] = Command::from_parts(parts);
    });
    assert!(ring == Some(5) && words.contains("between ring 4 and ring 5"), "{words}");
    assert_eq!(diverges_at(&|run| run.header.ring_hashes[2] = "0".into()).0, Some(3));
}
