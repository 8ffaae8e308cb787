//! Adds relief to the walls that face a street: bay windows, balconies, fire escapes, awnings,
//! billboards and hanging signs. Only bay windows are solid. The rest is decoration, so that a ball
//! can still roll along a wall.

use glam::{DVec3, Vec3Swizzles};

use super::style::Style;
use crate::city::measures::{BAY, FLOOR};
use crate::city::plan::Block;
use crate::city::plan::piece::IRON;
use crate::city::street_furniture::awnings;
use crate::city::{Family, Finish, Form, Piece, Plan};
use crate::math::{Polygon, Random, Side, at_height};

/// Relief stops at this floor, above which the ball seldom comes near a wall slowly enough to see it.
const TOP_FLOOR: u32 = 10;
/// The chance that a wall with no other relief has an old advertisement painted on it.
const ADVERTS: f64 = 0.35;
/// Everything is sunk this far into its wall, so that no gap shows behind it (m).
const SUNK: f64 = 0.04;

/// The part of a building's wall that stands on the building line.
struct Wall {
    side: Side,
    /// The piece that is the wall's lowest floor of windows.
    piece: Piece,
    bottom: f64,
    floors: u32,
    bays: u32,
}

/// Adds relief to the building whose pieces are the last in `plan`, from number `first_piece`.
/// Solids draw from `random`, and decoration from `decoration`.
pub fn add(
    plan: &mut Plan,
    first_piece: usize,
    block: &Block,
    random: &mut Random,
    decoration: &mut Random,
) {
    let style = Style::of(block.district);
    for wall in street_walls(&plan.pieces[first_piece..], &block.outline) {
        let outward = at_height(wall.side.normal(), 0.0);
        awnings(plan, at_height(wall.side.middle(), 0.0), outward, wall.side.length(), decoration);
        if wall.bays < 5 || wall.floors < 3 {
            continue;
        }
        if random.chance(style.bay_windows) {
            bay_windows(plan, &wall);
            continue;
        }
        if decoration.chance(style.fire_escapes) {
            fire_escape(plan, &wall, decoration);
        } else if decoration.chance(style.balconies) {
            balconies(plan, &wall, decoration);
        } else if decoration.chance(style.billboards) {
            billboard(plan, &wall, decoration);
        } else if decoration.chance(ADVERTS) {
            painted_advert(plan, &wall, decoration);
        }
        if decoration.chance(style.hanging_signs) {
            hanging_sign(plan, &wall, decoration);
        }
    }
}

/// The walls of one building's `pieces` that stand on `outline`, each as high as it stays flush.
fn street_walls(pieces: &[Piece], outline: &Polygon) -> Vec<Wall> {
    let mut walls: Vec<Wall> = Vec::new();
    for piece in pieces.iter().filter(|piece| matches!(piece.finish, Finish::Windows(_))) {
        let Some(prism) = piece.shape.as_prism() else { continue };
        let floors = ((prism.top - prism.bottom) / FLOOR).round() as u32;
        for side in prism.footprint.sides().filter(|it| outline.nearest_side(it.middle()).0 > -0.01)
        {
            match walls.iter_mut().find(|wall| wall.side.middle().distance(side.middle()) < 0.01) {
                Some(wall) if wall.side.start == side.start => wall.floors += floors,
                Some(_) => {}
                None => {
                    let bays = (side.length() / BAY).round() as u32;
                    walls.push(Wall { side, piece: *piece, bottom: prism.bottom, floors, bays })
                }
            }
        }
    }
    walls.iter_mut().for_each(|wall| wall.floors = wall.floors.min(TOP_FLOOR));
    walls
}

impl Wall {
    /// The point that is `bays` along the wall, `floors` up it, and `out` in front of it (m).
    fn at(&self, bays: f64, floors: f64, out: f64) -> DVec3 {
        let foot = self.side.start.lerp(self.side.end, bays / f64::from(self.bays));
        at_height(foot + self.side.normal() * out, self.bottom + floors * FLOOR)
    }

    /// A piece that stands against the wall. Its width points away from the wall.
    fn fixture(&self, [bays, floors]: [f64; 2], size: [f64; 3], finish: Finish) -> Piece {
        let along = at_height(-self.side.direction(), 0.0);
        Piece::turned_bar(self.at(bays, floors, size[2] / 2.0 - SUNK), along, size, finish)
    }
}

