//! The arguments, and the subcommand that they lead to.

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use super::output::{self, Exit};
use super::{
    Error, Input, Report, check, clip, convert, drivers, export, fit, info, reference, replay,
    report, run, shot, sweep, table, tune, window,
};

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
    Info(info::InfoArgs),
    /// Drive once
    Run(run::RunArgs),
    /// Feed recorded poses to the driver
    Replay(replay::ReplayArgs),
    /// Write the driver's parameters
    Export(export::ExportArgs),
    /// Write the road as our JSON, or its route as CSV or as a script for Unreal
    Convert(convert::ConvertArgs),
    /// Find the closest line, or the fastest lap within an error
    Tune(tune::TuneArgs),
    /// Drive a grid of runs
    Sweep(sweep::SweepArgs),
    /// Drive one tuning under every chosen surface, timing and part
    Table(table::TableArgs),
    /// Fit the vehicle to a drive log
    Fit(fit::FitArgs),
    /// Save a picture of the window, the map, a plot or the review card, with no display
    Shot(shot::ShotArgs),
    /// Save a range of frames as an animation
    Clip(clip::ClipArgs),
    /// Write a review as one HTML page
    Report(report::ReportArgs),
    /// Pass or fail many roads or sessions, for CI
    Check(check::CheckArgs),
    /// List the built-in drivers, print one, or draft one from your C++ class
    Drivers(drivers::DriversArgs),
    /// List every parameter, as Markdown
    #[command(alias = "params")]
    Parameters(reference::ParametersArgs),
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

impl Subcommand {
    fn execute(self) -> Result<Report, Error> {
        match self {
            Self::Info(args) => args.execute(),
            Self::Run(args) => args.execute(),
            Self::Replay(args) => args.execute(),
            Self::Export(args) => args.execute(),
            Self::Convert(args) => args.execute(),
            Self::Tune(args) => args.execute(),
            Self::Sweep(args) => args.execute(),
            Self::Table(args) => args.execute(),
            Self::Fit(args) => args.execute(),
            Self::Shot(args) => args.execute(),
            Self::Clip(args) => args.execute(),
            Self::Report(args) => args.execute(),
            Self::Check(args) => args.execute(),
            Self::Drivers(args) => args.execute(),
            Self::Parameters(args) => args.execute(),
            Self::Completions { shell } => Ok(reference::completions(shell, Arguments::command())),
        }
    }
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
    let result = match arguments.command {
        Some(command) => command.execute(),
        None => window::open(&arguments.input),
    };
    let exit = match result {
        Ok(report) => {
            let exit = report.exit;
            report.print(arguments.json);
            exit
        }
        Err(error) => {
            output::print_error(&error, arguments.json);
            Exit::BadInput
        }
    };
    ExitCode::from(exit.code())
}
