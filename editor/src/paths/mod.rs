//! Ways to make and reshape paths, which need no session and no window.

pub mod freehand;
pub mod reshape;
pub mod shapes;
pub mod svg;

#[cfg(test)]
mod tests;
