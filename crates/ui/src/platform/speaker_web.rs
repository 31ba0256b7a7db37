//! Sound in a browser, through Web Audio.

use std::sync::Arc;

use wasm_bindgen::JsValue;
use web_sys::AudioContext;

pub(crate) struct Speaker {
    context: AudioContext,
    rate: f32,
}

impl Speaker {
    /// Browsers allow this only once the user has pressed something.
    pub(crate) fn open(rate: u32) -> Option<Self> {
        Some(Self {
            context: AudioContext::new().ok()?,
            rate: rate as f32,
        })
    }

    pub(crate) fn play(&self, samples: &Arc<[f32]>, gain: f32) {
        let start = || -> Result<(), JsValue> {
            let _ = self.context.resume()?;
            let buffer = self
                .context
                .create_buffer(1, samples.len() as u32, self.rate)?;
            buffer.copy_to_channel(
                &samples
                    .iter()
                    .map(|sample| sample * gain)
                    .collect::<Vec<_>>(),
                0,
            )?;
            let source = self.context.create_buffer_source()?;
            source.set_buffer(Some(&buffer));
            source.connect_with_audio_node(&self.context.destination())?;
            source.start()
        };
        // A sound that the browser refuses is just silence.
        let _ = start();
    }
}
