//! The systems that a library can be for, and how to tell which one a file is for.

use std::env::consts::{ARCH, OS};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use object::{Architecture, Object};

/// A system and a processor, as the manifest tells them apart.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Platform {
    /// As messages call it.
    pub name: &'static str,
    /// Godot's feature tags for it.
    pub tags: &'static str,
    /// The library's name in the addon's `bin`.
    pub library: &'static str,
    format: Format,
}

/// How a library's file is laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Format {
    Elf,
    Pe,
    MachO,
    /// A Mach-O file for each processor, joined.
    Universal,
    Wasm,
}

impl Format {
    fn signature(self) -> &'static [u8] {
        match self {
            Self::Elf => b"\x7fELF",
            Self::Pe => b"MZ",
            Self::MachO => b"\xcf\xfa\xed\xfe",
            Self::Universal => b"\xca\xfe\xba\xbe",
            Self::Wasm => b"\0asm",
        }
    }

    /// What Cargo calls the extension in this format.
    fn built_as(self) -> &'static str {
        match self {
            Self::Elf => "libsquad_ai.so",
            Self::Pe => "squad_ai.dll",
            Self::MachO | Self::Universal => "libsquad_ai.dylib",
            Self::Wasm => "squad_ai.wasm",
        }
    }
}

/// Where two could be meant, the first is. Manifests that users have edited name
/// `libsquad_ai.so`, `squad_ai.dll` and `libsquad_ai.dylib`, so those three never change.
#[rustfmt::skip]
static PLATFORMS: [Platform; 13] = {
    use Format::{Elf, MachO, Pe, Universal, Wasm};
    const fn row(name: &'static str, tags: &'static str, library: &'static str, format: Format) -> Platform {
        Platform { name, tags, library, format }
    }
    [
        row("Linux x86-64",        "linux.x86_64",         "libsquad_ai.so",                Elf),
        row("Linux arm64",         "linux.arm64",          "libsquad_ai.arm64.so",          Elf),
        row("Windows x86-64",      "windows.x86_64",       "squad_ai.dll",                  Pe),
        row("Windows arm64",       "windows.arm64",        "squad_ai.arm64.dll",            Pe),
        // No processor's tag, so that it serves an export for either or for both.
        row("macOS",               "macos",                "libsquad_ai.dylib",             Universal),
        row("macOS arm64",         "macos.arm64",          "libsquad_ai.dylib",             MachO),
        row("macOS x86-64",        "macos.x86_64",         "libsquad_ai.dylib",             MachO),
        row("Android arm64",       "android.arm64",        "libsquad_ai.android.arm64.so",  Elf),
        row("Android arm32",       "android.arm32",        "libsquad_ai.android.arm32.so",  Elf),
        row("Android x86-64",      "android.x86_64",       "libsquad_ai.android.x86_64.so", Elf),
        row("iOS",                 "ios.arm64",            "libsquad_ai.ios.dylib",         MachO),
        row("the web",             "web.nothreads.wasm32", "squad_ai.wasm",                 Wasm),
        row("the web with threads", "web.threads.wasm32",  "squad_ai.threads.wasm",         Wasm),
    ]
};

impl Platform {
    /// Every platform that a package can hold.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        PLATFORMS.iter()
    }

    /// The one that this program runs on.
    pub fn host() -> Result<&'static Self> {
        let tags = format!("{OS}.{}", ARCH.replace("aarch64", "arm64"));
        (Self::all().find(|platform| platform.tags == tags))
            .with_context(|| format!("Squad AI does not support {OS} on {ARCH}"))
    }

    /// The one that a library is for. Its name gives the system and its header the processor.
    pub fn of(path: &Path, contents: &[u8]) -> Result<&'static Self> {
        let shown = path.display();
        let named = Vec::from_iter(Self::all().filter(|platform| platform.may_be_named(path)));
        let expected = named.first().with_context(|| {
            let mut names = Vec::from_iter(Self::all().map(|platform| platform.library));
            names.dedup();
            let names = names.join(", ");
            format!("{shown} is not a library that the manifest lists. Give one of: {names}")
        })?;
        let has_format = |platform: &&Self| contents.starts_with(platform.format.signature());
        ensure!(
            named.iter().any(has_format),
            "{shown} is not a library for {}. Build it again",
            expected.name
        );
        let processor = object::File::parse(contents).map(|file| file.architecture());
        let runs_it =
            |platform: &&Self| processor.is_err() || processor == Ok(platform.processor());
        let found = named.iter().copied().filter(has_format).find(runs_it);
        found.with_context(|| {
            let name = expected.name;
            format!("{shown} is for another processor than {name} has. Build it again")
        })
    }

    /// Cargo gives a library the same name for every processor, and that name means a desktop.
    fn may_be_named(&self, path: &Path) -> bool {
        let is_desktop = matches!(self.system(), "linux" | "windows" | "macos");
        path.ends_with(self.library) || (is_desktop && path.ends_with(self.format.built_as()))
    }

    fn system(&self) -> &'static str {
        self.tags.split('.').next().unwrap_or_default()
    }

    fn processor(&self) -> Architecture {
        match self.tags.rsplit('.').next() {
            Some("x86_64") => Architecture::X86_64,
            Some("arm64") => Architecture::Aarch64,
            Some("arm32") => Architecture::Arm,
            _ => Architecture::Unknown,
        }
    }
}
