//! How any part of the window starts a job.

use std::sync::Arc;

use egui::{Context, Id};

use crate::jobs::{Background, CrashLog, Job};
use crate::sim::Progress;

/// What the window runs in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Host {
    /// A real window, whose frames never wait for long.
    #[default]
    Desktop,
    /// There are no system dialogs, and a frame waits for its work, so each is the same every time.
    Headless,
}

impl Host {
    /// The host that was installed in a context.
    pub(super) fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::unique("host"))).unwrap_or_default()
    }

    pub(super) fn install(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::unique("host"), self));
    }
}

/// Its jobs have this window drawn again when they report, and their panics are shown in it.
pub fn background(ctx: &Context) -> Background {
    let woken = ctx.clone();
    let crashes = ctx
        .data_mut(|data| data.get_temp_mut_or_default::<CrashLog>(Id::unique("crashes")).clone());
    Background {
        wake: Arc::new(move || woken.request_repaint()),
        crashes,
        blocking: Host::of(ctx) == Host::Headless,
    }
}

/// Some jobs that each end in one result.
pub struct Tasks<T>(Vec<Job<T>>);

impl<T> Default for Tasks<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Send + 'static> Tasks<T> {
    /// Starts one more. The result of one that is cancelled is dropped.
    pub fn start(
        &mut self,
        ctx: &Context,
        title: &str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Arc<Progress> {
        let job = background(ctx).start(title, |progress, report| report(work(progress)));
        let progress = job.progress.clone();
        self.0.push(job);
        progress
    }

    /// The results that are ready, in the order in which their jobs were started.
    pub fn take(&mut self) -> Vec<T> {
        self.collect(Job::take)
    }

    /// Waits for them all.
    pub fn finish(&mut self) -> Vec<T> {
        self.collect(Job::finish)
    }

    /// No result is still to come.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn collect(&mut self, take: fn(&mut Job<T>) -> Vec<T>) -> Vec<T> {
        let mut results = Vec::new();
        self.0.retain_mut(|job| {
            let mut taken = take(job);
            let over = job.done() || !taken.is_empty();
            if !job.progress.cancelled() {
                results.append(&mut taken);
            }
            !over
        });
        results
    }
}
