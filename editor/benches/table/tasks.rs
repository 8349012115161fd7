//! Each task of the command line, on every bundled game, and a shipped game's start.

use crate::measure::{EDITOR, Outcome, bundled, cost, row, timed_ok};
use crate::window::idle_device;
use std::path::{Path, PathBuf};
use triptych_core::base::rng::Rng;
use triptych_core::model::kind::Kind;
use triptych_player::archive;
use triptych_player::audio::Mixer;
use triptych_player::frontend::Frontend;
use triptych_player::pack::package::Package;
use triptych_player::pack::publish::Published;
use triptych_player::render::{FORMAT, Framing, Gpu, Renderer};

/// Its arguments, in which GAME and LEVEL stand for the game and its last level, and what it writes.
const TASKS: [(&str, Option<&str>); 6] = [
    ("info GAME", None),
    ("check GAME", None),
    ("fmt LEVEL -o", Some("level.ron")),
    ("render LEVEL -o", Some("level.png")),
    ("ship GAME -o", Some("game")),
    ("record LEVEL -o", Some("run.gif")),
];

fn tasks(folder: &Path) -> Outcome {
    let games = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../levels"))?;
    let games = games.map(|game| Ok(game?.path())).collect::<Outcome<Vec<PathBuf>>>()?;
    for (task, out) in TASKS {
        let mut times = Vec::new();
        for path in &games {
            let package = Package::open(path)?.package;
            let is_mission = |file: &&_| package.level(file).is_ok_and(|level| level.is_mission());
            let level = package.game.levels.iter().map(|it| it.as_str()).rfind(is_mission);
            let level = path.join(level.ok_or("it has no mission")?);
            let [game, level] = [path, &level].map(|path| path.to_string_lossy());
            let words = task.split(' ').map(|word| match word {
                "GAME" => &game,
                "LEVEL" => &level,
                word => word,
            });
            let [time, _] = cost(folder, &Vec::from_iter([EDITOR].into_iter().chain(words)), out)?;
            times.push((time, package.game.about.title.clone()));
        }
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ([(least, _), ..], [.., (most, slowest)]) = (&times[..], &times[..]) else { continue };
        let what = format!("`{}` on each bundled game: CPU time", task.trim_end_matches(" -o"));
        row(&what, format!("{least:.2} to {most:.2} s, for {slowest}"));
    }
    Ok(())
}

/// From the file to the title's draw calls, with so many megabytes of pictures and tunes.
fn start(folder: &Path, megabytes: usize) -> Outcome<f64> {
    let (mut files, mut rng) = (Published::of(&bundled(Kind::Platformer)?)?.files, Rng::new(1));
    let noise = Vec::from_iter((0..1_000_000).map(|_| rng.below(256) as u8));
    for number in 0..megabytes {
        let name = format!("assets/{number}.{}", ["png", "ogg"][number % 2]);
        files.0.insert(name, noise[..].into());
    }
    let (program, device) = (folder.join("heavy"), idle_device());
    std::fs::write(&program, archive::append(b"player", &[files])?)?;
    let gpu = Gpu { device: device.device, queue: device.queue };
    let show_title = || -> Outcome {
        let game = archive::appended(&program)?.and_then(|mut games| games.pop());
        let mut frontend = Frontend::in_memory(Package::new(game.ok_or("it has no game")?)?);
        let (mut renderer, assets) =
            (Renderer::new(&gpu, FORMAT), frontend.take_assets().unwrap_or_default());
        renderer.set_assets(&assets);
        Mixer::silent().set_recordings(assets.recordings);
        let (scene, size) = (frontend.scene(), [1920, 1080]);
        let framing = Framing::letterbox(&scene, size.map(|side| side as f32).into());
        renderer.draw(&scene, framing, &gpu.target(size));
        Ok(())
    };
    timed_ok(show_title)
}

pub fn measure() -> Outcome {
    let folder = tempfile::tempdir()?;
    let (heavy, light) = (start(folder.path(), 900)?, start(folder.path(), 0)?);
    let what = "A shipped game's title at 1920 × 1080, with 900 MB of assets and with none";
    row(what, format!("{heavy:.0} and {light:.0} ms"));
    tasks(folder.path())
}
