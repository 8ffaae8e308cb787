//! Makes glibc give freed memory back to the operating system. With another C library, these
//! functions do nothing.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code)]
mod glibc {
    use std::ffi::c_int;

    pub const M_MMAP_THRESHOLD: c_int = -3;

    // SAFETY: these are the signatures in glibc, and neither function takes a pointer.
    unsafe extern "C" {
        pub safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        pub safe fn malloc_trim(bytes_to_keep: usize) -> c_int;
    }
}

/// Has glibc map blocks of 1 MiB or more separately, so that freeing one returns it. By default that
/// threshold rises to 32 MiB as large blocks are freed, and a scene's maps and meshes then fragment the
/// heap. Call this before any other thread starts.
pub fn set_mmap_threshold() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::mallopt(glibc::M_MMAP_THRESHOLD, 1 << 20);
}

/// glibc keeps what each thread frees for that thread to use again. Every scene is built by other
/// threads, so after a few changes of city, quality or assets it would be keeping a gigabyte.
pub fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::malloc_trim(0);
}
