//! Snapshots of a board's world, to rewind to.
//!
//! Each rule declares its own state through [`Rewindable`], so no list elsewhere has to know of it.

use std::{
    any::{Any, TypeId, type_name},
    fmt::Debug,
};

use bevy_ecs::{entity::EntityHashMap, prelude::*};

/// What a declared component or resource must be, for snapshots to copy and compare it.
pub(crate) trait State: Clone + Debug + PartialEq + Send + Sync + 'static {}

impl<T: Clone + Debug + PartialEq + Send + Sync + 'static> State for T {}

/// Declares the state that a snapshot holds.
pub(crate) trait Rewindable {
    fn declare_component<C: Component + State>(&mut self);

    /// Inserts and declares a resource that holds `Entity` ids. `entities` must list them in an order that
    /// does not depend on the ids, since snapshots number entities in that order.
    fn insert_index<R: Resource + State>(
        &mut self,
        value: R,
        entities: fn(&mut R) -> Vec<&mut Entity>,
    );

    /// Inserts and declares a resource that holds no `Entity` ids.
    fn insert_state<R: Resource + State>(&mut self, value: R) {
        self.insert_index(value, |_| Vec::new());
    }
}

#[derive(Resource, Default)]
pub(crate) struct Declared {
    components: Vec<DeclaredComponent>,
    resources: Vec<SaveResource>,
    pub types: Vec<TypeId>,
}

type SaveResource = Box<dyn Fn(&World, &mut Numbering) -> Box<dyn Part> + Send + Sync>;

struct DeclaredComponent {
    holders: fn(&World) -> Vec<Entity>,
    save: fn(&World, &[Entity]) -> Box<dyn Part>,
    describe: fn(EntityRef) -> Option<(&'static str, String)>,
}

impl Rewindable for World {
    fn declare_component<C: Component + State>(&mut self) {
        self.register_component::<C>();
        let mut declared = self.get_resource_or_init::<Declared>();
        declared.types.push(TypeId::of::<C>());
        declared.components.push(DeclaredComponent {
            holders: |world| {
                world
                    .try_query_filtered::<Entity, With<C>>()
                    .map_or_else(Vec::new, |mut query| query.iter(world).collect())
            },
            save: |world, entities| {
                Box::new(SavedComponents(
                    entities.iter().map(|entity| world.get::<C>(*entity).cloned()).collect(),
                ))
            },
            describe: |entity| {
                let name = type_name::<C>().split('<').next()?.rsplit("::").next()?;
                Some((name, format!("{:?}", entity.get::<C>()?)))
            },
        });
    }

    fn insert_index<R: Resource + State>(
        &mut self,
        value: R,
        entities: fn(&mut R) -> Vec<&mut Entity>,
    ) {
        self.insert_resource(value);
        let mut declared = self.get_resource_or_init::<Declared>();
        declared.types.push(TypeId::of::<R>());
        declared.resources.push(Box::new(move |world, numbering| {
            let mut value = world.resource::<R>().clone();
            let numbers = entities(&mut value)
                .into_iter()
                .map(|entity| numbering.of(std::mem::replace(entity, Entity::PLACEHOLDER)))
                .collect();
            Box::new(SavedResource { value, numbers, entities })
        }));
    }
}

/// Numbers entities in the order that they are met, so that a snapshot owes nothing to their ids.
#[derive(Default)]
struct Numbering {
    entities: Vec<Entity>,
    numbers: EntityHashMap<usize>,
}

impl Numbering {
    fn of(&mut self, entity: Entity) -> usize {
        *self.numbers.entry(entity).or_insert_with(|| {
            self.entities.push(entity);
            self.entities.len() - 1
        })
    }
}

/// One declared type's share of a snapshot.
trait Part: Any + Debug + Send + Sync {
    /// Writes this part back into `world`. `entities[n]` is the live entity for the snapshot's
    /// entity number `n`.
    fn restore(&self, world: &mut World, entities: &[Entity]);
    fn equals(&self, other: &dyn Any) -> bool;
}

/// Every entity's `C` component, or `None` where it has none, indexed by the entity's number in the snapshot.
#[derive(Debug)]
struct SavedComponents<C>(Vec<Option<C>>);

impl<C: Component + State> Part for SavedComponents<C> {
    fn restore(&self, world: &mut World, entities: &[Entity]) {
        for (entity, component) in entities.iter().zip(&self.0) {
            component
                .iter()
                .for_each(|component| _ = world.entity_mut(*entity).insert(component.clone()));
        }
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| self.0 == other.0)
    }
}

#[derive(Debug)]
struct SavedResource<R> {
    /// A copy of the resource, with each `Entity` id replaced by a placeholder.
    value: R,
    numbers: Vec<usize>,
    entities: fn(&mut R) -> Vec<&mut Entity>,
}

impl<R: Resource + State> Part for SavedResource<R> {
    fn restore(&self, world: &mut World, entities: &[Entity]) {
        let mut value = self.value.clone();
        (self.entities)(&mut value)
            .into_iter()
            .zip(&self.numbers)
            .for_each(|(entity, number)| *entity = entities[*number]);
        world.insert_resource(value);
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other
            .downcast_ref::<Self>()
            .is_some_and(|other| (&self.value, &self.numbers) == (&other.value, &other.numbers))
    }
}

/// All the declared state of a world at one moment. Worlds in the same state give equal snapshots.
#[derive(Debug)]
pub(crate) struct WorldSnapshot {
    entities: usize,
    parts: Vec<Box<dyn Part>>,
}

impl PartialEq for WorldSnapshot {
    fn eq(&self, other: &Self) -> bool {
        self.parts.len() == other.parts.len()
            && self.parts.iter().zip(&other.parts).all(|(own, other)| own.equals(&**other))
    }
}

impl WorldSnapshot {
    pub fn of(world: &World) -> Self {
        let (declared, mut numbering) = (world.resource::<Declared>(), Numbering::default());
        let mut parts: Vec<_> =
            declared.resources.iter().map(|save| save(world, &mut numbering)).collect();
        rules_entities(world).into_iter().for_each(|entity| _ = numbering.of(entity));
        parts.extend(
            declared
                .components
                .iter()
                .map(|component| (component.save)(world, &numbering.entities)),
        );
        Self { entities: numbering.entities.len(), parts }
    }

    /// Replaces the state of a world that has the same rules.
    pub fn restore(&self, world: &mut World) {
        rules_entities(world).into_iter().for_each(|entity| _ = world.despawn(entity));
        let entities: Vec<_> = (0..self.entities).map(|_| world.spawn_empty().id()).collect();
        self.parts.iter().for_each(|part| part.restore(world, &entities));
    }
}

/// The entities that have any declared component. Bevy stores resources as entities too, and a restore must
/// not despawn those.
fn rules_entities(world: &World) -> Vec<Entity> {
    let components = world.resource::<Declared>().components.iter();
    let mut entities: Vec<_> =
        components.flat_map(|component| (component.holders)(world)).collect();
    entities.sort_unstable();
    entities.dedup();
    entities
}

/// One entity, as an inspector shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inspection {
    /// The entity's id. The rules never depend on ids, and rewinding changes them.
    pub entity: String,
    /// Each component's name and value.
    pub components: Vec<(&'static str, String)>,
}

impl Inspection {
    pub(crate) fn of(world: &World, entity: Entity) -> Option<Self> {
        let (declared, found) = (world.resource::<Declared>(), world.get_entity(entity).ok()?);
        let components =
            declared.components.iter().filter_map(|component| (component.describe)(found));
        Some(Self { entity: entity.to_string(), components: components.collect() })
    }
}
