//! The lattice of street lines. Columns run along z and rows along x, each with its own width. The
//! nodes on the shore and on the river's banks are then moved, so every cell stays a convex
//! quadrilateral, but the cells beside water are no longer rectangles.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use glam::{DVec2, DVec3, UVec2};

use super::cells_between;
use crate::city::measures::BAY;
use crate::city::places::Site;
use crate::city::plan::{CrossSection, StreetKind};
use crate::city::zoning::Zoning;
use crate::math::{Polygon, Random, at_height, trig};

/// A city needs at least this many blocks a side to have each of these.
const BLOCKS_FOR_VARIED_STREETS: u32 = 4;
const BLOCKS_FOR_RIVER: u32 = 6;
const BLOCKS_FOR_BOULEVARD_DIAGONAL_AND_HARBOUR: u32 = 8;
const BLOCKS_FOR_RAILWAY: u32 = 10;
/// The first course turns off the main avenue at this column, and comes back along the row that is
/// this far from the avenue. Both are kept whole and of ordinary width.
const FIRST_COURSE_TURNS: UVec2 = UVec2::new(11, 5);
/// The mean distance between the centre lines of the two embankments (m).
const RIVER_GAP: f64 = 224.0;
/// The depth of a block beside the river, in bays. It leaves room for the river to wander.
const BANK_BAYS: u32 = 22;
/// How far a bridge's deck ends from the middle of each embankment (m).
const DECK_SETBACK: f64 = 6.5;
/// The number of columns of cells that the harbour's straight quay takes.
const HARBOUR_CELLS: u32 = 5;

/// One column or row of streets.
#[derive(Clone, Copy)]
pub struct StreetLine {
    /// The x of a column or the z of a row, before any node is moved (m).
    pub position: f64,
    pub section: CrossSection,
    pub kind: StreetKind,
    /// No place may be built across this line.
    pub is_protected: bool,
}

/// An avenue that cuts from corner to corner through a chain of cells, two by one at a time.
pub struct Diagonal {
    /// The nodes that it passes through, from the fringe towards downtown.
    pub nodes: Vec<UVec2>,
}

pub struct Lattice {
    /// The columns, and then the rows.
    pub lines: [Vec<StreetLine>; 2],
    /// The number of cells along x and along z.
    pub cells: UVec2,
    /// The node where the two avenues cross. The main avenue is its row.
    pub downtown: UVec2,
    /// The row of cells that is water.
    pub river: Option<u32>,
    /// The column that is a boulevard.
    pub boulevard: Option<u32>,
    pub diagonal: Option<Diagonal>,
    /// The row that has the railway, and the columns of cells that it runs past.
    pub railway: Option<(u32, Range<u32>)>,
    /// The row of the shore that has the harbour, and the columns of cells beside it.
    pub harbour: Option<(u32, Range<u32>)>,
    nodes: Vec<DVec2>,
}

impl Lattice {
    pub fn new(zoning: &Zoning) -> Self {
        let (blocks, mut random) = (zoning.blocks, Random::new(zoning.seed, "lattice", 0));
        // The river passes downtown on the side away from uptown, so both clusters share a bank.
        let side = if zoning.uptown.y > f64::from(blocks) / 2.0 { -1 } else { 1 };
        let to_river = side * (0.19 * f64::from(blocks)).round().max(2.0) as i32;
        let river =
            (blocks >= BLOCKS_FOR_RIVER).then(|| zoning.avenues.y.strict_add_signed(to_river));
        let cells = UVec2::new(blocks, blocks + u32::from(river.is_some()));
        let is_large = blocks >= BLOCKS_FOR_BOULEVARD_DIAGONAL_AND_HARBOUR;
        let mut stretch = |length: u32, margin: u32| {
            let first = random.integer(margin, blocks - margin - length);
            first..first + length
        };
        let mut lattice = Self {
            lines: Default::default(),
            cells,
            downtown: zoning.avenues + UVec2::Y * u32::from(river.is_some() && side < 0),
            river,
            boulevard: is_large.then(|| (0.81 * f64::from(blocks)).round() as u32),
            diagonal: None,
            railway: river.filter(|_| blocks >= BLOCKS_FOR_RAILWAY).map(|river| {
                (if side > 0 { river + 2 } else { river - 1 }, stretch((blocks / 2).min(10), 1))
            }),
            harbour: is_large
                .then(|| (if side > 0 { cells.y } else { 0 }, stretch(HARBOUR_CELLS, 1))),
            nodes: Vec::new(),
        };
        lattice.lines = [0, 1].map(|axis| lattice.lay_lines(axis, side, &mut random));
        lattice.diagonal = is_large.then(|| lattice.fit_diagonal(side, &mut random)).flatten();
        lattice.nodes = cells_between(UVec2::ZERO, cells + 1)
            .map(|node| DVec2::from_array([0, 1].map(|axis| lattice.line(axis, node).position)))
            .collect();
        lattice.bend_river(&mut random);
        lattice.bend_shore(&mut random);
        lattice
    }

