//! Each way to describe a problem comes with up to four calls: to create a plan for it, to make one that was created,
//! and two that only ask for the size of the work area.

use std::ffi::c_int;

use hip_abi::hipDataType;

use super::handles::PlanHandle;
use crate::bindings::*;
use crate::error::{In, Out, Result, require};
use crate::plan::{Plan, Routes};
use crate::problem::{Embedding, Kind, Problem};

fn create<H: PlanHandle>(handle: Out<H>, problem: Result<Problem>) -> Result {
    handle.check()?;
    let mut plan = Plan::new();
    plan.make(&problem?)?;
    handle.write(H::new(plan)?)
}

fn make(handle: impl PlanHandle, problem: Result<Problem>, bytes: Out<usize>) -> Result {
    handle.with(|plan| plan.make(&problem?)).map(|size| bytes.write_optional(size))
}

fn estimate(problem: Result<Problem>, bytes: Out<usize>) -> Result {
    bytes.write(Routes::new(&problem?)?.work_bytes())
}

fn get_size(handle: impl PlanHandle, problem: Result<Problem>, bytes: Out<usize>) -> Result {
    handle.with(|_| estimate(problem, bytes))
}

fn basic(dimensions: &[c_int], code: hipfftType, batch: c_int) -> Result<Problem> {
    Problem::new(Kind::of(code)?, &Vec::from_iter(dimensions.iter().map(|&it| it.into())), batch.into(), None)
}

/// A side is its embedding, stride and distance. Without an embedding the layout is the basic one.
fn advanced<H: PlanHandle, N: Copy + Into<i64>>(
    kind: Result<Kind>,
    rank: c_int,
    dimensions: In<N>,
    sides: [(In<N>, N, N); 2],
    batch: N,
) -> Result<Problem> {
    require((1..=3).contains(&rank), HIPFFT_INVALID_VALUE)?;
    let numbers = |list: In<N>| list.slice(rank as usize).map(|it| Vec::from_iter(it.iter().map(|&n| n.into())));
    let given = sides.iter().filter(|(lengths, ..)| !lengths.is_null()).count();
    require(given != 1 || !H::IS_HIP, HIPFFT_INVALID_VALUE)?;
    let [input, output] = sides.map(|(lengths, stride, distance)| {
        numbers(lengths).map(|lengths| Embedding { lengths, stride: stride.into(), distance: distance.into() })
    });
    let embeddings = if given == 2 { Some([input?, output?]) } else { None };
    Problem::new(kind?, &numbers(dimensions)?, batch.into(), embeddings)
}

/// Takes the names of the calls, the parameters that describe the problem, and the problem.
macro_rules! planners {
    ($create:ident $estimate:ident $make:ident $size:ident ($($name:ident: $type:ty),*) => $problem:expr) => {
        planners!($make $size ($($name: $type),*) => $problem);
        both_vendors! {
            fn $create(handle: Out<Handle>, $($name: $type),*) { create(handle, $problem) }
            fn $estimate($($name: $type,)* bytes: Out<usize>) { estimate($problem, bytes) }
        }
    };
    ($make:ident $size:ident ($($name:ident: $type:ty),*) $(, $last:ident: $last_type:ty)? => $problem:expr) => {
        both_vendors! {
            fn $make(handle: Handle, $($name: $type,)* bytes: Out<usize> $(, $last: $last_type)?) {
                make(handle, $problem, bytes)
            }
            fn $size(handle: Handle, $($name: $type,)* bytes: Out<usize> $(, $last: $last_type)?) {
                get_size(handle, $problem, bytes)
            }
        }
    };
}

planners! {
    Plan1d Estimate1d MakePlan1d GetSize1d (x: c_int, code: hipfftType, batch: c_int) => basic(&[x], code, batch)
}

planners! {
    Plan2d Estimate2d MakePlan2d GetSize2d (x: c_int, y: c_int, code: hipfftType) => basic(&[x, y], code, 1)
}

planners! {
    Plan3d Estimate3d MakePlan3d GetSize3d
    (x: c_int, y: c_int, z: c_int, code: hipfftType) => basic(&[x, y, z], code, 1)
}

planners! {
    PlanMany EstimateMany MakePlanMany GetSizeMany (
        rank: c_int, n: In<c_int>,
        inembed: In<c_int>, istride: c_int, idist: c_int,
        onembed: In<c_int>, ostride: c_int, odist: c_int,
        code: hipfftType, batch: c_int
    ) => advanced::<Handle, _>(Kind::of(code), rank, n, [(inembed, istride, idist), (onembed, ostride, odist)], batch)
}

planners! {
    MakePlanMany64 GetSizeMany64 (
        rank: c_int, n: In<i64>,
        inembed: In<i64>, istride: i64, idist: i64,
        onembed: In<i64>, ostride: i64, odist: i64,
        code: hipfftType, batch: i64
    ) => advanced::<Handle, _>(Kind::of(code), rank, n, [(inembed, istride, idist), (onembed, ostride, odist)], batch)
}

planners! {
    XtMakePlanMany XtGetSizeMany (
        rank: c_int, n: In<i64>,
        inembed: In<i64>, istride: i64, idist: i64, input: hipDataType,
        onembed: In<i64>, ostride: i64, odist: i64, output: hipDataType,
        batch: i64
    ), execution: hipDataType => {
        let sides = [(inembed, istride, idist), (onembed, ostride, odist)];
        advanced::<Handle, _>(Kind::between(input, output, execution), rank, n, sides, batch)
    }
}
