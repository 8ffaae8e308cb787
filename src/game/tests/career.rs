//! Tests of the career: cups that medals open, and medals that are worked out from stored runs.

use super::*;
use crate::game::menu::Screen;
use crate::records::Medal;

#[test]
fn medals_or_a_setting_open_a_cup_and_a_launch_into_a_course_needs_neither() {
    let player = &mut Player::new(Opening::Title);
    let try_cup = |player: &mut Player, cup: usize| {
        player.open(Opening::Title);
        player.show(Screen::Courses(cup));
        player.tap("ArrowDown Enter");
        player.wants_cursor()
    };
    assert!(try_cup(player, 0) && !try_cup(player, 1) && player.notice().contains("4 more medals"));
    let GameContext { progress, feedback, .. } = &mut player.context;
    progress.career.update(feedback, |career| career.award(CITY.id.edition, 2, Medal::Ace));
    assert!(player.notice().contains("Harbour Cup") && try_cup(player, 1) && !try_cup(player, 3));
    player.open(Opening::Play(Some(23)));
    assert_eq!(player.course_number(), Some(24));
    player.context.profile.settings.all_cups_open = true;
    assert!(try_cup(player, 3));
}

#[test]
fn with_no_progress_file_a_stored_run_wins_its_medal_again_and_a_practice_run_wins_none() {
    for (practice, total) in [(None, 4), (Some(crate::records::Practice::Rewind), 0)] {
        let (home, mut run) = (Arc::new(tempfile::tempdir().unwrap()), Run::clone(&FIRST_RUN));
        run.header.practice.extend(practice);
        Store::within(Some(home.path().into()), None, CITY.id).save(&run).unwrap();
        let player = &mut Player::in_home(home, Opening::Title);
        player.wait_for_verdicts();
        assert_eq!(player.context.progress.untimed_course().is_some(), practice.is_none());
        player.time_first_course([40.0, 50.0, 90.0]);
        player.wait(0.1);
        assert_eq!(player.context.progress.career.get().medal_total(CITY.id.edition), total);
    }
}

#[test]
fn a_home_from_the_first_release_opens_whole_and_no_file_of_it_changes() {
    let (home, mut files) = (Arc::new(tempfile::tempdir().unwrap()), Vec::new());
    for entry in walkdir::WalkDir::new(sample("samples/v1"))
        .into_iter()
        .flatten()
        .filter(|it| it.path().is_file())
    {
        let copy = home.path().join(entry.path().strip_prefix(sample("samples/v1")).unwrap());
        crate::files::copy(entry.path(), &copy).unwrap();
        files.push([entry.into_path(), copy]);
    }
    let id = CityId { seed: 1, blocks: 16, edition: crate::edition::Edition::First };
    let mut player = Player::in_city(City::generate(id).into(), home.clone(), Opening::Title);
    player.wait_for_verdicts();
    let progress = &player.context.progress;
    assert!(player.selected() == "GRAPNEL/Play" && player.notice().is_empty());
    assert!(
        progress.board.entries(FIRST_COURSE).len() == 2 && progress.finds.collected().count() == 2
    );
    assert!((0..12).all(|course| progress.medals_to_open(course, player.settings()) == 0));
    drop(player);
    assert!(
        files.iter().all(|[old, new]| std::fs::read(old).unwrap() == std::fs::read(new).unwrap())
    );
}
