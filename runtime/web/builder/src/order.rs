//! Puts a module's functions in the order of their names, and drops the names.
//!
//! Copies of one generic function are nearly alike, but gzip finds a likeness only within 32 KB, and `wasm-bindgen`
//! orders functions by size.

use std::{collections::HashMap, convert::Infallible};

use anyhow::Result;
use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{self, Reencode, utils},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

/// The same program, as it compresses best.
pub fn by_name(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::new();
    Order::of(wasm)?.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Order {
    /// The new index of each function. Those that are imported come first, and keep theirs.
    indices: Vec<u32>,
    imported: usize,
}

impl Order {
    fn of(wasm: &[u8]) -> Result<Self> {
        let (mut imported, mut own, mut names) = (0, 0, HashMap::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(section) => own = section.count() as usize,
                Payload::CustomSection(section) => names.extend(function_names(&section)?),
                _ => {}
            }
        }
        let mut sorted = Vec::from_iter(0..imported + own);
        sorted[imported..].sort_by_key(|old| names.get(old));
        let mut indices = vec![0; sorted.len()];
        (0..).zip(sorted).for_each(|(new, old)| indices[old] = new);
        Ok(Self { indices, imported })
    }

    /// Takes a section's entry for each of the module's own functions, and gives them in the new order.
    fn arranged<T>(
        &self,
        entries: impl IntoIterator<Item = wasmparser::Result<T>>,
    ) -> wasmparser::Result<Vec<T>> {
        let mut entries = Vec::from_iter(self.indices[self.imported..].iter().zip(entries));
        entries.sort_by_key(|(index, _)| **index);
        entries.into_iter().map(|(_, entry)| entry).collect()
    }
}

fn function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(usize, &'a str)>> {
    let KnownCustom::Name(parts) = section.as_known() else { return Ok(Vec::new()) };
    for part in parts {
        if let Name::Function(names) = part? {
            return names
                .into_iter()
                .map(|it| Ok(it.map(|it| (it.index as usize, it.name))?))
                .collect();
        }
    }
    Ok(Vec::new())
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, reencode::Error> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), reencode::Error> {
        for signature in self.arranged(section)? {
            functions.function(signature);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), reencode::Error> {
        self.arranged(section)?
            .into_iter()
            .try_for_each(|body| self.parse_function_body(code, body))
    }

    fn parse_custom_section(
        &mut self,
        module: &mut Module,
        section: CustomSectionReader,
    ) -> Result<(), reencode::Error> {
        match section.as_known() {
            KnownCustom::Name(_) => Ok(()),
            _ => utils::parse_custom_section(self, module, section),
        }
    }
}
