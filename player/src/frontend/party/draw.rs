//! How the party's pages are drawn, and what is said over an online match.

use super::{Page, Party, Venue};
use crate::frontend::context::Context;
use crate::frontend::menu::{AREA, MIDDLE, plain};
use crate::input::couch::{Controller, Couch, Seat};
use crate::net::Session;
use crate::run::Run;
use triptych_core::base::math::{Rect, clock_time};
use triptych_core::model::game::Tuning;
use triptych_core::scene::{Align, Color, Item, Scene, Text};
use triptych_core::sim::button::Button;
use triptych_core::sim::input::SEATS;
use triptych_core::sim::multiplayer::{Company, Placing, Player};
use triptych_core::{Vec2, vec2};

const PREVIEW: Rect = Rect { min: vec2(48.0, 112.0), max: vec2(400.0, 310.0) };

/// What the lobby shows of one who is there.
struct Occupant {
    colour: Player,
    name: String,
    note: String,
    ready: bool,
}

fn draw_seat(
    place: usize,
    occupant: Option<&Occupant>,
    vacancy: &str,
    tuning: &Tuning,
    scene: &mut Scene,
) {
    let palette = scene.palette();
    let seat = Rect::at(vec2(48.0 + 179.0 * place as f32, 328.0), vec2(167.0, 166.0));
    let at = |y: f32| vec2(seat.centre().x, seat.min.y + y);
    let Some(occupant) = occupant else {
        scene.panel(seat, 18.0, palette.shade.faded(0.35));
        return scene
            .add(plain(vacancy, seat.centre(), 15.0, palette.disabled).within(140.0, 120.0));
    };
    let color = occupant.colour.color();
    scene.panel(seat, 18.0, if occupant.ready { color } else { palette.highlight });
    scene.panel(seat.grown(Vec2::splat(-2.5)), 16.0, palette.shade.mixed(color, 0.1));
    let portrait = Rect::centred(at(44.0), Vec2::splat(132.0));
    tuning.draw_player(occupant.colour, occupant.ready, portrait, scene);
    scene.add(Text::new(&*occupant.name, at(108.0), 20.0, color).within(150.0, 26.0));
    let note = plain(
        &occupant.note,
        at(140.0),
        13.0,
        if occupant.ready { palette.text } else { palette.faint },
    );
    scene.add(note.within(152.0, 36.0));
}

fn online_occupants(session: &Session) -> Vec<Occupant> {
    let occupant = |(place, member): (usize, &crate::net::Member)| Occupant {
        colour: member.colour,
        name: member.called().to_owned(),
        ready: member.ready && member.has_level,
        note: {
            let state = match () {
                () if place == 0 => "Host",
                () if !member.has_level => "Receiving the level…",
                () if member.ready => "✓ Ready",
                () => "Not ready",
            };
            match session.me().is_some_and(|me| me.id == member.id) {
                true => format!("{state}\nYou"),
                false if place == 0 => state.to_owned(),
                false => format!("{state}\n{} ms", member.ping),
            }
        },
    };
    session.lobby().members.iter().enumerate().map(occupant).collect()
}

fn draw_placing(
    place: usize,
    placing: &Placing,
    name: &str,
    battle: bool,
    tuning: &Tuning,
    scene: &mut Scene,
) {
    let palette = scene.palette();
    let (y, color) = (176.0 + 62.0 * place as f32, placing.player.color());
    let plate = if placing.won { palette.highlight } else { palette.shade.faded(0.45) };
    scene.panel(Rect::centred(vec2(MIDDLE, y), vec2(520.0, 56.0)), 16.0, plate);
    let portrait = Rect::centred(vec2(214.0, y - 6.0), Vec2::splat(78.0));
    tuning.draw_player(placing.player, placing.won, portrait, scene);
    let rank = if placing.won { "★".into() } else { (place + 1).to_string() };
    scene.add(Text::new(
        rank,
        vec2(166.0, y),
        22.0,
        if placing.won { palette.chosen } else { palette.faint },
    ));
    scene
        .add(Text::new(name, vec2(252.0, y), 24.0, color).aligned(Align::Left).within(200.0, 34.0));
    let deeds = if battle { placing.tally.knockouts } else { placing.tally.treasure };
    let lives = if placing.tally.has_left { "Left".into() } else { placing.lives.to_string() };
    scene.add(Text::new(deeds.to_string(), vec2(510.0, y), 24.0, palette.text));
    scene.add(Text::new(lives, vec2(606.0, y), 24.0, palette.text));
}

