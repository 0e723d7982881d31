//! A proved claim as a file. It holds no evidence: verifying it is proving it again.
//!
//! Every file begins with the keys of `head`. Each kind of claim has a file here that says which
//! versions and keys it has, and reads them.

mod automaton;
mod diagram;
mod error;
mod family;
mod head;
mod keys;
mod kind;
mod lists;
mod rule;

use std::io::{self, Write};

use moore_rules::Limits;
use serde::{Deserialize, de::IgnoredAny};

pub use self::{error::CertificateError, keys::refuse_unread_keys};
use self::{
    error::{LATEST_VERSION, malformed},
    head::{FORMAT, Head},
    kind::Kind,
};
use crate::{Claim, Form, Theorem};

/// A claim that is said to have been proved. Until it is decided again, that is hearsay.
#[derive(Debug, Clone)]
pub struct Certificate {
    claim: Claim,
    method: String,
    made_by: String,
}

/// What is read first, of any file.
#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
    #[serde(default)]
    method: String,
    #[serde(default)]
    made_by: String,
    automaton: Option<IgnoredAny>,
    diagram: Option<IgnoredAny>,
    n_from: Option<IgnoredAny>,
}

impl Label {
    fn kind(&self) -> &'static Kind {
        if self.automaton.is_some() {
            &automaton::KIND
        } else if self.diagram.is_some() {
            &diagram::KIND
        } else if self.n_from.is_some() {
            &family::KIND
        } else {
            &rule::KIND
        }
    }
}

impl Certificate {
    /// The least memory that reading asks for, for each byte of the text.
    pub const BYTES_PER_CHARACTER: u64 = kind::DATA_BYTES_PER_CHARACTER;

    /// The longest text of a certificate that holds a formula.
    pub const MAX_RULE_BYTES: u64 = error::MAX_RULE_BYTES;

    /// The certificate of a theorem. `made_by` names the program and the command, for citing.
    pub fn new(theorem: &Theorem, made_by: impl Into<String>) -> Self {
        Self {
            claim: theorem.claim().clone(),
            method: theorem.argument().name().to_owned(),
            made_by: made_by.into(),
        }
    }

    /// The claim.
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// The method that the file names. Nothing is decided by it.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// Writes the text of the file.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        let head = |version| Head::new(version, &self.claim, &self.method, &self.made_by);
        match self.claim.form() {
            Form::Rule(form) => {
                let version = rule::version_for(form.game(), form.region().is_some());
                head(version).write(&mut out)?;
            }
            Form::Family(_) => head(family::VERSION).write(&mut out)?,
            Form::Diagram(form) => {
                head(diagram::version_for(form)).write(&mut out)?;
                diagram::write(form, &mut out)?;
            }
            Form::Automaton(form) => {
                head(automaton::VERSION).write(&mut out)?;
                automaton::write(form, &mut out)?;
            }
        }
        out.write_all(b"\n}\n")?;
        out.flush()
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        self.write_json(&mut bytes).expect("a list takes any bytes");
        String::from_utf8(bytes).expect("JSON is text")
    }

    /// Reads the text of a file. This checks its form, and not that its claim is true.
    pub fn from_json(text: &str, limits: &Limits<'_>) -> Result<Self, CertificateError> {
        let text = text.trim_start_matches('\u{feff}');
        let label: Label = serde_json::from_str(text).map_err(malformed)?;
        if label.format == FORMAT && label.version > LATEST_VERSION {
            return Err(CertificateError::NewerVersion(label.version));
        }
        let kind = label.kind();
        if label.format != FORMAT || !kind.versions.contains(&label.version) {
            let versions: Vec<String> = kind.versions.iter().map(u64::to_string).collect();
            return Err(malformed(format!(
                "{} not labelled `{FORMAT}`, version {}",
                kind.described,
                versions.join(" or ")
            )));
        }
        let limits = kind.admit(text, limits)?;
        refuse_unread_keys(text, kind.keys).map_err(malformed)?;
        let claim = (kind.read)(text, label.version, &limits)?;
        Ok(Self { claim, method: label.method, made_by: label.made_by })
    }
}
