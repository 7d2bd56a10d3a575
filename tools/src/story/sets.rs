//! Sets of story states, as binary decision diagrams. Thirty flags that owe nothing to each other are a billion
//! states, and a diagram of a few nodes.

use std::{
    collections::HashMap,
    ops::{Deref, DerefMut},
};

pub(super) use rorocube_diagrams::{Budgeted, GaveUp, Set};
use rorocube_diagrams::{Diagrams, MOST_BITS};

use super::logic::{Change, Domain, Field, Guard};

/// Each bit of a field is there twice, side by side, so that a change can be a relation between two values.
#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
}

pub(super) struct Sets {
    diagrams: Diagrams,
    /// For each field: its largest value, where its bits start, and how many it has. The most significant is first.
    fields: Vec<(u64, u32, u32)>,
    guards: HashMap<Guard, Set>,
    relations: HashMap<Change, Set>,
}

impl Deref for Sets {
    type Target = Diagrams;

    fn deref(&self) -> &Diagrams {
        &self.diagrams
    }
}

impl DerefMut for Sets {
    fn deref_mut(&mut self) -> &mut Diagrams {
        &mut self.diagrams
    }
}

impl Sets {
    /// None, if a state has more bits than a diagram can.
    pub fn new(domains: &[Domain], budget: usize) -> Option<Self> {
        let mut order = Vec::from_iter(domains.iter().enumerate());
        order.sort_by_key(|(_, domain)| domain.depth);
        let (mut fields, mut bits) = (vec![(0, 0, 0); domains.len()], 0);
        for (field, Domain { largest, .. }) in order {
            let width = u64::BITS - largest.leading_zeros();
            fields[field] = (*largest, bits, width);
            bits += 2 * width;
        }
        let (diagrams, guards, relations) = (Diagrams::new(budget), HashMap::new(), HashMap::new());
        (bits <= MOST_BITS).then_some(Self { diagrams, fields, guards, relations })
    }

    /// The same states with every value of a field.
    pub fn forget(&mut self, set: Set, field: Field) -> Budgeted<Set> {
        self.forget_side(set, field, Side::Before)
    }

    fn forget_side(&mut self, set: Set, field: Field, side: Side) -> Budgeted<Set> {
        match self.fields[field.0] {
            (.., 0) => Ok(set),
            (_, first, width) => self.diagrams.forget(
                set,
                first + side as u32,
                first + side as u32 + 2 * (width - 1),
            ),
        }
    }

    /// The states in which a guard holds.
    pub fn of(&mut self, guard: &Guard) -> Budgeted<Set> {
        if let Some(known) = self.guards.get(guard) {
            return Ok(*known);
        }
        let made = match guard {
            Guard::Is(field, value) => self.is(*field, Side::Before, *value)?,
            Guard::AtLeast(field, least) => self.at_least(*field, *least)?,
            Guard::Sum(fields, least) => self.sum(fields, *least)?,
            Guard::Not(inner) => self.of(inner).and_then(|inner| self.minus(Set::ALL, inner))?,
            Guard::All(parts) => {
                parts.iter().try_fold(Set::ALL, |all, part| self.within(all, part))?
            }
            Guard::Any(parts) => parts.iter().try_fold(Set::NONE, |any, part| {
                self.of(part).and_then(|part| self.or(any, part))
            })?,
        };
        self.guards.insert(guard.clone(), made);
        Ok(made)
    }

    /// Those of `set` in which a guard holds.
    pub fn within(&mut self, set: Set, guard: &Guard) -> Budgeted<Set> {
        self.of(guard).and_then(|guard| self.and(set, guard))
    }

    /// What a change makes of these states.
    pub fn after(&mut self, set: Set, change: Change) -> Budgeted<Set> {
        let field = change.field();
        if let Change::Assign(_, value) = change {
            return self
                .forget(set, field)
                .and_then(|any| self.within(any, &Guard::Is(field, value)));
        }
        let (relation, same) = (self.relation(change)?, self.relation(Change::Add(field, 0))?);
        self.through(set, field, [relation, same])
    }

    /// The states that a change turns into one of these.
    pub fn before(&mut self, set: Set, change: Change) -> Budgeted<Set> {
        let field = change.field();
        if let Change::Assign(_, value) = change {
            return self
                .within(set, &Guard::Is(field, value))
                .and_then(|it| self.forget(it, field));
        }
        let (relation, same) = (self.relation(change)?, self.relation(Change::Add(field, 0))?);
        self.through(set, field, [same, relation])
    }

