//! Working out which columns of a point list hold what. Where two readings are likely, it asks.

use super::height::ThirdColumn;
use super::series::{Series, usual_step};
use super::unnamed;
use crate::formats::read_as::{PointColumns, ReadAs, Unclear, Understood};
use crate::formats::table::{Heading, Table, excerpt, point_columns};
use crate::formats::{Cause, Located, ReadError};
use crate::road::Convention;

/// Points further apart than this, in no stated unit, may well be in centimetres.
const LONGEST_USUAL_STEP: f64 = 150.0;
/// A table with fewer rows than this may have long steps for want of points.
const MIN_ROWS_TO_DOUBT: usize = 10;
/// Points nearer than this, in no stated unit, may well be in degrees.
const SHORTEST_USUAL_STEP: f64 = 0.005;

/// How a point list is to be read.
pub struct Layout {
    pub understood: Understood,
    pub scales: Scales,
}

/// What each column is multiplied by to give metres, or degrees for the banking. A longitude and a latitude are left as they are.
pub struct Scales {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub right: f64,
    pub left: f64,
    pub bank: f64,
}

impl Layout {
    /// Works out what the user has not said in `how`. What had to be assumed is added to `warnings`.
    pub fn of(
        table: &mut Table,
        how: &ReadAs,
        warnings: &mut Vec<String>,
    ) -> Result<Self, ReadError> {
        let (_, first_row) = table.first_row();
        let understood = Understood {
            headings: table.column_names(),
            first_row,
            columns: PointColumns::default(),
            unit: "m",
            y_north: true,
            closed: false,
            lists_cones: false,
            cut_off_line: None,
        };
        if understood.headings.len() < 2 {
            let why = "it has just one column".into();
            return Err(Cause::WrongKind { wanted: "a table of numbers", why }.into());
        }
        let mut guess = LayoutGuess { table, how, warnings, understood };
        guess.choose_columns()?;
        guess.choose_unit_and_axes()?;
        if !guess.has_header() && !guess.axes_given() {
            let read = guess.understood.columns_in_words();
            guess.warnings.push(format!("There is no header, so it was read with {read}"));
        }
        Ok(Self { scales: guess.scales(), understood: guess.understood })
    }
}

/// A layout that is being worked out.
struct LayoutGuess<'g, 't> {
    table: &'g mut Table<'t>,
    how: &'g ReadAs,
    warnings: &'g mut Vec<String>,
    understood: Understood,
}

impl LayoutGuess<'_, '_> {
    fn has_header(&self) -> bool {
        !self.table.headings.is_empty()
    }

    fn axes_given(&self) -> bool {
        !self.how.columns.is_empty()
    }

    /// The question to ask, with the guess so far as one answer.
    fn unclear(&self, why: impl Into<String>) -> ReadError {
        Unclear { why: why.into(), guess: Some(self.understood.clone().into()) }.into()
    }

    fn choose_columns(&mut self) -> Result<(), ReadError> {
        if !self.axes_given() {
            if let Some(line) = self.table.unknown_header {
                let header = excerpt(line.text);
                let why =
                    format!("no column of `{header}` is named x or y, or latitude or longitude");
                return Err(self.unclear(why).at_line(line.number));
            }
            self.understood.columns = point_columns::axes(&self.table.headings).unwrap_or_default();
        }
        point_columns::set_widths(&mut self.understood.columns, &self.table.headings);
        self.take_given_axes()?;
        if !self.axes_given() && self.may_have_row_numbers() {
            let PointColumns { x, y, z, .. } = self.understood.columns;
            self.understood.columns =
                PointColumns { x: x + 1, y: y + 1, z: z.map(|z| z + 1), ..Default::default() };
            return Err(self.unclear(
                "its rows have one cell more than its header, and the first could be the row's number",
            ));
        }

        let PointColumns { z, right, left, bank, .. } = &mut self.understood.columns;
        for optional in [z, right, left, bank] {
            if optional.is_some_and(|column| self.table.is_blank(column)) {
                *optional = None;
            }
        }
        if !self.has_header() {
            let axes_given = self.axes_given();
            unnamed::guess_columns(self.table, &mut self.understood.columns, axes_given)
                .map_err(|why| self.unclear(why))?;
        }
        Ok(())
    }

    /// Whether the header may have left out a first column of row numbers, as R does, and not the last.
    fn may_have_row_numbers(&mut self) -> bool {
        let is_first_an_axis = self.understood.columns.axes().any(|column| column == 0);
        self.has_header()
            && self.table.width == self.table.headings.len() + 1
            && is_first_an_axis
            && Series::of(self.table, 0).numbers_rows()
    }

    fn take_given_axes(&mut self) -> Result<(), ReadError> {
        let mut given = self.how.columns.iter();
        if let Some(x) = given.next() {
            self.understood.columns.x = self.given_column(x)?;
        }
        if let Some(y) = given.next() {
            self.understood.columns.y = self.given_column(y)?;
        }
        if let Some(z) = given.next() {
            self.understood.columns.z = Some(self.given_column(z)?);
        }
        let PointColumns { x, y, z, .. } = self.understood.columns;
        if x == y || z == Some(x) || z == Some(y) {
            return Err(self.unclear("one column was given for two axes"));
        }
        Ok(())
    }

    /// The column that the user means by a name, or by a number from 1.
    fn given_column(&self, said: &str) -> Result<usize, ReadError> {
        let column = point_columns::given(self.table, said);
        column.ok_or_else(|| self.unclear(format!("it has no column `{}`", excerpt(said))))
    }

