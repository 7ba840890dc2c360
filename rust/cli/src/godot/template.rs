//! Finding or fetching the template from which Godot makes a Linux game.

use std::env::consts::ARCH;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::cache::Cache;
use super::{Godot, debian, official, setting};

impl Godot {
    /// The release export template for this Godot on Linux: the one named by `GODOT4_TEMPLATE`,
    /// else one that came with it or that its editor installed, else the official one, fetched.
    pub fn release_template(&self) -> Result<PathBuf> {
        if let Some(path) = setting("GODOT4_TEMPLATE") {
            ensure!(
                PathBuf::from(&path).is_file(),
                "GODOT4_TEMPLATE is {}, which is not a file",
                path.display()
            );
            return Ok(std::path::absolute(path)?);
        }
        let (number, status) = number_and_status(&self.version);
        let name = format!("linux_release.{}", ARCH.replace("aarch64", "arm64"));
        let installed = dirs::data_dir()
            .map(|data| data.join(format!("godot/export_templates/{number}.{status}/{name}")));
        let mut places = [self.path.with_file_name(debian::TEMPLATE)]
            .into_iter()
            .chain(installed);
        if let Some(path) = places.find(|path| path.is_file()) {
            return Ok(path);
        }
        let release = format!("{number}-{status}");
        let fetch = |dir: &_| official::fetch_template(&release, &name, dir);
        let is_whole = |path: PathBuf| std::fs::metadata(&path).map(|_| path).map_err(Into::into);
        Cache::for_user()?
            .get_or_fetch(&format!("template-{release}"), fetch, is_whole)
            .context(
                "cannot fetch Godot's export template. Install the templates from the editor, \
                 or set GODOT4_TEMPLATE to the Linux release template.",
            )
    }
}

/// `4.6.3` and `stable`, from `4.6.3.stable.official.1a2b3c`.
fn number_and_status(version: &str) -> (&str, &str) {
    let (number, rest) = version.split_at(version.find(char::is_alphabetic).unwrap_or(0));
    let status = rest.split('.').next().unwrap_or(rest);
    (number.trim_end_matches('.'), status)
}
