//! Damaged code objects, with their checksum put right so that the parser itself meets the damage. Each is refused, or
//! is a bundle that the runtime can index without checks. Neither takes memory out of proportion.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use formats::bundle::*;

/// Counts the bytes that are asked for. The parser's time is bounded by those and by the bytes that it reads.
struct Counting;

static ALLOCATED: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: it leaves all to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.fetch_add(layout.size(), Relaxed);
        // SAFETY: the caller's promise is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise is the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

const MAX_ALLOCATED: usize = 1 << 20;

fn sample() -> Vec<u8> {
    let kernel = |name| Kernel {
        name,
        arguments: vec![Argument { size: 4, offset: 0 }, Argument { size: 8, offset: 8 }],
        parameters: vec![
            Parameter::Value { offset: 0, size: 4 },
            Parameter::Pointer { offset: 8 },
            Parameter::Segment(SegmentKind::Global),
        ],
        static_shared: 1024,
        private_bytes: 64,
        max_threads: Some(256),
        min_blocks: Some(2),
        needs: Needs::BARRIERS,
        is_fast_math: false,
        code: Code::new(&[0x0723_0203], &LineTable::default()),
    };
    let segment = Segment {
        size: 300,
        align: 8,
        chunks: vec![Chunk { offset: 200, bytes: &[1; 12] }],
        relocations: vec![Relocation { offset: 16, target: SegmentKind::Constant, addend: -4 }],
    };
    let variables = vec![Variable { name: "table", segment: SegmentKind::Global, offset: 200, size: 12 }];
    let segments = [segment.clone(), segment, Segment::default()];
    Bundle { warp_size: 32, capability: Some(75), kernels: vec![kernel("a"), kernel("b")], variables, segments }
        .to_bytes()
}

fn damaged(mut bytes: Vec<u8>, random: &mut fastrand::Rng) -> Vec<u8> {
    for _ in 0..random.usize(1..4) {
        let at = random.usize(HEADER_SIZE..=bytes.len());
        let (removed, inserted) = match random.u8(..4) {
            0 => (1, vec![random.u8(..)]),
            // A large number, in the encoding of lengths and offsets.
            1 => (1, [vec![random.u8(..6) << 5 | 27], vec![0xff; 8]].concat()),
            2 => (random.usize(..40), Vec::new()),
            _ => (0, std::iter::repeat_with(|| random.u8(..)).take(4).collect()),
        };
        bytes.splice(at..bytes.len().min(at + removed), inserted);
    }
    let (header, body) = bytes.split_at_mut(HEADER_SIZE);
    header[12..16].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    header[16..].copy_from_slice(&body.len().to_le_bytes());
    bytes
}

fn check_usable(bundle: &Bundle) {
    let within = |offset: u64, size: u64, limit: u64| assert!(u128::from(offset) + u128::from(size) <= limit.into());
    for kernel in &bundle.kernels {
        assert!([32, 64].contains(&bundle.warp_size));
        let packed = kernel.argument_bytes() as u64;
        within(0, packed, MAX_ALLOCATED as u64);
        assert!(bundle.kernel(kernel.name).is_some());
        assert!(kernel.code.spirv().map_or(true, |spirv| spirv.len() == kernel.code.spirv_size()));
        kernel.arguments.iter().for_each(|it| within(it.offset.into(), it.size.into(), packed));
        kernel.parameters.iter().for_each(|parameter| match *parameter {
            Parameter::Value { offset, size } => within(offset.into(), size.into(), packed),
            Parameter::Pointer { offset } => within(offset.into(), 8, packed),
            _ => {}
        });
    }
    for segment in &bundle.segments {
        segment.chunks.iter().for_each(|chunk| within(chunk.offset, chunk.bytes.len() as u64, segment.size));
        segment.relocations.iter().for_each(|relocation| within(relocation.offset, 8, segment.size));
    }
    bundle.variables.iter().for_each(|it| within(it.offset, it.size, bundle.segment(it.segment).size));
}

#[test]
fn damaged_code_objects_are_refused_or_usable() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(30_000, |rounds| rounds.parse().unwrap());
    let (sample, mut accepted) = (sample(), 0);
    for seed in 0..rounds {
        let bytes = damaged(sample.clone(), &mut fastrand::Rng::with_seed(seed));
        ALLOCATED.store(0, Relaxed);
        let parsed = Bundle::parse(&bytes);
        assert!(ALLOCATED.load(Relaxed) <= MAX_ALLOCATED, "seed {seed} takes too much memory");
        accepted += parsed.iter().map(check_usable).count() as u64;
    }
    assert!((rounds / 100..rounds / 2).contains(&accepted), "{accepted} were accepted, so the damage tells little");
}
