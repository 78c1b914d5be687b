//! A window of 1920 × 1080 with the mouse held down on its map.

use egui::{Event, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use splinetune::app::{App, Command, Host};
use splinetune::session::OpenedSession;
use splinetune::session::Session;

/// Each call sends a command, drags the map to so many points from where it was pressed, and goes as far as the triangles.
pub fn window(session: Session) -> impl FnMut(Command, f32) -> usize {
    let (ctx, pressed_at) = (egui::Context::default(), pos2(500.0, 500.0));
    let mut app = App::new(&ctx, OpenedSession::of(session, Default::default()), Host::Headless);
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
    let press = Event::PointerButton {
        pos: pressed_at,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Default::default(),
    };
    let mut frames = 0;
    move |command, dragged| {
        app.send(command);
        frames += 1;
        let event = if frames == 2 {
            press.clone()
        } else {
            Event::PointerMoved(pressed_at + vec2(dragged, 0.0))
        };
        let mut output = ctx
            .run_ui(RawInput { screen_rect, events: vec![event], ..RawInput::default() }, |ui| {
                app.show(ui)
            });
        assert!(app.workspace().run().unwrap().summary.ending.left_at.is_none());
        output.textures_delta.clear();
        ctx.tessellate(output.shapes, 1.0).len()
    }
}
