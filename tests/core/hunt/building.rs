//! Buildings of several plans, and a player who is chased into one.

use fastrand::Rng;

use crate::prelude::*;

const ROOM: i32 = 8;
/// Rooms from west to east, and from the front to the back.
const COLUMNS: i32 = 7;
const ROWS: i32 = 6;
const WEST_WALL: i32 = -COLUMNS * ROOM / 2;

type Room = (i32, i32);

/// A grid of rooms north of the origin, with one way in. The origin is in that doorway.
pub struct Building {
    pub level: Level,
    /// The rooms that each door joins, and where it is.
    doors: Vec<(Room, Room, Vec3)>,
}

fn middle((column, row): Room) -> Vec3 {
    at(WEST_WALL + ROOM * column + ROOM / 2, -ROOM * row - ROOM / 2)
}

/// A wall along X or Z, with a door 1.8 m wide at each of `doors`, which are in order.
fn wall_with_doors(
    mut level: Level,
    from: Vec3,
    to: Vec3,
    doors: impl Iterator<Item = Vec3>,
) -> Level {
    let (along, mut start) = ((to - from).normalize(), from);
    let across = at(along.z.abs(), along.x.abs()) * 0.15;
    for door in doors
        .map(|door| (door - along * 0.9, door + along * 0.9))
        .chain([(to, to)])
    {
        level = level.wall(start - across, door.0 + across);
        start = door.1;
    }
    level
}

impl Building {
    /// A random tree of doors joins every room, and `openness` is the share of the other walls that have one too.
    pub fn new(seed: u64, openness: f32) -> Self {
        let mut random = Rng::with_seed(seed);
        let rooms = (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row)));
        let mut walls: Vec<(Room, Room)> = (rooms
            .clone()
            .flat_map(|(x, y)| [((x, y), (x + 1, y)), ((x, y), (x, y + 1))]))
        .filter(|&(_, (x, y))| x < COLUMNS && y < ROWS)
        .collect();
        random.shuffle(&mut walls);
        let mut wings: Vec<(Room, Room)> = rooms.map(|room| (room, room)).collect();
        let mut doors = Vec::new();
        for (a, b) in walls {
            let [first, second] =
                [a, b].map(|room| wings.iter().find(|it| it.0 == room).unwrap().1);
            if first != second || random.f32() < openness {
                wings
                    .iter_mut()
                    .filter(|it| it.1 == second)
                    .for_each(|it| it.1 = first);
                let aside = if a.0 == b.0 { EAST } else { SOUTH } * random.i32(-2..=2) as f32;
                doors.push((a, b, middle(a).midpoint(middle(b)) + aside));
            }
        }
        doors.sort_by(|a, b| (a.2.x, a.2.z).partial_cmp(&(b.2.x, b.2.z)).unwrap());

        let mut level = Level::floor(at(-70, -80), at(70, 60));
        let places = || doors.iter().map(|door| door.2).chain([Vec3::ZERO]);
        for z in (0..=ROWS).map(|row| -row * ROOM) {
            level = wall_with_doors(
                level,
                at(WEST_WALL, z),
                at(-WEST_WALL, z),
                places().filter(|it| it.z == z as f32),
            );
        }
        for x in (0..=COLUMNS).map(|column| WEST_WALL + column * ROOM) {
            level = wall_with_doors(
                level,
                at(x, -ROWS * ROOM),
                at(x, 0),
                places().filter(|it| it.x == x as f32),
            );
        }
        Self { level, doors }
    }

    /// The shortest way from the hall to each room: its length, and its doors and then the room's middle.
    pub fn ways(&self) -> Vec<(f32, Vec<Vec3>)> {
        let hall = (COLUMNS / 2, 0);
        let (mut open, mut done) = (
            vec![(0.0, hall, vec![middle(hall)])],
            Vec::<(f32, Room, Vec<Vec3>)>::new(),
        );
        while let Some((length, room, way)) = open.pop() {
            if done.iter().any(|it| it.1 == room) {
                continue;
            }
            let here = *way.last().unwrap();
            for &(a, b, door) in self.doors.iter().filter(|it| it.0 == room || it.1 == room) {
                let next = if a == room { b } else { a };
                let step = (middle(next) - middle(room)).normalize() * 0.7;
                open.push((
                    length + gap(here, door),
                    next,
                    [&way[..], &[door - step, door + step]].concat(),
                ));
            }
            open.sort_by(|a, b| b.0.total_cmp(&a.0));
            done.push((
                length + gap(here, middle(room)),
                room,
                [&way[..], &[middle(room)]].concat(),
            ));
        }
        done.into_iter()
            .map(|(length, _, way)| (length, way))
            .collect()
    }

    /// A place in the open of the room whose middle is nearest to `metres` on foot from the hall.
    pub fn place_at(&self, metres: f32, random: &mut Rng) -> Vec3 {
        let mut ways = self.ways();
        ways.sort_by(|a, b| (a.0 - metres).abs().total_cmp(&(b.0 - metres).abs()));
        *ways[random.usize(..3)].1.last().unwrap()
            + at(random.f32() * 4.0 - 2.0, random.f32() * 4.0 - 2.0)
    }
}

pub struct Chase {
    pub w: World,
    pub player: BodyId,
    pub hq: UnitId,
    pub squads: Vec<Squad>,
}

impl Chase {
    /// Squads of four riflemen, of whom the first sees the player run in at the door. He is left 4 m inside.
    pub fn new(level: Level, squads: usize, seed: u64, profile: Profile) -> Self {
        let mut w = seeded(level, seed).profile(profile);
        let hq = w.add(commander(None));
        let posts = [at(0, 16), at(30, 25), at(-35, 30), at(55, 50)];
        let squads: Vec<Squad> = posts[..squads]
            .iter()
            .map(|&post| w.squad(leader(post).under(hq).facing(NORTH), 3))
            .collect();
        let player = w.intruder(at(0, 2));
        w.until(5.0, |w| w.state(squads[0].leader) == Attack);
        w.walk(player, &[at(0, -4)], 5.0);
        w.run(1.2);
        Self {
            w,
            player,
            hq,
            squads,
        }
    }

    /// The same with three squads, and he is then nowhere to be found.
    pub fn in_vain(seed: u64, profile: Profile) -> Self {
        let mut chase = Self::new(Building::new(seed, 0.4).level, 3, seed, profile);
        chase.w.teleport(chase.player, FAR_AWAY);
        chase
    }

    pub fn men(&self) -> Vec<UnitId> {
        self.squads.iter().flat_map(Squad::men).collect()
    }

    pub fn hunters(&self) -> Vec<UnitId> {
        self.men()
            .into_iter()
            .filter(|&man| self.w.status(man).hunting)
            .collect()
    }

    /// Runs until he is seen again, and gives how long that took, or until everyone has given up.
    pub fn time_to_find(&mut self) -> Option<f32> {
        let (men, player) = (self.men(), self.player);
        let sees_him = |w: &World| {
            men.iter()
                .any(|&man| w.belief(man, player).is_some_and(|it| it.visible))
        };
        self.w.until(60.0, |w| !sees_him(w));
        self.w.run(1.0);
        let taken = self.w.until(240.0, |w| sees_him(w) || everyone_patrols(w));
        sees_him(&self.w).then_some(1.0 + taken)
    }
}