    /// Carries a field to its second side by one relation, and back by the other.
    fn through(&mut self, set: Set, field: Field, [there, back]: [Set; 2]) -> Budgeted<Set> {
        let moved = self.and(set, there).and_then(|it| self.forget(it, field))?;
        self.and(moved, back).and_then(|it| self.forget_side(it, field, Side::After))
    }

    /// The least significant first.
    fn bits(&self, field: Field, side: Side) -> Vec<u32> {
        let (_, first, width) = self.fields[field.0];
        (0..width).rev().map(|place| first + 2 * place + side as u32).collect()
    }

    /// The states that are in both or in neither.
    fn agreeing(&mut self, a: Set, b: Set) -> Budgeted<Set> {
        self.minus(Set::ALL, b).and_then(|not_b| self.either(a, b, not_b))
    }

    fn either(&mut self, test: Set, then: Set, otherwise: Set) -> Budgeted<Set> {
        let (then, otherwise) = (self.and(test, then)?, self.minus(otherwise, test)?);
        self.or(then, otherwise)
    }

    fn is(&mut self, field: Field, side: Side, value: u64) -> Budgeted<Set> {
        let all = if value > self.fields[field.0].0 { Set::NONE } else { Set::ALL };
        self.bits(field, side).into_iter().enumerate().try_fold(all, |all, (place, bit)| {
            let literal = self.literal(bit, value >> place & 1 == 1);
            self.and(all, literal)
        })
    }

    fn at_least(&mut self, field: Field, least: u64) -> Budgeted<Set> {
        if least > self.fields[field.0].0 {
            return Ok(Set::NONE);
        }
        self.bits(field, Side::Before).into_iter().enumerate().try_fold(
            Set::ALL,
            |lower, (place, bit)| {
                let is_set = self.literal(bit, true);
                if least >> place & 1 == 1 {
                    self.and(is_set, lower)
                } else {
                    self.or(is_set, lower)
                }
            },
        )
    }

    fn sum(&mut self, fields: &[Field], least: u64) -> Budgeted<Set> {
        if least > fields.iter().map(|field| self.fields[field.0].0).sum() {
            return Ok(Set::NONE);
        }
        // Entry `n` is the states in which the fields so far come to `n` or more.
        let mut sums = vec![Set::NONE; least as usize + 1];
        sums[0] = Set::ALL;
        for &field in fields.iter().rev() {
            for wanted in (1..sums.len()).rev() {
                for own in 1..=self.fields[field.0].0.min(wanted as u64) {
                    let enough =
                        self.within(sums[wanted - own as usize], &Guard::AtLeast(field, own))?;
                    sums[wanted] = self.or(sums[wanted], enough)?;
                }
            }
        }
        Ok(sums[least as usize])
    }

    /// The pairs in which the second side is the first plus `amount`, wrapping round.
    fn shifted(&mut self, field: Field, amount: i64) -> Budgeted<Set> {
        let (mut all, mut carry) = (Set::ALL, Set::NONE);
        for (place, before) in self.bits(field, Side::Before).into_iter().enumerate() {
            let after = before + Side::After as u32;
            let (is_one, before) = (amount >> place & 1 == 1, self.literal(before, true));
            let (is_even, after) = (self.agreeing(before, carry)?, self.literal(after, is_one));
            all = self.agreeing(is_even, after).and_then(|bit| self.and(all, bit))?;
            carry = if is_one { self.or(before, carry)? } else { self.and(before, carry)? };
        }
        Ok(all)
    }

    fn relation(&mut self, change: Change) -> Budgeted<Set> {
        if let Some(known) = self.relations.get(&change) {
            return Ok(*known);
        }
        let field = change.field();
        let largest = self.fields[field.0].0;
        let below = |least| Guard::Not(Guard::AtLeast(field, least).into());
        // Each change makes a field some constant where a guard holds, and adds to it elsewhere.
        let (guard, constant, amount) = match change {
            Change::Assign(_, value) => (Guard::ALWAYS, value, 0),
            Change::Raise(_, least) => (below(least), least, 0),
            Change::Clear(_, value) => (Guard::Is(field, value), 0, 0),
            Change::Add(_, amount @ 1..) => (
                Guard::AtLeast(field, largest.saturating_sub(amount.unsigned_abs())),
                largest,
                amount,
            ),
            Change::Add(_, amount) if amount.unsigned_abs() > largest => (Guard::ALWAYS, 0, 0),
            Change::Add(_, amount) => (below(amount.unsigned_abs()), 0, amount),
        };
        let (test, fixed) = (self.of(&guard)?, self.is(field, Side::After, constant)?);
        let made = self.shifted(field, amount).and_then(|added| self.either(test, fixed, added))?;
        self.relations.insert(change, made);
        Ok(made)
    }
}
