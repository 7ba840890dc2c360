//! Unpacking Debian's build of Godot 4 into a folder, without root.
//!
//! Debian 12 and 13 ship only Godot 3, so the packages come from a later suite, through the mirror
//! that apt already uses. Apt verifies their signatures. Nothing is installed on the system.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressIterator;

use super::setting;
use crate::{files, progress};

/// The package and the executable of the release export template, which lies beside Godot.
pub(super) const TEMPLATE: &str = "godot-template-release";
const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
/// The system's hooks act on the system's own lists and caches.
const NO_HOOKS: &str = "#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
";

/// The release's name, such as `bookworm`, if this system is Debian.
pub(super) fn codename() -> Option<String> {
    codename_in(&fs::read_to_string("/etc/os-release").ok()?)
}

fn codename_in(os_release: &str) -> Option<String> {
    let field = |name: &str| {
        let mut fields = os_release.lines().filter_map(|line| line.split_once('='));
        let (_, value) = fields.find(|&(key, _)| key == name)?;
        Some(value.trim_matches('"'))
    };
    (field("ID")? == "debian").then(|| field("VERSION_CODENAME").unwrap_or("sid").to_owned())
}

/// Fills `dir` with Godot, its template and the libraries they need, and returns the executable.
pub(super) fn fetch(codename: &str, dir: &Path) -> Result<PathBuf> {
    let (apt, root) = (dir.join("apt"), dir.join("root"));
    let packages = download(&mirror(codename)?, &apt)?;
    eprintln!("Unpacking {} packages...", packages.len());
    let bar = progress::bar("Unpacking", packages.len() as u64);
    for package in packages.iter().progress_with(bar) {
        run(Command::new("dpkg-deb").arg("-x").arg(package).arg(&root))?;
    }
    let godot = root.join("usr/bin/godot");
    bind_to_own_libraries(&[&godot, &godot.with_file_name(TEMPLATE)], &root)?;
    fs::remove_dir_all(&apt)?;
    Ok(godot)
}

fn mirror(codename: &str) -> Result<String> {
    // `--no-release-info` reads the configuration alone, so apt's lists need not exist.
    let targets = Command::new("apt-get")
        .args(["indextargets", "--no-release-info"])
        .args(["--format", "$(RELEASE) $(REPO_URI)"])
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run apt-get")?;
    mirror_in(&String::from_utf8_lossy(&targets.stdout), codename)
        .with_context(|| format!("apt has no source for Debian {codename}"))
}

/// Other vendors name their suites after Debian's too, so a Debian-looking address comes first.
fn mirror_in(targets: &str, codename: &str) -> Option<String> {
    const ALIASES: [&str; 5] = ["oldstable", "stable", "testing", "unstable", "sid"];
    targets
        .lines()
        .filter_map(|line| line.split_once(' '))
        .filter(|&(suite, _)| suite == codename || ALIASES.contains(&suite))
        .min_by_key(|&(suite, url)| {
            let foreign = !url.ends_with("/debian/") || url.ends_with("/linux/debian/");
            (foreign, suite != codename)
        })
        .map(|(_, url)| url.to_owned())
}

/// Downloads the packages with an apt whose whole state is in the folder `apt`.
fn download(mirror: &str, apt: &Path) -> Result<Vec<PathBuf>> {
    let suite = setting("SQUAD_AI_DEBIAN_SUITE").unwrap_or_else(|| SUITE.into());
    let source = format!(
        "deb [signed-by={KEYRING}] {mirror} {} main\n",
        suite.display()
    );
    files::write(&apt.join("sources.list"), source.as_bytes())?;
    // An empty status file makes apt fetch every dependency, libc included.
    files::write(&apt.join("status"), b"")?;
    files::write(&apt.join("apt.conf"), NO_HOOKS.as_bytes())?;
    for folder in ["lists/partial", "cache/archives/partial", "parts"] {
        fs::create_dir_all(apt.join(folder))?;
    }

    run(private_apt(apt).args(["update", "--error-on=any"]))?;
    run(private_apt(apt)
        .args(["install", "--yes", "--download-only"])
        .args(["--no-install-recommends", "godot", TEMPLATE, "patchelf"]))?;

    let archives = apt.join("cache/archives");
    Ok(files::walk(&archives)?
        .into_iter()
        .filter(|file| file.extension().is_some_and(|extension| extension == "deb"))
        .map(|file| archives.join(file))
        .collect())
}

