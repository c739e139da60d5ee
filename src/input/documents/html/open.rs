//! The elements that are open at some point of a page. No operation searches through them.

use std::collections::BTreeMap;

use super::{Format, OverLimit, Result};

const MAX_DEPTH: usize = 100_000;

pub struct HtmlElement {
    pub name: String,
    /// With what it inherits.
    pub style: Format,
}

#[derive(Default)]
pub struct OpenElements {
    stack: Vec<HtmlElement>,
    /// For each name, the depths at which it is open, outermost first.
    depths: BTreeMap<String, Vec<usize>>,
}

impl OpenElements {
    pub fn innermost(&self) -> Option<&HtmlElement> {
        self.stack.last()
    }

    /// The style that text has here.
    pub fn style(&self) -> Format {
        self.innermost().map(|element| element.style).unwrap_or_default()
    }

    /// The depth of the innermost element with this name, unless one of the `containers` is inside it.
    pub fn find(&self, name: &str, containers: &[&str]) -> Option<usize> {
        let depth_of = |name: &str| self.depths.get(name)?.last().copied();
        let depth = depth_of(name)?;
        let is_out_of_reach = containers.iter().any(|name| depth_of(name) > Some(depth));
        if is_out_of_reach { None } else { Some(depth) }
    }

    pub fn push(&mut self, element: HtmlElement) -> Result<()> {
        if self.stack.len() == MAX_DEPTH {
            return Err(OverLimit(MAX_DEPTH, "nested elements"));
        }
        self.depths.entry(element.name.clone()).or_default().push(self.stack.len());
        self.stack.push(element);
        Ok(())
    }

    /// Closes the innermost element, if it is at this depth or deeper.
    pub fn pop_from(&mut self, depth: usize) -> Option<HtmlElement> {
        if self.stack.len() <= depth {
            return None;
        }
        let element = self.stack.pop()?;
        let depths = self.depths.get_mut(&element.name)?;
        depths.pop();
        if depths.is_empty() {
            self.depths.remove(&element.name);
        }
        Some(element)
    }
}
