//! The Squad AI simulation.
