//! Tests that each drill can be passed by making its move, and in no lazier way.

use glam::DVec2;

use super::*;
use crate::math::Random;
use crate::sim::{self, Button, Buttons, Command, State, TICKS_PER_SECOND, Tuning};
use crate::tests::gameplay::CITY;

fn sites() -> impl Iterator<Item = Site> {
    assert_eq!(CITY.id, SCHOOL_CITY);
    Drill::ALL.iter().map(|&drill| Site::of(drill, &CITY, &Tuning::default()))
}

/// Plays a drill for `seconds`, starting it again after each failure as the game does.
fn passes(site: &Site, seconds: u32, mut command: impl FnMut(&State) -> Command) -> bool {
    let (tuning, mut events) = (Tuning::default(), Vec::new());
    let (mut state, mut check) = (site.start.clone(), Check::new(site));
    for _ in 0..seconds * TICKS_PER_SECOND {
        let command = command(&state);
        sim::step(&mut state, command, &site.course.world, &tuning, &mut events);
        check.watch(&state, &events, &tuning);
        match check.outcome {
            Some(Outcome::Passed) => return true,
            Some(Outcome::Failed(_)) => (state, check) = (site.start.clone(), Check::new(site)),
            None => {}
        }
    }
    false
}

#[test]
fn every_drill_is_passed_by_its_ghost_and_with_auto_aim_and_failed_by_idling() {
    let mut faults = Vec::new();
    for site in sites() {
        for aiming in [Aiming::ByHand, Aiming::Auto] {
            let ghost = Demonstration::of(&site, &Tuning::default(), aiming);
            let commands = ghost.map(|ghost| ghost.commands).unwrap_or_default();
            let replay = |state: &State| commands.get(state.tick as usize).copied();
            if !passes(&site, 10, |state| replay(state).unwrap_or_default()) {
                faults.push((site.drill, aiming == Aiming::Auto));
            }
        }
        assert!(!passes(&site, 10, |_| Command::default()), "{:?}", site.drill);
    }
    assert_eq!(faults, []);
}

/// A masher aims and steers well, but presses and lets go each of some buttons every 0.03 to 0.3 s.
#[test]
fn no_drill_is_passed_by_mashing() {
    let mashers = std::env::var("GRAPNEL_MASHERS").map_or(8, |count| count.parse().unwrap());
    let all = [Button::Left, Button::Right, Button::Jump, Button::Boost, Button::ReelIn];
    let mut passed = Vec::new();
    for (site, masher) in sites().flat_map(|site| {
        let site = std::rc::Rc::new(site);
        (0..mashers).map(move |masher| (site.clone(), masher))
    }) {
        let mut random = Random::new(masher, "mashing", 0);
        let used: Vec<Button> =
            all.into_iter().filter(|_| masher == 0 || random.chance(0.7)).collect();
        let mut buttons = Buttons::default().set(Button::AutoAim, masher % 2 == 1);
        let (mut waits, heading) = (vec![0; used.len()], site.course.data.heading);
        let mash = |state: &State| {
            for (&button, wait) in used.iter().zip(&mut waits) {
                if *wait == 0 {
                    buttons = buttons.set(button, !buttons.contains(button));
                    *wait = random.integer(4, 36);
                }
                *wait -= 1;
            }
            let ahead = site.target - site.start.ball.position;
            let to_target = site.target - state.ball.position;
            let aim = if to_target.dot(heading) > 0.0 { to_target } else { ahead };
            Command::new(buttons, aim, DVec2::new(heading.x, heading.z))
        };
        if passes(&site, 15, mash) {
            passed.push((site.drill, masher));
        }
    }
    println!("{} of {} mashers passed", passed.len(), mashers as usize * Drill::ALL.len());
    assert_eq!(passed, []);
}

#[test]
fn a_plain_swing_passes_no_drill_of_another_move() {
    let tuning = Tuning::default();
    let plain = Demonstration::of(&Site::of(Drill::Fling, &CITY, &tuning), &tuning, Aiming::ByHand);
    let commands = plain.unwrap().commands;
    let passed = sites().filter(|site| {
        passes(site, 4, |state| commands.get(state.tick as usize).copied().unwrap_or_default())
    });
    let passed: Vec<Drill> = passed.map(|site| site.drill).collect();
    let tricks =
        [Drill::Chain, Drill::Pull, Drill::TwoHooks, Drill::Boost, Drill::Reel, Drill::Dive];
    assert!(
        passed.contains(&Drill::Fling) && !tricks.iter().any(|it| passed.contains(it)),
        "{passed:?}"
    );
}
