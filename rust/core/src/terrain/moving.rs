//! Which of the platforms that are moving a place is on.

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Ground;
use super::region::Region;
use crate::base::geometry::{cheapest, flat_distance};
use crate::save::{Carrier, Shifts};
use crate::{Area, GroundMove, Placement, Shift};

/// A place may be this far beside the mesh, as one hard by a wall is.
const BESIDE: f32 = 1.5;
/// It may be this far above it, as a man who jumps is.
const ABOVE: f32 = 3.0;
/// It may be this far below it, since a baked mesh floats.
const BELOW: f32 = 1.3;
/// A man at the very edge of a platform may be this far outside its bounds.
const RIM: f32 = 0.3;
/// This near the height of the mesh at the same spot, it is on that and on no other.
const UNDERFOOT: f32 = 0.9;
/// A lift that is level with the floor under it takes what is there.
const TIE: f32 = 0.02;
/// A metre beside a mesh counts for this many above it, so that a passing lift takes nothing from
/// the edge of a landing.
const SIDEWAYS: f32 = 3.0;
/// What is this near a man on a link is taken to be his own position.
const WITH_HIM: f32 = 0.3;

struct Mover {
    shift: Shift,
    placement: Placement,
    bounds: [Vec3; 2],
    /// The index of the first that moves as it does.
    group: usize,
    /// Whether all of its polygons are in the copy.
    is_known: bool,
}

impl Mover {
    fn encloses(&self, place: Vec3) -> bool {
        let ([low, high], own) = (self.bounds, self.placement.to_local(place));
        own.cmpge(low - Vec3::new(RIM, BELOW, RIM)).all()
            && own.cmple(high + Vec3::new(RIM, ABOVE, RIM)).all()
    }

    fn size(&self) -> f32 {
        (self.bounds[1] - self.bounds[0]).xz().element_product()
    }

    fn centre(&self) -> Vec3 {
        (self.placement).to_world(self.bounds[0].midpoint(self.bounds[1]))
    }

    fn reach(&self) -> Area {
        let corners = Area::around(self.bounds).grown(BESIDE).corners();
        Area::around(corners.map(|at| self.placement.to_world(at)))
    }
}

/// The ground as it stood before some moves, and what those do to each place on it.
pub struct MovingGround<'a> {
    ground: &'a Ground,
    movers: Vec<Mover>,
    by_slot: FxHashMap<u32, usize>,
    /// The room that each group takes up, with the index of its first.
    groups: Vec<(Area, usize)>,
    bounds: Area,
    /// When the whole level moves, the largest platform takes what is in the gaps between them.
    gaps: Option<usize>,
    /// When it jumps, that one takes everything that is on no other.
    elsewhere: Option<usize>,
    /// Each man who is between two ends that move as one, and what he goes with.
    on_links: Vec<(Vec3, usize)>,
}

impl<'a> MovingGround<'a> {
    pub(crate) fn new(ground: &'a Ground, moves: &[GroundMove], is_whole_level: bool) -> Self {
        let mut this = Self {
            ground,
            movers: Vec::with_capacity(moves.len()),
            by_slot: FxHashMap::default(),
            groups: Vec::new(),
            bounds: Area::EMPTY,
            gaps: None,
            elsewhere: None,
            on_links: Vec::new(),
        };
        moves.iter().for_each(|it| this.add(it));
        this.gaps = cheapest(0..moves.len(), |&index| -this.movers[index].size())
            .filter(|_| is_whole_level);
        this.elsewhere = this.gaps.filter(|&index| this.is_jump(index));
        if this.elsewhere.is_some() {
            this.bounds = Area::EVERYWHERE;
        }
        this
    }

    /// Has a man on a link go with its ends, since there may be no ground under him.
    pub(crate) fn note_man_on_link(&mut self, position: Vec3, [entry, exit]: [Vec3; 2]) {
        if let Some(index) = self
            .mover_at(exit)
            .filter(|_| self.group_at(entry) == self.group_at(exit))
        {
            self.on_links.push((position, index));
            self.bounds = self.bounds.union(Area::around([position]).grown(WITH_HIM));
        }
    }

    /// What the moves do to a place, or `None` if it stays.
    pub fn shift_at(&self, place: Vec3) -> Option<&Shift> {
        self.mover_at(place).map(|index| &self.movers[index].shift)
    }

    /// Where the moves take a place.
    pub fn place(&self, place: Vec3) -> Vec3 {
        self.shift_at(place)
            .map_or(place, |shift| shift.place(place))
    }

    /// Equal for places that move as one.
    #[inline]
    pub(crate) fn group_at(&self, place: Vec3) -> Option<usize> {
        self.mover_at(place).map(|index| self.movers[index].group)
    }

