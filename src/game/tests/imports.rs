//! Tests of installing assets that are dropped on the window.

use super::*;

fn finish_imports(player: &mut Player) {
    player.wait_until(|game| !game.context.imports.is_busy());
}

#[test]
fn a_dropped_scan_is_installed_where_the_artist_says_and_the_one_it_replaces_is_kept() {
    let player = &mut Player::new(Opening::Play(None));
    let (home, maps) =
        (player.home.path().to_owned(), ["tar_diff_1k.png", "tar_rough_1k.png", "other_diff.png"]);
    maps.iter().for_each(|name| image::RgbImage::new(4, 4).save(home.join(name)).unwrap());
    for _ in 0..2 {
        maps[..2].iter().for_each(|name| player.open_file(&home.join(name)));
        player.tap("ArrowDown");
        assert_eq!(player.selected(), "Install/Roads");
        player.tap("Enter");
        finish_imports(player);
        assert_eq!(player.selected(), "");
    }
    assert_eq!(
        maps.map(|name| home.join("assets/road/tar").join(name).exists()),
        [true, true, false]
    );
    assert_eq!(std::fs::read_dir(home.join("assets/.replaced")).unwrap().count(), 1);

    player.open_file(&home.join(maps[2]));
    player.tap("Escape");
    assert!(player.context.imports.awaiting_role.is_empty() && !player.context.imports.is_busy());
}

#[test]
fn a_dropped_sky_is_used_at_once_and_a_blend_file_is_refused_with_the_way_out() {
    let player = &mut Player::new(Opening::Play(None));
    let [sky, blend] =
        ["dawn.hdr", "fire_hydrant_2k.blend"].map(|name| player.home.path().join(name));
    image::Rgb32FImage::new(8, 4).save(&sky).unwrap();
    player.open_file(&sky);
    finish_imports(player);
    assert!(
        player.context.profile.settings.sky == "dawn"
            && matches!(player.context.requests[..], [Request::ReloadAssets])
    );

    std::fs::write(&blend, "BLENDER").unwrap();
    player.open_file(&blend);
    assert!(player.notice().contains("`grapnel assets fetch fire_hydrant`"));
}

#[test]
fn a_dropped_folder_brings_the_overrides_that_lie_beside_it() {
    let player = &mut Player::new(Opening::Play(None));
    let home = player.home.path().to_owned();
    std::fs::create_dir(home.join("download")).unwrap();
    image::RgbImage::new(4, 4).save(home.join("download/tar_diff.png")).unwrap();
    std::fs::write(home.join("download.toml"), "size = 4").unwrap();
    player.open_file(&home.join("download"));
    player.tap("Enter");
    finish_imports(player);
    assert!(home.join("assets/facade/download/download.toml").exists());
}

#[test]
fn an_asset_is_still_asked_about_after_a_run_is_dropped_on_its_screen() {
    let player = &mut Player::new(Opening::Play(None));
    let [map, run] = ["tar_diff.png", "friend.run"].map(|name| player.home.path().join(name));
    image::RgbImage::new(4, 4).save(&map).unwrap();
    FIRST_RUN.write(&run).unwrap();
    player.open_file(&map);
    player.open_file(&run);
    assert_eq!(player.selected(), "Install/Facades");
    player.tap("Enter");
    finish_imports(player);
    assert!(player.home.path().join("assets/facade/tar/tar_diff.png").exists());
    assert!(player.selected().is_empty() && player.play_mode().attempt.ghosts.len() == 1);
}

#[test]
fn an_import_that_is_running_finishes_in_the_next_city() {
    let mut player = Player::new(Opening::Play(None));
    let sky = player.home.path().join("dawn.hdr");
    image::Rgb32FImage::new(8, 4).save(&sky).unwrap();
    player.open_file(&sky);

    let city = Arc::new(City::newest(2, 2));
    player.game = idle_game(city.clone(), player.game.leave_for(city.id), Opening::Play(None));
    finish_imports(&mut player);
    assert_eq!(player.settings().sky, "dawn");
    assert!(matches!(player.context.requests[..], [Request::ReloadAssets]));
}

#[test]
fn a_packed_look_is_installed_beside_what_is_there_and_chosen() {
    let player = &mut Player::new(Opening::Play(None));
    let root = player.context.profile.scene.folder.ensure_exists().unwrap().to_owned();
    let pack = player.home.path().join("town.zip");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(&pack).unwrap());
    for (name, text) in
        [("look.toml", "name = 'Old/town'"), ("road/a.toml", "size = 2"), ("evil.sh", "")]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    std::fs::create_dir(root.join("road")).unwrap();
    std::fs::write(root.join("road/a.toml"), "size = 1").unwrap();

    player.open_file(&pack);
    player.wait_until(|game| !game.context.requests.is_empty());
    assert_eq!(player.context.profile.scene_options().selection.look.unwrap(), "Old-town");
    assert!(root.join("looks/Old-town.toml").is_file() && !root.join("evil.sh").exists());
    let replaced =
        std::fs::read_dir(root.join(".replaced")).unwrap().next().unwrap().unwrap().path();
    let texts = [root, replaced].map(|it| std::fs::read_to_string(it.join("road/a.toml")).unwrap());
    assert_eq!(texts, ["size = 2", "size = 1"]);
}
