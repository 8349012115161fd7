//! Paths: their shape, their pace and what happens at their ends.

use triptych_core::model::path::{End, Path, Point, Route};
use triptych_core::{Vec2, vec2};

fn wiggle() -> Path {
    let points = [vec2(0.0, 0.0), vec2(40.0, 30.0), vec2(400.0, -100.0), vec2(300.0, 300.0)];
    Path::through(points.map(Point::smooth))
}

fn line(end: End) -> Path {
    Path { speed: 2.0, end, ..Path::through([Vec2::ZERO, vec2(100.0, 0.0)].map(Point::corner)) }
}

fn route(path: &Path) -> Route {
    Route::new(path).expect("the path has points")
}

fn xs<const N: usize>(path: &Path, times: [f64; N]) -> [f32; N] {
    times.map(|time| route(path).at(time).x.round())
}

#[test]
fn a_curve_passes_through_its_points() {
    let path = wiggle();
    assert!(
        path.points
            .iter()
            .all(|point| route(&path).outline().any(|at| at.distance(point.at) < 0.001))
    );
}

#[test]
fn speed_is_even_along_a_curve() {
    let route = route(&wiggle());
    for tick in 0..route.duration() as u32 {
        let step = route.at(tick.into()).distance(route.at(f64::from(tick + 1)));
        assert!((step - 3.0).abs() < 0.03, "{step} px at tick {tick}");
    }
}

#[test]
fn four_points_round_a_closed_path_make_a_circle_and_as_corners_a_diamond() {
    let round = |point: fn(Vec2) -> Point| {
        let points = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|at| point(at * 100.0));
        route(&Path { closed: true, ..Path::through(points) }).length()
    };
    assert!((round(Point::smooth) - 628.3).abs() < 0.5);
    assert!((round(Point::corner) - 565.69).abs() < 0.01);
}

#[test]
fn a_handle_bends_the_curve() {
    let mut path = line(End::Stop);
    path.points[0].handle_out = Some(vec2(0.0, 90.0));
    assert_eq!(route(&path).outline().map(|at| at.y).fold(0.0, f32::max).round(), 40.0);
}

#[test]
fn each_end_does_what_it_says() {
    let times = [25.0, 60.0, 110.0];
    assert_eq!(xs(&line(End::Stop), times), [50.0, 100.0, 100.0]);
    assert_eq!(xs(&line(End::Loop), times), [50.0, 20.0, 20.0]);
    assert_eq!(xs(&line(End::GoBack), times), [50.0, 80.0, 20.0]);
    assert_eq!(xs(&line(End::Continue), times), [50.0, 120.0, 220.0]);
}

#[test]
fn speed_in_percent_blends_from_point_to_point() {
    let mut path = line(End::Stop);
    path.points[1].speed = 200.0;
    // The integral of dx / (2 + x / 50) over 100 px.
    assert!((route(&path).duration() - 50.0 * std::f64::consts::LN_2).abs() < 0.05);
}

#[test]
fn a_follower_rests_at_a_wait() {
    let mut path = line(End::Stop);
    path.points[0].wait = 30;
    assert_eq!(xs(&path, [29.0, 40.0]), [0.0, 20.0]);
}

#[test]
fn a_cue_comes_once_each_time_that_its_point_is_reached() {
    let cues = |end, point: usize| {
        let mut path = line(end);
        path.points[point].fire = true;
        (0..=200).filter(|tick| route(&path).cue_at(*tick)).collect::<Vec<_>>()
    };
    assert_eq!(cues(End::Stop, 1), [50]);
    assert_eq!(cues(End::Loop, 1), [50, 100, 150, 200]);
    assert_eq!(cues(End::GoBack, 1), [50, 150]);
    assert_eq!(cues(End::GoBack, 0), [0, 100, 200]);
}

#[test]
fn inserting_a_point_keeps_the_shape() {
    let (before, mut after) = (wiggle(), wiggle());
    assert_eq!(after.split(1, 0.3), Some(2));
    assert!(
        (0..300).all(
            |tick| route(&before).at(tick.into()).distance(route(&after).at(tick.into())) < 0.1
        )
    );
}

#[test]
fn a_reversed_path_is_the_same_curve_backwards() {
    let mut path = wiggle();
    path.split(1, 0.5);
    let forward = route(&path);
    path.reverse(&[0, 1, 2, 3, 4]);
    let backward = route(&path);
    assert!(
        (0..300)
            .map(f64::from)
            .all(|time| forward.at(time).distance(backward.at(backward.duration() - time)) < 0.1)
    );
}

#[test]
fn a_path_of_one_point_stays_there() {
    for end in [End::Stop, End::Loop, End::GoBack, End::Continue] {
        let path = Path { end, closed: true, ..Path::through([Point::smooth(vec2(5.0, 6.0))]) };
        assert_eq!(route(&path).at(99.0), vec2(5.0, 6.0));
    }
}

#[test]
fn a_level_of_very_many_long_paths_lays_each_out_more_coarsely() {
    use triptych_core::base::format::Stored;
    let path = "Path(points: [(at: (0.0, 0.0)), (at: (9000.0, 0.0)), (at: (0.0, 9000.0))])";
    let chords = |paths: usize| {
        let objects: String = (0..paths).map(|id| format!("\"p{id}\": {path},")).collect();
        let text = format!("(format: 1, settings: Shooter(), objects: {{{objects}}})");
        let level = triptych_core::model::level::Level::from_bytes("", text.as_bytes()).unwrap();
        level.routes().values().map(|route| route.outline().count()).sum::<usize>()
    };
    assert_eq!(chords(100), 100 * chords(1));
    assert!(chords(3000) <= 4_000_000 && 3000 * chords(1) > 4_000_000);
}
