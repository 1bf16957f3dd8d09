//! Copies between the host and the device. The runtime knows which is which, and a vector is a matrix of one row.

use library_support::Stream;

use super::export;
use crate::error::Result;
use crate::work::copy_matrix;

/// Only for an entry point's own arguments.
fn copy(shape: [i64; 5], from: usize, to: usize, stream: Option<Stream>) -> Result {
    // SAFETY: the program passed two matrices of this shape.
    unsafe { copy_matrix(shape, from, to, stream) }
}

export! {
    [Hip hipblasSetVector, Roc rocblas_set_vector, Cuda cublasSetVector,
     Hip hipblasGetVector, Roc rocblas_get_vector, Cuda cublasGetVector]
    |_| (n: i32, size: i32, x: usize, incx: i32, y: usize, incy: i32) {
        copy([1, n, size, incx, incy].map(i64::from), x, y, None)
    }

    [Cuda cublasSetVector_64, Cuda cublasGetVector_64]
    |_| (n: i64, size: i64, x: usize, incx: i64, y: usize, incy: i64) {
        copy([1, n, size, incx, incy], x, y, None)
    }

    [Hip hipblasSetVectorAsync, Roc rocblas_set_vector_async, Cuda cublasSetVectorAsync,
     Hip hipblasGetVectorAsync, Roc rocblas_get_vector_async, Cuda cublasGetVectorAsync]
    |_| (n: i32, size: i32, x: usize, incx: i32, y: usize, incy: i32, stream: Stream) {
        copy([1, n, size, incx, incy].map(i64::from), x, y, Some(stream))
    }

    [Cuda cublasSetVectorAsync_64, Cuda cublasGetVectorAsync_64]
    |_| (n: i64, size: i64, x: usize, incx: i64, y: usize, incy: i64, stream: Stream) {
        copy([1, n, size, incx, incy], x, y, Some(stream))
    }

    [Hip hipblasSetMatrix, Roc rocblas_set_matrix, Cuda cublasSetMatrix,
     Hip hipblasGetMatrix, Roc rocblas_get_matrix, Cuda cublasGetMatrix]
    |_| (m: i32, n: i32, size: i32, a: usize, lda: i32, b: usize, ldb: i32) {
        copy([m, n, size, lda, ldb].map(i64::from), a, b, None)
    }

    [Cuda cublasSetMatrix_64, Cuda cublasGetMatrix_64]
    |_| (m: i64, n: i64, size: i64, a: usize, lda: i64, b: usize, ldb: i64) {
        copy([m, n, size, lda, ldb], a, b, None)
    }

    [Hip hipblasSetMatrixAsync, Roc rocblas_set_matrix_async, Cuda cublasSetMatrixAsync,
     Hip hipblasGetMatrixAsync, Roc rocblas_get_matrix_async, Cuda cublasGetMatrixAsync]
    |_| (m: i32, n: i32, size: i32, a: usize, lda: i32, b: usize, ldb: i32, stream: Stream) {
        copy([m, n, size, lda, ldb].map(i64::from), a, b, Some(stream))
    }

    [Cuda cublasSetMatrixAsync_64, Cuda cublasGetMatrixAsync_64]
    |_| (m: i64, n: i64, size: i64, a: usize, lda: i64, b: usize, ldb: i64, stream: Stream) {
        copy([m, n, size, lda, ldb], a, b, Some(stream))
    }
}
