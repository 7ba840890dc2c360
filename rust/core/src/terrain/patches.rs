//! Cutting the mesh into squares, so that a belief can be spread over it evenly.

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::Ground;
use super::mesh::SEAM_TOLERANCE;
use crate::Area;
use crate::base::geometry::{cheapest, flat_distance, nearest_on_segment, right_of};

/// The engine joins regions across a gap of this size.
const WIDEST_SEAM: f32 = 0.26;
const LEAST_AREA: f32 = 1e-3;

/// A convex part of one tile, with the outside on the right of each edge.
struct Piece(SmallVec<[Vec3; 6]>);

/// The ground in one square that can be walked about without leaving it. A wall or a second
/// storey gives a square more than one.
pub struct Patch {
    pieces: Vec<Piece>,
    /// A point on it, near its middle.
    pub centre: Vec3,
    pub area: f32,
}

impl Ground {
    pub fn patches(&self, square: Area, layers: u32) -> Vec<Patch> {
        let (mut met, mut groups) = (SmallVec::<[_; 16]>::new(), Vec::<Vec<Piece>>::new());
        for (region, tile) in self.tiles_within(square, layers) {
            if met.contains(&std::ptr::from_ref(tile)) {
                continue;
            }
            met.push(std::ptr::from_ref(tile));
            let piece = Piece(region.corners_of(tile).collect()).clipped_to(square);
            if piece.weigh().0 > LEAST_AREA {
                let touching =
                    groups.extract_if(.., |group| group.iter().any(|it| it.touches(&piece)));
                let mut group: Vec<Piece> = touching.flatten().collect();
                group.push(piece);
                groups.push(group);
            }
        }
        groups.into_iter().map(Patch::of).collect()
    }
}

impl Patch {
    fn of(pieces: Vec<Piece>) -> Self {
        let weights = pieces.iter().map(Piece::weigh);
        let area: f32 = weights.clone().map(|(area, _)| area).sum();
        let base = pieces[0].0[0];
        let middle = base
            + weights
                .clone()
                .map(|(part, centre)| (centre - base) * part / area)
                .sum::<Vec3>();
        // The middle of a patch that bends round a wall may be in the wall.
        let centre = match pieces.iter().any(|piece| piece.encloses(middle)) {
            true => middle,
            false => cheapest(weights, |(area, _)| -area).map_or(middle, |(_, centre)| centre),
        };
        Self {
            pieces,
            centre,
            area,
        }
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.pieces
            .iter()
            .any(|piece| other.pieces.iter().any(|it| it.touches(piece)))
    }

    /// About how far it is from a place.
    pub fn gap_to(&self, place: Vec3) -> f32 {
        let gap = |piece: &Piece| match piece.encloses(place) {
            true => (piece.weigh().1.y - place.y).abs(),
            false => piece
                .rim_points_near(place)
                .map(|it| it.distance(place))
                .fold(f32::INFINITY, f32::min),
        };
        self.pieces.iter().map(gap).fold(f32::INFINITY, f32::min)
    }
}

impl Piece {
    fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.0
            .iter()
            .copied()
            .zip(self.0.iter().copied().cycle().skip(1))
    }

    /// Sutherland and Hodgman's algorithm.
    fn clipped_to(self, Area { low, high }: Area) -> Self {
        let sides = [
            (Vec2::X, high),
            (Vec2::Y, high),
            (Vec2::NEG_X, low),
            (Vec2::NEG_Y, low),
        ];
        sides.into_iter().fold(self, |piece, (outward, corner)| {
            let mut kept = SmallVec::new();
            for (start, end) in piece.edges() {
                let [from, to] = [start, end].map(|it| outward.dot(it.xz() - corner));
                kept.extend((from <= 0.0).then_some(start));
                kept.extend((from * to < 0.0).then(|| start.lerp(end, from / (from - to))));
            }
            Self(kept)
        })
    }

    /// Its area, and its centroid.
    fn weigh(&self) -> (f32, Vec3) {
        let first = self.0.first().copied().unwrap_or_default();
        let (mut area, mut moment) = (0.0, Vec3::ZERO);
        for (start, end) in self
            .edges()
            .map(|(start, end)| (start - first, end - first))
        {
            let triangle = start.xz().perp_dot(end.xz()).abs() / 2.0;
            area += triangle;
            moment += (start + end) / 3.0 * triangle;
        }
        (area, first + moment / area.max(LEAST_AREA))
    }

    fn encloses(&self, place: Vec3) -> bool {
        self.edges()
            .all(|(start, end)| right_of(end - start).dot(place - start) <= 1e-3)
    }

    fn rim_points_near(&self, place: Vec3) -> impl Iterator<Item = Vec3> {
        self.edges()
            .map(move |(start, end)| nearest_on_segment(place, start, end))
    }

    fn touches(&self, other: &Self) -> bool {
        let reaches = |piece: &Self, corner: Vec3| {
            (piece.rim_points_near(corner)).any(|it| {
                flat_distance(it, corner) <= WIDEST_SEAM
                    && (it.y - corner.y).abs() <= SEAM_TOLERANCE
            })
        };
        self.0.iter().any(|&corner| reaches(other, corner))
            || other.0.iter().any(|&corner| reaches(self, corner))
    }
}
