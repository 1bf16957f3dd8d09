//! What GPUs tolerate and programs count on: unset values, wide shifts, locks, and lanes that run in step.

use super::Generator;

impl Generator {
    /// A statement that needs no barrier.
    pub(super) fn habit(&mut self) -> String {
        let (index, condition) = (self.index(), self.condition());
        match self.rng.u8(..8) {
            0..=2 => {
                let pass =
                    self.pick(&["b.shuffle_to_self(v)", "pass_through(v)", "b.shuffle_to_self(v / (v | 1) + v)"]);
                format!(
                    "EACH {{ {index} unsigned v; bool is_set = {condition}; \
                     if (is_set) {{ v = unsigned(a.in[i]); b.add(&a.counts[i % 16], 1); }} \
                     v = {pass}; if (is_set) t.sum += v; }}"
                )
            }
            3..=5 => {
                let ty = self.pick(&["unsigned", "int", "u64", "int64_t"]);
                let count = self.pick(&["i % 70", "a.few * 8", "32 - i % 3", "64", "t.sum % 130", "-int(i % 2)"]);
                let shift = self.pick(&["shift_left", "shift_right"]);
                format!(
                    "EACH {{ {index} u64 v = {shift}({ty}(0x9e3779b97f4a7c15 * (i + 1)), {count}); \
                     t.sum += v + (v >> 32); }}"
                )
            }
            _ => {
                let (form, slot) = (self.rng.u8(..3), self.pick(&["0", "i % 8", "b.index.x % 8"]));
                format!(
                    "EACH {{ {index} if ({condition}) add_under_lock<{form}>(&a.counts[16 + 2 * ({slot})], t.sum + 1); }}"
                )
            }
        }
    }

    /// Statements among the threads of a block, between two barriers.
    pub(super) fn shared_habit(&mut self) -> String {
        if self.rng.u8(..5) == 0 {
            let form = self.rng.u8(..3);
            return format!(
                "EACH add_under_lock<{form}>(b.guarded, RANK + 1); b.sync(); EACH t.sum += b.guarded[1]; b.sync();"
            );
        }
        let steps: String = (0..self.rng.usize(1..3)).map(|_| self.step()).collect();
        format!("EACH b.shared[RANK] = t.sum + RANK; {steps} EACH t.sum += b.shared[{}]; b.sync();", self.partner())
    }

    /// The rank of a thread of the same warp.
    fn partner(&mut self) -> String {
        let lane =
            self.pick(&["0", "LANE ^ 1", "LANE + 1", "LANE - 3", "31 - LANE", "LANE + a.few", "t.sum", "LANE / 2"]);
        format!("IN_WARP({lane})")
    }

    /// On the device, nothing but the lanes' running in step stands between two `EACH`.
    fn step(&mut self) -> String {
        let (ty, first) = (self.index_type(), self.pick(&["1", "a.few"]));
        match self.rng.u8(..5) {
            0 => format!(
                "for ({ty} gap = 16; gap >= {first}; gap /= 2) \
                 EACH if (LANE < gap && RANK + gap < COUNT) b.shared[RANK] += b.shared[RANK + gap]; "
            ),
            1 => format!(
                "for ({ty} gap = {first}; gap < 32; gap *= 2) {{ \
                 EACH t.kept[1] = LANE >= gap ? b.shared[RANK - gap] : 0; EACH b.shared[RANK] += t.kept[1]; }} "
            ),
            2 => format!("EACH b.add(&b.shared[{}], RANK); ", self.partner()),
            3 => format!("EACH if (LANE == {first}) b.shared[{}] = t.sum; ", self.partner()),
            _ => format!("EACH t.kept[2] = b.shared[{}]; EACH b.shared[RANK] ^= 3 * t.kept[2]; ", self.partner()),
        }
    }
}
