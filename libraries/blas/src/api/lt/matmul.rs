//! A product as descriptors define it. Gradients of the bias are sums of rows, which follow as products with ones.

use super::descriptors::MATMULS;
use super::layout::Layout;
use crate::abi::*;
use crate::call::read_scalar;
use crate::error::{Error, Result, require};
use crate::routines::product_scalar_type;
use crate::scalar::{computed, is_complex, is_fp8, is_short};
use crate::vendor::{LACKING, Vendor};
use crate::view::require_present;
use crate::work::Queue;

/// What the bias vector is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bias {
    Unused,
    Added,
    SumOfA,
    SumOfB,
    SumOfD,
}

/// Each epilogue's activation, its use of the bias, and whether it has an auxiliary matrix.
#[rustfmt::skip]
const EPILOGUES: [((Activation, Bias, bool), u32, u32); 18] = [
    ((IDENTITY, Bias::Unused, false), HIPBLASLT_EPILOGUE_DEFAULT, CUBLASLT_EPILOGUE_DEFAULT),
    ((IDENTITY, Bias::Added, false), HIPBLASLT_EPILOGUE_BIAS, CUBLASLT_EPILOGUE_BIAS),
    ((IDENTITY, Bias::SumOfA, false), HIPBLASLT_EPILOGUE_BGRADA, CUBLASLT_EPILOGUE_BGRADA),
    ((IDENTITY, Bias::SumOfB, false), HIPBLASLT_EPILOGUE_BGRADB, CUBLASLT_EPILOGUE_BGRADB),
    ((RELU, Bias::Unused, false), HIPBLASLT_EPILOGUE_RELU, CUBLASLT_EPILOGUE_RELU),
    ((RELU, Bias::Added, false), HIPBLASLT_EPILOGUE_RELU_BIAS, CUBLASLT_EPILOGUE_RELU_BIAS),
    ((RELU, Bias::Unused, true), HIPBLASLT_EPILOGUE_RELU_AUX, CUBLASLT_EPILOGUE_RELU_AUX),
    ((RELU, Bias::Added, true), HIPBLASLT_EPILOGUE_RELU_AUX_BIAS, CUBLASLT_EPILOGUE_RELU_AUX_BIAS),
    ((RELU_GRADIENT, Bias::Unused, true), LACKING, CUBLASLT_EPILOGUE_DRELU),
    ((RELU_GRADIENT, Bias::SumOfD, true), LACKING, CUBLASLT_EPILOGUE_DRELU_BGRAD),
    ((GELU, Bias::Unused, false), HIPBLASLT_EPILOGUE_GELU, CUBLASLT_EPILOGUE_GELU),
    ((GELU, Bias::Added, false), HIPBLASLT_EPILOGUE_GELU_BIAS, CUBLASLT_EPILOGUE_GELU_BIAS),
    ((GELU, Bias::Unused, true), HIPBLASLT_EPILOGUE_GELU_AUX, CUBLASLT_EPILOGUE_GELU_AUX),
    ((GELU, Bias::Added, true), HIPBLASLT_EPILOGUE_GELU_AUX_BIAS, CUBLASLT_EPILOGUE_GELU_AUX_BIAS),
    ((GELU_GRADIENT, Bias::Unused, true), HIPBLASLT_EPILOGUE_DGELU, CUBLASLT_EPILOGUE_DGELU),
    ((GELU_GRADIENT, Bias::SumOfD, true), HIPBLASLT_EPILOGUE_DGELU_BGRAD, CUBLASLT_EPILOGUE_DGELU_BGRAD),
    ((SWISH, Bias::Unused, false), HIPBLASLT_EPILOGUE_SWISH_EXT, LACKING),
    ((SWISH, Bias::Added, false), HIPBLASLT_EPILOGUE_SWISH_BIAS_EXT, LACKING),
];

/// Those that ask for what we lack, unless they are zero.
const ONLY_ZERO: [u32; 9] = [
    CUBLASLT_MATMUL_DESC_TRANSC,
    CUBLASLT_MATMUL_DESC_A_SCALE_MODE,
    CUBLASLT_MATMUL_DESC_B_SCALE_MODE,
    CUBLASLT_MATMUL_DESC_C_SCALE_MODE,
    CUBLASLT_MATMUL_DESC_D_SCALE_MODE,
    CUBLASLT_MATMUL_DESC_D_OUT_SCALE_POINTER,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_MODE,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER,
    CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_AMAX_POINTER,
];

