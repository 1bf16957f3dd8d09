//! Why a GPU of this machine cannot be used, and what to do about it.

use std::fs::{self, File};
use std::path::Path;
use std::{env, io};

use crate::probe::{Driver, Probe};
use crate::rusticl::DRIVERS_VARIABLE;

struct Maker {
    /// As sysfs writes PCI's number for it.
    id: &'static str,
    name: &'static str,
    packages: &'static str,
    mesa_driver: &'static str,
}

const MAKERS: [Maker; 3] = [
    Maker { id: "0x8086", name: "Intel", packages: "intel-opencl-icd or mesa-opencl-icd", mesa_driver: "iris" },
    Maker { id: "0x1002", name: "AMD", packages: "mesa-opencl-icd", mesa_driver: "radeonsi" },
    Maker { id: "0x10de", name: "NVIDIA", packages: "nvidia-opencl-icd", mesa_driver: "nouveau" },
];

/// For a GPU that OpenCL lists.
pub fn of_device(probe: &Probe, why: &str) -> String {
    let version = probe.device.driver_version().unwrap_or_default();
    let advice = match probe.driver {
        Driver::Mesa => {
            "Mesa 26.1 has them on iris, radeonsi and zink; RUSTICL_ENABLE=zink tries the GPU through Vulkan."
        }
        _ => "Try a newer driver.",
    };
    format!("{} cannot be used with {} {version}: {why}. {advice}", probe.name, probe.platform)
}

/// For the GPUs on the PCI bus, of which OpenCL lists none.
pub fn of_machine() -> Vec<String> {
    // With these, the user has kept drivers out.
    if ["OCL_ICD_VENDORS", "OCL_ICD_FILENAMES"].iter().any(|name| env::var_os(name).is_some()) {
        return Vec::new();
    }
    below(Path::new("/"), env::var(DRIVERS_VARIABLE).ok().as_deref(), |node| {
        File::options().read(true).write(true).open(node).map(drop)
    })
}

fn below(root: &Path, enabled: Option<&str>, open: impl Fn(&Path) -> io::Result<()>) -> Vec<String> {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let explain = |entry: fs::DirEntry| {
        let read = |name| fs::read_to_string(entry.path().join(name)).unwrap_or_default();
        let maker =
            MAKERS.iter().find(|maker| read("class").starts_with("0x03") && read("vendor").trim() == maker.id)?;
        let driver = fs::read_link(entry.path().join("driver")).ok();
        let mut nodes = entries(&entry.path().join("drm")).map(|it| Path::new("dev/dri").join(it.file_name()));
        let node = nodes.find(|node| node.to_string_lossy().contains("renderD"));
        let failure = node.and_then(|node| Some((open(&root.join(&node)).err()?.kind(), node.display().to_string())));
        let cause = match (driver, failure, enabled) {
            (None, ..) => "has no kernel driver: install its firmware, or a newer kernel".into(),
            // It belongs to a virtual machine.
            (Some(driver), ..) if driver.ends_with("vfio-pci") => return None,
            (_, Some((io::ErrorKind::NotFound, node)), _) => {
                format!("is not visible, as /{node} is missing: start a container with '--device /dev/dri'")
            }
            (_, Some((_, node)), _) => {
                format!("is closed to you at /{node}: run 'sudo usermod -aG render $USER', and log in again")
            }
            (.., Some(list)) if !list.contains(maker.mesa_driver) => format!(
                "is left out by {DRIVERS_VARIABLE}={list}, or has no OpenCL driver: unset that, or install {}",
                maker.packages
            ),
            _ => format!("has no OpenCL driver that knows it: install {}, or a newer version", maker.packages),
        };
        Some(format!("The {} GPU at {} {cause}.", maker.name, entry.file_name().display()))
    };
    let mut all: Vec<_> = entries(&root.join("sys/bus/pci/devices")).filter_map(explain).collect();
    all.sort();
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    fn explain(vendor: &str, driver: Option<&str>, enabled: Option<&str>, failure: Option<io::ErrorKind>) -> String {
        let root = tempfile::tempdir().unwrap();
        for (address, class) in [("0000:00:14.0", "0x0c0330\n"), ("0000:03:00.0", "0x030000\n")] {
            let device = root.path().join("sys/bus/pci/devices").join(address);
            fs::create_dir_all(device.join("drm/renderD128")).unwrap();
            fs::write(device.join("class"), class).unwrap();
            fs::write(device.join("vendor"), format!("{vendor}\n")).unwrap();
            driver.inspect(|name| std::os::unix::fs::symlink(format!("../{name}"), device.join("driver")).unwrap());
        }
        below(root.path(), enabled, |_| failure.map_or(Ok(()), |kind| Err(kind.into()))).join("\n")
    }

    #[test]
    fn each_obstacle_is_named_with_its_remedy() {
        use io::ErrorKind::{NotFound, PermissionDenied};
        let amd = |enabled, failure| explain("0x1002", Some("amdgpu"), enabled, failure);
        assert!(explain("0x8086", None, None, None).starts_with("The Intel GPU at 0000:03:00.0 has no kernel driver"));
        assert!(amd(None, Some(NotFound)).contains("/dev/dri/renderD128 is missing: start a container"));
        assert!(amd(None, Some(PermissionDenied)).contains("usermod -aG render"));
        assert!(amd(Some("iris"), None).contains("left out by RUSTICL_ENABLE=iris"));
        assert!(amd(Some("radeonsi"), None).ends_with("install mesa-opencl-icd, or a newer version."));
    }

    #[test]
    fn other_devices_need_no_advice() {
        assert_eq!(explain("0x1002", Some("vfio-pci"), None, None), "");
        assert_eq!(explain("0x1234", Some("bochs"), None, None), "");
    }
}
