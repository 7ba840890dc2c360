//! A flat floor with boxes on it.

use squad_ai_core::glam::{Vec3, Vec3Swizzles};

use crate::at;
use crate::geometry::Rect;

const WALL_HEIGHT: f32 = 3.0;
/// Hides a crouching man, and leaves a standing one his head and shoulders.
const LOW_COVER_HEIGHT: f32 = 1.1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub footprint: Rect,
    height: f32,
}

/// The scenery. Each box is given by two opposite corners.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) floor: Rect,
    pub(crate) blocks: Vec<Block>,
}

impl Level {
    /// An empty floor, large enough for any scenario.
    pub fn open() -> Self {
        Self::floor(at(-400, -400), at(400, 400))
    }

    /// An empty floor of a given size.
    pub fn floor(a: Vec3, b: Vec3) -> Self {
        Self {
            floor: Rect::between(a, b),
            blocks: Vec::new(),
        }
    }

    /// Adds a box too tall to see over.
    pub fn wall(self, a: Vec3, b: Vec3) -> Self {
        self.block(a, b, WALL_HEIGHT)
    }

    /// Adds a box that comes up to a man's chest.
    pub fn low_cover(self, a: Vec3, b: Vec3) -> Self {
        self.block(a, b, LOW_COVER_HEIGHT)
    }

    /// Adds ground that can be seen and shot across, but not walked on.
    pub fn ditch(self, a: Vec3, b: Vec3) -> Self {
        self.block(a, b, -1.0)
    }

    /// Adds four walls, with no door, round the square that reaches `reach` each way from `centre`.
    pub fn cell(self, centre: Vec3, reach: f32) -> Self {
        let (inner, outer) = (reach, reach + 0.5);
        self.wall(centre + at(-outer, -outer), centre + at(outer, -inner))
            .wall(centre + at(-outer, inner), centre + at(outer, outer))
            .wall(centre + at(-outer, -outer), centre + at(-inner, outer))
            .wall(centre + at(inner, -outer), centre + at(outer, outer))
    }

    /// Adds a box of any height.
    pub fn block(mut self, a: Vec3, b: Vec3, height: f32) -> Self {
        let footprint = Rect::between(a, b);
        self.blocks.push(Block { footprint, height });
        self
    }

    /// Whether a box is in the way of a straight line.
    pub fn blocks_line(&self, from: Vec3, to: Vec3) -> bool {
        self.blocks.iter().any(|block| {
            let height_at = |share: f32| from.y + (to.y - from.y) * share;
            let crossing = block.footprint.crossing(from.xz(), to.xz());
            crossing
                .is_some_and(|(enter, leave)| height_at(enter).min(height_at(leave)) < block.height)
        })
    }

    /// Whether something of this radius can stand there.
    pub fn has_room(&self, position: Vec3, radius: f32) -> bool {
        let covers = |block: &Block| block.footprint.grown(radius).encloses(position.xz());
        self.floor.grown(-radius).encloses(position.xz()) && !self.blocks.iter().any(covers)
    }

    /// Where a body ends up when it tries to move by `step`, sliding along whatever it meets.
    pub(crate) fn slide(&self, from: Vec3, step: Vec3, radius: f32) -> Vec3 {
        [step.with_y(0.0), at(step.x, 0), at(0, step.z)]
            .map(|step| from + step)
            .into_iter()
            .find(|&to| self.has_room(to, radius))
            .unwrap_or(from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn low_cover_stops_only_low_lines() {
        let level = Level::open().low_cover(at(9, -1), at(10, 1));
        let eye = Vec3::Y * 1.6;
        assert!(level.blocks_line(eye, at(11, 0).with_y(0.9)));
        assert!(!level.blocks_line(eye, at(11, 0).with_y(1.7)));
        assert!(!level.blocks_line(eye, at(11, 3)));
    }

    #[test]
    fn a_line_that_starts_inside_a_wall_is_blocked() {
        let level = Level::open().wall(at(-1, -1), at(1, 1));
        assert!(level.blocks_line(Vec3::Y, Vec3::Y + at(5, 0)));
    }

    #[test]
    fn a_body_slides_along_a_wall() {
        let level = Level::open().wall(at(1, -9), at(2, 9));
        assert_eq!(level.slide(at(0.5, 0), at(0.5, 0.5), 0.3), at(0.5, 0.5));
    }
}
