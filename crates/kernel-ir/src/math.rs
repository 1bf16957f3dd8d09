//! The floating-point built-ins of OpenCL that kernels call.

macro_rules! math_functions {
    ($($(#[$note:meta])* $variant:ident $name:literal,)*) => {
        /// Operands and result have one floating-point type, unless noted.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Math { $($(#[$note])* $variant,)* }

        impl Math {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name in OpenCL C, which is also that in SPIR-V's OpenCL.std set.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

math_functions! {
    Acos "acos", Acosh "acosh", Asin "asin", Asinh "asinh", Atan "atan", Atan2 "atan2", Atanh "atanh",
    Cbrt "cbrt", Ceil "ceil", Copysign "copysign", Cos "cos", Cosh "cosh", Cospi "cospi",
    Erf "erf", Erfc "erfc", Exp "exp", Exp2 "exp2", Exp10 "exp10", Expm1 "expm1",
    Fabs "fabs", Floor "floor",
    /// Rounded once, whatever that costs.
    Fma "fma",
    Fmax "fmax", Fmin "fmin", Fmod "fmod", Hypot "hypot",
    /// The second operand is an `I32`.
    Ldexp "ldexp",
    Lgamma "lgamma", Log "log", Log2 "log2", Log10 "log10", Log1p "log1p",
    /// A contracted `a * b + c`: fused where the device does that in hardware, and rounded twice elsewhere.
    Mad "mad",
    Pow "pow",
    /// The second operand is an `I32`.
    Pown "pown",
    Remainder "remainder", Rint "rint", Round "round", Rsqrt "rsqrt",
    Sin "sin", Sinh "sinh", Sinpi "sinpi",
    /// Correctly rounded.
    Sqrt "sqrt",
    Tan "tan", Tanh "tanh", Tgamma "tgamma", Trunc "trunc",
    NativeCos "native_cos", NativeDivide "native_divide", NativeExp "native_exp", NativeExp2 "native_exp2",
    NativeExp10 "native_exp10", NativeLog "native_log", NativeLog2 "native_log2", NativeLog10 "native_log10",
    NativePowr "native_powr", NativeRsqrt "native_rsqrt", NativeSin "native_sin", NativeSqrt "native_sqrt",
    NativeTan "native_tan",
}

impl Math {
    pub fn arity(self) -> usize {
        use Math::*;
        match self {
            Fma | Mad => 3,
            Atan2 | Copysign | Fmax | Fmin | Fmod | Hypot | Ldexp | Pow | Pown | Remainder => 2,
            NativeDivide | NativePowr => 2,
            _ => 1,
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|function| function.name() == name)
    }
}
