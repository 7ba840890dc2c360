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
fn a_recorded_battle_replays_to_the_same_decisions() {
    for_seeds(8, |seed| {
        let mut battle = Battle::new(seed);
        assert!(battle.world.sim.start_recording());
        while battle.world.now() < 20.0 {
            battle.tick();
        }
        let sim = &mut battle.world.sim;
        let mut replay = Replay::new(sim.take_recording().as_bytes()).unwrap();
        while replay.step().unwrap().is_some() {}
        let copy = replay.simulation();
        assert_eq!(copy.now(), sim.now());
        assert!(sim.units().all(|id| copy.status(id) == sim.status(id)));
        sim.units().any(|id| !sim.contacts(id).is_empty())
    });
}

#[test]
fn a_recording_cannot_start_after_the_first_step() {
    let mut w = open_field();
    w.tick();
    assert!(!w.sim.start_recording());
    assert_eq!(w.sim.take_recording(), "");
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
