//! Objects, with what they take from their templates.

use super::Reader;
use super::node::{Node, Read, Tree};
use super::outline::{number, outline};
use super::tileset::Numbered;
use crate::import::map::{MapObject, OURS, Outline, Properties, exported, locate};
use crate::import::read_text;
use triptych_core::art::Tile;
use triptych_core::base::limits;
use triptych_core::games::registry::Object;
use triptych_core::model::picture::{Picture, Still};
use triptych_core::{Vec2, vec2};

impl Reader<'_> {
    pub fn map_object(&mut self, node: &Node, numbered: &[Numbered]) -> Read<MapObject> {
        let Some(reference) = node.text("template") else {
            return self.object_of(std::slice::from_ref(node), numbered);
        };
        let path = locate(self.draft.storage, node.file, &reference)?;
        let text = read_text(self.draft.storage, &path)?;
        let tree = Tree::parse(&path, &text)?;
        let root = tree.root(&path);
        let template = root
            .child("object")
            .ok_or_else(|| root.fault("is not a template: it has no object"))?;
        let template_sets = match self.templates.get(&path) {
            Some(known) => known.clone(),
            None => self.tilesets(&root)?,
        };
        self.templates.insert(path.clone(), template_sets.clone());
        self.object_of(
            &[node.clone(), template],
            if node.text("gid").is_some() { numbered } else { &template_sets },
        )
    }

    fn object_of(&mut self, nodes: &[Node], numbered: &[Numbered]) -> Read<MapObject> {
        let first = |read: &dyn Fn(&Node) -> String| {
            nodes.iter().map(read).find(|text| !text.is_empty()).unwrap_or_default()
        };
        let (name, class) = (first(&|node| node.string("name")), first(&|node| node.class()));
        let gid: Option<u32> =
            nodes.iter().find_map(|node| node.whole("gid").transpose()).transpose()?;
        let tile = gid.and_then(|gid| self.tile(numbered, gid));
        self.strays += usize::from(gid.is_some_and(|gid| gid != 0) && tile.is_none());
        let natural = tile.and_then(|(tile, _)| {
            Some(self.map.tilesets.get(tile.set())?.part(tile.index()).1.size())
        });
        let outline = outline(
            nodes,
            natural.unwrap_or_default(),
            tile.map_or(Vec2::ZERO, |(_, numbered)| numbered.alignment),
        )?;
        let visible = nodes.iter().find_map(|node| node.flag("visible")).unwrap_or(true);
        if tile.is_some() && !visible {
            self.warn("the pictures of hidden objects are left out");
        }
        if tile.is_some() && number(nodes, "opacity")?.is_some_and(|opacity| opacity < 1.0) {
            self.warn("the opacity of single objects is not carried over");
        }
        let angle = number(nodes, "rotation")?.unwrap_or(0.0);
        let look = tile
            .filter(|_| visible)
            .and_then(|(tile, numbered)| self.picture(tile, numbered, &outline, angle));
        let tile = tile.map(|(tile, _)| tile);
        let of_tile = tile.map(|tile| self.map.properties_of(tile)).into_iter().flatten();
        let own = of_tile
            .filter(|(name, _)| name != OURS)
            .chain(nodes.iter().rev().flat_map(Node::properties));
        let mut properties = self.classes.under(&class, own.collect::<Properties>());
        // One of our own export's that has been given another class is no longer what it was.
        if exported::<Object>(&properties).is_some_and(|ours| ours.species().name != class) {
            properties.remove(OURS);
        }
        let is_drawn_by_points =
            nodes.iter().any(|node| node.child("polyline").or(node.child("polygon")).is_some());
        let route = (
            if name.is_empty() { class.clone() } else { name.clone() },
            outline.points().to_vec(),
            matches!(outline, Outline::Area(_)),
        );
        Ok(MapObject {
            properties,
            tile,
            text: nodes
                .iter()
                .find_map(|node| node.child("text"))
                .map(|text| text.content("text").into_owned()),
            routes: is_drawn_by_points.then_some(route).into_iter().collect(),
            name,
            class,
            outline,
            look,
        })
    }

    fn picture(
        &mut self,
        tile: Tile,
        numbered: Numbered,
        outline: &Outline,
        angle: f32,
    ) -> Option<Picture> {
        let (set, flips) = (self.map.tilesets.get(tile.set())?, tile.flips());
        let &[first, across, far, down] = outline.points() else { return None };
        let mut frames = set
            .special
            .get(&tile.index())
            .map(|special| special.frames.clone())
            .unwrap_or_default();
        frames.truncate(limits::LIST_ITEMS);
        if frames.is_empty() {
            frames.push((tile.index(), Still::default().time));
        }
        let (picture, part) = set.part(frames[0].0);
        let still = |(index, time): &(u32, u32)| {
            let (frame_picture, part) = set.part(*index);
            (frame_picture == picture).then(|| Still {
                corner: part.min,
                size: part.size(),
                time: (*time).max(1),
            })
        };
        let parts: Vec<_> = frames.iter().map_while(still).collect();
        let size = vec2(first.distance(across), first.distance(down));
        let own = part.size().max(Vec2::ONE);
        let size = if numbered.keeps_shape { own * (size / own).min_element() } else { size };
        let offset =
            Vec2::from_array(set.offset.map(f32::from)) * size / part.size().max(Vec2::ONE);
        // Across the diagonal is a quarter turn and a flip, which keeps its bottom left corner.
        let offset = offset + if flips.diagonal { (size.y - size.x) / 2.0 } else { 0.0 };
        let (turn, across, down) = if flips.diagonal {
            (90.0, flips.down, !flips.across)
        } else {
            (0.0, flips.across, flips.down)
        };
        let picture = Picture {
            picture: picture.clone(),
            at: first.midpoint(far) + Vec2::from_angle(angle.to_radians()).rotate(offset),
            size,
            angle: (angle + turn + if down { 180.0 } else { 0.0 }) % 360.0,
            mirrored: across != down,
            parts,
            ..Picture::default()
        };
        if picture.parts.len() < frames.len() {
            self.warn("objects that are animated over several images keep only the first");
        }
        Some(picture)
    }
}
