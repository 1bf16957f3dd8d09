//! Sorts each word of the command line into [`Options`].

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::{env, mem};

use anyhow::{Context, Result, ensure};

use super::words::{self, Words, join};
use super::{Architectures, Dependencies, Goal, Operand, Options, Passes, SavedTemps, Source, nvcc};

/// clang's flags whose value is the next word, which must not be taken for a file.
const SEPARATE_VALUE: &[&str] = &[
    "-I",
    "-D",
    "-U",
    "-B",
    "-F",
    "-T",
    "-e",
    "-u",
    "-z",
    "-include",
    "-imacros",
    "-include-pch",
    "-isystem",
    "-iquote",
    "-idirafter",
    "-isysroot",
    "-iprefix",
    "-iwithprefix",
    "-iwithprefixbefore",
    "-cxx-isystem",
    "-ivfsoverlay",
    "--sysroot",
    "-target",
    "--config",
    "--param",
    "-rpath",
    "-Xclang",
    "-Xpreprocessor",
    "-Xassembler",
    "-Xanalyzer",
    "-mllvm",
    "--include",
    "--include-directory",
    "-resource-dir",
    "-dumpdir",
];

/// The beginnings of flags that tune AMD's GPUs and tools.
const AMD_ONLY: &[&str] = &[
    "-mcpu=gfx",
    "--rocm-path=",
    "--hip-path=",
    "--hip-version=",
    "--hip-device-lib",
    "--rocm-device-lib-path=",
    "--hip-link",
    "-munsafe-fp-atomics",
    "-mno-unsafe-fp-atomics",
    "-mcumode",
    "-mno-cumode",
    "-mxnack",
    "-mno-xnack",
    "-msram-ecc",
    "-mno-sram-ecc",
    "-mtgsplit",
    "-mno-tgsplit",
    "-mcode-object-version=",
    "-mamdgpu-",
    "-mprintf-kind=",
    "--offload-compress",
    "--no-offload-compress",
    "--offload-new-driver",
    "--no-offload-new-driver",
    "-parallel-jobs=",
    "--offload-jobs=",
    "--gpu-bundle-output",
    "--no-gpu-bundle-output",
    "-foffload-lto",
    "-fhip-emit-relocatable",
    "-cuid=",
    "-fuse-cuid=",
];

/// Libraries of ROCm and CUDA whose work our runtime does. It is linked in any case.
const RUNTIME_LIBRARIES: &[&str] = &[
    "amdhip64",
    "amd_comgr",
    "hsa-runtime64",
    "hiprtc-builtins",
    "cuda",
    "cudart",
    "cudart_static",
    "cudadevrt",
    "culibos",
    "nvrtc",
    "nvrtc_static",
    "nvrtc-builtins",
    "nvrtc-builtins_static",
    "nvToolsExt",
];

/// The beginnings of flags that instrument host code, or write a file beside its object.
const SIDE_FILES: &[&str] =
    &["--coverage", "-ftest-coverage", "-fprofile-arcs", "-gsplit-dwarf", "-ftime-trace", "-fstack-usage"];
const HOST_ONLY: &[&str] = &[
    "-fsanitize",
    "-fno-sanitize",
    "-fprofile-",
    "-fcoverage-",
    "-fstack-",
    "-fcf-protection",
    "-finstrument-",
    "-fxray-",
    "-flto",
    // It crashes clang's device pass.
    "-fopenmp-simd",
    "-mfpmath=",
    "-mcmodel=",
    "-pg",
    "-g",
];

const QUERIES: &[&str] = &["--version", "-dumpversion", "-dumpmachine", "-print-", "--print-", "--list-gpu-"];

struct Parser {
    options: Options,
    words: Words,
    /// From the last `-x`.
    language: Option<String>,
    cxx_is_hip: bool,
}

impl Options {
    /// Whether the last flag that sets the level of debug information asks for more than lines.
    pub fn debugs_device_code(&self) -> bool {
        let level = |flag: &OsString| match flag.to_str()?.strip_prefix("-g")?.trim_start_matches("gdb") {
            "0" | "1" | "mlt" | "line-tables-only" => Some(false),
            rest => (["", "2", "3"].contains(&rest) || rest.starts_with("dwarf")).then_some(true),
        };
        self.host_flags.iter().rev().find_map(level).unwrap_or(false)
    }

