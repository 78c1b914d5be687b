//! What the probes saw in one frame.

use crate::script::ir::Probe;

/// The probes that were reached, in order, with their values.
#[derive(Clone, Debug, Default)]
pub struct Log {
    probes: Vec<u32>,
    values: Vec<f64>,
}

/// One visit to a probe.
pub struct Entry<'a> {
    /// The probe's place among all of the code's.
    pub index: usize,
    pub probe: &'a Probe,
    pub values: &'a [f64],
}

impl Log {
    pub fn clear(&mut self) {
        self.probes.clear();
        self.values.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, probe: u32, values: impl Iterator<Item = f64>) {
        self.probes.push(probe);
        self.values.extend(values);
    }

    pub fn entries<'a>(&'a self, probes: &'a [Probe]) -> impl Iterator<Item = Entry<'a>> {
        let mut rest = &self.values[..];
        self.probes.iter().map(move |&index| {
            let probe = &probes[index as usize];
            let (values, later) = rest.split_at(probe.values.len());
            rest = later;
            Entry { index: index as usize, probe, values }
        })
    }
}
