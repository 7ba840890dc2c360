//! The builds of Godot that each need a library of their own.

use std::env;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::ValueEnum;

/// Names the file from which godot-rust learns an engine's API.
const API_JSON: &str = "GDRUST_GODOT_API_JSON";

/// How the Godot that will load the library was built.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Engine {
    /// As it is downloaded
    #[default]
    Standard,
    /// With modules or classes left out. Only the main thread may then touch Squad AI's nodes
    Trimmed,
    /// With precision=double
    Double,
}

impl Engine {
    /// Chooses among the features in `rust/godot/Cargo.toml`.
    pub(crate) fn cargo_flags(self) -> Result<&'static [&'static str]> {
        Ok(match self {
            Self::Standard => &[],
            Self::Trimmed => &["--no-default-features", "--features=official-api,trimmed"],
            Self::Double => {
                let api = env::var_os(API_JSON).unwrap_or_default();
                ensure!(
                    Path::new(&api).is_absolute() && Path::new(&api).is_file(),
                    "a double-precision library is built against your own Godot. Run it with \
                     --headless --dump-extension-api, and set {API_JSON} to the full path of the \
                     extension_api.json that it writes"
                );
                &[
                    "--no-default-features",
                    "--features=threads,double-precision",
                ]
            }
        })
    }

    /// Godot's feature tag. With it an engine of the other precision declines the library, where
    /// it would otherwise misread every vector.
    pub(crate) fn precision(self) -> &'static str {
        match self {
            Self::Standard | Self::Trimmed => "single",
            Self::Double => "double",
        }
    }
}