    /// `program` is the name that the driver was started under.
    pub fn parse(arguments: Vec<OsString>, program: &str) -> Result<Self> {
        let arguments = words::expand_response_files(arguments, 0)?;
        let words = Words::new(arguments.clone());
        let is_nvcc = program == "nvcc";
        let options = Self { is_nvcc, is_all_cuda: is_nvcc, ..Self::new(arguments) };
        let cxx_is_hip = !is_nvcc && !program.contains("clang");
        let mut parser = Parser { options, words, language: None, cxx_is_hip };
        if is_nvcc {
            parser.read_variable("NVCC_PREPEND_FLAGS")?;
            parser.read_variable("NVCC_APPEND_FLAGS")?;
        }
        parser.read_all()?;
        if parser.options.operands.is_empty() && parser.options.goal > Goal::Query {
            ensure!(parser.options.verbose, "no input files (see --help)");
            parser.options.goal = Goal::Query;
        }
        if is_nvcc {
            return Ok(parser.options);
        }
        if parser.options.sources().next().is_some() {
            parser.read_variable("HIPCC_COMPILE_FLAGS_APPEND")?;
        }
        if parser.options.architectures.is_empty() {
            parser.options.architectures.add(&env::var("HCC_AMDGPU_TARGET").unwrap_or_default());
        }
        if parser.options.goal == Goal::Program {
            parser.read_variable("HIPCC_LINK_FLAGS_APPEND")?;
        }
        Ok(parser.options)
    }

    fn new(arguments: Vec<OsString>) -> Self {
        Self {
            arguments,
            goal: Goal::Program,
            passes: Passes::Both,
            output: None,
            operands: Vec::new(),
            flags: Vec::new(),
            host_flags: Vec::new(),
            device_flags: Vec::new(),
            optimisation: None,
            optimises_device_code: true,
            flushes_denormals: false,
            architectures: Architectures::default(),
            is_all_cuda: false,
            is_nvcc: false,
            host_compiler: None,
            output_dir: PathBuf::new(),
            code_object_ending: "hipfb".into(),
            runs_program: false,
            program_arguments: Vec::new(),
            dependencies: Dependencies::default(),
            relocatable: false,
            emit_llvm: false,
            links_runtime: true,
            writes_side_files: false,
            saved_temps: None,
            verbose: false,
        }
    }

    fn stop_at(&mut self, goal: Goal) {
        self.goal = self.goal.min(goal);
    }

    /// Reads a flag without a value, if it is one of ours.
    fn set_switch(&mut self, flag: &str) -> bool {
        match flag {
            "--help" | "-help" | "-h" => self.stop_at(Goal::Help),
            "-E" => self.stop_at(Goal::Preprocess),
            "-fsyntax-only" => self.stop_at(Goal::Check),
            "-S" => self.stop_at(Goal::Assembly),
            "-c" => self.stop_at(Goal::Object),
            "--emit-static-lib" => self.stop_at(Goal::StaticLibrary),
            "-dlink" | "--device-link" => self.stop_at(Goal::DeviceLink),
            "--genco" | "--offload-device-only" | "--cuda-device-only" => {
                self.passes = Passes::Device;
                self.stop_at(Goal::Object);
            }
            "--offload-host-only" | "--cuda-host-only" => self.passes = Passes::Host,
            "-M" | "-MM" => {
                self.dependencies.flag = Some(if flag == "-M" { "-M" } else { "-MM" });
                self.stop_at(Goal::Dependencies);
            }
            "-MD" | "-MMD" if self.goal == Goal::Dependencies => {}
            "-MD" => self.dependencies.flag = Some("-MD"),
            "-MMD" => self.dependencies.flag = Some("-MMD"),
            "-MP" => self.dependencies.phony = true,
            "-fgpu-rdc" | "-fcuda-rdc" => self.relocatable = true,
            "-fno-gpu-rdc" | "-fno-cuda-rdc" => self.relocatable = false,
            "-mwavefrontsize64" => self.architectures.wants_64_lanes = true,
            "-mno-wavefrontsize64" => self.architectures.wants_64_lanes = false,
            "-fgpu-flush-denormals-to-zero" | "-fcuda-flush-denormals-to-zero" => self.flushes_denormals = true,
            "-fno-gpu-flush-denormals-to-zero" | "-fno-cuda-flush-denormals-to-zero" => self.flushes_denormals = false,
            "--cuda-source" => self.is_all_cuda = true,
            // No reassociation, and nothing for doubles. It comes first, since `-prec-div=true` overrides it anywhere.
            "-use_fast_math" | "--use_fast_math" => self.device_flags.insert(0, "-fapprox-func".into()),
            "-run" | "--run" => self.runs_program = true,
            "-dryrun" | "--dryrun" => {
                self.verbose = true;
                self.stop_at(Goal::Query);
            }
            "-emit-llvm" => self.emit_llvm = true,
            "-no-hip-rt" => self.links_runtime = false,
            "-save-temps" | "--save-temps" | "-save-temps=cwd" | "--save-temps=cwd" => {
                self.saved_temps = Some(SavedTemps::Here);
            }
            "-save-temps=obj" | "--save-temps=obj" => self.saved_temps = Some(SavedTemps::BesideOutput),
            "-v" | "--verbose" => self.verbose = true,
            _ => return false,
        }
        true
    }
}

