//! Whatever the text, the translator gives an error or a function that LLVM accepts, and never panics.

use std::fmt::Write;

use super::{Assembly, Context, Library, Ty, translate};
use crate::Options;
use crate::llvm::Module;

const PRELUDE: &str = "{ .reg .pred p, q; .reg .b16 h; .reg .b32 r<4>; .reg .b64 l; .reg .b128 w; again: ";

/// The forms that are not in the library. Each is right as it stands.
const STATEMENTS: &[&str] = &[
    "@!p bra.uni again;",
    "mov.b64 {r0, r1}, $2; mov.b32 $0, {h, h}; mov.f32 $1, -1.5e-3; mov.u32 r2, %lanemask_lt;",
    "mov.b128 w, {l, l}; mov.pred p, !q; add.u32 r0, $5, (1 << 3) * -0x2 | 0b11U;",
    "cvta.to.shared.u64 l, $3; cvta.shared::cta.u64 l, l; isspacep.local p, $3;",
    "setp.ltu.or.ftz.f32 p|q, $1, 0f3F800000, !p; set.ge.f16x2.f16x2 r0, r1, r2; set.lo.and.u32.u64 r0, l, l, p;",
    "selp.f64 l, 0d3FF0000000000000, l, p; slct.ftz.b16.f32 h, h, 7, $1;",
    "cvt.rzi.sat.s8.f64 r0, l; cvt.rm.f16.u64 h, l; cvt.rn.relu.bf16x2.f32 r0, $1, $1; cvt.sat.u16.s64 h, l;",
    "cvt.rni.f16.f16 h, h; cvt.ftz.f64.f32 l, $1; cvt.rp.bf16.f16 h, h;",
    "ld.acquire.gpu.global.v2.u64 {l, $2}, [$3+16]; ld.shared.v4.s8 {r0, r1, _, r3}, [r0-4];",
    "st.release.sys.v2.f16x2 [$3], {r0, r1}; st.global.cg.L2::cache_hint.b128 [l+$5], w, l;",
    "atom.acq_rel.cta.shared.cas.b16 h, [r0], h, 1; red.add.noftz.f16x2 [$3], r0; atom.inc.u32 r0, [l], 9;",
    "fence.sc.gpu; membar.gl; prefetch.global.L2 [l]; createpolicy.fractional.L2::evict_last.b64 l, 1.0;",
    "cp.async.ca.shared.global.L2::128B [r0], [$3], 8, p; cp.async.wait_group $5;",
    "mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {r0, r1}, {r0, r1}, {r2}, {r0, r1};",
    "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {l, l}, {l}, {l}, {l, 0.0};",
    "mma.sync.aligned.m8n8k4.col.row.f16.f16.f16.f16 {r0, r1, r2, r3}, {r0, r1}, {r2, r3}, {0, 0, r2, r3};",
    "ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {r0, r1}, [r2];",
    "vabsdiff4.u32.s32.u32.add r0.b20, r1.b0123, r2, r3; vshr.s32.s32.u32.sat.clamp.min r0, r1.b2, r2, r3;",
    "shfl.sync.up.b32 r0|p, r1, 1, 0, -1; fma.rn.ftz.sat.f16x2 r0, r1, r2, r3; mbarrier.arrive.shared.b64 _, [r0];",
    "{ .pragma \"nounroll\"; /* a */ $$L${:uid}: } // b\n",
];

/// An instruction for each function of the library.
fn from_library(library: &Library) -> Vec<String> {
    let register = |ty: Ty| match ty.bits() {
        _ if ty == Ty::Pointer => "[$3]",
        1 => "p",
        16 => "h",
        32 => "r1",
        _ => "l",
    };
    let instruction = |function: &super::library::Function| {
        let name = function.symbol.strip_prefix("ptx.").filter(|it| !it.contains(['%', '-', '|']))?;
        let types = [function.result].into_iter().chain(function.params.iter().copied()).filter(|&it| it != Ty::Void);
        Some(format!("{name} {};", super::code::join(types.map(register))))
    };
    let mut all = Vec::from_iter(library.functions().filter_map(instruction));
    all.sort();
    all
}

/// Words and the single characters between them.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|it: char| !it.is_alphanumeric()).flat_map(|it| <[_; 2]>::from(it.split_at(it.len() - 1)))
}

fn mutate(random: &mut fastrand::Rng, text: &str, words: &[&str]) -> String {
    let mut parts = Vec::from_iter(pieces(text).filter(|it| !it.is_empty()));
    for _ in 0..random.usize(1..3) {
        let (place, word) = (random.usize(..parts.len()), words[random.usize(..words.len())]);
        match random.u8(..8) {
            0 if parts.len() > 1 => _ = parts.remove(place),
            1 => parts.insert(place, word),
            2 => parts.truncate(place + 1),
            3 => parts[place] = ["é", "\0", "99999999999999999999", "${", "\"", "/*", "1/0"][random.usize(..7)],
            // A word for a word mostly leaves the syntax whole.
            _ if parts[place].starts_with(char::is_alphanumeric) => parts[place] = word,
            _ => {}
        }
    }
    parts.concat()
}

fn check(mutants: u64) {
    let llvm = inkwell::context::Context::create();
    let device_library = crate::prepare::library::parse(&llvm);
    let (library, options) =
        (Library::new(&device_library), Options { warp_size: 32, capability: None, optimise: true });
    let accepts = |statement: &str| {
        let assembly = Assembly {
            template: format!("{PRELUDE}{statement} }}"),
            constraints: "=r,=f,=l,l,0,n,~{memory}".into(),
            results: vec![Ty::I32, Ty::Float(32), Ty::I64],
            arguments: vec![(Ty::Pointer, None), (Ty::I32, None), (Ty::I32, Some(-4))],
        };
        let (scopes, declarations) = Default::default();
        let mut context = Context { library: &library, options: &options, scopes, declarations };
        let mut text = device_library.target_lines() + &translate(&mut context, &assembly, "f")?.definition;
        context.declarations.iter().for_each(|line| writeln!(text, "{line}").unwrap());
        let verdict = Module::parse(&llvm, text.as_bytes()).and_then(|module| module.verify());
        assert_eq!(verdict, Ok(()), "{statement}");
        Ok::<_, String>(())
    };
    let simple = from_library(&library);
    let seeds = [Vec::from_iter(simple.iter().map(String::as_str)), STATEMENTS.to_vec()];
    seeds.iter().flatten().for_each(|seed| assert_eq!(accepts(seed), Ok(()), "{seed}"));
    assert!(accepts(&format!("mov.b32 r0, {}1;", "(-".repeat(100_000))).is_err());

    let words = Vec::from_iter(STATEMENTS.iter().flat_map(|it| pieces(it)).filter(|it| it.len() > 1));
    let survives = |&seed: &u64| {
        let (mut random, group) = (fastrand::Rng::with_seed(seed), &seeds[usize::from(seed % 4 > 0)]);
        let original = group[random.usize(..group.len())];
        accepts(&mutate(&mut random, original, &words)).is_ok()
    };
    let accepted = (0..mutants).filter(survives).count() as u64;
    assert!((mutants / 10..mutants * 9 / 10).contains(&accepted), "{accepted} of {mutants} were accepted");
}

#[test]
fn mutated_ptx_is_refused_or_translated() {
    check(3000);
}

#[test]
#[ignore = "takes most of a minute"]
fn much_mutated_ptx_is_refused_or_translated() {
    check(200_000);
}
