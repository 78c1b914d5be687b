//! The options that pictures, clips and reports share.

use std::path::{Path, PathBuf};

use egui::{ColorImage, Theme};

use super::Error;
use super::input::Loaded;
use crate::app::stills::{ImageError, Scene};
use crate::formats::png::Carried;
use crate::formats::{Cause, Located, file, png};
use crate::jobs::{self, Contents};
use crate::session::{Against, Bookmark, Edit, Session, Stash, StashEdit};
use crate::sim::{Progress, Setup};

#[derive(clap::Args)]
pub struct Look {
    /// Use the light theme
    #[arg(long)]
    light: bool,
    /// Leave the road out of a PNG, which then carries only the tuning
    #[arg(long)]
    no_road: bool,
}

#[derive(clap::Args)]
pub struct Remarks {
    /// What to compare with: in-game, none, a stash's name or a parameter file
    #[arg(long, value_name = "WHAT")]
    against: Option<String>,
    /// Pin a note so many metres into the run, or with no text an arrow; may be repeated
    #[arg(long, value_name = "M=TEXT", value_parser = note)]
    note: Vec<(f64, String)>,
}

impl Look {
    pub fn scene(&self, loaded: &Loaded) -> Scene {
        let theme = if self.light { Theme::Light } else { Theme::Dark };
        Scene { session: loaded.opened.session.clone(), view: loaded.opened.view.clone(), theme }
    }

    pub fn carried(&self, scene: &Scene) -> Carried {
        scene.session.carried(&scene.view, !self.no_road)
    }

    /// Writes a picture, and says whether the road went into it.
    pub fn save(
        &self,
        image: &ColorImage,
        scene: &Scene,
        path: &Path,
        inputs: &[PathBuf],
    ) -> Result<bool, Error> {
        let carried = self.carried(scene);
        file::write(path, inputs, |file| {
            png::write(file, image.resolution(), image.as_raw(), &carried)
        })?;
        Ok(carried.session.is_some())
    }
}

pub fn wrote(path: &Path, road_inside: bool) -> String {
    let note = if road_inside {
        ". The road that was driven is inside it; --no-road leaves it out."
    } else {
        ""
    };
    format!("Wrote {}{note}\n", path.display())
}

pub fn image_error(loaded: &Loaded, option: &str, error: ImageError) -> Error {
    match error {
        ImageError::Sim(error) => loaded.sim_error(error),
        ImageError::File(error) => error.into(),
        other @ ImageError::NoSuchFrame { .. } => Error::Usage(format!("{option}: {other}")),
    }
}

impl Remarks {
    pub fn apply(&self, loaded: &mut Loaded) -> Result<(), Error> {
        if let Some(what) = &self.against {
            loaded.opened.view.against = against(what, &mut loaded.opened.session)?;
            loaded.files.push(what.into());
        }
        if self.note.is_empty() {
            return Ok(());
        }
        let scenario = &loaded.opened.session.scenario;
        let course = scenario.course().map_err(|error| loaded.sim_error(error))?;
        let course = course
            .ok_or_else(|| Error::Usage("--note: the driver builds no path to pin it to".into()))?;
        let (line, start) =
            (&course.centre_line, scenario.route.start.unwrap_or_else(|| course.assumed_start()));
        let start_m = line.nearest(start.position_m).station.along_m;
        for (at_m, text) in &self.note {
            if !line.closed() && start_m + at_m > line.length_m() {
                return Err(Error::Usage(format!(
                    "--note: the road ends after {:.0} m, not {at_m}",
                    line.length_m() - start_m
                )));
            }
            let place = line.at(start_m + at_m).station.position.truncate();
            let bookmark =
                Bookmark { note: text.clone(), ..Bookmark::new(place, *at_m).with_arrow() };
            Edit::AddBookmark(bookmark).apply(&mut loaded.opened.session);
        }
        Ok(())
    }
}

fn against(what: &str, session: &mut Session) -> Result<Against, Error> {
    let path = Path::new(what);
    if let Some(stash) =
        session.stashes.iter().find(|stash| stash.name.to_lowercase() == what.to_lowercase())
    {
        return Ok(Against::Stash(stash.name.clone()));
    }
    match what.to_lowercase().replace([' ', '_', '-'], "").as_str() {
        "ingame" => return Ok(Against::InGame),
        "none" => return Ok(Against::Nothing),
        _ if path.exists() => {}
        _ => {
            let stashes: String =
                session.stashes.iter().map(|stash| format!(", `{}`", stash.name)).collect();
            return Err(Error::Usage(format!(
                "--against: `{what}` is neither a file nor one of in-game, none{stashes}"
            )));
        }
    }
    let mut setup = Setup::default();
    match jobs::open_values(path, &Progress::default())?.contents {
        Contents::Parameters(imported) => setup.apply(imported.values),
        Contents::Tuning(tuning) => setup.tuning = *tuning,
        Contents::Game(game) if game.class.is_some() => setup.tuning = game.tuning(&setup.tuning),
        _ => {
            return Err(Cause::WrongKind { wanted: "a tuning", why: "it holds no driver".into() }
                .in_file(path)
                .into());
        }
    }
    let name = file::stem(path);
    let stash = Stash { name: name.clone(), tuning: setup.tuning, shown: true };
    Edit::Stash(StashEdit::Add(stash.into())).apply(session);
    Ok(Against::Stash(name))
}

fn note(text: &str) -> Result<(f64, String), &'static str> {
    let (at_m, note) = text.split_once('=').unwrap_or((text, ""));
    let at_m = at_m
        .trim()
        .trim_end_matches('m')
        .trim()
        .parse()
        .ok()
        .filter(|at_m| (0.0..1e9).contains(at_m));
    Ok((
        at_m.ok_or("it needs metres from the start and a text, such as \"840=Too wide here\"")?,
        note.into(),
    ))
}

pub fn size(text: &str) -> Result<[usize; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|pixels| (100..=8192).contains(pixels));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("it needs a width and a height from 100 to 8192, such as 1920x1080")
}
