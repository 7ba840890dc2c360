//! Deciding from a run's output whether the test passed.
//!
//! The GDScript side speaks in lines that begin with `@test`.

use squad_ai_cli::{Complaint, Run, Severity, complaints};

/// A complaint that the test has declared, with `expect_warning` or `expect_error`.
struct Expectation<'a> {
    severity: Severity,
    text: &'a str,
    count: usize,
    seen: usize,
}

/// Every reason to fail the test.
pub fn faults(run: &Run) -> Vec<String> {
    let mut faults: Vec<String> = reports(&run.output, "failed")
        .map(|failure| format!("assertion failed at {failure}"))
        .collect();
    faults.extend(unexpected_complaints(&run.output));
    if !run.exit.success() {
        faults.push(format!("Godot {}", run.exit));
    }
    match reports(&run.output, "finished").next() {
        None => faults.push("the test did not run to its end".to_owned()),
        Some("0") => faults.push("the test made no assertion".to_owned()),
        Some(_) => {}
    }
    faults
}

/// The start and end of an output too long to read.
pub fn excerpt(output: &str) -> String {
    const KEPT: usize = 60;
    let lines: Vec<&str> = output.lines().collect();
    if lines.len() <= 2 * KEPT {
        return output.to_owned();
    }
    let (head, tail) = (&lines[..KEPT], &lines[lines.len() - KEPT..]);
    let gap = ["[...] (--nocapture shows everything)"];
    [head, &gap, tail].concat().join("\n")
}

fn reports<'a>(output: &'a str, kind: &'a str) -> impl Iterator<Item = &'a str> {
    output.lines().filter_map(move |line| {
        let (word, rest) = line.strip_prefix("@test ")?.split_once(' ')?;
        (word == kind).then_some(rest)
    })
}

fn expectations(output: &str) -> Vec<Expectation<'_>> {
    let warnings = reports(output, "expects-warning").map(|rest| (Severity::Warning, rest));
    let errors = reports(output, "expects-error").map(|rest| (Severity::Error, rest));
    warnings
        .chain(errors)
        .filter_map(|(severity, rest)| {
            let (count, text) = rest.split_once(' ')?;
            Some(Expectation {
                severity,
                text,
                count: count.parse().ok()?,
                seen: 0,
            })
        })
        .collect()
}

fn unexpected_complaints(output: &str) -> Vec<String> {
    const SHOWN: usize = 10;
    let mut expectations = expectations(output);
    let mut faults = Vec::new();
    let tolerated: Vec<&str> = reports(output, "tolerates").collect();
    let matters = |complaint: &Complaint| {
        !tolerated
            .iter()
            .any(|text| complaint.line.starts_with(text))
    };
    for complaint in complaints(output).filter(matters) {
        let expected = expectations.iter_mut().find(|expected| {
            expected.severity == complaint.severity && complaint.line.contains(expected.text)
        });
        let fault = format!("unexpected {}", complaint.line);
        match expected {
            Some(expected) => expected.seen += 1,
            None if faults.len() < SHOWN && !faults.contains(&fault) => faults.push(fault),
            None => {}
        }
    }
    for Expectation {
        text, count, seen, ..
    } in expectations
    {
        if seen != count {
            faults.push(format!("expected \"{text}\" {count} times, saw it {seen}"));
        }
    }
    faults
}
