//! Which libraries `install` and `package` build.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::{Build, Checkout, Engine, Target, cross};

/// The optimised libraries to build.
#[derive(Debug, Clone, Default, Args)]
pub struct Builds {
    /// Build for these with cargo-zigbuild, instead of for this machine alone
    #[arg(long, value_name = "PLATFORM", value_delimiter = ',')]
    pub platforms: Vec<Target>,
    /// How your Godot and its export templates were built
    #[arg(long, value_enum, default_value_t)]
    pub engine: Engine,
}

impl Builds {
    /// Builds them, and returns their paths.
    pub fn make(&self, checkout: &Checkout) -> Result<Vec<PathBuf>> {
        if self.platforms.is_empty() {
            return Ok(vec![checkout.build_extension(Build::Release, self.engine)?]);
        }
        cross::build(checkout, &self.platforms, self.engine)
    }
}
