//! Relations that restrict a turn, from ways and nodes to the row of nodes that they speak of.

use crate::formats::maps::tags::Tags;
use crate::road::{Traffic, TurnRule};

/// A restriction has a few members, and a bus route thousands.
const MAX_MEMBERS: usize = 50;

/// The part that a member plays in a turn.
#[derive(Clone, Copy, PartialEq)]
enum MemberRole {
    From,
    ViaNode,
    ViaWay,
    To,
}

struct Member {
    role: MemberRole,
    id: i64,
}

/// A relation of any kind, while it is being read.
pub struct Relation {
    pub id: i64,
    pub tags: Tags,
    members: Vec<Member>,
}

impl Relation {
    pub fn new(id: i64) -> Self {
        Self { id, tags: Tags::default(), members: Vec::new() }
    }

    /// Adds a member, if it is one that a restriction could have.
    pub fn add_member(&mut self, kind: &[u8], role: &[u8], id: i64) {
        let role = match (kind, role) {
            (b"way", b"from") => MemberRole::From,
            (b"node", b"via") => MemberRole::ViaNode,
            (b"way", b"via") => MemberRole::ViaWay,
            (b"way", b"to") => MemberRole::To,
            _ => return,
        };
        if self.members.len() < MAX_MEMBERS {
            self.members.push(Member { role, id });
        }
    }

    /// `None` unless it binds a car.
    pub fn into_restriction(self) -> Option<Restriction> {
        Some(Restriction { id: self.id, only: self.tags.turn_is_only()?, members: self.members })
    }
}

/// A way's nodes, and how they may be driven.
#[derive(Clone, Copy)]
pub struct Street<'a> {
    pub nodes: &'a [i64],
    pub traffic: Traffic,
}

/// One end of a street.
struct StreetEnd {
    node: i64,
    /// The node beside it on the street.
    neighbour: i64,
    /// A car may drive into the street here.
    is_entry: bool,
    /// A car may drive out of the street here.
    is_exit: bool,
}

impl Street<'_> {
    fn ends(&self) -> Vec<StreetEnd> {
        let (&[first, second, ..], &[.., before_last, last]) = (self.nodes, self.nodes) else {
            return Vec::new();
        };
        let forward = self.traffic.allows(false);
        let backward = self.traffic.allows(true);
        vec![
            StreetEnd { node: first, neighbour: second, is_entry: forward, is_exit: backward },
            StreetEnd { node: last, neighbour: before_last, is_entry: backward, is_exit: forward },
        ]
    }
}

/// A relation that binds a car.
pub struct Restriction {
    pub id: i64,
    /// Its turn is the only one allowed. Otherwise that turn is forbidden.
    pub only: bool,
    members: Vec<Member>,
}

impl Restriction {
    fn ids(&self, role: MemberRole) -> impl Iterator<Item = i64> {
        self.members.iter().filter(move |member| member.role == role).map(|member| member.id)
    }

    /// The node ids of each of its turns.
    ///
    /// This is `None` if it is about a way that is not a road of this file. It is empty if its
    /// ways do not meet end to end, or not in one clear way.
    pub fn turns<'a>(&self, street: impl Fn(i64) -> Option<Street<'a>>) -> Option<Vec<Vec<i64>>> {
        let ends = |role| {
            let streets: Vec<_> = self.ids(role).filter_map(&street).collect();
            let ends: Vec<_> = streets.iter().flat_map(Street::ends).collect();
            (!streets.is_empty()).then_some(ends)
        };
        let from_ends = ends(MemberRole::From)?;
        let to_ends = ends(MemberRole::To)?;
        let vias: Vec<_> = self.ids(MemberRole::ViaWay).map(&street).collect::<Option<_>>()?;
        let mut turns = Vec::new();
        for exit in from_ends.iter().filter(|end| end.is_exit) {
            if self.ids(MemberRole::ViaNode).any(|via| via != exit.node) {
                continue;
            }
            let Some(row) = chain(vec![exit.neighbour, exit.node], vias.clone()) else { continue };
            let goes_on = |end: &&StreetEnd| end.is_entry && row.last() == Some(&end.node);
            let entries: Vec<_> = to_ends.iter().filter(goes_on).collect();
            if self.only && entries.len() != 1 {
                continue;
            }
            for entry in entries {
                turns.push([&row[..], &[entry.neighbour]].concat());
            }
        }
        Some(turns)
    }
}

/// Takes a row of nodes on along every one of the streets, which may be listed in any order.
fn chain(mut row: Vec<i64>, mut streets: Vec<Street>) -> Option<Vec<i64>> {
    while !streets.is_empty() {
        let end = row.pop()?;
        let ends_here = |street: &Street| {
            street.nodes.first() == Some(&end) || street.nodes.last() == Some(&end)
        };
        let nodes = streets.swap_remove(streets.iter().position(ends_here)?).nodes;
        if row.len() + nodes.len() >= TurnRule::MAX_POINTS {
            return None;
        }
        if nodes.first() == Some(&end) {
            row.extend(nodes);
        } else {
            row.extend(nodes.iter().rev());
        }
    }
    Some(row)
}
