//! Searches from the workbench.
#![allow(unused_variables)]
use super::{Desk, Routing};
use crate::bar::Buttons;
use chipwright_app_core::bench::Bench;
use chipwright_level::Pos;
use chipwright_ui::Host;
use egui::{Context, Ui};
#[derive(Default)]
pub(super) struct Searching {
    wanted: Vec<Pos>,
}
impl Searching {
    pub(super) fn poll(&mut self, ctx: &Context, host: &mut Host, bench: &mut Bench) {}
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        host: &Host,
        bench: &Bench,
        buttons: &mut Buttons<Routing>,
    ) {
    }
    pub(super) fn stop(&self) {}
    pub(super) fn wanted(&self) -> &[Pos] {
        &self.wanted
    }
}
impl Desk {
    pub(super) fn finish(&mut self, host: &mut Host) {}
    pub(super) fn improve(&mut self, host: &mut Host) {}
}
pub(super) fn menu(ui: &mut Ui, host: &mut Host, desk: &mut Desk, buttons: &mut Buttons<Routing>) {}
pub(super) fn cell_menu(ui: &mut Ui, host: &mut Host, desk: &mut Desk, cell: Pos) {}
