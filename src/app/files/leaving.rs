//! The ways in which the open session, or its road, is left behind.

use crate::session::{OpenedSession, Session};

/// Something that drops the open session or its road, and so may need the user's consent.
#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    /// Another session takes its place.
    Open(Box<OpenedSession>),
    /// The work of a window that died takes its place.
    Recover(Box<OpenedSession>),
    /// It moves to another road, which was read with these warnings.
    Move(Box<Session>, Vec<String>),
    /// The tool that draws a new road is picked up.
    Draw,
    /// The window closes.
    Quit,
}

impl Leaving {
    /// Whether it would lose anything of `session` that is not saved.
    pub fn drops_work_of(&self, session: &Session) -> bool {
        match self {
            Self::Move(fresh, _) => session.has_work_left_by(fresh),
            Self::Draw => session.has_work_on_road(),
            Self::Open(_) | Self::Recover(_) | Self::Quit => true,
        }
    }
}
