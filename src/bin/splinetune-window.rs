//! Opens the window with no console, by starting the `splinetune` that stands beside it.
#![windows_subsystem = "windows"]

use std::io::{self, Write};
use std::process::{Command, ExitCode, Output, Stdio};

/// Runs the program with our own arguments, and waits for it to end.
fn start() -> io::Result<Output> {
    let program = std::env::current_exe()?
        .with_file_name(format!("splinetune{}", std::env::consts::EXE_SUFFIX));
    let mut command = Command::new(program);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command.args(std::env::args_os().skip(1)).stdin(Stdio::null()).output()
}

fn main() -> ExitCode {
    let failure = match start() {
        Ok(output) if output.status.success() => return ExitCode::SUCCESS,
        Ok(output) => format!(
            "{}\nsplinetune ended with {}.",
            String::from_utf8_lossy(&output.stderr),
            output.status
        ),
        Err(error) => format!(
            "splinetune could not be started. It must be in the same folder as this program: {error}"
        ),
    };
    // There may be no standard error, and the dialog says the same.
    _ = writeln!(io::stderr(), "{failure}");
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("splinetune")
        .set_description(failure)
        .show();
    ExitCode::FAILURE
}
