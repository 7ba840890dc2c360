//! Drawing a floor plan outward from its origin, a few cells at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use glam::{IVec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::floor_plan::{CELL_SIDE, Cell, FloorPlan};
use crate::Area;
use crate::base::geometry::cheapest;
use crate::terrain::{Patch, Terrain};

/// About 10,000 square metres of open ground.
const MOST_CELLS: usize = 1600;
/// How far from the mesh an origin, or the end of a link, may be.
const LONGEST_SNAP: f32 = 2.5;

/// What a floor plan is of.
#[derive(Clone, Copy)]
pub struct Scope {
    pub origin: Vec3,
    /// Metres on foot.
    pub reach: f32,
    pub layers: u32,
}

struct Node {
    patch: Patch,
    /// Its cell, once its distance is settled.
    cell: Option<usize>,
    distance: f32,
    parent: usize,
}

/// Dijkstra's algorithm over patches, which are cut only as it comes to them.
pub struct Survey {
    scope: Scope,
    /// That of the terrain when it began.
    pub revision: u64,
    squares: FxHashMap<IVec2, Range<usize>>,
    nodes: Vec<Node>,
    /// The nodes at the two ends of each link, both ways round.
    passages: Vec<[usize; 2]>,
    open: BinaryHeap<Reverse<(u32, usize)>>,
    cells: Vec<Cell>,
}

impl Survey {
    pub fn new(scope: Scope, terrain: &Terrain) -> Self {
        let mut survey = Self {
            scope,
            revision: terrain.revision(),
            squares: FxHashMap::default(),
            nodes: Vec::new(),
            passages: Vec::new(),
            open: BinaryHeap::new(),
            cells: Vec::new(),
        };
        for passage in terrain.passages() {
            if passage.layers & scope.layers != 0
                && passage.ends[0].distance(scope.origin) < scope.reach
                && let [Some(a), Some(b)] = passage.ends.map(|end| survey.node_at(end, terrain))
            {
                survey.passages.extend([[a, b], [b, a]]);
            }
        }
        if let Some(start) = survey.node_at(scope.origin, terrain) {
            survey.nodes[start].distance = 0.0;
            survey.open.push(Reverse((0, start)));
        }
        survey
    }

    /// Settles cells until it is done or `budget` is spent.
    pub fn advance(&mut self, terrain: &Terrain, budget: &mut usize) {
        while *budget > 0
            && self.cells.len() < MOST_CELLS
            && let Some(Reverse((_, node))) = self.open.pop()
        {
            if self.nodes[node].cell.is_none() {
                self.settle(node, terrain);
                *budget -= 1;
            }
        }
    }

    pub fn finish(mut self, terrain: &Terrain) -> FloorPlan {
        self.advance(terrain, &mut { MOST_CELLS });
        FloorPlan::new(self.cells)
    }

    fn settle(&mut self, node: usize, terrain: &Terrain) {
        let (index, position) = (self.cells.len(), self.nodes[node].patch.centre);
        let mut adjoining = self.nodes_around(position, terrain);
        adjoining.retain(|&mut other| {
            other != node && self.nodes[other].patch.touches(&self.nodes[node].patch)
        });
        for &[from, to] in &self.passages {
            if from == node && to != node && !adjoining.contains(&to) {
                adjoining.push(to);
            }
        }

        let Node {
            distance, parent, ..
        } = self.nodes[node];
        let size = (self.nodes[node].patch.area / (CELL_SIDE * CELL_SIDE)).min(1.0);
        let mut cell = Cell {
            position,
            size,
            distance,
            parent,
            rank: 0,
            neighbours: SmallVec::new(),
        };
        for other in adjoining {
            let next = &mut self.nodes[other];
            let onward = distance + position.distance(next.patch.centre);
            if let Some(settled) = next.cell {
                cell.neighbours.push(settled as u32);
                self.cells[settled].neighbours.push(index as u32);
            } else if onward < next.distance.min(self.scope.reach) {
                (next.distance, next.parent) = (onward, index);
                self.open.push(Reverse((onward.to_bits(), other)));
            }
        }
        self.nodes[node].cell = Some(index);
        self.cells.push(cell);
    }

    fn node_at(&mut self, place: Vec3, terrain: &Terrain) -> Option<usize> {
        let gaps = self
            .nodes_around(place, terrain)
            .into_iter()
            .map(|it| (it, self.nodes[it].patch.gap_to(place)));
        cheapest(gaps.filter(|&(_, gap)| gap < LONGEST_SNAP), |&(_, gap)| gap).map(|(node, _)| node)
    }

    /// Those of a place's square and the eight round it.
    fn nodes_around(&mut self, place: Vec3, terrain: &Terrain) -> SmallVec<[usize; 16]> {
        let (middle, mut found) = ((place.xz() / CELL_SIDE).floor().as_ivec2(), SmallVec::new());
        for square in
            (0..9).map(|index| middle.saturating_add(IVec2::new(index % 3 - 1, index / 3 - 1)))
        {
            let nodes = self.squares.entry(square).or_insert_with(|| {
                let (low, first) = (square.as_vec2() * CELL_SIDE, self.nodes.len());
                let patches = terrain.ground.patches(
                    Area {
                        low,
                        high: low + CELL_SIDE,
                    },
                    self.scope.layers,
                );
                self.nodes.extend(patches.into_iter().map(|patch| Node {
                    patch,
                    cell: None,
                    distance: f32::INFINITY,
                    parent: 0,
                }));
                first..self.nodes.len()
            });
            found.extend(nodes.clone());
        }
        found
    }
}
