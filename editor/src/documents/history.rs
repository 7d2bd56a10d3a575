//! One history of changes, across all files.

use super::Version;

/// Changes to one place that follow each other within this many seconds are undone together.
const GESTURE: f64 = 1.0;

/// What is being changed, and the time.
pub(crate) type Gesture = Option<(String, f64)>;

#[derive(Default)]
pub(super) struct History {
    pub undo: Vec<Step>,
    pub redo: Vec<Step>,
}

pub(super) struct Step {
    pub files: Vec<Earlier>,
    pub gesture: Gesture,
}

/// What one file goes back to.
pub(super) struct Earlier {
    pub path: String,
    pub current: Version,
    /// The stored file too, if the change was to take another.
    pub base: Option<Version>,
}

impl History {
    pub fn record(&mut self, step: Step) {
        if step.files.is_empty() {
            return;
        }
        self.redo.clear();
        let continues = |last: &&mut Step| {
            let gestures = last.gesture.as_ref().zip(step.gesture.as_ref());
            last.files.iter().map(|file| &file.path).eq(step.files.iter().map(|file| &file.path))
                && gestures.is_some_and(|(then, now)| then.0 == now.0 && now.1 - then.1 < GESTURE)
        };
        match self.undo.last_mut().filter(continues) {
            Some(last) => last.gesture = step.gesture,
            None => self.undo.push(step),
        }
    }

    /// Has the next change be a step of its own.
    pub fn end_gesture(&mut self) {
        if let Some(last) = self.undo.last_mut() {
            last.gesture = None;
        }
    }

    pub fn can_redo(&self, path: &str) -> bool {
        self.redo.iter().flat_map(|step| &step.files).any(|file| file.path == path)
    }

    /// Drops each step that changed a file, whole, and then the steps behind it that changed any of its files.
    pub fn forget(&mut self, path: &str) {
        for steps in [&mut self.undo, &mut self.redo] {
            let mut lost = vec![path.to_owned()];
            for index in (0..steps.len()).rev() {
                if steps[index].files.iter().any(|file| lost.contains(&file.path)) {
                    lost.extend(steps.remove(index).files.into_iter().map(|file| file.path));
                }
            }
        }
    }
}
