//! The sessions that are built into the program, from `samples/`.

use super::{Session, Source, View, stored};
use crate::formats::{Located, road_json};
use crate::params::choice;

choice! {
    /// A session that is built into the program.
    Sample {
        Circuit = "circuit",
        FigureEight = "figure-8",
        Hill = "hill",
        Town = "town",
        OpenRoad = "open-road",
        LateBraking = "late-braking",
        Ice = "ice",
        Weaving = "weaving",
        SlowFrames = "slow-frames",
        Zones = "zones",
        Server = "server",
        Parts = "parts",
        Obstacles = "obstacles",
        Upsets = "upsets",
        Pawn = "pawn",
        Rail = "rail",
    }
}

/// The texts of a sample's session and of its road, which has the same name unless another is given.
macro_rules! files {
    ($name:literal) => {
        files!($name, $name)
    };
    ($name:literal, $road:literal) => {
        (
            include_str!(concat!("../../samples/", $name, ".toml")),
            include_str!(concat!("../../samples/", $road, ".json")),
        )
    };
}

impl Sample {
    /// What the first start shows.
    pub const FIRST: Self = Self::Circuit;

    /// What the menu calls it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Circuit => "Circuit",
            Self::FigureEight => "Figure-8",
            Self::Hill => "Hill road",
            Self::Town => "Small town",
            Self::OpenRoad => "Open road",
            Self::LateBraking => "A fault: late braking",
            Self::Ice => "A fault: too little grip",
            Self::Weaving => "A fault: weaving",
            Self::SlowFrames => "A fault: a low frame rate",
            Self::Zones => "An icy bend and a pit lane",
            Self::Server => "A listen server, with noise",
            Self::Parts => "Worn tyres and a cargo",
            Self::Obstacles => "Obstacles",
            Self::Upsets => "A shove and the handbrake",
            Self::Pawn => "A pawn with no wheels",
            Self::Rail => "A cart on a rail",
        }
    }

    /// Reads it afresh.
    pub fn open(self) -> (Session, View) {
        let (session, road) = match self {
            Self::Circuit => files!("circuit"),
            Self::FigureEight => files!("figure-8"),
            Self::Hill => files!("hill"),
            Self::Town => files!("town"),
            Self::OpenRoad => files!("open-road"),
            Self::LateBraking => files!("late-braking", "circuit"),
            Self::Ice => files!("ice", "figure-8"),
            Self::Weaving => files!("weaving", "circuit"),
            Self::SlowFrames => files!("slow-frames", "circuit"),
            Self::Zones => files!("zones", "circuit"),
            Self::Server => files!("server", "circuit"),
            Self::Parts => files!("parts", "circuit"),
            Self::Obstacles => files!("obstacles", "circuit"),
            Self::Upsets => files!("upsets", "circuit"),
            Self::Pawn => files!("pawn", "figure-8"),
            Self::Rail => files!("rail", "hill"),
        };
        let opened = stored::read(session, |path, _| {
            let network =
                road_json::read(road, self.title().into()).map_err(|error| error.in_file(path))?;
            Ok(Session::new(network, Source::Sample))
        });
        let stored::Stored { session, view, .. } = opened.expect("the samples are tested");
        (session, view)
    }
}
