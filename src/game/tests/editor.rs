//! Tests of the editor, by keys and by pad.

use glam::{DVec2, DVec3};

use super::*;
use crate::city::CourseData;
use crate::game::progress::AceRun;
use crate::records::{UserCourse, course_code, course_text};

fn editor_on(course: UserCourse, home: Arc<TempDir>) -> Player {
    let city = Arc::new(City::generate(course.data.city));
    Player::in_city(city, home, Opening::Edit(Some(course.into())))
}

/// The editor on the sample course, after `change` has been made to it.
fn editor_on_sample(change: impl Fn(&mut CourseData)) -> Player {
    let mut data = UserCourse::read(&sample("cases/drop.toml")).unwrap().data;
    change(&mut data);
    editor_on(UserCourse::new(data), tempfile::tempdir().unwrap().into())
}

impl Player {
    fn draft(&self) -> CourseData {
        let Mode::Editor(editor) = &self.mode else { panic!("the editor is not open") };
        editor.course().clone()
    }

    /// The courses that a new launch would find, as it would after a crash.
    fn saved_courses(&self) -> Vec<CourseData> {
        self.context.library().list().0.iter().map(|course| course.data.clone()).collect()
    }

    /// The text on the card of the editor's menu.
    fn editor_status(&mut self) -> String {
        self.tap("Escape");
        let text = self.menu().unwrap().page.card(0).text;
        self.tap("Escape");
        text
    }

    fn tilt_for(&mut self, stick: usize, axis: usize, seconds: f64) {
        self.tilt(stick, axis, 1.0);
        self.wait(seconds);
        self.tilt(stick, axis, 0.0);
    }
}

#[test]
fn a_pad_alone_places_moves_turns_sizes_and_deletes_and_every_step_is_saved_and_undone() {
    let player = &mut Player::new(Opening::Edit(None));
    let mut history = vec![player.draft()];
    let mut note = |player: &Player| {
        assert_eq!(player.saved_courses(), [player.draft()]);
        history.push(player.draft());
        player.draft().rings.first().copied()
    };
    player.tap("PadLeftTrigger");
    let placed = note(player).unwrap();

    player.set("PadLeftTrigger", true);
    player.tilt_for(0, 1, 1.0);
    player.set("PadLeftTrigger", false);
    assert!((note(player).unwrap().center - placed.center).abs_diff_eq(DVec3::X * 30.0, 0.6));

    player.set("PadRightTrigger", true);
    (0..2).for_each(|axis| player.tilt_for(1, axis, 0.15));
    player.set("PadRightTrigger", false);
    assert!(note(player).unwrap().normal.min_element() > 0.3);

    player.tap("PadUp PadUp PadUp");
    assert!((note(player).unwrap().radius - 11.24).abs() < 0.02);
    player.tap("PadEast");
    assert_eq!(note(player), None);

    // Each of the other tools places its part a little further along the avenue.
    for _ in 0..5 {
        player.tilt_for(0, 0, 0.1);
        player.tilt_for(1, 1, 0.04);
        player.tap("PadRight PadLeftTrigger");
        note(player);
    }
    let last = player.draft();
    assert_eq!([last.grapple_points.len(), last.lines.len(), last.obstacles.len()], [1, 1, 2]);
    assert_ne!(last.start, history[0].start);

    for earlier in history.iter().rev().skip(1) {
        player.tap("PadWest");
        assert_eq!(player.saved_courses(), std::slice::from_ref(earlier));
    }
    history[1..].iter().for_each(|_| player.tap("PadNorth"));
    assert_eq!(player.saved_courses(), [last]);
}

#[test]
fn rings_are_dropped_along_the_players_own_line() {
    let player = &mut editor_on_sample(|course| {
        (course.rings, course.via, course.highlight) = (vec![], vec![], 0)
    });
    player.tap("KeyC");
    player.set("KeyW", true);
    let mut balls = Vec::new();
    for seconds in [2.0, 1.0] {
        player.wait(seconds);
        player.tap("KeyC");
        balls.push(player.context.session.state.ball);
    }
    player.tap("Escape");
    let rings = player.draft().rings;
    assert_eq!(rings.len(), 2);
    for (ring, ball) in rings.iter().zip(balls) {
        assert!(
            ring.center.distance(ball.position) < 0.01
                && ring.normal.dot(ball.velocity.normalize()) > 0.999
        );
    }
}

