//! Tests of the menus and the settings that they change.

use glam::{DVec2, UVec2};

use super::*;
use crate::game::menu::Screen;
use crate::game::menu::setting_rows::SettingsGroup;
use crate::settings::{Detail, Preset, SettingsFile};
use crate::ui::Layout;

/// A function that chooses the row with a given label, using only one device.
type Chooser = fn(&mut Player, &str);

fn step_to(player: &mut Player, label: &str, mut down: impl FnMut(&mut Player)) {
    for _ in 0..60 {
        if player.selected().ends_with(&format!("/{label}")) {
            return;
        }
        down(player);
    }
    panic!("no row `{label}` beside {}", player.selected());
}

fn by_keys(player: &mut Player, label: &str) {
    step_to(player, label, |player| player.tap("ArrowDown"));
    player.tap("Enter");
}

fn by_stick(player: &mut Player, label: &str) {
    step_to(player, label, |player| {
        [-1.0, 0.0].into_iter().for_each(|tilt| player.tilt(0, 1, tilt))
    });
    player.tap("PadSouth");
}

/// Chooses with the mouse, in a window so small that the lists scroll.
/// The pointer sweeps up and down the rows.
fn by_mouse(player: &mut Player, label: &str) {
    let layout = Layout::new(UVec2::new(641, 361), 2.0);
    let mut heights = (0..8).chain([7; 18]).chain([0; 18]).cycle();
    step_to(player, label, |player| {
        player.point(
            layout.pointer(DVec2::new(40.0, 93.0 + 30.0 * f64::from(heights.next().unwrap()))),
        )
    });
    let rows = player.menu().unwrap().layout();
    let line = rows.selected - rows.visible(layout.screen).start;
    player.context.pointer = Some(layout.pointer(DVec2::new(40.0, 93.0 + 30.0 * line as f64)));
    player.tap("MouseLeft");
}

#[test]
fn every_screen_can_be_worked_with_keys_a_pad_or_a_mouse_alone() {
    for choose in [by_keys as Chooser, by_stick, by_mouse] {
        let player = &mut Player::new(Opening::Title);
        let walk = |player: &mut Player, labels: &str| {
            labels.split(';').for_each(|label| choose(player, label))
        };
        walk(player, "Comfort camera;Play with a trackpad");
        player.interrupt();
        walk(player, "All drills;Reel");
        player.interrupt();
        walk(player, "Leave school;Locker;Classic ball;Back;Play");
        assert!(
            player.context.session.camera.settings.roll == 0.0
                && player.course_number() == Some(1)
                && player.wants_cursor()
        );
        player.interrupt();
        walk(
            player,
            "Settings;Comfort and assists;Open every cup;Back;Controls;Invert up and down;Back;Sound;Wind;Back;Picture;Sky;Back;Bindings;Reset all;Back;Back",
        );
        walk(player, "Scoreboard;Course;Back;Title screen;City;Erase a digit;Add a digit;Seed");
        assert!(matches!(
            player.context.requests[..],
            [
                Request::ReloadAssets,
                Request::Travel(Destination { city: CityId { seed: 30, .. }, .. })
            ]
        ));
        walk(player, "Back;Courses;Cup;12  Night Run");
        assert_eq!(player.course_number(), Some(12));

        let again = Player::in_home(player.home.clone(), Opening::Title);
        let settings = &again.context.profile.settings;
        assert!(
            again.selected() == "GRAPNEL/Play"
                && settings.comfort
                && settings.invert_y
                && settings.sky == "golden"
        );
    }
}

#[test]
fn a_seed_is_typed_and_cannot_overflow() {
    let player = &mut Player::new(Opening::Title);
    player.show(Screen::City);
    player.tap("Digit4 Numpad2 Digit7 Backspace");
    assert_eq!(player.menus.seed.number, 42);
    (0..30).for_each(|_| player.tap("Digit9"));
    assert_eq!(player.menus.seed.number, 4_299_999_999_999_999_999);
}

