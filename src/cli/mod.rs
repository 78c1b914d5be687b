//! The command line: a file for each subcommand.

mod check;
mod clip;
mod convert;
mod export;
mod fit;
mod info;
mod input;
mod output;
mod picture;
mod reference;
mod replay;
mod report;
mod road_options;
mod run;
mod shot;
mod sweep;
mod table;
mod tune;
mod world_options;

use std::process::ExitCode;

use clap::Parser;

use crate::formats::{Cause, FileError, ReadError};
use crate::sim::SimError;
use input::Input;
use output::{Exit, Report};

/// Debug and tune a car that follows a spline. With no subcommand, opens the window.
#[derive(Parser)]
#[command(name = "splinetune", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    input: Input,
    /// Print one JSON object and nothing else
    #[arg(long, global = true, help_heading = "Options")]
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
    /// Write the road as our JSON, or its route as CSV or as a script for Unreal
    Convert(convert::Convert),
    /// Find the closest line, or the fastest lap within an error
    Tune(tune::Tune),
    /// Drive a grid of runs
    Sweep(sweep::Sweep),
    /// Drive one tuning under every chosen surface, timing and part
    Table(table::Table),
    /// Fit the vehicle to a drive log
    Fit(fit::Fit),
    /// Save a picture of the window, the map, a plot or the review card, with no display
    Shot(shot::Shot),
    /// Save a range of frames as an animation
    Clip(clip::Clip),
    /// Write a review as one HTML page
    Report(report::Page),
    /// Pass or fail many roads or sessions, for CI
    Check(check::Check),
    /// List every parameter, as Markdown
    Parameters,
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}; say where it is with --road-file")]
    Moved(FileError),
    #[error("{road}: {error}")]
    Sim { road: String, error: SimError },
    #[error(transparent)]
    Tune(#[from] crate::analysis::tune::TuneError),
    #[error("{0}")]
    Usage(String),
    #[error("the window could not be opened: {0}")]
    Window(#[from] eframe::Error),
}

pub fn main() -> ExitCode {
    // Windows leaves `*.toml` for the program to expand.
    let arguments = match Arguments::try_parse_from(wild::args_os()) {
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
        Some(Command::Convert(convert)) => convert.execute(),
        Some(Command::Tune(tune)) => tune.execute(),
        Some(Command::Sweep(sweep)) => sweep.execute(),
        Some(Command::Table(table)) => table.execute(),
        Some(Command::Fit(fit)) => fit.execute(),
        Some(Command::Shot(shot)) => shot.execute(),
        Some(Command::Clip(clip)) => clip.execute(),
        Some(Command::Report(page)) => page.execute(),
        Some(Command::Check(check)) => check.execute(),
        Some(Command::Parameters) => Ok(reference::parameters()),
        Some(Command::Completions { shell }) => Ok(reference::completions(shell)),
        None => window(&arguments.input),
    };
    match report {
        Ok(report) => {
            let code = report.exit as u8;
            report.print(arguments.json);
            ExitCode::from(code)
        }
        Err(error) => {
            output::print_error(&error, arguments.json);
            ExitCode::from(Exit::BadInput as u8)
        }
    }
}

fn window(input: &Input) -> Result<Report, Error> {
    use crate::app::{self, Launch};
    let (launch, files, first) = match input.load() {
        Ok(input::Loaded { launch, files }) => {
            (launch, files, (std::env::args_os().len() == 1).then_some(app::Command::Recover))
        }
        // The window can ask where a road is, and how a table is to be read.
        Err(
            Error::Moved(error)
            | Error::File(
                error @ FileError { error: ReadError { cause: Cause::Unclear(_), .. }, .. },
            ),
        ) => (
            Launch::sample(crate::session::Sample::FIRST),
            Vec::new(),
            Some(app::Command::OpenPath(error.path)),
        ),
        Err(error) => return Err(error),
    };
    app::open_window(launch, files, first, &crate::review::Headless)?;
    Ok(Report::new(String::new(), serde_json::json!({}), Vec::new()))
}
