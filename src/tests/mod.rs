//! Tests that span modules. Those of one module are beside it, and those of the binary in tests/.

mod city;
mod course_formats;
pub mod gameplay;
mod rendering;
