//! What earlier releases wrote goes on working.

use std::fs;

use anyhow::{Result, ensure};
use conformance::{INTEL, Project, Run, artifact, checkout};

const OUTPUT: [&str; 3] = ["device says 55 and 2.50", "n == 0", "PASS"];

#[test]
fn released_executables_objects_and_code_objects_run() -> Result<()> {
    let entries = fs::read_dir(checkout().join("tests/released"))?.collect::<Result<Vec<_>, _>>()?;
    let releases: Vec<_> = entries.iter().map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    ensure!(!releases.is_empty());
    for release in releases {
        let mut executable = INTEL.command(release.join("program"));
        executable.current_dir(&release).env("LD_LIBRARY_PATH", artifact("")).succeeds()?.says(OUTPUT)?;

        let project = Project::new()?;
        for (object, flags) in [("plain.o", "-o program"), ("relocatable.o", "-fgpu-rdc -o program")] {
            project.cc(flags).arg(release.join(object)).succeeds()?;
            INTEL.command(project.path("program")).current_dir(&release).succeeds()?.says(OUTPUT)?;
        }
    }
    Ok(())
}