    pub fn node(&self, node: UVec2) -> DVec2 {
        self.nodes[self.index(node)]
    }

    /// A node's index, row by row. Its crossing in the street graph has the same one.
    pub fn index(&self, node: UVec2) -> usize {
        (node.y * (self.cells.x + 1) + node.x) as usize
    }

    /// The column through `node` for axis 0, or its row for axis 1.
    pub fn line(&self, axis: usize, node: UVec2) -> StreetLine {
        self.lines[axis][node[axis] as usize]
    }

    /// The block of the zoning that a cell is, which leaves out the river's row.
    pub fn block_of(&self, cell: UVec2) -> UVec2 {
        cell - UVec2::Y * u32::from(self.river.is_some_and(|river| cell.y > river))
    }

    /// Whether a cell is away from all water, and so is a rectangle of whole bays.
    pub fn is_inland(&self, cell: UVec2) -> bool {
        cell.min_element() > 0
            && (cell + 1).cmplt(self.cells).all()
            && self.river.is_none_or(|river| river.abs_diff(cell.y) > 1)
    }

    /// The land between the centre lines of the streets round the cells from `start` up to `end`.
    pub fn area(&self, start: UVec2, end: UVec2) -> Polygon {
        let corners = [start, start.with_x(end.x), end, end.with_x(start.x)];
        Polygon::new(corners.map(|corner| self.node(corner))).expect("every cell is convex")
    }

    /// The distance from the origin that holds every node, along x and along z (m).
    pub fn reach(&self) -> f64 {
        self.nodes.iter().map(|node| node.abs().max_element()).fold(0.0, f64::max)
    }

    /// The site of a bridge that carries `column` over the river.
    pub fn bridge_site(&self, column: u32) -> Site {
        let river = self.river.expect("only a river has bridges");
        let [near, far] = [river, river + 1].map(|row| self.node(UVec2::new(column, row)));
        Site {
            origin: at_height(near.midpoint(far), 0.0),
            along: DVec3::Z,
            half_size: DVec2::new(near.distance(far) / 2.0 - DECK_SETBACK, 0.0),
        }
    }

    /// The indices of the two nodes of each column that face each other across the river.
    pub fn facing_banks(&self) -> Vec<[usize; 2]> {
        let pair =
            |river: u32, column| [river, river + 1].map(|row| self.index(UVec2::new(column, row)));
        self.river
            .iter()
            .flat_map(|&river| (0..=self.cells.x).map(move |it| pair(river, it)))
            .collect()
    }

    pub fn railway_site(&self) -> Option<Site> {
        let (row, cells) = self.railway.clone()?;
        let [west, east] =
            [cells.start, cells.end].map(|column| self.node(UVec2::new(column, row)));
        Some(Site {
            origin: at_height(west.midpoint(east), 0.0),
            along: DVec3::X,
            half_size: DVec2::new(west.distance(east), CrossSection::DIVIDED.width) / 2.0,
        })
    }

    /// The columns for axis 0, or the rows for axis 1. `side` is the river's side of the avenue.
    fn lay_lines(&self, axis: usize, side: i32, random: &mut Random) -> Vec<StreetLine> {
        let mut lines: Vec<StreetLine> = Vec::new();
        for index in 0..=self.cells[axis] {
            let mut line = self.plain_line(axis, index, side, random);
            if let Some(last) = lines.last() {
                let kerbs = (last.section.width + line.section.width) / 2.0;
                line.position = last.position
                    + match self.river.filter(|_| axis == 1).map(|row| row.abs_diff(index - 1)) {
                        Some(0) => RIVER_GAP,
                        Some(1) => kerbs + BAY * f64::from(BANK_BAYS),
                        _ => kerbs + BAY * f64::from(random.pick(&[13, 15, 15, 15, 15, 17, 19])),
                    };
            }
            lines.push(line);
        }
        let middle = lines[lines.len() - 1].position / 2.0;
        lines.iter_mut().for_each(|line| line.position -= middle);
        lines
    }

