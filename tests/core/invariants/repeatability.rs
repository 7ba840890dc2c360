use super::battle::{Battle, assert_same_decisions};
use super::for_seeds;
use crate::prelude::*;

/// Fights a battle twice, doing something more to the second before each tick.
fn fought_alike(seed: u64, meddle: impl Fn(&mut World)) -> bool {
    let (mut a, mut b) = (Battle::new(seed), Battle::new(seed));
    let mut had_news = false;
    while a.world.now() < 30.0 {
        meddle(&mut b.world);
        a.tick();
        b.tick();
        had_news |= a
            .world
            .log
            .radio()
            .any(|message| message.kind == EnemySighted);
        assert_same_decisions(&mut a.world, &mut b.world);
    }
    had_news
}

#[test]
fn equal_seeds_and_inputs_give_an_equal_trace() {
    for_seeds(60, |seed| fought_alike(seed, |_| {}));
}

#[test]
fn duplicating_messages_changes_nothing() {
    for_seeds(60, |seed| {
        fought_alike(seed, |w| {
            if ((w.now() / TICK) as u32).is_multiple_of(7) {
                w.sim.duplicate_radio_traffic();
            }
        })
    });
}

#[test]
fn asking_and_restating_change_nothing() {
    for_seeds(20, |seed| {
        fought_alike(seed, |w| {
            for unit in w.units() {
                assert!(!w.sim.explain(unit).is_empty());
                w.edit(unit, |_| {});
            }
        })
    });
}

#[test]
fn another_seed_gives_another_search() {
    let ends = [1, 2].map(|seed| {
        let mut w = seeded(Level::open(), seed);
        let guard = w.add(private(at(0, 0)));
        let intruder = show_intruder(&mut w, guard);
        w.teleport(intruder, FAR_AWAY);
        w.run(12.0);
        w.position(guard)
    });
    assert_ne!(ends[0], ends[1]);
}
