//! The route that is driven, as a table of points and as a script for Unreal's editor.

use std::io::{self, Write};

use super::road_json;
use crate::math::M_PER_CM;
use crate::params::choice;
use crate::road::{Cubic, Knots, Network};
use crate::sim::Course;

/// The editor grows slow with many more.
const MAX_SPLINE_POINTS: usize = 2000;

choice! {
    RoadForm {
        Json = "json",
        Csv = "csv",
        Python = "py",
    }
}

impl RoadForm {
    pub fn title(self) -> &'static str {
        [
            "Save the road as JSON",
            "Export the path as CSV",
            "Export the path as a script for Unreal",
        ][self as usize]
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
                Err(io::Error::other("there is no path to write, since the follower builds none"))
            }
        }
    }
}

/// In metres with Y north, as a point list is read. A loop repeats its first point.
fn table(file: &mut dyn Write, course: &Course) -> io::Result<()> {
    writeln!(file, "x_m,y_m,z_m,w_tr_right_m,w_tr_left_m")?;
    course.knots.iter().try_for_each(|knot| {
        let (at, width) = (knot.position, knot.width);
        writeln!(
            file,
            "{:.4},{:.4},{:.4},{:.3},{:.3}",
            at.x,
            0.0 - at.y,
            at.z,
            width.right_m,
            width.left_m
        )
    })
}

fn script(file: &mut dyn Write, name: &str, course: &Course) -> io::Result<()> {
    let (line, closed) = (&course.centre_line, course.route.closed);
    // The tightest bend gets a point for each 20° or so.
    let sharpest =
        line.stations().iter().map(|station| station.curvature.abs()).fold(0.02, f64::max);
    let count = ((line.length_m() * sharpest / 0.35).ceil() as usize).clamp(3, MAX_SPLINE_POINTS);
    let at = |index: isize| {
        line.at(index as f64 * line.length_m() / count as f64).station.position / M_PER_CM
    };
    let mut points = String::new();
    for index in 0..count as isize + isize::from(!closed) {
        let position = at(index);
        let tangent = Cubic::catmull_rom(
            [at(index - 1), position, at(index + 1), at(index + 2)],
            Knots::Uniform,
        )
        .start_tangent;
        let tangent =
            if closed || (1..count as isize).contains(&index) { tangent } else { 2.0 * tangent };
        let [position, tangent] =
            [position, tangent].map(|v| format!("({:.2}, {:.2}, {:.2})", v.x, v.y, v.z));
        points += &format!("    ({position}, {tangent}),\n");
    }
    let closed = if closed { "True" } else { "False" };
    write!(
        file,
        include_str!("spline.py.txt"),
        name = super::parameters::quoted(name),
        closed = closed,
        points = points
    )
}
