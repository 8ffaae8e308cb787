//! Plays the synthesiser on the sound device, through kira, and reconnects when the device is lost.

use std::convert::Infallible;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use kira::sound::{Sound, SoundData};
use kira::{AudioManager, AudioManagerSettings, DefaultBackend, Frame};

use super::MixState;
use super::synth::Synth;

/// How many frames' mix states may wait in a channel. Any more are dropped.
const QUEUE_LENGTH: usize = 64;
/// A device that has accepted nothing for this long is opened again. kira follows a change of
/// device by itself, but stops for good if at some moment there is no device at all.
const RECONNECT_AFTER: Duration = Duration::from_secs(2);

/// The game's end of the sound output. While there is no device, the game plays in silence.
pub struct Speaker {
    mix_states: SyncSender<MixState>,
}

impl Speaker {
    /// Opening a device can take several frames, so a thread of its own holds the connection.
    pub fn open() -> Self {
        let (mix_states, received) = sync_channel(QUEUE_LENGTH);
        std::thread::spawn(move || {
            let mut connection = Connection::new();
            for mix_state in received {
                connection.send(mix_state, Instant::now(), open_default_device);
            }
        });
        Self { mix_states }
    }

    /// Never blocks: the mix state is dropped if the queue is full.
    pub fn play(&self, mix_state: MixState) {
        let _ = self.mix_states.try_send(mix_state);
    }
}

/// The link to the synthesiser on an open device. `Device` is kira's manager, except in tests.
struct Connection<Device> {
    output: Option<(Device, SyncSender<MixState>)>,
    /// When to open the device again, unless it accepts a mix state before then.
    reconnect_at: Option<Instant>,
}

impl<Device> Connection<Device> {
    fn new() -> Self {
        Self { output: None, reconnect_at: None }
    }

    fn send(
        &mut self,
        mix_state: MixState,
        now: Instant,
        open: impl FnOnce(SynthSound) -> Option<Device>,
    ) {
        if self.output.as_ref().is_some_and(|(_, sender)| sender.try_send(mix_state).is_ok()) {
            self.reconnect_at = Some(now + RECONNECT_AFTER);
        } else if self.reconnect_at.is_none_or(|time| now >= time) {
            let (sender, mix_states) = sync_channel(QUEUE_LENGTH);
            let sound = SynthSound { synth: Synth::default(), mix_states };
            self.output = open(sound).map(|device| (device, sender));
            self.reconnect_at = Some(now + RECONNECT_AFTER);
        }
    }
}

fn open_default_device(sound: SynthSound) -> Option<AudioManager> {
    // With no device, ALSA would print a page of errors at every attempt.
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
    let mut manager = AudioManager::<DefaultBackend>::new(AudioManagerSettings::default())
        .inspect_err(|error| log::info!("no sound device: {error}"))
        .ok()?;
    manager.play(sound).ok()?;
    Some(manager)
}

/// The synthesiser, as a kira sound that never ends.
struct SynthSound {
    synth: Synth,
    mix_states: Receiver<MixState>,
}

impl SoundData for SynthSound {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl Sound for SynthSound {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &kira::info::Info) {
        self.mix_states.try_iter().for_each(|mix_state| self.synth.set_mix(mix_state));
        for frame in out {
            [frame.left, frame.right] = self.synth.next_sample(dt as f32).to_array();
        }
    }

    fn finished(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::tests::{ALL, RUN};
    use crate::audio::{BallSound, Volumes};

    /// A game that sends loud wind 60 times a second. The "device" is the sound itself, which
    /// stalls unless the test asks it for samples.
    struct Rig {
        connection: Connection<SynthSound>,
        now: Instant,
        attempts_to_open: u32,
    }

    impl Rig {
        fn new() -> Self {
            Self { connection: Connection::new(), now: Instant::now(), attempts_to_open: 0 }
        }

        /// Plays for `seconds`, and returns the loudest sample that the device was given.
        fn play(&mut self, seconds: u32, is_plugged_in: bool) -> f32 {
            let info = kira::info::MockInfoBuilder::new().build();
            let mut peak = 0.0;
            for _ in 0..60 * seconds {
                self.now += Duration::from_secs(1) / 60;
                let ball = BallSound { speed: 50.0, ..BallSound::default() };
                let volumes = Volumes { wind: 1.0, ..Volumes::default() };
                let wind = MixState { ball, volumes, ..MixState::default() };
                self.connection.send(wind, self.now, |sound| {
                    self.attempts_to_open += 1;
                    is_plugged_in.then_some(sound)
                });
                if is_plugged_in && let Some((sound, _)) = &mut self.connection.output {
                    let mut samples = [Frame::ZERO; 800];
                    sound.process(&mut samples, 1.0 / 48_000.0, &info);
                    peak = samples.iter().map(|frame| frame.left.abs()).fold(peak, f32::max);
                }
            }
            peak
        }
    }

    #[test]
    fn the_audio_thread_neither_allocates_nor_frees_through_a_whole_run() {
        let (sender, mix_states) = sync_channel(QUEUE_LENGTH);
        let mut sound = SynthSound { synth: Synth::default(), mix_states };
        let info = kira::info::MockInfoBuilder::new().build();
        for mix_state in RUN.iter() {
            sender.send(MixState { volumes: ALL, ..mix_state.clone() }).unwrap();
            let counted = allocation_counter::measure(|| {
                sound.process(&mut [Frame::ZERO; 400], 1.0 / 48_000.0, &info)
            });
            assert_eq!((counted.count_total, counted.count_current), (0, 0));
        }
    }

    #[test]
    fn a_working_device_is_opened_once_and_plays_the_mix() {
        let mut rig = Rig::new();
        assert!(rig.play(6, true) > 0.02);
        assert_eq!(rig.attempts_to_open, 1);
    }

    #[test]
    fn sound_starts_when_a_device_appears_and_returns_after_it_was_unplugged() {
        let mut rig = Rig::new();
        rig.play(5, false);
        assert_eq!(rig.attempts_to_open, 3);
        assert!(rig.play(3, true) > 0.02);
        rig.play(5, false);
        assert!(rig.connection.output.is_none(), "the stalled device was kept");
        assert!(rig.play(3, true) > 0.02);
    }
}