    /// Line number `index` along `axis`, with its width and kind but not yet its position.
    fn plain_line(&self, axis: usize, index: u32, side: i32, random: &mut Random) -> StreetLine {
        use CrossSection as Section;
        let (column, row) = ((axis == 0).then_some(index), (axis == 1).then_some(index));
        let return_row = self.downtown.y.checked_add_signed(-side * FIRST_COURSE_TURNS.y as i32);
        let is_bank = self.river.is_some_and(|it| row == Some(it) || row == Some(it + 1));
        let is_ordinary = is_bank
            || index == 0
            || index == self.cells[axis]
            || column == Some(FIRST_COURSE_TURNS.x)
            || (row.is_some() && row == return_row)
            || self.cells.x < BLOCKS_FOR_VARIED_STREETS;
        let any = random.pick(&[
            Section::LANE,
            Section::LANE,
            Section::STREET,
            Section::STREET,
            Section::STREET,
            Section::BROAD,
        ]);
        let (section, kind, is_protected) = match () {
            _ if index == self.downtown[axis] => (Section::STREET, StreetKind::Avenue, true),
            _ if column.is_some() && column == self.boulevard => {
                (Section::BOULEVARD, StreetKind::Plain, true)
            }
            _ if self.railway.as_ref().is_some_and(|it| row == Some(it.0)) => {
                (Section::DIVIDED, StreetKind::Plain, true)
            }
            _ if is_ordinary => (Section::STREET, StreetKind::Plain, true),
            _ => (any, StreetKind::Plain, false),
        };
        StreetLine { position: 0.0, section, kind, is_protected }
    }

    /// The diagonal ends a block short of the main avenue, whose walls stay whole. It swallows every
    /// second column that it crosses, so none of those may be protected.
    fn fit_diagonal(&self, side: i32, random: &mut Random) -> Option<Diagonal> {
        let count = (self.cells.x / 4).min(6);
        let is_free = |&first: &u32| {
            (0..count).all(|step| !self.lines[0][(first + 2 * step + 1) as usize].is_protected)
        };
        let wanted = (self.downtown.x + random.integer(0, 1)).saturating_sub(2 * count);
        let first =
            (1..self.cells.x - 2 * count).filter(is_free).min_by_key(|it| it.abs_diff(wanted))?;
        let node = |step: u32| {
            let from_avenue = -side * (count - step + 1) as i32;
            UVec2::new(first + 2 * step, self.downtown.y.strict_add_signed(from_avenue))
        };
        Some(Diagonal { nodes: (0..=count).map(node).collect() })
    }

    /// Moves both banks along a sine wave, and apart towards the east.
    fn bend_river(&mut self, random: &mut Random) {
        const AMPLITUDE: f64 = 27.0;
        const WIDENING: f64 = 13.0;
        let Some(river) = self.river else { return };
        let (wavelength, phase) = (random.between(700.0, 1000.0), random.between(0.0, TAU));
        for node in cells_between(UVec2::Y * river, UVec2::new(self.cells.x + 1, river + 2)) {
            let (index, outward) = (self.index(node), if node.y == river { -1.0 } else { 1.0 });
            let eastward = 2.0 * f64::from(node.x) / f64::from(self.cells.x) - 1.0;
            let wave = trig::sin(TAU * self.nodes[index].x / wavelength + phase);
            self.nodes[index].y += AMPLITUDE * wave + outward * WIDENING * eastward;
        }
    }

    /// Pushes each side of the city out into headlands and bays. The shore stays straight round the
    /// gate and along the harbour.
    fn bend_shore(&mut self, random: &mut Random) {
        const MEAN_BULGE: f64 = 34.0;
        let scale = MEAN_BULGE * (f64::from(self.cells.x - 1) / 12.0).min(1.0);
        for (axis, outward) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)] {
            let (edge, length) =
                (if outward < 0.0 { 0 } else { self.cells[axis] }, self.cells[1 - axis]);
            let straight = match &self.harbour {
                Some((row, cells)) if axis == 1 && *row == edge => cells.start..cells.end + 1,
                _ if axis == 0 && edge == 0 => {
                    self.downtown.y.saturating_sub(1)..self.downtown.y + 2
                }
                _ => 0..0,
            };
            let phases = [(); 2].map(|()| random.between(0.0, TAU));
            for step in 0..=length {
                let at = if straight.contains(&step) {
                    straight.start.midpoint(straight.end)
                } else {
                    step
                };
                let along = f64::from(at);
                let waves = 0.65 * trig::sin(0.8 * along + phases[0])
                    + 0.3 * trig::sin(1.7 * along + phases[1]);
                let taper = (3.0 * trig::sin(PI * along / f64::from(length))).clamp(0.0, 1.0);
                let mut node = UVec2::splat(step);
                node[axis] = edge;
                let index = self.index(node);
                self.nodes[index][axis] += outward * (scale * (1.0 + waves) * taper).round();
            }
        }
    }
}

impl Diagonal {
    /// The least node and the greatest node of each rectangle of cells that the avenue crosses.
    pub fn rectangles(&self) -> impl Iterator<Item = [UVec2; 2]> {
        self.nodes.array_windows().map(|&[from, to]| [from.min(to), from.max(to)])
    }
}
