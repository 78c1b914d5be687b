//! What `--driver` may name: a built-in driver, or a driver file.

use std::path::Path;

use super::Error;
use crate::driver::Tuning;
use crate::formats::driver_file;
use crate::session::DriverChoice;

/// The driver that `--driver` asks for. A file that has a built-in driver's name is given as `./NAME`.
pub fn choice(option: &Path) -> Result<DriverChoice, Error> {
    let text = option.to_string_lossy();
    if let Some(driver) = Tuning::built_in(&text) {
        return Ok(DriverChoice::of(driver));
    }
    if !option.exists() {
        let names = built_in_names();
        return Err(Error::Usage(format!(
            "--driver: `{text}` is neither a file nor one of {names}"
        )));
    }
    Ok(DriverChoice::in_file(driver_file::read(option)?, option))
}

/// The names of the built-in drivers, with commas between them.
pub fn built_in_names() -> String {
    let names: Vec<_> = Tuning::all_built_in().map(|driver| driver.name().to_string()).collect();
    names.join(", ")
}
