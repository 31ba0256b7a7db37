//! The editor as one of the app's screens. It outlasts trips to the player and the workbench.

use chipwright_editor::{Editor, EditorEvent};
use chipwright_ui::Host;
use egui::Ui;

/// The name under which the player and the workbench know a pack that is being edited.
pub(crate) const DRAFT: &str = "draft";

pub(crate) struct EditorScreen {
    pub(crate) editor: Box<Editor>,
    /// Whether the window is to close once the editor lets go.
    pub(crate) closing: bool,
}

impl EditorScreen {
    pub(crate) fn show(&mut self, ui: &mut Ui, host: &mut Host) -> Option<EditorEvent> {
        self.closing &= self.editor.is_asking_to_leave();
        self.editor.show(ui, host)
    }
}