    /// Whether ground that is not in `group` moves within an area.
    pub(crate) fn has_other_within(&self, area: Area, group: Option<usize>) -> bool {
        (self.groups.iter()).any(|&(room, first)| room.meets(area) && Some(first) != group)
    }

    pub(crate) fn carrier(&self, includes_level: bool) -> Carrier<'_> {
        Carrier::new(self, self.bounds, includes_level)
    }

    fn add(&mut self, ground_move: &GroundMove) {
        let (platform, index) = (&ground_move.platform, self.movers.len());
        let regions = &self.ground.regions;
        let mut is_known = !platform.regions.is_empty();
        for slot in platform.regions.iter().map(|&id| regions.slot_of(id)) {
            is_known &= slot.is_some_and(|slot| regions.all()[slot as usize].is_known());
            self.by_slot.extend(slot.map(|slot| (slot, index)));
        }
        let mut mover = Mover {
            shift: ground_move.shift(),
            placement: platform.placement,
            bounds: platform.bounds,
            group: index,
            is_known,
        };
        let is_alike = |it: &&mut (Area, usize)| self.movers[it.1].shift.is_same_as(&mover.shift);
        match self.groups.iter_mut().find(is_alike) {
            Some((room, first)) => (*room, mover.group) = (room.union(mover.reach()), *first),
            None => self.groups.push((mover.reach(), index)),
        }
        self.bounds = self.bounds.union(mover.reach());
        self.movers.push(mover);
    }

    fn is_jump(&self, index: usize) -> bool {
        let mover = &self.movers[index];
        mover.shift.is_jump_at(mover.centre())
    }

    #[inline]
    fn mover_at(&self, place: Vec3) -> Option<usize> {
        if let Some(&(_, index)) = self
            .on_links
            .iter()
            .find(|(man, _)| man.abs_diff_eq(place, WITH_HIM))
        {
            return Some(index);
        }
        let is_near = self.groups.iter().any(|(room, _)| room.contains(place));
        match is_near && !(self.elsewhere.is_some() && self.groups.len() == 1) {
            true => self.search(place),
            false => self.elsewhere,
        }
    }

    /// The mesh has the first word, and a platform's bounds speak for where there is none.
    fn search(&self, place: Vec3) -> Option<usize> {
        let mover_of = |slot| self.by_slot.get(&slot).copied();
        if let Some(slot) = self.slot_underfoot(place) {
            return mover_of(slot);
        }
        let around = (0..self.movers.len()).filter(|&index| self.movers[index].encloses(place));
        let enclosing = cheapest(around, |&index| self.movers[index].size());
        let is_unsure = match enclosing {
            Some(index) => !self.movers[index].is_known,
            None => self.ground.is_unknown(place),
        };
        match self.slot_beside(place).filter(|_| !is_unsure) {
            Some(slot) => mover_of(slot),
            None => enclosing.or(self.gaps),
        }
    }

    fn slot_underfoot(&self, place: Vec3) -> Option<u32> {
        let gaps = self.ground.regions.at(place).flat_map(|(slot, region)| {
            let own = region.spec.placement.to_local(place);
            (region.mesh.tiles_near(own.xz()))
                .filter(move |tile| tile.contains(own.xz()))
                .map(move |tile| (slot, (tile.surface_at(own.xz()).y - own.y).abs()))
        });
        self.nearest(gaps.filter(|&(_, gap)| gap <= UNDERFOOT))
    }

    fn slot_beside(&self, place: Vec3) -> Option<u32> {
        let around = Area::around([place]).grown(BESIDE);
        let gaps = |(slot, region): (u32, &'a Region)| {
            let own = region.spec.placement.to_local(place);
            (region.tiles_within(around, u32::MAX)).filter_map(move |tile| {
                let spot = tile.nearest_to(own);
                let (aside, above) = (flat_distance(spot, own), own.y - spot.y);
                (aside <= BESIDE && (-BELOW..=ABOVE).contains(&above))
                    .then_some((slot, aside * SIDEWAYS + above.abs()))
            })
        };
        self.nearest(self.ground.regions.slots_within(around).flat_map(gaps))
    }

    fn nearest(&self, gaps: impl Iterator<Item = (u32, f32)>) -> Option<u32> {
        let cost = |&(slot, gap): &(u32, f32)| match self.by_slot.contains_key(&slot) {
            true => gap - TIE,
            false => gap,
        };
        Some(cheapest(gaps, cost)?.0)
    }
}

impl Shifts for MovingGround<'_> {
    fn shift_at(&self, place: Vec3) -> Option<&Shift> {
        Self::shift_at(self, place)
    }
}
