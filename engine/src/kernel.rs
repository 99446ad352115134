use crate::{eval::kernels::NetworkKernel, move_list::MoveListKernel};

/// All that a search needs of an instruction set.
pub trait SearchKernel: NetworkKernel + MoveListKernel {}

impl<K: NetworkKernel + MoveListKernel> SearchKernel for K {}
