//! The command line of Squad AI.

fn main() {}
