//! Merging a game's branches in git, with the driver and without it.

use super::Scratch;
use std::path::Path;
use std::process::Command;
use triptych::project::Project;
use triptych::project::git;
use triptych::project::storage::Disk;

const ROWS: &str = r#"terrain: ["....", "....", "....", "....", "...."]"#;
const UNION: &str = "# Objects added on two branches merge without a conflict.\r\n/*.ron merge=union\r\n/game.ron merge=text\r\n*.png filter=lfs\r\n";

fn level(objects: &str) -> String {
    let treasure = |id: char| format!(r#""{id}": Treasure(at: ({}.0, 32.0)),"#, id as u8);
    format!(
        "(format: 1, settings: Platformer(), {ROWS}, objects: {{{}}})",
        String::from_iter(objects.chars().map(treasure))
    )
}

/// Writes files on two branches of a game that 0.2.1 made, and says whether they merge cleanly.
fn merges(scratch: &Scratch, with_driver: bool, sides: [(&str, String); 2]) -> bool {
    let git = |arguments: &str| {
        let identity = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false";
        let mut command = Command::new("git");
        command.current_dir(scratch.path("")).args(identity.split(' ').chain(arguments.split(' ')));
        command.output().expect("git is installed").status.success()
    };
    scratch.write("game/game.ron", r#"(format: 1, levels: ["a.ron"], tuning: Platformer())"#);
    scratch.write("game/a.ron", level("bc"));
    scratch.write("game/.gitattributes", UNION);
    scratch.run(&["fmt", "game"]);
    assert!(["init -b main", "add .", "commit -m base", "branch other"].into_iter().all(git));
    if with_driver {
        let root = scratch.path("game");
        assert!(git::lacks_driver(&root));
        git::register_driver(
            &triptych::project::storage::Disk,
            &root,
            Path::new(env!("CARGO_BIN_EXE_triptych")),
        )
        .expect("git takes it");
        assert!(!git::lacks_driver(&root));
    }
    for (branch, (file, text)) in ["other", "main"].into_iter().zip(sides) {
        assert!(git(&format!("checkout {branch}")));
        scratch.write(&format!("game/{file}"), text);
        scratch.run(&["fmt", &format!("game/{file}")]);
        assert!(git("add .") && git("commit -m change"));
    }
    git("merge other -m merge")
}

#[test]
fn what_was_deleted_stays_deleted_or_else_the_merge_conflicts() {
    for (ours, theirs, wanted) in [("c", "Bbc", "Bc"), ("c", "b", ""), ("bcx", "bcy", "bcxy")] {
        for with_driver in [true, false] {
            let scratch = Scratch::new();
            let clean =
                merges(&scratch, with_driver, [("a.ron", level(ours)), ("a.ron", level(theirs))]);
            scratch.write("wanted.ron", level(wanted));
            scratch.run(&["fmt", "wanted.ron"]);
            assert_eq!(clean, scratch.read("game/a.ron") == scratch.read("wanted.ron"));
            assert!(clean || !with_driver, "{ours} and {theirs}");
        }
    }
}

#[test]
fn two_new_levels_of_one_name_are_not_fused() {
    for with_driver in [true, false] {
        let scratch = Scratch::new();
        assert!(!merges(
            &scratch,
            with_driver,
            [("new.ron", level("pq")), ("new.ron", level("xy"))]
        ));
        assert!(scratch.read("game/new.ron").contains("<<<<<<<"));
    }
}

#[test]
fn paint_on_distant_rows_merges_without_the_driver_and_in_one_row_with_it() {
    for (with_driver, row, wanted) in
        [(false, 4, ["000|#...", "004|...~"]), (true, 0, ["000|#..~"; 2])]
    {
        let paint = |row: usize, cells: &str| {
            let rows = Vec::from_iter(
                (0..5).map(|at| format!("{:?}", if at == row { cells } else { "...." })),
            );
            level("bc").replace(ROWS, &format!("terrain: [{}]", rows.join(", ")))
        };
        let scratch = Scratch::new();
        assert!(merges(
            &scratch,
            with_driver,
            [("a.ron", paint(0, "#...")), ("a.ron", paint(row, "...~"))]
        ));
        assert!(wanted.iter().all(|row| scratch.read("game/a.ron").contains(row)));
    }
}

#[test]
fn a_conflict_marks_only_its_own_lines_and_either_side_of_it_is_a_level() {
    let scratch = Scratch::new();
    scratch.write("base", level("bc"));
    scratch.write("ours", level("bcx").replace("98.0", "1.0"));
    scratch.write("theirs", level("bcy").replace("98.0", "2.0"));
    let ran = scratch.run(&["merge", "base", "ours", "theirs"]);
    assert_eq!((ran.code, ran.json["conflicts"].as_u64()), (1, Some(1)));
    let text = scratch.read("ours");
    let marked = "<<<<<<< ours\n        \"b\": Treasure(at: (1.0, 32.0)),\n=======\n        \"b\": Treasure(at: (2.0, 32.0)),\n>>>>>>> theirs\n";
    assert!(text.contains(marked), "{text}");
    scratch.write("resolved.ron", text.replace(marked, ""));
    assert_eq!(scratch.run(&["info", "resolved.ron"]).json["objects"]["treasure"], 3);
}

#[test]
fn a_side_that_cannot_be_read_is_named_and_ours_is_left_alone() {
    let scratch = Scratch::new();
    scratch.write("base", level("b"));
    scratch.write("ours", level("bc"));
    scratch.write("theirs", level("b").replace("Treasure", "Tresure"));
    let ran = scratch.run(&["merge", "base", "ours", "theirs"]);
    assert!(
        ran.code == 2 && ran.told.contains("theirs:1:") && scratch.read("ours") == level("bc"),
        "{ran:?}"
    );
}

#[test]
fn saving_replaces_the_union_rule_and_keeps_the_designers_own() {
    let scratch = Scratch::new();
    scratch.run(&["new", "shooter", "game"]);
    let fresh = scratch.read("game/.gitattributes");
    scratch.write("game/.gitattributes", UNION);
    assert_eq!(Project::open(&Disk, &scratch.path("game")).unwrap().0.save(), []);
    assert_eq!(scratch.read("game/.gitattributes"), format!("{fresh}*.png filter=lfs\n"));
    assert!(fresh.contains("merge=triptych") && !fresh.contains("union"));
}
