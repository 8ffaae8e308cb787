//! The rule for which props a look scatters in a district, and how densely.

use super::{DistrictName, LookContents};
use crate::assets::prop::Prop;
use crate::assets::role::Role;

impl LookContents {
    /// The index and the density of each prop that may be scattered for `role` in `district`, in the
    /// order of their names. A prop's share of the spots stays empty if its density is zero.
    pub fn scattered(
        &self,
        props: &[Prop],
        role: Role,
        district: DistrictName,
    ) -> Vec<(usize, f32)> {
        let those = |is_wanted: &dyn Fn(&String) -> bool| -> Vec<usize> {
            (0..props.len())
                .filter(|&it| props[it].role == role && is_wanted(&props[it].name))
                .collect()
        };
        let mut listed =
            self.styles_in(district).map(|style| those(&|it| style.props.contains(it)));
        let mut chosen =
            listed.find(|it| !it.is_empty()).unwrap_or_else(|| those(&|name| self.admits(name)));
        chosen.sort_by_key(|&index| &props[index].name);
        chosen
            .into_iter()
            .map(|index| (index, self.density(&props[index].name, district)))
            .collect()
    }

    fn density(&self, prop: &str, district: DistrictName) -> f32 {
        self.styles_in(district)
            .find_map(|style| style.density.get(prop))
            .map_or(1.0, |it| it.single())
    }
}