fn begins_with_any(flag: &str, beginnings: &[&str]) -> bool {
    beginnings.iter().any(|beginning| flag.starts_with(beginning))
}

impl Parser {
    fn read_variable(&mut self, name: &str) -> Result<()> {
        let text = env::var_os(name).unwrap_or_default();
        self.words.put_back(words::split(text.as_bytes()).with_context(|| format!("in {name}"))?);
        self.read_all()
    }

    fn read_all(&mut self) -> Result<()> {
        while let Some(word) = self.words.take() {
            if word == "-" || !word.as_bytes().starts_with(b"-") {
                self.read_file(word.into());
            } else if let Some(translation) = nvcc::translate(&word, &mut self.words)? {
                self.words.put_back(translation);
            } else if let Some(flags) = nvcc::spell_out(&word, &mut self.words, self.options.is_nvcc)? {
                let rest = mem::replace(&mut self.words, Words::new(flags));
                while let Some(flag) = self.words.take() {
                    self.read_flag(flag)?;
                }
                self.words = rest;
            } else {
                self.read_flag(word)?;
            }
        }
        Ok(())
    }

    fn read_flag(&mut self, word: OsString) -> Result<()> {
        let is_ours = self.options.set_switch(&word.to_string_lossy())
            || self.read_valued(&word)?
            || self.read_for_one_pass(&word)?
            || self.read_for_linker(&word)?;
        if is_ours { Ok(()) } else { self.read_for_clang(word) }
    }

    fn read_file(&mut self, path: PathBuf) {
        // `-x hip` often stands in flags that a Makefile also gives to its link.
        let is_binary = path.extension().is_some_and(|extension| ["o", "a", "so"].iter().any(|&it| extension == it));
        let chosen = self.language.as_deref().filter(|_| !is_binary);
        let language = chosen.or(Source::language_of(&path, self.cxx_is_hip));
        match language.or((path.as_os_str() == "-").then_some("hip")) {
            Some(language) => self.options.operands.push(Operand::Source(Source { path, language: language.into() })),
            None if path.as_os_str().is_empty() => {}
            None => self.options.operands.push(Operand::File(path)),
        }
    }

