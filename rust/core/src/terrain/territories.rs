//! The zones that men must stay in, the ground that they must stay off, and the haze that they see through.

use glam::Vec3;
use smallvec::SmallVec;

use super::Ground;
use super::plot::Plot;
use crate::base::geometry::{by_cost, cheapest, direction, nearest_on_segment, right_of};
use crate::base::grid::Grid;
use crate::{Area, Faction, Territory, TerritoryId};

/// A man who is sent to a boundary stops this far from it.
const MARGIN: f32 = 0.6;
/// He rounds a corner of one this far out.
const CORNER_MARGIN: f32 = 0.9;
/// How far from a boundary the ground may begin.
const LONGEST_SNAP: f32 = 3.0;
const INDEX_CELL: f32 = 8.0;
const PLACES_TRIED: usize = 6;
/// Ground that no walk leads to counts as this much further off.
const CUT_OFF_COST: f32 = 1000.0;

struct Tract {
    id: TerritoryId,
    plots: Vec<Plot>,
    forbidden_to: Option<Vec<Faction>>,
}

impl Tract {
    fn bars(&self, faction: Faction) -> bool {
        (self.forbidden_to.as_ref()).is_some_and(|all| all.is_empty() || all.contains(&faction))
    }

    fn contains(&self, place: Vec3) -> bool {
        self.plots.iter().any(|plot| plot.contains(place))
    }
}

/// Finds the forbidden tracts near a place, so that a level may have hundreds.
struct Index {
    /// The middle of each plot, with its tract's place in the list.
    middles: Grid<u32>,
    /// No plot reaches further from its middle.
    widest: f32,
}

impl Default for Index {
    fn default() -> Self {
        Self {
            middles: Grid::new(INDEX_CELL),
            widest: 0.0,
        }
    }
}

impl Index {
    fn fill(&mut self, tracts: &[Tract]) {
        let forbidden = tracts
            .iter()
            .zip(0..)
            .filter(|(it, _)| it.forbidden_to.is_some());
        let circles = forbidden.flat_map(|(tract, index)| {
            tract
                .plots
                .iter()
                .map(move |plot| (circle_round(plot.area()), index))
        });
        self.widest = circles
            .clone()
            .map(|((_, radius), _)| radius)
            .fold(0.0, f32::max);
        self.middles
            .fill(circles.map(|((middle, _), index)| (middle, index)));
    }

    fn near(&self, area: Area) -> SmallVec<[u32; 8]> {
        let ((middle, radius), mut found) = (circle_round(area), SmallVec::<[u32; 8]>::new());
        self.middles
            .visit_near(middle, radius + self.widest + MARGIN, |_, &index| {
                found.push(index)
            });
        found.sort_unstable();
        found.dedup();
        found
    }
}

fn circle_round(Area { low, high }: Area) -> (Vec3, f32) {
    let middle = low.midpoint(high);
    (Vec3::new(middle.x, 0.0, middle.y), middle.distance(high))
}

#[derive(Default)]
pub struct Territories {
    tracts: Vec<Tract>,
    index: Index,
    /// Each with the depth of it that halves a target's visibility.
    hazes: Vec<(Plot, f32)>,
}

impl Territories {
    /// Replaces them all, and says whether they have done more than move.
    pub fn set(&mut self, territories: &[Territory]) -> bool {
        let hazes = territories
            .iter()
            .filter_map(|it| Some((&it.zones, it.haze.filter(|&depth| depth > 0.0)?)));
        self.hazes = hazes
            .flat_map(|(zones, depth)| {
                zones
                    .iter()
                    .filter_map(Plot::of)
                    .map(move |plot| (plot, depth))
            })
            .collect();
        let tracts = territories
            .iter()
            .filter(|it| it.haze.is_none())
            .map(|territory| Tract {
                id: territory.id,
                plots: territory.zones.iter().filter_map(Plot::of).collect(),
                forbidden_to: territory.forbidden_to.clone(),
            });
        let tracts = tracts.filter(|tract| !tract.plots.is_empty()).collect();
        let old = std::mem::replace(&mut self.tracts, tracts);
        self.index.fill(&self.tracts);
        let make_up = |tract: &Tract| (tract.id, tract.plots.len(), tract.forbidden_to.clone());
        !old.iter().map(make_up).eq(self.tracts.iter().map(make_up))
    }

