//! Moves the ball through one tick, with its ropes and contacts solved together.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::line::Load;
use super::{BALL_RADIUS, DT, Event, Hook, Phase, Rope, Side, State, Tick, Tuning};
use crate::math::{Ray, Vector};
use crate::verlet::{self, Constraints, Contact, Particle, Tether};
use crate::world::{Layers, World};

/// What acts on the ball for one tick.
#[derive(Default)]
pub(super) struct Forces {
    /// The acceleration from everything but the ropes.
    pub acceleration: DVec3,
    /// The parts of `acceleration` that come from pumping and, downwards, from a dive. Only the
    /// ledger reads them.
    pub pump: DVec3,
    pub dive: f64,
    pub ropes: [RopeForce; 2],
}

/// How one rope acts, besides being a limit.
#[derive(Clone, Copy, Default)]
pub(super) struct RopeForce {
    /// The winch's pull (m/s²).
    pub winch: f64,
    /// How fast the winch takes rope in, where the ball lets it (m/s).
    pub take_in: f64,
    /// How fast rope runs out (m/s).
    pub pay_out: f64,
    pub spring: Spring,
}

/// The give in a rope. The default has none.
#[derive(Clone, Copy, Default)]
pub(super) struct Spring {
    /// The spring's acceleration for each metre of stretch (1/s²).
    pub stiffness: f64,
    /// The damper's acceleration for each m/s of stretching (1/s).
    pub damping: f64,
    /// The stretch at which the hard limit takes over (m).
    pub travel: f64,
    /// How fast its far end is being drawn away (m/s).
    pub drive: f64,
}

impl Spring {
    /// More travel than any rope uses (m).
    pub const ENDLESS: f64 = 1e6;

    /// a = k x + c dx/dt along the rope. The damper acts both ways, so there is no bounce.
    pub fn tension(&self, rope: &Rope, ball: Particle) -> f64 {
        let stretch = rope.stretch(ball.position);
        let stretching = self.drive - ball.velocity.dot(rope.tug(ball.position));
        if stretch > 0.0 { self.stiffness * stretch + self.damping * stretching } else { 0.0 }
    }
}

/// The normals of the surfaces touched in a tick.
pub(super) type Touches = ArrayVec<DVec3, 8>;

/// The most that a rope may turn in a substep (rad). Past this, short ropes lose energy.
const MAX_TURN: f64 = 0.02;
/// The most that a hooked ball moves in a substep (m), so that its rope sweeps past no parapet.
const MAX_TRAVEL: f64 = 0.4;
const MAX_SUBSTEPS: f64 = 32.0;
/// The substeps for each radian of a spring's cycle. With fewer, a stiff spring is unstable or
/// inaccurate.
const SPRING_SUBSTEPS: f64 = 5.0;
/// The gap kept to a surface (m). At zero, rounding would catch a rolling ball on every seam.
const SKIN: f64 = 1e-6;
/// How fast a rope that a new bend has left over its length is drawn back (m/s). Any faster
/// would lift the ball by more than the energy guard allows.
const MEND_SPEED: f64 = 0.01;
/// The cosine of the steepest slope that counts as ground.
const GROUND_SLOPE: f64 = 0.7;
/// Meeting a surface slower than this is resting on it (m/s).
const SOFTEST_HIT: f64 = 1.5;

/// Moves the ball by one tick, in substeps, and returns the surfaces that it touched.
pub(super) fn advance(state: &mut State, forces: &Forces, tick: &mut Tick) -> Touches {
    let count = substep_count(state, forces, tick.tuning);
    let mut touches = Touches::new();
    state.hooks.iter_mut().filter_map(Hook::any_rope_mut).for_each(Rope::begin_tick);
    for _ in 0..count {
        let arriving = state.ball.velocity;
        let constraints = substep(state, forces, DT / f64::from(count), tick);
        for &Contact { normal, .. } in constraints.touching(state.ball.position) {
            let speed = -arriving.dot(normal);
            if speed > SOFTEST_HIT && !state.assists.is_clinging() {
                let point = state.ball.position - normal * BALL_RADIUS;
                tick.events.push(Event::Hit { point, normal, speed });
            }
            if !touches.contains(&normal) && !touches.is_full() {
                touches.push(normal);
            }
        }
    }
    state.grounded = touches.iter().any(|normal| normal.y > GROUND_SLOPE)
        || (tick.tuning.ground_on_lips && is_cradled(&touches));
    touches
}

/// Whether several steep surfaces together support the ball as firmly as ground would.
fn is_cradled(touches: &Touches) -> bool {
    let steepest_slide = 1.0 - GROUND_SLOPE * GROUND_SLOPE;
    touches.len() > 1 && verlet::slide(DVec3::NEG_Y, touches).length_squared() < steepest_slide
}

fn substep_count(state: &State, forces: &Forces, tuning: &Tuning) -> u32 {
    let Particle { position, velocity } = state.ball;
    let for_rope = |(rope, force): (&Rope, RopeForce)| {
        let stride = (rope.pivot().distance(position) * MAX_TURN).min(MAX_TRAVEL);
        (velocity.length() / stride).max(SPRING_SUBSTEPS * force.spring.stiffness.sqrt()) * DT
    };
    let for_pair = pair_radius(state)
        .filter(|_| tuning.pair_substeps)
        .map(|radius| velocity.length() / (radius * MAX_TURN) * DT);
    let counts = ropes_with_forces(state, forces).map(for_rope).chain(for_pair);
    counts.fold(1.0, f64::max).min(MAX_SUBSTEPS).ceil() as u32
}

