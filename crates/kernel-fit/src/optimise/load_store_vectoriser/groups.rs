//! Finds the loads, and the stores, within a block that differ by constant offsets and may be moved together.

use std::ops::Range;

use kernel_ir::{Flags, Function, Inst, Op, Space, Type, Value};

use crate::analysis::{Address, Origins, Overlaps};

/// Only this many groups are kept open, which bounds the time spent on huge unrolled blocks.
const MAX_OPEN: usize = 32;

#[derive(Clone, Copy)]
pub struct Member {
    pub access: Value,
    /// Its place in the block.
    pub position: usize,
    pub offset: i64,
    pub align: u32,
}

/// Loads may all move up to the first, and stores down to the last. No two members touch the same byte.
pub struct Group {
    pub address: Address,
    pub is_store: bool,
    /// The size of each member's access.
    pub size: u32,
    pub members: Vec<Member>,
    /// The bytes that were stored to since a group of loads began.
    overwritten: Vec<Range<i64>>,
}

impl Group {
    fn single(function: &Function, access: Value, position: usize) -> Option<Self> {
        let inst = &function[access];
        let (ty, align) = match inst.op {
            Op::Load { align } => (inst.ty, align),
            Op::Store { align } => (function[inst.args[1]].ty, align),
            _ => return None,
        };
        let address = Address::new(function, inst.args[0]);
        let members = vec![Member { access, position, offset: address.offset, align }];
        Some(Self { address, is_store: inst.ty == Type::Void, size: ty.bytes(), members, overwritten: Vec::new() })
    }

    fn bytes(&self, member: &Member) -> Range<i64> {
        member.offset..member.offset.saturating_add(self.size.into())
    }

    fn touches(&self, bytes: &Range<i64>) -> bool {
        let ranges = self.members.iter().map(|member| self.bytes(member)).chain(self.overwritten.iter().cloned());
        ranges.into_iter().any(|range| range.start < bytes.end && bytes.start < range.end)
    }
}

pub struct Finder<'a> {
    pub function: &'a Function,
    pub origins: &'a Origins,
    pub overlaps: &'a Overlaps,
}

impl Finder<'_> {
    pub fn groups(&self, body: &[Value]) -> Vec<Group> {
        let (mut open, mut closed): (Vec<Group>, _) = (Vec::new(), Vec::new());
        for (position, &value) in body.iter().enumerate() {
            if is_obstacle(&self.function[value]) {
                closed.append(&mut open);
            } else if let Some(access) = Group::single(self.function, value, position) {
                closed.extend(open.extract_if(.., |group| !self.lets_pass(group, &access)));
                let kind = |group: &Group| (group.is_store, group.size);
                match open.iter_mut().find(|it| kind(it) == kind(&access) && it.address.has_same_base(&access.address))
                {
                    Some(group) => group.members.extend(access.members),
                    None if self.space(&access) != Some(Space::Private) => open.push(access),
                    None => {}
                }
                closed.extend(open.drain(..open.len().saturating_sub(MAX_OPEN)));
            }
        }
        closed.into_iter().chain(open).filter(|group| group.members.len() > 1).collect()
    }

    /// Whether a group can stay open across an access.
    fn lets_pass(&self, group: &mut Group, access: &Group) -> bool {
        if !group.address.has_same_base(&access.address) {
            return !(group.is_store || access.is_store) || self.are_apart(group, access);
        }
        let bytes = access.bytes(&access.members[0]);
        if access.is_store && !group.is_store {
            group.overwritten.push(bytes);
            return true;
        }
        !group.touches(&bytes)
    }

    fn space(&self, group: &Group) -> Option<Space> {
        self.function[group.address.root].ty.space()
    }

    fn are_apart(&self, x: &Group, y: &Group) -> bool {
        let roots = [x, y].map(|group| group.address.root);
        match (self.space(x), roots.map(|root| self.function[root].op)) {
            (space, _) if space != self.space(y) => true,
            (Some(Space::Global), _) => !self.overlaps.may_alias(self.origins.of(roots[0]), self.origins.of(roots[1])),
            (_, [Op::SharedVariable(x), Op::SharedVariable(y)]) => x != y,
            _ => false,
        }
    }
}

fn is_obstacle(inst: &Inst) -> bool {
    let is_access = matches!(inst.op, Op::Load { .. } | Op::Store { .. });
    if is_access { inst.flags.contains(Flags::VOLATILE) } else { !inst.op.is_pure() }
}
