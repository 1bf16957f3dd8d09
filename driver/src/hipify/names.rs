//! Looks names up in the tables of [`cuda_names`].

use std::sync::LazyLock;

use cuda_names::{API, DATA_TYPES, Entry, HEADERS, OTHERS, Table};
use rustc_hash::FxHashMap;

pub(crate) static IDENTIFIERS: LazyLock<Index> =
    LazyLock::new(|| Index::of([API, DATA_TYPES, OTHERS].into_iter().flatten()));
pub(crate) static INCLUDES: LazyLock<Index> = LazyLock::new(|| Index::of(HEADERS.iter()));

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Twin<'a> {
    Named(&'a str),
    Missing,
}

#[derive(Default)]
pub(crate) struct Index {
    exact: FxHashMap<Vec<u8>, Option<String>>,
    /// Keyed by their first bytes, which few of a program's own names share.
    families: FxHashMap<[u8; 3], Vec<Entry>>,
}

impl Index {
    fn of<'a>(tables: impl Iterator<Item = &'a Table>) -> Self {
        let mut index = Self::default();
        for Entry { cuda, hip } in tables.flat_map(Table::entries) {
            match cuda.strip_suffix('*').and_then(|prefix| Some((prefix, prefix.as_bytes().first_chunk()?))) {
                Some((prefix, key)) => index.families.entry(*key).or_default().push(Entry { cuda: prefix.into(), hip }),
                None => _ = index.exact.insert(cuda.into_bytes(), hip),
            }
        }
        index
    }

    /// `None` for a name that is not CUDA's.
    pub fn twin(&self, name: &[u8]) -> Option<Twin<'_>> {
        let in_family = || {
            let families = self.families.get(name.first_chunk::<3>()?)?;
            families.iter().find(|family| name.starts_with(family.cuda.as_bytes())).map(|family| &family.hip)
        };
        Some(self.exact.get(name).or_else(in_family)?.as_deref().map_or(Twin::Missing, Twin::Named))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_is_read() {
        for (cuda, hip) in [
            ("cudaMalloc", "hipMalloc"),
            ("cudaDeviceProp", "hipDeviceProp_t"),
            ("cublasZgemm_v2_64", "hipblasZgemm_64"),
            ("cuMemAlloc_v2", "hipMalloc"),
            ("CU_DEVICE_ATTRIBUTE_WARP_SIZE", "hipDeviceAttributeWarpSize"),
        ] {
            assert_eq!(IDENTIFIERS.twin(cuda.as_bytes()), Some(Twin::Named(hip)));
        }
        assert_eq!(IDENTIFIERS.twin(b"cudaD3D11GetDevice"), Some(Twin::Missing));
        assert_eq!(IDENTIFIERS.twin(b"cudaHelper"), None);
    }

    #[test]
    fn no_name_is_listed_twice() {
        let mut seen = rustc_hash::FxHashSet::default();
        for entry in [API, DATA_TYPES, OTHERS].into_iter().flatten().flat_map(Table::entries) {
            assert!(seen.insert(entry.cuda.clone()), "{entry:?}");
        }
    }

    #[test]
    fn no_twin_would_be_renamed_by_a_second_run() {
        for (tables, index) in
            [(API, &IDENTIFIERS), (DATA_TYPES, &IDENTIFIERS), (OTHERS, &IDENTIFIERS), (HEADERS, &INCLUDES)]
        {
            for hip in tables.iter().flat_map(Table::entries).filter_map(|entry| entry.hip) {
                assert_eq!(index.twin(hip.as_bytes()), None, "{hip}");
            }
        }
    }
}
