use egui::{Rect, pos2};

use super::*;
use crate::assets::{Bakery, Folder, Inventory, LookFile, Surfaces};
use crate::view::{self, DistrictMaterials, MaterialPicker};

fn artist() -> Player {
    let mut player = Player::new(Opening::Play(None));
    player.game.profile.launch.look.folder = Folder::at(&player.home.path().join("assets"));
    player
}

fn point_at(player: &mut Player, x: f32, y: f32) {
    let screen = Rect::from_min_max(pos2(0.0, 0.0), pos2(960.0, 540.0));
    player.point(Pointer { place: pos2(x, y), screen });
}

fn finish_tasks(player: &mut Player) {
    while player.asset_imports.is_busy() {
        player.advance(FRAME);
        std::thread::yield_now();
    }
}

#[test]
fn sliders_save_to_the_look_and_keep_its_comments_and_a_mistaken_one_is_left_alone() {
    let player = &mut artist();
    let path = player.profile.launch.look.folder.made().unwrap().join("look.toml");
    std::fs::write(&path, "# Mine\r\nfog = 1 # thin\r\n[districts.park]\r\nscans = []\r\n")
        .unwrap();
    player.tap("F4 ArrowRight ArrowRight");
    point_at(player, 150.0, 108.0);
    player.set("MouseLeft", true);
    point_at(player, 900.0, 400.0);
    player.set("MouseLeft", false);
    player.wait(1.0);
    assert_eq!(
        std::fs::read_to_string(&path).unwrap(),
        "# Mine\nfog = 8.0 # thin\nsun_bearing = 10.0\n[districts.park]\nscans = []\n"
    );
    let read =
        LookFile::read(&player.profile.launch.look.folder, &Inventory::default(), &mut Vec::new());
    assert_eq!(read.unwrap().params, player.look_sync.drawn);

    std::fs::write(&path, "fgo = 2").unwrap();
    player.tap("Backspace F4");
    assert!(
        player.look_sync.drawn.fog == 1.0 && player.herald.notice.text().unwrap().contains("`fog`")
    );
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "fgo = 2");
}

fn bare_picker() -> MaterialPicker {
    let catalogue = Surfaces::bake(&[], view::bake(16), &mut Bakery::default()).catalogue;
    let district_materials = DistrictMaterials::new(&CITY.zoning, &catalogue, &LookFile::default());
    MaterialPicker { district_materials, furniture: Vec::new(), prop_names: Vec::new() }
}

#[test]
fn a_prop_is_named_with_only_the_sky_behind_it() {
    let aloft = view::standing(glam::Vec3::Y * 900.0, glam::Vec3::ONE);
    let (furniture, prop_names) = (vec![view::prop_item(0, aloft)], vec!["dish".into()]);
    let material_picker = MaterialPicker { furniture, prop_names, ..bare_picker() };
    let name_at = |height: f64| {
        let ends = [-9.0, 9.0].map(|x| glam::DVec3::new(x, height, 0.0));
        material_picker.name_along(&CITY, crate::math::Ray::between(ends[0], ends[1]))
    };
    assert!(name_at(900.5).starts_with("dish, in ") && name_at(902.0) == "The sky");
}

#[test]
fn the_studio_flies_and_names_what_is_clicked_while_the_run_waits() {
    let player = &mut artist();
    let material_picker = Arc::new(bare_picker());
    let outfit = material_picker.district_materials.outfit_at(glam::DVec3::ZERO);
    player.asset_imports.material_picker = Some(material_picker.clone());
    let (state, eye) = (player.session.state.clone(), player.frame().eye.position);
    player.tap("F4");
    player.set("KeyW", true);
    player.wait(0.8);
    player.set("KeyW", false);
    assert!(
        (player.frame().eye.position.distance(eye) - 24.0).abs() < 0.1
            && player.session.state == state
    );

    let name_after_turning = |player: &mut Player, down: f64| {
        player.set("MouseRight", true);
        player.move_mouse(glam::DVec2::new(0.0, down), true);
        player.advance(FRAME);
        player.set("MouseRight", false);
        point_at(player, 480.0, 270.0);
        player.tap("MouseLeft");
        player
            .studio
            .as_ref()
            .unwrap()
            .panel(player.look_sync.drawn, &player.profile)
            .named
            .to_owned()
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

#[test]
fn a_dropped_scan_is_installed_where_the_artist_says_and_the_one_it_replaces_is_kept() {
    let player = &mut artist();
    let (home, maps) =
        (player.home.path().to_owned(), ["tar_diff_1k.png", "tar_rough_1k.png", "other_diff.png"]);
    maps.iter().for_each(|name| image::RgbImage::new(4, 4).save(home.join(name)).unwrap());
    for _ in 0..2 {
        maps[..2].iter().for_each(|name| player.open_file(&home.join(name)));
        player.tap("ArrowDown");
        assert_eq!(player.selected(), "Install/Roads");
        player.tap("Enter");
        finish_tasks(player);
        assert_eq!(player.selected(), "");
    }
    assert_eq!(
        maps.map(|name| home.join("assets/road/tar").join(name).exists()),
        [true, true, false]
    );
    assert_eq!(std::fs::read_dir(home.join("assets/.replaced")).unwrap().count(), 1);

    player.open_file(&home.join(maps[2]));
    player.tap("Escape");
    assert!(player.asset_imports.dropped_assets.is_empty() && !player.asset_imports.is_busy());
}

#[test]
fn a_dropped_sky_is_used_at_once_and_a_blend_file_is_refused_with_the_way_out() {
    let player = &mut artist();
    let [sky, blend] =
        ["dawn.hdr", "fire_hydrant_2k.blend"].map(|name| player.home.path().join(name));
    image::Rgb32FImage::new(8, 4).save(&sky).unwrap();
    player.open_file(&sky);
    finish_tasks(player);
    assert!(
        player.profile.settings.sky == "dawn"
            && matches!(player.requests[..], [Request::ReloadAssets])
    );

    std::fs::write(&blend, "BLENDER").unwrap();
    player.open_file(&blend);
    assert!(player.herald.notice.text().unwrap().contains("`grapnel assets fetch fire_hydrant`"));
}

#[test]
fn a_dropped_folder_brings_the_overrides_that_lie_beside_it() {
    let player = &mut artist();
    let home = player.home.path().to_owned();
    std::fs::create_dir(home.join("download")).unwrap();
    image::RgbImage::new(4, 4).save(home.join("download/tar_diff.png")).unwrap();
    std::fs::write(home.join("download.toml"), "size = 4").unwrap();
    player.open_file(&home.join("download"));
    player.tap("Enter");
    finish_tasks(player);
    assert!(home.join("assets/facade/download/download.toml").exists());
}
