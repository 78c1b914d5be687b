//! Telling the columns of a table with no header, by their number and by what they hold.

use super::series::{STEEPEST, Series};
use crate::formats::read_as::PointColumns;
use crate::formats::table::Table;

/// Sets the columns that the user has not given. The error says what is unclear, and leaves a guess in `columns`.
pub fn guess_columns(
    table: &mut Table,
    columns: &mut PointColumns,
    axes_given: bool,
) -> Result<(), String> {
    let series: Vec<_> = (0..table.width.min(4)).map(|column| Series::of(table, column)).collect();
    if let [x, y, right, left] = &series[..]
        && table.width == 4
        && columns.axes().all(|column| column < 2)
        && is_width(right, x, y)
        && is_width(left, x, y)
    {
        columns.right = Some(2);
        columns.left = Some(3);
    } else if let [first, second, third, ..] = &series[..]
        && !axes_given
    {
        // A second column that never changes is the height of a level road, with Y up.
        columns.z = (table.width == 3 || second.travel() == 0.0).then_some(2);
        if may_be_counter(first, second, third, table.width) {
            *columns = PointColumns { x: 1, y: 2, ..PointColumns::default() };
            return Err("it has no header, and its first column rises steadily, so it could be a time, a count or a distance and not X".into());
        }
    }
    Ok(())
}

fn is_width(side: &Series, x: &Series, y: &Series) -> bool {
    !side.0.is_empty()
        && side.0.iter().all(|&value| value > 0.0)
        && side.travel() < STEEPEST * (x.travel() + y.travel())
}

/// Whether the first column could be a time, a count or a distance, with X and Y after it.
fn may_be_counter(first: &Series, second: &Series, third: &Series, column_count: usize) -> bool {
    let is_distance = first.is_distance_along(second, third);
    let third_could_be_y = third.is_steep_over(second, second)
        || (third.travel() > 0.0 && second.travel() > first.travel());
    let could_count = (first.counts_up() || is_distance)
        && second.travel() > 0.0
        && third_could_be_y
        && !third.is_distance_along(first, second);
    let could_be_x = column_count == 3
        && !third.is_steep_over(first, second)
        && first.travel() > second.travel()
        && !is_distance;
    could_count && (!could_be_x || first.numbers_rows())
}
