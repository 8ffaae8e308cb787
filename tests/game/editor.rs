//! Makes and shares a course in the real window, with real key and mouse events.

use super::program::Sandbox;
use super::xvfb::{Window, wait_until};

/// Turns the view down by some degrees for each step, or up if `steps` is negative. The steps are
/// small, so that the cursor stays inside the window.
fn look_down(window: &Window, steps: i32) {
    for _ in 0..steps.abs() {
        window.send(&format!("mousemove_relative -- 0 {} sleep 0.15", 30 * steps.signum()));
    }
    window.send("sleep 0.5");
}

/// Rolls off the start, which falls through the course's one ring. Returns the run's file.
fn finish(window: &Window) -> String {
    window.send("keydown w");
    let file = window.wait_for("saved")["file"].as_str().unwrap().to_owned();
    window.send("keyup w");
    window.wait_for("menu");
    file
}

#[test]
fn a_course_is_made_proven_pasted_into_a_second_home_finished_there_and_verified_in_a_third() {
    let [author, friend, stranger] = [(); 3].map(|()| Sandbox::new());
    // A home that has settings opens on the title screen, and not on the welcome.
    [&author, &friend].iter().for_each(|home| home.write("home/settings.toml", ""));
    let window = Window::open(&author, "--blocks 2 --roam");
    open_your_courses(&window);
    window.send("key Return");
    window.wait_for("editing");

    look_down(&window, 3);
    window.send("click 1");
    assert_eq!(window.wait_for("edited")["rings"], 1);
    let enlarge = |()| {
        window.send("key Up");
        window.wait_for("edited")["course"].clone()
    };
    let identity = [(); 15].map(enlarge)[14].clone();
    look_down(&window, -3);
    window.send("click 1");
    assert_eq!(window.wait_for("edited")["rings"], 2);
    window.send("key z");
    let undone = window.wait_for("edited");
    assert!(undone["rings"] == 1 && undone["course"] == identity, "{undone}");
    assert_eq!(window.wait_for("proof")["proven"], true);

    window.send("key space");
    assert_eq!(window.wait_for("started")["course"], identity);
    finish(&window);
    window.send("key Return");
    window.wait_for("editing");

    window.menu("Escape");
    window.choose("Name");
    window.wait_for("resumed");
    window.send("sleep 2 type Hop");
    window.send("key Return");
    let named = window.wait_for("edited");
    let text = std::fs::read_to_string(named["file"].as_str().unwrap()).unwrap();
    assert!(named["name"] == "Hop" && text.contains("name = \"Hop\""), "{text}");
    window.menu("Escape");
    window.choose("Copy its code");
    let code = window.wait_for("copied")["text"].as_str().unwrap().to_owned();
    wait_until(|| window.clipboard() == code);
    drop(window);

    friend.write("chat.txt", format!("Try my course: {code}\n"));
    let window = Window::open(&friend, "--blocks 1 --roam");
    let _clipboard = window.set_clipboard(&friend.path("chat.txt"));
    open_your_courses(&window);
    window.choose("Paste a code");
    assert_eq!(window.wait_for("started")["course"], identity);
    window.wait_for("ready");
    let run = finish(&window);

    let verdict = stranger.run_on("verify --json", &run).json();
    assert!(
        verdict["valid"] == true && verdict["class"] == "standard" && verdict["course"] == identity
    );
    let scores = friend.run(&format!("scores --json --course {code}")).json();
    assert!(scores["courses"][0]["name"] == "Hop" && scores["courses"][0]["runs"][0]["rank"] == 1);
}

/// Goes from play to the list of the player's own courses.
fn open_your_courses(window: &Window) {
    window.menu("Escape");
    window.choose("Title screen");
    window.wait_for("menu");
    window.choose("Your courses");
    assert_eq!(window.wait_for("menu")["row"], "New course");
}