#[test]
fn a_test_from_a_ring_is_not_kept_but_the_authors_whole_run_proves_the_course() {
    let player = &mut editor_on_sample(|_| {});
    player.tap("Escape");
    player.choose("Test from ring", "Enter");
    player.wait(1.5);
    let (state, first_ring) =
        (&player.context.session.state, player.context.session.world.rings[0]);
    assert_eq!((state.race.rings, state.ball.position), (1, first_ring.center));
    player.tap("Space");
    player.set("KeyS", true);
    player.wait(0.5);
    player.tap("Escape");
    assert!(player.editor_status().contains("is flying it"));

    player.move_mouse(DVec2::new(0.0, -600.0));
    player.wait(0.1);
    player.tap("Space");
    player.set("KeyW", true);
    player.wait(4.0);
    player.choose("Back to the editor", "Enter");
    assert!(player.editor_status().starts_with("Proven by your finish"));
}

#[test]
fn the_autopilot_sets_the_medals_or_names_the_ring_that_it_cannot_reach() {
    for (height, words) in
        [(255.0, "Proven by the autopilot: Ace"), (900.0, "could not reach ring 2")]
    {
        let player = &mut editor_on_sample(|course| {
            (course.rings[1].center.y, course.via[1]) = (height, vec![])
        });
        let slot = Slot::Custom(player.draft().identity());
        player.start_medal_worker();
        player.wait_until(|game| match game.context.progress.medal_worker.ace_run(slot) {
            AceRun::Unknown => false,
            AceRun::Flown(run) => run.header.medals.is_some(),
            AceRun::Unfinished(_) => true,
        });
        assert!(player.editor_status().contains(words), "{}", player.editor_status());
    }
}

#[test]
fn the_autopilots_run_of_a_draft_is_freed_by_the_next_edit_and_read_back_after_an_undo() {
    let player =
        &mut editor_on_sample(|course| (course.rings[1].center.y, course.via[1]) = (255.0, vec![]));
    let slot = Slot::Custom(player.draft().identity());
    let has_run = |game: &Game| game.context.progress.medal_worker.ace_run(slot).run().is_some();
    player.start_medal_worker();
    player.wait_until(|game| game.context.progress.medal_worker.ace_run(slot).is_settled());
    assert!(has_run(player));
    player.context.progress.medal_worker.stop();

    player.tap("Escape");
    player.choose("Rings", "Enter");
    player.advance(FRAME);
    assert!(Slot::Custom(player.draft().identity()) != slot && !has_run(player));
    player.choose("Undo", "Enter");
    player.advance(FRAME);
    assert!(has_run(player));
}

#[test]
fn a_hand_edited_file_is_never_overwritten_but_the_games_own_is_updated() {
    let own_text = course_text(&UserCourse::read(&sample("cases/drop.toml")).unwrap().data);
    for (text, is_updated) in [(own_text.clone(), true), (own_text + "# My notes\n", false)] {
        let home = Arc::new(tempfile::tempdir().unwrap());
        let path = home.path().join("mine.toml");
        std::fs::write(&path, &text).unwrap();
        let player = &mut editor_on(UserCourse::read(&path).unwrap(), home);
        player.tap("Escape");
        player.choose("Sky", "Enter Enter");
        let now = std::fs::read_to_string(&path).unwrap();
        assert_eq!(now, if is_updated { course_text(&player.draft()) } else { text });
        assert_eq!(player.saved_courses(), Vec::from_iter((!is_updated).then(|| player.draft())));
    }
}

#[test]
fn a_failed_save_is_told_of_and_the_next_change_saves_everything() {
    let player = &mut Player::new(Opening::Edit(None));
    let folder = player.home.path().join("courses");
    std::fs::write(&folder, "in the way").unwrap();
    player.tap("MouseLeft");
    assert!(player.notice().contains("not saved") && player.draft().rings.len() == 1);
    std::fs::remove_file(folder).unwrap();
    player.scroll(1.0);
    assert_eq!(player.saved_courses(), [player.draft()]);
}

#[test]
fn a_pasted_code_is_kept_once_and_a_course_with_a_fault_opens_in_the_editor() {
    let player = &mut Player::new(Opening::Play(None));
    let mut course = CITY.numbered(4).data.clone();
    (0..2).for_each(|_| player.open_code(&course_code(&course)));
    assert_eq!(player.saved_courses(), [course.clone()]);
    assert_eq!(player.context.session.world.rings, course.rings);

    player.open_code(&course_code(&course)[..50]);
    assert!(player.notice().contains("cut short"));
    course.rings[2].center.y = -1.0;
    player.open_code(&course_code(&course));
    assert!(player.notice().contains("ring 3 is inside a solid"), "{}", player.notice());
    assert_eq!(player.draft(), course);
}
