//! Loads, stores, atomics, fences and copies.

use crate::ptx::code::Value;
use crate::ptx::operands::{exactly, members, miscounted};
use crate::ptx::parser::Operand;
use crate::ptx::translator::Translator;
use crate::ptx::types::{Kind, Modifiers, Type, unsupported};
use crate::ptx::{Result, Ty};

/// Before this compute capability PTX had no orderings, and programs passed flags with `.cg`.
const FIRST_WITH_ORDERINGS: u32 = 70;

pub fn take_space(modifiers: &mut Modifiers) -> Option<&'static str> {
    modifiers.take_if(|word| {
        ["shared", "global", "local", "const"].into_iter().find(|&it| it == word.trim_end_matches("::cta"))
    })
}

/// As LLVM writes it.
fn take_scope(modifiers: &mut Modifiers) -> &'static str {
    match modifiers.take_any(&["cta", "gpu", "gl", "cluster", "sys"]) {
        Some("cta") => "syncscope(\"workgroup\")",
        Some("sys") => "",
        _ => "syncscope(\"device\")",
    }
}

fn take_ordering<'t>(modifiers: &mut Modifiers<'t>, allowed: &[&str]) -> Option<&'t str> {
    modifiers.take_any(allowed).map(|word| if word == "relaxed" { "monotonic" } else { word })
}

/// Drops the hints to caches, and gives the operands without the last one's policy.
fn without_hints<'o, 't>(modifiers: &mut Modifiers, operands: &'o [Operand<'t>]) -> &'o [Operand<'t>] {
    let has_policy = modifiers.take("L2::cache_hint");
    modifiers.0.retain(|word| !word.starts_with("L1::") && !word.starts_with("L2::"));
    &operands[..operands.len().saturating_sub(has_policy.into())]
}

/// A load or a store.
struct Access<'t> {
    ty: Type,
    count: usize,
    is_shared: bool,
    ordering: Option<&'t str>,
    scope: &'static str,
    /// It must reach memory each time.
    is_strong: bool,
    /// Of 16 bytes: no other thread may see one half without the other.
    is_indivisible: bool,
}

impl Access<'_> {
    fn bits(&self) -> u32 {
        self.ty.whole().bits() * self.count as u32
    }

    /// What LLVM accesses, and the words of its instruction before and after the operands.
    fn form(&self) -> (Ty, &'static str, String) {
        let (whole, align) = (Ty::Int(self.bits()), format!(", align {}", self.bits() / 8));
        match self.ordering {
            Some(ordering) => (whole, "atomic", format!(" {} {ordering}{align}", self.scope)),
            None if self.is_strong => (whole, "volatile", align),
            None if self.count == 1 => (self.ty.whole(), "", align),
            None => (Ty::Vector(self.ty.whole().bits(), self.count as u32), "", align),
        }
    }

    /// A fence, for an access that LLVM cannot order itself.
    fn fence(&self) -> Option<String> {
        self.ordering.filter(|&it| it != "monotonic").map(|ordering| format!("fence {} {ordering}", self.scope))
    }
}

