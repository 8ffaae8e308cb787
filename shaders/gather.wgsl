// Copies the instances that a frame draws into one vertex buffer. The city's instances stay on the
// GPU, so only an index is uploaded for each.

// The bytes of a `frame::Instance`.
struct InstanceBytes {
    words: array<vec4u, 4>,
}

// An index with this bit is of an instance that was uploaded for this frame.
const UPLOADED = 0x80000000u;
const GATHER_GROUP_SIZE = 64u;

@group(0) @binding(0) var<storage> indices: array<u32>;
@group(0) @binding(1) var<storage> resident: array<InstanceBytes>;
@group(0) @binding(2) var<storage> uploaded: array<InstanceBytes>;
@group(0) @binding(3) var<storage, read_write> gathered: array<InstanceBytes>;

// The last group may copy a few instances that no draw reads.
@compute @workgroup_size(GATHER_GROUP_SIZE)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    let index = indices[id.x];
    if index >= UPLOADED {
        gathered[id.x] = uploaded[index - UPLOADED];
    } else {
        gathered[id.x] = resident[index];
    }
}
