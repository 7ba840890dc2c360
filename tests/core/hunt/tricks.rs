//! The same stone, again and again.

use crate::prelude::*;

const STONE: Vec3 = Vec3::new(8.0, 0.0, -30.0);

/// Throws a stone near the sentry, and gives who stirred and the furthest east that anyone went.
fn throw(w: &mut World, pause: f32) -> (usize, f32) {
    w.log.clear();
    w.sim.apply(Command::ThrownNoise {
        position: STONE,
        elevation: 0.0,
        radius: 12.0,
        travel: WEST,
    });
    let (mut furthest, men) = (0.0_f32, w.units()[1..].to_vec());
    w.watch(pause, |w| {
        furthest = men
            .iter()
            .map(|&man| w.position(man).x)
            .fold(furthest, f32::max)
    });
    (men.iter().filter(|&&man| stirred(w, man)).count(), furthest)
}

#[test]
fn a_stone_brings_one_man_then_more_and_then_a_look_at_where_it_came_from() {
    for pause in [90.0, 240.0] {
        let (mut w, base) = base();
        let [first, second, third] = [(); 3].map(|()| throw(&mut w, pause));
        assert_eq!(first.0, 1);
        assert!(second.0 >= 4);
        assert_less(STONE.x + 9.0, third.1);
        assert!(!callouts(&w, base.sentry, Callout::Trick).is_empty());
    }
}

#[test]
fn stones_thrown_at_different_men_add_up_with_their_leader() {
    let (mut w, base) = base();
    w.add(private(at(0, 30)).under(base.alpha.leader).posted());
    throw(&mut w, 60.0);
    w.noise(at(6, 30), 10.0);
    w.until(5.0, |w| w.state(base.alpha.leader) == Investigate);
}

#[test]
fn with_no_misgiving_time_a_spaced_trick_works_for_ever() {
    let (mut w, _) = base_in(open_field().tuned(|it| it.misgiving_time = 0.0));
    assert_eq!([(); 3].map(|()| throw(&mut w, 60.0).0), [1; 3]);
}
