//! Chooses the layer of an OpenEXR file that holds its picture. A render has a layer for each pass.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use exr::meta::attribute::Text;
use exr::meta::header::Header;

pub struct Layer {
    /// The index of the header that the channels are in.
    pub part: usize,
    /// The full names of the red, green and blue channels, or of the only channel of a grey layer.
    pub channels: Vec<Text>,
}

/// What renderers call the finished picture, in lower case.
const FINAL_PASSES: [&str; 4] = ["combined", "beauty", "rgba", "rgb"];

impl Layer {
    /// Returns the layer with no name, or else the final pass, or else the only layer. Colour is
    /// preferred to grey, because a bare grey channel beside a render is its depth or a mask.
    pub fn choose(headers: &[Header]) -> Result<Self> {
        let mut groups: BTreeMap<(usize, String), BTreeMap<String, Text>> = BTreeMap::new();
        for (part, header) in headers.iter().enumerate() {
            let part_name = header.own_attributes.layer_name.as_ref().map(Text::to_string);
            for channel in &header.channels.list {
                let name = channel.name.to_string();
                let (layer, letter) = name
                    .rsplit_once('.')
                    .unwrap_or((part_name.as_deref().unwrap_or_default(), &name));
                let group = groups.entry((part, layer.to_owned())).or_default();
                group.insert(letter.to_uppercase(), channel.name.clone());
            }
        }

        for pick in [color_channels, grey_channel] {
            let mut layers: Vec<(&str, Self)> = groups
                .iter()
                .filter_map(|((part, name), group)| {
                    Some((name.as_str(), Self { part: *part, channels: pick(group)? }))
                })
                .collect();
            let is_final = |name: &str| {
                let pass = name.rsplit('.').next().unwrap_or_default();
                FINAL_PASSES.contains(&pass.to_lowercase().as_str())
            };
            let chosen = (layers.iter().position(|(name, _)| name.is_empty()))
                .or(layers.iter().position(|(name, _)| is_final(name)))
                .or((layers.len() == 1).then_some(0));
            match chosen {
                Some(index) => return Ok(layers.swap_remove(index).1),
                None if layers.is_empty() => {}
                None => bail!(
                    "none of its layers {:?} is called Combined; save the one to use as an RGB EXR",
                    layers.iter().map(|(name, _)| name).collect::<Vec<_>>()
                ),
            }
        }
        bail!(
            "its channels {:?} are neither RGB nor grey; save it as an RGB EXR",
            groups.values().flat_map(BTreeMap::keys).collect::<Vec<_>>()
        )
    }
}

fn color_channels(group: &BTreeMap<String, Text>) -> Option<Vec<Text>> {
    ["R", "G", "B"].into_iter().map(|letter| group.get(letter).cloned()).collect()
}

fn grey_channel(group: &BTreeMap<String, Text>) -> Option<Vec<Text>> {
    let channels = group.iter().filter(|(letter, _)| *letter != "A" || group.len() == 1);
    Some(channels.map(|(_, name)| name.clone()).collect::<Vec<_>>()).filter(|it| it.len() == 1)
}