/// The radius of the circle that two taut ropes hold the ball to, about the line between their
/// pivots.
fn pair_radius(state: &State) -> Option<f64> {
    let ball = state.ball.position;
    let mut taut = state.ropes().filter(|rope| rope.is_taut(ball));
    let (one, other) = (taut.next()?.pivot(), taut.next()?.pivot());
    Some((ball - one).across((other - one).try_normalize()?).length())
}

fn substep(state: &mut State, forces: &Forces, dt: f64, tick: &mut Tick) -> Constraints {
    let start = state.ball;
    let before = acceleration(state, forces, start);
    let target = start.drift(before, dt);
    let mut tugs = [DVec3::ZERO; 2];
    let mut overruns = [0.0; 2];
    for (index, hook) in state.hooks.iter_mut().enumerate() {
        let Some(rope) = hook.rope_mut() else { continue };
        let force = forces.ropes[index];
        rope.length += force.pay_out * dt;
        tugs[index] = rope.tug(start.position);
        overruns[index] =
            (rope.stretch(start.position) - force.spring.travel - MEND_SPEED * dt).max(0.0);
    }

    let loads_before = line_loads(state, forces);

    // Bends slide as the ball moves, which moves the limit. Each round squares the error left.
    let mut constraints = Constraints::default();
    let mut end = Some(start.position);
    for _ in 0..3 {
        constraints.tethers = (0..2)
            .filter_map(|index| {
                let (rope, force) = (state.hooks[index].rope()?, forces.ropes[index]);
                let length = rope.free_length() + force.spring.travel + overruns[index];
                Some(Tether {
                    pivot: rope.pivot(),
                    length,
                    tug: tugs[index],
                    pay_out: force.pay_out,
                })
            })
            .collect();
        end = resolve(start.position, target, &mut constraints, tick.world);
        let was_bent = state.ropes().any(Rope::is_bent);
        place_ball(state, end.unwrap_or(start.position), tick);
        if !was_bent && !state.ropes().any(Rope::is_bent) {
            break;
        }
    }

    let arrived = end.and_then(|position| {
        let midway = Particle { position, velocity: (position - start.position) / dt };
        start.arrive(position, [before, acceleration(state, forces, midway)], &constraints, dt)
    });
    // With no way forward the ball is wedged, and where it was is still allowed.
    let arrived = arrived.unwrap_or(Particle { velocity: DVec3::ZERO, ..start });
    place_ball(state, arrived.position, tick);
    state.ball = arrived;
    for (before, after) in loads_before.into_iter().zip(line_loads(state, forces)) {
        if let Some((before, after)) = before.zip(after) {
            before.correct(after, arrived.position - start.position, &mut state.ball);
        }
    }
    constraints
}

/// The load on the line that each rope holds, if it holds one.
fn line_loads(state: &State, forces: &Forces) -> [Option<Load>; 2] {
    [0, 1].map(|side| {
        let rope = state.hooks[side].rope().filter(|rope| rope.line.is_some())?;
        Some(Load::of(rope, forces.ropes[side].spring.stiffness, state.ball.position))
    })
}

/// The allowed position nearest `target` that can be reached from `start` through the open air.
/// Each solid in the way adds its touching plane; being convex, it is then wholly behind that.
fn resolve(
    start: DVec3,
    target: DVec3,
    constraints: &mut Constraints,
    world: &World,
) -> Option<DVec3> {
    loop {
        let end = constraints.constrain(target)?;
        let path = Ray::between(start, end);
        let strike =
            (path.length > 0.0).then(|| world.sweep(path, BALL_RADIUS, Layers::SOLID)).flatten();
        let Some(strike) = strike else { return Some(end) };
        let touch = path.at(strike.distance);
        let gap = strike.solid.shape.nearest_surface(touch).distance - BALL_RADIUS;
        let contact =
            Contact { point: touch + strike.normal * (SKIN - gap.max(0.0)), normal: strike.normal };
        constraints.contacts.try_push(contact).ok()?;
    }
}

/// Puts the ball at `to`, and has each rope follow.
fn place_ball(state: &mut State, to: DVec3, tick: &mut Tick) {
    let from = std::mem::replace(&mut state.ball.position, to);
    if from == to {
        return;
    }
    for (side, hook) in Side::BOTH.into_iter().zip(&mut state.hooks) {
        if let Phase::Attached(rope) | Phase::Flying { rope, bites: true, .. } = &mut hook.phase
            && !rope.follow(from, to, tick.world, tick.tuning.rope_work)
        {
            hook.retract(tick);
            tick.events.push(Event::Slipped { side });
        }
    }
}

fn acceleration(state: &State, forces: &Forces, ball: Particle) -> DVec3 {
    ropes_with_forces(state, forces).fold(forces.acceleration, |sum, (rope, force)| {
        sum + rope.tug(ball.position) * (force.winch + force.spring.tension(rope, ball))
    })
}

/// Each rope that has bitten, with its force.
fn ropes_with_forces<'a>(
    state: &'a State,
    forces: &Forces,
) -> impl Iterator<Item = (&'a Rope, RopeForce)> + use<'a> {
    state.hooks.iter().zip(forces.ropes).filter_map(|(hook, force)| Some((hook.rope()?, force)))
}
