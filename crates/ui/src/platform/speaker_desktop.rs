//! Sound on a desktop: we mix, and the device plays.

#[cfg_attr(windows, path = "output_cpal.rs")]
#[cfg_attr(not(windows), path = "output_maudio.rs")]
mod output;

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

struct Voice {
    samples: Arc<[f32]>,
    played: usize,
    gain: f32,
}

pub(crate) struct Speaker {
    voices: Sender<Voice>,
    _device: output::Output,
}

impl Speaker {
    /// Opens the default device for one channel at `rate` samples a second, if there is one.
    pub(crate) fn open(rate: u32) -> Option<Self> {
        let (voices, arrivals) = channel();
        let mut playing = Vec::new();
        let device = output::open(rate, move |output| {
            playing.extend(arrivals.try_iter());
            mix(&mut playing, output);
        })?;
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
