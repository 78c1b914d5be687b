//! Turn restrictions: read from OpenStreetMap, kept by routes, stored and edited.

use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;
use splinetune::formats::road_json;
use splinetune::road::{Graph, Network, RoadEdit, Route, Stop, Survey, Traffic, TurnRule};

use crate::routes::{map, streets};
use crate::support::{Folder, outside_road, seeded};

/// A ladder: 1-2-3-4 under 5-6-7-8, with no first rung and a way for each step, so that way 26 joins nodes 2 and 6.
const WAYS: [[u8; 2]; 9] = [[1, 2], [2, 3], [3, 4], [5, 6], [6, 7], [7, 8], [2, 6], [3, 7], [4, 8]];

fn place(node: u8) -> [f64; 2] {
    // The rungs lean more and more, so that no two routes tie.
    let (column, row) = (f64::from((node - 1) % 4), f64::from((node - 1) / 4));
    [column * 1e-3, row * (1e-3 + column * 1e-5)]
}

fn ladder(relations: &str) -> (Network, Vec<String>) {
    let node = |id| format!(r#"<node id="{id}" lon="{}" lat="{}"/>"#, place(id)[0], place(id)[1]);
    let way = |[a, b]: [u8; 2]| {
        format!(
            r#"<way id="{a}{b}"><nd ref="{a}"/><nd ref="{b}"/><tag k="highway" v="road"/></way>"#
        )
    };
    let text = format!(
        "<osm>{relations}{}{}</osm>",
        (1..=8).map(node).collect::<String>(),
        WAYS.map(way).concat()
    );
    let (session, warnings) = Folder::new().open("ladder.osm", text);
    (std::sync::Arc::into_inner(session.scenario.network).unwrap(), warnings)
}

/// Members as `from=12`, where a one-figure id is a node, and tags as `restriction=no_left_turn`.
fn relation(words: &str) -> String {
    let part = |word: &str| match word.split_once('=').unwrap() {
        (role @ ("from" | "via" | "to"), id) => {
            let kind = if id.len() == 1 { "node" } else { "way" };
            format!(r#"<member type="{kind}" ref="{id}" role="{role}"/>"#)
        }
        (key, value) => format!(r#"<tag k="{key}" v="{value}"/>"#),
    };
    format!(r#"<relation id="9">{}</relation>"#, words.split(' ').map(part).collect::<String>())
}

fn points_of(route: &Route, graph: &Graph) -> Vec<usize> {
    let start = route.legs.first().map(|&leg| graph.ends(leg).0);
    start.into_iter().chain(route.legs.iter().map(|&leg| graph.ends(leg).1)).collect()
}

fn point(graph: &Graph, id: &str) -> usize {
    graph.points.iter().position(|point| point.id == id).unwrap()
}

/// The ids along the route by some stops, each a figure.
fn driven(network: &Network, stops: &str) -> String {
    let graph = network.graph();
    let stops: Vec<_> =
        stops.chars().map(|id| Stop::Point(point(graph, &id.to_string()))).collect();
    let route = network.routing_graph().through(&stops, false).unwrap();
    points_of(&route, graph).iter().map(|&point| &graph.points[point].id[..]).collect()
}

#[test]
fn a_route_keeps_each_kind_of_restriction_that_binds_a_car() {
    for (words, stops, route) in [
        ("from=12 via=2 to=26 restriction=no_left_turn", "126", "12376"),
        ("from=12 via=2 to=26 restriction=no_left_turn", "326", "326"),
        ("from=12 via=2 to=26 restriction=only_left_turn", "123", "12673"),
        ("from=12 from=23 via=2 to=26 restriction=no_entry", "36", "376"),
        ("from=12 via=26 to=56 restriction=no_u_turn", "125", "123765"),
        ("from=12 via=26 to=56 restriction=no_u_turn", "265", "265"),
        ("from=12 via=37 via=23 to=78 restriction=only_straight_on", "126", "123784326"),
        ("from=12 via=2 to=26 restriction:motorcar=no_left_turn", "126", "12376"),
        ("from=12 via=2 to=26 restriction=no_left_turn except=bicycle;motorcar", "126", "126"),
        ("from=12 via=2 to=26 restriction:hgv=no_left_turn", "126", "126"),
        ("from=12 via=2 to=26 restriction=no_right_turn_on_red", "126", "126"),
        ("from=12 via=2 to=99 restriction=only_right_turn", "126", "126"),
    ] {
        let (network, warnings) = ladder(&relation(words));
        assert_eq!(driven(&network, stops), route, "{words}");
        assert!(warnings.is_empty(), "{words}");
    }
}

#[test]
fn a_deleted_restriction_is_dropped_and_a_broken_one_is_told_of() {
    let deleted = relation("from=12 via=2 to=26 restriction=no_left_turn")
        .replace(" id=", " action='delete' id=");
    let (network, warnings) =
        ladder(&(deleted + &relation("from=12 via=2 to=37 restriction=only_left_turn")));
    assert!(network.graph().turns.is_empty());
    assert!(
        matches!(&warnings[..], [only] if only.contains("restrictions") && only.contains("relation 9"))
    );
}

#[test]
fn overpass_json_has_restrictions_too() {
    let node = |id| serde_json::json!({"type": "node", "id": id, "lon": place(id)[0], "lat": place(id)[1]});
    let way = |[a, b]: [u8; 2]| serde_json::json!({"type": "way", "id": 10 * a + b, "nodes": [a, b], "tags": {"highway": "road"}});
    let members = [("way", 12, "from"), ("node", 2, "via"), ("way", 26, "to")]
        .map(|(kind, id, role)| serde_json::json!({"type": kind, "ref": id, "role": role}));
    let relation = serde_json::json!({"type": "relation", "id": 9, "members": members, "tags": {"restriction": "no_left_turn"}});
    let elements: Vec<_> = (1..=8).map(node).chain(WAYS.map(way)).chain([relation]).collect();
    let (session, _) =
        Folder::new().open("a.json", serde_json::json!({"elements": elements}).to_string());
    assert_eq!(driven(&session.scenario.network, "126"), "12376");
}

#[test]
fn a_rule_is_saved_with_the_road_and_follows_its_edits() {
    let (network, _) = ladder(&relation("from=12 via=26 to=56 restriction=no_u_turn"));
    let saved = road_json::write(&network);
    assert_eq!(road_json::read(&saved, "a".into()).unwrap().graph().turns, network.graph().turns);
    assert!(saved.contains(r#""turns":[{"no":["1","2","6","5"]}]"#));
    let broken = saved.replace(r#"["1","2","6","5"]"#, r#"["1","2","7"]"#);
    assert!(road_json::read(&broken, "a".into()).unwrap_err().to_string().contains("turns[0]"));

    let rules = |graph: &Graph| -> Vec<String> {
        let ids = |rule: &TurnRule| {
            rule.points.iter().map(|&point| &graph.points[point].id[..]).collect()
        };
        graph.turns.iter().map(ids).collect()
    };
    let graph = network.graph();
    for (segment, rule) in [(0, "9265"), (6, "12965"), (3, "1269"), (2, "1265")] {
        let split = graph.edited(RoadEdit::Split { segment, near: glam::DVec2::ZERO }).unwrap();
        assert_eq!(rules(&split), [rule]);
        assert_eq!(rules(&split.edited(RoadEdit::DeletePoint(8)).unwrap()), ["1265"]);
    }
    assert_eq!(rules(&graph.edited(RoadEdit::DeletePoint(point(graph, "3"))).unwrap()), ["1265"]);
    assert!(graph.edited(RoadEdit::DeleteSegment(6)).unwrap().turns.is_empty());
}

#[test]
#[ignore = "needs the outside references"]
fn no_route_through_a_real_interchange_breaks_a_restriction() {
    let network = outside_road("roads/osm/arizona_highways.osm").network;
    let graph = network.graph();
    // The file has 22, and lacks the ways of one.
    assert_eq!(graph.turns.len(), 21);
    let unruled = map(Graph { turns: Vec::new(), ..graph.clone() }, Survey::Map).network;
    let ends: Vec<_> = (0..graph.points.len()).filter(|&point| graph.degree(point) == 1).collect();
    let broken = |network: &Network| {
        let pairs =
            ends.iter().flat_map(|&from| ends.iter().map(move |&to| [from, to].map(Stop::Point)));
        let routes = pairs.filter_map(|stops| network.routing_graph().through(&stops, true).ok());
        routes.filter(|route| !is_allowed(&points_of(route, graph), &graph.turns)).count()
    };
    assert!(broken(&network) == 0 && broken(&unruled) > 0);
}

/// Straight from what a rule means.
fn is_allowed(points: &[usize], rules: &[TurnRule]) -> bool {
    let breaks = |rest: &[usize], rule: &TurnRule| {
        let alike = rest.iter().zip(&rule.points).take_while(|(a, b)| a == b).count();
        if rule.only {
            (2..rest.len().min(rule.points.len())).contains(&alike)
        } else {
            alike == rule.points.len()
        }
    };
    !(0..points.len()).any(|first| rules.iter().any(|rule| breaks(&points[first..], rule)))
}

fn neighbours(graph: &Graph, point: usize) -> Vec<usize> {
    graph.points[point]
        .segments
        .iter()
        .map(|&segment| graph.ends(graph.leaving(point, segment)).1)
        .collect()
}

/// To each point with no U-turn, breadth first over all that a rule could remember of the way there.
fn fewest_steps(graph: &Graph, from: usize) -> [Option<usize>; 25] {
    let (mut steps, mut seen) = ([None; 25], HashSet::new());
    let mut waiting = VecDeque::from([vec![from]]);
    while let Some(way) = waiting.pop_front() {
        let last = way[way.len() - 1];
        steps[last].get_or_insert(way.len() - 1);
        for next in
            neighbours(graph, last).into_iter().filter(|next| way.iter().rev().nth(1) != Some(next))
        {
            let way = [&way[..], &[next]].concat();
            if is_allowed(&way, &graph.turns)
                && seen.insert(way[way.len().saturating_sub(5)..].to_vec())
            {
                waiting.push_back(way);
            }
        }
    }
    steps
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn routes_under_any_rules_are_allowed_and_as_short_as_can_be(
        walks in prop::collection::vec((0..25_usize, prop::collection::vec(0..12_usize, 2..6), prop::bool::weighted(0.2)), 0..80),
        from in 0..25_usize,
    ) {
        let mut graph = streets(&[Some(Traffic::Both); 40]);
        for (start, choices, only) in walks {
            let mut points = vec![start];
            for choice in choices {
                let mut open = neighbours(&graph, points[points.len() - 1]);
                open.retain(|next| points.iter().rev().nth(1) != Some(next));
                points.push(open[choice % open.len()]);
            }
            graph.turns.push(TurnRule { points, only });
        }
        let network = map(graph, Survey::Map).network;
        let graph = network.graph();
        let steps = fewest_steps(graph, from);
        for to in (0..25).filter(|&to| to != from) {
            let route = network.routing_graph().through(&[from, to].map(Stop::Point), false).ok();
            prop_assert!(route.iter().all(|route| is_allowed(&points_of(route, graph), &graph.turns)));
            prop_assert_eq!(route.map(|route| route.legs.len()), steps[to]);
        }
        let default = network.default_route(network.default_road());
        let longest = (0..25).flat_map(|from| fewest_steps(graph, from)).flatten().max().unwrap();
        prop_assert!(is_allowed(&points_of(default, graph), &graph.turns) && 2 * default.legs.len() >= longest);
        let back = default.clone().reversed();
        prop_assert_eq!(network.is_legal(&back), is_allowed(&points_of(&back, graph), &graph.turns));
    }
}
