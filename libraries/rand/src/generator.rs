//! A generator's settings and position, and the work that a request makes of them. The output's layout is cuRAND's.

use crate::c::{LANES_PER_SEEDER, PHILOX_UNIT, STATE_WORDS, Work};
use crate::error::Result;
use crate::memory::Prepared;
use crate::place::Place;
use crate::{poisson, sobol};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Xorwow,
    Mrg32k3a,
    Philox,
    Sobol { is_wide: bool, is_scrambled: bool },
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Ordering {
    #[default]
    Default,
    /// The same layout. As in cuRAND, a change to it computes the states anew.
    Best,
    Legacy,
    /// Each lane has its own seed, in place of a subsequence.
    Seeded,
}

#[derive(Clone, Copy)]
pub enum Distribution {
    Bits,
    Uniform,
    Normal { mean: f64, deviation: f64, is_log: bool },
    Poisson { mean: f64 },
}

pub struct Request {
    pub distribution: Distribution,
    pub output: usize,
    pub count: u64,
    pub value_bytes: u32,
}

pub struct Generator {
    pub engine: Engine,
    pub place: Place,
    pub seed: u64,
    pub ordering: Ordering,
    pub dimensions: u32,
    offset: u64,
    /// In units of output, but for Philox in values, and for Sobol in points.
    position: u64,
    /// The lanes' states for a seed and an ordering, or the direction vectors of a number of dimensions.
    states: Prepared<(u64, Ordering, u32)>,
    /// For a mean. It also tells its length and first value.
    table: Prepared<(f64, u32, u32)>,
}

/// A host generator runs its lanes one after another, for this many turns at a time, so that the output stays in cache.
const TURNS_ON_HOST: u64 = 8;
/// Enough to fill a large GPU.
const MOST_SOBOL_THREADS: u64 = 1 << 18;
/// Finding its first point costs a thread about as much as this many more.
const LEAST_POINTS_PER_THREAD: u64 = 8;

impl Engine {
    pub fn is_quasirandom(self) -> bool {
        matches!(self, Self::Sobol { .. })
    }

    pub fn is_wide(self) -> bool {
        matches!(self, Self::Sobol { is_wide: true, .. })
    }

    /// Whether a unit of normal values is a pair.
    pub fn makes_pairs(self) -> bool {
        matches!(self, Self::Xorwow | Self::Mrg32k3a)
    }

    fn kernel(self, job: &str) -> String {
        let engine = match self {
            Self::Xorwow => "xorwow",
            Self::Mrg32k3a => "mrg32k3a",
            Self::Philox => "philox",
            Self::Sobol { is_wide: false, .. } => "sobol32",
            Self::Sobol { is_wide: true, .. } => "sobol64",
        };
        format!("{engine}_{job}")
    }
}

impl Generator {
    pub fn new(engine: Engine, place: Place) -> Self {
        let (ordering, states, table) = Default::default();
        Self { engine, place, seed: 0, ordering, dimensions: 1, offset: 0, position: 0, states, table }
    }

    pub fn set_offset(&mut self, offset: u64) {
        self.offset = offset;
        self.rewind();
    }

    /// Goes back to the offset.
    pub fn rewind(&mut self) {
        self.position = self.offset;
        self.forget_states();
    }

    /// They will be computed anew from the position.
    pub fn forget_states(&mut self) {
        if !self.engine.is_quasirandom() {
            self.states.invalidate();
        }
    }

    pub fn set_up(&mut self) -> Result {
        let key = (self.seed, self.ordering, self.dimensions);
        if self.states.key() == Some(&key) {
            return Ok(());
        }
        if let Engine::Sobol { is_wide, is_scrambled } = self.engine {
            let table = if is_wide { sobol::table::<u64> } else { sobol::table::<u32> };
            return self.states.upload(self.place, key, &table(self.dimensions, is_scrambled));
        }
        let (work, kernel) = (self.at_position(Work::default()), self.engine.kernel("seed"));
        let state_bytes =
            if self.engine == Engine::Philox { size_of::<u64>() } else { size_of::<[u32; STATE_WORDS as usize]>() };
        self.states.set_up(self.place, key, work.lanes as usize * state_bytes, |place, states| {
            let work = Work { states: states as *mut _, threads: work.lanes / LANES_PER_SEEDER, ..work };
            // SAFETY: there is room for the state of each lane.
            unsafe { place.run(&kernel, &work) }
        })
    }

    /// # Safety
    /// The output is memory of the generator's place with room for the values, until they are written.
    pub unsafe fn generate(&mut self, request: &Request) -> Result {
        if request.count == 0 {
            return Ok(());
        }
        self.set_up()?;
        let Request { output, count, value_bytes, .. } = *request;
        let mut work = Work { output: output as *mut _, count, value_bytes, ..Work::default() };
        let kernel = self.engine.kernel(self.choose_sampler(request.distribution, &mut work)?);
        let is_normal = matches!(request.distribution, Distribution::Normal { .. });
        // SAFETY: the caller vouches for the output, and the table is ours.
        unsafe {
            match self.engine {
                Engine::Sobol { .. } => self.fill_dimensions(&kernel, work),
                Engine::Philox => self.fill_lanes(&kernel, work, PHILOX_UNIT.into()),
                Engine::Xorwow | Engine::Mrg32k3a => self.fill_lanes(&kernel, work, if is_normal { 2 } else { 1 }),
            }
        }
    }