pub fn draw_page(page: &Page, party: Option<&Party>, cx: &Context, scene: &mut Scene) {
    let palette = scene.palette();
    let advice = |words: &str, y: f32, scene: &mut Scene| {
        scene.add(plain(words, vec2(MIDDLE, y), 15.0, palette.faint).within(480.0, 64.0));
    };
    match (page, party) {
        (Page::Menu, _) => {
            advice("Battle in an arena, or take on a mission together.", 216.0, scene);
        }
        (Page::Host, _) => {
            let words = "Friends on your network can join at once. For others, have your \
                             router forward this UDP port to this computer.";
            advice(words, 424.0, scene);
        }
        (Page::Join, _) => {
            advice("The address and the code are on the host's screen.", 450.0, scene);
        }
        (Page::Fault(words), _) => {
            scene.add(plain(words, vec2(MIDDLE, 300.0), 20.0, palette.text).within(520.0, 160.0));
        }
        (Page::Lobby, Some(party)) if party.is_joining() => {
            let host = party.addresses.first().map(ToString::to_string).unwrap_or_default();
            advice(&format!("Waiting for an answer from {host}"), 330.0, scene);
        }
        (Page::Lobby, Some(party)) => draw_lobby(party, cx, scene),
        (Page::Results, Some(party @ Party { run: Some(run), .. })) => {
            draw_results(party, run, scene)
        }
        (Page::Lobby | Page::Results, _) => {}
    }
}

fn couch_occupants(couch: &Couch, cx: &Context) -> Vec<Occupant> {
    let seats = couch.seats().iter().zip(couch.keys(&cx.settings.bindings)).zip(Player::ALL);
    let occupant =
        |((seat, keys), colour): ((&Seat, Option<crate::input::controls::Bindings>), Player)| {
            let key = |button| keys.as_ref().map(|keys| keys.label(button)).unwrap_or_default();
            let note = match seat {
                Seat::Bot(_) => "Bot".into(),
                Seat::Person(Controller::Pad(_), _) => "Gamepad".into(),
                Seat::Person(..) => format!(
                    "{} {} run · {} jump\n{} shoot · {} action",
                    key(Button::LEFT),
                    key(Button::RIGHT),
                    key(Button::JUMP),
                    key(Button::SHOOT),
                    key(Button::ACTION)
                ),
            };
            Occupant { colour, name: colour.label().into(), note, ready: true }
        };
    seats.map(occupant).collect()
}

fn draw_preview(party: &Party, scene: &mut Scene) {
    let palette = scene.palette();
    scene.panel(PREVIEW.grown(Vec2::splat(3.0)), 4.0, palette.highlight);
    scene.panel(PREVIEW, 0.0, palette.shade);
    let Some((content, world)) = party.content().zip(party.preview()) else {
        let share = party.session().map_or(0.0, Session::received);
        let words = format!("Receiving the level: {:.0}%", (100.0 * share).floor());
        return scene.add(plain(&words, PREVIEW.centre(), 18.0, palette.faint));
    };
    let (whole, shows) = (Rect::of_size(scene.size), world.panes(Some(0), 1.0)[0].shows);
    let fitted = crate::render::View::fit(AREA, scene.size);
    let into = Rect::between(fitted.to_target(PREVIEW.min), fitted.to_target(PREVIEW.max));
    scene.add(Item::Pane { size: shows.size(), into });
    scene.add(Item::Camera(shows.min));
    content.level.draw_backdrop(scene);
    world.draw_within(shows, 1.0, scene);
    scene.add(Item::Inset { size: AREA, into: whole });
}

