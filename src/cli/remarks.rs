//! The options that add a comparison and notes to a picture, a clip or a report.

use std::path::Path;

use super::Error;
use super::input::Loaded;
use crate::driver::Tuning;
use crate::formats::unreal::is_like_follower;
use crate::formats::{Cause, Located, file};
use crate::jobs::{self, Contents, OpenOptions};
use crate::session::{Against, Bookmark, Edit, Session, Stash, StashEdit};
use crate::sim::{Progress, Setup};

/// No run is as long as this.
const MAX_NOTE_M: f64 = 1e9;

/// What a reviewer is shown besides the run.
#[derive(clap::Args)]
pub struct Remarks {
    /// What to compare with: in-game, none, a stash's name, a parameter file, a built-in driver or a driver file
    #[arg(long, value_name = "WHAT")]
    against: Option<String>,
    /// Pin a note so many metres into the run, or with no text an arrow; may be repeated
    #[arg(long, value_name = "M=TEXT", value_parser = parse_note)]
    note: Vec<NoteOption>,
}

/// One use of `--note`.
#[derive(Clone)]
struct NoteOption {
    /// The distance into the run.
    at_m: f64,
    text: String,
}

impl Remarks {
    /// Puts the comparison into the view, and the notes into the session.
    pub fn apply(&self, loaded: &mut Loaded) -> Result<(), Error> {
        if let Some(what) = &self.against {
            loaded.opened.view.against = comparison(what, &mut loaded.opened.session)?;
            loaded.files.push(what.into());
        }
        for bookmark in self.bookmarks(loaded)? {
            Edit::AddBookmark(bookmark).apply(&mut loaded.opened.session);
        }
        Ok(())
    }

    fn bookmarks(&self, loaded: &Loaded) -> Result<Vec<Bookmark>, Error> {
        if self.note.is_empty() {
            return Ok(Vec::new());
        }
        let scenario = &loaded.opened.session.scenario;
        let Some(course) = scenario.course().map_err(|error| loaded.sim_error(error))? else {
            return Err(Error::Usage("--note: the driver builds no path to pin it to".into()));
        };
        let line = &course.centre_line;
        let start = scenario.route.start.unwrap_or_else(|| course.assumed_start());
        let start_m = line.nearest(start.position_m).station.along_m;
        let ahead_m = line.length_m() - start_m;
        let mut bookmarks = Vec::new();
        for NoteOption { at_m, text } in &self.note {
            if !line.closed() && *at_m > ahead_m {
                let why = format!("--note: the road ends after {ahead_m:.0} m, not {at_m}");
                return Err(Error::Usage(why));
            }
            let place = line.at(start_m + at_m).station.position.truncate();
            let arrow = Bookmark::new(place, *at_m).with_arrow();
            bookmarks.push(Bookmark { note: text.clone(), ..arrow });
        }
        Ok(bookmarks)
    }
}

/// What `--against` names. A file's tuning is added to the session's stashes.
fn comparison(what: &str, session: &mut Session) -> Result<Against, Error> {
    let lower_case = what.to_lowercase();
    let named = session.stashes.iter().find(|stash| stash.name.to_lowercase() == lower_case);
    if let Some(stash) = named {
        return Ok(Against::Stash(stash.name.clone()));
    }
    match lower_case.replace([' ', '_', '-'], "").as_str() {
        "ingame" => return Ok(Against::InGame),
        "none" => return Ok(Against::Nothing),
        _ => {}
    }
    let path = Path::new(what);
    let (name, tuning) = if path.exists() {
        (file::stem(path), tuning_in(path, &session.scenario.setup.tuning)?)
    } else if let Some(driver) = Tuning::built_in(what) {
        (driver.name().into(), driver.starting_for(&session.scenario.setup.vehicle))
    } else {
        let stashes: String =
            session.stashes.iter().map(|stash| format!(", `{}`", stash.name)).collect();
        let why =
            format!("--against: `{what}` is neither a file nor one of in-game, none{stashes}");
        return Err(Error::Usage(why));
    };
    let stash = Stash { shown: true, ..Stash::new(name.clone(), tuning) };
    Edit::Stash(StashEdit::Add(stash.into())).apply(session);
    Ok(Against::Stash(name))
}

/// The tuning in a file, which is of `driver` unless the file brings its own.
fn tuning_in(path: &Path, driver: &Tuning) -> Result<Tuning, Error> {
    match jobs::open_values(path, &OpenOptions::for_driver(driver), &Progress::default())?.contents
    {
        Contents::Parameters(imported) => {
            let tuning = imported.driver.unwrap_or_else(|| driver.defaults());
            let mut setup = Setup { tuning, ..Setup::default() };
            setup.apply(imported.values);
            Ok(setup.tuning)
        }
        Contents::Tuning(tuning) => Ok(*tuning),
        Contents::Game(game) if game.class.is_some() => {
            let follower = if is_like_follower(driver) { driver } else { &Tuning::default() };
            Ok(game.tuning(follower))
        }
        Contents::Driver(choice) => Ok(choice.driver),
        _ => {
            let cause = Cause::WrongKind { wanted: "a tuning", why: "it holds no driver".into() };
            Err(cause.in_file(path).into())
        }
    }
}

fn parse_note(text: &str) -> Result<NoteOption, &'static str> {
    let (distance, note) = text.split_once('=').unwrap_or((text, ""));
    match distance.trim().trim_end_matches('m').trim().parse() {
        Ok(at_m) if (0.0..MAX_NOTE_M).contains(&at_m) => Ok(NoteOption { at_m, text: note.into() }),
        _ => Err("it needs metres from the start and a text, such as \"840=Too wide here\""),
    }
}
