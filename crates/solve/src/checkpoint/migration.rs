//! All that is here for the sake of checkpoints that earlier releases wrote.

use std::{fs, path::Path};

/// Removes what a killed run of release 0.1.0 may have left beside the checkpoint at `path`.
pub(super) fn remove_old_draft(path: &Path) {
    fs::remove_file(path.with_extension("partial")).ok();
}

/// How a header names its kernel. Version 1 has only `low_heaps`, which is the split, or 0 for none. That
/// implies the kernel, the scalar one for 0 and the wavefront otherwise, unless the later key `kernel`
/// names another.
pub(crate) mod kernel_keys {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::sweep::KernelId;

    #[derive(Serialize, Deserialize)]
    struct Keys {
        low_heaps: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        kernel: Option<String>,
    }

    pub(crate) fn implied_by(low_heaps: usize) -> &'static str {
        if low_heaps == 0 { "scalar" } else { "wavefront" }
    }

    pub(crate) fn serialize<S: Serializer>(id: &KernelId, out: S) -> Result<S::Ok, S::Error> {
        let low_heaps = id.low_heaps.unwrap_or(0);
        let kernel = (id.name != implied_by(low_heaps)).then(|| id.name.clone());
        Keys { low_heaps, kernel }.serialize(out)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<KernelId, D::Error> {
        let Keys { low_heaps, kernel } = Keys::deserialize(input)?;
        let name = kernel.unwrap_or_else(|| implied_by(low_heaps).to_owned());
        Ok(KernelId { name, low_heaps: (low_heaps > 0).then_some(low_heaps) })
    }
}
