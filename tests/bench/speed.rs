//! What users wait for. Set `SPLINETUNE_BENCH_ROAD` to time a loop other than the sample circuit.
#![allow(clippy::unwrap_used)]

mod scene;
mod window;

use std::process::Command as Process;

use criterion::{Criterion, criterion_group, criterion_main};
use splinetune::analysis::{findings, findings_with_remedies};
use splinetune::app::Command;
use splinetune::driver::Tuning;
use splinetune::params::Value;
use splinetune::session::Edit;
use splinetune::session::Session;
use splinetune::sim::Param;

use scene::{TUNING, one_lap, one_lap_by_file, road};
use window::window;

fn one_hour() -> Session {
    let mut session = one_lap();
    let lap_s = session.scenario.run().unwrap().summary.ending.time_s;
    session.scenario.setup.conditions.laps = (3800.0 / lap_s).ceil() as u32;
    assert!(session.scenario.run().unwrap().frames.len() >= 3600 * 60);
    session
}

fn slider(criterion: &mut Criterion, title: &str, session: Session, name: &str, lowest: f32) {
    let param = session.scenario.setup.param(name).unwrap();
    let mut frame = window(session);
    let mut step = 0.0;
    criterion.bench_function(title, |bencher| {
        bencher.iter(|| {
            step = (step + 1.0) % 50.0;
            frame(Edit::Set(param, Value::Number(lowest * (1.0 + step / 200.0))).into(), 0.0)
        });
    });
}

fn benchmarks(criterion: &mut Criterion) {
    let lap = one_lap();
    criterion.bench_function("drive a lap", |bencher| bencher.iter(|| lap.scenario.run().unwrap()));
    let mut cutting = lap.scenario.clone();
    cutting.setup.set(cutting.setup.param("LookAheadBase").unwrap(), Value::Number(1200.0));
    let cutting = cutting.run().unwrap();
    assert!(!cutting.passed());
    criterion.bench_function("findings", |bencher| bencher.iter(|| findings(&cutting)));
    criterion.bench_function("remedies", |bencher| {
        bencher.iter(|| findings_with_remedies(&cutting, Default::default()))
    });
    slider(criterion, "slider to redraw, LookAheadBase", one_lap(), "LookAheadBase", 450.0);
    slider(criterion, "slider to redraw, ResampleSpacing", one_lap(), "ResampleSpacing", 50.0);
    let by_file = one_lap_by_file();
    let drive = || by_file.scenario.run().unwrap();
    assert!(drive().summary.finished());
    criterion.bench_function("drive a lap, example.inl", |bencher| bencher.iter(drive));
    slider(criterion, "slider to redraw, example.inl", by_file, "LookAhead", 350.0);
    let mut tuned = one_lap();
    tuned
        .scenario
        .setup
        .set(tuned.scenario.setup.param("LookAheadBase").unwrap(), Value::Number(550.0));
    slider(criterion, "slider to redraw, Mass", tuned, "Mass", 1200.0);
    slider(criterion, "slider to redraw, one hour", one_hour(), "LookAheadBase", 450.0);

    let (mut frame, mut cursor) = (window(one_hour()), 0);
    frame(Command::Seek(0), 0.0);
    frame(
        Edit::Set(Param::named(&Tuning::default(), "LookAheadBase").unwrap(), Value::Number(520.0))
            .into(),
        0.0,
    );
    criterion.bench_function("scrub one hour, with a ghost", |bencher| {
        bencher.iter(|| {
            cursor = (cursor + 1009) % (3600 * 60);
            frame(Command::Seek(cursor), 0.0)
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