#[test]
fn every_row_changes_a_setting_of_its_own_and_stays_readable_at_both_ends() {
    let (home, mut changed) = (tempfile::tempdir().unwrap(), vec![Settings::default()]);
    let file = SettingsFile::within(Some(home.path().into()));
    for row in SettingsGroup::ALL.iter().flat_map(|group| group.rows()) {
        let ends = [1, -1].map(|by| {
            let mut settings = Settings::default();
            (0..61).for_each(|_| (row.value)(&mut settings).step(by));
            file.save(&file.load().0, &settings).unwrap();
            assert_eq!(file.load(), (settings.clone(), Vec::new()));
            settings
        });
        let new = ends.into_iter().find(|settings| !changed.contains(settings));
        changed.push(new.unwrap_or_else(|| panic!("{}", row.label)));
    }
}

#[test]
fn a_flag_stands_in_for_a_setting_without_being_saved() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders { data: Some(home.path().into()), ..Folders::default() };
    let (mut profile, _) =
        Profile::load(&Launch { comfort: true, ..Launch::default() }, folders.clone());
    profile.settings.invert_x = true;
    profile.save().unwrap();
    let stored = Profile::load(&Launch::default(), folders).0.settings;
    assert!(profile.settings.comfort && stored.invert_x && !stored.comfort);
}

#[test]
fn the_first_versions_settings_open_whole() {
    let (settings, mistakes) =
        SettingsFile::within(Some(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/v1").into()))
            .load();
    assert_eq!((mistakes.len(), settings.controls, settings.volume.0), (0, Preset::Trackpad, 40));
    assert_eq!(settings.bindings.action(Control::KeyG), Some(crate::settings::Action::Jump));
}

#[test]
fn the_second_versions_settings_open_whole() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/v2");
    let (settings, mistakes) = SettingsFile::within(Some(folder.into())).load();
    assert_eq!((mistakes.len(), settings.music_volume.0, settings.look.as_str()), (0, 30, "town"));
    assert_eq!(settings.bindings.action(Control::KeyN), Some(crate::settings::Action::Map));
}

#[test]
fn the_selection_stays_on_its_row_when_the_pause_menu_gains_one() {
    let player = &mut Player::new(Opening::Play(Some(0)));
    player.tap("Escape ArrowUp ArrowUp");
    let rows = player.menu().unwrap().page.len;
    player.context.progress.medal_worker.set_ace_run(FIRST_RUN.clone());
    assert_eq!(player.menu().unwrap().page.len, rows + 1);
    assert_eq!(player.selected(), "Paused/Title screen");
}

#[test]
fn the_open_menu_asks_for_a_file_or_a_folder() {
    let player = &mut Player::new(Opening::Play(None));
    player.tap("Escape");
    ["Open", "A file…", "A folder…"].iter().for_each(|label| by_keys(player, label));
    assert!(matches!(player.context.requests[..], [Request::OpenFile, Request::OpenFolder]));
}

#[test]
fn a_quality_is_saved_only_once_its_renderer_has_been_built() {
    let player = &mut Player::new(Opening::Play(None));
    let file = SettingsFile::within(Some(player.home.path().into()));
    player.tap("Escape");
    ["Settings", "Picture", "Quality"].iter().for_each(|label| by_keys(player, label));
    player.wait(0.1);
    assert!(matches!(player.context.requests[..], [Request::RebuildRenderer]));
    assert_eq!(file.load().0.quality, Detail::Auto);

    player.renderer_rebuild_failed(anyhow::anyhow!("out of memory"));
    player.wait(0.1);
    assert_eq!((player.settings().quality, player.context.requests.len()), (Detail::Auto, 1));
    assert_eq!(player.notice(), "the quality was not changed: out of memory");

    player.tap("Enter");
    player.wait(0.1);
    player.renderer_rebuilt(studio::load_report(Default::default()));
    assert_eq!(file.load().0.quality, Detail::Low);
}
