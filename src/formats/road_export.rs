//! The route that is driven, as a table of points and as a script for Unreal's editor.

use std::io::{self, Write};

use glam::DVec3;

use super::road_json;
use crate::course::Course;
use crate::math::M_PER_CM;
use crate::params::choice;
use crate::road::{Cubic, Knots, Network, Width};

/// The editor grows slow with many more points than this.
const MAX_SPLINE_POINTS: usize = 2000;
/// A spline has a point for each turn of this much in its tightest bend, which is about 20°.
const TURN_PER_POINT_RAD: f64 = 0.35;
/// A road gets as many points as if it had a bend of this curvature, in 1/m, at least.
const LEAST_CURVATURE: f64 = 0.02;

choice! {
    /// The forms that a road can be written in, by their extensions.
    RoadForm {
        Json = "json",
        Csv = "csv",
        Python = "py",
    }
}

impl RoadForm {
    /// The words for the command that writes it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Json => "Save the road as JSON",
            Self::Csv => "Export the path as CSV",
            Self::Python => "Export the path as a script for Unreal",
        }
    }

    /// JSON is the whole network as it is. The others are the route as it is driven, and need a course.
    pub fn write(
        self,
        file: &mut dyn Write,
        network: &Network,
        course: Option<&Course>,
    ) -> io::Result<()> {
        match (self, course) {
            (Self::Json, _) => writeln!(file, "{}", road_json::write(network)),
            (Self::Csv, Some(course)) => table(file, course),
            (Self::Python, Some(course)) => script(file, &network.name, course),
            (_, None) => {
                Err(io::Error::other("there is no path to write, since the driver builds none"))
            }
        }
    }
}

/// Writes the route in metres with Y north, as a point list is read. A loop repeats its first point.
fn table(file: &mut dyn Write, course: &Course) -> io::Result<()> {
    let is_banked = course.knots.iter().any(|knot| knot.width.bank_deg != 0.0);
    let bank_heading = if is_banked { ",bank_deg" } else { "" };
    writeln!(file, "x_m,y_m,z_m,w_tr_right_m,w_tr_left_m{bank_heading}")?;
    for knot in course.knots.iter() {
        let DVec3 { x, y, z } = knot.position;
        // Negating a zero would print as -0.
        let north = 0.0 - y;
        let Width { left_m, right_m, bank_deg } = knot.width;
        write!(file, "{x:.4},{north:.4},{z:.4},{right_m:.3},{left_m:.3}")?;
        if is_banked {
            write!(file, ",{bank_deg:.3}")?;
        }
        writeln!(file)?;
    }
    Ok(())
}

/// Writes a script that makes a spline of evenly spaced points along the route.
fn script(file: &mut dyn Write, name: &str, course: &Course) -> io::Result<()> {
    let line = &course.centre_line;
    let closed = course.route.closed;
    let curvatures = line.stations().iter().map(|station| station.curvature.abs());
    let sharpest = curvatures.fold(LEAST_CURVATURE, f64::max);
    let spans = (line.length_m() * sharpest / TURN_PER_POINT_RAD).ceil() as usize;
    let spans = spans.clamp(3, MAX_SPLINE_POINTS) as isize;
    let position_cm = |index: isize| {
        line.at(index as f64 * line.length_m() / spans as f64).station.position / M_PER_CM
    };
    let tuple = |v: DVec3| format!("({:.2}, {:.2}, {:.2})", v.x, v.y, v.z);

    let last = if closed { spans - 1 } else { spans };
    let mut points = String::new();
    for index in 0..=last {
        let around = [index - 1, index, index + 1, index + 2].map(position_cm);
        let mut tangent = Cubic::catmull_rom(around, Knots::Uniform).start_tangent;
        // An open end has a neighbour on one side only.
        if !closed && (index == 0 || index == last) {
            tangent *= 2.0;
        }
        points += &format!("    ({}, {}),\n", tuple(position_cm(index)), tuple(tangent));
    }
    write!(
        file,
        include_str!("spline.py.txt"),
        name = super::parameters::quoted(name),
        closed = if closed { "True" } else { "False" },
        points = points
    )
}
