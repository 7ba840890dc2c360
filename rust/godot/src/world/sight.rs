//! Answers the simulation's lines of sight.

use godot::prelude::*;
use squad_ai_core::{Line, MAX_LINES, SightQuery, Vec3};

use super::World;
use super::rays::wholes;
use crate::space::Dimension;

/// How tall the things on `low_cover_mask` are taken to be, in metres.
const LOW_COVER_HEIGHT: f32 = 1.15;
/// Keeps a ray that is cast back from a surface clear of that surface.
const STAND_OFF: f32 = 0.02;

impl World {
    pub(super) fn answer_sight(&mut self) {
        let mut free_eye = None;
        while let Some(query) = self.simulation.poll_sight() {
            let blocked = self.blocked_lines(&query, &mut free_eye);
            (self.simulation).answer_sight(query.ticket, &blocked[..query.lines.len()]);
        }
    }

    fn blocked_lines(
        &mut self,
        query: &SightQuery,
        free_eye: &mut Option<Vec3>,
    ) -> [bool; MAX_LINES] {
        let target = query.target.and_then(|body| self.bodies.get(body));
        let solid_target = target.filter(|body| !body.is_mobile).map(|body| body.node);
        let mut blocked = [false; MAX_LINES];
        for (blocked, &line) in blocked.iter_mut().zip(&query.lines) {
            *blocked = match self.units().dimension {
                Dimension::Two => self.is_blocked_in_plan(line, query.floor, solid_target),
                Dimension::Three => self.is_blocked(line, solid_target, free_eye),
            };
        }
        blocked
    }

    /// A triangle mesh has no inside, and a ray leaves it unseen through a back face. So an eye
    /// that is pressed into one is caught by a ray cast back at it, once for each `free_eye`.
    fn is_blocked(
        &mut self,
        line: Line,
        target: Option<InstanceId>,
        free_eye: &mut Option<Vec3>,
    ) -> bool {
        let mask = self.settings.sight_mask;
        let Some(end) = self.reach(line, mask, target) else {
            return true;
        };
        if *free_eye != Some(line.from) {
            let back = Line {
                from: end.move_towards(line.from, STAND_OFF),
                to: line.from,
            };
            if self.reach(back, mask, target).is_none() {
                return true;
            }
            *free_eye = Some(line.from);
        }
        false
    }

    /// In 2D, low cover blocks only the stretch of a line that is low enough.
    fn is_blocked_in_plan(&mut self, line: Line, floor: f32, target: Option<InstanceId>) -> bool {
        let low_mask = self.settings.low_cover_mask;
        let high_mask = self.settings.sight_mask & !low_mask;
        let low_stretch = part_below(line, floor + LOW_COVER_HEIGHT);
        self.reach(line, high_mask, target).is_none()
            || low_stretch.is_some_and(|low| self.reach(low, low_mask, target).is_none())
    }

    /// Where a line ends, at its end or on `target`. `None` if something else is in the way.
    fn reach(&mut self, line: Line, mask: u32, target: Option<InstanceId>) -> Option<Vec3> {
        if mask == 0 || line.from.distance_squared(line.to) < STAND_OFF * STAND_OFF {
            return Some(line.to);
        }
        let Some(hit) = self.rays.cast(&mut *self.space, line.from, line.to, mask) else {
            return Some(line.to);
        };
        let (target, collider) = target.zip(hit.collider)?;
        (wholes(collider).any(|whole| whole == target)).then_some(hit.position)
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
