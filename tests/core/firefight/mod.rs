//! Against a player who tries to make them look stupid.

mod chokes;