impl Translator<'_, '_> {
    fn access<'t>(&self, modifiers: &mut Modifiers<'t>, is_load: bool) -> Result<Access<'t>> {
        let ordering = take_ordering(modifiers, &["relaxed", if is_load { "acquire" } else { "release" }]);
        let is_old = self.context.options.capability.is_some_and(|it| it < FIRST_WITH_ORDERINGS);
        let skips_cache = modifiers.take_any(&["cg", "cv"]).is_some();
        let is_shared = take_space(modifiers) == Some("shared");
        let signals = modifiers.take("volatile") || ordering.is_some() || skips_cache && is_old;
        modifiers.0.retain(|word| !["weak", "mmio", "nc", "ca", "cs", "lu", "wb", "wt"].contains(word));
        let access = Access {
            ty: modifiers.take_type()?,
            count: modifiers.take_any(&["v2", "v4"]).map_or(1, |word| if word == "v2" { 2 } else { 4 }),
            is_shared,
            ordering,
            scope: take_scope(modifiers),
            is_strong: signals || skips_cache && is_load,
            is_indivisible: signals && !is_shared,
        };
        if access.ty.bits < 8 || access.bits() > 128 { Err(unsupported()) } else { Ok(access) }
    }

    pub(super) fn load(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Result<()> {
        let [target, address] = exactly(without_hints(modifiers, operands))?;
        let access = self.access(modifiers, true)?;
        let pointer = self.address(address, access.is_shared)?;
        let loaded = if access.is_strong && access.bits() == 128 {
            let pair = self.step("load_pair", &[pointer, Ty::BOOL.constant(access.is_indivisible)])?;
            self.code.lines.extend(access.fence());
            pair
        } else {
            let (ty, before, after) = access.form();
            self.code.emit(ty, format!("load {before} {ty}, {pointer}{after}"))
        };
        let elements = self.code.elements(&loaded, access.ty.whole().bits());
        let targets = members(target, access.count)?.iter().zip(&elements);
        targets
            .into_iter()
            .try_for_each(|(target, element)| self.write_extended(target, element, access.ty.is_signed()))
    }

    pub(super) fn store(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Result<()> {
        let [address, source] = exactly(without_hints(modifiers, operands))?;
        let access = self.access(modifiers, false)?;
        let pointer = self.address(address, access.is_shared)?;
        let elements = members(source, access.count)?.iter().map(|it| self.read(it, access.ty.whole()));
        let elements = elements.collect::<Result<Vec<_>>>()?;
        let value = self.code.vector(&elements);
        if access.is_strong && access.bits() == 128 {
            self.code.lines.extend(access.fence());
            return self.step("store_pair", &[pointer, value, Ty::BOOL.constant(access.is_indivisible)]).map(drop);
        }
        let (ty, before, after) = access.form();
        let value = self.code.reinterpret(&value, ty);
        self.code.lines.push(format!("store {before} {value}, {pointer}{after}"));
        Ok(())
    }

    /// `atom`, and `red`, which has no result.
    pub(super) fn atomic(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Result<()> {
        let operands = without_hints(modifiers, operands);
        let ordering = take_ordering(modifiers, &["relaxed", "acquire", "release", "acq_rel"]).unwrap_or("monotonic");
        let (scope, is_shared, ty) =
            (take_scope(modifiers), take_space(modifiers) == Some("shared"), modifiers.take_type()?);
        modifiers.take("noftz");
        let op = modifiers
            .take_if(|word| update(word, ty))
            .filter(|_| (16..=64).contains(&ty.bits))
            .ok_or_else(unsupported)?;
        let (results, values) = (usize::from(opcode == "atom"), if op == "cas" { 2 } else { 1 });
        if operands.len() != results + 1 + values {
            return Err(miscounted(results + 1 + values, operands.len()));
        }
        let pointer = self.address(&operands[results], is_shared)?;
        let x = self.read(&operands[results + 1], ty.whole())?;
        let old = if op == "cas" {
            let (new, on_failure) = (
                self.read(&operands[results + 2], x.ty)?,
                if ordering.starts_with("acq") { "acquire" } else { "monotonic" },
            );
            let both = self.code.emit(x.ty, format!("cmpxchg {pointer}, {x}, {new} {scope} {ordering} {on_failure}"));
            self.code.emit(x.ty, format!("extractvalue {{ {}, i1 }} {}, 0", x.ty, both.name))
        } else if ty.lanes > 1 {
            let pair = format!("<2 x {}>", ty.lane());
            let Value { name, .. } = self.code.emit(x.ty, format!("bitcast {x} to {pair}"));
            let old = self.code.emit(x.ty, format!("atomicrmw {op} {pointer}, {pair} {name} {scope} {ordering}"));
            self.code.emit(x.ty, format!("bitcast {pair} {} to {}", old.name, x.ty))
        } else {
            self.code.emit(x.ty, format!("atomicrmw {op} {pointer}, {x} {scope} {ordering}"))
        };
        operands[..results].iter().try_for_each(|target| self.write(target, &old))
    }

    pub(super) fn fence(&mut self, modifiers: &mut Modifiers) -> Result<()> {
        modifiers.take_any(&["sc", "acq_rel", "acquire", "release"]);
        self.code.lines.push(format!("fence {} seq_cst", take_scope(modifiers)));
        Ok(())
    }

    /// `cp.async.ca` and `cp.async.cg`. A fourth operand is the source's size, or whether to ignore the source.
    pub(super) fn copy_async(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Result<()> {
        let operands = without_hints(modifiers, operands);
        let is_cached = modifiers.take_any(&["ca", "cg"]) == Some("ca");
        if !modifiers.take("async")
            || [take_space(modifiers), take_space(modifiers)] != [Some("shared"), Some("global")]
        {
            return Err(unsupported());
        }
        let [target, source, bytes] = exactly(&operands[..if operands.len() == 4 { 3 } else { operands.len() }])?;
        let (target, source, bytes) =
            (self.address(target, true)?, self.address(source, false)?, self.read(bytes, Ty::I32)?);
        if bytes.name.parse().is_ok_and(|bytes: i64| bytes != 16 && !(is_cached && [4, 8].contains(&bytes))) {
            return Err(format!("cannot copy {} bytes", bytes.name));
        }
        let size = match operands.get(3) {
            Some(ignores) if self.is_predicate(ignores) => {
                let ignores = self.read(ignores, Ty::BOOL)?;
                self.code.select(&ignores, &Ty::I32.constant(0), &bytes)
            }
            Some(size) => self.read(size, Ty::I32)?,
            None => bytes.clone(),
        };
        self.step("copy", &[target, source, bytes, size, Ty::BOOL.constant(is_cached)]).map(drop)
    }

    /// OpenCL has no way to pass these on, and they change no result.
    pub(super) fn cache_hint(&mut self, opcode: &str, operands: &[Operand]) -> Result<()> {
        let policy = operands.first().filter(|_| opcode == "createpolicy");
        policy.map_or(Ok(()), |policy| self.write(policy, &Ty::I64.constant(0)))
    }
}

/// LLVM's name for an atomic operation.
fn update(name: &str, ty: Type) -> Option<&str> {
    Some(match (name, ty.kind) {
        ("add", Kind::Float | Kind::BFloat) => "fadd",
        (_, Kind::Float | Kind::BFloat) => return None,
        ("add" | "and" | "or" | "xor" | "cas", _) | ("min" | "max", Kind::Signed) => name,
        ("min", _) => "umin",
        ("max", _) => "umax",
        ("exch", _) => "xchg",
        ("inc", _) => "uinc_wrap",
        ("dec", _) => "udec_wrap",
        _ => return None,
    })
}
