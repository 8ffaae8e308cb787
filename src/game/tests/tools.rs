//! Tests of the studio and the profiler, whose widgets are worked through egui's own input.

use egui::accesskit::Role;
use egui::{Event, PointerButton, vec2};

use super::*;
use crate::assets::{Baker, Inventory, LookFile, Surfaces};
use crate::frame::Effect;
use crate::loading::LoadReport;
use crate::view::{self, DistrictMaterials, MaterialPicker};

/// The label and rectangle of each widget of a kind, from the top of the screen down.
fn widgets(player: &mut Player, role: Role) -> Vec<(String, Rect)> {
    player.egui.enable_accesskit();
    // A window takes a few passes to find its size.
    let tree =
        (0..4).map(|_| player.run_egui(Vec::new())).last().unwrap().accesskit_update.unwrap();
    let widget = |(_, node): &(_, egui::accesskit::Node)| {
        let bounds = node.bounds().filter(|_| node.role() == role)?;
        let [min, max] =
            [(bounds.x0, bounds.y0), (bounds.x1, bounds.y1)].map(|(x, y)| pos2(x as f32, y as f32));
        Some((node.label().unwrap_or_default().to_owned(), Rect::from_min_max(min, max)))
    };
    let mut widgets: Vec<_> = tree.nodes.iter().filter_map(widget).collect();
    widgets.sort_by(|a, b| a.1.top().total_cmp(&b.1.top()));
    widgets
}

fn drag(player: &mut Player, from: Pos2, to: Pos2) {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        pressed,
        button: PointerButton::Primary,
        modifiers: Default::default(),
    };
    for event in
        [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]
    {
        player.run_egui(vec![event]);
    }
}

/// A picker for the default city in its built-in materials, with no props.
fn bare_picker() -> MaterialPicker {
    let catalogue = Surfaces::bake(&[], view::bake_settings(16), &mut Baker::default()).catalogue;
    let district_materials =
        DistrictMaterials::new(&CITY.plan.districts, &catalogue, &LookFile::default());
    MaterialPicker { district_materials, placed_props: Vec::new(), prop_names: Vec::new() }
}

pub fn load_report(look_params: LookParams) -> LoadReport {
    let (skies, material_picker) = (vec!["noon".into()], bare_picker().into());
    LoadReport { look_params, skies, material_picker, problems: Vec::new(), baked: 0 }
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
    let read = LookFile::read(
        &player.context.profile.scene.folder,
        &Inventory::default(),
        &mut Vec::new(),
    );
    assert_eq!(read.unwrap().params, player.look_params());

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
    player.assets_loaded(load_report(LookParams::default()), false);
    assert_eq!(player.look_params().sun_bearing, 9.0);

    std::fs::write(&path, "").unwrap();
    assert!(!player.context.look.is_own_write(&path));
    player.assets_loaded(load_report(LookParams::default()), false);
    assert_eq!(player.look_params(), LookParams::default());
}

#[test]
fn a_click_flips_a_switch_of_the_profiler() {
    let player = &mut Player::new(Opening::Play(None));
    player.tap("Escape F3");
    let switches = widgets(player, Role::CheckBox);
    let (_, rect) = switches.iter().find(|(label, _)| label == Effect::Scenery.name()).unwrap();
    drag(player, rect.center(), rect.center());
    assert!(!player.context.profile.scene.effects.has(Effect::Scenery));
    player.tap("F7");
    assert!(player.context.profile.scene.effects.has(Effect::Scenery));
}

#[test]
fn a_prop_is_named_with_only_the_sky_behind_it() {
    let aloft = view::standing_instance(glam::Vec3::Y * 900.0, glam::Vec3::ONE);
    let (placed_props, prop_names) = (vec![view::prop_item(0, aloft)], vec!["dish".into()]);
    let material_picker = MaterialPicker { placed_props, prop_names, ..bare_picker() };
    let name_at = |height: f64| {
        let ends = [-9.0, 9.0].map(|x| glam::DVec3::new(x, height, 0.0));
        material_picker.name_along(&CITY, crate::math::Ray::between(ends[0], ends[1]))
    };
    assert!(name_at(900.5).starts_with("dish, in ") && name_at(902.0) == "The sky");
}

#[test]
fn the_studio_flies_and_names_what_is_clicked_while_the_run_waits() {
    let player = &mut Player::new(Opening::Play(None));
    let material_picker = Arc::new(bare_picker());
    let outfit = material_picker.district_materials.catalogue_at(glam::DVec3::ZERO);
    player.context.assets.material_picker = Some(material_picker.clone());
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
        studio.picked.clone()
    };
    let wall = name_after_turning(player, 0.0);
    assert!(
        outfit
            .facades
            .iter()
            .any(|facade| wall.starts_with(&outfit.names[usize::from(facade.wall)])),
        "{wall}"
    );
    assert_eq!(
        [2000.0, -4000.0].map(|down| name_after_turning(player, down)),
        ["built-in asphalt, in avenues", "The sky"]
    );
    player.tap("Escape");
    assert_eq!(player.selected(), "Paused/Resume");
}
