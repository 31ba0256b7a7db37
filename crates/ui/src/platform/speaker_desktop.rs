//! Sound on a desktop. The only file that knows the audio library: we mix, and it plays.

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

struct Voice {
    samples: Arc<[f32]>,
    played: usize,
    gain: f32,
}

pub(crate) struct Speaker {
    voices: Sender<Voice>,
    _device: Device<f32>,
}

impl Speaker {
    /// Opens the default device for one channel at `rate` samples a second, if there is one.
    pub(crate) fn open(rate: u32) -> Option<Self> {
        let mut context = ContextBuilder::new();
        if cfg!(target_os = "linux") {
            // With no card, ALSA fills the terminal with complaints.
            let has_card = std::path::Path::new("/dev/snd").exists();
            context.preferred_backends(
                [Backend::PulseAudio]
                    .into_iter()
                    .chain(has_card.then_some(Backend::Alsa)),
            );
        }
        let context = context.build().ok()?;
        let (voices, arrivals) = channel();
        let mut playing = Vec::new();
        let mut device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(1)
            .sample_rate(SampleRate::try_from(rate).ok()?)
            .with_callback(move |_, output| {
                playing.extend(arrivals.try_iter());
                mix(&mut playing, output);
            })
            .ok()?;
        device.device_start().ok()?;
        Some(Self {
            voices,
            _device: device,
        })
    }

    pub(crate) fn play(&self, samples: &Arc<[f32]>, gain: f32) {
        // A device that has gone away is just silence.
        let _ = self.voices.send(Voice {
            samples: samples.clone(),
            played: 0,
            gain,
        });
    }
}

fn mix(playing: &mut Vec<Voice>, output: &mut [f32]) {
    output.fill(0.0);
    playing.retain_mut(|voice| {
        for (mixed, sample) in output.iter_mut().zip(&voice.samples[voice.played..]) {
            *mixed += sample * voice.gain;
        }
        voice.played += output.len();
        voice.played < voice.samples.len()
    });
    for mixed in output {
        *mixed = mixed.clamp(-1.0, 1.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn voices_add_up_are_clipped_and_end() {
        let voice = |samples: &[f32], gain| Voice {
            samples: samples.into(),
            played: 0,
            gain,
        };
        let mut playing = vec![voice(&[1.0, 0.5, 0.5], 0.5), voice(&[1.0], 1.0)];
        let mut output = [9.0; 2];
        mix(&mut playing, &mut output);
        assert_eq!(output, [1.0, 0.25]);
        mix(&mut playing, &mut output);
        assert_eq!((output, playing.len()), ([0.25, 0.0], 0));
    }
}
