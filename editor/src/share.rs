//! A level as a link. The level, its game's tuning and its proof are all in the fragment, which a
//! browser sends to no server.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use std::collections::BTreeMap;
use std::io::Read;
use triptych_core::model::game::{About, Game};
use triptych_player::archive;
use triptych_player::files::FileError;
use triptych_player::logging::OrLog;
use triptych_player::pack::Files;
use triptych_player::pack::package::{Package, proof_name};
use triptych_player::pack::publish::Published;

const MARK: &str = "#level=";
const FORMAT: &str = "1";
/// In characters. Browsers take more, but mail and forums begin to cut a link short.
pub const LONGEST_MADE: usize = 32_000;
const LONGEST_READ: usize = 256_000;
const MOST_BYTES: u64 = 4 << 20;

/// One level, as a game of its own that has nothing private in it, and its proof if that wins.
pub struct SharedLevel {
    pub files: Files,
    proof: String,
}

pub struct Fragment {
    text: String,
    /// The level has a proof, which did not fit.
    pub lacks_proof: bool,
}

impl SharedLevel {
    pub fn of(package: &Package, file: &str) -> Result<Self, FileError> {
        Game::can_list(file).map_err(|_| {
            FileError::new(file, "cannot be shared under this name; give it one like level.ron")
        })?;
        let mut game = Game { id: None, levels: vec![file.into()], ..package.game.clone() };
        // A link opens in the level, so what only the title and the ending show can stay behind.
        let About {
            icon,
            title_picture,
            title_screen,
            menu_tune,
            story,
            ending,
            ending_picture,
            ..
        } = About::default();
        game.about = About {
            icon,
            title_picture,
            title_screen,
            menu_tune,
            story,
            ending,
            ending_picture,
            ..game.about
        };
        let mut files = Published::of(&Package { game, pack: package.pack.clone() })?.files;
        let (level, proof) = (package.level(file)?, proof_name(file));
        let run = package.proof(file).or_debug("the proof is left out").flatten();
        let tuning = &package.game.tuning;
        // One that was recorded on this very level needs no replaying, which a page would wait for.
        if !run
            .is_some_and(|run| run.level == level.fingerprint(tuning) || run.proves(&level, tuning))
        {
            files.0.remove(&proof);
        }
        Ok(Self { files, proof })
    }

    pub fn has_proof(&self) -> bool {
        self.files.0.contains_key(&self.proof)
    }

    /// `None` if even the level without its proof does not fit.
    pub fn fragment(&self) -> Option<Fragment> {
        let without = |lacks_proof: bool| {
            let files =
                self.files.0.iter().filter(|(name, _)| !lacks_proof || **name != self.proof);
            Some(Fragment {
                text: encode(files.map(|(name, bytes)| (&**name, &**bytes)).collect())?,
                lacks_proof,
            })
        };
        without(false).or_else(|| without(true))
    }
}

fn encode(files: BTreeMap<&str, &[u8]>) -> Option<String> {
    let bytes = files.values().map(|bytes| bytes.len() as u64).sum::<u64>();
    let plain = (bytes < MOST_BYTES - 4096).then(|| postcard::to_stdvec(&files).ok())??;
    let mut packed = Vec::new();
    let encoder = ZlibEncoder::new(&plain[..], Compression::best());
    encoder.take(LONGEST_MADE as u64).read_to_end(&mut packed).ok()?;
    let text = format!("{MARK}{FORMAT}.{}", URL_SAFE_NO_PAD.encode(packed));
    (text.len() <= LONGEST_MADE).then_some(text)
}

impl Fragment {
    /// `address` is that of the editor on the web.
    pub fn link(&self, address: &str) -> Result<String, &'static str> {
        let address = address.trim().split('#').next().unwrap_or_default();
        let host = address.split_once("://").filter(|(scheme, _)| {
            ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known))
        });
        match host {
            Some((_, host)) if !host.is_empty() && !host.contains(char::is_whitespace) => {
                Ok(format!("{address}{}", self.text))
            }
            _ => Err("The address must begin with https:// or http://, and have no spaces."),
        }
    }
}

pub fn is_link(text: &str) -> bool {
    text.trim().split_once(MARK).is_some_and(|(address, _)| {
        !address.contains(char::is_whitespace) && (address.is_empty() || address.contains("://"))
    })
}

