//! Tests that looks are found, edited and saved without losing anything.

use super::*;
use crate::assets::{AssetFolder, Inventory};

fn look(text: &str) -> Look {
    let path = Path::new("look.toml");
    Look::parse(path, &TomlFile::from_bytes(path, text.as_bytes())).unwrap()
}

#[test]
fn a_look_with_a_latin_1_comment_opens_and_is_left_as_it_is_by_a_save() {
    let root = tempfile::tempdir().unwrap();
    let (path, bytes) = (root.path().join("look.toml"), b"fog = 2 # fum\xe9e\n");
    std::fs::write(&path, bytes).unwrap();
    assert_eq!(Look::read(&path).unwrap().params.fog, 2.0);
    assert!(Look::save_edits(&path, &[Edit::number(&[], "fog", 1.0)]).is_err());
    assert_eq!(std::fs::read(&path).unwrap(), bytes);
}

#[test]
fn an_edit_and_its_undo_give_back_the_text_however_its_tables_are_written() {
    let walls = [Scope::District(DistrictName::Park).path(), vec!["walls".into()]].concat();
    for text in [
        "",
        "# Mine\nfog = 2 # thick\n",
        "# The park\n[districts.park.walls]\nsize = 2 # m\n",
        "districts.park.walls.size = 2\n",
        "districts = { park = { walls = { size = 2 } } }\n",
    ] {
        let edits = [Edit::number(&walls, "size", 8.0), Edit::set(&walls, "scan", "a \"b\"\n")];
        let (edited, undo) = look(text).edited(&edits).unwrap();
        let style = edited.contents.districts[&DistrictName::Park].surface(SurfaceKind::Walls);
        assert_eq!((style.size.unwrap().0, style.scan.as_deref()), (8.0, Some("a \"b\"\n")));
        let (undone, _) = edited.edited(&undo).unwrap();
        assert_eq!(undone.text().replace(' ', ""), text.replace(' ', ""));
    }
}

#[test]
fn a_look_is_found_by_its_name_and_a_copy_replaces_none() {
    let root = tempfile::tempdir().unwrap();
    let folder = AssetFolder::at(root.path());
    std::fs::write(root.path().join("look.toml"), "name = 'Mine'\nfog = 3").unwrap();
    let mine = Look::read_named(&folder, Some("Mine")).unwrap();
    assert_eq!(mine.save_copy(&folder, "../Zoë's").unwrap(), "---Zoë-s");
    assert_eq!(Look::names_in(&folder), ["Mine", "---Zoë-s"]);
    assert_eq!(Look::read_named(&folder, Some("---Zoë-s")).unwrap().params.fog, 3.0);
    for taken in ["Mine", "default", "---Zoë-s"] {
        assert!(mine.save_copy(&folder, taken).is_err(), "{taken}");
    }
    let error = Look::locate(&folder, Some("mine")).unwrap_err().to_string();
    assert!(error.contains("it has Mine, ---Zoë-s"), "{error}");
}

#[test]
fn names_and_letters_that_do_not_exist_are_warned_of() {
    let text = "sky = 'nihgt'\nball = 'duck'\nsigns = ['Café', '寿司']\n\
                [everywhere.walls]\nscan = 'built-in brik'";
    let problems = look(text).problems(&Inventory::default());
    let expected = ["`built-in brick`", "`duck`", "`night`", "'寿'"];
    assert_eq!(problems.len(), expected.len(), "{problems:?}");
    assert!(problems.iter().zip(expected).all(|(it, words)| it.message.contains(words)));
}