    fn read_valued(&mut self, word: &OsStr) -> Result<bool> {
        let (options, words) = (&mut self.options, &mut self.words);
        let text = word.to_string_lossy();
        if let Some(path) = words.short_value(word, "-o")? {
            options.output = Some(path.into());
        } else if let Some(path) = words.long_value(word, &["--output-directory"])? {
            options.output_dir = path.into();
        } else if let Some(path) = words.long_value(word, &["--compiler-bindir"])? {
            options.host_compiler = Some(path.into());
        } else if let Some(list) = words.long_value(word, &["-run-args", "--run-args"])? {
            options.program_arguments.extend(nvcc::items(&list));
        } else if let Some(ending) = text.strip_prefix("--code-object-ending=") {
            options.code_object_ending = ending.into();
        } else if let Some(language) = words.short_value(word, "-x")? {
            self.language = (language != "none").then(|| language.to_string_lossy().into_owned());
        } else if let Some(path) = words.short_value(word, "-MF")? {
            options.dependencies.file = Some(path.into());
        } else if let Some(flag) = ["-MT", "-MQ"].into_iter().find(|flag| text.starts_with(flag)) {
            options.dependencies.targets.push(flag.into());
            options.dependencies.targets.extend(words.short_value(word, flag)?);
        } else if let Some((flag, path)) =
            text.strip_prefix("-Wp,").filter(|it| it.starts_with("-M")).and_then(|it| it.split_once(','))
        {
            words.put_back(vec![flag.into(), "-MF".into(), path.into()]);
        } else if text == "-Ofast" {
            words.put_back(vec!["-O3".into(), "-ffast-math".into()]);
        } else if text.starts_with("-O") {
            options.optimises_device_code = text != "-O0";
            options.optimisation = Some(text.into_owned());
        } else if let Some(name) = words.long_value(word, &["--offload-arch", "--amdgpu-target", "--cuda-gpu-arch"])? {
            options.architectures.add(&name.to_string_lossy());
        } else if let Some(name) = words.long_value(word, &["--no-offload-arch"])? {
            options.architectures.remove(&name.to_string_lossy());
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn read_for_one_pass(&mut self, word: &OsStr) -> Result<bool> {
        let (options, words) = (&mut self.options, &mut self.words);
        match &*word.to_string_lossy() {
            "-Xarch_host" => options.host_flags.push(words.value_of("-Xarch_host")?),
            "-Xarch_device" => {
                let flag = words.value_of("-Xarch_device")?;
                match &*flag.to_string_lossy() {
                    level if level.starts_with("-O") => options.optimises_device_code = level != "-O0",
                    "-mwavefrontsize64" => options.architectures.wants_64_lanes = true,
                    text if begins_with_any(text, AMD_ONLY) => {}
                    _ => options.device_flags.push(flag),
                }
            }
            flag @ ("-MJ" | "--serialize-diagnostics") => {
                options.host_flags.extend([word.into(), words.value_of(flag)?])
            }
            flag if begins_with_any(flag, &["-Xarch_", "-Xoffload-linker"]) => drop(words.value_of(flag)?),
            "-mllvm" if words.peek().is_some_and(|option| option.contains("-amdgpu-")) => drop(words.take()),
            flag if begins_with_any(flag, SIDE_FILES) || begins_with_any(flag, HOST_ONLY) => {
                options.writes_side_files |= begins_with_any(flag, SIDE_FILES);
                options.host_flags.push(word.into());
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn read_for_linker(&mut self, word: &OsStr) -> Result<bool> {
        let flags = if let Some(name) = self.words.short_value(word, "-l")? {
            let name = name.to_str().and_then(driver::libraries::serving).map_or(name.clone(), Into::into);
            if RUNTIME_LIBRARIES.iter().any(|&library| name == library) { vec![] } else { vec![join("-l", &name)] }
        } else if let Some(dir) = self.words.short_value(word, "-L")? {
            vec![join("-L", &dir)]
        } else if let Some(flag) = self.words.long_value(word, &["-Xlinker"])? {
            // nvcc's takes a list, and clang's one word.
            if flag.as_bytes().starts_with(b"-rpath,") {
                vec![join("-Wl,", &flag)]
            } else {
                vec!["-Xlinker".into(), flag]
            }
        } else if word.as_bytes().starts_with(b"-Wl,") {
            vec![word.into()]
        } else {
            return Ok(false);
        };
        self.options.operands.extend(flags.into_iter().map(Operand::LinkerFlag));
        Ok(true)
    }

    fn read_for_clang(&mut self, word: OsString) -> Result<()> {
        let flag = word.to_string_lossy().into_owned();
        if begins_with_any(&flag, QUERIES) {
            self.options.stop_at(Goal::Query);
        }
        // A partial link takes no shared library.
        self.options.links_runtime &= flag != "-r";
        if !begins_with_any(&flag, AMD_ONLY) {
            self.options.flags.push(word);
        }
        if SEPARATE_VALUE.contains(&&*flag) {
            self.options.flags.push(self.words.value_of(&flag)?);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Options {
        Options::parse(words::split(line.as_bytes()).unwrap(), "hipcc").unwrap()
    }

    fn languages(options: &Options) -> Vec<&str> {
        options.sources().map(|source| &*source.language).collect()
    }

    #[test]
    fn a_flags_value_is_not_a_source() {
        let options = parse("-include first.cpp -MT x.cpp -o out.cpp -Xclang y.c main.cpp util.c lib.a");
        assert_eq!(languages(&options), ["hip", "c"]);
        assert_eq!(options.flags, ["-include", "first.cpp", "-Xclang", "y.c"]);
    }

    #[test]
    fn a_language_holds_until_the_next_and_spares_objects() {
        assert_eq!(languages(&parse("-x c++ a.cpp b.o -xhip c.txt -x none d.c")), ["c++", "hip", "c"]);
    }

    #[test]
    fn amds_flags_vanish() {
        let options =
            parse("--offload-arch=gfx90a:xnack- -munsafe-fp-atomics -mllvm -amdgpu-x=1 -Xarch_gfx906 -O1 a.hip");
        assert!(options.flags.is_empty());
        assert_eq!(options.optimisation, None);
    }

    #[test]
    fn nvcc_keeps_the_hosts_arithmetic_and_the_devices_apart() {
        let options = parse("-Xcompiler -Ofast,-DA,-ffp-contract=off -prec-div=true --use_fast_math a.cu");
        assert_eq!(options.flags, ["-DA"]);
        assert_eq!(options.host_flags, ["-O3", "-ffast-math", "-ffp-contract=off"]);
        assert_eq!(options.device_flags, ["-fapprox-func", "-fno-approx-func"]);
    }

    #[test]
    fn nvccs_flags_are_translated() {
        let options = parse(
            "-gencode arch=compute_80,code=[sm_80,sm_86] -arch=sm_70 -std c++17 -Xcompiler -fPIC,-Wall -Xptxas -v \
             -Werror all-warnings -lineinfo -dc a.cu -lcudart",
        );
        assert_eq!(options.flags, ["-std=c++17", "-fPIC", "-Wall", "-Wno-missing-braces"]);
        assert_eq!((options.goal, options.relocatable, options.verbose), (Goal::Object, true, false));
        assert_eq!((options.architectures.capabilities(true), options.operands.len()), (vec![70, 80], 1));

        let options = parse("-link --optimize 1 -dopt=on --system-include s --x cu a.c --library cudart");
        assert_eq!(options.flags, ["-isystem", "s"]);
        assert_eq!(options.optimisation.as_deref(), Some("-O1"));
        assert_eq!((languages(&options), options.operands.len()), (vec!["cu"], 1));
    }

    #[test]
    fn under_nvccs_name_short_flags_take_lists() {
        let line = r#"-DA=1,B='"x,y"' '-DC=f(1\,2)' -I=a,b -isystem=s -lm,cudart -lineinfo -Xlinker -z,now -O 2 -t 4 -t0 \
            -m 64 -Werror=all-warnings -Xcompiler -Werror,-fno-gnu-unique -o=out a.cu b.cpp"#;
        let options = Options::parse(words::split(line.as_bytes()).unwrap(), "nvcc").unwrap();
        let flags = ["-D", "A=1", "-D", "B=\"x,y\"", "-D", "C=f(1,2)", "-I", "a", "-I", "b", "-isystem", "s"];
        assert_eq!(options.flags, flags);
        assert_eq!((languages(&options), options.operands.len()), (vec!["cu", "c++"], 7));
        assert_eq!((options.optimisation.as_deref(), options.output), (Some("-O2"), Some("out".into())));
        assert_eq!(parse("-DA=1,2 a.cu").flags, ["-DA=1,2"]);
    }
}
