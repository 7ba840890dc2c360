//! The list of libraries in `squad_ai.gdextension`.

use std::fmt::Write;

use anyhow::{Context, Result};

use crate::{Engine, Platform};

pub(super) const FILE: &str = "squad_ai.gdextension";

/// `manifest` with only these platforms listed, so that an export to any other warns.
pub(super) fn listing<'a>(
    manifest: &str,
    platforms: impl Iterator<Item = &'a Platform>,
    engine: Engine,
) -> Result<String> {
    let (head, tail) = (manifest.split_once("[libraries]"))
        .and_then(|(head, rest)| Some((head, &rest[rest.find("\n[")?..])))
        .with_context(|| format!("{FILE} must have a [libraries] section, and one after it"))?;
    let mut text = format!("{head}[libraries]\n\n");
    for Platform { tags, library, .. } in platforms {
        writeln!(text, "{tags}.{} = \"bin/{library}\"", engine.precision())?;
    }
    Ok(text + tail)
}
