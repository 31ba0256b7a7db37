//! Pushing and nudging blocks (11, 17.7).

use super::Lynx;
use super::actor::Slot;
use super::terrain::Occasion;
use crate::What;
use crate::log::Log;
use chipwright_level::Dir;

impl Lynx {
    /// Row 6 of 5.3. Returns whether the block's own move is legal.
    pub(super) fn push_block(
        &mut self,
        pusher: Slot,
        block: Slot,
        dir: Dir,
        occasion: Occasion,
        log: &mut impl Log,
    ) -> bool {
        // A push is never a release: a block in a trap cannot be pushed out.
        let occasion = if occasion == Occasion::Release {
            Occasion::SettingOff
        } else {
            occasion
        };
        let at = self.slots[block].at;
        let is_legal = self.test(block, at, dir, occasion, log).is_some();
        if occasion == Occasion::Teleport || self.slots[block].distance > 0 {
            return is_legal;
        }
        self.schedule.wake(block);
        self.slots[block].face(dir);
        if is_legal || self.game.pedantic {
            self.slots[block].intent = Some(dir);
        }
        if is_legal {
            log.say(|| {
                (
                    self.who(pusher),
                    at.pos(),
                    What::Pushed {
                        dir,
                        block: self.who(block),
                    },
                )
            });
            if occasion == Occasion::SettingOff {
                self.set_off(block, dir, occasion, log);
            }
        }
        is_legal
    }
}
