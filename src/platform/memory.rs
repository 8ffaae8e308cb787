//! Gives freed memory back to the operating system.

/// glibc keeps what each thread frees for that thread to use again. Every scene is built by other
/// threads, so after a few changes of city, quality or assets it would be keeping a gigabyte.
#[cfg_attr(all(target_os = "linux", target_env = "gnu"), expect(unsafe_code))]
pub fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: this is the signature in glibc, and the function takes no pointer.
        unsafe extern "C" {
            safe fn malloc_trim(bytes_to_keep: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
