//! Opens the GPU, reports its errors as `Result`s, and has helpers that make common objects.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, RwLock};

use anyhow::{Context, Result, anyhow, bail};
use wgpu::util::DeviceExt;

/// The size of the blocks of GPU memory that buffers and textures share (bytes). A block is freed only
/// when it is empty, so blocks are small: one buffer that outlives a scene holds its whole block.
const MEMORY_BLOCK_SIZE: u64 = 8 << 20;

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first error that the device reported. Without a handler, wgpu would panic.
    fault: Arc<OnceLock<String>>,
    made: Arc<AtomicU64>,
    /// Uploads hold this for reading, and configuring a surface holds it for writing.
    upload_lock: Arc<RwLock<()>>,
}

impl Gpu {
    pub fn headless() -> Result<Self> {
        Self::open(
            &Self::instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
            None,
        )
    }

    /// The game is played in a development build, so the driver's slow validation layers are left off
    /// unless `WGPU_VALIDATION=1` asks for them.
    pub fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        let flags = (descriptor.flags - wgpu::InstanceFlags::VALIDATION).with_env();
        wgpu::Instance::new(wgpu::InstanceDescriptor { flags, ..descriptor })
    }

    /// Opens the fastest adapter that can draw to `surface`. If that will not start, another is tried,
    /// since one card has an adapter for each back end, and only one of its drivers may be at fault.
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self> {
        let preferences = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&preferences))
            .map_err(|_| Self::no_adapter())?;
        let failed = adapter.get_info();
        Self::start(adapter).or_else(|error| {
            let mut others = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
            others.retain(|other| {
                other.get_info() != failed
                    && surface.is_none_or(|it| other.is_surface_supported(it))
            });
            others.sort_by_key(|other| other.get_info().device_type == wgpu::DeviceType::Cpu);
            let Some(gpu) = others.into_iter().find_map(|other| Self::start(other).ok()) else {
                return Err(error);
            };
            log::warn!("{error:#}. {} is used instead", gpu.name());
            Ok(gpu)
        })
    }

    fn start(adapter: wgpu::Adapter) -> Result<Self> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("Grapnel"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::Manual {
                suballocated_device_memory_block_size: MEMORY_BLOCK_SIZE..MEMORY_BLOCK_SIZE,
            },
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .with_context(|| {
                format!("{} will not start; update its driver", adapter.get_info().name)
            })?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| error.to_string());
        }));
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| format!("the device was lost ({message})"));
        });
        Ok(Self {
            adapter,
            device,
            queue,
            fault,
            made: Arc::default(),
            upload_lock: Arc::default(),
        })
    }

    pub fn no_adapter() -> anyhow::Error {
        let advice = match std::env::consts::OS {
            "windows" => "install the latest driver from the maker of your graphics card",
            "macos" => "the game needs a Mac that supports Metal",
            _ => {
                "install a Vulkan or OpenGL driver (on Debian, libvulkan1 and mesa-vulkan-drivers)"
            }
        };
        anyhow!("no graphics adapter was found; {advice}, and check WGPU_BACKEND if it is set")
    }

    /// Runs `work`, which may submit to the queue. A background thread must submit only in here,
    /// because wgpu fails `Surface::configure` if another thread submits during that call.
    pub fn upload<T>(&self, work: impl FnOnce() -> T) -> T {
        let _guard = self.upload_lock.read();
        work()
    }

    /// Configures `surface` and returns true, unless an upload is under way. Never waits for one.
    pub fn try_configure(
        &self,
        surface: &wgpu::Surface,
        config: &wgpu::SurfaceConfiguration,
    ) -> bool {
        self.upload_lock.try_write().map(|_guard| surface.configure(&self.device, config)).is_ok()
    }

    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({:?})", info.name, info.backend)
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Whether the adapter runs compute shaders, which an old OpenGL does not.
    pub fn has_compute(&self) -> bool {
        self.adapter
            .get_downlevel_capabilities()
            .flags
            .contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
    }

    /// Returns the device, and counts one more object made. Every buffer, texture, bind group,
    /// shader and pipeline is made through this, so that [`Self::objects_made`] is accurate.
    pub(super) fn counted_device(&self) -> &wgpu::Device {
        self.made.fetch_add(1, Ordering::Relaxed);
        &self.device
    }

    pub fn objects_made(&self) -> u64 {
        self.made.load(Ordering::Relaxed)
    }

    /// Waits until the GPU has finished all submitted work.
    pub fn finish(&self) -> Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        self.check()
    }

    /// The longest side that a texture can have (pixels).
    pub fn largest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Fails if anything has gone wrong on the device.
    pub fn check(&self) -> Result<()> {
        if let Some(fault) = self.fault.get() {
            bail!("{} failed; try a lower --quality or --size: {fault}", self.name());
        }
        Ok(())
    }

    pub(super) fn buffer<T: bytemuck::Pod>(
        &self,
        label: &str,
        usage: wgpu::BufferUsages,
        contents: &[T],
    ) -> wgpu::Buffer {
        self.counted_device().create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some(label),
            contents: bytemuck::cast_slice(contents),
            usage: usage | wgpu::BufferUsages::COPY_DST,
        })
    }

    pub(super) fn write<T: bytemuck::Pod>(&self, buffer: &wgpu::Buffer, value: &T) {
        self.queue.write_buffer(buffer, 0, bytemuck::bytes_of(value));
    }

    /// Makes a bind group whose bindings are numbered from 0, in the order of `resources`.
    pub(super) fn bind_group(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource],
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        self.counted_device().create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        })
    }

    /// Makes a layout whose bindings are numbered from 0, in the order of `kinds`.
    pub(super) fn bind_group_layout(
        &self,
        label: &str,
        kinds: &[wgpu::BindingType],
    ) -> wgpu::BindGroupLayout {
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
        self.counted_device().create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &entries,
        })
    }
}
