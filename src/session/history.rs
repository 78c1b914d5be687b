//! Undo and redo.

const MAX_STEPS: usize = 1000;

/// A value, with those before and after it. All the edits up to [`History::end_step`] are one step.
#[derive(Debug)]
pub struct History<T> {
    now: T,
    /// What undo goes back to, oldest first.
    past: Vec<T>,
    /// What redo goes on to, nearest last.
    future: Vec<T>,
    /// The value before the step in progress, if there is one.
    before_step: Option<T>,
}

impl<T: Clone + PartialEq> History<T> {
    pub fn new(now: T) -> Self {
        Self { now, past: Vec::new(), future: Vec::new(), before_step: None }
    }

    pub fn now(&self) -> &T {
        &self.now
    }

    /// The value before the step in progress, if there is one.
    pub fn before_step(&self) -> Option<&T> {
        self.before_step.as_ref()
    }

    /// Changes the value, as part of the step in progress or as the start of a new one.
    pub fn edit(&mut self, change: impl FnOnce(&mut T)) {
        self.before_step.get_or_insert_with(|| self.now.clone());
        change(&mut self.now);
    }

    /// A step that ends where it began is no step, and keeps what can be redone.
    pub fn end_step(&mut self) {
        if let Some(before) = self.before_step.take().filter(|before| *before != self.now) {
            if self.past.len() == MAX_STEPS {
                self.past.remove(0);
            }
            self.past.push(before);
            self.future.clear();
        }
    }

    /// Changes every value alike, as no step at all.
    pub fn rewrite(&mut self, change: impl Fn(&mut T)) {
        change(&mut self.now);
        for value in self.past.iter_mut().chain(&mut self.future).chain(&mut self.before_step) {
            change(value);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_step();
        if let Some(before) = self.past.pop() {
            self.future.push(std::mem::replace(&mut self.now, before));
        }
    }

    pub fn redo(&mut self) {
        self.end_step();
        if let Some(after) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.now, after));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_is_one_step() {
        let mut history = History::new(0);
        for value in 1..=5 {
            history.edit(|now| *now = value);
        }
        history.undo();
        assert_eq!(*history.now(), 0);
        assert!(!history.can_undo());
        history.redo();
        assert_eq!(*history.now(), 5);
    }

    #[test]
    fn only_a_real_change_forgets_what_was_undone() {
        let mut history = History::new(0);
        history.edit(|now| *now = 1);
        history.undo();
        history.edit(|now| *now = 0);
        history.end_step();
        assert!(history.can_redo());
        history.edit(|now| *now = 2);
        history.end_step();
        assert!(!history.can_redo());
    }
}
