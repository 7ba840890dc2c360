//! Proof that the harness fails a test when it should.

use anyhow::{Result, ensure};
use libtest_mimic::Trial;

use crate::{case, stage, trial, verdict};

const SCRIPT: &str = "harness/faults.gd";
const SOURCE: &str = include_str!("../engine/harness/faults.gd");

/// Each test in the script is wrong in one way, and a comment names the fault to be reported.
pub fn trials() -> impl Iterator<Item = Trial> {
    let cases = case::parse("harness::fails", SCRIPT, SOURCE).expect("the script is well formed");
    let expected: Vec<&str> = SOURCE
        .lines()
        .filter_map(|line| line.strip_prefix("# fault: "))
        .collect();
    assert_eq!(cases.len(), expected.len(), "each test names one fault");
    cases
        .into_iter()
        .zip(expected)
        .map(|(case, fault)| trial(case.name.clone(), move || fails_with(&case, fault)))
}

fn fails_with(case: &case::Case, expected: &str) -> Result<()> {
    let run = stage::get()?.run(case)?;
    let faults = verdict::faults(&run);
    ensure!(
        faults.iter().any(|fault| fault.contains(expected)),
        "expected the fault \"{expected}\", got {faults:?}\n{}",
        run.output
    );
    Ok(())
}
