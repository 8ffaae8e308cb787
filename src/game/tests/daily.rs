//! Tests of the daily course on the title screen: going to it, the streak and the line to copy.

use super::*;
use crate::game::menu::Screen;
use crate::records::{DailyRecord, Day};

fn days_ago(days: u32) -> Day {
    Day(Day::today().0 - Duration::from_secs(24 * 3600) * days)
}

/// Stores a run of the daily of `day`, which was flown on the day `flown`.
fn store_daily_run(home: &Path, day: Day, flown: Day) {
    let mut run = Run::clone(&FIRST_RUN);
    (run.header.seed, run.header.course, run.header.date) = (day.seed(), 0, flown.date());
    Store::within(Some(home.into()), None, day.city()).save(&run).unwrap();
}

#[test]
fn a_streak_counts_the_days_in_a_row_on_which_the_daily_was_finished() {
    let home = tempfile::tempdir().unwrap();
    let streak = || DailyRecord::read(Some(home.path()), Day::today()).streak;
    [1, 2, 4].map(days_ago).into_iter().for_each(|day| store_daily_run(home.path(), day, day));
    assert_eq!(streak(), 2, "a streak lives until today has ended");
    store_daily_run(home.path(), days_ago(3), Day::today());
    assert_eq!(streak(), 2, "a missed day cannot be made up later");
    store_daily_run(home.path(), Day::today(), Day::today());
    assert_eq!(streak(), 3);
}

#[test]
fn the_title_leads_to_todays_daily_and_copies_its_result() {
    let home = Arc::new(tempfile::tempdir().unwrap());
    [0, 1].map(days_ago).into_iter().for_each(|day| store_daily_run(home.path(), day, day));
    let player = &mut Player::in_home(home, Opening::Play(None));
    player.show(Screen::Title);
    player.choose("Daily", "Enter");
    let menu = player.menu().unwrap();
    assert_eq!(menu.page.item(menu.selected).row.value, "2-day streak");
    drop(menu);
    player.choose("Copy today's result", "Enter");
    let [Request::Travel(to), Request::Copy(line)] = &player.context.requests[..] else { panic!() };
    assert!(to.city == Day::today().city() && matches!(to.opening, Opening::Daily));
    let time = crate::records::time(FIRST_RUN.header.seconds());
    assert_eq!(*line, format!("Grapnel daily {}: {time}, day 2 of my streak", Day::today().date()));
}
