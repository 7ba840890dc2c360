//! Answers the simulation's lines of sight.

use godot::prelude::*;
use squad_ai_core::{Line, MAX_LINES, SightQuery, Simulation, Vec3};

use super::bodies::Bodies;
use super::level::{Level, self_and_ancestors};
use crate::dimension::Dimension;
use crate::settings::DirectorConfig;

/// How tall the things on `low_cover_mask` are taken to be, in metres.
const LOW_COVER_HEIGHT: f32 = 1.15;
/// Keeps a ray that is cast back from a surface clear of that surface.
const STAND_OFF: f32 = 0.02;

pub fn answer(
    simulation: &mut Simulation,
    level: &mut Level,
    bodies: &Bodies,
    config: &DirectorConfig,
) {
    let mut test = SightTest {
        level,
        config,
        free_eye: None,
    };
    while let Some(query) = simulation.poll_sight() {
        // Rays pass through a mobile target. Any other stops them, and is then seen.
        let target = query.target.and_then(|body| bodies.get(body));
        let target = target.filter(|body| !body.is_mobile());
        let blocked = test.blocked_lines(&query, target.map(|body| body.node()));
        simulation.answer_sight(query.ticket, &blocked[..query.lines.len()]);
    }
}

struct SightTest<'a> {
    level: &'a mut Level,
    config: &'a DirectorConfig,
    /// The last eye that was found not to be inside a triangle mesh.
    free_eye: Option<Vec3>,
}

impl SightTest<'_> {
    fn blocked_lines(
        &mut self,
        query: &SightQuery,
        target: Option<InstanceId>,
    ) -> [bool; MAX_LINES] {
        let mut blocked = [false; MAX_LINES];
        for (blocked, &line) in blocked.iter_mut().zip(&query.lines) {
            *blocked = match self.level.key().dimension() {
                Dimension::Two => self.is_blocked_in_2d(line, query.floor, target),
                Dimension::Three => self.is_blocked_in_3d(line, target),
            };
        }
        blocked
    }

    /// A triangle mesh has no inside, and a ray leaves it unseen through a back face. So an eye
    /// that is pressed into one is caught by a ray cast back at it.
    fn is_blocked_in_3d(&mut self, line: Line, target: Option<InstanceId>) -> bool {
        let mask = self.config.sight_mask;
        let Some(end) = self.reach(line, mask, target) else {
            return true;
        };
        if self.free_eye != Some(line.from) {
            let back = Line {
                from: end.move_towards(line.from, STAND_OFF),
                to: line.from,
            };
            if self.reach(back, mask, target).is_none() {
                return true;
            }
            self.free_eye = Some(line.from);
        }
        false
    }

    /// In 2D, low cover blocks only the stretch of a line that is low enough.
    fn is_blocked_in_2d(&mut self, line: Line, floor: f32, target: Option<InstanceId>) -> bool {
        let low_mask = self.config.low_cover_mask;
        let high_mask = self.config.sight_mask & !low_mask;
        let low_stretch = part_below(line, floor + LOW_COVER_HEIGHT);
        self.reach(line, high_mask, target).is_none()
            || low_stretch.is_some_and(|low| self.reach(low, low_mask, target).is_none())
    }

    /// Where a line ends, at its end or on `target`. `None` if something else is in the way.
    fn reach(&mut self, line: Line, mask: u32, target: Option<InstanceId>) -> Option<Vec3> {
        if mask == 0 || line.from.distance_squared(line.to) < STAND_OFF * STAND_OFF {
            return Some(line.to);
        }
        let Some(hit) = self.level.cast(line.from, line.to, mask) else {
            return Some(line.to);
        };
        let (target, collider) = target.zip(hit.collider)?;
        (self_and_ancestors(collider).any(|node| node == target)).then_some(hit.position)
    }
}

fn part_below(Line { from, to }: Line, height: f32) -> Option<Line> {
    let crossing = || from.lerp(to, (height - from.y) / (to.y - from.y));
    match (from.y < height, to.y < height) {
        (true, true) => Some(Line { from, to }),
        (true, false) => Some(Line {
            from,
            to: crossing(),
        }),
        (false, true) => Some(Line {
            from: crossing(),
            to,
        }),
        (false, false) => None,
    }
}
