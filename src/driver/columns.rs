//! Declaring the row that a driver records in each frame.

use crate::telemetry::{Hue, Quantity, SignalRole, SignalSpec};

// Drivers share these, so that a plot of one can be set beside the same plot of another.
pub const AIM_X: SignalSpec = SignalSpec::new("aim_x", "Aim X", Quantity::Metres);
pub const AIM_Y: SignalSpec = SignalSpec::new("aim_y", "Aim Y", Quantity::Metres);
pub const SPEED_LIMIT: SignalSpec = SignalSpec::new("speed_limit", "Speed limit", Quantity::Speed)
    .hue(Hue::Orange)
    .role(SignalRole::SpeedLimit);
pub const TARGET_SPEED: SignalSpec =
    SignalSpec::new("target_speed", "Target speed", Quantity::Speed)
        .hue(Hue::Purple)
        .role(SignalRole::TargetSpeed);

/// Declares a struct for a row, and `SIGNAL`, which has its columns: `field: spec;` for each.
macro_rules! columns {
    ($(#[$row_doc:meta])* $row:ident { $($(#[$doc:meta])* $field:ident: $spec:expr;)* }) => {
        $(#[$row_doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $row<T = f64> {
            $($(#[$doc])* pub $field: T,)*
        }

        /// The signal of each field.
        pub const SIGNAL: $row<&SignalSpec> = $row { $($field: &$spec,)* };

        const WIDTH: usize = [$(stringify!($field)),*].len();

        impl<T: Copy> $row<T> {
            /// The same value in every field.
            pub(super) fn splat(value: T) -> Self {
                Self { $($field: value,)* }
            }

            #[inline(always)]
            pub(super) fn to_row(self) -> [T; WIDTH] {
                [$(self.$field),*]
            }

            /// Reads the start of a row that this driver recorded.
            #[inline]
            pub fn from_row(row: &[T]) -> Self {
                let [$($field),*] = *row.first_chunk().expect("this driver recorded it");
                Self { $($field,)* }
            }
        }
    };
}

pub(super) use columns;
