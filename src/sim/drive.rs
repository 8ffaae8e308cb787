//! What the held direction and the jump button do: on the ground, on the rope and in the air.

use glam::DVec3;

use super::motion::Forces;
use super::{Button, Cause, DT, Event, Phase, State, Tick, assist, boundary, cutoff, pull, winch};
use crate::math::{Vector, trig};
use crate::verlet::Particle;

/// Shapes how steering fades with the angle a between the held direction and the travel. Its
/// strength is 2 + 2 cos a - `STEERING_FADE`, clamped: full up to about 100°, and zero from 135°.
const STEERING_FADE: f64 = 0.6;
/// A ball that is slower than this fraction of the nudge hangs at rest.
const AT_REST: f64 = 0.25;

/// Applies the controls and the air to a ball that is not being pulled.
pub(super) fn fly(state: &mut State, tick: &Tick) -> Forces {
    let tuning = tick.tuning;
    let mut acceleration = DVec3::NEG_Y * tuning.gravity * assist::gravity_scale(state, tick);
    let (rope_axis, mut pump) = (rope_axis(state), DVec3::ZERO);
    let dive = assist::dive_acceleration(state, tuning);
    state.account(Cause::Steering, |state| {
        match rope_axis {
            _ if state.grounded => roll(&mut state.ball, tick),
            Some(axis) => {
                pump = swing(&mut state.ball, axis, tick) * cutoff::pump_fraction(state, tuning)
            }
            None => glide(&mut state.ball, tick),
        }
        assist::before_motion(state, rope_axis, tick);
        boundary::turn_back(&mut state.ball, tick);
    });
    acceleration += pump + DVec3::NEG_Y * dive;

    // dv/dt = -k (|v| + c) v, taken implicitly so that no drag can reverse the ball.
    let loss = tuning.drag * (state.ball.velocity.length() + tuning.drag_offset) * DT;
    state.account(Cause::Drag, |state| state.ball.velocity /= 1.0 + loss);

    let ropes = state.account(Cause::Catch, |state| winch::operate(state, acceleration, tick));
    Forces { acceleration, pump, dive, ropes }
}

/// The jump button: a pull when hooked, else a jump from the ground or a kick off a wall.
pub(super) fn jump(state: &mut State, tick: &mut Tick) {
    let (pressed, before) = (tick.pressed(Button::Jump), state.ball.velocity);
    let in_flight = state.hooks.iter().any(|hook| matches!(hook.phase, Phase::Flying { .. }));
    let wants_pull = pressed || state.pull_queued;
    state.pull_queued = wants_pull && in_flight && !state.is_hooked();
    if state.is_hooked() {
        if wants_pull {
            pull::start(state, tick);
        }
    } else if pressed
        && let Some(strength) =
            state.grounded.then_some(1.0).or_else(|| assist::kick_off_wall(state, tick))
    {
        // A kick that has faded closes only its fraction of the gap to the jump's speed.
        let (climb, height) = (state.ball.velocity.y, tick.tuning.jump_height);
        let launch = climb.max((2.0 * tick.tuning.gravity * height).sqrt());
        state.ball.velocity.y = launch - (launch - climb) * (1.0 - strength);
        let work = (state.ball.velocity.length_squared() - before.length_squared()) / 2.0;
        cutoff::take_back(&mut state.ball, work, tick.tuning);
        state.grounded = false;
        tick.events.push(Event::Jumped);
    }
}

/// Turns `velocity` about `axis` towards `heading` at up to `degrees_per_second`. Its size holds.
pub(super) fn steer(
    velocity: DVec3,
    axis: DVec3,
    heading: DVec3,
    degrees_per_second: f64,
) -> DVec3 {
    let angle = trig::angle_about(axis, velocity, heading);
    // Steering fades out towards straight back, so that holding against the travel starts no orbit.
    let authority = (2.0 + 2.0 * trig::cos(angle) - STEERING_FADE).clamp(0.0, 1.0);
    let most = degrees_per_second.to_radians() * authority * DT;
    if most == 0.0 { velocity } else { trig::rotated(velocity, axis, angle.clamp(-most, most)) }
}

/// The unit vector along which the loaded ropes pull.
fn rope_axis(state: &State) -> Option<DVec3> {
    let ball = state.ball.position;
    let loaded = state.ropes().filter(|rope| rope.is_taut(ball));
    loaded.map(|rope| rope.tug(ball)).sum::<DVec3>().try_normalize()
}

fn roll(ball: &mut Particle, tick: &Tick) {
    let (tuning, held) = (tick.tuning, tick.command.movement());
    if held == DVec3::ZERO {
        ball.velocity -= ball.velocity.level().clamp_length_max(tuning.roll_resistance * DT);
    } else {
        let speed = ball.velocity.level().length().max(tuning.roll_speed * held.length());
        let change = held.normalize() * speed - ball.velocity.level();
        ball.velocity += change.clamp_length_max(tuning.roll_acceleration * DT);
    }
}

fn glide(ball: &mut Particle, tick: &Tick) {
    let (tuning, held) = (tick.tuning, tick.command.movement());
    if held == DVec3::ZERO {
        return;
    }
    ball.velocity = steer(ball.velocity, DVec3::Y, held, tuning.air_steering * held.length());
    // Drift is for slow hops. It has no say in a fast flight, so it never eats a release.
    let level = ball.velocity.level();
    if level.length() < tuning.roll_speed {
        let drifted =
            (level + held * (tuning.air_acceleration * DT)).clamp_length_max(tuning.roll_speed);
        ball.velocity += drifted - level;
    }
}

/// Steers a swing, and returns the acceleration of pumping it.
fn swing(ball: &mut Particle, axis: DVec3, tick: &Tick) -> DVec3 {
    let (tuning, held) = (tick.tuning, tick.command.movement());
    let Some(along) = held.across(axis).try_normalize() else { return DVec3::ZERO };
    let at_rest = ball.velocity.length() < tuning.nudge * AT_REST;
    if at_rest && tick.before.movement() == DVec3::ZERO {
        ball.velocity += along * tuning.nudge;
    }
    ball.velocity = steer(ball.velocity, axis, along, tuning.swing_steering * held.length());

    // a = pump × g sin θ, only where gravity already pulls the held way. That is nothing at the
    // foot of the swing, so no held direction can park the ball off to one side.
    along * (tuning.pump * held.length() * (-tuning.gravity * along.y).max(0.0))
}
