use crate::prelude::*;

#[track_caller]
fn assert_says(w: &World, unit: UnitId, words: &[&str]) {
    let explanation = w.sim.explain(unit);
    for word in words {
        let said = explanation.to_lowercase().contains(&word.to_lowercase());
        assert!(said, "no \"{word}\" in: {explanation}");
    }
}

#[test]
fn a_helper_explains_whom_he_is_after_and_how_he_knows() {
    let (mut w, base) = base();
    show_intruder(&mut w, base.sentry);
    w.run(5.0);
    assert_says(
        &w,
        base.bravo.privates[0],
        &["Intruder", "Sentry", "Alpha", "HQ", "Bravo"],
    );
}

#[test]
fn a_man_explains_why_he_stands_still() {
    let (mut w, base) = base();
    assert_says(&w, base.sentry, &["post"]);

    w.order(base.sentry, Order::Hold);
    w.run(0.5);
    assert_says(&w, base.sentry, &["hold"]);

    w.navigation_ready = false;
    w.order(base.sentry, Order::GoTo(at(50, 50)));
    w.run(1.0);
    assert_says(&w, base.sentry, &["navigation"]);

    w.kill(base.sentry);
    w.run(0.5);
    assert_says(&w, base.sentry, &["dead"]);
}

#[test]
fn a_man_explains_that_he_heard_a_noise() {
    let (mut w, base) = base();
    w.noise(POST + at(-6, 0), 10.0);
    w.run(1.0);
    assert_says(&w, base.sentry, &["noise"]);
}
