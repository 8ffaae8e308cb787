//! Simplifies a model to a triangle budget with meshopt.

use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::model::{PropModel, PropVertex};

impl PropModel {
    pub fn triangles(&self) -> usize {
        self.parts.iter().map(|part| part.indices.len() / 3).sum()
    }

    /// Reduces the model to at most `budget` triangles. Each part keeps the same fraction of its
    /// own.
    pub fn simplify(&mut self, budget: usize) {
        let total = self.triangles();
        if total <= budget {
            return;
        }
        for part in &mut self.parts {
            let Ok(positions) = VertexDataAdapter::new(
                bytemuck::cast_slice(&part.vertices),
                size_of::<PropVertex>(),
                0,
            ) else {
                continue;
            };
            let wanted = (part.indices.len() / 3 * budget / total) * 3;
            // The first attempt keeps UV seams, and the second may cross them. The last resort
            // ignores topology.
            let mut attempts =
                [SimplifyOptions::None, SimplifyOptions::Permissive | SimplifyOptions::Prune]
                    .into_iter()
                    .map(|options| {
                        meshopt::simplify(&part.indices, &positions, wanted, 0.05, options, None)
                    });
            let mut indices =
                attempts.find(|indices| (1..=wanted).contains(&indices.len())).unwrap_or_else(
                    || meshopt::simplify_sloppy(&part.indices, &positions, wanted, 1.0, None),
                );
            meshopt::optimize_vertex_cache_in_place(&mut indices, part.vertices.len());
            part.vertices = meshopt::optimize_vertex_fetch(&mut indices, &part.vertices);
            part.indices = indices;
        }
        self.parts.retain(|part| !part.indices.is_empty());
    }
}
