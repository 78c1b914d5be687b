//! Following a save in the editor.

use std::time::Duration;

use egui::{Key, Modifiers};
use splinetune::jobs::{Reload, Watch};
use splinetune::session::Sample;

use super::fixtures::{RING_M, actor_file, add_ring, car_blueprint, project, ring_level};
use crate::support::{AsFollower, Folder, assert_near};
use crate::window::Window;

#[test]
fn a_half_written_level_is_waited_for() {
    let folder = Folder::new();
    let (path, larger) =
        (folder.write("Ring.umap", ring_level(1012, 5000.0)), ring_level(1012, 6000.0));
    let mut watch = Watch::new(vec![path], Default::default(), &Default::default());
    std::thread::sleep(Duration::from_millis(200));
    folder.write("Ring.umap", &larger[..larger.len() / 2]);
    assert!(!matches!(watch.next_within(Duration::from_millis(400)), Some(Reload::Fresh(..))));
    let fresh = (0..20).find_map(|_| {
        folder.write("Ring.umap", &larger);
        if let Some(Reload::Fresh(session, _)) = watch.next_within(Duration::from_secs(1)) {
            Some(session)
        } else {
            None
        }
    });
    assert_near(fresh.unwrap().scenario.network.length_m(), 1.2 * RING_M, 0.3);
}

#[test]
fn saving_in_unreal_updates_the_window_and_keeps_the_tuning_and_the_view() {
    let (mut window, folder) = (Window::new(Sample::FIRST), project());
    window.drop_file(folder.path("Racer/Content/Maps/Open.umap"));
    window.type_into("MaxYawDelta value", "21");
    window.press(Modifiers::NONE, Key::C);
    let save_until =
        |window: &mut Window, name: &str, bytes: Vec<u8>, done: &dyn Fn(&Window) -> bool| {
            let seen = (0..50).any(|_| {
                folder.write(name, &bytes);
                std::thread::sleep(Duration::from_millis(300));
                window.0.run_steps(2);
                done(window)
            });
            assert!(seen, "{name} was not reloaded");
        };
    let (mut ring, level) = actor_file();
    add_ring(&mut ring, level, "LandscapeSplineActor", 5100.0);
    let longer =
        |window: &Window| window.work().run().unwrap().road().unwrap().length_m > 1.01 * RING_M;
    save_until(
        &mut window,
        "Racer/Content/__ExternalActors__/Maps/Open/1/B/RING.uasset",
        ring.bytes(),
        &longer,
    );
    let pinned =
        |window: &Window| window.work().session().in_game.follower().look_ahead_base == 700.0;
    save_until(
        &mut window,
        "Racer/Content/cars/BP_Car.uasset",
        car_blueprint("/Script/Racer.RacerPawn", 700.0),
        &pinned,
    );
    assert_eq!(
        (
            window.follower().max_yaw_delta,
            window.follower().look_ahead_base,
            window.work().view.follow_car
        ),
        (21.0, 800.0, true)
    );
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    window.0.run_steps(3);
    assert!(
        window.follower().max_yaw_delta == 30.0 && longer(&window),
        "undo takes back the edit, and not the save"
    );
}
