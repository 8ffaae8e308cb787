//! Renders the sound of a whole run to a buffer, and measures it.

use std::sync::LazyLock;

use glam::Vec2;

use super::synth::Synth;
use super::*;

const SAMPLE_RATE: f32 = 48_000.0;
const SAMPLES_PER_TICK: usize = 400;
pub const ALL: Volumes = Volumes { music: 1.0, wind: 1.0, effects: 1.0, city: 1.0 };
const NONE: Volumes = Volumes { music: 0.0, wind: 0.0, effects: 0.0, city: 0.0 };
const MUSIC: Volumes = Volumes { music: 1.0, ..NONE };
const WIND: Volumes = Volumes { wind: 1.0, ..NONE };
const EFFECTS: Volumes = Volumes { effects: 1.0, ..NONE };

/// The mix state at each tick, as the game gives it while the autopilot's run is watched.
pub static RUN: LazyLock<Vec<MixState>> = LazyLock::new(crate::game::tests::sound::of_first_run);

fn render(mix_states: &[MixState], volumes: Volumes) -> Vec<Vec2> {
    let mut synth = Synth::default();
    let tick = |mix_state: &MixState| {
        synth.set_mix(MixState { volumes, ..mix_state.clone() });
        (0..SAMPLES_PER_TICK).map(|_| synth.next_sample(1.0 / SAMPLE_RATE)).collect::<Vec<_>>()
    };
    mix_states.iter().flat_map(tick).collect()
}

/// Two and a half seconds with a ball that does not change, and with `cues` at tick 40.
fn steady(ball: BallSound, cues: &[Cue], volumes: Volumes) -> Vec<Vec2> {
    let mut mix_states = vec![MixState { ball, ..MixState::default() }; 300];
    mix_states[40].cues.extend(cues.iter().copied());
    render(&mix_states, volumes)
}

fn alone(cue: Cue) -> Vec<Vec2> {
    steady(BallSound::default(), &[cue], EFFECTS)
}

