//! Runs each `func test_*` of `tests/engine/**/*_test.gd` in its own headless Godot.

mod api;
mod case;
mod debugger_checks;
mod editor;
mod package_checks;
mod project_checks;
mod self_checks;
mod stage;
mod verdict;

use std::process::ExitCode;

use anyhow::{Result, bail};
use libtest_mimic::{Arguments, Trial};
use squad_ai_cli::Checkout;

use case::Case;

fn main() -> Result<ExitCode> {
    let arguments = Arguments::from_args();
    let cases = case::discover(&Checkout::current().root().join("tests/engine"))?;
    let trials = cases
        .into_iter()
        .map(|case| trial(case.name.clone(), move || pass(&case)))
        .chain(api::trials())
        .chain(debugger_checks::trials())
        .chain(package_checks::trials())
        .chain(project_checks::trials())
        .chain(self_checks::trials())
        .collect();
    Ok(libtest_mimic::run(&arguments, trials).exit_code())
}

fn trial(name: String, test: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || test().map_err(|error| format!("{error:#}").into()))
}

fn pass(case: &Case) -> Result<()> {
    let run = stage::get()?.run(case)?;
    let faults = verdict::faults(&run);
    if !faults.is_empty() {
        let output = verdict::excerpt(&run.output);
        bail!("{}\n\nGodot printed:\n{output}", faults.join("\n"));
    }
    Ok(())
}
