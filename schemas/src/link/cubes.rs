//! Gathers the kinds of cube, and checks them against each other.

use std::{collections::BTreeMap, sync::Arc};

use crate::{Code, Document, Fault, Kind, Problem, Sources, limits, model::*};

/// Each kind's file, and the table that the rules read. A kind that has a fault is left out of the table.
pub(super) fn resolve(
    sources: &Sources,
    problems: &mut Vec<Problem>,
) -> (BTreeMap<CubeId, Arc<CubeKind>>, CubeKinds) {
    let files: BTreeMap<CubeId, _> =
        documents!(sources, Cube).map(|(file, kind)| (file.id().into(), (file, kind))).collect();
    let mut sound: BTreeMap<_, _> =
        files.iter().map(|(id, it)| (*id, it.1.rules.clone())).collect();
    let table = CubeKinds::from(sound.clone());
    for (id, (file, kind)) in &files {
        let mut faults = table.faults_of(*id);
        if file.id().len() > limits::CUBE_ID_BYTES {
            let message =
                format!("a cube's id is past the limit of {} bytes", limits::CUBE_ID_BYTES);
            faults.push(Fault::new(Code::Limit, message, "give the file a shorter name"));
        }
        if !faults.is_empty() || !kind.rules.faults().is_empty() {
            sound.remove(id);
        }
        problems.extend(faults.into_iter().map(|fault| file.locate(fault)));
    }
    (files.into_iter().map(|(id, (_, kind))| (id, kind.clone())).collect(), sound.into())
}