    /// The limits on a man of `faction` who keeps to `zone`, if there are any.
    #[inline]
    pub fn bounds(&self, zone: Option<TerritoryId>, faction: Faction) -> Option<Bounds<'_>> {
        let bounds = Bounds {
            zone: zone.and_then(|id| self.find(id)),
            tracts: &self.tracts,
            index: &self.index,
            faction,
        };
        (bounds.zone.is_some() || bounds.forbidden().next().is_some()).then_some(bounds)
    }

    /// The share of a target's visibility that smoke and bushes leave along a line of sight.
    #[inline]
    pub fn clearness(&self, from: Vec3, to: Vec3) -> f32 {
        if self.hazes.is_empty() {
            return 1.0;
        }
        libm::exp2f(
            -self
                .hazes
                .iter()
                .map(|(plot, half)| plot.depth_along(from, to) / half)
                .sum::<f32>(),
        )
    }

    /// Whether a place is in a zone. One that does not exist holds every place.
    pub fn holds(&self, zone: TerritoryId, place: Vec3) -> bool {
        self.find(zone).is_none_or(|zone| zone.contains(place))
    }

    fn find(&self, id: TerritoryId) -> Option<&Tract> {
        self.tracts.iter().find(|tract| tract.id == id)
    }
}

/// Where one man may go.
#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    zone: Option<&'a Tract>,
    tracts: &'a [Tract],
    index: &'a Index,
    faction: Faction,
}

impl<'a> Bounds<'a> {
    pub fn allows(self, place: Vec3) -> bool {
        self.standing(place) == [true; 2]
    }

    /// Where a stretch first leaves his zone or enters forbidden ground. One who starts where he
    /// should not be is free to walk back.
    pub fn trespass(self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let span = Area::around([from, to]);
        let mut shares: SmallVec<[f32; 8]> =
            (self.zone.into_iter().chain(self.forbidden_near(span)))
                .flat_map(|tract| &tract.plots)
                .filter(|plot| plot.area().meets(span))
                .flat_map(|plot| plot.crossings(from, to))
                .collect();
        if shares.is_empty() {
            return None;
        }
        shares.push(1.0);
        shares.sort_by(f32::total_cmp);
        // Two shapes that only touch are one piece of ground.
        shares.dedup_by(|a, b| (*a - *b) * from.distance(to) < 0.02);
        let mut before = self.standing(from);
        shares.windows(2).find_map(|pair| {
            let after = self.standing(from.lerp(to, pair[0].midpoint(pair[1])));
            let [zone, open] = std::mem::replace(&mut before, after);
            ((zone && !after[0]) || (open && !after[1])).then(|| from.lerp(to, pair[0]))
        })
    }

