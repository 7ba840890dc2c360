//! The zip that Godot's asset installer takes.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

use super::{Addon, RECEIPT};
use crate::checkout::ADDON;
use crate::{Build, Checkout, files};

const FILE_NAME: &str = concat!("squad_ai-", env!("CARGO_PKG_VERSION"), ".zip");

/// What to put in the zip, and where to write it.
#[derive(Debug, Clone, Args)]
pub struct Package {
    /// The folder to write the zip in [default: dist, in the checkout]
    #[arg(long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Pack these libraries, one for each platform, instead of building one
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub libraries: Vec<PathBuf>,
}

impl Package {
    /// Writes the zip. Returns its path and the platforms that it serves.
    pub fn write(&self, checkout: &Checkout) -> Result<(PathBuf, Vec<&'static str>)> {
        let dir = (self.output.clone()).unwrap_or_else(|| checkout.root().join("dist"));
        ensure!(
            !dir.is_file(),
            "{} is a file; give --output a folder",
            dir.display()
        );
        let mut addon = Addon::of(checkout)?;
        for library in &self.libraries {
            addon.add_library(library)?;
        }
        if self.libraries.is_empty() {
            addon.add_library(&checkout.build_extension(Build::Release)?)?;
        }
        let path = dir.join(FILE_NAME);
        write_zip(&addon, &path)?;
        Ok((path, addon.platforms()))
    }
}

/// `addons` is at the top, so the zip unpacks straight into a project. Dates and modes are fixed,
/// so equal files give an equal zip.
fn write_zip(addon: &Addon, path: &Path) -> Result<()> {
    // With a receipt, a later `install` can upgrade a copy that came from the zip.
    let receipt = (
        RECEIPT.to_owned(),
        serde_json::to_vec_pretty(&addon.receipt())?,
    );
    let options = SimpleFileOptions::default()
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let entries = addon.sources.iter().chain(&addon.libraries);
    for (name, contents) in entries.chain([(&receipt.0, &receipt.1)]) {
        zip.start_file(format!("{ADDON}/{name}"), options)?;
        zip.write_all(contents)?;
    }
    files::write(path, zip.finish()?.get_ref())
}
