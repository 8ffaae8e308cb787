//! Tests of the studio, by clicks on the city and on the panel's widgets.

use std::sync::LazyLock;

use egui::accesskit::Role;
use egui::vec2;
use glam::{DVec2, DVec3};

use super::tools::{drag, widgets};
use super::*;
use crate::assets::look::{DistrictName, Edit, SurfaceKind};
use crate::assets::{Baker, Catalogue, FacadeKind, Look, Surfaces};
use crate::loading::LoadReport;
use crate::math::Ray;
use crate::view::{self, CityStyle, Picker, PropLayout, city_key};

static CATALOGUE: LazyLock<Arc<Catalogue>> = LazyLock::new(|| {
    Surfaces::bake(&[], view::bake_settings(16), &mut Baker::default()).catalogue.into()
});

/// The report of a load of the default city, in the built-in materials and `look`.
pub fn load_report(look: Look) -> LoadReport {
    let style = CityStyle::new(&CITY.plan, Some(CITY.id), CATALOGUE.clone(), look.contents.clone());
    let props = PropLayout::new(&CITY, &style, &[], 0);
    LoadReport {
        looks: vec![look.name()],
        look: Some(look),
        skies: vec!["noon".into()],
        props: Vec::new(),
        picker: Picker { style, props }.into(),
        problems: Vec::new(),
        baked: 0,
    }
}

/// Stands in for the platform, which builds the scene again after an edit.
fn rebuild(player: &mut Player) {
    let report = load_report(player.context.look.current().clone());
    player.assets_loaded(LoadReport { look: None, ..report }, false);
}

/// A player in the studio, who faces a wall.
fn at_a_wall() -> Player {
    let mut player = Player::new(Opening::Play(None));
    rebuild(&mut player);
    player.tap("F4");
    player.set("KeyW", true);
    player.wait(0.8);
    player.set("KeyW", false);
    player.point_at(SCREEN.center());
    player
}

#[track_caller]
fn click(player: &mut Player, label: &str) {
    let buttons = widgets(player, Role::Button);
    let found = buttons.iter().find(|(it, _)| it == label);
    let (_, rect) = found.unwrap_or_else(|| panic!("no `{label}` in {buttons:?}"));
    drag(player, rect.center(), rect.center());
    rebuild(player);
}

fn saved(player: &mut Player) -> Look {
    player.wait(1.0);
    Look::read(&player.context.look.current().path).unwrap()
}

