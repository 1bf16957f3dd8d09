//! Random expressions. None has an effect, so the order of evaluation cannot matter.

use super::statements::Generator;

/// Each integer type, and its width.
pub const INTS: [(&str, u32); 15] = [
    ("int", 32),
    ("unsigned", 32),
    ("int", 32),
    ("unsigned", 32),
    ("int64_t", 64),
    ("u64", 64),
    ("int8_t", 8),
    ("uint8_t", 8),
    ("int16_t", 16),
    ("uint16_t", 16),
    ("__int128_t", 128),
    ("u128", 128),
    ("i24", 24),
    ("u40", 40),
    ("i65", 65),
];
pub const FLOATS: [&str; 4] = ["float", "float", "double", "_Float16"];

impl Generator<'_> {
    /// An expression of some integer type.
    pub fn int(&mut self, depth: u32) -> String {
        if depth == 0 || self.rng.u8(..5) == 0 {
            return self.int_leaf(depth);
        }
        let variable = self.rng.usize(..self.ints.len());
        let (ty, bits) = INTS[self.ints[variable]];
        let [x, y] = [(); 2].map(|()| format!("({ty})({})", self.int(depth - 1)));
        match self.rng.u8(..18) {
            0..=4 => format!("({ty})((Wide<{ty}>){x} {} (Wide<{ty}>){y})", self.pick(&["+", "-", "*"])),
            5..=6 => format!("({x} {} {y})", self.pick(&["&", "|", "^"])),
            7 => format!("({ty})((Wide<{ty}>){x} << (unsigned){y} % {bits})"),
            8 => format!("({x} >> (unsigned){y} % {bits})"),
            9..=10 => format!("{}<{ty}>({x}, {y})", self.pick(&["quotient", "rest", "least"])),
            // The host's library has no overflow check for wider products.
            11 if bits <= 64 => format!("{}<{ty}>({x}, {y})", self.pick(&["clamped_sum", "clamped_product"])),
            11..=12 => format!("({} ? {x} : {y})", self.condition(depth - 1)),
            13 => format!("((short){x} * (int8_t){y} - {})", self.rng.u8(..)),
            14 => format!("({ty})({})({})", self.pick(&["int64_t", "int", "__int128_t"]), self.float(depth - 1)),
            15 => format!("__builtin_{}((u64){x} | 4096)", self.pick(&["popcountll", "clzll", "ctzll", "bswap64"])),
            16 => format!("__builtin_rotateleft{0}(__builtin_bitreverse{0}({x}), {y})", self.pick(&[8, 16, 32, 64])),
            _ => format!("int({})", self.condition(depth - 1)),
        }
    }

    fn int_leaf(&mut self, depth: u32) -> String {
        match self.rng.u8(..10) {
            0 => self.rng.u8(..70).to_string(),
            1 => format!("{:#x}ull", self.rng.u64(..) >> self.rng.u8(..64)),
            2 => self.pick(&["-1", "i0", "i1", "hash", "0x80000000", "0x7fffffff"]).to_owned(),
            _ => self.int_place(depth),
        }
    }

    /// Something that holds an integer, and can be assigned.
    pub fn int_place(&mut self, depth: u32) -> String {
        let index = self.index(depth);
        match self.rng.u8(..14) {
            0 => format!("own[{index} % ROW]"),
            1..=2 => format!("{}[{index} % 8]", self.pointer_place(depth)),
            3 => format!("rows.{}[{index} % ROW]", self.pick(&["global", "shared", "dynamic"])),
            4 => format!("word.{}[{index} % 2]", self.pick(&["halves", "bytes"])),
            5 => format!("record.{}", self.pick(&["tag", "bits.low", "bits.middle", "bits.high", "bits.tail"])),
            6 => self.pick(&[format!("other.row[{index} % 3]"), format!("lanes[{index} % 4]")]),
            _ => format!("n{}", self.rng.usize(..self.ints.len())),
        }
    }

    pub fn index(&mut self, depth: u32) -> String {
        let value = if depth == 0 || self.rng.bool() { self.rng.u8(..16).to_string() } else { self.int(depth - 1) };
        format!("unsigned({value})")
    }

    pub fn condition(&mut self, depth: u32) -> String {
        let comparison = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
        match self.rng.u8(..8) {
            0 => format!("(double({}) {comparison} double({}))", self.float(depth), self.float(depth)),
            1 => format!("({} == {})", self.pointer_place(depth), self.pointer(depth)),
            2 if depth > 0 => {
                format!("({} {} {})", self.condition(depth - 1), self.pick(&["&&", "||"]), self.condition(depth - 1))
            }
            3 => format!("(({} & {}) != 0)", self.int(depth), 1 << self.rng.u8(..6)),
            _ => format!("({} {comparison} {})", self.int(depth), self.int(depth)),
        }
    }

    /// A finite expression of some floating-point type, from operations that IEEE 754 defines exactly.
    pub fn float(&mut self, depth: u32) -> String {
        let variable = self.rng.usize(..self.floats.len());
        if depth == 0 {
            return format!("f{variable}");
        }
        let ty = FLOATS[self.floats[variable]];
        let [x, y] = [(); 2].map(|()| format!("tame(({ty})({}))", self.float(depth - 1)));
        let value = match self.rng.u8(..7) {
            0..=3 => format!("{x} {} {y}", self.pick(&["+", "-", "*", "/"])),
            4 => format!("__builtin_{}({x})", self.pick(&["floorf", "ceil", "rintf", "trunc", "roundf", "fabsf"])),
            5 => format!("__builtin_sqrtf(__builtin_fabsf({x}))"),
            _ => format!(
                "({})({}) * 0x1p-{}f",
                self.pick(&["int", "u64", "__int128_t"]),
                self.int(depth - 1),
                self.rng.u8(..100)
            ),
        };
        format!("tame(({ty})({value}))")
    }

    pub fn pointer_place(&mut self, depth: u32) -> String {
        match self.rng.u8(..6) {
            0 => format!("table[{} % 2]", self.index(depth)),
            1 => format!("{}.pointer", self.pick(&["record", "other"])),
            _ => format!("p{}", self.rng.u8(..2)),
        }
    }

    /// A pointer into the first half of some row.
    pub fn pointer(&mut self, depth: u32) -> String {
        match self.rng.u8(..8) {
            0..=1 => self.pointer_place(depth),
            2 if depth > 0 => {
                format!("({} ? {} : {})", self.condition(depth - 1), self.pointer(depth - 1), self.pointer(depth - 1))
            }
            3 => format!("(unsigned *)(uintptr_t({}) + {} % 8 * 4)", self.row(), self.index(depth)),
            _ => format!("({} + {} % 8)", self.row(), self.index(depth)),
        }
    }
}
