//! Fetching the official release of Godot.

use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use zip::ZipArchive;

use super::setting;
use crate::files;

const USUAL_RELEASE: &str = "4.6.3-stable";
const RELEASES: &str = "https://github.com/godotengine/godot/releases/download";
const CHECKSUMS: &str = "SHA512-SUMS.txt";

/// The host that the user has chosen in place of the official one.
pub(super) fn mirror() -> Option<String> {
    setting("SQUAD_AI_GODOT_MIRROR").map(|url| url.to_string_lossy().into_owned())
}

/// The release that the user has chosen in place of the usual one.
pub(super) fn chosen_release() -> Option<String> {
    setting("SQUAD_AI_GODOT_RELEASE").map(|tag| tag.to_string_lossy().into_owned())
}

/// The tag of the release to fetch. It names a folder in the cache, so it must be no path.
pub(super) fn release() -> Result<String> {
    let tag = chosen_release().unwrap_or_else(|| USUAL_RELEASE.to_owned());
    ensure!(
        (tag.chars()).all(|it| it.is_ascii_alphanumeric() || ".-".contains(it))
            && tag.contains('-'),
        "SQUAD_AI_GODOT_RELEASE is \"{tag}\"; give a release's tag, such as {USUAL_RELEASE}"
    );
    Ok(tag)
}

/// Unpacks the release in `dir`, and returns its executable.
pub(super) fn fetch(release: &str, dir: &Path) -> Result<PathBuf> {
    let (archive, executable) = names(release, OS, ARCH)?;
    let zip = download_verified(release, &archive, dir)?;
    ZipArchive::new(File::open(&zip)?)
        .and_then(|mut zip| zip.extract(dir))
        .with_context(|| format!("cannot unpack {}", zip.display()))?;
    files::remove(&zip)?;
    Ok(dir.join(executable))
}

/// Unpacks one export template of `release` in `dir`. They are published only all together.
pub(super) fn fetch_template(release: &str, name: &str, dir: &Path) -> Result<PathBuf> {
    let archive = format!("Godot_v{release}_export_templates.tpz");
    let (zip, template) = (download_verified(release, &archive, dir)?, dir.join(name));
    let unpack = || -> Result<u64> {
        let mut templates = ZipArchive::new(File::open(&zip)?)?;
        let mut packed = templates.by_name(&format!("templates/{name}"))?;
        Ok(io::copy(&mut packed, &mut File::create(&template)?)?)
    };
    unpack().with_context(|| format!("cannot unpack {name} from {}", zip.display()))?;
    files::remove(&zip)?;
    Ok(template)
}

fn download_verified(release: &str, archive: &str, dir: &Path) -> Result<PathBuf> {
    let host = mirror().unwrap_or_else(|| RELEASES.to_owned());
    let base = format!("{}/{release}", host.trim_end_matches('/'));

    let checksums = fs::read(download(&base, CHECKSUMS, dir)?)?;
    let checksums = String::from_utf8_lossy(&checksums);
    let expected = checksum_of(archive, &checksums)
        .with_context(|| format!("{CHECKSUMS} does not list {archive}"))?;

    let zip = download(&base, archive, dir)?;
    ensure!(
        files::checksum(&files::read(&zip)?).eq_ignore_ascii_case(expected),
        "{archive} does not match its checksum, so it was not unpacked"
    );
    Ok(zip)
}

/// The archive for a platform, and the executable inside it.
fn names(release: &str, os: &str, arch: &str) -> Result<(String, String)> {
    let stem = format!("Godot_v{release}");
    let linux = |cpu| (format!("{stem}_{cpu}.zip"), format!("{stem}_{cpu}"));
    // Only the console build passes its output on to a terminal or a pipe.
    let windows = |cpu| {
        (
            format!("{stem}_{cpu}.exe.zip"),
            format!("{stem}_{cpu}_console.exe"),
        )
    };
    Ok(match (os, arch) {
        ("linux", "x86_64") => linux("linux.x86_64"),
        ("linux", "aarch64") => linux("linux.arm64"),
        ("windows", "x86_64") => windows("win64"),
        ("windows", "aarch64") => windows("windows_arm64"),
        ("macos", _) => (
            format!("{stem}_macos.universal.zip"),
            "Godot.app/Contents/MacOS/Godot".to_owned(),
        ),
        _ => bail!("there is no official release for {os} on {arch}"),
    })
}

fn checksum_of<'a>(file: &str, checksums: &'a str) -> Option<&'a str> {
    checksums.lines().find_map(|line| {
        let (checksum, name) = line.split_once(' ')?;
        (name.trim().trim_start_matches('*') == file).then_some(checksum)
    })
}

/// curl comes with all three systems and knows the user's proxy and certificates, whereas a TLS
/// stack of our own would lengthen everyone's first build.
fn download(base: &str, name: &str, dir: &Path) -> Result<PathBuf> {
    let (url, path) = (format!("{base}/{name}"), dir.join(name));
    eprintln!("Downloading {url}");
    let status = Command::new("curl")
        .args(["--fail", "--location", "--progress-bar", "--retry", "2"])
        .args(["--connect-timeout", "30", "--speed-time", "60"])
        .arg("--output")
        .arg(&path)
        .args(["--url", &url])
        .status()
        .context("cannot run curl; is it installed?")?;
    ensure!(status.success(), "cannot download {url}");
    Ok(path)
}