/// The level of the loudest 50 ms (dB).
fn loudest_moment(samples: &[Vec2]) -> f32 {
    let moments = samples.windows(2400).step_by(SAMPLES_PER_TICK);
    20.0 * moments.map(loudness).fold(0.0, f32::max).log10()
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
    let samples = render(&RUN, ALL);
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
    let mix_states = &*RUN;
    let wind = render(mix_states, WIND);
    let pairs: Vec<Vec2> = mix_states
        .chunks_exact(30)
        .zip(wind.chunks(30 * SAMPLES_PER_TICK))
        .map(|(mix_states, wind)| Vec2::new(mix_states[8].ball.speed, loudness(wind)))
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
    let mix_states = &*RUN;
    let whole = render(mix_states, EFFECTS);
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
            let change: Vec<Vec2> = render(&without, EFFECTS)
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
fn every_cue_is_heard_sounds_like_no_other_dies_away_and_obeys_only_the_effects_volume() {
    use Cue::*;
    let hooks = [Shot(1.0), Bite(1.0), Release(1.0), Miss(1.0), Fling(1.0)];
    let moves = [Jump, Pull, Boost(0.1), Landing(0.1), PassBy { pan: 1.0, strength: 0.5 }];
    let others = [Ring(8), AheadAtSplit, Fanfare, Wings, MenuClick];
    let mut heard: Vec<Vec<Vec2>> = Vec::new();
    for cue in [&hooks[..], &moves, &others, &[0, 1, 2, 3].map(Medal)].concat() {
        let samples = alone(cue);
        assert!(peak(samples.iter().copied()) > 0.03, "{cue:?}");
        assert_eq!(loudness(&samples[280 * SAMPLES_PER_TICK..]), 0.0, "{cue:?}");
        assert_eq!(loudness(&steady(BallSound::default(), &[cue], WIND)), 0.0);
        for other in &heard {
            let difference: Vec<Vec2> = other.iter().zip(&samples).map(|(a, b)| a - b).collect();
            assert!(loudness(&difference) > 0.5 * loudness(&samples), "{cue:?}");
        }
        heard.push(samples);
    }
    let in_street = BallSound { height: 5.0, ..BallSound::default() };
    assert!(loudness(&steady(in_street, &[], Volumes { city: 1.0, ..NONE })) > 0.005);
}

#[test]
fn the_music_at_its_loudest_is_6_decibels_under_each_cue_of_a_race() {
    use Cue::*;
    let music = [Theme::Title].into_iter().chain(Theme::CUPS).map(|theme| {
        let full = MixState { theme, top_layer: Layer::Arpeggio, ..MixState::default() };
        loudest_moment(&render(&vec![full; 2400], MUSIC))
    });
    let music: Vec<f32> = music.collect();
    println!("music: {music:.1?} dB");
    let hooks = [Shot(1.0), Bite(1.0), Miss(1.0), Charged, Fling(0.6)];
    let race = [Landing(0.5), Ring(1), AheadAtSplit, Fanfare, Medal(0)];
    let cues = [hooks, race].concat().into_iter().map(|cue| (cue, loudest_moment(&alone(cue))));
    let cues: Vec<(Cue, f32)> = cues.collect();
    println!("cues: {cues:.1?} dB");
    for (cue, level) in cues {
        assert!(music.iter().all(|music| (6.0..20.0).contains(&(level - music))), "{cue:?}");
    }
}

#[test]
fn a_run_builds_the_music_up_layer_by_layer() {
    let firsts = <Layer as strum::VariantArray>::VARIANTS[1..]
        .iter()
        .map(|&layer| RUN.iter().position(|mix_state| mix_state.top_layer == layer).unwrap());
    assert!(firsts.is_sorted() && RUN.iter().all(|mix_state| mix_state.theme == Theme::Street));
}

#[test]
fn a_wall_or_a_pole_is_heard_on_its_own_side_and_a_rolling_ball_rumbles() {
    let balance = |samples: Vec<Vec2>| {
        let energy = samples.iter().map(|sample| sample * sample).sum::<Vec2>();
        energy.y / energy.x
    };
    let flying = |walls| steady(BallSound { speed: 45.0, walls, ..Default::default() }, &[], WIND);
    assert!(balance(flying([60.0, 2.0])) > 1.6 && balance(flying([2.0, 60.0])) < 1.0 / 1.6);
    assert!(balance(alone(Cue::PassBy { pan: -1.0, strength: 1.0 })) < 0.1);
    assert!(RUN.iter().any(|mix_state| mix_state.ball.walls.iter().any(|&wall| wall < 12.0)));

    let rolling = |speed| BallSound { rolling_speed: speed, ..Default::default() };
    let [still, slow, fast] =
        [0.0, 4.0, 15.0].map(|it| loudness(&steady(rolling(it), &[], EFFECTS)));
    assert!(still == 0.0 && slow > 0.005 && fast > 2.0 * slow);
}

#[test]
fn a_wider_street_rings_for_longer_and_open_air_not_at_all() {
    let [alley, avenue, open] = [5.0, 20.0, 60.0].map(|wall| {
        let ball = BallSound { walls: [wall; 2], ..BallSound::default() };
        loudness(&steady(ball, &[Cue::Bite(0.0)], EFFECTS)[100 * SAMPLES_PER_TICK..])
    });
    assert!(open == 0.0 && alley > 0.0 && avenue > 4.0 * alley, "{alley}, {avenue}, {open}");
}

#[test]
fn a_bite_varies_in_pitch_and_a_ring_does_not() {
    let varies = |cue: Cue| {
        let [low, high] = [-1.0, 1.0].map(|variation| {
            let mut voice = voice::Voice::new(cue, 0.0, variation);
            (0..2400).map(|_| voice.next_sample(0.0, 1.0 / SAMPLE_RATE)).collect::<Vec<_>>()
        });
        low != high
    };
    assert!(varies(Cue::Bite(0.0)) && !varies(Cue::Ring(1)));
}
