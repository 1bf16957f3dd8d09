//! The functions, types and constants of a C API, read from what bindgen made of its headers.

use std::collections::{BTreeMap, HashMap};

use quote::ToTokens;
use syn::{Expr, Field, FnArg, ForeignItem, Item, Lit, Type};

#[derive(Default)]
pub struct Declarations {
    /// The types of their parameters.
    pub functions: BTreeMap<String, Vec<Type>>,
    /// The names and values in each enumeration.
    pub enumerations: HashMap<String, Vec<(String, u32)>>,
    aliases: HashMap<String, Type>,
    /// With whether each is a union.
    records: HashMap<String, (Vec<Field>, bool)>,
}

/// A type, with its aliases resolved.
pub enum Shape {
    /// `void`, or a struct that is only declared.
    Opaque,
    Integer {
        bytes: usize,
    },
    Float {
        bytes: usize,
    },
    Enumeration(String),
    Pointer {
        target: Box<Shape>,
        is_const: bool,
    },
    Callback,
    Array(Box<Shape>, usize),
    Record(Vec<Member>),
}

pub struct Member {
    pub name: String,
    pub offset: usize,
    pub shape: Shape,
}

impl Shape {
    pub fn size(&self) -> usize {
        match self {
            Self::Opaque => 0,
            Self::Integer { bytes } | Self::Float { bytes } => *bytes,
            Self::Enumeration(_) => 4,
            Self::Pointer { .. } | Self::Callback => 8,
            Self::Array(element, count) => element.size() * count,
            Self::Record(members) => {
                let end = members.iter().map(|it| it.offset + it.shape.size()).max();
                end.unwrap_or(0).next_multiple_of(self.alignment())
            }
        }
    }

    fn alignment(&self) -> usize {
        match self {
            Self::Array(element, _) => element.alignment(),
            Self::Record(members) => members.iter().map(|it| it.shape.alignment()).max().unwrap_or(1),
            _ => self.size().max(1),
        }
    }
}

impl Declarations {
    pub fn of(items: Vec<Item>) -> Self {
        let mut all = Self::default();
        items.into_iter().for_each(|item| all.add(item));
        all
    }

    fn add(&mut self, item: Item) {
        match item {
            Item::Type(it) => drop(self.aliases.insert(it.ident.to_string(), *it.ty)),
            Item::Struct(it) => drop(self.records.insert(it.ident.to_string(), (Vec::from_iter(it.fields), false))),
            Item::Union(it) => drop(self.records.insert(it.ident.to_string(), (Vec::from_iter(it.fields.named), true))),
            Item::Const(it) => {
                let values = self.enumerations.entry(last_word(&it.ty)).or_default();
                values.extend(number(&it.expr).map(|value| (it.ident.to_string(), value as u32)));
            }
            // The typedef of an enumeration.
            Item::Use(it) => {
                if let ["self", "::", original, "as", alias] = text(&it.tree).split(' ').collect::<Vec<_>>()[..] {
                    self.aliases.insert(alias.into(), syn::parse_str(original).expect("a name is a type"));
                }
            }
            Item::ForeignMod(block) => {
                for item in block.items {
                    let ForeignItem::Fn(function) = item else { continue };
                    let types = function.sig.inputs.into_iter().filter_map(|it| match it {
                        FnArg::Typed(it) => Some(*it.ty),
                        FnArg::Receiver(_) => None,
                    });
                    self.functions.insert(function.sig.ident.to_string(), types.collect());
                }
            }
            _ => {}
        }
    }

    pub fn shape(&self, of: &Type) -> Shape {
        match of {
            Type::Ptr(it) => Shape::Pointer { target: self.shape(&it.elem).into(), is_const: it.const_token.is_some() },
            Type::Array(it) => Shape::Array(self.shape(&it.elem).into(), number(&it.len).unwrap_or(0)),
            _ => self.shape_of_name(&last_word(of)),
        }
    }

    fn shape_of_name(&self, name: &str) -> Shape {
        match name {
            "c_void" => Shape::Opaque,
            "Option" => Shape::Callback,
            "f32" => Shape::Float { bytes: 4 },
            "f64" => Shape::Float { bytes: 8 },
            "c_char" | "c_schar" | "c_uchar" | "u8" => Shape::Integer { bytes: 1 },
            "c_short" | "c_ushort" => Shape::Integer { bytes: 2 },
            "c_int" | "c_uint" | "i32" | "u32" => Shape::Integer { bytes: 4 },
            "c_long" | "c_ulong" | "c_longlong" | "c_ulonglong" | "i64" | "u64" | "usize" => {
                Shape::Integer { bytes: 8 }
            }
            _ if self.enumerations.contains_key(name) => Shape::Enumeration(name.into()),
            "dim3" => Shape::Array(Shape::Integer { bytes: 4 }.into(), 3),
            _ => match (self.aliases.get(name), self.records.get(name)) {
                (Some(meaning), _) => self.shape(meaning),
                (_, Some((fields, is_union))) => self.record(fields, *is_union),
                _ => Shape::Opaque,
            },
        }
    }

    fn record(&self, fields: &[Field], is_union: bool) -> Shape {
        let mut end = 0_usize;
        let member = |field: &Field| {
            let shape = self.shape(&field.ty);
            let offset = if is_union { 0 } else { end.next_multiple_of(shape.alignment()) };
            end = offset + shape.size();
            Member { name: text(&field.ident), offset, shape }
        };
        let record = Shape::Record(fields.iter().map(member).collect());
        if record.size() == 0 { Shape::Opaque } else { record }
    }
}

pub fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string()
}

fn last_word(of: &Type) -> String {
    let Type::Path(path) = of else { return String::new() };
    path.path.segments.last().map(|it| it.ident.to_string()).unwrap_or_default()
}

fn number(expression: &Expr) -> Option<usize> {
    let Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) = expression else { return None };
    number.base10_parse().ok()
}
