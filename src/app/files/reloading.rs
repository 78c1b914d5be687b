//! Taking the road again when another program saves it.

use crate::app::background::background;
use crate::app::state::AppState;
use crate::jobs::{Reload, Watch};

/// Keeps a watch on the files that the open road was read from.
#[derive(Default)]
pub struct Reloader {
    watch: Option<Watch>,
}

impl Reloader {
    pub fn update(&mut self, state: &mut AppState) {
        let session = state.work.session();
        let Some(road) = session.road_file() else {
            self.watch = None;
            return;
        };
        self.watch.take_if(|watch| {
            watch.paths[0] != road
                || watch.paths[1..] != *session.depends_on
                || watch.how != session.read_as
        });
        let watch = self.watch.get_or_insert_with(|| {
            let paths = [&[road], &*session.depends_on].concat();
            Watch::new(paths, session.read_as.clone(), &background(&state.ctx))
        });
        while let Some(reload) = watch.next_within(std::time::Duration::ZERO) {
            match reload {
                Reload::Fresh(fresh, warnings) => {
                    state.notices.clear();
                    state.notices.tell(format!("Reloaded {}", fresh.scenario.network.name));
                    state.work.reload(fresh.into());
                    state.work.warnings = warnings;
                }
                Reload::Failed(why) => state.notices.warn(why),
            }
        }
    }
}
