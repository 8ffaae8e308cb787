//! Chooses which files to download, from the API's `info` and `files` replies about an asset.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use md5::{Digest, Md5};
use serde::Deserialize;
use serde_json::Value;

use crate::assets::credit::Credit;
use crate::assets::naming::match_keywords;
use crate::assets::role::Role;
use crate::assets::scan::ScanFiles;
use crate::files;

/// The resolutions to ask for, in order of preference. The first is what the game draws at its
/// highest quality.
const SKY_SIZES: &[&str] = &["4k", "2k", "1k"];
const MAP_SIZES: &[&str] = &["1k", "2k", "4k"];

pub struct DownloadPlan {
    pub role: Role,
    pub credit: Credit,
    pub downloads: Vec<Download>,
}

/// One file, as the API describes it.
#[derive(Clone, Deserialize)]
pub struct Download {
    pub url: String,
    pub size: u64,
    md5: String,
    /// Where the file is saved, relative to the asset's folder.
    #[serde(skip)]
    pub path: PathBuf,
    /// The other files of a model, by their paths.
    #[serde(default)]
    include: BTreeMap<String, Download>,
}

impl DownloadPlan {
    pub fn new(
        id: &str,
        requested_role: Option<Role>,
        info: &Value,
        file_list: &Value,
    ) -> Result<Self> {
        let (roles, downloads): (&[Role], _) = match info["type"].as_u64() {
            Some(0) => (&[Role::Sky], vec![pick(&file_list["hdri"], SKY_SIZES, &["hdr", "exr"])?]),
            Some(1) => (&Role::SCANS, scan_downloads(file_list)?),
            Some(2) => (&Role::PROPS, model_downloads(file_list)?),
            _ => bail!("the reply is not about a sky, a texture or a model; check --api"),
        };
        let role = requested_role.unwrap_or_else(|| guess_role(id, info, roles));
        ensure!(
            roles.contains(&role),
            "it cannot go in {}; it belongs in {}",
            role.folder(),
            roles.iter().map(|role| role.folder()).collect::<Vec<_>>().join(", ")
        );
        let printable = |text: &str| text.replace(char::is_control, "");
        let credit = Credit {
            name: printable(info["name"].as_str().unwrap_or(id)),
            authors: info["authors"]
                .as_object()
                .into_iter()
                .flat_map(|authors| authors.keys())
                .map(|name| printable(name))
                .collect(),
            source: format!("https://polyhaven.com/a/{id}"),
            licence: "CC0".into(),
            size: info["dimensions"][0]
                .as_f64()
                .filter(|_| roles == Role::SCANS)
                .map(|millimetres| millimetres.round() / 1000.0),
        };
        Ok(Self { role, credit, downloads })
    }
}

impl Download {
    /// Whether `folder` already has this file, with the right checksum.
    pub fn is_intact_in(&self, folder: &Path) -> bool {
        files::read(&folder.join(&self.path), self.size).is_ok_and(|bytes| self.matches(&bytes))
    }

    pub fn matches(&self, bytes: &[u8]) -> bool {
        let digest: String = Md5::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        digest.eq_ignore_ascii_case(&self.md5)
    }

    /// Sets `path`, and refuses a name that would leave the asset's folder.
    fn saved_as(self, name: &str) -> Result<Self> {
        let path = files::safe_relative_path(name)
            .filter(|path| path.file_name().is_some() && !files::is_hidden(path));
        let path = path.ok_or_else(|| anyhow!("the reply names a file {name:?}, outside the asset's folder; do not trust this server"))?;
        ensure!(
            self.size <= files::MAX_ASSET_BYTES,
            "{} is over the limit of 2 GiB",
            path.display()
        );
        Ok(Self { path, ..self })
    }
}

/// Returns the first combination of `sizes` and `formats` that `offers` has.
fn pick(offers: &Value, sizes: &[&str], formats: &[&str]) -> Result<Download> {
    let mut wanted =
        sizes.iter().flat_map(|size| formats.iter().map(move |format| &offers[size][format]));
    let found = wanted
        .find(|offer| offer.is_object())
        .context("the reply offers it in no format that the game reads")?;
    let download = Download::deserialize(found)
        .context("the reply lacks a file's address, size or checksum")?;
    let name = download
        .url
        .split(['?', '#'])
        .next()
        .and_then(|url| url.rsplit('/').next())
        .unwrap_or_default();
    let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy().into_owned();
    download.saved_as(&name)
}

/// The API's keys for maps vary between assets, so maps are recognised by their file names.
fn scan_downloads(file_list: &Value) -> Result<Vec<Download>> {
    let is_offered = |offers: &&Value| MAP_SIZES.iter().any(|size| offers[size]["jpg"].is_object());
    let offered =
        file_list.as_object().into_iter().flat_map(|maps| maps.values()).filter(is_offered);
    let mut downloads =
        offered.map(|offers| pick(offers, MAP_SIZES, &["jpg"])).collect::<Result<Vec<_>>>()?;
    let mut paths: Vec<PathBuf> = downloads.iter().map(|download| download.path.clone()).collect();
    paths.sort();
    let scans = ScanFiles::gather(&paths, &mut Vec::new());
    let needed = scans.first().context("the reply offers no colour map")?.fewest_files();
    downloads.retain(|download| needed.contains(&&download.path));
    Ok(downloads)
}

fn model_downloads(file_list: &Value) -> Result<Vec<Download>> {
    let main = pick(&file_list["gltf"], MAP_SIZES, &["gltf"])?;
    main.include
        .clone()
        .into_iter()
        .map(|(name, download)| download.saved_as(&name))
        .chain([Ok(main)])
        .collect()
}

fn guess_role(id: &str, info: &Value, roles: &[Role]) -> Role {
    let keywords = [
        (Role::Facade, "wall facade cladding"),
        (Role::Road, "asphalt"),
        (Role::Roof, "roof gravel bitumen"),
        (Role::Metal, "metal iron steel"),
        (Role::Pavement, "pavement paving cobble floor"),
        (Role::StreetProp, "street road hydrant bench barrier lamp"),
    ];
    let suggested_by = |text: &str| {
        match_keywords(text, keywords.into_iter().filter(|(role, _)| roles.contains(role)))
    };
    suggested_by(id).or_else(|| suggested_by(&info["categories"].to_string())).unwrap_or(roles[0])
}
