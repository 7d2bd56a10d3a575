//! x
use rorocube_schemas::{Problem, Sources};
/// x
pub fn all(sources: &Sources) -> Vec<Problem> {
    rorocube_schemas::link(sources).problems
}
