//! A session that can leave the machine: its route and no other road, and nobody's names.

use std::sync::Arc;

use super::{Against, Session, Source, View, stored};
use crate::follower::FollowerParams;
use crate::formats::game::{Found, GameValues};
use crate::formats::parameters::line;
use crate::formats::png::{Carried, MOST_SESSION_MB};
use crate::road::{Network, Route};
use crate::sim::{Resolved, RouteChoice, Scenario};

/// The scenario on a network that is just its route. Every tuning drives it as it drove the whole.
fn resolved(Scenario { network, route: choice, setup }: &Scenario) -> Option<Scenario> {
    let anywhere = FollowerParams { search_radius: f32::INFINITY, ..FollowerParams::default() };
    let (mut route, mut search_m) = (choice.route(network, &anywhere), choice.search_m(network));
    if route.legs.is_empty() {
        (route, search_m) =
            (Route::walk(network.graph(), choice.road(network).assumed_start), Some(f64::INFINITY));
    }
    // A walk never takes a segment that returns to its own start backwards.
    let reversed = route.closed && matches!(route.legs[..], [only] if only.backwards);
    let network =
        Network::new(network.name.clone(), route.alone(network.graph()), network.convention)
            .ok()?;
    let route = RouteChoice {
        road: None,
        reversed,
        start: choice.start,
        resolved: choice.start.map(|_| Resolved { search_m }),
    };
    Some(Scenario { network: network.into(), route, setup: setup.clone() })
}

impl Session {
    fn portable(&self, view: &View) -> Option<Self> {
        let unnamed = |found: &Found| Found { origin: "the game".into(), ..found.clone() };
        let game = GameValues {
            found: self.game.found.iter().map(unnamed).collect(),
            unsimulated: self.game.unsimulated.clone(),
            in_code: self.game.in_code.clone(),
            ..GameValues::default()
        };
        let mut stashes = self.stashes.clone();
        stashes.retain(|stash| stash.shown || view.against == Against::Stash(stash.name.clone()));
        Some(Self {
            scenario: resolved(&self.scenario)?,
            source: Source::Inside,
            depends_on: Arc::default(),
            game: game.into(),
            log: None,
            stashes,
            ..self.clone()
        })
    }

    /// What a saved picture holds. A route too large to be read back is left out.
    pub fn carried(&self, view: &View, with_road: bool) -> Carried {
        let portable = with_road.then(|| self.portable(view)).flatten();
        let text = portable.map(|session| stored::write(&session, view, "".as_ref()));
        Carried {
            session: text.filter(|text| text.len() <= MOST_SESSION_MB << 20),
            tuning: Some(line::write(&self.scenario.setup.follower)),
        }
    }
}
