//! The solver: reviews, whole games, the window meanwhile, and missions that are not our own.

use crate::measure::{Outcome, percentile, row, timed};
use crate::window::{MIDDLE, Window, idle_device, tap};
use egui::{Event, Key, vec2};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use triptych::project::executor::{Executor, Threads};
use triptych::project::game_proof::{self, Verdict};
use triptych::project::review::ReviewCrew;
use triptych::project::solve;
use triptych_core::model::level::Level;
use triptych_core::sim::replay::Playthrough;
use triptych_core::sim::review::{Questions, review};
use triptych_core::sim::solver::{Answer, MOST_BYTES, Solver};
use triptych_player::pack::package::Package;
use triptych_player::pack::{Files, Pack};

fn folder(game: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../levels").join(game)
}

fn missions(package: &Package) -> Outcome<Vec<(&str, Level)>> {
    let levels = package.game.levels.iter().map(|file| Ok((file.as_str(), package.level(file)?)));
    Ok(levels.collect::<Outcome<Vec<_>>>()?.into_iter().filter(|(_, it)| it.is_mission()).collect())
}

fn in_seconds(times: &[f64]) -> String {
    let [usual, worst] = [50, 100].map(|rank| percentile(times, rank) / 1000.0);
    if times.len() == 1 {
        format!("{usual:.2} s")
    } else {
        format!("{usual:.2} s, and {worst:.2} s at worst")
    }
}

fn reviews(game: &str) -> Outcome {
    let (package, mut firsts, mut wholes) = (Package::open(&folder(game))?.package, vec![], vec![]);
    for (file, level) in missions(&package)? {
        let (proof, began, first) = (package.proof(file)?, Instant::now(), OnceLock::new());
        let show = |_: &_| _ = first.get_or_init(|| began.elapsed());
        let crew = ReviewCrew { executor: &Threads, go_on: &|| true, show: &show };
        let tuning = &package.game.tuning;
        wholes.push(timed(|| review(&level, tuning, proof.as_ref(), Questions::All, &crew)));
        firsts.push(first.get().ok_or("it showed nothing")?.as_secs_f64() * 1000.0);
    }
    let (title, firsts) = (&package.game.about.title, in_seconds(&firsts));
    row(
        &format!("Reviewing a mission of {title}"),
        format!("{}; first findings {firsts}", in_seconds(&wholes)),
    );
    Ok(())
}

/// With none of its proofs.
fn whole_game(game: &str) -> Outcome {
    let package = Package::open(&folder(game))?.package;
    let names = package.pack.names().into_iter().filter(|name| !name.starts_with("proofs/"));
    let files = names.map(|name| Ok((name.to_owned(), package.pack.read(name)?)));
    let pack: Arc<dyn Pack> = Arc::new(Files(files.collect::<Outcome<_>>()?));
    let (package, began) = (Package { pack, ..package.clone() }, Instant::now());
    let proof = game_proof::prove(
        &Threads,
        &package,
        &Playthrough::default(),
        MOST_BYTES,
        &|| true,
        &|_| {},
    )?;
    if !matches!(proof.verdict, Verdict::Solved) {
        return Err(proof.reason.into());
    }
    let (title, took) = (&package.game.about.title, began.elapsed().as_secs_f32());
    row(&format!("Proving all of {title}, from no proofs"), format!("{took:.1} s"));
    Ok(())
}

/// Sixty frames a second, with the pointer moving, for as long as the review is at work.
fn window_meanwhile() -> Outcome {
    const FRAME: Duration = Duration::from_millis(16);
    let mut window = Window::open(&idle_device(), &folder("platformer").join("heavy-lifting.ron"))?;
    (0..5).for_each(|_| _ = window.frame([]));
    window.frame(tap(Key::F9));
    let mut times = Vec::new();
    while window.app.editor().is_some_and(|editor| editor.is_reviewing()) {
        times.push(
            window.frame([Event::PointerMoved(MIDDLE + vec2(times.len() as f32 % 50.0, 0.0))]),
        );
        std::thread::sleep(FRAME);
    }
    let [usual, slow, worst] = [50, 99, 100].map(|rank| percentile(&times, rank));
    row(
        "A frame of the editor during a review",
        format!("{usual:.1} ms ({slow:.1}); {worst:.0} ms at worst, of {}", times.len()),
    );
    Ok(())
}

/// Each three times, with a minute.
fn solving(name: &str, package: &Package) -> Outcome {
    const ROUNDS: usize = 3;
    let (missions, mut times, mut solved) = (missions(package)?, Vec::new(), 0);
    for (_, level) in missions.iter().cycle().take(ROUNDS * missions.len()) {
        let (solver, began) = (Solver::new(level, &package.game.tuning), Instant::now());
        let go_on = || began.elapsed().as_secs() < 60;
        let answer = solve::solve(&Threads, &solver, None, Threads.parallelism(), go_on);
        solved += usize::from(matches!(answer, Answer::Solved(_)));
        times.push(began.elapsed().as_secs_f64() * 1000.0);
    }
    let (all, total) = (times.len(), times.iter().sum::<f64>() / 1000.0 / ROUNDS as f64);
    row(
        &format!("Solving {name}"),
        format!(
            "{solved} of {all} tries; {}; {total:.1} s for all {}",
            in_seconds(&times),
            missions.len()
        ),
    );
    Ok(())
}

fn eggbert() -> Outcome {
    let Some(samples) = std::env::var_os("TRIPTYCH_SAMPLES") else { return Ok(()) };
    let (scratch, source) = (tempfile::tempdir()?, Path::new(&samples).join("eggbert/blp"));
    let (game, mut import) =
        (scratch.path().join("game"), std::process::Command::new(env!("CARGO_BIN_EXE_triptych")));
    import.arg("import").arg(source).arg("-o").arg(&game).output()?;
    solving("a mission of Speedy Eggbert", &Package::open(&game)?.package)
}

pub fn measure() -> Outcome {
    for game in ["platformer", "adventure"] {
        let package = Package::open(&folder(game))?.package;
        solving(&format!("a mission of {}", package.game.about.title), &package)?;
    }
    eggbert()?;
    ["platformer", "adventure", "shmup"].into_iter().try_for_each(reviews)?;
    window_meanwhile()?;
    ["platformer", "adventure", "shooter", "shmup"].into_iter().try_for_each(whole_game)
}
