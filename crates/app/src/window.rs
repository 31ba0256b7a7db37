//! The app in a desktop window.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use chipwright_render::app_icon;
use chipwright_ui::Host;

use crate::{App, Launch};

/// What to try when a window is refused on this system. Outside Linux only OpenGL can be missing.
const ADVICE: &str = if cfg!(windows) {
    "The window needs OpenGL 2.0 or later. Install the driver from the maker of your graphics card. In a virtual \
     machine, turn on 3D acceleration, or put Mesa's opengl32.dll beside chipwright.exe. The browser version needs no OpenGL driver"
} else if cfg!(target_os = "macos") {
    "The window needs OpenGL, and a user who is logged in at the screen. The browser version needs no OpenGL driver"
} else {
    "The window needs a display that is running, and OpenGL. On Debian or Ubuntu, install libx11-6 libx11-xcb1 \
     libxcursor1 libxi6 libxkbcommon-x11-0 libgl1 libegl1 libgl1-mesa-dri"
};

/// Why no window could be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoWindow {
    /// There is no desktop to open it on.
    #[error("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)")]
    NoDisplay,
    /// The desktop or a system library refused.
    #[error("{0}")]
    Refused(String),
}

impl NoWindow {
    fn of(error: &eframe::Error) -> Self {
        match error {
            // Its own words are a dump of every setting that was asked for.
            eframe::Error::NoGlutinConfigs(..) => Self::refused("OpenGL was not found"),
            other => Self::refused(&other.to_string()),
        }
    }

    fn refused(detail: &str) -> Self {
        // winit puts the path of its own source before the reason.
        let reason = detail
            .lines()
            .next()
            .unwrap_or_default()
            .rsplit(".rs:")
            .next()
            .unwrap_or_default();
        let reason = reason
            .trim_start_matches(|c: char| c.is_ascii_digit() || ": ".contains(c))
            .trim_end_matches('.');
        Self::Refused(format!("{reason}. {ADVICE}"))
    }
}

/// Runs the app until its window is closed.
pub fn run(launch: Launch) -> Result<(), NoWindow> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(is_set)
    {
        return Err(NoWindow::NoDisplay);
    }

    // A missing system library shows as a panic inside winit, which is no fault of ours to report.
    let opened = Arc::new(AtomicBool::new(false));
    let early_panic = Arc::new(Mutex::new(String::new()));
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new({
        let (opened, early_panic) = (opened.clone(), early_panic.clone());
        move |info| match opened.load(Ordering::Relaxed) {
            true => usual_hook(info),
            false => {
                *early_panic.lock().unwrap_or_else(PoisonError::into_inner) =
                    info.payload_as_str().unwrap_or_default().into()
            }
        }
    }));
    let create: eframe::AppCreator<'_> = Box::new(|made| {
        opened.store(true, Ordering::Relaxed);
        chipwright_ui::set_dialog_parent(made);
        Ok(Box::new(App::new(Host::new(&made.egui_ctx), launch)))
    });
    let ran = panic::catch_unwind(AssertUnwindSafe(|| {
        eframe::run_native("chipwright", options(), create)
    }));
    match (ran, opened.swap(true, Ordering::Relaxed)) {
        (Ok(ran), _) => ran.map_err(|error| NoWindow::of(&error)),
        (Err(panic), true) => panic::resume_unwind(panic),
        (Err(_), false) => Err(NoWindow::refused(
            &early_panic.lock().unwrap_or_else(PoisonError::into_inner),
        )),
    }
}

fn options() -> eframe::NativeOptions {
    let icon = app_icon(128);
    let icon = egui::IconData {
        rgba: icon.rgba().to_vec(),
        width: icon.width(),
        height: icon.height(),
    };
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("chipwright")
        .with_icon(icon);
    let viewport = viewport
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([360.0, 480.0]);
    eframe::NativeOptions {
        viewport,
        centered: true,
        // The theme brings in the system's fonts.
        system_font_fallback: false,
        ..Default::default()
    }
}
