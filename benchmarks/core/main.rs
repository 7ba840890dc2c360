//! The cost of the simulation alone. The sandbox answers its queries, and that is not timed.

use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use squad_ai_core::{Order, Preset, Vec3};
use squad_ai_tests::{EAST, GUARDS, INTRUDERS, Level, WEST, World, at, commander, leader};

const SQUAD_SIZE: usize = 8;
const SQUADS_PER_ROW: usize = 12;
const SQUAD_SPACING: f32 = 16.0;
/// Steps that are timed in one world, before a fresh one takes its place.
const STEPS_PER_WORLD: u64 = 600;

type Scene = fn(usize) -> World;

fn field() -> World {
    let corners = (-4..=4).flat_map(|row| [-9, 8].map(|x| at(x, row * 20)));
    let level = corners.fold(Level::open(), |level, corner| {
        level.low_cover(corner, corner + at(1, 8))
    });
    let mut world = World::new(level);
    world.tick_length = 1.0 / 60.0;
    world
}

fn patrols(units: usize) -> World {
    let mut world = field();
    let chief = world.add(commander(None));
    for index in 0..units / SQUAD_SIZE {
        let (row, column) = (index / SQUADS_PER_ROW, index % SQUADS_PER_ROW);
        let corner = at(20, 0) + at(row as f32, column as f32) * SQUAD_SPACING;
        let route = [at(20, 0), at(20, 20), at(0, 20), Vec3::ZERO].map(|stop| corner + stop);
        world.squad(leader(corner).under(chief).route(&route), SQUAD_SIZE - 1);
    }
    world.run(2.0);
    world
}

/// Nobody is hurt, so that the fight stays at its height.
fn firefight(units: usize) -> World {
    let mut world = field().profile(Preset::Normal.profile());
    for (side, facing) in [(GUARDS, EAST), (INTRUDERS, WEST)] {
        let chief = world.add(commander(None).side(side));
        let squads = units / 2 / SQUAD_SIZE;
        for index in 0..squads {
            let depth = 14.0 + 8.0 * (index % 2) as f32;
            let place = at(0, 3.0 * (index as f32 - squads as f32 / 2.0)) - facing * depth;
            world.squad(leader(place).facing(facing).under(chief), SQUAD_SIZE - 1);
        }
        world.order(chief, Order::Attack(facing * 40.0));
    }
    world.run(4.0);
    world
}

fn steps(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("step");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (name, scene) in [("patrols", patrols as Scene), ("firefight", firefight)] {
        for units in [128, 1024] {
            let (mut world, mut age) = (scene(units), 0);
            group.throughput(Throughput::Elements(units as u64));
            group.bench_function(BenchmarkId::new(name, units), |bencher| {
                bencher.iter_custom(|count| {
                    let timed = (0..count).map(|_| {
                        age += 1;
                        if age % STEPS_PER_WORLD == 0 {
                            world = scene(units);
                        }
                        time_one_step(&mut world)
                    });
                    timed.sum()
                })
            });
        }
    }
    group.finish();
}

fn time_one_step(world: &mut World) -> Duration {
    world.log.clear();
    world.tick_with(|simulation, delta| {
        let began = Instant::now();
        simulation.step(delta);
        began.elapsed()
    })
}

fn saves(criterion: &mut Criterion) {
    let mut world = firefight(128);
    let save = world.save();
    let mut group = criterion.benchmark_group("firefight of 128");
    group.bench_function("save", |bencher| bencher.iter(|| world.save()));
    group.bench_function("load", |bencher| {
        bencher.iter(|| world.load(&save).expect("it was just saved"))
    });
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    steps(&mut criterion);
    saves(&mut criterion);
    criterion.final_summary();
}