pub struct Matmul {
    /// All but the operands' addresses, alpha and beta.
    product: Product,
    scale_type: Type,
    pointer_mode: u32,
    bias: View,
    bias_use: Bias,
    has_aux: bool,
    allows_tf32: bool,
}

fn is_float(element: Type) -> bool {
    element == TYPE_F32 || is_short(element)
}

impl Matmul {
    pub fn read(vendor: Vendor, descriptor: usize, [a, b, c, d]: [usize; 4]) -> Result<Self> {
        let it = MATMULS.read(descriptor)?;
        let factor = |layout, transpose| {
            Ok::<_, Error>(Layout::read(vendor, layout)?.after(vendor.operation(it.get(transpose))?))
        };
        let (a, b) = (factor(a, CUBLASLT_MATMUL_DESC_TRANSA)?, factor(b, CUBLASLT_MATMUL_DESC_TRANSB)?);
        let (c, d) = (Layout::read(vendor, if c == 0 { d } else { c })?, Layout::read(vendor, d)?);
        let ([m, n], k, batches) = (d.shape, a.shape[1], d.batches);
        require(a.shape == [m, k] && b.shape == [k, n] && c.shape == d.shape, Error::Size)?;
        let [a, b, c, d] = [a.in_batch_of(batches)?, b.in_batch_of(batches)?, c.in_batch_of(batches)?, d.view];

        let precision = vendor.precision(it.get(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE))?;
        let scale_type = vendor.data_type(it.get(CUBLASLT_MATMUL_DESC_SCALE_TYPE))?;
        let usual_scale_type = product_scalar_type(precision, [a, b, c, d].map(|it| it.type_))?;
        let pointer_mode = it.get(CUBLASLT_MATMUL_DESC_POINTER_MODE) as u32;
        let has_alphas = matches!(
            pointer_mode,
            CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO | CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST
        );
        let (activation, bias_use, has_aux) =
            vendor.decode(it.get(CUBLASLT_MATMUL_DESC_EPILOGUE), &EPILOGUES).or(Err(Error::Value))?;
        let address = |attribute| it.get(attribute) as usize;
        let scales = Scales {
            a: address(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER) as _,
            b: address(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER) as _,
            c: address(CUBLASLT_MATMUL_DESC_C_SCALE_POINTER) as _,
            d: address(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER) as _,
            largest_d: address(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER) as _,
        };

        // Unless they are told, the bias and the auxiliary matrix have D's type, or a wider one with floats of 8 bits.
        let usual_type = match d.type_ {
            TYPE_F32 if is_fp8(a.type_) && vendor == Vendor::Cuda => TYPE_BF16,
            narrow if is_fp8(narrow) => {
                if c.type_ == TYPE_BF16 {
                    TYPE_BF16
                } else {
                    TYPE_F16
                }
            }
            other => other,
        };
        let type_of =
            |attribute| if it.get(attribute) == -1 { Ok(usual_type) } else { vendor.data_type(it.get(attribute)) };
        let batch =
            |address, element, leading, stride| View { stride: it.get(stride), ..View::new(address, element, leading) };
        let (mut bias, mut epilogue) = (View::NONE, Epilogue { activation, ..Epilogue::NONE });
        if bias_use != Bias::Unused {
            let element = type_of(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE)?;
            let summed = if bias_use == Bias::SumOfD { d } else { a };
            require(is_float(element) && (bias_use == Bias::Added || is_float(summed.type_)), Error::NotSupported)?;
            bias =
                batch(address(CUBLASLT_MATMUL_DESC_BIAS_POINTER), element, 0, CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE);
            // hipBLASLt cannot be told a stride, and the sums of a batch would land on each other.
            require(bias_use == Bias::Added || batches <= 1 || bias.stride != 0, Error::NotSupported)?;
        }
        if has_aux {
            let is_mask = vendor == Vendor::Cuda && matches!(activation, RELU | RELU_GRADIENT);
            let element = if is_mask { TYPE_NONE } else { type_of(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE)? };
            require(is_mask || is_float(element), Error::NotSupported)?;
            let (aux, leading) =
                (address(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER), it.get(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD));
            require(!is_mask || leading % 128 == 0 && aux.is_multiple_of(4), Error::Value)?;
            epilogue.aux = batch(aux, element, leading, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE);
        }
        if has_alphas {
            epilogue.alphas = batch(0, scale_type, 0, CUBLASLT_MATMUL_DESC_ALPHA_VECTOR_BATCH_STRIDE);
        }

        let zero = Scalar::number(usual_scale_type, 0);
        let product = Product { d, epilogue, scales, ..Product::new([m, n, k], zero, a, b, zero, c, batches) };
        let is_elaborate = product.has_epilogue() || bias_use != Bias::Unused;
        let conditions = [
            ONLY_ZERO.iter().all(|&attribute| it.get(attribute) == 0),
            it.get(CUBLASLT_MATMUL_DESC_FILL_MODE) == CUBLAS_FILL_MODE_FULL.into(),
            scale_type == usual_scale_type || scale_type == computed(usual_scale_type),
            pointer_mode <= CUBLASLT_POINTER_MODE_DEVICE || has_alphas && !is_complex(scale_type),
            !is_elaborate || product.sum_type() == TYPE_F32,
            // cuBLASLt has neither for a D in row order.
            bias_use == Bias::Unused && !has_aux || d.row_step == 1 || vendor == Vendor::Hip,
        ];
        require(conditions.into_iter().all(|holds| holds), Error::NotSupported)?;
        let allows_tf32 = vendor.type_allows_tf32(it.get(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE)) == Some(true);
        Ok(Self { product, scale_type, pointer_mode, bias, bias_use, has_aux, allows_tf32 })
    }

