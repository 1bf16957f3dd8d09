//! A plan: its settings, its work area, and executing it.

use library_support::{Stream, current_device};

use crate::array::{Placed, copy};
use crate::bindings::*;
use crate::device::{Allocation, on_device};
use crate::error::{Error, Result, require};
use crate::problem::{Domain, Kind, Problem};
use crate::route::Route;
use crate::vkfft::Transforms;

/// The ways to solve a problem on the current device. Finding them compiles and allocates nothing.
pub struct Routes {
    device: i32,
    target: VkTarget,
    /// The first works out of place, and the last in place.
    all: Vec<Route>,
}

impl Routes {
    pub fn new(problem: &Problem) -> Result<Self> {
        let device = current_device().or(Err(Error(HIPFFT_SETUP_FAILED)))?;
        let target = VkTarget::of_device(device)?;
        let problems = std::iter::once(*problem).chain(problem.in_place());
        Ok(Self { device, target, all: problems.map(|it| Route::new(&it, target)).collect::<Result<_>>()? })
    }

    pub fn work_bytes(&self) -> usize {
        self.all.iter().map(|route| route.work_bytes).max().unwrap_or_default()
    }
}

enum WorkArea {
    Own(Allocation),
    /// The program's address, or 0.
    Lent(usize),
}

/// What a plan gains when it is made.
struct Made {
    kind: Kind,
    routes: Routes,
    /// One for each route.
    transforms: Transforms,
    work_area: WorkArea,
}

pub struct Plan {
    pub stream: Stream,
    pub allocates: bool,
    /// It multiplies every output.
    pub scale: f64,
    made: Option<Made>,
}

impl Plan {
    pub fn new() -> Self {
        Self { stream: Stream::default(), allocates: true, scale: 1.0, made: None }
    }

    /// Gives the size of its work area.
    pub fn make(&mut self, problem: &Problem) -> Result<usize> {
        require(self.made.is_none(), HIPFFT_INVALID_PLAN)?;
        let routes = Routes::new(problem)?;
        // First, so that a problem that is too large costs no time.
        let work_area = match routes.work_bytes() {
            bytes @ 1.. if self.allocates => WorkArea::Own(Allocation::new(bytes).or(Err(Error(HIPFFT_ALLOC_FAILED)))?),
            _ => WorkArea::Lent(0),
        };
        let transforms = Transforms::new(routes.all.iter().map(|route| route.transform), routes.target)?;
        Ok(self.made.insert(Made { kind: problem.kind, routes, transforms, work_area }).routes.work_bytes())
    }

    fn made(&mut self) -> Result<&mut Made> {
        self.made.as_mut().ok_or(Error(HIPFFT_INVALID_PLAN))
    }

    pub fn work_bytes(&mut self) -> Result<usize> {
        Ok(self.made()?.routes.work_bytes())
    }

    pub fn set_work_area(&mut self, address: usize) -> Result {
        let made = self.made()?;
        require(address.is_multiple_of(if made.kind.is_double { 16 } else { 8 }), HIPFFT_INVALID_VALUE)?;
        made.work_area = WorkArea::Lent(address);
        Ok(())
    }

    /// `kind` is what the entry point is for, unless that is for any. Only complex transforms heed `direction`.
    ///
    /// # Safety
    /// The addresses are null, or those of the plan's arrays on its device. They are the same or do not overlap.
    pub unsafe fn execute(&mut self, kind: Option<Kind>, input: usize, output: usize, direction: i32) -> Result {
        let (stream, scale, made) = (self.stream, self.scale, self.made()?);
        require(kind.is_none_or(|kind| kind == made.kind), HIPFFT_INVALID_VALUE)?;
        let is_inverse = match (made.kind.domain, direction) {
            (Domain::RealToComplex, _) | (Domain::Complex, HIPFFT_FORWARD) => false,
            (Domain::ComplexToReal, _) => true,
            _ => require(direction == HIPFFT_BACKWARD as i32, HIPFFT_INVALID_VALUE).map(|()| true)?,
        };
        let index = if input == output { made.routes.all.len() - 1 } else { 0 };
        let route = &made.routes.all[index];
        let (input, output) = (route.input.at(input), route.output.at(output));
        let is_usable = |it: Placed| it.address != 0 && it.address.is_multiple_of(it.array.element_bytes());
        require(is_usable(input) && is_usable(output), HIPFFT_INVALID_VALUE)?;
        require(route.work_bytes == 0 || made.work_address() != 0, HIPFFT_NO_WORKSPACE)?;
        let call = Call { index, is_inverse, scale, stream };
        // SAFETY: the caller vouches for the arrays, and whoever lent the work area for that.
        on_device(made.routes.device, || unsafe { made.run_anywhere(call, input, output) })?
    }
}

#[derive(Clone, Copy)]
struct Call {
    /// Of the route.
    index: usize,
    is_inverse: bool,
    scale: f64,
    stream: Stream,
}

impl Made {
    fn work_address(&self) -> usize {
        match &self.work_area {
            WorkArea::Own(allocation) => allocation.address(),
            WorkArea::Lent(address) => *address,
        }
    }

    /// Moves an array that the route cannot take where it is. That is too rare to reserve a work area for.
    ///
    /// # Safety
    /// As for [`Plan::execute`].
    unsafe fn run_anywhere(&mut self, call: Call, input: Placed, output: Placed) -> Result {
        let (route, stream) = (&self.routes.all[call.index], call.stream);
        let splits_pairs = |it: Placed| {
            route.pairs_reals && !it.array.is_complex && !it.address.is_multiple_of(2 * it.array.element_bytes())
        };
        let is_in_the_way = input.address == output.address && !route.works_in_place();
        // SAFETY: the scratch memory holds the array, and is freed after this work.
        unsafe {
            if is_in_the_way || splits_pairs(input) {
                let scratch = stream.scratch(input.array.span_bytes())?;
                let moved = input.array.at(scratch.address);
                copy(input, moved, 1.0, stream)?;
                self.run(call, moved, output)
            } else if splits_pairs(output) {
                let scratch = stream.scratch(output.array.span_bytes())?;
                let moved = output.array.at(scratch.address);
                self.run(call, input, moved)?;
                Ok(copy(moved, output, 1.0, stream)?)
            } else {
                self.run(call, input, output)
            }
        }
    }

    /// # Safety
    /// As for [`Plan::execute`], and the route can take the arrays where they are.
    unsafe fn run(&mut self, call: Call, input: Placed, output: Placed) -> Result {
        let Call { index, is_inverse, scale, stream } = call;
        let (route, work) = (&self.routes.all[index], self.work_address());
        let packed_input = route.packed_input.map(|array| array.at(work));
        let packed_output = route.packed_output.map(|array| array.at(work));
        let (from, to) = (packed_input.unwrap_or(input), packed_output.unwrap_or(output));
        // SAFETY: the route has laid these arrays out in the work area.
        unsafe {
            if route.transform.is_none() {
                return Ok(copy(input, output, scale, stream)?);
            }
            if packed_input.is_some() {
                copy(input, from, 1.0, stream)?;
            }
            self.transforms.run(index, is_inverse, [from.address, to.address, work + route.staging_bytes], stream)?;
            if packed_output.is_some() || scale != 1.0 {
                copy(to, output, scale, stream)?;
            }
        }
        Ok(())
    }
}
