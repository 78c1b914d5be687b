//! The options that say what the table of conditions tries.

use super::Error;
use super::parsers::one_of;
use super::part_option::PartOption;
use crate::analysis::Matrix;
use crate::course::{Surface, Timing};
use crate::session::{Edit, Session};

/// What the table tries. Each list that is not given is the session's.
#[derive(clap::Args)]
#[command(next_help_heading = "The table")]
pub struct TableOptions {
    /// [default: dry,wet]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = one_of(Surface::NAMES, Surface::named))]
    surfaces: Vec<Surface>,
    /// [default: all three]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = one_of(Timing::NAMES, Timing::named))]
    timings: Vec<Timing>,
    /// Also try the car with this part; may be repeated
    #[arg(long, value_name = "SLOT=NAME", value_parser = PartOption::parse)]
    try_part: Vec<PartOption>,
}

impl TableOptions {
    /// Whether any of them was given.
    pub fn any(&self) -> bool {
        !self.surfaces.is_empty() || !self.timings.is_empty() || !self.try_part.is_empty()
    }

    /// Puts each list that was given in place of the session's.
    pub fn apply(&self, session: &mut Session) -> Result<(), Error> {
        let most = Matrix::MAX_PARTS;
        if self.try_part.len() > most {
            return Err(Error::Usage(format!("--try-part: a table may have {most} parts")));
        }
        let parts: Vec<_> =
            self.try_part.iter().map(|option| option.find(session)).collect::<Result<_, _>>()?;
        let mut matrix = session.matrix.clone();
        replace_if_given(&mut matrix.surfaces, &self.surfaces);
        replace_if_given(&mut matrix.timings, &self.timings);
        replace_if_given(&mut matrix.parts, &parts);
        Edit::Matrix(matrix).apply(session);
        Ok(())
    }
}

/// Makes `chosen` the items of `given`, each once, unless there are none.
fn replace_if_given<T: Clone + PartialEq>(chosen: &mut Vec<T>, given: &[T]) {
    if given.is_empty() {
        return;
    }
    chosen.clear();
    for item in given {
        if !chosen.contains(item) {
            chosen.push(item.clone());
        }
    }
}
