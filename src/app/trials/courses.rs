//! The default courses, as the pilots find them. tools/fly-courses flies a hundred others.

use rayon::prelude::*;

use super::{CITY, FIRST_RUN};
use crate::app::flight;
use crate::autopilot::{Human, Moves, Trick};
use crate::city::COURSES;
use crate::records::{self, Run, Verdict};
use crate::sim::{Command, Tuning};

#[test]
fn the_autopilot_swings_round_every_course_and_tricks_pay() {
    let fly = |course: usize| {
        let flight = flight::fly(&CITY, course, &Tuning::default(), Moves::ALL);
        let run = flight.run.unwrap_or_else(|| panic!("course {course} was not finished"));
        assert!(
            flight.airborne_share >= 0.9 && flight.mean_speed >= 25.0 && flight.hard_hits <= 1,
            "course {course}"
        );
        assert!((20.0..=90.0).contains(&run.header.seconds()), "course {course}");
        assert!(
            run.commands
                .chunks(48)
                .all(|decision| decision.iter().all(|&command| command == decision[0]))
        );
        assert_eq!(records::verify(&run, &CITY), Verdict::Holds);
        let bare = flight::fly(&CITY, course, &Tuning::default(), Moves::HOOKS_ONLY).end.race;
        println!(
            "{:2}: {:.3} s at {:.0} m/s; {:.3} s with hooks alone",
            course + 1,
            run.header.seconds(),
            flight.mean_speed,
            bare.seconds
        );
        bare.finished && run.header.seconds() <= 0.9 * bare.seconds
    };
    assert!((0..COURSES).into_par_iter().filter(|&course| fly(course)).count() >= 4);
}

#[test]
fn a_clumsy_pilot_earns_bronze_on_the_first_three_courses() {
    (0..3).into_par_iter().for_each(|course| {
        let mut run = flight::fly(&CITY, course, &Tuning::default(), Moves::ALL).run.unwrap();
        flight::set_medals(&mut run, &CITY);
        let medals = run.header.medals.unwrap();
        assert!(run.header.milliseconds() < medals[0] && medals.is_sorted());
        // These attempts have other errors than those that set the medal.
        let times = [10, 11, 12, 13, 14].map(|attempt| {
            flight::with_task(&CITY, course, &Tuning::default(), |task| {
                Human::CLUMSY.fly(task, attempt)
            })
        });
        println!("{}: medals {medals:?}, clumsy {times:.1?}", course + 1);
        assert!(
            times
                .iter()
                .flatten()
                .filter(|&&seconds| seconds * 1000.0 <= f64::from(medals[2]))
                .count()
                >= 3
        );
    });
}

#[test]
fn the_later_courses_reward_the_trick_that_they_are_about() {
    let cases: [(usize, &[Trick]); 4] =
        [(5, &[Trick::Wrap]), (7, &[Trick::Pull]), (8, &[Trick::Boost]), (10, &[Trick::Pull])];
    for (course, tricks) in cases {
        let [with, without] = [Human::PRACTISED, Human::PRACTISED.without(tricks)].map(|pilot| {
            let fly = |attempt| {
                flight::with_task(&CITY, course - 1, &Tuning::default(), |task| {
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
fn a_run_that_has_been_tampered_with_does_not_hold() {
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
