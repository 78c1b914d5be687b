//! Relations that restrict a turn, from ways and nodes to the row of nodes that they speak of.

use super::super::tags::Tags;
use crate::road::{Traffic, TurnRule};

/// A restriction has a few, and a bus route thousands.
const MAX_MEMBERS: usize = 50;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    From,
    ViaNode,
    ViaWay,
    To,
}

#[derive(Default)]
pub struct Relation {
    pub id: i64,
    pub tags: Tags,
    members: Vec<(Role, i64)>,
}

/// A relation that binds a car.
pub struct Restriction {
    pub id: i64,
    pub only: bool,
    members: Vec<(Role, i64)>,
}

/// A way's nodes, and how they may be driven.
pub type Street<'a> = (&'a [i64], Traffic);

impl Relation {
    pub fn new(id: i64) -> Self {
        Self { id, ..Self::default() }
    }

    pub fn member(&mut self, kind: &[u8], role: &[u8], id: i64) {
        let role = match (kind, role) {
            (b"way", b"from") => Role::From,
            (b"node", b"via") => Role::ViaNode,
            (b"way", b"via") => Role::ViaWay,
            (b"way", b"to") => Role::To,
            _ => return,
        };
        self.members.extend((self.members.len() < MAX_MEMBERS).then_some((role, id)));
    }

    pub fn restriction(self) -> Option<Restriction> {
        Some(Restriction { id: self.id, only: self.tags.turn_is_only()?, members: self.members })
    }
}

/// The first step along a way from each of its ends: the end, and its neighbour.
fn steps_in<'a>(
    (nodes, traffic): Street<'a>,
    against_traffic: bool,
) -> impl Iterator<Item = [i64; 2]> + 'a {
    let steps =
        [nodes.first_chunk().copied(), nodes.last_chunk().map(|&[inner, end]| [end, inner])];
    [false, true].into_iter().zip(steps).filter_map(move |(backwards, step)| {
        step.filter(|_| traffic.allows(backwards != against_traffic))
    })
}

impl Restriction {
    fn ids(&self, role: Role) -> impl Iterator<Item = i64> {
        self.members.iter().filter(move |member| member.0 == role).map(|member| member.1)
    }

    /// The node ids of each turn. `None` if it is about a way that is not a road of this file,
    /// and none if its ways do not meet end to end, or not in one clear way.
    pub fn turns<'a>(&self, street: impl Fn(i64) -> Option<Street<'a>>) -> Option<Vec<Vec<i64>>> {
        let streets = |role| {
            let found: Vec<_> = self.ids(role).filter_map(&street).collect();
            (!found.is_empty()).then_some(found)
        };
        let (froms, tos) = (streets(Role::From)?, streets(Role::To)?);
        let vias: Vec<_> = self.ids(Role::ViaWay).map(&street).collect::<Option<_>>()?;
        let mut turns = Vec::new();
        for [end, before] in froms.iter().flat_map(|&from| steps_in(from, true)) {
            let meets = self.ids(Role::ViaNode).all(|via| via == end);
            let Some(row) = chain(vec![before, end], vias.clone()).filter(|_| meets) else {
                continue;
            };
            let onward = tos.iter().flat_map(|&to| steps_in(to, false));
            let onward: Vec<_> = onward.filter(|[start, _]| row.last() == Some(start)).collect();
            if !self.only || onward.len() == 1 {
                turns.extend(onward.iter().map(|&[_, next]| [&row[..], &[next]].concat()));
            }
        }
        Some(turns)
    }
}

/// Goes on along every one of the ways, which may be listed in any order.
fn chain(mut row: Vec<i64>, mut ways: Vec<Street>) -> Option<Vec<i64>> {
    while !ways.is_empty() {
        let end = row.pop();
        let ends_here = |(nodes, _): &Street| [nodes.first(), nodes.last()].contains(&end.as_ref());
        let (nodes, _) = ways.swap_remove(ways.iter().position(ends_here)?);
        if row.len() + nodes.len() >= TurnRule::MAX_POINTS {
            return None;
        } else if nodes.first() == end.as_ref() {
            row.extend(nodes);
        } else {
            row.extend(nodes.iter().rev());
        }
    }
    Some(row)
}
