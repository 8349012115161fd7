use super::{Game, Scratch};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use triptych::import::eggbert;
use triptych::project::diagnostics::Checker;
use triptych_core::base::format::Stored;
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::PlatformerSettings;
use triptych_core::games::platformer::objects::{Fan, Gate, Portal, Switch};
use triptych_core::model::level::Level;
use triptych_core::model::level::Role;
use triptych_core::model::path::Route;
use triptych_core::model::terrain::Terrain;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation;
use triptych_core::{ivec2, vec2};

/// Its type, its two ends in cells, and its trips and waits.
type Mover = (i16, [i32; 4], [i16; 4]);
const GOAL: Mover = (7, [9, 5, 9, 5], [0; 4]);
const LIFT: Mover = (1, [2, 2, 6, 2], [40, 20, 10, 0]);

/// `row` lies along row 5 from column 1, over a floor. The start is in column 0.
fn icon(row: &[i16], x: usize, y: usize) -> i16 {
    match y {
        5 => x.checked_sub(1).and_then(|x| row.get(x).copied()).unwrap_or(-1),
        6 => 10,
        _ => -1,
    }
}

fn binary(row: &[i16], movers: &[Mover]) -> Vec<u8> {
    let mut bytes = vec![0; 50_468];
    let mut put = |at: usize, part: &[u8]| bytes[at..at + part.len()].copy_from_slice(part);
    put(0, &[1, 0, 3, 0]);
    put(212, &[100_i32; 2].map(i32::to_le_bytes).concat());
    put(328, &[2, 5 * 64 + 6_i32].map(i32::to_le_bytes).concat());
    (0..20_000).for_each(|cell| {
        put(
            868 + 2 * cell,
            &if cell < 10_000 { icon(row, cell / 100, cell % 100) } else { -1 }.to_le_bytes(),
        )
    });
    for ((kind, ends, times), at) in movers.iter().zip((40_868..).step_by(96)) {
        put(at, &[*kind, times[0], times[1], times[2], times[3]].map(i16::to_le_bytes).concat());
        put(at + 12, &ends.map(|cell| (cell * 64).to_le_bytes()).concat());
    }
    bytes
}

fn text(row: &[i16], movers: &[Mover]) -> String {
    let field = |icon: i16| if icon < 0 { ",".to_owned() } else { format!("{icon},") };
    let columns: String = (0..100)
        .map(|x| (0..100).map(|y| field(icon(row, x, y))).collect::<String>() + "\n")
        .collect();
    let mover = |(kind, ends, [a, b, c, d]): &Mover| {
        let [x, y, to_x, to_y] = ends.map(|cell| cell * 64);
        format!(
            "MoveObject: type={kind} stepAdvance={a} stepRecede={b} timeStopStart={c} timeStopEnd={d} posStart={x};{y} posEnd={to_x};{to_y} \n"
        )
    };
    format!(
        "DescFile: blupiPos=2;326 \nDecor: \n{columns}BigDecor: \n{}{}",
        (",".repeat(100) + "\n").repeat(100),
        movers.iter().map(mover).collect::<String>()
    )
}

#[test]
fn both_formats_give_the_same_terrain_cast_and_timing() {
    let (scratch, row) = (Scratch::new(), [68, 92, 15, 129, 114, 114, 384, 378, -1, 379, 423, 50]);
    let games = [
        scratch.import("world021.blp", binary(&row, &[GOAL, LIFT])),
        scratch.import("WORLD021.TXT", text(&row, &[GOAL, LIFT]).replace('\n', "\r\n\r\n")),
    ];
    for (game, last) in games.map(Result::unwrap).iter().zip([Terrain::Solid, Terrain::Air]) {
        let level = game.level(0);
        assert_eq!(
            [1, 2, 3, 12].map(|x| level.terrain.get(ivec2(x, 5))),
            [Terrain::Lava, Terrain::Water, Terrain::Part(0xf710), last]
        );
        assert_eq!(
            ["goal", "lift", "fan", "saw", "door", "start"].map(|kind| game.count(0, kind)),
            [1, 1, 1, 2, 1, 1]
        );
        assert!(
            level.all::<Fan>().all(|(_, fan)| fan.length == 2)
                && level.all::<Switch>().all(|(_, switch)| switch.works.len() == 2)
        );
        let route = Route::new(level.paths().next().unwrap().1).unwrap();
        assert!(
            (route.duration() - f64::from(3 * (40 + 20 + 10 + 4))).abs() < 0.01
                && route.at(3.0 * 52.0).distance(vec2(416.0, 160.0)) < 0.1
        );
        assert!(level.settings.get::<PlatformerSettings>().unwrap().all_treasure);
    }
}

