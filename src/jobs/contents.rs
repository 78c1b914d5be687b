//! What a file may turn out to hold.

use std::path::PathBuf;
use std::sync::Arc;

use crate::course::Rule;
use crate::driver::Tuning;
use crate::formats::game::GameValues;
use crate::formats::parameters::{Imported, WantedDriver};
use crate::formats::read_as::ReadAs;
use crate::formats::unreal::{Level, LevelFile};
use crate::session::{DriverChoice, Session, Source, View};
use crate::vehicle::{Part, Preset, VehicleParams};

/// What the user has said that bears on opening a file.
#[derive(Clone, Debug, Default)]
pub struct OpenOptions {
    /// The driver that values are read for, and whose code a picture may lack.
    pub driver: WantedDriver,
    /// What the numbers of a table or of GeoJSON mean.
    pub read_as: ReadAs,
    /// The road's file, in place of the one that a session names.
    pub road: Option<PathBuf>,
}

impl OpenOptions {
    /// For a file that is opened while this driver is in use.
    pub fn for_driver(tuning: &Tuning) -> Self {
        Self { driver: WantedDriver { tuning: tuning.clone(), is_fixed: false }, ..Self::default() }
    }
}

/// What a file holds.
#[derive(Debug)]
pub enum Contents {
    /// A road, with every value at its default or as the game has it.
    Road(Session),
    /// A saved session.
    Session(Session, View),
    /// From a picture, which is not a file to save the session to.
    Pictured(Session, View),
    /// Some values, from a parameter file or an export.
    Parameters(Imported),
    /// From a chat line, or a picture with no road.
    Tuning(Box<Tuning>),
    /// A driver file.
    Driver(DriverChoice),
    /// A car, and the preset that its values are changes from.
    Vehicle(Preset, VehicleParams),
    /// Rows for the table of parts.
    Parts(Vec<Arc<Part>>),
    /// The rules for meeting obstacles.
    Rules(Vec<Rule>),
    /// A Blueprint or a header: values, and no road.
    Game(GameValues),
    /// The levels of a project that has several with roads, the likeliest first.
    Project(Vec<LevelFile>),
}

/// A file that has been read.
#[derive(Debug)]
pub struct Opened {
    pub contents: Contents,
    /// What had to be assumed or left out.
    pub warnings: Vec<String>,
    /// A part of it could not be read, as happens during a save. The first warning says which.
    pub incomplete: bool,
}

/// A file that has been read as a road.
#[derive(Debug)]
pub struct OpenedRoad {
    pub session: Session,
    /// What had to be assumed or left out.
    pub warnings: Vec<String>,
    /// A part of it could not be read, as happens during a save. The first warning says which.
    pub incomplete: bool,
}

impl From<Contents> for Opened {
    fn from(contents: Contents) -> Self {
        Self { contents, warnings: Vec::new(), incomplete: false }
    }
}

impl Opened {
    /// Makes what the map needs of its road, which is too slow to make on the window's thread.
    pub fn prepared(self) -> Self {
        if let Contents::Road(session)
        | Contents::Session(session, _)
        | Contents::Pictured(session, _) = &self.contents
        {
            session.scenario.network.prepare();
        }
        self
    }

    pub(super) fn of_level(
        Level { roads, game, warnings, depends_on, incomplete }: Level,
        source: Source,
    ) -> Self {
        let contents = match roads {
            Some(roads) => Contents::Road(Session {
                depends_on: depends_on.into(),
                ..Session::in_level(roads, source, game)
            }),
            None => Contents::Game(game),
        };
        Self { contents, warnings, incomplete }
    }
}