    /// The ground nearest to `goal` that a man at `here` may stand on, or else `here`.
    pub fn nearest(self, goal: Vec3, here: Vec3, ground: &Ground, layers: u32) -> Vec3 {
        if self.allows(goal) {
            return goal;
        }
        let beside_edges = self.edges(goal.y).flat_map(|(start, end)| {
            let (start, end) = (
                start.move_towards(end, MARGIN),
                end.move_towards(start, MARGIN),
            );
            let point = nearest_on_segment(goal, start, end);
            [MARGIN, -MARGIN].map(|gap| point + right_of(direction(start, end)) * gap)
        });
        // The goal itself may be only on the wrong storey.
        let over_goal = (self.zone.into_iter().flat_map(|zone| &zone.plots))
            .filter_map(|plot| Some(goal.with_y(plot.edges(goal.y).next()?.0.y)));
        let places = beside_edges.chain(over_goal).filter(|&it| self.allows(it));
        let places = by_cost(places.collect(), |place| place.distance(goal));
        if ground.nearest(here, LONGEST_SNAP, layers).is_none() {
            return places.first().copied().unwrap_or(here);
        }
        let floor_near = |place: Vec3, radius: f32| {
            let floors = ground.floors_near(place, radius, layers);
            cheapest(floors.filter(|&floor| self.allows(floor)), |&floor| {
                let is_cut_off = !ground.are_joined(here, floor);
                floor.distance(place) + if is_cut_off { CUT_OFF_COST } else { 0.0 }
            })
        };
        let found = (places.iter().take(PLACES_TRIED)).find_map(|&it| floor_near(it, LONGEST_SNAP));
        // A zone may be drawn far wider than the ground that it holds.
        let anywhere = || {
            let (first, area) = (*places.first()?, self.zone?.plots.first()?.area());
            floor_near(first, area.low.distance(area.high))
        };
        found.or_else(anywhere).unwrap_or(here)
    }

    /// The places from which a walk may round the corners of its boundaries.
    pub fn corners(self, height: f32) -> impl Iterator<Item = Vec3> + 'a {
        let corners = self.plots().flat_map(move |plot| {
            let edges = plot.edges(height);
            (edges.clone().zip(edges.cycle().skip(1))).map(|((before, corner), (_, after))| {
                let outward = direction(before, corner) + direction(after, corner);
                corner + outward.normalize_or_zero() * CORNER_MARGIN
            })
        });
        (corners.chain(self.joints(height))).filter(move |&corner| self.allows(corner))
    }

    /// The same for the corners that two shapes of his zone make where they meet.
    fn joints(self, height: f32) -> impl Iterator<Item = Vec3> + 'a {
        let plots = self.zone.map_or(&[][..], |zone| &zone.plots);
        let pairs = (0..plots.len())
            .flat_map(move |at| plots[..at].iter().map(move |other| (&plots[at], other)));
        pairs.flat_map(move |(plot, other)| {
            plot.edges(height).flat_map(move |(start, end)| {
                let along = direction(start, end) * CORNER_MARGIN;
                // Of the four quarters round a joint, he wants the one that is in both.
                let quarters = [along, -along].map(|it| [it + right_of(it), it - right_of(it)]);
                (other.crossings(start, end))
                    .flat_map(move |share| {
                        quarters
                            .into_iter()
                            .flatten()
                            .map(move |it| start.lerp(end, share) + it)
                    })
                    .filter(|&place| plot.contains(place) && other.contains(place))
            })
        })
    }

    /// Its boundaries, as near to `height` as they go.
    pub fn edges(self, height: f32) -> impl Iterator<Item = (Vec3, Vec3)> + 'a {
        self.plots().flat_map(move |plot| plot.edges(height))
    }

    /// Whether a place is in his zone, and whether it is open to his side.
    fn standing(self, place: Vec3) -> [bool; 2] {
        [
            self.zone.is_none_or(|zone| zone.contains(place)),
            !self
                .forbidden_near(Area::around([place]))
                .any(|tract| tract.contains(place)),
        ]
    }

    fn forbidden(self) -> impl Iterator<Item = &'a Tract> {
        self.tracts.iter().filter(move |it| it.bars(self.faction))
    }

    fn forbidden_near(self, area: Area) -> impl Iterator<Item = &'a Tract> {
        let near = self.index.near(area).into_iter();
        near.map(move |index| &self.tracts[index as usize])
            .filter(move |it| it.bars(self.faction))
    }

    fn plots(self) -> impl Iterator<Item = &'a Plot> {
        (self.zone.into_iter().chain(self.forbidden())).flat_map(|tract| &tract.plots)
    }
}