    fn choose_unit_and_axes(&mut self) -> Result<(), ReadError> {
        let columns = self.understood.columns;
        let headings = &self.table.headings;
        let unit = match &self.how.unit {
            Some(said) => Some(ReadAs::units().find(|unit| unit == said).ok_or_else(|| {
                Cause::Impossible(format!("there is no unit `{}`", excerpt(said)))
            })?),
            None => headings.get(columns.x).and_then(point_columns::unit_of),
        };
        self.understood.y_north =
            self.how.y_north.unwrap_or(!point_columns::is_on_unreal_axes(headings, columns.x));

        let x = Series::of(self.table, columns.x);
        let y = Series::of(self.table, columns.y);
        match unit {
            Some(unit) => self.understood.unit = unit,
            None => self.guess_unit(&x, &y)?,
        }
        if self.understood.is_on_globe() {
            // In a receiver's log, that is the lean of the vehicle and not of the road.
            self.understood.columns.bank = None;
        }
        match columns.z {
            Some(z) if !self.understood.is_on_globe() => self.check_height(z, &x, &y),
            _ => Ok(()),
        }
    }

    /// Takes a table that states no unit to be in metres, unless its steps say otherwise.
    fn guess_unit(&mut self, x: &Series, y: &Series) -> Result<(), ReadError> {
        let step = usual_step(x, y);
        let larger = x.magnitude().max(y.magnitude());
        let smaller = x.magnitude().min(y.magnitude());
        // As metres, such a road would be shorter than a toy car, and far from its origin.
        let is_tiny =
            step > 0.0 && step < SHORTEST_USUAL_STEP && x.travel().hypot(y.travel()) < 0.1 * larger;
        if is_tiny && larger <= 180.0 && smaller <= 90.0 {
            return self.take_as_degrees(x, y);
        }
        if step > LONGEST_USUAL_STEP && x.0.len() >= MIN_ROWS_TO_DOUBT {
            self.understood.unit = "cm";
            return Err(self.unclear(format!(
                "its points are about {step:.0} apart and it names no unit, so they could be metres or centimetres"
            )));
        }
        Ok(())
    }

    fn take_as_degrees(&mut self, x: &Series, y: &Series) -> Result<(), ReadError> {
        self.understood.unit = ReadAs::DEGREES;
        let order_is_known = self.has_header() || self.axes_given();
        let could_be_either = !order_is_known && x.magnitude().max(y.magnitude()) <= 90.0;
        // Most people write the latitude first.
        if could_be_either || y.magnitude() > 90.0 {
            let columns = &mut self.understood.columns;
            std::mem::swap(&mut columns.x, &mut columns.y);
        }
        if could_be_either {
            return Err(self.unclear(
                "it seems to hold degrees, and with no header either column could be the latitude",
            ));
        }
        if order_is_known {
            let warning =
                "Its steps are too small for metres, so it was read as longitude and latitude";
            self.warnings.push(warning.into());
        }
        Ok(())
    }

    /// Deals with a column that was taken for the height, and may be none.
    fn check_height(&mut self, column: usize, x: &Series, y: &Series) -> Result<(), ReadError> {
        let z = Series::of(self.table, column).without_spikes(x, y);
        if !z.is_steep_over(x, y) {
            let is_named = self.has_header() || self.axes_given();
            return if is_named { Ok(()) } else { self.check_unnamed_height(&z, x, y) };
        }
        if self.axes_given() {
            let warning = "The column that was given as its height makes it too steep to drive";
            self.warnings.push(warning.into());
        } else if !y.is_steep_over(x, &z) && !z.is_distance_along(x, y) {
            let columns = &mut self.understood.columns;
            columns.z = Some(columns.y);
            columns.y = column;
            if self.has_header() {
                self.warnings.push("Y is up in it, since Z is too steep to be a height".into());
            }
        } else if !self.has_header() {
            self.understood.columns.z = None;
        }
        Ok(())
    }

    fn check_unnamed_height(
        &mut self,
        z: &Series,
        x: &Series,
        y: &Series,
    ) -> Result<(), ReadError> {
        match ThirdColumn::of(z, x, y) {
            ThirdColumn::Height => Ok(()),
            ThirdColumn::Other(why) => {
                self.understood.columns.z = None;
                self.warnings.push(format!(
                    "Column 3 was not taken as the height, since {why}; --columns 1,2,3 takes it so"
                ));
                Ok(())
            }
            ThirdColumn::Doubtful => {
                self.understood.columns.z = None;
                Err(self.unclear(
                    "it has no header, and its third column could be a speed or a steep height",
                ))
            }
        }
    }

    fn scales(&self) -> Scales {
        let headings = &self.table.headings;
        let columns = self.understood.columns;
        let usual_m = Convention::unit_m(self.understood.unit).unwrap_or(1.0);
        let own_m = |column: usize| headings.get(column).and_then(Heading::unit_m);
        // A unit that the user gives overrules the headings. Metres and degrees do so only on the ground.
        let is_given = self.how.unit.is_some();
        let on_ground = |column| own_m(column).filter(|_| !is_given).unwrap_or(usual_m);
        let off_ground = |column: Option<usize>| {
            column.and_then(own_m).filter(|_| !is_given || usual_m == 1.0).unwrap_or(usual_m)
        };
        let whole_width = point_columns::whole_width(headings);
        let side = |column| off_ground(column) * if column == whole_width { 0.5 } else { 1.0 };
        let bank_unit = columns.bank.and_then(|column| headings[column].unit);
        Scales {
            x: on_ground(columns.x),
            y: on_ground(columns.y),
            z: off_ground(columns.z),
            right: side(columns.right),
            left: side(columns.left),
            bank: if bank_unit == Some("rad") { 1.0_f64.to_degrees() } else { 1.0 },
        }
    }
}
