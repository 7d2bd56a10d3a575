//! Time, in ticks.

use std::ops::{Add, AddAssign, Mul, Sub};

use rorocube_schemas::model::{Millis, Seconds};

/// A number of steps of the simulation. Arithmetic saturates, so no figure in content can overflow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticks(pub u32);

impl Ticks {
    /// The ticks in a second. Stored replays depend on this rate, so content cannot change it.
    pub const PER_SECOND: u32 = 60;
    /// How long a board is given to settle. Only a feed that makes chains without end takes so long.
    pub const LONGEST_SETTLE: Self = Self(3600 * Self::PER_SECOND);
    /// No time.
    pub const ZERO: Self = Self(0);
    /// Longer than any game.
    pub(crate) const FOREVER: Self = Self(u32::MAX);

    /// How many more ticks can be counted without reaching `length`.
    pub(crate) fn short_of(self, length: impl Into<Self>) -> Self {
        length.into() - self - Self(1)
    }

    /// How many more ticks can be counted without reaching another multiple of `period`.
    pub(crate) fn short_of_multiple(self, period: Seconds) -> Self {
        let period = Self::from(period);
        Self(self.0.checked_rem(period.0).unwrap_or(0)).short_of(period)
    }

    /// Counts one more tick, and tells whether that reaches `length`.
    pub fn advance_to(&mut self, length: impl Into<Self>) -> bool {
        *self += Self(1);
        *self >= length.into()
    }
}

impl From<Millis> for Ticks {
    fn from(time: Millis) -> Self {
        Self((u64::from(time.0) * u64::from(Self::PER_SECOND)).div_ceil(1000) as u32)
    }
}

impl From<Seconds> for Ticks {
    fn from(time: Seconds) -> Self {
        Self(time.0) * Self::PER_SECOND
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Ticks {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u32> for Ticks {
    type Output = Self;

    fn mul(self, times: u32) -> Self {
        Self(self.0.saturating_mul(times))
    }
}
