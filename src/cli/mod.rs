//! The command line: a file for each subcommand.

mod export;
mod fit;
mod info;
mod input;
mod output;
mod replay;
mod run;
mod shot;
mod sweep;
mod tune;

use std::process::ExitCode;

use clap::Parser;

use crate::formats::FileError;
use crate::sim::SimError;
use input::Input;
use output::Report;

/// Debug and tune a car that follows a spline. With no subcommand, opens the window.
#[derive(Parser)]
#[command(name = "splinetune", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    input: Input,
    /// Print one JSON object and nothing else
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Describe the roads in a file
    Info(info::Info),
    /// Drive once
    Run(run::Run),
    /// Feed recorded poses to the follower
    Replay(replay::Replay),
    /// Write the follower's parameters
    Export(export::Export),
    /// Find the closest line, or the fastest lap within an error
    Tune(tune::Tune),
    /// Drive a grid of runs
    Sweep(sweep::Sweep),
    /// Fit the vehicle to a drive log
    Fit(fit::Fit),
    /// Save a picture of the window, with no display
    Shot(shot::Shot),
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{road}: {error}")]
    Sim { road: String, error: SimError },
    #[error(transparent)]
    Tune(#[from] crate::analysis::tune::TuneError),
    #[error("{0}")]
    Usage(String),
    #[error("the window could not be opened: {0}")]
    Window(#[from] eframe::Error),
}

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

pub fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => {
            if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
                output::print_json(&serde_json::json!({ "error": error.to_string() }));
            }
            error.exit()
        }
    };
    let report = match arguments.command {
        Some(Command::Info(info)) => info.execute(),
        Some(Command::Run(run)) => run.execute(),
        Some(Command::Replay(replay)) => replay.execute(),
        Some(Command::Export(export)) => export.execute(),
        Some(Command::Tune(tune)) => tune.execute(),
        Some(Command::Sweep(sweep)) => sweep.execute(),
        Some(Command::Fit(fit)) => fit.execute(),
        Some(Command::Shot(shot)) => shot.execute(),
        None => window(&arguments.input),
    };
    match report {
        Ok(report) => {
            let code = if report.failed { FAILED } else { 0 };
            report.print(arguments.json);
            ExitCode::from(code)
        }
        Err(error) => {
            output::print_error(&error, arguments.json);
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn window(input: &Input) -> Result<Report, Error> {
    let input::Loaded { launch, files } = input.load()?;
    crate::app::open_window(launch, files)?;
    Ok(Report::new(String::new(), serde_json::json!({}), Vec::new()))
}
