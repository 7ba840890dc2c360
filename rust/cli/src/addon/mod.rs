//! The addon as a game receives it, whether it is installed or comes in a zip.

mod install;
mod notices;
mod package;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub use install::Installation;
pub use package::Package;

use crate::project::is_sidecar;
use crate::{Checkout, files};

/// Lists what was installed, so that the next install can tell our files from the user's.
const RECEIPT: &str = ".installed.json";
/// Anything else in the folder is an editor's backup, a log or the like.
const SHIPPED_KINDS: [&str; 9] = [
    "gd",
    "gdextension",
    "glb",
    "md",
    "ron",
    "svg",
    "tres",
    "tscn",
    "wav",
];

/// The checksum of each file, by its path within the addon.
type Receipt = BTreeMap<String, String>;

/// A system that the manifest lists.
struct Platform {
    name: &'static str,
    library: &'static str,
    /// How a library for it may begin.
    signatures: &'static [&'static [u8]],
}

const PLATFORMS: [Platform; 3] = [
    Platform {
        name: "Linux",
        library: "libsquad_ai.so",
        signatures: &[b"\x7fELF"],
    },
    Platform {
        name: "Windows",
        library: "squad_ai.dll",
        signatures: &[b"MZ"],
    },
    Platform {
        name: "macOS",
        library: "libsquad_ai.dylib",
        // For one processor, and universal.
        signatures: &[b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"],
    },
];

/// The contents of `addons/squad_ai`, by path within it.
#[derive(Default)]
pub struct Addon {
    sources: BTreeMap<String, Vec<u8>>,
    libraries: BTreeMap<String, Vec<u8>>,
}

impl Addon {
    /// The checkout's addon with its licences, and as yet no library.
    pub fn of(checkout: &Checkout) -> Result<Self> {
        let mut addon = Self::read(&checkout.addon())?;
        let licence = files::read(&checkout.root().join("LICENSE"))?;
        let notices = notices::of_linked_crates(checkout)?.into_bytes();
        addon.sources.insert("LICENSE.txt".into(), licence);
        addon.sources.insert("THIRD_PARTY.txt".into(), notices);
        Ok(addon)
    }

    /// The files of `dir` that belong in a game. Its `bin` may hold a debug build, and is left out.
    pub fn read(dir: &Path) -> Result<Self> {
        let mut addon = Self::default();
        for file in files::walk(dir)? {
            if file.starts_with("bin") {
                continue;
            }
            let path = dir.join(&file);
            if is_shipped(&path) {
                addon.sources.insert(name_of(&file), files::read(&path)?);
            } else {
                eprintln!("Leaving out {}", path.display());
            }
        }
        Ok(addon)
    }

    /// Adds a build of the extension. Its file name says which platform it is for.
    pub fn add_library(&mut self, path: &Path) -> Result<()> {
        let shown = path.display();
        let platform = (PLATFORMS.iter())
            .find(|platform| path.ends_with(platform.library))
            .with_context(|| {
                let names = PLATFORMS.map(|platform| platform.library).join(", ");
                format!("{shown} is not a library that the manifest lists. Give one of: {names}")
            })?;
        let contents = files::read(path)?;
        ensure!(
            (platform.signatures.iter()).any(|start| contents.starts_with(start)),
            "{shown} is not a library for {}. Build it again",
            platform.name
        );
        let name = format!("bin/{}", platform.library);
        if self.libraries.insert(name, contents).is_some() {
            bail!(
                "{shown} is a second library for {}. Give one",
                platform.name
            );
        }
        Ok(())
    }

    /// The platforms that it has a library for.
    pub fn platforms(&self) -> Vec<&'static str> {
        let has = |library| self.libraries.keys().any(|name| name.ends_with(library));
        let present = PLATFORMS.iter().filter(|platform| has(platform.library));
        present.map(|platform| platform.name).collect()
    }

    fn receipt(&self) -> Receipt {
        let sources = self.sources.iter();
        sources
            .map(|(name, contents)| (name.clone(), files::checksum(contents)))
            .collect()
    }
}

fn is_shipped(path: &Path) -> bool {
    if is_sidecar(path) {
        let owner: PathBuf = path.with_extension("");
        return owner.is_file() && is_shipped(&owner);
    }
    let is_hidden =
        (path.file_name()).is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let kind = path.extension().unwrap_or_default();
    !is_hidden && SHIPPED_KINDS.iter().any(|shipped| kind == *shipped)
}

/// A relative path, spelt the same on every system.
fn name_of(file: &Path) -> String {
    file.to_string_lossy().replace('\\', "/")
}
