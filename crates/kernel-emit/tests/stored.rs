use formats::bundle::Code;
use kernel_emit::{spirv, stored};
use kernel_ir::Module;

#[test]
fn a_stored_module_keeps_its_operations_and_their_locations() {
    let text = r#"shared 4 align 4
function count
b0(v0: global*, v1: i32):
  v2: shared* = shared.0
  v3: i32 = atomic.increment.device v0, v1 @ "atomics.h":40 @ "count.hip":7
  v4: i32 = atomic.increment.device v2, v1 @ "atomics.h":40 @ "count.hip":8
  v5: i32 = atomic.decrement.block v2, v3 @ "count.hip":9
  v6: i32 = call.1 v4, v5
  store.4 v0, v6 @ "count.hip":9
  return
function sum -> i32
b0(v0: i32, v1: i32):
  v2: i32 = add v0, v1 @ "count.hip":2
  return v2
"#;
    let code = stored::store(&text.parse().unwrap());
    assert_eq!(stored::load_with_locations(&code).unwrap().to_string(), text);
    assert!(!stored::load(&code).unwrap().to_string().contains('@'));
}

#[test]
fn the_loops_of_format_1_become_atomic_operations() {
    let increment = "below: bool = ult old, limit\n next: i32 = add old, 1:i32\n new: i32 = select below, next, 0:i32";
    let decrement = "previous: i32 = sub old, 1:i32\n new: i32 = umin previous, limit";
    for (update, name) in [(increment, "increment"), (decrement, "decrement")] {
        let text = format!(
            "function count
            entry(counter: global*, limit: i32, out: global*):
              first: i32 = atomic.load.device counter
              jump again(first)
            again(old: i32):
              {update}
              seen: i32 = atomic.compareexchange.device counter, old, new
              differs: bool = ne seen, old
              branch differs, again(seen), done
            done:
              store.4 out, seen
              return"
        );
        let words = spirv::write(&text.parse::<Module>().unwrap());
        let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        let migrated = stored::load(&Code::Format1(&bytes)).unwrap().to_string();
        assert!(
            migrated.ends_with(&format!("v4: i32 = atomic.{name}.device v0, v1\n  store.4 v2, v4\n  return\n")),
            "{migrated}"
        );
    }
}
