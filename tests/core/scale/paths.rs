use crate::prelude::*;

fn walled_field() -> World {
    World::new(Level::open().wall(at(20, -10), at(21, 10)))
}

fn all_near(w: &World, men: &[UnitId], place: Vec3) -> bool {
    men.iter().all(|&man| w.distance(man, place) < 5.0)
}

#[test]
fn a_squad_that_sets_out_together_asks_for_one_path() {
    let mut w = walled_field();
    let squad = w.squad(leader(at(0, 0)), 7);
    w.order(squad.leader, Order::GoTo(at(50, 0)));
    w.until(0.5, |w| squad.men().iter().all(|&man| w.is_moving(man)));
    w.until(20.0, |w| all_near(w, &squad.men(), at(50, 0)));
    assert_eq!(w.log.paths.len(), 1);
}

#[test]
fn a_man_behind_a_wall_does_not_take_his_squadmates_path() {
    let mut w = World::new(Level::open().wall(at(-10, 1), at(30, 2)));
    let sergeant = w.add(leader(at(0, 0)));
    let man = w.add(private(at(0, 3)).under(sergeant));
    w.order(sergeant, Order::GoTo(at(60, -20)));
    w.until(25.0, |w| all_near(w, &[sergeant, man], at(60, -20)));
    assert_eq!(w.log.paths.len(), 2);
}

#[test]
fn nobody_waits_for_a_path_that_a_dead_man_asked_for() {
    let mut w = walled_field();
    let squad = w.squad(leader(at(0, 0)), 3);
    let fallen = squad.leader;
    w.order(fallen, Order::GoTo(at(50, 0)));
    // The first to think has asked by now, and has had no answer.
    w.sim.step(TICK);
    assert_eq!(w.sim.census().queries, 1);
    w.kill(fallen);
    w.until(0.5, |w| squad.privates.iter().all(|&man| w.is_moving(man)));
}

#[test]
fn a_path_is_not_passed_on_once_the_ground_has_changed() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)), 3);
    w.order(squad.leader, Order::GoTo(at(50, 0)));
    w.run(0.5);
    w.rebuild(walled_field().level.clone());
    w.run(0.3);
    for man in squad.men() {
        assert!(
            w.sim
                .path_ahead(man)
                .iter()
                .any(|corner| corner.z.abs() > 10.0)
        );
    }
}

#[test]
fn a_few_steps_round_a_corner_need_no_query() {
    let mut w = World::new(Level::open().wall(at(2, -9), at(3, 0.5)));
    let guard = w.add(private(at(0, 0)));
    w.order(guard, Order::GoTo(at(6, 0)));
    w.until(2.5, |w| w.distance(guard, at(6, 0)) < 0.3);
    assert!(w.log.paths.is_empty());
}

#[test]
fn a_man_shut_in_a_cell_asks_once_however_his_leader_moves() {
    let mut w = World::new(Level::open().cell(at(0, 0), 2.0));
    let sergeant = w.add(leader(at(-10, 6)).route(&[at(10, 6), at(-10, 6)]));
    let prisoner = w.add(private(at(0, 0)).under(sergeant));
    w.run(30.0);
    let his = w
        .log
        .paths
        .iter()
        .filter(|(_, query)| query.unit == prisoner);
    assert_eq!(his.count(), 1);
}

#[test]
fn he_rejoins_his_squad_when_the_cell_is_opened() {
    let mut w = World::new(Level::open().cell(at(0, 0), 2.0));
    let sergeant = w.add(leader(at(-10, 20)).route(&[at(10, 20), at(-10, 20)]));
    let prisoner = w.add(private(at(0, 0)).under(sergeant));
    w.run(10.0);
    w.rebuild(Level::open());
    w.until(20.0, |w| w.distance(prisoner, w.position(sergeant)) < 4.0);
}
