use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub struct Source {
    pub path: PathBuf,
    /// As `-x` spells it.
    pub language: String,
}

impl Source {
    /// The language that a file's name implies. hipcc takes C++ files for HIP, and clang does not.
    pub fn language_of(path: &Path, cxx_is_hip: bool) -> Option<&'static str> {
        Some(match path.extension()?.to_str()? {
            "hip" | "HIP" => "hip",
            "cu" | "CU" => "cu",
            "cpp" | "cc" | "cxx" | "c++" | "cp" | "C" | "CPP" if cxx_is_hip => "hip",
            "cpp" | "cc" | "cxx" | "c++" | "cp" | "C" | "CPP" => "c++",
            "c" => "c",
            "i" => "cpp-output",
            "ii" => "c++-cpp-output",
            "s" => "assembler",
            "S" => "assembler-with-cpp",
            "ll" | "bc" => "ir",
            _ => return None,
        })
    }

    pub fn is_hip(&self) -> bool {
        matches!(&*self.language, "hip" | "cu" | "cuda")
    }

    /// CMake says `-x hip` of every file in its HIP language.
    pub fn may_be_cuda(&self) -> bool {
        self.is_hip() && (self.language != "hip" || self.path.extension().is_some_and(|extension| extension == "cu"))
    }

    pub fn clang_language(&self) -> &str {
        if self.is_hip() { "hip" } else { &self.language }
    }

    /// Makefiles give the same flags to C and C++ files, and clang refuses the other language's standard.
    pub fn accepts(&self, flag: &OsStr) -> bool {
        let standard = flag.to_str().and_then(|flag| flag.strip_prefix("-std="));
        standard.is_none_or(|standard| standard.contains("++") != (self.language == "c"))
    }
}
