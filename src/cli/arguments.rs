//! The arguments, and the subcommand that they lead to.

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use super::output::{self, Exit};
use super::{
    Error, Input, Report, check, clip, convert, export, fit, info, reference, replay, report, run,
    shot, sweep, table, tune,
};
use crate::app;
use crate::formats::{Cause, FileError, ReadError};
use crate::review::CpuExporter;
use crate::session::{OpenedSession, Sample};

/// Debug and tune a car that follows a spline. With no subcommand, opens the window.
#[derive(Parser)]
#[command(name = "splinetune", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Subcommand>,
    #[command(flatten)]
    input: Input,
    /// Print one JSON object and nothing else
    #[arg(long, global = true, help_heading = "Options")]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Describe the roads in a file
    Info(info::Info),
    /// Drive once
    Run(run::Run),
    /// Feed recorded poses to the driver
    Replay(replay::Replay),
    /// Write the driver's parameters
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

/// Runs the program with the arguments that it was given.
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
        Some(Subcommand::Info(info)) => info.execute(),
        Some(Subcommand::Run(run)) => run.execute(),
        Some(Subcommand::Replay(replay)) => replay.execute(),
        Some(Subcommand::Export(export)) => export.execute(),
        Some(Subcommand::Convert(convert)) => convert.execute(),
        Some(Subcommand::Tune(tune)) => tune.execute(),
        Some(Subcommand::Sweep(sweep)) => sweep.execute(),
        Some(Subcommand::Table(table)) => table.execute(),
        Some(Subcommand::Fit(fit)) => fit.execute(),
        Some(Subcommand::Shot(shot)) => shot.execute(),
        Some(Subcommand::Clip(clip)) => clip.execute(),
        Some(Subcommand::Report(page)) => page.execute(),
        Some(Subcommand::Check(check)) => check.execute(),
        Some(Subcommand::Parameters) => Ok(reference::parameters()),
        Some(Subcommand::Completions { shell }) => {
            Ok(reference::completions(shell, Arguments::command()))
        }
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
    match input.load() {
        Ok(loaded) => {
            let no_arguments = std::env::args_os().len() == 1;
            let first = no_arguments.then_some(app::Command::Recover);
            app::open_window(loaded.opened, loaded.files, first, &CpuExporter)?;
        }
        // The window can ask where a road is, and how a table is to be read.
        Err(
            Error::Moved(error)
            | Error::File(
                error @ FileError { error: ReadError { cause: Cause::Unclear(_), .. }, .. },
            ),
        ) => {
            let first = Some(app::Command::OpenPath(error.path));
            app::open_window(
                OpenedSession::sample(Sample::FIRST),
                Vec::new(),
                first,
                &CpuExporter,
            )?;
        }
        Err(error) => return Err(error),
    }
    Ok(Report::new(String::new(), serde_json::json!({}), Vec::new()))
}
