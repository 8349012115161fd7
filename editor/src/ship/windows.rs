//! Gives a copy of the Windows player a game's icon, name and version.

use editpe::types::{VersionU16, VersionU32};
use editpe::{Image, ResourceError, ToIcon, VersionInfo, VersionStringTable};
use std::error::Error;
use triptych_player::pack::package::Package;
use triptych_player::pack::picture;

const ICON_SIDES: [u32; 5] = [256, 64, 48, 32, 16];
/// US English, in UTF-16. Windows looks for this one whatever the user's language is.
const LANGUAGE: VersionU16 = VersionU16 { major: 0x0409, minor: 0x04b0 };
/// A resource's lengths are 16 bits.
const LONGEST_TEXT: usize = 200;

/// Each is an entry of an icon's directory, and then a PNG.
struct Icons(Vec<Vec<u8>>);

impl ToIcon for Icons {
    fn icons(&self) -> Result<Vec<Vec<u8>>, ResourceError> {
        Ok(self.0.clone())
    }
}

/// The first four numbers in a text such as `v1.2 beta 3`.
fn version_number(text: &str) -> VersionU32 {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
    let [a, b, c, d] = [(); 4]
        .map(|()| u32::from(numbers.next().map_or(0, |part| part.parse().unwrap_or(u16::MAX))));
    VersionU32 { major: a << 16 | b, minor: c << 16 | d }
}

pub fn brand(program: &[u8], package: &Package) -> Result<Vec<u8>, Box<dyn Error>> {
    let (about, (picture, sheet)) =
        (&package.game.about, package.assets()?.decoded(package.game.icon()));
    let icon = |side: u32| {
        let png = picture::encode_png(&picture.icon(&sheet, side))?;
        // A side of 256 is written as 0. Then come one plane, of 32 bits a pixel.
        let entry = [side as u8, side as u8, 0, 0, 1, 0, 32, 0];
        Ok([&entry[..], &(png.len() as u32).to_le_bytes(), &[0, 0], &png].concat())
    };
    let icons = ICON_SIDES.into_iter().map(icon).collect::<Result<_, Box<dyn Error>>>()?;
    let strings = [
        ("FileDescription", &about.title),
        ("ProductName", &about.title),
        ("FileVersion", &about.version),
        ("ProductVersion", &about.version),
    ];
    let line =
        |text: &str| text.replace(char::is_control, " ").chars().take(LONGEST_TEXT).collect();
    let strings = strings.into_iter().map(|(key, text)| (key.to_owned(), line(text))).collect();
    let mut version = VersionInfo {
        strings: vec![VersionStringTable { key: "040904b0".into(), strings }],
        vars: vec![LANGUAGE],
        ..VersionInfo::default()
    };
    version.info.file_version = version_number(&about.version);
    version.info.product_version = version.info.file_version;
    let mut image = Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.remove_main_icon()?;
    resources.set_main_icon(Icons(icons))?;
    resources.set_version_info(&version)?;
    image.set_resource_directory(resources)?;
    Ok(image.data().to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_is_its_first_four_numbers() {
        let halves = |text| {
            let VersionU32 { major, minor } = version_number(text);
            [major, minor]
        };
        assert_eq!(halves("v1.2 beta 3"), [0x1_0002, 0x3_0000]);
        assert_eq!(halves("20270104.1.2.3.4"), [0xffff_0001, 0x2_0003]);
        assert_eq!(halves("jam build"), [0, 0]);
    }
}
