//! The pages that bring files into the game: opening one, installing an asset, and downloading scans.

use crate::assets::Role;
use crate::game::GameContext;
use crate::game::menu::{Item, MenuAction, Page};
use crate::ui::{Card, Row};

pub fn open_page<'a>() -> Page<'a> {
    let items = vec![
        Item::action("A file…", MenuAction::OpenFile),
        Item::action("A folder…", MenuAction::OpenFolder),
        Item::back(),
    ];
    Page::new("Open", items).with_note(concat!(
        "Open a friend's run or course to fly it, or a sky, a texture, a model or a packed look to \
         add it to the city. Dropping one on the window does the same.",
        cfg_select! {
            target_os = "linux" => "\n\nIf no dialog opens, install zenity.",
            _ => "",
        }
    ))
}

/// Asks for the role of the asset that was last dropped.
pub fn install_page(context: &GameContext) -> Page<'_> {
    let asset = context.imports.awaiting_role.last();
    let item = |&role: &Role| {
        Item::new(Row::new(role_label(role)).with_value(role.folder()), MenuAction::Install(role))
    };
    let items = asset.iter().flat_map(|asset| asset.roles).map(item).chain([Item::back()]);
    Page::new("Install", items.collect()).with_card(move |_, _| Card {
        heading: asset.map(|asset| asset.name.clone()).unwrap_or_default(),
        ..Card::note(
            "What is it for? It is copied into your assets folder, and appears in a moment.",
        )
    })
}

pub fn download_page(context: &GameContext) -> Page<'_> {
    let download = Item::new(download_row("Download", context), MenuAction::Download);
    Page::new("Real scans", vec![download, Item::back()]).with_card(|_, _| Card {
        heading: "From Poly Haven".into(),
        ..Card::note(
            "A photographed sky and real brick, concrete and asphalt, all free to use, from \
             polyhaven.com. They appear as they arrive, and you can play meanwhile. Poly Haven does \
             not endorse this game.",
        )
    })
}

/// A row that shows the size of the default downloads.
pub fn download_row(label: &str, context: &GameContext) -> Row {
    let size = context.assets.download_size.filter(|&size| size > 0);
    Row::new(label).with_value(size.map(|size| format!("about {size} MB")).unwrap_or_default())
}

fn role_label(role: Role) -> &'static str {
    match role {
        Role::Sky => "Sky",
        Role::Facade => "Facades",
        Role::Road => "Roads",
        Role::Pavement => "Pavements",
        Role::Roof => "Roofs",
        Role::Metal => "Tanks and vents",
        Role::RoofProp => "On roofs",
        Role::StreetProp => "On pavements",
        Role::PlacedProp => "Only where I place it",
    }
}
