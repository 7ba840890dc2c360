//! What keeps large armies cheap: few queries, counted rather than timed.

mod attention;
mod paths;