    /// # Safety
    /// Each address is null, or holds what the descriptors say.
    pub unsafe fn run(&self, queue: &Queue, [alpha, beta]: [usize; 2], addresses: [usize; 4]) -> Result {
        let mut product = self.product;
        [product.a.address, product.b.address, product.c.address, product.d.address] = addresses.map(|it| it as _);
        let is_on_device = self.pointer_mode == CUBLASLT_POINTER_MODE_DEVICE;
        // SAFETY: the caller vouches for the scalars.
        let scalar = |address| unsafe { read_scalar(address, self.scale_type, is_on_device) };
        if self.pointer_mode <= CUBLASLT_POINTER_MODE_DEVICE {
            product.alpha = scalar(alpha)?;
        } else {
            (product.alpha, product.epilogue.alphas.address) = (Scalar::number(self.scale_type, 1), alpha as _);
            require_present(&[product.epilogue.alphas])?;
        }
        if self.pointer_mode != CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO {
            product.beta = scalar(beta)?;
        }
        if product.is_empty() {
            return Ok(());
        }
        product.require_operands()?;
        if self.has_aux {
            require_present(&[product.epilogue.aux])?;
            require(product.epilogue.aux.column_step >= product.m.into(), Error::Size)?;
        }
        let summed = match self.bias_use {
            Bias::Unused | Bias::Added => None,
            Bias::SumOfA => Some((product.a, product.m, product.k)),
            Bias::SumOfB => Some((product.b, product.n, product.k)),
            Bias::SumOfD => Some((product.d, product.m, product.n)),
        };
        if self.bias_use != Bias::Unused {
            require_present(&[self.bias, summed.filter(|it| it.2 > 0).map_or(self.bias, |it| it.0)])?;
        }
        if self.bias_use == Bias::Added {
            product.epilogue.bias = self.bias;
        }
        if !product.scales.largest_d.is_null() {
            // SAFETY: the caller vouches for that float.
            unsafe { queue.stream.fill(product.scales.largest_d.addr(), 0, size_of::<f32>()) }?;
        }
        queue.with_tf32(self.allows_tf32).multiply(&product)?;
        let Some((matrix, rows, columns)) = summed else { return Ok(()) };
        let ([one, zero], shape) =
            ([1, 0].map(|value| Scalar::number(TYPE_F32, value)), [rows.into(), 1, columns.into()]);
        queue.multiply(&Product::new(shape, one, matrix, View::NONE, zero, self.bias, product.batches))
    }
}
