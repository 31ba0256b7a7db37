//! Makes each sound from a few plucked notes and bursts of noise.

use std::f32::consts::TAU;

use crate::Sound;

#[derive(Clone, Copy)]
enum Voice {
    /// A sine with two soft overtones.
    Bell,
    /// Odd overtones, for a hollow edge.
    Reed,
    /// Noise, with the pitch as its cut-off.
    Hiss,
}

/// A voice, its start and length in seconds, its first and last pitch in hertz, and its loudness.
type Note = (Voice, f32, f32, f32, f32, f32);

#[rustfmt::skip]
fn score(sound: Sound) -> Vec<Note> {
    use Voice::{Bell, Hiss, Reed};
    let tune = |voice, gap: f32, ring, pitches: &[f32]| -> Vec<Note> {
        pitches.iter().enumerate().map(|(nth, &pitch)| (voice, nth as f32 * gap, ring, pitch, pitch, 0.28)).collect()
    };
    match sound {
        Sound::Chip => tune(Bell, 0.05, 0.16, &[988.0, 1319.0]),
        Sound::LastChip => tune(Bell, 0.06, 0.3, &[988.0, 1319.0, 1661.0, 1976.0]),
        Sound::Item => tune(Bell, 0.045, 0.15, &[523.0, 659.0, 880.0]),
        Sound::Bonus => tune(Bell, 0.04, 0.2, &[1175.0, 1568.0, 1175.0, 1760.0]),
        Sound::Drop => tune(Bell, 0.05, 0.1, &[587.0, 392.0]),
        Sound::Door => vec![(Hiss, 0.0, 0.04, 4000.0, 2000.0, 0.4), (Reed, 0.05, 0.14, 294.0, 440.0, 0.25)],
        Sound::Socket => vec![(Reed, 0.0, 0.4, 147.0, 587.0, 0.25), (Bell, 0.2, 0.35, 1175.0, 1175.0, 0.25)],
        Sound::Bump => vec![(Bell, 0.0, 0.1, 150.0, 70.0, 0.5), (Hiss, 0.0, 0.03, 700.0, 300.0, 0.3)],
        Sound::Button => vec![(Reed, 0.0, 0.025, 1400.0, 900.0, 0.15), (Reed, 0.04, 0.03, 700.0, 600.0, 0.12)],
        Sound::Push => vec![(Hiss, 0.0, 0.18, 500.0, 250.0, 0.7), (Reed, 0.0, 0.14, 82.0, 73.0, 0.15)],
        Sound::Splash => vec![(Hiss, 0.0, 0.4, 5000.0, 600.0, 0.45), (Bell, 0.02, 0.12, 260.0, 700.0, 0.25), (Bell, 0.16, 0.08, 500.0, 1000.0, 0.12)],
        Sound::Bomb => vec![(Hiss, 0.0, 0.6, 1800.0, 60.0, 0.9), (Bell, 0.0, 0.4, 110.0, 35.0, 0.45)],
        Sound::Teleport => vec![(Bell, 0.0, 0.25, 300.0, 1800.0, 0.22), (Bell, 0.06, 0.25, 450.0, 2400.0, 0.15)],
        Sound::Thief => tune(Reed, 0.07, 0.1, &[740.0, 698.0, 554.0, 370.0]),
        Sound::Skate => vec![(Hiss, 0.0, 0.14, 7000.0, 5000.0, 0.07)],
        Sound::Slide => vec![(Hiss, 0.0, 0.14, 600.0, 1100.0, 0.14), (Reed, 0.0, 0.12, 110.0, 123.0, 0.05)],
        Sound::LowTime => vec![(Reed, 0.0, 0.07, 1047.0, 1047.0, 0.2)],
        Sound::Death => vec![(Reed, 0.0, 0.2, 392.0, 370.0, 0.28), (Reed, 0.17, 0.2, 330.0, 311.0, 0.28), (Reed, 0.34, 0.5, 262.0, 165.0, 0.28)],
        Sound::Exit => tune(Bell, 0.095, 0.55, &[523.0, 659.0, 784.0, 1047.0, 880.0, 1047.0, 1319.0]),
    }
}

pub(crate) fn samples(sound: Sound, rate: u32) -> Vec<f32> {
    let rate = rate as f32;
    let mut mix = Vec::new();
    let mut noise = 0x2545_f491_u32;
    for (voice, start, length, first, last, loudness) in score(sound) {
        let (start, count) = ((start * rate) as usize, (length * rate) as usize);
        mix.resize(mix.len().max(start + count), 0.0);
        let (mut angle, mut smoothed) = (0.0_f32, 0.0);
        for (nth, sample) in mix[start..start + count].iter_mut().enumerate() {
            let age = nth as f32 / count as f32;
            let turn = TAU * first * (last / first).powf(age) / rate;
            angle = (angle + turn) % TAU;
            let wave = match voice {
                Voice::Bell => {
                    angle.sin() + 0.25 * (2.0 * angle).sin() + 0.08 * (4.0 * angle).sin()
                }
                Voice::Reed => {
                    angle.sin() + 0.33 * (3.0 * angle).sin() + 0.15 * (5.0 * angle).sin()
                }
                Voice::Hiss => {
                    noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    smoothed += (noise.cast_signed() as f32 / i32::MAX as f32 - smoothed)
                        * (1.0 - (-turn).exp());
                    smoothed * 2.0
                }
            };
            // A rise of 3 ms and a fall to nothing leave no click at either end.
            let envelope = (nth as f32 / (0.003 * rate)).min(1.0) * (1.0 - age).powi(2);
            *sample += wave * envelope * loudness;
        }
    }
    mix.into_iter().map(f32::tanh).collect()
}
