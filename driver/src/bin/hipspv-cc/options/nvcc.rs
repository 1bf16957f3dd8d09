//! nvcc's flags, rewritten as hipcc's.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use anyhow::{Result, bail, ensure};

use super::architecture;
use super::words::{self, Words, join};

type Names = &'static [&'static str];

/// Flags without a value, and what each becomes. A long name stands for its form with one dash too.
const SWITCHES: &[(Names, Names)] = &[
    (&["-dc", "--device-c"], &["-fgpu-rdc", "-c"]),
    (&["-dw", "--device-w", "--compile"], &["-c"]),
    (&["--lib"], &["--emit-static-lib"]),
    (&["--cubin"], &["--genco", "--code-object-ending=cubin"]),
    (&["--fatbin"], &["--genco", "--code-object-ending=fatbin"]),
    (&["--ptx"], &["--genco", "--code-object-ending=ptx"]),
    (&["--preprocess"], &["-E"]),
    (&["--generate-dependencies"], &["-M"]),
    (&["--generate-nonsystem-dependencies"], &["-MM"]),
    (&["--generate-dependencies-with-compile"], &["-MD"]),
    (&["--generate-nonsystem-dependencies-with-compile"], &["-MMD"]),
    (&["--generate-dependency-targets"], &["-MP"]),
    (&["--relocatable-link"], &["-r"]),
    (&["--keep"], &["-save-temps"]),
    (&["--debug", "-G", "--device-debug"], &["-g"]),
    (&["--profile"], &["-pg"]),
    (&["--m64"], &["-m64"]),
    (&["-noeh", "--no-exceptions"], &["-fno-exceptions"]),
    (&["-V"], &["--version"]),
    (&["-arch-ls"], &["--list-gpu-arch"]),
    (&["-code-ls"], &["--list-gpu-code"]),
    (&["--disable-warnings"], &["-w"]),
    (&["--Wreorder"], &["-Wreorder"]),
    (&["--Wno-deprecated-declarations"], &["-Wno-deprecated-declarations"]),
    (&["--expt-extended-lambda", "--extended-lambda"], &["-D__CUDACC_EXTENDED_LAMBDA__"]),
    (&["--expt-relaxed-constexpr"], &["-D__CUDACC_RELAXED_CONSTEXPR__"]),
];

/// Flags that mean nothing here: they tune, report on or debug NVIDIA's tools, or ask for what we always do.
const IGNORED_SWITCHES: &str = "--link -lineinfo --generate-line-info -src-in-ptx --source-in-ptx \
    --restrict -res-usage --resource-usage -dlto --dlink-time-opt --lto --gen-opt-lto --extra-device-vectorization \
    --forward-unknown-to-host-compiler --forward-unknown-to-host-linker --forward-unknown-opts \
    --allow-unsupported-compiler --Wno-deprecated-gpu-targets --Wdefault-stream-launch --Wmissing-launch-bounds \
    --Wext-lambda-captures-this -objtemp --objdir-as-tempdir --use-local-env -noprof --dont-use-profile -nohdinitlist \
    --no-host-device-initializer-list -nohdmoveforward --no-host-device-move-forward --keep-device-functions -ewp \
    --extensible-whole-program --no-compress -err-no --display-error-number -no-err-no --no-display-error-number \
    --jobserver -reloc-ptx --relocatable-ptx -nodlink --no-device-link";

/// The same, with a value.
const IGNORED_VALUED: &str = "-code --gpu-code --cudart --cudadevrt -Xptxas --ptxas-options -Xcudafe -Xnvlink \
    --nvlink-options -Xfatbin -Xcicc -Xarchive --archive-options -arbin --archiver-binary --maxrregcount --threads \
    --diag-suppress --diag-warn --diag-error -brief-diag --brief-diagnostics --dopt --keep-dir --machine \
    --split-compile --split-compile-extended --compress-mode --static-global-template-stub -Ofc --Ofast-compile \
    --device-entity-has-hidden-visibility --device-stack-protector -opt-info --optimization-info -jtd \
    --jump-table-density -ldir --libdevice-directory -target-dir --target-directory --fdevice-time-trace --entries";

