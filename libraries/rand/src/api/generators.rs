//! Generators and their settings.

use std::ffi::c_void;
use std::sync::Arc;

use hip_abi::handles::Handles;
use library_support::Stream;
use parking_lot::Mutex;

use super::{Out, Vendor};
use crate::c::*;
use crate::error::{Error, Result, require};
use crate::generator::{Engine, Generator, Ordering};
use crate::place::Place;
use crate::{memory, sobol};

pub type Handle = *mut c_void;

/// By `libraryPropertyType`.
const VERSION_PARTS: [u32; 3] = [CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH];

static GENERATORS: Handles<Mutex<Generator>> = Handles::new();

export! {
    hiprandCreateGenerator curandCreateGenerator (handle: Out<Handle>, kind: u32)
        |vendor| create(handle, engine(vendor, kind)?, Place::Device(Stream::default()));
    hiprandCreateGeneratorHost curandCreateGeneratorHost (handle: Out<Handle>, kind: u32)
        |vendor| create(handle, engine(vendor, kind)?, Place::Host);
    hiprandDestroyGenerator curandDestroyGenerator (handle: Handle) |_| destroy(handle);
    hiprandSetStream curandSetStream (handle: Handle, stream: Stream) |_| with(handle, |it| set_stream(it, stream));
    hiprandSetPseudoRandomGeneratorSeed curandSetPseudoRandomGeneratorSeed (handle: Handle, seed: u64)
        |vendor| change(vendor, handle, |it| set_seed(it, seed));
    hiprandSetGeneratorOffset curandSetGeneratorOffset (handle: Handle, offset: u64) |_| set_offset(handle, offset);
    hiprandSetGeneratorOrdering curandSetGeneratorOrdering (handle: Handle, ordering: u32)
        |vendor| change(vendor, handle, |it| set_ordering(it, ordering));
    hiprandSetQuasiRandomGeneratorDimensions curandSetQuasiRandomGeneratorDimensions (handle: Handle, count: u32)
        |vendor| change(vendor, handle, |it| set_dimensions(it, count));
    hiprandGenerateSeeds curandGenerateSeeds (handle: Handle) |vendor| with(handle, |it| generate_seeds(vendor, it));
    hiprandGetVersion curandGetVersion (version: Out<u32>)
        |vendor| version.write(if vendor == Vendor::Amd { HIPRAND_VERSION } else { CURAND_VERSION });
    _ curandGetProperty (property: u32, value: Out<u32>)
        |_| value.write(*VERSION_PARTS.get(property as usize).ok_or(Error::OutOfRange)?);
}

pub fn with(handle: Handle, work: impl FnOnce(&mut Generator) -> Result) -> Result {
    work(&mut GENERATORS.get(handle).ok_or(Error::NotInitialized)?.lock())
}

fn engine(vendor: Vendor, kind: u32) -> Result<Engine> {
    let sobol = |is_wide, is_scrambled| Ok(Engine::Sobol { is_wide, is_scrambled });
    let kinds = [
        (HIPRAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_DEFAULT, Ok(Engine::Xorwow)),
        (HIPRAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_XORWOW, Ok(Engine::Xorwow)),
        (HIPRAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_MRG32K3A, Ok(Engine::Mrg32k3a)),
        (HIPRAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_PSEUDO_PHILOX4_32_10, Ok(Engine::Philox)),
        (HIPRAND_RNG_QUASI_DEFAULT, CURAND_RNG_QUASI_DEFAULT, sobol(false, false)),
        (HIPRAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SOBOL32, sobol(false, false)),
        (HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, sobol(false, true)),
        (HIPRAND_RNG_QUASI_SOBOL64, CURAND_RNG_QUASI_SOBOL64, sobol(true, false)),
        (HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64, CURAND_RNG_QUASI_SCRAMBLED_SOBOL64, sobol(true, true)),
    ];
    match (vendor, kind) {
        (Vendor::Amd, HIPRAND_RNG_PSEUDO_MTGP32 | HIPRAND_RNG_PSEUDO_MT19937) => Err(Error::NotImplemented),
        _ => kinds.iter().find(|it| kind == if vendor == Vendor::Amd { it.0 } else { it.1 }).ok_or(Error::WrongType)?.2,
    }
}

fn create(handle: Out<Handle>, engine: Engine, place: Place) -> Result {
    handle.check()?;
    handle.write(GENERATORS.insert(Arc::new(Mutex::new(Generator::new(engine, place)))))
}

fn destroy(handle: Handle) -> Result {
    GENERATORS.remove(handle).ok_or(Error::NotInitialized)?;
    memory::free_released();
    Ok(())
}

/// After a new setting, hipRAND starts again from the offset, and cuRAND goes on from its position.
fn change(vendor: Vendor, handle: Handle, set: impl FnOnce(&mut Generator) -> Result) -> Result {
    with(handle, |generator| {
        set(generator)?;
        if vendor == Vendor::Amd {
            generator.rewind();
        }
        Ok(())
    })
}

fn set_stream(generator: &mut Generator, stream: Stream) -> Result {
    if generator.place != Place::Host {
        generator.place = Place::Device(stream);
    }
    Ok(())
}

fn set_seed(generator: &mut Generator, seed: u64) -> Result {
    require(!generator.engine.is_quasirandom(), Error::WrongType)?;
    generator.seed = seed;
    Ok(())
}

fn set_offset(handle: Handle, offset: u64) -> Result {
    with(handle, |generator| {
        generator.set_offset(offset);
        Ok(())
    })
}

/// The vendors' orderings have the same numbers.
fn set_ordering(generator: &mut Generator, ordering: u32) -> Result {
    generator.ordering = match (ordering, generator.engine) {
        (CURAND_ORDERING_QUASI_DEFAULT, Engine::Sobol { .. }) => Ordering::Default,
        (_, Engine::Sobol { .. }) => return Err(Error::OutOfRange),
        (CURAND_ORDERING_PSEUDO_DEFAULT, _) => Ordering::Default,
        (CURAND_ORDERING_PSEUDO_BEST, _) => Ordering::Best,
        (CURAND_ORDERING_PSEUDO_DYNAMIC, _) if generator.place != Place::Host => Ordering::Default,
        (CURAND_ORDERING_PSEUDO_LEGACY, _) => Ordering::Legacy,
        (CURAND_ORDERING_PSEUDO_SEEDED, Engine::Xorwow) => Ordering::Seeded,
        _ => return Err(Error::OutOfRange),
    };
    Ok(())
}

fn set_dimensions(generator: &mut Generator, count: u32) -> Result {
    require(generator.engine.is_quasirandom(), Error::WrongType)?;
    require((1..=sobol::MOST_DIMENSIONS).contains(&count), Error::OutOfRange)?;
    generator.dimensions = count;
    Ok(())
}

fn generate_seeds(vendor: Vendor, generator: &mut Generator) -> Result {
    if vendor == Vendor::Nvidia {
        generator.forget_states();
    }
    generator.set_up()?;
    // The program may go on in another stream, and has no output to wait for.
    match generator.place {
        Place::Device(stream) if !stream.is_capturing()? => Ok(stream.synchronize()?),
        _ => Ok(()),
    }
}
