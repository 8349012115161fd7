//! The triggers, conditions and actions that are the platformer's own.

use super::movement::{DISTANCE, HEIGHT, KindMovement};
use crate::base::id::Link;
use crate::games::platformer::objects::{Colour, Gift};
use crate::model::terrain::PlainTerrain;
use crate::model::weapon::WEAPON;
use crate::schema::{Fields, Target, range};
use crate::sim::rules::{CLIP, KIND, Place, Things, Vocabulary};

#[derive(Clone, Debug, PartialEq)]
pub struct PlatformerRules;

impl Vocabulary for PlatformerRules {
    type Trigger = GameTrigger;
    type Condition = GameCondition;
    type Action = GameAction;
}

variants! {
    pub enum GameTrigger {
        "Contact" {
            Touched(Toucher) = "It is touched", "it is touched by {}";
            Released(Toucher) = "It is no longer touched", "it is no longer touched by {}";
            /// The hero lands on a kind that is stomped or that bounces.
            Stomped = "It is stomped", "it is stomped";
            /// By anything that its health says harms it.
            Hit = "It is hit", "it is hit";
            /// The hero presses Action beside it.
            Used = "It is used", "it is used";
            Collected = "It is collected", "it is collected";
            Destroyed = "It is destroyed", "it is destroyed";
        }
        "The hero" {
            /// A zone, a room or any other object. Coming back after a death is entering.
            Enters(Things = Things::Object(None)) = "The hero enters a zone or a room", "the hero enters {}";
            Leaves(Things = Things::Object(None)) = "The hero leaves a zone or a room", "the hero leaves {}";
            /// By standing on it, or being in it or against it.
            HeroTouches(PlainTerrain) = "The hero touches a terrain", "the hero touches {}";
            Near(f32 = 4.0, DISTANCE) = "The hero comes near", "the hero comes within {}";
            Far(f32 = 6.0, DISTANCE) = "The hero goes away", "the hero goes beyond {}";
            /// Straight ahead, with no wall between.
            Sees(f32 = 6.0, DISTANCE) = "It sees the hero", "it sees the hero within {}";
        }
        "Moving" {
            Lands = "It lands", "it lands";
            /// Or a ceiling, or the side of its room.
            MeetsWall = "It meets a wall", "it meets a wall";
        }
        "Others" {
            /// As the last one is destroyed or collected.
            NoneLeft(NoneLeft) = "None of a kind is left", "no {of} is left in {within}";
        }
    }
}

variants! {
    pub enum Toucher {
        "" {
            Hero = "The hero", "the hero";
            /// The hero, a crate, or an instance that is pushable or has gravity.
            Weight = "Anything heavy", "anything heavy";
            Kind(Link, KIND) = "One of a kind", "a {}";
        }
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct NoneLeft {
    pub of: Counted,
    pub within: Extent,
}

variants! {
    pub enum Counted {
        "" {
            /// Any kind that hurts or has a weapon, and has hit points.
            Enemies = "Enemies", "enemy";
            Kind(Link, KIND) = "One kind", "{}";
        }
    }
}

variants! {
    pub enum Extent {
        "" {
            /// For a level's rule, the hero's room. With no rooms, the level.
            ItsRoom = "Its room", "its room";
            Level = "The level", "the level";
            Room(Link, Target::Object(&["room"])) = "A room of this level", "{}";
        }
    }
}

variants! {
    pub enum GameCondition {
        "The hero" {
            HeroHas(HeroHas) = "The hero holds something", "the hero has at least {count} {item}";
            HeroIsIn(Things = Things::Object(None)) = "The hero is in a zone or a room", "the hero is in {}";
            HeroIsNear(f32 = 4.0, DISTANCE) = "The hero is near", "the hero is within {}";
        }
        "Itself" {
            OnGround = "It is on the ground", "it is on the ground";
        }
        "Others" {
            IsOpen(Things) = "A door is open, or a machine runs", "{} is open or running";
        }
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct HeroHas {
    #[field(default = 1, spec = range(1.0, 20_000.0, ""))]
    pub count: u32,
    pub item: Item,
}

variants! {
    pub enum Item {
        "" {
            Gift(Gift = Gift::AirJump) = "An ability, a heart, a life or a supply", "{}";
            Key(Colour = Colour::Gold) = "A key", "{} key";
            Treasure = "Treasure", "treasure";
        }
    }
}

variants! {
    pub enum GameAction {
        "Itself" {
            /// Until it changes state.
            Move(KindMovement) = "Change movement", "{}";
            /// Until it changes state.
            Show(Link, CLIP) = "Change clip", "show the clip {}";
            /// Until it changes state.
            Turn(Turn) = "Turn a part off or on", "turn its {part} {to}";
            Face(Facing = Facing::Hero) = "Face", "face {}";
            Jump(f32 = 2.0, HEIGHT) = "Jump", "jump {}";
            Teleport(Place = Place::Field(None)) = "Appear elsewhere", "appear {}";
            Fire(Link, WEAPON) = "Fire a volley", "fire {}";
        }
        "Others" {
            Spawn(Spawning) = "Spawn", "spawn a {kind} {at}";
            Destroy(Things = Things::Itself) = "Destroy", "destroy {}";
            /// By one hit point, unless it is still safe from the last hit.
            Damage(Things) = "Damage", "damage {}";
            /// Doors, lifts, saws, fans, bolts and belts.
            Work(Work) = "Open, shut or toggle", "{how} {what}";
            /// In the cells under a zone or any other object, but never on the hero.
            Terrain(Paving) = "Change terrain", "fill the cells of {within} with {terrain}";
        }
        "The hero" {
            Hurt = "Hurt the hero", "hurt the hero";
            Heal(u32 = 1, range(1.0, 20.0, "")) = "Heal the hero", "heal the hero by {}";
            Push(Push) = "Push the hero", "push the hero away at {speed} and up {height}";
            MoveHero(Place = Place::At(Things::Links)) = "Move the hero", "make the hero appear {}";
            /// As after a death, but at no cost.
            SendBack = "Send the hero back", "send the hero back to the checkpoint";
            Give(Item) = "Give an item or an ability", "give the hero {}";
        }
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Turn {
    #[field(default = BodyPart::Solidity)]
    pub part: BodyPart,
    #[field(default = OnOff::Off)]
    pub to: OnOff,
}

choices! {
    pub enum BodyPart {
        Solidity = "solid body",
        Contact = "contact",
        Health = "being harmed",
        Look = "look",
        Weapon = "weapon",
        Gravity = "gravity",
    }
}

choices! {
    pub enum OnOff {
        Off = "off",
        On = "on",
    }
}

choices! {
    pub enum Facing {
        Hero = "the hero",
        Round = "the other way",
        Left = "left",
        Right = "right",
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Spawning {
    #[field(spec = KIND)]
    pub kind: Link,
    pub at: Place,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Work {
    #[field(default = Working::Open)]
    pub how: Working,
    pub what: Things,
}

choices! {
    pub enum Working {
        Open = "open or start",
        Shut = "shut or stop",
        Toggle = "toggle",
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Paving {
    pub within: Things,
    pub terrain: PlainTerrain,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Push {
    /// Less than 0 draws the hero in. A level's rule pushes to the right.
    #[field(default = 6.0, spec = range(-20.0, 20.0, "cells/s"))]
    pub speed: f32,
    #[field(default = 1.0, spec = HEIGHT)]
    pub height: f32,
}
