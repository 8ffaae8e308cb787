//! Tests the default city's courses by flying them with the autopilot and the simulated human
//! pilots. tools/fly-courses does the same for other cities.

use std::sync::LazyLock;

use rayon::prelude::*;

use super::{CITY, FIRST_RUN, medals};
use crate::autopilot::{Habit, HumanPilot, Moves, Trick};
use crate::city::{COURSES, City, CityId};
use crate::edition::Edition;
use crate::play::RunStats;
use crate::play::autopilot_run::{self, AutopilotRun};
use crate::records::{self, Run, Verdict};
use crate::sim::{Command, Tuning};

/// The autopilot's flight of each default course.
static AUTOPILOT_RUNS: LazyLock<Vec<AutopilotRun>> =
    LazyLock::new(|| (0..COURSES).map(|course| fly(course, Moves::ALL)).collect());

fn fly(course: usize, moves: Moves) -> AutopilotRun {
    autopilot_run::fly(&CITY, course, &Tuning::default(), moves)
}

/// The flight's time, or infinity if it did not finish.
fn seconds(flight: &AutopilotRun) -> f64 {
    flight.run.as_ref().map_or(f64::INFINITY, |run| run.header.seconds())
}

#[test]
fn the_autopilot_wins_the_default_courses_with_long_swings() {
    for (course, flight @ AutopilotRun { run, stats, .. }) in AUTOPILOT_RUNS.iter().enumerate() {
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
        AUTOPILOT_RUNS.iter().map(|flight| measure(&flight.stats, seconds(flight))).sum::<f64>()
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
    assert!(AUTOPILOT_RUNS[3].stats.top_speed > 60.0, "The Dive");
}

#[test]
fn the_autopilot_is_a_fifth_slower_with_no_long_holds() {
    for (course, best) in AUTOPILOT_RUNS.iter().enumerate() {
        let tapping = seconds(&fly(course, Moves { longest_hold: 0.6, ..Moves::ALL }));
        println!("{:2}: {:.2} times as long", course + 1, tapping / seconds(best));
        assert!(tapping >= 1.2 * seconds(best));
    }
}

/// This is a control: the tests above mean something only if the autopilot stops swinging when the
/// rules make something else faster.
#[test]
fn under_the_rules_of_edition_1_the_same_autopilot_spams_its_hooks() {
    // The city is edition 1's, and its id picks the newest autopilot.
    let city =
        City { id: CITY.id, ..City::generate(CityId { edition: Edition::First, ..CITY.id }) };
    let flight = autopilot_run::fly(&city, 0, &Tuning::of(Edition::First), Moves::ALL);
    let (long_swing_fraction, hooks) =
        (flight.stats.long_swing_share, flight.stats.hooks_fired as f64 / seconds(&flight));
    println!("long swings {long_swing_fraction:.2}, {hooks:.2} hooks a second");
    assert!(long_swing_fraction < 0.4 && hooks > 1.5);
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
fn a_clumsy_pilot_earns_bronze_on_the_first_three_courses() {
    for course in 0..3 {
        let medals = medals(course);
        assert!(seconds(&AUTOPILOT_RUNS[course]) < medals[0] && medals.is_sorted());
        // These attempts use other seeds than the ones that set the medal.
        let times = [10, 11, 12, 13, 14].map(|attempt| {
            autopilot_run::with_task(&CITY, course, &Tuning::default(), |task| {
                HumanPilot::CLUMSY.fly(task, attempt)
            })
        });
        println!("{}: medals {medals:?}, clumsy {times:.1?}", course + 1);
        assert!(times.iter().flatten().filter(|&&seconds| seconds <= medals[2]).count() >= 3);
    }
}

#[test]
fn no_pilot_is_lost_in_a_city_of_one_block() {
    let city = City::newest(35, 1);
    for course in [3, 7] {
        let run = autopilot_run::fly(&city, course, &Tuning::default(), Moves::ALL).run.unwrap();
        let splits = [&[0], &run.header.splits[..]].concat();
        let gaps: Vec<u32> = splits.array_windows().map(|[from, to]| to - from).collect();
        assert!(gaps.iter().all(|gap| (500..20_000).contains(gap)), "{gaps:?}");
    }
}

#[test]
fn the_later_courses_of_edition_1_reward_the_trick_that_they_are_about() {
    let city = City::generate(CityId { edition: Edition::First, ..CITY.id });
    let tuning = Tuning::of(Edition::First);
    let cases: [(usize, &[Trick]); 4] =
        [(5, &[Trick::Wrap]), (7, &[Trick::Pull]), (8, &[Trick::Boost]), (10, &[Trick::Pull])];
    for (course, tricks) in cases {
        let [with, without] =
            [HumanPilot::PRACTISED, HumanPilot::PRACTISED.without(tricks)].map(|pilot| {
                let fly = |attempt| {
                    autopilot_run::with_task(&city, course - 1, &tuning, |task| {
                        pilot.fly(task, attempt)
                    })
                };
                let mut times: Vec<f64> = (0..7)
                    .into_par_iter()
                    .map(|attempt| fly(attempt).unwrap_or(f64::INFINITY))
                    .collect();
                times.sort_by(f64::total_cmp);
                times[3]
            });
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
