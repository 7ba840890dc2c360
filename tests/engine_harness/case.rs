//! Finding the tests in GDScript files.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

/// The physics that a test runs on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Physics {
    Jolt,
    Godot,
    /// The 2D engine. A story then builds its level in 2D.
    Flat,
}

impl Physics {
    /// The feature tag that selects this engine, in `override.cfg` or in a story.
    pub fn feature(self) -> &'static str {
        match self {
            Self::Jolt => "jolt",
            Self::Godot => "godot_physics",
            Self::Flat => "2d",
        }
    }
}

/// One test function on one physics engine.
#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    /// A `res://` path.
    pub script: String,
    pub function: String,
    pub physics: Physics,
    /// In wall-clock time.
    pub timeout: Duration,
}

/// What comments such as `# timeout: 300` ask for.
#[derive(Debug, Clone)]
struct Options {
    physics: Vec<Physics>,
    timeout: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            physics: vec![Physics::Jolt],
            timeout: Duration::from_secs(120),
        }
    }
}

impl Options {
    fn read(&mut self, line: &str) -> Result<()> {
        if let Some(engines) = line.strip_prefix("# physics:") {
            self.physics.clear();
            for engine in engines.split(',') {
                self.physics.extend(match engine.trim() {
                    "jolt" => [Physics::Jolt].as_slice(),
                    "godot" => &[Physics::Godot],
                    "both" => &[Physics::Jolt, Physics::Godot],
                    "2d" => &[Physics::Flat],
                    other => bail!("physics must list jolt, godot, both or 2d, not `{other}`"),
                });
            }
        } else if let Some(seconds) = line.strip_prefix("# timeout:") {
            let seconds = seconds.trim().parse();
            self.timeout = Duration::from_secs(seconds.context("timeout must be whole seconds")?);
        }
        Ok(())
    }
}

/// Lists the tests of every `*_test.gd` under `dir`.
pub fn discover(dir: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for file in squad_ai_cli::walk(dir)? {
        let path = file.to_string_lossy().replace('\\', "/");
        if let Some(module) = path.strip_suffix("_test.gd") {
            let source = fs::read_to_string(dir.join(&file))?;
            cases.extend(parse(&module.replace('/', "::"), &path, &source)?);
        }
    }
    Ok(cases)
}

/// Options above `extends` hold for the whole file, and later ones for the next function.
pub fn parse(module: &str, path: &str, source: &str) -> Result<Vec<Case>> {
    let mut file_options = Options::default();
    let mut options = Options::default();
    let mut cases = Vec::new();
    for (index, line) in source.lines().enumerate() {
        options
            .read(line)
            .with_context(|| format!("tests/engine/{path}:{}", index + 1))?;
        if line.starts_with("extends ") {
            file_options = options.clone();
        }
        let Some((function, _)) = line.strip_prefix("func ").and_then(|l| l.split_once('(')) else {
            continue;
        };
        if let Some(behaviour) = function.strip_prefix("test_") {
            cases.extend(options.physics.iter().map(|&physics| Case {
                name: match options.physics.len() {
                    1 => format!("{module}::{behaviour}"),
                    _ => format!("{module}::{behaviour}::{}", physics.feature()),
                },
                script: format!("res://tests/{path}"),
                function: function.to_owned(),
                physics,
                timeout: options.timeout,
            }));
        }
        options = file_options.clone();
    }
    ensure!(!cases.is_empty(), "tests/engine/{path} has no `func test_`");
    Ok(cases)
}
