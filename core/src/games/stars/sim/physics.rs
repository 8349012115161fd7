//! Stars, walls and the broom's head as rapier bodies, in pixels and seconds.

use crate::games::stars::model::ground::Wall;
use crate::games::stars::model::tuning::StarKind;
use glam::Vec2;
use rapier2d::prelude::*;

/// rapier caps speeds at 400 of these a second, and scales its tolerances by it.
const LENGTH_UNIT: f32 = 50.0;
/// More than the broom moves in a tick, so that it meets every star on its way.
const BROOM_FORESIGHT: f32 = 80.0;
pub const BROOM_DEPTH: f32 = 16.0;

const STARS: Group = Group::GROUP_1;
const GIANTS: Group = Group::GROUP_2;
const BROOM: Group = Group::GROUP_3;
const WALLS: Group = Group::GROUP_4;

pub type Body = RigidBodyHandle;

pub struct Physics {
    world: PhysicsWorld,
    broom: Option<(Body, f32)>,
}

fn theirs(vector: Vec2) -> Vector {
    vector.to_array().into()
}

fn ours(vector: Vector) -> Vec2 {
    vector.to_array().into()
}

fn groups(member_of: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::new(member_of, meets, InteractionTestMode::And)
}

/// All but the pipelines, which hold nothing between steps. Poses and velocities alone would diverge.
impl Clone for Physics {
    fn clone(&self) -> Self {
        let from = &self.world;
        let world = PhysicsWorld {
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            ..PhysicsWorld::new()
        };
        Self { world, broom: self.broom }
    }
}

impl Physics {
    pub fn new(walls: &[Wall]) -> Self {
        let mut world = PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::new() };
        world.integration_parameters.length_unit = LENGTH_UNIT;
        for &Wall { stretch: [from, to], radius, .. } in walls {
            let shape = ColliderBuilder::capsule_from_endpoints(theirs(from), theirs(to), radius);
            let round = || ColliderBuilder::ball(radius).translation(theirs(from));
            let shape = if from == to { round() } else { shape };
            world.insert(
                RigidBodyBuilder::fixed(),
                shape.friction(0.0).collision_groups(groups(WALLS, STARS | GIANTS)),
            );
        }
        Self { world, broom: None }
    }

    pub fn add_star(
        &mut self,
        at: Vec2,
        radius: f32,
        kind: &StarKind,
        giant: bool,
        damping: f32,
    ) -> Body {
        let body = RigidBodyBuilder::dynamic()
            .translation(theirs(at))
            .linear_damping(damping)
            .lock_rotations();
        let collider = ColliderBuilder::ball(radius).mass(kind.mass).friction(0.0);
        self.world
            .insert(
                body,
                collider.collision_groups(groups(if giant { GIANTS } else { STARS }, Group::ALL)),
            )
            .0
    }

    pub fn remove(&mut self, body: Body) {
        self.world.remove_body(body);
    }

    /// Its place and velocity, unless it is asleep.
    pub fn motion(&self, body: Body) -> Option<(Vec2, Vec2)> {
        let body = self.world.bodies.get(body).filter(|body| !body.is_sleeping())?;
        Some((ours(body.translation()), ours(body.linvel())))
    }

    pub fn set_velocity(&mut self, body: Body, velocity: Vec2) {
        if let Some(body) = self.world.bodies.get_mut(body) {
            body.set_linvel(theirs(velocity), true);
        }
    }

    pub fn put(&mut self, body: Body, at: Vec2) {
        if let Some(body) = self.world.bodies.get_mut(body) {
            body.set_translation(theirs(at), true);
            body.set_linvel(Vector::ZERO, true);
        }
    }

    pub fn lift_broom(&mut self) {
        if let Some((body, _)) = self.broom.take() {
            self.remove(body);
        }
    }

    /// Has the next step sweep from one place to another. The head turns at once, so that
    /// turning flings nothing.
    pub fn sweep(&mut self, from: Vec2, to: Vec2, across: Vec2, width: f32) {
        if self.broom.is_some_and(|(_, current)| current != width) {
            self.lift_broom();
        }
        let (broom, _) = *self.broom.get_or_insert_with(|| {
            let body =
                RigidBodyBuilder::kinematic_position_based().soft_ccd_prediction(BROOM_FORESIGHT);
            let head = ColliderBuilder::cuboid(width / 2.0, BROOM_DEPTH / 2.0)
                .friction(0.0)
                .collision_groups(groups(BROOM, STARS));
            (self.world.insert(body, head).0, width)
        });
        if let Some(body) = self.world.bodies.get_mut(broom) {
            body.set_position(
                Pose::from_parts(
                    theirs(from),
                    Rotation::from_cos_sin_unchecked(across.x, across.y),
                ),
                true,
            );
            body.set_next_kinematic_translation(theirs(to));
        }
    }

    pub fn step(&mut self) {
        self.world.step();
    }
}