#[test]
fn a_folder_becomes_a_campaign() {
    let scratch = Scratch::new();
    scratch.write("world001.blp", binary(&[159], &[GOAL]));
    scratch.write("world020.blp", binary(&[184, 174, -1, -1, 182, 175], &[]));
    ["world021.blp", "world022.blp", "world199.blp"]
        .into_iter()
        .for_each(|name| scratch.write(name, binary(&[], &[GOAL])));
    scratch.write("world201.blp", binary(&[], &[]));
    scratch.write("decor000.blp", b"BM6");
    let game = Game::of(&scratch.path("")).unwrap();
    let lands = [0, 1, 2, 3, 4, 5]
        .map(|index| game.level(index).settings.get::<PlatformerSettings>().unwrap());
    assert_eq!(
        lands.map(|land| land.role),
        [Role::Hub, Role::Hub, Role::Mission, Role::Mission, Role::Mission, Role::Arena]
    );
    assert!(lands[0].next == "world-199.ron" && lands[4].finale);
    assert!(
        game.level(1).all::<Gate>().all(|(_, gate)| gate.after == "world-021.ron")
            && game.level(1).all::<Portal>().count() == 3
    );
    assert!(
        Checker::default().all(&game.document).is_empty()
            && game.warnings.contains("decor000.blp: is a picture")
    );
}

#[test]
fn damaged_files_are_refused_with_the_place_and_the_cause() {
    let (scratch, sound) = (Scratch::new(), text(&[], &[GOAL]));
    assert!(scratch.refusal("a.blp", &binary(&[], &[])[..30_000]).contains("has been cut short"));
    assert!(scratch.refusal("a.blp", b"BM6 and so on").contains("is a picture"));
    assert!(scratch.refusal("a.txt", &sound[..5000]).contains("a.txt:51:1: column 48 of Decor"));
    assert!(
        scratch
            .refusal("a.txt", sound.replacen("10,", "1O,", 1))
            .contains("a.txt:3:7: \"1O\" is not a whole number")
    );
}

/// Whatever is read can be made a game, saved, opened and played.
fn survives(world: eggbert::Mission) -> bool {
    let document = eggbert::game(&[world], "", &mut Rng::new(1)).value;
    let Some(level) = document.level(&document.game.levels[0]) else { return false };
    let mut world = simulation::start(level, &document.game.tuning, &Setup::default());
    (0..60).for_each(|_| world.step(&[Input::NONE], &mut Events::default()));
    Level::from_bytes("", level.to_text().as_bytes()).as_ref() == Ok(&**level)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 150, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_binary_file_is_refused_or_survives(damage in prop::collection::vec((prop_oneof![0..480_usize, 868..50_468_usize, 40_868..41_100_usize], any::<u8>()), 0..200), length in 40_000..120_000_usize) {
        let mut bytes = binary(&[330, 330, 384, 378, 182, 174, 304, 110], &[GOAL, LIFT, (32, [1, 1, 4, 4], [1, 2, 3, 4])]);
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        bytes.truncate(length);
        prop_assert!(eggbert::binary::parse("a.blp", &bytes).map_or_else(|error| error.to_string().starts_with("a.blp: "), survives));
    }

    #[test]
    fn a_damaged_text_file_is_refused_or_survives(damage in prop::collection::vec((prop_oneof![0..30_usize, 30..20_600_usize, 20_520..20_750_usize], "[-0-9]{0,10}|[;=,:\n é]"), 0..4)) {
        let mut text = text(&[330, 384, 378], &[GOAL, LIFT, (33, [1, 1, 4, 4], [1, 2, 3, 4])]);
        damage.into_iter().for_each(|(at, junk)| text.insert_str(text.floor_char_boundary(at), &junk));
        prop_assert!(eggbert::text::parse("a.txt", &text).map_or_else(|error| error.to_string().starts_with("a.txt:"), survives));
    }
}