/// Adds stacks of canted bay windows, each three bays wide. Their sides slope so gently that a ball
/// rolls over them.
fn bay_windows(plan: &mut Plan, wall: &Wall) {
    const DEPTH: f64 = 1.15;
    let count = (wall.bays - 1) / 4;
    for stack in 0..count {
        let middle = f64::from((wall.bays - 4 * count).div_ceil(2) + 4 * stack) + 1.5;
        let corners = [(-1.42, -SUNK), (-0.5, DEPTH), (0.5, DEPTH), (1.42, -SUNK)];
        let outline =
            Polygon::new(corners.map(|(bays, out)| wall.at(middle + bays, 0.0, out).xz()));
        let heights = [1, wall.floors - 1].map(|floor| wall.at(0.0, floor.into(), 0.0).y);
        let bay = Piece::prism(outline.expect("a trapezium is convex"), heights, wall.piece.finish);
        plan.add(Piece { shape: bay.shape, ..wall.piece });
    }
}

fn balconies(plan: &mut Plan, wall: &Wall, random: &mut Random) {
    let tint = random.pick(&[IRON, [236, 232, 222], [48, 84, 70]]);
    let (stride, floors) = (random.integer(2, 3) as usize, wall.floors.min(6));
    for (bay, floor) in
        (1..wall.bays - 1).step_by(stride).flat_map(|bay| (1..floors).map(move |it| (bay, it)))
    {
        let balcony = wall.fixture(
            [f64::from(bay) + 0.5, f64::from(floor) + 0.09],
            [2.5, 1.15, 1.0],
            Finish::Paint,
        );
        plan.decorate(balcony.formed(Form::Balcony).tinted(tint));
    }
}

/// Adds a landing two bays wide at each floor, with a flight of stairs between each two.
fn fire_escape(plan: &mut Plan, wall: &Wall, random: &mut Random) {
    let middle = f64::from(random.integer(2, wall.bays - 2));
    let tint = random.pick(&[IRON, IRON, [92, 44, 36]]);
    for floor in (0..wall.floors).map(|floor| f64::from(floor) + 0.12) {
        let landing = wall.fixture([middle, floor], [5.6, 1.1, 1.3], Finish::Paint);
        plan.decorate(landing.formed(Form::Balcony).tinted(tint));
        if floor > 1.0 {
            let [foot, head] =
                [wall.at(middle - 0.55, floor - 0.97, 0.8), wall.at(middle + 0.55, floor, 0.8)];
            plan.decorate(Piece::beam(foot, head, [0.6, 0.14], Finish::Paint).tinted(tint));
        }
    }
}

fn billboard(plan: &mut Plan, wall: &Wall, random: &mut Random) {
    let (bays, floors) = (random.integer(4, 6).min(wall.bays - 1), 2);
    let corner = [
        random.integer(0, wall.bays - bays),
        random.integer((wall.floors - floors) / 2, wall.floors - floors),
    ];
    let size = [f64::from(bays) * BAY - 0.8, f64::from(floors) * FLOOR - 0.8, 0.8];
    let place = [f64::from(corner[0]) + f64::from(bays) / 2.0, f64::from(corner[1]) + 0.11];
    plan.decorate(wall.fixture(place, size, Finish::Poster).varied(random.bits()));
}

/// Walls up some of the windows, high up, and paints an advertisement there.
fn painted_advert(plan: &mut Plan, wall: &Wall, random: &mut Random) {
    let Finish::Windows(family) = wall.piece.finish else { return };
    let (bays, floors) = (random.integer(3, 4), 3);
    let place = [
        f64::from(random.pick(&[0, wall.bays - bays])) + f64::from(bays) / 2.0,
        f64::from(wall.floors - floors) + 0.03,
    ];
    if family != Family::Cladding {
        let size = [f64::from(bays) * BAY - 0.1, f64::from(floors) * FLOOR - 0.25, 0.14];
        let slab = wall.fixture(place, size, Finish::Wall(family));
        plan.decorate(
            slab.formed(Form::Advert).tinted(wall.piece.tint).varied(wall.piece.variation),
        );
    }
}

/// Adds a tall sign that juts from the wall near a corner, to be read from along the street.
fn hanging_sign(plan: &mut Plan, wall: &Wall, random: &mut Random) {
    /// None of these puts a bracket level with a floor's ledge, where the two would z-fight (m).
    const HEIGHTS: [f64; 3] = [6.05, 7.55, 8.85];
    let (bays, height) = (random.pick(&[0.15, f64::from(wall.bays) - 0.15]), random.pick(&HEIGHTS));
    let outward = at_height(wall.side.normal(), 0.0);
    let sign = Piece::bar(wall.at(bays, 0.3, 1.3), outward, [1.7, height, 0.35], Finish::Poster);
    plan.decorate(sign.varied(random.bits()));
    for rise in [0.66, height - 0.7] {
        let foot = wall.at(bays, 0.3, 0.25) + DVec3::Y * rise;
        plan.decorate(Piece::bar(foot, outward, [0.6, 0.12, 0.12], Finish::Paint).tinted(IRON));
    }
}