/// Flags that ask for a file in one of NVIDIA's own formats.
const REFUSED: &str = "--cuda --optix-ir --ltoir";

const WARNING_KINDS: &str = "all-warnings cross-execution-space-call reorder deprecated-declarations \
    default-stream-launch missing-launch-bounds ext-lambda-captures-this";

/// Flags that take a list: nvcc's long name, and the short one that clang shares.
const LISTS: &[(&str, &str)] = &[
    ("--define-macro", "-D"),
    ("--undefine-macro", "-U"),
    ("--include-path", "-I"),
    ("--system-include", "-isystem"),
    ("--pre-include", "-include"),
    ("--library-path", "-L"),
    ("--library", "-l"),
];

/// The beginnings of GCC's flags that clang refuses, and that only tune or warn.
const GCC_ONLY: &str = "-fno-gnu-unique -fno-tree- -ftree-loop- -fipa- -fno-ipa- -fopt-info -fno-var-tracking \
    -fconcepts -fcx-fortran-rules -fvect-cost-model -fno-aggressive-loop-optimizations -fno-lifetime-dse \
    -fdiagnostics-urls -fcompare-debug -fext-numeric-literals";

/// Undoes `--use_fast_math`. Exact results are within the bounds of whatever it would still approximate.
const EXACT: Names = &["-Xarch_device", "-fno-approx-func"];

type Rewrite = fn(&OsStr) -> Result<Vec<OsString>>;

const VALUED: &[(Names, Rewrite)] = &[
    (&["-arch", "--gpu-architecture"], |name| Ok(vec![offload_arch(&name.to_string_lossy())?])),
    (&["-gencode", "--generate-code"], virtual_architecture),
    (&["-prec-div", "--prec-div", "-prec-sqrt", "--prec-sqrt"], |it| Ok(when(is_true(it)?, EXACT))),
    (&["-ftz", "--ftz"], denormals),
    (&["-std", "--std"], |standard| Ok(vec![join("-std=", standard)])),
    (&["-rdc", "--relocatable-device-code"], |it| Ok(when(is_true(it)?, &["-fgpu-rdc"]))),
    (&["-fmad", "--fmad"], |it| Ok(when(!is_true(it)?, &["-Xarch_device", "-ffp-contract=off"]))),
    (&["-default-stream", "--default-stream"], |it| Ok(when(it == "per-thread", PER_THREAD))),
    (&["-Xcompiler", "--compiler-options"], host_compiler_flags),
    (&["-ccbin"], |path| Ok(vec![join("--compiler-bindir=", path)])),
    (&["-odir"], |path| Ok(vec![join("--output-directory=", path)])),
    (&["--output-file"], |path| Ok(vec!["-o".into(), path.into()])),
    (&["--dependency-output"], |path| Ok(vec!["-MF".into(), path.into()])),
    (&["--dependency-target-name"], |name| Ok(vec!["-MT".into(), name.into()])),
    (&["--optimize"], |level| Ok(vec![join("-O", level)])),
    (&["--x"], |language| Ok(vec![join("-x", language)])),
    (&["-ftemplate-depth", "--ftemplate-depth"], |limit| Ok(vec![join("-ftemplate-depth=", limit)])),
    (&["-ftemplate-backtrace-limit", "--ftemplate-backtrace-limit"], |limit| {
        Ok(vec![join("-ftemplate-backtrace-limit=", limit)])
    }),
    (&["-optf", "--options-file"], |paths| {
        words::expand_response_files(items(paths).iter().map(|path| join("@", path)).collect(), 0)
    }),
];