    /// Gives the sampler its parameters, and returns its name.
    fn choose_sampler(&mut self, distribution: Distribution, work: &mut Work) -> Result<&'static str> {
        let is_double = work.value_bytes == 8;
        Ok(match distribution {
            Distribution::Bits => "bits",
            Distribution::Uniform if is_double => "uniform_double",
            Distribution::Uniform => "uniform",
            Distribution::Normal { mean, deviation, is_log } => {
                (work.mean, work.deviation, work.is_log_normal) = (mean as f32, deviation as f32, is_log.into());
                (work.mean_double, work.deviation_double) = (mean, deviation);
                if is_double { "normal_double" } else { "normal" }
            }
            Distribution::Poisson { mean } => self.choose_poisson_sampler(mean, work)?,
        })
    }

    fn choose_poisson_sampler(&mut self, mean: f64, work: &mut Work) -> Result<&'static str> {
        // The means at which the method changes are cuRAND's.
        let (least_by_inversion, least_by_normal) = match self.engine {
            Engine::Sobol { is_wide: false, .. } => (10.0, 8000_f64.next_up()),
            Engine::Sobol { is_wide: true, .. } => (0.0, poisson::LEAST_MEAN_BY_NORMAL),
            _ => (f64::INFINITY, poisson::LEAST_MEAN_BY_NORMAL),
        };
        if mean >= least_by_normal {
            (work.base, work.mean, work.deviation) = (mean as u32, (mean.fract() + 0.5) as f32, mean.sqrt() as f32);
            return Ok("rounded_normal");
        }
        let inverts = mean >= least_by_inversion;
        if self.table.key().is_none_or(|key| key.0 != mean) {
            let table = if inverts { poisson::cumulative_table(mean) } else { poisson::alias_table(mean) };
            self.table.upload(self.place, (mean, table.length, table.first), &table.bytes)?;
        }
        (_, work.table_length, work.base) = *self.table.key().expect("it has been set up");
        (work.table, work.is_cumulative) = (self.table.address(self.place)?, inverts.into());
        Ok("tabled")
    }

    fn lanes(&self) -> u64 {
        match (self.engine, self.ordering) {
            (Engine::Philox, _) => 65_536,
            (Engine::Mrg32k3a, Ordering::Default | Ordering::Best) => 81_920,
            _ => 4096,
        }
    }

    fn at_position(&self, work: Work) -> Work {
        let (lanes, per_unit) = (self.lanes(), if self.engine == Engine::Philox { PHILOX_UNIT.into() } else { 1 });
        let unit = self.position / per_unit;
        Work {
            lanes: lanes as u32,
            first_lane: (unit % lanes) as u32,
            turns: unit / lanes,
            taken: (self.position % per_unit) as u32,
            seed: self.seed,
            has_own_seeds: (self.ordering == Ordering::Seeded).into(),
            ..work
        }
    }

    /// # Safety
    /// As for [`Self::generate`], and the kernel's units have `unit_size` values.
    unsafe fn fill_lanes(&mut self, kernel: &str, mut work: Work, unit_size: u64) -> Result {
        // A graph cannot leave the rest of a unit to a later call, as its next launch would draw that unit again.
        let keeps_last_unit = self.engine == Engine::Philox && self.place.capturing()?.is_none();
        let most = if self.place == Place::Host { TURNS_ON_HOST * self.lanes() * unit_size } else { u64::MAX };
        (work.states, work.keeps_last_unit) = (self.states.address(self.place)?, keeps_last_unit.into());
        while work.count > 0 {
            let mut part = self.at_position(Work { count: work.count.min(most), ..work });
            let units = (u64::from(part.taken) + part.count).div_ceil(unit_size);
            part.threads = units.min(self.lanes()) as u32;
            // SAFETY: the part is within the output, and the states are ours.
            unsafe { self.place.run(kernel, &part) }?;
            self.position = self.position.wrapping_add(match self.engine {
                Engine::Philox if keeps_last_unit => part.count,
                Engine::Philox => units * unit_size - u64::from(part.taken),
                _ => units,
            });
            work.output = work.output.wrapping_byte_add(part.count as usize * work.value_bytes as usize);
            work.count -= part.count;
        }
        Ok(())
    }

    /// # Safety
    /// As for [`Self::generate`].
    unsafe fn fill_dimensions(&mut self, kernel: &str, work: Work) -> Result {
        let dimensions = u64::from(self.dimensions);
        let count = work.count / dimensions;
        // A whole warp where there are that many points, for its writes to coalesce.
        let threads = (count / LEAST_POINTS_PER_THREAD).min(MOST_SOBOL_THREADS / dimensions).max(count.min(32));
        let stride_log2 = if self.place == Place::Host { 0 } else { threads.ilog2() };
        let (directions, threads) = (self.states.address(self.place)?, self.dimensions << stride_log2);
        let work = Work { threads, stride_log2, directions, count, first_point: self.position, ..work };
        // SAFETY: the dimensions share the output, and the vectors are ours.
        unsafe { self.place.run(kernel, &work) }?;
        self.position = self.position.wrapping_add(count);
        Ok(())
    }
}

impl Default for Work {
    fn default() -> Self {
        // SAFETY: it holds only numbers and raw pointers.
        unsafe { std::mem::zeroed() }
    }
}
