//! Adds a roof's water tank: a hooped barrel with a conical lid, on an iron stand.

use glam::DVec3;

use super::plan::piece::IRON;
use super::{Finish, Form, Piece, Plan};
use crate::math::Random;

const TIMBER: [u8; 3] = [88, 72, 60];

pub fn add(plan: &mut Plan, foot: DVec3, random: &mut Random) {
    let (radius, legs) = (random.between(1.6, 2.1), random.between(2.2, 3.2));
    let (base, height) = (foot + DVec3::Y * legs, radius * 2.1);
    let stand =
        Piece::block(foot, DVec3::new(radius * 1.35, legs + 0.05, radius * 1.35), Finish::Paint);
    plan.add(stand.formed(Form::Lattice).tinted(IRON).clutter());
    let tint = random.pick(&[[150, 108, 76], [126, 100, 82], [150, 142, 130]]);
    plan.add(Piece::column(base, radius, height, Finish::Staves).tinted(tint));

    // Decoration that is solid is part of the layout, so such a city cannot be given more of it.
    let is_plain = plan.has_solid_decoration;
    // The hoops are closer at the bottom, where the water presses hardest.
    let (hoops, hoop_width): (&[f64], f64) = match is_plain {
        true => (&[0.12, 0.42, 0.8], 0.09),
        false => (&[0.04, 0.12, 0.22, 0.35, 0.52, 0.71, 0.9], 0.05),
    };
    for fraction in hoops {
        let level = base + DVec3::Y * (height * fraction);
        let hoop = Piece::column(level, radius + 0.04, hoop_width, Finish::Paint);
        plan.decorate(hoop.formed(Form::Hoop).tinted(IRON));
    }
    let (eaves, rise) = (base + DVec3::Y * (height - 0.03), radius * 0.5);
    if !is_plain {
        add_fittings(plan, foot, base, eaves, radius);
        let finial = Piece::column(eaves + DVec3::Y * (rise - 0.1), 0.07, 0.45, Finish::Paint);
        plan.decorate(finial.tinted(IRON));
    }
    let lid = Piece::column(eaves, radius + 0.18, rise, Finish::Paint);
    plan.add(lid.formed(Form::Cone).tinted([96, 90, 86]).clutter());
}

/// Adds the joists under the barrel, the pipe that feeds it, the lid's rim and a ladder.
fn add_fittings(plan: &mut Plan, foot: DVec3, base: DVec3, eaves: DVec3, radius: f64) {
    for across in [-0.8, -0.4, 0.0, 0.4, 0.8_f64] {
        let length = 2.0 * radius * (1.0 - across * across).sqrt() + 0.35;
        let joist = base + DVec3::new(across * radius, -0.22, 0.0);
        plan.decorate(
            Piece::block(joist, DVec3::new(0.16, 0.24, length), Finish::Paint).tinted(TIMBER),
        );
    }
    let pipe = Piece::column(foot, 0.16, base.y - foot.y + 0.1, Finish::Paint);
    plan.decorate(pipe.tinted([70, 62, 56]));
    let rim = Piece::column(eaves - DVec3::Y * 0.1, radius + 0.17, 0.11, Finish::Paint);
    plan.decorate(rim.formed(Form::Hoop).tinted(TIMBER));
    let size = DVec3::new(0.45, eaves.y - foot.y - 0.12, 0.45);
    let ladder = Piece::block(foot + DVec3::X * (radius + 0.1), size, Finish::Paint);
    plan.decorate(ladder.formed(Form::Lattice).tinted(IRON));
}
