//! Renders the sound of a whole run to a buffer, and measures it.

use glam::Vec2;

use super::synth::Synth;
use super::*;
use crate::records::Recorder;
use crate::settings::Settings;
use crate::sim::Tuning;
use crate::tests::gameplay::{CITY, FIRST_RUN};

const SAMPLE_RATE: f32 = 48_000.0;
const SAMPLES_PER_TICK: usize = 400;

/// The mix state at each tick of the autopilot's run.
fn mix_states() -> Vec<MixState> {
    let mut mix_states = Vec::new();
    Recorder::replay(
        &CITY.numbered(0),
        &Tuning::default(),
        &FIRST_RUN.commands,
        |_| glam::DVec2::ZERO,
        |state, events| {
            mix_states.push(MixState::new(
                Some(state),
                events.iter().map(Cue::of).collect(),
                &Settings::default(),
            ));
        },
    );
    mix_states
}

fn render(mix_states: &[MixState], volumes: [f32; 3]) -> Vec<Vec2> {
    let mut synth = Synth::default();
    let tick = |mix_state: &MixState| {
        synth.set_mix(MixState { volumes, ..mix_state.clone() });
        (0..SAMPLES_PER_TICK).map(|_| synth.next_sample(1.0 / SAMPLE_RATE)).collect::<Vec<_>>()
    };
    mix_states.iter().flat_map(tick).collect()
}

/// The root mean square.
fn loudness(samples: &[Vec2]) -> f32 {
    (samples.iter().map(|sample| sample.length_squared()).sum::<f32>() / samples.len() as f32)
        .sqrt()
}

fn peak(values: impl Iterator<Item = Vec2>) -> f32 {
    values
        .map(|value| if value.is_finite() { value.abs().max_element() } else { f32::INFINITY })
        .fold(0.0, f32::max)
}

#[test]
fn a_run_at_full_volume_neither_clips_nor_clicks() {
    let samples = render(&mix_states(), [1.0; 3]);
    // A click shows as a large second difference. The mix state changes only between ticks, so a
    // click would make the second difference larger there than in the middle of a tick.
    let second_difference =
        |index: usize| samples[index] - 2.0 * samples[index - 1] + samples[index - 2];
    let [between_ticks, within] = [0, SAMPLES_PER_TICK / 2].map(|offset| {
        peak(
            (SAMPLES_PER_TICK + offset..samples.len())
                .step_by(SAMPLES_PER_TICK)
                .map(second_difference),
        )
    });
    let (loudest, largest_second_difference) =
        (peak(samples.iter().copied()), peak((2..samples.len()).map(second_difference)));
    println!(
        "peak {loudest:.3}, second difference {largest_second_difference:.3}: {between_ticks:.3} between ticks, {within:.3} within"
    );
    assert!(
        (0.2..0.85).contains(&loudest)
            && largest_second_difference < 0.25
            && between_ticks < 1.5 * within
    );
}

#[test]
fn the_wind_follows_the_speed() {
    let mix_states = mix_states();
    let wind = render(&mix_states, [1.0, 0.0, 0.0]);
    let pairs: Vec<Vec2> = mix_states
        .chunks_exact(30)
        .zip(wind.chunks(30 * SAMPLES_PER_TICK))
        .map(|(mix_states, wind)| Vec2::new(mix_states[8].speed, loudness(wind)))
        .collect();
    let mean = pairs.iter().sum::<Vec2>() / pairs.len() as f32;
    let spread = pairs.iter().map(|pair| (pair - mean) * (pair - mean)).sum::<Vec2>();
    let correlation = pairs.iter().map(|pair| (pair - mean).element_product()).sum::<f32>()
        / spread.element_product().sqrt();
    println!("correlation {correlation:.3}");
    assert!(correlation > 0.9);
}

#[test]
fn each_cue_of_a_run_starts_on_its_tick() {
    let mix_states = mix_states();
    let whole = render(&mix_states, [0.0, 1.0, 0.0]);
    let mut kinds = Vec::new();
    for (tick, cue) in mix_states
        .iter()
        .enumerate()
        .skip(40)
        .flat_map(|(tick, mix_state)| mix_state.cues.iter().map(move |cue| (tick, cue)))
    {
        if !kinds.contains(&std::mem::discriminant(cue)) {
            kinds.push(std::mem::discriminant(cue));
            let mut without = mix_states[..=tick].to_vec();
            without[tick].cues.retain(|other| other != cue);
            let change: Vec<Vec2> = render(&without, [0.0, 1.0, 0.0])
                .iter()
                .zip(&whole)
                .map(|(without, with)| with - without)
                .collect();
            let (before, during) = change.split_at(tick * SAMPLES_PER_TICK);
            assert!(loudness(before) == 0.0 && loudness(during) > 0.005, "{cue:?}");
        }
    }
    assert!(kinds.len() >= 6);
}

#[test]
fn every_cue_is_heard_dies_away_and_obeys_only_the_effects_volume() {
    use Cue::*;
    let quiet = MixState { height: 5.0, ..MixState::default() };
    for cue in [
        Shot(1.0),
        Bite(-1.0),
        Release(1.0),
        Jump,
        Pull,
        Boost(0.1),
        Landing(0.1),
        Ring(8),
        Fanfare,
        Wings,
        MenuClick,
    ] {
        let mut mix_states = vec![quiet.clone(); 300];
        mix_states[40].cues.push(cue);
        let samples = render(&mix_states, [1.0, 1.0, 0.0]);
        assert!(
            peak(samples.iter().copied()) > 0.03
                && loudness(&samples[280 * SAMPLES_PER_TICK..]) == 0.0,
            "{cue:?}"
        );
        assert_eq!(loudness(&render(&mix_states, [1.0, 0.0, 0.0])), 0.0);
    }
    assert!(loudness(&render(&vec![quiet; 120], [0.0, 0.0, 1.0])) > 0.005);
}
