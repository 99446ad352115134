use std::{fmt, str::FromStr};

use crate::kernel::*;

/// An instruction set that this processor is known to have. Every one gives the same results.
///
/// The default is the fastest. Parse `auto`, `scalar`, `avx2`, `avx512` or `neon` to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(AnyKernel);

/// The kernel behind a [`Cpu`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum AnyKernel {
    /// A WebAssembly module with SIMD runs nowhere without it, so it omits this copy of the search.
    #[cfg(not(target_feature = "simd128"))]
    Scalar(Scalar),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(Simd128),
}

/// Evaluates `$body` with `$kernel` bound to the kernel of a [`Cpu`], compiling it once for each.
#[doc(hidden)]
#[macro_export]
macro_rules! with_kernel {
    ($cpu:expr, |$kernel:ident| $body:expr) => {
        match $crate::internal::AnyKernel::from($cpu) {
            #[cfg(not(target_feature = "simd128"))]
            $crate::internal::AnyKernel::Scalar($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::internal::AnyKernel::Avx2($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::internal::AnyKernel::Avx512($kernel) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::internal::AnyKernel::Neon($kernel) => $body,
            #[cfg(target_feature = "simd128")]
            $crate::internal::AnyKernel::Simd128($kernel) => $body,
        }
    };
}

impl Cpu {
    /// The instruction sets of this processor, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let kernels = [
            #[cfg(not(target_feature = "simd128"))]
            Some(AnyKernel::Scalar(Scalar)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(AnyKernel::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(AnyKernel::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(AnyKernel::Neon),
            #[cfg(target_feature = "simd128")]
            Some(AnyKernel::Simd128(Simd128)),
        ];
        kernels.into_iter().flatten().map(Self)
    }

    fn name(self) -> &'static str {
        with_kernel!(self, |kernel| kernel.name())
    }
}

impl Default for Cpu {
    fn default() -> Self {
        Self::available().last().expect("every processor has a kernel")
    }
}

#[doc(hidden)]
impl From<Cpu> for AnyKernel {
    fn from(cpu: Cpu) -> Self {
        cpu.0
    }
}

impl fmt::Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The name of an instruction set that this processor does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this processor has no {wanted:?} path; choose from auto, {available}")]
pub struct CpuError {
    wanted: String,
    available: String,
}

impl FromStr for Cpu {
    type Err = CpuError;

    fn from_str(name: &str) -> Result<Self, CpuError> {
        if name.eq_ignore_ascii_case("auto") {
            return Ok(Self::default());
        }
        // The first processors with AVX-512 lack what our kernel needs, and AVX2 serves them as
        // well.
        #[cfg(target_arch = "x86_64")]
        if name.eq_ignore_ascii_case("avx512") && is_x86_feature_detected!("avx512f") {
            return Ok(Self::default());
        }
        Self::available().find(|cpu| name.eq_ignore_ascii_case(cpu.name())).ok_or_else(|| {
            let names: Vec<_> = Self::available().map(Self::name).collect();
            CpuError { wanted: name.to_owned(), available: names.join(", ") }
        })
    }
}
