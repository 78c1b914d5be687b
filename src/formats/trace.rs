//! A run as CSV: a row for each frame, and a column for each signal.

use std::io::{self, Write};

use crate::road::Convention;
use crate::telemetry::{Recording, Signal};

/// The last three columns are the position in the road file's own axes and unit.
pub fn write(
    file: &mut dyn Write,
    frames: &Recording,
    signals: &[Signal],
    convention: &Convention,
) -> io::Result<()> {
    let readers: Vec<_> = signals.iter().map(|&signal| frames.reader(signal)).collect();
    let mut csv = csv::Writer::from_writer(file);
    csv.write_record(
        signals.iter().map(|signal| signal.column()).chain(["file_x", "file_y", "file_z"]),
    )?;
    let mut digits = zmij::Buffer::new();
    for frame in frames.iter() {
        let in_file = convention.to_file(frame.pose.position_m.into()).to_array().map(Some);
        for value in readers.iter().map(|read| read(frame)).chain(in_file) {
            // Adding zero turns -0 into 0.
            let text = value.map_or("", |value| digits.format(value + 0.0));
            csv.write_field(text.strip_suffix(".0").unwrap_or(text))?;
        }
        csv.write_record(None::<&[u8]>)?;
    }
    csv.flush()
}
