//! Numbers of one size, side by side in a wider value. Those narrower than 32 bits share a lane, lowest first.

use kernel_ir::{Binary, Builder, Cast, Op, Type, Value};

pub fn packed_type(element: Type, count: usize) -> Type {
    let (total, lane) = (element.bits() * count as u32, element.bits().max(32));
    if total <= lane { Type::int(total) } else { Type::Vector { bits: lane as u8, lanes: (total / lane) as u8 } }
}

fn lane_type(packed: Type) -> Type {
    if let Type::Vector { bits, .. } = packed { Type::int(bits.into()) } else { packed }
}

pub fn pack(b: &mut Builder, elements: &[Value]) -> Value {
    let (ty, bits) = (packed_type(b.ty(elements[0]), elements.len()), b.ty(elements[0]).bits());
    let lane = lane_type(ty);
    let mut pack_lane = |elements: &[Value]| {
        elements.iter().zip(0..).fold(b.constant(lane, 0), |packed, (&element, index)| {
            let integer = b.cast(Cast::Bitcast, element, Type::int(bits));
            let wide = b.resize(integer, lane);
            let shifted = b.binary_with(Binary::Shl, wide, u64::from(bits) * index);
            b.binary(Binary::Or, packed, shifted)
        })
    };
    let lanes: Vec<Value> = elements.chunks((lane.bits() / bits) as usize).map(&mut pack_lane).collect();
    if ty == lane { lanes[0] } else { b.emit(Op::Pack, ty, &lanes) }
}

pub fn unpack(b: &mut Builder, packed: Value, index: u32, element: Type) -> Value {
    let (lane, first_bit) = (lane_type(b.ty(packed)), index * element.bits());
    let which = Op::Lane((first_bit / lane.bits()) as u8);
    let bits = if b.ty(packed) == lane { packed } else { b.emit(which, lane, &[packed]) };
    let shifted = b.binary_with(Binary::LShr, bits, (first_bit % lane.bits()).into());
    let integer = b.resize(shifted, Type::int(element.bits()));
    b.cast(Cast::Bitcast, integer, element)
}
