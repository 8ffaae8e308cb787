//! Tests of the scoreboard in the game: which stored runs rank, and the cost of a long list.

use super::*;

/// A game on course 1, in a home that holds `count` copies of the run file `bytes`.
fn with_stored_runs(bytes: &[u8], count: usize) -> Player {
    let (home, run) = (tempfile::tempdir().unwrap(), Run::decode(bytes).unwrap());
    let city = Arc::new(City::generate(run.header.city()));
    let folder = Store::within(Some(home.path().into()), None, city.id).runs_folder().unwrap();
    std::fs::create_dir_all(&folder).unwrap();
    (0..count).for_each(|copy| std::fs::write(folder.join(format!("{copy}.run")), bytes).unwrap());
    Player::in_city(city, home.into(), Opening::Play(Some(0)))
}

fn honest_run() -> Vec<u8> {
    std::fs::read(sample("samples/v1/runs/1-16/course01.run")).unwrap()
}

#[test]
fn a_run_with_a_false_time_never_ranks_and_is_verified_only_once() {
    let player = &mut with_stored_runs(&std::fs::read(sample("cases/false-time.run")).unwrap(), 1);
    player.tap("Tab ArrowDown");
    assert_eq!(player.selected(), "Scoreboard/–  Forged (being checked)");
    player.wait_for_verdicts();
    assert_eq!(player.selected(), "Scoreboard/–  Forged (does not hold)");
    assert!(
        player.context.progress.best(FIRST_COURSE).is_none() && player.notice().contains("0.run")
    );

    let city = player.context.session.city.clone();
    let again = &mut Player::in_city(city, player.home.clone(), Opening::Play(Some(0)));
    again.tap("Tab ArrowDown");
    assert!(!again.is_verifying() && again.selected().ends_with("(does not hold)"));
}

#[test]
fn a_stored_run_becomes_the_ghost_once_it_is_verified_and_ends_the_hint() {
    let player = &mut with_stored_runs(&honest_run(), 1);
    player.wait_for_verdicts();
    assert!(player.prompt().is_none() && player.play_mode().attempt.ghosts.len() == 1);
}

#[test]
fn a_menu_step_allocates_no_more_with_5000_stored_runs_than_with_50() {
    let [few, many] = [50, 5000].map(|count| {
        let player = &mut with_stored_runs(&honest_run(), count);
        player.wait_for_verdicts();
        player.tap("Tab");
        assert_eq!(player.menu().unwrap().page.len, count + 2);
        let steps = || {
            for _ in 0..20 {
                player.tap("ArrowDown");
                player.advance(FRAME);
                player.run_egui(Vec::new());
            }
        };
        allocation_counter::measure(steps).count_total
    });
    assert!(many <= few + few / 20, "{few} and {many}");
}
