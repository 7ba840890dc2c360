//! The zip that Godot's asset installer takes, and the zip of the samples.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

use super::{Addon, Builds, Files, RECEIPT, read_shipped, receipt_of};
use crate::checkout::ADDON;
use crate::project::{EXTENSION_LIST, MANIFEST};
use crate::{Checkout, files};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const SAMPLES: &str = "squad_ai_samples";

/// What to put in the zip, and where to write it.
#[derive(Debug, Clone, Default, Args)]
pub struct Package {
    /// The folder to write the zip in [default: dist, in the checkout]
    #[arg(long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Pack these libraries, one for each platform. Only those of --platforms are then built
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub libraries: Vec<PathBuf>,
    /// The libraries to build.
    #[command(flatten)]
    pub builds: Builds,
    /// Also write the samples as a zip, with the addon in it
    #[arg(long)]
    pub samples: bool,
}

impl Package {
    /// Writes the zips, the addon's first. Returns their paths and the platforms that they serve.
    pub fn write(&self, checkout: &Checkout) -> Result<(Vec<PathBuf>, Vec<&'static str>)> {
        let dir = (self.output.clone()).unwrap_or_else(|| checkout.root().join("dist"));
        ensure!(
            !dir.is_file(),
            "{} is a file; give --output a folder",
            dir.display()
        );
        let mut addon = Addon::of(checkout, self.builds.engine)?;
        for library in &self.libraries {
            addon.add_library(library)?;
        }
        if self.libraries.is_empty() || !self.builds.platforms.is_empty() {
            for library in self.builds.make(checkout)? {
                addon.add_library(&library)?;
            }
        }

        let mut contents = unpacked(&addon)?;
        let mut zips = vec![dir.join(format!("squad_ai-{VERSION}.zip"))];
        write_zip(&contents, &zips[0])?;
        if self.samples {
            contents.extend(read_shipped(&checkout.samples(), "addons")?);
            // See `Project::register_extension`.
            contents.insert(EXTENSION_LIST.into(), format!("{MANIFEST}\n").into());
            zips.push(dir.join(format!("{SAMPLES}-{VERSION}.zip")));
            write_zip(&within(SAMPLES, contents), &zips[1])?;
        }
        Ok((zips, addon.platforms()))
    }
}

/// `addons` is at the top, so the zip unpacks straight into a project.
fn unpacked(addon: &Addon) -> Result<Files> {
    let mut contents = addon.sources()?;
    // With a receipt, a later `install` can upgrade a copy that came from the zip.
    let receipt = serde_json::to_vec_pretty(&receipt_of(&contents))?;
    contents.insert(RECEIPT.to_owned(), receipt);
    contents.extend(
        addon
            .libraries()
            .map(|(name, bytes)| (name, bytes.to_vec())),
    );
    Ok(within(ADDON, contents))
}

fn within(folder: &str, contents: Files) -> Files {
    let moved = |(name, bytes)| (format!("{folder}/{name}"), bytes);
    contents.into_iter().map(moved).collect()
}

/// Dates and modes are fixed, so equal files give an equal zip.
fn write_zip(contents: &Files, path: &Path) -> Result<()> {
    let options = SimpleFileOptions::default()
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in contents {
        zip.start_file(name, options)?;
        zip.write_all(bytes)?;
    }
    files::write(path, zip.finish()?.get_ref())
}
