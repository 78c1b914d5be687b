//! Damaged packages and text are refused, and never cause a panic.

use proptest::prelude::*;
use splinetune::jobs::{self, Contents};
use splinetune::sim::Progress;

use super::fixtures::{HEADER, SOURCE, TOOL_COPY, car_blueprint, ring_level};
use super::package_writer::VERSIONS;
use crate::support::{Folder, seeded};

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_package_never_panics(
        version in prop::sample::select(&VERSIONS[..]),
        is_level: bool,
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&[0, 1, 2, 7, 127, 128, 254, 255][..]), 1..5_usize), 1..4),
    ) {
        let mut bytes = if is_level { ring_level(version, 5000.0) } else { car_blueprint("/Script/Engine.Pawn", 800.0) };
        for (place, byte, length) in damage {
            // Half of the damage goes to the tables, which are at the end.
            let start = if length % 2 == 0 { place.index(bytes.len()) } else { bytes.len() - 1 - place.index(1500) };
            bytes.iter_mut().skip(start).take(length).for_each(|old| *old = byte);
        }
        let folder = Folder::new();
        match jobs::open(&folder.write("Map.umap", bytes), &Progress::default()).map(|opened| opened.contents) {
            Ok(Contents::Road(session)) => prop_assert!(session.scenario.network.length_m().is_finite()),
            Ok(_) => {}
            Err(error) => prop_assert!(error.to_string().contains("Map.umap: ")),
        }
    }

    #[test]
    fn damaged_text_never_panics(
        text in prop::sample::select(&[TOOL_COPY, HEADER, SOURCE][..]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..6_usize, "([(){}=,;\"'\n.é]|nan|1e308|End Object\n){0,3}"), 1..5),
    ) {
        let mut text: Vec<char> = text.chars().collect();
        for (place, length, replacement) in damage {
            let start = place.index(text.len());
            text.splice(start..text.len().min(start + length), replacement.chars());
        }
        if let Ok(Contents::Road(session)) = jobs::open_pasted(&String::from_iter(text), None, &Default::default()).map(|opened| opened.contents) {
            prop_assert!(session.scenario.network.length_m().is_finite());
        }
    }
}
