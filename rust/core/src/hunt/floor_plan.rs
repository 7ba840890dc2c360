//! The ground within a walk of one place, as a graph of cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;
use smallvec::SmallVec;

use crate::base::geometry::{by_cost, cheapest, direction, turn_between};

/// The side of the squares that cells are cut from.
pub const CELL_SIDE: f32 = 2.5;
/// A way out leads to at least this many cells.
const LEAST_BEYOND: u32 = 16;
const WAYS_OUT_APART: f32 = 8.0;

pub struct Cell {
    pub position: Vec3,
    /// Its share of a whole square.
    pub size: f32,
    /// Metres on foot from the origin.
    pub distance: f32,
    /// The cell before it on the way from the origin.
    pub(super) parent: usize,
    /// Its place in a tour that finishes each branch before the next. A sector is a run of these.
    pub rank: usize,
    pub(super) neighbours: SmallVec<[u32; 8]>,
}

/// Its cells are in order of distance, so the first is the origin and each comes after its parent.
#[derive(Default)]
pub struct FloorPlan {
    pub(super) cells: Vec<Cell>,
}

impl FloorPlan {
    pub(super) fn new(cells: Vec<Cell>) -> Self {
        let mut plan = Self { cells };
        plan.rank_cells();
        plan
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> + Clone {
        self.cells[index].neighbours.iter().map(|&it| it as usize)
    }

    /// The cell that a place is in. `is_open` says whether nothing parts the place from a cell's middle.
    pub fn cell_at(&self, place: Vec3, is_open: impl Fn(Vec3) -> bool) -> Option<usize> {
        let near = (self.cells.iter().map(|cell| cell.position).enumerate())
            .filter(|(_, it)| it.distance(place) < 1.5 * CELL_SIDE);
        let cost = |&(_, it): &(usize, Vec3)| {
            it.distance(place) + if is_open(it) { 0.0 } else { 2.0 * CELL_SIDE }
        };
        cheapest(near, cost).map(|(index, _)| index)
    }

    /// Metres on foot from one cell to each, or infinity beyond `limit`.
    pub fn distances_from(&self, start: usize, limit: f32) -> Vec<f32> {
        let mut distances = vec![f32::INFINITY; self.cells.len()];
        // The bits of positive floats sort as the floats do.
        let mut open = BinaryHeap::from([Reverse((0, start))]);
        distances[start] = 0.0;
        while let Some(Reverse((bits, index))) = open.pop() {
            let (so_far, here) = (f32::from_bits(bits), self.cells[index].position);
            for next in self
                .neighbours(index)
                .filter(|_| so_far <= distances[index])
                .collect::<SmallVec<[_; 8]>>()
            {
                let distance = so_far + here.distance(self.cells[next].position);
                if distance < distances[next].min(limit) {
                    distances[next] = distance;
                    open.push(Reverse((distance.to_bits(), next)));
                }
            }
        }
        distances
    }

    /// The doors and other narrows, the one that leads to the most ground first.
    pub fn ways_out(&self) -> impl Iterator<Item = usize> {
        let beyond = self.branch_sizes();
        let candidates = (1..self.cells.len())
            .filter(|&index| beyond[index] >= LEAST_BEYOND)
            .collect();
        let mut taken: Vec<Vec3> = Vec::new();
        by_cost(candidates, |&index| -(beyond[index] as f32))
            .into_iter()
            .filter(move |&index| {
                let position = self.cells[index].position;
                let is_new = taken
                    .iter()
                    .all(|it| it.distance(position) > WAYS_OUT_APART)
                    && self.is_narrow(index);
                taken.extend(is_new.then_some(position));
                is_new
            })
    }

    /// The way back toward the origin from a cell.
    pub fn inward(&self, index: usize) -> Vec3 {
        let cell = &self.cells[index];
        direction(cell.position, self.cells[cell.parent].position)
    }

    /// A door may lie across the line between two squares, and so take two cells to stop.
    fn is_narrow(&self, index: usize) -> bool {
        let beside = self.neighbours(index).filter(|&other| {
            other != self.cells[index].parent && self.cells[other].parent != index
        });
        beside
            .chain([index])
            .any(|other| self.is_split_by([index, other]))
    }

    /// Whether the cells round these fall into groups that do not touch.
    fn is_split_by(&self, plug: [usize; 2]) -> bool {
        let mut ring: Vec<usize> = plug
            .iter()
            .flat_map(|&it| self.neighbours(it))
            .filter(|it| !plug.contains(it))
            .collect();
        let mut open = Vec::from_iter(ring.pop());
        while let Some(index) = open.pop() {
            open.extend(
                ring.extract_if(.., |&mut it| self.neighbours(index).any(|next| next == it)),
            );
        }
        !ring.is_empty()
    }

    /// For each cell, how many are reached by way of it, itself included.
    fn branch_sizes(&self) -> Vec<u32> {
        let mut sizes = vec![1; self.cells.len()];
        for index in (1..self.cells.len()).rev() {
            sizes[self.cells[index].parent] += sizes[index];
        }
        sizes
    }

    /// Takes each cell's branches from left to right, so that a run of ranks is one piece of ground.
    fn rank_cells(&mut self) {
        let (mut open, mut rank) = (Vec::from_iter((!self.cells.is_empty()).then_some(0)), 0);
        while let Some(index) = open.pop() {
            self.cells[index].rank = rank;
            rank += 1;
            let onward = (-self.inward(index)).normalize_or(Vec3::X);
            let children = self
                .neighbours(index)
                .filter(|&it| it > index && self.cells[it].parent == index);
            open.extend(by_cost(children.collect(), |&child| {
                turn_between(onward, -self.inward(child))
            }));
        }
    }
}
