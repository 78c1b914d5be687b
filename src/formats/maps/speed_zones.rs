//! The speed limits that OpenStreetMap gives by a kind of zone, such as `RU:urban`.

use super::quantity::{kmh_of_mph, speed_kmh};

/// The pace that `walk` and a living street stand for, unless the law gives a figure.
const WALKING_KMH: f64 = 7.0;

/// What a tag says of a road's speed limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Posted {
    Kmh(f64),
    /// There is no limit, or none that holds at all times.
    Unlimited,
}

/// Reads one value of `maxspeed`: a speed, a word or a zone. `None` if it is not understood.
pub fn posted(value: &str) -> Option<Posted> {
    let value = value.trim().to_ascii_lowercase();
    match value.as_str() {
        "none" | "no" | "signals" | "variable" => Some(Posted::Unlimited),
        "walk" => Some(Posted::Kmh(WALKING_KMH)),
        _ => speed_kmh(&value).map(Posted::Kmh).or_else(|| of_zone(&value)),
    }
}

/// Reads a country's code and a kind of zone, such as `DE:rural` or `FR:zone30`.
pub fn of_zone(value: &str) -> Option<Posted> {
    let value = value.trim().to_ascii_lowercase();
    let (region, zone) = value.split_once(':')?;
    let country = region.split('-').next().unwrap_or(region);
    let in_mph = matches!(country, "gb" | "uk" | "us");

    let figure = zone.trim_start_matches("zone").trim_start_matches([':', '_', ' ']);
    if let Ok(speed) = figure.parse() {
        return Some(Posted::Kmh(if in_mph { kmh_of_mph(speed) } else { speed }));
    }
    let speed = match (country, zone) {
        ("de", "motorway") => return Some(Posted::Unlimited),
        ("gb" | "uk", _) => kmh_of_mph(british_mph(region, zone)?),
        (_, "urban") => urban_kmh(region, country)?,
        (_, "rural") => rural_kmh(region, country)?,
        (_, "trunk" | "expressway" | "motorroad") => trunk_kmh(country)?,
        (_, "motorway") => motorway_kmh(country)?,
        (_, "living_street") => living_street_kmh(country)?,
        (_, "walk") => WALKING_KMH,
        ("at" | "be" | "de" | "nl", "bicycle_road" | "cyclestreet") => 30.0,
        _ => return None,
    };
    Some(Posted::Kmh(speed))
}

fn british_mph(region: &str, zone: &str) -> Option<f64> {
    Some(match zone {
        "nsl_restricted" | "urban" if region == "gb-wls" => 20.0,
        "nsl_restricted" | "urban" => 30.0,
        "nsl_single" | "rural" => 60.0,
        "nsl_dual" | "motorway" => 70.0,
        _ => return None,
    })
}

fn urban_kmh(region: &str, country: &str) -> Option<f64> {
    Some(match country {
        "be" if region == "be-bru" => 30.0,
        "ar" | "ph" => 40.0,
        "at" | "au" | "be" | "bg" | "ch" | "cz" | "de" | "dk" | "ee" | "es" | "fi" | "fr"
        | "gr" | "hr" | "hu" | "it" | "lt" | "lu" | "lv" | "nl" | "no" | "nz" | "pl" | "pt"
        | "ro" | "rs" | "se" | "si" | "sk" | "tr" | "ua" => 50.0,
        "by" | "kz" | "ru" | "za" => 60.0,
        _ => return None,
    })
}

fn rural_kmh(region: &str, country: &str) -> Option<f64> {
    Some(match country {
        "be" if matches!(region, "be-bru" | "be-vlg") => 70.0,
        "se" => 70.0,
        "ch" | "dk" | "fi" | "fr" | "nl" | "no" | "ph" | "rs" => 80.0,
        "be" | "bg" | "by" | "cz" | "ee" | "es" | "gr" | "hr" | "hu" | "it" | "kz" | "lt"
        | "lu" | "lv" | "pl" | "pt" | "ro" | "ru" | "si" | "sk" | "tr" | "ua" => 90.0,
        "at" | "au" | "de" | "nz" | "za" => 100.0,
        "ar" => 110.0,
        _ => return None,
    })
}

fn trunk_kmh(country: &str) -> Option<f64> {
    Some(match country {
        "es" => 90.0,
        "at" | "ch" | "nl" | "pt" | "ro" | "rs" => 100.0,
        "cz" | "fr" | "hr" | "hu" | "it" | "si" | "ua" => 110.0,
        "pl" => 120.0,
        _ => return None,
    })
}

fn motorway_kmh(country: &str) -> Option<f64> {
    Some(match country {
        "ph" => 100.0,
        "by" | "kz" | "no" | "ru" | "se" => 110.0,
        "be" | "ch" | "es" | "fi" | "pt" | "tr" | "za" => 120.0,
        "at" | "cz" | "dk" | "fr" | "gr" | "hr" | "hu" | "it" | "lt" | "lu" | "nl" | "ro"
        | "rs" | "si" | "sk" | "ua" => 130.0,
        "bg" | "pl" => 140.0,
        _ => return None,
    })
}

fn living_street_kmh(country: &str) -> Option<f64> {
    Some(match country {
        "at" | "de" | "se" => WALKING_KMH,
        "dk" | "nl" => 15.0,
        "be" | "bg" | "by" | "ch" | "cz" | "ee" | "es" | "fi" | "fr" | "hu" | "kz" | "lt"
        | "lv" | "pl" | "ro" | "ru" | "sk" | "ua" => 20.0,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zone_has_its_country_s_limit() {
        for (value, kmh) in [
            ("RU:urban", 60.0),
            ("DE:urban", 50.0),
            ("DE:rural", 100.0),
            ("BE-VLG:rural", 70.0),
            ("DE:zone30", 30.0),
            ("DE:zone:20", 20.0),
            ("FR:30", 30.0),
            ("GB:nsl_single", kmh_of_mph(60.0)),
            ("GB:zone20", kmh_of_mph(20.0)),
        ] {
            assert_eq!(posted(value), Some(Posted::Kmh(kmh)), "{value}");
        }
        assert_eq!(posted("DE:motorway"), Some(Posted::Unlimited));
        assert_eq!(["XX:urban", "fast"].map(posted), [None; 2]);
    }
}
