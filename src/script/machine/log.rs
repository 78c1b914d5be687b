//! What the probes saw in one frame.

use crate::script::ir::CodeProbe;

/// The probes that were reached, in order, with their values.
#[derive(Clone, Debug, Default)]
pub struct ProbeLog {
    probes: Vec<u32>,
    values: Vec<f64>,
}

/// One visit to a probe.
pub struct ProbeVisit<'a> {
    /// The probe's place among all of the code's.
    pub index: usize,
    pub probe: &'a CodeProbe,
    pub values: &'a [f64],
}

impl ProbeLog {
    pub fn clear(&mut self) {
        self.probes.clear();
        self.values.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, probe: u32, values: impl Iterator<Item = f64>) {
        self.probes.push(probe);
        self.values.extend(values);
    }

    pub fn entries<'a>(&'a self, probes: &'a [CodeProbe]) -> impl Iterator<Item = ProbeVisit<'a>> {
        let mut rest = &self.values[..];
        self.probes.iter().map(move |&index| {
            let probe = &probes[index as usize];
            let (values, later) = rest.split_at(probe.values.len());
            rest = later;
            ProbeVisit { index: index as usize, probe, values }
        })
    }
}
