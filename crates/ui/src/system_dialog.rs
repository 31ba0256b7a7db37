//! The desktop's own file dialogs.

use std::path::PathBuf;
use std::pin::Pin;
use std::sync::{Mutex, PoisonError};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use rfd::AsyncFileDialog;

use crate::Picked;
use crate::files::{Answer, Question, Reply, with_ending};

/// What every dialog starts from.
static BLANK: Mutex<Option<AsyncFileDialog>> = Mutex::new(None);

/// Makes file dialogs modal to this window, which must outlive them.
pub fn set_dialog_parent(window: &(impl HasWindowHandle + HasDisplayHandle)) {
    *BLANK.lock().unwrap_or_else(PoisonError::into_inner) =
        Some(AsyncFileDialog::new().set_parent(window));
}

/// Shows the dialog without holding up the window.
pub(crate) fn ask(question: &Question, reply: Reply) {
    let blank = BLANK.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let mut dialog = blank.unwrap_or_default().set_title(question.purpose);
    if let Some(folder) = &question.folder {
        dialog = dialog.set_directory(folder);
    }
    // It is begun here because macOS wants that done on the main thread.
    let chosen: Pin<Box<dyn Future<Output = _> + Send>> = match &question.save_as {
        Some(name) => Box::pin(dialog.clone().set_file_name(name).save_file()),
        None => Box::pin(dialog.clone().pick_file()),
    };
    let (ending, is_adding) = (question.ending(), question.is_adding());
    std::thread::spawn(move || {
        let mut chosen = pollster::block_on(chosen);
        reply.send(loop {
            let typed = match chosen {
                Some(file) => PathBuf::from(file),
                None if has_dialogs() => break Answer::Cancelled,
                None => break Answer::NoDialog,
            };
            let path = with_ending(&typed, ending.as_deref());
            if path == typed || is_adding || !path.exists() {
                break Answer::Picked(Picked::Path(path));
            }
            // The dialog has not asked about replacing this file, since it saw another name.
            let again = dialog
                .clone()
                .set_directory(path.parent().unwrap_or(&path))
                .set_file_name(path.file_name().unwrap_or_default().to_string_lossy());
            chosen = pollster::block_on(again.save_file());
        });
    });
}

/// Whether rfd has a portal or Zenity to ask. With neither, it answers as if the user had cancelled.
#[cfg(target_os = "linux")]
fn has_dialogs() -> bool {
    let portal = async {
        let bus = zbus::Connection::session().await?;
        bus.call_method(
            Some("org.freedesktop.portal.Desktop"),
            "/org/freedesktop/portal/desktop",
            Some("org.freedesktop.DBus.Properties"),
            "Get",
            &("org.freedesktop.portal.FileChooser", "version"),
        )
        .await
    };
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join("zenity").is_file())
        || pollster::block_on(portal).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn has_dialogs() -> bool {
    cfg!(any(windows, target_os = "macos"))
}
