//! The box that a city's seed is typed into.

#[derive(Default)]
pub struct SeedBox {
    pub number: u64,
    /// The digit that the "Add a digit" row adds, for a player with only a pad or a mouse.
    pub digit: u64,
    /// False until a digit has been typed or erased. The first digit typed replaces the number.
    pub is_typing: bool,
}

impl SeedBox {
    /// Appends a digit, unless the number would overflow.
    pub fn add(&mut self, digit: u64) {
        let so_far = if self.is_typing { self.number } else { 0 };
        let longer = so_far.checked_mul(10).and_then(|tens| tens.checked_add(digit));
        (self.number, self.is_typing) = (longer.unwrap_or(so_far), true);
    }

    pub fn erase(&mut self) {
        (self.number, self.is_typing) = (self.number / 10, true);
    }

    pub fn step_number(&mut self, by: i32) {
        self.number = self.number.wrapping_add_signed(by.into());
    }

    pub fn step_digit(&mut self, by: i32) {
        self.digit = (self.digit + 10).wrapping_add_signed(by.into()) % 10;
    }
}
