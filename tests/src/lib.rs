//! Test support for Squad AI.
