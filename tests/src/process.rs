use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};

pub struct Outcome {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    pub fn says<S: AsRef<str>>(&self, expected: impl IntoIterator<Item = S>) -> Result<()> {
        let text = self.text();
        for phrase in expected {
            ensure!(text.contains(phrase.as_ref()), "the output lacks `{}`:\n{text}", phrase.as_ref());
        }
        Ok(())
    }
}

pub trait Run {
    fn outcome(&mut self) -> Result<Outcome>;
    fn succeeds(&mut self) -> Result<Outcome>;
    /// Exits with 1: a crash or a panic is no refusal.
    fn refuses(&mut self) -> Result<Outcome>;
}

impl Run for Command {
    fn outcome(&mut self) -> Result<Outcome> {
        let output = self.stdin(Stdio::null()).output().with_context(|| format!("cannot run {self:?}"))?;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ok(Outcome { status: output.status, stdout: text(&output.stdout), stderr: text(&output.stderr) })
    }

    fn succeeds(&mut self) -> Result<Outcome> {
        exits_with(self, 0)
    }

    fn refuses(&mut self) -> Result<Outcome> {
        exits_with(self, 1)
    }
}

fn exits_with(command: &mut Command, code: i32) -> Result<Outcome> {
    let outcome = command.outcome()?;
    ensure!(outcome.status.code() == Some(code), "{command:?}\nended with {}\n{}", outcome.status, outcome.text());
    Ok(outcome)
}