fn private_apt(apt: &Path) -> Command {
    const PLACES: [(&str, &str); 7] = [
        ("Dir::Etc::SourceList=", "sources.list"),
        ("Dir::Etc::SourceParts=", "parts"),
        ("Dir::Etc::Preferences=", "preferences"),
        ("Dir::Etc::PreferencesParts=", "parts"),
        ("Dir::State::Lists=", "lists"),
        ("Dir::State::Status=", "status"),
        ("Dir::Cache=", "cache"),
    ];
    let mut command = Command::new("apt-get");
    command.arg("--config-file").arg(apt.join("apt.conf"));
    for (option, place) in PLACES {
        let mut setting = OsString::from(option);
        setting.push(apt.join(place));
        command.arg("-o").arg(setting);
    }
    // Run as root, apt would switch to a user who cannot write in root's cache.
    command.args(["-o", "APT::Sandbox::User=root"]);
    command.args(["-o", "APT::Default-Release=", "-o", "Acquire::Retries=3"]);
    command
}

/// The engine needs a newer libc than the host's. Patching its loader's path, rather than wrapping
/// it in a script, keeps `/proc/self/exe` right, which the editor needs to launch a game.
fn bind_to_own_libraries(executables: &[&Path], root: &Path) -> Result<()> {
    let loader = loader_in(root)?;
    let libraries = loader.parent().context("the loader has no folder")?;
    let search_path = std::env::join_paths([libraries, &libraries.join("pulseaudio")])?;
    let patchelf = || {
        let mut command = Command::new(&loader);
        command.arg("--library-path").arg(libraries);
        command.arg(root.join("usr/bin/patchelf"));
        command.args(["--force-rpath", "--set-rpath"]);
        command.arg(&search_path);
        command
    };
    // PulseAudio's own search path would hide the private libraries from it.
    if let Ok(pulse) = libraries.join("libpulse.so.0").canonicalize() {
        run(patchelf().arg(pulse))?;
    }
    run(patchelf()
        .arg("--set-interpreter")
        .arg(&loader)
        .args(executables))
}

fn loader_in(root: &Path) -> Result<PathBuf> {
    let libraries = root.join(format!("usr/lib/{}-linux-gnu", std::env::consts::ARCH));
    fs::read_dir(&libraries)
        .into_iter()
        .flatten()
        .flatten()
        .find(|entry| entry.file_name().to_string_lossy().starts_with("ld-linux"))
        .map(|entry| entry.path())
        .with_context(|| format!("there is no dynamic loader in {}", libraries.display()))
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command
        .stdout(io::stderr())
        .status()
        .with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} ended with {status}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_debian_itself_counts() {
        let debian = "NAME=\"Debian\"\nVERSION_CODENAME=bookworm\nID=debian\n";
        assert_eq!(codename_in(debian).as_deref(), Some("bookworm"));
        let ubuntu = "ID=ubuntu\nID_LIKE=debian\nVERSION_CODENAME=noble\n";
        assert_eq!(codename_in(ubuntu), None);
    }

    #[test]
    fn the_mirror_is_debians_own_even_when_a_vendor_is_listed_first() {
        let targets = "bookworm https://vendor.example/linux/debian/\n\
                       stable https://browser.example/deb/\n\
                       bookworm-security http://mirror.example/debian-security/\n\
                       bookworm http://mirror.example/debian/\n";
        let mirror = mirror_in(targets, "bookworm");
        assert_eq!(mirror.as_deref(), Some("http://mirror.example/debian/"));
    }

    #[test]
    fn a_source_may_name_its_suite_by_alias() {
        assert!(mirror_in("stable http://mirror.example/debian/", "trixie").is_some());
        assert!(mirror_in("nodistro http://vendor.example/", "trixie").is_none());
    }
}