#[test]
fn sliders_save_to_the_look_and_keep_its_comments_and_a_mistaken_one_is_left_alone() {
    let player = &mut Player::new(Opening::Play(None));
    let path = player.context.profile.scene.folder.ensure_exists().unwrap().join("look.toml");
    std::fs::write(&path, "# Mine\r\nfog = 1 # thin\r\n[districts.park]\r\nscans = []\r\n")
        .unwrap();
    player.tap("F4 ArrowRight ArrowRight");
    let fog = widgets(player, Role::Slider)[2].1.left_center() + vec2(30.0, 0.0);
    drag(player, fog, pos2(900.0, 400.0));
    player.wait(1.0);
    assert_eq!(
        std::fs::read_to_string(&path).unwrap(),
        "# Mine\nfog = 8.0 # thin\nsun_bearing = 10.0\n[districts.park]\nscans = []\n"
    );
    assert_eq!(Look::read(&path).unwrap().params, player.look_params());

    std::fs::write(&path, "fgo = 2").unwrap();
    player.tap("Backspace F4");
    assert!(player.look_params().fog == 1.0 && player.notice().contains("`fog`"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "fgo = 2");
}

#[test]
fn a_slider_does_not_come_back_through_a_reload_but_an_edit_of_the_file_does() {
    let player = &mut Player::new(Opening::Play(None));
    let path = player.context.profile.scene.folder.ensure_exists().unwrap().join("look.toml");
    player.tap("F4 ArrowRight F4");
    assert!(player.context.look.is_own_write(&path));
    // This stands for a reload that read the file just before the slider was saved.
    player.assets_loaded(load_report(Look::empty_at(path.clone())), false);
    assert_eq!(player.look_params().sun_bearing, 9.0);

    std::fs::write(&path, "").unwrap();
    assert!(!player.context.look.is_own_write(&path));
    player.assets_loaded(load_report(Look::empty_at(path.clone())), false);
    assert_eq!(player.look_params(), LookParams::default());
}

#[test]
fn the_studio_flies_and_names_what_is_clicked_while_the_run_waits() {
    let player = &mut Player::new(Opening::Play(None));
    rebuild(player);
    let (state, eye) = (player.context.session.state.clone(), player.frame().eye.position);
    player.tap("F4");
    player.set("KeyW", true);
    player.wait(0.8);
    player.set("KeyW", false);
    assert!(
        (player.frame().eye.position.distance(eye) - 24.0).abs() < 0.1
            && player.context.session.state == state
    );

    let name_after_turning = |player: &mut Player, down: f64| {
        player.set("MouseRight", true);
        player.move_mouse(glam::DVec2::new(0.0, down));
        player.advance(FRAME);
        player.set("MouseRight", false);
        player.point_at(SCREEN.center());
        player.tap("MouseLeft");
        let Mode::Studio(studio) = &player.mode else { panic!("the studio has closed") };
        studio.picked_name(&player.context)
    };
    let wall = name_after_turning(player, 0.0);
    let is_named = |kind: FacadeKind| wall.starts_with(&format!("built-in {}, in ", kind.name()));
    assert!(FacadeKind::ALL.into_iter().any(is_named), "{wall}");
    assert_eq!(
        [2000.0, -4000.0].map(|down| name_after_turning(player, down)),
        ["built-in asphalt, in avenues", "The sky"]
    );
    player.tap("Escape");
    assert_eq!(player.selected(), "Paused/Resume");
}

#[test]
fn a_thumbnail_changes_a_building_its_district_or_every_wall_and_each_is_undone() {
    let player = &mut at_a_wall();
    let state = player.context.session.state.clone();
    player.tap("MouseLeft");
    let Mode::Studio(studio) = &player.mode else { panic!("the studio has closed") };
    let district = DistrictName::ALL
        .into_iter()
        .find(|it| studio.picked_name(&player.context).ends_with(it.key()))
        .unwrap();
    let count_of = |player: &Player, scan: &str| {
        let style = &player.context.assets.picker.as_ref().unwrap().style;
        let walls = CITY
            .plan
            .pieces
            .iter()
            .filter(|it| matches!(it.finish, crate::city::Finish::Windows(_)));
        let layers = walls.map(|it| style.surface(SurfaceKind::Walls, style.site_of(it)).layer);
        layers.filter(|&layer| CATALOGUE.entry(layer).name == scan).count()
    };
    let scans = ["built-in metal", "built-in paving", "built-in roofing"];
    for (scope, scan) in ["this building", district.key(), "everywhere"].into_iter().zip(scans) {
        click(player, scope);
        click(player, scan);
    }
    let [building, of_district, others] = scans.map(|scan| count_of(player, scan));
    assert!(
        (1..12).contains(&building) && of_district > 30 && others > 300,
        "{building} {of_district} {others}"
    );
    assert_eq!(saved(player).text().matches("scan = ").count(), 3);
    assert!(player.context.requests.iter().all(|request| matches!(request, Request::ApplyLook)));

    player.tap("KeyZ KeyZ KeyZ");
    assert_eq!(saved(player).text().trim(), "");
    click(player, "Redo");
    assert_eq!(scans.map(|scan| count_of(player, scan)), [building, 0, 0]);
    assert!(player.context.session.state == state);
}

#[test]
fn a_sign_is_placed_on_a_wall_turned_scaled_dragged_to_the_road_and_removed() {
    let player = &mut at_a_wall();
    click(player, "Props");
    click(player, "built-in sign");
    player.tap("MouseLeft ArrowUp ArrowUp");
    rebuild(player);
    let sign =
        |player: &Player| player.context.assets.picker.as_ref().unwrap().props.placed[0].1.instance;
    let gap = |player: &Player| {
        let center = sign(player).center.as_dvec3();
        CITY.world.nearest_surface(center, 9.0, crate::world::Layers::SOLID).unwrap().distance
            as f32
    };
    assert!(
        (sign(player).size.y - 2.42).abs() < 0.01
            && (gap(player) - sign(player).size.z / 2.0).abs() < 0.01
    );

    player.set("MouseLeft", true);
    player.set("MouseRight", true);
    player.move_mouse(DVec2::new(0.0, 2000.0));
    player.advance(FRAME);
    player.point_at(SCREEN.center() + vec2(9.0, 0.0));
    player.set("MouseLeft", false);
    player.tap("MouseRight ArrowRight");
    rebuild(player);
    let foot = (sign(player).center - glam::Vec3::Y * sign(player).size.y / 2.0).as_dvec3();
    assert!((-0.02..crate::city::measures::KERB + 0.02).contains(&foot.y), "{foot}");
    let look = saved(player);
    let placed = &look.contents.cities[&city_key(CITY.id)].props["sign-1"];
    assert!(placed.normal.is_none() && placed.turn.unwrap().0 == 15.0);

    player.tap("Delete");
    assert_eq!(saved(player).text().trim(), "");
}

#[test]
fn edits_that_could_not_be_saved_are_kept_and_saved_once_the_file_is_mended() {
    let player = &mut at_a_wall();
    let path = player.context.profile.scene.folder.ensure_exists().unwrap().join("look.toml");
    std::fs::write(&path, "fgo = 2").unwrap();
    player.tap("ArrowRight");
    player.wait(1.0);
    std::fs::write(&path, "fog = 2").unwrap();
    player.assets_loaded(load_report(Look::read(&path).unwrap()), false);
    player.tap("ArrowDown ArrowRight");
    let LookParams { fog, sun_bearing, sun_lift, .. } = saved(player).params;
    assert_eq!([fog, sun_bearing, sun_lift], [2.0, 9.0, 21.0]);
}

#[test]
fn a_prop_is_named_with_only_the_sky_behind_it() {
    let table = city_key(CITY.id).path("props", "aloft");
    let edits = [
        Edit::set(&table, "model", "built-in sign"),
        Edit::point(&table, "position", glam::Vec3::Y * 900.0),
    ];
    let picker = load_report(Look::default().edited(&edits).unwrap().0).picker;
    let name_at = |height: f64| {
        let ends = [-19.0, 19.0].map(|x| DVec3::new(x, height, 0.0));
        picker.describe(&CITY, &picker.pick(&CITY, Ray::between(ends[0], ends[1])))
    };
    assert!(name_at(900.5).starts_with("built-in sign, in ") && name_at(903.0) == "The sky");
}
