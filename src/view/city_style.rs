//! Applies a look to a city: says which district and building a surface is in, and which scan and
//! style it has.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec3, Vec3};

use crate::assets::look::{
    CityKey, CityLook, DistrictName, LookContents, Style, SurfaceKind, SurfaceStyle,
};
use crate::assets::{Catalogue, FacadeKind, Role, WindowStyle};
use crate::city::{CityId, District, DistrictMap, Family, Finish, Piece, Plan};
use crate::math::Aabb;

pub struct CityStyle {
    pub catalogue: Arc<Catalogue>,
    pub look: LookContents,
    /// The part of the look that is about this city.
    pub city_look: CityLook,
    districts: DistrictMap,
    /// The number of each building, by the `variation` that its pieces share.
    buildings: BTreeMap<u32, String>,
    places: Vec<(Aabb, &'static str)>,
    /// The scans that each district may use for each role.
    choices: BTreeMap<(DistrictName, Role), Vec<u8>>,
}

/// Where a surface is.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub district: DistrictName,
    /// The number of its building, or the name of its place.
    pub building: Option<&'a str>,
    /// The material that the city planned for it, and the random bits that pick among scans.
    family: Family,
    variation: u32,
}

/// What a look makes of one surface.
#[derive(Clone)]
pub struct Surface {
    pub layer: u8,
    pub style: SurfaceStyle,
    pub windows: WindowStyle,
}

pub fn city_key(CityId { seed, blocks, edition }: CityId) -> CityKey {
    CityKey { seed, blocks, edition: edition.number() }
}

impl CityStyle {
    /// With no `city`, nothing that the look says of single cities applies.
    pub fn new(
        plan: &Plan,
        city: Option<CityId>,
        catalogue: Arc<Catalogue>,
        look: LookContents,
    ) -> Self {
        let mut buildings = BTreeMap::new();
        for piece in plan.pieces.iter().filter(|it| it.variation != 0) {
            if matches!(piece.finish, Finish::Windows(_) | Finish::Shops(_)) {
                let number = buildings.len() + 1;
                buildings.entry(piece.variation).or_insert_with(|| number.to_string());
            }
        }
        let pairs = DistrictName::ALL.into_iter().flat_map(|it| Role::SCANS.map(|role| (it, role)));
        let choices = |(district, role)| catalogue.choices(role, &look, look.styles_in(district));
        Self {
            city_look: city
                .and_then(|it| look.cities.get(&city_key(it)))
                .cloned()
                .unwrap_or_default(),
            districts: plan.districts.clone(),
            places: plan.places.iter().map(|it| (it.subject, it.kind.name())).collect(),
            choices: pairs.map(|pair| (pair, choices(pair))).collect(),
            buildings,
            catalogue,
            look,
        }
    }

    pub fn district_at(&self, point: DVec3) -> DistrictName {
        match self.districts.at(point) {
            District::Downtown | District::Landmark => DistrictName::Downtown,
            District::Avenue => DistrictName::Avenues,
            District::Midtown => DistrictName::Midtown,
            District::OldTown => DistrictName::OldTown,
            District::Park => DistrictName::Park,
        }
    }

    pub fn site_of(&self, piece: &Piece) -> Site<'_> {
        let center = piece.shape.bounds().center();
        let point = Aabb::around(center, DVec3::ZERO);
        let place = || self.places.iter().find(|(bounds, _)| bounds.overlaps(&point));
        let building = self.buildings.get(&piece.variation).map(String::as_str);
        let family = match piece.finish {
            Finish::Windows(it) | Finish::Shops(it) | Finish::Wall(it) | Finish::Deck(it) => it,
            _ => Family::Concrete,
        };
        Site {
            district: self.district_at(center),
            building: building.or_else(|| Some(place()?.1)),
            family,
            variation: piece.variation,
        }
    }

    /// The site of the road at `point`. All the roads of a district pick the same scan.
    pub fn road_site(&self, point: DVec3) -> Site<'_> {
        let district = self.district_at(point);
        Site {
            district,
            building: None,
            family: Family::Concrete,
            variation: (district as u32) << 8,
        }
    }

    /// The buildings that the look has a style for, and that the city lacks.
    pub fn unknown_buildings(&self) -> impl Iterator<Item = &String> {
        self.city_look.buildings.keys().filter(|&name| {
            self.buildings.values().all(|it| it != name)
                && self.places.iter().all(|it| it.1 != name)
        })
    }

    pub fn surface(&self, kind: SurfaceKind, site: Site) -> Surface {
        let mut given = self.styles(site).filter_map(|style| style.surface(kind).scan.as_ref());
        let named = given.find_map(|name| self.catalogue.find(name, kind.role()));
        let layer = named.unwrap_or_else(|| self.pick_scan(kind.role(), site));
        let entry = self.catalogue.entry(layer);
        let styles = self
            .styles(site)
            .flat_map(|it| it.by_scan.get(&entry.name).into_iter().chain([it.surface(kind)]));
        let style = styles.fold(SurfaceStyle::default(), SurfaceStyle::or);
        let suited = WindowStyle::suited_to(entry.kind)[(site.variation >> 8) as usize % 2];
        Surface { layer, windows: style.windows.or(entry.windows).unwrap_or(suited), style }
    }

    /// How far the buildings at `site` may differ in colour, from 0 to 1.
    pub fn variation(&self, site: Site) -> f32 {
        self.styles(site).find_map(|style| style.variation).map_or(1.0, |it| it.single())
    }

    /// The tint of a building for which the city had planned the tint `planned`.
    pub fn building_tint(&self, site: Site, planned: [u8; 3]) -> [u8; 3] {
        let palette = self.styles(site).map(|style| &style.palette).find(|it| !it.is_empty());
        let ends = palette.map_or([[255; 3], planned], |palette| {
            [palette[0], palette[(site.variation >> 3) as usize % palette.len()]]
        });
        let [first, own] = ends.map(|tint| Vec3::from(tint.map(f32::from)));
        first.lerp(own, self.variation(site)).round().to_array().map(|channel| channel as u8)
    }

    /// The styles that apply at `site`, from the narrowest scope to the widest.
    fn styles(&self, site: Site) -> impl Iterator<Item = &Style> + use<'_> {
        let building = site.building.and_then(|name| self.city_look.buildings.get(name));
        building.into_iter().chain(self.look.styles_in(site.district))
    }

    fn pick_scan(&self, role: Role, site: Site) -> u8 {
        let has_own_list = self.styles(site).next().is_some_and(|it| !it.scans.is_empty());
        let own_list =
            has_own_list.then(|| self.catalogue.choices(role, &self.look, self.styles(site)));
        let choices = own_list.as_ref().unwrap_or(&self.choices[&(site.district, role)]);
        if role != Role::Facade {
            return choices[(site.variation >> 8) as usize % choices.len()];
        }
        let kind = match site.family {
            Family::Brick => FacadeKind::Brick,
            Family::Stone => FacadeKind::Stone,
            Family::Concrete => FacadeKind::Concrete,
            Family::Tile => FacadeKind::Tile,
            Family::Cladding => FacadeKind::Cladding,
        };
        let suited: Vec<u8> =
            choices.iter().copied().filter(|&it| self.catalogue.entry(it).kind == kind).collect();
        let pool = if suited.is_empty() { choices } else { &suited };
        pool[(site.variation >> 16) as usize % pool.len()]
    }
}
