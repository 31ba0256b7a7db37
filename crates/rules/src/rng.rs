//! The games' two random generators.

/// The seeded generator of MS, and of blobs in Lynx.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Congruential(u32);

impl Congruential {
    const MASK: u32 = 0x7fff_ffff;

    pub(crate) fn new(seed: u32) -> Self {
        Self(seed & Self::MASK)
    }

    pub(crate) fn state(self) -> u32 {
        self.0
    }

    /// Advances, and gives the new 31-bit state.
    #[inline]
    pub(crate) fn draw(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(1_103_515_245).wrapping_add(12_345) & Self::MASK;
        self.0
    }
}

/// The unseeded generator of Steam, and of walkers in Lynx.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ShiftRegister {
    a: u8,
    b: u8,
}

impl ShiftRegister {
    pub(crate) fn state(self) -> u16 {
        u16::from_be_bytes([self.a, self.b])
    }

    #[inline]
    pub(crate) fn draw(&mut self) -> u8 {
        let feedback = !(self.a ^ self.a >> 1 ^ self.a >> 2) & 1;
        self.a = self.a >> 1 | self.b & 0x80;
        self.b = self.b << 1 | feedback;
        self.a ^ self.b
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_draws_are_the_rule_books() {
        let (mut seeded, mut shifting) = (Congruential::new(0), ShiftRegister::default());
        assert_eq!(
            [(); 4].map(|()| seeded.draw()),
            [12345, 1406932606, 654583775, 1449466924]
        );
        assert_eq!(
            [(); 16].map(|()| shifting.draw()),
            [1, 3, 7, 15, 31, 63, 127, 255, 127, 63, 31, 15, 7, 3, 0, 2]
        );
    }
}