/// The game of one level that a link holds.
pub fn read(link: &str) -> Result<Package, FileError> {
    let refusal = |cause: &str| FileError::new("The link", cause);
    let cut_short =
        || refusal("is damaged, or has been cut short; ask for it again, or for a file");
    if link.len() > LONGEST_READ {
        return Err(refusal("is past the limit of 256,000 characters"));
    }
    let fragment = link.split_once(MARK).and_then(|(_, fragment)| fragment.split_once('.'));
    let (format, text) = fragment.ok_or_else(cut_short)?;
    if format != FORMAT {
        return Err(refusal("was made by a later version of Triptych"));
    }
    // Mail folds long lines, and a sentence's full stop or bracket gets copied with a link.
    let text = text.replace(char::is_whitespace, "");
    let packed = URL_SAFE_NO_PAD
        .decode(text.trim_end_matches(['.', ',', ')', '>']))
        .map_err(|_| cut_short())?;
    let mut plain = Vec::new();
    let mut decoder = ZlibDecoder::new(&packed[..]).take(MOST_BYTES + 1);
    decoder.read_to_end(&mut plain).map_err(|_| cut_short())?;
    if plain.len() as u64 > MOST_BYTES {
        return Err(refusal("is past the limit of 4 MB unpacked"));
    }
    let files: BTreeMap<&str, &[u8]> = postcard::from_bytes(&plain).map_err(|_| cut_short())?;
    if let Some(name) = files.keys().find(|name| !archive::stays_inside(name)) {
        return Err(refusal(&format!("names {name:?}, which lies outside its game's folder")));
    }
    let files = files.into_iter().map(|(name, bytes)| (name.to_owned(), bytes.into()));
    let package =
        Package::new(Files(files.collect())).map_err(|error| refusal(&error.to_string()))?;
    match package.game.levels.len() {
        1 => Ok(package),
        count => Err(refusal(&format!("lists {count} levels, and must list one"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_player::pack;

    const ADDRESS: &str = "https://example.org/editor/";

    fn link_of(files: &[(&str, &[u8])]) -> String {
        let mut packed = Vec::new();
        let plain = postcard::to_stdvec(&BTreeMap::from_iter(files.iter().copied())).unwrap();
        ZlibEncoder::new(&plain[..], Compression::fast()).read_to_end(&mut packed).unwrap();
        format!("{ADDRESS}{MARK}1.{}", URL_SAFE_NO_PAD.encode(packed))
    }

    fn refusal(link: &str) -> String {
        read(link).err().unwrap().to_string()
    }

    #[test]
    fn every_bundled_level_fits_and_comes_back_as_it_plays() {
        for package in pack::bundled().into_iter().flat_map(Package::new) {
            for file in &package.game.levels {
                let fragment = SharedLevel::of(&package, file).unwrap().fragment().unwrap();
                let link = fragment.link(&format!(" {ADDRESS}#old ")).unwrap();
                assert!(link.starts_with(&format!("{ADDRESS}#level=1.")) && is_link(&link));
                let back = read(&format!("{}\r\n{}).", &link[..80], &link[80..])).unwrap();
                let print = |it: &Package| it.level(file).unwrap().fingerprint(&it.game.tuning);
                assert_eq!(print(&back), print(&package), "{file}");
                let inputs = |it: &Package| it.proof(file).unwrap().map(|proof| proof.inputs);
                assert_eq!(inputs(&back), inputs(&package).filter(|_| !fragment.lacks_proof));
                assert!(refusal(&link[..link.len() - 9]).contains("cut short"));
            }
        }
    }

    #[test]
    fn a_link_is_held_to_the_limits() {
        assert!(refusal(&link_of(&[("game.ron", &vec![b' '; 5 << 20])])).contains("4 MB"));
        assert!(refusal(&format!("#level=1.{}", "A".repeat(300_000))).contains("256,000"));
        assert!(refusal(&link_of(&[("assets/../../a.png", b"")])).contains("outside"));
        assert!(refusal(&link_of(&[("game.ron", b"(format: 1,\nfly: 2)")])).contains("game.ron:2"));
        assert!(refusal("#level=2.AAAA").contains("later version"));
    }

    #[test]
    fn only_a_web_address_gets_a_link() {
        let fragment = Fragment { text: MARK.into(), lacks_proof: false };
        for address in ["", "example.org", "javascript://x", "https://", "https://a b"] {
            assert!(fragment.link(address).is_err(), "{address}");
        }
    }
}
