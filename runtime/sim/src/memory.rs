//! Copies of a world, to rewind to.
//!
//! A rule brings its state in through [`Keep`], so no list elsewhere has to know of it.

use std::{any::type_name, fmt::Debug, sync::Arc};

use bevy_ecs::{entity::EntityHashMap, prelude::*};

/// Writes one part of a copy into a world. The map leads from the old entities to the new.
type Restore = Box<dyn Fn(&mut World, &mut EntityHashMap<Entity>) + Send + Sync>;
type Copier = Box<dyn Fn(&World) -> Restore + Send + Sync>;
type Describe = fn(EntityRef) -> Option<(&'static str, String)>;

#[derive(Resource, Default)]
struct Kept {
    components: Vec<(Copier, Describe)>,
    resources: Vec<Copier>,
}

/// Declares the state that a copy holds.
pub(crate) trait Keep {
    fn keep_component<C: Component + Clone + Debug>(&mut self);

    /// Inserts a resource that holds entities, which `entities` lists.
    fn keep_with<R: Resource + Clone>(
        &mut self,
        value: R,
        entities: fn(&mut R) -> Vec<&mut Entity>,
    );

    /// Inserts a resource that holds none.
    fn keep<R: Resource + Clone>(&mut self, value: R) {
        self.keep_with(value, |_| Vec::new());
    }
}

impl Keep for World {
    fn keep_component<C: Component + Clone + Debug>(&mut self) {
        self.register_component::<C>();
        let describe: Describe = |entity| {
            let name = type_name::<C>().split('<').next()?.rsplit("::").next()?;
            Some((name, format!("{:?}", entity.get::<C>()?)))
        };
        self.get_resource_or_init::<Kept>().components.push((Box::new(copy_all::<C>), describe));
    }

    fn keep_with<R: Resource + Clone>(
        &mut self,
        value: R,
        entities: fn(&mut R) -> Vec<&mut Entity>,
    ) {
        self.insert_resource(value);
        self.get_resource_or_init::<Kept>().resources.push(Box::new(move |world| {
            let copy = world.resource::<R>().clone();
            Box::new(move |world, map| {
                let mut value = copy.clone();
                entities(&mut value).into_iter().for_each(|entity| *entity = map[&*entity]);
                world.insert_resource(value);
            })
        }));
    }
}

fn copy_all<C: Component + Clone>(world: &World) -> Restore {
    let copies: Vec<_> = world.try_query::<(Entity, &C)>().map_or_else(Vec::new, |mut query| {
        query.iter(world).map(|(entity, part)| (entity, part.clone())).collect()
    });
    Box::new(move |world, map| {
        for (old, part) in &copies {
            let new = *map.entry(*old).or_insert_with(|| world.spawn_empty().id());
            world.entity_mut(new).insert(part.clone());
        }
    })
}

/// All that was kept of a world at one moment.
#[derive(Clone)]
pub(crate) struct Memory(Arc<[Restore]>);

impl Memory {
    pub fn of(world: &World) -> Self {
        let kept = world.resource::<Kept>();
        let components = kept.components.iter().map(|(copy, _)| copy(world));
        Self(components.chain(kept.resources.iter().map(|copy| copy(world))).collect())
    }

    /// `world` must have the same rules, and no entities of theirs yet.
    pub fn restore(&self, world: &mut World) {
        let mut map = EntityHashMap::default();
        self.0.iter().for_each(|restore| restore(world, &mut map));
    }
}

/// One entity, as an inspector shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inspection {
    /// Its id. The rules never depend on it, and rewinding changes it.
    pub entity: String,
    /// Each component's name and value.
    pub components: Vec<(&'static str, String)>,
}

impl Inspection {
    pub(crate) fn of(world: &World, entity: Entity) -> Option<Self> {
        let (kept, found) = (world.resource::<Kept>(), world.get_entity(entity).ok()?);
        let components = kept.components.iter().filter_map(|(_, describe)| describe(found));
        Some(Self { entity: entity.to_string(), components: components.collect() })
    }
}
