//! Finding what each of a log's columns holds.

use crate::formats::Cause;
use crate::formats::log_choice::{LogChoice, Question};
use crate::formats::table::{Heading, Table};
use crate::params::choice;

choice! {
    /// What a column of a log may hold.
    LogRole {
        Time = "time",
        X = "x",
        Y = "y",
        Z = "z",
        Speed = "speed",
        Yaw = "yaw",
        Steering = "steering",
        Throttle = "throttle",
        Brake = "brake",
    }
}

impl LogRole {
    /// The headings that it goes by, from the likeliest.
    pub(super) fn headings(self) -> &'static [&'static str] {
        match self {
            Self::Time => &["timestamp", "time", "t", "seconds"],
            Self::X => &["world_x", "location_x", "pos_x", "x", "east"],
            Self::Y => &["world_y", "location_y", "pos_y", "y", "north"],
            Self::Z => &["world_z", "location_z", "pos_z", "z"],
            Self::Speed => &["velocity_kmh", "speed_kmh", "velocity", "speed"],
            Self::Yaw => &["yaw", "heading"],
            Self::Steering => &["steeringinput", "steering_input", "steering", "steer"],
            Self::Throttle => &["throttle", "throttleinput", "throttle_input"],
            Self::Brake => &["brake", "brakeinput", "brake_input"],
        }
    }

    fn is_required(self) -> bool {
        matches!(self, Self::Time | Self::X | Self::Y)
    }
}

/// A column that is read.
struct LogColumn {
    role: LogRole,
    index: usize,
    heading: Heading,
}

/// The columns of a log that are read.
pub struct LogColumns {
    columns: Vec<LogColumn>,
    /// The log is a trace of ours, which is in seconds and metres on Unreal's axes.
    pub is_trace: bool,
}

impl LogColumns {
    /// The column for each role: the one that the user chose, else the one whose heading says so.
    pub fn find(headings: &[Heading], choice: &LogChoice) -> Result<Self, Cause> {
        if headings.is_empty() {
            let why = "it has no header that names its columns".into();
            return Err(Cause::WrongKind { wanted: "a drive log", why });
        }
        let headed =
            |text: &String| headings.iter().position(|heading| heading.text == text.to_lowercase());
        let is_chosen =
            |index: &usize| choice.columns.values().any(|text| headed(text) == Some(*index));
        let mut columns = Vec::new();
        for &role in LogRole::ALL {
            let chosen = choice.columns.get(role.name());
            let index = match chosen {
                Some(text) => headed(text),
                None => Table::column(headings, role.headings()).filter(|index| !is_chosen(index)),
            };
            if let Some(index) = index {
                columns.push(LogColumn { role, index, heading: headings[index].clone() });
            } else if role.is_required() || chosen.is_some() {
                let headings = headings.iter().map(|heading| heading.text.clone()).collect();
                return Err(Question::Column { role: role.name(), headings }.into());
            }
        }
        let is_trace =
            ["dt", "x", "y"].iter().all(|name| Table::column(headings, &[name]).is_some());
        Ok(Self { columns, is_trace })
    }

    /// Passes over the columns that have nothing in any row.
    pub fn drop_blank(&mut self, table: &mut Table) {
        self.columns.retain(|column| !table.is_blank(column.index));
    }

    /// Passes over the column of a role.
    pub fn drop_role(&mut self, role: LogRole) {
        self.columns.retain(|column| column.role != role);
    }

    fn of(&self, role: LogRole) -> Option<&LogColumn> {
        self.columns.iter().find(|column| column.role == role)
    }

    pub fn index(&self, role: LogRole) -> Option<usize> {
        self.of(role).map(|column| column.index)
    }

    pub fn heading(&self, role: LogRole) -> Option<&Heading> {
        self.of(role).map(|column| &column.heading)
    }

    pub fn has(&self, role: LogRole) -> bool {
        self.of(role).is_some()
    }
}
