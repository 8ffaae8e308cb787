//! Encodes a video with ffmpeg, which reads the sound from a file and the frames from a pipe.

use std::fs::File;
use std::io::{BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Error, Result, anyhow, bail, ensure};
use glam::{UVec2, Vec2};
use image::RgbImage;
use tempfile::TempDir;

use crate::files;

pub const SAMPLE_RATE: u32 = 48_000;

pub struct Video {
    out: PathBuf,
    sound: BufWriter<File>,
    ffmpeg: Option<Child>,
    /// The video is made here, so that a failure or an interruption leaves nothing beside `out`.
    scratch: TempDir,
}

impl Video {
    /// Checks that ffmpeg is there and that `out` can be written, before anything is rendered.
    pub fn prepare(out: &Path) -> Result<Self> {
        let name = out.display();
        ensure!(out.extension().is_some() && !out.is_dir(), "{name}: name a file, such as run.mp4");
        match Command::new("ffmpeg").arg("-version").output() {
            Err(error) if error.kind() == ErrorKind::NotFound => bail!(
                "{name}: a video needs ffmpeg, which was not found; install it, or write stills with \
                 --out still-{{frame}}.png"
            ),
            outcome => drop(outcome?),
        }
        let describe = |error| files::describe_io_error(out, &error);
        let folder = std::path::absolute(out).map_err(describe)?.with_file_name("");
        tempfile::tempfile_in(folder).map_err(describe)?;
        let scratch = tempfile::tempdir()?;
        let sound = File::create(scratch.path().join("sound")).map_err(describe)?;
        Ok(Self { out: out.into(), sound: BufWriter::new(sound), ffmpeg: None, scratch })
    }

    pub fn add_sound(&mut self, samples: &[Vec2]) -> Result<()> {
        let bytes: Vec<u8> =
            samples.iter().flat_map(Vec2::to_array).flat_map(f32::to_le_bytes).collect();
        self.sound.write_all(&bytes).map_err(|error| files::describe_io_error(&self.out, &error))
    }

    /// Starts ffmpeg, once all the sound has been added. It leaves the sound out of a format that has none.
    pub fn start(&mut self, size: UVec2, fps: u32) -> Result<()> {
        self.sound.flush()?;
        let encoding = if files::has_extension(&self.out, &["gif"]) {
            "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse"
        } else if files::has_extension(&self.out, &["webp"]) {
            "-c:v libwebp -loop 0"
        } else {
            // Most players can only show 4:2:0 colour, which needs even sides.
            "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709"
        };
        let UVec2 { x: width, y: height } = size;
        let arguments = format!(
            "-loglevel error -f rawvideo -pixel_format rgb24 -video_size {width}x{height} -framerate {fps} \
             -i pipe: -f f32le -ar {SAMPLE_RATE} -ac 2 -i sound {encoding}"
        );
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.current_dir(&self.scratch).args(arguments.split(' ')).arg(self.scratch_name());
        let log = File::create(self.scratch.path().join("log"))?;
        self.ffmpeg = Some(ffmpeg.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log).spawn()?);
        Ok(())
    }

    pub fn add_frame(&mut self, picture: &RgbImage) -> Result<()> {
        let pipe = self.ffmpeg.as_mut().and_then(|ffmpeg| ffmpeg.stdin.as_mut());
        if pipe.is_some_and(|pipe| pipe.write_all(picture).is_ok()) {
            return Ok(());
        }
        self.wait();
        Err(self.failure())
    }

    pub fn finish(mut self) -> Result<()> {
        ensure!(self.wait(), self.failure());
        // The copy is renamed into place, so that a full disk harms no older file.
        let copy = self.out.with_file_name(format!(".{}.part", files::name_of(&self.out)));
        files::copy(&self.scratch.path().join(self.scratch_name()), &copy)
            .inspect_err(|_| drop(std::fs::remove_file(&copy)))?;
        files::move_path(&copy, &self.out)
    }

    /// The name is our own, so that ffmpeg cannot take any part of the user's for an option or a protocol.
    fn scratch_name(&self) -> PathBuf {
        Path::new("./film").with_extension(self.out.extension().unwrap_or_default())
    }

    /// Closes the pipe, and returns whether ffmpeg then ended well.
    fn wait(&mut self) -> bool {
        self.ffmpeg
            .take()
            .is_some_and(|mut ffmpeg| ffmpeg.wait().is_ok_and(|status| status.success()))
    }

    fn failure(&self) -> Error {
        let log = files::read_text(&self.scratch.path().join("log")).unwrap_or_default();
        anyhow!(
            "{}: ffmpeg could not write it: {}",
            self.out.display(),
            log.lines().next().unwrap_or("it stopped")
        )
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        self.wait();
    }
}