fn draw_lobby(party: &Party, cx: &Context, scene: &mut Scene) {
    let palette = scene.palette();
    let rules = party.preview().map_or("", |world| world.rules());
    draw_preview(party, scene);
    let jump = cx.key_for(Button::JUMP);
    let (occupants, seats, vacancy, footer) = match &party.venue {
        Venue::Couch(couch, _) => {
            let footer = format!("To join, press {jump}, J or a gamepad's south button");
            (couch_occupants(couch, cx), SEATS, "Press to join", footer)
        }
        Venue::Online(session) => {
            let addresses: Vec<_> =
                party.addresses.iter().take(2).map(ToString::to_string).collect();
            let footer = match session.me() {
                _ if session.is_host() => {
                    format!("Address  {}        Code  {}", addresses.join("  or  "), party.code)
                }
                Some(me) if me.ready => "Waiting for the host to start".into(),
                _ => "Say when you are ready".into(),
            };
            (
                online_occupants(session),
                session.lobby().capacity.into(),
                "Waiting for a player…",
                footer,
            )
        }
    };
    let tuning = party.content().map_or(&cx.game().tuning, |content| &content.game.tuning);
    (0..seats.min(SEATS))
        .for_each(|place| draw_seat(place, occupants.get(place), vacancy, tuning, scene));
    scene.add(Text::new(footer, vec2(MIDDLE, 524.0), 22.0, palette.chosen).within(700.0, 30.0));
    scene.add(plain(rules, vec2(MIDDLE, 558.0), 15.0, palette.faint).within(700.0, 22.0));
}

fn draw_results(party: &Party, run: &Run, scene: &mut Scene) {
    let palette = scene.palette();
    let Some(world) = run.world().multiplayer() else { return };
    let battle = world.company() == Company::Battle;
    let played = format!("{}, {}", run.level().name, clock_time(run.decided_tick()));
    scene.add(
        plain(&played, vec2(152.0, 132.0), 14.0, palette.faint)
            .aligned(Align::Left)
            .within(290.0, 20.0),
    );
    scene.add(plain(
        if battle { "Knockouts" } else { world.finds() },
        vec2(510.0, 132.0),
        14.0,
        palette.faint,
    ));
    scene.add(plain("Lives", vec2(606.0, 132.0), 14.0, palette.faint));
    for (place, placing) in world.placings().iter().enumerate() {
        draw_placing(
            place,
            placing,
            &run.roll.name(placing.seat, world),
            battle,
            run.tuning(),
            scene,
        );
    }
    if !party.leads() {
        scene.add(plain(
            "The host chooses what comes next.",
            vec2(MIDDLE, 480.0),
            17.0,
            palette.faint,
        ));
    }
}

/// Says when an online match is held up, and shows its figures if the cheat asks for them.
pub fn draw_connection(party: Option<&Party>, cx: &Context, scene: &mut Scene) {
    const NOTICED_AFTER: u32 = 30;
    let palette = scene.palette();
    let session = party.and_then(Party::session);
    let Some((session, playing)) = session.zip(session.and_then(Session::playing)) else {
        return;
    };
    if playing.stalled_for > NOTICED_AFTER && playing.ended_at().is_none() {
        let at = vec2(MIDDLE, 150.0);
        scene.panel(Rect::centred(at, vec2(330.0, 44.0)), 22.0, palette.shade.faded(0.85));
        scene.add(Text::new("Waiting for the others…", at, 22.0, palette.text));
    }
    if !cx.switches.network.overlay {
        return;
    }
    let (traffic, (rollbacks, undone)) = (session.traffic(), playing.timeline.rollbacks);
    let guests = session.lobby().members.iter().skip(1);
    let mut lines: Vec<_> =
        guests.map(|guest| format!("Ping of {}: {} ms", guest.called(), guest.ping)).collect();
    lines.push(format!(
        "Rollbacks: {rollbacks}, of {:.1} ticks",
        undone as f32 / rollbacks.max(1) as f32
    ));
    for (way, (packets, bytes)) in [("Out", traffic.sent), ("In", traffic.received)] {
        lines.push(format!("{way}: {packets} packets, {:.1} kB a second", bytes as f32 / 1000.0));
    }
    let said = |on: bool| if on { "on" } else { "off" };
    lines.push(format!(
        "Batching {}, prediction {}",
        said(cx.switches.network.batches),
        said(cx.switches.network.predicts)
    ));
    let plate = Rect::at(vec2(10.0, 56.0), vec2(270.0, 14.0 + 18.0 * lines.len() as f32));
    scene.panel(plate, 10.0, palette.shade.faded(0.8));
    for (row, line) in lines.iter().enumerate() {
        let at = plate.min + vec2(12.0, 16.0 + 18.0 * row as f32);
        scene.add(plain(line, at, 13.0, Color::MINT).aligned(Align::Left));
    }
}