const PER_THREAD: Names = &["-fgpu-default-stream=per-thread", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"];

/// What `word` stands for, if it is nvcc's. Its value may come from `rest`.
pub fn translate(word: &OsStr, rest: &mut Words) -> Result<Option<Vec<OsString>>> {
    let text = word.to_string_lossy();
    let is_named = |name: &str| text == name || name.starts_with("--") && name[1..] == text;
    if let Some((_, flags)) = SWITCHES.iter().find(|(names, _)| names.iter().copied().any(is_named)) {
        return Ok(Some(when(true, flags)).filter(|flags| *flags != [word]));
    }
    ensure!(
        !REFUSED.split(' ').any(is_named),
        "{text} is not supported, since it asks for one of NVIDIA's own formats"
    );
    if IGNORED_SWITCHES.split(' ').any(is_named) || is_ignored_with_value(word, rest)? {
        return Ok(Some(Vec::new()));
    }
    for (names, rewrite) in VALUED {
        if let Some(value) = rest.long_value(word, names)? {
            return Ok(Some(rewrite(&value)?).filter(|flags| *flags != [word]));
        }
    }
    Ok(None)
}

fn is_ignored_with_value(word: &OsStr, rest: &mut Words) -> Result<bool> {
    let text = word.to_string_lossy();
    let (flag, value) = text.split_once('=').map_or((&*text, rest.peek()), |(flag, value)| (flag, Some(value)));
    // These are clang's too, and nvcc's only with such a value.
    let is_nvccs = match flag {
        "-t" | "-m" => value.is_some_and(|value| value.parse::<u32>().is_ok()),
        "-Werror" => value.is_some_and(|kinds| kinds.split(',').all(|it| has(WARNING_KINDS, it))),
        "--Werror" => true,
        _ if flag.strip_prefix("-t").is_some_and(|count| count.parse::<u32>().is_ok()) => return Ok(true),
        _ => has(IGNORED_VALUED, flag) || has(IGNORED_VALUED, &format!("-{flag}")),
    };
    Ok(is_nvccs && rest.long_value(word, &[flag])?.is_some())
}

fn has(names: &str, name: &str) -> bool {
    names.split(' ').any(|it| it == name)
}

fn when(condition: bool, flags: Names) -> Vec<OsString> {
    flags.iter().filter(|_| condition).map(OsString::from).collect()
}

fn is_true(value: &OsStr) -> Result<bool> {
    match value.to_str() {
        Some("true" | "1") => Ok(true),
        Some("false" | "0") => Ok(false),
        _ => bail!("`{}` stands where a flag takes true or false", value.display()),
    }
}

fn denormals(flushes: &OsStr) -> Result<Vec<OsString>> {
    let keeping = [EXACT, &["-fno-gpu-flush-denormals-to-zero"]].concat();
    let flags = if is_true(flushes)? { &["-fgpu-flush-denormals-to-zero"] } else { &keeping[..] };
    Ok(flags.iter().map(OsString::from).collect())
}

fn offload_arch(name: &str) -> Result<OsString> {
    let name = name.trim_matches('"');
    // hiprtc takes AMD's names with nvcc's flag.
    let is_amds = name.starts_with("gfx") || name == driver::OFFLOAD_ARCH;
    ensure!(is_amds || architecture::is_known(name), "{name} is not a GPU architecture, such as sm_80");
    Ok(format!("--offload-arch={name}").into())
}

/// Of `arch=compute_80,code=sm_86`, macros show only the first half.
fn virtual_architecture(pair: &OsStr) -> Result<Vec<OsString>> {
    let pair = pair.to_string_lossy();
    pair.split(',').filter_map(|part| part.trim_matches('"').strip_prefix("arch=")).map(offload_arch).collect()
}

/// Commas or spaces part the flags. nvcc preprocesses device code with them too, so most go to both passes.
fn host_compiler_flags(list: &OsStr) -> Result<Vec<OsString>> {
    let mut flags = Vec::new();
    for word in words::split(list.as_bytes())? {
        if word.as_bytes().starts_with(b"-Wl,") {
            flags.push(word);
        } else {
            flags.extend(word.as_bytes().split(|&byte| byte == b',').flat_map(host_compiler_flag));
        }
    }
    Ok(flags)
}

fn host_compiler_flag(flag: &[u8]) -> Vec<OsString> {
    let text = String::from_utf8_lossy(flag);
    if text == "-Ofast" {
        return when(true, &["-Xarch_host", "-O3", "-Xarch_host", "-ffast-math"]);
    }
    // A project that is free of GCC's warnings need not be free of clang's.
    if text == "-Werror" || GCC_ONLY.split(' ').any(|it| text.starts_with(it)) {
        return Vec::new();
    }
    let mut flags = when(changes_arithmetic(&text) || text == "-v", &["-Xarch_host"]);
    flags.push(OsStr::from_bytes(flag).into());
    // These ask more of clang than of GCC.
    flags.extend(when(text == "-Wall", &["-Wno-missing-braces"]));
    flags.extend(when(text == "-Wextra-semi", &["-Wno-c++98-compat-extra-semi"]));
    flags
}

fn changes_arithmetic(flag: &str) -> bool {
    let name = flag.split('=').next().unwrap_or_default();
    ["-O", "-ffp-", "-fcx-"].iter().any(|it| name.starts_with(it))
        || name.starts_with("-f") && (name.contains("math") || name.ends_with("signed-zeros"))
}

/// Commas part a list's items, unless they are in double quotes or follow a backslash.
pub fn items(list: &OsStr) -> Vec<OsString> {
    let (mut items, mut item, mut is_quoted) = (Vec::new(), Vec::new(), false);
    for &byte in list.as_bytes() {
        is_quoted ^= byte == b'"';
        match byte {
            b',' if item.last() == Some(&b'\\') => *item.last_mut().expect("it has a last byte") = byte,
            b',' if !is_quoted => items.push(std::mem::take(&mut item)),
            _ => item.push(byte),
        }
    }
    items.into_iter().chain([item]).filter(|item| !item.is_empty()).map(OsString::from_vec).collect()
}

/// Like [`translate`], for the flags whose result must not be translated again. Their short names are clang's too,
/// so those have nvcc's meaning only under the name `nvcc`.
pub fn spell_out(word: &OsStr, rest: &mut Words, is_nvcc: bool) -> Result<Option<Vec<OsString>>> {
    for &(long, short) in LISTS {
        let mut list = rest.long_value(word, &[long])?;
        if list.is_none() && is_nvcc {
            let joined = words::strip_prefix(word, short).filter(|_| short.len() == 2).map(OsString::from);
            list = rest.long_value(word, &[short])?.or(joined);
        }
        if let Some(list) = list {
            return Ok(Some(items(&list).into_iter().flat_map(|item| [short.into(), item]).collect()));
        }
    }
    let linker_names: Names = if is_nvcc { &["--linker-options", "-Xlinker"] } else { &["--linker-options"] };
    if let Some(list) = rest.long_value(word, linker_names)? {
        // A flag may bring its value along, as in `-Xlinker "-z now"`.
        let parts = if list.as_bytes().starts_with(b"-") { words::split(list.as_bytes())? } else { vec![list] };
        return Ok(Some(parts.iter().flat_map(|it| items(it)).flat_map(|flag| ["-Xlinker".into(), flag]).collect()));
    }
    if !is_nvcc {
        return Ok(None);
    }
    for flag in ["-o", "-x", "-O", "-MF", "-MT"] {
        if let Some(value) = words::strip_prefix(word, flag).and_then(|it| words::strip_prefix(it, "=")) {
            return Ok(Some(vec![join(flag, value)]));
        }
    }
    let has_level = word == "-O" && rest.peek().is_some_and(|level| level.parse::<u8>().is_ok());
    Ok(if has_level { Some(vec![join("-O", &rest.value_of("-O")?)]) } else { None })
}
