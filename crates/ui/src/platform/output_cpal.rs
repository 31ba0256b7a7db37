//! The sound device on Windows, where maudio does not compile with MinGW.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Stream, StreamConfig};

pub(super) type Output = Stream;

/// Starts the default device, which calls `fill` for one channel at `rate` samples a second.
pub(super) fn open(rate: u32, mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Output> {
    let config = StreamConfig {
        channels: 1,
        sample_rate: rate,
        buffer_size: BufferSize::Default,
    };
    let stream = cpal::default_host()
        .default_output_device()?
        .build_output_stream(config, move |output, _| fill(output), drop, None)
        .ok()?;
    stream.play().ok()?;
    Some(stream)
}
