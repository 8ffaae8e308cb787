//! Plays a new player's first hour in the real window, by key events alone: three drills, course 1
//! until it wins a medal, the coach's practice, a reward, and a second launch.
//!
//! Usage: cargo build && xvfb-run -a cargo run --example first-hour -- target/debug/grapnel
//!
//! It plays in real time, so a busy machine makes it play worse. That is why it is not a test.

mod pilot;
mod window;

use std::process::Command;

use pilot::Pilot;
use serde_json::Value;
use window::Window;

const MAX_RACES: usize = 12;

fn main() {
    let game = std::env::args().nth(1).expect("name the grapnel binary");
    let home = tempfile::tempdir().unwrap();
    let course = Command::new(&game)
        .args(["courses", "1", "--json"])
        .env("GRAPNEL_HOME", home.path())
        .output();
    let course: Value = serde_json::from_slice(&course.unwrap().stdout).unwrap();

    let mut window = Window::open(&game, home.path());
    window.choose("Play with a trackpad");
    window.press("F3");
    for _ in 0..3 {
        let drill = window.wait_for("drill");
        Pilot::default().fly(&mut window, "drill_passed");
        println!("passed the drill {}", drill["drill"]);
        window.wait_for("menu");
        window.press("Return");
    }

    window.wait_for("started");
    for race in 1.. {
        let saved = Pilot::on(&course["courses"][0]).fly(&mut window, "saved");
        let medals = window.seen_within("medals", 90.0);
        println!(
            "race {race}: {} s, medals: {}",
            saved["seconds"],
            medals.as_ref().map_or(&Value::Null, |it| &it["total"])
        );
        if medals.is_some() {
            break;
        }
        assert!(race < MAX_RACES, "no medal was won");
        window.press("r");
        window.wait_for("started");
    }
    let tip = &window.seen_within("coached", 60.0).expect("the coach said nothing")["tips"][0];
    println!(
        "the coach: {} before ring {}, {:.2} s lost",
        tip["cause"],
        tip["ring"],
        tip["lost"].as_f64().unwrap()
    );
    window.press("t");
    let start = window.wait_for("practising");
    let practised =
        Pilot::on(&course["courses"][0]).resumed_at(&start).fly(&mut window, "practised");
    println!(
        "practised from {:.1} s, and gained {} s",
        start["t"].as_f64().unwrap(),
        practised["gain"]
    );

    window.wait_for("menu");
    ["Title screen", "Locker", "Scout ball", "Back", "Quit"]
        .into_iter()
        .for_each(|row| window.choose(row));
    window.wait_for_exit();
    let mut window = Window::open(&game, home.path());
    println!("after a relaunch, School: {}", window.select("School"));
    window.choose("Locker");
    println!("after a relaunch, Scout ball: {}", window.select("Scout ball"));
    print!("{}", std::fs::read_to_string(home.path().join("progress.toml")).unwrap());
}
