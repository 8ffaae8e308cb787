//! Warns of the parts of a look that have no effect: names of assets that its folder lacks, and keys
//! that do nothing where they stand.

use std::collections::HashSet;
use std::path::PathBuf;

use super::look::{Look, SIGN_MODEL};
use crate::assets::folder::AssetFolder;
use crate::assets::inventory::Inventory;
use crate::assets::lettering::{self, MAX_SHOP_WORDS};
use crate::assets::problem::Problem;
use crate::assets::{builtin, prop, sky};
use crate::files;

impl Look {
    /// Reports the problems of each look in `folder`, and returns the one in `look.toml`.
    pub fn check_all(
        folder: &AssetFolder,
        inventory: &Inventory,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let check = |path: PathBuf| {
            let look = Problem::or_default(Self::read(&path), &path, problems);
            problems.extend(look.problems(inventory));
            look
        };
        let looks: Vec<Self> = Self::files_in(folder).into_iter().map(check).collect();
        looks.into_iter().next().unwrap_or_default()
    }

    pub fn problems(&self, inventory: &Inventory) -> Vec<Problem> {
        let look = &self.contents;
        let own_scans = inventory.scans.iter().map(|(_, scan)| scan.name.clone());
        let scans: Vec<String> = own_scans.chain(builtin::names()).collect();
        let own_props = inventory.props.iter().map(|(_, file)| prop::name_of(file));
        let props: Vec<String> = own_props.chain([SIGN_MODEL.into()]).collect();

        let by_scan = || look.styles().flat_map(|style| &style.by_scan);
        let scattered = look.styles().flat_map(|it| it.props.iter().chain(it.density.keys()));
        let mut causes = unknown(look.named_scans().chain(by_scan().map(|it| it.0)), &scans);
        causes.extend(unknown(look.placed_models().chain(scattered), &props));
        causes.extend(unknown(look.sky.iter(), &sky::names(inventory)));

        if by_scan().any(|(_, style)| style.scan.is_some()) {
            causes.push(
                "`scan` does nothing under `by_scan`; put it under `walls` or another surface"
                    .into(),
            );
        }
        let mut buildings = look.cities.values().flat_map(|city| city.buildings.values());
        if buildings.any(|style| !style.props.is_empty() || !style.density.is_empty()) {
            causes
                .push("`props` and `density` do nothing for one building; place its props".into());
        }
        if look.signs.len() > MAX_SHOP_WORDS {
            causes.push(format!("only the first {MAX_SHOP_WORDS} of `signs` are used"));
        }
        let placed = look.cities.values().flat_map(|city| city.props.values());
        for text in look.signs.iter().chain(placed.flat_map(|prop| &prop.text)) {
            let missing = lettering::missing_letter(text);
            causes.extend(missing.map(|it| format!("the signs' font has no {it:?}, in {text:?}")));
        }
        // A misspelt name may stand in many places.
        let mut seen = HashSet::new();
        causes.retain(|cause| seen.insert(cause.clone()));
        causes.iter().map(|cause| Problem::warning(&self.path, cause)).collect()
    }
}

fn unknown<'a>(names: impl Iterator<Item = &'a String>, known: &[String]) -> Vec<String> {
    let cause = |name: &String| {
        let hint = files::misspelling_hint(name, known.iter().map(String::as_str));
        format!("nothing is called `{}`{hint}", name.escape_debug())
    };
    names.filter(|name| !known.contains(name)).map(cause).collect()
}
