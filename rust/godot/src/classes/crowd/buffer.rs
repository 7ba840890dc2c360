//! A MultiMesh's instances, laid out as the renderer takes them.

use godot::classes::MultiMesh;
use godot::classes::multi_mesh::TransformFormat;
use godot::prelude::*;
use squad_ai_core::Pose;

use crate::dimension::Dimension;

/// Kept between frames, so as to allocate nothing.
#[derive(Default)]
pub struct Buffer {
    numbers: Vec<f32>,
    count: usize,
}

impl Buffer {
    pub fn push(
        &mut self,
        dimension: Dimension,
        Pose {
            position: at,
            facing: to,
        }: Pose,
        custom: [f32; 4],
    ) {
        self.count += 1;
        // The rows of a transform. A mesh faces +X in 2D, and -Z in 3D.
        match dimension {
            Dimension::Two => self
                .numbers
                .extend([to.x, -to.z, 0.0, at.x, to.z, to.x, 0.0, at.z]),
            Dimension::Three => self.numbers.extend([
                -to.z, 0.0, -to.x, at.x, 0.0, 1.0, 0.0, at.y, to.x, 0.0, -to.z, at.z,
            ]),
        }
        self.numbers.extend(custom);
    }

    /// Shows what was pushed since the last call, and nothing else.
    pub fn submit(&mut self, multimesh: &mut Gd<MultiMesh>, dimension: Dimension) {
        let (format, stride) = match dimension {
            Dimension::Two => (TransformFormat::TRANSFORM_2D, 12),
            Dimension::Three => (TransformFormat::TRANSFORM_3D, 16),
        };
        let count = std::mem::take(&mut self.count);
        let is_fit = multimesh.get_transform_format() == format
            && multimesh.is_using_custom_data()
            && !multimesh.is_using_colors();
        if !is_fit || count > multimesh.get_instance_count() as usize {
            // The layout can be changed only while it is empty.
            multimesh.set_instance_count(0);
            multimesh.set_transform_format(format);
            multimesh.set_use_colors(false);
            multimesh.set_use_custom_data(true);
            multimesh.set_instance_count((count + count / 8) as i32);
        }
        multimesh.set_visible_instance_count(count as i32);
        if count > 0 {
            self.numbers
                .resize(multimesh.get_instance_count() as usize * stride, 0.0);
            multimesh.set_buffer(&PackedFloat32Array::from(self.numbers.as_slice()));
        }
        self.numbers.clear();
    }
}
