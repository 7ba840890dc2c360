//! File operations that survive interruption and name the file when they fail.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha512};
use walkdir::WalkDir;

/// Lists the files under `dir`, relative to it and sorted. Hidden folders are left out.
pub fn walk(dir: &Path) -> Result<Vec<PathBuf>> {
    let visible = |entry: &walkdir::DirEntry| {
        let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !(hidden && entry.file_type().is_dir())
    };
    let tree = WalkDir::new(dir).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in tree.into_iter().filter_entry(visible) {
        let entry = entry.with_context(|| format!("cannot list {}", dir.display()))?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(dir)?.to_owned());
        }
    }
    Ok(files)
}

/// Waits until no other process is doing `job`. The lock lasts as long as the returned file,
/// and the system releases it if the process dies.
pub fn lock(path: &Path, job: &str) -> Result<File> {
    let acquire = || -> io::Result<File> {
        fs::create_dir_all(folder_of(path))?;
        let file = File::create(path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                eprintln!("Waiting for another process to finish {job}...");
                file.lock()?;
            }
            Err(TryLockError::Error(error)) => return Err(error),
        }
        Ok(file)
    };
    acquire().with_context(|| format!("cannot lock {}", path.display()))
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Replaces a file in one step, so that a running Godot keeps the library it has mapped.
/// An identical file is left alone, so that Godot does not import it again.
pub(crate) fn write(path: &Path, contents: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    let replace = || -> io::Result<()> {
        fs::create_dir_all(folder_of(path))?;
        // Opened by hand, because a temporary file is otherwise readable by its owner alone.
        let mut draft =
            tempfile::Builder::new().make_in(folder_of(path), |draft| File::create_new(draft))?;
        draft.write_all(contents)?;
        draft.persist(path)?;
        Ok(())
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn copy(from: &Path, to: &Path) -> Result<()> {
    write(to, &read(from)?)
}

pub(crate) fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))
}

/// The SHA-512 of `contents` in hexadecimal.
pub(crate) fn checksum(contents: &[u8]) -> String {
    let digest = Sha512::digest(contents);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}
