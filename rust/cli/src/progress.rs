//! The look of progress bars.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, drawn only on a terminal and cleared when dropped.
pub(crate) fn bar(label: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:40}] {pos}/{len}, {eta} left")
        .expect("the template is valid")
        .progress_chars("=> ");
    ProgressBar::new(steps)
        .with_style(style)
        .with_prefix(label)
        .with_finish(ProgressFinish::AndClear)
}
