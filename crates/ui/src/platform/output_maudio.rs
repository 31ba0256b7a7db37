//! The sound device on Linux and macOS, by a library that needs no system headers.

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

pub(super) type Output = Device<f32>;

/// Starts the default device, which calls `fill` for one channel at `rate` samples a second.
pub(super) fn open(rate: u32, mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Output> {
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
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::try_from(rate).ok()?)
        .with_callback(move |_, output| fill(output))
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}
