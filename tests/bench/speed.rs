//! What users wait for. Set `SPLINETUNE_BENCH_ROAD` to time a loop other than the sample circuit.
#![allow(clippy::unwrap_used)]

mod scene;

use std::process::Command as Process;

use criterion::{Criterion, criterion_group, criterion_main};
use egui::{Pos2, RawInput, Rect, vec2};
use splinetune::analysis::{findings, findings_with_remedies};
use splinetune::app::{App, Command, Edit, Host, Launch};
use splinetune::params::Value;
use splinetune::session::{Sample, Session};
use splinetune::sim::{Outcome, Param};

use scene::{TUNING, one_lap, road};

fn one_hour() -> Session {
    let mut session = one_lap();
    let lap_s = session.scenario.run().unwrap().ending.time_s;
    session.scenario.setup.conditions.laps = (3800.0 / lap_s).ceil() as u32;
    assert!(session.scenario.run().unwrap().frames.len() >= 3600 * 60);
    session
}

/// A window of 1920 × 1080 with the mouse held down. Each call sends a command, and goes as far as the triangles.
fn window(session: Session) -> impl FnMut(Command) -> usize {
    let ctx = egui::Context::default();
    let mut app = App::new(
        &ctx,
        Launch { session, view: Default::default(), ..Launch::sample(Sample::FIRST) },
        Host::Headless,
    );
    let mut input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
        ..RawInput::default()
    };
    let button = egui::PointerButton::Primary;
    input.events.push(egui::Event::PointerButton {
        pos: Pos2::ZERO,
        button,
        pressed: true,
        modifiers: Default::default(),
    });
    move |command| {
        app.send(command);
        let mut output = ctx.run_ui(input.clone(), |ui| app.show(ui));
        assert_eq!(app.workspace().run().unwrap().ending.outcome, Outcome::Finished);
        input.events.clear();
        output.textures_delta.clear();
        ctx.tessellate(output.shapes, 1.0).len()
    }
}

fn slider(criterion: &mut Criterion, title: &str, session: Session, name: &str, lowest: f32) {
    let (mut frame, param, mut step) = (window(session), Param::named(name).unwrap(), 0.0);
    criterion.bench_function(title, |bencher| {
        bencher.iter(|| {
            step = (step + 1.0) % 50.0;
            frame(Edit::Set(param, Value::Number(lowest * (1.0 + step / 200.0))).into())
        });
    });
}

fn benchmarks(criterion: &mut Criterion) {
    let lap = one_lap();
    criterion.bench_function("drive a lap", |bencher| bencher.iter(|| lap.scenario.run().unwrap()));
    let mut cutting = lap.scenario.clone();
    cutting.setup.follower.look_ahead_base = 1200.0;
    let cutting = cutting.run().unwrap();
    assert!(!cutting.passed());
    criterion.bench_function("findings", |bencher| bencher.iter(|| findings(&cutting)));
    criterion
        .bench_function("remedies", |bencher| bencher.iter(|| findings_with_remedies(&cutting)));
    slider(criterion, "slider to redraw, LookAheadBase", one_lap(), "LookAheadBase", 450.0);
    slider(criterion, "slider to redraw, ResampleSpacing", one_lap(), "ResampleSpacing", 50.0);
    let mut tuned = one_lap();
    tuned.scenario.setup.follower.look_ahead_base = 550.0;
    slider(criterion, "slider to redraw, Mass", tuned, "Mass", 1200.0);
    slider(criterion, "slider to redraw, one hour", one_hour(), "LookAheadBase", 450.0);

    let (mut frame, mut cursor) = (window(one_hour()), 0);
    frame(Command::Seek(0));
    frame(Edit::Set(Param::named("LookAheadBase").unwrap(), Value::Number(520.0)).into());
    criterion.bench_function("scrub one hour, with a ghost", |bencher| {
        bencher.iter(|| {
            cursor = (cursor + 1009) % (3600 * 60);
            frame(Command::Seek(cursor))
        });
    });

    let mut run = Process::new(env!("CARGO_BIN_EXE_splinetune"));
    run.arg("run").arg(road()).args(["--vehicle", "sedan", "--params", TUNING, "--json"]);
    criterion.bench_function("run, whole process", |bencher| {
        bencher.iter(|| assert!(run.output().unwrap().status.success()))
    });
}

criterion_group! { name = speed; config = Criterion::default().sample_size(20); targets = benchmarks }
criterion_main!(speed);
