//! The sound device, through kira. With none, the game plays in silence.

use std::convert::Infallible;
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use kira::sound::{Sound, SoundData};
use kira::{AudioManager, AudioManagerSettings, DefaultBackend, Frame};

use super::MixState;
use super::synth::Synth;

pub struct Speaker {
    mix_states: SyncSender<MixState>,
    _device: Option<AudioManager>,
}

/// The synthesiser, as one sound that never ends.
pub struct Performance {
    synth: Synth,
    mix_states: Receiver<MixState>,
}

impl Speaker {
    pub fn open() -> Self {
        let (mix_states, performance) = Performance::new();
        let mut device = may_have_a_device()
            .then(|| AudioManager::<DefaultBackend>::new(AudioManagerSettings::default()).ok())
            .flatten();
        device.take_if(|device| device.play(performance).is_err());
        Self { mix_states, _device: device }
    }

    pub fn play(&self, mix_state: MixState) {
        // With no device, or one that has stalled, nobody takes it.
        let _ = self.mix_states.try_send(mix_state);
    }
}

/// ALSA prints a page of errors if it is asked for a device on a machine with none.
fn may_have_a_device() -> bool {
    let is_set = |name: &&str| std::env::var_os(name).is_some();
    !cfg!(target_os = "linux")
        || Path::new("/dev/snd").exists()
        || ["XDG_RUNTIME_DIR", "PULSE_SERVER", "ALSA_CONFIG_PATH"].iter().any(is_set)
}

impl Performance {
    fn new() -> (SyncSender<MixState>, Self) {
        let (sender, mix_states) = sync_channel(64);
        (sender, Self { synth: Synth::default(), mix_states })
    }
}

impl SoundData for Performance {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl Sound for Performance {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &kira::info::Info) {
        self.mix_states.try_iter().for_each(|mix_state| self.synth.follow(mix_state));
        for frame in out {
            [frame.left, frame.right] = self.synth.next(dt as f32).to_array();
        }
    }

    fn finished(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_reaches_the_samples_that_kira_asks_for() {
        let ((sender, mut performance), info) =
            (Performance::new(), kira::info::MockInfoBuilder::new().build());
        let mut loudest = || {
            let mut out = [Frame::ZERO; 9600];
            performance.process(&mut out, 1.0 / 48_000.0, &info);
            out.iter().map(|frame| frame.left.abs()).fold(0.0, f32::max)
        };
        assert_eq!(loudest(), 0.0);
        sender.send(MixState { speed: 50.0, volumes: [1.0; 3], ..MixState::default() }).unwrap();
        assert!(loudest() > 0.02);
    }
}
