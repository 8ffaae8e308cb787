//! Turns the lattice into a street graph, and into parcels: the pieces of land between streets.

use glam::{DVec2, UVec2};

use super::cells_between;
use super::lattice::Lattice;
use super::sites::{Claim, Feature};
use crate::city::measures::BAY;
use crate::city::places::Site;
use crate::city::plan::{CrossSection, StreetGraph, StreetKind};
use crate::city::zoning::Zoning;
use crate::math::{Polygon, Side, at_height};

const DIAGONAL: CrossSection = CrossSection::STREET;

/// A piece of land that reaches to the centre lines of the streets round it.
pub struct Parcel {
    pub area: Polygon,
    /// The street along each side of `area`.
    streets: Vec<CrossSection>,
    /// A cell that the parcel covers. No other parcel has the same one.
    pub cell: UVec2,
    pub usage: Use,
}

#[derive(Clone, Copy)]
pub enum Use {
    Buildings,
    /// The wedge that is a named place.
    Flatiron,
    Feature(Feature, Site),
}

impl Parcel {
    pub fn kerb(&self) -> Option<Polygon> {
        blunted(self.area.inset_by(|side| self.streets[side].road / 2.0)?, BAY)
    }

    /// The building line.
    pub fn outline(&self) -> Option<Polygon> {
        blunted(self.area.inset_by(|side| self.streets[side].width / 2.0)?, 2.0 * BAY)
    }

    /// The index of the parcel's random streams.
    pub fn stream(&self) -> u64 {
        Zoning::stream_of(self.cell)
    }
}

pub fn street_graph(lattice: &Lattice, claims: &[Claim]) -> StreetGraph {
    let mut graph = StreetGraph::default();
    let merged = merged_rectangles(lattice, claims);
    for from in cells_between(UVec2::ZERO, lattice.cells + 1) {
        graph.add_crossing(at_height(lattice.node(from), 0.0));
        // A street along x lies on a row, which is a line of axis 1.
        for (to, axis) in [(from + UVec2::X, 1), (from + UVec2::Y, 0)] {
            let is_swallowed = |&[start, end]: &[UVec2; 2]| {
                from.cmpge(start).all()
                    && to.cmple(end).all()
                    && start[axis] < from[axis]
                    && from[axis] < end[axis]
            };
            let is_over_water = axis == 0 && lattice.river == Some(from.y);
            if to.cmpgt(lattice.cells).any() || is_over_water || merged.iter().any(is_swallowed) {
                continue;
            }
            if axis == 1 && from == lattice.downtown.with_x(0) {
                graph.main = graph.streets.len();
            }
            let is_covered = axis == 1
                && lattice
                    .railway
                    .as_ref()
                    .is_some_and(|(row, cells)| *row == from.y && cells.contains(&from.x));
            let line = lattice.line(axis, from);
            let kind = if is_covered { StreetKind::Covered } else { line.kind };
            graph.add_street([from, to].map(|node| lattice.index(node)), line.section, kind);
        }
    }
    for &ends in lattice.diagonal.iter().flat_map(|it| it.nodes.array_windows()) {
        graph.add_street(ends.map(|node| lattice.index(node)), DIAGONAL, StreetKind::Plain);
    }
    graph
}

pub fn divide(lattice: &Lattice, claims: &[Claim]) -> Vec<Parcel> {
    let merged = merged_rectangles(lattice, claims);
    let is_alone = |cell: &UVec2| {
        let holds = |[start, end]: &[UVec2; 2]| cell.cmpge(*start).all() && cell.cmplt(*end).all();
        lattice.river != Some(cell.y) && !merged.iter().any(holds)
    };
    let cells = cells_between(UVec2::ZERO, lattice.cells).filter(is_alone);
    let mut parcels: Vec<Parcel> = cells
        .map(|cell| rectangle([cell, cell + 1], Use::Buildings, lattice))
        .chain(
            claims
                .iter()
                .map(|it| rectangle(it.corners, Use::Feature(it.feature, it.site), lattice)),
        )
        .collect();
    if let Some(diagonal) = &lattice.diagonal {
        for (step, &[from, to]) in diagonal.nodes.array_windows().enumerate() {
            // The flatiron points out from the middle of the avenue, away from downtown.
            let is_middle = step + 1 == diagonal.nodes.len() / 2;
            let usage = if is_middle { Use::Flatiron } else { Use::Buildings };
            let cell = from.min(to);
            parcels.push(wedge([from, to, from.with_x(to.x)], cell + UVec2::X, usage, lattice));
            parcels.push(wedge([from, to, from.with_y(to.y)], cell, Use::Buildings, lattice));
        }
    }
    parcels
}

/// The least and the greatest node of each rectangle of cells that has no street of the lattice
/// inside it.
fn merged_rectangles(lattice: &Lattice, claims: &[Claim]) -> Vec<[UVec2; 2]> {
    let diagonal = lattice.diagonal.iter().flat_map(|diagonal| diagonal.rectangles());
    claims.iter().map(|claim| claim.corners).chain(diagonal).collect()
}

fn rectangle([start, end]: [UVec2; 2], usage: Use, lattice: &Lattice) -> Parcel {
    let sides = [(1, start), (0, end), (1, end), (0, start)];
    let streets = sides.map(|(axis, node)| lattice.line(axis, node).section).to_vec();
    Parcel { area: lattice.area(start, end), streets, cell: start, usage }
}

/// The triangle on one side of the diagonal. The last of `nodes` is its right angle.
fn wedge(nodes: [UVec2; 3], cell: UVec2, usage: Use, lattice: &Lattice) -> Parcel {
    let area = Polygon::new(nodes.map(|node| lattice.node(node))).expect("a triangle is convex");
    let street = |side: Side| match side.direction().abs() {
        DVec2::X => lattice.line(1, nodes[2]).section,
        DVec2::Y => lattice.line(0, nodes[2]).section,
        _ => DIAGONAL,
    };
    Parcel { area, streets: area.sides().map(street).collect(), cell, usage }
}

/// `polygon` with each sharp corner cut off, to leave a nose that is `width` wide.
fn blunted(polygon: Polygon, width: f64) -> Option<Polygon> {
    /// The cosine of the widest corner that counts as sharp.
    const SHARP: f64 = 0.65;
    (0..polygon.corners().len()).try_fold(polygon, |cut, index| {
        let (arriving, leaving) = (polygon.side(index), polygon.side(index + 1));
        let cosine = -arriving.direction().dot(leaving.direction());
        if cosine < SHARP {
            return Some(cut);
        }
        // The nose is as far from the tip as half its width over the tangent of half the angle.
        let outward = (arriving.direction() - leaving.direction()).normalize();
        let depth = width / 2.0 * ((1.0 + cosine) / (1.0 - cosine)).sqrt();
        cut.clipped(arriving.end - outward * depth, outward)
    })
}
