use kernel_ir::{Module, verify};

const EVERY_FORM: &str = r#"shared 256 align 16
work_group 8, 4, 2
vector_width 32
scalar
function "odd \"name\""
b0(v0: global* noalias readonly, v1: private* byval 24 align 8, v2: f32):
  v3: private* = alloca.16.4
  v4: private* = stack
  v5: i32 = stack_size
  v6: shared* = shared.0
  v7: i32 = thread_index.y @ "a b.h":3 @ "k.hip":12
  v8: i32 = add nsw nuw v7, -1:i32 @ "k.hip":12
  v9: i64 = sext v8
  v10: global* = offset.4 inbounds v0, v9
  v11: f32 = load.4 volatile v10
  v12: f32 = fmul contract v11, -0.0:f32
  v13: f32 = fma v12, 1e-40:f32, 0x7fc00001:f32
  v14: f32+f32 = sincos v13
  v15: f32 = result.1 v14
  v16: i32+i64 = ptx.pure "mov.b32 %0, %2; cvt.u64.u32 %1, %2;" v8
  v17: i32x2 = pack v8, v7
  v18: i32 = lane.1 v17
  v19: i32 = popcount v18
  v20: i32 = atomic.increment.block v6, v19
  v21: i32 = shuffle_xor 0:i64, v20, 1:i32, 32:i32
  v22: i32 = sub_group.sum.16 v21
  v23: flat* = symbol.argument.2
  v24: flat* = symbol.heap
  v25: bool = is_in.shared v23
  v26: i64 = clock
  set.7 v26
  v27: i64 = get.7
  v28: f64 = call.1 inf:f64
  fence.device
  barrier shared_only
  yield
  cut
  branch v25, b1(v15, true), b2
b1(v29: f32, v30: bool):
  v31: global* = select v30, v0, 0x0:global*
  store.4 v31, v29
  jump b1(v2, false)
b2:
  exit
  unreachable
function twice -> f64
b0(v0: f64):
  v1: f64 = fadd v0, v0
  return v1
"#;

#[test]
fn a_listing_parses_to_the_module_that_prints_it() {
    let module: Module = EVERY_FORM.parse().unwrap();
    assert_eq!(verify::check(&module), Ok(()));
    assert_eq!(module.to_string(), EVERY_FORM);
    assert!(verify::check_lowered(&module).unwrap_err().contains("symbol.argument.2"));
}

#[test]
fn names_and_comments_are_free() {
    let text =
        "; counts\r\nfunction f\nentry(p: global*):\n  jump again(0:i32) ; first\nagain(i: i32):\n  jump again(i)";
    let printed = "function f\nb0(v0: global*):\n  jump b1(0:i32)\nb1(v1: i32):\n  jump b1(v1)\n";
    assert_eq!(text.parse::<Module>().unwrap().to_string(), printed);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (line, message) in [
        ("v1: i33 = clock", "line 3: expected a type, found `i33`"),
        ("v1: i64 = watch", "line 3: expected an operation, found `watch`"),
        ("v0: i64 = clock", "line 3: expected a new name, found `v0`"),
        ("v1: i32 = add v0, 1.5:i32", "line 3: `1.5` is no i32"),
        ("v1: i32 = add v0, v9", "line 1: the function does not define `v9`"),
        ("jump b7", "line 3: expected a block, found `b7`"),
        ("return v0 v0", "line 3: expected the end of the line, found `v0`"),
    ] {
        let error = format!("function f\nb0(v0: i32):\n{line}").parse::<Module>().unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}
