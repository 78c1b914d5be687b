//! The table of the kinds of finding that any driver can have. A driver declares its own beside them.

use serde::{Serialize, Serializer};

use super::WorldChange;

/// A kind of fault, and what it can lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FindingKind {
    /// Its name in JSON.
    pub id: &'static str,
    pub title: &'static str,
    /// Findings are listed by rising rank, so a cause has a lower one than its effects.
    pub rank: u16,
    pub influence: Influence,
    /// What helps with any driver, where no change of a parameter can.
    pub advice: Option<&'static str>,
    /// The kind that this is one form of. To turn one form into another is no cure.
    pub form_of: Option<&'static Self>,
    /// What takes it out of a run with any driver. It is named as a cause only if this, or one of
    /// the driver's own counterfactuals, spares the run.
    pub undone_by: &'static [WorldChange],
    /// It lies in the driver's values, so probing them can take it out if the driver does not say how.
    pub is_tuned_in: bool,
}

/// What a fault can be the cause of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Influence {
    /// It lies in the road or the start, where no search for a tuning can mend it.
    Road,
    /// It can take the car off its line at any later time.
    Lasting,
    /// It can take the car off its line soon after it happens.
    Nearby,
    /// It explains no other finding.
    None,
    /// It is how the run ended, so the remedy for any other finding may cure it too.
    Ending,
}

impl FindingKind {
    pub const NO_ROAD_IN_REACH: Self =
        Self::new("no_road_in_reach", "No road in reach", 10, Influence::Road)
            .advice("Put the car nearer to a control point, or add one beside it.");
    pub const NO_ROUTE: Self = Self::new("no_route", "No legal route", 20, Influence::Road).advice(
        "Move one of them: it may be on the wrong side of a one-way road or a forbidden \
         turn, or on a road that is not joined to the rest.",
    );
    pub const TOO_FEW_POINTS: Self =
        Self::new("too_few_points", "Too few points", 30, Influence::Road)
            .advice("Add a point to the road.");
    pub const TRACK_TOO_SMALL: Self =
        Self::new("track_too_small", "Track too small", 40, Influence::Road)
            .advice("If it is a model car's track, use the small car: --vehicle rc10.")
            .undone_by(&[WorldChange::SmallCar]);
    pub const STARTS_AT_END: Self =
        Self::new("starts_at_end", "Starts at the end", 50, Influence::Road)
            .advice("Move or turn the car.");
    pub const SLIVER_OF_ROAD: Self =
        Self::new("sliver_of_road", "Only a sliver of the road", 65, Influence::Road)
            .advice("Move or turn the car, or choose another road.");
    pub const WRONG_DIRECTION: Self =
        Self::new("wrong_direction", "Wrong direction", 60, Influence::Road)
            .undone_by(&[WorldChange::FacingAlong])
            .advice("Move or turn the car.");
    pub const TOO_TIGHT: Self = Self::new("too_tight", "Too tight", 80, Influence::Road)
        .advice("Widen the bend, or give the car more lock.")
        .undone_by(&[WorldChange::MoreLock]);
    pub const TOO_STEEP: Self = Self::new("too_steep", "Too steep", 85, Influence::Nearby)
        .undone_by(&[WorldChange::LevelRoad]);
    pub const UPSET: Self =
        Self::new("upset", "Upset", 110, Influence::Nearby).undone_by(&[WorldChange::NoUpsets]);
    pub const TOO_FAST: Self =
        Self::new("too_fast", "Too fast for the bend", 135, Influence::Nearby)
            .undone_by(&[WorldChange::SlowerBends]);
    pub const AIRBORNE: Self = Self::new("airborne", "Airborne", 105, Influence::Nearby)
        .undone_by(&[WorldChange::LevelRoad])
        .advice("Slow the car before the crest, with a zone's limit or a lower top speed.");
    pub const WEAVING: Self = Self::new("weaving", "Weaving", 140, Influence::Lasting)
        .undone_by(&[WorldChange::NoDelay])
        .tuned_in();
    pub const GRIP_EXCEEDED: Self =
        Self::new("grip_exceeded", "Grip exceeded", 150, Influence::Nearby)
            .undone_by(&[WorldChange::MoreGrip]);
    pub const CORNER_CUTTING: Self =
        Self::new("corner_cutting", "Corner cutting", 160, Influence::Nearby).tuned_in();
    pub const TIPS_OVER: Self = Self::new("tips_over", "Tips over", 170, Influence::None);
    pub const STRAYS: Self = Self::new("strays", "Off line", 180, Influence::None);
    pub const OVER_THE_EDGE: Self =
        Self::new("over_the_edge", "Over the edge", 185, Influence::None).advice(
            "Widen the road, or lower ErrorBound to the room that there is and use Auto-tune.",
        );
    pub const PEDAL_CHATTER: Self =
        Self::new("pedal_chatter", "Pedal chatter", 190, Influence::None);
    pub const STARTS_OFF_LINE: Self =
        Self::new("starts_off_line", "Starts off the line", 205, Influence::None);
    pub const SPEEDING: Self = Self::new("speeding", "Over the limit", 210, Influence::None)
        .advice("Begin the zone sooner.");
    pub const ILLEGAL_ROUTE: Self =
        Self::new("illegal_route", "Against the traffic", 220, Influence::None);
    pub const JUNCTION_CHOICE: Self =
        Self::new("junction_choice", "Junction choice", 230, Influence::None)
            .advice("To take another branch, start elsewhere or change the order of the segments.");
    pub const DRIVER_ERROR: Self = Self::new("driver_error", "Driver error", 5, Influence::None)
        .advice("Mend that line of the driver file.");
    pub const COLLIDED: Self = Self::new("collided", "Collided", 240, Influence::Ending);
    pub const BLOCKED: Self =
        Self::new("blocked", "Stopped for an obstacle", 250, Influence::Ending);
    pub const LEFT_ROAD: Self = Self::new("left_road", "Left the road", 260, Influence::Ending);
    pub const STALLED: Self = Self::new("stalled", "Stalled", 270, Influence::Ending);
    pub const OVERSHOOTS_END: Self =
        Self::new("overshoots_end", "Overshoots the end", 280, Influence::Ending)
            .advice("Leave room past the end, and set RunOff to that.");
    pub const THIN_MARGIN: Self = Self::new("thin_margin", "Thin margin", 290, Influence::None)
        .advice("Auto-tune finds a tuning with room to spare.");

    pub const fn new(
        id: &'static str,
        title: &'static str,
        rank: u16,
        influence: Influence,
    ) -> Self {
        Self {
            id,
            title,
            rank,
            influence,
            advice: None,
            form_of: None,
            undone_by: &[],
            is_tuned_in: false,
        }
    }

    pub const fn advice(mut self, advice: &'static str) -> Self {
        self.advice = Some(advice);
        self
    }

    pub const fn form_of(mut self, general: &'static Self) -> Self {
        self.form_of = Some(general);
        self
    }

    pub const fn undone_by(mut self, changes: &'static [WorldChange]) -> Self {
        self.undone_by = changes;
        self
    }

    pub const fn tuned_in(mut self) -> Self {
        self.is_tuned_in = true;
        self
    }

    /// Whether the two are one fault, or forms of one.
    pub fn is_same_fault(&self, other: &Self) -> bool {
        self.form_of.unwrap_or(self) == other.form_of.unwrap_or(other)
    }
}

impl Serialize for FindingKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.id.serialize(serializer)
    }
}
