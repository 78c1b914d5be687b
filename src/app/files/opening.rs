//! Taking what was opened, pasted or saved again in another program.

use std::path::{Path, PathBuf};

use egui::ViewportCommand;

use super::Message;
use crate::app::dialogs::{Dialog, Picker, Reading};
use crate::app::tools::{Selection, Tool};
use crate::app::{App, Launch, Workspace};
use crate::formats::drive_log::LogChoice;
use crate::formats::read_as::{ReadAs, Unclear};
use crate::formats::{Cause, FileError};
use crate::jobs::{self, Contents, Opened, Reload, Watch};
use crate::session::{Log, Session};
use crate::sim::Progress;

/// Something that drops the open session, or its road.
pub enum Leaving {
    Open(Box<Launch>),
    /// The work of a window that died.
    Recover(Box<Launch>),
    /// Another road, with the warnings from reading it.
    Move(Box<Session>, Vec<String>),
    /// A road that has just been begun on the map.
    Draw(Box<Session>),
    Quit,
}

/// The map needs the atlas, and must not make it on the window's thread.
pub(super) fn ready_to_draw(opened: Opened) -> Box<Opened> {
    if let Contents::Road(session)
    | Contents::Session(session, _)
    | Contents::Pictured(session, _) = &opened.contents
    {
        session.scenario.network.prepare();
    }
    opened.into()
}

fn read_log(path: PathBuf, choice: LogChoice) -> Message {
    let mut warnings = Vec::new();
    let log = jobs::open_log(&path, choice.clone(), &mut warnings);
    Message::Log(path, choice, log.map(|log| (log, warnings)))
}

impl App {
    pub(super) fn open(
        &mut self,
        path: PathBuf,
        read: fn(&Path, &Progress) -> Result<Opened, FileError>,
    ) {
        self.start_task(
            format!("Opening {}", path.file_name().unwrap_or_default().display()),
            move |progress| {
                if jobs::is_drive_log(&path) {
                    return read_log(path, LogChoice::default());
                }
                Message::Opened(Some(path.clone()), read(&path, progress).map(ready_to_draw))
            },
        );
    }

    pub(in crate::app) fn open_as(&mut self, path: PathBuf, how: ReadAs) {
        self.start_task("Reading it again".into(), move |progress| {
            Message::Opened(
                Some(path.clone()),
                jobs::open_told(&path, &how, progress).map(ready_to_draw),
            )
        });
    }

    /// Asks how to read a file that is unclear, and tells of any other fault.
    pub(super) fn take_refusal(&mut self, path: Option<PathBuf>, error: FileError) {
        match (path, &error.error.cause) {
            (Some(path), Cause::Unclear(Unclear { why, guess })) => {
                self.dialog = Some(Dialog::Reading(Reading::new(
                    path,
                    Some(why.clone()),
                    guess.as_deref().cloned(),
                    None,
                )));
            }
            (Some(_), _) if error.missing_road().is_some() => self.ask_for_road(&error),
            _ => self.notices.fail(error),
        }
    }

    /// The session is unsaved until its file has the road's new place.
    pub(super) fn take_relocated(&mut self, path: PathBuf, opened: Result<Box<Opened>, FileError>) {
        match opened.map(|opened| *opened) {
            Ok(Opened { contents: Contents::Session(session, view), warnings, .. }) => {
                let launch =
                    Launch { unsaved: true, ..Launch::of_file(session, view, None, warnings) };
                self.leave(self.leaving_for(launch, path));
            }
            Ok(_) => {}
            Err(error) => self
                .notices
                .offer_again(&error, crate::app::Command::Browse(super::Errand::Relocate(path))),
        }
    }

    pub(in crate::app) fn paste(&mut self, text: String) {
        let near = self.work.session().road_file();
        self.in_background(move || {
            Message::Opened(None, jobs::open_pasted(&text, near.as_deref()).map(ready_to_draw))
        });
    }

    pub(in crate::app) fn open_log(&mut self, path: PathBuf, choice: LogChoice) {
        self.in_background(move || read_log(path, choice));
    }

    pub(super) fn take_log(
        &mut self,
        path: PathBuf,
        choice: LogChoice,
        log: Result<(Log, Vec<String>), FileError>,
    ) {
        match log {
            Ok((log, warnings)) => {
                self.work.warnings.extend(warnings);
                self.work.end_step();
                self.work.edit(|session| session.overlay(log));
            }
            Err(error) => match &error.error.cause {
                Cause::Log(question) => {
                    self.dialog = Some(Dialog::Pick(Picker::for_log(path, &choice, question)))
                }
                _ => self.notices.fail(error),
            },
        }
    }

