//! Works out the edits that place a prop, move it, and turn or scale it by a step.

use glam::Vec3;

use crate::assets::look::{CityKey, Edit, Look, PlacedProp, SIGN_MODEL};
use crate::game::key_repeat::Step;
use crate::view::SurfaceHit;

/// One step of an arrow or the wheel turns a prop by this many degrees, or scales it by this factor.
const TURN_STEP: f32 = 15.0;
const SCALE_STEP: f32 = 1.1;

/// The edits that put a new copy of `model` at `hit`, and that copy's name.
pub fn place(look: &Look, city: CityKey, model: &str, hit: &SurfaceHit) -> (String, Vec<Edit>) {
    let stem = if model == SIGN_MODEL { "sign" } else { model };
    let mut names = (1..).map(|number| format!("{stem}-{number}"));
    let name = names.find(|name| find(look, city, name).is_none()).unwrap_or_default();
    let edits = [Edit::set(&city.path("props", &name), "model", model)];
    let edits = edits.into_iter().chain(move_to(city, &name, hit)).collect();
    (name, edits)
}

pub fn move_to(city: CityKey, name: &str, hit: &SurfaceHit) -> Vec<Edit> {
    let (table, normal) = (city.path("props", name), hit.normal.as_vec3());
    let is_up = normal.abs_diff_eq(Vec3::Y, 1e-3);
    vec![
        Edit::point(&table, "position", hit.point.as_vec3()),
        if is_up { Edit::remove(&table, "normal") } else { Edit::point(&table, "normal", normal) },
    ]
}

/// Left and right turn the prop, and up and down scale it.
pub fn step(city: CityKey, name: &str, prop: &PlacedProp, step: Step) -> Edit {
    let table = city.path("props", name);
    match step {
        Step::Across(by) => {
            let turn = prop.turn.map_or(0.0, |it| it.single()) + by as f32 * TURN_STEP;
            Edit::number(&table, "turn", (turn + 180.0).rem_euclid(360.0) - 180.0)
        }
        Step::Down(by) => {
            let scale = prop.scale.map_or(1.0, |it| it.single()) * SCALE_STEP.powi(-by);
            Edit::number(&table, "scale", scale.clamp(0.05, 100.0))
        }
    }
}

pub fn find<'a>(look: &'a Look, city: CityKey, name: &str) -> Option<&'a PlacedProp> {
    look.contents.cities.get(&city)?.props.get(name)
}
