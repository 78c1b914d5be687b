//! What the user sees of work in the background.

use std::ops::RangeInclusive;

use egui::{ColorImage, Vec2};
use splinetune::app::stills::{Destination, ImageError, ImageExporter, Scene, Subject};
use splinetune::app::{Command, FileAction};
use splinetune::session::{Edit, Sample, StashEdit};
use splinetune::sim::Progress;

use crate::support::Folder;
use crate::window::Window;

/// An exporter with a bug.
struct Panicking;

impl ImageExporter for Panicking {
    fn picture(&self, _: &Scene, _: Subject, _: Vec2) -> Result<ColorImage, ImageError> {
        panic!("out of paint")
    }

    fn clip(
        &self,
        _: &Scene,
        _: RangeInclusive<usize>,
        _: Destination,
        _: &Progress,
    ) -> Result<(), ImageError> {
        panic!("out of film")
    }

    fn report(&self, _: &Scene, _: Destination) -> Result<(), ImageError> {
        panic!("out of paper")
    }
}

#[test]
fn a_panic_is_reported_loses_no_work_and_leaves_no_progress_bar() {
    let folder = Folder::new();
    let mut window = Window::with_exporter(Sample::FIRST, &Panicking);
    window.send(Edit::Stash(StashEdit::Push).into());
    let before = window.work().session().clone();

    window.send(Command::UseFile(FileAction::Clip, folder.path("clip.gif")));
    // A second is longer than any progress bar waits before it shows.
    window.0.run_steps(60);
    assert!(window.shows("Drawing the clip stopped on a bug in splinetune (out of film)"));
    assert!(!window.shows("Cancel"));
    assert!(*window.work().session() == before && window.work().unsaved());

    let save = FileAction::Save { road_inside: false };
    window.send(Command::UseFile(save, folder.path("kept.toml")));
    assert!(folder.read("kept.toml").contains("Tuning 1"));
    assert!(!window.work().unsaved());
}

#[test]
fn an_edit_that_is_made_during_a_save_stays_unsaved() {
    let folder = Folder::new();
    let mut window = Window::new(Sample::FIRST);
    let save = FileAction::Save { road_inside: false };
    window.0.state_mut().send(Command::UseFile(save, folder.path("kept.toml")));
    window.send(Edit::Stash(StashEdit::Push).into());
    assert!(!folder.read("kept.toml").contains("Tuning 1"));
    assert!(window.work().unsaved());
}

#[test]
fn leaving_waits_for_a_save_and_then_has_nothing_to_ask() {
    let folder = Folder::new();
    let mut window = Window::new(Sample::FIRST);
    window.send(Edit::Stash(StashEdit::Push).into());
    let save = FileAction::Save { road_inside: false };
    window.0.state_mut().send(Command::UseFile(save, folder.path("kept.toml")));
    window.send(Command::OpenSample(Sample::Hill));
    assert!(!window.shows("Save your changes?"));
    assert!(window.work().session().stashes.is_empty());
    assert!(folder.read("kept.toml").contains("Tuning 1"));
}
