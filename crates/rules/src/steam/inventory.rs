//! Keys and the four tool slots (E6).

use chipwright_level::{Setting, Tool};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Inventory {
    /// By colour.
    pub(super) keys: [u8; 4],
    /// Newest first.
    pub(super) tools: [Option<Tool>; 4],
    /// A count of each of the four boots. With CC1 boots the slots can lie, and these say what is held (E6.5).
    pub(super) boots: [u8; 4],
    /// A bit for each tool held.
    held: u16,
}

impl Inventory {
    /// What a script gives each player to begin with.
    pub(super) fn carried(setting: &Setting, cc1_boots: bool) -> Self {
        let mut inventory = Self {
            keys: setting.keys,
            ..Self::default()
        };
        for &tool in setting.tools.iter().rev().flatten() {
            if cc1_boots {
                inventory.add_classic(tool);
            } else {
                inventory.add(tool);
            }
        }
        inventory
    }

    #[inline(always)]
    pub(super) fn has(&self, tool: Tool) -> bool {
        self.held >> tool as u8 & 1 != 0
    }

    /// Notes that one of a tool has come or gone, after the slots have changed.
    fn count(&mut self, tool: Tool, change: i8) {
        let is_held = match self.boots.get_mut(tool as usize) {
            Some(count) => {
                *count = count.wrapping_add_signed(change);
                *count > 0
            }
            None => self.tools.contains(&Some(tool)),
        };
        self.held = self.held & !(1 << tool as u8) | u16::from(is_held) << tool as u8;
    }

    /// Puts a tool in slot 1. Slot 4 must be empty.
    pub(super) fn add(&mut self, tool: Tool) {
        self.tools.rotate_right(1);
        self.tools[0] = Some(tool);
        self.count(tool, 1);
    }

    /// With CC1 boots each has a slot of its own. Returns false for any other tool.
    pub(super) fn add_classic(&mut self, tool: Tool) -> bool {
        let slot = [
            Tool::Skates,
            Tool::SuctionBoots,
            Tool::FireBoots,
            Tool::Flippers,
        ]
        .iter()
        .position(|&boots| boots == tool);
        if let Some(slot) = slot {
            self.tools[slot] = Some(tool);
            self.count(tool, 1);
        }
        slot.is_some()
    }

    pub(super) fn last_filled(&self) -> Option<usize> {
        self.tools.iter().rposition(Option::is_some)
    }

    pub(super) fn empty_slot(&mut self, slot: usize) {
        if let Some(tool) = self.tools[slot].take() {
            self.count(tool, -1);
        }
    }

    /// Gives up the newest of this tool, if there is one. Older tools close the gap.
    pub(super) fn spend(&mut self, tool: Tool) -> bool {
        let slot = self.tools.iter().position(|&held| held == Some(tool));
        if let Some(slot) = slot {
            self.empty_slot(slot);
            self.tools[slot..].rotate_left(1);
        }
        slot.is_some()
    }

    /// E6.2.
    pub(super) fn cycle(&mut self) {
        if let Some(last) = self.last_filled() {
            self.tools[..=last].rotate_right(1);
        }
    }

    pub(super) fn lose_tools(&mut self) {
        *self = Self {
            keys: self.keys,
            ..Self::default()
        };
    }
}