    pub(super) fn take_opened(
        &mut self,
        path: Option<PathBuf>,
        Opened { contents, warnings, .. }: Opened,
    ) {
        path.as_ref().inspect(|path| self.files.remember(path));
        self.notices.clear();
        self.work.end_step();
        let from = path.as_ref().map_or("the clipboard".into(), |path| path.display().to_string());
        type Change = Box<dyn FnOnce(&mut Session)>;
        let (news, change): (_, Change) = match contents {
            Contents::Road(fresh) => return self.leave(Leaving::Move(fresh.into(), warnings)),
            Contents::Session(session, view) => {
                let launch = Launch::of_file(session, view, path, warnings);
                return self.leave(Leaving::Open(launch.into()));
            }
            Contents::Pictured(session, view) => {
                return self.leave(Leaving::Open(
                    Launch { opened: path, ..Launch::of(session, view) }.into(),
                ));
            }
            Contents::Tuning(follower) => (
                "Took the tuning".into(),
                Box::new(|session| session.scenario.setup.follower = *follower),
            ),
            Contents::Project(levels) => {
                return match &levels.all[..] {
                    [(_, only)] => self.open(only.clone(), jobs::open),
                    _ => self.dialog = Some(Dialog::Pick(Picker::for_levels(levels))),
                };
            }
            Contents::Parameters(values) => (
                format!("Imported {} values", values.values.len()),
                Box::new(|session| session.import(values)),
            ),
            Contents::Game(game) => (
                format!("Took {} values", game.found.len()),
                Box::new(|session| session.take_game(game)),
            ),
            Contents::Parts(parts) => (
                format!("Added {} parts, under Vehicle > Parts,", parts.len()),
                Box::new(|session| session.add_parts(parts)),
            ),
            Contents::Rules(rules) => (
                format!("Turned Avoidance on, with {} rules", rules.len()),
                Box::new(|session| {
                    std::sync::Arc::make_mut(&mut session.scenario.scenery).rules = rules;
                    session.scenario.setup.follower.avoidance = true;
                }),
            ),
            Contents::Vehicle(preset, vehicle) => (
                "Took the vehicle".into(),
                Box::new(move |session| session.choose_vehicle(preset, vehicle)),
            ),
        };
        self.files.imported.extend(path);
        self.work.warnings.extend(warnings);
        self.notices.tell(format!("{news} from {from}"));
        self.work.edit(change);
    }

    /// Keeps a watch on the files that the road was read from.
    pub(in crate::app) fn watch_road(&mut self) {
        let session = self.work.session();
        let Some(road) = session.road_file() else { return self.files.watch = None };
        if self.files.watch.as_ref().is_none_or(|watch| {
            watch.paths[0] != road
                || watch.paths[1..] != *session.depends_on
                || watch.how != session.read_as
        }) {
            let (paths, post) =
                ([std::slice::from_ref(&road), &session.depends_on].concat(), self.post());
            self.files.watch = Some(Watch::new(paths, session.read_as.clone(), move |reload| {
                post(Message::Reloaded(road.clone(), reload))
            }));
        }
    }

    pub(super) fn take_reload(&mut self, road: &Path, reload: Reload) {
        match reload {
            _ if self.work.session().road_file().as_deref() != Some(road) => {}
            Reload::Fresh(fresh, warnings) => {
                self.work.reload(&fresh);
                self.work.warnings = warnings;
                self.notices.clear();
                self.notices.tell(format!("Reloaded {}", fresh.scenario.network.name));
            }
            Reload::Failed(why) => self.notices.warn(why),
        }
    }

    /// Asks first if it would drop unsaved work.
    pub(in crate::app) fn leave(&mut self, leaving: Leaving) {
        let drops_work = match &leaving {
            Leaving::Move(fresh, _) | Leaving::Draw(fresh) => {
                self.work.session().has_work_left_by(fresh)
            }
            _ => true,
        };
        if drops_work && self.work.unsaved() {
            self.dialog = Some(Dialog::Unsaved(leaving));
        } else {
            self.leave_now(leaving);
        }
    }

    pub(in crate::app) fn leave_now(&mut self, leaving: Leaving) {
        match leaving {
            Leaving::Recover(launch) => {
                self.adopt_found();
                self.leave_now(Leaving::Open(launch));
            }
            Leaving::Open(launch) => {
                self.files.imported = launch.opened.iter().cloned().collect();
                let unit = self.work.view.speed_unit;
                self.work = Workspace::new(*launch, &self.ctx);
                self.work.view.speed_unit = unit;
            }
            Leaving::Move(fresh, warnings) => {
                self.work.move_to(*fresh);
                self.work.warnings = warnings;
            }
            Leaving::Draw(fresh) => {
                let camera = self.work.view.camera;
                self.work.move_to(*fresh);
                (self.work.view.camera, self.work.tool) =
                    (camera, Tool::Edit(Some(Selection::Point(1))));
            }
            Leaving::Quit => {
                self.quitting = true;
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        self.ctx.request_repaint();
    }
}
