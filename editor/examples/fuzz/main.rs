//! Feeds one of our readers whatever libFuzzer makes up. `./dev fuzz` runs it for each.
//!
//! `READER` names the reader, and `CORPUS` the folder that its first examples are written to.

#![no_main]

mod brought;
mod files;
mod lobby;

use std::sync::LazyLock;

struct Reader {
    read: fn(&[u8]),
    examples: fn() -> Vec<Vec<u8>>,
}

static READER: LazyLock<Reader> =
    LazyLock::new(|| match &*std::env::var("READER").unwrap_or_default() {
        "level" => Reader { read: files::level, examples: files::levels },
        "kinds" => Reader { read: files::kinds, examples: files::games_of_kinds },
        "replay" => Reader { read: files::replay, examples: files::replays },
        "pack" => Reader { read: files::pack, examples: files::packs },
        "save" => Reader { read: files::save, examples: files::saves },
        "eggbert" => Reader { read: files::eggbert, examples: files::eggberts },
        "map" => Reader { read: brought::map, examples: brought::maps },
        "asset" => Reader { read: brought::asset, examples: brought::assets },
        "link" => Reader { read: brought::link, examples: brought::links },
        "zip" => Reader { read: brought::zip, examples: brought::zips },
        "clipboard" => Reader { read: brought::clipboard, examples: brought::clipboards },
        "lobby" => Reader { read: lobby::packet, examples: lobby::packets },
        other => panic!("there is no reader called {other:?}"),
    });

libfuzzer_sys::fuzz_target!(
    init: {
        let corpus = std::path::PathBuf::from(std::env::var_os("CORPUS").expect("CORPUS is set"));
        for (number, bytes) in (READER.examples)().into_iter().enumerate() {
            std::fs::write(corpus.join(format!("example-{number}")), bytes).expect("it can be written");
        }
    },
    |bytes: &[u8]| (READER.read)(bytes)
);
