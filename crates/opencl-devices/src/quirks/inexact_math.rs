//! The built-ins that exceed HIP's bounds, as tests/programs/math/accuracy.hip measures them.

use kernel_ir::Math::*;

use super::{Quirk, Quirks};
use crate::InexactMath;
use crate::probe::{Driver, Probe};

pub fn of(probe: &Probe, quirks: Quirks) -> InexactMath {
    match probe.driver {
        _ if probe.quirks().without(quirks).contains(Quirk::InexactMath) => InexactMath::default(),
        Driver::Intel if probe.is_cpu() => InexactMath {
            single: &[Acosh, Asinh, Atan2, Atanh, Cos, Cosh, Cospi, Sin, Tan, Tanh],
            double: &[Acosh, Asin, Asinh, Atan, Atan2, Atanh, Cos, Cosh, Sin, Sinh, Tan, Tanh],
        },
        Driver::Mesa => InexactMath {
            single: &[
                Asinh, Atan2, Cos, Cosh, Cospi, Erfc, Exp, Exp2, Exp10, Fmod, Lgamma, Remainder, Sin, Sinh, Tan, Tgamma,
            ],
            double: &[Atan, Cos, Erf, Expm1, Fmod, Lgamma, Remainder, Sin, Tan, Tgamma],
        },
        Driver::Pocl => {
            InexactMath { single: &[Cos, Cosh, Cospi, Lgamma, Sin, Sinh, Tan, Tgamma], double: &[Lgamma, Tan, Tgamma] }
        }
        // Its exponentials, `powf` and `tanf` stay. They are nvcc's, and programs depend on their speed.
        Driver::Nvidia => InexactMath {
            single: &[Atan2, Atanh, Cosh, Erfc, Sinh, Tgamma],
            double: &[Asin, Asinh, Atanh, Erfc, Lgamma],
        },
        // These have not been measured. OpenCL allows the special functions 16 ULP, and `lgamma` any error.
        Driver::Intel | Driver::Other => {
            InexactMath { single: &[Erfc, Lgamma, Tgamma], double: &[Erfc, Lgamma, Tgamma] }
        }
    }
}
