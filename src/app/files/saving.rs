//! Saving the session.

use std::path::PathBuf;

use super::{Errand, Message};
use crate::app::App;
use crate::formats::file;
use crate::session::{Source, stored};

impl App {
    pub(in crate::app) fn save(&mut self) {
        match self.work.file().cloned() {
            Some(path) => self.save_to(path, false),
            None => self.browse(Errand::Save { road_inside: false }),
        }
    }

    pub(super) fn save_to(&mut self, path: PathBuf, road_inside: bool) {
        let mut session = self.work.session().clone();
        let mut inputs = [session.inputs(), self.files.imported.clone()].concat();
        inputs.retain(|input| std::path::absolute(input).ok().as_ref() != self.work.file());
        if road_inside {
            session.source = Source::Inside;
        }
        let text = stored::write(&session, &self.work.view, &path);
        let (written, after_save) =
            (file::write_text(&path, &inputs, &text), self.files.after_save.take());
        if written.is_ok() {
            // Later saves to this file keep the road inside too.
            if session != *self.work.session() {
                self.work.edit(|now| now.source = Source::Inside);
            }
            self.files.remember(&path);
            self.work.saved_as(path.clone());
            after_save.into_iter().for_each(|leaving| self.leave_now(leaving));
        }
        self.post()(Message::Written(path, written));
    }
}
